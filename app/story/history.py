"""The story over time: a stage's summary, an entity's changes, and the record of corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.accounts.models import User
from app.core.db import db
from app.story import fold
from app.story.fold import Cut, StoryLink, Thing, ThingState
from app.story.models import (
    ChangeKind,
    Correction,
    CorrectionAction,
    Entity,
    EntityChange,
    EventKind,
    Evidence,
    Relation,
    StoryEvent,
)

_CHANGES = (EventKind.OPTION, EventKind.DONE, EventKind.TASK)


@dataclass(frozen=True)
class StoryPoint:
    thing: Thing
    event: StoryEvent
    evidence: list[Evidence]
    replaced: Thing | None


@dataclass(frozen=True)
class StageSummary:
    """Each list is oldest first."""

    decisions: list[StoryPoint]
    """Replaced ones too."""
    changes: list[StoryPoint]
    """Replacements, added options, finished work and changed tasks."""
    open_items: list[StoryPoint]
    is_whole: bool
    """False if older events were left out to keep within the limit."""

    @property
    def is_empty(self) -> bool:
        return not (self.decisions or self.changes or self.open_items)


def summarize(
    cut: Cut,
    since: datetime | None = None,
    *,
    where: sa.ColumnElement[bool] | None = None,
    limit: int | None = None,
) -> StageSummary:
    """From `since` to the cut's `as_of`, over at most `limit` of the events that match `where`."""
    rows = sa.select(StoryEvent).where(StoryEvent.space_id.in_(cut.marks), cut.shows(StoryEvent))
    if since:
        rows = rows.where(StoryEvent.occurred_at >= since)
    if where is not None:
        rows = rows.where(where)
    rows = rows.order_by(StoryEvent.occurred_at.desc(), StoryEvent.id.desc()).limit(
        limit and limit + 1
    )
    newest = db.session.scalars(rows).all()
    points = _points(cut, list(reversed(newest[:limit])))
    decisions = _once([p for p in points if p.event.kind is EventKind.DECISION])
    raised = _once([p for p in points if p.event.kind is EventKind.OPEN_ITEM])
    replacing = {point.event.id for point in decisions if point.replaced}
    return StageSummary(
        decisions=decisions,
        changes=[p for p in points if p.event.id in replacing or p.event.kind in _CHANGES],
        open_items=[point for point in raised if point.thing.state is ThingState.STANDING],
        is_whole=limit is None or len(newest) <= limit,
    )


def _points(cut: Cut, events: list[StoryEvent]) -> list[StoryPoint]:
    things = fold.things(cut, (event.entity_id for event in events))
    earlier = {thing.replaces for thing in things.values() if thing.replaces}
    things |= fold.things(cut, earlier - things.keys())
    quotes = fold.evidence(event.id for event in events)
    return [
        StoryPoint(thing, event, quotes[event.id], things.get(thing.replaces or ""))
        for event in events
        if (thing := things.get(cut.root(event.entity_id))) and not thing.is_void
    ]


def _once(points: list[StoryPoint]) -> list[StoryPoint]:
    """Merged entities have a first event each, and the earliest stands for them."""
    first: dict[str, StoryPoint] = {}
    for point in points:
        first.setdefault(point.thing.id, point)
    return list(first.values())


@dataclass(frozen=True)
class HistoryStep:
    event: StoryEvent
    thing: Thing
    """What it stated, restated or finished."""
    evidence: list[Evidence]
    recorded_at: datetime | None


@dataclass(frozen=True)
class CorrectionRecord:
    correction: Correction
    by: str | None
    undone_at: datetime | None
    undone_by: str | None
    things: list[Thing]
    """The entity, or a relation's two ends."""
    link: StoryLink | None
    first_text: str | None
    """The entity's words before any correction."""


def steps(cut: Cut, events: Sequence[StoryEvent]) -> list[HistoryStep]:
    things = fold.things(cut, (event.entity_id for event in events))
    quotes = fold.evidence(event.id for event in events)
    batches = {(event.space_id, event.batch_id) for event in events}
    recorded = {batch_id: fold.recorded_at(space_id, batch_id) for space_id, batch_id in batches}
    return [
        HistoryStep(e, things[cut.root(e.entity_id)], quotes[e.id], recorded[e.batch_id])
        for e in events
    ]


def evolution(cut: Cut, thing: Thing) -> sa.Select[StoryEvent, ChangeKind]:
    """Its changes, newest first, without those that a removed relation had brought."""
    members = cut.members([thing.id])
    removed = [target for action, target in cut.corrections if action is CorrectionAction.REMOVE]
    parted = sa.exists().where(
        Relation.event_id == EntityChange.event_id,
        Relation.target_id == EntityChange.entity_id,
        Relation.id.in_(removed) | Relation.source_id.in_(cut.dismissed),
    )
    rows = sa.select(StoryEvent, EntityChange.kind).join(
        EntityChange, EntityChange.event_id == StoryEvent.id
    )
    rows = rows.where(EntityChange.entity_id.in_(members), cut.shows(EntityChange), ~parted)
    return rows.order_by(EntityChange.occurred_at.desc(), EntityChange.event_id.desc())


def corrections(cut: Cut, target_id: str | None = None) -> sa.Select[Correction]:
    """Undone ones too, newest first. An entity's include those of its relations."""
    of_entity = sa.exists().where(
        EntityChange.entity_id == Correction.target_id, cut.shows(EntityChange)
    )
    of_relation = sa.exists().where(Relation.id == Correction.target_id, cut.shows(Relation))
    if target_id:
        ids = cut.members([target_id])
        of_entity = of_entity.where(EntityChange.entity_id.in_(ids))
        of_relation = of_relation.where(
            Relation.id.in_(ids) | Relation.source_id.in_(ids) | Relation.target_id.in_(ids)
        )
    made = sa.select(Correction).where(Correction.space_id.in_(cut.marks), of_entity | of_relation)
    if cut.corrected_until:
        made = made.where(Correction.recorded_at <= cut.corrected_until)
    return made.order_by(Correction.id.desc())


def correction_records(cut: Cut, made: Sequence[Correction]) -> list[CorrectionRecord]:
    targets = {one.target_id for one in made}
    links = {link.id: link for link in fold.links(cut, Relation.id.in_(targets))}
    ends = {link.id: [link.source_id, link.target_id] for link in links.values()}
    things = fold.things(cut, targets.union(*ends.values()))
    texts = dict(
        db.session.execute(sa.select(Entity.id, Entity.text).where(Entity.id.in_(targets))).all()
    )
    people = {id_ for one in made for id_ in (one.user_id, one.undone_by)}
    named = sa.select(User.id, User.display_name).where(User.id.in_(people))
    names: dict[str | None, str] = dict(db.session.execute(named).all())
    return [
        CorrectionRecord(
            one,
            names.get(one.user_id),
            one.undone_at if _is_known(cut, one.undone_at) else None,
            names.get(one.undone_by) if _is_known(cut, one.undone_at) else None,
            [things[i] for i in ends.get(one.target_id, [cut.root(one.target_id)]) if i in things],
            links.get(one.target_id),
            texts.get(one.target_id),
        )
        for one in made
    ]


def _is_known(cut: Cut, moment: datetime | None) -> bool:
    return moment is not None and (cut.corrected_until is None or moment <= cut.corrected_until)
