"""What the assistant's own entries carry besides their text: choices, excerpts, briefings."""

from collections.abc import Iterable, Sequence

from pydantic import BaseModel
from sqlalchemy import select

from app.conversations.models import Message, MessageKind
from app.core.db import db

LONGEST_EXCERPT = 2000
BRIEFING = "supervisor:briefing"
"""The `source_message_id` of the context that a continued discussion opens with."""


class Excerpt(BaseModel):
    """Some of what an outside tool answered."""

    server: str
    tool: str
    text: str


class Extras(BaseModel):
    choices: list[str] = []
    """Answers to tap. The text ends with their `listing`, for wherever there are no buttons."""
    excerpts: list[Excerpt] = []
    entity_ids: list[str] = []
    """What a briefing tells of."""
    about: str | None = None
    """The entity that the discussion continues from."""


def of(message: Message) -> Extras:
    is_ours = message.kind is MessageKind.ASSISTANT_TEXT
    return Extras.model_validate((is_ours and message.raw_payload) or {})


def add(reply: Message, **parts: object) -> None:
    """Set fields of a reply's `Extras`. Call it in the transaction that writes the reply."""
    if given := {name: part for name, part in parts.items() if part}:
        reply.raw_payload = Extras(**dict(of(reply)) | given).model_dump(exclude_defaults=True)


def listing(choices: Sequence[str]) -> str:
    if len(choices) == 1:
        return f"→ {choices[0]}"
    return "\n".join(f"{number}. {choice}" for number, choice in enumerate(choices, 1))


def words(message: Message) -> str:
    """Its text without the listing of its choices."""
    return message.text.removesuffix(listing(of(message).choices)).rstrip()


def briefings(conversation_ids: Iterable[str | None]) -> list[Message]:
    found = select(Message).where(
        Message.conversation_id.in_(set(filter(None, conversation_ids))),
        Message.source_message_id == BRIEFING,
        Message.kind == MessageKind.ASSISTANT_TEXT,
    )
    return list(db.session.scalars(found))
