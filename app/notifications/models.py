from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from app.core import clock
from app.core.db import Id, InWorkspace, Model, belongs_to


class NoticeStatus(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    FAILED = "failed"
    """The last attempt failed, and another will follow."""
    DEAD = "dead"
    SKIPPED = "skipped"


UNSETTLED = (NoticeStatus.PENDING, NoticeStatus.FAILED)


class WebhookTest(StrEnum):
    SUCCESS = "success"
    FAILED = "failed"


class Notification(InWorkspace, Model):
    __tablename__ = "notification_records"

    id: Mapped[Id]
    user_id: Mapped[str] = belongs_to("users.id")
    subject_id: Mapped[str] = mapped_column(unique=True)
    """The row that it is about, which gets one notice."""
    event: Mapped[str]
    title: Mapped[str]
    summary: Mapped[str]
    action_text: Mapped[str]
    action_path: Mapped[str]
    trace_id: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    expires_at: Mapped[datetime | None]

    status: Mapped[NoticeStatus] = mapped_column(default=NoticeStatus.PENDING)
    attempt_count: Mapped[int] = mapped_column(default=0)
    last_error: Mapped[str | None]
    sent_at: Mapped[datetime | None]


class Webhook(InWorkspace, Model):
    __tablename__ = "feishu_webhooks"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    encrypted_url: Mapped[str]
    encrypted_secret: Mapped[str | None]
    enabled: Mapped[bool] = mapped_column(default=True)
    last_test_status: Mapped[str | None]
    last_test_error: Mapped[str | None]
    last_test_at: Mapped[datetime | None]
