"""Done, Snooze and Dismiss. The first answer counts, and a later one changes nothing."""

from datetime import timedelta

from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.core import clock, outbox
from app.core.db import db, transaction
from app.tasks import records
from app.tasks.models import Answer, Reminder, Task
from app.tasks.reminders import events as event_reminders
from app.tasks.reminders import service as reminders

SNOOZE_OVER = outbox.Topic("reminder.snoozed")


def answer(actor: Actor, reminder_id: str, given: Answer, snooze: timedelta) -> Reminder:
    with transaction():
        lock_calendar(actor.user_id)
        reminder = load(actor, Reminder, reminder_id)
        if reminder.answer:
            return reminder
        reminders.close(reminder, given)
        if given is Answer.DONE and reminder.task_id:
            records.complete(actor, reminder.task_id)
        elif given is Answer.SNOOZED:
            # The task stays as it is, so that its other cards can still be undone.
            reminder.snoozed_until = clock.now() + snooze
            outbox.send(
                SNOOZE_OVER,
                actor.workspace_id,
                at=reminder.snoozed_until,
                timer=reminders.snooze_timer(reminder),
                reminder_id=reminder.id,
            )
    return reminder


def ring_again(reminder_id: str) -> None:
    reminder = db.session.get(Reminder, reminder_id)
    if reminder is None:
        return
    with acting_for(reminder.space_id) as actor, transaction():
        lock_calendar(actor.user_id)
        due_at = reminder.snoozed_until
        if reminder.answer is not Answer.SNOOZED or due_at is None:
            return
        reminder.snoozed_until = None
        if reminder.task_id:
            task = db.session.get_one(Task, reminder.task_id)
            if task.is_open and task.space_id in actor.spaces:
                reminders.give(actor, reminders.of_task(task, due_at))
        elif occurrence := event_reminders.current(actor, reminder):
            event_reminders.give(actor, occurrence, due_at)
