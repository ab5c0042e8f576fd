"""Redis: the queues that wake workers, and which workers are alive."""

import logging
import os
import secrets
import socket
import threading
import time
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

import rq
from flask import Flask, current_app
from pydantic import BaseModel
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq.serializers import JSONSerializer

from app.core import clock

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.25
CONNECTIONS = 1000
"""Each request that waits for a reply holds one."""
JOB_FUNCTION = "jobs.worker.perform"
TICKER, LISTENER = "ticker", "listener"
NUDGE_SECONDS = 0.2
"""Nudges that follow each other within this time count as one."""
REPORT_SECONDS = 4
SILENT_SECONDS = 10
_PROCESSES_KEY = "canmou:heartbeats"


class Queue(StrEnum):
    INTERACTIVE = "interactive"
    """Quick work, which neither waits on the outside nor computes for long."""
    DELIVERY = "delivery"
    """Calls to Feishu, webhooks and feeds."""
    MODEL = "model"
    """Turns and triggers that wait for a model or an outside tool."""
    PLAN = "plan"
    """The week planner, for someone who is waiting."""
    REVIEW = "review"


class QueueCapacity(NamedTuple):
    process: Queue
    """The worker process that serves it is named after this queue."""
    threads: int
    """In each such process. They are started as they are needed."""
    share: int
    """How many of its jobs may run at once for one owner, in the whole installation."""


# Queues that wait on the network share one process. Queues that compute get another, because they
# would hold Python's interpreter lock and slow the rest.
CAPACITY = {
    Queue.INTERACTIVE: QueueCapacity(Queue.INTERACTIVE, threads=3, share=2),
    Queue.MODEL: QueueCapacity(Queue.DELIVERY, threads=48, share=24),
    Queue.DELIVERY: QueueCapacity(Queue.DELIVERY, threads=48, share=4),
    Queue.PLAN: QueueCapacity(Queue.REVIEW, threads=2, share=1),
    Queue.REVIEW: QueueCapacity(Queue.REVIEW, threads=2, share=1),
}


def init_app(app: Flask, url: str) -> None:
    # A frozen Redis must not hold up a request: no retries, and the ticker catches up.
    client = Redis.from_url(
        url,
        retry=Retry(NoBackoff(), 0),
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        max_connections=CONNECTIONS,
    )
    app.extensions["redis"] = client
    app.extensions["queues"] = {
        queue: rq.Queue(queue.value, connection=client, serializer=JSONSerializer)
        for queue in Queue
    }


def redis() -> Redis:
    """The impatient client. Callers expect `RedisError` and carry on without it."""
    client: Redis = current_app.extensions["redis"]
    return client


def rq_queue(queue: Queue) -> rq.Queue:
    found: rq.Queue = current_app.extensions["queues"][queue]
    return found


def queued(queue: Queue) -> list[int]:
    """The outbox rows that a queue holds a job for, in order."""
    jobs = rq_queue(queue).get_job_ids()
    return [int(job.split("-")[1]) for job in jobs if job.startswith("outbox-")]


def wake(queue: Queue, work_id: int) -> bool:
    """Ask a worker to look at an outbox row. Asking twice is harmless."""
    try:
        rq_queue(queue).enqueue_call(
            JOB_FUNCTION,
            (work_id,),
            # Each has an id of its own: two workers would otherwise share one record.
            job_id=f"outbox-{work_id}-{secrets.token_hex(4)}",
            timeout=-1,  # The lease is the bound; RQ's alarm cannot interrupt a database call.
            result_ttl=0,
            failure_ttl=3600,
        )
    except RedisError as error:
        log.warning("outbox row %s is left for the ticker: %s", work_id, error)
        return False
    return True


def nudge(role: str) -> None:
    """Have the tickers or the listeners look at the database now, and not after their pause."""
    with suppress(RedisError):
        redis().publish(f"canmou:nudge:{role}", "")


class InterruptiblePause:
    """A pause that `nudge` cuts short. A nudge between two pauses ends the second."""

    def __init__(self, role: str) -> None:
        self._channel, self._nudges = f"canmou:nudge:{role}", redis().pubsub()

    def wait(self, seconds: float) -> None:
        try:
            # Redis confirms a subscription with a message. That ends this pause at once, so a
            # nudge that was sent while nobody was subscribed is not lost.
            if not self._nudges.subscribed:
                self._nudges.subscribe(self._channel)
            if self._nudges.get_message(timeout=seconds):
                time.sleep(min(seconds, NUDGE_SECONDS))
                while self._nudges.get_message():
                    pass
        except RedisError:
            self._nudges.reset()
            time.sleep(min(seconds, 1))


class LiveProcess(BaseModel):
    role: str
    """A queue's name, or "ticker"."""
    host: str
    pid: int
    started_at: datetime
    seen_at: datetime

    @property
    def is_fresh(self) -> bool:
        return (clock.real_now() - self.seen_at).total_seconds() < SILENT_SECONDS


def report_alive(*roles: str) -> None:
    """Go on reporting, from a thread, for as long as this process lives."""
    client, host, pid, started_at = redis(), socket.gethostname(), os.getpid(), clock.real_now()

    def report() -> None:
        while True:
            for role in roles:
                alive = LiveProcess(
                    role=role, host=host, pid=pid, started_at=started_at, seen_at=clock.real_now()
                )
                with suppress(RedisError):
                    client.hset(_PROCESSES_KEY, f"{host}:{pid}:{role}", alive.model_dump_json())
            time.sleep(REPORT_SECONDS)

    threading.Thread(target=report, daemon=True).start()


def reported_processes() -> dict[bytes | str, LiveProcess]:
    """The last report of each process, the silent ones too."""
    stored = redis().hgetall(_PROCESSES_KEY)
    return {name: LiveProcess.model_validate_json(beat) for name, beat in stored.items()}


def live_processes() -> list[LiveProcess]:
    """Raises `RedisError` when Redis does not answer."""
    alive = []
    for name, process in reported_processes().items():
        if process.is_fresh:
            alive.append(process)
        else:
            redis().hdel(_PROCESSES_KEY, name)
    return sorted(alive, key=lambda process: (process.role, process.host, process.pid))
