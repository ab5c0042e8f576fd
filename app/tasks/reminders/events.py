"""Reminding before events. A person has one timer, for whichever occurrence is next."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.core import clock, outbox
from app.core.db import db, insert, transaction
from app.core.errors import Forbidden
from app.tasks.models import Answer, EventAlarm, Reminder
from app.tasks.reminders import service as reminders

EVENT_DUE = outbox.Topic("reminder.event")
LOOK_AHEAD = timedelta(days=7)


def look(user_id: str) -> None:
    """Runs when the timer fires, and whenever the person's agenda has changed."""
    if not _has_any(user_id):
        return
    with acting_for(user_id) as actor, transaction():
        lock_calendar(user_id)
        now, alarm = clock.now(), db.session.get(EventAlarm, user_id)
        # An overdue alarm marks where a sleep began, and nothing before it was missed.
        since = min(alarm.due_at, now) if alarm else now
        for reminder in _standing(user_id):
            if current(actor, reminder) is None:
                reminders.close(reminder, Answer.OBSOLETE)
        events = _reminding(user_id, since)
        upcoming = [_remind(actor, event, since, now) for event in events]
        _set_alarm(actor, alarm, min(upcoming, default=None))


def current(actor: Actor, reminder: Reminder) -> Occurrence | None:
    """The occurrence that a reminder is of, unless that has moved or gone."""
    try:
        occurrence = occurrences.find(actor, reminder.subject_id)
    except Forbidden:
        return None
    return occurrence if occurrence.start == reminder.starts_at else None


def give(actor: Actor, occurrence: Occurrence, due_at: datetime) -> None:
    reminder = Reminder(
        subject_id=occurrence.id, title=occurrence.title, due_at=due_at, starts_at=occurrence.start
    )
    is_over = occurrence.end <= clock.now()
    reminders.give(actor, reminder, useful_until=None if is_over else occurrence.end)


def _remind(actor: Actor, event: Event, since: datetime, now: datetime) -> datetime:
    """Give the event's latest reminder that is due, and say when to look at it again."""
    lead, horizon = timedelta(minutes=event.remind_before or 0), now + LOOK_AHEAD
    found = occurrences.within(event, Span(since, horizon + lead), actor.zone)
    times = {occurrence.start - lead: occurrence for occurrence in found}
    due = [at for at in times if at <= now and (at >= since or times[at].start > now)]
    if due and not reminders.was_given(times[latest := max(due)].id, latest):
        for earlier in reminders.standing(
            Reminder.space_id == actor.user_id, Reminder.subject_id.startswith(event.id)
        ):
            reminders.close(earlier, Answer.OBSOLETE)
        give(actor, times[latest], latest)
    return min((at for at in times if at > now), default=horizon)


def _set_alarm(actor: Actor, alarm: EventAlarm | None, due_at: datetime | None) -> None:
    user_id, timer = actor.user_id, f"remind:{actor.user_id}"
    if due_at is None:
        outbox.cancel(timer)
        if alarm:
            db.session.delete(alarm)
        return
    alarm = alarm or EventAlarm(workspace_id=actor.workspace_id, user_id=user_id)
    alarm.due_at = due_at
    insert(alarm)
    outbox.send(EVENT_DUE, actor.workspace_id, at=due_at, timer=timer, user_id=user_id)


def _reminding(user_id: str, since: datetime) -> Sequence[Event]:
    slack = timedelta(days=1)  # All-day dates are stored as UTC, whatever the person's zone.
    events = select(Event).where(
        Event.space_id == user_id,
        Event.remind_before.is_not(None),
        (Event.latest >= since - slack) | Event.amendments.is_not(None),
    )
    return db.session.scalars(events).all()


def _standing(user_id: str) -> list[Reminder]:
    return reminders.standing(Reminder.space_id == user_id, Reminder.task_id.is_(None))


def _has_any(user_id: str) -> bool:
    """Most changes have nothing to do with reminders, and need no write lock to see that."""
    return bool(
        db.session.get(EventAlarm, user_id)
        or _reminding(user_id, clock.now())
        or _standing(user_id)
    )
