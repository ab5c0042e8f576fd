"""The context that a turn had, in words, for whoever replays the run.

A run keeps only ids. The words are read from them each time, so a recall leaves none behind.
"""

from datetime import datetime, time, timedelta

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, select

from app.accounts.actor import Actor
from app.assistant import traces
from app.assistant.drafts import NeedNotes
from app.assistant.models import Run, Topic
from app.assistant.topics import TopicState
from app.conversations import log, provenance
from app.conversations.models import Message, MessageKind
from app.core import dates
from app.core.db import db
from app.core.i18n import _
from app.core.text import clip_line
from app.language.keywords import keywords
from app.memory import preferences
from app.proposals import offers
from app.proposals.commands import command_of
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling.models import Preview

MOST = 5
READ = 30
LINE_LENGTH = 80

NOTES_A_PART = 3
MOST_TURNS = 10
MOST_PREFERENCES = 10
QUOTE_LENGTH = 200


class EarlierToday(BaseModel):
    asked: list[str] = []
    confirmed: list[str] = []
    pending: list[str] = []


class RelatedMessage(BaseModel):
    message_id: str
    conversation_id: str
    sender: str
    sent_at: datetime
    text: str


class Background(BaseModel):
    thread: str = ""
    topic: str = ""
    related: list[RelatedMessage] = []
    today: EarlierToday = Field(
        EarlierToday(), description="In this conversation, earlier on the message's day"
    )
    preferences: list[str] = []


def of_run(actor: Actor, run: Run) -> Background | None:
    """None for a run that is queued, or that failed."""
    if not (context := run.context):
        return None
    message = db.session.get_one(Message, run.message_id)
    thread, relevant = context["thread"], context["recent_relevant_context"]
    said = {
        one.id: one
        for one in log.readable(actor, [*thread, *relevant]).values()
        if one.kind is MessageKind.USER_TEXT and one.text
    }
    topic = db.session.get(Topic, context["active_topic"][0]) if context["active_topic"] else None
    need = TopicState.model_validate(topic.state).workspace if topic else None
    if need:
        # Only what the turn had, and of that only what has not been recalled.
        need.notes = [note for note in need.notes if note.message_id in said.keys() & relevant]
    noted = {note.message_id for note in need.notes} if need else set()
    named = {*said} if message.recalled_at else {*said, message.id}
    summary = _need_in_words(need, named=need.named_by in named) if need else ""
    remembered = context["long_term_memory"]
    known = preferences.listed(actor) if remembered else []
    return Background(
        thread=_thread([said[one] for one in thread if one in said]),
        topic=summary if need else _errands(topic, message),
        related=[_quote(said[one]) for one in relevant if one in said and one not in noted],
        today=_earlier_today(actor, message),
        preferences=[one.text for one in known if one.id in remembered][-MOST_PREFERENCES:],
    )


def _thread(said: list[Message]) -> str:
    said = [one for one in said if keywords(one.text)]
    if not said:
        return ""
    values = {
        "people": _(", ").join(dict.fromkeys(filter(None, (one.sender_name for one in said)))),
        "since": dates.when(said[0].sent_at),
        "first": _line(said[0].text),
        "last": _line(said[-1].text),
    }
    if len(said) == 1:
        return _("%(people)s, %(since)s: “%(first)s”", **values)
    return _("%(people)s, since %(since)s: from “%(first)s” to “%(last)s”", **values)


def _need_in_words(need: NeedNotes, *, named: bool) -> str:
    parts = {
        _("Goals"): need.goals,
        _("What is known"): need.facts,
        _("Constraints"): need.constraints,
    }
    told = [need.title if named else _("An unnamed need")]
    seen: set[str] = set()
    for heading, notes in parts.items():
        if new := [note.text for note in notes if note.text not in seen][:NOTES_A_PART]:
            seen.update(new)
            texts = " / ".join(map(_line, new))
            told.append(_("%(heading)s: %(title)s", heading=heading, title=texts))
    return " · ".join(told)


def _errands(topic: Topic | None, message: Message) -> str:
    """A topic with no need is described by the intents of its turns."""
    if topic is None:
        return ""
    turns = select(Run.intent).where(Run.topic_id == topic.id, Run.message_id < message.id)
    intents = db.session.scalars(turns.order_by(Run.id.desc()).limit(MOST_TURNS)).all()
    return traces.in_words(" ".join(filter(None, reversed(intents))))


def _quote(message: Message) -> RelatedMessage:
    return RelatedMessage(
        message_id=message.id,
        conversation_id=message.conversation_id,
        sender=message.sender_name or "",
        sent_at=dates.local(message.sent_at),
        text=clip_line(message.text, QUOTE_LENGTH),
    )


def _earlier_today(actor: Actor, message: Message) -> EarlierToday:
    """Of the day on which `message` was sent, up to it. Cards count as they stand now."""
    sent = dates.local(message.sent_at)
    dawn = datetime.combine(sent.date(), time.min, sent.tzinfo)
    newest = Message.sent_at.desc(), Message.position.desc()
    turns = select(Message).join(Run, Run.message_id == Message.id)
    turns = turns.where(*_since(dawn, message)).order_by(*newest).limit(READ)
    said = db.session.scalars(turns).all()
    asked = [_line(one.text) for one in said if keywords(one.text)]

    shown = select(Proposal).join(Message, Message.card_ref == Proposal.id)
    shown = shown.where(*_since(dawn - offers.LASTS, message))
    shown = shown.where(Proposal.status.in_((ProposalStatus.PENDING, ProposalStatus.APPLIED)))
    cards = db.session.scalars(shown.order_by(*newest).limit(READ)).all()
    provenance.shown([*said, *(card.id for card in cards)])
    pending = [card for card in cards if card.status_now is ProposalStatus.PENDING]
    confirmed = [
        card
        for card in cards
        if card.decided_at and dawn <= card.decided_at < dawn + timedelta(days=1)
    ]
    return EarlierToday(
        asked=list(dict.fromkeys(asked))[:MOST][::-1],
        confirmed=_named(actor, confirmed),
        pending=_named(actor, pending),
    )


def _since(start: datetime, message: Message) -> list[ColumnElement[bool]]:
    return [
        # The space is named for the sake of the index on time.
        Message.space_id == message.space_id,
        Message.sent_at >= start,
        Message.conversation_id == message.conversation_id,
        Message.position < message.position,
    ]


def _named(actor: Actor, cards: list[Proposal]) -> list[str]:
    kept = [card for card in cards[:MOST] if not card.erased_at]
    return [_line(name) for card in reversed(kept) if (name := _name(actor, card))]


def _name(actor: Actor, card: Proposal) -> str | None:
    command = command_of(card)
    if not isinstance(command, offers.ShownCommand):
        return db.session.scalar(select(Preview.explanation).filter_by(id=card.id))
    summary = command.describe(actor, command.args_type.model_validate(card.shown_args), card)
    return _("%(heading)s: %(title)s", heading=summary.heading, title=summary.title)


def _line(text: str) -> str:
    return clip_line(text, LINE_LENGTH)
