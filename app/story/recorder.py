"""Turning one batch's findings into events, changes and relations."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime

import sqlalchemy as sa

from app.conversations import extras, log
from app.conversations.models import Conversation, Message, MessageKind
from app.core.db import db
from app.core.ids import new_id
from app.language.decisions.shapes import Finding, FindingKind, LineQuote
from app.story import fold, sources, store
from app.story.fold import Cut, Thing, ThingState
from app.story.models import (
    BY_RULES,
    STATEMENTS,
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
    SourceKind,
    StoryEvent,
)
from app.story.sources import SourceLine
from app.story.store import BatchWriter

_LOOKED_BACK = 12
_SHORTEST_QUOTE = 6
_FIELDS = re.compile(r"\n| · |: ")

_DECIDED = {EventKind.DECISION, EventKind.RESTATED}


def _outside_excerpts(quotes: list[Evidence]) -> list[Evidence]:
    """The outside excerpts that a decision directly follows, replies to or quotes."""
    statement = quotes[0]
    message = db.session.get(Message, statement.source_id) if statement.conversation_id else None
    if message is None:
        return []
    # Asked with OR, SQLite walks the whole conversation.
    here = sa.select(Message.id).filter_by(conversation_id=message.conversation_id)
    near = here.where(Message.position.between(message.position - _LOOKED_BACK, message.position))
    replied_to = here.filter_by(source_message_id=message.reply_to or "")
    answers = sa.select(Message).where(
        Message.id.in_(sa.union_all(near, replied_to)), Message.kind == MessageKind.ASSISTANT_TEXT
    )
    return [
        Evidence(
            id=new_id("evd"),
            workspace_id=statement.workspace_id,
            space_id=statement.space_id,
            source_kind=SourceKind.OUTSIDE,
            source_id=answer.id,
            source_ref=excerpt.tool,
            conversation_id=answer.conversation_id,
            version=answer.version,
            start=0,
            end=len(excerpt.text),
            quote=excerpt.text,
            speaker=excerpt.server,
            said_at=answer.sent_at,
        )
        for answer in db.session.scalars(answers.order_by(Message.position)).all()
        for excerpt in extras.of(answer).excerpts
        if _repeats_excerpt(message.text, excerpt.text) or _follows(message, answer)
    ]


def _repeats_excerpt(text: str, excerpt: str) -> bool:
    said, values = (
        store.name_key(text),
        map(store.name_key, _FIELDS.split(re.sub(r"\w+: ", "", excerpt))),
    )
    return any(len(value.encode()) >= _SHORTEST_QUOTE and value in said for value in values)


def _follows(message: Message, answer: Message) -> bool:
    conversation = db.session.get_one(Conversation, message.conversation_id)
    is_next = log.last_before(conversation, message.position, 1) == [answer]
    return is_next or message.reply_to == answer.source_message_id


def _changed_at(statement: Evidence) -> datetime | None:
    """An edit that changes what the story already told happened when it was made."""
    if statement.version == 1:
        return None
    told = any(old.version < statement.version for _, old in sources.citing(statement.source_id))
    return sources.edited_at(statement.source_id, statement.version) if told else None


class Recorder:
    """Writes one batch's findings, in order. Reading a source again duplicates nothing."""

    def __init__(self, batch: Batch, pieces: Mapping[str, SourceLine]) -> None:
        self.dropped_quotes = 0
        self._batch, self._pieces = batch, pieces
        self._add = BatchWriter(batch)
        self._found_again: set[str] = set()
        self._cut = Cut.unpublished(batch.space_id)
        self._entity_of: dict[str, str] = {}
        briefings = extras.briefings(piece.conversation_id for piece in pieces.values())
        self._continued = {b.conversation_id: extras.of(b).about for b in briefings}

    @property
    def events(self) -> list[StoryEvent]:
        """The new ones."""
        return self._add.events

    def record(self, finding: Finding) -> None:
        quotes = self._locate(finding.quotes)
        if not quotes:
            return
        event = self._said_before(finding, quotes[0])
        if event is None and finding.kind in (FindingKind.RESTATED, FindingKind.DONE):
            if about := self._thing(finding.about):
                self._follow_up(finding, about, quotes)
            return
        event = event or self._state(finding, quotes)
        self._entity_of[finding.key] = event.entity_id
        if finding.kind is FindingKind.DECISION:
            self._connect(event, RelationKind.REPLACES, finding.replaces)
            self._connect(event, RelationKind.MAY_REPLACE, finding.may_replace)
            self._connect(event, RelationKind.CONTRADICTS, finding.contradicts)
            self._connect(event, RelationKind.RESOLVES, finding.resolves)
        elif finding.kind is FindingKind.OPTION:
            self._connect(event, RelationKind.ALTERNATIVE, finding.about)
        if event.batch_id == self._batch.id:
            self._attach(event, self._continued.get(quotes[0].conversation_id or ""))

    def record_marked(self, finding: Finding) -> StoryEvent:
        """A person's word, which counts whatever reviews have made of the same message."""
        event = self._state(finding, self._locate(finding.quotes))
        self._connect(event, RelationKind.REPLACES, finding.replaces)
        return event

    def record_task(self, piece: SourceLine, *, is_done: bool) -> None:
        """A task is a fact already. Its line describes it as it is now."""
        known = store.find_entity(self._batch.space_id, piece.source_id)
        before = known and self._thing(known.id)
        if before and (before.events[-1].text, before.is_done) == (piece.line.text, is_done):
            return
        entity = known or self._add.entity(EntityKind.TASK, piece.line.text, key=piece.source_id)
        kind = EventKind.DONE if is_done else EventKind.TASK
        quotes = self._locate([LineQuote(piece.line.key, piece.line.text)])
        event = self._add.event(
            kind, piece.line.text, entity.id, None, quotes, before.last_at if before else None
        )
        change = ChangeKind.REVISED if before else ChangeKind.PROPOSED
        self._add.change(event, entity.id, ChangeKind.VERIFIED if is_done else change)

    def reconsider(self, source_id: str, version: int, text: str, *, in_full: bool) -> None:
        """After an edited source's findings: what it says no longer is replaced or withdrawn.

        Words that are still there stand, unless they were judged `in_full` and found wanting.
        """
        cited = sources.citing(source_id)
        fresh = [e for e, q in cited if q.version == version and e.kind is EventKind.DECISION]
        fresh = list(dict.fromkeys(fresh))
        for event, old in cited:
            if old.version == version or event.id in self._found_again:
                continue
            if event.kind not in STATEMENTS or (old.quote in text and not in_full):
                continue
            thing = self._thing(event.entity_id)
            if thing is None or thing.is_void or thing.replaced_by:
                continue
            heirs = [new for new in fresh if new.subject_id == event.subject_id]
            heirs = heirs or (fresh if in_full else [])
            if heirs and event.kind is EventKind.DECISION:
                self._connect(heirs[0], RelationKind.REPLACES, thing.id, is_edit=True)
            elif not thing.is_confirmed:
                said = (event.text, thing.id, event.subject_id, [sources.copied(old)])
                at = max(event.occurred_at, sources.edited_at(source_id, version) or old.said_at)
                withdrawal = self._add.event(EventKind.WITHDRAWN, *said, at)
                self._add.change(withdrawal, thing.id, ChangeKind.REVISED)

    def _locate(self, quotes: Iterable[LineQuote]) -> list[Evidence]:
        """A quote that is not in its source is dropped. If it is the first, they all are."""
        located = [
            piece.evidence(self._batch, quote.text)
            if (piece := self._pieces.get(quote.line))
            else None
            for quote in dict.fromkeys(quotes)
        ]
        self.dropped_quotes += located.count(None)
        return list(filter(None, located)) if located and located[0] else []

    def _said_before(self, finding: Finding, statement: Evidence) -> StoryEvent | None:
        """The event that these words have already made, in this version or an earlier one."""
        kind = EventKind(finding.kind.value)
        made = [
            event
            for event, old in sources.same_words(statement)
            if (event.kind is kind or {event.kind, kind} == _DECIDED)
            and (event.batch_id != self._batch.id or event.text == finding.text)
            and not self._was_edited_away(event, old)
        ]
        event = min(made, key=lambda event: event.text != finding.text, default=None)
        if event:
            self._found_again.add(event.id)
        return event

    def _was_edited_away(self, event: StoryEvent, old: Evidence) -> bool:
        thing = self._thing(event.entity_id)
        if thing is None or thing.state is ThingState.WITHDRAWN or thing.id in self._cut.unmade:
            return True
        later = (e for e, quote in sources.citing(old.source_id) if quote.version > old.version)
        return any(e.entity_id == thing.replaced_by for e in later)

    def _state(self, finding: Finding, quotes: list[Evidence]) -> StoryEvent:
        entity = self._add.entity(
            EntityKind(finding.kind.value), finding.text, due_at=finding.due_at
        )
        earlier = self._thing(finding.replaces or finding.about or finding.resolves)
        subject_id = (earlier and earlier.subject_id) or self._subject(finding.subject)
        kind = EventKind(finding.kind.value)
        if kind is EventKind.DECISION:
            quotes = [*quotes, *_outside_excerpts(quotes)]
        event = self._add.event(
            kind, finding.text, entity.id, subject_id, quotes, _changed_at(quotes[0])
        )
        self._add.change(event, entity.id, ChangeKind.PROPOSED)
        named = dict.fromkeys([subject_id, *map(self._subject, finding.names)])
        for name_id in filter(None, named):
            is_own = name_id == subject_id
            change = ChangeKind.EXTENDED if self._has_changes(name_id) else ChangeKind.PROPOSED
            self._add.change(
                event, name_id, ChangeKind.REVISED if is_own and finding.replaces else change
            )
            self._add.relation(
                event, RelationKind.ABOUT if is_own else RelationKind.MENTIONS, name_id
            )
        return event

    def _follow_up(self, finding: Finding, about: Thing, quotes: list[Evidence]) -> None:
        kind = EventKind(finding.kind.value)
        event = self._add.event(kind, finding.text, about.id, about.subject_id, quotes)
        for entity_id in filter(None, (about.id, about.subject_id)):
            self._add.change(event, entity_id, ChangeKind.VERIFIED)

    def _connect(
        self, event: StoryEvent, kind: RelationKind, key: str | None, *, is_edit: bool = False
    ) -> None:
        target = self._thing(key)
        if target is None or target.id == self._cut.root(event.entity_id):
            return
        wanted = EntityKind.OPEN_ITEM if kind is RelationKind.RESOLVES else EntityKind.DECISION
        if target.kind is not wanted or (target.first_at > event.occurred_at and not is_edit):
            return
        replaces = kind is RelationKind.REPLACES
        if self._are_linked(event, target, is_sure=replaces):
            return
        self._add.relation(event, kind, target.id)
        if not db.session.get(EntityChange, (event.id, target.id)):
            self._add.change(
                event, target.id, ChangeKind.REVISED if replaces else ChangeKind.EXTENDED
            )

    def _attach(self, event: StoryEvent, key: str | None) -> None:
        """What is said in a continued discussion bears on the entity that it began from."""
        target = self._thing(key)
        if target and target.id != event.entity_id and not self._are_linked(event, target):
            kind = RelationKind.RELATED
            if self._batch.made_by == BY_RULES and self._may_change(event, target):
                kind = RelationKind.MAY_REPLACE
            self._add.relation(event, kind, target.id)

    def _may_change(self, event: StoryEvent, old: Thing) -> bool:
        """The built-in reader links by shared words, and "改到2月5日吧" shares none."""
        new = self._thing(event.entity_id)
        if new is None or new.replaces or old.state is not ThingState.STANDING:
            return False
        is_alike = new.subject_id in (None, old.subject_id) or bool(new.due_at and old.due_at)
        return is_alike and new.kind is old.kind is EntityKind.DECISION

    def _are_linked(self, event: StoryEvent, target: Thing, *, is_sure: bool = False) -> bool:
        """Whatever a person has done to a relation between these two stands. A guess gives way."""
        pair = self._cut.members([event.entity_id, target.id])
        between = Relation.source_id.in_(pair) & Relation.target_id.in_(pair)
        return any(
            not (is_sure and link.kind is RelationKind.MAY_REPLACE and link.holds)
            for link in fold.links(self._cut, between)
            if link.id not in self._cut.unmade
        )

    def _thing(self, key: str | None) -> Thing | None:
        if key is None:
            return None
        entity_id = self._cut.root(self._entity_of.get(key, key))
        return fold.things(self._cut, [entity_id], brief=True).get(entity_id)

    def _subject(self, name: str) -> str | None:
        key = store.name_key(name)
        if not key:
            return None
        known = store.find_entity(self._batch.space_id, key) or self._renamed_to(key)
        return (known or self._add.entity(EntityKind.SUBJECT, name.strip(), key=key)).id

    def _renamed_to(self, key: str) -> Entity | None:
        reworded = (
            db.session.get(Entity, target_id)
            for (action, target_id), made in self._cut.corrections.items()
            if action is CorrectionAction.REWORD and store.name_key(made.value or "") == key
        )
        return next((one for one in reworded if one and one.kind is EntityKind.SUBJECT), None)

    def _has_changes(self, entity_id: str) -> bool:
        return bool(
            db.session.scalar(sa.select(sa.exists().where(EntityChange.entity_id == entity_id)))
        )
