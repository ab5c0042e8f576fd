from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, dialog, go, is_htmx
from app.core.shapes import parse
from app.query import outside_servers as servers
from app.query.outside_api import ServerOut, ToolSwitch

views = Blueprint("outside", __name__, url_prefix="/settings/tools/servers")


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
