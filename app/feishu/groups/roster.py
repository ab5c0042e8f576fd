"""Who is in a group and what it is called, from Feishu's events and from asking it.

Events come late, twice and out of order. So one that ends access is obeyed at once, while
access only comes back by asking Feishu who is there now.
"""

import logging
from datetime import datetime, timedelta

from sqlalchemy import select

from app.accounts.people import lock_accounts
from app.core import clock
from app.core.db import Json, db, release, transaction
from app.core.outbox import GiveUp
from app.feishu import bots
from app.feishu.client import GROUP_GONE, Client, FeishuError, Params, history_of
from app.feishu.groups import chats, duplicates
from app.feishu.identity import people
from app.feishu.models import CONNECTED, Bot, Chat, Person, Seat

CHECK_EVERY = timedelta(days=1)
DISSOLVED = ("dissolved", "dissolved_save")

Stamps = dict[str, datetime]
"""When each person's seat last changed. Only tested for equality, since clocks step back."""

logger = logging.getLogger(__name__)
BOT_ADDED = "im.chat.member.bot.added_v1"
BOT_DELETED = "im.chat.member.bot.deleted_v1"
USER_ADDED = "im.chat.member.user.added_v1"
USER_DELETED = "im.chat.member.user.deleted_v1"
USER_WITHDRAWN = "im.chat.member.user.withdrawn_v1"
DISBANDED = "im.chat.disbanded_v1"
UPDATED = "im.chat.updated_v1"
EVENTS = (BOT_ADDED, BOT_DELETED, USER_ADDED, USER_DELETED, USER_WITHDRAWN, DISBANDED, UPDATED)


def check_all() -> None:
    """At start-up. Feishu stops redelivering after some hours, so events may have been lost."""
    for bot in db.session.scalars(select(Bot).where(CONNECTED)).all():
        chats.queue_roster_check(bot)


def check(bot_id: str) -> None:
    """Runs daily: a group that is dissolved with its history kept sends no event at all."""
    bot = bots.connected(bot_id)
    if bot is None:
        return
    groups = select(Chat).where(Chat.bot_id == bot_id, Chat.project_id.is_not(None))
    with transaction():
        for chat in db.session.scalars(groups.where(Chat.ended_at.is_(None))).all():
            chats.queue_roster_read(chat)
        chats.queue_roster_check(bot, clock.now() + CHECK_EVERY)
    duplicates.merge_people(bot.workspace_id)
    for chat in db.session.scalars(groups.where(Chat.ended_at.is_not(None))).all():
        duplicates.merge_group(chat)


def read(chat_id: str) -> None:
    chat = db.session.get(Chat, chat_id)
    bot = bots.connected(chat.bot_id) if chat else None
    if chat is None or bot is None:
        return
    stamps = select(Seat.person_id, Seat.changed_at).filter_by(chat_id=chat.id)
    before, ended_before = dict(db.session.execute(stamps).all()), chat.ended_at
    try:
        found = _fetch(bot, chat)
    except FeishuError as error:
        error.retry_job()
        duplicates.merge_group(chat)
        if chat.ended_at:
            return
        raise GiveUp(str(error)) from error
    with transaction():
        lock_accounts()
        db.session.refresh(chat)
        if found is None:
            if chat.ended_at is None:
                end(chat)
        elif chat.ended_at in (None, ended_before):
            _apply_roster(bot, chat, *found, before)
    duplicates.merge_group(chat)


def _fetch(bot: Bot, chat: Chat) -> tuple[Json, list[Json]] | None:
    """The group and its members, or None if it is dissolved or the bot is not in it."""
    client, path = Client(bot), f"/im/v1/chats/{chat.chat_id}"
    release()
    try:
        group = client.call("GET", path)
        if group.get("chat_status") in DISSOLVED:
            return None
        members = client.pages(f"{path}/members", {"member_id_type": "open_id", "page_size": 100})
        return group, list(members)
    except FeishuError as error:
        if error.code in GROUP_GONE:
            return None
        raise


def _apply_roster(bot: Bot, chat: Chat, group: Json, members: list[Json], before: Stamps) -> None:
    chat.ended_at = None
    chats.rename(chat, group.get("name"))
    listed = {_add_member(bot, chat, member, before) for member in members}
    # A tenant's security settings can cut the list short, and then absence proves nothing.
    if listed and len(listed) >= int(group.get("user_count") or 0):
        for person in people.seated(chat):
            if person.id not in listed:
                _update_seat(chat, person, before, taken=False)


def fetch_name(person_id: str, chat_id: str = "") -> None:
    """Name someone who wrote directly, whom no group's roster may have."""
    person = db.session.get(Person, person_id)
    bot = bots.connected(person.bot_id) if person else None
    if person is None or bot is None:
        return
    duplicates.merge_people(bot.workspace_id)
    client, open_id = Client(bot), person.open_id
    release()
    name = _in_contacts(client, open_id) or (chat_id and _in_history(client, open_id, chat_id))
    with transaction():
        lock_accounts()
        people.rename(person, name)


def _in_contacts(client: Client, open_id: str) -> str | None:
    """It costs no quota, but needs optional scopes."""
    found = _ask(client, f"/contact/v3/users/{open_id}", {"user_id_type": "open_id"})
    name: str | None = (found.get("user") or {}).get("name")
    return name


def _in_history(client: Client, open_id: str, chat_id: str) -> str | None:
    query = history_of("chat", chat_id) | {"sort_type": "ByCreateTimeDesc"}
    items = _ask(client, "/im/v1/messages", query).get("items") or []
    senders = (item.get("sender") or {} for item in items)
    return next((one.get("sender_name") for one in senders if one.get("id") == open_id), None)


def _ask(client: Client, path: str, params: Params) -> Json:
    try:
        return client.call("GET", path, params=params)
    except FeishuError as error:
        error.retry_job()
        logger.info("Feishu did not name someone: %s", error)
        return {}


def _add_member(bot: Bot, chat: Chat, member: Json, before: Stamps) -> str:
    person = people.identify(bot, member["member_id"], member.get("tenant_key"))
    people.rename(person, member.get("name"))
    _update_seat(chat, person, before, taken=True)
    return person.id


def _update_seat(chat: Chat, person: Person, before: Stamps, *, taken: bool) -> None:
    """Follow the roster, unless an event changed the seat while the roster was being fetched."""
    seat = people.seat_of(chat, person)
    if seat is None or (seat.taken != taken and seat.changed_at == before.get(person.id)):
        people.set_seat(chat, person, taken=taken)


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
        name = chats.tidy_name((event.get("after_change") or event).get("name"))
        chat = chats.chat_for(bot, event["chat_id"], direct_with=None, heard=name)
        if chat.project_id is None:
            return
        chats.rename(chat, name)
        if event_type == BOT_ADDED:
            chats.greet(chat, name)
            chats.queue_roster_read(chat)
        for user in event.get("users") or []:
            _join_or_leave(bot, chat, user, joins=event_type == USER_ADDED)


def _join_or_leave(bot: Bot, chat: Chat, user: Json, *, joins: bool) -> None:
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
