"""Quotes whose source has gone: erasing, dropping, and attaching them again after an import."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from difflib import SequenceMatcher

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.conversations.models import Conversation, Message, MessageKind
from app.core import clock
from app.core.db import chunks, db
from app.language.keywords import terms
from app.story import store
from app.story.fold import Cut
from app.story.models import (
    BY_RULES,
    STATEMENTS,
    Batch,
    Checkpoint,
    Entity,
    EntityChange,
    EntityKind,
    Evidence,
    SourceKind,
    StoryEvent,
)

_SHORTEST_REVEALING_QUOTE = 5
_NAMELESS = "…"
_TOPIC_WORD = re.compile(r"[\u3400-\u9fff]{1,4}|[A-Za-z]{1,12}")

_SAME_TIME = timedelta(minutes=1)
_ANOTHER_ZONE = timedelta(hours=23, minutes=59)
_UNIQUE_ID_LENGTH = 16
"""An id this long is the source's own or was made from the words, and is proof enough."""


def recall(source_ids: Collection[str]) -> None:
    """Erase sources' quotes. Their facts stay, but one that repeats a quote loses its text."""
    cited = sa.select(StoryEvent, Evidence).join(Evidence, Evidence.event_id == StoryEvent.id)
    said: dict[str, str] = {}
    for event, quote in db.session.execute(cited.where(Evidence.source_id.in_(source_ids))).all():
        said[event.id] = f"{said.get(event.id, '')} {store.name_key(quote.quote)}"
        if quote.recalled_at is None:
            if _repeats(event, quote):
                _strip_to_subject(event)
            quote.quote, quote.recalled_at = "", clock.now()
    for event_ids in chunks(said):
        named = sa.select(Entity, EntityChange.event_id).join(
            EntityChange, EntityChange.entity_id == Entity.id
        )
        named = named.where(EntityChange.event_id.in_(event_ids), Entity.kind == EntityKind.SUBJECT)
        for subject, event_id in db.session.execute(named).all():
            if _is_only_erased_words(subject, said[event_id]):
                _erase_name(subject)


def dependent_batches(space_id: str, checkpoint: sa.ColumnElement[bool]) -> set[int]:
    """The unpublished batches with such a checkpoint, and those that build on them."""
    published = Cut.of([space_id]).marks[space_id]
    read = sa.select(Checkpoint.batch_id).join(Batch).where(checkpoint, Batch.space_id == space_id)
    found = set(db.session.scalars(read.where(Checkpoint.batch_id > published).distinct()))
    last = set(found)
    while last:
        last = {id_ for ids in chunks(last) for id_ in _direct_dependents(ids)} - found
        found |= last
    return found


def drop(batch_ids: list[int]) -> None:
    """Delete unpublished batches, which makes their sources unread again. Lock the space first."""
    touched = sa.select(EntityChange.entity_id).where(EntityChange.batch_id.in_(batch_ids))
    entity_ids = set(db.session.scalars(touched))
    db.session.execute(sa.delete(Batch).where(Batch.id.in_(batch_ids)))
    unused = ~sa.exists().where(EntityChange.entity_id == Entity.id)
    for ids in chunks(entity_ids):
        db.session.execute(sa.delete(Entity).where(Entity.id.in_(ids), unused))


def _direct_dependents(batch_ids: list[int]) -> set[int]:
    """Those that change what these stated, or read on in a text that these began."""
    stated = sa.select(StoryEvent.entity_id).where(
        StoryEvent.batch_id.in_(batch_ids), StoryEvent.kind.in_(STATEMENTS)
    )
    changing = sa.select(EntityChange.batch_id).where(EntityChange.entity_id.in_(stated))
    begun = aliased(Checkpoint)
    continuing = sa.select(Checkpoint.batch_id).where(
        begun.batch_id.in_(batch_ids),
        Checkpoint.source_id == begun.source_id,
        Checkpoint.batch_id > begun.batch_id,
    )
    return {*db.session.scalars(changing), *db.session.scalars(continuing)}


def _repeats(event: StoryEvent, quote: Evidence) -> bool:
    """Whether the event's text reveals the quote. Text from the built-in reader always does."""
    if quote.rank == 0 and db.session.get_one(Batch, event.batch_id).made_by == BY_RULES:
        return True
    if any(re.search(r"\d", term) for term in terms(event.text) & terms(quote.quote)):
        return True  # A figure or a code is the same in any wording.
    text, said = store.name_key(event.text), store.name_key(quote.quote)
    shared = SequenceMatcher(None, text, said, autojunk=False).find_longest_match().size
    if quote.rank > 0 and shared < min(_SHORTEST_REVEALING_QUOTE, len(text)):
        return False
    return shared == len(said) or 2 * shared >= len(text)


def _strip_to_subject(event: StoryEvent) -> None:
    """Leave only its subject's name as its text."""
    name = db.session.get_one(Entity, event.subject_id).text if event.subject_id else _NAMELESS
    entity = db.session.get_one(Entity, event.entity_id)
    if event.kind in STATEMENTS or (entity.kind is EntityKind.TASK and entity.text == event.text):
        entity.text = name
        store.index_entity(entity)
        copies = sa.update(StoryEvent).filter_by(entity_id=event.entity_id, text=event.text)
        db.session.execute(copies.values(text=name))
    event.text = name


def _is_only_erased_words(subject: Entity, erased: str) -> bool:
    """Whether its name would give erased words away. A story may keep a name of one plain word."""
    heads_a_story = sa.select(sa.exists().where(StoryEvent.subject_id == subject.id))
    if not subject.key or (
        _TOPIC_WORD.fullmatch(subject.text) and db.session.scalar(heads_a_story)
    ):
        return False
    quotes = sa.select(Evidence.quote).join(
        EntityChange, EntityChange.event_id == Evidence.event_id
    )
    quotes = quotes.where(EntityChange.entity_id == subject.id, Evidence.recalled_at.is_(None))
    left = db.session.scalars(quotes).all()
    is_still_said = any(subject.key in store.name_key(quote) for quote in left)
    return not left or (subject.key in erased and not is_still_said)


def _erase_name(subject: Entity) -> None:
    reduced = sa.select(StoryEvent).filter_by(subject_id=subject.id, text=subject.text)
    erased = sa.exists().where(
        Evidence.event_id == StoryEvent.id, Evidence.recalled_at.is_not(None)
    )
    events = db.session.scalars(reduced.where(erased)).all()
    subject.text, subject.key = _NAMELESS, None
    store.index_entity(subject)
    for event in events:
        _strip_to_subject(event)


class OrphanedQuotes:
    """Quotes outlive a deleted conversation. If it is imported again, they get their sources back.

    A review then finds that these words have made their facts already, as when it reads afresh.
    """

    def __init__(self, space_id: str) -> None:
        self._by_ref: dict[tuple[str, str], list[Evidence]] = defaultdict(list)
        self._by_minute: dict[tuple[str, int], list[Evidence]] = defaultdict(list)
        self._adopted: set[str] = set()
        self._recognised: set[str | None] = set()
        """The deleted conversations of which a statement has turned up again."""
        gone = sa.select(Evidence).where(
            Evidence.space_id == space_id,
            Evidence.source_kind == SourceKind.MESSAGE,
            ~sa.exists().where(Message.id == Evidence.source_id),
        )
        for quote in db.session.scalars(gone):
            self._by_ref[quote.speaker, quote.source_ref].append(quote)
            self._by_minute[quote.speaker, int(quote.said_at.timestamp() // 60)].append(quote)

    def adopt(self, conversation: Conversation, first: int, undated: Collection[str]) -> None:
        """In the transaction that added the messages from position `first` on.

        `undated` has the source's ids of those whose time the file did not give.
        """
        if not self._by_ref:
            return
        store.lock(conversation.space_id)
        added = sa.select(Message).where(
            Message.conversation_id == conversation.id,
            Message.position >= first,
            Message.kind == MessageKind.USER_TEXT,
        )
        found = [
            (quote, message)
            for message in db.session.scalars(added.order_by(Message.position))
            for quote in self._of(message, is_dated=message.source_message_id not in undated)
        ]
        self._recognised |= {q.conversation_id for q, _message in found if q.rank == 0 and q.quote}
        for quote, message in found:
            # Any chat may have a "好的" under id 2.
            ref = message.source_message_id
            is_sure = ref not in undated or len(ref) >= _UNIQUE_ID_LENGTH
            if quote.id not in self._adopted and (
                is_sure or quote.conversation_id in self._recognised
            ):
                self._adopted.add(quote.id)
                _attach(quote, message)
        if found:
            store.announce(conversation.workspace_id, conversation.space_id)

    def _of(self, message: Message, *, is_dated: bool) -> list[Evidence]:
        speaker = message.sender_name or ""
        found = same_id = self._by_ref.get((speaker, message.source_message_id), [])
        if is_dated:
            minute = self._by_minute.get((speaker, int(message.sent_at.timestamp() // 60)), [])
            found = [quote for quote in minute if quote.quote] + [
                quote
                for quote in same_id
                if abs(quote.said_at - message.sent_at)
                < (_ANOTHER_ZONE if quote.quote else _SAME_TIME)
            ]
        return [
            quote
            for quote in dict.fromkeys(found)
            if quote.quote in message.text and (quote.quote or quote.end <= len(message.text))
        ]


def _attach(quote: Evidence, message: Message) -> None:
    if quote.quote and message.text[quote.start : quote.end] != quote.quote:
        quote.start = message.text.index(quote.quote)
        quote.end = quote.start + len(quote.quote)
    quote.source_id, quote.source_ref = message.id, message.source_message_id
    quote.conversation_id, quote.version = message.conversation_id, message.version
