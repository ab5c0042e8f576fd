"""What a Feishu message says, as plain text and attachments. No content makes this fail."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass

from app.conversations import pictures
from app.conversations.envelope import Attachment
from app.conversations.log import MAX_MESSAGE_CHARACTERS
from app.core.db import Json
from app.core.i18n import _
from app.core.shapes import is_storable
from app.core.shortening import clip
from app.feishu.incoming import Incoming

FORWARD = "merge_forward"

_EVERYONE = "@_all"
_MENTION = re.compile(r"(@_user_\d+|@_all)( ?)")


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
