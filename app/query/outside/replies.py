"""What is kept of an outside server's replies: its list of tools, and a few lines of a result."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum, auto
from itertools import islice
from typing import Any

from pydantic import BaseModel

from app.core.db import Json
from app.core.i18n import _
from app.core.text import clip
from app.query import calls
from app.query.catalog import MOST_ITEMS, ResultItem, ToolResult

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

SEPARATOR = "__"
"""Between a server's prefix and its tool's name. No built-in name contains it."""
LONGEST_NAME, LONGEST_DESCRIPTION, LARGEST_SCHEMA = 64, 1000, 8000
_MOST_NODES, _DEEPEST_SCHEMA = 1000, 16
_LITERALS = {"const", "default", "enum", "examples"}
# A stranger's regular expression could run for hours, so checking those is left to its server.
_DROPPED = {"$defs", "definitions", "$id", "$schema", "pattern", "patternProperties"}


class ToolFlaw(StrEnum):
    NOT_READ_ONLY = auto()
    BAD_NAME = auto()
    BAD_SCHEMA = auto()
    LARGE_SCHEMA = auto()

    @property
    def reason(self) -> str:
        return {
            ToolFlaw.NOT_READ_ONLY: _(
                "Its server does not mark it read-only, so it is never offered."
            ),
            ToolFlaw.BAD_NAME: _("Its name is too long or cannot be shown, so it is not offered."),
            ToolFlaw.BAD_SCHEMA: _(
                "Its arguments are not a valid, self-contained JSON Schema, so it is not offered."
            ),
            ToolFlaw.LARGE_SCHEMA: _("Its arguments' schema is too large, so it is not offered."),
        }[self]


class ListedTool(BaseModel):
    name: str
    """In the catalog."""
    remote_name: str
    description: str
    input_schema: Json
    fingerprint: str
    """Of all that the server said about it, including what was clipped."""
    flaw: ToolFlaw | None = None
    enabled: bool = False
    changed: bool = False
    """It was on until its server changed it."""


class _Flawed(Exception):
    def __init__(self, flaw: ToolFlaw) -> None:
        self.flaw = flaw


def is_read_only(tool: Json) -> bool:
    return tool.get("annotations", {}).get("readOnlyHint") is True


def relisted(prefix: str, tools: list[Json], before: list[ListedTool]) -> list[ListedTool]:
    """A tool stays on only if it is exactly what the admin switched on."""
    known = {tool.name: tool for tool in before}
    listing: dict[str, ListedTool] = {}
    for tool in (_read(prefix, tool) for tool in tools):
        if old := known.get(tool.name):
            same = old.fingerprint == tool.fingerprint
            tool.enabled = old.enabled and same
            tool.changed = old.changed or (old.enabled and not same)
        listing.setdefault(tool.name, tool)
    return list(listing.values())


def prefix_for(server_name: str, taken: set[str]) -> str:
    stem = "_".join(re.findall("[a-z0-9]+", server_name.lower()))[:16].strip("_") or "server"
    numbered = (f"{stem}{number}" for number in range(2, len(taken) + 2))
    return next(prefix for prefix in (stem, *numbered) if prefix not in taken)


def _read(prefix: str, tool: Json) -> ListedTool:
    judged = [tool.get(part) for part in ("description", "inputSchema", "annotations")]
    listed = ListedTool(
        name=_catalog_name(prefix, tool["name"]),
        remote_name=one_line(tool["name"], 128),
        description=one_line(tool.get("description", ""), LONGEST_DESCRIPTION),
        input_schema={"type": "object"},
        fingerprint=_digest(judged),
    )
    if not is_read_only(tool):
        listed.flaw = ToolFlaw.NOT_READ_ONLY
    elif not listed.remote_name or listed.remote_name != tool["name"]:
        listed.flaw = ToolFlaw.BAD_NAME
    else:
        try:
            listed.input_schema = _plain_schema(tool["inputSchema"])
        except _Flawed as flawed:
            listed.flaw = flawed.flaw
    return listed


def _catalog_name(prefix: str, remote_name: str) -> str:
    name = prefix + SEPARATOR + remote_name
    safe = re.sub("[^a-zA-Z0-9_-]", "_", name)
    if safe == name and len(name) <= LONGEST_NAME:
        return name
    return f"{safe[: LONGEST_NAME - 9]}_{_digest(remote_name)[:8]}"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _plain_schema(root: Json) -> Json:
    """With references written out, so that the argument checks can see each vocabulary."""
    from jsonschema import Draft202012Validator, SchemaError

    nodes = 0

    def plain(node: Any, depth: int) -> Any:
        nonlocal nodes
        nodes += 1
        if nodes > _MOST_NODES or depth > _DEEPEST_SCHEMA:
            raise _Flawed(ToolFlaw.LARGE_SCHEMA)
        if isinstance(node, list):
            return [plain(part, depth + 1) for part in node]
        if not isinstance(node, dict):
            return node
        written: Json = {}
        for key, value in node.items():
            if key in ("$ref", "$dynamicRef"):
                written = plain(_target(root, value), depth + 1) | written
            elif key == "properties" and isinstance(value, dict):
                written[key] = {name: plain(part, depth + 1) for name, part in value.items()}
            elif key not in _DROPPED:
                written[key] = value if key in _LITERALS else plain(value, depth + 1)
        return written

    schema: Json = plain(root, 0)
    try:
        if len(json.dumps(schema, ensure_ascii=False, allow_nan=False)) > LARGEST_SCHEMA:
            raise _Flawed(ToolFlaw.LARGE_SCHEMA)
        Draft202012Validator.check_schema(schema)
    except (SchemaError, ValueError):
        raise _Flawed(ToolFlaw.BAD_SCHEMA) from None
    if schema.get("type") != "object":
        raise _Flawed(ToolFlaw.BAD_SCHEMA)
    return schema


def _target(root: Json, reference: object) -> Json:
    start, *path = str(reference).split("/")
    node: object = root if start == "#" else None
    for step in path:
        node = node.get(step) if isinstance(node, dict) else None
    if not isinstance(node, dict):
        raise _Flawed(ToolFlaw.BAD_SCHEMA)
    return node


def one_line(text: str, longest: int) -> str:
    spaced = " ".join(text.split())
    shown = "".join(filter(str.isprintable, spaced[: longest * 2]))
    return clip(shown, longest)


def to_result(server: str, reply: Json, schema: Json, arguments: Json) -> ToolResult:
    titles = list(islice(filter(None, map(_title, _rows_of(reply))), MOST_ITEMS + 1))
    if not titles:
        return ToolResult(text=_nothing(server, schema, arguments))
    items = tuple(ResultItem(kind="outside", title=title) for title in titles[:MOST_ITEMS])
    lines = [_("From %(server)s:", server=server)]
    lines += (f"{number}. {item.title}" for number, item in enumerate(items, 1))
    if has_more := len(titles) > MOST_ITEMS:
        lines.append(_("There are more. Narrow the question to see them."))
    return ToolResult(text="\n".join(lines), items=items, has_more=has_more)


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
        if isinstance(value, str) and calls.takes_a_date(schema["properties"][name]):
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
