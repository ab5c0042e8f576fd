"""Saving batches of findings, unpublished, and publishing them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.accounts.models import Space
from app.core import search
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.language.decisions.shapes import Finding, Kind, Line, Quote
from app.story import fold, naming
from app.story.cuts import Cut
from app.story.fold import Thing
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
    Publication,
    Relation,
    RelationKind,
    SourceKind,
)


@dataclass(frozen=True)
class Piece:
    """A line, and where in which version of which source it stands."""

    line: Line
    source_kind: SourceKind
    source_id: str
    source_ref: str
    version: int
    start: int = 0
    conversation_id: str | None = None


def open_batch(space_id: str, review_id: str, made_by: str) -> Batch:
    """Inside the transaction that fills it. The space's lock keeps batch numbers in order."""
    space = db.session.get_one(Space, space_id, with_for_update={"key_share": True})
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
            space = db.session.get_one(Space, space_id, with_for_update={"key_share": True})
            last = db.session.scalar(sa.select(sa.func.max(Batch.id)).filter_by(space_id=space_id))
            if last and not db.session.get(Publication, (space_id, last)):
                where = {"workspace_id": space.workspace_id, "space_id": space_id}
                insert(Publication(last_batch=last, **where))
        return Cut.of(space_ids)


class Recorder:
    """Writes one batch's findings, in order. Reading a source again duplicates nothing."""

    def __init__(self, batch: Batch, pieces: Mapping[str, Piece]) -> None:
        self.found = 0
        self.dropped_quotes = 0
        self._batch, self._pieces = batch, pieces
        self._here = {"workspace_id": batch.workspace_id, "space_id": batch.space_id}
        self._cut = Cut.unpublished(batch.space_id)
        self._entity_of: dict[str, str] = {}

    def record(self, finding: Finding) -> None:
        quotes = self._locate(finding.quotes)
        if not quotes:
            return
        event = self._said_before(finding, quotes[0])
        if event is None and finding.kind in (Kind.RESTATED, Kind.DONE):
            if about := self._thing(finding.about):
                self._follow_up(finding, about, quotes)
            return
        event = event or self._state(finding, quotes)
        self._entity_of[finding.key] = event.entity_id
        if finding.kind is Kind.DECISION:
            self._connect(event, RelationKind.REPLACES, finding.replaces)
            self._connect(event, RelationKind.CONTRADICTS, finding.contradicts)
            self._connect(event, RelationKind.RESOLVES, finding.resolves)
        elif finding.kind is Kind.OPTION:
            self._connect(event, RelationKind.ALTERNATIVE, finding.about)

    def record_task(self, piece: Piece, *, is_done: bool) -> None:
        """A task is a fact already. Its line describes it as it is now."""
        known = naming.find(self._batch.space_id, piece.source_id)
        before = known and self._thing(known.id)
        if before and (before.events[-1].text, before.is_done) == (piece.line.text, is_done):
            return
        entity = known or self._entity(EntityKind.TASK, piece.line.text, key=piece.source_id)
        kind = EventKind.DONE if is_done else EventKind.TASK
        quotes = self._locate([Quote(piece.line.key, piece.line.text)])
        event = self._event(kind, piece.line.text, entity.id, None, quotes)
        change = ChangeKind.REVISED if before else ChangeKind.PROPOSED
        self._change(event, entity.id, ChangeKind.VERIFIED if is_done else change)

    def _locate(self, quotes: Iterable[Quote]) -> list[Evidence]:
        """A quote that is not in its source is dropped, and counted."""
        located: list[Evidence] = []
        for quote in dict.fromkeys(quotes):
            piece, text = self._pieces.get(quote.line), quote.text.strip()
            if piece is None or not text or text not in piece.line.text:
                self.dropped_quotes += 1
                continue
            start = piece.start + piece.line.text.index(text)
            located.append(
                Evidence(
                    id=new_id("evd"),
                    rank=len(located),
                    source_kind=piece.source_kind,
                    source_id=piece.source_id,
                    source_ref=piece.source_ref,
                    conversation_id=piece.conversation_id,
                    version=piece.version,
                    start=start,
                    end=start + len(text),
                    quote=text,
                    speaker=piece.line.speaker,
                    said_at=piece.line.at,
                    **self._here,
                )
            )
        return located

    def _said_before(self, finding: Finding, statement: Evidence) -> Event | None:
        """The event that these words have already made, in this version or an earlier one."""
        earlier = sa.select(Event, Evidence).join(Evidence, Evidence.event_id == Event.id)
        earlier = earlier.where(Evidence.source_id == statement.source_id)
        for event, old in db.session.execute(earlier.where(Event.kind == finding.kind.value)):
            if event.batch_id == self._batch.id and event.text != finding.text:
                continue
            overlaps = old.start < statement.end and statement.start < old.end
            if old.quote == statement.quote or (old.version == statement.version and overlaps):
                said: Event = event
                return said
        return None

    def _state(self, finding: Finding, quotes: list[Evidence]) -> Event:
        entity = self._entity(EntityKind(finding.kind.value), finding.text, due_at=finding.due_at)
        earlier = self._thing(finding.replaces or finding.about or finding.resolves)
        subject_id = (earlier and earlier.subject_id) or self._subject(finding.subject)
        kind = EventKind(finding.kind.value)
        event = self._event(kind, finding.text, entity.id, subject_id, quotes)
        self._change(event, entity.id, ChangeKind.PROPOSED)
        named = dict.fromkeys([subject_id, *map(self._subject, finding.names)])
        for name_id in filter(None, named):
            is_own = name_id == subject_id
            change = ChangeKind.EXTENDED if self._has_changes(name_id) else ChangeKind.PROPOSED
            self._change(
                event, name_id, ChangeKind.REVISED if is_own and finding.replaces else change
            )
            self._relate(event, RelationKind.ABOUT if is_own else RelationKind.MENTIONS, name_id)
        return event

    def _follow_up(self, finding: Finding, about: Thing, quotes: list[Evidence]) -> None:
        kind = EventKind(finding.kind.value)
        event = self._event(kind, finding.text, about.id, about.subject_id, quotes)
        for entity_id in filter(None, (about.id, about.subject_id)):
            self._change(event, entity_id, ChangeKind.VERIFIED)

    def _connect(self, event: Event, kind: RelationKind, key: str | None) -> None:
        target = self._thing(key)
        if target is None or target.id == self._cut.root(event.entity_id):
            return
        wanted = EntityKind.OPEN_ITEM if kind is RelationKind.RESOLVES else EntityKind.DECISION
        if target.kind is not wanted or target.first_at > event.occurred_at:
            return
        # Whatever a person has done to a relation between these two stands.
        pair = self._cut.members([event.entity_id, target.id])
        if fold.links(self._cut, Relation.source_id.in_(pair) & Relation.target_id.in_(pair)):
            return
        replaces = kind is RelationKind.REPLACES
        self._relate(event, kind, target.id, target.confirmation_by if replaces else None)
        if not db.session.get(Change, (event.id, target.id)):
            self._change(event, target.id, ChangeKind.REVISED if replaces else ChangeKind.EXTENDED)

    def _thing(self, key: str | None) -> Thing | None:
        if key is None:
            return None
        entity_id = self._cut.root(self._entity_of.get(key, key))
        return fold.things(self._cut, [entity_id]).get(entity_id)

    def _subject(self, name: str) -> str | None:
        key = naming.key(name)
        if not key:
            return None
        known = naming.find(self._batch.space_id, key)
        return (known or self._entity(EntityKind.SUBJECT, name.strip(), key=key)).id

    def _has_changes(self, entity_id: str) -> bool:
        return bool(db.session.scalar(sa.select(sa.exists().where(Change.entity_id == entity_id))))

    def _entity(
        self, kind: EntityKind, text: str, *, key: str | None = None, due_at: datetime | None = None
    ) -> Entity:
        entity = Entity(
            id=new_id("ent"), kind=kind, key=key, text=text, due_at=due_at, **self._here
        )
        insert(entity)
        search.index(INDEXED, entity.id, entity.space_id, text)
        return entity

    def _event(
        self,
        kind: EventKind,
        text: str,
        entity_id: str,
        subject_id: str | None,
        quotes: list[Evidence],
    ) -> Event:
        event = Event(
            id=new_id("evt"),
            batch_id=self._batch.id,
            kind=kind,
            text=text,
            speaker=quotes[0].speaker,
            # A proposal is a decision from when the group agreed.
            occurred_at=max(quote.said_at for quote in quotes),
            entity_id=entity_id,
            subject_id=subject_id,
            **self._here,
        )
        for quote in quotes:
            quote.event_id = event.id
        insert(event, *quotes)
        self.found += 1
        return event

    def _change(self, event: Event, entity_id: str, kind: ChangeKind) -> None:
        insert(Change(entity_id=entity_id, kind=kind, **self._of(event)))

    def _relate(
        self, event: Event, kind: RelationKind, target_id: str, consent_of: str | None = None
    ) -> None:
        ends = {"source_id": event.entity_id, "target_id": target_id}
        insert(
            Relation(id=new_id("rel"), kind=kind, consent_of=consent_of, **ends, **self._of(event))
        )

    def _of(self, event: Event) -> dict[str, object]:
        when = {"batch_id": self._batch.id, "occurred_at": event.occurred_at}
        return {"event_id": event.id, **when, **self._here}
