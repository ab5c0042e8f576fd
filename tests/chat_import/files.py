"""Chat files, and importing them."""

import io
import json
import re

from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db


def upload(person, text, name="chat.jsonl", path="", **fields):
    data = {"file": (io.BytesIO(text.encode()), name), **fields}
    return person.api.post(f"/conversations/import{path}", data=data)


def bring(person, text, **fields):
    response = upload(person, text, **fields)
    assert response.status_code == 200, response.json
    return response.json["data"]


def lines(*texts, sender="Mei"):
    records = ({"id": n, "sender": sender, "text": text} for n, text in enumerate(texts))
    return "\n".join(map(json.dumps, records))


def stored(outcome):
    return log.timeline(db.session.get_one(Conversation, outcome["conversation_id"]))


def table(*rows, day="2026-03-02", first=1):
    """Rows are "minute name text", numbered from `first`. With no `day` they have no time."""
    cells = (row.split(" ", 2) for row in rows)
    return "id,sender,time,text\n" + "\n".join(
        f"{number},{name},{f'{day} 09:{minute}' if day else ''},{text}"
        for number, (minute, name, text) in enumerate(cells, first)
    )


def texts(outcome):
    return [message.text for message in stored(outcome)]


def import_on_page(person, fields):
    preview = person.pages.post("/assistant/import", data=fields).text
    shown = re.search(r'name="shown" value="(\w+)"', preview)[1]
    return person.pages.post("/assistant/import", data=fields | {"shown": shown})
