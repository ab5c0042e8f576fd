"""What a Feishu message says, as plain text and attachments. No content makes this fail."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from app.conversations import pictures
from app.conversations.envelope import Attachment
from app.conversations.log import MAX_MESSAGE_CHARACTERS
from app.core.db import Json
from app.core.i18n import _
from app.core.shapes import Blank, Key, Shape, is_storable
from app.core.shortening import clip

_YEAR_2200_IN_MS = 7_258_118_400_000
FORWARD = "merge_forward"

_EVERYONE = "@_all"
_MENTION = re.compile(r"(@_user_\d+|@_all)( ?)")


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


class Ids(Shape):
    message_id: Key
    chat_id: Annotated[Key | None, Blank] = None
    root_id: Annotated[Key | None, Blank] = None
    parent_id: Annotated[Key | None, Blank] = None
    thread_id: Annotated[Key | None, Blank] = None


class Incoming(BaseModel):
    ids: Ids
    author: Author
    raw: Json
    kind: str = Field("", validation_alias=AliasChoices("message_type", "msg_type"))
    content: object = Field(
        None, validation_alias=AliasChoices("content", AliasPath("body", "content"))
    )
    create_time: int = Field(ge=0, lt=_YEAR_2200_IN_MS)
    update_time: Annotated[Annotated[int, Field(ge=0, lt=_YEAR_2200_IN_MS)] | None, Blank] = None
    mentions: list[Mention] | None = None
    chat_type: str | None = None
    deleted: bool | None = None
    updated: bool | None = None

    @classmethod
    def from_event(cls, event: Json) -> "Incoming":
        message = event.get("message")
        fields = message if isinstance(message, dict) else {}
        return cls.from_item(fields | {"sender": event.get("sender")})

    @classmethod
    def from_item(cls, item: Json) -> "Incoming":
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


class Recalled(Shape):
    message_id: Key
    chat_id: Key


@dataclass(frozen=True)
class Content:
    kind: str
    words: str
    """What the sender wrote."""
    attachments: tuple[Attachment, ...]
    mentions: tuple[str, ...]
    """The ids of those who were @-ed."""

    @property
    def text(self) -> str:
        """The words, or without any a placeholder in the reader's language."""
        if self.words:
            return self.words
        if self.kind == FORWARD:
            return _("[Forwarded messages]")
        if self.attachments:
            first = self.attachments[0]
            if first.kind == pictures.AT_SOURCE:
                return pictures.placeholder()
            return fit(" ".join([_("[File]"), first.name]))
        return "@" if self.mentions else _("[A message that Canmou cannot read]")


def read(message: Incoming, own_refs: Collection[str | None]) -> Content:
    """An @ of one of `own_refs` is left out of the text."""
    body = _decoded(message.content)
    written, attachments = "", _attachments(message.kind, body)
    if message.kind == "text":
        written = _string(body, "text")
    elif message.kind == "post":
        written, attachments = _post(body)
    mentions = message.mentions or []
    names = {_EVERYONE: "all"} | {m.key: m.name for m in mentions if m.name}
    own_keys = {m.key for m in mentions if m.ref and m.ref in own_refs}

    def named(found: re.Match[str]) -> str:
        key, space = found.groups()
        if key in own_keys:
            return ""
        return f"@{names[key]}{space}" if key in names else found[0]

    words = _MENTION.sub(named, written).strip()
    refs = tuple(fit(m.ref) for m in mentions if m.ref)
    return Content(message.kind, fit(words), tuple(attachments), refs)


def fit(text: str) -> str:
    """As much of `text` as the log can hold."""
    text = clip(text, MAX_MESSAGE_CHARACTERS)
    return text if is_storable(text) else "".join(filter(is_storable, text))


def _decoded(content: object) -> Json:
    try:
        body = json.loads(content) if isinstance(content, str) else None
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}


def _string(body: Json, name: str) -> str:
    value = body.get(name)
    return value if isinstance(value, str) else ""


def _attachments(kind: str, body: Json) -> list[Attachment]:
    if kind in ("image", "img") and (key := _string(body, "image_key")):
        return [Attachment(pictures.AT_SOURCE, fit(key))]
    if kind in ("file", "audio", "media") and (key := _string(body, "file_key")):
        return [Attachment("file", fit(key), fit(_string(body, "file_name")))]
    return []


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
