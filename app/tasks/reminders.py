"""Reminders of tasks and events: each is given once, and withdrawn if its subject changes."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.conversations import cards, log
from app.conversations.models import Conversation
from app.core import audit, clock, dates, outbox
from app.core.db import db, insert, transaction
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.notifications import notices
from app.notifications.notices import Notice
from app.tasks.models import EventAlarm, Reminder, ReminderAnswer, Task

CARD = "reminder"
TASK_DUE = outbox.JobTopic("reminder.task")
LATE_AFTER = timedelta(minutes=5)


EVENT_DUE = outbox.JobTopic("reminder.event")
LOOK_AHEAD = timedelta(days=7)


def sync_with_task(task: Task, *, moved: bool = False) -> None:
    """Keep a task's timer and cards in step. Call it in the transaction that changed the task."""
    if moved or not task.is_open:
        for reminder in still_open(Reminder.task_id == task.id):
            close(reminder, ReminderAnswer.DONE if task.completed_at else ReminderAnswer.OBSOLETE)
    timer = f"remind:{task.id}"
    if due_at := _unsent_time(task):
        outbox.send(
            TASK_DUE,
            task.workspace_id,
            at=due_at,
            owner=task.owner_id,
            timer=timer,
            task_id=task.id,
        )
    else:
        outbox.cancel(timer)


def send_task_reminder(task_id: str) -> None:
    task = db.session.get(Task, task_id)
    if task is None or task.owner_id is None:
        return
    with acting_for(task.owner_id) as actor, transaction():
        lock_calendar(actor.user_id)
        due_at = _unsent_time(task)
        if due_at is None or task.space_id not in actor.spaces:
            return
        if due_at > clock.now():
            sync_with_task(task)
        else:
            send(actor, of_task(task, due_at))


def of_task(task: Task, due_at: datetime) -> Reminder:
    return Reminder(task_id=task.id, subject_id=task.id, title=task.title, due_at=due_at)


def send(actor: Actor, reminder: Reminder, *, useful_until: datetime | None = None) -> None:
    """Store the reminder, show its card and notify. Quiet hours do not apply to a chosen time."""
    reminder.id, reminder.given_at = new_id("rmd"), clock.now()
    reminder.workspace_id, reminder.space_id = actor.workspace_id, actor.user_id
    insert(reminder)
    audit.record(actor.workspace_id, None, "reminder.given", reminder.id)
    if is_late(reminder):
        heading = _("Late reminder: %(title)s", title=reminder.title)
    else:
        heading = _("Reminder: %(title)s", title=reminder.title)
    conversation = _conversation(actor, reminder)
    card = cards.show(conversation, CARD, reminder.id, heading, waits_for=actor.user_id)
    path = f"/assistant/{conversation.id}#entry-{card.id}"
    notice = Notice("reminder.due", heading, summary(reminder), _("Respond"), path, useful_until)
    notices.notify(actor, reminder.id, notice)


def close(reminder: Reminder, answer: ReminderAnswer) -> None:
    reminder.answer = answer
    cards.refresh(reminder.id, answered=True)
    notices.withdraw(reminder.id)
    outbox.cancel(snooze_timer(reminder))


def snooze_timer(reminder: Reminder) -> str:
    return f"snooze:{reminder.id}"


def still_open(*conditions: ColumnElement[bool]) -> list[Reminder]:
    """The reminders that wait for an answer, or for a snooze to end."""
    snoozing = (Reminder.answer == ReminderAnswer.SNOOZED) & Reminder.snoozed_until.is_not(None)
    found = select(Reminder).where(Reminder.answer.is_(None) | snoozing, *conditions)
    return list(db.session.scalars(found))


def was_given(subject_id: str, due_at: datetime) -> bool:
    given = select(Reminder.id).filter_by(subject_id=subject_id, due_at=due_at)
    return db.session.scalar(given.limit(1)) is not None


def is_late(reminder: Reminder) -> bool:
    return reminder.given_at - reminder.due_at > LATE_AFTER


def summary(reminder: Reminder) -> str:
    title, due = reminder.title, dates.when(reminder.due_at)
    if reminder.starts_at is None:
        text = _("You asked to be reminded of “%(title)s” at %(when)s.", title=title, when=due)
    elif reminder.given_at - reminder.starts_at > LATE_AFTER:
        text = _("“%(title)s” began %(when)s.", title=title, when=dates.when(reminder.starts_at))
    else:
        text = _("“%(title)s” begins %(when)s.", title=title, when=dates.when(reminder.starts_at))
    return _("%(text)s This reminder is late.", text=text) if is_late(reminder) else text


def _unsent_time(task: Task) -> datetime | None:
    if task.is_open and task.remind_at and not was_given(task.id, task.remind_at):
        return task.remind_at
    return None


def _conversation(actor: Actor, reminder: Reminder) -> Conversation:
    """The private conversation that the task came from, or else the one for reminders."""
    if reminder.task_id:
        cited = db.session.get_one(Task, reminder.task_id).source_message_ids
        for message in log.readable(actor.within(actor.user_id), cited).values():
            return db.session.get_one(Conversation, message.conversation_id)
    return log.start(actor, _("Reminders"), source_system="reminders", channel_ref="reminders")


def check_events(user_id: str) -> None:
    """Send the event reminders that are due. Runs on a timer and after every calendar change."""
    if not _has_event_reminders(user_id):
        return
    with acting_for(user_id) as actor, transaction():
        lock_calendar(user_id)
        now, alarm = clock.now(), db.session.get(EventAlarm, user_id)
        # An overdue alarm means that the server was down. Reminders since then are still owed.
        since = min(alarm.due_at, now) if alarm else now
        for reminder in _open_for_events(user_id):
            if occurrence_of(actor, reminder) is None:
                close(reminder, ReminderAnswer.OBSOLETE)
        events = _events_with_reminders(user_id, since)
        upcoming = [_send_due(actor, event, since, now) for event in events]
        _set_alarm(actor, alarm, min(upcoming, default=None))


def occurrence_of(actor: Actor, reminder: Reminder) -> Occurrence | None:
    """The occurrence that a reminder is of, unless that has moved or gone."""
    try:
        occurrence = occurrences.find(actor, reminder.subject_id)
    except Forbidden:
        return None
    return occurrence if occurrence.start == reminder.starts_at else None


def send_for_event(actor: Actor, occurrence: Occurrence, due_at: datetime) -> None:
    reminder = Reminder(
        subject_id=occurrence.id, title=occurrence.title, due_at=due_at, starts_at=occurrence.start
    )
    is_over = occurrence.end <= clock.now()
    send(actor, reminder, useful_until=None if is_over else occurrence.end)


def _send_due(actor: Actor, event: Event, since: datetime, now: datetime) -> datetime:
    """Send the event's latest due reminder. Returns when to check the event again."""
    lead, horizon = timedelta(minutes=event.remind_before or 0), now + LOOK_AHEAD
    found = occurrences.within(event, Span(since, horizon + lead), actor.zone)
    times = {occurrence.start - lead: occurrence for occurrence in found}
    due = [at for at in times if at <= now and (at >= since or times[at].start > now)]
    if due and not was_given(times[latest := max(due)].id, latest):
        for earlier in still_open(
            Reminder.space_id == actor.user_id, Reminder.subject_id.startswith(event.id)
        ):
            close(earlier, ReminderAnswer.OBSOLETE)
        send_for_event(actor, times[latest], latest)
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


def _events_with_reminders(user_id: str, since: datetime) -> Sequence[Event]:
    slack = timedelta(days=1)  # All-day dates are stored as UTC, whatever the person's zone.
    events = select(Event).where(
        Event.space_id == user_id,
        Event.remind_before.is_not(None),
        (Event.latest >= since - slack) | Event.amendments.is_not(None),
    )
    return db.session.scalars(events).all()


def _open_for_events(user_id: str) -> list[Reminder]:
    return still_open(Reminder.space_id == user_id, Reminder.task_id.is_(None))


def _has_event_reminders(user_id: str) -> bool:
    """A check without the write lock, since most changes have nothing to do with reminders."""
    return bool(
        db.session.get(EventAlarm, user_id)
        or _events_with_reminders(user_id, clock.now())
        or _open_for_events(user_id)
    )
