"""Replaced decisions that need a person: unsure ones, and those still in a knowledge entry."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from app.core import clock
from app.core.db import db
from app.knowledge import entries
from app.knowledge.models import Entry
from app.story import fold
from app.story.fold import Cut, StoryLink, Thing, ThingState
from app.story.models import (
    Correction,
    CorrectionAction,
    Evidence,
    Relation,
    RelationKind,
    StoryEvent,
)

MOST = 20
_LOOKED_AT = 200
_UNDO_SHOWN = timedelta(days=1)
MOST_IN_ENTRY = 20


@dataclass(frozen=True)
class UnsureReplacement:
    link: StoryLink
    new: Thing
    old: Thing
    answer: Correction | None


def unsure(cut: Cut) -> list[UnsureReplacement]:
    """Newest first. One that was just answered keeps its place, so that it can be undone."""
    unsure = Relation.space_id.in_(cut.marks) & (Relation.kind == RelationKind.MAY_REPLACE)
    links = fold.links(cut, unsure, _LOOKED_AT)
    things = fold.ends(cut, links)
    found = []
    for link in links:
        new, old = things[link.source_id], things[link.target_id]
        action = CorrectionAction.REMOVE if link.is_removed else CorrectionAction.CONFIRM
        if answer := cut.corrections.get((action, link.id)):
            is_shown = clock.now() - answer.recorded_at < _UNDO_SHOWN
        else:
            is_shown = new.may_replace == old.id and old.state is ThingState.STANDING
        if is_shown:
            found.append(UnsureReplacement(link, new, old, answer))
    return found[:MOST]


@dataclass(frozen=True)
class Replacement:
    old: Thing
    new: Thing
    """The last of those that replaced one another."""


def statements_in(cut: Cut, entry: Entry) -> list[Thing]:
    """Those that were kept in it, and those that reviews read in it. Oldest first."""
    origins = (
        entries.InsightOrigin.model_validate(one.origin) for one in entries.insights_of(entry)
    )
    cited = [citation.id for origin in origins for citation in origin.citations]
    quoted = Evidence.id.in_(cited) | Evidence.source_id.in_([entry.id, *cited])
    stated = sa.select(StoryEvent.entity_id).join(Evidence).where(quoted, cut.shows(StoryEvent))
    ids = db.session.scalars(stated.order_by(StoryEvent.id.desc()).limit(4 * MOST_IN_ENTRY))
    found = (thing for thing in fold.things(cut, ids).values() if not thing.is_void)
    return sorted(found, key=lambda thing: (thing.first_at, thing.id))[-MOST_IN_ENTRY:]


def outdated_in(spaces: Collection[str], entry: Entry) -> list[Replacement]:
    """An entry that also holds the newest decision is up to date."""
    cut = Cut.of(spaces)
    held = {thing.id: thing for thing in statements_in(cut, entry)}
    pairs = (Replacement(thing, fold.latest(cut, thing)) for thing in held.values())
    return list({pair.new.id: pair for pair in pairs if pair.new.id not in held}.values())
