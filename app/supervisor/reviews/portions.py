"""A portion is what one batch reads: the next unread sources of a shelf, with their context."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sa
from flask import current_app

from app.conversations import reactions
from app.conversations.models import Conversation, Message
from app.core.db import db
from app.knowledge.models import Entry
from app.language.decisions.shapes import Passage
from app.llm.connections import Connection
from app.story import quoting
from app.story.quoting import Piece
from app.supervisor.models import Preferences
from app.supervisor.reviews.pieces import Cutter
from app.supervisor.reviews.sources import ROWS, SPOKEN, Mark, Shelf
from app.supervisor.scopes import Source
from app.tasks.models import Task

Orders = Callable[[Sequence[Message]], set[str]]
"""The ids of those that were orders or questions to the assistant, which is a package above."""

EARLIER_LINES = 6
# Of a prompt, a quarter is new words, and about a third their ids, speakers and times.
_PROMPT_A_CHARACTER = 4
_PROMPT_A_LINE = 180


@dataclass(frozen=True)
class Sizes:
    batch_lines: int
    batch_characters: int

    @classmethod
    def of(cls, wanted: Preferences, connection: Connection | None) -> "Sizes":
        """What the person has asked for, or less if the model's context would not hold it."""
        lines, characters = wanted.batch_lines, wanted.batch_characters
        if connection:
            lines = min(lines, connection.prompt_characters // _PROMPT_A_LINE)
            characters = min(characters, connection.prompt_characters // _PROMPT_A_CHARACTER)
        return cls(lines, characters)


@dataclass(frozen=True)
class Taken:
    """A source, as far as this portion takes it."""

    source_id: str
    version: int
    text: str
    pieces: list[Piece]
    read_to: int
    conversation_id: str | None = None
    is_done: bool = False

    @property
    def is_whole(self) -> bool:
        return self.read_to == len(self.text)


@dataclass
class Portion:
    """Plain data, which stays as it was read while the rows change."""

    shelf: Shelf
    taken: list[Taken] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    pieces: dict[str, Piece] = field(default_factory=dict)
    mark: Mark | None = None
    archived: set[str] = field(default_factory=set)

    @property
    def to_judge(self) -> list[Piece]:
        return [self.pieces[line.key] for passage in self.passages for line in passage.lines]

    def add_passage(self, lines: list[Piece], earlier: list[Piece]) -> None:
        if lines:
            self.pieces |= {piece.line.key: piece for piece in [*earlier, *lines]}
            self.passages.append(
                Passage(tuple(p.line for p in lines), tuple(p.line for p in earlier))
            )

    def lost_a_source(self) -> bool:
        """One was deleted or recalled since it was read."""
        return self._versions().keys() != self._versions_now().keys()

    def was_altered(self) -> bool:
        return self._versions() != self._versions_now() or bool(self.archived_now() - self.archived)

    def archived_now(self) -> set[str]:
        ours = Conversation.id.in_({taken.conversation_id for taken in self.taken} - {None})
        archived = sa.select(Conversation.id).where(ours, Conversation.archived_at.is_not(None))
        return set(db.session.scalars(archived))

    def _versions(self) -> dict[str, int]:
        read: list[Piece | Taken] = [*self.pieces.values(), *self.taken]
        return {source.source_id: source.version for source in read}

    def _versions_now(self) -> dict[str, int]:
        row = ROWS[self.shelf.source]
        rows = sa.select(row.id, row.version).where(row.id.in_(self._versions()))
        if row is Message:
            rows = rows.where(Message.recalled_at.is_(None))
        return dict(db.session.execute(rows).all())


def following(shelf: Shelf, mark: Mark | None, sizes: Sizes, noticed_at: datetime) -> Portion:
    """It takes nothing if the shelf has been read."""
    rows, portion = shelf.take(sizes.batch_lines, mark), Portion(shelf)
    if shelf.source is Source.TASKS:
        _take_tasks(portion, rows, noticed_at)
    elif shelf.source is Source.KNOWLEDGE:
        _take_entries(portion, rows, _Budget(sizes.batch_characters, shelf.read_to(rows)))
    else:
        _take_messages(portion, rows, _Budget(sizes.batch_characters, shelf.read_to(rows)))
    return portion


@dataclass
class _Budget:
    characters: int
    read_to: dict[str, int]

    def take(self, row: Message | Entry, pieces: list[Piece]) -> tuple[Taken, list[Piece]]:
        """As many unread parts as fit, and the part before them."""
        text = row.text if isinstance(row, Message) else row.body
        done = sum(piece.start < self.read_to.get(row.id, 0) for piece in pieces)
        end = done
        while end < len(pieces) and self.characters > 0:
            self.characters -= len(pieces[end].line.text)
            end += 1
        read_to = pieces[end].start if end < len(pieces) else len(text)
        conversation_id = row.conversation_id if isinstance(row, Message) else None
        taken = Taken(row.id, row.version, text, pieces[done:end], read_to, conversation_id)
        return taken, pieces[:done][-1:]


def _take_tasks(portion: Portion, tasks: list[Task], noticed_at: datetime) -> None:
    cutter = Cutter()
    for task in tasks:
        piece = cutter.task(task, noticed_at)
        is_done = task.completed_at is not None and task.deleted_at is None
        portion.pieces[piece.line.key] = piece
        portion.taken.append(Taken(task.id, task.version, "", [piece], 0, is_done=is_done))


def _take_entries(portion: Portion, entries: list[Entry], budget: _Budget) -> None:
    cutter = Cutter()
    for entry in entries:
        if budget.characters > 0:
            taken, before = budget.take(entry, cutter.entry(entry))
            portion.taken.append(taken)
            portion.add_passage(taken.pieces, before)


def _take_messages(portion: Portion, messages: list[Message], budget: _Budget) -> None:
    cutter = Cutter(reactions.agreed_by([message.id for message in messages]))
    quoted, orders = _quoted(messages), _orders(messages)
    runs: dict[str, list[tuple[Message, list[Piece]]]] = defaultdict(list)
    before: dict[str, list[Piece]] = {}
    for message in messages:
        if budget.characters <= 0:
            break
        is_order = message.id in orders
        taken, before[message.id] = budget.take(
            message, [] if is_order else cutter.message(message, quoted.get(message.id))
        )
        portion.taken.append(taken)
        portion.mark = (message.sent_at, message.position)
        # An edited proposal is judged again together with the answers that it had.
        others = quoting.cited_with(message.id) if message.version > 1 else set()
        run = runs[message.id if others else message.conversation_id]
        run.append((message, taken.pieces))
        if others:
            cited = db.session.scalars(sa.select(Message).where(Message.id.in_(others), SPOKEN))
            run += [(other, cutter.message(other)) for other in cited]
            run.sort(key=lambda said: (said[0].sent_at, said[0].position))
    for run in runs.values():
        first, own = run[0][0], {message.id for message, _pieces in run}
        context = {message: cutter.message(message)[-1:] for message in _leading_up_to(first)}
        for target in (quoted[id_] for id_ in own if id_ in quoted):
            context[target] = cutter.message(target)[:1]
        earlier = sorted((m for m in context if m.id not in own), key=lambda m: m.position)
        portion.add_passage(
            [piece for _message, pieces in run for piece in pieces],
            [piece for message in earlier for piece in context[message]] + before.get(first.id, []),
        )
    portion.archived = portion.archived_now()


def _leading_up_to(message: Message) -> list[Message]:
    earlier = sa.select(Message).where(
        Message.conversation_id == message.conversation_id,
        Message.position < message.position,
        SPOKEN,
    )
    rows = db.session.scalars(earlier.order_by(Message.position.desc()).limit(EARLIER_LINES))
    said = [row for row in rows if row.sent_at <= message.sent_at]
    orders = _orders(said)
    return [row for row in said if row.id not in orders]


def _orders(messages: Sequence[Message]) -> set[str]:
    among: Orders = current_app.extensions["orders"]
    return among(messages) if messages else set()


def _quoted(messages: list[Message]) -> dict[str, Message]:
    """The message that each one replies to."""
    replies = {m.id: (m.conversation_id, m.reply_to) for m in messages if m.reply_to}
    if not replies:
        return {}
    rows = sa.select(Message).where(
        Message.conversation_id.in_({key[0] for key in replies.values()}),
        Message.source_message_id.in_({key[1] for key in replies.values()}),
        SPOKEN,
    )
    found = {(m.conversation_id, m.source_message_id): m for m in db.session.scalars(rows)}
    return {id_: found[key] for id_, key in replies.items() if key in found}
