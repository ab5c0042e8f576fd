"""Carrying out a planned import, and taking it back.

An import is an approved proposal, so the gate undoes it. Its messages follow the approval in
short transactions, which each add to what undo needs: one long one would hold up every writer.
If it is interrupted, importing the file again completes it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import delete, false, or_, select

from app.accounts.actor import Actor, load, take_turn
from app.assistant import deleting
from app.chat_import import matching, planning
from app.chat_import.matching import SOURCE
from app.chat_import.planning import Plan, Write
from app.conversations import copies, log
from app.conversations.envelope import Envelope, Sender
from app.conversations.models import Conversation, EarlierVersion, Kind, Message
from app.core import text_files
from app.core.db import db, transaction
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.ids import new_id
from app.proposals import gate
from app.proposals.commands import Command
from app.proposals.models import Proposal, Status
from app.proposals.rewind import changed_since
from app.story.orphans import Orphans

BATCH_LINES, BATCH_CHARACTERS = 500, 100_000
RECENT = 10


class Target(BaseModel):
    conversation_id: str
    plan: str = ""
    """Its fingerprint, by which the page asks how far it has come."""


class Written(BaseModel):
    """Positions and versions, never words: the log has those, where an eraser finds them."""

    after: int
    """The conversation's revision when the import began."""
    added: list[tuple[int, int]] = []
    """The first and last position of each batch."""
    edited: dict[str, int] = {}
    """The version that each message had before."""


class Imported(BaseModel):
    import_id: str
    conversation_id: str
    imported: int = 0
    edited: int = 0
    undo: Written


class ImportChat(Command[Target, Imported]):
    name = "import_chat"
    args_type = Target
    result_type = Imported

    def check(self, actor: Actor, args: Target, proposal: Proposal) -> None:
        load(actor, Conversation, args.conversation_id)

    def apply(self, actor: Actor, args: Target, proposal: Proposal) -> Imported:
        conversation = _locked(actor, args.conversation_id)
        written = Written(after=conversation.revision)
        return Imported(import_id=proposal.id, conversation_id=conversation.id, undo=written)

    def undo(self, actor: Actor, result: Imported) -> None:
        if db.session.get(Conversation, result.conversation_id) is None:
            return
        conversation = _locked(actor, result.conversation_id)
        standing = select(Proposal.id).filter_by(
            command=self.name, conversation_id=conversation.id, status=Status.APPLIED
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
            deleting.delete(actor, conversation.id)
        else:
            gone = db.session.scalars(select(Message.id).where(here, added)).all()
            copies.erase(gone, keeps_quotes=True)
            db.session.execute(delete(Message).where(here, added))
            log.advance(conversation.id)


IMPORT_CHAT = ImportChat()


@dataclass(frozen=True)
class Outcome:
    conversation: Conversation
    import_id: str | None = None
    """None if there was nothing to write."""
    imported: int = 0
    edited: int = 0
    skipped: int = 0
    """How many lines could not be read."""


def carry_out(actor: Actor, plan: Plan, *, separate: bool = False) -> Outcome:
    if plan.conversation and not plan.writes:
        return Outcome(plan.conversation, skipped=len(plan.unreadable))
    with transaction():
        take_turn(actor.user_id)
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
            Target(conversation_id=conversation.id, plan=plan.fingerprint),
            conversation=conversation,
            lasts=timedelta(hours=1),
            admins_decide=conversation.space_id != actor.user_id,
        )
        gate.approve(actor, proposal.id)
        result = Imported.model_validate(proposal.result)

    orphans = Orphans(conversation.space_id)
    for batch in _batches(plan.writes):
        with transaction():
            db.session.refresh(proposal, with_for_update=True)
            if proposal.status is not Status.APPLIED:
                raise Conflict(_("This import was undone while it ran."), reason="undone")
            _write(_locked(actor, conversation.id), batch, result, orphans)
            proposal.result = result.model_dump(mode="json")
    return Outcome(conversation, proposal.id, result.imported, result.edited, len(plan.unreadable))


def import_transcript(
    actor: Actor, data: bytes, title: str, began: datetime, project_id: str | None = None
) -> Outcome:
    """A meeting as Feishu Minutes exports it, in text or SRT. Doing it again adds nothing."""
    began = began.astimezone(actor.zone)
    upload = planning.Upload(
        text=text_files.decode(data),
        title=title,
        project_id=project_id,
        day=began.date(),
        start=began.time(),
    )
    return carry_out(actor, planning.plan(actor, upload))


def saved_so_far(actor: Actor, fingerprint: str) -> int:
    for proposal, _conversation in recent(actor):
        if proposal.args.get("plan") == fingerprint:
            result = Imported.model_validate(proposal.result)
            return result.imported + result.edited
    return 0


def recent(actor: Actor) -> list[tuple[Proposal, Conversation]]:
    """The person's latest imports that still stand."""
    theirs = select(Proposal, Conversation).join(Conversation)
    theirs = theirs.where(
        Proposal.command == IMPORT_CHAT.name,
        Proposal.decider_id == actor.user_id,
        Proposal.status == Status.APPLIED,
        Proposal.space_id.in_(actor.spaces),
    )
    found = db.session.execute(theirs.order_by(Proposal.id.desc()).limit(RECENT))
    return [(proposal, conversation) for proposal, conversation in found]


def _locked(actor: Actor, conversation_id: str) -> Conversation:
    conversation = load(actor, Conversation, conversation_id)
    db.session.refresh(conversation, with_for_update={"key_share": True})
    return conversation


def _batches(writes: list[Write]) -> Iterator[list[Write]]:
    batch: list[Write] = []
    size = 0
    for write in writes:
        if len(batch) == BATCH_LINES or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(write)
        size += len(write.line.text)
    yield batch


def _write(
    conversation: Conversation, batch: list[Write], result: Imported, orphans: Orphans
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
            kind = Kind.ASSISTANT_TEXT if line.is_assistants else Kind.USER_TEXT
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
