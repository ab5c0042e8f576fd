"""RQ workers. Their only job is to run the outbox row that they are told about."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import rq
from flask import Flask
from redis import Redis, RedisError
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import BaseDeathPenalty

from app.core import queues
from app.core.db import db
from app.core.queues import CAPACITY, Queue
from app.core.settings import settings
from jobs import leases, retention, ticker
from jobs.listener import Listener
from jobs.topics import HANDLERS

log = logging.getLogger(__name__)

REVIEW_NICENESS = 5
"""Mild, since a worker that gets no processor time keeps SQLite's write lock for longer."""
SWITCH_SECONDS = 0.0005
"""A thread that has SQLite's write lock waits this long, after each statement, for one that is
computing. Python's default is ten times as long."""
RECONNECT_SECONDS = 1


class _NoAlarm(BaseDeathPenalty):
    """Turns off RQ's time limit, which needs a signal. The lease limits a job instead."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


class Worker(rq.SimpleWorker):
    """An RQ worker that can run on any thread."""

    death_penalty_class = _NoAlarm

    def _install_signal_handlers(self) -> None:
        """Signals are the main thread's."""

    def subscribe(self) -> None:
        """Nobody sends it commands, and listening for them takes a thread."""


class _PoolWorker(Worker):
    pool: "_Pool"

    def execute_job(self, job: Job, queue: rq.Queue) -> None:
        with self.pool.occupied():
            super().execute_job(job, queue)


class _Pool:
    """One queue's threads. Another is started whenever the last idle one takes a job."""

    def __init__(self, app: Flask, queue: Queue, stopping: threading.Event) -> None:
        self._app, self._queue, self._stopping = app, queue, stopping
        self._changed = threading.Condition()
        self._threads = self._busy = 0
        self._grow()

    @contextmanager
    def occupied(self) -> Iterator[None]:
        with self._changed:
            if self._stopping.is_set():
                raise StopRequested  # The ticker queues its row again.
            self._busy += 1
            if self._busy == self._threads < CAPACITY[self._queue].threads:
                self._grow()
        try:
            yield
        finally:
            with self._changed:
                self._busy -= 1
                self._changed.notify()

    def finish(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._busy)

    def _grow(self) -> None:
        self._threads += 1
        _start(self._serve)

    def _serve(self) -> None:
        """Run a worker, and start it again when RQ quits because Redis went away."""
        while not self._stopping.is_set():
            with self._app.app_context(), Redis.from_url(settings().redis_url) as redis:
                try:
                    names = [self._queue.value]
                    worker = _PoolWorker(names, connection=redis, serializer=JSONSerializer)
                    worker.pool = self
                    worker.work(logging_level="WARNING")
                except RedisError as error:
                    log.warning("the %s worker lost Redis: %s", self._queue, error)
            self._stopping.wait(RECONNECT_SECONDS)


def _start(loop: Callable[[], None]) -> None:
    """Run it on a thread. If it ends, so does the process, which the launcher starts again."""

    def run() -> None:
        try:
            loop()
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=run, daemon=True).start()


def perform(work_id: int) -> None:
    job = rq.get_current_job()
    try:
        leases.perform(work_id, HANDLERS, Queue(job.origin) if job else None)
    finally:
        db.session.remove()


def work(app: Flask, process: Queue) -> None:
    """Serve this process's queues until SIGTERM, and then finish the jobs in hand."""
    if process is Queue.REVIEW:
        os.nice(REVIEW_NICENESS)
    if process is not Queue.INTERACTIVE:
        sys.setswitchinterval(SWITCH_SECONDS)
    # Threads inherit the mask, so none of them takes the signal from this one.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
    served = [queue for queue, each in CAPACITY.items() if each.process is process]
    with app.app_context():
        queues.report_alive(*served)
    stopping = threading.Event()
    pools = [_Pool(app, queue, stopping) for queue in served]
    listener = Listener(app)
    if process is Queue.DELIVERY:
        # These mostly wait too, and a process of their own would cost each 20 MB.
        for loop in (partial(ticker.run, app), partial(retention.run, app), listener.run):
            _start(loop)
    signal.sigwait({signal.SIGTERM})
    stopping.set()
    listener.close()
    for pool in pools:
        pool.finish()
