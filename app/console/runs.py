"""Runs as the Console shows them: listed, replayed, and drawn as a path through the agents."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import pairwise, product

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, ScalarSelect, func, select
from sqlalchemy.orm import aliased

from app.accounts.actor import Actor
from app.accounts.models import InSpace
from app.assistant import background
from app.assistant.agents.coach import WRITE_DRAFT
from app.assistant.background import Background
from app.assistant.models import Mode, Run, RunStatus, Topic
from app.assistant.traces import Agent, RunStep
from app.conversations import log
from app.conversations.models import Message
from app.core.db import Json, db
from app.core.errors import Forbidden
from app.core.i18n import translate_stored
from app.core.models import Work, WorkStatus
from app.core.shapes import is_storable
from app.feishu.replies.relay import SEND
from app.proposals.models import Proposal, ProposalStatus

EXCERPT_LENGTH = 80
_IN_EVERY_TURN = {
    Agent.CONTEXT_MIRROR,
    Agent.TOPIC_MEMORY,
    Agent.ORCHESTRATOR,
    Agent.REPLY_COMPOSER,
}

NODE_WIDTH, NODE_HEIGHT = 138, 28
_COLUMN, _ROW = 168, 36
_COLUMNS = (
    (Agent.CONTEXT_MIRROR,),
    (Agent.TOPIC_MEMORY,),
    (Agent.ORCHESTRATOR,),
    (
        Agent.PLAN_COACH,
        Agent.CLARIFIER,
        Agent.DRAFT_SYNTHESIZER,
        Agent.ASSIGNEE_RECOMMENDER,
        Agent.EXECUTOR,
        Agent.INQUIRER,
    ),
    (Agent.REPLY_COMPOSER,),
)
WIDTH = _COLUMN * (len(_COLUMNS) - 1) + NODE_WIDTH
HEIGHT = _ROW * (max(map(len, _COLUMNS)) - 1) + NODE_HEIGHT


class TriggerReason(StrEnum):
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
    agent_trace: list[RunStep]
    took_ms: float
    created_at: datetime
    finished_at: datetime | None
    private: bool = Field(description="Another person's, so the fields below are empty")

    excerpt: str | None = None
    sender: str | None = None
    trigger_reason: TriggerReason | None = None
    conversation_id: str | None = None
    message_id: str | None = None
    topic_id: str | None = None
    source_thread_key: str | None = None
    context_layers_hit: list[str] = []


class RunResult(BaseModel):
    proposal_id: str
    command: str
    status: ProposalStatus
    result: Json | None


class Replay(RunOutline):
    message: str | None = None
    context_slice: Json = Field({}, description="For each layer, the ids of what it held")
    context_summary: Background | None = Field(None, description="The slice in words")
    reply: str | None = None
    undelivered: str | None = Field(None, description="Why Feishu refused its reply")
    result: RunResult | None = Field(None, description="The card that it put up or decided")
    draft_id: str | None = Field(None, description="The draft that it wrote or added to")

    @property
    def context_sizes(self) -> dict[str, int]:
        return {layer: len(held) for layer, held in self.context_slice.items()}


def visible_to(actor: Actor, model: type[InSpace]) -> ColumnElement[bool]:
    """An admin watches the whole workspace, and anyone else their own spaces."""
    here = model.workspace_id == actor.workspace_id
    return here if actor.is_admin else here & model.space_id.in_(actor.spaces)


def carried_from() -> ScalarSelect[str]:
    """For a request that was carried from a group to a private conversation, the group's source."""
    first = aliased(Message)
    same = (first.id == Message.source_message_id) & (first.workspace_id == Message.workspace_id)
    return select(first.source_system).where(same, first.id != Message.id).scalar_subquery()


def undelivered(actor: Actor, *conditions: ColumnElement[bool]) -> Work | None:
    """The latest reply that Feishu has refused for good."""
    refused = select(Work).filter_by(
        workspace_id=actor.workspace_id, topic=SEND.name, status=WorkStatus.DEAD
    )
    return db.session.scalar(refused.where(*conditions).order_by(Work.run_at.desc()).limit(1))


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
    source = func.coalesce(carried_from(), Message.source_system)
    found = (
        select(Run, Message, source, previous_mode)
        .join(Message, Message.id == Run.message_id)
        .where(visible_to(actor, Run), *conditions)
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
    said = log.readable(actor, filter(None, (run.message_id, run.reply_id)))
    shown.message, shown.context_slice = said[run.message_id].text, run.context
    shown.context_summary = background.of_run(actor, run)
    if reply := said.get(run.reply_id or ""):
        shown.reply = reply.text
    if refused := undelivered(actor, Work.trace_id == run.trace_id):
        shown.undelivered = translate_stored(refused.last_error or "")
    if run.topic_id and run.intent == WRITE_DRAFT.name:
        shown.draft_id = db.session.get_one(Topic, run.topic_id).draft_id
    proposal = db.session.get(Proposal, run.proposal_id) if run.proposal_id else None
    if proposal and proposal.space_id in actor.spaces:
        shown.result = RunResult(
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


def _outline(
    actor: Actor, run: Run, message: Message, source: str, previous_mode: Mode | None
) -> RunOutline:
    steps = [RunStep.model_validate(step) for step in run.steps]
    chosen = [step.agent for step in steps if step.agent not in _IN_EVERY_TURN]
    shown = RunOutline(
        id=run.id,
        source=source,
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
    shown.trigger_reason = TriggerReason(run.trigger_reason) if run.trigger_reason else None
    shown.conversation_id, shown.message_id = run.conversation_id, run.message_id
    shown.topic_id, shown.source_thread_key = run.topic_id, message.thread_key
    shown.context_layers_hit = [layer for layer, held in run.context.items() if held]
    return shown


def _timing_of(step: RunStep) -> RunStep:
    return RunStep(agent=step.agent, input="", started_ms=step.started_ms, took_ms=step.took_ms)


@dataclass(frozen=True)
class AgentNode:
    agent: Agent
    x: int
    y: int
    is_lit: bool


@dataclass(frozen=True)
class AgentEdge:
    path: str
    is_lit: bool


@dataclass(frozen=True)
class Diagram:
    nodes: list[AgentNode]
    edges: list[AgentEdge]
    width: int = WIDTH
    height: int = HEIGHT
    node_width: int = NODE_WIDTH
    node_height: int = NODE_HEIGHT


def diagram_of(steps: list[RunStep]) -> Diagram:
    took_part = {step.agent for step in steps}
    columns = [
        [
            AgentNode(agent, across * _COLUMN, _top(len(agents)) + down * _ROW, agent in took_part)
            for down, agent in enumerate(agents)
        ]
        for across, agents in enumerate(_COLUMNS)
    ]
    edges = [_edge(*ends) for left, right in pairwise(columns) for ends in product(left, right)]
    lit_on_top = sorted(edges, key=lambda edge: edge.is_lit)
    return Diagram([node for column in columns for node in column], lit_on_top)


def _top(rows: int) -> int:
    return (HEIGHT - NODE_HEIGHT - _ROW * (rows - 1)) // 2


def _edge(start: AgentNode, end: AgentNode) -> AgentEdge:
    x1, y1 = start.x + NODE_WIDTH, start.y + NODE_HEIGHT // 2
    x2, y2 = end.x, end.y + NODE_HEIGHT // 2
    bend = (x1 + x2) // 2
    return AgentEdge(f"M{x1} {y1}C{bend} {y1} {bend} {y2} {x2} {y2}", start.is_lit and end.is_lit)
