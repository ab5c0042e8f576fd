"""Writing to the story store: locks, batches and their rows, names, and publishing."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from app.accounts.models import Space
from app.core import outbox
from app.core.db import db, insert, transaction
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

STORY_CHANGED = outbox.Topic("story.changed")

# A mark between digits tells "3.0" from "30". Any other is only a way of writing.
_NOT_OF_THE_NAME = re.compile(r"(?<!\d)[^\w+#]|[^\w+#](?!\d)|_")
_UNIT = re.compile(r"\d+(?:[^\w\s]\d+)*|[a-z+#]+|[^\W_]")
_MOST_UNITS = 8


def announce(workspace_id: str, space_id: str) -> None:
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
    runs = (units[at : at + n + 1] for at in range(len(units)) for n in range(_MOST_UNITS))
    return {run for run in map("".join, runs) if len(run) > 1}


def find_entity(space_id: str, entity_key: str) -> Entity | None:
    return db.session.scalar(sa.select(Entity).filter_by(space_id=space_id, key=entity_key))


def index_entity(entity: Entity) -> None:
    """Make it findable by its own words, and by those that a person gave it."""
    reworded = Cut.of([entity.space_id]).corrected(CorrectionAction.REWORD, entity.id, "")
    search.index(INDEXED, entity.id, entity.space_id, f"{entity.text}\n{reworded}")


class BatchWriter:
    def __init__(self, batch: Batch) -> None:
        self.events: list[StoryEvent] = []
        self._batch_id = batch.id
        self._here = {"workspace_id": batch.workspace_id, "space_id": batch.space_id}

    def entity(
        self, kind: EntityKind, text: str, *, key: str | None = None, due_at: datetime | None = None
    ) -> Entity:
        entity = Entity(
            id=new_id("ent"), kind=kind, key=key, text=text, due_at=due_at, **self._here
        )
        insert(entity)
        search.index(INDEXED, entity.id, entity.space_id, text)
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
        insert(event, *quotes)
        self.events.append(event)
        return event

    def change(self, event: StoryEvent, entity_id: str, kind: ChangeKind) -> None:
        insert(EntityChange(entity_id=entity_id, kind=kind, **self._of(event)))

    def relation(self, event: StoryEvent, kind: RelationKind, target_id: str) -> None:
        ends = {"source_id": event.entity_id, "target_id": target_id}
        insert(Relation(id=new_id("rel"), kind=kind, **ends, **self._of(event)))

    def _of(self, event: StoryEvent) -> dict[str, object]:
        when = {"batch_id": self._batch_id, "occurred_at": event.occurred_at}
        return {"event_id": event.id, **when, **self._here}
