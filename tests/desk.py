"""One person's week, driven through the JSON routes. It is Monday 2 March 2026 in Shanghai."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from app.core.db import db
from app.scheduling.models import Trigger
from tests.working import drain

WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Mon+", "Tue+"]


def at(text):
    """ "Tue 14:00" in that week, as the API writes it. "Mon+" is the Monday after."""
    day, hour = text.split()
    return f"2026-03-{2 + WEEKDAYS.index(day):02}T{hour}:00+08:00"


def moment(text):
    return datetime.fromisoformat(at(text)).astimezone(ZoneInfo("UTC"))


def count(model):
    return db.session.scalar(select(func.count()).select_from(model))


class Desk:
    def __init__(self, person, traveller, feishu):
        self.person, self.api, self.pages = person, person.api, person.pages
        self.feishu, self._traveller = feishu, traveller

    def wait_until(self, text):
        self._traveller.move_to(moment(text))
        drain()

    def task(self, title="Lab report", due="Tue 18:00", priority=1, sections=2):
        fields = {"priority": priority, "deadline_at": due and at(due)}
        created = self.api.data(
            "POST", "/task/create", title=title, estimated_sections=sections, **fields
        )
        return created["id"]

    def event(self, start, end, title="Lecture", **fields):
        times = {"start": at(start), "end": at(end)}
        return self.api.data("POST", "/schedule/events", title=title, **times, **fields)["id"]

    def blocks(self):
        window = {"from": at("Mon 00:00"), "to": at("Tue+ 00:00")}
        events = self.api.data("GET", "/schedule/events", **window)["items"]
        return [event for event in events if event["task_id"]]

    def aim(self, path, task_id, **fields):
        aim = {"trigger_type": "important_urgent_task", "target_type": "task_pool"}
        return self.api.data("POST", f"/active-schedule/{path}", target_id=task_id, **aim | fields)

    def triggers(self):
        ids = db.session.scalars(select(Trigger.id).order_by(Trigger.id)).all()
        return [self.api.data("GET", f"/active-schedule/trigger/{id}") for id in ids]

    def preview(self, preview_id=None):
        preview_id = preview_id or self.triggers()[-1]["preview_id"]
        return self.api.data("GET", f"/active-schedule/preview/{preview_id}")

    def offer(self, **task):
        """Add an urgent task and return the preview that arrives by itself."""
        task_id = self.task(**task)
        drain()
        return self.preview() | {"task_id": task_id}

    def confirm(self, preview, api=None, **fields):
        body = {"candidate_id": preview["selected_candidate_id"], "idempotency_key": "k"} | fields
        path = f"/active-schedule/preview/{preview['preview_id']}/confirm"
        return (api or self.api).post(path, json=body)

    def decide(self, preview, kind):
        return self.api.data("POST", f"/proposals/{preview['preview_id']}/decide", type=kind)

    def notices(self):
        return [request.json["message"] for request in self.feishu.requests]

    def waiting(self):
        return self.pages.get("/inbox").text.count('id="waiting-')
