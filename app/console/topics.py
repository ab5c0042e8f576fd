"""The matters that are in hand, in the reader's own spaces."""

from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.assistant.models import Mode, Stage, Topic
from app.assistant.topics import State
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import db

ACTIVE_FOR = timedelta(days=14)


class TopicOutline(BaseModel):
    id: str
    title: str
    conversation_id: str
    source: str
    source_thread_key: str | None
    mode: Mode
    stage: Stage | None
    readiness: float
    open_questions: list[str]
    can_draft: bool
    draft_id: str | None
    plan_id: str | None
    updated_at: datetime


def active(actor: Actor, limit: int) -> list[TopicOutline]:
    """Latest first."""
    found = (
        select(Topic, Conversation)
        .join(Conversation, Conversation.id == Topic.conversation_id)
        .where(Topic.workspace_id == actor.workspace_id, Topic.space_id.in_(actor.spaces))
        .where(Topic.updated_at > clock.now() - ACTIVE_FOR)
        .order_by(Topic.updated_at.desc(), Topic.id.desc())
        .limit(limit)
    )
    return [outline(*row) for row in db.session.execute(found)]


def outline(topic: Topic, conversation: Conversation) -> TopicOutline:
    need = State.model_validate(topic.state).workspace
    return TopicOutline(
        id=topic.id,
        title=topic.title or conversation.title,
        conversation_id=conversation.id,
        source=conversation.source_system,
        source_thread_key=topic.thread_key or None,
        mode=topic.mode,
        stage=topic.stage,
        readiness=topic.readiness,
        open_questions=need.open_questions if need else [],
        can_draft=need is not None and need.offered,
        draft_id=topic.draft_id,
        plan_id=topic.plan_id,
        updated_at=topic.updated_at,
    )
