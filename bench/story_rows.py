"""A long published story, inserted in bulk."""

from collections import defaultdict
from datetime import datetime, timedelta

import sqlalchemy as sa

from app.core import clock
from app.core.db import Json, Model, db, transaction
from app.core.ids import new_id
from app.core.storage import search
from app.story import store
from app.story.models import (
    BY_RULES,
    INDEXED,
    Batch,
    ChangeKind,
    Entity,
    EntityChange,
    EntityKind,
    EventKind,
    Evidence,
    Relation,
    RelationKind,
    SourceKind,
    StoryEvent,
)

BUSY_SUBJECT = "上线时间"
"""One event in five is about it. Every other subject, such as "REQ-000007", has four."""
COMMON_WORD = "负责"
"""Every statement has it."""
APART = timedelta(minutes=10)

_KINDS = (EventKind.DECISION, EventKind.OPTION, EventKind.DECISION, EventKind.OPEN_ITEM)
_NAMES = ("小李", "小王", "小张", "小陈", "小周", "小赵", "小孙")


def fill(space_id: str, events: int) -> None:
    """The events end now. Each decision replaces the one before it on its subject."""
    began = clock.now() - events * APART
    with transaction():
        story = _Story(store.open_batch(space_id, "bench", BY_RULES))
        for number in range(events):
            group, place = divmod(number, 5)
            is_busy = place == len(_KINDS)
            subject = BUSY_SUBJECT if is_busy else f"REQ-{group:06}"
            kind = EventKind.DECISION if is_busy else _KINDS[place]
            story.state(kind, subject, _NAMES[number % len(_NAMES)], began + number * APART)
        for model in (Entity, StoryEvent, EntityChange, Relation, Evidence):
            db.session.execute(
                sa.insert(model).execution_options(render_nulls=True), story.rows[model]
            )
        search.index_all(INDEXED, space_id, {row["id"]: row["text"] for row in story.rows[Entity]})
    store.publish([space_id])


class _Story:
    def __init__(self, batch: Batch) -> None:
        self.rows: dict[type[Model], list[Json]] = defaultdict(list)
        self._batch_id = batch.id
        self._here = {"workspace_id": batch.workspace_id, "space_id": batch.space_id}
        self._subjects: dict[str, str] = {}
        self._decided: dict[str, str] = {}

    def state(self, kind: EventKind, subject: str, speaker: str, at: datetime) -> None:
        if subject not in self._subjects:
            self._subjects[subject] = self._entity(
                EntityKind.SUBJECT, subject, store.name_key(subject)
            )
        subject_id, text = self._subjects[subject], f"{subject} 由{speaker}{COMMON_WORD}"
        entity_id, event_id = self._entity(EntityKind(kind.value), text), new_id("evt")
        when: Json = {"batch_id": self._batch_id, "occurred_at": at}
        said = {"id": event_id, "kind": kind, "text": text, "speaker": speaker}
        self._add(StoryEvent, **said, entity_id=entity_id, subject_id=subject_id, **when)
        self._quote(event_id, text, speaker, at)
        when["event_id"] = event_id
        self._add(EntityChange, entity_id=entity_id, kind=ChangeKind.PROPOSED, **when)
        touched = [(subject_id, ChangeKind.EXTENDED, RelationKind.ABOUT)]
        if kind is EventKind.DECISION:
            if earlier := self._decided.get(subject):
                touched.append((earlier, ChangeKind.REVISED, RelationKind.REPLACES))
            self._decided[subject] = entity_id
        for target_id, change, relation in touched:
            self._add(EntityChange, entity_id=target_id, kind=change, **when)
            ends = {"source_id": entity_id, "target_id": target_id}
            self._add(Relation, id=new_id("rel"), kind=relation, **ends, **when)

    def _entity(self, kind: EntityKind, text: str, key: str | None = None) -> str:
        self._add(Entity, id=(entity_id := new_id("ent")), kind=kind, key=key, text=text)
        return entity_id

    def _quote(self, event_id: str, text: str, speaker: str, at: datetime) -> None:
        source = {"source_kind": SourceKind.MESSAGE, "source_id": event_id, "source_ref": event_id}
        words = {"version": 1, "start": 0, "end": len(text), "quote": text, "speaker": speaker}
        self._add(
            Evidence, id=new_id("evd"), event_id=event_id, rank=0, said_at=at, **source, **words
        )

    def _add(self, model: type[Model], **values: object) -> None:
        self.rows[model].append(values | self._here)
