"""RQ workers. Their only job is to run the outbox row that they are told about."""

import logging
import os
import signal
import threading
import time

import rq
from flask import Flask
from redis import Redis, RedisError
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import BaseDeathPenalty

from app.core import heartbeats, leases
from app.core.db import db
from app.core.queues import Queue
from app.core.settings import settings
from jobs.topics import HANDLERS

log = logging.getLogger(__name__)

THREADS = {Queue.INTERACTIVE: 3}
"""A turn waits for its model, and other people's turns should not wait with it. As processes,
the three would take 60 MB more."""
REVIEW_NICENESS = 5
"""Mild, since a worker that gets no processor time keeps SQLite's write lock for longer."""
RECONNECT_SECONDS = 1


class _NoAlarm(BaseDeathPenalty):
    """The lease is a job's bound."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


class Worker(rq.SimpleWorker):
    """One that can run on any thread."""

    death_penalty_class = _NoAlarm

    def _install_signal_handlers(self) -> None:
        """Signals are the main thread's."""

    def subscribe(self) -> None:
        """Nobody sends it commands, and listening for them takes a thread."""


class _Stoppable(Worker):
    """Holds `busy` during a job, and starts none once `stopping` is set."""

    busy: threading.Lock
    stopping: threading.Event

    def execute_job(self, job: Job, queue: rq.Queue) -> None:
        with self.busy:
            if self.stopping.is_set():
                raise StopRequested  # The ticker queues its row again.
            super().execute_job(job, queue)


def perform(work_id: int) -> None:
    try:
        leases.perform(work_id, HANDLERS)
    finally:
        db.session.remove()


def work(app: Flask, queue: Queue) -> None:
    """Work until SIGTERM, and then finish the jobs in hand."""
    if queue is Queue.REVIEW:
        os.nice(REVIEW_NICENESS)
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    with app.app_context():
        heartbeats.start(queue.value)
    locks = [threading.Lock() for _ in range(THREADS.get(queue, 1))]
    for busy in locks:
        threading.Thread(target=_keep_on, args=(app, queue, busy, stopping), daemon=True).start()
    # A signal may land on another thread, and is handled only when this one wakes.
    while not stopping.is_set():
        time.sleep(0.1)
    for busy in locks:
        busy.acquire()


def _keep_on(app: Flask, queue: Queue, busy: threading.Lock, stopping: threading.Event) -> None:
    """RQ gives up when Redis goes away during a job. Any other failure restarts the process."""
    try:
        while not stopping.is_set():
            with app.app_context(), Redis.from_url(settings().redis_url) as redis:
                try:
                    worker = _Stoppable([queue.value], connection=redis, serializer=JSONSerializer)
                    worker.busy, worker.stopping = busy, stopping
                    worker.work(logging_level="WARNING")
                except RedisError as error:
                    log.warning("the %s worker lost Redis: %s", queue, error)
            stopping.wait(RECONNECT_SECONDS)
    finally:
        stopping.set()
