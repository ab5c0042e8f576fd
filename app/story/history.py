"""How entities came to be, and what people corrected, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.accounts.models import User
from app.core.db import db
from app.story import cuts, fold
from app.story.cuts import Cut
from app.story.models import (
    Action,
    Change,
    ChangeKind,
    Correction,
    Entity,
    Event,
    Evidence,
    Relation,
)
from app.story.things import Link, Thing


@dataclass(frozen=True)
class Step:
    event: Event
    thing: Thing
    """What it stated, restated or finished."""
    evidence: list[Evidence]
    recorded_at: datetime | None


@dataclass(frozen=True)
class Deed:
    correction: Correction
    by: str | None
    undone_at: datetime | None
    undone_by: str | None
    things: list[Thing]
    """The entity, or a relation's two ends."""
    link: Link | None
    first_text: str | None
    """The entity's words before any correction."""


def steps(cut: Cut, events: Sequence[Event]) -> list[Step]:
    things = fold.things(cut, (event.entity_id for event in events))
    quotes = fold.evidence(event.id for event in events)
    batches = {(event.space_id, event.batch_id) for event in events}
    recorded = {batch_id: cuts.recorded_at(space_id, batch_id) for space_id, batch_id in batches}
    return [
        Step(e, things[cut.root(e.entity_id)], quotes[e.id], recorded[e.batch_id]) for e in events
    ]


def evolution(cut: Cut, thing: Thing) -> sa.Select[Event, ChangeKind]:
    """Its changes, newest first, without those that a removed relation had brought."""
    members = cut.members([thing.id])
    removed = [target for action, target in cut.corrections if action is Action.REMOVE]
    parted = sa.exists().where(
        Relation.event_id == Change.event_id,
        Relation.target_id == Change.entity_id,
        Relation.id.in_(removed) | Relation.source_id.in_(cut.dismissed),
    )
    rows = sa.select(Event, Change.kind).join(Change, Change.event_id == Event.id)
    rows = rows.where(Change.entity_id.in_(members), cut.shows(Change), ~parted)
    return rows.order_by(Change.occurred_at.desc(), Change.event_id.desc())


def corrections(cut: Cut, target_id: str | None = None) -> sa.Select[Correction]:
    """Undone ones too, newest first. An entity's include those of its relations."""
    of_entity = sa.exists().where(Change.entity_id == Correction.target_id, cut.shows(Change))
    of_relation = sa.exists().where(Relation.id == Correction.target_id, cut.shows(Relation))
    if target_id:
        ids = cut.members([target_id])
        of_entity = of_entity.where(Change.entity_id.in_(ids))
        of_relation = of_relation.where(
            Relation.id.in_(ids) | Relation.source_id.in_(ids) | Relation.target_id.in_(ids)
        )
    made = sa.select(Correction).where(Correction.space_id.in_(cut.marks), of_entity | of_relation)
    if cut.corrected_until:
        made = made.where(Correction.recorded_at <= cut.corrected_until)
    return made.order_by(Correction.id.desc())


def deeds(cut: Cut, made: Sequence[Correction]) -> list[Deed]:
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
        Deed(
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
