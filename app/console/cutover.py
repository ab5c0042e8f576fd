"""Which ways in are live, and which acceptance scenarios the latest Feishu runs have shown."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Select, func, select

from app.accounts.actor import Actor
from app.assistant.models import Mode, Run, RunStatus, Stage, Topic
from app.assistant.traces import Agent
from app.console import sources
from app.console.runs import watched
from app.conversations.models import Message
from app.core.db import db
from app.core.i18n import _
from app.feishu.models import SOURCE as FEISHU

EXAMINED = 1000


class EntryPoint(BaseModel):
    source: str
    transport: str | None
    health: sources.Health
    live: bool


class Scenario(BaseModel):
    key: str
    title: str
    shown: bool
    run_id: str | None = Field(description="The latest run that showed it")
    shown_at: datetime | None


class Cutover(BaseModel):
    entry_points: list[EntryPoint]
    runs_examined: int = Field(description=f"The latest answered Feishu runs, up to {EXAMINED}")
    scenarios: list[Scenario]
    feishu_validated: bool


@dataclass(frozen=True)
class _Seen:
    run: Run
    in_thread: bool
    stage: Stage | None
    """Where its topic stands now."""

    @property
    def in_group(self) -> bool:
        return self.run.space_id != self.run.user_id

    def ran(self, agent: Agent) -> bool:
        return any(step["agent"] == agent for step in self.run.steps)


def status(actor: Actor) -> Cutover:
    seen = _feishu_runs(actor)
    scenarios = []
    for key, title, shows in _scenarios(seen):
        run = next((one.run for one in seen if shows(one)), None)
        run_id, at = (run.id, run.created_at) if run else (None, None)
        scenarios.append(
            Scenario(key=key, title=title, shown=bool(run), run_id=run_id, shown_at=at)
        )
    return Cutover(
        entry_points=[
            EntryPoint(
                source=source.name,
                transport=source.transport,
                health=source.health,
                live=source.health is sources.Health.CONNECTED,
            )
            for source in sources.listed(actor)
        ],
        runs_examined=len(seen),
        scenarios=scenarios,
        feishu_validated=all(scenario.shown for scenario in scenarios),
    )


def examinable() -> Select[str]:
    """The runs that anybody's status may rest on, which retention leaves: each space's latest."""
    place = func.row_number().over(partition_by=Message.space_id, order_by=Message.sent_at.desc())
    ranked = (
        select(Run.id, place.label("place"))
        .join(Message, Message.id == Run.message_id)
        .where(Message.source_system == FEISHU, Run.status == RunStatus.DONE)
        .subquery()
    )
    return select(ranked.c.id).where(ranked.c.place <= EXAMINED)


def _feishu_runs(actor: Actor) -> list[_Seen]:
    found = (
        select(Run, Message.thread_key, Topic.stage)
        .join(Message, Message.id == Run.message_id)
        .outerjoin(Topic, Topic.id == Run.topic_id)
        .where(watched(actor, Message), Message.source_system == FEISHU)
        .where(Run.status == RunStatus.DONE)
        .order_by(Message.sent_at.desc())
        .limit(EXAMINED)
    )
    return [_Seen(run, bool(thread), stage) for run, thread, stage in db.session.execute(found)]


def _scenarios(seen: list[_Seen]) -> list[tuple[str, str, Callable[[_Seen], bool]]]:
    group_modes = {one.run.mode for one in seen if one.in_group}
    offered = {
        one.run.topic_id
        for one in seen
        if one.run.mode is Mode.DRAFT_READY and one.ran(Agent.PLAN_COACH)
    }

    def finds_its_topic(one: _Seen) -> bool:
        recalled = one.run.topic_id in one.run.context.get("active_topic", ())
        return one.in_group and one.in_thread and recalled and one.run.mode is not Mode.CLARIFY

    def drafts(one: _Seen) -> bool:
        return one.ran(Agent.DRAFT_SYNTHESIZER) and one.run.topic_id in offered

    return [
        (
            "group_chat",
            _("Small talk in a group stays talk"),
            lambda one: one.in_group and one.run.mode is Mode.CHAT,
        ),
        (
            "group_plan",
            _("A need raised in a group is talked through"),
            lambda one: one.in_group and one.run.mode is Mode.PLAN,
        ),
        ("thread_reference", _("A follow-up in a thread finds its topic"), finds_its_topic),
        (
            "clarify",
            _("Too little context gets a question"),
            lambda one: one.run.mode is Mode.CLARIFY,
        ),
        ("draft_after_yes", _("A draft is offered, and made after a yes"), drafts),
        (
            "assignee",
            _("Asking who should do it reaches the recommender"),
            lambda one: one.ran(Agent.ASSIGNEE_RECOMMENDER),
        ),
        ("execute", _("A clear order is carried out"), lambda one: one.run.mode is Mode.EXECUTE),
        (
            "direct_message",
            _("A direct message reaches the same mode as in a group"),
            lambda one: not one.in_group and one.run.mode in group_modes,
        ),
        ("replay", _("A run can be replayed step by step"), lambda one: bool(one.run.steps)),
        (
            "inbox_stages",
            _("A need passes through the Inbox's stages to done"),
            lambda one: drafts(one) and one.stage is Stage.DONE,
        ),
    ]
