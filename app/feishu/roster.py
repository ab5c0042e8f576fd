"""Jobs that ask Feishu what its messages leave out: names, and who is in a group."""

import logging
from datetime import datetime

from app.accounts.people import lock_accounts
from app.core import clock
from app.core.db import Json, db, release, transaction
from app.core.outbox import GiveUp, TryAgain
from app.feishu import chats, people
from app.feishu.client import Client, FeishuError
from app.feishu.models import Bot, Chat, Person

logger = logging.getLogger(__name__)


def read(chat_id: str) -> None:
    chat = db.session.get(Chat, chat_id)
    if chat is None:
        return
    bot, asked_at = db.session.get_one(Bot, chat.bot_id), clock.real_now()
    client, path = Client(bot), f"/im/v1/chats/{chat.chat_id}"
    release()
    try:
        group = client.call("GET", path)
        members = list(
            client.pages(f"{path}/members", {"member_id_type": "open_id", "page_size": 100})
        )
    except FeishuError as error:
        _retry_if_worthwhile(error)
        if chat.ended_at:
            return
        raise GiveUp(str(error)) from error
    with transaction():
        lock_accounts()
        if group.get("chat_status", "normal") != "normal":
            return
        if chat.ended_at and chat.ended_at >= asked_at:
            return
        chat.ended_at = None
        chats.rename(chat, group.get("name"))
        listed = {_admit(bot, chat, member, asked_at) for member in members}
        # A tenant's security settings can cut the list short, and then absence proves nothing.
        if listed and len(listed) >= int(group.get("user_count") or 0):
            for person in people.seated(chat):
                if person.id not in listed:
                    _settle(chat, person, asked_at, taken=False)


def introduce(person_id: str) -> None:
    """Name someone who wrote directly. Without the optional contact scope, a group does later."""
    person = db.session.get(Person, person_id)
    if person is None:
        return
    client = Client(db.session.get_one(Bot, person.bot_id))
    release()
    try:
        found = client.call(
            "GET", f"/contact/v3/users/{person.open_id}", params={"user_id_type": "open_id"}
        )
    except FeishuError as error:
        _retry_if_worthwhile(error)
        logger.info("Feishu did not name %s: %s", person_id, error)
        return
    with transaction():
        lock_accounts()
        people.rename(person, (found.get("user") or {}).get("name"))


def _admit(bot: Bot, chat: Chat, member: Json, asked_at: datetime) -> str:
    person = people.identify(bot, member["member_id"], member.get("tenant_key"))
    people.rename(person, member.get("name"))
    _settle(chat, person, asked_at, taken=True)
    return person.id


def _settle(chat: Chat, person: Person, asked_at: datetime, *, taken: bool) -> None:
    """An event that came while the list was on its way is newer than the list."""
    seat = people.seat_of(chat, person)
    if seat is None or (seat.taken != taken and seat.changed_at <= asked_at):
        people.set_seat(chat, person, taken=taken)


def _retry_if_worthwhile(error: FeishuError) -> None:
    if error.retry:
        raise TryAgain(str(error), after_seconds=error.after_seconds or 0) from error
