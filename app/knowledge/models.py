from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model, belongs_to, refers_to

INDEXED = "knowledge"


class Entry(InSpace, Model):
    __tablename__ = "knowledge_entries"
    __table_args__ = (sa.Index("ix_knowledge_entries_newest", "space_id", "id"),)

    id: Mapped[Id]
    space_id: Mapped[str] = belongs_to("spaces.id", index=False)
    title: Mapped[str]
    body: Mapped[str]
    version: Mapped[int] = mapped_column(default=1)
    edited_by: Mapped[str | None] = refers_to("users.id")
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    edited_at: Mapped[datetime] = mapped_column(default=clock.now)


class EarlierEntry(InWorkspace, Model):
    """What an entry said before an edit."""

    __tablename__ = "knowledge_versions"

    entry_id: Mapped[str] = belongs_to("knowledge_entries.id", primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    body: Mapped[str]
    edited_by: Mapped[str | None] = refers_to("users.id")
    edited_at: Mapped[datetime]


class Insight(InSpace, Model):
    """A record that some of an entry's text came from the graph or a chat. It holds no text."""

    __tablename__ = "knowledge_insights"
    __table_args__ = (sa.UniqueConstraint("space_id", "digest"),)

    id: Mapped[Id]
    entry_id: Mapped[str] = belongs_to("knowledge_entries.id")
    version: Mapped[int]
    proposal_id: Mapped[str | None] = refers_to("proposals.id")
    key: Mapped[str] = mapped_column(index=True)
    digest: Mapped[str]
    origin: Mapped[Json]
    """An `entries.InsightOrigin`."""
    echoes: Mapped[list[str]]
    """Digests of the lines that only repeat their sources, and so are no evidence."""
    kept_at: Mapped[datetime] = mapped_column(default=clock.now)
