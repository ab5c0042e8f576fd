"""Blocks that have ended while their task is still open, and the two answers to them."""

from sqlalchemy import select
from sqlalchemy.orm import aliased

from app.accounts.actor import Actor, load
from app.agenda.changes import changing
from app.agenda.models import BlockOutcome, Event
from app.agenda.spans import Span
from app.core import clock
from app.core.db import db
from app.scheduling import outcomes, targets, triggers
from app.scheduling.models import Source, Trigger
from app.tasks import records
from app.tasks.models import Task
from app.tasks.schedule.workload import open_tasks_of


def asking(actor: Actor, window: Span) -> set[str]:
    """The ids of those in `window` that have had no answer."""
    makeup = aliased(Event)
    ended = (
        select(Event.id)
        .join(Task, Task.id == Event.task_id)
        .where(
            Event.space_id == actor.user_id,
            Event.latest >= window.start,
            Event.start < window.end,
            Event.end <= clock.now(),
            Event.outcome.is_(None),
            Task.counted_until.is_(None) | (Event.start > Task.counted_until),
            open_tasks_of(actor),
            ~select(makeup.id).where(makeup.makeup_for_event_id == Event.id).exists(),
        )
    )
    return set(db.session.scalars(ended))


def finish(actor: Actor, event_id: str) -> Task:
    targets.block(actor, event_id)
    return records.finish_block(actor, load(actor, Event, event_id))


def make_up(actor: Actor, event_id: str) -> Trigger:
    """Its conversation exists at once, so the person can wait there for the card."""
    with changing(actor.workspace_id, actor.user_id):
        target, block = targets.block(actor, event_id), load(actor, Event, event_id)
        if block.outcome is None and block.start <= clock.now():
            block.outcome = BlockOutcome.MISSED
        trigger = triggers.request(actor, target, Source.CHAT).trigger
        outcomes.conversation_for(actor, trigger, target)
        return trigger
