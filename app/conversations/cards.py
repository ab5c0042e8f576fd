"""Cards: timeline entries that show another row, and wait in the Inbox for an answer."""

from datetime import datetime

from sqlalchemy import ColumnElement, and_, bindparam, func, or_, select, update

from app.accounts.actor import Actor
from app.conversations import log
from app.conversations.models import Conversation, Message, MessageKind
from app.core import clock
from app.core.db import db

_OF_ROW = select(Message).filter_by(card_ref=bindparam("ref"))


def show(
    conversation: Conversation,
    card_type: str,
    ref: str,
    text: str,
    *,
    waits_for: str | None = None,
    waits_until: datetime | None = None,
) -> Message:
    """`text` stands for the card in the Inbox and wherever it cannot be drawn."""
    return log.append(
        conversation,
        MessageKind.BUSINESS_CARD,
        text,
        card_type=card_type,
        card_ref=ref,
        waits_for=waits_for,
        waits_until=waits_until,
    )


def shown_after(ref: str, message: Message) -> bool:
    """Whether a row's first card came later than this message."""
    first = db.session.scalar(select(func.min(Message.position)).where(Message.card_ref == ref))
    return first is not None and first > message.position


def refresh(ref: str, *, answered: bool = False) -> None:
    """Have open pages draw a row's cards again. Answered cards leave the Inbox."""
    for card in db.session.scalars(_OF_ROW, {"ref": ref}).all():
        card.revision = log.advance(card.conversation_id)
        if answered:
            card.waits_for = None
        for relay in log.relays():
            relay.changed(card)


def reopen(ref: str, waits_for: str) -> None:
    """Put a row's newest card back in the Inbox."""
    newest = select(Message).where(Message.card_ref == ref).order_by(Message.position.desc())
    if card := db.session.scalar(newest.limit(1)):
        card.waits_for = waits_for


def reword(ref: str, text: str) -> None:
    """Replace the text that stands for a row's cards."""
    db.session.execute(update(Message).where(Message.card_ref == ref).values(text=text))
    refresh(ref)


def erase(ref: str) -> None:
    """The row has lost its words, so the text that stood for its cards goes too."""
    for card in db.session.scalars(_OF_ROW, {"ref": ref}).all():
        log.blank(card)
        card.waits_for = None


def text_of(ref: str) -> str:
    """The text that stands for a row's first card."""
    entries = select(Message.text).where(Message.card_ref == ref)
    return db.session.scalar(entries.order_by(Message.position).limit(1)) or ""


def waiting(actor: Actor) -> list[tuple[Message, Conversation]]:
    mine = select(Message, Conversation).join(Conversation).where(_waiting_for(actor))
    return [(card, where) for card, where in db.session.execute(mine.order_by(Message.id.desc()))]


def count_waiting(actor: Actor) -> int:
    return db.session.execute(select(func.count()).where(_waiting_for(actor))).scalar_one()


def _waiting_for(actor: Actor) -> ColumnElement[bool]:
    return and_(
        Message.waits_for == actor.user_id,
        Message.space_id.in_(actor.spaces),
        or_(Message.waits_until.is_(None), Message.waits_until > clock.now()),
    )
