from datetime import datetime
from enum import IntEnum, StrEnum

import sqlalchemy as sa
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, InWorkspace, Model, belongs_to, refers_to

MAX_SECTIONS = 4
"""Of one sitting."""
MAX_TOTAL_SECTIONS = 2000


class Priority(IntEnum):
    IMPORTANT_URGENT = 1
    IMPORTANT = 2
    URGENT = 3
    NEITHER = 4


IMPORTANT = (Priority.IMPORTANT_URGENT, Priority.IMPORTANT)


class Status(StrEnum):
    TO_DO = "to_do"
    IN_PROGRESS = "in_progress"
    BLOCKED = "blocked"
    DONE = "done"


class Plan(InSpace, Model):
    """A goal, whose items are tasks in the same space."""

    __tablename__ = "plans"
    __table_args__ = (sa.Index("ix_plans_newest", "space_id", "id"),)

    id: Mapped[Id]
    owner_id: Mapped[str | None] = refers_to("users.id")
    title: Mapped[str]
    deadline_at: Mapped[datetime | None]
    source_message_ids: Mapped[list[str]] = mapped_column(default=list)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    @property
    def project_id(self) -> str | None:
        return self.space_id if self.space_id != self.owner_id else None


class Task(InSpace, Model):
    __tablename__ = "tasks"
    __table_args__ = (
        sa.Index("ix_tasks_by_state", "space_id", "completed_at", "deadline_at"),
        sa.Index("ix_tasks_by_deadline", "space_id", "deadline_at"),
        # Looking for a word among finished tasks reads this, and not their rows.
        sa.Index(
            "ix_tasks_finished",
            "space_id",
            "completed_at",
            "title",
            sqlite_where=sa.text("completed_at IS NOT NULL"),
            postgresql_where=sa.text("completed_at IS NOT NULL"),
        ),
    )

    id: Mapped[Id]
    owner_id: Mapped[str | None] = refers_to("users.id")
    """Whose calendar its blocks go on. In a project's space this makes it a work item."""
    title: Mapped[str]
    priority: Mapped[int] = mapped_column(sa.SmallInteger)
    """As the person chose it. Urgency that comes with time is computed, never stored."""
    deadline_at: Mapped[datetime | None]
    remind_at: Mapped[datetime | None]
    estimated_sections: Mapped[int] = mapped_column(sa.SmallInteger, default=1)
    """One sitting."""
    total_sections: Mapped[int] = mapped_column(
        default=lambda row: row.get_current_parameters()["estimated_sections"], server_default="1"
    )
    """The whole effort."""
    done_sections: Mapped[int] = mapped_column(default=0, server_default="0")
    counted_until: Mapped[datetime | None]
    """When its owner last said how much is left.

    Blocks begun by then add nothing to `done_sections`.
    """
    description: Mapped[str] = mapped_column(default="", server_default="")
    blocked_reason: Mapped[str] = mapped_column(default="", server_default="")
    depends_on: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """The tasks of its space that it waits for. One that is finished or gone holds nothing up."""
    splittable: Mapped[bool] = mapped_column(default=False)
    """The week planner may give it several shorter blocks."""
    plan_id: Mapped[str | None] = refers_to("plans.id")
    position: Mapped[int] = mapped_column(default=0)
    """Its place among its plan's items."""
    source_message_ids: Mapped[list[str]] = mapped_column(default=list)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    open_status: Mapped[Status] = mapped_column(default=Status.TO_DO)
    """Its status until it is done, and again if it is reopened."""
    completed_at: Mapped[datetime | None]
    deleted_at: Mapped[datetime | None]
    """The row stays, so that old cards can name it and a deletion can be undone."""

    set_aside_version: Mapped[int | None]
    """The task's version when its owner unscheduled it. No time is suggested until it changes."""

    version: Mapped[int] = mapped_column()
    __mapper_args__ = {"version_id_col": version}  # noqa: RUF012

    @property
    def is_important(self) -> bool:
        return self.priority in IMPORTANT

    @property
    def is_long(self) -> bool:
        return self.total_sections > self.estimated_sections

    @property
    def left_sections(self) -> int:
        """An open task has something left, even when its estimate is used up."""
        return max(self.total_sections - self.done_sections, 1)

    @property
    def is_overdue(self) -> bool:
        return self.deadline_at is not None and self.deadline_at <= clock.now()

    @property
    def next_sitting(self) -> int:
        return min(self.estimated_sections, self.left_sections)

    @property
    def status(self) -> Status:
        return Status.DONE if self.completed_at else self.open_status

    @hybrid_property
    def is_open(self) -> bool:
        return self.completed_at is None and self.deleted_at is None

    @is_open.inplace.expression
    @classmethod
    def _is_open(cls) -> sa.ColumnElement[bool]:
        return cls.completed_at.is_(None) & cls.deleted_at.is_(None)

    @property
    def project_id(self) -> str | None:
        return self.space_id if self.space_id != self.owner_id else None


class AboutTask(InSpace):
    """It stays in the space where it was written, even if its task moves to another."""

    id: Mapped[Id]
    task_id: Mapped[str] = belongs_to("tasks.id")
    user_id: Mapped[str | None] = refers_to("users.id")
    """Who wrote or did it. None for Canmou itself."""
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class HistoryEntry(AboutTask, Model):
    """A task's status, owner and deadline on either side of a change to any of them."""

    __tablename__ = "task_history"

    status: Mapped[Status]
    status_before: Mapped[Status | None]
    """None when the task was created."""
    owner_id: Mapped[str | None] = refers_to("users.id")
    owner_before_id: Mapped[str | None] = refers_to("users.id")
    deadline_at: Mapped[datetime | None]
    deadline_before: Mapped[datetime | None]
    blocked_reason: Mapped[str]


class Comment(AboutTask, Model):
    __tablename__ = "task_comments"

    text: Mapped[str]


class TaskLink(AboutTask, Model):
    __tablename__ = "task_links"

    url: Mapped[str]
    title: Mapped[str]


class FreedBlock(InSpace, Model):
    """A block that finishing its task took off the calendar. The id and version are the event's."""

    __tablename__ = "freed_blocks"

    id: Mapped[Id]
    task_id: Mapped[str] = belongs_to("tasks.id")
    title: Mapped[str | None]
    """None if it had its task's title."""
    location: Mapped[str]
    start: Mapped[datetime]
    end: Mapped[datetime]
    all_day: Mapped[bool]
    busy: Mapped[bool]
    pinned: Mapped[bool]
    remind_before: Mapped[int | None]
    task_source_type: Mapped[str | None]
    makeup_for_event_id: Mapped[str | None] = refers_to("schedule_events.id")
    active_preview_id: Mapped[str | None] = refers_to("proposals.id")
    version: Mapped[int]
    shared_with: Mapped[list[str]]
    """Occurrences that overlapped it when it was freed. They do not stop its return."""


class ReminderAnswer(StrEnum):
    DONE = "done"
    SNOOZED = "snoozed"
    DISMISSED = "dismissed"
    OBSOLETE = "obsolete"
    """Not the person's answer: what it was about has moved or gone."""


class Reminder(InSpace, Model):
    """A reminder that has been given, in the space of the person who got it."""

    __tablename__ = "reminders"
    __table_args__ = (sa.Index(None, "subject_id", "due_at"),)

    id: Mapped[Id]
    task_id: Mapped[str | None] = belongs_to("tasks.id")
    subject_id: Mapped[str]
    """The id of the task, or of the event's occurrence."""
    title: Mapped[str]
    due_at: Mapped[datetime]
    starts_at: Mapped[datetime | None]
    """When the event begins."""
    given_at: Mapped[datetime] = mapped_column(default=clock.now)
    answer: Mapped[ReminderAnswer | None]
    snoozed_until: Mapped[datetime | None]


class EventAlarm(InWorkspace, Model):
    """The next time that one of a person's events reminds them."""

    __tablename__ = "event_alarms"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    due_at: Mapped[datetime]
