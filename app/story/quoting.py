"""Finding quotes in their sources, and what those words have made already."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.core.db import db
from app.core.ids import new_id
from app.core.shapes import END_OF_DAY
from app.language import times
from app.language.decisions.shapes import Line
from app.story.models import Batch, Event, EventKind, Evidence, SourceKind


@dataclass(frozen=True)
class Piece:
    """A line, and where in which version of which source it stands."""

    line: Line
    source_kind: SourceKind
    source_id: str
    source_ref: str
    version: int
    start: int = 0
    conversation_id: str | None = None

    def evidence(self, batch: Batch, quote: str) -> Evidence | None:
        """None unless these very words are in the line."""
        text = quote.strip()
        if not text or text not in self.line.text:
            return None
        start = self.start + self.line.text.index(text)
        return Evidence(
            id=new_id("evd"),
            workspace_id=batch.workspace_id,
            space_id=batch.space_id,
            source_kind=self.source_kind,
            source_id=self.source_id,
            source_ref=self.source_ref,
            conversation_id=self.conversation_id,
            version=self.version,
            start=start,
            end=start + len(text),
            quote=text,
            speaker=self.line.speaker,
            said_at=self.line.at,
        )


def date_in(text: str, said_at: datetime, pointed_at: str = "") -> datetime | None:
    """The one whose words are pointed at, or else the last. A day alone means that day's end."""
    said = times.scan(text, said_at).times
    pointed = [w for w in said if pointed_at and (pointed_at in w.text or w.text in pointed_at)]
    if not said:
        return None
    value = times.values((pointed or said)[-1], said_at)
    if isinstance(value, datetime):
        return value
    return datetime.combine(value, END_OF_DAY, said_at.tzinfo)


def citing(source_id: str) -> list[tuple[Event, Evidence]]:
    """What was made of any version of a source, newest first."""
    rows = sa.select(Event, Evidence).join(Evidence, Evidence.event_id == Event.id)
    rows = rows.where(Evidence.source_id == source_id).order_by(Event.id.desc())
    return [
        (e, quote) for e, quote in db.session.execute(rows) if e.kind is not EventKind.WITHDRAWN
    ]


def same_words(statement: Evidence) -> Iterator[tuple[Event, Evidence]]:
    for event, old in citing(statement.source_id):
        overlaps = old.start < statement.end and statement.start < old.end
        if old.quote == statement.quote or (old.version == statement.version and overlaps):
            yield event, old


def cited_with(source_id: str) -> set[str]:
    """The other sources that the same events quote."""
    events = sa.select(Evidence.event_id).filter_by(source_id=source_id)
    others = sa.select(Evidence.source_id).where(Evidence.event_id.in_(events))
    return set(db.session.scalars(others)) - {source_id}


def copied(quote: Evidence) -> Evidence:
    columns = {column.key: getattr(quote, column.key) for column in Evidence.__table__.columns}
    return Evidence(**columns | {"id": new_id("evd")})
