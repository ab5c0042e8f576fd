"""Conversations and their messages, and the envelope in which any source hands a message in."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model, belongs_to, refers_to

FEISHU = "feishu"
SHARED_EVENT, SHARED_TASK = "event", "task"
"""Kinds of attachment. `name` is the title, and `ref` is "start/end" or the deadline, in ISO."""


class MessageKind(StrEnum):
    USER_TEXT = "user_text"
    ASSISTANT_TEXT = "assistant_text"
    BUSINESS_CARD = "business_card"


class Indexed(StrEnum):
    """The kinds under which the search index holds this package's rows."""

    CONVERSATION = "conversation"
    MESSAGE = "message"


class Conversation(InSpace, Model):
    __tablename__ = "conversations"
    __table_args__ = (
        sa.UniqueConstraint("space_id", "source_system", "channel_ref"),
        sa.Index("ix_conversations_latest", "space_id", "archived_at", "active_at", "id"),
    )

    id: Mapped[Id]
    title: Mapped[str]
    source_system: Mapped[str]
    channel_ref: Mapped[str | None]
    """What its source calls it: a chat, a thread, a file, a task."""
    revision: Mapped[int] = mapped_column(default=0)
    """Rises with every change to the timeline, so a page can ask for what it has not seen."""
    state_version: Mapped[int] = mapped_column(default=0)
    """Part of the key of anything cached about it, so a missed cache write cannot mislead."""
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    active_at: Mapped[datetime] = mapped_column(default=clock.now)
    started_by: Mapped[str | None] = refers_to("users.id")
    archived_at: Mapped[datetime | None]
    uses_story_graph: Mapped[bool] = mapped_column(default=True)

    @property
    def project_id(self) -> str | None:
        """A person's own space has their id, and only they start conversations in it."""
        return None if self.space_id == self.started_by else self.space_id


class Message(InSpace, Model):
    __tablename__ = "messages"
    __table_args__ = (
        sa.UniqueConstraint("conversation_id", "source_message_id"),
        sa.UniqueConstraint("conversation_id", "position"),
        sa.Index(None, "conversation_id", "revision"),
        sa.Index("ix_messages_by_source", "workspace_id", "source_system", "sent_at"),
        sa.Index("ix_messages_in_time", "space_id", "sent_at", "position"),
    )

    id: Mapped[Id]
    space_id: Mapped[str] = belongs_to("spaces.id", index=False)
    conversation_id: Mapped[str] = belongs_to("conversations.id", index=False)
    position: Mapped[int]
    """The conversation's revision when this was added."""
    revision: Mapped[int]
    """The conversation's revision when this last changed."""
    kind: Mapped[MessageKind]
    text: Mapped[str]
    version: Mapped[int] = mapped_column(default=1)
    trace_id: Mapped[str]

    source_system: Mapped[str]
    source_message_id: Mapped[str]
    thread_key: Mapped[str | None]
    reply_to: Mapped[str | None]
    sender_id: Mapped[str | None] = refers_to("users.id")
    sender_ref: Mapped[str | None]
    sender_name: Mapped[str | None]
    mentions: Mapped[list[str]] = mapped_column(default=list)
    attachments: Mapped[list[Json]] = mapped_column(default=list)
    raw_payload: Mapped[Json | None]
    sent_at: Mapped[datetime]
    recalled_at: Mapped[datetime | None]
    """When its words were erased: by a recall, or with what they came from."""

    card_type: Mapped[str | None]
    card_ref: Mapped[str | None] = mapped_column(index=True)
    """The id of the row that the card shows."""
    waits_for: Mapped[str | None] = refers_to("users.id")
    """Set while the card belongs in this person's Inbox."""
    waits_until: Mapped[datetime | None]


class EarlierVersion(InWorkspace, Model):
    """What a message said before an edit."""

    __tablename__ = "message_versions"

    message_id: Mapped[str] = belongs_to("messages.id", primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    replaced_at: Mapped[datetime] = mapped_column(default=clock.now)


class Picture(InWorkspace, Model):
    """Its message lists it among its attachments, so that a timeline is drawn without it."""

    __tablename__ = "message_pictures"

    id: Mapped[Id]
    message_id: Mapped[str] = belongs_to("messages.id")
    jpeg: Mapped[bytes] = mapped_column(sa.LargeBinary)


class Reaction(InWorkspace, Model):
    """Someone's emoji on a message. It outlasts its removal, so a late event cannot restore it."""

    __tablename__ = "message_reactions"

    message_id: Mapped[str] = belongs_to("messages.id", primary_key=True)
    sender_ref: Mapped[str] = mapped_column(primary_key=True)
    emoji: Mapped[str] = mapped_column(primary_key=True)
    """As its source names it."""
    sender_id: Mapped[str | None] = refers_to("users.id")
    sender_name: Mapped[str]
    is_removed: Mapped[bool]
    changed_at: Mapped[datetime]


class Provenance(InWorkspace, Model):
    """A row holds words that came, or may have come, from a message."""

    __tablename__ = "message_provenance"

    source_id: Mapped[str] = mapped_column(primary_key=True)
    """No foreign key: a published quote outlives its message, and is copied in turn."""
    copy_id: Mapped[str] = mapped_column(primary_key=True, index=True)
    """The id of a row in any table."""
    conversation_id: Mapped[str | None] = belongs_to("conversations.id")
    """The one that the copy is in, if any."""


@dataclass(frozen=True)
class Sender:
    name: str
    user_id: str | None = None
    ref: str | None = None
    """Their id in the source system."""


@dataclass(frozen=True)
class Attachment:
    kind: str
    ref: str
    name: str = ""


@dataclass(frozen=True)
class Envelope:
    source_system: str
    message_id: str
    """The source's own id, which makes a redelivery harmless."""
    sender: Sender
    text: str
    timestamp: datetime
    channel_ref: str | None = None
    thread_key: str | None = None
    reply_to: str | None = None
    mentions: tuple[str, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    raw_payload: Json | None = None
    pictures: tuple[bytes, ...] = ()
    """As `pictures.prepare` gives them."""
