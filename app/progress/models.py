from datetime import datetime, time
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, Model, belongs_to, refers_to


class FollowUp(InSpace, Model):
    """What Canmou does for a project by itself."""

    __tablename__ = "project_follow_ups"

    space_id: Mapped[str] = belongs_to("spaces.id", primary_key=True)
    lead_id: Mapped[str | None] = refers_to("users.id")
    """Only if one was chosen."""
    chase: Mapped[bool] = mapped_column(default=False)
    report_day: Mapped[int] = mapped_column(default=0)
    """From 1 for Monday, or 0 for no weekly report."""
    report_time: Mapped[time] = mapped_column(default=time(17))
    report_by: Mapped[str | None] = refers_to("users.id")
    """Who approved the weekly report. It is on their clock and in their language."""
    report_due_at: Mapped[datetime | None]
    report_digest: Mapped[str] = mapped_column(default="")
    """Of the last one that was posted."""
    warned: Mapped[list[str]] = mapped_column(default=list)
    """The decisions whose date the lead has been warned about."""


class ChaseAnswer(StrEnum):
    DONE = "done"
    BLOCKED = "blocked"
    NEW_DATE = "new_date"
    OBSOLETE = "obsolete"
    """Not the owner's answer: the item has changed, or the question was taken back."""


class Chase(InSpace, Model):
    """A question about one work item, in the space of the owner who was asked."""

    __tablename__ = "chases"

    id: Mapped[Id]
    batch_id: Mapped[str] = mapped_column(index=True)
    """The same for all the items of one message."""
    task_id: Mapped[str] = belongs_to("tasks.id")
    asked_by: Mapped[str | None] = refers_to("users.id")
    """None when Canmou asked by itself."""
    deadline_at: Mapped[datetime | None]
    was_overdue: Mapped[bool]
    was_blocked: Mapped[bool]
    """With `deadline_at` and `was_overdue`, the item's state when asked.

    An answer updates those two.
    """
    answer: Mapped[ChaseAnswer | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
