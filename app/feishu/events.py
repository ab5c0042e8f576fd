"""The way in for everything that Feishu sends. Once a call returns, it may be acknowledged."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from pydantic import ValidationError

from app.core import clock
from app.core.db import Json, transaction
from app.core.ids import new_id
from app.core.logs import tracing
from app.feishu.calendar import remote as calendar
from app.feishu.groups import chats, roster
from app.feishu.identity import people
from app.feishu.messages import contents, mirror
from app.feishu.messages.contents import IncomingMessage, RecallEvent
from app.feishu.models import Bot, Chat
from app.feishu.replies import clicks
from app.feishu.sync import service as sync
from app.feishu.tasks import remote as tasks

CLICK = "card.action.trigger"
STILL_WAITING = timedelta(minutes=10)
"""How long after a missed message its sender is taken to want an answer."""

Event = TypeVar("Event")

logger = logging.getLogger(__name__)


def receive(bot: Bot, envelope: Json) -> Json | None:
    """Store an event. Only a click on a card has an answer."""
    header, event = envelope.get("header"), envelope.get("event")
    if not isinstance(header, dict) or not isinstance(event, dict):
        return None
    if bot.tenant_key is None and isinstance(tenant_key := header.get("tenant_key"), str):
        with transaction():
            bot.tenant_key = tenant_key
    match header.get("event_type"):
        case "im.message.receive_v1" if incoming := _parsed(IncomingMessage.from_event, event):
            _receive_message(bot, incoming)
        case "im.message.recalled_v1" if recalled := _parsed(RecallEvent.model_validate, event):
            mirror.recall(bot, recalled.chat_id, recalled.message_id)
        case mirror.REACTION_CREATED | mirror.REACTION_DELETED as event_type:
            if reacted := _parsed(mirror.ReactionEvent.model_validate, event):
                mirror.store_reaction(
                    bot, reacted, is_removed=event_type == mirror.REACTION_DELETED
                )
        case str(event_type) if event_type == CLICK:
            return clicks.answer(bot, event)
        case calendar.CHANGED if isinstance(calendar_id := event.get("calendar_id"), str):
            sync.calendar_changed(bot, calendar_id, header.get("create_time"))
        case tasks.CHANGED:
            sync.task_changed(bot, event)
        case str(event_type):
            roster.handle(bot, event_type, event)
    return None


def receive_history(bot: Bot, chat: Chat, item: Json) -> None:
    """Store a message from a chat's history, or follow its edit or recall."""
    incoming = _parsed(IncomingMessage.from_item, item)
    if incoming is None:
        return
    if incoming.deleted:
        mirror.recall(bot, chat.chat_id, incoming.ids.message_id)
    elif _is_kept(bot, incoming) and not _is_excluded(chat, incoming):
        chat = chats.reopen(chat) if chat.purged_at else chat
        person, _group = people.member(bot, chat.chat_id, incoming.author.open_id)
        # A turn's cards find the message that they answer by its trace, so each has its own.
        with tracing(new_id("trc")):
            mirror.store(bot, chat, person, incoming, live=_is_fresh(incoming))
        if incoming.updated:
            mirror.revise(bot, chat, incoming)


def _receive_message(bot: Bot, incoming: IncomingMessage) -> None:
    if not _is_kept(bot, incoming):
        return
    person, chat = people.member(bot, incoming.ids.chat_id, incoming.author.open_id)
    if not (chat and chats.is_ready(chat)):
        chat = _chat_of(bot, incoming)
    if chat and not _is_excluded(chat, incoming):
        # Feishu redelivers for seven hours.
        if not (live := _is_fresh(incoming)):
            logger.warning("A message from Feishu is too old to answer, or this clock is ahead")
        mirror.store(bot, chat, person, incoming, live=live)


def _chat_of(bot: Bot, incoming: IncomingMessage) -> Chat | None:
    chat_id, author = incoming.ids.chat_id, incoming.author
    if chat_id and incoming.chat_type != "p2p":
        words = contents.read(incoming, {bot.open_id, bot.app_id}).words
        return chats.chat_for(bot, chat_id, direct_with=None, heard=words)
    if chat_id and author.open_id:
        person = people.person_for(bot, author.open_id, author.tenant_key, None)
        return chats.chat_for(bot, chat_id, direct_with=person)
    return None


def _is_kept(bot: Bot, incoming: IncomingMessage) -> bool:
    """What the bot said is in the log already, and Feishu's own notices are nobody's words."""
    is_own = incoming.author.ref and incoming.author.ref in (bot.app_id, bot.open_id)
    return not is_own and incoming.kind != "system"


def _is_fresh(incoming: IncomingMessage) -> bool:
    return clock.real_now() - incoming.sent_at < STILL_WAITING


def _is_excluded(chat: Chat, incoming: IncomingMessage) -> bool:
    """Whether it was said before a purge or during a pause, and so must not be stored."""
    if chat.purged_at is not None and incoming.sent_at < chat.purged_at:
        return True
    return chats.was_paused(chat, incoming.create_time, incoming.written_time)


def _parsed(parse: Callable[[Json], Event], given: Json) -> Event | None:
    """What cannot be read is skipped, since a redelivery would be no better."""
    try:
        return parse(given)
    except ValidationError as error:
        # The error's own text quotes the chat, so it is left out.
        fields = ", ".join(".".join(map(str, each["loc"])) for each in error.errors())
        logger.warning("Skipped a Feishu message with unreadable fields: %s", fields)
        return None
