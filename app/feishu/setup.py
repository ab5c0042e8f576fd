"""An admin's set-up of the Feishu app: the scopes that it needs, its page and its API."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.installation import is_loopback, public_url
from app.core.shapes import parse
from app.core.web.api import Api, Nothing
from app.core.web.pages import Form
from app.feishu import bots
from app.feishu.bots import BotSettings
from app.feishu.calendar import remote as calendar
from app.feishu.client import Client, FeishuError
from app.feishu.groups import roster
from app.feishu.identity import oauth
from app.feishu.messages import mirror
from app.feishu.models import Bot, ConnectionMode
from app.feishu.tasks import remote as tasks

GRANTED = 1


views = Blueprint("feishu_settings", __name__, url_prefix="/settings/feishu")

api = Api("feishu")

PATH = "/sources/feishu"


@dataclass(frozen=True)
class AppScope:
    name: str
    purpose: str = ""
    alternatives: tuple[str, ...] = ()
    """Wider or older scopes that allow the same."""
    token: Literal["tenant", "user"] = "tenant"
    """A scope that is granted for one kind of token does nothing for the other."""


@dataclass(frozen=True)
class AppFeature:
    title: str
    scopes: list[AppScope]
    events: tuple[str, ...] = ()
    is_required: bool = False


@dataclass(frozen=True)
class ScopeCheck:
    failure: str | None = None
    lacking: list[AppFeature] = field(default_factory=list)
    """Each with only the scopes that it lacks."""


def features() -> list[AppFeature]:
    messages = ("im.message.receive_v1", "im.message.recalled_v1")
    return [
        AppFeature(_("The bot"), _bot_scopes(), (*messages, *roster.EVENTS), is_required=True),
        AppFeature(
            _("Reactions, so that 👌 counts as agreeing"),
            [
                AppScope(
                    "im:message.reactions:read", alternatives=("im:message:readonly", "im:message")
                )
            ],
            mirror.REACTION_EVENTS,
        ),
        AppFeature(
            _("Connect Feishu, for each person’s calendar, tasks and Minutes"),
            [AppScope(name, token="user") for name in oauth.USER_SCOPES],
            (calendar.CHANGED, tasks.CHANGED),
        ),
        AppFeature(
            _("Importing one’s own Minutes without Connect Feishu"),
            [AppScope(name) for name in oauth.MINUTES_SCOPES],
        ),
        AppFeature(
            _("Names from the contact directory"),
            [AppScope("contact:contact.base:readonly"), AppScope("contact:user.base:readonly")],
        ),
    ]


def to_import(wanted: Iterable[AppFeature]) -> str:
    """As the developer console's batch import takes them."""
    names: dict[str, list[str]] = {"tenant": [], "user": []}
    for feature in wanted:
        for scope in feature.scopes:
            names[scope.token].append(scope.name)
    return json.dumps({"scopes": names})


def check(bot: Bot) -> ScopeCheck:
    if failure := bots.identify(bot):
        return ScopeCheck(failure=str(failure))
    try:
        listed = Client(bot).call("GET", "/application/v6/scopes").get("scopes") or []
    except FeishuError as error:
        message = _("The credentials work, but the scopes could not be listed. %(why)s", why=error)
        return ScopeCheck(failure=message)
    granted = {
        (one.get("scope_type") or "tenant", one.get("scope_name"))
        for one in listed
        if one.get("grant_status") == GRANTED
    }

    def is_missing(scope: AppScope) -> bool:
        return granted.isdisjoint((scope.token, one) for one in (scope.name, *scope.alternatives))

    left = (replace(one, scopes=list(filter(is_missing, one.scopes))) for one in features())
    return ScopeCheck(lacking=[feature for feature in left if feature.scopes])


def _bot_scopes() -> list[AppScope]:
    of_chats = ("im:chat", "im:chat:readonly")
    return [
        AppScope("im:message.group_msg", _("Mirror every message in its groups")),
        AppScope(
            "im:message.group_at_msg:readonly",
            _("Hear when it is mentioned"),
            ("im:message.group_at_msg", "im:message.group_msg"),
        ),
        AppScope(
            "im:message.p2p_msg:readonly", _("Receive direct messages"), ("im:message.p2p_msg",)
        ),
        AppScope("im:message:send_as_bot", _("Send replies and cards"), ("im:message",)),
        AppScope(
            "im:message:readonly", _("Read history, merged forwards and pictures"), ("im:message",)
        ),
        AppScope("im:chat:read", _("Read the names of groups"), of_chats),
        AppScope("im:chat.members:read", _("Know who is in a group"), of_chats),
        AppScope("im:chat.members:bot_access", _("Hear when it is added or removed"), of_chats),
        AppScope("tenant:tenant:readonly", _("Tell colleagues from outside guests")),
    ]


@views.get("")
def index() -> ResponseReturnValue:
    return _page()


@views.post("")
def save() -> ResponseReturnValue:
    try:
        bots.save(current_actor(), parse(bots.BotSettings, request.form))
    except (BadInput, Conflict) as refusal:
        return _page(Form.refused(refusal))
    flash(_("Saved."))
    return redirect(url_for(".index"), 303)


@views.post("/test")
def test() -> ResponseReturnValue:
    bot = bots.managed_by(current_actor())
    if bot is None:
        raise Forbidden
    return _page(verdict=check(bot))


@views.post("/delete")
def remove() -> ResponseReturnValue:
    bots.remove(current_actor())
    return redirect(url_for(".index"), 303)


def _page(form: Form | None = None, verdict: ScopeCheck | None = None) -> tuple[str, int]:
    bot = bots.managed_by(current_actor())
    saved = {"app_id": bot.app_id, "mode": bot.mode, "base_url": bot.base_url} if bot else {}
    form = form or Form({"base_url": bots.FEISHU_URL} | saved)
    page = render_template(
        "feishu/settings.html",
        bot=bot,
        form=form,
        verdict=verdict,
        features=features(),
        to_import=to_import,
        redirect_url=oauth.redirect_uri(),
        callback_url=bot and bots.callback_url(bot),
        is_local=is_loopback(public_url()),
    )
    return page, form.status


class FeishuSource(BaseModel):
    status: str = Field(description="not_configured, connecting, connected or failed")
    last_error: str | None = None
    callback_url: str | None = None
    app_id: str | None = None
    name: str | None = None
    mode: ConnectionMode | None = None
    base_url: str | None = None
    app_secret: str | None = Field(default=None, description="Masked")
    verification_token: str | None = Field(default=None, description="Masked")
    encrypt_key: str | None = Field(default=None, description="Masked")


@api.operation("GET", PATH)
def read_source() -> FeishuSource:
    """The workspace's Feishu app. For admins."""
    bot = bots.managed_by(current_actor())
    return _shown(bot) if bot else FeishuSource(status="not_configured")


@api.operation("PUT", PATH)
def save_source(body: BotSettings) -> FeishuSource:
    """Save the app and try its credentials. If they fail, `status` says so."""
    return _shown(bots.save(current_actor(), body))


@api.operation("DELETE", PATH)
def remove_source() -> Nothing:
    """Disconnect the app. Projects, members and mirrored messages stay."""
    bots.remove(current_actor())
    return Nothing()


def _shown(bot: Bot) -> FeishuSource:
    mask = "****"
    return FeishuSource(
        status=bot.health,
        last_error=bot.last_error,
        callback_url=bots.callback_url(bot),
        app_id=bot.app_id,
        name=bot.name,
        mode=bot.mode,
        base_url=bot.base_url,
        app_secret=mask,
        verification_token=bot.encrypted_verification_token and mask,
        encrypt_key=bot.encrypted_encrypt_key and mask,
    )
