"""The supervisor's settings, heartbeat plans, reviews and suggestions. Each is one person's."""

from datetime import datetime, time
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model, belongs_to, refers_to
from app.story.models import BY_RULES

RULES = BY_RULES
"""The `connection_id` that chooses the built-in reader, and so the `made_by` of its reviews."""


class Feedback(StrEnum):
    """Where an automatic result is announced. It is never both."""

    PANEL = "panel"
    NOTIFICATION = "notification"


class Preferences(InWorkspace, Model):
    __tablename__ = "supervisor_settings"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    enabled: Mapped[bool] = mapped_column(default=False)
    watched: Mapped[Json | None]
    """The saved `scopes.ChosenScope`."""
    connection_id: Mapped[str | None]
    """None follows the default model, and `RULES` uses none. A deleted one stays named."""
    batch_lines: Mapped[int] = mapped_column(default=50)
    batch_characters: Mapped[int] = mapped_column(default=6000)
    feedback: Mapped[Feedback] = mapped_column(default=Feedback.PANEL)
    pinned_id: Mapped[str | None]
    """The conversation, task or plan that the feedback panel stays on."""


class HeartbeatMode(StrEnum):
    SUGGEST = "suggest"
    UPDATE = "update"


class Heartbeat(InSpace, Model):
    __tablename__ = "heartbeat_plans"

    id: Mapped[Id]
    name: Mapped[str]
    project_ids: Mapped[list[str]] = mapped_column(default=list)
    """Empty means global."""
    weekday: Mapped[int | None]
    """None means daily, and Monday is 0."""
    at: Mapped[time]
    timezone: Mapped[str]
    quiet_minutes: Mapped[int | None]
    """It also runs once a project's talk has paused for this long."""
    window_days: Mapped[int]
    retention_days: Mapped[int]
    mode: Mapped[HeartbeatMode]
    next_run_at: Mapped[datetime | None]
    """None while it is paused."""
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class ReviewStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    PAUSED = "paused"
    COMPLETED = "completed"
    PARTIAL = "partial"
    NO_CHANGE = "no_change"
    CANCELLED = "cancelled"
    FAILED = "failed"
    SKIPPED = "skipped"
    """A heartbeat fell due while another review ran."""


class ReviewStage(StrEnum):
    COUNTING = "counting"
    READING = "reading"
    MERGING = "merging"
    """What was read is checked against its sources, and set beside the previous result."""
    PUBLISHING = "publishing"
    SUGGESTING = "suggesting"
    FINISHED = "finished"


class Cause(StrEnum):
    MANUAL = "manual"
    SCHEDULED = "scheduled"
    TALK_PAUSED = "talk_paused"
    RUN_NOW = "run_now"


class Review(InSpace, Model):
    __tablename__ = "reviews"
    __table_args__ = (sa.Index("ix_reviews_newest", "space_id", "id"),)

    id: Mapped[Id]
    cause: Mapped[Cause]
    heartbeat_id: Mapped[str | None] = refers_to("heartbeat_plans.id")
    scope: Mapped[Json]
    """A `scopes.FrozenScope`."""
    afresh: Mapped[bool] = mapped_column(default=False)
    """It reads sources again even if they are unchanged."""
    status: Mapped[ReviewStatus] = mapped_column(default=ReviewStatus.QUEUED)
    stage: Mapped[ReviewStage] = mapped_column(default=ReviewStage.COUNTING)
    stopping: Mapped[ReviewStatus | None]
    """`PAUSED` or `CANCELLED`, from when that is asked for until the current batch is over."""
    busy_for: Mapped[str | None] = mapped_column(unique=True)
    """The person's id while it is queued, running or stopping, so that they have one at most."""
    attempts: Mapped[int] = mapped_column(default=1)
    """How often it was started or continued."""
    encrypted_connection: Mapped[str | None]
    """The model as it was when this attempt began."""
    made_by: Mapped[str] = mapped_column(default=RULES)
    cursor: Mapped[Json | None]

    to_read: Mapped[int] = mapped_column(default=0)
    read: Mapped[int] = mapped_column(default=0)
    batches: Mapped[int] = mapped_column(default=0)
    found: Mapped[int] = mapped_column(default=0)
    model_calls: Mapped[int] = mapped_column(default=0)
    dropped_quotes: Mapped[int] = mapped_column(default=0)
    omitted: Mapped[int] = mapped_column(default=0)
    """Sources whose conversation was deleted meanwhile."""
    missed_spaces: Mapped[list[str]] = mapped_column(default=list)
    """Spaces of the scope that could not be read, which makes it partial."""

    marks_before: Mapped[Json | None]
    """The marks of the person's previous result for these spaces: what lies past them is new."""
    marks: Mapped[Json | None]
    """Set on publishing. Its result is the story store as cut by these."""
    error: Mapped[str | None]
    error_detail: Mapped[str | None]
    suggestion_error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    finished_at: Mapped[datetime | None]

    @property
    def is_suggesting_again(self) -> bool:
        """It has ended, and its failed suggestions are being tried once more."""
        return self.stage is ReviewStage.SUGGESTING and self.finished_at is not None


class SuggestionKind(StrEnum):
    MEMORY = "memory"
    TASK = "task"


class SuggestionVerdict(StrEnum):
    PENDING = "pending"
    CONFIRMED = "confirmed"
    DONE = "done"
    IGNORED = "ignored"


class Suggestion(InSpace, Model):
    __tablename__ = "suggestions"
    __table_args__ = (sa.UniqueConstraint("space_id", "kind", "event_id"),)

    id: Mapped[Id]
    review_id: Mapped[str | None] = refers_to("reviews.id")
    kind: Mapped[SuggestionKind]
    text: Mapped[str]
    confidence: Mapped[float]
    salience: Mapped[float]
    event_id: Mapped[str] = belongs_to("story_events.id")
    """Its evidence. The same thing is suggested again only for a newer event."""
    verdict: Mapped[SuggestionVerdict] = mapped_column(default=SuggestionVerdict.PENDING)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
