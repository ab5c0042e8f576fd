"""The Activity tab: a person's reviews, and the facts that each one saved."""

from dataclasses import dataclass
from typing import Annotated

import sqlalchemy as sa
from flask import Blueprint, flash, render_template, request, url_for
from htmx_flask import make_response
from pydantic import Field
from werkzeug import Response

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.conversations.models import Conversation
from app.core.db import db
from app.core.errors import BadInput, Conflict
from app.core.shapes import Blank, Key, Shape, parse
from app.core.web.pages import go, is_htmx
from app.story import fold
from app.story.models import Batch, Evidence, SourceKind, StoryEvent
from app.supervisor.models import Heartbeat, Review
from app.supervisor.reviews import service as reviews
from app.supervisor.views import ENDED, announce, only_when_on

PAGE = 20

views = Blueprint("activity", __name__, url_prefix="/supervisor/activity")
views.before_request(only_when_on)


@dataclass(frozen=True)
class FactOrigin:
    """A conversation, or all tasks, or all knowledge entries."""

    kind: SourceKind
    conversation_id: str | None
    title: str | None


@dataclass(frozen=True)
class SavedFacts:
    by_space: dict[str, dict[FactOrigin, list[tuple[StoryEvent, list[Evidence]]]]]
    project_names: dict[str, str]
    count: int
    has_more: bool


def plan_names(actor: Actor) -> dict[str, str]:
    plans = sa.select(Heartbeat).filter_by(space_id=actor.user_id).order_by(Heartbeat.id)
    return {plan.id: plan.name for plan in db.session.scalars(plans)}


def saved_facts(actor: Actor, review: Review, page: int) -> SavedFacts:
    """Published or not. A batch that failed saved nothing, so it has none here."""
    saved = sa.select(StoryEvent).join(Batch, Batch.id == StoryEvent.batch_id)
    saved = saved.where(Batch.review_id == review.id, Batch.space_id.in_(actor.spaces))
    saved = saved.order_by(Batch.id, StoryEvent.id).offset((page - 1) * PAGE).limit(PAGE + 1)
    events = db.session.scalars(saved).all()
    quotes = fold.evidence(event.id for event in events[:PAGE])
    names = projects.names(actor)
    found = SavedFacts({}, names, min(len(events), PAGE), len(events) > PAGE)
    for event in events[:PAGE]:
        origins = found.by_space.setdefault(event.space_id, {})
        origins.setdefault(_origin(quotes[event.id][0]), []).append((event, quotes[event.id]))
    return found


def _origin(quote: Evidence) -> FactOrigin:
    if quote.source_kind is not SourceKind.MESSAGE:
        return FactOrigin(quote.source_kind, None, None)
    found = db.session.get(Conversation, quote.conversation_id)
    return FactOrigin(quote.source_kind, quote.conversation_id, found.title if found else None)


class ActivityQuery(Shape):
    plan: Annotated[Key | None, Blank] = None
    before: Annotated[Key | None, Blank] = None
    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1


@views.get("")
def index() -> str:
    actor, place = current_actor(), parse(ActivityQuery, request.args)
    rows = sa.select(Review).filter_by(space_id=actor.user_id).order_by(Review.id.desc())
    if place.plan:
        rows = rows.filter_by(heartbeat_id=place.plan)
    if place.before:
        rows = rows.where(Review.id < place.before)
    runs = db.session.scalars(rows.limit(PAGE + 1)).all()
    return render_template(
        "supervisor/_runs.html" if is_htmx() else "supervisor/activity.html",
        runs=runs[:PAGE],
        has_older=len(runs) > PAGE,
        plan=place.plan,
        plans=plan_names(actor),
        running=reviews.busy(actor),
    )


@views.get("/<review_id>")
def state(review_id: str) -> Response:
    actor = current_actor()
    run, running = load(actor, Review, review_id), reviews.busy(actor)
    drawn = render_template(
        "supervisor/_run.html",
        run=run,
        running=running,
        plan=request.args.get("plan"),
        plans=plan_names(actor),
    )
    response: Response = make_response(drawn, trigger=None if running else ENDED)
    return response


@views.get("/<review_id>/facts")
def facts(review_id: str) -> str:
    actor, page = current_actor(), parse(ActivityQuery, request.args).page
    run = load(actor, Review, review_id)
    template = "supervisor/_facts.html" if is_htmx() else "supervisor/facts.html"
    return render_template(template, run=run, page=page, facts=saved_facts(actor, run, page))


@views.post("/<review_id>/<any(pause, resume, cancel, retry):action>")
def act(review_id: str, action: str) -> Response:
    actor = current_actor()
    try:
        match action:
            case "pause":
                reviews.pause(actor, review_id)
            case "cancel":
                reviews.cancel(actor, review_id)
            case "resume":
                announce(reviews.resume(actor, review_id))
            case "retry":
                announce(reviews.retry(actor, review_id))
    except (BadInput, Conflict) as refusal:
        flash(refusal.message, "error")
    return go(url_for(".index", plan=request.args.get("plan")))
