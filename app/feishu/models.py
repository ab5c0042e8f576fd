from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.core import clock
from app.core.db import Id, InWorkspace, Model, belongs_to, refers_to

SOURCE = "feishu"
"""The `source_system` of its conversations and messages."""


class Mode(StrEnum):
    WEBSOCKET = "websocket"
    CALLBACK = "callback"


class Health(StrEnum):
    CONNECTING = "connecting"
    CONNECTED = "connected"
    FAILED = "failed"


class Bot(InWorkspace, Model):
    """A workspace's Feishu or Lark app."""

    __tablename__ = "feishu_bots"
    __table_args__ = (sa.UniqueConstraint("workspace_id"),)

    id: Mapped[Id]
    app_id: Mapped[str] = mapped_column(unique=True)
    encrypted_secret: Mapped[str]
    encrypted_verification_token: Mapped[str | None]
    encrypted_encrypt_key: Mapped[str | None]
    mode: Mapped[Mode]
    base_url: Mapped[str]
    trusted: Mapped[bool]
    """The operator saved it, so it may be at a private address."""
    revision: Mapped[int] = mapped_column(default=1)
    """Raising it makes the long connection start again."""

    open_id: Mapped[str | None]
    name: Mapped[str | None]
    tenant_key: Mapped[str | None]

    health: Mapped[Health] = mapped_column(default=Health.CONNECTING)
    last_error: Mapped[str | None]
    holder: Mapped[str | None]
    """The process that has the long connection, until `held_until`."""
    held_until: Mapped[datetime | None]
    heard_at: Mapped[datetime | None]
    """When the long connection was last known to work, which is where a gap begins."""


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
    greeted: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=clock.real_now)


class Person(InWorkspace, Model):
    """Someone in Feishu. One from another tenant has no user, and so can cause no write."""

    __tablename__ = "feishu_people"
    __table_args__ = (sa.UniqueConstraint("bot_id", "open_id"),)

    id: Mapped[Id]
    bot_id: Mapped[str] = belongs_to("feishu_bots.id", index=False)
    open_id: Mapped[str]
    name: Mapped[str]
    user_id: Mapped[str | None] = refers_to("users.id")


class Recall(InWorkspace, Model):
    """A message that was recalled. The news can overtake the message, and even its chat."""

    __tablename__ = "feishu_recalls"

    bot_id: Mapped[str] = belongs_to("feishu_bots.id", primary_key=True)
    message_id: Mapped[str] = mapped_column(primary_key=True)
