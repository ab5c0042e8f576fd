"""A result's stories and entities, as a list."""

import sqlalchemy as sa
from flask import Blueprint, render_template, request

from app.accounts.access import current_actor
from app.core.db import db
from app.core.shapes import is_storable
from app.story import fold
from app.story.cuts import Cut
from app.story.fold import Thing
from app.story.models import Event
from app.supervisor import overview, results
from app.supervisor.views import only_when_on

views = Blueprint("story_graph", __name__, url_prefix="/supervisor/graph")
views.before_request(only_when_on)

_MOST_EVENTS, _MOST_OF_ONE = 200, 30


@views.get("")
def index() -> str:
    actor = current_actor()
    shown = overview.chosen(actor, request.args.get("review"))
    if shown is None:
        return render_template("supervisor/graph.html")
    cut, summary = results.cut(actor, shown), results.of(actor, shown, limit=_MOST_EVENTS)
    points = [*summary.decisions, *summary.changes, *summary.open_items]
    stories: dict[str | None, dict[str, Thing]] = {}
    for point in sorted(points, key=lambda point: point.event.occurred_at):
        stories.setdefault(point.thing.subject_id, {})[point.thing.id] = point.thing
    selected = _selected(cut, request.args.get("select", ""))
    events = _events(cut, selected) if selected else []
    return render_template(
        "supervisor/graph.html",
        shown=shown,
        is_whole=summary.is_whole,
        stories=stories,
        subjects=fold.things(cut, filter(None, stories)),
        selected=selected,
        events=events,
        evidence=fold.evidence(event.id for event in events),
    )


def _selected(cut: Cut, wanted: str) -> Thing | None:
    """An event stands for the entity that it is about."""
    if not is_storable(wanted):
        return None
    of_event = sa.select(Event.entity_id).where(Event.id == wanted, cut.shows(Event))
    return next(iter(fold.things(cut, [db.session.scalar(of_event) or wanted]).values()), None)


def _events(cut: Cut, thing: Thing) -> list[Event]:
    ids = cut.members([thing.id])
    own = sa.select(Event).where(Event.entity_id.in_(ids) | Event.subject_id.in_(ids))
    newest = own.where(cut.shows(Event)).order_by(Event.occurred_at.desc()).limit(_MOST_OF_ONE)
    return list(db.session.scalars(newest))
