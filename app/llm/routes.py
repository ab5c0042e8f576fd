"""The settings page and the JSON routes for model connections."""

import json
from dataclasses import asdict

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.accounts.views import HOME
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.installation import public_url
from app.core.shapes import Shape, parse
from app.core.web.api import Api, Nothing, Page
from app.core.web.pages import Form, dialog, go
from app.llm import connections, trial, usage
from app.llm.connections import Connection, ConnectionFields
from app.llm.models import ConnectionKind
from app.llm.presets import PRESETS, Preset

PATH = "/model-connections"
_UNTICKED = {"sees_pictures": "false", "reviews": "false"}

views = Blueprint("llm", __name__, url_prefix="/settings/models")
api = Api("llm")


class _OfKind(Shape):
    kind: ConnectionKind = ConnectionKind.OPENAI


@views.get("")
def index() -> ResponseReturnValue:
    return _page()


@views.get("/new")
def new() -> ResponseReturnValue:
    current_actor().require_admin()
    if parse(_OfKind, request.args).kind is ConnectionKind.FASTGPT:
        return _editor(Form({"name": "FastGPT", "kind": ConnectionKind.FASTGPT}), None)
    return _editor(_from_preset(), None)


@views.route("/first", methods=["GET", "POST"])
def first() -> ResponseReturnValue:
    """The step after the first account is made."""
    actor, form = current_actor(), _from_preset()
    actor.require_admin()
    if request.method == "POST":
        try:
            tried = trial.run(actor, connections.save(actor, _posted(is_new=True)).id)
        except BadInput as refusal:
            form = Form.refused(refusal)
        else:
            if tried.passed:
                flash(tried.verdict)
                return go(HOME)
            # The connection is saved, and can be corrected in Settings.
            flash(f"{tried.verdict} {tried.reason}", "error")
            return go(url_for(".index"))
    choices = {"presets": PRESETS, "chosen": request.args.get("preset"), "connection": None}
    page = render_template("llm/first.html", form=form, next_page=HOME, **choices)
    return page, form.status


@views.get("/<connection_id>")
def edit(connection_id: str) -> ResponseReturnValue:
    connection = connections.get(current_actor(), connection_id)
    return _editor(_filled_from(connection), connection)


@views.post("")
@views.post("/<connection_id>")
def save(connection_id: str | None = None) -> ResponseReturnValue:
    actor = current_actor()
    actor.require_admin()
    before = connections.get(actor, connection_id) if connection_id else None
    try:
        saved = connections.save(actor, _posted(is_new=not before), connection_id)
    except BadInput as refusal:
        return _editor(Form.refused(refusal), before)
    if saved.kind is ConnectionKind.FASTGPT and not before:
        return renew_token(saved.id)
    lost_key = before and before.encrypted_key and not saved.encrypted_key
    flash(_("Saved without a key, because the address changed.") if lost_key else _("Saved."))
    return go(url_for(".index"))


@views.post("/default")
def choose() -> ResponseReturnValue:
    kind = parse(_OfKind, request.form).kind
    connections.choose(current_actor(), request.form.get("connection_id"), kind)
    return go(url_for(".index"))


@views.post("/<connection_id>/reviews")
def allow_reviews(connection_id: str) -> ResponseReturnValue:
    connections.allow_reviews(current_actor(), connection_id, request.form.get("base_url", ""))
    return go(url_for(".index"))


@views.post("/<connection_id>/token")
def renew_token(connection_id: str) -> ResponseReturnValue:
    token = connections.renew_mcp_token(current_actor(), connection_id)
    return dialog("llm/_token.html", token=token, mcp_url=_mcp_url())


@views.post("/<connection_id>/test")
def try_out(connection_id: str) -> ResponseReturnValue:
    return _page(trial.run(current_actor(), connection_id))


@views.post("/<connection_id>/delete")
def remove(connection_id: str) -> ResponseReturnValue:
    connections.remove(current_actor(), connection_id)
    return go(url_for(".index"))


def _page(tried: trial.Trial | None = None) -> str:
    listed = connections.listed(current_actor())
    return render_template(
        "llm/settings.html",
        connections=[one for one in listed if one.kind is ConnectionKind.OPENAI],
        engines=[one for one in listed if one.kind is ConnectionKind.FASTGPT],
        mcp_url=_mcp_url(),
        days=usage.per_day(current_actor()),
        failures={one.id: usage.last_failure(current_actor(), one) for one in listed},
        presets=PRESETS,
        tried=tried,
    )


def _mcp_url() -> str:
    return f"{public_url()}/mcp"


def _editor(form: Form, connection: Connection | None) -> ResponseReturnValue:
    return dialog("llm/_editor.html", form.status, form=form, connection=connection)


def _posted(*, is_new: bool) -> ConnectionFields:
    fields = _UNTICKED | request.form.to_dict()
    if is_new and not fields.get("extra_body", "").strip():
        fields.pop("extra_body", None)  # The address then picks the switch for thinking.
    return parse(ConnectionFields, fields)


def _from_preset() -> Form:
    preset = PRESETS.get(request.args.get("preset", ""))
    return _filled_from(preset) if preset else Form()


def _filled_from(source: Preset | Connection) -> Form:
    extra = json.dumps(source.extra_body, ensure_ascii=False) if source.extra_body else ""
    return Form(asdict(source) | {"extra_body": extra})


class ShownConnection(BaseModel):
    id: str
    name: str
    kind: ConnectionKind
    base_url: str
    api_key: str | None = Field(description="Masked")
    model: str
    context_tokens: int
    seconds: int
    sees_pictures: bool
    reviews: bool
    default: bool


class AddedConnection(ShownConnection):
    mcp_token: str | None = Field(description="FastGPT's token for /mcp. It is shown only once")


class McpToken(BaseModel):
    mcp_token: str


@api.operation("POST", PATH)
def api_add(body: ConnectionFields) -> AddedConnection:
    """Connect a model to the workspace. For admins.

    Its provider receives people's messages with the recent talk, pictures, tasks, events, plans,
    preferences and projects' members, and what it looks up. With `reviews`, also whole chats.
    """
    actor = current_actor()
    saved = connections.save(actor, body)
    is_fastgpt = saved.kind is ConnectionKind.FASTGPT
    token = connections.renew_mcp_token(actor, saved.id) if is_fastgpt else None
    return AddedConnection(**_shown(saved).model_dump(), mcp_token=token)


@api.operation("POST", f"{PATH}/<connection_id>/mcp-token")
def api_renew_token(connection_id: str) -> McpToken:
    """Replace a FastGPT connection's token for /mcp. For admins."""
    return McpToken(mcp_token=connections.renew_mcp_token(current_actor(), connection_id))


@api.operation("GET", PATH)
def api_index() -> Page[ShownConnection]:
    """The workspace's connections. For admins."""
    return Page(items=[_shown(one) for one in connections.listed(current_actor())])


@api.operation("DELETE", f"{PATH}/<connection_id>")
def api_remove(connection_id: str) -> Nothing:
    """Forget a connection and its key. For admins."""
    connections.remove(current_actor(), connection_id)
    return Nothing()


def _shown(connection: Connection) -> ShownConnection:
    return ShownConnection(
        **vars(connection), api_key=connection.masked_key, default=connection.is_default
    )
