from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from app.accounts.models import InSpace
from app.core import clock
from app.core.db import Id, Json, Model, belongs_to, refers_to


class Mode(StrEnum):
    CHAT = "chat"
    PLAN = "plan"
    CLARIFY = "clarify"
    DRAFT_READY = "draft_ready"
    EXECUTE = "execute"


class RunStatus(StrEnum):
    QUEUED = "queued"
    DONE = "done"
    FAILED = "failed"


class Stage(StrEnum):
    CLARIFYING = "clarifying"
    """A need is being talked through, or a question waits for its answer."""
    DRAFT = "draft"
    EXECUTING = "executing"
    DONE = "done"


class Draft(InSpace, Model):
    """A need, written up after a yes. It becomes a plan only when someone kicks it off."""

    __tablename__ = "drafts"

    id: Mapped[Id]
    conversation_id: Mapped[str] = belongs_to("conversations.id")
    user_id: Mapped[str] = belongs_to("users.id")
    content: Mapped[Json]
    """A `drafts.DraftContent`."""
    proposal_id: Mapped[str | None] = refers_to("proposals.id")
    """The card of its latest kick-off."""
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class Topic(InSpace, Model):
    """One subject in a conversation. A group may have several open at once."""

    __tablename__ = "topics"
    __table_args__ = (
        sa.Index(None, "conversation_id", "thread_key"),
        sa.Index("ix_topics_latest", "workspace_id", "updated_at"),
        sa.Index("ix_topics_by_stage", "user_id", "stage", "updated_at", "id"),
    )

    id: Mapped[Id]
    conversation_id: Mapped[str] = belongs_to("conversations.id", index=False)
    thread_key: Mapped[str] = mapped_column(default="")
    """The source's id of the message that its thread hangs from."""
    user_id: Mapped[str | None] = refers_to("users.id")
    """Who raised it."""
    title: Mapped[str] = mapped_column(default="")
    mode: Mapped[Mode]
    stage: Mapped[Stage | None]
    """None while it is only talk, or a plain command."""
    readiness: Mapped[float] = mapped_column(default=0.0)
    draft_id: Mapped[str | None] = refers_to("drafts.id")
    plan_id: Mapped[str | None] = refers_to("plans.id")
    state: Mapped[Json]
    """A `topics.TopicState`."""
    updated_at: Mapped[datetime] = mapped_column(default=clock.now)


class Run(InSpace, Model):
    """One turn. It names messages by id and quotes none, so a recall leaves nothing here."""

    __tablename__ = "runs"
    __table_args__ = (
        sa.Index("ix_runs_newest", "workspace_id", "id"),
        sa.Index("ix_runs_in_topic", "topic_id", "id"),
        sa.Index("ix_runs_by_status", "conversation_id", "status", "id"),
    )

    id: Mapped[Id]
    conversation_id: Mapped[str] = belongs_to("conversations.id")
    message_id: Mapped[str] = belongs_to("messages.id", index=False, unique=True)
    user_id: Mapped[str] = belongs_to("users.id")
    trace_id: Mapped[str]
    holds_session: Mapped[bool] = mapped_column(default=False)
    """Its message is the reply that a scheduling session was waiting for."""
    status: Mapped[RunStatus] = mapped_column(default=RunStatus.QUEUED)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    topic_id: Mapped[str | None] = refers_to("topics.id")
    trigger_reason: Mapped[str | None]
    """ "mention" in a group, "direct_message", or "typed" to Canmou itself."""
    mode: Mapped[Mode | None]
    intent: Mapped[str | None]
    answered_by: Mapped[str | None]
    """ "rules" or "model"."""
    fallback_used: Mapped[bool] = mapped_column(default=False)
    context: Mapped[Json] = mapped_column(default=dict)
    """The context slice: for each layer, the ids of what it held."""
    steps: Mapped[list[Json]] = mapped_column(default=list)
    """A `traces.RunStep` for each agent that took part."""
    catalog_version: Mapped[str | None]
    catalog_digest: Mapped[str | None]
    """The catalog that the turn was offered, if it looked anything up."""
    result_refs: Mapped[list[str]] = mapped_column(default=list)
    reply_id: Mapped[str | None] = refers_to("messages.id")
    proposal_id: Mapped[str | None] = refers_to("proposals.id")
    """The card that this turn put up, or that it decided."""
    finished_at: Mapped[datetime | None]
