"""Runs as the Console shows them. Of another person's private run: modes, steps and timings."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import aliased

from app.accounts.actor import Actor
from app.accounts.models import InSpace
from app.assistant import background
from app.assistant.background import Background
from app.assistant.models import Mode, Run, RunStatus, Topic
from app.assistant.synthesizer import WRITE_DRAFT
from app.assistant.traces import Agent, Step
from app.conversations import sources
from app.conversations.models import Message
from app.core.db import Json, db
from app.core.errors import Forbidden
from app.core.shapes import is_storable
from app.proposals.models import Proposal, Status

EXCERPT_LENGTH = 80
_IN_EVERY_TURN = {
    Agent.CONTEXT_MIRROR,
    Agent.TOPIC_MEMORY,
    Agent.ORCHESTRATOR,
    Agent.REPLY_COMPOSER,
}


class Trigger(StrEnum):
    MENTION = "mention"
    DIRECT_MESSAGE = "direct_message"
    TYPED = "typed"


class RunOutline(BaseModel):
    id: str
    source: str
    status: RunStatus
    mode: Mode | None
    previous_mode: Mode | None = Field(description="The mode of its topic's run before")
    active_agent: Agent = Field(description="The agent that the turn was handed to")
    agent_trace: list[Step]
    took_ms: float
    created_at: datetime
    finished_at: datetime | None
    private: bool = Field(description="Another person's, so the fields below are empty")

    excerpt: str | None = None
    sender: str | None = None
    trigger_reason: Trigger | None = None
    conversation_id: str | None = None
    message_id: str | None = None
    topic_id: str | None = None
    source_thread_key: str | None = None
    context_layers_hit: list[str] = []


class Result(BaseModel):
    proposal_id: str
    command: str
    status: Status
    result: Json | None


class Replay(RunOutline):
    message: str | None = None
    context_slice: Json = Field({}, description="For each layer, the ids of what it held")
    context_summary: Background | None = Field(None, description="The slice in words")
    reply: str | None = None
    result: Result | None = Field(None, description="The card that it put up or decided")
    draft_id: str | None = Field(None, description="The draft that it wrote or added to")

    @property
    def context_sizes(self) -> dict[str, int]:
        return {layer: len(held) for layer, held in self.context_slice.items()}


def watched(actor: Actor, model: type[InSpace]) -> ColumnElement[bool]:
    """An admin watches the whole workspace, and anyone else their own spaces."""
    here = model.workspace_id == actor.workspace_id
    return here if actor.is_admin else here & model.space_id.in_(actor.spaces)


def recent(actor: Actor, *, before: str | None = None, limit: int) -> list[RunOutline]:
    older = [Run.id < before] if before else []
    return outlines(actor, *older, limit=limit)


def outlines(actor: Actor, *conditions: ColumnElement[bool], limit: int) -> list[RunOutline]:
    """Newest first."""
    earlier = aliased(Run)
    previous_mode = (
        select(earlier.mode)
        .where(earlier.topic_id == Run.topic_id, earlier.id < Run.id)
        .order_by(earlier.id.desc())
        .limit(1)
        .scalar_subquery()
    )
    found = (
        select(Run, Message, previous_mode)
        .join(Message, Message.id == Run.message_id)
        .where(watched(actor, Run), *conditions)
        .order_by(Run.id.desc())
        .limit(limit)
    )
    return [_outline(actor, *row) for row in db.session.execute(found)]


def replay(actor: Actor, run_id: str) -> Replay:
    found = outlines(actor, Run.id == run_id, limit=1) if is_storable(run_id) else []
    if not found:
        raise Forbidden
    shown = Replay(**dict(found[0]))
    if shown.private:
        return shown
    run = db.session.get_one(Run, run_id)
    said = sources.readable(actor, filter(None, (run.message_id, run.reply_id)))
    shown.message, shown.context_slice = said[run.message_id].text, run.context
    shown.context_summary = background.of_run(actor, run)
    if reply := said.get(run.reply_id or ""):
        shown.reply = reply.text
    if run.topic_id and run.intent == WRITE_DRAFT.name:
        shown.draft_id = db.session.get_one(Topic, run.topic_id).draft_id
    proposal = db.session.get(Proposal, run.proposal_id) if run.proposal_id else None
    if proposal and proposal.space_id in actor.spaces:
        shown.result = Result(
            proposal_id=proposal.id,
            command=proposal.command,
            status=proposal.status_now,
            # A card in a project may have written to its decider's own calendar.
            result=proposal.result if proposal.decider_id == actor.user_id else None,
        )
    return shown


def card_of(actor: Actor, shown: Replay) -> Message | None:
    ref = shown.result.proposal_id if shown.result else shown.draft_id
    if ref is None:
        return None
    cards = select(Message).where(Message.card_ref == ref, Message.space_id.in_(actor.spaces))
    return db.session.scalar(cards.limit(1))


def _outline(actor: Actor, run: Run, message: Message, previous_mode: Mode | None) -> RunOutline:
    steps = [Step.model_validate(step) for step in run.steps]
    chosen = [step.agent for step in steps if step.agent not in _IN_EVERY_TURN]
    shown = RunOutline(
        id=run.id,
        source=message.source_system,
        status=run.status,
        mode=run.mode,
        previous_mode=previous_mode,
        active_agent=chosen[0] if chosen else Agent.ORCHESTRATOR,
        agent_trace=steps,
        took_ms=round(max((step.started_ms + step.took_ms for step in steps), default=0), 1),
        created_at=run.created_at,
        finished_at=run.finished_at,
        private=run.space_id not in actor.spaces,
    )
    if shown.private:
        shown.agent_trace = [_timing_of(step) for step in steps]
        return shown
    shown.excerpt, shown.sender = message.text[:EXCERPT_LENGTH], message.sender_name
    shown.trigger_reason = Trigger(run.trigger_reason) if run.trigger_reason else None
    shown.conversation_id, shown.message_id = run.conversation_id, run.message_id
    shown.topic_id, shown.source_thread_key = run.topic_id, message.thread_key
    shown.context_layers_hit = [layer for layer, held in run.context.items() if held]
    return shown


def _timing_of(step: Step) -> Step:
    return Step(agent=step.agent, input="", started_ms=step.started_ms, took_ms=step.took_ms)
