"""An outside tool's reply, cut down to a few short lines. Nothing else of it is kept."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice

from app.core.db import Json
from app.core.i18n import _
from app.core.shortening import clip
from app.query import checks
from app.query.tools import MOST_ITEMS, Item, Result

LONGEST_TITLE = 200
_DEEPEST = 3
_SECRET_WORDS = (
    "secret|token|passw|pwd|credential|authorization|cookie|session.?id|signature"
    "|(?:api|access|private).?key|密码|密钥|令牌"
)
_SECRET_KEY = re.compile(rf"{_SECRET_WORDS}|^(?:key|auth)$|^_", re.I)
_SECRET_TEXT = re.compile(
    rf"((?:{_SECRET_WORDS})\w{{0,12}}[\"']?\s?[:=\uff1a]\s?|bearer )(?:bearer )?\S+", re.I
)


def one_line(text: str, longest: int) -> str:
    spaced = " ".join(text.split())
    shown = "".join(filter(str.isprintable, spaced[: longest * 2]))
    return clip(shown, longest)


def minimised(server: str, reply: Json, schema: Json, arguments: Json) -> Result:
    titles = list(islice(filter(None, map(_title, _rows_of(reply))), MOST_ITEMS + 1))
    if not titles:
        return Result(text=_nothing(server, schema, arguments))
    items = tuple(Item(kind="outside", title=title) for title in titles[:MOST_ITEMS])
    lines = [_("From %(server)s:", server=server)]
    lines += (f"{number}. {item.title}" for number, item in enumerate(items, 1))
    if has_more := len(titles) > MOST_ITEMS:
        lines.append(_("There are more. Narrow the question to see them."))
    return Result(text="\n".join(lines), items=items, has_more=has_more)


def _rows_of(reply: Json) -> Iterator[object]:
    if (structured := reply.get("structuredContent")) is not None:
        yield from _rows(structured)
        return
    for block in reply["content"]:
        if block["type"] == "text":
            yield from _rows(block["text"])


def _rows(value: object) -> list[object]:
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(value), dict | list):
                return _rows(parsed)
        return list(value.splitlines())
    if isinstance(value, dict):
        shown = _without_secrets(value)
        if list(shown) in (["result"], ["data"]):
            return _rows(*shown.values())
        # Rows often come wrapped, beside a count or a cursor.
        tables = [part for part in shown.values() if _is_table(part)]
        if len(tables) == 1 and (tables[0] or len(shown) <= 3):
            return _rows(tables[0])
    return value if isinstance(value, list) else [value]


def _is_table(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _without_secrets(row: Json) -> Json:
    return {key: value for key, value in row.items() if not _SECRET_KEY.search(key)}


def _title(row: object) -> str:
    line = one_line(_words(row, 0), LONGEST_TITLE)
    return one_line(_SECRET_TEXT.sub(r"\1****", line), LONGEST_TITLE)


def _words(value: object, depth: int) -> str:
    if value is None or depth > _DEEPEST:
        return ""
    if isinstance(value, dict):
        parts = ((key, _words(part, depth + 1)) for key, part in _without_secrets(value).items())
        return " · ".join(f"{key}: {words}" for key, words in parts if words)
    if isinstance(value, list):
        return ", ".join(filter(None, (_words(part, depth + 1) for part in value)))
    return str(value)


def _nothing(server: str, schema: Json, arguments: Json) -> str:
    for name, value in arguments.items():
        if isinstance(value, str) and checks.takes_a_date(schema["properties"][name]):
            with suppress(ValueError):
                day = date.fromisoformat(value)
                return _(
                    "%(server)s has nothing for %(day)s. Try the next day, %(next)s?",
                    server=server,
                    day=day,
                    next=day + timedelta(days=1),
                )
    if arguments:
        return _(
            "%(server)s found nothing. Try another value for %(names)s?",
            server=server,
            names=" / ".join(one_line(name, 40) for name in arguments),
        )
    return _("%(server)s has nothing just now. Try again later.", server=server)
