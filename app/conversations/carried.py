"""What the assistant's own entries carry besides their text: outside excerpts, and briefings."""

from collections.abc import Iterable

from pydantic import BaseModel
from sqlalchemy import select

from app.conversations.models import Kind, Message
from app.core.db import db

LONGEST_EXCERPT = 2000
BRIEFING = "supervisor:briefing"
"""The `source_message_id` of the context that a continued discussion opens with."""


class Excerpt(BaseModel):
    """Some of what an outside tool answered."""

    server: str
    tool: str
    text: str


class Carried(BaseModel):
    excerpts: list[Excerpt] = []
    entity_ids: list[str] = []
    """What a briefing tells of."""
    about: str | None = None
    """The entity that the discussion continues from."""


def by(message: Message) -> Carried:
    is_ours = message.kind is Kind.ASSISTANT_TEXT
    return Carried.model_validate((is_ours and message.raw_payload) or {})


def briefings(conversation_ids: Iterable[str | None]) -> list[Message]:
    found = select(Message).where(
        Message.conversation_id.in_(set(filter(None, conversation_ids))),
        Message.source_message_id == BRIEFING,
        Message.kind == Kind.ASSISTANT_TEXT,
    )
    return list(db.session.scalars(found))
