"""Fetching from a chat's history what was said while nobody was listening."""

from datetime import datetime, timedelta

from sqlalchemy import select

from app.conversations.models import Message
from app.core import outbox
from app.core.db import Json, db, transaction
from app.core.queues import Queue
from app.feishu import bots
from app.feishu.client import GROUP_GONE, Client, FeishuError
from app.feishu.groups import chats
from app.feishu.models import Bot, Chat
from app.feishu.transport import events

FILL = outbox.Topic("feishu.gap", Queue.REVIEW)
OVERLAP = timedelta(minutes=1)
"""Feishu's clock is not ours. A message that is fetched twice is stored once."""
THREAD_LIFE = timedelta(days=7)
"""A thread that had been quiet for longer than this is not asked for new replies."""


def close(bot_id: str) -> None:
    """Have every chat caught up from when the bot's long connection last worked."""
    bot = bots.connected(bot_id)
    if bot is None or (heard_at := bot.heard_at) is None:
        return
    # History tells of messages only, and not of who has left.
    chats.ask_check(bot)
    live = select(Chat).where(Chat.bot_id == bot_id, ~Chat.paused, Chat.ended_at.is_(None))
    for chat in db.session.scalars(live).all():
        backfill(chat, max(heard_at - OVERLAP, chat.purged_at or chat.created_at))


def backfill(chat: Chat, since: datetime) -> None:
    """Have the chat's messages from `since` on fetched in the background."""
    with transaction():
        outbox.send(FILL, chat.workspace_id, chat_id=chat.id, since=since.isoformat())


def fill(chat_id: str, since: str) -> None:
    chat = db.session.get(Chat, chat_id)
    bot = bots.connected(chat.bot_id) if chat else None
    if chat is None or bot is None or chat.paused:
        return
    try:
        _fetch(bot, chat, datetime.fromisoformat(since))
    except FeishuError as error:
        if error.retry:
            raise outbox.TryAgain(str(error), after_seconds=error.after_seconds) from error
        if error.code not in GROUP_GONE:
            raise outbox.GiveUp(str(error)) from error
        if chat.project_id:
            with transaction():
                chats.ask_roster(chat)


def _fetch(bot: Bot, chat: Chat, since: datetime) -> None:
    client, start = Client(bot), int(since.timestamp())
    threads = _lively_threads(chat, since)
    of_chat = _query("chat", chat.chat_id) | {"start_time": str(start)}
    for item in client.pages("/im/v1/messages", of_chat):
        _receive(bot, chat, item)
        if thread_id := item.get("thread_id"):
            threads.add(thread_id)
    # A chat's history has only the root of each thread, and a thread's has no time filter.
    for thread_id in sorted(threads):
        for item in client.pages("/im/v1/messages", _query("thread", thread_id)):
            if _sent_second(item) >= start:
                _receive(bot, chat, item)


def _receive(bot: Bot, chat: Chat, item: Json) -> None:
    # A long fetch can outlast a pause, or a purge, that began after it did.
    db.session.refresh(chat)
    events.receive_history(bot, chat, item)


def _lively_threads(chat: Chat, since: datetime) -> set[str]:
    thread_id = Message.raw_payload["thread_id"].as_string()
    recent = select(thread_id).where(
        Message.conversation_id == chat.conversation_id, Message.sent_at >= since - THREAD_LIFE
    )
    return set(filter(None, db.session.scalars(recent.distinct())))


def _query(kind: str, container_id: str) -> dict[str, str]:
    return {"container_id_type": kind, "container_id": container_id}


def _sent_second(item: Json) -> int:
    milliseconds = str(item.get("create_time"))
    return int(milliseconds) // 1000 if milliseconds.isdecimal() else 0
