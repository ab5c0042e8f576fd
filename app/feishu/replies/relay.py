"""Sending replies, cards and notices to Feishu once, and keeping the cards up to date."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import func, select

from app.conversations import extras
from app.conversations.models import Conversation, Message, MessageKind
from app.core import installation, markdown, outbox
from app.core.db import Json, db, insert, transaction
from app.core.queues import Queue
from app.feishu import bots
from app.feishu.client import MESSAGE_GONE, NO_CODE, QUOTA_SPENT, Client, FeishuError, as_job
from app.feishu.messages import contents
from app.feishu.models import CONNECTED, SOURCE, Bot, Chat, Copy, Person
from app.feishu.replies import cards
from app.notifications.channels import DeliveryProblem, OutgoingNotice, Undelivered
from app.notifications.feishu import MAX_SUMMARY, inert, notice_card
from app.notifications.models import Notification
from app.scheduling.models import Trigger

SEND = outbox.JobTopic("feishu.send", Queue.DELIVERY)
PATCH = outbox.JobTopic("feishu.patch", Queue.DELIVERY)
PERSONAL = "personal"
"""The `channel_ref` of the conversation where a request from a group continues in private."""
SCHEDULING = "scheduling"
"""The `source_system` of a task's conversation, whose card is sent as a direct message."""
TOO_OLD = frozenset({230009, 230031})
"""Too old to recall (the organisation sets the limit), or to update (14 days)."""
CANNOT_REPLY = MESSAGE_GONE | {230019, 230050, 230071, 230072, 230111}
"""Also: its thread is gone, the bot cannot see it, threads are off, or it will destroy itself."""
CONTENT_REFUSED = frozenset({230022, 230028, 230025, 230099})
"""Blocked by the organisation's filters (a phone number can do it), too long, or a bad card."""
MAX_TEXT = 20_000


@dataclass(frozen=True)
class Recipient:
    bot: Bot
    id_type: Literal["chat_id", "open_id"]
    id: str


class FeishuRelay:
    def added(self, conversation: Conversation, entry: Message) -> None:
        continues = conversation.channel_ref == PERSONAL or conversation.source_system == SCHEDULING
        if conversation.source_system == SOURCE or (continues and _began_in_feishu(entry)):
            _queue(SEND, entry)

    def changed(self, entry: Message) -> None:
        # The flush waits for `_store_copy`'s lock on the entry, so one of the two queues the patch.
        db.session.flush()
        if db.session.get(Copy, entry.id):
            _queue(PATCH, entry)

    def entry_of(self, conversation_id: str, copy_id: str) -> Message | None:
        sent = select(Message).join(Copy).where(Copy.feishu_message_id == copy_id)
        return db.session.scalar(sent.where(Message.conversation_id == conversation_id))

    def download(self, message: Message, ref: str) -> bytes | None:
        return contents.download(message, ref)


class DirectChannel:
    def send(self, user_id: str, message: OutgoingNotice) -> bool:
        recipient = direct_to(user_id)
        if recipient is None:
            return False
        try:
            if entry := _card_of(message.notification_id):
                send_copy(recipient, entry)
            else:
                _post_notice(recipient, message)
        except FeishuError as error:
            problem = (
                DeliveryProblem.DIRECT_DELAYED if error.retry else DeliveryProblem.DIRECT_REFUSED
            )
            problem = DeliveryProblem.QUOTA_SPENT if error.code == QUOTA_SPENT else problem
            evidence = "" if error.code == NO_CODE else f"code {error.code}"
            raise Undelivered(problem, evidence, after_seconds=error.after_seconds) from error
        return True


def direct_to(user_id: str) -> Recipient | None:
    known = select(Bot, Person.open_id).join(Person, Person.bot_id == Bot.id)
    known = known.where(CONNECTED, Person.former_app_id.is_(None))
    found = db.session.execute(known.where(Person.user_id == user_id)).first()
    return Recipient(found[0], "open_id", found[1]) if found else None


def send(entry_id: str) -> None:
    entry = db.session.get(Message, entry_id)
    recipient = _recipient(entry) if entry else None
    if entry is None or recipient is None or entry.recalled_at:
        return
    asked = cards.question_behind(entry)
    if asked and asked.source_system != SOURCE and not _began_in_feishu(entry):
        return  # Typed on the web, so it is read there.
    with as_job():
        send_copy(recipient, entry, asked)


def patch(entry_id: str) -> None:
    """Bring a copy up to date: a card is drawn again, and an erased reply is recalled."""
    copy = db.session.get(Copy, entry_id)
    bot = bots.connected(copy.bot_id) if copy else None
    if copy is None or bot is None:
        return
    entry = db.session.get_one(Message, entry_id)
    client = Client(bot)
    path = f"/im/v1/messages/{copy.feishu_message_id}"
    with as_job(), _ignoring(MESSAGE_GONE | TOO_OLD):
        if entry.kind is not MessageKind.BUSINESS_CARD:
            client.call("DELETE", path)
            return
        asked = cards.question_behind(entry)
        with _ignoring(CONTENT_REFUSED):
            client.call("PATCH", path, json={"content": _encoded(cards.draw(entry, asked)[0])})
            return
        client.call("PATCH", path, json={"content": _encoded(cards.fallback_card(entry, asked))})


def send_copy(recipient: Recipient, entry: Message, asked: Message | None = None) -> None:
    """Send an entry unless it has been sent. Raises `FeishuError`."""
    if db.session.get(Copy, entry.id):
        return
    revision = entry.revision
    # A tapped choice and a recalled message have no payload, and nothing in Feishu to go under.
    under = asked if asked and asked.source_system == SOURCE and asked.raw_payload else None
    try:
        sent_id = post(recipient, *_content(entry, asked), entry.id, under)
    except FeishuError as error:
        if error.code not in CONTENT_REFUSED:
            raise
        sent_id = post(recipient, "interactive", cards.fallback_card(entry, asked), entry.id, under)
    _store_copy(recipient.bot, entry.id, sent_id, revision)


def _content(entry: Message, asked: Message | None) -> tuple[str, Json]:
    """Feishu's type of message for the entry, and its content."""
    if entry.kind is MessageKind.BUSINESS_CARD:
        return "interactive", cards.draw(entry, asked)[0]
    base = installation.public_url()
    if extras.of(entry).choices:
        text = markdown.as_text(markdown.with_base(extras.words(entry), base))
        if len(text) <= MAX_SUMMARY:
            return "interactive", cards.with_choices(entry, text)
    text = markdown.as_text(markdown.with_base(entry.text, base), bold_and_links=True)
    return "text", {"text": inert(text, MAX_TEXT)}


def post(
    recipient: Recipient, msg_type: str, content: Json, uuid: str, asked: Message | None = None
) -> str:
    """Try once, and return Feishu's id for the message. One `uuid` makes one message."""
    client = Client(recipient.bot)
    body = {"msg_type": msg_type, "content": _encoded(content), "uuid": uuid}
    if asked:
        reply = body | {"reply_in_thread": bool((asked.raw_payload or {}).get("thread_id"))}
        with _ignoring(CANNOT_REPLY):
            path = f"/im/v1/messages/{asked.source_message_id}/reply"
            return str(client.call("POST", path, json=reply).get("message_id", ""))
    sent = client.call(
        "POST",
        "/im/v1/messages",
        params={"receive_id_type": recipient.id_type},
        json=body | {"receive_id": recipient.id},
    )
    return str(sent.get("message_id", ""))


def _store_copy(bot: Bot, entry_id: str, sent_id: str, drawn_at: int) -> None:
    with transaction():
        entry = db.session.get(Message, entry_id, with_for_update=True, populate_existing=True)
        if entry is None or db.session.get(Copy, entry_id) is not None:
            return
        sender = {"workspace_id": bot.workspace_id, "bot_id": bot.id}
        last = db.session.scalar(select(func.max(Copy.position)).filter_by(bot_id=bot.id)) or 0
        insert(Copy(entry_id=entry_id, feishu_message_id=sent_id, position=last + 1, **sender))
        if entry.revision != drawn_at:
            _queue(PATCH, entry)  # It was decided or erased on its way.


def _queue(topic: outbox.JobTopic, entry: Message) -> None:
    # Turns use the conversation's id as their key. The prefix keeps them from waiting for Feishu.
    key = f"feishu:{entry.conversation_id}"
    outbox.send(topic, entry.workspace_id, ordering_key=key, entry_id=entry.id)


def _recipient(entry: Message) -> Recipient | None:
    chat = db.session.scalar(select(Chat).filter_by(conversation_id=entry.conversation_id))
    if chat:
        if chat.ended_at and cards.question_behind(entry) is None:
            return None  # A report for a group that the bot has left is read on the web.
        bot = bots.connected(chat.bot_id)
        return Recipient(bot, "chat_id", chat.chat_id) if bot else None
    return direct_to(entry.space_id)


def _began_in_feishu(entry: Message) -> bool:
    """Whether it answers a request that was carried over from a chat, under that message's id."""
    asked = cards.question_behind(entry)
    origin = (db.session.get(Message, asked.source_message_id) or asked) if asked else None
    return origin is not None and origin.source_system == SOURCE


def _encoded(content: Json) -> str:
    return json.dumps(content, ensure_ascii=False)


@contextmanager
def _ignoring(codes: frozenset[int]) -> Iterator[None]:
    try:
        yield
    except FeishuError as error:
        if error.code not in codes:
            raise


def _post_notice(recipient: Recipient, message: OutgoingNotice) -> None:
    """A notice whose words Feishu refuses goes as its link alone."""
    uuid = message.notification_id
    try:
        post(recipient, "interactive", notice_card(message), uuid)
    except FeishuError as error:
        if error.code not in CONTENT_REFUSED:
            raise
        post(
            recipient,
            "interactive",
            cards.link_alone(message.action_text, message.action_url),
            uuid,
        )


def _card_of(notification_id: str) -> Message | None:
    """The timeline card that a notice is about, which is sent in its place."""
    notification = db.session.get_one(Notification, notification_id)
    trigger = db.session.get(Trigger, notification.subject_id)
    ref = (trigger and trigger.preview_id) or notification.subject_id
    shown = select(Message).filter_by(card_ref=ref, space_id=notification.user_id)
    return db.session.scalar(shown)
