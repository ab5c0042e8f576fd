"""The faults, dealt from a shuffled deck so that a short run has every kind."""

import random
import time
from collections.abc import Iterator
from functools import partial

from redis import RedisError
from sqlalchemy import select

from app.core.db import db
from app.core.models import Work, WorkStatus
from app.core.queues import CAPACITY, Queue, redis
from bench.faults.outside import Mishap
from bench.faults.stage import Stage
from tests.serving import wait_for

AIM_SECONDS = 1.5
SERVERS = ("Feishu", "webhook", "model")
KINDS = [
    *(("kill", name) for name in ("web", "worker", "worker-delivery", "redis")),
    ("flush", "redis"),
    *((server, mishap.value) for server in SERVERS for mishap in Mishap),
]
MORE = [("kill", "worker")] * 5 + [("kill", "web")] * 2 + [("kill", "redis"), ("flush", "redis")]


def dealt(dice: random.Random) -> Iterator[tuple[str, str]]:
    while True:
        yield from dice.sample(KINDS, len(KINDS))
        yield from dice.sample(MORE, len(MORE))


def strike(stage: Stage, kind: tuple[str, str]) -> None:
    """Returns once the fault has happened, or is armed for a server's next call."""
    match kind:
        case "kill", name:
            name = _busy_worker(stage) if name == "worker" else name
            wait_for(partial(stage.servers[0].kill, name), f"{name} to be running")
        case "flush", _:
            wait_for(partial(_flush, stage), "Redis to be running")
        case server, mishap:
            stage.outside.armed[server].append(Mishap(mishap))


def _flush(stage: Stage) -> bool:
    try:
        with stage.app.app_context():
            return bool(redis().flushall())
    except RedisError:
        return False


def _busy_worker(stage: Stage) -> str:
    """The worker of the queue on which a job has just begun: killing an idle one proves little."""
    running = select(Work.id, Work.queue).filter_by(status=WorkStatus.RUNNING)
    deadline, before, queue = time.monotonic() + AIM_SECONDS, None, Queue.INTERACTIVE
    while time.monotonic() < deadline:
        with stage.app.app_context():
            now = set(db.session.execute(running))
        if before is not None and (begun := now - before):
            queue = begun.pop().queue
            break
        before = now
        time.sleep(0.01)
    return f"worker-{CAPACITY[queue].process}"
