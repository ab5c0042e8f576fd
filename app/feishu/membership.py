"""Events about a group: the bot or people joining and leaving, and a new name.

They come late, twice and out of order. So one that ends access is obeyed at once, while
access only comes back through the roster, which asks Feishu who is there now.
"""

from app.accounts.people import lock_accounts
from app.conversations import log
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import Json, db, transaction
from app.core.i18n import _, addressing
from app.feishu import chats, people
from app.feishu.models import Bot, Chat

BOT_ADDED = "im.chat.member.bot.added_v1"
BOT_DELETED = "im.chat.member.bot.deleted_v1"
USER_ADDED = "im.chat.member.user.added_v1"
USER_DELETED = "im.chat.member.user.deleted_v1"
USER_WITHDRAWN = "im.chat.member.user.withdrawn_v1"
DISBANDED = "im.chat.disbanded_v1"
UPDATED = "im.chat.updated_v1"
EVENTS = (BOT_ADDED, BOT_DELETED, USER_ADDED, USER_DELETED, USER_WITHDRAWN, DISBANDED, UPDATED)


def handle(bot: Bot, event_type: str, event: Json) -> None:
    """Any other kind of event is ignored."""
    if event_type not in EVENTS or not event.get("chat_id"):
        return
    with transaction():
        lock_accounts()
        if event_type in (BOT_DELETED, DISBANDED):
            if chat := chats.known(bot, event["chat_id"]):
                end(chat)
            return
        chat = chats.chat_for(bot, event["chat_id"], direct_with=None)
        if chat.project_id is None:
            return
        chats.rename(chat, (event.get("after_change") or event).get("name"))
        if event_type == BOT_ADDED:
            _greet(chat)
            chats.ask_roster(chat)
        for user in event.get("users") or []:
            _move(bot, chat, user, joins=event_type == USER_ADDED)


def _move(bot: Bot, chat: Chat, user: Json, *, joins: bool) -> None:
    open_id = (user.get("user_id") or {}).get("open_id")
    if not open_id:
        return
    person = people.person_for(bot, open_id, user.get("tenant_key"), chat if joins else None)
    people.rename(person, user.get("name"))
    if not joins:
        people.set_seat(chat, person, taken=False)


def end(chat: Chat) -> None:
    """Without the bot nobody's leaving would be noticed, so only admins keep the project."""
    chat.ended_at = clock.real_now()
    for person in people.seated(chat):
        people.set_seat(chat, person, taken=False)


def _greet(chat: Chat) -> None:
    if chat.greeted:
        return
    chat.greeted = True
    with addressing(chats.house_reader(chat.workspace_id)):
        greeting = _(
            "Hello, I am Canmou. From now on I store this group’s messages, which its members and"
            " the workspace’s admins can read. I only answer when you @ me. An admin can pause"
            " this, or erase what I stored."
        )
    log.say(db.session.get_one(Conversation, chat.conversation_id), greeting)
