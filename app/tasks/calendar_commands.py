"""What the commands that write to a person's calendar share."""

from collections.abc import Collection, Sequence

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.occurrences import Occurrence
from app.agenda.sketches import CalendarCommand
from app.core import dates
from app.core.i18n import _
from app.proposals.commands import Args
from app.proposals.offers import ShownCommand
from app.tasks.undoing import CalendarChange


class Written(BaseModel):
    event_id: str
    task_id: str | None = None
    titles: list[str] = []
    undo: CalendarChange


class WritesCalendar(ShownCommand[Args, Written], CalendarCommand[Args, Written]):
    result_type = Written
    personal = True

    def undo(self, actor: Actor, result: Written) -> None:
        result.undo.undo(actor)


def refuse_new_clash(clashes: Sequence[Occurrence], shown: Collection[str]) -> None:
    """A person may accept a clash, but only one that the card warned of from the start."""
    for other in clashes:
        if other.id not in shown:
            raise occurrences.taken_by(other)


def clash_warning(clashes: Sequence[Occurrence]) -> str | None:
    if not clashes:
        return None
    title, when = clashes[0].title, dates.span(clashes[0].start, clashes[0].end)
    if more := len(clashes) - 1:
        return _(
            "It overlaps “%(title)s”, %(when)s, and %(more)d more.",
            title=title,
            when=when,
            more=more,
        )
    return _("It overlaps “%(title)s”, %(when)s.", title=title, when=when)
