"""A reminder's card and its buttons."""

from datetime import timedelta
from typing import Literal

from flask import Blueprint, render_template, request, url_for
from pydantic import Field
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.core.shapes import Shape, parse
from app.proposals.cards import redraw
from app.tasks.models import Answer, Reminder
from app.tasks.reminders import answers as reminder_answers
from app.tasks.reminders import service as reminders

views = Blueprint("reminders", __name__, url_prefix="/reminders")

SNOOZES = {minutes: timedelta(minutes=minutes) for minutes in (10, 60, 180, 24 * 60)}


class Reply(Shape):
    answer: Literal["done", "snoozed", "dismissed"]
    minutes: int = Field(default=10, ge=1, le=max(SNOOZES))


def reminder_card(actor: Actor, reminder_id: str) -> str:
    reminder = load(actor, Reminder, reminder_id)
    return render_template(
        "tasks/_reminder.html",
        reminder=reminder,
        late=reminders.is_late(reminder),
        summary=reminders.summary(reminder),
        snoozes=SNOOZES,
    )


@views.post("/<reminder_id>/<answer>")
def reply(reminder_id: str, answer: str) -> Response:
    actor, said = current_actor(), parse(Reply, request.form.to_dict() | {"answer": answer})
    snooze = timedelta(minutes=said.minutes)
    reminder_answers.answer(actor, reminder_id, Answer(said.answer), snooze)
    return redraw(lambda: reminder_card(actor, reminder_id), url_for("inbox.index"), None)
