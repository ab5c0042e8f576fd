"""Running queued work, and racing people against each other."""

import contextvars
import threading
from concurrent.futures import ThreadPoolExecutor

from flask import current_app
from redis import Redis
from rq.serializers import JSONSerializer

from app.core.queues import Queue, rq_queue
from app.core.settings import settings
from jobs import ticker
from jobs.worker import Worker
from tests.people import forget


class BurstWorker(Worker):
    should_run_maintenance_tasks = False
    """Tidying up after earlier workers takes longer than most jobs do."""


def drain():
    """Let the ticker and a real RQ worker run until nothing is due."""
    app = current_app._get_current_object()

    def work():
        with app.app_context(), Redis.from_url(settings().redis_url) as connection:
            queues = [queue.value for queue in Queue]
            while True:
                # Tests jump the clock instead of waiting, which Redis's own expiry cannot see.
                if rests := connection.keys("canmou:outbox-*"):
                    connection.delete(*rests)
                ticker.tick()
                if not connection.exists(*(rq_queue(queue).key for queue in Queue)):
                    return
                worker = BurstWorker(queues, connection=connection, serializer=JSONSerializer)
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
