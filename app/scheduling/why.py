"""Why a block is where it is: what placed it, its task, and the messages behind that."""

from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum

from flask import Blueprint, render_template
from pydantic import BaseModel, Field
from sqlalchemy import String, cast, select

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.agenda.models import Event
from app.agenda.spans import Span
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core.db import Json, db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Instant
from app.core.web.api import Api
from app.core.web.pages import is_htmx
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling.models import Preview, Trigger
from app.scheduling.repair.damage import Damage
from app.scheduling.repair.wording import moved_because
from app.scheduling.week.command import PlanWeek
from app.story import ties
from app.story.models import Evidence
from app.tasks.models import Plan, Task

api = Api("why")
views = Blueprint("why", __name__)


class PlacedBy(StrEnum):
    HAND = "hand"
    CHAT = "chat"
    CARD = "card"
    MAKEUP = "makeup"
    WEEK_PLAN = "week_plan"
    REPAIR = "repair"


class MessageState(StrEnum):
    READABLE = "readable"
    RECALLED = "recalled"
    GONE = "gone"
    """Deleted, or in a space that the person may not read: the two are not told apart."""


class PlacementStep(BaseModel):
    by: PlacedBy
    moved: bool = Field(False, description="It moved the block; otherwise it added it")
    at: Instant | None = None
    why_now: str | None = None
    explanation: str | None = None
    conversation_id: str | None = None
    card_id: str | None = Field(None, description="The card's entry in that conversation")


class SourceMessage(BaseModel):
    standing: MessageState
    text: str | None = None
    speaker: str | None = None
    at: Instant | None = None
    edited: bool = False
    message_id: str | None = None
    conversation_id: str | None = None
    conversation_title: str | None = None


class BlockDecision(BaseModel):
    text: str
    said: SourceMessage
    planned_for: str | None = Field(description="The replaced decision that the task still follows")


class BlockTask(BaseModel):
    id: str
    title: str
    deadline_at: Instant | None
    deleted: bool
    plan: str | None


class Why(BaseModel):
    steps: list[PlacementStep] = Field(description="Oldest first")
    makes_up_for: Instant | None = Field(description="When the unfinished block began")
    task: BlockTask | None = Field(description="Empty if the person may no longer read it")
    messages: list[SourceMessage] = []
    decisions: list[BlockDecision] = []


def of(actor: Actor, event_id: str) -> Why:
    block = load(actor, Event, event_id)
    if block.task_id is None:
        raise BadInput(_("This event is not a task's block."), reason="not_a_block")
    original = db.session.get(Event, block.makeup_for_event_id or "")
    why = Why(steps=_steps(actor, block), makes_up_for=original and original.start, task=None)
    task = db.session.get_one(Task, block.task_id)
    if task.space_id in actor.spaces:
        plan = db.session.get(Plan, task.plan_id or "")
        why.task = BlockTask(
            id=task.id,
            title=task.title,
            deadline_at=task.deadline_at,
            deleted=task.deleted_at is not None,
            plan=plan.title if plan else None,
        )
        why.messages = [_said(actor, message_id) for message_id in task.source_message_ids]
        why.decisions = [_decision(actor, tied) for tied in ties.of([task])]
    return why


def _steps(actor: Actor, block: Event) -> list[PlacementStep]:
    """The proposals whose results name the block. Any other change was made by hand."""
    naming = select(Proposal).where(
        Proposal.decider_id == actor.user_id,
        Proposal.status == ProposalStatus.APPLIED,
        cast(Proposal.result, String).contains(block.id, autoescape=True),
    )
    steps, spans = [], []
    for proposal in db.session.scalars(naming.order_by(Proposal.decided_at, Proposal.id)):
        if (moved := _moved(proposal, block)) is not None:
            steps.append(_step(actor, proposal, block, moved=moved))
            spans = _spans(proposal)
    if not steps or steps[0].moved:
        steps.insert(0, PlacementStep(by=PlacedBy.HAND))
    if spans and Span(block.start, block.end) not in spans:
        steps.append(PlacementStep(by=PlacedBy.HAND, moved=True))
    return steps


def _moved(proposal: Proposal, block: Event) -> bool | None:
    """False if it added the block, and None if it did not set its time."""
    if proposal.id == block.active_preview_id:
        return False
    for written in _row_steps((proposal.result or {}).get("undo")):
        if written["id"] == block.id and written["version"] is not None:
            if written["before"] is None:
                return False
            if written["before"].keys() & {"start", "end"}:
                return True
    return None


def _row_steps(kept: object) -> Iterator[Json]:
    """Every `RowChange` in a proposal's undo data, however deeply it is nested."""
    if isinstance(kept, dict) and kept.keys() == {"id", "before", "version"}:
        yield kept
    elif isinstance(kept, dict | list):
        for part in kept.values() if isinstance(kept, dict) else kept:
            yield from _row_steps(part)


def _spans(proposal: Proposal) -> list[Span]:
    args = proposal.applied_args or {}
    lines = (line.get("args", line) for line in args.get("changes") or [args])
    return [
        Span(datetime.fromisoformat(each["start"]), datetime.fromisoformat(each["end"]))
        for each in lines
        if each.get("start") and each.get("end")
    ]


def _step(actor: Actor, proposal: Proposal, block: Event, *, moved: bool) -> PlacementStep:
    by = PlacedBy.WEEK_PLAN if proposal.command == PlanWeek.name else PlacedBy.CHAT
    step = PlacementStep(by=by, moved=moved, at=proposal.decided_at)
    if trigger := db.session.scalar(select(Trigger).filter_by(preview_id=proposal.id)):
        suggested = PlacedBy.MAKEUP if trigger.makeup_for else PlacedBy.CARD
        step.by = PlacedBy.REPAIR if trigger.is_repair else suggested
    if preview := db.session.get(Preview, proposal.id):
        step.why_now, step.explanation = preview.why_now, preview.explanation
    if trigger and trigger.is_repair:
        step.explanation = moved_because(Damage.of(trigger), block.id)
    drawn = select(Message).where(Message.card_ref == proposal.id)
    if card := db.session.scalar(drawn.where(Message.space_id.in_(actor.spaces))):
        step.conversation_id, step.card_id = card.conversation_id, card.id
    return step


def _said(actor: Actor, message_id: str) -> SourceMessage:
    message = log.readable(actor, [message_id]).get(message_id)
    if message is None:
        return SourceMessage(standing=MessageState.GONE)
    recalled = message.recalled_at is not None
    return SourceMessage(
        standing=MessageState.RECALLED if recalled else MessageState.READABLE,
        text=None if recalled else message.text,
        speaker=message.sender_name,
        at=message.sent_at,
        edited=message.version > 1 and not recalled,
        message_id=message.id,
        conversation_id=message.conversation_id,
        conversation_title=db.session.get_one(Conversation, message.conversation_id).title,
    )


def _decision(actor: Actor, tied: ties.TiedDecision) -> BlockDecision:
    is_replaced = tied.planned_for.id != tied.decision.id
    return BlockDecision(
        text=tied.decision.text,
        said=_quoted(actor, ties.statement(tied.decision)),
        planned_for=tied.planned_for.text if is_replaced else None,
    )


def _quoted(actor: Actor, evidence: Evidence | None) -> SourceMessage:
    """The story keeps a quote after its source is deleted, but not after it is recalled."""
    if evidence is None:
        return SourceMessage(standing=MessageState.RECALLED)
    said = _said(actor, evidence.source_id)
    if evidence.conversation_id is None:
        said.standing = MessageState.READABLE  # Its source is no message.
    if said.standing is not MessageState.RECALLED:
        said.text, said.speaker, said.at = evidence.quote, evidence.speaker, evidence.said_at
    return said


@api.operation("GET", "/schedule/events/<event_id>/why")
def explain(event_id: str) -> Why:
    """What placed a block, its task, and the messages and decisions behind that."""
    return of(current_actor(), event_id)


@views.get("/calendar/events/<event_id>/why")
def show(event_id: str) -> str:
    return render_template(
        "scheduling/_why.html" if is_htmx() else "core/dialog_page.html",
        partial="scheduling/why.html",
        why=of(current_actor(), event_id),
    )
