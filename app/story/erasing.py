"""The two ways in which words leave the store. Call them with the space locked."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.core import clock
from app.core.db import db
from app.language.keywords import terms
from app.story import naming
from app.story.chunking import chunks
from app.story.cuts import Cut
from app.story.models import (
    BY_RULES,
    STATEMENTS,
    Batch,
    Change,
    Entity,
    EntityKind,
    Event,
    Evidence,
    Reading,
)

_SHORTEST_TELLING_QUOTE = 5
_NAMELESS = "…"
_TOPIC_WORD = re.compile(r"[\u3400-\u9fff]{1,4}|[A-Za-z]{1,12}")


def recall(source_ids: Collection[str]) -> None:
    """Erase sources' quotes. Their facts stay, and those in their own words keep only a name."""
    cited = sa.select(Event, Evidence).join(Evidence, Evidence.event_id == Event.id)
    said: dict[str, str] = {}
    for event, quote in db.session.execute(cited.where(Evidence.source_id.in_(source_ids))).all():
        said[event.id] = f"{said.get(event.id, '')} {naming.key(quote.quote)}"
        if quote.recalled_at is None:
            if _repeats(event, quote):
                _reduce(event)
            quote.quote, quote.recalled_at = "", clock.now()
    for event_ids in chunks(said):
        named = sa.select(Entity, Change.event_id).join(Change, Change.entity_id == Entity.id)
        named = named.where(Change.event_id.in_(event_ids), Entity.kind == EntityKind.SUBJECT)
        for subject, event_id in db.session.execute(named).all():
            if _is_only_erased_words(subject, said[event_id]):
                _unname(subject)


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
    if any(re.search(r"\d", term) for term in terms(event.text) & terms(quote.quote)):
        return True  # A figure or a code is the same in any wording.
    text, said = naming.key(event.text), naming.key(quote.quote)
    shared = SequenceMatcher(None, text, said, autojunk=False).find_longest_match().size
    if quote.rank > 0 and shared < min(_SHORTEST_TELLING_QUOTE, len(text)):
        return False
    return shared == len(said) or 2 * shared >= len(text)


def _reduce(event: Event) -> None:
    name = db.session.get_one(Entity, event.subject_id).text if event.subject_id else _NAMELESS
    entity = db.session.get_one(Entity, event.entity_id)
    if event.kind in STATEMENTS or (entity.kind is EntityKind.TASK and entity.text == event.text):
        entity.text = name
        naming.index(entity)
        copies = sa.update(Event).filter_by(entity_id=event.entity_id, text=event.text)
        db.session.execute(copies.values(text=name))
    event.text = name


def _is_only_erased_words(subject: Entity, erased: str) -> bool:
    """A name may be most of a message. One plain word that heads a story is left to head it."""
    heads_a_story = sa.select(sa.exists().where(Event.subject_id == subject.id))
    if not subject.key or (
        _TOPIC_WORD.fullmatch(subject.text) and db.session.scalar(heads_a_story)
    ):
        return False
    quotes = sa.select(Evidence.quote).join(Change, Change.event_id == Evidence.event_id)
    quotes = quotes.where(Change.entity_id == subject.id, Evidence.recalled_at.is_(None))
    left = db.session.scalars(quotes).all()
    is_still_said = any(subject.key in naming.key(quote) for quote in left)
    return not left or (subject.key in erased and not is_still_said)


def _unname(subject: Entity) -> None:
    reduced = sa.select(Event).filter_by(subject_id=subject.id, text=subject.text)
    erased = sa.exists().where(Evidence.event_id == Event.id, Evidence.recalled_at.is_not(None))
    events = db.session.scalars(reduced.where(erased)).all()
    subject.text, subject.key = _NAMELESS, None
    naming.index(subject)
    for event in events:
        _reduce(event)
