"""A task's blocks: which are still to come, and where one may go."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.spans import Span
from app.core import clock, dates
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.tasks.models import Task

LONGEST_BLOCK = timedelta(hours=12)
GRACE = timedelta(minutes=10)
"""A block that has only just begun can still be taken."""


def coming(task_id: str) -> list[Event]:
    blocks = select(Event).where(Event.task_id == task_id, Event.start > clock.now())
    return list(db.session.scalars(blocks.order_by(Event.start)))


def check_span(
    actor: Actor,
    task: Task | None,
    span: Span,
    ignoring: Collection[str] = (),
    *,
    deadline: datetime | None = None,
) -> None:
    """The hard limits. Working hours are not one: a person may choose to work outside them.

    `deadline` is one that the task is about to be given. A habit's block has no task.
    """
    deadline = deadline or (task.deadline_at if task else None)
    if span.end <= span.start:
        raise BadInput(_("The end must be after the start."), reason="empty_block", field="end")
    if span.length > LONGEST_BLOCK:
        raise BadInput(_("A block can be at most 12 hours."), reason="block_too_long", field="end")
    if deadline and span.end > deadline:
        message = _("That ends after the deadline, %(when)s.", when=dates.when(deadline))
        raise BadInput(message, reason="past_deadline")
    if span.start < clock.now() - GRACE:
        raise BadInput(_("That time has already passed."), reason="in_the_past")
    if others := occurrences.clashes(actor, span, ignoring):
        raise occurrences.taken_by(others[0])
