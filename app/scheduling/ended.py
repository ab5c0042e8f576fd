"""Blocks that have ended while their task is still open, and the two answers to them."""

from sqlalchemy import select
from sqlalchemy.orm import aliased

from app.accounts.actor import Actor
from app.agenda.models import Event
from app.agenda.spans import Span
from app.core import clock
from app.core.db import db, transaction
from app.scheduling import outcomes, targets, triggers
from app.scheduling.models import Source, Trigger
from app.tasks import records
from app.tasks.models import Task
from app.tasks.workload import open_tasks_of


def asking(actor: Actor, window: Span) -> set[str]:
    """The ids of those in `window` that have no make-up."""
    makeup = aliased(Event)
    ended = (
        select(Event.id)
        .join(Task, Task.id == Event.task_id)
        .where(
            Event.space_id == actor.user_id,
            Event.latest >= window.start,
            Event.start < window.end,
            Event.end <= clock.now(),
            open_tasks_of(actor),
            ~select(makeup.id).where(makeup.makeup_for_event_id == Event.id).exists(),
        )
    )
    return set(db.session.scalars(ended))


def finish(actor: Actor, event_id: str) -> Task:
    return records.complete(actor, targets.block(actor, event_id).task.id)


def make_up(actor: Actor, event_id: str) -> Trigger:
    """Its conversation exists at once, so the person can wait there for the card."""
    with transaction():
        target = targets.block(actor, event_id)
        trigger = triggers.request(actor, target, Source.CHAT).trigger
        outcomes.conversation_for(actor, trigger, target)
        return trigger
