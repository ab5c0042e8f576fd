"""What is kept of a server's list of tools, and which of them may be switched on."""

import hashlib
import json
import re
from enum import StrEnum, auto
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from pydantic import BaseModel

from app.core.db import Json
from app.core.i18n import _
from app.query.outside_results import one_line

SEPARATOR = "__"
"""No built-in tool's name has it, and no prefix, so a name that has it shadows nothing."""
LONGEST_NAME, LONGEST_DESCRIPTION, LARGEST_SCHEMA = 64, 1000, 8000
_MOST_NODES, _DEEPEST = 1000, 16
_LITERALS = {"const", "default", "enum", "examples"}
# A stranger's regular expression could run for hours, so checking those is left to its server.
_DROPPED = {"$defs", "definitions", "$id", "$schema", "pattern", "patternProperties"}


class Flaw(StrEnum):
    NOT_READ_ONLY = auto()
    BAD_NAME = auto()
    BAD_SCHEMA = auto()
    LARGE_SCHEMA = auto()

    @property
    def reason(self) -> str:
        return {
            Flaw.NOT_READ_ONLY: _("Its server does not mark it read-only, so it is never offered."),
            Flaw.BAD_NAME: _("Its name is too long or cannot be shown, so it is not offered."),
            Flaw.BAD_SCHEMA: _(
                "Its arguments are not a valid, self-contained JSON Schema, so it is not offered."
            ),
            Flaw.LARGE_SCHEMA: _("Its arguments' schema is too large, so it is not offered."),
        }[self]


class Listed(BaseModel):
    name: str
    """In the catalog."""
    remote_name: str
    description: str
    input_schema: Json
    fingerprint: str
    """Of all that the server said about it, including what was clipped."""
    flaw: Flaw | None = None
    enabled: bool = False
    changed: bool = False
    """It was on until its server changed it."""


class _Flawed(Exception):
    def __init__(self, flaw: Flaw) -> None:
        self.flaw = flaw


def is_read_only(tool: Json) -> bool:
    return tool.get("annotations", {}).get("readOnlyHint") is True


def relisted(prefix: str, tools: list[Json], before: list[Listed]) -> list[Listed]:
    """A tool stays on only if it is exactly what the admin switched on."""
    known = {tool.name: tool for tool in before}
    listing: dict[str, Listed] = {}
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


def _read(prefix: str, tool: Json) -> Listed:
    judged = [tool.get(part) for part in ("description", "inputSchema", "annotations")]
    listed = Listed(
        name=_catalog_name(prefix, tool["name"]),
        remote_name=one_line(tool["name"], 128),
        description=one_line(tool.get("description", ""), LONGEST_DESCRIPTION),
        input_schema={"type": "object"},
        fingerprint=_digest(judged),
    )
    if not is_read_only(tool):
        listed.flaw = Flaw.NOT_READ_ONLY
    elif not listed.remote_name or listed.remote_name != tool["name"]:
        listed.flaw = Flaw.BAD_NAME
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
    nodes = 0

    def plain(node: Any, depth: int) -> Any:
        nonlocal nodes
        nodes += 1
        if nodes > _MOST_NODES or depth > _DEEPEST:
            raise _Flawed(Flaw.LARGE_SCHEMA)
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
            raise _Flawed(Flaw.LARGE_SCHEMA)
        Draft202012Validator.check_schema(schema)
    except (SchemaError, ValueError):
        raise _Flawed(Flaw.BAD_SCHEMA) from None
    if schema.get("type") != "object":
        raise _Flawed(Flaw.BAD_SCHEMA)
    return schema


def _target(root: Json, reference: object) -> Json:
    start, *path = str(reference).split("/")
    node: object = root if start == "#" else None
    for step in path:
        node = node.get(step) if isinstance(node, dict) else None
    if not isinstance(node, dict):
        raise _Flawed(Flaw.BAD_SCHEMA)
    return node
