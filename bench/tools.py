"""Each built-in tool on ten times the history, against the same call on the smaller database."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from tempfile import TemporaryDirectory

from flask import Flask

from app.accounts import people
from app.accounts.actor import Actor, actor_of
from app.agenda.models import Event
from app.conversations import log
from app.conversations.models import MessageKind
from app.core import clock
from app.core.db import Json, db, insert, transaction
from app.core.i18n import addressing
from app.core.ids import new_id
from app.core.settings import Settings
from app.core.storage.schema import migrate
from app.factory import create_app
from app.query import calls
from app.query.catalog import Caller, CallScene, CallScope, catalog_for
from app.query.models import CallOutcome
from app.tasks.models import Plan, Task
from bench.measure import Ratio, interleaved

NOW = datetime(2026, 3, 2, 1, tzinfo=UTC)
WEEKS = 25
WEEK = timedelta(weeks=1)
A_WEEK_HAS = 20
"""Tasks, events and messages each, and one plan. One message in five has the word looked for."""

THIS_WEEK = {"first_day": "2026-03-02", "last_day": "2026-03-08"}
CALLS: list[tuple[str, Json]] = [
    ("list_tasks", THIS_WEEK),
    ("list_tasks", {"status": "done"}),
    ("list_tasks", {"status": "done", "words": "20.7"}),
    ("list_events", THIS_WEEK),
    ("find_free_time", THIS_WEEK),
    ("list_plans", {}),
    ("search_messages", {"words": "报告"}),
]


@dataclass(frozen=True)
class Database:
    app: Flask
    scope: CallScope

    def trial(self, name: str, arguments: Json) -> float:
        with self.app.app_context(), clock.pretend(NOW), addressing(self.scope.actor.reader):
            catalog = catalog_for(self.scope)
            started = time.perf_counter()
            called = calls.attempt(self.scope, catalog, name, arguments)
            seconds = time.perf_counter() - started
        if called.outcome is not CallOutcome.OK:
            raise RuntimeError(f"{name} found nothing to measure: {called.text}")
        return seconds


def measure() -> list[Ratio]:
    ratios = []
    with database(_live, WEEKS) as small, database(_live, 10 * WEEKS) as large:
        for name, arguments in CALLS:
            seconds, baseline = interleaved(
                partial(large.trial, name, arguments), partial(small.trial, name, arguments)
            )
            label = f"{name}({', '.join(arguments)})"
            ratios.append(Ratio(label, seconds, "a tenth of the history", baseline, target=1.5))
    return ratios


@contextmanager
def database(fill: Callable[[Actor, int], None], size: int) -> Iterator[Database]:
    with TemporaryDirectory() as home:
        app = create_app(Settings.from_env({"CANMOU_HOME": home}))
        with app.app_context():
            migrate()
            actor = actor_of(people.add_user("bench", "correct horse"))
            fill(actor, size)
            engine = db.engine
        yield Database(app, CallScope(actor, Caller.ASSISTANT, CallScene.PERSONAL, "web"))
        engine.dispose()


def _live(actor: Actor, weeks: int) -> None:
    with transaction():
        for ago in reversed(range(weeks + 1)):
            _live_a_week(actor, ago)


def _live_a_week(actor: Actor, ago: int) -> None:
    """The work of every week but the present one is finished."""
    own = {"workspace_id": actor.workspace_id, "space_id": actor.user_id}
    plan = Plan(id=new_id("pln"), title=f"Plan {ago}", owner_id=actor.user_id, **own)
    insert(plan)
    conversation = log.start(actor, f"Week {ago}")
    for number in range(A_WEEK_HAS):
        start = NOW - ago * WEEK + timedelta(days=number // 4, hours=number % 4 * 2)
        end = start + timedelta(hours=1)
        state = {"deadline_at": end, "completed_at": end if ago else None, "plan_id": plan.id}
        times = {"start": start, "end": end, "earliest": start, "latest": end}
        work = {"title": f"Task {ago}.{number}", "priority": 2, "owner_id": actor.user_id}
        db.session.add(Task(id=new_id("tsk"), **work, **state, **own))
        db.session.add(Event(id=new_id("evt"), title="Meeting", **times, **own))
    for number in range(A_WEEK_HAS):
        kind = MessageKind.ASSISTANT_TEXT if number % 2 else MessageKind.USER_TEXT
        log.append(conversation, kind, "明天下午开会" if number % 5 else "周五前交实验报告")
