"""What became of a quote's source: the saved quote, the version that was read, and the present."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.accounts.actor import Actor
from app.accounts.models import InSpace
from app.conversations.models import Conversation, EarlierVersion, Message
from app.core.db import db
from app.knowledge.models import EarlierEntry, Entry
from app.story.models import Evidence, SourceKind
from app.tasks.models import Task


class Fate(StrEnum):
    UNCHANGED = "unchanged"
    CHANGED = "changed"
    RECALLED = "recalled"
    DELETED = "deleted"
    OUT_OF_REACH = "out_of_reach"
    """It is now in a space that the actor may not read."""
    OUTSIDE = "outside"
    """A read-only excerpt of an outside tool's answer."""


@dataclass(frozen=True)
class Source:
    """The present never stands in for a version that was not kept."""

    fate: Fate
    title: str | None = None
    snapshot: str | None = None
    """The saved quote. Only a recall erases it."""
    version: str | None = None
    """The whole text as it was read, if that is kept."""
    current: str | None = None
    current_version: int | None = None
    changed_at: datetime | None = None
    """When the present text was written, if the source says."""


def of(actor: Actor, quote: Evidence) -> Source:
    """The caller has checked that the actor may read the quote."""
    return Source(Fate.RECALLED) if quote.recalled_at else _READERS[quote.source_kind](actor, quote)


def edited_at(source_id: str, version: int) -> datetime | None:
    """When an edit made this version of a message, or the present one of an entry."""
    if replaced := db.session.get(EarlierVersion, (source_id, version - 1)):
        return replaced.replaced_at
    entry = db.session.get(Entry, source_id)
    return entry.edited_at if entry and entry.version == version else None


def _message(actor: Actor, quote: Evidence) -> Source:
    message = db.session.get(Message, quote.source_id)
    if message is None or message.space_id not in actor.spaces:
        return _lost(quote, message)
    if message.recalled_at:
        return Source(Fate.RECALLED)
    title = db.session.get_one(Conversation, message.conversation_id).title
    earlier = db.session.get(EarlierVersion, (message.id, quote.version))
    kept = earlier.text if earlier else None
    at = edited_at(message.id, message.version) or message.sent_at
    return _found(quote, title, message.text, message.version, kept, at)


def _entry(actor: Actor, quote: Evidence) -> Source:
    entry = db.session.get(Entry, quote.source_id)
    if entry is None or entry.space_id not in actor.spaces:
        return _lost(quote, entry)
    earlier = db.session.get(EarlierEntry, (entry.id, quote.version))
    body = earlier.body if earlier else None
    return _found(quote, entry.title, entry.body, entry.version, body, entry.edited_at)


def _task(actor: Actor, quote: Evidence) -> Source:
    """A task keeps no versions, and its quote is all of it that was read."""
    task = db.session.get(Task, quote.source_id)
    if task is None or task.space_id not in actor.spaces:
        return _lost(quote, task)
    if task.deleted_at:
        return _lost(quote, None)
    text = quote.quote if task.version == quote.version else task.title
    return _found(quote, task.title, text, task.version, None, None)


def _outside(_actor: Actor, quote: Evidence) -> Source:
    """Only the excerpt was kept. Nothing asks the server what it says now."""
    return Source(Fate.OUTSIDE, f"{quote.speaker} · {quote.source_ref}", quote.quote)


def _lost(quote: Evidence, row: InSpace | None) -> Source:
    return Source(Fate.OUT_OF_REACH if row else Fate.DELETED, snapshot=quote.quote)


def _found(
    quote: Evidence, title: str, text: str, version: int, earlier: str | None, at: datetime | None
) -> Source:
    fate, read = (Fate.UNCHANGED, text) if version == quote.version else (Fate.CHANGED, earlier)
    return Source(fate, title, quote.quote, read, text, version, at)


_READERS: dict[SourceKind, Callable[[Actor, Evidence], Source]] = {
    SourceKind.MESSAGE: _message,
    SourceKind.KNOWLEDGE: _entry,
    SourceKind.TASK: _task,
    SourceKind.OUTSIDE: _outside,
}
