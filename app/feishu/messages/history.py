"""Fetching from a chat's history what was said while nobody was listening."""

from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import func, select

from app.conversations.models import Message
from app.core import clock, outbox
from app.core.db import Json, db, transaction
from app.core.models import Work, WorkStatus
from app.core.queues import Queue
from app.feishu import bots, events, quota
from app.feishu.client import (
    GROUP_GONE,
    MESSAGE_GONE,
    QUOTA_SPENT,
    Client,
    FeishuError,
    as_job,
    history_of,
)
from app.feishu.groups import chats
from app.feishu.models import Bot, Chat

FILL = outbox.JobTopic("feishu.gap", Queue.REVIEW)
OVERLAP = timedelta(minutes=1)
"""Feishu's clock is not ours. A message that is fetched twice is stored once."""
BETWEEN_FILLS = timedelta(minutes=5)
"""Breaks that come closer together are filled as one, since each fill costs quota."""
THREAD_LIFE = timedelta(days=7)
"""A thread that had been quiet for longer than this is not asked for new replies."""
EARLIER_ROOTS = 40
"""How many messages before a gap are checked for threads begun in it. They fit on one page."""
THREAD_GONE = MESSAGE_GONE | {230019, 230073}


def close_gap(bot_id: str) -> None:
    """Have every chat caught up from when the bot's long connection last worked."""
    bot = bots.connected(bot_id)
    if bot is None or (heard_at := bot.heard_at) is None:
        return
    live = select(Chat).where(Chat.bot_id == bot_id, ~Chat.paused, Chat.ended_at.is_(None))
    listening = db.session.scalars(live).all()
    fills = Work.timer.in_(map(_timer, listening))
    last = db.session.scalar(select(func.max(Work.finished_at)).where(fills))
    at = last and last + BETWEEN_FILLS
    # History tells of messages only, and not of who has left.
    chats.queue_roster_check(bot, at)
    for chat in listening:
        backfill(chat, max(heard_at - OVERLAP, chat.purged_at or chat.created_at), at)


def backfill(chat: Chat, since: datetime, at: datetime | None = None) -> None:
    """Have the chat's messages from `since` on fetched, together with any fetch that waits."""
    timer = _timer(chat)
    with transaction():
        waiting = select(Work.payload).filter_by(timer=timer, status=WorkStatus.WAITING)
        for payload in db.session.scalars(waiting):
            since = min(since, datetime.fromisoformat(payload["since"]))
        start = since.isoformat()
        outbox.send(FILL, chat.workspace_id, at=at, timer=timer, chat_id=chat.id, since=start)


def fill(chat_id: str, since: str) -> None:
    chat, start = db.session.get(Chat, chat_id), datetime.fromisoformat(since)
    bot = bots.connected(chat.bot_id) if chat else None
    if chat is None or bot is None or chat.paused:
        return
    with as_job():
        try:
            _fetch(bot, chat, start)
        except FeishuError as error:
            if error.code == QUOTA_SPENT:
                with clock.pretend(None):
                    backfill(chat, start, quota.renews_at())
            elif error.code not in GROUP_GONE:
                raise
            elif chat.project_id:
                with transaction():
                    chats.queue_roster_read(chat)


def _fetch(bot: Bot, chat: Chat, since: datetime) -> None:
    client, start = Client(bot), int(since.timestamp())
    threads = _active_threads(chat, since)
    earlier = {"start_time": str(int(_earlier_roots_from(chat, since).timestamp()))}
    for item in client.pages("/im/v1/messages", history_of("chat", chat.chat_id) | earlier):
        if _sent_second(item) >= start:
            _receive(bot, chat, item)
        if thread_id := item.get("thread_id"):
            threads.add(thread_id)
    # A chat's history has only the root of each thread.
    refusal = None
    for thread_id in sorted(threads):
        try:
            replies = _replies(client, thread_id, start)
        except FeishuError as error:
            if error.retry or error.code in (QUOTA_SPENT, *GROUP_GONE):
                raise
            refusal = refusal if error.code in THREAD_GONE else error
            continue
        for item in replies:
            _receive(bot, chat, item)
    if refusal:
        raise refusal


def _replies(client: Client, thread_id: str, start: int) -> list[Json]:
    """Oldest first. A thread has no time filter, so it is read backwards as far as `start`."""
    query = history_of("thread", thread_id) | {"sort_type": "ByCreateTimeDesc"}
    newest_first = client.pages("/im/v1/messages", query)
    return list(takewhile(lambda item: _sent_second(item) >= start, newest_first))[::-1]


def _receive(bot: Bot, chat: Chat, item: Json) -> None:
    # A long fetch can outlast a pause, or a purge, that began after it did.
    db.session.refresh(chat)
    events.receive_history(bot, chat, item)


def _active_threads(chat: Chat, since: datetime) -> set[str]:
    thread_id = Message.raw_payload["thread_id"].as_string()
    recent = select(thread_id).where(
        Message.conversation_id == chat.conversation_id, Message.sent_at >= since - THREAD_LIFE
    )
    return set(filter(None, db.session.scalars(recent.distinct())))


def _earlier_roots_from(chat: Chat, since: datetime) -> datetime:
    """A message gets its thread's id only with the first reply, so the stored one may lack it."""
    before = select(Message.sent_at).where(
        Message.conversation_id == chat.conversation_id,
        Message.sent_at.between(since - THREAD_LIFE, since),
    )
    latest = db.session.scalars(before.order_by(Message.sent_at.desc()).limit(EARLIER_ROOTS))
    return min(latest, default=since)


def _timer(chat: Chat) -> str:
    return f"gap:{chat.id}"


def _sent_second(item: Json) -> int:
    milliseconds = str(item.get("create_time"))
    return int(milliseconds) // 1000 if milliseconds.isdecimal() else 0
