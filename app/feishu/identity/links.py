"""What someone can ask for in a direct message: a sign-in link, or to link their account."""

import json
import re
import unicodedata
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from app.accounts.actor import Actor, acting_for
from app.conversations import log
from app.conversations.models import Conversation, Indexed, Message
from app.core import clock, outbox
from app.core.db import db, release, transaction
from app.core.i18n import _, addressing
from app.core.installation import public_url
from app.core.outbox import Topic
from app.core.storage import search
from app.feishu import bots
from app.feishu.client import Client, as_job
from app.feishu.groups import chats
from app.feishu.identity import tickets
from app.feishu.models import Chat, Grant, Person, Purpose, Ticket

SIGN_IN = Topic("feishu.sign_in")
MERGE = Topic("feishu.merge")

MAX_WRONG_CODES = 5
LOCKOUT_MINUTES = 15

_SIGN_IN = re.compile(r"(?:登录|登陆|(?:sign|log)[ -]?in)[.。!]?", re.IGNORECASE)
_LINK = re.compile(r"(?:绑定|link)[\s:]*(\d[\d -]*)?[.。!]?", re.IGNORECASE)
_CODE_SHOWN = re.compile(rf"(?:绑定|link)[\s:]*(\d{{{tickets.CODE_DIGITS}}})(?!\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Standing:
    has_bot: bool
    linked_as: str | None
    grant: Grant | None


def standing(actor: Actor) -> Standing:
    bot = bots.of_workspace(actor.workspace_id)
    name = select(Person.name).filter_by(user_id=actor.user_id, former_app_id=None)
    grant = db.session.get(Grant, actor.user_id)
    return Standing(bot is not None, db.session.scalar(name) if bot else None, grant)


def handle(person: Person, chat: Chat, message: Message) -> bool:
    """Whether a newly stored message was such a request, and so needs no other answer."""
    text = unicodedata.normalize("NFKC", message.text).strip()
    asked = _LINK.fullmatch(text)
    # The words come first: in a transaction, looking at the chat or the person reads it again.
    if (asked or _SIGN_IN.fullmatch(text)) and chat.project_id is None and person.user_id:
        if asked:
            with transaction(), acting_for(person.user_id):
                _link(person, chat, message, re.sub(r"\D", "", asked[1] or ""))
        else:
            _queue_sign_in_link(person.user_id, chat)
        return True
    shown = _CODE_SHOWN.search(text)
    return bool(shown and _cancel(chat, message, shown[1]))


def _queue_sign_in_link(user_id: str, chat: Chat) -> None:
    with transaction():
        ticket = tickets.issue(chat.workspace_id, user_id, Purpose.SIGN_IN)
        outbox.send(SIGN_IN, chat.workspace_id, chat_id=chat.id, ticket_id=ticket.id)


def _link(person: Person, chat: Chat, message: Message, code: str) -> None:
    if not code:
        _say(message, _("Get a code under Settings → Account, then send me “link” and the code."))
        return
    _blank(message)
    db.session.refresh(person, with_for_update={"key_share": True})
    now = clock.real_now()
    if person.wrong_code_at and now - person.wrong_code_at > timedelta(minutes=LOCKOUT_MINUTES):
        person.wrong_codes = 0
    if person.wrong_codes >= MAX_WRONG_CODES:
        _say(message, _("Too many wrong codes. Try again in %(n)s minutes.", n=LOCKOUT_MINUTES))
        return
    ticket = tickets.find(code, Purpose.LINK, workspace_id=person.workspace_id)
    if ticket and tickets.spend(ticket):
        outbox.send(
            MERGE, chat.workspace_id, chat_id=chat.id, person_id=person.id, user_id=ticket.user_id
        )
        return
    person.wrong_codes, person.wrong_code_at = person.wrong_codes + 1, now
    _say(message, _("That code is wrong or has expired. Get a new one under Settings → Account."))


def _cancel(chat: Chat, message: Message, code: str) -> bool:
    """A real code anywhere else may have been read, and its reader could take the account."""
    with transaction(), addressing(chats.house_reader(chat.workspace_id)):
        ticket = tickets.find(code, Purpose.LINK, workspace_id=chat.workspace_id)
        if not (ticket and tickets.spend(ticket)):
            return False
        _blank(message)
        _say(message, _("I cancelled that code. Get a new one, and send it only to me, by itself."))
        return True


def _blank(message: Message) -> None:
    message.text, message.raw_payload = re.sub(r"\d", "•", message.text), None
    search.erase(Indexed.MESSAGE, message.id)


def _say(asked: Message, text: str) -> None:
    log.say(db.session.get_one(Conversation, asked.conversation_id), text)


def send_link(chat_id: str, ticket_id: str) -> None:
    chat, ticket = db.session.get(Chat, chat_id), db.session.get(Ticket, ticket_id)
    bot = bots.connected(chat.bot_id) if chat else None
    if chat is None or ticket is None or bot is None:
        return
    with acting_for(ticket.user_id):
        text = _(
            "This link signs you in once, within %(n)s minutes. Do not forward it.",
            n=tickets.MINUTES,
        )
    url = f"{public_url()}/feishu/sign-in/{tickets.secret_of(ticket)}"
    message = {
        "receive_id": chat.chat_id,
        "msg_type": "text",
        "content": json.dumps({"text": f"{text}\n{url}"}, ensure_ascii=False),
        "uuid": ticket.id,
    }
    client = Client(bot)
    release()
    with as_job():
        client.call("POST", "/im/v1/messages", json=message, params={"receive_id_type": "chat_id"})
