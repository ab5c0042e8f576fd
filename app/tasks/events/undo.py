"""Taking back a change to the calendar, unless the time that it freed has been taken since."""

from collections.abc import Iterable

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor, actor_of
from app.accounts.models import User
from app.agenda import occurrences, series
from app.agenda.changes import changing
from app.agenda.models import Event
from app.agenda.spans import Span
from app.core.db import db
from app.core.errors import Conflict
from app.core.i18n import _
from app.proposals.rewind import RowChange, RowSnapshot, changed_since, rewind
from app.tasks.models import Task


class Freed(BaseModel):
    span: Span
    shared_with: list[str]
    """Occurrences that were there already, and so are no reason to refuse."""


class CalendarChange(BaseModel):
    owner_id: str
    steps: list[RowChange]
    freed: list[Freed] = []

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


class Recording:
    """Start one before changing or deleting some of a person's events or occurrences."""

    def __init__(self, owner_id: str, ids: Iterable[str] = (), *, frees: bool = True) -> None:
        self._owner = _person(owner_id)
        found = [occurrences.find(self._owner, each) for each in ids]
        self._spans = [each.span for each in found if each.busy and frees]
        rows = [row for each in found for row in series.rows(self._owner, each.id)]
        # A deletion reaches the rows that refer to these.
        related = select(Event.id).where(Event.makeup_for_event_id.in_(rows))
        self._snapshot = RowSnapshot(Event, [*rows, *db.session.scalars(related)])

    def finish(self, *written: Event) -> CalendarChange:
        steps = self._snapshot.steps(*(event.id for event in written))
        freed = [
            Freed(span=span, shared_with=[o.id for o in occurrences.clashes(self._owner, span)])
            for span in self._spans
        ]
        return CalendarChange(owner_id=self._owner.user_id, steps=steps, freed=freed)


def _person(user_id: str) -> Actor:
    user = db.session.get(User, user_id)
    if user is None:
        raise changed_since()
    return actor_of(user)
