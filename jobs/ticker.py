"""The ticker queues outbox rows that are due and that no queue holds. Several may run at once."""

import logging
import threading
import time

from flask import Flask
from redis import RedisError
from sqlalchemy.exc import SQLAlchemyError

from app.core import queues
from app.core.queues import Queue
from jobs import leases, retention

log = logging.getLogger(__name__)

EVERY_SECONDS = 0.5
REST_SECONDS = 2
"""How long a row is left alone once a ticker has queued it."""


def tick() -> int:
    """Returns how many rows it queued."""
    due = leases.due()
    if not due:
        return 0
    queued = {work_id for queue in Queue for work_id in queues.queued(queue)}
    woken = 0
    for queue, work_id in due:
        rest = f"canmou:outbox-{work_id}"
        if work_id not in queued and queues.redis().set(rest, 1, nx=True, ex=REST_SECONDS):
            woken += queues.wake(queue, work_id)
    return woken


def run(app: Flask) -> None:
    with app.app_context():
        queues.report_alive("ticker")
    threading.Thread(target=retention.run, args=(app,), daemon=True).start()
    while True:
        try:
            with app.app_context():
                tick()
        except (RedisError, SQLAlchemyError) as error:
            log.warning("tick failed: %s", error)
            time.sleep(REST_SECONDS)
        time.sleep(EVERY_SECONDS)
