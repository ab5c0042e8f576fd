"""Emoji on messages. A 👌 or 👍 is assent in a review, and never approves a card."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import select

from app.conversations.models import Message, Reaction, Sender
from app.core.db import db, insert

ASSENT = ("OK", "THUMBSUP")


def record(message: Message, by: Sender, emoji: str, at: datetime, *, is_removed: bool) -> None:
    """In a transaction that has locked the conversation. An older event changes nothing."""
    key = {"message_id": message.id, "sender_ref": by.ref, "emoji": emoji}
    known = db.session.get(Reaction, key, populate_existing=True)
    # A removal may carry the time at which the reaction was added, so it wins a tie.
    if known and (at, is_removed) <= (known.changed_at, known.is_removed):
        return
    reaction = known or Reaction(workspace_id=message.workspace_id, **key)
    reaction.sender_id, reaction.sender_name = by.user_id, by.name
    reaction.is_removed, reaction.changed_at = is_removed, at
    insert(reaction)


def agreed_by(message_ids: Collection[str]) -> dict[str, tuple[str, ...]]:
    """By message, the names of those who assent to it, other than its sender."""
    assenting = (
        select(Reaction.message_id, Reaction.sender_name)
        .join(Message, Message.id == Reaction.message_id)
        .where(Message.id.in_(message_ids), Reaction.emoji.in_(ASSENT), ~Reaction.is_removed)
        .where(Reaction.sender_ref.is_distinct_from(Message.sender_ref))
    )
    names: dict[str, list[str]] = defaultdict(list)
    for message_id, name in db.session.execute(assenting.order_by(Reaction.changed_at)):
        names[message_id].append(name)
    return {message_id: tuple(dict.fromkeys(found)) for message_id, found in names.items()}
