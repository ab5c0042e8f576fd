"""Downloading a picture that someone sent, which its event names only by a key."""

from urllib.parse import quote

from sqlalchemy import select

from app.conversations import pictures
from app.conversations.models import Message
from app.core.db import db
from app.core.errors import Refusal
from app.feishu import bots
from app.feishu.client import Client, FeishuError
from app.feishu.models import SOURCE, Chat


def download(message: Message, image_key: str) -> bytes | None:
    """None unless the message is in a connected bot's chat. A failure is a `Refusal`."""
    of_chat = select(Chat.bot_id).filter_by(conversation_id=message.conversation_id)
    bot_id = db.session.scalar(of_chat) if message.source_system == SOURCE else None
    if not (bot_id and (bot := bots.connected(bot_id))):
        return None
    message_id, key = quote(message.source_message_id, safe=""), quote(image_key, safe="")
    path = f"/im/v1/messages/{message_id}/resources/{key}?type=image"
    try:
        return Client(bot).download(path, pictures.MAX_BYTES, too_large=pictures.too_large())
    except FeishuError as error:
        raise Refusal(str(error)) from None
