"""Writing to the story store: locks, batches and their rows, names, and publishing."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from app.accounts.models import Space
from app.core import outbox
from app.core.db import chunks, db, insert, transaction
from app.core.ids import new_id
from app.core.storage import search
from app.story.fold import Cut
from app.story.models import (
    INDEXED,
    Batch,
    ChangeKind,
    CorrectionAction,
    Entity,
    EntityChange,
    EntityKind,
    EventKind,
    Evidence,
    Relation,
    RelationKind,
    StoryEvent,
    StoryPublication,
)

STORY_CHANGED = outbox.JobTopic("story.changed")

# Punctuation is dropped, except between digits, where it tells "3.0" from "30".
_NOT_OF_THE_NAME = re.compile(r"(?<!\d)[^\w+#]|[^\w+#](?!\d)|_")
_UNIT = re.compile(r"\d+(?:[^\w\s]\d+)*|[a-z+#]+|[^\W_]")
_MOST_UNITS = 8
_BY_KEY = sa.select(Entity.key, Entity.id).where(
    Entity.space_id == sa.bindparam("space_id"), Entity.key.in_(sa.bindparam("keys"))
)


def announce(workspace_id: str, space_id: str) -> None:
    """Tell the packages above that a space's story reads differently now."""
    outbox.send(STORY_CHANGED, workspace_id, timer=f"story:{space_id}", space_id=space_id)


def lock(space_id: str) -> Space:
    """Its story has one writer at a time, which also keeps batch numbers in order."""
    return db.session.get_one(Space, space_id, with_for_update={"key_share": True})


def open_batch(space_id: str, review_id: str, made_by: str) -> Batch:
    """Inside the transaction that fills it."""
    space = lock(space_id)
    batch = Batch(
        workspace_id=space.workspace_id, space_id=space_id, review_id=review_id, made_by=made_by
    )
    insert(batch)
    return batch


def publish(space_ids: Iterable[str]) -> Cut:
    """Let everything that is saved in these spaces be seen."""
    space_ids = sorted(space_ids)
    with transaction():
        for space_id in space_ids:
            space = lock(space_id)
            last = db.session.scalar(sa.select(sa.func.max(Batch.id)).filter_by(space_id=space_id))
            if last and not db.session.get(StoryPublication, (space_id, last)):
                where = {"workspace_id": space.workspace_id, "space_id": space_id}
                insert(StoryPublication(last_batch=last, **where))
                announce(space.workspace_id, space_id)
        return Cut.of(space_ids)


def name_key(name: str) -> str:
    """The same for "CRM" and "ｃｒｍ", and for "REQ-052" and "req 052"."""
    return _NOT_OF_THE_NAME.sub("", unicodedata.normalize("NFKC", name).casefold())


def name_keys_in(text: str) -> set[str]:
    """The key of every short run of words or characters, any of which may be a name."""
    units = _UNIT.findall(unicodedata.normalize("NFKC", text).casefold())
    runs = (accumulate(units[at : at + _MOST_UNITS]) for at in range(len(units)))
    return {run for longer in runs for run in longer if len(run) > 1}


def entity_ids(space_id: str, keys: Iterable[str]) -> dict[str, str]:
    """By key: a subject's `name_key`, or a task's id."""
    found: dict[Any, str] = {}
    for some in chunks(keys):
        found.update(db.session.execute(_BY_KEY, {"space_id": space_id, "keys": some}).all())
    return found


def index_entity(entity: Entity) -> None:
    """Make it findable by its own words, and by those that a person gave it."""
    reworded = Cut.of([entity.space_id]).corrected(CorrectionAction.REWORD, entity.id, "")
    search.index(INDEXED, entity.id, entity.space_id, f"{entity.text}\n{reworded}")


class BatchWriter:
    """Gathers a batch's rows. Nothing can be read back before `flush`."""

    def __init__(self, batch: Batch) -> None:
        self.events: list[StoryEvent] = []
        self._space_id = batch.space_id
        self._new_entities: list[Entity] = []
        self._new_events: list[StoryEvent] = []
        self._new_details: list[Evidence | EntityChange | Relation] = []
        self._batch_id = batch.id
        self._here = {"workspace_id": batch.workspace_id, "space_id": batch.space_id}

    def entity(
        self, kind: EntityKind, text: str, *, key: str | None = None, due_at: datetime | None = None
    ) -> Entity:
        entity = Entity(
            id=new_id("ent"), kind=kind, key=key, text=text, due_at=due_at, **self._here
        )
        self._new_entities.append(entity)
        return entity

    def event(
        self,
        kind: EventKind,
        text: str,
        entity_id: str,
        subject_id: str | None,
        quotes: list[Evidence],
        not_before: datetime | None = None,
    ) -> StoryEvent:
        # A proposal is a decision from when the group agreed.
        said_at = max(quote.said_at for quote in quotes)
        event = StoryEvent(
            id=new_id("evt"),
            batch_id=self._batch_id,
            kind=kind,
            text=text,
            speaker=quotes[0].speaker,
            occurred_at=max(said_at, not_before or said_at),
            entity_id=entity_id,
            subject_id=subject_id,
            **self._here,
        )
        for rank, quote in enumerate(quotes):
            quote.event_id, quote.rank = event.id, rank
        self._new_events.append(event)
        self._new_details += quotes
        self.events.append(event)
        return event

    def change(self, event: StoryEvent, entity_id: str, kind: ChangeKind) -> None:
        self._new_details.append(EntityChange(entity_id=entity_id, kind=kind, **self._of(event)))

    def relation(self, event: StoryEvent, kind: RelationKind, target_id: str) -> None:
        ends = {"source_id": event.entity_id, "target_id": target_id}
        self._new_details.append(Relation(id=new_id("rel"), kind=kind, **ends, **self._of(event)))

    def flush(self) -> None:
        if texts := {entity.id: entity.text for entity in self._new_entities}:
            search.index_all(INDEXED, self._space_id, texts)
        for rows in (self._new_entities, self._new_events, self._new_details):
            db.session.add_all(rows)
            db.session.flush()
            rows.clear()

    def _of(self, event: StoryEvent) -> dict[str, object]:
        when = {"batch_id": self._batch_id, "occurred_at": event.occurred_at}
        return {"event_id": event.id, **when, **self._here}
