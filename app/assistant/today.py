"""The day's memory of a conversation: what was asked, what was confirmed and what still waits."""

from datetime import datetime, time, timedelta

from pydantic import BaseModel
from sqlalchemy import ColumnElement, select

from app.accounts.actor import Actor
from app.assistant.models import Run
from app.conversations import provenance
from app.conversations.models import Message
from app.core import dates
from app.core.db import db
from app.core.i18n import _
from app.core.text import clip_line
from app.language.keywords import keywords
from app.proposals import offers
from app.proposals.commands import command_of
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling.models import Preview

MOST = 5
READ = 30
LINE_LENGTH = 80


class Day(BaseModel):
    asked: list[str] = []
    confirmed: list[str] = []
    pending: list[str] = []


def before(actor: Actor, message: Message) -> Day:
    """Of the day on which `message` was sent, up to it. Cards count as they stand now."""
    sent = dates.local(message.sent_at)
    dawn = datetime.combine(sent.date(), time.min, sent.tzinfo)
    newest = Message.sent_at.desc(), Message.position.desc()
    turns = select(Message).join(Run, Run.message_id == Message.id)
    turns = turns.where(*_since(dawn, message)).order_by(*newest).limit(READ)
    said = db.session.scalars(turns).all()
    asked = [line(one.text) for one in said if keywords(one.text)]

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
    return Day(
        asked=list(dict.fromkeys(asked))[:MOST][::-1],
        confirmed=_named(actor, confirmed),
        pending=_named(actor, pending),
    )


def line(text: str) -> str:
    return clip_line(text, LINE_LENGTH)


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
    return [line(name) for card in reversed(kept) if (name := _name(actor, card))]


def _name(actor: Actor, card: Proposal) -> str | None:
    command = command_of(card)
    if not isinstance(command, offers.ShownCommand):
        return db.session.scalar(select(Preview.explanation).filter_by(id=card.id))
    summary = command.describe(actor, command.args_type.model_validate(card.shown_args), card)
    return _("%(heading)s: %(title)s", heading=summary.heading, title=summary.title)
