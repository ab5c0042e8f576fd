"""Bringing in a past chat or meeting, so that doing it again adds only what is new.

It is saved in short transactions. If it is interrupted, importing it again completes it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BeforeValidator, Field, InstanceOf, WithJsonSchema
from sqlalchemy import select
from werkzeug.datastructures import FileStorage

from app.accounts.actor import Actor, load, take_turn
from app.conversations import import_reading, log
from app.conversations.envelope import Envelope, Sender
from app.conversations.import_lines import Line
from app.conversations.import_reading import Reading
from app.conversations.import_times import DateOrder
from app.conversations.models import Conversation, Kind, Message
from app.core import audit, text_files
from app.core.db import db, release, transaction
from app.core.errors import BadInput, TooLarge
from app.core.i18n import _
from app.core.shapes import Blank, Day, Key, Shape, Title
from app.core.text_files import Skipped

SOURCE = "import"
MAX_BYTES = 50 * 1024 * 1024
BATCH_LINES, BATCH_CHARACTERS = 500, 100_000
MAX_SENDER = 80
TITLE_LENGTH = 30

_PART = "#part"
_UP_TO_A_BREAK = re.compile(r".*(?:[\n。！？]|[.!?] )|.*\s", re.DOTALL)

_Piece = tuple[Line, Envelope]


class Upload(Shape):
    file: Annotated[
        InstanceOf[FileStorage] | None,
        BeforeValidator(lambda file: file or None),
        WithJsonSchema({"type": "string", "format": "binary"}),
    ] = None
    text: str = Field("", description="A pasted transcript, in place of a file")
    title: Annotated[Title | None, Blank] = Field(None, description="In place of the file's name")
    project_id: Annotated[Key | None, Blank] = None
    conversation_id: Annotated[Key | None, Blank] = None
    day: Annotated[Day | None, Blank] = Field(None, description="For lines that have no date")
    date_order: Annotated[DateOrder | None, Blank] = None


@dataclass
class Outcome:
    conversation: Conversation
    imported: int = 0
    edited: int = 0
    unchanged: int = 0
    refused: list[Line] = field(default_factory=list)

    @property
    def skipped(self) -> list[Skipped]:
        return [
            Skipped(_("Line %(number)s", number=line.number), line.problem)
            for line in sorted(self.refused, key=lambda line: line.number)
        ]


def bring_in(actor: Actor, upload: Upload) -> Outcome:
    space_id = actor.space(upload.project_id)
    into = load(actor, Conversation, upload.conversation_id) if upload.conversation_id else None
    if into and upload.project_id and into.space_id != space_id:
        raise BadInput(_("That conversation is not in this project."), field="conversation_id")
    release()
    name = text_files.name_of(upload.file) if upload.file else ""
    reading = import_reading.read(_text(upload), name, upload.day, upload.date_order)
    if not reading.messages:
        raise _nothing_read(reading)

    into = into or _start(actor, upload, name, reading.messages[0][0])
    outcome = Outcome(into, refused=reading.unreadable)
    conversation_id = into.id
    for batch in _batches(_pieces(conversation_id, reading)):
        with transaction():
            conversation = load(actor, Conversation, conversation_id)
            db.session.refresh(conversation, with_for_update={"key_share": True})
            _merge(conversation, batch, outcome)
    with transaction():
        counts = {"imported": outcome.imported, "edited": outcome.edited}
        audit.record(actor.workspace_id, actor.user_id, "conversation.imported", into.id, **counts)
    return outcome


def _text(upload: Upload) -> str:
    if bool(upload.file) == bool(upload.text.strip()):
        raise BadInput(_("Choose a file or paste a transcript: one of the two."), field="file")
    data = upload.file.read(MAX_BYTES + 1) if upload.file else upload.text.encode()
    if len(data) > MAX_BYTES:
        raise TooLarge(_("A chat can be at most 50 MB. Split it and import each part."))
    return text_files.decode(data)


def _nothing_read(reading: Reading) -> BadInput:
    reasons = [
        _("Line %(number)s: %(why)s", number=line.number, why=line.problem)
        for line in reading.unreadable[:1]
    ]
    return BadInput(" ".join([_("No message could be read."), *reasons]), reason="no_messages")


def _start(actor: Actor, upload: Upload, name: str, first: Line) -> Conversation:
    """The same title or file name is the same conversation; with neither, the same first line."""
    title = upload.title or PurePosixPath(name).stem or " ".join(first.text.split())[:TITLE_LENGTH]
    known_as = upload.title or name or first.id
    with transaction():
        take_turn(actor.user_id)
        return log.start(
            actor, title, project_id=upload.project_id, source_system=SOURCE, channel_ref=known_as
        )


def _pieces(conversation_id: str, reading: Reading) -> Iterator[_Piece]:
    later_parts = select(Message.source_message_id).where(
        Message.conversation_id == conversation_id, Message.source_message_id.contains(_PART)
    )
    stored = set(db.session.scalars(later_parts))
    nobody = _("Unknown speaker")
    for line, sent_at in reading.messages:
        texts = _split(line.text)
        # An edit made a long turn shorter, so the parts that it no longer has are emptied.
        while f"{line.id}{_PART}{len(texts) + 1}" in stored:
            texts.append("")
        sender = Sender(line.sender[:MAX_SENDER] or nobody)
        for part, text in enumerate(texts, 1):
            message_id = line.id if part == 1 else f"{line.id}{_PART}{part}"
            yield line, Envelope(SOURCE, message_id, sender, text, sent_at)


def _split(text: str) -> list[str]:
    """Parts that fit in a message and add up to the text, cut between sentences if possible."""
    parts, start, limit = [], 0, log.MAX_MESSAGE_CHARACTERS
    while len(text) - start > limit:
        found = _UP_TO_A_BREAK.match(text, start + limit // 2, start + limit)
        end = found.end() if found else start + limit
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]


def _batches(pieces: Iterator[_Piece]) -> Iterator[list[_Piece]]:
    batch: list[_Piece] = []
    size = 0
    for piece in pieces:
        if len(batch) == BATCH_LINES or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(piece)
        size += len(piece[1].text)
    yield batch


def _merge(conversation: Conversation, batch: list[_Piece], outcome: Outcome) -> None:
    known = select(Message).where(
        Message.conversation_id == conversation.id,
        Message.source_message_id.in_([envelope.message_id for _line, envelope in batch]),
    )
    stored = {message.source_message_id: message for message in db.session.scalars(known)}
    new = []
    for line, envelope in batch:
        message = stored.get(envelope.message_id)
        if message is None:
            new.append((Kind.ASSISTANT_TEXT if line.is_assistants else Kind.USER_TEXT, envelope))
        elif message.text == envelope.text or message.recalled_at:
            outcome.unchanged += 1
        elif _is_edit(message, line, envelope):
            log.rewrite(message, envelope.text)
            outcome.edited += 1
        else:
            line.problem = _("Its id belongs to another message in this conversation.")
            outcome.refused.append(line)
    if new:
        log.store_past(conversation, new)
        outcome.imported += len(new)


def _is_edit(message: Message, line: Line, envelope: Envelope) -> bool:
    """A file cannot reword what was said live, nor what another speaker said."""
    same_speaker = not line.sender or message.sender_name == envelope.sender.name
    return message.source_system == SOURCE and same_speaker
