"""Conversation topics as the Console and the Inbox list them, from the reader's own spaces."""

from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased

from app.accounts.actor import Actor
from app.assistant.models import Mode, Run, Stage, Topic
from app.assistant.topics import QUESTION_LASTS, TopicState
from app.conversations.models import Conversation, Message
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
    goals: list[str] = []
    facts: list[str] = []
    constraints: list[str] = []
    options: list[str] = []
    recommended_assignees: list[str] = []
    next_action: str = ""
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
    return outlines([(topic, where) for topic, where in db.session.execute(found)])


def outlines(found: list[tuple[Topic, Conversation]]) -> list[TopicOutline]:
    asked = _last_replies([topic.id for topic, _where in found if _awaits_an_answer(topic)])
    return [_outline(topic, where, asked.get(topic.id)) for topic, where in found]


def not_lapsed() -> ColumnElement[bool]:
    """`_has_lapsed`, negated and in SQL, so that lapsed questions cannot fill a limit."""
    is_recent = Topic.updated_at > clock.now() - QUESTION_LASTS
    return (Topic.stage != Stage.CLARIFYING) | (Topic.title != "") | is_recent


def _has_lapsed(topic: Topic) -> bool:
    """Whether the topic was only a clarifying question, which is now too old to answer."""
    return _is_a_question(topic) and not _awaits_an_answer(topic)


def _is_a_question(topic: Topic) -> bool:
    return topic.stage is Stage.CLARIFYING and not topic.title


def _awaits_an_answer(topic: Topic) -> bool:
    is_asking = topic.mode is Mode.CLARIFY or _is_a_question(topic)
    return is_asking and clock.now() - topic.updated_at < QUESTION_LASTS


def _last_replies(topic_ids: list[str]) -> dict[str | None, str]:
    """By topic, the assistant's last question: its first line, without the choices below it."""
    if not topic_ids:
        return {}
    asking = select(func.max(Run.id)).where(Run.topic_id.in_(topic_ids), Run.mode == Mode.CLARIFY)
    replies = select(Run.topic_id, Message.text).join(Message, Message.id == Run.reply_id)
    # A question may quote the message that it is about.
    said = aliased(Message)
    replies = replies.join(said, said.id == Run.message_id).where(said.recalled_at.is_(None))
    rows = db.session.execute(replies.where(Run.id.in_(asking.group_by(Run.topic_id))))
    return {topic_id: text.partition("\n")[0] for topic_id, text in rows}


def _outline(topic: Topic, conversation: Conversation, asked: str | None) -> TopicOutline:
    need = TopicState.model_validate(topic.state).workspace
    shown = TopicOutline(
        id=topic.id,
        title=topic.title or conversation.title,
        conversation_id=conversation.id,
        source=conversation.source_system,
        source_thread_key=topic.thread_key or None,
        mode=topic.mode,
        stage=None if _has_lapsed(topic) else topic.stage,
        readiness=topic.readiness,
        open_questions=[asked] if asked else [],
        can_draft=need is not None and need.offered,
        draft_id=topic.draft_id,
        plan_id=topic.plan_id,
        updated_at=topic.updated_at,
    )
    if need:
        shown.goals, shown.facts, shown.constraints, shown.options = (
            [note.text for note in notes]
            for notes in (need.goals, need.facts, need.constraints, need.options)
        )
        shown.open_questions += need.open_questions
        shown.recommended_assignees = need.recommended_assignees
        shown.next_action = need.next_action
    return shown
