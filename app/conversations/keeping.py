"""Renaming and archiving conversations, and who may."""

from pydantic import Field

from app.accounts.actor import Actor, load
from app.conversations import log
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import transaction
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.shapes import Shape, Title


class Changes(Shape):
    title: Title | None = None
    archived: bool | None = Field(None, description="A new message also brings it back")


def change(actor: Actor, conversation_id: str, changes: Changes) -> Conversation:
    """Any member may archive, since that loses nothing and anyone can take it back."""
    with transaction():
        conversation = load(actor, Conversation, conversation_id)
        if changes.title is not None:
            require_keeper(actor, conversation)
            log.retitle(conversation, changes.title)
        if changes.archived is not None:
            conversation.archived_at = clock.now() if changes.archived else None
        return conversation


def is_keeper(actor: Actor, conversation: Conversation) -> bool:
    return actor.is_admin or actor.user_id in (conversation.started_by, conversation.space_id)


def require_keeper(actor: Actor, conversation: Conversation) -> None:
    if not is_keeper(actor, conversation):
        message = _("Only whoever started this conversation, or an admin, can rename or delete it.")
        raise Forbidden(message, reason="not_starter")
