"""What the commands that write to a person's calendar share."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda import occurrences, wording
from app.agenda.occurrences import Occurrence
from app.agenda.sketches import CalendarCommand
from app.agenda.spans import Span
from app.core import clock, dates
from app.core.db import Json
from app.core.i18n import _
from app.core.shapes import Blank, Moment, Shape, parse
from app.proposals.commands import Args, Lacking
from app.proposals.models import Proposal
from app.proposals.offers import ShownCommand
from app.tasks.events.blocks import GRACE
from app.tasks.events.undo import CalendarChange


class Written(BaseModel):
    event_id: str
    task_id: str | None = None
    titles: list[str] = []
    all_day: bool = False
    in_series: bool = False
    declined: bool = False
    undo: CalendarChange


class WritesCalendar(ShownCommand[Args, Written], CalendarCommand[Args, Written]):
    result_type = Written
    personal = True

    def undo(self, actor: Actor, result: Written) -> None:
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
    """A person may accept a clash that the card warned of from the start, or one a repair mends."""
    for other in clashes:
        if other.id not in shown and not other.is_movable_block(clock.now()):
            raise occurrences.taken_by(other)


def movable_ids(clashes: Sequence[Occurrence]) -> frozenset[str]:
    return frozenset(other.id for other in clashes if other.is_movable_block(clock.now()))


def clash_warning(found: Sequence[Occurrence], proposal: Proposal) -> str | None:
    return wording.overlaps([other for other in found if other.id not in proposal.leaving])
