"""Adding a task, and the Tasks page, with ten times as many open tasks."""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

from sqlalchemy import delete, func, select

from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.changes import changing
from app.core import clock
from app.core.db import db, transaction
from app.core.ids import new_id
from app.tasks.models import Task
from bench.measure import Figure, Ratio, interleaved
from bench.pages import ROUNDS, Reader
from bench.tools import database
from jobs import leases
from jobs.topics import HANDLERS
from tests.chatting import Chat
from tests.people import Person

VIEWS = {"by date": "/tasks", "quadrants": "/tasks?view=quadrants"}
DAYS = 180


def through_api(person: Person) -> None:
    due = (clock.now() + timedelta(days=20)).isoformat()
    person.api.data("POST", "/task/create", title="Write the essay", deadline_at=due)


def through_quick_add(person: Person) -> None:
    person.pages.post("/tasks", data={"title": "20天后写完论文"}, htmx=True)


def through_chat(person: Person) -> None:
    chat = Chat(person)
    for message in ("添加任务：写论文，20天后截止", "确认"):
        chat.send(message)
        run_queued_work()
        person.pages.get(f"/assistant/{chat.where['conversation_id']}")  # Draws the card.


WAYS = {"API": through_api, "quick add": through_quick_add, "chat": through_chat}


def measure() -> Iterator[Ratio | Figure]:
    with having(49) as few, having(499) as many:
        for name, way in WAYS.items():
            seconds, baseline = interleaved(partial(add, many, way), partial(add, few, way), ROUNDS)
            yield Ratio(f"the 500th task, {name}", seconds, "the 50th", baseline, target=1.2)
    with having(300) as few, having(3000) as many:
        for view, path in VIEWS.items():
            trials = partial(many.open, view), partial(few.open, view)
            seconds, baseline = interleaved(*trials, ROUNDS)
            yield Ratio(f"{view}, 3,000 tasks", seconds, "300", baseline, target=1.5)
            with many.person.app.app_context():
                large = len(many.person.pages.get(path).data)
            with few.person.app.app_context():
                small = len(few.person.pages.get(path).data)
            yield Figure(f"{view}, {large} bytes against {small}", large / small, 1.5)


def add(reader: Reader, way: Callable[[Person], None]) -> float:
    """The processor time of the request and of all that it queues. The task is then removed."""
    with reader.person.app.app_context():
        run_queued_work()
        last = db.session.scalar(select(func.max(Task.id)))
        started = time.process_time()
        way(reader.person)
        run_queued_work()
        seconds = time.process_time() - started
        with transaction():
            added = db.session.scalars(
                delete(Task).where(Task.id > last).returning(Task.deadline_at)
            ).all()
    if len(added) != 1 or not added[0]:
        raise RuntimeError(f"{way.__name__} did not add one task with a deadline")
    return seconds


def run_queued_work() -> None:
    while due := leases.due():
        for _queue, work_id in due:
            leases.perform(work_id, HANDLERS)
            db.session.remove()


def fill(actor: Actor, size: int) -> None:
    """Half are important, and two in three have a deadline in the coming half year."""
    now, random = clock.now(), Random(1)
    with changing(actor.workspace_id, actor.user_id):
        for number in range(size):
            due = now + timedelta(days=random.uniform(2, DAYS))
            task = Task(
                id=new_id("tsk"),
                workspace_id=actor.workspace_id,
                space_id=actor.user_id,
                owner_id=actor.user_id,
                title=f"Task {number}",
                priority=random.choices((1, 2, 3, 4), (1, 9, 3, 7))[0],
                estimated_sections=random.choice((1, 1, 2)),
                deadline_at=due if number % 3 else None,
            )
            db.session.add(task)


@contextmanager
def having(size: int) -> Iterator[Reader]:
    # There is no Redis, and failing to reach it would add to both sides of a ratio.
    with patch("app.core.queues.wake"), database(fill, size) as canmou:
        with canmou.app.app_context():
            person = Person(canmou.app, db.session.get_one(User, canmou.scope.actor.user_id))
        yield Reader(person, VIEWS)
