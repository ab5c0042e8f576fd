"""A running Canmou to measure, and the empty RQ job that it is measured against."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import requests
import rq
from redis import Redis
from rq.serializers import JSONSerializer

from app.core.queues import Queue
from app.core.settings import Settings
from tests.fake_feishu import FakeFeishu
from tests.serving import Server

SETTLE_SECONDS = 0.1


@dataclass(frozen=True)
class Installation:
    url: str
    http: requests.Session
    queue: rq.Queue
    feishu: FakeFeishu
    server: Server

    def call(self, method: str, path: str, **options: Any) -> Any:
        response = self.http.request(method, f"{self.url}/api/v1{path}", timeout=70, **options)
        response.raise_for_status()
        return response.json()["data"]

    def settle(self) -> None:
        """Let the workers finish what the last trial left, so that it slows neither side."""
        time.sleep(SETTLE_SECONDS)

    def empty_job(self) -> float:
        """From `enqueue` until `latest_result` returns, on one of Canmou's own warm workers."""
        self.settle()
        started = time.perf_counter()
        if self.queue.enqueue("os.getpid").latest_result(timeout=10) is None:
            raise TimeoutError("the empty job did not finish")
        return time.perf_counter() - started


@contextmanager
def running() -> Iterator[Installation]:
    with (
        FakeFeishu() as feishu,
        Server(env={"CANMOU_ALLOWED_OUTBOUND": feishu.host}) as server,
        requests.Session() as http,
        Redis.from_url(Settings.from_env(server.env).redis_url) as redis,
    ):
        http.headers["Authorization"] = f"Bearer {server.add_user('bench')}"
        queue = rq.Queue(Queue.INTERACTIVE.value, connection=redis, serializer=JSONSerializer)
        yield Installation(server.url, http, queue, feishu, server)
