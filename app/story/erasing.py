"""The two ways in which words leave the store. Call them with the space locked."""

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.core import clock, search
from app.core.db import db
from app.story import fold
from app.story.cuts import Cut
from app.story.models import (
    INDEXED,
    STATEMENTS,
    Batch,
    Change,
    Entity,
    EntityKind,
    Event,
    EventKind,
    Evidence,
    Reading,
)

_SHORTEST_TELLING_QUOTE = 5


def recall(source_id: str) -> None:
    """Erase a source's quotes, and the statements that repeat them."""
    cited = sa.select(Event, Evidence).join(Evidence, Evidence.event_id == Event.id)
    rows = db.session.execute(cited.where(Evidence.source_id == source_id)).all()
    for event, quote in rows:
        repeats = len(quote.quote) >= _SHORTEST_TELLING_QUOTE and quote.quote in event.text
        if quote.rank == 0 or repeats:
            _unsay(event)
        quote.quote, quote.recalled_at = "", quote.recalled_at or clock.now()


def resting_on(space_id: str, conversation_id: str) -> set[int]:
    """The unpublished batches that read a conversation, and those that build on them."""
    published = Cut.of([space_id]).marks[space_id]
    read = sa.select(Reading.batch_id).filter_by(conversation_id=conversation_id)
    found = set(db.session.scalars(read.where(Reading.batch_id > published).distinct()))
    last = set(found)
    while last:
        last = {id_ for ids in fold.chunks(last) for id_ in _building_on(ids)} - found
        found |= last
    return found


def drop(batch_ids: list[int]) -> None:
    """Their sources are unread again."""
    touched = sa.select(Change.entity_id).where(Change.batch_id.in_(batch_ids))
    entity_ids = set(db.session.scalars(touched))
    db.session.execute(sa.delete(Batch).where(Batch.id.in_(batch_ids)))
    unused = ~sa.exists().where(Change.entity_id == Entity.id)
    for ids in fold.chunks(entity_ids):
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


def _unsay(event: Event) -> None:
    event.text = ""
    if event.kind not in STATEMENTS:
        return
    db.session.get_one(Entity, event.entity_id).text = ""
    search.erase(INDEXED, event.entity_id)
    db.session.execute(
        sa.update(Event)
        .filter_by(entity_id=event.entity_id, kind=EventKind.WITHDRAWN)
        .values(text="")
    )
    named = sa.select(Change.entity_id).filter_by(event_id=event.id)
    elsewhere = sa.exists().where(Change.entity_id == Entity.id, Change.event_id != event.id)
    db.session.execute(
        sa.delete(Entity).where(Entity.id.in_(named), Entity.kind == EntityKind.SUBJECT, ~elsewhere)
    )
