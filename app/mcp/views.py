"""The settings page that shows a person's catalog and lets them try each tool."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.core.db import Json
from app.core.i18n import _
from app.core.installation import public_url
from app.core.web.pages import Form
from app.query import calls
from app.query.calls import CallResult
from app.query.catalog import Caller, CallScene, CallScope, Catalog, Tool, catalog_for

PREFIX = "argument."
"""A tool chooses its own arguments' names, which must not clash with the form's own fields."""

Options = list[tuple[str, str]]

views = Blueprint("tools", __name__, url_prefix="/settings/tools")


@views.get("")
def show() -> ResponseReturnValue:
    return _page(catalog_for(_scope()))


@views.post("")
def try_tool() -> ResponseReturnValue:
    scope, name = _scope(), request.form["tool"]
    catalog = catalog_for(scope)
    tool = catalog.tools.get(name)
    arguments = read_arguments(tool, request.form) if tool else {}
    return _page(catalog, name, calls.call(scope, catalog, name, arguments))


def _scope() -> CallScope:
    return CallScope(current_actor(), Caller.CLIENT, CallScene.PERSONAL, "web")


def _page(catalog: Catalog, tried: str | None = None, called: CallResult | None = None) -> str:
    mine = [(project.id, project.name) for project in projects.active(current_actor())]
    return render_template(
        "mcp/tools.html",
        catalog=catalog,
        fields={name: fields_of(tool, mine) for name, tool in catalog.tools.items()},
        in_words=tool_label,
        form=Form(request.form),
        tried=tried,
        called=called,
        configuration=_configuration(),
    )


def _configuration() -> str:
    server = {
        "type": "http",
        "url": f"{public_url()}/mcp",
        "headers": {"Authorization": "Bearer YOUR_TOKEN"},
    }
    return json.dumps({"mcpServers": {"canmou": server}}, indent=2)


@dataclass(frozen=True)
class Label:
    title: str
    text: str = ""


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


def fields_of(tool: Tool, projects: Options) -> list[Field]:
    return [
        _field(tool, name, schema if isinstance(schema, dict) else {}, projects)
        for name, schema in tool.input_schema.get("properties", {}).items()
    ]


def read_arguments(tool: Tool, form: Mapping[str, str]) -> Json:
    return {
        field.argument: field.read(typed)
        for field in fields_of(tool, projects=[])
        if (typed := form.get(field.name, "").strip())
    }


def _field(tool: Tool, name: str, schema: Json, projects: Options) -> Field:
    kind = _kind(schema)
    if name == "project_id":
        options = projects
    elif name == "scope" and is_built_in(tool):
        each = [(json.dumps({"project_ids": [id_]}), title) for id_, title in projects]
        options, kind = [("global", _("Your own space and your projects")), *each], "object"
    elif kind == "boolean":
        options = [("true", _("Yes")), ("false", _("No"))]
    else:
        words = (word for word in calls.vocabulary(schema) if word is not None)
        typed = (word if isinstance(word, str) else json.dumps(word) for word in words)
        options = [(word, choice_label(tool, word)) for word in typed]
    said = argument_label(tool, name, str(schema.get("description", "")))
    required = name in tool.input_schema.get("required", ())
    return Field(name, said.title, said.text, required, kind, options)


def _kind(schema: Json) -> str:
    if calls.takes_a_date(schema):
        return "date"
    for branch in (schema, *schema.get("anyOf", ())):
        named = branch.get("type", []) if isinstance(branch, dict) else []
        for kind in [named] if isinstance(named, str) else named:
            if kind != "null":
                return str(kind)
    return "string"


def is_built_in(tool: Tool) -> bool:
    return tool.name in _built_in()


def tool_label(tool: Tool) -> Label:
    return _built_in().get(tool.name) or Label(tool.name, tool.description)


def argument_label(tool: Tool, name: str, description: str) -> Label:
    known = {
        "status": Label(_("Which tasks")),
        "first_day": Label(_("From this day")),
        "last_day": Label(_("Up to this day")),
        "from_time": Label(_("Each day from"), _("A time such as 14:00.")),
        "to_time": Label(_("Each day until"), _("A time such as 14:00.")),
        "minutes": Label(_("At least this many minutes")),
        "words": Label(_("Key words")),
        "plan": Label(_("Words in the plan's title")),
        "owner": Label(_("Owner"), _("A member's name, or me, nobody or everyone.")),
        "important": Label(_("Marked important")),
        "upcoming": Label(_("Only what is still to come")),
        "project_id": Label(_("Project")),
        "query": Label(_("Key words")),
        "scope": Label(_("Where to look")),
        "mode": Label(_("What to read")),
        "kind": Label(_("Only this kind")),
        "entity_id": Label(_("Entity id"), _("From an earlier answer.")),
        "evidence_id": Label(_("Evidence id"), _("From an earlier answer.")),
        "from": Label(_("From this day")),
        "as_of": Label(_("What had happened by"), _("A time such as 2026-03-02T14:30.")),
        "known_at": Label(_("What had been recorded by"), _("A time such as 2026-03-02T14:30.")),
        "limit": Label(_("Lines on a page")),
        "cursor": Label(_("Next page's cursor"), _("From an earlier answer.")),
    }
    return known[name] if is_built_in(tool) and name in known else Label(name, description)


def choice_label(tool: Tool, word: str) -> str:
    known = {
        "open": _("Still to do"),
        "done": _("Already done"),
        "overdue": _("Past the deadline"),
        "blocked": _("Blocked"),
        "in_progress": _("In progress"),
        "at_risk": _("At risk"),
        "all": _("All of them"),
        "current": _("As it is now"),
        "timeline": _("Each event in turn"),
        "as_of": _("As it was at a past time"),
        "snapshot": _("The saved quote"),
        "version": _("The version that was read"),
        "decision": _("Decision"),
        "option": _("Option"),
        "open_item": _("Open item"),
    }
    return known.get(word, word) if is_built_in(tool) else word


def _built_in() -> dict[str, Label]:
    return {
        "list_tasks": Label(_("Tasks"), _("What is due, overdue, still to do or already done.")),
        "list_events": Label(_("Calendar"), _("Classes, meetings and time blocked for tasks.")),
        "find_free_time": Label(_("When you are free"), _("The gaps in your calendar.")),
        "find_busy_time": Label(_("When others are free"), _("For those who share it with you.")),
        "list_meetings": Label(_("Meetings"), _("Who is coming, and who has not answered.")),
        "list_plans": Label(_("Plans"), _("How far each plan has come, and when it is due.")),
        "search_messages": Label(_("Messages"), _("What people said in earlier conversations.")),
        "search_knowledge": Label(_("Knowledge"), _("Entries that have some words.")),
        "story_graph_search": Label(
            _("Search the story graph"), _("Subjects, decisions, options and open items.")
        ),
        "story_graph_get_context": Label(
            _("How decisions changed"), _("What stands, what it replaced, and who said so.")
        ),
        "story_graph_read_source": Label(_("Read a source"), _("The words behind a quote.")),
    }
