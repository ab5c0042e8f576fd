"""What the story says today about the statements that a knowledge entry holds."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from app.core.db import db
from app.knowledge import insights
from app.knowledge.models import Entry
from app.story import fold
from app.story.cuts import Cut
from app.story.models import Event, Evidence
from app.story.things import Thing

MOST = 20


@dataclass(frozen=True)
class Replacement:
    old: Thing
    new: Thing
    """The last of those that replaced one another."""


def statements(cut: Cut, entry: Entry) -> list[Thing]:
    """Those that were kept in it, and those that reviews read in it. Oldest first."""
    origins = (insights.Origin.model_validate(one.origin) for one in insights.of(entry))
    cited = [citation.id for origin in origins for citation in origin.citations]
    quoted = Evidence.id.in_(cited) | Evidence.source_id.in_([entry.id, *cited])
    stated = sa.select(Event.entity_id).join(Evidence).where(quoted, cut.shows(Event))
    ids = db.session.scalars(stated.order_by(Event.id.desc()).limit(4 * MOST))
    found = (thing for thing in fold.things(cut, ids).values() if not thing.is_void)
    return sorted(found, key=lambda thing: (thing.first_at, thing.id))[-MOST:]


def replacements(spaces: Collection[str], entry: Entry) -> list[Replacement]:
    """An entry that also holds the newest decision is up to date."""
    cut = Cut.of(spaces)
    held = {thing.id: thing for thing in statements(cut, entry)}
    pairs = (Replacement(thing, fold.latest(cut, thing)) for thing in held.values())
    return list({pair.new.id: pair for pair in pairs if pair.new.id not in held}.values())
