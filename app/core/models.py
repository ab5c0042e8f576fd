from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.core.db import InWorkspace, Json, Model
from app.core.queues import Queue

# SQLite only numbers rows by itself in a column declared exactly INTEGER.
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


class WorkStatus(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    DEAD = "dead"


class Work(InWorkspace, Model):
    """A row of the outbox. Its times are real ones, apart from `mock_now`."""

    __tablename__ = "outbox"
    __table_args__ = (
        sa.Index(None, "status", "run_at"),
        sa.Index(None, "ordering_key", "status"),
        sa.Index(None, "timer", "status"),
        # On PostgreSQL, two claims in flight cannot see each other.
        sa.Index(
            "uq_outbox_running_ordering_key",
            "ordering_key",
            unique=True,
            sqlite_where=sa.text("status = 'running'"),
            postgresql_where=sa.text("status = 'running'"),
        ),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    topic: Mapped[str]
    queue: Mapped[Queue]
    payload: Mapped[Json]
    trace_id: Mapped[str] = mapped_column(index=True)
    mock_now: Mapped[datetime | None]
    status: Mapped[WorkStatus] = mapped_column(default=WorkStatus.WAITING)
    run_at: Mapped[datetime]
    """When a waiting row is due, and when a running row's lease ends."""
    owner: Mapped[str | None]
    """The person or the workspace whose share of the queue it uses."""
    ordering_key: Mapped[str | None]
    timer: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    lease: Mapped[str | None]
    last_error: Mapped[str | None]
    created_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]


class AuditEntry(InWorkspace, Model):
    """One step of a trace. It holds ids and states, never people's text."""

    __tablename__ = "audit_entries"

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    trace_id: Mapped[str] = mapped_column(index=True)
    user_id: Mapped[str | None]
    action: Mapped[str]
    subject_id: Mapped[str] = mapped_column(index=True)
    detail: Mapped[Json]
    at: Mapped[datetime]


class InstallationValue(Model):
    __tablename__ = "installation"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
