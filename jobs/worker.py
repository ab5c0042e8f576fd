"""An RQ worker. Its only job is to run the outbox row that it is told about."""

import logging
import os
import sys

from flask import Flask
from redis import ConnectionError as RedisConnectionError
from redis import Redis
from rq import SimpleWorker
from rq.serializers import JSONSerializer

from app.core import heartbeats, leases
from app.core.db import db
from app.core.queues import Queue
from app.core.settings import settings
from jobs.topics import HANDLERS

log = logging.getLogger(__name__)

REVIEW_NICENESS = 5
"""Mild, since a worker that gets no processor time keeps SQLite's write lock for longer."""


def perform(work_id: int) -> None:
    try:
        leases.perform(work_id, HANDLERS)
    finally:
        db.session.remove()


def work(app: Flask, queue: Queue) -> None:
    """Work until told to stop or until Redis goes away; the launcher restarts either way."""
    if queue is Queue.REVIEW:
        os.nice(REVIEW_NICENESS)
    with app.app_context():
        heartbeats.start(queue.value)
        redis = Redis.from_url(settings().redis_url)
        try:
            worker = SimpleWorker([queue.value], connection=redis, serializer=JSONSerializer)
            worker.work(logging_level="WARNING")
        except RedisConnectionError as error:
            log.warning("the %s worker lost Redis: %s", queue, error)
            sys.exit(1)
