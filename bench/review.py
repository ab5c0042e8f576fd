"""Reviews of a long chat: model calls, time and memory at two sizes, and replies meanwhile.

`python -m bench.review 500` tries it with 500 and 5,000 messages.
"""

# mypy: allow-untyped-calls

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from statistics import median
from typing import Any

import requests
import sqlalchemy as sa

from app.conversations import log
from app.conversations.models import Message, MessageKind
from app.core import clock
from app.core.db import db, transaction
from app.core.ids import new_id
from app.core.settings import Settings
from app.factory import create_app
from app.story.models import Checkpoint, Entity, EntityChange, Evidence, Relation, StoryEvent
from app.supervisor.reviews import service as reviews
from app.supervisor.reviews.batches import BUILT_IN_LINES
from bench.measure import ROUNDS, WARM_UP_ROUNDS, Figure, Ratio
from tests.fake_model import FakeModel
from tests.people import Person
from tests.serving import Server

SMALL = 10_000
FOR_THE_MODEL = 1000
ONE_DECISION_IN = 20
POLL_SECONDS = 0.1
TIMES_BARE = 7

_TALK = (
    "我看一下",
    "这个接口还有点慢",
    "下午再对一下数据",
    "日志我发群里了",
    "哈哈",
    "有人复现了吗？",
)
_DECISIONS = ("决定了，{thing} 由{name}负责", "{thing} 改由{name}接手")
_NAMES = ("小李", "小王", "小张", "小陈")


@dataclass(frozen=True)
class Reviewer:
    server: Server
    person: Person
    http: requests.Session

    def call(self, method: str, path: str, **fields: object) -> Any:
        url = f"{self.server.url}/api/v1{path}"
        response = self.http.request(method, url, json=fields or None, timeout=70)
        response.raise_for_status()
        return response.json()["data"]

    def start(self) -> str:
        return str(self.call("POST", "/supervisor/reviews", scope="global")["run_id"])

    def is_reviewing(self) -> bool:
        """Asked of the database, since the route would draw the whole result at the end."""
        db.session.rollback()
        return reviews.busy(self.person.actor) is not None

    def review(self) -> tuple[Any, float, float]:
        """The finished run, its seconds, and the most megabytes that its worker held."""
        ask = ["ps", "-o", "rss=", "-p", str(self.server.children["worker-review"])]
        started, run_id, kilobytes = time.perf_counter(), self.start(), 0
        while self.is_reviewing():
            kilobytes = max(kilobytes, int(subprocess.check_output(ask)))
            time.sleep(POLL_SECONDS)
        seconds = time.perf_counter() - started
        run = self.call("GET", f"/supervisor/reviews/{run_id}")
        if run["status"] != "completed":
            raise RuntimeError(f"the review ended as {run['status']}: {run['error']}")
        return run, seconds, kilobytes / 1024

    def reply(self) -> float:
        time.sleep(random.uniform(1, 2) * POLL_SECONDS)
        started = time.perf_counter()
        self.call("POST", "/agent/chat", message="周五前交实验报告，大概两小时")
        return time.perf_counter() - started


def measure(small: int = SMALL) -> Iterator[Ratio | Figure]:
    with FakeModel() as model, _with_a_chat(FOR_THE_MODEL) as canmou:
        model.otherwise = {"findings": []}
        model.connect(canmou.person)
        canmou.review()
        yield Figure("model calls per 20 messages", len(model.requests) * 20 / FOR_THE_MODEL, 1)

    large = small * 10
    with _with_a_chat(small) as canmou:
        _run, short, light = canmou.review()
    with _with_a_chat(large) as canmou:
        run, long, heavy = canmou.review()
        bare = _read_and_insert_bare()
    decisions = len(run["result"]["decisions"])
    yield Ratio(f"{large:,} messages ({decisions:,} decisions)", long, f"{small:,}", short, 12)
    yield Ratio(
        f"{large:,} messages", long, "reading and inserting its rows bare", bare, TIMES_BARE
    )
    yield Figure(f"memory, {heavy:.0f} MB against {light:.0f} MB", heavy / light, 1.3)

    with _with_a_chat(large) as canmou:
        usual = [canmou.reply() for _ in range(WARM_UP_ROUNDS + ROUNDS)][WARM_UP_ROUNDS:]
        canmou.start()
        during: list[float] = []
        while len(during) < ROUNDS and canmou.is_reviewing():
            during.append(canmou.reply())
    yield Ratio("chat reply during that review", median(during), "usually", median(usual), 2)


def _read_and_insert_bare() -> float:
    """Seconds to load each message and insert again what the review saved, a batch at a time."""
    tables = (Entity, StoryEvent, Evidence, EntityChange, Relation, Checkpoint)
    rows = {
        t: [row._asdict() for row in db.session.execute(sa.select(t.__table__))] for t in tables
    }
    with transaction():
        for table in reversed(tables):
            db.session.execute(sa.delete(table))
    in_time = sa.select(Message).order_by(Message.position).limit(BUILT_IN_LINES)
    conversation_id = db.session.scalar(sa.select(Message.conversation_id).limit(1))
    started = time.perf_counter()
    for start in range(0, len(rows[Checkpoint]), BUILT_IN_LINES):
        here = (Message.conversation_id == conversation_id) & (Message.position > start)
        db.session.scalars(in_time.where(here)).all()
    for table in tables:
        for start in range(0, len(rows[table]), BUILT_IN_LINES):
            with transaction():
                db.session.execute(sa.insert(table), rows[table][start : start + BUILT_IN_LINES])
    return time.perf_counter() - started


@contextmanager
def _with_a_chat(messages: int) -> Iterator[Reviewer]:
    with Server() as server, requests.Session() as http:
        app = create_app(Settings.from_env(server.env))
        with app.app_context():
            person = Person.add(app, "bench", "Bench")
            _fill(person, messages)
            http.headers["Authorization"] = f"Bearer {person.token}"
            canmou = Reviewer(server, person, http)
            canmou.call("PUT", "/supervisor", enabled=True)
            yield canmou


def _fill(person: Person, messages: int) -> None:
    """A message a minute. The things that are decided on grow in number with the chat."""
    chance, began = random.Random(0), clock.now() - timedelta(minutes=messages)

    def said(number: int) -> str:
        if number % ONE_DECISION_IN:
            return chance.choice(_TALK)
        thing = f"REQ-{chance.randint(0, number // ONE_DECISION_IN // 2):03}"
        return chance.choice(_DECISIONS).format(thing=thing, name=chance.choice(_NAMES))

    with transaction():
        chat = log.start(person.actor, "A long chat")
        chat.revision = messages
        rows = [
            {
                "id": new_id("msg"),
                "workspace_id": chat.workspace_id,
                "space_id": chat.space_id,
                "conversation_id": chat.id,
                "position": number,
                "revision": number,
                "kind": MessageKind.USER_TEXT,
                "text": said(number),
                "trace_id": "bench",
                "source_system": "api",
                "source_message_id": str(number),
                "sender_name": chance.choice(_NAMES),
                "sent_at": began + timedelta(minutes=number),
            }
            for number in range(1, messages + 1)
        ]
        db.session.execute(sa.insert(Message), rows)


if __name__ == "__main__":
    for figure in measure(int(sys.argv[1])):
        print(figure, flush=True)
