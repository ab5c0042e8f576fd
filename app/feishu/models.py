"""The Feishu app, its chats and people, and how far each person's things are synced."""

from datetime import date, datetime
from enum import StrEnum
from typing import ClassVar

import sqlalchemy as sa
from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from app.conversations.models import FEISHU
from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model, belongs_to, refers_to

SOURCE = FEISHU
"""The `source_system` of its conversations and messages."""

_TASK = sa.text("kind = 'task'")


class ConnectionMode(StrEnum):
    WEBSOCKET = "websocket"
    CALLBACK = "callback"


class BotHealth(StrEnum):
    CONNECTING = "connecting"
    CONNECTED = "connected"
    FAILED = "failed"


class Bot(InWorkspace, Model):
    """A workspace's Feishu or Lark app. The row outlasts a disconnection, and so do its links."""

    __tablename__ = "feishu_bots"
    __table_args__ = (
        sa.UniqueConstraint("workspace_id"),
        sa.Index(
            "uq_feishu_bots_connected_app_id",
            "app_id",
            unique=True,
            sqlite_where=sa.text("disconnected_at IS NULL"),
            postgresql_where=sa.text("disconnected_at IS NULL"),
        ),
    )

    id: Mapped[Id]
    app_id: Mapped[str]
    encrypted_secret: Mapped[str]
    encrypted_verification_token: Mapped[str | None]
    encrypted_encrypt_key: Mapped[str | None]
    mode: Mapped[ConnectionMode]
    base_url: Mapped[str]
    trusted: Mapped[bool]
    """The operator saved it, so it may be at a private address."""
    revision: Mapped[int] = mapped_column(default=1)
    """Raising it makes the long connection start again."""
    disconnected_at: Mapped[datetime | None]

    open_id: Mapped[str | None]
    name: Mapped[str | None]
    tenant_key: Mapped[str | None]

    health: Mapped[BotHealth] = mapped_column(default=BotHealth.CONNECTING)
    last_error: Mapped[str | None]
    holder: Mapped[str | None]
    """The process that has the long connection, until `held_until`."""
    held_until: Mapped[datetime | None]
    heard_at: Mapped[datetime | None]
    """When the long connection was last known to work, which is where a gap begins."""


CONNECTED = Bot.disconnected_at.is_(None)


class Chat(InWorkspace, Model):
    """A group, which has a project, or one person's direct messages."""

    __tablename__ = "feishu_chats"
    __table_args__ = (sa.UniqueConstraint("bot_id", "chat_id"),)

    id: Mapped[Id]
    bot_id: Mapped[str] = belongs_to("feishu_bots.id", index=False)
    chat_id: Mapped[str]
    project_id: Mapped[str | None] = belongs_to("projects.id")
    conversation_id: Mapped[str | None] = refers_to("conversations.id")
    paused: Mapped[bool] = mapped_column(default=False)
    pauses: Mapped[list[Json]] = mapped_column(default=list)
    """Each has `began` and, once resumed, `ended`, in Feishu's milliseconds."""
    greeted: Mapped[bool] = mapped_column(default=False)
    name: Mapped[str | None]
    """What Feishu calls the group. Its project may have been renamed here since."""
    ended_at: Mapped[datetime | None]
    """When the bot was removed, or the group disbanded."""
    purged_at: Mapped[datetime | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.real_now)


class Person(InWorkspace, Model):
    """Someone in Feishu. One from another tenant has no user, and so can cause no write."""

    __tablename__ = "feishu_people"
    __table_args__ = (sa.UniqueConstraint("bot_id", "open_id"),)

    id: Mapped[Id]
    bot_id: Mapped[str] = belongs_to("feishu_bots.id", index=False)
    open_id: Mapped[str]
    former_app_id: Mapped[str | None]
    """Set while the workspace uses another app, in which `open_id` means nothing."""
    name: Mapped[str]
    user_id: Mapped[str | None] = refers_to("users.id")
    wrong_codes: Mapped[int] = mapped_column(default=0)
    wrong_code_at: Mapped[datetime | None]


class Seat(InWorkspace, Model):
    """Someone's place in a group. It outlasts their leaving, so old messages cannot undo that."""

    __tablename__ = "feishu_seats"

    chat_id: Mapped[str] = belongs_to("feishu_chats.id", primary_key=True)
    person_id: Mapped[str] = belongs_to("feishu_people.id", primary_key=True, index=True)
    taken: Mapped[bool]
    changed_at: Mapped[datetime] = mapped_column(default=clock.real_now)


class Purpose(StrEnum):
    SIGN_IN = "sign_in"
    LINK = "link"


class Ticket(InWorkspace, Model):
    """A sign-in link or a linking code that is still unused. Its secret is not stored."""

    __tablename__ = "feishu_tickets"

    id: Mapped[Id]
    user_id: Mapped[str] = belongs_to("users.id")
    purpose: Mapped[Purpose]
    digest: Mapped[str] = mapped_column(index=True)
    expires_at: Mapped[datetime]


class Recall(InWorkspace, Model):
    """A message that was recalled. The news can overtake the message, and even its chat."""

    __tablename__ = "feishu_recalls"

    bot_id: Mapped[str] = belongs_to("feishu_bots.id", primary_key=True)
    message_id: Mapped[str] = mapped_column(primary_key=True)


class Copy(InWorkspace, Model):
    """A timeline entry as it was sent to Feishu."""

    __tablename__ = "feishu_copies"
    __table_args__ = (Index("ix_feishu_copies_order", "bot_id", "position"),)

    entry_id: Mapped[str] = belongs_to("messages.id", primary_key=True)
    bot_id: Mapped[str] = belongs_to("feishu_bots.id")
    feishu_message_id: Mapped[str] = mapped_column(index=True)
    position: Mapped[int] = mapped_column(server_default="0")
    """The order of sending, across conversations. It is 0 in what the first release sent."""


class Grant(InWorkspace, Model):
    """A person has connected Feishu. The row outlasts its tokens, to show that consent was lost."""

    __tablename__ = "feishu_grants"
    FORGOTTEN: ClassVar[Json] = {"encrypted_access_token": "", "encrypted_refresh_token": ""}

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    open_id: Mapped[str]
    encrypted_access_token: Mapped[str]
    encrypted_refresh_token: Mapped[str]
    renew_at: Mapped[datetime]
    claimed_until: Mapped[datetime | None]
    """A worker is spending the refresh token."""

    @property
    def is_lost(self) -> bool:
        return not self.encrypted_access_token


class Usage(Model):
    """The calls of one month that count against Feishu's quota."""

    __tablename__ = "feishu_usage"

    workspace_id: Mapped[str] = belongs_to("workspaces.id", primary_key=True)
    month: Mapped[date] = mapped_column(primary_key=True)
    calls: Mapped[int]
    spent: Mapped[bool]
    """Feishu refused the latest of them for want of quota."""


class SyncKind(StrEnum):
    EVENT = "event"
    TASK = "task"


class SyncState(InWorkspace, Model):
    """How far one kind of a person's things has been read. It outlasts a disconnection."""

    __tablename__ = "feishu_sync_states"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    kind: Mapped[SyncKind] = mapped_column(primary_key=True)
    remote_id: Mapped[str | None] = mapped_column(index=True)
    """What holds them in Feishu, such as a calendar."""
    subscribed: Mapped[bool] = mapped_column(default=False)
    cursor: Mapped[str | None]
    cues: Mapped[int] = mapped_column(default=0)
    """How many reasons to read Feishu have come since the last reading began."""
    cued_at: Mapped[datetime | None]
    """The time of the latest change that Feishu has announced since then."""
    announced: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """Feishu's ids of single things that are to be read."""
    sends_own: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    """The person has chosen to have their own tasks in Feishu too."""
    synced_at: Mapped[datetime | None]
    problem: Mapped[str | None]
    unread: Mapped[list[str]] = mapped_column(default=list)
    """Feishu's ids of what could not be understood."""


class SyncLink(InWorkspace, Model):
    """One thing here and its copy in Feishu.

    `seen`, `agreed`, `remote` and `sending` hold a digest of each field, and so none of its words.
    They are empty for a thing that does not exist.
    """

    __tablename__ = "feishu_links"
    __table_args__ = (
        sa.UniqueConstraint("user_id", "kind", "local_id"),
        sa.Index(
            "uq_feishu_links_task",
            "local_id",
            unique=True,
            sqlite_where=_TASK,
            postgresql_where=_TASK,
        ),
    )

    id: Mapped[Id]
    user_id: Mapped[str] = belongs_to("users.id", index=False)
    kind: Mapped[SyncKind]
    local_id: Mapped[str]
    """No foreign key: the link is how a deletion is noticed."""
    remote_id: Mapped[str | None] = mapped_column(index=True)
    born_here: Mapped[bool]

    seen: Mapped[Json]
    """Our side, since `changed_at`."""
    changed_at: Mapped[datetime]
    agreed: Mapped[Json]
    """Our side, as far as Feishu has it."""
    remote: Mapped[Json]
    """Feishu's side, as last known. It differs from `agreed` where Feishu rewords what it gets."""
    sending: Mapped[Json | None]
    """A write whose outcome is not known."""
    salt: Mapped[str]
    """Part of the idempotency key. It changes when the thing must be made anew."""
    memo: Mapped[Json | None]
    """What Feishu does not know of it: a block's task, or the version of a task that was seen."""
    problem: Mapped[str | None]
    """Why Feishu refused it. It waits for another change."""

    @property
    def is_pending(self) -> bool:
        return self.seen != self.agreed or self.sending is not None
