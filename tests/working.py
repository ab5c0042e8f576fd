"""Running queued work, and racing people against each other."""

import contextvars
import threading
from concurrent.futures import ThreadPoolExecutor

from flask import current_app
from redis import Redis
from rq.serializers import JSONSerializer

from app.core.queues import Queue
from app.core.settings import settings
from jobs import ticker
from jobs.worker import Worker
from tests.people import forget


def drain():
    """Let the ticker and a real RQ worker run until nothing is due."""
    app = current_app._get_current_object()

    def work():
        with app.app_context(), Redis.from_url(settings().redis_url) as connection:
            queues = [queue.value for queue in Queue]
            while True:
                # Tests jump the clock instead of waiting, which Redis's own expiry cannot see.
                for rest in connection.keys("canmou:outbox-*"):
                    connection.delete(rest)
                ticker.tick()
                worker = Worker(queues, connection=connection, serializer=JSONSerializer)
                if not worker.work(burst=True, logging_level="WARNING"):
                    return

    contextvars.Context().run(work)
    forget()


def at_once(count, action):
    """Call `action(n)` from `count` threads at the same moment; returns results or exceptions."""
    app = current_app._get_current_object()
    gun = threading.Barrier(count)

    def run(n):
        with app.app_context():
            gun.wait()
            return action(n)

    with ThreadPoolExecutor(count) as pool:
        futures = [pool.submit(run, n) for n in range(count)]
    forget()
    return [future.exception() or future.result() for future in futures]
