"""Folding rows and corrections into what a cut shows, per entity and over indexed rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

import sqlalchemy as sa

from app.core.db import db
from app.story.chunking import chunks
from app.story.cuts import Cut
from app.story.models import (
    STATEMENTS,
    Action,
    Change,
    Entity,
    EntityKind,
    Event,
    EventKind,
    Evidence,
    Relation,
    RelationKind,
)
from app.story.things import Link, Thing

_UNSETTLING = (
    RelationKind.REPLACES,
    RelationKind.MAY_REPLACE,
    RelationKind.CONTRADICTS,
    RelationKind.RESOLVES,
)
"""These lapse when the statement that made them is withdrawn."""


def things(cut: Cut, entity_ids: Iterable[str], *, brief: bool = False) -> dict[str, Thing]:
    """Those that the cut shows, by the id of what each is merged into (see `Cut.root`).

    `brief` leaves out restatements after the first, which change no state and have no bound.
    """
    found: dict[str, Thing] = {}
    for roots in chunks({cut.root(entity_id) for entity_id in entity_ids}):
        found |= _fold(cut, cut.members(roots), brief=brief)
    return found


def latest(cut: Cut, thing: Thing) -> Thing:
    """The last of the decisions that replaced it in turn, or else itself."""
    passed = {thing.id}
    while (heir := thing.replaced_by) and heir not in passed:
        passed.add(heir)
        thing = things(cut, [heir]).get(heir, thing)
    return thing


def links(cut: Cut, where: sa.ColumnElement[bool], limit: int | None = None) -> list[Link]:
    """The relations that match, removed ones too, newest first."""
    rows = sa.select(Relation).where(where, cut.shows(Relation))
    rows = rows.order_by(Relation.occurred_at.desc(), Relation.id.desc()).limit(limit)
    found = (_link(cut, row) for row in db.session.scalars(rows))
    return [link for link in found if link.source_id != link.target_id]


def evidence(event_ids: Iterable[str]) -> dict[str, list[Evidence]]:
    """The quotes of events that the caller found through a cut, each event's statement first."""
    found: dict[str, list[Evidence]] = defaultdict(list)
    for ids in chunks(set(event_ids)):
        rows = sa.select(Evidence).where(Evidence.event_id.in_(ids)).order_by(Evidence.rank)
        for row in db.session.scalars(rows):
            found[row.event_id].append(row)
    return found


def _fold(cut: Cut, ids: Collection[str], *, brief: bool) -> dict[str, Thing]:
    times = sa.select(Change.occurred_at).where(Change.entity_id == Entity.id, cut.shows(Change))
    first, last = (
        times.order_by(order).limit(1).scalar_subquery()
        for order in (Change.occurred_at.asc(), Change.occurred_at.desc())
    )
    parts: dict[str, list[tuple[Entity, datetime, datetime]]] = defaultdict(list)
    for entity, first_at, last_at in db.session.execute(
        sa.select(Entity, first, last).where(Entity.id.in_(ids))
    ):
        if first_at:
            parts[cut.root(entity.id)].append((entity, first_at, last_at))

    stated = [e.id for own in parts.values() for e, *_ in own if e.kind is not EntityKind.SUBJECT]
    events: dict[str, list[Event]] = defaultdict(list)
    wanted = _briefly(cut, stated) if brief else Event.entity_id.in_(stated)
    said = sa.select(Event).where(wanted, cut.shows(Event))
    for event in db.session.scalars(said.order_by(Event.occurred_at, Event.id)):
        events[cut.root(event.entity_id)].append(event)
    linked: dict[str, list[Link]] = defaultdict(list)
    touching = links(cut, Relation.source_id.in_(stated) | Relation.target_id.in_(stated))
    withdrawn = _withdrawn(cut, {k.source_id for k in touching if k.kind in _UNSETTLING})
    sure = {(k.source_id, k.target_id) for k in touching if k.kind is RelationKind.REPLACES}
    for link in touching:
        if link.kind is RelationKind.MAY_REPLACE and (link.source_id, link.target_id) in sure:
            continue
        if link.kind is not RelationKind.ABOUT and {link.source_id, link.target_id} & cut.dismissed:
            continue
        if not link.is_removed and not (link.kind in _UNSETTLING and link.source_id in withdrawn):
            linked[link.source_id].append(link)
            linked[link.target_id].append(link)
    recalled = _recalled(cut, stated)
    return {
        root: _thing(cut, root, own, events[root], linked[root], is_recalled=root in recalled)
        for root, own in parts.items()
    }


def _briefly(cut: Cut, ids: Collection[str]) -> sa.ColumnElement[bool]:
    again = sa.select(Event.id).filter_by(entity_id=Entity.id, kind=EventKind.RESTATED)
    first = again.where(cut.shows(Event)).order_by(Event.occurred_at, Event.id).limit(1)
    firsts = sa.select(first.correlate(Entity).scalar_subquery()).where(Entity.id.in_(ids))
    others = [kind for kind in EventKind if kind is not EventKind.RESTATED]
    return (Event.entity_id.in_(ids) & Event.kind.in_(others)) | Event.id.in_(firsts)


def _recalled(cut: Cut, ids: Collection[str]) -> set[str]:
    erased = sa.exists().where(Evidence.event_id == Event.id, Evidence.recalled_at.is_not(None))
    stating = Event.entity_id.in_(ids) & Event.kind.in_(STATEMENTS)
    return set(map(cut.root, db.session.scalars(sa.select(Event.entity_id).where(stating, erased))))


def _withdrawn(cut: Cut, ids: Collection[str]) -> set[str]:
    if not ids:
        return set()
    edited_away = sa.exists().where(
        Event.entity_id == Entity.id, Event.kind == EventKind.WITHDRAWN, cut.shows(Event)
    )
    found = sa.select(Entity.id).where(Entity.id.in_(ids), edited_away)
    return set(db.session.scalars(found))


def _thing(
    cut: Cut,
    root: str,
    parts: list[tuple[Entity, datetime, datetime]],
    events: list[Event],
    linked: list[Link],
    *,
    is_recalled: bool,
) -> Thing:
    # In a past view, what it is merged into may not have been said yet.
    entity, *_ = min(parts, key=lambda part: (part[0].id != root, part[1]))
    text = events[-1].text if entity.kind is EntityKind.TASK and events else entity.text
    confirmation = cut.corrections.get((Action.CONFIRM, root))
    return Thing(
        id=root,
        space_id=entity.space_id,
        kind=entity.kind,
        text=cut.corrected(Action.REWORD, entity.id, text),
        due_at=entity.due_at,
        first_at=min(part[1] for part in parts),
        last_at=max(part[2] for part in parts),
        confirmation_by=confirmation.user_id if confirmation else None,
        is_confirmed=confirmation is not None or (Action.MARK, root) in cut.corrections,
        is_reworded=(Action.REWORD, entity.id) in cut.corrections,
        is_dismissed=root in cut.dismissed,
        is_closed=(Action.CLOSE, root) in cut.corrections,
        is_recalled=is_recalled,
        events=tuple(events),
        links=() if entity.kind is EntityKind.SUBJECT else tuple(linked),
    )


def _link(cut: Cut, row: Relation) -> Link:
    kind = RelationKind(cut.corrected(Action.RETYPE, row.id, row.kind))
    added = cut.corrections.get((Action.RELATE, row.id))
    said = cut.corrections.get((Action.CONFIRM, row.id), added)
    if kind is RelationKind.MAY_REPLACE and said:
        kind = RelationKind.REPLACES
    # A confirmation is of one type, and a confirmed decision yields only to its confirmer's.
    kept = cut.corrections.get((Action.CONFIRM, cut.root(row.target_id)))
    keeper = kept.user_id if kept and kind is RelationKind.REPLACES else None
    is_confirmed = bool(said and said.value in (None, kind) and keeper in (None, said.user_id))
    return Link(
        id=row.id,
        space_id=row.space_id,
        kind=kind,
        source_id=cut.root(row.source_id),
        target_id=cut.root(row.target_id),
        event_id=row.event_id,
        occurred_at=row.occurred_at,
        is_confirmed=is_confirmed,
        is_added=added is not None or row.id in cut.unmade,
        is_retyped=kind is not row.kind,
        is_removed=(Action.REMOVE, row.id) in cut.corrections or row.id in cut.unmade,
        awaits_consent_of=None if is_confirmed else keeper,
    )
