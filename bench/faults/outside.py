"""Feishu and a model on loopback, which fail or keep a caller waiting when told to."""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

import threading
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any

from tests import fake_model
from tests.fake_feishu import SUCCESS, FakeFeishu, Received, Reply, refusal
from tests.fake_lark import FakeLark
from tests.supervisor.reviewing import marked, new_lines

UNAVAILABLE = refusal(9499, "unavailable", 503)
MOST_MISHAPS = 2
"""For one message. Retries grow minutes apart, and the eighth failure is final by design."""


class Mishap(StrEnum):
    FAILS = "fails"
    TIMES_OUT = "times out"


class Webhooks(FakeFeishu):
    def __init__(self, misbehave: Callable[[str], Mishap | None]) -> None:
        super().__init__()
        self._misbehave = misbehave
        self.taken: Counter[str] = Counter()
        """How often each notification would have reached its person."""
        self.unanswered: Counter[str] = Counter()

    def _answer(self, request: Received) -> Reply:
        notification_id = request.json["notification_id"]
        mishap = self._misbehave(notification_id)
        if mishap is Mishap.FAILS:
            return UNAVAILABLE
        self.taken[notification_id] += 1
        self.unanswered[notification_id] += mishap is Mishap.TIMES_OUT
        return Reply(SUCCESS.body, withheld=mishap is Mishap.TIMES_OUT)


class Outside:
    """A mishap waits in `armed` for its server's next call."""

    def __init__(self, stack: ExitStack) -> None:
        self.armed: dict[str, deque[Mishap]] = {n: deque() for n in ("Feishu", "webhook", "model")}
        self._lock, self._suffered = threading.Lock(), Counter[object]()
        self.webhooks = stack.enter_context(Webhooks(partial(self._next, "webhook")))
        self.lark = stack.enter_context(FakeLark())
        self.lark.route("POST", "/im/v1/messages", self._send)
        self.lark.route("POST", "/im/v1/messages/{id}/reply", self._send)
        self.lark.around = self._sync
        self.model = stack.enter_context(fake_model.FakeModel())
        self.model.otherwise = self._think
        self.reviews_let_down = 0

    def _next(self, server: str, message: object) -> Mishap | None:
        with self._lock:
            if not self.armed[server] or self._suffered[message] >= MOST_MISHAPS:
                return None
            self._suffered[message] += 1
            return self.armed[server].popleft()

    def _send(self, call: Any) -> Reply:
        mishap = self._next("Feishu", call.json["uuid"])
        if mishap is Mishap.FAILS:
            return UNAVAILABLE
        return Reply(self.lark.send(call).body, withheld=mishap is Mishap.TIMES_OUT)

    def _sync(self, call: Any, answer: Callable[[], Reply]) -> Reply:
        is_write = call.path.startswith(("/calendar/", "/task/")) and call.method != "GET"
        mishap = self._next("Feishu", (call.path, str(call.json))) if is_write else None
        if mishap is Mishap.FAILS:
            return UNAVAILABLE
        return replace(answer(), withheld=mishap is Mishap.TIMES_OUT)

    def _think(self, request: fake_model.Request) -> object:
        """Outside reviews it says nothing of use, so the rules' answers can be checked."""
        is_review = bool(new_lines(request))
        if mishap := self._next("model", object()):
            self.reviews_let_down += is_review
            return fake_model.error(500) if mishap is Mishap.FAILS else fake_model.HANG
        return marked(request) if is_review else "{}"
