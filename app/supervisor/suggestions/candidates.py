"""What a review's new events are worth suggesting. Rules choose, and a model only words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

import sqlalchemy as sa
from pydantic import BaseModel

from app.accounts.actor import Actor
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Shape, Title
from app.core.shortening import clip
from app.language.decisions import features
from app.llm import port
from app.memory import preferences
from app.story import fold
from app.story.cuts import Cut
from app.story.models import EntityKind, Event, EventKind, Evidence
from app.story.things import State, Thing
from app.supervisor.models import Review, Suggestion, SuggestionKind, Verdict
from app.supervisor.reviews import results
from app.supervisor.scopes import Frozen

MOST_EVENTS = 1000
MOST = 20
LONGEST = 300
SOON = timedelta(days=3)
WORDING_DEADLINES = 2

_STATING = (EventKind.DECISION, EventKind.OPEN_ITEM, EventKind.RESTATED)


@dataclass(frozen=True)
class Candidate:
    event_id: str
    kind: SuggestionKind
    text: str
    confidence: float
    salience: float
    quotes: tuple[str, ...]


class _Sentence(Shape):
    number: int
    text: Title


class Wording(BaseModel):
    suggestions: list[_Sentence]


def of(actor: Actor, review: Review) -> list[Candidate]:
    """The most salient first, each thing once."""
    cut = results.cut(actor, review)
    new = sa.select(Event).where(
        Event.space_id.in_(cut.marks),
        cut.shows(Event) & ~Cut(review.marks_before or {}).shows(Event),
        Event.occurred_at >= Frozen.model_validate(review.scope).since,
        Event.kind.in_(_STATING),
    )
    newest = new.order_by(Event.occurred_at.desc(), Event.id.desc()).limit(MOST_EVENTS)
    events = db.session.scalars(newest).all()
    things = fold.things(cut, (event.entity_id for event in events))
    quotes = fold.evidence(event.id for event in events)
    taken = _taken(actor, events)
    found = []
    for event in events:
        thing = things.get(cut.root(event.entity_id))
        if thing is None or any(quote.recalled_at for quote in quotes[event.id]):
            continue
        names = {thing.text, *cut.members([thing.id])}
        if not names & taken and (candidate := _judge(thing, event, quotes[event.id])):
            found.append(candidate)
            # One dispute is one suggestion, made on its later side.
            taken |= {link.target_id for link in thing.disputes}
        taken |= names
    return sorted(found, key=lambda candidate: -candidate.salience)[:MOST]


def worded(
    actor: Actor, connection: port.Connection, found: Sequence[Candidate]
) -> list[Candidate]:
    """One question for them all. A candidate that the model passes over keeps the rules' words."""

    def check(answer: Wording) -> None:
        if any(not 1 <= said.number <= len(found) for said in answer.suggestions):
            raise ValueError(f"each number must be from 1 to {len(found)}")

    answer = port.ask(
        actor,
        connection,
        "suggest",
        "suggest",
        Wording,
        check=check,
        seconds=WORDING_DEADLINES * connection.seconds,
        candidates=found,
    )
    texts = {said.number: said.text for said in answer.suggestions}
    return [replace(each, text=texts.get(n, each.text)) for n, each in enumerate(found, 1)]


def _taken(actor: Actor, events: Sequence[Event]) -> set[str]:
    """The ids and the words of what needs no suggestion. A newer event frees an ignored one."""
    same_words = Event.text.in_({event.text for event in events})
    same_thing = Event.entity_id.in_({event.entity_id for event in events})
    earlier = (
        sa.select(Event.entity_id, Event.text)
        .join(Suggestion, Suggestion.event_id == Event.id)
        .where(Suggestion.space_id == actor.user_id, Event.space_id.in_(actor.spaces))
        .where(
            Event.id.in_([event.id for event in events])
            | (same_thing & (Suggestion.verdict != Verdict.IGNORED))
            | (same_words & (Suggestion.verdict == Verdict.PENDING))
        )
    )
    remembered = {preference.text for preference in preferences.listed(actor)}
    return remembered.union(*db.session.execute(earlier))


def _judge(thing: Thing, event: Event, evidence: list[Evidence]) -> Candidate | None:
    if thing.state is not State.STANDING or thing.is_done:
        return None
    kind, said = SuggestionKind.TASK, thing.text
    if thing.disputes:
        text, salience = _("Settle the disagreement: %(text)s", text=said), 0.9
    elif thing.kind is EntityKind.OPEN_ITEM:
        text, salience = _("Settle this: %(text)s", text=said), 0.7
    elif thing.kind is not EntityKind.DECISION:
        return None
    elif features.is_lasting(said):
        kind, text, salience = SuggestionKind.MEMORY, said, 0.5
    elif thing.due_at:
        text = _("Follow up by %(day)s: %(text)s", day=dates.day(thing.due_at), text=said)
        salience = 0.9 if thing.due_at < clock.now() + SOON else 0.7
    elif features.has(said, "own"):
        text, salience = _("Follow up: %(text)s", text=said), 0.5
    else:
        return None
    # Not a probability: it rises with each quote and each time that it was said again.
    support = len(evidence) + len(thing.events) - 2
    confidence = 1.0 if thing.is_confirmed else min(0.9, round(0.6 + 0.1 * support, 1))
    quotes = tuple(quote.quote[:LONGEST] for quote in evidence[:3])
    return Candidate(event.id, kind, clip(text, LONGEST), confidence, salience, quotes)
