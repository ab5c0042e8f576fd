"""What the Inbox holds: the cards that wait for a person, and the needs that they raised."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import Field
from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor, load
from app.accounts.models import User
from app.assistant.models import Run, Stage, Topic
from app.console import origins, topics
from app.conversations import cards, sources
from app.conversations.models import Conversation, Message
from app.core.db import db
from app.core.errors import Forbidden
from app.core.i18n import _
from app.scheduling import previews
from app.tasks import records
from app.tasks.models import Plan, Task

PER_STAGE = 20
MOST_WORK_ITEMS = 100


class Item(origins.Origin):
    id: str = Field(description="A card's or a topic's")
    stage: Stage | Literal["waiting"]
    headline: str = Field(description="What it is about")
    title: str = Field(description="The topic's, or that of a waiting card's conversation")
    text: str = Field(description="What the card asks, or the topic's next open question")
    conversation_id: str
    card_id: str | None = None
    plan_id: str | None = None
    updated_at: datetime


@dataclass(frozen=True)
class Particulars:
    """A work item as it stands, and the messages that it came from."""

    task: Task
    owner: str | None
    project: str | None
    plan: Plan | None
    said: list[Message]


def items(actor: Actor) -> list[Item]:
    """The waiting cards, then each stage's latest topics. A draft's card goes with its topic."""
    staged = _topic_items(actor, [row for stage in Stage for row in _raised_by(actor, stage)])
    drafts = {shown.card_id for shown in staged}
    waiting = [(card, where) for card, where in cards.waiting(actor) if card.id not in drafts]
    return _card_items(actor, waiting) + staged


def item(actor: Actor, item_id: str) -> Item:
    if not item_id.startswith("tpc_"):
        message = card(actor, item_id)
        return _card_items(actor, [(message, load(actor, Conversation, message.conversation_id))])[
            0
        ]
    topic = load(actor, Topic, item_id)
    if topic.stage is None:
        raise Forbidden
    return _topic_items(actor, [(topic, load(actor, Conversation, topic.conversation_id))])[0]


def card(actor: Actor, card_id: str) -> Message:
    message = load(actor, Message, card_id)
    if message.card_type is None:
        raise Forbidden
    return message


def work_of(actor: Actor, shown: Item) -> list[Task]:
    if shown.plan_id is None:
        return []
    planned = select(Task).where(
        Task.plan_id == shown.plan_id, Task.space_id.in_(actor.spaces), Task.deleted_at.is_(None)
    )
    return list(db.session.scalars(planned.order_by(Task.position).limit(MOST_WORK_ITEMS)))


def particulars(actor: Actor, task_id: str) -> Particulars:
    task = records.get(actor, task_id)
    owner = db.session.get(User, task.owner_id) if task.owner_id else None
    return Particulars(
        task=task,
        owner=owner.display_name if owner else None,
        project=projects.names(actor).get(task.space_id),
        plan=db.session.get(Plan, task.plan_id) if task.plan_id else None,
        said=list(sources.readable(actor, task.source_message_ids).values()),
    )


def _raised_by(actor: Actor, stage: Stage) -> list[tuple[Topic, Conversation]]:
    mine = (
        select(Topic, Conversation)
        .join(Conversation, Conversation.id == Topic.conversation_id)
        .where(Topic.user_id == actor.user_id, Topic.stage == stage)
        .where(Topic.space_id.in_(actor.spaces), Conversation.archived_at.is_(None))
        .where(topics.not_lapsed())
        .order_by(Topic.updated_at.desc(), Topic.id.desc())
        .limit(PER_STAGE)
    )
    return [(topic, where) for topic, where in db.session.execute(mine)]


def _card_items(actor: Actor, waiting: list[tuple[Message, Conversation]]) -> list[Item]:
    refs = [card.card_ref or "" for card, _where in waiting]
    came = origins.by(actor, Run.proposal_id, refs)
    tasks = {
        ref: _("Time for “%(title)s”", title=task.title)
        for ref, task in previews.tasks_of(actor, refs).items()
    }
    return [
        Item(
            **dict(came.get(card.card_ref or "", origins.Origin())),
            id=card.id,
            stage="waiting",
            headline=tasks.get(card.card_ref or "") or card.text or conversation.title,
            title=conversation.title,
            text=card.text,
            conversation_id=conversation.id,
            card_id=card.id,
            updated_at=card.sent_at,
        )
        for card, conversation in waiting
    ]


def _topic_items(actor: Actor, staged: list[tuple[Topic, Conversation]]) -> list[Item]:
    shown = topics.outlines(staged)
    came = origins.by(actor, Run.topic_id, [topic.id for topic in shown])
    drafts = [topic.draft_id for topic in shown if topic.stage is Stage.DRAFT]
    drawn = select(Message.card_ref, Message.id).where(Message.card_ref.in_(drafts))
    card_ids = dict(db.session.execute(drawn).all())
    return [
        Item(
            **dict(came.get(topic.id, origins.Origin(topic_id=topic.id))),
            id=topic.id,
            stage=topic.stage,
            headline=topic.title,
            title=topic.title,
            text=next(iter(topic.open_questions), "") if topic.stage is Stage.CLARIFYING else "",
            conversation_id=topic.conversation_id,
            card_id=card_ids.get(topic.draft_id),
            plan_id=topic.plan_id,
            updated_at=topic.updated_at,
        )
        for topic in shown
        if topic.stage
    ]
