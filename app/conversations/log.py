"""Writing and reading the message log, and telling the relays that carry it elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, Protocol, cast

from flask import current_app
from sqlalchemy import bindparam, delete, null, select, update
from sqlalchemy.orm import make_transient_to_detached
from sqlalchemy.orm.util import identity_key

from app.accounts.actor import Actor, load
from app.conversations import pictures, provenance
from app.conversations.models import (
    Conversation,
    EarlierVersion,
    Envelope,
    Indexed,
    Message,
    MessageKind,
)
from app.core import clock
from app.core.db import Json, UtcDateTime, db, insert, is_sqlite, transaction
from app.core.errors import Refusal, TooLarge
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.storage import search

MAX_MESSAGE_CHARACTERS = 20_000
OWN_SOURCE = "canmou"

# Every message runs some of these, so they are built once.
_ADVANCE = (
    update(Conversation)
    .where(Conversation.id == bindparam("conversation"))
    .values(revision=Conversation.revision + bindparam("by"))
    .returning(Conversation.revision)
)
_ADVANCE_AND_WAKE = _ADVANCE.values(
    active_at=bindparam("at", type_=UtcDateTime), archived_at=null()
)
_ADD = Message.metadata.tables[Message.__tablename__].insert()
_BLANK = dict.fromkeys(_ADD.table.columns.keys())
_BY_SOURCE_ID = select(Message).filter_by(
    conversation_id=bindparam("conversation"), source_message_id=bindparam("source_id")
)
_OF_CHANNEL = select(Conversation).filter_by(
    **{name: bindparam(name) for name in ("space_id", "source_system", "channel_ref")}
)


class Relay(Protocol):
    """`added` and `changed` run in the transaction that wrote the entry, and only queue work."""

    def added(self, conversation: Conversation, entry: Message) -> None:
        """The assistant has said something or shown a card, in any conversation."""

    def changed(self, entry: Message) -> None:
        """A card would now be drawn differently, or a reply has been erased."""

    def entry_of(self, conversation_id: str, copy_id: str) -> Message | None:
        """The entry that one of the messages it sent is a copy of."""

    def download(self, message: Message, ref: str) -> bytes | None:
        """An attachment, or None if the message is not from its place. May raise a `Refusal`."""


def start(
    actor: Actor,
    title: str,
    *,
    project_id: str | None = None,
    source_system: str = "web",
    channel_ref: str | None = None,
) -> Conversation:
    """A new conversation, or the one that this channel already has."""
    space_id = actor.space(project_id)
    return start_in(actor.workspace_id, space_id, title, source_system, channel_ref, actor.user_id)


def start_in(
    workspace_id: str,
    space_id: str,
    title: str,
    source_system: str,
    channel_ref: str | None,
    started_by: str | None,
) -> Conversation:
    """`start` without an actor, as for a Feishu group."""
    where = {"space_id": space_id, "source_system": source_system, "channel_ref": channel_ref}
    with transaction():
        if channel_ref and (conversation := db.session.scalar(_OF_CHANNEL, where)):
            return conversation
        conversation = Conversation(
            id=new_id("cnv"), workspace_id=workspace_id, title=title, started_by=started_by, **where
        )
        insert(conversation)
        search.index(Indexed.CONVERSATION, conversation.id, space_id, title)
        return conversation


def receive(actor: Actor, conversation_id: str, envelope: Envelope) -> tuple[Message, bool]:
    """Store a message, and say whether it is new. A redelivery returns the stored one."""
    _check_length(envelope.text)
    with transaction():
        conversation = load(actor, Conversation, conversation_id)
        lock(conversation)
        if message := by_source_id(conversation.id, envelope.message_id):
            return message, False
        return store(conversation, envelope), True


def lock(conversation: Conversation) -> None:
    """Lock its row until the transaction ends. SQLite has a single writer anyway."""
    if not is_sqlite():
        db.session.refresh(conversation, with_for_update={"key_share": True})


def by_source_id(conversation_id: str | None, source_id: str | None) -> Message | None:
    """The entry that its source calls `source_id`."""
    named = {"conversation": conversation_id, "source_id": source_id}
    return db.session.scalar(_BY_SOURCE_ID, named) if source_id else None


def store(conversation: Conversation, envelope: Envelope) -> Message:
    """For a source that has locked the conversation and knows that the message is new."""
    message = append(
        conversation,
        MessageKind.USER_TEXT,
        envelope.text,
        source_system=envelope.source_system,
        source_message_id=envelope.message_id,
        thread_key=envelope.thread_key,
        reply_to=envelope.reply_to,
        sender_id=envelope.sender.user_id,
        sender_ref=envelope.sender.ref,
        sender_name=envelope.sender.name,
        mentions=list(envelope.mentions),
        attachments=[asdict(attachment) for attachment in envelope.attachments],
        raw_payload=envelope.raw_payload,
        sent_at=envelope.timestamp,
    )
    pictures.attach(message, envelope.pictures)
    if conversation.project_id:
        current_app.extensions["on_talk"](conversation)
    return message


def store_past(conversation: Conversation, entries: Sequence[tuple[MessageKind, Envelope]]) -> None:
    """`store` in bulk, for one or more lines of plain history. No relay hears of them."""
    with transaction():
        last = advance(conversation.id, active_at=clock.now(), by=len(entries))
        rows: list[Json] = [
            {
                "id": new_id("msg"),
                "workspace_id": conversation.workspace_id,
                "space_id": conversation.space_id,
                "conversation_id": conversation.id,
                "position": position,
                "revision": position,
                "kind": kind,
                "text": envelope.text,
                "trace_id": trace_id(),
                "source_system": envelope.source_system,
                "source_message_id": envelope.message_id,
                "sender_name": envelope.sender.name,
                "sent_at": envelope.timestamp,
            }
            for position, (kind, envelope) in enumerate(entries, last - len(entries) + 1)
        ]
        db.session.connection().execute(_ADD, rows)
        texts = {row["id"]: row["text"] for row in rows}
        search.index_all(Indexed.MESSAGE, conversation.space_id, texts)


def say(conversation: Conversation, text: str) -> Message:
    return append(conversation, MessageKind.ASSISTANT_TEXT, text)


def reply(asked: Message, text: str, **columns: Any) -> Message:
    """`say`, under a message and in its thread."""
    conversation = db.session.get_one(Conversation, asked.conversation_id)
    under: Json = {"reply_to": asked.source_message_id, "thread_key": asked.thread_key}
    return append(conversation, MessageKind.ASSISTANT_TEXT, text, **under | columns)


def append(
    conversation: Conversation,
    kind: MessageKind,
    text: str,
    *,
    made_from: Iterable[str] = (),
    **columns: Any,
) -> Message:
    """Add an entry. It is erased with the rows in `made_from`, or the current turn's sources."""
    message_id = new_id("msg")
    own = {"source_system": OWN_SOURCE, "source_message_id": message_id, "sent_at": clock.now()}
    with transaction():
        revision = advance(conversation.id, active_at=clock.now())
        message = _add(
            id=message_id,
            workspace_id=conversation.workspace_id,
            space_id=conversation.space_id,
            conversation_id=conversation.id,
            position=revision,
            revision=revision,
            kind=kind,
            text=text,
            trace_id=trace_id(),
            **own | columns,
        )
        _index(message)
        if kind is not MessageKind.BUSINESS_CARD:  # A card is erased with the row that it shows.
            provenance.track(message, text, made_from)
        if kind is not MessageKind.USER_TEXT:
            for relay in relays():
                relay.added(conversation, message)
        return message


def extend(reply: Message, text: str) -> None:
    """Add paragraphs to a reply, in the transaction that said it."""
    reply.text = f"{reply.text}\n\n{text}"
    _index(reply)
    provenance.track(reply, text)


def edit(actor: Actor, message_id: str, text: str) -> None:
    """The source changed a message. What it said before is kept as a version."""
    with transaction():
        rewrite(load(actor, Message, message_id), text)


def rewrite(message: Message, text: str) -> None:
    """`edit` with no check of access, for a change that the source reports."""
    _check_length(text)
    with transaction():
        _begin_change(message)
        if message.recalled_at or message.text == text:
            return
        insert(
            EarlierVersion(
                workspace_id=message.workspace_id,
                message_id=message.id,
                version=message.version,
                text=message.text,
            )
        )
        message.text = text
        message.version += 1
        _index(message)


def add_pictures(message: Message, jpegs: Sequence[bytes]) -> None:
    """Attach downloaded pictures, unless the message was recalled or given them meanwhile."""
    with transaction():
        _begin_change(message)
        if not (message.recalled_at or pictures.refs(message)):
            pictures.attach(message, jpegs)


def recall(actor: Actor, message_id: str) -> None:
    """Erase everything that a message said. Its id stays, for whatever refers to it."""
    with transaction():
        erase(load(actor, Message, message_id))


def erase(message: Message) -> None:
    """`recall` with no check of access, for a recall that the source reports."""
    with transaction():
        blank(message)
        provenance.erase([message.id])


def erase_copies(erasure: provenance.Erasure) -> None:
    """Blank replies and requests copied to another conversation, and reset derived titles."""
    entries = select(Message).where(Message.id.in_(erasure.copy_ids), Message.recalled_at.is_(None))
    for entry in db.session.scalars(entries.order_by(Message.id)).all():
        blank(entry)
    named = select(Conversation).where(Conversation.id.in_(erasure.copy_ids))
    for conversation in db.session.scalars(named).all():
        with provenance.in_language_of(conversation.started_by):
            retitle(conversation, _("Untitled conversation"))


def blank(entry: Message) -> None:
    """Erase one entry's own words, here and wherever it was relayed."""
    _begin_change(entry)
    pictures.erase(entry)
    entry.text, entry.raw_payload = "", None
    entry.mentions, entry.attachments = [], []
    entry.recalled_at = entry.recalled_at or clock.now()
    db.session.execute(delete(EarlierVersion).where(EarlierVersion.message_id == entry.id))
    search.erase(Indexed.MESSAGE, entry.id)
    if entry.kind is not MessageKind.USER_TEXT:
        for relay in relays():
            relay.changed(entry)


def retitle(conversation: Conversation, title: str) -> None:
    if title != conversation.title:
        conversation.title = title
        search.index(Indexed.CONVERSATION, conversation.id, conversation.space_id, title)
        provenance.untrack(conversation.id)


def advance(conversation_id: str, *, active_at: datetime | None = None, by: int = 1) -> int:
    """The next revision. The row stays locked, so revisions commit in order."""
    statement = _ADVANCE_AND_WAKE if active_at else _ADVANCE
    revision: int = (
        db.session.connection()
        .execute(statement, {"conversation": conversation_id, "at": active_at, "by": by})
        .scalar_one()
    )
    if loaded := db.session.identity_map.get(identity_key(Conversation, conversation_id)):
        db.session.expire(loaded, ["revision", "active_at", "archived_at"])
    return revision


def timeline(
    conversation: Conversation,
    *,
    after: int = 0,
    changed_since: int = 0,
    limit: int | None = None,
) -> list[Message]:
    """Entries past the position `after` that changed since a revision, oldest first."""
    entries = select(Message).where(
        Message.conversation_id == conversation.id,
        Message.position > after,
        Message.revision > changed_since,
    )
    return list(db.session.scalars(entries.order_by(Message.position).limit(limit)))


def last_before(conversation: Conversation, position: int, limit: int) -> list[Message]:
    """The entries that lead up to a position, oldest first."""
    entries = select(Message).where(
        Message.conversation_id == conversation.id, Message.position < position
    )
    return list(db.session.scalars(entries.order_by(Message.position.desc()).limit(limit)))[::-1]


def readable(actor: Actor, message_ids: Iterable[str]) -> dict[str, Message]:
    """Those of the messages that still exist and that the actor may read, oldest first."""
    found = select(Message).where(Message.id.in_(message_ids), Message.space_id.in_(actor.spaces))
    return {message.id: message for message in db.session.scalars(found.order_by(Message.id))}


def relays() -> list[Relay]:
    relays: list[Relay] = current_app.extensions["relays"]
    return relays


def relayed_entry(conversation_id: str, copy_id: str) -> Message | None:
    found = (relay.entry_of(conversation_id, copy_id) for relay in relays())
    return next(filter(None, found), None)


def download_attachment(message: Message, ref: str) -> bytes:
    for relay in relays():
        if (data := relay.download(message, ref)) is not None:
            return data
    raise Refusal(_("The place that it was sent in is no longer connected."))


def _add(**columns: Any) -> Message:
    """`insert`, without a flush's bookkeeping, which costs more than writing the row does."""
    db.session.flush()
    written = db.session.connection().execute(_ADD, columns)
    message = Message()
    # As a query fills a row in: assigning each column would record it as a change.
    vars(message).update(_BLANK | cast(Json, written.last_inserted_params()))
    make_transient_to_detached(message)
    db.session.add(message)
    return message


def _index(message: Message) -> None:
    # A card shows another row as it is now, so its own text is not what people would look for.
    if message.kind is not MessageKind.BUSINESS_CARD:
        search.index(Indexed.MESSAGE, message.id, message.space_id, message.text)


def _begin_change(message: Message) -> None:
    db.session.flush()
    revision = advance(message.conversation_id)
    db.session.refresh(message)
    message.revision = revision


def _check_length(text: str) -> None:
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise TooLarge(_("A message can be at most 20,000 characters."))
