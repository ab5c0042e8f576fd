"""Entities and events with their evidence, as records for agents and as lines of an answer."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from app.accounts.models import User
from app.conversations.models import Message
from app.core import dates
from app.core.db import Json, db
from app.core.i18n import _
from app.core.shapes import Instant
from app.core.text import clip
from app.query.builtin.base import AnswerLine, linked, noted, quoted
from app.query.builtin.paging import Pager
from app.query.catalog import ResultItem
from app.story import fold, relevance
from app.story.fold import Cut, Thing, ThingState, recorded_at
from app.story.models import (
    Batch,
    CorrectionAction,
    EntityKind,
    EventKind,
    Evidence,
    RelationKind,
    SourceKind,
    StoryEvent,
)

LONGEST_LATER = 200

_BELOW = "\n    - "


class EvidenceRecord(BaseModel):
    evidence_id: str
    source_kind: SourceKind
    source_ref: str
    version: int
    speaker: str
    said_at: Instant
    quote: str
    is_recalled: bool
    url: str

    @classmethod
    def of(cls, pager: Pager, quote: Evidence) -> "EvidenceRecord":
        return cls(
            evidence_id=quote.id,
            source_kind=quote.source_kind,
            source_ref=quote.source_ref,
            version=quote.version,
            speaker=quote.speaker,
            said_at=quote.said_at,
            quote=quote.quote,
            is_recalled=quote.recalled_at is not None,
            url=pager.link("supervisor_sources.show", evidence_id=quote.id),
        )


class Statement(BaseModel):
    entity_id: str
    kind: EntityKind
    text: str
    state: ThingState
    is_confirmed: bool
    occurred_at: Instant
    evidence: list[EvidenceRecord]


class LaterMessage(BaseModel):
    speaker: str
    said_at: Instant
    text: str
    url: str


class EntityRecord(Statement):
    space_id: str
    subject: str | None
    subject_id: str | None
    due_at: Instant | None
    progress: Literal["done", "unknown"] | None
    """For a decision or a task."""
    done_evidence: list[EvidenceRecord]
    replaces: list[Statement]
    replaced_by: list[Statement]
    disputed_with: list[Statement]
    may_replace: list[str]
    may_be_replaced_by: list[str]
    """These two are ids among `disputed_with`."""
    options: list[Statement]
    closed_by: str | None = None
    closed_at: Instant | None = None
    """These two are for an open item that a person closed."""
    later_messages: list[LaterMessage] = []
    """On its subject, and settled by no review. They may have changed it."""


class EventRecord(BaseModel):
    event_id: str
    kind: EventKind
    text: str
    occurred_at: Instant
    generated_at: Instant
    """When a review found it."""
    recorded_at: Instant | None
    """When that review published it."""
    evidence: list[EvidenceRecord]
    entity: EntityRecord


class Records:
    """Makes records of some entities and events, reading their links and quotes in one go."""

    def __init__(
        self, pager: Pager, cut: Cut, things: Sequence[Thing], events: Sequence[StoryEvent] = ()
    ) -> None:
        self._pager, self._cut = pager, cut
        self.later_ids: list[str] = []
        ends = {end for t in things for link in t.links for end in (link.source_id, link.target_id)}
        self._things = {thing.id: thing for thing in things}
        self._things |= fold.things(cut, ends - self._things.keys())
        cited = [e for t in self._things.values() for e in (*t.events[:1], *_done_events(t))]
        self._quotes = fold.evidence(event.id for event in (*cited, *events))

    def entity(self, thing: Thing) -> EntityRecord:
        subject = self._things.get(thing.subject_id or "")
        others = [k.target_id if k.source_id == thing.id else k.source_id for k in thing.disputes]
        is_work = thing.kind in (EntityKind.DECISION, EntityKind.TASK)
        closing = self._cut.corrections.get((CorrectionAction.CLOSE, thing.id))
        closer = db.session.get(User, closing.user_id) if closing and closing.user_id else None
        return EntityRecord(
            **dict(self._statement(thing)),
            space_id=thing.space_id,
            subject=subject.text if subject else None,
            subject_id=thing.subject_id,
            due_at=thing.due_at,
            progress=("done" if thing.is_done else "unknown") if is_work else None,
            done_evidence=self._cited(_done_events(thing)),
            replaces=self._statements(thing.targets(RelationKind.REPLACES)),
            replaced_by=self._statements(thing.sources(RelationKind.REPLACES)),
            disputed_with=self._standing(others) if thing.state is ThingState.STANDING else [],
            may_replace=thing.targets(RelationKind.MAY_REPLACE),
            may_be_replaced_by=thing.sources(RelationKind.MAY_REPLACE),
            options=self._standing(thing.sources(RelationKind.ALTERNATIVE)),
            closed_by=(closer.display_name or closer.name) if closer else None,
            closed_at=closing.recorded_at if closing else None,
        )

    def add_later_messages(self, entities: Sequence[EntityRecord], query: str) -> None:
        """Each message is given once, beside the newest decision that it may bear on."""
        for entity in entities:
            if (entity.kind, entity.state) != (EntityKind.DECISION, ThingState.STANDING):
                continue
            topics = [relevance.QuestionTopic(words) for words in (entity.subject or "", query)]
            said = relevance.said_since(self._cut, self._things[entity.entity_id], topics)
            said = [message for message in said if message.id not in self.later_ids]
            entity.later_messages = list(map(self._later, said))
            self.later_ids += [message.id for message in said]

    def _later(self, message: Message) -> LaterMessage:
        return LaterMessage(
            speaker=message.sender_name or "",
            said_at=message.sent_at,
            text=clip(message.text, LONGEST_LATER),
            url=self._pager.link_to(message),
        )

    def event(self, event: StoryEvent, thing: Thing) -> EventRecord:
        return EventRecord(
            event_id=event.id,
            kind=event.kind,
            text=event.text,
            occurred_at=event.occurred_at,
            generated_at=db.session.get_one(Batch, event.batch_id).saved_at,
            recorded_at=recorded_at(event.space_id, event.batch_id),
            evidence=self._cited([event]),
            entity=self.entity(thing),
        )

    def _standing(self, ids: list[str]) -> list[Statement]:
        return [one for one in self._statements(ids) if one.state is ThingState.STANDING]

    def _statements(self, ids: list[str]) -> list[Statement]:
        return [self._statement(self._things[i]) for i in dict.fromkeys(ids) if i in self._things]

    def _statement(self, thing: Thing) -> Statement:
        return Statement(
            entity_id=thing.id,
            kind=thing.kind,
            text=thing.text,
            state=thing.state,
            is_confirmed=thing.is_confirmed,
            occurred_at=thing.first_at,
            evidence=self._cited(thing.events[:1]),
        )

    def _cited(self, events: Sequence[StoryEvent]) -> list[EvidenceRecord]:
        return [
            EvidenceRecord.of(self._pager, q) for event in events for q in self._quotes[event.id]
        ]


def _done_events(thing: Thing) -> list[StoryEvent]:
    return [e for e in thing.events if e.kind is EventKind.DONE][-1:] if thing.is_done else []


def entity_line(pager: Pager, one: EntityRecord) -> tuple[AnswerLine, Json]:
    head = _labelled(_kind(one.kind), _named(one))
    parts = [noted(head, *_state_notes(one), *_ids(pager, entity_id=one.entity_id))]
    parts += _citations(pager, one)
    parts += _related(pager, one)
    for said in one.later_messages:
        where = said.speaker, dates.when(said.said_at), linked(_("See the source"), said.url)
        label, text = _("Said since, and settled by no review"), noted(quoted(said.text), *where)
        parts.append(_labelled(label, text))
    return _line(one.kind, one.entity_id, one, parts)


def event_line(pager: Pager, one: EventRecord) -> tuple[AnswerLine, Json]:
    head = _labelled(_kind(one.kind), quoted(one.text))
    times = _(
        "Happened %(occurred)s; found by a review %(generated)s; recorded %(recorded)s",
        occurred=dates.when(one.occurred_at),
        generated=dates.when(one.generated_at),
        recorded=dates.when(one.recorded_at or one.generated_at),
    )
    ids = _ids(pager, entity_id=one.entity.entity_id)
    parts = [noted(head, *_state_notes(one.entity), *ids), times]
    parts += _citations(pager, one)
    if one.kind is EventKind.DECISION:
        parts += _related(pager, one.entity)
    return _line(one.kind, one.event_id, one, parts)


def _citations(pager: Pager, one: EntityRecord | EventRecord) -> list[str]:
    """A quote that is the statement itself needs only its origin."""
    return [
        " · ".join(origin(pager, quote)) if quote.quote == one.text else _cited(pager, quote)
        for quote in one.evidence
    ]


def _cited(pager: Pager, quote: EvidenceRecord) -> str:
    words = _("This message was recalled.") if quote.is_recalled else quoted(quote.quote)
    return noted(words, *origin(pager, quote))


def origin(pager: Pager, quote: EvidenceRecord) -> list[str]:
    link = linked(_("See the source"), quote.url)
    ids = _ids(pager, evidence_id=quote.evidence_id)
    return [quote.speaker, dates.when(quote.said_at), link, *ids]


def _line(
    kind: EntityKind | EventKind, id_: str, one: EntityRecord | EventRecord, parts: list[str]
) -> tuple[AnswerLine, Json]:
    """The item is stored in a snapshot, so it omits the statement, which may be a quote."""
    item = ResultItem(kind=f"story_{kind}", id=id_, title=_kind(kind), start=one.occurred_at)
    return AnswerLine(item, _BELOW.join(parts)), one.model_dump(mode="json") | {"title": one.text}


def _named(one: EntityRecord) -> str:
    return noted(
        quoted(one.text), one.subject if one.subject and one.subject not in one.text else ""
    )


def _state_notes(one: EntityRecord) -> Iterator[str]:
    if one.closed_at and one.state is ThingState.RESOLVED:
        who = one.closed_by or _("a former member")
        yield _("closed by %(name)s on %(time)s", name=who, time=dates.when(one.closed_at))
    elif one.state is not ThingState.STANDING:
        yield {
            ThingState.REPLACED: _("since replaced"),
            ThingState.RESOLVED: _("since resolved"),
            ThingState.WITHDRAWN: _("withdrawn by an edit"),
            ThingState.DISMISSED: _("Dismissed as false"),
        }[one.state]
    elif one.kind is EntityKind.DECISION:
        yield _("reported done") if one.progress == "done" else _("decided, progress unknown")
    elif one.kind is EntityKind.OPTION:
        yield _("it replaces nothing")
    if one.kind is EntityKind.DECISION or one.is_confirmed:
        yield _confirmation(one)
    if one.disputed_with:
        yield _("disputed")


def _confirmation(one: Statement) -> str:
    return _("confirmed by a person") if one.is_confirmed else _("not yet confirmed")


def _related(pager: Pager, one: EntityRecord) -> Iterator[str]:
    unsure = dict.fromkeys(one.may_replace, _("To be checked: it probably replaces"))
    unsure |= dict.fromkeys(one.may_be_replaced_by, _("To be checked: probably replaced by"))
    for label, others in (
        (_("It replaced"), one.replaces),
        (_("It was replaced by"), one.replaced_by),
        (_("To be checked, as it conflicts with"), one.disputed_with),
        (_("An added option, which replaces nothing"), one.options),
    ):
        for other in others:
            is_noted = other.is_confirmed or others is one.disputed_with
            named = unsure.get(other.entity_id, label) if others is one.disputed_with else label
            yield _labelled(
                noted(named, _confirmation(other) if is_noted else ""),
                _with_evidence(pager, other),
            )
    for quote in one.done_evidence:
        yield _labelled(_("Reported done"), _cited(pager, quote))


def _with_evidence(pager: Pager, one: Statement) -> str:
    """Its words are not said twice if the quote has them."""
    first = one.evidence[:1]
    text = "" if first and one.text in first[0].quote else quoted(one.text)
    return " — ".join(filter(None, (text, *(_cited(pager, quote) for quote in first))))


def _labelled(label: str, text: str) -> str:
    return _("%(label)s: %(text)s", label=label, text=text)


def _ids(pager: Pager, **ids: str) -> list[str]:
    return [] if pager.is_for_a_person else [f"{name}: {id_}" for name, id_ in ids.items()]


def _kind(kind: EntityKind | EventKind) -> str:
    return {
        "subject": _("Subject"),
        "decision": _("Decision"),
        "option": _("Option"),
        "open_item": _("Open item"),
        "task": _("Task"),
        "restated": _("Said again"),
        "done": _("Reported done"),
        "withdrawn": _("Edited away"),
    }[kind]
