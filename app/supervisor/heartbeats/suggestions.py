"""What a heartbeat suggests doing or remembering. Rules choose, and a model only words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

import sqlalchemy as sa
from pydantic import BaseModel

from app.accounts.actor import Actor, acting_for, load, lock_calendar
from app.conversations.models import Conversation, Message, MessageKind
from app.core import clock, dates, outbox
from app.core.db import db, insert, transaction
from app.core.errors import AlreadyDecided, BadInput, Conflict, Forbidden, Refusal
from app.core.i18n import _
from app.core.ids import new_id
from app.core.queues import Queue
from app.core.shapes import Shape, Title
from app.core.text import clip
from app.language.decisions import features
from app.llm import port
from app.llm.problems import NoAnswer
from app.memory import preferences
from app.memory.preferences import PreferenceFields
from app.notifications import notices
from app.story import fold
from app.story.fold import HAS_RECALLED_QUOTE, Cut, Thing, ThingState
from app.story.models import EntityKind, EventKind, Evidence, SourceKind, StoryEvent
from app.supervisor import settings
from app.supervisor.models import (
    Feedback,
    Heartbeat,
    HeartbeatMode,
    Review,
    ReviewStage,
    Suggestion,
    SuggestionKind,
    SuggestionVerdict,
)
from app.supervisor.reviews import results
from app.supervisor.reviews import service as reviews
from app.supervisor.scopes import FrozenScope

_VERDICTS = {
    SuggestionKind.MEMORY: (SuggestionVerdict.CONFIRMED, SuggestionVerdict.IGNORED),
    SuggestionKind.TASK: (SuggestionVerdict.DONE, SuggestionVerdict.IGNORED),
}

MOST_EVENTS = 1000
MOST = 20
LONGEST = 300
SOON = timedelta(days=3)
WORDING_DEADLINES = 2

_STATING = (EventKind.DECISION, EventKind.OPEN_ITEM, EventKind.RESTATED)


AGAIN = outbox.JobTopic("heartbeat.suggest", Queue.REVIEW)


@dataclass(frozen=True)
class CitedSuggestion:
    suggestion: Suggestion
    evidence: list[Evidence]
    thing: Thing

    @property
    def task_title(self) -> str:
        """An undisputed decision's own words, or else the suggestion's "Settle this: …"."""
        is_work = self.thing.kind is EntityKind.DECISION and not self.thing.disputes
        return self.thing.text if is_work else self.suggestion.text

    @property
    def is_overtaken(self) -> bool:
        """What it is about has since been replaced, settled or done."""
        return self.thing.is_done or self.thing.state is not ThingState.STANDING


def readable(actor: Actor) -> sa.Select[Suggestion]:
    """The person's own, on evidence that they may still read."""
    own = sa.select(Suggestion).where(Suggestion.space_id == actor.space())
    cited = own.join(StoryEvent, StoryEvent.id == Suggestion.event_id)
    return cited.where(StoryEvent.space_id.in_(actor.spaces), ~HAS_RECALLED_QUOTE)


def listed(
    actor: Actor, verdicts: Sequence[SuggestionVerdict], *, before: str | None = None, limit: int
) -> list[CitedSuggestion]:
    """Newest first."""
    rows = readable(actor).where(Suggestion.verdict.in_(verdicts))
    if before:
        rows = rows.where(Suggestion.id < before)
    return _cited(actor, rows.order_by(Suggestion.id.desc()).limit(limit))


def get(actor: Actor, suggestion_id: str) -> CitedSuggestion:
    suggestion = load(actor, Suggestion, suggestion_id)
    found = _cited(actor, readable(actor).where(Suggestion.id == suggestion.id))
    if not found:
        raise Forbidden
    return found[0]


def decide(actor: Actor, suggestion_id: str, verdict: SuggestionVerdict) -> CitedSuggestion:
    """Deciding the same again changes nothing."""
    with transaction():
        lock_calendar(actor.user_id)
        cited = get(actor, suggestion_id)
        suggestion = cited.suggestion
        if verdict not in _VERDICTS[suggestion.kind]:
            message = _("Confirm a memory, mark a task done, or ignore either.")
            raise BadInput(message, field="verdict")
        if suggestion.verdict not in (SuggestionVerdict.PENDING, verdict):
            raise AlreadyDecided(_("This suggestion has already been dealt with."))
        if verdict is SuggestionVerdict.CONFIRMED and suggestion.verdict is not verdict:
            _remember(actor, cited)
        suggestion.verdict = verdict
    return cited


def current_conversation(actor: Actor) -> str | None:
    """The latest private one on the web in which the person has spoken."""
    spoke = sa.exists().where(
        Message.conversation_id == Conversation.id, Message.kind == MessageKind.USER_TEXT
    )
    own = sa.select(Conversation.id).filter_by(
        space_id=actor.space(), source_system="web", archived_at=None
    )
    return db.session.scalar(own.where(spoke).order_by(Conversation.active_at.desc()).limit(1))


def _remember(actor: Actor, cited: CitedSuggestion) -> None:
    space_id = cited.thing.space_id
    reach = None if space_id == actor.user_id else space_id
    fields = PreferenceFields(text=cited.suggestion.text, reach=reach)
    if all(known.text.casefold() != fields.text.casefold() for known in preferences.listed(actor)):
        said = [e.source_id for e in cited.evidence if e.source_kind is SourceKind.MESSAGE]
        preferences.add(actor, fields, said, evidence_id=cited.evidence[0].id)


def _cited(actor: Actor, rows: sa.Select[Suggestion]) -> list[CitedSuggestion]:
    found = db.session.execute(rows.add_columns(StoryEvent.entity_id)).all()
    cut = Cut.of(actor.spaces)
    things = fold.things(cut, (entity_id for _row, entity_id in found))
    quotes = fold.evidence(row.event_id for row, _entity_id in found)
    return [
        CitedSuggestion(row, quotes[row.event_id], things[cut.root(entity)])
        for row, entity in found
    ]


@dataclass(frozen=True)
class SuggestionCandidate:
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


def candidates_of(actor: Actor, review: Review) -> list[SuggestionCandidate]:
    """The most salient first, each thing once."""
    cut = results.cut(actor, review)
    new = sa.select(StoryEvent).where(
        StoryEvent.space_id.in_(cut.marks),
        cut.shows(StoryEvent) & ~Cut(review.marks_before or {}).shows(StoryEvent),
        StoryEvent.occurred_at >= FrozenScope.model_validate(review.scope).since,
        StoryEvent.kind.in_(_STATING),
    )
    newest = new.order_by(StoryEvent.occurred_at.desc(), StoryEvent.id.desc()).limit(MOST_EVENTS)
    events = db.session.scalars(newest).all()
    things = fold.things(cut, (event.entity_id for event in events))
    quotes = fold.evidence(event.id for event in events)
    covered = _covered(actor, events)
    found = []
    for event in events:
        thing = things.get(cut.root(event.entity_id))
        if thing is None or any(quote.recalled_at for quote in quotes[event.id]):
            continue
        names = {thing.text, *cut.members([thing.id])}
        if not names & covered and (candidate := _candidate_for(thing, event, quotes[event.id])):
            found.append(candidate)
            # One dispute is one suggestion, made on its later side.
            covered |= {link.target_id for link in thing.disputes}
        covered |= names
    return sorted(found, key=lambda candidate: -candidate.salience)[:MOST]


def reword(
    actor: Actor, connection: port.Connection, found: Sequence[SuggestionCandidate]
) -> list[SuggestionCandidate]:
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


def _covered(actor: Actor, events: Sequence[StoryEvent]) -> set[str]:
    """Ids and texts already suggested or remembered. An ignored one returns with a new event."""
    same_words = StoryEvent.text.in_({event.text for event in events})
    same_thing = StoryEvent.entity_id.in_({event.entity_id for event in events})
    earlier = (
        sa.select(StoryEvent.entity_id, StoryEvent.text)
        .join(Suggestion, Suggestion.event_id == StoryEvent.id)
        .where(Suggestion.space_id == actor.user_id, StoryEvent.space_id.in_(actor.spaces))
        .where(
            StoryEvent.id.in_([event.id for event in events])
            | (same_thing & (Suggestion.verdict != SuggestionVerdict.IGNORED))
            | (same_words & (Suggestion.verdict == SuggestionVerdict.PENDING))
        )
    )
    remembered = {preference.text for preference in preferences.listed(actor)}
    return remembered.union(*db.session.execute(earlier))


def _candidate_for(
    thing: Thing, event: StoryEvent, evidence: list[Evidence]
) -> SuggestionCandidate | None:
    if thing.state is not ThingState.STANDING or thing.is_done:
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
    return SuggestionCandidate(event.id, kind, clip(text, LONGEST), confidence, salience, quotes)


def after_publish(review_id: str) -> None:
    """After a heartbeat has published something new: its suggestions, and perhaps a notice."""
    review = db.session.get(Review, review_id)
    if review is None or review.stage is not ReviewStage.SUGGESTING:
        return
    with acting_for(review.space_id) as actor:
        plan = db.session.get(Heartbeat, review.heartbeat_id) if review.heartbeat_id else None
        if plan and plan.mode is HeartbeatMode.SUGGEST:
            _suggest(actor, review)
        _finish_review(actor, review)


def retry(actor: Actor, review_id: str) -> Review:
    """Only the suggestions: no source is read again, and nobody is told again."""
    with transaction():
        lock_calendar(actor.user_id)
        review = load(actor, Review, review_id)
        settings.require_on(actor)
        if review.suggestion_error is None:
            raise Conflict(_("These suggestions have not failed."), reason="not_failed")
        review.suggestion_error, review.stage = None, ReviewStage.SUGGESTING
        outbox.send(AGAIN, actor.workspace_id, review_id=review.id)
    return review


def suggest_again(review_id: str) -> None:
    if review := db.session.get(Review, review_id):
        with acting_for(review.space_id) as actor:
            _suggest(actor, review)
            _finish_review(actor, review)


def is_under_way(actor: Actor) -> bool:
    own = sa.select(Review.id).filter_by(space_id=actor.user_id, stage=ReviewStage.SUGGESTING)
    return db.session.scalar(own.limit(1)) is not None


def give_up(review_id: str) -> None:
    if review := db.session.get(Review, review_id):
        with acting_for(review.space_id) as actor:
            review.suggestion_error = _("Something went wrong on our side. Please try again.")
            _finish_review(actor, review)


def _suggest(actor: Actor, review: Review) -> None:
    found, error = candidates_of(actor, review), None
    try:
        if found and (connection := reviews.connection_of(review)):
            with transaction():
                review.model_calls = Review.model_calls + 1
            found = reword(actor, connection, found)
    except NoAnswer as failure:
        found, error = [], failure.explain()
    except Refusal as refusal:
        found, error = [], refusal.message
    with transaction():
        lock_calendar(actor.user_id)
        review.suggestion_error = error
        _store(actor, review, found)


def _store(actor: Actor, review: Review, found: list[SuggestionCandidate]) -> None:
    # While the model worded them, a quote may have been recalled.
    made = sa.exists().where(
        Suggestion.event_id == StoryEvent.id, Suggestion.space_id == actor.user_id
    )
    wanted = sa.select(StoryEvent.id).where(StoryEvent.id.in_([each.event_id for each in found]))
    free = set(db.session.scalars(wanted.where(~made, ~HAS_RECALLED_QUOTE)))
    # Lists put the newest first, so the most salient is written last.
    owner = {"workspace_id": actor.workspace_id, "space_id": actor.user_id, "review_id": review.id}
    for candidate in reversed(found):
        if candidate.event_id in free:
            fields = {name: value for name, value in vars(candidate).items() if name != "quotes"}
            insert(Suggestion(id=new_id("sug"), **owner, **fields))


def _finish_review(actor: Actor, review: Review) -> None:
    with transaction():
        lock_calendar(actor.user_id)
        if review.stage is not ReviewStage.SUGGESTING:
            return
        if review.is_suggesting_again:
            review.stage = ReviewStage.FINISHED
            return
        reviews.finish(review)
        if settings.is_on(actor) and settings.require_on(actor).feedback is Feedback.NOTIFICATION:
            # The same words every time: a notice leaves Canmou, and may show on a locked screen.
            notice = notices.Notice(
                event="supervisor.review_ready",
                title=_("The supervisor has news"),
                summary=_("An automatic review found something new. Read it in Canmou."),
                action_text=_("Open the review"),
                action_path=f"/supervisor?review={review.id}",
            )
            notices.notify(actor, review.id, notice)
