"""Finding the message that a row came from."""

from collections.abc import Iterable

from sqlalchemy import select

from app.accounts.actor import Actor
from app.conversations.models import Message
from app.core.db import db


def readable(actor: Actor, message_ids: Iterable[str]) -> dict[str, Message]:
    """Those of the messages that still exist and that the actor may read, oldest first."""
    found = select(Message).where(Message.id.in_(message_ids), Message.space_id.in_(actor.spaces))
    return {message.id: message for message in db.session.scalars(found.order_by(Message.id))}
