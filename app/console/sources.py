"""Where messages come from: each source's health, and the scenarios that Feishu runs have shown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import BaseModel, Field
from redis import RedisError
from sqlalchemy import Select, case, func, select

from app.accounts.actor import Actor
from app.agui.shapes import SOURCE as AGUI
from app.assistant.models import Mode, Run, RunStatus, Stage, Topic
from app.assistant.traces import Agent
from app.assistant.turns import TURN
from app.console.runs import carried_from, undelivered, visible_to
from app.conversations.models import Conversation, Message, MessageKind
from app.core import clock, dates, queues
from app.core.db import db
from app.core.i18n import _, translate_stored
from app.core.models import Work
from app.feishu import bots, quota
from app.feishu.models import SOURCE as FEISHU
from app.feishu.models import BotHealth, ConnectionMode

WEB = "web"
WINDOW = timedelta(hours=24)
COUNTED = 10_000

EXAMINED = 1000


class SourceHealth(StrEnum):
    CONNECTED = "connected"
    CONNECTING = "connecting"
    FAILED = "failed"
    NO_WORKER = "no_worker"
    NOT_SET_UP = "not_set_up"


class SourceStatus(BaseModel):
    name: str
    health: SourceHealth
    transport: str | None = Field(description="http, or for Feishu websocket or callback")
    trigger_rule: str
    mirrored: int = Field(description=f"People's messages in 24 hours, up to {COUNTED}")
    mirrored_last_hour: int
    triggered: int
    not_triggered: int
    last_message_at: datetime | None
    last_error: str | None
    calls_this_month: int | None = Field(
        default=None, description="For Feishu: this app's calls that count against the quota"
    )
    quota_spent: bool = False


def listed(actor: Actor) -> list[SourceStatus]:
    answering = SourceHealth.CONNECTED if _turns_are_answered() else SourceHealth.NO_WORKER
    every_message = _("Every message gets a reply.")
    return [
        _source(actor, WEB, answering, "http", every_message),
        _source(actor, AGUI, answering, "http", every_message),
        _feishu(actor, answering),
    ]


def _turns_are_answered() -> bool:
    with suppress(RedisError):
        return any(process.role == TURN.queue for process in queues.live_processes())
    return False


def _refused_reply(actor: Actor) -> str | None:
    """The conversation is named only to someone who may read it."""
    work = undelivered(actor, Work.run_at > clock.real_now() - WINDOW)
    reply = db.session.get(Message, work.payload["entry_id"]) if work else None
    if work is None or reply is None:
        return None
    why = translate_stored(work.last_error or "")
    if reply.space_id not in actor.spaces:
        return _("Not delivered to Feishu: %(why)s", why=why) if actor.is_admin else None
    title = db.session.get_one(Conversation, reply.conversation_id).title
    return _("A reply in “%(title)s” was not delivered: %(why)s", title=title, why=why)


def _feishu(actor: Actor, answering: SourceHealth) -> SourceStatus:
    rule = _("Every message is mirrored. Only an @mention or a direct message gets a reply.")
    bot = bots.of_workspace(actor.workspace_id)
    if bot is None:
        return _source(actor, FEISHU, SourceHealth.NOT_SET_UP, None, rule)
    health = SourceHealth(bot.health)
    if bot.health is BotHealth.CONNECTED:
        # A process that was killed leaves "connected" behind, and a lease that runs out.
        is_held = bot.held_until is not None and bot.held_until > clock.real_now()
        health = (
            answering if is_held or bot.mode is ConnectionMode.CALLBACK else SourceHealth.CONNECTING
        )
    source = _source(actor, FEISHU, health, bot.mode, rule)
    source.last_error = (
        translate_stored(bot.last_error or "") or _refused_reply(actor) or source.last_error
    )
    usage = quota.usage(actor.workspace_id)
    source.calls_this_month, source.quota_spent = usage.calls, usage.spent
    return source


def _source(
    actor: Actor, name: str, health: SourceHealth, transport: str | None, rule: str
) -> SourceStatus:
    now = clock.now()
    heard = (
        select(Message.sent_at, Run.status)
        .outerjoin(Run, Run.message_id == Message.id)
        .where(visible_to(actor, Message), Message.source_system == name, carried_from().is_(None))
        .where(Message.sent_at > now - WINDOW, Message.kind == MessageKind.USER_TEXT)
        .order_by(Message.sent_at.desc())
        .limit(COUNTED)
        .subquery()
    )
    figures = select(
        func.count(),
        func.count(case((heard.c.sent_at > now - timedelta(hours=1), 1))),
        func.count(heard.c.status),
        func.max(heard.c.sent_at),
        func.max(case((heard.c.status == RunStatus.FAILED, heard.c.sent_at))),
    )
    mirrored, last_hour, triggered, last_at, failed_at = db.session.execute(figures).one()
    return SourceStatus(
        name=name,
        health=health,
        transport=transport,
        trigger_rule=rule,
        mirrored=mirrored,
        mirrored_last_hour=last_hour,
        triggered=triggered,
        not_triggered=mirrored - triggered,
        last_message_at=last_at,
        last_error=failed_at and _("A turn failed: %(when)s", when=dates.near_when(failed_at)),
    )


class EntryPoint(BaseModel):
    source: str
    transport: str | None
    health: SourceHealth
    live: bool


class CutoverScenario(BaseModel):
    key: str
    title: str
    shown: bool
    run_id: str | None = Field(description="The latest run that showed it")
    shown_at: datetime | None


class Cutover(BaseModel):
    entry_points: list[EntryPoint]
    runs_examined: int = Field(description=f"The latest answered Feishu runs, up to {EXAMINED}")
    scenarios: list[CutoverScenario]
    feishu_validated: bool


@dataclass(frozen=True)
class _FeishuRun:
    run: Run
    in_thread: bool
    stage: Stage | None
    """Where its topic stands now."""

    @property
    def in_group(self) -> bool:
        return self.run.space_id != self.run.user_id

    def ran(self, agent: Agent) -> bool:
        return any(step["agent"] == agent for step in self.run.steps)


def cutover_status(actor: Actor) -> Cutover:
    seen = _feishu_runs(actor)
    scenarios = []
    for key, title, shows in _scenarios(seen):
        run = next((one.run for one in seen if shows(one)), None)
        run_id, at = (run.id, run.created_at) if run else (None, None)
        scenarios.append(
            CutoverScenario(key=key, title=title, shown=bool(run), run_id=run_id, shown_at=at)
        )
    return Cutover(
        entry_points=[
            EntryPoint(
                source=source.name,
                transport=source.transport,
                health=source.health,
                live=source.health is SourceHealth.CONNECTED,
            )
            for source in listed(actor)
        ],
        runs_examined=len(seen),
        scenarios=scenarios,
        feishu_validated=all(scenario.shown for scenario in scenarios),
    )


def cutover_runs() -> Select[str]:
    """The runs that anybody's status may rest on, which retention leaves: each space's latest."""
    place = func.row_number().over(partition_by=Message.space_id, order_by=Message.sent_at.desc())
    ranked = (
        select(Run.id, place.label("place"))
        .join(Message, Message.id == Run.message_id)
        .where(Message.source_system == FEISHU, Run.status == RunStatus.DONE)
        .subquery()
    )
    return select(ranked.c.id).where(ranked.c.place <= EXAMINED)


def _feishu_runs(actor: Actor) -> list[_FeishuRun]:
    found = (
        select(Run, Message.thread_key, Topic.stage)
        .join(Message, Message.id == Run.message_id)
        .outerjoin(Topic, Topic.id == Run.topic_id)
        .where(visible_to(actor, Message), Message.source_system == FEISHU)
        .where(Run.status == RunStatus.DONE)
        .order_by(Message.sent_at.desc())
        .limit(EXAMINED)
    )
    return [
        _FeishuRun(run, bool(thread), stage) for run, thread, stage in db.session.execute(found)
    ]


def _scenarios(seen: list[_FeishuRun]) -> list[tuple[str, str, Callable[[_FeishuRun], bool]]]:
    group_modes = {one.run.mode for one in seen if one.in_group}
    offered = {
        one.run.topic_id
        for one in seen
        if one.run.mode is Mode.DRAFT_READY and one.ran(Agent.PLAN_COACH)
    }

    def finds_its_topic(one: _FeishuRun) -> bool:
        recalled = one.run.topic_id in one.run.context.get("active_topic", ())
        return one.in_group and one.in_thread and recalled and one.run.mode is not Mode.CLARIFY

    def drafts(one: _FeishuRun) -> bool:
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
