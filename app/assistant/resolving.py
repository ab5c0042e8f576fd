"""Which topic a message belongs to: the one that it replies into, or else its sender's latest."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, literal, or_, select

from app.assistant.models import Run, Stage, Topic
from app.conversations import relays
from app.conversations.models import Kind, Message
from app.core import clock, dates
from app.core.db import db
from app.language import needs, replies, rules
from app.language.reading import Act, Aspect

TALK_LASTS = timedelta(hours=2)
"""For this long after its last turn, others can join in about a need without replying to it."""
_OPEN = (Stage.CLARIFYING, Stage.DRAFT)


@dataclass(frozen=True)
class Place:
    topic: Topic | None = None
    quoted: Message | None = None
    """Something that was only mirrored until this message pointed at it."""
    card_ref: str | None = None
    """What the card shows, if the message replies to one."""


def place_of(message: Message) -> Place:
    pointed = [key for key in (message.reply_to, message.thread_key) if key]
    return _by_reference(message, pointed) if pointed else Place(_by_sender(message))


def latest(conversation_id: str, *conditions: ColumnElement[bool]) -> Topic | None:
    here = select(Topic).where(Topic.conversation_id == conversation_id, *conditions)
    return db.session.scalar(here.order_by(Topic.updated_at.desc(), Topic.id.desc()).limit(1))


def _by_reference(message: Message, pointed: list[str]) -> Place:
    """The parent speaks before the root."""
    above = [entry for key in dict.fromkeys(pointed) if (entry := _entry(message, key))]
    card_ref, quoted = above[0].card_ref if above else None, None
    for earlier in above:
        if topic := _topic_of(earlier):
            return Place(topic, quoted, card_ref)
        if quoted is None and earlier.kind is Kind.USER_TEXT and earlier.text:
            quoted = earlier
    return Place(latest(message.conversation_id, Topic.thread_key.in_(pointed)), quoted, card_ref)


def _entry(beside: Message, key: str) -> Message | None:
    """A source knows the bot's own messages by the ids of their copies."""
    here = beside.conversation_id
    known = select(Message).filter_by(conversation_id=here, source_message_id=key)
    return db.session.scalar(known) or relays.entry_of(here, key)


def _topic_of(entry: Message) -> Topic | None:
    if entry.card_ref:
        runs = select(Run.topic_id).where(Run.proposal_id == entry.card_ref).order_by(Run.id)
        shown = Topic.id == runs.limit(1).scalar_subquery()
        return latest(entry.conversation_id, shown | (Topic.draft_id == entry.card_ref))
    runs = select(Run.topic_id).where(or_(Run.message_id == entry.id, Run.reply_id == entry.id))
    return latest(entry.conversation_id, Topic.id.in_(runs))


def _by_sender(message: Message) -> Topic | None:
    """Words that need a plan, a draft or a subject look for one beyond the sender's own topic."""
    here, text = message.conversation_id, message.text
    theirs = select(Topic).join(Run, Run.topic_id == Topic.id)
    theirs = theirs.where(Run.conversation_id == here, Run.user_id == message.sender_id)
    own = db.session.scalar(theirs.order_by(Run.id.desc()).limit(1))
    named = latest(here, Topic.title != "", literal(text).contains(Topic.title))
    if named and replies.asks_progress(text, named.title):
        return named
    if replies.asks_progress(text) and not (own and own.plan_id):
        return latest(here, Topic.plan_id.is_not(None)) or own
    has_own = own and own.stage in _OPEN and (own.title or "asking" in own.state)
    if not has_own and (joined := _joined_by(message)):
        return joined
    if own and own.title:
        return own
    if replies.kicks_off(text):
        return latest(here, Topic.stage == Stage.DRAFT) or own
    if replies.asks_who(text) or replies.looks_back(text):
        return latest(here, Topic.title != "") or own
    return own


def _joined_by(message: Message) -> Topic | None:
    """The need that is being talked through, if this only adds to it: "预算最多三千"."""
    is_fresh = Topic.updated_at > clock.now() - TALK_LASTS
    topic = latest(message.conversation_id, Topic.title != "", Topic.stage.in_(_OPEN), is_fresh)
    text, now = message.text, dates.local(message.sent_at)
    if topic is None or replies.asks_for_draft(text):
        return topic
    told = {aspect for aspect, _clause in needs.aspects(text, now)} - {Aspect.FACT}
    adds = told and Aspect.GOAL not in told and not replies.raises_a_need(text)
    return topic if adds and rules.read(text, now).act in (Act.TALK, Act.REQUIREMENT) else None
