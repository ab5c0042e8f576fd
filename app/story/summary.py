"""A stage of the story: its decisions, its changes and what it left open."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.core.db import db
from app.story import fold
from app.story.cuts import Cut
from app.story.models import Event, EventKind, Evidence
from app.story.things import State, Thing

_CHANGES = (EventKind.OPTION, EventKind.DONE, EventKind.TASK)


@dataclass(frozen=True)
class Point:
    thing: Thing
    event: Event
    evidence: list[Evidence]
    replaced: Thing | None


@dataclass(frozen=True)
class Summary:
    """Each list is oldest first."""

    decisions: list[Point]
    """Replaced ones too."""
    changes: list[Point]
    """Replacements, added options, finished work and changed tasks."""
    open_items: list[Point]
    is_whole: bool
    """False if older events were left out to keep within the limit."""

    @property
    def is_empty(self) -> bool:
        return not (self.decisions or self.changes or self.open_items)


def of(
    cut: Cut,
    since: datetime | None = None,
    *,
    where: sa.ColumnElement[bool] | None = None,
    limit: int | None = None,
) -> Summary:
    """From `since` to the cut's `as_of`, over at most `limit` of the events that match `where`."""
    rows = sa.select(Event).where(Event.space_id.in_(cut.marks), cut.shows(Event))
    if since:
        rows = rows.where(Event.occurred_at >= since)
    if where is not None:
        rows = rows.where(where)
    rows = rows.order_by(Event.occurred_at.desc(), Event.id.desc()).limit(limit and limit + 1)
    newest = db.session.scalars(rows).all()
    points = _points(cut, list(reversed(newest[:limit])))
    decisions = _once([p for p in points if p.event.kind is EventKind.DECISION])
    raised = _once([p for p in points if p.event.kind is EventKind.OPEN_ITEM])
    replacing = {point.event.id for point in decisions if point.replaced}
    return Summary(
        decisions=decisions,
        changes=[p for p in points if p.event.id in replacing or p.event.kind in _CHANGES],
        open_items=[point for point in raised if point.thing.state is State.STANDING],
        is_whole=limit is None or len(newest) <= limit,
    )


def _points(cut: Cut, events: list[Event]) -> list[Point]:
    things = fold.things(cut, (event.entity_id for event in events))
    earlier = {thing.replaces for thing in things.values() if thing.replaces}
    things |= fold.things(cut, earlier - things.keys())
    quotes = fold.evidence(event.id for event in events)
    return [
        Point(thing, event, quotes[event.id], things.get(thing.replaces or ""))
        for event in events
        if (thing := things.get(cut.root(event.entity_id))) and not thing.is_void
    ]


def _once(points: list[Point]) -> list[Point]:
    """Merged entities have a first event each, and the earliest stands for them."""
    first: dict[str, Point] = {}
    for point in points:
        first.setdefault(point.thing.id, point)
    return list(first.values())
