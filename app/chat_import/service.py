"""Planning what importing a file would do, carrying that out, and taking it back.

An import is an approved proposal, so the gate undoes it. Its messages follow the approval in
short transactions, which each add to what undo needs: one long one would hold up every writer.
If it is interrupted, importing the file again completes it.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, InstanceOf, WithJsonSchema
from sqlalchemy import delete, false, or_, select
from werkzeug.datastructures import FileStorage

from app.accounts.actor import Actor, load, lock_calendar
from app.assistant import erasure
from app.chat_import import matching
from app.chat_import.formats import files
from app.chat_import.formats.lines import PART, FileLine, FileMessage
from app.chat_import.formats.times import DateOrder, Stamp
from app.chat_import.matching import SOURCE, ChatComparison
from app.conversations import log, provenance
from app.conversations.models import (
    Conversation,
    EarlierVersion,
    Envelope,
    Message,
    MessageKind,
    Sender,
)
from app.core import text as core_text
from app.core.db import db, release, transaction
from app.core.errors import BadInput, Conflict, TooLarge
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Day, Key, Shape, Title
from app.core.text import Skipped
from app.proposals import gate
from app.proposals.commands import Command
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.rewind import changed_since
from app.story.erasure import OrphanedQuotes

MAX_BYTES = 50 * 1024 * 1024
TITLE_LENGTH = 30
FIRST_SHOWN, EDITS_SHOWN = 5, 50

BATCH_LINES, BATCH_CHARACTERS = 500, 100_000
RECENT = 10


class ChatUpload(Shape):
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
class MessageWrite:
    """A line to store under `id`, over the parts that are there `before`."""

    line: FileMessage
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
class ChatImportPlan:
    space_id: str
    name: str
    title: str
    conversation: Conversation | None
    """None if the import starts one."""
    first: list[FileMessage]
    unreadable: list[FileLine]
    is_undated: bool
    channels: list[str]
    writes: list[MessageWrite] = field(default_factory=list)
    imported: int = 0
    edited: int = 0
    unchanged: int = 0
    fingerprint: str = ""
    """The same as long as importing would do the same."""

    @property
    def edits(self) -> list[MessageWrite]:
        return [write for write in self.writes if write.before][:EDITS_SHOWN]

    @property
    def skipped(self) -> list[Skipped]:
        return [Skipped(line.where, line.problem) for line in self.unreadable]


def plan_import(actor: Actor, upload: ChatUpload) -> ChatImportPlan:
    space_id = actor.space(upload.project_id)
    into = load(actor, Conversation, upload.conversation_id) if upload.conversation_id else None
    if into and upload.project_id and into.space_id != space_id:
        raise BadInput(_("That conversation is not in this project."), field="conversation_id")
    if into and upload.separate:
        raise BadInput(_("Give a conversation or ask for a new one, not both."), field="separate")
    release()
    file_name = core_text.name_of(upload.file) if upload.file else ""
    began = Stamp(upload.day, upload.start, upload.start.tzinfo if upload.start else None)
    read = files.read(_data(upload), file_name, began, upload.date_order, upload.channel)
    if not read.messages:
        raise _nothing_read(read.unreadable)
    above = ["", *(line.id for line, _at in read.messages)]
    lines = [FileMessage.of(*message, above[n]) for n, message in enumerate(read.messages)]
    name = upload.title or upload.channel or file_name or lines[0].id

    found = ChatComparison(lines, into) if into else None
    if not into and not upload.separate:
        found = matching.find_earlier_import(space_id, name, lines, by_title=bool(upload.title))
    found = found or ChatComparison(lines, None)
    if into := found.conversation:
        space_id, title = into.space_id, into.title
    else:
        opening = " ".join(lines[0].text.split())[:TITLE_LENGTH]
        stem = upload.channel or PurePosixPath(file_name).stem
        title = _unused_title(space_id, upload.title or stem or opening)
    first = lines[:FIRST_SHOWN]
    result = ChatImportPlan(
        space_id, name, title, into, first, read.unreadable, read.is_undated, read.channels
    )
    _fill(result, found, f"{began} {upload.date_order}")
    return result


def _fill(plan: ChatImportPlan, found: ChatComparison, options: str) -> None:
    edits = found.edits()
    target = plan.conversation.id if plan.conversation else plan.space_id
    fingerprint = hashlib.sha256(f"{target} {options}".encode())
    plan.unchanged = sum(len(line.parts) for line in found.same)
    for line in found.rest:
        if old := edits.get(line):
            write = MessageWrite(line, old.id, old.parts)
        else:
            write = MessageWrite(line, line.spare_id if found.has_id(line.id) else line.id, [])
        changes = write.changes()
        added = sum(before is None for _id, before, _text in changes)
        plan.imported += added
        plan.edited += len(changes) - added
        plan.writes.append(write)
        fingerprint.update(ascii((line.sender, line.is_dated and line.at, changes)).encode())
    plan.fingerprint = fingerprint.hexdigest()[:24]


def _unused_title(space_id: str, title: str) -> str:
    """Two conversations called "messages" could not be told apart in the list."""
    imported = select(Conversation.title).filter_by(space_id=space_id, source_system=SOURCE)
    taken = set(db.session.scalars(imported))
    numbered = (f"{title} ({number})" for number in range(2, len(taken) + 3))
    return next(each for each in numbered if each not in taken) if title in taken else title


def _data(upload: ChatUpload) -> bytes:
    if bool(upload.file) == bool(upload.text.strip()):
        raise BadInput(_("Choose a file or paste a transcript: one of the two."), field="file")
    data = upload.file.read(MAX_BYTES + 1) if upload.file else upload.text.encode()
    if len(data) > MAX_BYTES:
        raise TooLarge(_("A chat can be at most 50 MB. Split it and import each part."))
    return data


def _nothing_read(unreadable: list[FileLine]) -> BadInput:
    reasons = [
        _("%(where)s: %(why)s", where=line.where, why=line.problem) for line in unreadable[:1]
    ]
    return BadInput(" ".join([_("No message could be read."), *reasons]), reason="no_messages")


class ImportTarget(BaseModel):
    conversation_id: str
    plan: str = ""
    """Its fingerprint, by which the page asks how far it has come."""


class ImportUndo(BaseModel):
    """Positions and versions, never words: the log has those, where an eraser finds them."""

    after: int
    """The conversation's revision when the import began."""
    added: list[tuple[int, int]] = []
    """The first and last position of each batch."""
    edited: dict[str, int] = {}
    """The version that each message had before."""


class ImportReceipt(BaseModel):
    import_id: str
    conversation_id: str
    imported: int = 0
    edited: int = 0
    undo: ImportUndo


class ImportChat(Command[ImportTarget, ImportReceipt]):
    name = "import_chat"
    args_type = ImportTarget
    result_type = ImportReceipt

    def check(self, actor: Actor, args: ImportTarget, proposal: Proposal) -> None:
        load(actor, Conversation, args.conversation_id)

    def apply(self, actor: Actor, args: ImportTarget, proposal: Proposal) -> ImportReceipt:
        conversation = _locked(actor, args.conversation_id)
        written = ImportUndo(after=conversation.revision)
        return ImportReceipt(import_id=proposal.id, conversation_id=conversation.id, undo=written)

    def undo(self, actor: Actor, result: ImportReceipt) -> None:
        if db.session.get(Conversation, result.conversation_id) is None:
            return
        conversation = _locked(actor, result.conversation_id)
        standing = select(Proposal.id).filter_by(
            command=self.name, conversation_id=conversation.id, status=ProposalStatus.APPLIED
        )
        if db.session.scalar(standing.where(Proposal.id > result.import_id).limit(1)):
            message = _("A later import builds on this one. Undo that first.")
            raise Conflict(message, reason="changed_since")
        for message_id, version in result.undo.edited.items():
            _restore(message_id, version)
        here = Message.conversation_id == conversation.id
        added = or_(false(), *(Message.position.between(*run) for run in result.undo.added))
        others = db.session.scalar(select(Message.id).where(here, ~added).limit(1))
        if result.undo.after == 0 and conversation.source_system == SOURCE and not others:
            erasure.delete_conversation(actor, conversation.id)
        else:
            gone = db.session.scalars(select(Message.id).where(here, added)).all()
            provenance.erase(gone, keeps_quotes=True)
            db.session.execute(delete(Message).where(here, added))
            log.advance(conversation.id)


IMPORT_CHAT = ImportChat()


@dataclass(frozen=True)
class ChatImportOutcome:
    conversation: Conversation
    import_id: str | None = None
    """None if there was nothing to write."""
    imported: int = 0
    edited: int = 0
    skipped: int = 0
    """How many lines could not be read."""


def run_import(actor: Actor, plan: ChatImportPlan, *, separate: bool = False) -> ChatImportOutcome:
    if plan.conversation and not plan.writes:
        return ChatImportOutcome(plan.conversation, skipped=len(plan.unreadable))
    with transaction():
        lock_calendar(actor.user_id)
        # With the fingerprint as its key, two requests at once start one conversation.
        key = new_id("imp") if separate else plan.fingerprint
        conversation = plan.conversation or log.start(
            actor,
            plan.title,
            project_id=plan.space_id,
            source_system=SOURCE,
            channel_ref=matching.channel_ref(plan.name, key),
        )
        proposal = gate.propose(
            actor,
            IMPORT_CHAT,
            ImportTarget(conversation_id=conversation.id, plan=plan.fingerprint),
            conversation=conversation,
            lasts=timedelta(hours=1),
            admins_decide=conversation.space_id != actor.user_id,
        )
        gate.approve(actor, proposal.id)
        result = ImportReceipt.model_validate(proposal.result)

    orphans = OrphanedQuotes(conversation.space_id)
    for batch in _batches(plan.writes):
        with transaction():
            db.session.refresh(proposal, with_for_update=True)
            if proposal.status is not ProposalStatus.APPLIED:
                raise Conflict(_("This import was undone while it ran."), reason="undone")
            _write(_locked(actor, conversation.id), batch, result, orphans)
            proposal.result = result.model_dump(mode="json")
    return ChatImportOutcome(
        conversation, proposal.id, result.imported, result.edited, len(plan.unreadable)
    )


def import_transcript(
    actor: Actor, data: bytes, title: str, began: datetime, project_id: str | None = None
) -> ChatImportOutcome:
    """A meeting as Feishu Minutes exports it, in text or SRT. Doing it again adds nothing."""
    began = began.astimezone(actor.zone)
    upload = ChatUpload(
        text=core_text.decode(data),
        title=title,
        project_id=project_id,
        day=began.date(),
        start=began.time(),
    )
    return run_import(actor, plan_import(actor, upload))


def saved_so_far(actor: Actor, fingerprint: str) -> int:
    for proposal, _conversation in recent(actor):
        if proposal.args.get("plan") == fingerprint:
            result = ImportReceipt.model_validate(proposal.result)
            return result.imported + result.edited
    return 0


def recent(actor: Actor) -> list[tuple[Proposal, Conversation]]:
    """The person's latest imports that still stand."""
    theirs = select(Proposal, Conversation).join(Conversation)
    theirs = theirs.where(
        Proposal.command == IMPORT_CHAT.name,
        Proposal.decider_id == actor.user_id,
        Proposal.status == ProposalStatus.APPLIED,
        Proposal.space_id.in_(actor.spaces),
    )
    found = db.session.execute(theirs.order_by(Proposal.id.desc()).limit(RECENT))
    return [(proposal, conversation) for proposal, conversation in found]


def _locked(actor: Actor, conversation_id: str) -> Conversation:
    conversation = load(actor, Conversation, conversation_id)
    log.lock(conversation)
    return conversation


def _batches(writes: list[MessageWrite]) -> Iterator[list[MessageWrite]]:
    batch: list[MessageWrite] = []
    size = 0
    for write in writes:
        if len(batch) == BATCH_LINES or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(write)
        size += len(write.line.text)
    yield batch


def _write(
    conversation: Conversation,
    batch: list[MessageWrite],
    result: ImportReceipt,
    orphans: OrphanedQuotes,
) -> None:
    """What another import has written since the plan was made is left as it is."""
    changes = [(write.line, *change) for write in batch for change in write.changes()]
    known = select(Message).where(
        Message.conversation_id == conversation.id,
        Message.source_message_id.in_([message_id for _line, message_id, _old, _new in changes]),
    )
    stored = {message.source_message_id: message for message in db.session.scalars(known)}
    new, undated = [], set()
    for line, message_id, before, text in changes:
        message = stored.get(message_id)
        if message is None and before is None:
            kind = MessageKind.ASSISTANT_TEXT if line.is_assistants else MessageKind.USER_TEXT
            new.append((kind, Envelope(SOURCE, message_id, Sender(line.sender), text, line.at)))
            if not line.is_dated:
                undated.add(message_id)
        elif message and message.text == before and not message.recalled_at:
            result.undo.edited[message.id] = message.version
            log.rewrite(message, text)
            result.edited += 1
    if not new:
        return
    log.store_past(conversation, new)
    first, last = conversation.revision - len(new) + 1, conversation.revision
    orphans.adopt(conversation, first, undated)
    runs = result.undo.added
    if runs and runs[-1][1] == first - 1:
        first = runs.pop()[0]
    runs.append((first, last))
    result.imported += len(new)


def _restore(message_id: str, version: int) -> None:
    """As one more edit, so that a review which read the import's wording follows it back."""
    message = db.session.get(Message, message_id)
    if message is None or message.recalled_at:
        return
    superseded = db.session.get(EarlierVersion, (message_id, version + 1))
    if superseded and superseded.text != message.text:
        raise changed_since()
    log.rewrite(message, db.session.get_one(EarlierVersion, (message_id, version)).text)
