"""The two ways in which words leave the store. Call them with the space locked."""

from collections.abc import Collection
from difflib import SequenceMatcher

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.core import clock
from app.core.db import db
from app.story import naming
from app.story.chunking import chunks
from app.story.cuts import Cut
from app.story.models import (
    BY_RULES,
    STATEMENTS,
    Batch,
    Change,
    Entity,
    Event,
    Evidence,
    Reading,
    SourceKind,
)

_SHORTEST_TELLING_QUOTE = 5
_NAMELESS = "…"


def recall(source_ids: Collection[str]) -> None:
    """Erase sources' quotes. Their facts stay, and those in their own words keep only a name."""
    cited = sa.select(Event, Evidence).join(Evidence, Evidence.event_id == Event.id)
    cited = cited.where(Evidence.source_id.in_(source_ids), Evidence.recalled_at.is_(None))
    for event, quote in db.session.execute(cited).all():
        if _repeats(event, quote):
            _reduce(event, quote)
        quote.quote, quote.recalled_at = "", clock.now()


def resting_on(space_id: str, reading: sa.ColumnElement[bool]) -> set[int]:
    """A space's unpublished batches that have such a reading, and those that build on them."""
    published = Cut.of([space_id]).marks[space_id]
    read = sa.select(Reading.batch_id).join(Batch).where(reading, Batch.space_id == space_id)
    found = set(db.session.scalars(read.where(Reading.batch_id > published).distinct()))
    last = set(found)
    while last:
        last = {id_ for ids in chunks(last) for id_ in _building_on(ids)} - found
        found |= last
    return found


def drop(batch_ids: list[int]) -> None:
    """Their sources are unread again."""
    touched = sa.select(Change.entity_id).where(Change.batch_id.in_(batch_ids))
    entity_ids = set(db.session.scalars(touched))
    db.session.execute(sa.delete(Batch).where(Batch.id.in_(batch_ids)))
    unused = ~sa.exists().where(Change.entity_id == Entity.id)
    for ids in chunks(entity_ids):
        db.session.execute(sa.delete(Entity).where(Entity.id.in_(ids), unused))


def _building_on(batch_ids: list[int]) -> set[int]:
    """Those that change what these stated, or read on in a text that these began."""
    stated = sa.select(Event.entity_id).where(
        Event.batch_id.in_(batch_ids), Event.kind.in_(STATEMENTS)
    )
    changing = sa.select(Change.batch_id).where(Change.entity_id.in_(stated))
    begun = aliased(Reading)
    continuing = sa.select(Reading.batch_id).where(
        begun.batch_id.in_(batch_ids),
        Reading.source_id == begun.source_id,
        Reading.batch_id > begun.batch_id,
    )
    return {*db.session.scalars(changing), *db.session.scalars(continuing)}


def _repeats(event: Event, quote: Evidence) -> bool:
    """It holds the whole quote, or half of it is one run of the quote. Rules never paraphrase."""
    if quote.rank == 0 and db.session.get_one(Batch, event.batch_id).made_by == BY_RULES:
        return True
    text, said = naming.key(event.text), naming.key(quote.quote)
    shared = SequenceMatcher(None, text, said, autojunk=False).find_longest_match().size
    if quote.rank > 0 and shared < min(_SHORTEST_TELLING_QUOTE, len(text)):
        return False
    return shared == len(said) or 2 * shared >= len(text)


def _reduce(event: Event, quote: Evidence) -> None:
    name = db.session.get_one(Entity, event.subject_id).text if event.subject_id else _NAMELESS
    if event.kind in STATEMENTS or quote.source_kind is SourceKind.TASK:
        entity = db.session.get_one(Entity, event.entity_id)
        entity.text = name
        naming.index(entity)
        copies = sa.update(Event).filter_by(entity_id=event.entity_id, text=event.text)
        db.session.execute(copies.values(text=name))
    event.text = name
