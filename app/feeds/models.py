from datetime import datetime, time

from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import InWorkspace, Model, belongs_to


class Subscription(InSpace, Model):
    """Where an imported calendar is read from, again and again."""

    __tablename__ = "calendar_subscriptions"

    id: Mapped[str] = belongs_to("imported_calendars.id", primary_key=True)
    encrypted_url: Mapped[str]
    masked_url: Mapped[str]
    etag: Mapped[str | None]
    last_modified: Mapped[str | None]
    refreshed_at: Mapped[datetime] = mapped_column(default=clock.now)
    """When its events were last known to be the source's."""
    tried_at: Mapped[datetime] = mapped_column(default=clock.now)
    problem: Mapped[str | None]
    """Why the last try failed."""
    unread: Mapped[int] = mapped_column(default=0)
    """How many of the source's events could not be read."""


class Feed(InWorkspace, Model):
    __tablename__ = "calendar_feeds"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    key_hash: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class Digest(InWorkspace, Model):
    __tablename__ = "morning_digests"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    enabled: Mapped[bool]
    at: Mapped[time]
    """On the person's clock."""
    settled_until: Mapped[datetime]
    """A digest that was due by then has been sent, or never will be."""
