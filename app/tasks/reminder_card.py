"""A reminder's card and its answers: Done, Snooze and Dismiss. Only the first answer counts."""

from datetime import timedelta
from functools import partial
from typing import Literal

from flask import Blueprint, request, url_for
from pydantic import Field
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.core import clock, dates, outbox
from app.core.db import db, transaction
from app.core.i18n import _
from app.core.shapes import Shape, parse
from app.core.web.pages import path_to
from app.proposals.cards import Button, ButtonInput, Card, Remark, redraw
from app.tasks import records, reminders
from app.tasks.models import Reminder, ReminderAnswer, Task

SNOOZE_OVER = outbox.JobTopic("reminder.snoozed")

views = Blueprint("reminders", __name__, url_prefix="/reminders")

SNOOZES = {minutes: timedelta(minutes=minutes) for minutes in (10, 60, 180, 24 * 60)}


def answer_reminder(
    actor: Actor, reminder_id: str, given: ReminderAnswer, snooze: timedelta
) -> Reminder:
    with transaction():
        lock_calendar(actor.user_id)
        reminder = load(actor, Reminder, reminder_id)
        if reminder.answer:
            return reminder
        reminders.close(reminder, given)
        if given is ReminderAnswer.DONE and reminder.task_id:
            records.complete(actor, reminder.task_id)
        elif given is ReminderAnswer.SNOOZED:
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


def end_snooze(reminder_id: str) -> None:
    reminder = db.session.get(Reminder, reminder_id)
    if reminder is None:
        return
    with acting_for(reminder.space_id) as actor, transaction():
        lock_calendar(actor.user_id)
        due_at = reminder.snoozed_until
        if reminder.answer is not ReminderAnswer.SNOOZED or due_at is None:
            return
        reminder.snoozed_until = None
        if reminder.task_id:
            task = db.session.get_one(Task, reminder.task_id)
            if task.is_open and task.space_id in actor.spaces:
                reminders.send(actor, reminders.of_task(task, due_at))
        elif occurrence := reminders.occurrence_of(actor, reminder):
            reminders.send_for_event(actor, occurrence, due_at)


class ReminderReply(Shape):
    answer: Literal["done", "snoozed", "dismissed"]
    minutes: int = Field(default=10, ge=1, le=max(SNOOZES))


def reminder_card(actor: Actor, reminder_id: str) -> Card:
    reminder = load(actor, Reminder, reminder_id)
    badge = _("Late reminder") if reminders.is_late(reminder) else _("Reminder")
    card = Card(reminder.id, reminder.answer or "pending", reminder.title, badge, icon="bell")
    card.text = reminders.summary(reminder)
    match reminder.answer:
        case None:
            to = partial(path_to, "reminders.reply", reminder_id=reminder.id)
            lengths = {minutes: dates.length(length) for minutes, length in SNOOZES.items()}
            snooze = ButtonInput("minutes", _("Remind me again in"), "select", lengths)
            card.buttons = [
                Button(_("Done"), to(answer="done"), "done", look="primary", icon="check"),
                Button(_("Snooze"), to(answer="snoozed"), "snooze", input=snooze),
                Button(_("Dismiss"), to(answer="dismissed"), "dismiss", look="quiet"),
            ]
        case ReminderAnswer.DONE:
            card.result = Remark(_("Marked as done."), icon="circle-check", mood="good", key="done")
        case ReminderAnswer.SNOOZED:
            until = reminder.snoozed_until and dates.near_when(reminder.snoozed_until)
            text = _("Snoozed until %(when)s.", when=until) if until else _("Snoozed.")
            card.result = Remark(text, icon="clock", key="snooze")
        case ReminderAnswer.DISMISSED:
            card.result = Remark(_("Dismissed."), icon="bell-off", key="dismiss")
        case _:
            text = _("This reminder is no longer needed.")
            card.result = Remark(text, icon="bell-off", key="dismiss")
    return card


@views.post("/<reminder_id>/<answer>")
def reply(reminder_id: str, answer: str) -> Response:
    actor, said = current_actor(), parse(ReminderReply, request.form.to_dict() | {"answer": answer})
    snooze = timedelta(minutes=said.minutes)
    answer_reminder(actor, reminder_id, ReminderAnswer(said.answer), snooze)
    return redraw(lambda: reminder_card(actor, reminder_id), url_for("inbox.index"), None)
