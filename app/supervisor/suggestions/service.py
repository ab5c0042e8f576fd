"""Reading suggestions and deciding on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from app.accounts.actor import Actor, load, take_turn
from app.conversations.models import Conversation, Kind, Message
from app.core.db import db, transaction
from app.core.errors import AlreadyDecided, BadInput, Forbidden
from app.core.i18n import _
from app.memory import preferences
from app.memory.fields import PreferenceFields
from app.story import fold
from app.story.cuts import Cut
from app.story.models import EntityKind, Event, Evidence, SourceKind
from app.story.things import State, Thing
from app.supervisor.models import Suggestion, SuggestionKind, Verdict

_VERDICTS = {
    SuggestionKind.MEMORY: (Verdict.CONFIRMED, Verdict.IGNORED),
    SuggestionKind.TASK: (Verdict.DONE, Verdict.IGNORED),
}


@dataclass(frozen=True)
class Cited:
    suggestion: Suggestion
    evidence: list[Evidence]
    thing: Thing

    @property
    def task_title(self) -> str:
        """A decision is the work itself. Anything unsettled is work only as "settle this"."""
        is_work = self.thing.kind is EntityKind.DECISION and not self.thing.disputes
        return self.thing.text if is_work else self.suggestion.text

    @property
    def is_overtaken(self) -> bool:
        """What it is about has since been replaced, settled or done."""
        return self.thing.is_done or self.thing.state is not State.STANDING


def is_recalled() -> sa.ColumnElement[bool]:
    """True of an `Event` with a recalled quote."""
    return sa.exists().where(Evidence.event_id == Event.id, Evidence.recalled_at.is_not(None))


def readable(actor: Actor) -> sa.Select[Suggestion]:
    """The person's own, on evidence that they may still read."""
    own = sa.select(Suggestion).where(Suggestion.space_id == actor.space())
    cited = own.join(Event, Event.id == Suggestion.event_id)
    return cited.where(Event.space_id.in_(actor.spaces), ~is_recalled())


def listed(
    actor: Actor, verdicts: Sequence[Verdict], *, before: str | None = None, limit: int
) -> list[Cited]:
    """Newest first."""
    rows = readable(actor).where(Suggestion.verdict.in_(verdicts))
    if before:
        rows = rows.where(Suggestion.id < before)
    return _cited(actor, rows.order_by(Suggestion.id.desc()).limit(limit))


def get(actor: Actor, suggestion_id: str) -> Cited:
    suggestion = load(actor, Suggestion, suggestion_id)
    found = _cited(actor, readable(actor).where(Suggestion.id == suggestion.id))
    if not found:
        raise Forbidden
    return found[0]


def decide(actor: Actor, suggestion_id: str, verdict: Verdict) -> Cited:
    """Deciding the same again changes nothing."""
    with transaction():
        take_turn(actor.user_id)
        cited = get(actor, suggestion_id)
        suggestion = cited.suggestion
        if verdict not in _VERDICTS[suggestion.kind]:
            message = _("Confirm a memory, mark a task done, or ignore either.")
            raise BadInput(message, field="verdict")
        if suggestion.verdict not in (Verdict.PENDING, verdict):
            raise AlreadyDecided(_("This suggestion has already been dealt with."))
        if suggestion.verdict is Verdict.PENDING and verdict is Verdict.CONFIRMED:
            _remember(actor, cited)
        suggestion.verdict = verdict
    return cited


def current_conversation(actor: Actor) -> str | None:
    """The latest private one on the web in which the person has spoken."""
    spoke = sa.exists().where(
        Message.conversation_id == Conversation.id, Message.kind == Kind.USER_TEXT
    )
    own = sa.select(Conversation.id).filter_by(
        space_id=actor.space(), source_system="web", archived_at=None
    )
    return db.session.scalar(own.where(spoke).order_by(Conversation.active_at.desc()).limit(1))


def _remember(actor: Actor, cited: Cited) -> None:
    space_id = cited.thing.space_id
    reach = None if space_id == actor.user_id else space_id
    fields = PreferenceFields(text=cited.suggestion.text, reach=reach)
    if all(known.text.casefold() != fields.text.casefold() for known in preferences.listed(actor)):
        said = [e.source_id for e in cited.evidence if e.source_kind is SourceKind.MESSAGE]
        preferences.add(actor, fields, said, evidence_id=cited.evidence[0].id)


def _cited(actor: Actor, rows: sa.Select[Suggestion]) -> list[Cited]:
    found = db.session.execute(rows.add_columns(Event.entity_id)).all()
    cut = Cut.of(actor.spaces)
    things = fold.things(cut, (entity_id for _row, entity_id in found))
    quotes = fold.evidence(row.event_id for row, _entity_id in found)
    return [Cited(row, quotes[row.event_id], things[cut.root(entity)]) for row, entity in found]
