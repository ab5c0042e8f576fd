"""A tool's schema as the fields of a form, and what was typed there as its arguments."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from app.core.db import Json
from app.core.i18n import _
from app.mcp import wording
from app.query import checks
from app.query.tools import Tool

PREFIX = "argument."
"""A tool chooses its own arguments' names, which must not meet the form's."""

Options = list[tuple[str, str]]


@dataclass(frozen=True)
class Field:
    argument: str
    label: str
    hint: str
    required: bool
    kind: str
    """A JSON Schema type, or "date"."""
    options: Options

    @property
    def name(self) -> str:
        return PREFIX + self.argument

    def read(self, typed: str) -> object:
        """What cannot be read stays text, for the tool's checks to refuse in their own words."""
        if self.kind in ("string", "date"):
            return typed
        try:
            return json.loads(typed, parse_constant=str)
        except (ValueError, RecursionError):
            return typed


def of(tool: Tool, projects: Options) -> list[Field]:
    return [
        _field(tool, name, schema if isinstance(schema, dict) else {}, projects)
        for name, schema in tool.input_schema.get("properties", {}).items()
    ]


def arguments(tool: Tool, form: Mapping[str, str]) -> Json:
    return {
        field.argument: field.read(typed)
        for field in of(tool, projects=[])
        if (typed := form.get(field.name, "").strip())
    }


def _field(tool: Tool, name: str, schema: Json, projects: Options) -> Field:
    kind = _kind(schema)
    if name == "project_id":
        options = projects
    elif name == "scope" and wording.is_built_in(tool):
        each = [(json.dumps({"project_ids": [id_]}), title) for id_, title in projects]
        options, kind = [("global", _("Your own space and your projects")), *each], "object"
    elif kind == "boolean":
        options = [("true", _("Yes")), ("false", _("No"))]
    else:
        words = (word for word in checks.vocabulary(schema) if word is not None)
        typed = (word if isinstance(word, str) else json.dumps(word) for word in words)
        options = [(word, wording.choice(tool, word)) for word in typed]
    said = wording.argument(tool, name, str(schema.get("description", "")))
    required = name in tool.input_schema.get("required", ())
    return Field(name, said.title, said.text, required, kind, options)


def _kind(schema: Json) -> str:
    if checks.takes_a_date(schema):
        return "date"
    for branch in (schema, *schema.get("anyOf", ())):
        named = branch.get("type", []) if isinstance(branch, dict) else []
        for kind in [named] if isinstance(named, str) else named:
            if kind != "null":
                return str(kind)
    return "string"
