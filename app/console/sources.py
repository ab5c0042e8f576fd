"""Where messages come from, and what each source has brought in the last day."""

from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import BaseModel, Field
from sqlalchemy import case, func, select

from app.accounts.actor import Actor
from app.agui.threads import SOURCE as AGUI
from app.assistant.models import Run, RunStatus
from app.assistant.turns import TURN
from app.console import jobs
from app.console.runs import watched
from app.conversations.models import Kind, Message
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _, translate_stored
from app.feishu import bots, quota
from app.feishu.models import SOURCE as FEISHU
from app.feishu.models import Health as BotHealth
from app.feishu.models import Mode as BotMode

WEB = "web"
WINDOW = timedelta(hours=24)
COUNTED = 10_000


class Health(StrEnum):
    CONNECTED = "connected"
    CONNECTING = "connecting"
    FAILED = "failed"
    NO_WORKER = "no_worker"
    NOT_SET_UP = "not_set_up"


class Source(BaseModel):
    name: str
    health: Health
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


def listed(actor: Actor) -> list[Source]:
    answering = Health.CONNECTED if _turns_are_answered() else Health.NO_WORKER
    every_message = _("Every message gets a reply.")
    return [
        _source(actor, WEB, answering, "http", every_message),
        _source(actor, AGUI, answering, "http", every_message),
        _feishu(actor, answering),
    ]


def _turns_are_answered() -> bool:
    crew = jobs.crew()
    return crew is not None and any(line.workers for line in crew.lines if line.queue is TURN.queue)


def _feishu(actor: Actor, answering: Health) -> Source:
    rule = _("Every message is mirrored. Only an @mention or a direct message gets a reply.")
    bot = bots.of_workspace(actor.workspace_id)
    if bot is None:
        return _source(actor, FEISHU, Health.NOT_SET_UP, None, rule)
    health = Health(bot.health)
    if bot.health is BotHealth.CONNECTED:
        # A process that was killed leaves "connected" behind, and a lease that runs out.
        is_held = bot.held_until is not None and bot.held_until > clock.real_now()
        health = answering if is_held or bot.mode is BotMode.CALLBACK else Health.CONNECTING
    source = _source(actor, FEISHU, health, bot.mode, rule)
    source.last_error = translate_stored(bot.last_error or "") or source.last_error
    usage = quota.usage(actor.workspace_id)
    source.calls_this_month, source.quota_spent = usage.calls, usage.spent
    return source


def _source(actor: Actor, name: str, health: Health, transport: str | None, rule: str) -> Source:
    now = clock.now()
    heard = (
        select(Message.sent_at, Run.status)
        .outerjoin(Run, Run.message_id == Message.id)
        .where(watched(actor, Message), Message.source_system == name)
        .where(Message.sent_at > now - WINDOW, Message.kind == Kind.USER_TEXT)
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
    return Source(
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
