"""From `POST /active-schedule/trigger` until the webhook is received."""

import time
from datetime import timedelta

from app.core import clock
from bench import installation
from bench.measure import Ratio, interleaved

COURSES = 14


def measure() -> list[Ratio]:
    with installation.running() as canmou:
        canmou.call("POST", "/schedule/import", files={"file": ("term.ics", _timetable())})
        task = {"title": "Lab report", "priority": 1, "estimated_sections": 2}
        task_id = canmou.call("POST", "/task/create", json=task)["id"]
        aim = {"trigger_type": "important_urgent_task", "target_type": "task_pool"}

        def trigger() -> str:
            made = canmou.call(
                "POST", "/active-schedule/trigger", json=aim | {"target_id": task_id}
            )
            return str(made["trigger_id"])

        def ignore(trigger_id: str) -> None:
            """Closing the card lets the next trigger do all the work again."""
            path = f"/active-schedule/trigger/{trigger_id}"
            while not (preview_id := canmou.call("GET", path)["preview_id"]):
                canmou.settle()
            canmou.call("POST", f"/proposals/{preview_id}/decide", json={"type": "reject"})

        def trial() -> float:
            canmou.settle()
            started = time.perf_counter()
            trigger_id = trigger()
            received = canmou.feishu.wait()
            ignore(trigger_id)
            return received.at - started

        ignore(trigger())
        canmou.settle()
        webhook = {"webhook_url": canmou.feishu.bot_url}
        canmou.call("PUT", "/notification/channels/feishu", json=webhook)
        seconds, baseline = interleaved(trial, canmou.empty_job)
    return [Ratio("trigger to webhook", seconds, "empty RQ job", baseline, target=6)]


def _timetable() -> str:
    """Two weekly courses on every day of the week."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0"]
    for number in range(COURSES):
        day = clock.now().date() - timedelta(days=14 + number // 2)
        lines += [
            "BEGIN:VEVENT",
            f"UID:course-{number}",
            f"SUMMARY:Course {number}",
            f"DTSTART;TZID=Asia/Shanghai:{day:%Y%m%d}T{('08', '14')[number % 2]}0000",
            "DURATION:PT100M",
            "RRULE:FREQ=WEEKLY;COUNT=16",
            "END:VEVENT",
        ]
    return "\r\n".join([*lines, "END:VCALENDAR"])
