"""Feishu's events for an emoji that is put on a mirrored message, or taken off it."""

from datetime import UTC, datetime

from flask import current_app
from pydantic import AliasPath, Field
from sqlalchemy import select

from app.conversations import reactions
from app.conversations.envelope import Sender
from app.conversations.models import Conversation, Message
from app.core.db import db, transaction
from app.core.shapes import Key, Shape
from app.feishu.groups import chats
from app.feishu.identity import people
from app.feishu.messages.contents import YEAR_2200_IN_MS
from app.feishu.models import Bot, Chat
from app.story import context

CREATED, DELETED = EVENTS = ("im.message.reaction.created_v1", "im.message.reaction.deleted_v1")


class Reacted(Shape):
    message_id: Key
    emoji: Key = Field(validation_alias=AliasPath("reaction_type", "emoji_type"))
    open_id: Key | None = Field(None, validation_alias=AliasPath("user_id", "open_id"))
    operator_type: str = "user"
    action_time: int = Field(ge=0, lt=YEAR_2200_IN_MS)


def keep(bot: Bot, reacted: Reacted, *, is_removed: bool) -> None:
    """The event names no chat. A bot's reaction, or one on a message not stored, is dropped."""
    mirrored = select(Chat, Message).join(Message, Message.conversation_id == Chat.conversation_id)
    mirrored = mirrored.where(Chat.bot_id == bot.id, Message.recalled_at.is_(None))
    found = db.session.execute(mirrored.filter_by(source_message_id=reacted.message_id)).first()
    if found is None or reacted.operator_type != "user" or reacted.open_id is None:
        return
    chat, message = found
    if not is_removed and chats.was_paused(chat, reacted.action_time):
        return
    person = people.identify(bot, reacted.open_id, None)
    by = Sender(person.name, person.user_id, person.open_id)
    at = datetime.fromtimestamp(reacted.action_time / 1000, UTC)
    with transaction():
        conversation = db.session.get_one(Conversation, message.conversation_id)
        db.session.refresh(conversation, with_for_update={"key_share": True})
        was_agreed = reactions.agreed_by([message.id])
        reactions.record(message, by, reacted.emoji, at, is_removed=is_removed)
        if not was_agreed and reactions.agreed_by([message.id]):
            context.reopen_agreed(message.id)
            if conversation.project_id:
                current_app.extensions["on_talk"](conversation)
