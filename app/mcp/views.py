"""The settings page that shows a person's catalog and lets them try each tool."""

import json

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.core.installation import public_url
from app.core.pages import Form
from app.mcp import fields, wording
from app.query import calls
from app.query.calls import Called
from app.query.catalog import Catalog, catalog_for
from app.query.tools import Caller, Scene, Scope

views = Blueprint("tools", __name__, url_prefix="/settings/tools")


@views.get("")
def show() -> ResponseReturnValue:
    return _page(catalog_for(_scope()))


@views.post("")
def try_tool() -> ResponseReturnValue:
    scope, name = _scope(), request.form["tool"]
    catalog = catalog_for(scope)
    tool = catalog.tools.get(name)
    arguments = fields.arguments(tool, request.form) if tool else {}
    return _page(catalog, name, calls.call(scope, catalog, name, arguments))


def _scope() -> Scope:
    return Scope(current_actor(), Caller.CLIENT, Scene.PERSONAL, "web")


def _page(catalog: Catalog, tried: str | None = None, called: Called | None = None) -> str:
    mine = [(project.id, project.name) for project in projects.active(current_actor())]
    return render_template(
        "mcp/tools.html",
        catalog=catalog,
        fields={name: fields.of(tool, mine) for name, tool in catalog.tools.items()},
        in_words=wording.tool,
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
