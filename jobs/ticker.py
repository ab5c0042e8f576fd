"""The ticker queues outbox rows that are due and that no queue holds. Several may run at once."""

import logging

from flask import Flask
from redis import RedisError
from sqlalchemy.exc import SQLAlchemyError

from app.core import clock, queues
from app.core.queues import Queue
from jobs import leases

log = logging.getLogger(__name__)

EVERY_SECONDS = 0.5
"""While a row is due."""
IDLE_SECONDS = 5
"""The longest pause, and so the longest that a row waits if Redis has lost its wake-up."""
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


def step() -> float:
    """Tick if a row is due. Returns the seconds until the next step."""
    first = leases.first_due()
    left = (first - clock.real_now()).total_seconds() if first else IDLE_SECONDS
    if left > 0:
        return min(left, IDLE_SECONDS)
    tick()
    return EVERY_SECONDS


def run(app: Flask) -> None:
    with app.app_context():
        queues.report_alive(queues.TICKER)
        pause = queues.InterruptiblePause(queues.TICKER)
    while True:
        try:
            with app.app_context():
                seconds = step()
        except (RedisError, SQLAlchemyError) as error:
            log.warning("tick failed: %s", error)
            seconds = REST_SECONDS
        pause.wait(seconds)
