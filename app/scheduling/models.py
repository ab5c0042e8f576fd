"""Triggers, their previews, and the sessions that track them in a conversation."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, InWorkspace, Json, Model, belongs_to, refers_to
from app.core.i18n import _


class TriggerType(StrEnum):
    IMPORTANT_URGENT_TASK = "important_urgent_task"
    UNFINISHED_FEEDBACK = "unfinished_feedback"
    BLOCK_CLASH = "block_clash"
    DECISION_CHANGED = "decision_changed"


REPAIRS = (TriggerType.BLOCK_CLASH, TriggerType.DECISION_CHANGED)


class TargetType(StrEnum):
    TASK_POOL = "task_pool"
    SCHEDULE_EVENT = "schedule_event"
    CALENDAR = "calendar"
    DECISION = "decision"


class TriggerSource(StrEnum):
    WORKER = "worker"
    REMINDER = "reminder"
    API = "api"
    CHAT = "chat"


UNASKED = (TriggerSource.WORKER, TriggerSource.REMINDER)


class TriggerStatus(StrEnum):
    PENDING = "pending"
    PREVIEW_GENERATED = "preview_generated"
    WAITING_USER_REPLY = "waiting_user_reply"
    CLOSED = "closed"
    FAILED = "failed"


RUNNABLE = (TriggerStatus.PENDING, TriggerStatus.FAILED)
"""A failed trigger runs again when the operator retries its job."""


class GraphDecision(StrEnum):
    SELECT_CANDIDATE = "select_candidate"
    ASK_USER = "ask_user"
    NOTIFY_ONLY = "notify_only"
    CLOSE = "close"


class TriggerFinding(StrEnum):
    NEEDS_TIME = "needs_time"
    NO_ROOM = "no_room"
    OVERDUE = "overdue"
    FINISHED = "task_finished"
    DELETED = "task_deleted"
    PLACED = "already_placed"
    NOT_URGENT = "not_urgent"
    CHANGED = "task_changed"
    WHICH_BLOCK = "which_block"
    NO_BLOCK = "no_block"
    NEEDS_REPAIR = "needs_repair"
    NOTHING_TO_REPAIR = "nothing_to_repair"
    PLANS_CHANGED = "plans_changed"
    GATHERED = "gathered"
    """One of a burst, which shares a plan."""

    @property
    def explanation(self) -> str:
        """For those that close a card."""
        return {
            TriggerFinding.FINISHED: _("This task has been finished, so it needs no time."),
            TriggerFinding.DELETED: _("This task has been deleted or is no longer yours."),
            TriggerFinding.PLACED: _("This task is already on your calendar."),
            TriggerFinding.NOT_URGENT: _("This task is not both important and urgent at present."),
            TriggerFinding.CHANGED: _(
                "The task's deadline or length has changed since this was suggested."
            ),
            TriggerFinding.NOTHING_TO_REPAIR: _(
                "This has been sorted out, so nothing needs to move."
            ),
            TriggerFinding.PLANS_CHANGED: _("Your plans have changed since this was suggested."),
        }[self]


class SessionStatus(StrEnum):
    WAITING_USER_REPLY = "waiting_user_reply"
    RERUNNING = "rerunning"
    READY_PREVIEW = "ready_preview"
    APPLIED = "applied"
    IGNORED = "ignored"
    EXPIRED = "expired"
    FAILED = "failed"


class Trigger(InSpace, Model):
    """One reason to run the graph, in the space of the person whose time it is."""

    __tablename__ = "active_schedule_triggers"

    id: Mapped[Id]
    trigger_type: Mapped[TriggerType]
    target_type: Mapped[TargetType]
    target_id: Mapped[str | None]
    task_id: Mapped[str | None] = belongs_to("tasks.id")
    """None while it asks which block was left unfinished. A repair has the first of its tasks."""
    task_version: Mapped[int] = mapped_column(default=0)
    """The version of the task that the graph saw. A "no" holds until that changes."""
    task_terms: Mapped[str] = mapped_column(default="")
    """Its deadline and length then. A card is out of date once those change."""
    open_for: Mapped[str | None] = mapped_column(unique=True)
    """Its `subject` while this trigger is pending or its card waits, so there is only one."""
    facts: Mapped[Json | None]
    """A repair's `Damage`."""
    source: Mapped[TriggerSource]
    status: Mapped[TriggerStatus] = mapped_column(default=TriggerStatus.PENDING)
    decision: Mapped[GraphDecision | None]
    finding: Mapped[TriggerFinding | None]
    answered: Mapped[bool] = mapped_column(default=False)
    """The person confirmed or ignored its card. Taking the block away again is a "no" too."""
    conversation_id: Mapped[str | None] = refers_to("conversations.id")
    preview_id: Mapped[str | None] = refers_to("proposals.id")
    trace_id: Mapped[str]
    mocked: Mapped[bool] = mapped_column(default=lambda: clock.mocked() is not None)
    """It was made under `mock_now`, so the real clock says nothing about it."""
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    @property
    def is_repair(self) -> bool:
        return self.trigger_type in REPAIRS

    @property
    def is_gathered(self) -> bool:
        return self.finding is TriggerFinding.GATHERED

    @property
    def is_on_another_clock(self) -> bool:
        return self.mocked and clock.mocked() is None

    @property
    def subject(self) -> str | None:
        """What has one card at a time: a task, or a person's repair of one target."""
        return f"{self.space_id}:{self.target_id}" if self.is_repair else self.task_id

    @property
    def is_asking(self) -> bool:
        return self.status is TriggerStatus.WAITING_USER_REPLY

    @property
    def makeup_for(self) -> str | None:
        return self.target_id if self.target_type is TargetType.SCHEDULE_EVENT else None


class TriggerKey(InWorkspace, Model):
    """Every idempotency key that a trigger has answered to."""

    __tablename__ = "active_schedule_trigger_keys"

    user_id: Mapped[str] = belongs_to("users.id", primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    trigger_id: Mapped[str] = belongs_to("active_schedule_triggers.id")


class Preview(InSpace, Model):
    """What a card says about a proposal. Status, expiry and arguments are the proposal's."""

    __tablename__ = "active_schedule_previews"

    id: Mapped[str] = belongs_to("proposals.id", primary_key=True)
    trigger_id: Mapped[str] = belongs_to("active_schedule_triggers.id")
    why_now: Mapped[str]
    explanation: Mapped[str]
    candidates: Mapped[list[Json]]
    selected_candidate_id: Mapped[str]
    selected_by: Mapped[str]
    fallback_used: Mapped[bool]


class SchedulingSession(InSpace, Model):
    """Where a trigger stands in its conversation, which decides who answers the next message."""

    __tablename__ = "active_schedule_sessions"

    id: Mapped[Id]
    conversation_id: Mapped[str] = belongs_to("conversations.id")
    trigger_id: Mapped[str] = belongs_to("active_schedule_triggers.id", index=False, unique=True)
    current_preview_id: Mapped[str | None] = refers_to("proposals.id")
    status: Mapped[SessionStatus]
    state_json: Mapped[Json] = mapped_column(default=dict)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    updated_at: Mapped[datetime] = mapped_column(default=clock.now, onupdate=clock.now)
