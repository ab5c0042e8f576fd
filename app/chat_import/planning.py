"""What importing a file would do. Nothing is written here."""

import hashlib
from dataclasses import dataclass, field
from datetime import time
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BeforeValidator, Field, InstanceOf, WithJsonSchema
from sqlalchemy import select
from werkzeug.datastructures import FileStorage

from app.accounts.actor import Actor, load
from app.chat_import import matching
from app.chat_import.formats import reading
from app.chat_import.formats.lines import PART, Line, Said
from app.chat_import.formats.times import DateOrder, Stamp
from app.chat_import.matching import SOURCE, Comparison
from app.conversations.models import Conversation
from app.core import text_files
from app.core.db import db, release
from app.core.errors import BadInput, TooLarge
from app.core.i18n import _
from app.core.shapes import Blank, Day, Key, Shape, Title
from app.core.text_files import Skipped

MAX_BYTES = 50 * 1024 * 1024
TITLE_LENGTH = 30
FIRST_SHOWN, EDITS_SHOWN = 5, 50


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
    separate: bool = Field(False, description="Start a conversation even if it continues one")
    day: Annotated[Day | None, Blank] = Field(None, description="For lines that have no date")
    start: Annotated[time | None, Blank] = Field(None, description="When a recording began")
    channel: Annotated[Title | None, Blank] = Field(None, description="One of a Slack export")
    date_order: Annotated[DateOrder | None, Blank] = None


@dataclass(frozen=True, slots=True)
class Write:
    """A line to store under `id`, over the parts that are there `before`."""

    line: Said
    id: str
    before: list[str]

    def changes(self) -> list[tuple[str, str | None, str]]:
        """Each message's id, old text and new text. Parts that an edit cut off are emptied."""
        return [
            (self.id if part == 1 else f"{self.id}{PART}{part}", old, new or "")
            for part, (old, new) in enumerate(zip_longest(self.before, self.line.parts), 1)
            if old != (new or "")
        ]


@dataclass
class Plan:
    space_id: str
    name: str
    title: str
    conversation: Conversation | None
    """None if the import starts one."""
    first: list[Said]
    unreadable: list[Line]
    is_undated: bool
    channels: list[str]
    writes: list[Write] = field(default_factory=list)
    imported: int = 0
    edited: int = 0
    unchanged: int = 0
    fingerprint: str = ""
    """The same as long as importing would do the same."""

    @property
    def edits(self) -> list[Write]:
        return [write for write in self.writes if write.before][:EDITS_SHOWN]

    @property
    def skipped(self) -> list[Skipped]:
        return [Skipped(line.where, line.problem) for line in self.unreadable]


def plan(actor: Actor, upload: Upload) -> Plan:
    space_id = actor.space(upload.project_id)
    into = load(actor, Conversation, upload.conversation_id) if upload.conversation_id else None
    if into and upload.project_id and into.space_id != space_id:
        raise BadInput(_("That conversation is not in this project."), field="conversation_id")
    if into and upload.separate:
        raise BadInput(_("Give a conversation or ask for a new one, not both."), field="separate")
    release()
    file_name = text_files.name_of(upload.file) if upload.file else ""
    began = Stamp(upload.day, upload.start, upload.start.tzinfo if upload.start else None)
    read = reading.read(_data(upload), file_name, began, upload.date_order, upload.channel)
    if not read.messages:
        raise _nothing_read(read.unreadable)
    above = ["", *(line.id for line, _at in read.messages)]
    lines = [Said.of(*message, above[n]) for n, message in enumerate(read.messages)]
    name = upload.title or upload.channel or file_name or lines[0].id

    found = Comparison(lines, into) if into else None
    if not into and not upload.separate:
        found = matching.continued(space_id, name, lines, by_title=bool(upload.title))
    found = found or Comparison(lines, None)
    if into := found.conversation:
        space_id, title = into.space_id, into.title
    else:
        opening = " ".join(lines[0].text.split())[:TITLE_LENGTH]
        stem = upload.channel or PurePosixPath(file_name).stem
        title = _unused(space_id, upload.title or stem or opening)
    first = lines[:FIRST_SHOWN]
    result = Plan(
        space_id, name, title, into, first, read.unreadable, read.is_undated, read.channels
    )
    _fill(result, found, f"{began} {upload.date_order}")
    return result


def _fill(plan: Plan, found: Comparison, options: str) -> None:
    edits = found.edits()
    target = plan.conversation.id if plan.conversation else plan.space_id
    fingerprint = hashlib.sha256(f"{target} {options}".encode())
    plan.unchanged = sum(len(line.parts) for line in found.same)
    for line in found.rest:
        if old := edits.get(line):
            write = Write(line, old.id, old.parts)
        else:
            write = Write(line, line.spare_id if found.has_id(line.id) else line.id, [])
        changes = write.changes()
        added = sum(before is None for _id, before, _text in changes)
        plan.imported += added
        plan.edited += len(changes) - added
        plan.writes.append(write)
        fingerprint.update(ascii((line.sender, line.is_dated and line.at, changes)).encode())
    plan.fingerprint = fingerprint.hexdigest()[:24]


def _unused(space_id: str, title: str) -> str:
    """Two conversations called "messages" could not be told apart in the list."""
    imported = select(Conversation.title).filter_by(space_id=space_id, source_system=SOURCE)
    taken = set(db.session.scalars(imported))
    numbered = (f"{title} ({number})" for number in range(2, len(taken) + 3))
    return next(each for each in numbered if each not in taken) if title in taken else title


def _data(upload: Upload) -> bytes:
    if bool(upload.file) == bool(upload.text.strip()):
        raise BadInput(_("Choose a file or paste a transcript: one of the two."), field="file")
    data = upload.file.read(MAX_BYTES + 1) if upload.file else upload.text.encode()
    if len(data) > MAX_BYTES:
        raise TooLarge(_("A chat can be at most 50 MB. Split it and import each part."))
    return data


def _nothing_read(unreadable: list[Line]) -> BadInput:
    reasons = [
        _("%(where)s: %(why)s", where=line.where, why=line.problem) for line in unreadable[:1]
    ]
    return BadInput(" ".join([_("No message could be read."), *reasons]), reason="no_messages")
