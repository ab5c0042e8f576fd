"""A meeting for 20 people over two weeks, against one person's free time in the same weeks."""

import time
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from random import Random

from app.accounts import people, projects
from app.accounts.actor import Actor, acting_for
from app.accounts.models import DayKind, Role, User
from app.agenda.models import Event
from app.core import clock
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.meetings import arrange, guests
from app.meetings.arrange import GuestSurvey, MeetingRequest
from app.tasks.models import Task
from bench.measure import Ratio, interleaved
from bench.tools import NOW, Database, database

PEOPLE = 20
FORTNIGHT = {"first_day": "2026-03-02", "last_day": "2026-03-15"}
DAYS = (0, 1, 2, 3, 4, 7, 8, 9, 10, 11)
HOURS = (0, 1, 2, 5, 6, 7, 8)
"""After nine: the whole hours of an office day."""
CASES = {"some time is free": 2, "blocks must move": 0}
"""With the number of hours a day that everybody leaves free."""


def measure() -> Iterator[Ratio]:
    for case, spared in CASES.items():
        with database(_team, spared) as team:
            lookup = partial(team.trial, "find_free_time", FORTNIGHT)
            seconds, baseline = interleaved(partial(_meeting, team, spared), lookup, times=20)
        yield Ratio(f"a meeting for 20 ({case})", seconds, "one free-time lookup", baseline, 25)


def _meeting(team: Database, spared: int) -> float:
    """All of `POST /meetings/find`: the search, and the card."""
    names = [f"member{number}" for number in range(1, PEOPLE)]
    with team.app.app_context(), clock.pretend(NOW), acting_for(team.scope.actor.user_id) as actor:
        started = time.perf_counter()
        wish = MeetingRequest(title="Review", people=names, window_end=NOW + timedelta(days=14))
        card = arrange.offer(actor, arrange.propose(actor, wish, guests.named(actor, names)))
        seconds = time.perf_counter() - started
        if GuestSurvey.model_validate(card.seen).others_move == bool(spared):
            raise RuntimeError("the calendars do not make the case that is to be measured")
    return seconds


def _team(actor: Actor, spared: int) -> None:
    """Each has three hours a day taken: two blocks and, always before 15:00, one event."""
    random = Random(1)
    with transaction():
        project = projects.create(actor, "Launch")
        others = (f"member{number}" for number in range(1, PEOPLE))
        users = [db.session.get_one(User, actor.user_id)]
        users += [people.create(actor.workspace_id, name, None, Role.MEMBER) for name in others]
        with acting_for(actor.user_id) as member:
            for user in users:
                user.day, user.share_busy = DayKind.OFFICE, True
                projects.add_member(member, project.id, user.id)
                for day in DAYS:
                    fixed = random.choice(HOURS[:4])
                    rest = [hour for hour in HOURS[: len(HOURS) - spared] if hour != fixed]
                    for hour in (fixed, *random.sample(rest, 2)):
                        _take(user, timedelta(days=day, hours=hour), is_block=hour != fixed)


def _take(user: User, after: timedelta, *, is_block: bool) -> None:
    own = {"workspace_id": user.workspace_id, "space_id": user.id, "title": "Busy"}
    start, end = NOW + after, NOW + after + timedelta(hours=1)
    task_id = new_id("tsk") if is_block else None
    if task_id:
        due = end + timedelta(days=3)
        insert(Task(id=task_id, priority=2, owner_id=user.id, deadline_at=due, **own))
    times = {"start": start, "end": end, "earliest": start, "latest": end}
    db.session.add(Event(id=new_id("evt"), task_id=task_id, **times, **own))
