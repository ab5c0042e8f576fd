"""Feishu chats, and the project and conversation that each one has here."""

import math
from datetime import datetime

from sqlalchemy import bindparam, select

from app.accounts.actor import acting_for
from app.accounts.models import Project, Role, Space, User
from app.accounts.people import lock_accounts
from app.conversations import log
from app.conversations.models import Conversation
from app.core import audit, clock, outbox
from app.core.db import db, insert, transaction
from app.core.i18n import Reader, _, addressing
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.outbox import JobTopic
from app.core.queues import Queue
from app.feishu.models import SOURCE, Bot, Chat, Person
from app.language import languages

ROSTER = JobTopic("feishu.roster", Queue.DELIVERY)
CHECK = JobTopic("feishu.check", Queue.DELIVERY)
INTRODUCE = JobTopic("feishu.introduce", Queue.DELIVERY)
MAX_NAME_LENGTH = 80

_KNOWN = (
    select(Chat)
    .where(Chat.bot_id == bindparam("bot"), Chat.chat_id == bindparam("chat"))
    .execution_options(populate_existing=True)
)


def known(bot: Bot, chat_id: str) -> Chat | None:
    return db.session.scalar(_KNOWN, {"bot": bot.id, "chat": chat_id})


def chat_for(bot: Bot, chat_id: str, *, direct_with: Person | None, heard: str = "") -> Chat:
    """The chat, with a conversation unless it is a direct one with someone who has no user.

    A new group is greeted in the language of `heard`: its name, or its first message.
    """
    chat = known(bot, chat_id)
    if chat and is_ready(chat):
        return chat
    with transaction():
        lock_accounts()
        chat = known(bot, chat_id) or _add(bot, chat_id, direct_with)
        if chat.project_id and not chat.conversation_id:
            _start(chat, chat.project_id, db.session.get_one(Project, chat.project_id).name)
        elif direct_with and direct_with.user_id and not chat.conversation_id:
            with acting_for(direct_with.user_id):
                _start(chat, direct_with.user_id, _("Feishu direct messages"))
        # The event of the bot's joining may never come, and people must know what is stored.
        if _needs_greeting(chat):
            greet(chat, heard)
        return chat


def is_ready(chat: Chat) -> bool:
    """Whether `chat_for` has nothing to do for it."""
    return bool(chat.conversation_id) and not _needs_greeting(chat)


def greet(chat: Chat, heard: str) -> None:
    if chat.greeted:
        return
    chat.greeted = True
    with addressing(languages.reader_of(heard, workspace_reader(chat.workspace_id))):
        greeting = _(
            "Hello, I am Canmou. From now on I store this group’s messages, which its members and"
            " the workspace’s admins can read. I only answer when you @ me. An admin can pause"
            " this, or erase what I stored."
        )
    # A trace of its own, or the greeting would be sent as a reply to the message being handled.
    with tracing(new_id("trc")):
        log.say(db.session.get_one(Conversation, chat.conversation_id), greeting)


def _needs_greeting(chat: Chat) -> bool:
    return bool(chat.project_id) and not (chat.greeted or chat.paused or chat.ended_at)


def reopen(group: Chat) -> Chat:
    """The group, with a new conversation if its last one was deleted."""
    return chat_for(db.session.get_one(Bot, group.bot_id), group.chat_id, direct_with=None)


def rename(chat: Chat, name: str | None) -> None:
    """Follow a change of the group's name, and otherwise leave a name that was chosen here."""
    name = tidy_name(name)
    if not name or name == chat.name:
        return
    chat.name = db.session.get_one(Project, chat.project_id).name = name
    if chat.conversation_id:
        log.retitle(db.session.get_one(Conversation, chat.conversation_id), name)


def set_paused(chat: Chat, *, paused: bool) -> None:
    if paused == chat.paused:
        return
    now = int(clock.real_now().timestamp() * 1000)
    closed = [{"ended": now} | pause for pause in chat.pauses]
    chat.paused, chat.pauses = paused, [*closed, {"began": now}] if paused else closed


def was_paused(chat: Chat, *moments: int) -> bool:
    """Whether any of these times, in Feishu's milliseconds, falls in one of the group's pauses."""
    return any(
        pause["began"] <= moment < pause.get("ended", math.inf)
        for pause in chat.pauses
        for moment in moments
    )


def tidy_name(name: str | None) -> str:
    return " ".join((name or "").replace("\0", "").split())[:MAX_NAME_LENGTH]


def queue_roster_read(chat: Chat) -> None:
    """Have the group's name and people read from Feishu."""
    key = f"roster:{chat.id}"
    outbox.send(ROSTER, chat.workspace_id, timer=key, ordering_key=key, chat_id=chat.id)


def queue_roster_check(bot: Bot, at: datetime | None = None) -> None:
    """Have the roster of each of the bot's groups read, then and daily after that."""
    with transaction():
        outbox.send(CHECK, bot.workspace_id, at=at, timer=f"rosters:{bot.id}", bot_id=bot.id)


def workspace_reader(workspace_id: str) -> Reader:
    """The workspace's language, for what is written to nobody in particular: its first admin's."""
    admins = select(User.locale).where(User.workspace_id == workspace_id, User.role != Role.MEMBER)
    return Reader("en" if db.session.scalar(admins.order_by(User.id).limit(1)) == "en" else "zh")


def _add(bot: Bot, chat_id: str, direct_with: Person | None) -> Chat:
    chat = Chat(id=new_id("fch"), workspace_id=bot.workspace_id, bot_id=bot.id, chat_id=chat_id)
    if direct_with:
        insert(chat)
        outbox.send(INTRODUCE, bot.workspace_id, person_id=direct_with.id, chat_id=chat_id)
        return chat
    with addressing(workspace_reader(bot.workspace_id)):
        name = _("Feishu group %(tail)s", tail=chat_id[-4:])
    project = Project(id=new_id("prj"), workspace_id=bot.workspace_id, name=name)
    chat.project_id = project.id
    insert(Space(id=project.id, workspace_id=bot.workspace_id), project, chat)
    audit.record(bot.workspace_id, None, "project.created", project.id)
    queue_roster_read(chat)
    return chat


def _start(chat: Chat, space_id: str, title: str) -> None:
    # A direct chat is forgotten when the app changes, and finds its messages if the app is back.
    started_by = None if chat.project_id else space_id
    started = log.start_in(chat.workspace_id, space_id, title, SOURCE, chat.chat_id, started_by)
    chat.conversation_id = started.id
    db.session.flush()
