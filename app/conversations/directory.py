"""A person's list of conversations: the latest, searching them, renaming and archiving."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field, StringConstraints
from sqlalchemy import literal, select, tuple_

from app.accounts.actor import Actor, load
from app.conversations import log
from app.conversations.models import Conversation, Indexed, Message
from app.core import clock
from app.core.db import UtcDateTime, db, transaction
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.shapes import Shape, Title
from app.core.storage import search

Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]

_CURSOR_TIME = "%Y%m%d%H%M%S%f"


@dataclass(frozen=True)
class Hit:
    message: Message
    conversation: Conversation
    excerpt: str


def recent(
    actor: Actor, limit: int = 100, *, archived: bool = False, cursor: str | None = None
) -> list[Conversation]:
    """The most recently used first, from after the one whose `cursor_of` is given."""
    rows = select(Conversation).where(
        Conversation.space_id.in_(actor.spaces),
        Conversation.archived_at.is_not(None) if archived else Conversation.archived_at.is_(None),
    )
    if cursor:
        moment, last_id = _read_cursor(cursor)
        last = tuple_(literal(moment, UtcDateTime), literal(last_id))
        rows = rows.where(tuple_(Conversation.active_at, Conversation.id) < last)
    newest = rows.order_by(Conversation.active_at.desc(), Conversation.id.desc())
    return list(db.session.scalars(newest.limit(limit)))


def cursor_of(conversation: Conversation) -> str:
    return f"{conversation.active_at.astimezone(UTC):{_CURSOR_TIME}}-{conversation.id}"


def search_titles(actor: Actor, words: str, limit: int) -> list[Conversation]:
    ids = search.find(Indexed.CONVERSATION, actor.spaces, words, limit)
    found = select(Conversation).where(Conversation.id.in_(ids))
    return list(db.session.scalars(found.order_by(Conversation.active_at.desc())))


def search_messages(actor: Actor, words: str, limit: int) -> list[Hit]:
    """Messages that have all of `words`, newest first, archived ones included."""
    ids = search.find(Indexed.MESSAGE, actor.spaces, words, limit)
    found = select(Message, Conversation).join(Conversation).where(Message.id.in_(ids))
    return [
        Hit(message, conversation, search.excerpt(message.text, words))
        for message, conversation in db.session.execute(found.order_by(Message.id.desc()))
    ]


class ConversationChanges(Shape):
    title: Title | None = None
    archived: bool | None = Field(None, description="A new message also brings it back")


def change(actor: Actor, conversation_id: str, changes: ConversationChanges) -> Conversation:
    """Any member may archive, since that loses nothing and anyone can take it back."""
    with transaction():
        conversation = load(actor, Conversation, conversation_id)
        if changes.title is not None:
            require_manager(actor, conversation)
            log.retitle(conversation, changes.title)
        if changes.archived is not None:
            conversation.archived_at = clock.now() if changes.archived else None
        return conversation


def may_manage(actor: Actor, conversation: Conversation) -> bool:
    return actor.is_admin or actor.user_id in (conversation.started_by, conversation.space_id)


def require_manager(actor: Actor, conversation: Conversation) -> None:
    if not may_manage(actor, conversation):
        message = _("Only whoever started this conversation, or an admin, can rename or delete it.")
        raise Forbidden(message, reason="not_starter")


def _read_cursor(cursor: str) -> tuple[datetime, str]:
    moment, _dash, last_id = cursor.partition("-")
    try:
        return datetime.strptime(moment, _CURSOR_TIME).replace(tzinfo=UTC), last_id
    except ValueError:
        raise BadInput(_("This cursor is not one that this list gave."), field="cursor") from None
