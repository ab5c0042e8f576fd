"""What an admin can do with a mirrored group."""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import Field
from sqlalchemy import exists, func, select

from app.accounts.actor import Actor
from app.accounts.models import Project
from app.assistant import deleting
from app.conversations import copies
from app.conversations.models import Message
from app.core import audit, clock
from app.core.db import db, transaction
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.shapes import Shape, is_storable
from app.feishu.groups import chats
from app.feishu.messages import history
from app.feishu.models import SOURCE, Chat, Seat
from app.story.models import Evidence

MESSAGE_ID = "om_"
"""How Feishu's ids for messages begin."""


class Backfill(Shape):
    days: int = Field(ge=1, le=365)


@dataclass(frozen=True)
class Group:
    chat: Chat
    name: str
    people: int
    messages: int


def listed(actor: Actor) -> list[Group]:
    actor.require_admin()
    seats = select(func.count()).where(Seat.chat_id == Chat.id, Seat.taken)
    messages = select(func.count()).where(
        Message.conversation_id == Chat.conversation_id, Message.source_system == SOURCE
    )
    rows = (
        select(Chat, Project.name, seats.scalar_subquery(), messages.scalar_subquery())
        .join(Project, Project.id == Chat.project_id)
        .where(Chat.workspace_id == actor.workspace_id)
        .order_by(Chat.id)
    )
    return [Group(*row) for row in db.session.execute(rows)]


def one(actor: Actor, group_id: str) -> Group:
    chat = _find(actor, group_id)
    return next(group for group in listed(actor) if group.chat is chat)


def set_paused(actor: Actor, group_id: str, *, paused: bool) -> None:
    with transaction():
        chat = _find(actor, group_id)
        chats.set_paused(chat, paused=paused)
        action = "feishu.paused" if paused else "feishu.resumed"
        audit.record(actor.workspace_id, actor.user_id, action, chat.id)


def backfill(actor: Actor, group_id: str, wanted: Backfill) -> None:
    with transaction():
        chat = _find(actor, group_id)
        if chat.paused:
            raise Conflict(_("This group is paused. Resume it first."))
        history.backfill(chats.reopened(chat), clock.real_now() - timedelta(days=wanted.days))
        chats.ask_roster(chat)
        audit.record(actor.workspace_id, actor.user_id, "feishu.backfilled", chat.id)


def purge(actor: Actor, group_id: str) -> None:
    """Erase what was said. The project stays, with the work that was confirmed in it."""
    with transaction():
        chat = _find(actor, group_id)
        if chat.conversation_id:
            deleting.delete(actor, chat.conversation_id, erase_quotes=True)
        chat.purged_at = clock.real_now()
        erase_quotes(chat)
        audit.record(actor.workspace_id, actor.user_id, "feishu.purged", chat.id)


def erase_quotes(chat: Chat) -> None:
    """Those from before its purge that outlived a conversation which had been deleted already."""
    quoted = select(Evidence.source_id).where(
        Evidence.space_id == chat.project_id,
        Evidence.source_ref.startswith(MESSAGE_ID, autoescape=True),
        Evidence.said_at <= chat.purged_at,
        Evidence.recalled_at.is_(None),
        ~exists().where(Message.id == Evidence.source_id),
    )
    copies.erase(db.session.scalars(quoted.distinct()).all())


def _find(actor: Actor, group_id: str) -> Chat:
    actor.require_admin()
    chat = db.session.get(Chat, group_id) if is_storable(group_id) else None
    if chat is None or chat.project_id not in actor.spaces:
        raise Forbidden
    return chat
