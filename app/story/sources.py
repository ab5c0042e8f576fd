"""Quotes and their sources: where a quote stands, and what became of its source since."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import cast

import sqlalchemy as sa

from app.accounts.actor import Actor
from app.conversations.models import Conversation, EarlierVersion, Message
from app.core.db import db
from app.core.ids import new_id
from app.core.shapes import END_OF_DAY
from app.knowledge.models import EarlierEntry, Entry
from app.language import times
from app.language.decisions.shapes import TalkLine
from app.story.models import Batch, EventKind, Evidence, SourceKind, StoryEvent
from app.tasks.models import Task

_ROWS = {SourceKind.MESSAGE: Message, SourceKind.KNOWLEDGE: Entry, SourceKind.TASK: Task}


@dataclass(frozen=True)
class SourceLine:
    """A line, and where in which version of which source it stands."""

    line: TalkLine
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
    """The date written as `pointed_at`, or else the last. A day alone means that day's end."""
    said = times.scan(text, said_at).times
    pointed = [w for w in said if pointed_at and (pointed_at in w.text or w.text in pointed_at)]
    if not said:
        return None
    value = times.values((pointed or said)[-1], said_at)
    if isinstance(value, datetime):
        return value
    return datetime.combine(value, END_OF_DAY, said_at.tzinfo)


def events_citing(source_id: str) -> list[tuple[StoryEvent, Evidence]]:
    """What was made of any version of a source, newest first."""
    rows = sa.select(StoryEvent, Evidence).join(Evidence, Evidence.event_id == StoryEvent.id)
    rows = rows.where(Evidence.source_id == source_id).order_by(StoryEvent.id.desc())
    return [
        (e, quote) for e, quote in db.session.execute(rows) if e.kind is not EventKind.WITHDRAWN
    ]


def same_words(statement: Evidence) -> Iterator[tuple[StoryEvent, Evidence]]:
    """What was made of an equal or overlapping quote from the same source."""
    for event, old in events_citing(statement.source_id):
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


class SourceFate(StrEnum):
    UNCHANGED = "unchanged"
    CHANGED = "changed"
    RECALLED = "recalled"
    DELETED = "deleted"
    OUT_OF_REACH = "out_of_reach"
    """It is now in a space that the actor may not read."""
    OUTSIDE = "outside"
    """A read-only excerpt of an outside tool's answer."""


@dataclass(frozen=True)
class QuotedSource:
    """A quote's source then and now. `version` is None, never today's text, if it was not kept."""

    fate: SourceFate
    title: str | None = None
    snapshot: str | None = None
    """The saved quote. Only a recall erases it."""
    version: str | None = None
    """The whole text as it was read, if that is kept."""
    current: str | None = None
    current_version: int | None = None
    changed_at: datetime | None = None
    """When the present text was written, if the source says."""


def of(actor: Actor, quote: Evidence) -> QuotedSource:
    """The caller has checked that the actor may read the quote."""
    if quote.recalled_at:
        return QuotedSource(SourceFate.RECALLED)
    if quote.source_kind is SourceKind.OUTSIDE:
        # Only the excerpt was kept. Nothing asks the server what it says now.
        title = f"{quote.speaker} · {quote.source_ref}"
        return QuotedSource(SourceFate.OUTSIDE, title, quote.quote)
    row = cast(
        Message | Entry | Task | None, db.session.get(_ROWS[quote.source_kind], quote.source_id)
    )
    if row and row.space_id not in actor.spaces:
        return QuotedSource(SourceFate.OUT_OF_REACH, snapshot=quote.quote)
    if row is None or (isinstance(row, Task) and row.deleted_at):
        return QuotedSource(SourceFate.DELETED, snapshot=quote.quote)
    is_unchanged = row.version == quote.version
    if isinstance(row, Message):
        if row.recalled_at:
            return QuotedSource(SourceFate.RECALLED)
        title = db.session.get_one(Conversation, row.conversation_id).title
        text, at = row.text, edited_at(row.id, row.version) or row.sent_at
        earlier = db.session.get(EarlierVersion, (row.id, quote.version))
        read = earlier.text if earlier else None
    elif isinstance(row, Entry):
        title, text, at = row.title, row.body, row.edited_at
        kept = db.session.get(EarlierEntry, (row.id, quote.version))
        read = kept.body if kept else None
    else:
        # A task keeps no versions, and its quote is all of it that was read.
        title, text, at, read = row.title, quote.quote if is_unchanged else row.title, None, None
    fate, read = (SourceFate.UNCHANGED, text) if is_unchanged else (SourceFate.CHANGED, read)
    return QuotedSource(fate, title, quote.quote, read, text, row.version, at)


def edited_at(source_id: str, version: int) -> datetime | None:
    """When an edit made this version of a message, or the present one of an entry."""
    if replaced := db.session.get(EarlierVersion, (source_id, version - 1)):
        return replaced.replaced_at
    entry = db.session.get(Entry, source_id)
    return entry.edited_at if entry and entry.version == version else None
