"""Turning one batch's findings into events, changes and relations."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.conversations import extras, log
from app.conversations.models import Conversation, Message, MessageKind
from app.core.db import db
from app.core.ids import new_id
from app.language.decisions.shapes import Finding, FindingKind, LineQuote
from app.story import fold, sources, store
from app.story.fold import Cut, StoryLink, Thing, ThingState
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


class _Target(NamedTuple):
    """What a finding needs to know of a statement that it refers to. No finding changes it."""

    id: str
    kind: EntityKind
    first_at: datetime
    subject_id: str | None

    @classmethod
    def of(cls, thing: Thing) -> "_Target":
        return cls(thing.id, thing.kind, thing.first_at, thing.subject_id)


class Recorder:
    """Writes one batch's findings, in order. Reading a source again duplicates nothing.

    What the findings refer to is loaded at once and their rows are written at once, so a new
    statement costs no query of its own. Every other read of the story flushes the writer first.
    """

    def __init__(self, batch: Batch, pieces: Mapping[str, SourceLine]) -> None:
        self.dropped_quotes = 0
        self._batch, self._pieces = batch, pieces
        self._add = BatchWriter(batch)
        self._cut = Cut.unpublished(batch.space_id)
        self._found_again: set[str] = set()
        self._targets: dict[str | None, _Target] = {}
        """By a known statement's id, or by the key of a finding that has been recorded."""
        self._subjects: dict[str, str] = {}
        self._new_subjects: set[str] = set()
        """Those that no event has named yet."""
        self._new_entities: set[str] = set()
        self._linked: set[frozenset[str]] = set()
        self._cited: set[str] = set()
        self._answers: Mapping[str, list[tuple[Message, Message]]] = {}

    @property
    def events(self) -> list[StoryEvent]:
        """The new ones."""
        return self._add.events

    def record(self, findings: Sequence[Finding]) -> None:
        if not findings:
            return
        self._load(findings)
        briefings = extras.briefings(piece.conversation_id for piece in self._pieces.values())
        continued: dict[str | None, str | None] = {
            briefing.conversation_id: extras.of(briefing).about for briefing in briefings
        }
        for finding in findings:
            if quotes := self._locate(finding.quotes):
                self._record(finding, quotes, continued.get(quotes[0].conversation_id))
                self._cited.update(quote.source_id for quote in quotes)
        self._add.flush()

    def record_marked(self, finding: Finding) -> StoryEvent:
        """Record a decision that a person marked, whatever reviews made of the same message."""
        self._load([finding])
        event = self._state(finding, self._locate(finding.quotes))
        self._connect(event, RelationKind.REPLACES, self._targets.get(finding.replaces))
        self._add.flush()
        return event

    def record_tasks(self, tasks: Sequence[tuple[SourceLine, bool]]) -> None:
        """Each task's line, which describes it as it is now, and whether it is done."""
        known = store.entity_ids(self._batch.space_id, (piece.source_id for piece, _ in tasks))
        things = fold.things(self._cut, known.values(), brief=True)
        for piece, is_done in tasks:
            text, entity_id = piece.line.text, known.get(piece.source_id)
            before = things.get(self._cut.root(entity_id or ""))
            if before and (before.events[-1].text, before.is_done) == (text, is_done):
                continue
            entity_id = entity_id or self._add.entity(EntityKind.TASK, text, key=piece.source_id).id
            kind = EventKind.DONE if is_done else EventKind.TASK
            quotes = self._locate([LineQuote(piece.line.key, text)])
            not_before = before.last_at if before else None
            event = self._add.event(kind, text, entity_id, None, quotes, not_before)
            change = ChangeKind.REVISED if before else ChangeKind.PROPOSED
            self._add.change(event, entity_id, ChangeKind.VERIFIED if is_done else change)
        self._add.flush()

    def reconsider(self, source_id: str, version: int, text: str, *, in_full: bool) -> None:
        """After an edited source's findings: what it says no longer is replaced or withdrawn.

        A statement whose words remain is kept, unless `in_full` (all of the text was read again).
        """
        cited = sources.events_citing(source_id)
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
                self._connect(heirs[0], RelationKind.REPLACES, _Target.of(thing), is_edit=True)
            elif not thing.is_confirmed:
                said = (event.text, thing.id, event.subject_id, [sources.copied(old)])
                at = max(event.occurred_at, sources.edited_at(source_id, version) or old.said_at)
                withdrawal = self._add.event(EventKind.WITHDRAWN, *said, at)
                self._add.change(withdrawal, thing.id, ChangeKind.REVISED)
        self._add.flush()

    def _load(self, findings: Sequence[Finding]) -> None:
        keys = {key for one in findings for key in one.references} - {one.key for one in findings}
        things = fold.things(self._cut, keys, brief=True)
        for key in keys:
            if thing := things.get(self._cut.root(key)):
                self._targets[key] = _Target.of(thing)
        names = {store.name_key(name) for one in findings for name in (one.subject, *one.names)}
        self._subjects = store.entity_ids(self._batch.space_id, names)
        lines = {quote.line for one in findings for quote in one.quotes[:1]}
        said = {self._pieces[line].source_id for line in lines & self._pieces.keys()}
        cited = sa.select(Evidence.source_id).where(Evidence.source_id.in_(said))
        self._cited = set(db.session.scalars(cited))
        self._answers = _answers_before(said)

    def _record(self, finding: Finding, quotes: list[Evidence], continues: str | None) -> None:
        target = self._targets.get
        event = self._said_before(finding, quotes[0])
        if event is None and finding.kind in (FindingKind.RESTATED, FindingKind.DONE):
            if about := target(finding.about):
                self._follow_up(finding, about, quotes)
            return
        if event is None:
            event = self._state(finding, quotes)
        elif thing := self._thing(event.entity_id):
            self._targets[finding.key] = _Target.of(thing)
        if finding.kind is FindingKind.DECISION:
            self._connect(event, RelationKind.REPLACES, target(finding.replaces))
            self._connect(event, RelationKind.MAY_REPLACE, target(finding.may_replace))
            self._connect(event, RelationKind.CONTRADICTS, target(finding.contradicts))
            self._connect(event, RelationKind.RESOLVES, target(finding.resolves))
        elif finding.kind is FindingKind.OPTION:
            self._connect(event, RelationKind.ALTERNATIVE, target(finding.about))
        if continues and event.batch_id == self._batch.id:
            self._attach(event, continues)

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
        if statement.source_id not in self._cited:
            return None
        self._add.flush()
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
        later = (
            e for e, quote in sources.events_citing(old.source_id) if quote.version > old.version
        )
        return any(e.entity_id == thing.replaced_by for e in later)

    def _state(self, finding: Finding, quotes: list[Evidence]) -> StoryEvent:
        kind = EventKind(finding.kind.value)
        entity = self._add.entity(EntityKind(kind.value), finding.text, due_at=finding.due_at)
        self._new_entities.add(entity.id)
        earlier = self._targets.get(finding.replaces or finding.about or finding.resolves)
        subject_id = (earlier and earlier.subject_id) or self._subject(finding.subject)
        if kind is EventKind.DECISION:
            quotes = [*quotes, *_excerpts(self._answers.get(quotes[0].source_id, []))]
        if quotes[0].version > 1:
            self._add.flush()
        event = self._add.event(
            kind, finding.text, entity.id, subject_id, quotes, _changed_at(quotes[0])
        )
        self._add.change(event, entity.id, ChangeKind.PROPOSED)
        for name_id in filter(
            None, dict.fromkeys([subject_id, *map(self._subject, finding.names)])
        ):
            is_own = name_id == subject_id
            change = ChangeKind.PROPOSED if name_id in self._new_subjects else ChangeKind.EXTENDED
            self._new_subjects.discard(name_id)
            self._add.change(
                event, name_id, ChangeKind.REVISED if is_own and finding.replaces else change
            )
            self._relate(event, RelationKind.ABOUT if is_own else RelationKind.MENTIONS, name_id)
        story_id = subject_id and self._cut.root(subject_id)
        self._targets[finding.key] = _Target(entity.id, entity.kind, event.occurred_at, story_id)
        return event

    def _follow_up(self, finding: Finding, about: _Target, quotes: list[Evidence]) -> None:
        kind = EventKind(finding.kind.value)
        event = self._add.event(kind, finding.text, about.id, about.subject_id, quotes)
        for entity_id in filter(None, (about.id, about.subject_id)):
            self._add.change(event, entity_id, ChangeKind.VERIFIED)

    def _connect(
        self,
        event: StoryEvent,
        kind: RelationKind,
        target: _Target | None,
        *,
        is_edit: bool = False,
    ) -> None:
        if target is None or target.id == self._cut.root(event.entity_id):
            return
        wanted = EntityKind.OPEN_ITEM if kind is RelationKind.RESOLVES else EntityKind.DECISION
        if target.kind is not wanted or (target.first_at > event.occurred_at and not is_edit):
            return
        replaces = kind is RelationKind.REPLACES
        links = self._links_between(event, target.id)
        # An existing relation, even a removed one, is kept. Only "may replace" can be upgraded.
        if not all(replaces and k.kind is RelationKind.MAY_REPLACE and k.holds for k in links):
            return
        is_untouched = event.entity_id in self._new_entities and not links
        self._relate(event, kind, target.id)
        if is_untouched or not db.session.get(EntityChange, (event.id, target.id)):
            change = ChangeKind.REVISED if replaces else ChangeKind.EXTENDED
            self._add.change(event, target.id, change)

    def _attach(self, event: StoryEvent, key: str) -> None:
        """What is said in a continued discussion bears on the entity that it began from."""
        target = self._thing(key)
        if target and target.id != event.entity_id and not self._links_between(event, target.id):
            kind = RelationKind.RELATED
            if self._batch.made_by == BY_RULES and self._may_change(event, target):
                kind = RelationKind.MAY_REPLACE
            self._relate(event, kind, target.id)

    def _may_change(self, event: StoryEvent, old: Thing) -> bool:
        """The built-in reader links by shared words, and "改到2月5日吧" shares none."""
        new = self._thing(event.entity_id)
        if new is None or new.replaces or old.state is not ThingState.STANDING:
            return False
        is_alike = new.subject_id in (None, old.subject_id) or bool(new.due_at and old.due_at)
        return is_alike and new.kind is old.kind is EntityKind.DECISION

    def _relate(self, event: StoryEvent, kind: RelationKind, target_id: str) -> None:
        self._linked.add(frozenset((event.entity_id, target_id)))
        self._add.relation(event, kind, target_id)

    def _links_between(self, event: StoryEvent, target_id: str) -> list[StoryLink]:
        pair = frozenset((event.entity_id, target_id))
        if event.entity_id in self._new_entities and pair not in self._linked:
            return []
        self._add.flush()
        ids = self._cut.members(pair)
        links = fold.links(self._cut, Relation.source_id.in_(ids) & Relation.target_id.in_(ids))
        return [link for link in links if link.id not in self._cut.unmade]

    def _thing(self, entity_id: str) -> Thing | None:
        self._add.flush()
        return fold.find(self._cut, entity_id, brief=True)

    def _subject(self, name: str) -> str | None:
        key = store.name_key(name)
        if not key:
            return None
        if key not in self._subjects:
            if not (subject := self._renamed_to(key)):
                subject = self._add.entity(EntityKind.SUBJECT, name.strip(), key=key)
                self._new_subjects.add(subject.id)
            self._subjects[key] = subject.id
        return self._subjects[key]

    def _renamed_to(self, key: str) -> Entity | None:
        reworded = (
            db.session.get(Entity, target_id)
            for (action, target_id), made in self._cut.corrections.items()
            if action is CorrectionAction.REWORD and store.name_key(made.value or "") == key
        )
        return next((one for one in reworded if one and one.kind is EntityKind.SUBJECT), None)


def _changed_at(statement: Evidence) -> datetime | None:
    """The time of the edit, if the story already quotes an earlier version of the source."""
    if statement.version == 1:
        return None
    told = any(
        old.version < statement.version for _, old in sources.events_citing(statement.source_id)
    )
    return sources.edited_at(statement.source_id, statement.version) if told else None


@cache
def _answers_query() -> sa.Select[Message, Message]:
    said, answer = aliased(Message), aliased(Message)
    pairs = sa.select(said.id, answer.id).where(
        said.id.in_(sa.bindparam("ids")),
        answer.conversation_id == said.conversation_id,
        answer.kind == MessageKind.ASSISTANT_TEXT,
    )
    # Asked with OR, SQLite walks the whole conversation.
    near = pairs.where(answer.position.between(said.position - _LOOKED_BACK, said.position))
    said_id, answer_id = (
        sa.union(near, pairs.where(answer.source_message_id == said.reply_to)).subquery().c
    )
    both = sa.select(said, answer).where(said.id == said_id, answer.id == answer_id)
    return both.order_by(answer.position)


def _answers_before(message_ids: Collection[str]) -> dict[str, list[tuple[Message, Message]]]:
    """Each message, paired with the assistant's replies that it quotes or comes soon after."""
    found = defaultdict(list)
    for message, answer in db.session.execute(_answers_query(), {"ids": list(message_ids)}):
        found[message.id].append((message, answer))
    return found


def _excerpts(pairs: Iterable[tuple[Message, Message]]) -> Iterator[Evidence]:
    """What outside tools had answered, if the decision follows, replies to or repeats it."""
    return (
        Evidence(
            id=new_id("evd"),
            workspace_id=message.workspace_id,
            space_id=message.space_id,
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
        for message, answer in pairs
        for excerpt in extras.of(answer).excerpts
        if _repeats_excerpt(message.text, excerpt.text) or _follows(message, answer)
    )


def _repeats_excerpt(text: str, excerpt: str) -> bool:
    values = map(store.name_key, _FIELDS.split(re.sub(r"\w+: ", "", excerpt)))
    said = store.name_key(text)
    return any(len(value.encode()) >= _SHORTEST_QUOTE and value in said for value in values)


def _follows(message: Message, answer: Message) -> bool:
    conversation = db.session.get_one(Conversation, message.conversation_id)
    is_next = log.last_before(conversation, message.position, 1) == [answer]
    return is_next or message.reply_to == answer.source_message_id
