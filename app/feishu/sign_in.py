"""Sending a sign-in link. It goes straight to Feishu, so that no log here ever holds it."""

import json

from app.accounts.actor import acting_for
from app.core.db import db, release
from app.core.i18n import _
from app.core.installation import public_url
from app.core.outbox import GiveUp, TryAgain
from app.feishu import bots, tickets
from app.feishu.client import Client, FeishuError
from app.feishu.models import Chat, Ticket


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
    try:
        client.call("POST", "/im/v1/messages", json=message, params={"receive_id_type": "chat_id"})
    except FeishuError as error:
        if error.retry:
            raise TryAgain(str(error), after_seconds=error.after_seconds or 0) from error
        raise GiveUp(str(error)) from error
