"""Fetching what a message's event leaves out: a merged forward's messages, and pictures."""

from urllib.parse import quote

from pydantic import ValidationError
from sqlalchemy import select

from app.conversations import log, pictures
from app.conversations.models import Message
from app.core import outbox
from app.core.db import Json, db
from app.core.errors import Refusal
from app.core.i18n import _, addressing
from app.core.queues import Queue
from app.feishu import bots
from app.feishu.client import Client, FeishuError, as_job
from app.feishu.groups import chats
from app.feishu.messages import contents
from app.feishu.messages.contents import Incoming
from app.feishu.models import SOURCE, Bot, Chat, Person

EXPAND = outbox.Topic("feishu.forward", Queue.DELIVERY)


def expand_later(bot: Bot, message: Message) -> None:
    outbox.send(EXPAND, message.workspace_id, bot_id=bot.id, message_id=message.id)


def expand(bot_id: str, message_id: str) -> None:
    bot, message = bots.connected(bot_id), db.session.get(Message, message_id)
    if bot is None or message is None or message.recalled_at:
        return
    path = f"/im/v1/messages/{quote(message.source_message_id, safe='')}"
    with as_job():
        found = Client(bot).call("GET", path, params={"with_sender_name": "true"})
    items = found.get("items") or []
    with addressing(chats.house_reader(bot.workspace_id)):
        lines = [_("[Forwarded messages]"), *_lines(bot, items, message.source_message_id)]
    log.rewrite(message, contents.fit("\n".join(lines)))


def _lines(bot: Bot, items: list[Json], upper_id: str) -> list[str]:
    """The messages under `upper_id`, with those of a forward inside it indented."""
    lines = []
    deeper = [item for item in items if item.get("upper_message_id") != upper_id]
    for item in items:
        if item.get("upper_message_id") != upper_id:
            continue
        try:
            child = Incoming.from_item(item)
        except ValidationError:
            continue
        lines.append(f"{_name(bot, child)}: {contents.read(child, ()).text}")
        if child.kind == contents.FORWARD:
            lines += [f"  {line}" for line in _lines(bot, deeper, child.ids.message_id)]
    return lines


def _name(bot: Bot, child: Incoming) -> str:
    """Being quoted makes nobody a member, so no person is stored for them."""
    known = select(Person.name).filter_by(bot_id=bot.id, open_id=child.author.ref)
    return chats.tidy_name(child.author.sender_name) or db.session.scalar(known) or _("Someone")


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
