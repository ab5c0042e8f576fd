"""A project's page, report and forecast at 500 open items, against 50."""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from random import Random

from app.accounts import people, projects
from app.accounts.actor import Actor, actor_of
from app.accounts.models import DayKind, User
from app.agenda import events
from app.agenda.fields import EventFields
from app.core import clock
from app.core.db import db, transaction
from app.core.ids import new_id
from app.tasks.models import Status, Task
from bench.measure import Figure, Ratio, interleaved
from bench.pages import ROUNDS, Reader
from bench.tools import database
from tests.people import Person

PATHS = {
    "board": "/projects/{project}",
    "by owner": "/projects/{project}?view=owners",
    "timeline": "/projects/{project}?view=timeline",
    "report": "/api/v1/projects/{project}/report",
    "report page": "/projects/{project}/report",
    "forecast": "/api/v1/projects/{project}/forecast?by={day}",
    "forecast page": "/projects/{project}/forecast?by={day}",
}
MEMBERS = 8
DAYS = 42


def measure() -> Iterator[Ratio | Figure]:
    with _reading(50) as small, _reading(500) as large:
        for name in PATHS:
            trials = partial(large.open, name), partial(small.open, name)
            seconds, baseline = interleaved(*trials, ROUNDS)
            yield Ratio(f"{name}, 500 items", seconds, "50 items", baseline, target=12)
            many, few = large.effort(name).queries, small.effort(name).queries
            yield Figure(f"{name}, {many} queries against {few}", many / few, 1)


def fill(actor: Actor, size: int) -> None:
    """Members who share a calendar with a daily meeting. Half the items wait for another."""
    now, random = clock.now().replace(minute=0), Random(1)
    project = projects.create(actor, "Payments")
    actor = actor_of(db.session.get_one(User, actor.user_id))
    with transaction():
        members = [db.session.get_one(User, actor.user_id)]
        members += [
            people.create(actor.workspace_id, f"m{n}", None, actor.role) for n in range(1, MEMBERS)
        ]
        for user in members:
            user.day, user.share_busy = DayKind.OFFICE, True
            projects.add_member(actor, project.id, user.id)
            meeting = EventFields(title="Meeting", start=now, end=now + timedelta(hours=2))
            events.create(actor_of(user), meeting, "FREQ=DAILY")
        ids = [new_id("tsk") for _item in range(size)]
        for number, task_id in enumerate(ids):
            task = Task(
                id=task_id,
                workspace_id=actor.workspace_id,
                space_id=project.id,
                owner_id=members[number % MEMBERS].id,
                title=f"Item {number}",
                priority=2,
                total_sections=random.randint(1, 8),
                deadline_at=now + timedelta(days=(number / size) * DAYS - 2),
                depends_on=[random.choice(ids[:number])] if number % 2 else [],
                open_status=random.choice(
                    [*[Status.TO_DO] * 7, *[Status.IN_PROGRESS] * 2, Status.BLOCKED]
                ),
            )
            db.session.add(task)


@contextmanager
def _reading(size: int) -> Iterator[Reader]:
    with database(fill, size) as canmou:
        with canmou.app.app_context():
            person = Person(canmou.app, db.session.get_one(User, canmou.scope.actor.user_id))
            person.pages.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {person.token}"
            project = projects.listed(person.actor)[0].id
        day = f"{clock.now() + timedelta(days=DAYS):%F}"
        yield Reader(
            person, {name: p.format(project=project, day=day) for name, p in PATHS.items()}
        )
