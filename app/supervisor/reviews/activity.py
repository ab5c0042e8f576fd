"""The record of a person's reviews, and the facts that each one saved."""

from dataclasses import dataclass

import sqlalchemy as sa

from app.accounts import projects
from app.accounts.actor import Actor
from app.conversations.models import Conversation
from app.core.db import db
from app.story import fold
from app.story.models import Batch, Event, Evidence, SourceKind
from app.supervisor.models import Heartbeat, Review

PAGE = 20


@dataclass(frozen=True)
class Origin:
    """A conversation, or all tasks, or all knowledge entries."""

    kind: SourceKind
    conversation_id: str | None
    title: str | None


@dataclass(frozen=True)
class Facts:
    by_space: dict[str, dict[Origin, list[tuple[Event, list[Evidence]]]]]
    project_names: dict[str, str]
    count: int
    has_more: bool


def runs(actor: Actor, plan_id: str | None, before: str | None) -> tuple[list[Review], bool]:
    """A page of them, newest first, and whether there are older ones."""
    rows = sa.select(Review).filter_by(space_id=actor.user_id)
    if plan_id:
        rows = rows.filter_by(heartbeat_id=plan_id)
    if before:
        rows = rows.where(Review.id < before)
    found = list(db.session.scalars(rows.order_by(Review.id.desc()).limit(PAGE + 1)))
    return found[:PAGE], len(found) > PAGE


def plan_names(actor: Actor) -> dict[str, str]:
    plans = sa.select(Heartbeat).filter_by(space_id=actor.user_id).order_by(Heartbeat.id)
    return {plan.id: plan.name for plan in db.session.scalars(plans)}


def facts(actor: Actor, review: Review, page: int) -> Facts:
    """Published or not. A batch that failed saved nothing, so it has none here."""
    saved = sa.select(Event).join(Batch, Batch.id == Event.batch_id)
    saved = saved.where(Batch.review_id == review.id, Batch.space_id.in_(actor.spaces))
    saved = saved.order_by(Batch.id, Event.id).offset((page - 1) * PAGE).limit(PAGE + 1)
    events = db.session.scalars(saved).all()
    quotes = fold.evidence(event.id for event in events[:PAGE])
    names = projects.names(actor)
    found = Facts({}, names, min(len(events), PAGE), len(events) > PAGE)
    for event in events[:PAGE]:
        origins = found.by_space.setdefault(event.space_id, {})
        origins.setdefault(_origin(quotes[event.id][0]), []).append((event, quotes[event.id]))
    return found


def _origin(quote: Evidence) -> Origin:
    if quote.source_kind is not SourceKind.MESSAGE:
        return Origin(quote.source_kind, None, None)
    found = db.session.get(Conversation, quote.conversation_id)
    return Origin(quote.source_kind, quote.conversation_id, found.title if found else None)
