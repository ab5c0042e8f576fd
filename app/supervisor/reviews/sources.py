"""Which sources of a scope are still unread, in the order that they are read in."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from app.conversations.models import Kind, Message
from app.core.db import db
from app.knowledge.models import Entry
from app.story.models import Reading
from app.supervisor.models import Review
from app.supervisor.scopes import Frozen, Source
from app.tasks.models import Task

SPOKEN = (Message.kind == Kind.USER_TEXT) & Message.recalled_at.is_(None)
"""The assistant repeating a decision is no evidence, so only people's words are read."""

ROWS: dict[Source, type[Message | Task | Entry]] = {
    Source.CONVERSATIONS: Message,
    Source.TASKS: Task,
    Source.KNOWLEDGE: Entry,
}
Mark = tuple[datetime, int]
"""A message's time and position."""


@dataclass(frozen=True)
class Shelf:
    """One kind of source in one space. No batch mixes two, so no context crosses spaces."""

    scope: Frozen
    space_id: str
    source: Source
    after_batch: int = 0

    def holds(self) -> sa.ColumnElement[bool]:
        since, until = self.scope.since, self.scope.until
        held = ROWS[self.source].space_id == self.space_id
        if self.source is Source.TASKS:
            ended = sa.func.coalesce(Task.deleted_at, Task.completed_at)
            was_read = sa.exists().where(Reading.source_id == Task.id)
            held &= (Task.created_at <= until) & (Task.deleted_at.is_(None) | was_read)
            held &= Task.id.not_in(self.scope.omitted_tasks)
            return held & (ended.is_(None) | (ended >= since)) if since else held
        if self.source is Source.CONVERSATIONS:
            held &= SPOKEN
        at = Message.sent_at if self.source is Source.CONVERSATIONS else Entry.edited_at
        return held & (at.between(since, until) if since else at <= until)

    def unread(self) -> sa.ColumnElement[bool]:
        row = ROWS[self.source]
        read = sa.exists().where(
            Reading.source_id == row.id,
            Reading.version == row.version,
            Reading.batch_id + 0 > self.after_batch,
            Reading.is_whole,
        )
        return self.holds() & ~read

    def count(self, *where: sa.ColumnElement[bool]) -> int:
        counted = sa.select(sa.func.count()).select_from(ROWS[self.source])
        return db.session.scalar(counted.where(self.unread(), *where)) or 0

    def is_empty(self) -> bool:
        return not db.session.scalar(sa.select(ROWS[self.source].id).where(self.holds()).limit(1))

    def take(self, limit: int, mark: Mark | None) -> list[Any]:
        """The next unread rows. The mark itself is included, since it may be half read."""
        row = ROWS[self.source]
        if self.source is not Source.CONVERSATIONS:
            order = Entry.edited_at if row is Entry else Task.id
            rows = sa.select(row).where(self.unread()).order_by(order)
        elif mark:
            # With two lower bounds SQLite may seek to the range's, and scan all that was read.
            rest = Shelf(
                self.scope.model_copy(update={"since": None}),
                self.space_id,
                self.source,
                self.after_batch,
            )
            onwards = sa.tuple_(Message.sent_at, Message.position) >= mark
            rows = sa.select(row).where(rest.unread(), onwards)
        else:
            rows = sa.select(row).where(self.unread())
        if row is Message:
            rows = rows.order_by(Message.sent_at, Message.position)
        return list(db.session.scalars(rows.limit(limit)))

    def read_to(self, rows: list[Any]) -> dict[str, int]:
        """How far earlier batches got in those of `rows` that they began."""
        versions = {row.id: row.version for row in rows}
        begun = sa.select(Reading.source_id, Reading.version, Reading.read_to).where(
            Reading.source_id.in_(versions), Reading.batch_id + 0 > self.after_batch
        )
        found = db.session.execute(begun.order_by(Reading.read_to))
        return {id_: end for id_, version, end in found if version == versions[id_]}


def shelves(scope: Frozen, after_batch: int = 0) -> list[Shelf]:
    return [
        Shelf(scope, space_id, source, after_batch)
        for space_id in sorted(scope.spaces)
        for source in scope.sources
    ]


class Cursor(BaseModel, frozen=True):
    after_batch: int = 0
    """Readings up to this batch do not count, which is how sources are read afresh."""
    rewinds: int = 0
    """How often saved batches were dropped under it."""
    shelf: int = 0
    """How many of the scope's pairs of space and source are behind it."""
    mark: Mark | None = None
    """No message of this shelf before it is unread."""
    altered_at: datetime | None = None
    """When it last failed over an altered source. Continuing accepts what had changed by then."""

    @classmethod
    def of(cls, review: Review) -> "Cursor":
        return cls.model_validate(review.cursor or {})

    def rewound(self) -> "Cursor":
        return self.model_copy(update={"rewinds": self.rewinds + 1, "shelf": 0, "mark": None})

    def save(self, review: Review) -> None:
        review.cursor = self.model_dump(mode="json")
