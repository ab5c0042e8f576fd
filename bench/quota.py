"""The calls that a month of 20 people and 500 replies takes, counted by a loopback Feishu."""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

import time_machine

from app.accounts.actor import Actor
from app.agenda import events, occurrences
from app.agenda.fields import EventFields
from app.agenda.spans import Span
from app.core import clock
from app.core.db import db
from app.feishu import events as transport
from app.feishu import quota
from app.feishu.sync import service
from app.tasks import ownership
from app.tasks.fields import TaskChanges, TaskFields
from bench.tools import database
from tests.fake_lark import FakeLark
from tests.fake_lark_tasks import due_at, milliseconds
from tests.feishu.calendar.synced import Synced, work
from tests.people import Person

PEOPLE, CHANGES, REPLIES = 20, 8, 500
BEGINS, DAYS = datetime(2026, 3, 1, 1, tzinfo=UTC), 31
HOUR = timedelta(hours=1)
CASES = {"half of them made in Feishu": 0.5, "all made here": 0.0}


def measure() -> Iterator[str]:
    for case, in_feishu in CASES.items():
        with (
            time_machine.travel(BEGINS, tick=False) as traveller,
            database(lambda _actor, _size: None, 0) as team,
            team.app.app_context(),
            FakeLark() as lark,
        ):
            bot = lark.connect(team.scope)
            crowd = [
                Synced(Person.add(team.app, f"p{n}", None), lark, bot, traveller, f"ou_{n}")
                for n in range(PEOPLE)
            ]
            changes = _month(crowd, traveller, in_feishu)
            if quota.usage(bot.workspace_id).calls != lark.counted:
                raise RuntimeError("the Console's count is not Feishu's")
            db.session.remove()
        yield f"{changes} changes, {case}: {lark.counted} calls, of {quota.FREE_CALLS}"


def _month(crowd: list[Any], traveller: time_machine.Traveller, in_feishu: float) -> int:
    """Each change is synced before the next, so that no two share a call."""
    chance, lark, bot = Random(1), crowd[0].lark, crowd[0].bot
    for each in crowd:
        each.connect()
    api = crowd[0].person.api
    project_id = api.data("POST", "/projects", name="Launch")["id"]
    for each in crowd:
        api.data("POST", f"/projects/{project_id}/members", name=each.person.name)
    days = [BEGINS + timedelta(days=n) for n in range(DAYS)]
    turns = [day + n * HOUR for day in days if day.weekday() < 5 for n in range(CHANGES)]
    asked = 0
    for moment in sorted({*days, *turns}):
        traveller.move_to(moment)
        work()
        if moment not in turns:
            continue
        for each in crowd:
            there = chance.random() < in_feishu
            if chance.random() < 0.5:
                _change_event(each, chance, moment, there=there)
            else:
                _change_task(each, chance.choice(crowd), project_id, chance, there=there)
            each.settle()
        while asked < REPLIES * (turns.index(moment) + 1) / len(turns):
            asked += 1
            transport.receive(bot, lark.message("你好", sender=f"ou_{asked % PEOPLE}", direct=True))
            work()
        lark.calls.clear()
    if len(lark.sent) < REPLIES or any(map(_differs, crowd)):
        raise RuntimeError("a reply is missing, or the two sides differ")
    return len(turns) * len(crowd)


def _differs(person: Any) -> bool:
    """A task that was made in Feishu may be waiting for the daily list."""
    service.catch_up(person.person.id)
    person.settle()
    return bool((person.here(), person.tasks_here()) != (person.there(), person.tasks_there()))


def _change_task(person: Any, other: Any, project_id: str, chance: Random, *, there: bool) -> None:
    """Four in ten add, three finish, two re-date, and one hands on or retitles."""
    actor, feishu, kind = person.person.actor, person.lark.tasks, chance.random()
    due = clock.now() + chance.randrange(35, 60) * 24 * HOUR
    known = [task for task in person.tasks() if task.is_open]
    if kind < 0.4 or not known:
        title = f"Task {chance.random()}"
        if there:
            feishu.add(title, person.open_id)
        else:
            ownership.create(actor, TaskFields(title=title, priority=4, project_id=project_id))
        return
    task = chance.choice(known)
    if there:
        guid = feishu.named(task.title)["guid"]
        edit = {"due": due_at(due)} if kind < 0.9 else {"summary": f"{task.title}!"}
        feishu.edit(guid, **{"completed_at": milliseconds()} if kind < 0.7 else edit)
        return
    last = {"owner": other.person.name} if task.project_id else {"title": f"{task.title}!"}
    given = {"status": "done"} if kind < 0.7 else {"deadline_at": due} if kind < 0.9 else last
    ownership.change(actor, task.id, TaskChanges.model_validate(given))


def _change_event(person: Any, chance: Random, now: datetime, *, there: bool) -> None:
    """Four in ten add, five move and one deletes. What Feishu adds is an invitation."""
    actor: Actor = person.person.actor
    start = now + chance.randrange(24, 7 * 24) * HOUR
    span, kind = Span(start, start + HOUR), chance.random()
    if there:
        shown = person.feishu.shown(now + 8 * 24 * HOUR)
        ids = [each["event_id"] for each in shown]
    else:
        coming = occurrences.between(actor, Span(now, now + 8 * 24 * HOUR))
        ids = [each.id for each in coming if each.feishu_role != "attendee"]
    if kind < 0.4 or not ids:
        if there:
            person.feishu.invite("Meeting", span.start, span.end)
        else:
            events.create(actor, EventFields(title="Work", start=span.start, end=span.end))
    elif kind < 0.9 and there:
        person.feishu.move(chance.choice(ids), span.start, span.end)
    elif kind < 0.9:
        events.move(actor, chance.choice(ids), span)
    elif there:
        person.feishu.cancel(chance.choice(ids))
    else:
        events.remove(actor, chance.choice(ids))
