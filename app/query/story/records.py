"""Entities and events with their evidence, as agents get them."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from app.accounts.models import User
from app.conversations.models import Message
from app.core.db import db
from app.core.shapes import Instant
from app.core.shortening import clip
from app.query.builtin.pages import Pager
from app.story import fold, relevance
from app.story.cuts import Cut, recorded_at
from app.story.models import (
    Action,
    Batch,
    EntityKind,
    Event,
    EventKind,
    Evidence,
    RelationKind,
    SourceKind,
)
from app.story.things import State, Thing

LONGEST_LATER = 200


class Citation(BaseModel):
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
    def of(cls, pager: Pager, quote: Evidence) -> "Citation":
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
    state: State
    is_confirmed: bool
    occurred_at: Instant
    evidence: list[Citation]


class LaterMessage(BaseModel):
    speaker: str
    said_at: Instant
    text: str
    url: str


class Account(Statement):
    space_id: str
    subject: str | None
    subject_id: str | None
    due_at: Instant | None
    progress: Literal["done", "unknown"] | None
    """For a decision or a task."""
    done_evidence: list[Citation]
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


class Happening(BaseModel):
    event_id: str
    kind: EventKind
    text: str
    occurred_at: Instant
    generated_at: Instant
    """When a review found it."""
    recorded_at: Instant | None
    """When that review published it."""
    evidence: list[Citation]
    entity: Account


class Records:
    """Reads what some things point to, all at once."""

    def __init__(
        self, pager: Pager, cut: Cut, things: Sequence[Thing], events: Sequence[Event] = ()
    ) -> None:
        self._pager, self._cut = pager, cut
        self.later_ids: list[str] = []
        ends = {end for t in things for link in t.links for end in (link.source_id, link.target_id)}
        self._things = {thing.id: thing for thing in things}
        self._things |= fold.things(cut, ends - self._things.keys())
        cited = [e for t in self._things.values() for e in (*t.events[:1], *_finishing(t))]
        self._quotes = fold.evidence(event.id for event in (*cited, *events))

    def account(self, thing: Thing) -> Account:
        subject = self._things.get(thing.subject_id or "")
        others = [k.target_id if k.source_id == thing.id else k.source_id for k in thing.disputes]
        is_work = thing.kind in (EntityKind.DECISION, EntityKind.TASK)
        closing = self._cut.corrections.get((Action.CLOSE, thing.id))
        closer = db.session.get(User, closing.user_id) if closing and closing.user_id else None
        return Account(
            **dict(self._statement(thing)),
            space_id=thing.space_id,
            subject=subject.text if subject else None,
            subject_id=thing.subject_id,
            due_at=thing.due_at,
            progress=("done" if thing.is_done else "unknown") if is_work else None,
            done_evidence=self._cited(_finishing(thing)),
            replaces=self._statements(thing.targets(RelationKind.REPLACES)),
            replaced_by=self._statements(thing.sources(RelationKind.REPLACES)),
            disputed_with=self._standing(others) if thing.state is State.STANDING else [],
            may_replace=thing.targets(RelationKind.MAY_REPLACE),
            may_be_replaced_by=thing.sources(RelationKind.MAY_REPLACE),
            options=self._standing(thing.sources(RelationKind.ALTERNATIVE)),
            closed_by=(closer.display_name or closer.name) if closer else None,
            closed_at=closing.recorded_at if closing else None,
        )

    def add_later_messages(self, accounts: Sequence[Account], query: str) -> None:
        """Each message is given once, beside the newest decision that it may bear on."""
        for account in accounts:
            if (account.kind, account.state) != (EntityKind.DECISION, State.STANDING):
                continue
            topics = [relevance.Topic(words) for words in (account.subject or "", query)]
            said = relevance.said_since(self._cut, self._things[account.entity_id], topics)
            said = [message for message in said if message.id not in self.later_ids]
            account.later_messages = list(map(self._later, said))
            self.later_ids += [message.id for message in said]

    def _later(self, message: Message) -> LaterMessage:
        page = self._pager.link(
            "assistant.conversation", conversation_id=message.conversation_id, at=message.id
        )
        return LaterMessage(
            speaker=message.sender_name or "",
            said_at=message.sent_at,
            text=clip(message.text, LONGEST_LATER),
            url=f"{page}#entry-{message.id}",
        )

    def happening(self, event: Event, thing: Thing) -> Happening:
        return Happening(
            event_id=event.id,
            kind=event.kind,
            text=event.text,
            occurred_at=event.occurred_at,
            generated_at=db.session.get_one(Batch, event.batch_id).saved_at,
            recorded_at=recorded_at(event.space_id, event.batch_id),
            evidence=self._cited([event]),
            entity=self.account(thing),
        )

    def _standing(self, ids: list[str]) -> list[Statement]:
        return [one for one in self._statements(ids) if one.state is State.STANDING]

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

    def _cited(self, events: Sequence[Event]) -> list[Citation]:
        return [Citation.of(self._pager, q) for event in events for q in self._quotes[event.id]]


def _finishing(thing: Thing) -> list[Event]:
    return [e for e in thing.events if e.kind is EventKind.DONE][-1:] if thing.is_done else []
