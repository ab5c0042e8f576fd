"""What a batch reads: the next unread messages, entries or tasks, as lines with their context."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from flask import current_app
from pydantic import BaseModel
from sqlalchemy.orm import load_only

from app.accounts.models import User
from app.conversations import reactions
from app.conversations.models import Conversation, Message, MessageKind
from app.core.db import db
from app.core.i18n import _, reader
from app.knowledge import entries
from app.knowledge.models import Entry
from app.language import phrases
from app.language.decisions.shapes import EARLIER_LINES, Passage, TalkLine
from app.llm.connections import Connection
from app.story import sources
from app.story.models import Checkpoint, SourceKind
from app.story.sources import SourceLine
from app.supervisor.models import Preferences, Review
from app.supervisor.scopes import FrozenScope, ReviewSource
from app.tasks.models import Status, Task

SPOKEN = (Message.kind == MessageKind.USER_TEXT) & Message.recalled_at.is_(None)
"""The assistant repeating a decision is no evidence, so only people's words are read."""

ROWS: dict[ReviewSource, type[Message | Task | Entry]] = {
    ReviewSource.CONVERSATIONS: Message,
    ReviewSource.TASKS: Task,
    ReviewSource.KNOWLEDGE: Entry,
}
Mark = tuple[datetime, int]
"""A message's time and position."""

_WHAT_IS_READ = load_only(
    Message.conversation_id,
    Message.position,
    Message.version,
    Message.text,
    Message.sent_at,
    Message.sender_id,
    Message.sender_name,
    Message.source_message_id,
    Message.reply_to,
)

LONGEST = 1500

_PAUSES = [re.compile(end) for end in (r"\n", r"[。！？；]|[.!?;]\s", r"[，、,\s]")]

Orders = Callable[[Sequence[Message]], set[str]]
"""Gives the ids of the messages addressed to the assistant. `features` plugs it in."""

BUILT_IN_LINES, BUILT_IN_CHARACTERS = 200, 24_000
"""A batch of the built-in reader. In smaller ones, loading and saving cost more than reading."""
# Of a prompt, a quarter is new words, and about a third their ids, speakers and times.
_PROMPT_A_CHARACTER = 4
_PROMPT_A_LINE = 180


@dataclass(frozen=True)
class Backlog:
    """One kind of source in one space. No batch mixes two, so no context crosses spaces."""

    scope: FrozenScope
    space_id: str
    source: ReviewSource
    after_batch: int = 0

    def holds(self) -> sa.ColumnElement[bool]:
        since, until = self.scope.since, self.scope.until
        held = ROWS[self.source].space_id == self.space_id
        if self.source is ReviewSource.TASKS:
            ended = sa.func.coalesce(Task.deleted_at, Task.completed_at)
            was_read = sa.exists().where(Checkpoint.source_id == Task.id)
            held &= (Task.created_at <= until) & (Task.deleted_at.is_(None) | was_read)
            held &= Task.id.not_in(self.scope.omitted_tasks)
            return held & (ended.is_(None) | (ended >= since)) if since else held
        if self.source is ReviewSource.CONVERSATIONS:
            held &= SPOKEN
        at = Message.sent_at if self.source is ReviewSource.CONVERSATIONS else Entry.edited_at
        return held & (at.between(since, until) if since else at <= until)

    def unread(self) -> sa.ColumnElement[bool]:
        row = ROWS[self.source]
        read = sa.exists().where(
            Checkpoint.source_id == row.id,
            Checkpoint.version == row.version,
            Checkpoint.batch_id + 0 > self.after_batch,
            Checkpoint.is_whole,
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
        if self.source is not ReviewSource.CONVERSATIONS:
            order = Entry.edited_at if row is Entry else Task.id
            rows = sa.select(row).where(self.unread()).order_by(order)
        elif mark:
            # With two lower bounds SQLite may seek to the range's, and scan all that was read.
            rest = replace(self, scope=self.scope.model_copy(update={"since": None}))
            onwards = sa.tuple_(Message.sent_at, Message.position) >= mark
            rows = sa.select(row).where(rest.unread(), onwards)
        else:
            rows = sa.select(row).where(self.unread())
        if row is Message:
            rows = rows.order_by(Message.sent_at, Message.position).options(_WHAT_IS_READ)
        return list(db.session.scalars(rows.limit(limit)))

    def read_to(self, rows: list[Any]) -> dict[str, int]:
        """How far earlier batches got in those of `rows` that they began."""
        versions = {row.id: row.version for row in rows}
        begun = sa.select(Checkpoint.source_id, Checkpoint.version, Checkpoint.read_to).where(
            Checkpoint.source_id.in_(versions), Checkpoint.batch_id + 0 > self.after_batch
        )
        found = db.session.execute(begun.order_by(Checkpoint.read_to))
        return {id_: end for id_, version, end in found if version == versions[id_]}


def backlogs_of(scope: FrozenScope, after_batch: int = 0) -> list[Backlog]:
    return [
        Backlog(scope, space_id, source, after_batch)
        for space_id in sorted(scope.spaces)
        for source in scope.sources
    ]


class Cursor(BaseModel, frozen=True):
    after_batch: int = 0
    """Checkpoints up to this batch do not count, which is how sources are read afresh."""
    rewinds: int = 0
    """How often it was sent back to the start. A batch read before that must not move it."""
    shelf: int = 0
    """The index of the backlog that is being read."""
    mark: Mark | None = None
    """No message of this backlog before it is unread."""
    altered_at: datetime | None = None
    """When it last failed over an altered source. Continuing accepts what had changed by then."""

    @classmethod
    def of(cls, review: Review) -> "Cursor":
        return cls.model_validate(review.cursor or {})

    def rewound(self) -> "Cursor":
        return self.model_copy(update={"rewinds": self.rewinds + 1, "shelf": 0, "mark": None})

    def save(self, review: Review) -> None:
        review.cursor = self.model_dump(mode="json")


class LineSplitter:
    """For one batch. "Tomorrow" is read in its writer's zone, or else in the reviewer's."""

    def __init__(self, agreed_by: Mapping[str, tuple[str, ...]] | None = None) -> None:
        self._writer, self._agreed_by = cache(_writer), agreed_by or {}

    def message(self, message: Message, quoted: Message | None = None) -> list[SourceLine]:
        name, zone = self._writer(message.sender_id)
        speaker, at = message.sender_name or name, message.sent_at.astimezone(zone)
        source = (SourceKind.MESSAGE, message.id, message.source_message_id, message.version)
        reply_to = _key(quoted.id, 0) if quoted else None
        agreed_by = self._agreed_by.get(message.id, ())
        return [
            SourceLine(
                TalkLine(_key(message.id, start), speaker, at, text, reply_to, agreed_by),
                *source,
                start,
                message.conversation_id,
            )
            for start, text in _said(message.text)
            if text.strip()
        ]

    def entry(self, entry: Entry) -> list[SourceLine]:
        name, zone = self._writer(entry.edited_by)
        speaker, at = name or entry.title, entry.edited_at.astimezone(zone)
        source = (SourceKind.KNOWLEDGE, entry.id, entry.id, entry.version)
        echoes = entries.echoes(entry)
        return [
            SourceLine(TalkLine(_key(entry.id, start), speaker, at, text.rstrip()), *source, start)
            for start, text in split(entry.body, by_line=True)
            if text.strip() and entries.digest(text) not in echoes
        ]

    def task(self, task: Task, noticed_at: datetime) -> SourceLine:
        """A task does not say when it was edited, so that is dated by when it was noticed."""
        name, zone = self._writer(task.owner_id)
        facts = [task.title, _("Deleted") if task.deleted_at else _status(task.status)]
        if task.deadline_at:
            due = f"{task.deadline_at.astimezone(zone):%Y-%m-%d %H:%M}"
            facts.append(_("due %(when)s", when=due))
        changed_at = task.created_at if task.version == 1 else noticed_at
        at = task.deleted_at or task.completed_at or changed_at
        line = TalkLine(_key(task.id, 0), name, at, " · ".join(facts))
        return SourceLine(line, SourceKind.TASK, task.id, task.id, task.version)


def _said(text: str) -> list[tuple[int, str]]:
    """In "入库：周五不发布", only the words to be kept are a statement."""
    kept = phrases.words_to_keep(text)
    words = text if kept is None else kept
    return [(text.rindex(words) + start, part) for start, part in split(words)]


def _key(source_id: str, start: int) -> str:
    return f"{source_id}:{start}"


def _writer(user_id: str | None) -> tuple[str, ZoneInfo]:
    user = db.session.get(User, user_id) if user_id else None
    return (user.display_name, ZoneInfo(user.timezone)) if user else ("", reader().zone)


def _status(status: Status) -> str:
    return {
        Status.TO_DO: _("To do"),
        Status.IN_PROGRESS: _("In progress"),
        Status.BLOCKED: _("Blocked"),
        Status.DONE: _("Done"),
    }[status]


def split(text: str, *, by_line: bool = False) -> Iterator[tuple[int, str]]:
    """Each part, and the code point at which it starts."""
    start = 0
    while start < len(text):
        part = text[start : start + LONGEST]
        if by_line and "\n" in part:
            part = part[: part.index("\n") + 1]
        elif start + LONGEST < len(text):
            ends = (m.end() for pause in _PAUSES for m in reversed(list(pause.finditer(part))))
            part = part[: next((end for end in ends if end > LONGEST // 3), LONGEST)]
        yield start, part
        start += len(part)


@dataclass(frozen=True)
class BatchSizes:
    batch_lines: int
    batch_characters: int

    @classmethod
    def of(cls, wanted: Preferences, connection: Connection | None) -> "BatchSizes":
        """For a model, what the person has asked for, or less if its context is too small."""
        if connection is None:
            return cls(BUILT_IN_LINES, BUILT_IN_CHARACTERS)
        return cls(
            min(wanted.batch_lines, connection.prompt_characters // _PROMPT_A_LINE),
            min(wanted.batch_characters, connection.prompt_characters // _PROMPT_A_CHARACTER),
        )


@dataclass(frozen=True)
class TakenSource:
    """A source, as far as this batch takes it."""

    source_id: str
    version: int
    text: str
    pieces: list[SourceLine]
    read_to: int
    conversation_id: str | None = None
    is_done: bool = False

    @property
    def is_whole(self) -> bool:
        return self.read_to == len(self.text)


@dataclass
class BatchInput:
    """Plain data, which stays as it was read while the rows change."""

    backlog: Backlog
    taken: list[TakenSource] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    pieces: dict[str, SourceLine] = field(default_factory=dict)
    mark: Mark | None = None
    archived: set[str] = field(default_factory=set)

    @property
    def to_judge(self) -> list[SourceLine]:
        return [self.pieces[line.key] for passage in self.passages for line in passage.lines]

    def add_passage(self, lines: list[SourceLine], earlier: list[SourceLine]) -> None:
        if lines:
            self.pieces |= {piece.line.key: piece for piece in [*earlier, *lines]}
            self.passages.append(
                Passage(tuple(p.line for p in lines), tuple(p.line for p in earlier))
            )

    def archived_now(self) -> set[str]:
        ours = Conversation.id.in_({taken.conversation_id for taken in self.taken} - {None})
        archived = sa.select(Conversation.id).where(ours, Conversation.archived_at.is_not(None))
        return set(db.session.scalars(archived))

    def versions(self) -> dict[str, int]:
        read: list[SourceLine | TakenSource] = [*self.pieces.values(), *self.taken]
        return {source.source_id: source.version for source in read}

    def versions_now(self) -> dict[str, int]:
        """Without the sources that were deleted or recalled since they were read."""
        row = ROWS[self.backlog.source]
        rows = sa.select(row.id, row.version).where(row.id.in_(self.versions()))
        if row is Message:
            rows = rows.where(Message.recalled_at.is_(None))
        return dict(db.session.execute(rows).all())


def next_input(
    backlog: Backlog, mark: Mark | None, sizes: BatchSizes, noticed_at: datetime
) -> BatchInput:
    """It takes nothing if the backlog has been read."""
    rows, batch = backlog.take(sizes.batch_lines, mark), BatchInput(backlog)
    if backlog.source is ReviewSource.TASKS:
        _take_tasks(batch, rows, noticed_at)
    elif backlog.source is ReviewSource.KNOWLEDGE:
        _take_entries(batch, rows, _Budget(sizes.batch_characters, backlog.read_to(rows)))
    else:
        _take_messages(batch, rows, _Budget(sizes.batch_characters, backlog.read_to(rows)))
    return batch


@dataclass
class _Budget:
    characters: int
    read_to: dict[str, int]

    def take(
        self, row: Message | Entry, pieces: list[SourceLine]
    ) -> tuple[TakenSource, list[SourceLine]]:
        """As many unread parts as fit, and the part before them."""
        text = row.text if isinstance(row, Message) else row.body
        done = sum(piece.start < self.read_to.get(row.id, 0) for piece in pieces)
        end = done
        while end < len(pieces) and self.characters > 0:
            self.characters -= len(pieces[end].line.text)
            end += 1
        read_to = pieces[end].start if end < len(pieces) else len(text)
        conversation_id = row.conversation_id if isinstance(row, Message) else None
        taken = TakenSource(row.id, row.version, text, pieces[done:end], read_to, conversation_id)
        return taken, pieces[:done][-1:]


def _take_tasks(batch: BatchInput, tasks: list[Task], noticed_at: datetime) -> None:
    splitter = LineSplitter()
    for task in tasks:
        piece = splitter.task(task, noticed_at)
        is_done = task.completed_at is not None and task.deleted_at is None
        batch.pieces[piece.line.key] = piece
        batch.taken.append(TakenSource(task.id, task.version, "", [piece], 0, is_done=is_done))


def _take_entries(batch: BatchInput, entries: list[Entry], budget: _Budget) -> None:
    splitter = LineSplitter()
    for entry in entries:
        if budget.characters > 0:
            taken, before = budget.take(entry, splitter.entry(entry))
            batch.taken.append(taken)
            batch.add_passage(taken.pieces, before)


def _take_messages(batch: BatchInput, messages: list[Message], budget: _Budget) -> None:
    splitter = LineSplitter(reactions.agreed_by([message.id for message in messages]))
    quoted, orders = _quoted(messages), _orders(messages)
    runs: dict[str, list[tuple[Message, list[SourceLine]]]] = defaultdict(list)
    before: dict[str, list[SourceLine]] = {}
    for message in messages:
        if budget.characters <= 0:
            break
        is_order = message.id in orders
        taken, before[message.id] = budget.take(
            message, [] if is_order else splitter.message(message, quoted.get(message.id))
        )
        batch.taken.append(taken)
        batch.mark = (message.sent_at, message.position)
        # An edited proposal is judged again together with the answers that it had.
        others = sources.cited_with(message.id) if message.version > 1 else set()
        run = runs[message.id if others else message.conversation_id]
        run.append((message, taken.pieces))
        if others:
            cited = db.session.scalars(sa.select(Message).where(Message.id.in_(others), SPOKEN))
            run += [(other, splitter.message(other)) for other in cited]
            run.sort(key=lambda said: (said[0].sent_at, said[0].position))
    for run in runs.values():
        first, own = run[0][0], {message.id for message, _pieces in run}
        context = {message: splitter.message(message)[-1:] for message in _leading_up_to(first)}
        for target in (quoted[id_] for id_ in own if id_ in quoted):
            context[target] = splitter.message(target)[:1]
        earlier = sorted((m for m in context if m.id not in own), key=lambda m: m.position)
        batch.add_passage(
            [piece for _message, pieces in run for piece in pieces],
            [piece for message in earlier for piece in context[message]] + before.get(first.id, []),
        )
    batch.archived = batch.archived_now()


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
