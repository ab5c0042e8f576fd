"""A task's blocks: where one may go, and bringing back those that finishing the task freed."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select

from app.accounts.actor import Actor, acting_for
from app.agenda import occurrences
from app.agenda.models import Event
from app.agenda.spans import Span
from app.agenda.wording import listed
from app.conversations import provenance
from app.core import clock, dates
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.notifications import notices
from app.notifications.notices import Notice
from app.tasks.models import FreedBlock, Task

LONGEST_BLOCK = timedelta(hours=12)
GRACE = timedelta(minutes=10)
"""A block that has only just begun can still be taken."""

_COPIED = [name for name in FreedBlock.__table__.c.keys() if name in Event.__table__.c]  # noqa: SIM118


def coming(task_id: str) -> list[Event]:
    blocks = select(Event).where(Event.task_id == task_id, Event.start > clock.now())
    return list(db.session.scalars(blocks.order_by(Event.start)))


def after_deadline(deadline: datetime) -> str:
    return _("That ends after the deadline, %(when)s.", when=dates.when(deadline))


def check_span(actor: Actor, task: Task | None, span: Span, ignoring: Collection[str] = ()) -> None:
    """Refuse a block that is past, too long, late or clashing. Outside working hours is allowed."""
    check_times(span, task.deadline_at if task else None)
    if others := occurrences.clashes(actor, span, ignoring):
        raise occurrences.taken_by(others[0])


def check_times(span: Span, deadline: datetime | None) -> None:
    if span.end <= span.start:
        raise BadInput(_("The end must be after the start."), reason="empty_block", field="end")
    if span.length > LONGEST_BLOCK:
        raise BadInput(_("A block can be at most 12 hours."), reason="block_too_long", field="end")
    if deadline and span.end > deadline:
        raise BadInput(after_deadline(deadline), reason="past_deadline")
    refuse_past(span.start)


def refuse_past(moment: datetime, field: str | None = None) -> None:
    if moment < clock.now() - GRACE:
        raise BadInput(_("That time has already passed."), reason="in_the_past", field=field)


@dataclass
class RestoredBlocks:
    """The blocks of a reopened task. Only its owner is given them, as calendars are private."""

    restored: list[Span] = field(default_factory=list)
    lost: list[Span] = field(default_factory=list)
    """Their time has been taken or has passed."""

    def warning(self, task: Task) -> str | None:
        if not self.lost:
            return None
        return _(
            "“%(title)s” is open again, but this time has been taken or has passed: %(times)s.",
            title=task.title,
            times=listed([dates.span(each.start, each.end) for each in self.lost]),
        )


def keep_freed(task: Task) -> None:
    """Copy the task's coming blocks before they are deleted, so that reopening restores them."""
    forget_freed(task)
    for block in coming(task.id):
        with acting_for(block.space_id) as owner:
            others = occurrences.clashes(owner, block.span, [block.id])
        freed = FreedBlock(**{name: getattr(block, name) for name in _COPIED})
        freed.title = None if block.title == task.title else block.title
        freed.shared_with = [each.id for each in others]
        db.session.add(freed)


def forget_freed(task: Task) -> None:
    db.session.execute(delete(FreedBlock).filter_by(task_id=task.id))


def restore_freed(actor: Actor, task: Task) -> RestoredBlocks:
    """Put back the blocks that finishing freed.

    If someone else reopens the task, its owner is notified of those that could not return.
    """
    theirs = select(FreedBlock).filter_by(task_id=task.id, space_id=task.owner_id)
    freed, returned = db.session.scalars(theirs.order_by(FreedBlock.start)).all(), RestoredBlocks()
    forget_freed(task)
    if not (freed and task.owner_id):
        return returned
    with acting_for(task.owner_id) as owner:
        for block in freed:
            span = Span(block.start, block.end)
            is_taken = block.busy and occurrences.clashes(owner, span, block.shared_with)
            if is_taken or span.end <= clock.now():
                returned.lost.append(span)
                continue
            columns = {name: getattr(block, name) for name in _COPIED}
            columns |= {"title": block.title or task.title}
            # With its id and version, the card that placed it still explains it and can undo it.
            db.session.execute(
                insert(Event).values(**columns, earliest=span.start, latest=span.end)
            )
            returned.restored.append(span)
        if owner.user_id == actor.user_id:
            return returned
        if warning := returned.warning(task):
            title = _("%(name)s reopened “%(title)s”", name=actor.name, title=task.title)
            notice = Notice("task.reopened", title, warning, _("See the tasks"), "/tasks")
            provenance.track(notices.notify(owner, new_id("reo"), notice), made_from=[task.id])
    return RestoredBlocks()
