"""Which rows hold a message's words, and the one eraser that reaches them all.

A row that takes words from messages is `track`ed as it is written. Inside `answering`, that also
ties it to the message being answered, to those that were `quoted`, and to any that were `shown`
and that it echoes.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sa
from flask import current_app
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm.base import object_state

from app.accounts.actor import acting_for
from app.conversations.models import Conversation, Message, MessageKind, Provenance
from app.core.db import InWorkspace, before_commit, db, transaction
from app.language.keywords import terms

_SOURCES = ("msg_", "tsk_")
"""How the ids of what can be erased begin: messages, and tasks."""
_AT_ONCE = 500

# Every turn runs these several times, so they are built once.
_IDS: sa.BindParameter[list[str]] = sa.bindparam("ids", expanding=True)
_SOURCES_OF = sa.select(Provenance.source_id).where(Provenance.copy_id.in_(_IDS))
_RECALLS = sa.select(Message.id, Message.recalled_at).where(Message.id.in_(_IDS))
_LOCKED_RECALLS = _RECALLS.with_for_update(read=True)
_TRACK = {
    dialect.dialect.name: dialect.insert(Provenance).on_conflict_do_nothing()
    for dialect in (sqlite, postgresql)
}


@dataclass(frozen=True)
class Erasure:
    source_ids: frozenset[str]
    """The messages, or deleted tasks, whose words go. They may no longer exist."""
    keeps_quotes: bool = False
    """What reviews have published stays."""

    @property
    def copy_ids(self) -> sa.Select[str]:
        return sa.select(Provenance.copy_id).where(Provenance.source_id.in_(self.source_ids))


Eraser = Callable[[Erasure], None]
"""Blanks one feature's rows, in the eraser's transaction. `features` lists them."""


@dataclass
class _Turn:
    asked: frozenset[str]
    """The terms of the message being answered. Reusing one is no sign of copying another."""
    quoted: set[str]
    shown: dict[str, frozenset[str]] = field(default_factory=dict)


_turn: ContextVar[_Turn | None] = ContextVar("turn", default=None)


@contextmanager
def answering(message: Message) -> Iterator[None]:
    """Whatever is tracked in the block is erased with `message`."""
    token = _turn.set(_Turn(terms(message.text), {message.id}))
    try:
        yield
    finally:
        _turn.reset(token)


def quoted(row_ids: Iterable[str]) -> None:
    """From here on, the turn repeats these messages or tracked rows."""
    if turn := _turn.get():
        turn.quoted |= _unrecalled_sources(row_ids)


def shown(rows: Iterable[Message | str]) -> None:
    """The turn has read these messages or tracked rows, and may echo them.

    Call it as they are read: a recall while a model is thinking leaves nothing to compare with.
    """
    turn, rows = _turn.get(), list(rows)
    if turn is None:
        return
    texts = {
        r.id: r.text for r in rows if isinstance(r, Message) and r.kind is MessageKind.USER_TEXT
    }
    if others := {row if isinstance(row, str) else row.id for row in rows} - texts.keys():
        said = sa.select(Message.id, Message.text).where(Message.id.in_(_with_sources(others)))
        texts = dict(db.session.execute(said.filter_by(kind=MessageKind.USER_TEXT)).all()) | texts
    turn.shown |= {id_: terms(text) - turn.asked for id_, text in texts.items() if text}


def sources_of(words: object) -> set[str]:
    """The messages of this turn that a text, or any string in some JSON, may have come from."""
    turn = _turn.get()
    if turn is None:
        return set()
    used = terms("\n".join(_strings(words))) if turn.shown else frozenset()
    return turn.quoted | {id_ for id_, own in turn.shown.items() if own & used}


def track(row: InWorkspace, words: object = None, made_from: Iterable[str] = ()) -> None:
    """Note where a stored row's `words` came from, in the transaction that writes them.

    `made_from` names messages or tracked rows. The row's table needs an `Eraser`.
    """
    of_turn = sources_of(words)
    sources = of_turn | _unrecalled_sources(set(made_from) - of_turn)
    if not sources:
        return
    [row_id] = object_state(row).identity or ()
    home = row_id if isinstance(row, Conversation) else getattr(row, "conversation_id", None)
    copy = {"copy_id": row_id, "conversation_id": home, "workspace_id": row.workspace_id}
    connection = db.session.connection()
    connection.execute(
        _TRACK[connection.dialect.name], [{"source_id": id_, **copy} for id_ in sources]
    )
    before_commit(_EraseIfRecalled(sources))


def untrack(row_id: str) -> None:
    """The row is gone, or has other words now."""
    db.session.execute(sa.delete(Provenance).filter_by(copy_id=row_id))


def erase(source_ids: Iterable[str], *, keeps_quotes: bool = False) -> None:
    """Erase every copy of these messages' words. The caller erases the messages themselves."""
    erasers: list[Eraser] = current_app.extensions["erasers"]
    ahead = sorted(source_ids)
    with transaction():
        while ahead:
            erasure = Erasure(frozenset(ahead[:_AT_ONCE]), keeps_quotes)
            # A request that was carried to another conversation has copies of its own there.
            carried = sa.select(Message.id).where(Message.id.in_(erasure.copy_ids))
            ahead[:_AT_ONCE] = db.session.scalars(carried.filter_by(kind=MessageKind.USER_TEXT))
            for eraser in erasers:
                eraser(erasure)
            spent = Provenance.source_id.in_(erasure.source_ids)
            db.session.execute(sa.delete(Provenance).where(spent))


def in_language_of(user_id: str | None) -> AbstractContextManager[object]:
    """For the words that take the place of erased ones. The person may have been removed."""
    return acting_for(user_id) if user_id else nullcontext()


def _unrecalled_sources(row_ids: Iterable[str]) -> set[str]:
    """The messages and tasks that these rows are or came from, but no recalled message."""
    ids = {id_ for id_ in _with_sources(set(row_ids)) if id_.startswith(_SOURCES)}
    return ids - _recalled(_RECALLS, ids)


def _with_sources(row_ids: set[str]) -> set[str]:
    return row_ids and row_ids.union(db.session.scalars(_SOURCES_OF, {"ids": [*row_ids]}))


def _recalled(recalls: sa.Select[str, datetime | None], row_ids: set[str]) -> set[str]:
    ids = [id_ for id_ in row_ids if id_.startswith("msg_")]
    return {id_ for id_, at in db.session.execute(recalls, {"ids": ids}) if at} if ids else set()


@dataclass
class _EraseIfRecalled:
    """Erases the copies of a message that was recalled while they were being made.

    `before_commit` skips a step equal to one that it has. `has_run` makes a spent step unequal.
    """

    source_ids: set[str]
    has_run: bool = False

    def __call__(self) -> None:
        self.has_run = True
        # The lock makes a recall that has not committed yet wait, and then see the copies.
        if recalled := _recalled(_LOCKED_RECALLS, self.source_ids):
            erase(recalled)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
