"""The Inbox, as pages and JSON: waiting cards, raised needs and work items, with their runs."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field
from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.accounts.models import User
from app.assistant.models import Mode, Run, Stage, Topic
from app.assistant.traces import Agent, RunStep
from app.console import runs, topics
from app.conversations import cards, log
from app.conversations.models import Conversation, Message
from app.core.db import db
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.web.api import Api, Page
from app.core.web.pages import dialog, is_htmx
from app.proposals.cards import render_card
from app.scheduling import previews
from app.tasks import records
from app.tasks.models import Plan, Task

PER_STAGE = 20
MOST_WORK_ITEMS = 100

views = Blueprint("inbox", __name__, url_prefix="/inbox")

api = Api("inbox")


class RunOrigin(BaseModel):
    """Empty when no run that the reader may see lies behind it."""

    run_id: str | None = None
    topic_id: str | None = None
    conversation_mode: Mode | None = None
    readiness_score: float | None = None
    active_agent: Agent | None = None
    context_layers_hit: list[str] = []
    trigger_reason: runs.TriggerReason | None = None
    source_thread_key: str | None = None
    topic_title: str | None = None
    run_conversation_id: str | None = None
    run_message_id: str | None = None


class WorkItemOrigin(StrEnum):
    MOUNTED_AI = "mounted_ai"
    MIRRORED_MESSAGE = "mirrored_message"
    DIRECT = "direct"


class WorkItem(RunOrigin):
    id: str
    title: str
    project_id: str | None
    plan_id: str | None
    owner_id: str | None
    deadline_at: datetime | None
    completed_at: datetime | None
    source_message_ids: list[str]
    agent_trace_summary: list[RunStep]
    context_slice_summary: dict[str, int] = Field(description="How much each layer held")
    replacement_origin: WorkItemOrigin = Field(
        description="A run, a message that had no run, or neither: a form or the API"
    )


class InboxItem(RunOrigin):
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
class WorkItemDetails:
    """A work item as it stands, and the messages that it came from."""

    task: Task
    owner: str | None
    project: str | None
    plan: Plan | None
    said: list[Message]


def items(actor: Actor) -> list[InboxItem]:
    """The waiting cards, then each stage's latest topics. A draft's card goes with its topic."""
    staged = _topic_items(actor, [row for stage in Stage for row in _topics_in_stage(actor, stage)])
    drafts = {shown.card_id for shown in staged}
    waiting = [(card, where) for card, where in cards.waiting(actor) if card.id not in drafts]
    return _card_items(actor, waiting) + staged


def get_item(actor: Actor, item_id: str) -> InboxItem:
    if not item_id.startswith("tpc_"):
        message = get_card(actor, item_id)
        conversation = load(actor, Conversation, message.conversation_id)
        return _card_items(actor, [(message, conversation)])[0]
    topic = load(actor, Topic, item_id)
    if topic.stage is None:
        raise Forbidden
    return _topic_items(actor, [(topic, load(actor, Conversation, topic.conversation_id))])[0]


def get_card(actor: Actor, card_id: str) -> Message:
    message = load(actor, Message, card_id)
    if message.card_type is None:
        raise Forbidden
    return message


def work_of(actor: Actor, shown: InboxItem) -> list[Task]:
    if shown.plan_id is None:
        return []
    planned = select(Task).where(
        Task.plan_id == shown.plan_id, Task.space_id.in_(actor.spaces), Task.deleted_at.is_(None)
    )
    return list(db.session.scalars(planned.order_by(Task.position).limit(MOST_WORK_ITEMS)))


def load_work_item(actor: Actor, task_id: str) -> WorkItem:
    task = records.get(actor, task_id)
    said = list(log.readable(actor, task.source_message_ids))
    last = runs.outlines(actor, Run.message_id.in_(said), limit=1)
    without_a_run = (
        WorkItemOrigin.MIRRORED_MESSAGE if task.source_message_ids else WorkItemOrigin.DIRECT
    )
    return WorkItem(
        **dict(next(iter(_origins(last)), RunOrigin())),
        id=task.id,
        title=task.title,
        project_id=task.project_id,
        plan_id=task.plan_id,
        owner_id=task.owner_id,
        deadline_at=task.deadline_at,
        completed_at=task.completed_at,
        source_message_ids=said,
        agent_trace_summary=last[0].agent_trace if last else [],
        context_slice_summary=runs.replay(actor, last[0].id).context_sizes if last else {},
        replacement_origin=WorkItemOrigin.MOUNTED_AI if last else without_a_run,
    )


def work_item_details(actor: Actor, task_id: str) -> WorkItemDetails:
    task = records.get(actor, task_id)
    owner = db.session.get(User, task.owner_id) if task.owner_id else None
    return WorkItemDetails(
        task=task,
        owner=owner.display_name if owner else None,
        project=projects.names(actor).get(task.space_id),
        plan=db.session.get(Plan, task.plan_id) if task.plan_id else None,
        said=list(log.readable(actor, task.source_message_ids).values()),
    )


def _topics_in_stage(actor: Actor, stage: Stage) -> list[tuple[Topic, Conversation]]:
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


def _card_items(actor: Actor, waiting: list[tuple[Message, Conversation]]) -> list[InboxItem]:
    refs = [card.card_ref or "" for card, _where in waiting]
    came = _origins_by(actor, Run.proposal_id, refs)
    tasks = {
        ref: _("Time for “%(title)s”", title=task.title)
        for ref, task in previews.tasks_of(actor, refs).items()
    }
    return [
        InboxItem(
            **dict(came.get(card.card_ref or "", RunOrigin())),
            id=card.id,
            stage="waiting",
            headline=tasks.get(card.card_ref or "")
            or card.text.partition("\n")[0]
            or conversation.title,
            title=conversation.title,
            text=card.text.partition("\n")[2] or card.text,
            conversation_id=conversation.id,
            card_id=card.id,
            updated_at=card.sent_at,
        )
        for card, conversation in waiting
    ]


def _topic_items(actor: Actor, staged: list[tuple[Topic, Conversation]]) -> list[InboxItem]:
    shown = topics.outlines(staged)
    came = _origins_by(actor, Run.topic_id, [topic.id for topic in shown])
    drafts = [topic.draft_id for topic in shown if topic.stage is Stage.DRAFT]
    drawn = select(Message.card_ref, Message.id).where(Message.card_ref.in_(drafts))
    card_ids = dict(db.session.execute(drawn).all())
    return [
        InboxItem(
            **dict(came.get(topic.id, RunOrigin(topic_id=topic.id))),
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


def _origins_by(
    actor: Actor, key: InstrumentedAttribute[str | None], ids: Collection[str]
) -> dict[str, RunOrigin]:
    """For each of `ids` that a run has as its `key`, the origin that the last such run gives."""
    # `concat("")` stops SQLite from using the index on the space, and reading all of its runs.
    readable = Run.space_id.concat("").in_(actor.spaces)
    last = select(func.max(Run.id), key).where(key.in_(ids), readable)
    keys = {run_id: found for run_id, found in db.session.execute(last.group_by(key)) if found}
    found = runs.outlines(actor, Run.id.in_(keys), limit=len(keys))
    return {keys[run.id]: origin for run, origin in zip(found, _origins(found), strict=True)}


def _origins(found: list[runs.RunOutline]) -> list[RunOrigin]:
    theirs = select(Topic.id, Topic.readiness, Topic.title)
    rows = db.session.execute(theirs.where(Topic.id.in_([run.topic_id for run in found]))).all()
    readiness, titles = {row.id: row.readiness for row in rows}, {row.id: row.title for row in rows}
    return [
        RunOrigin(
            run_id=run.id,
            topic_id=run.topic_id,
            conversation_mode=run.mode,
            readiness_score=readiness.get(run.topic_id or ""),
            active_agent=run.active_agent,
            context_layers_hit=run.context_layers_hit,
            trigger_reason=run.trigger_reason,
            source_thread_key=run.source_thread_key,
            topic_title=titles.get(run.topic_id) or None,
            run_conversation_id=run.conversation_id,
            run_message_id=run.message_id,
        )
        for run in found
    ]


@views.app_template_global()
def waiting_count() -> int:
    if "waiting_count" not in g:
        g.waiting_count = cards.count_waiting(current_actor())
    return int(g.waiting_count)


@views.get("")
def index() -> str:
    template = "console/_waiting.html" if is_htmx() else "console/inbox.html"
    return render_template(template, items=items(current_actor()))


@views.get("/count")
def count() -> str:
    return render_template("console/_count.html")


@views.get("/cards/<card_id>")
def card(card_id: str) -> str:
    actor = current_actor()
    return render_card(actor, get_card(actor, card_id))


@views.get("/items/<item_id>")
def item(item_id: str) -> ResponseReturnValue:
    actor = current_actor()
    shown = get_item(actor, item_id)
    return dialog("console/_item.html", item=shown, work=work_of(actor, shown))


@views.get("/work-items/<task_id>")
def work_item(task_id: str) -> ResponseReturnValue:
    actor = current_actor()
    return dialog(
        "console/_work_item.html",
        item=load_work_item(actor, task_id),
        about=work_item_details(actor, task_id),
    )


@api.operation("GET", "/inbox")
def list_inbox() -> Page[InboxItem]:
    """The cards that wait for you, then the latest needs that you raised, by stage."""
    return Page(items=items(current_actor()))


@api.operation("GET", "/work-items/<task_id>")
def get_work_item(task_id: str) -> WorkItem:
    """A task, with the run that it came from."""
    return load_work_item(current_actor(), task_id)
