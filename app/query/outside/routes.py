"""The settings page and the API for outside servers."""

import json

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts import projects
from app.accounts.access import current_actor
from app.core.db import Json
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.secrets import masked
from app.core.shapes import Instant, Shape, parse
from app.core.web.api import Api, Nothing, Page
from app.core.web.pages import Form, dialog, go, is_htmx
from app.query.models import OutsideServer
from app.query.outside import servers
from app.query.outside.replies import ToolFlaw
from app.query.outside.tool_source import listing_of

PATH = "/tool-servers"

api = Api("outside")
views = Blueprint("outside", __name__, url_prefix="/settings/tools/servers")


class OutsideToolOut(BaseModel, from_attributes=True):
    name: str = Field(description="In the catalog")
    remote_name: str
    description: str
    input_schema: Json
    enabled: bool
    changed: bool = Field(description="It was on until its server changed it")
    flaw: ToolFlaw | None = Field(description="Why it cannot be switched on")

    @property
    def schema_text(self) -> str:
        return json.dumps(self.input_schema, ensure_ascii=False, indent=2)


class ServerOut(BaseModel):
    id: str
    name: str
    url: str
    header: str | None
    token: str | None = Field(description="Masked")
    timeout_ms: int
    project_ids: list[str]
    listed_at: Instant
    tools: list[OutsideToolOut]

    @classmethod
    def of(cls, server: OutsideServer) -> "ServerOut":
        own = {name: getattr(server, name) for name in cls.model_fields.keys() - {"token", "tools"}}
        tools = [OutsideToolOut.model_validate(tool) for tool in listing_of(server)]
        return cls(**own, token=masked(server.encrypted_token), tools=tools)


class ToolSwitch(Shape):
    enabled: bool


@api.operation("GET", PATH)
def list_servers() -> Page[ServerOut]:
    """The workspace's outside MCP servers. All of these routes are for admins."""
    return Page(items=[ServerOut.of(server) for server in servers.listed(current_actor())])


@api.operation("POST", PATH)
def add_server(body: servers.ServerDraft) -> ServerOut:
    """Register a server and list its tools, all switched off."""
    return ServerOut.of(servers.add(current_actor(), body))


@api.operation("PUT", f"{PATH}/<server_id>")
def edit_server(server_id: str, body: servers.ServerDraft) -> ServerOut:
    """Replace its settings. A new address drops the saved token and switches its tools off."""
    return ServerOut.of(servers.edit(current_actor(), server_id, body))


@api.operation("POST", f"{PATH}/<server_id>/refresh")
def refresh_server(server_id: str) -> ServerOut:
    """List its tools again. Those that changed are switched off."""
    return ServerOut.of(servers.refresh(current_actor(), server_id))


@api.operation("PUT", f"{PATH}/<server_id>/tools/<name>")
def switch_tool(server_id: str, name: str, body: ToolSwitch) -> ServerOut:
    """Switch one tool, by its name in the catalog."""
    return ServerOut.of(servers.switch(current_actor(), server_id, name, enabled=body.enabled))


@api.operation("DELETE", f"{PATH}/<server_id>")
def remove_server(server_id: str) -> Nothing:
    """Forget a server, its token and its tools."""
    servers.remove(current_actor(), server_id)
    return Nothing()


@views.get("")
def index() -> ResponseReturnValue:
    return _page()


@views.get("/new")
@views.get("/<server_id>")
def edit(server_id: str | None = None) -> ResponseReturnValue:
    server = _shown(server_id)
    values = server.model_dump() if server else {"timeout_ms": servers.DEFAULT_TIMEOUT_MS}
    return _editor(Form(values), server)


@views.post("")
@views.post("/<server_id>")
def save(server_id: str | None = None) -> ResponseReturnValue:
    before = _shown(server_id)
    typed = {**request.form.to_dict(), "project_ids": request.form.getlist("project_ids")}
    try:
        draft = parse(servers.ServerDraft, typed)
        if before:
            servers.edit(current_actor(), before.id, draft)
        else:
            servers.add(current_actor(), draft)
    except BadInput as refusal:
        return _editor(Form(typed, refusal), before)
    is_new = before is None or before.url != draft.url
    flash(_("Connected. Switch on the tools that may be used.") if is_new else _("Saved."))
    return go(url_for(".index"))


@views.post("/<server_id>/refresh")
def refresh(server_id: str) -> ResponseReturnValue:
    try:
        servers.refresh(current_actor(), server_id)
    except BadInput as refusal:
        return _page({server_id: refusal.message}), refusal.status
    flash(_("The list of tools is up to date."))
    return _back()


@views.post("/<server_id>/tools/<name>")
def switch(server_id: str, name: str) -> ResponseReturnValue:
    enabled = parse(ToolSwitch, request.form).enabled
    try:
        servers.switch(current_actor(), server_id, name, enabled=enabled)
    except BadInput as refusal:
        return _page({server_id: refusal.message}), refusal.status
    return _back()


@views.post("/<server_id>/delete")
def remove(server_id: str) -> ResponseReturnValue:
    servers.remove(current_actor(), server_id)
    return go(url_for(".index"))


def _back() -> ResponseReturnValue:
    """With scripts the list is swapped in place, so a long one keeps its position."""
    return _page() if is_htmx() else go(url_for(".index"))


def _shown(server_id: str | None) -> ServerOut | None:
    current_actor().require_admin()
    return ServerOut.of(servers.find(current_actor(), server_id)) if server_id else None


def _page(problems: dict[str, str] | None = None) -> str:
    return render_template(
        "query/servers.html",
        servers=[ServerOut.of(server) for server in servers.listed(current_actor())],
        projects=projects.listed(current_actor()),
        problems=problems or {},
    )


def _editor(form: Form, server: ServerOut | None) -> ResponseReturnValue:
    listed = projects.active(current_actor(), chosen=server.project_ids if server else ())
    return dialog("query/_server.html", form.status, form=form, server=server, projects=listed)
