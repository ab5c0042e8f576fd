"""What the commands that write to a calendar share: undo, and wording times and clashes."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor, actor_of
from app.accounts.models import User
from app.agenda import occurrences, series, wording
from app.agenda.changes import changing
from app.agenda.models import Event
from app.agenda.occurrences import Occurrence
from app.agenda.sketches import CalendarCommand
from app.agenda.spans import Span
from app.core import clock, dates
from app.core.db import Json, db
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.shapes import Blank, Moment, Shape, parse
from app.proposals.commands import Args, Lacking
from app.proposals.models import Proposal
from app.proposals.offers import ShownCommand
from app.proposals.rewind import RowChange, RowSnapshot, changed_since, rewind
from app.tasks.blocks import GRACE
from app.tasks.models import Task


class FreedTime(BaseModel):
    span: Span
    shared_with: list[str]
    """Occurrences that overlapped it before the change. They do not stop an undo."""


class CalendarChange(BaseModel):
    owner_id: str
    steps: list[RowChange]
    freed: list[FreedTime] = []

    def undo(self, actor: Actor) -> None:
        owner = _person(self.owner_id)
        with changing(owner.workspace_id, owner.user_id):
            for slot in self.freed:
                if others := occurrences.clashes(owner, slot.span, slot.shared_with):
                    if actor.user_id == owner.user_id:
                        raise occurrences.taken_by(others[0])
                    raise Conflict(_("That time is taken."), reason="slot_taken")
            for step in self.steps:
                task_id = (step.before or {}).get("task_id")
                if task_id and db.session.get_one(Task, task_id).deleted_at:
                    raise changed_since()
            rewind(Event, self.steps)


class CalendarSnapshot:
    """Take one before changing a person's events. `finish` then gives the change, for undo."""

    def __init__(self, owner_id: str, ids: Iterable[str] = (), *, frees: bool = True) -> None:
        self._owner = _person(owner_id)
        found = [occurrences.find(self._owner, each) for each in ids]
        self._spans = [each.span for each in found if each.busy and frees]
        rows = [row for each in found for row in series.related_ids(self._owner, each.id)]
        # Deleting a block clears the reference in its make-up blocks, so undo needs those too.
        related = select(Event.id).where(Event.makeup_for_event_id.in_(rows))
        self._snapshot = RowSnapshot(Event, [*rows, *db.session.scalars(related)])

    def finish(self, *written: Event) -> CalendarChange:
        steps = self._snapshot.steps(*(event.id for event in written))
        freed = [
            FreedTime(span=span, shared_with=[o.id for o in occurrences.clashes(self._owner, span)])
            for span in self._spans
        ]
        return CalendarChange(owner_id=self._owner.user_id, steps=steps, freed=freed)


def _person(user_id: str) -> Actor:
    user = db.session.get(User, user_id)
    if user is None:
        raise changed_since()
    return actor_of(user)


class CalendarResult(BaseModel):
    event_id: str
    task_id: str | None = None
    titles: list[str] = []
    all_day: bool = False
    in_series: bool = False
    declined: bool = False
    undo: CalendarChange


class WritesCalendar(ShownCommand[Args, CalendarResult], CalendarCommand[Args, CalendarResult]):
    result_type = CalendarResult
    personal = True

    def undo(self, actor: Actor, result: CalendarResult) -> None:
        result.undo.undo(actor)


class _GivenTimes(Shape):
    start: Annotated[Moment | None, Blank] = None
    end: Annotated[Moment | None, Blank] = None


def times_in(given: Json) -> tuple[datetime | None, datetime | None]:
    times = parse(_GivenTimes, given)
    return times.start, times.end


def coming_start(start: datetime) -> datetime:
    if start < clock.now() - GRACE:
        question = _("%(when)s has already passed. When should it be?", when=dates.when(start))
        raise Lacking("start", question)
    return start


def in_words(span: Span, *, all_day: bool = False) -> str:
    if not all_day:
        return dates.span(span.start, span.end)
    first, last = dates.day(span.start), dates.day(span.end - timedelta.resolution)
    return first if first == last else f"{first}–{last}"


def refuse_new_clash(clashes: Sequence[Occurrence], shown: Collection[str]) -> None:
    """Allow only the clashes that the card first showed, and those with blocks that can move."""
    for other in clashes:
        if other.id not in shown and not other.is_movable_block(clock.now()):
            raise occurrences.taken_by(other)


def movable_ids(clashes: Sequence[Occurrence]) -> frozenset[str]:
    return frozenset(other.id for other in clashes if other.is_movable_block(clock.now()))


def clash_warning(found: Sequence[Occurrence], proposal: Proposal) -> str | None:
    return wording.overlaps([other for other in found if other.id not in proposal.leaving])
