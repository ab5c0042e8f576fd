"""Calendars and tasks that are kept in step with Feishu during the faults, and their audit."""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from app.accounts.actor import acting_for
from app.agenda.models import Event
from app.core.db import db
from app.feishu.sync import service
from app.tasks.models import Task
from bench.faults.stage import GUEST, Member, Stage
from tests.fake_lark_calendar import moment_of
from tests.fake_lark_tasks import assignees

HOUR = timedelta(hours=1)


def edit_in_feishu(lark: Any, member: Member, word: str, start: datetime) -> list[Any]:
    """Add an event and a task, and retitle the oldest of each. Returns the events to deliver."""
    with lark.lock:
        calendar = lark.calendars[member.open_id]
        calendar.add(f"Call {word}", start, start + HOUR)
        lark.tasks.add(f"Check {word}", member.open_id)
        event = next(iter(calendar.events.values()))
        calendar.edit(event["event_id"], summary=f"{event['summary']}!")
        given = (each for each in lark.tasks.values() if each["summary"].startswith("Check"))
        task = next(each for each in given if member.open_id in assignees(each))
        lark.tasks.edit(task["guid"], summary=f"{task['summary']}!")
        cues = [*calendar.cues, *lark.tasks.cues]
        calendar.cues.clear()
        lark.tasks.cues.clear()
    return cues


def sync_now(stage: Stage) -> None:
    """It stands for the daily catch-up."""
    with stage.app.app_context():
        for member in stage.members:
            if member.open_id:
                with acting_for(member.user_id) as actor:
                    service.start(actor)


def problems(stage: Stage, made: list[str], meetings: list[str]) -> Iterator[str]:
    lark, titles = stage.outside.lark, Counter[str]()
    for member in (each for each in stage.members if each.open_id):
        events = db.session.scalars(select(Event).filter_by(space_id=member.user_id))
        tasks = db.session.scalars(select(Task).filter_by(owner_id=member.user_id, deleted_at=None))
        here = Counter[tuple[str, object]](
            (event.title, event.start.timestamp()) for event in events
        )
        here.update((task.title, not task.is_open) for task in tasks)
        there = Counter[tuple[str, object]](
            (event["summary"], moment_of(event["start_time"]).timestamp())
            for event in _live(lark.calendars[member.open_id])
        )
        theirs = (task for task in lark.tasks.values() if member.open_id in assignees(task))
        there.update((task["summary"], task["completed_at"] != "0") for task in theirs)
        if here != there:
            yield f"{member.name} has only here {here - there}, and only in Feishu {there - here}"
        titles.update(title.rstrip("!") for title, _rest in here.elements())
    yield from (f"{titles[title]} copies of {title}" for title in made if titles[title] != 1)
    invitations = Counter(each["summary"].rstrip("!") for each in _live(lark.calendars[GUEST]))
    if invitations != Counter(meetings):
        yield f"the guest was invited to {invitations}, not {meetings}"


def _live(calendar: Any) -> list[Any]:
    return [each for each in calendar.events.values() if each["status"] != "cancelled"]
