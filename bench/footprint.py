"""The memory of a server that has done each kind of work, and its processor time when idle."""

import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from bench import installation
from bench.measure import Figure
from tests.serving import Server, wait_for

MOST_MEGABYTES = 350
MOST_IDLE_SECONDS_AN_HOUR = 10
SETTLE_SECONDS, IDLE_SECONDS = 5, 30


def measure() -> Iterator[Figure]:
    """It reads Linux's /proc."""
    with installation.running() as canmou:
        _work(canmou)
        time.sleep(SETTLE_SECONDS)
        yield Figure("all processes, MB of PSS", megabytes(canmou.server), MOST_MEGABYTES)
        before = _processor_seconds(canmou.server)
        time.sleep(IDLE_SECONDS)
        an_hour = (_processor_seconds(canmou.server) - before) * 3600 / IDLE_SECONDS
        yield Figure("idle, processor seconds an hour", an_hour, MOST_IDLE_SECONDS_AN_HOUR)


def _work(canmou: installation.Installation) -> None:
    """Chat, a review, a week plan and a delivery."""
    canmou.call("PUT", "/notification/channels/feishu", json={"webhook_url": canmou.feishu.bot_url})
    for message in (
        "周五前交实验报告，大概两小时",
        "我们决定数据库用 PostgreSQL",
        "明天有什么安排",
    ):
        canmou.call("POST", "/agent/chat", json={"message": message})
    canmou.call("PUT", "/supervisor", json={"enabled": True})
    review = canmou.call("POST", "/supervisor/reviews", json={"scope": "global"})["run_id"]
    wait_for(lambda: canmou.call("GET", f"/supervisor/reviews/{review}")["result"], "the review")
    for number in range(20):
        canmou.call("POST", "/task/create", json={"title": f"Task {number}", "priority": 3})
    if not canmou.call("POST", "/agent/chat", json={"message": "Plan my week"})["pending_calls"]:
        raise RuntimeError("the turn proposed no plan")
    urgent = {"title": "Lab report", "priority": 1, "estimated_sections": 2}
    aim = {"trigger_type": "important_urgent_task", "target_type": "task_pool"}
    task_id = canmou.call("POST", "/task/create", json=urgent)["id"]
    canmou.call("POST", "/active-schedule/trigger", json=aim | {"target_id": task_id})
    canmou.feishu.wait()


def _processes(server: Server) -> list[psutil.Process]:
    launcher = psutil.Process(server.process.pid)
    return [launcher, *launcher.children(recursive=True)]


def megabytes(server: Server) -> float:
    """The PSS of every process, Redis included."""
    return sum(int(each.memory_full_info().pss) for each in _processes(server)) / 2**20


def _processor_seconds(server: Server) -> float:
    """From the scheduler's count in nanoseconds, since clock ticks are too coarse."""
    threads = (Path(f"/proc/{each.pid}/task").glob("*/schedstat") for each in _processes(server))
    return sum(int(file.read_text().split()[0]) for files in threads for file in files) / 1e9
