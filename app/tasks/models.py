from datetime import datetime
from enum import IntEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, Model, refers_to

MAX_SECTIONS = 4


class Priority(IntEnum):
    IMPORTANT_URGENT = 1
    IMPORTANT = 2
    URGENT = 3
    NEITHER = 4


class Task(InSpace, Model):
    __tablename__ = "tasks"

    id: Mapped[Id]
    owner_id: Mapped[str | None] = refers_to("users.id")
    """Whose calendar its blocks go on. In a project's space this makes it a work item."""
    title: Mapped[str]
    priority: Mapped[int] = mapped_column(sa.SmallInteger)
    """As the person chose it. Urgency that comes with time is computed, never stored."""
    deadline_at: Mapped[datetime | None]
    remind_at: Mapped[datetime | None]
    estimated_sections: Mapped[int] = mapped_column(sa.SmallInteger, default=1)
    source_message_ids: Mapped[list[str]] = mapped_column(default=list)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    completed_at: Mapped[datetime | None]
    deleted_at: Mapped[datetime | None]
    """The row stays, so that old cards can name it and a deletion can be undone."""

    version: Mapped[int] = mapped_column()
    __mapper_args__ = {"version_id_col": version}  # noqa: RUF012

    @property
    def is_important(self) -> bool:
        return self.priority in (Priority.IMPORTANT_URGENT, Priority.IMPORTANT)

    @property
    def is_open(self) -> bool:
        return self.completed_at is None and self.deleted_at is None

    @property
    def project_id(self) -> str | None:
        return self.space_id if self.space_id != self.owner_id else None
