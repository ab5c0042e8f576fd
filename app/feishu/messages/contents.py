"""What a Feishu message says, as text and attachments, and fetching what its event leaves out."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated
from urllib.parse import quote

from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError
from sqlalchemy import select

from app.conversations import log, pictures
from app.conversations.log import MAX_MESSAGE_CHARACTERS
from app.conversations.models import SHARED_EVENT, SHARED_TASK, Attachment, Message
from app.core import dates, outbox
from app.core.db import Json, db
from app.core.errors import Refusal
from app.core.i18n import _, addressing
from app.core.queues import Queue
from app.core.shapes import Blank, Key, Shape, is_storable, json_object
from app.core.text import clip, clip_line
from app.feishu import bots
from app.feishu.client import Client, FeishuError, as_job
from app.feishu.groups import chats
from app.feishu.models import SOURCE, Bot, Chat, Person

YEAR_2200_IN_MS = 7_258_118_400_000
FORWARD = "merge_forward"
LONGEST_TITLE = 200
_EVENT_CARDS = ("share_calendar_event", "calendar", "general_calendar")

_EVERYONE = "@_all"
_MENTION = re.compile(r"(@_user_\d+|@_all)( ?)")

EXPAND = outbox.JobTopic("feishu.forward", Queue.DELIVERY)


class Mention(BaseModel):
    key: str
    ref: str | None = Field(None, validation_alias=AliasChoices(AliasPath("id", "open_id"), "id"))
    name: str | None = None


class Author(Shape):
    ref: str | None = Field(
        None, validation_alias=AliasChoices(AliasPath("sender_id", "open_id"), "id")
    )
    sender_type: str | None = None
    tenant_key: str | None = None
    sender_name: str | None = None
    """Only a listing gives it."""

    @property
    def open_id(self) -> str | None:
        """None for a bot or a system notice."""
        return self.ref if self.sender_type == "user" else None


class MessageIds(Shape):
    message_id: Key
    chat_id: Annotated[Key | None, Blank] = None
    root_id: Annotated[Key | None, Blank] = None
    parent_id: Annotated[Key | None, Blank] = None
    thread_id: Annotated[Key | None, Blank] = None


class IncomingMessage(BaseModel):
    ids: MessageIds
    author: Author
    raw: Json
    kind: str = Field("", validation_alias=AliasChoices("message_type", "msg_type"))
    content: object = Field(
        None, validation_alias=AliasChoices("content", AliasPath("body", "content"))
    )
    create_time: int = Field(ge=0, lt=YEAR_2200_IN_MS)
    update_time: Annotated[Annotated[int, Field(ge=0, lt=YEAR_2200_IN_MS)] | None, Blank] = None
    mentions: list[Mention] | None = None
    chat_type: str | None = None
    deleted: bool | None = None
    updated: bool | None = None

    @classmethod
    def from_event(cls, event: Json) -> "IncomingMessage":
        message = event.get("message")
        fields = message if isinstance(message, dict) else {}
        return cls.from_item(fields | {"sender": event.get("sender")})

    @classmethod
    def from_item(cls, item: Json) -> "IncomingMessage":
        return cls.model_validate(
            item | {"ids": item, "author": item.get("sender") or {}, "raw": item}
        )

    @property
    def sent_at(self) -> datetime:
        return datetime.fromtimestamp(self.create_time / 1000, UTC)

    @property
    def written_time(self) -> int:
        """When it was given the words that it has now."""
        return (self.updated and self.update_time) or self.create_time


class RecallEvent(Shape):
    message_id: Key
    chat_id: Key


@dataclass(frozen=True)
class MessageContent:
    kind: str
    words: str
    """What the sender wrote."""
    attachments: tuple[Attachment, ...]
    mentions: tuple[str, ...]
    """The ids of those who were @-ed."""
    shown: str = ""
    """What a card, a vote or a place says. Those are not the sender's words."""

    @property
    def text(self) -> str:
        """The words, or without any a placeholder in the reader's language."""
        if self.words:
            return self.words
        if self.kind == FORWARD:
            return _("[Forwarded messages]")
        if self.shown:
            return self.shown
        if self.attachments:
            first = self.attachments[0]
            if first.kind in (SHARED_EVENT, SHARED_TASK):
                return _share_in_words(first)
            if first.kind == pictures.AT_SOURCE:
                return pictures.placeholder()
            return storable_text(" ".join([_("[File]"), first.name]))
        return "@" if self.mentions else _("[A message that Canmou cannot read]")


def read(message: IncomingMessage, own_refs: Collection[str | None]) -> MessageContent:
    """An @ of one of `own_refs` is left out of the text."""
    body = _decoded(message.content)
    written, shown, attachments = "", "", _attachments(message.kind, body)
    match message.kind:
        case "text":
            written = _string(body, "text")
        case "post":
            written, attachments = _post(body)
        case "interactive":
            shown, _pictures = _post(body | {"content": body.get("elements")})
        case "vote" | "video_chat" | "location":
            parts = (body.get("topic"), body.get("name"), *_items(body.get("options")))
            shown = " · ".join(part for part in parts if isinstance(part, str) and part)
    mentions = message.mentions or []
    names = {_EVERYONE: "all"} | {m.key: m.name for m in mentions if m.name}
    own_keys = {m.key for m in mentions if m.ref and m.ref in own_refs}

    def named(found: re.Match[str]) -> str:
        key, space = found.groups()
        if key in own_keys:
            return ""
        return f"@{names[key]}{space}" if key in names else found[0]

    words = _MENTION.sub(named, written).strip()
    refs = tuple(storable_text(m.ref) for m in mentions if m.ref)
    shown = _MENTION.sub(named, shown).strip()
    return MessageContent(
        message.kind, storable_text(words), tuple(attachments), refs, storable_text(shown)
    )


def storable_text(text: str) -> str:
    """As much of `text` as the log can hold."""
    text = clip(text, MAX_MESSAGE_CHARACTERS)
    return text if is_storable(text) else "".join(filter(is_storable, text))


def expand_later(bot: Bot, message: Message) -> None:
    outbox.send(EXPAND, message.workspace_id, bot_id=bot.id, message_id=message.id)


def expand(bot_id: str, message_id: str) -> None:
    bot, message = bots.connected(bot_id), db.session.get(Message, message_id)
    if bot is None or message is None or message.recalled_at:
        return
    path = f"/im/v1/messages/{quote(message.source_message_id, safe='')}"
    with as_job():
        found = Client(bot).call("GET", path, params={"with_sender_name": "true"})
    items = found.get("items") or []
    with addressing(chats.workspace_reader(bot.workspace_id)):
        lines = [_("[Forwarded messages]"), *_lines(bot, items, message.source_message_id)]
    log.rewrite(message, storable_text("\n".join(lines)))


def download(message: Message, image_key: str) -> bytes | None:
    """None unless the message is in a connected bot's chat. A failure is a `Refusal`."""
    of_chat = select(Chat.bot_id).filter_by(conversation_id=message.conversation_id)
    bot_id = db.session.scalar(of_chat) if message.source_system == SOURCE else None
    if not (bot_id and (bot := bots.connected(bot_id))):
        return None
    message_id, key = quote(message.source_message_id, safe=""), quote(image_key, safe="")
    path = f"/im/v1/messages/{message_id}/resources/{key}?type=image"
    try:
        return Client(bot).download(path, pictures.MAX_BYTES, too_large=pictures.too_large())
    except FeishuError as error:
        raise Refusal(str(error)) from None


def _decoded(content: object) -> Json:
    return (json_object(content) if isinstance(content, str) else None) or {}


def _string(body: Json, name: str) -> str:
    value = body.get(name)
    return value if isinstance(value, str) else ""


def _attachments(kind: str, body: Json) -> list[Attachment]:
    if kind in ("image", "img") and (key := _string(body, "image_key")):
        return [Attachment(pictures.AT_SOURCE, storable_text(key))]
    if kind in ("file", "audio", "media") and (key := _string(body, "file_key")):
        return [Attachment("file", storable_text(key), storable_text(_string(body, "file_name")))]
    if kind in _EVENT_CARDS and (start := _moment(body, "start_time")):
        times = "/".join(filter(None, (start, _moment(body, "end_time"))))
        return [Attachment(SHARED_EVENT, times, _title(body))]
    if kind == "todo" and (title := _title(body)):
        return [Attachment(SHARED_TASK, _moment(body, "due_time"), title)]
    return []


def _title(body: Json) -> str:
    """An event's is a string, and a task's is a post."""
    summary = body.get("summary")
    title = _post(summary)[0] if isinstance(summary, dict) else _string(body, "summary")
    return storable_text(clip_line(title, LONGEST_TITLE))


def _moment(body: Json, name: str) -> str:
    """In ISO 8601. A task with no deadline has 0."""
    given = str(body.get(name))
    if given.isdecimal() and len(given) <= 13 and 0 < int(given) < YEAR_2200_IN_MS:
        return datetime.fromtimestamp(int(given) // 1000, UTC).isoformat()
    return ""


def _share_in_words(share: Attachment) -> str:
    times = [datetime.fromisoformat(one) for one in share.ref.split("/") if one]
    when = dates.span(times[0], times[1]) if times[1:] else "".join(map(dates.when, times))
    label = _("[Event]") if share.kind == SHARED_EVENT else _("[Task]")
    if when and share.kind == SHARED_TASK:
        when = _("due %(when)s", when=when)
    return " · ".join(filter(None, (f"{label} {share.name}", when)))


def _post(body: Json) -> tuple[str, list[Attachment]]:
    if "content" not in body:
        in_each_locale = (value for value in body.values() if isinstance(value, dict))
        body = next(in_each_locale, {})
    lines, attachments = [_string(body, "title")], []
    for paragraph in _items(body.get("content")):
        nodes = [node for node in _items(paragraph) if isinstance(node, dict)]
        lines.append("".join(map(_node_text, nodes)))
        for node in nodes:
            attachments += _attachments(_string(node, "tag"), node)
    return "\n".join(filter(None, lines)), attachments


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _node_text(node: Json) -> str:
    text = _string(node, "text")
    match node.get("tag"):
        case "at":
            key = _string(node, "user_id")
            if key == "all":
                return f"{_EVERYONE} "
            return f"{key} " if _MENTION.fullmatch(key) else f"@{_string(node, 'user_name')} "
        case "a":
            address = _string(node, "href")
            return f"{text} ({address})" if text and address not in text else text or address
        case "emotion":
            return f"[{_string(node, 'emoji_type')}]"
        case _:
            return text


def _lines(bot: Bot, items: list[Json], upper_id: str) -> list[str]:
    """The messages under `upper_id`, with those of a forward inside it indented."""
    lines = []
    deeper = [item for item in items if item.get("upper_message_id") != upper_id]
    for item in items:
        if item.get("upper_message_id") != upper_id:
            continue
        try:
            child = IncomingMessage.from_item(item)
        except ValidationError:
            continue
        lines.append(f"{_name(bot, child)}: {read(child, ()).text}")
        if child.kind == FORWARD:
            lines += [f"  {line}" for line in _lines(bot, deeper, child.ids.message_id)]
    return lines


def _name(bot: Bot, child: IncomingMessage) -> str:
    """Being quoted makes nobody a member, so no person is stored for them."""
    known = select(Person.name).filter_by(bot_id=bot.id, open_id=child.author.ref)
    return chats.tidy_name(child.author.sender_name) or db.session.scalar(known) or _("Someone")
