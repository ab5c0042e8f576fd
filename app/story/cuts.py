"""A cut says how much of the store a view may see: which spaces, and up to when on both clocks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import sqlalchemy as sa

from app.core.db import db
from app.story.models import Action, Change, Correction, Event, PromiseRow, Publication, Relation

_EVERY_BATCH = 2**62


@dataclass(frozen=True)
class Cut:
    """It reads people's corrections once, so make a new one after a write."""

    marks: Mapping[str, int]
    """For each space, the last batch that can be seen."""
    as_of: datetime | None = None
    """What had happened by then."""
    corrected_until: datetime | None = None
    """People's corrections count as they stood then."""

    @classmethod
    def of(
        cls, spaces: Iterable[str], as_of: datetime | None = None, known_at: datetime | None = None
    ) -> "Cut":
        """The published story of spaces that the caller has checked the actor may read.

        A correction is understanding gained when it was made, so one after `as_of` counts only
        if `known_at` asks for it.
        """
        marks = dict.fromkeys(spaces, 0)
        latest = sa.select(Publication.space_id, sa.func.max(Publication.last_batch))
        latest = latest.where(Publication.space_id.in_(marks)).group_by(Publication.space_id)
        if known_at:
            latest = latest.where(Publication.recorded_at <= known_at)
        return cls(marks | dict(db.session.execute(latest).all()), as_of, known_at or as_of)

    @classmethod
    def unpublished(cls, space_id: str, as_of: datetime | None = None) -> "Cut":
        """All that is saved, for a review to build on."""
        return cls({space_id: _EVERY_BATCH}, as_of)

    def shows(self, row: type[Event | Change | Relation | PromiseRow]) -> sa.ColumnElement[bool]:
        """True of the rows in this cut. It narrows a query and never chooses its index."""
        if not self.marks:
            return sa.false()
        published = row.batch_id + 0 <= sa.case(dict(self.marks), value=row.space_id, else_=0)
        return published & (row.occurred_at <= self.as_of) if self.as_of else published

    @cached_property
    def corrections(self) -> Mapping[tuple[Action, str], Correction]:
        """The latest one in force for each action and target."""
        made = sa.select(Correction).where(Correction.space_id.in_(self.marks))
        in_force: sa.ColumnElement[bool] = Correction.undone_at.is_(None)
        if self.corrected_until:
            made = made.where(Correction.recorded_at <= self.corrected_until)
            in_force |= Correction.undone_at > self.corrected_until
        rows = db.session.scalars(made.where(in_force).order_by(Correction.id))
        return {(row.action, row.target_id): row for row in rows}

    @cached_property
    def unmade(self) -> set[str]:
        """The relations and decisions that people added, if that is undone or still to come."""
        adding = Correction.action.in_((Action.RELATE, Action.MARK))
        added = sa.select(Correction.action, Correction.target_id)
        rows = db.session.execute(added.where(Correction.space_id.in_(self.marks), adding))
        return {id_ for action, id_ in rows if (action, id_) not in self.corrections}

    @cached_property
    def dismissed(self) -> set[str]:
        """The statements that people say are not part of the story."""
        said = (target for action, target in self.corrections if action is Action.DISMISS)
        return self.members(said) | self.unmade

    def corrected(self, action: Action, target_id: str, otherwise: str) -> str:
        correction = self.corrections.get((action, target_id))
        return correction.value if correction and correction.value else otherwise

    def root(self, entity_id: str) -> str:
        """The entity that this one is part of after merges, which may be itself."""
        passed = set()
        while entity_id not in passed:
            passed.add(entity_id)
            entity_id = self.corrected(Action.MERGE, entity_id, entity_id)
        return entity_id

    def members(self, entity_ids: Iterable[str]) -> set[str]:
        """The entities and everything merged with them."""
        roots = {self.root(entity_id) for entity_id in entity_ids}
        merged = (target for action, target in self.corrections if action is Action.MERGE)
        return roots | {target for target in merged if self.root(target) in roots}


def recorded_at(space_id: str, batch_id: int) -> datetime | None:
    """When a batch was published."""
    later = sa.select(Publication.recorded_at).where(
        Publication.space_id == space_id, Publication.last_batch >= batch_id
    )
    return db.session.scalar(later.order_by(Publication.last_batch).limit(1))
