"""Adding one batch's rows to the store."""

from datetime import datetime

from app.core import search
from app.core.db import insert
from app.core.ids import new_id
from app.story.models import (
    INDEXED,
    Batch,
    Change,
    ChangeKind,
    Entity,
    EntityKind,
    Event,
    EventKind,
    Evidence,
    Relation,
    RelationKind,
)


class Rows:
    def __init__(self, batch: Batch) -> None:
        self.events: list[Event] = []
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
    ) -> Event:
        # A proposal is a decision from when the group agreed.
        said_at = max(quote.said_at for quote in quotes)
        event = Event(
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

    def change(self, event: Event, entity_id: str, kind: ChangeKind) -> None:
        insert(Change(entity_id=entity_id, kind=kind, **self._of(event)))

    def relation(self, event: Event, kind: RelationKind, target_id: str) -> None:
        ends = {"source_id": event.entity_id, "target_id": target_id}
        insert(Relation(id=new_id("rel"), kind=kind, **ends, **self._of(event)))

    def _of(self, event: Event) -> dict[str, object]:
        when = {"batch_id": self._batch_id, "occurred_at": event.occurred_at}
        return {"event_id": event.id, **when, **self._here}
