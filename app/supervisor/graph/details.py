"""The graph's details pane. Everything in it is read through the view's cut."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from flask import render_template, request
from markupsafe import Markup

from app.accounts.actor import Actor
from app.accounts.models import User
from app.core.db import db
from app.core.errors import BadInput
from app.core.shapes import parse
from app.core.storage import search
from app.core.web.pages import Form
from app.story import corrections, fold, history
from app.story.fold import Cut, Thing, ThingState
from app.story.models import (
    INDEXED,
    Correction,
    EntityChange,
    EntityKind,
    Relation,
    RelationKind,
    StoryEvent,
)
from app.supervisor.graph.queries import GraphQuery, GraphView

PAGE = 20
STAGE_PAGE = 100
_STANDING_AMONG = 60
_LOOKED_AT = 200

Pane = dict[str, object]


@dataclass(frozen=True)
class PanePage:
    """Part of a list. The address gives its number under `name`."""

    name: str
    number: int
    size: int
    total: int
    rows: list[Any]


def render(
    actor: Actor, view: GraphView, form: Form | None = None, *, saved: Correction | None = None
) -> Markup:
    wanted = view.select or ""
    if not wanted:
        pane: Pane | None = {"pane": "nothing", **_record(view.cut, None)}
    elif wanted == "stage":
        pane = _stage(view)
    elif wanted.startswith("day:"):
        pane = _days(view, wanted.removeprefix("day:"))
    else:
        cut = view.cut
        pane = _event(cut, wanted) or _relation(cut, wanted) or _entity(actor, cut, wanted)
    context = {"view": view, "form": form or Form(), "saved": saved, "me": actor.user_id}
    pane = pane or {"pane": "absent"}
    return Markup(render_template("supervisor/details/pane.html", **context, **pane))


def nearby(cut: Cut, space_id: str, words: str = "") -> list[Thing]:
    """A space's entities that have these words, or else its latest. Newest first."""
    if words:
        ids = search.find(INDEXED, [space_id], words, _LOOKED_AT)
    else:
        latest = sa.select(StoryEvent).where(StoryEvent.space_id == space_id, cut.shows(StoryEvent))
        events = db.session.scalars(
            latest.order_by(StoryEvent.occurred_at.desc()).limit(_LOOKED_AT)
        )
        ids = [id_ for event in events for id_ in (event.entity_id, event.subject_id) if id_]
    found = (thing for thing in fold.things(cut, ids).values() if not thing.is_void)
    return sorted(found, key=lambda one: (one.last_at, one.id), reverse=True)


def _event(cut: Cut, event_id: str) -> Pane | None:
    event = db.session.scalar(
        sa.select(StoryEvent).where(StoryEvent.id == event_id, cut.shows(StoryEvent))
    )
    if event is None:
        return None
    changes = db.session.scalars(
        sa.select(EntityChange)
        .where(EntityChange.event_id == event.id, cut.shows(EntityChange))
        .order_by("entity_id")
    )
    kinds = {cut.root(change.entity_id): change.kind for change in changes}
    [step] = history.steps(cut, [event])
    things = fold.things(cut, [*kinds, *filter(None, [step.thing.subject_id])])
    return {
        "pane": "event",
        "step": step,
        "story": things.get(step.thing.subject_id or ""),
        "affected": [(kind, things[id_]) for id_, kind in kinds.items() if id_ in things],
    }


def _days(view: GraphView, days: str) -> Pane | None:
    first, _dots, last = days.partition("..")
    try:
        span = parse(GraphQuery, {"from": first, "to": last or first})
    except BadInput:
        return None
    if span.since is None or span.until is None:
        return None
    during = (StoryEvent.occurred_at >= span.since) & (
        StoryEvent.occurred_at < span.until + timedelta(minutes=1)
    )
    page = _page("page", _events(view).where(during))
    steps = history.steps(view.cut, [event for (event,) in page.rows])
    return {"pane": "fold", "span": span, "page": page, "steps": steps}


def _stage(view: GraphView) -> Pane:
    """Its statements are shown as they stood at its end, whatever came later."""
    until = min(filter(None, (view.until, view.cut.as_of)), default=None)
    page = _page("page", _events(view), STAGE_PAGE)
    cut = Cut(view.cut.marks, until, view.cut.corrected_until)
    found = history.summarize(cut, where=StoryEvent.id.in_([event.id for (event,) in page.rows]))
    return {"pane": "stage", "until": until, "page": page, "summary": found}


def _relation(cut: Cut, relation_id: str) -> Pane | None:
    link = fold.find_link(cut, relation_id)
    ends = fold.ends(cut, [link]) if link else {}
    if link is None or len(ends) < 2:
        return None
    source, target = ends[link.source_id], ends[link.target_id]
    events = [db.session.get_one(StoryEvent, link.event_id)]
    for end in (source, target):
        said = (
            history.evolution(cut, end).order_by(None).order_by(EntityChange.occurred_at).limit(1)
        )
        events += end.events[:1] or db.session.scalars(said).all() or events[:1]
    reason, *firsts = history.steps(cut, events)
    return {
        "pane": "relation",
        "link": link,
        "reason": reason,
        "ends": list(zip((source, target), firsts, strict=True)),
        "kinds": [k for k in corrections.kinds_between(source, target) if k is not link.kind],
        "awaited": link.awaits_consent_of and db.session.get(User, link.awaits_consent_of),
        **_record(cut, link.id),
    }


def _entity(actor: Actor, cut: Cut, entity_id: str) -> Pane | None:
    thing = fold.find(cut, entity_id)
    if thing is None:
        return None
    page = _page("page", history.evolution(cut, thing))
    ends = fold.ends(cut, thing.links)
    stated = thing.events[-1:] if thing.kind is EntityKind.TASK else thing.events[:1]
    return {
        "pane": "entity",
        "thing": thing,
        "standing": _standing(cut, thing) if thing.kind is EntityKind.SUBJECT else [],
        "standing_among": _STANDING_AMONG,
        "basis": [q for event in stated for q in fold.evidence([event.id])[event.id]],
        "links": [k for k in thing.links if k.source_id in ends and k.target_id in ends],
        "ends": ends,
        "page": page,
        "changes": [kind for _event, kind in page.rows],
        "steps": history.steps(cut, [event for event, _kind in page.rows]),
        "keeper": corrections.other_confirmer(actor, thing),
        **_record(cut, thing.id),
    }


def _standing(cut: Cut, subject: Thing) -> list[Thing]:
    """Of its latest statements, those that hold: decisions first, and the newest first."""
    about = Relation.target_id.in_(cut.members([subject.id]))
    links = fold.links(cut, about, _STANDING_AMONG)
    own = (link.source_id for link in links if link.holds and link.kind is RelationKind.ABOUT)
    held = [t for t in fold.things(cut, own).values() if t.state is ThingState.STANDING]
    return sorted(held, key=lambda t: (t.kind is EntityKind.DECISION, t.first_at, t.id))[::-1]


def _record(cut: Cut, target_id: str | None) -> Pane:
    page = _page("record", history.corrections(cut, target_id))
    return {
        "record": page,
        "deeds": history.correction_records(cut, [made for (made,) in page.rows]),
    }


def _events(view: GraphView) -> sa.Select[StoryEvent]:
    """Those in the view's range and story, newest first."""
    cut = view.cut
    rows = sa.select(StoryEvent).where(StoryEvent.space_id.in_(cut.marks), cut.shows(StoryEvent))
    rows = rows.where(StoryEvent.entity_id.not_in(cut.dismissed))
    if view.since:
        rows = rows.where(StoryEvent.occurred_at >= view.since)
    if view.until:
        rows = rows.where(StoryEvent.occurred_at <= view.until)
    if view.asked.story:
        rows = rows.where(StoryEvent.subject_id.in_(cut.members([view.asked.story])))
    return rows.order_by(StoryEvent.occurred_at.desc(), StoryEvent.id.desc())


def _page(name: str, rows: sa.Select[Any] | sa.Select[Any, Any], size: int = PAGE) -> PanePage:
    counted = sa.select(sa.func.count()).select_from(rows.order_by(None).subquery())
    total = db.session.scalar(counted) or 0
    number = max(min(request.args.get(name, 0, type=int), (total - 1) // size), 0)
    found = db.session.execute(rows.limit(size).offset(number * size))
    return PanePage(name, number, size, total, list(found))
