"""Signing in with Feishu, and connecting it: OAuth's code flow, with `state` and PKCE."""

import base64
import hashlib
import hmac
import re
import secrets
from datetime import timedelta
from urllib.parse import quote, urlencode, urlsplit

from flask import Blueprint, flash, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel
from sqlalchemy import delete, select
from werkzeug import Response

from app.accounts.access import current_actor, public, sign_in
from app.accounts.actor import Actor, lock_calendar
from app.accounts.models import User
from app.accounts.views import HOME
from app.conversations.models import Conversation
from app.core import audit, clock
from app.core.db import changed, db, transaction
from app.core.errors import BadInput, Conflict, Expired, Forbidden, Refusal
from app.core.i18n import _
from app.core.installation import public_url
from app.core.secrets import derive
from app.core.web.pages import go, on_this_site
from app.feishu import bots
from app.feishu.client import Client, FeishuError, unexpected_reply
from app.feishu.identity import linking, people
from app.feishu.identity.grants import SETTINGS_PATH, UserTokens
from app.feishu.models import CONNECTED, Bot, Grant, Person
from app.feishu.sync import service as sync

MINUTES_SCOPES = ("minutes:minutes.basic:read", "minutes:minutes.transcript:export")
USER_SCOPES = (
    "offline_access",
    "calendar:calendar:read",
    "calendar:calendar.event:read",
    "calendar:calendar.event:create",
    "calendar:calendar.event:update",
    "calendar:calendar.event:delete",
    "calendar:calendar.free_busy:read",
    "task:task:read",
    "task:task:write",
    *MINUTES_SCOPES,
)
CALLBACK_PATH = "/feishu/oauth/callback"
LASTS = timedelta(minutes=15)
_CONSENT_HOSTS = {
    "open.feishu.cn": "https://accounts.feishu.cn",
    "open.larksuite.com": "https://accounts.larksuite.com",
}

views = Blueprint("feishu_oauth", __name__)

MOST_ATTEMPTS = 3
"""For several tabs. With `MAX_NEXT`, they fit in a cookie."""
MAX_NEXT = 500
_ATTEMPTS = "feishu_attempts"
_FEISHU_CLIENT = re.compile(r"\b(?:Lark|Feishu)\w*/")


class Attempt(BaseModel):
    """A visit to the consent page. The browser that began it holds it, in its signed cookie."""

    state: str
    bot_id: str
    began: float
    next: str
    user_id: str | None = None
    """Who is connecting. None signs in."""

    @property
    def verifier(self) -> str:
        """Derived, because a cookie can be read."""
        return hmac.new(derive("feishu pkce"), self.state.encode(), "sha256").hexdigest()


def redirect_uri() -> str:
    return public_url() + CALLBACK_PATH


def connected_apps() -> list[Bot]:
    return list(db.session.scalars(select(Bot).where(CONNECTED).order_by(Bot.id)))


def consent_url(bot: Bot, attempt: Attempt) -> str:
    challenge = base64.urlsafe_b64encode(hashlib.sha256(attempt.verifier.encode()).digest())
    query = {
        "client_id": bot.app_id,
        "response_type": "code",
        "redirect_uri": redirect_uri(),
        "state": attempt.state,
        "code_challenge": challenge.decode().rstrip("="),
        "code_challenge_method": "S256",
    }
    if attempt.user_id:
        query["scope"] = " ".join(USER_SCOPES)
    host = _CONSENT_HOSTS.get(urlsplit(bot.base_url).hostname or "", bot.base_url)
    return f"{host}/open-apis/authen/v1/authorize?{urlencode(query, quote_via=quote)}"


def authenticate(attempt: Attempt, code: str) -> User:
    """The user that the bot knows them as. Their token is not kept."""
    person, _tokens = _redeem(attempt, code)
    with transaction():
        user = db.session.get_one(User, person.user_id)
        audit.record(user.workspace_id, user.id, "feishu.signed_in", user.id)
    return user


def store_grant(actor: Actor, attempt: Attempt, code: str) -> None:
    """Consent proves who they are in Feishu, so it links the accounts as a linking code does."""
    person, tokens = _redeem(attempt, code, is_admin=actor.is_admin)
    with transaction():
        linking.link_to(person, actor.user_id)
        owner = {"workspace_id": actor.workspace_id, "user_id": actor.user_id}
        db.session.merge(Grant(**owner, open_id=person.open_id, **tokens.columns()))
        sync.start(actor)
        audit.record(actor.workspace_id, actor.user_id, "feishu.connected", actor.user_id)


def remove_grant(actor: Actor) -> None:
    """Nothing is asked of Feishu, so it stays as it is."""
    with transaction():
        lock_calendar(actor.user_id)
        if changed(delete(Grant).filter_by(user_id=actor.user_id)):
            sync.stop(actor)
            audit.record(actor.workspace_id, actor.user_id, "feishu.disconnected", actor.user_id)


def out_of_date() -> Expired:
    return Expired(_("This visit to Feishu has expired, or began in another browser. Start again."))


def _redeem(attempt: Attempt, code: str, *, is_admin: bool = False) -> tuple[Person, UserTokens]:
    bot = bots.connected(attempt.bot_id)
    if bot is None or clock.real_now().timestamp() - attempt.began > LASTS.total_seconds():
        raise out_of_date()
    try:
        proof = {"code": code, "code_verifier": attempt.verifier, "redirect_uri": redirect_uri()}
        tokens = UserTokens.fetch(bot, grant_type="authorization_code", **proof)
        open_id, tenant_key, name = _user_info(bot, tokens)
    except FeishuError as error:
        message = _("Feishu did not confirm who you are. %(why)s", why=error)
        raise BadInput(message, reason="feishu_refused") from None
    _check_tenant(bot, tenant_key, is_admin=is_admin)
    person = people.identify(bot, open_id, tenant_key)
    with transaction():
        people.rename(person, name)
    return person, tokens


def _check_tenant(bot: Bot, tenant_key: str, *, is_admin: bool) -> None:
    """Until Feishu has named the app's tenant, only an admin's own is taken for it."""
    if bot.tenant_key is None:
        bots.identify(bot)
    if bot.tenant_key is None and is_admin:
        with transaction():
            bot.tenant_key = tenant_key
    if bot.tenant_key is None:
        raise Forbidden(
            _(
                "Canmou does not know this app’s organisation yet. Send the bot a message and try "
                "again, or ask an admin to add the scope tenant:tenant:readonly."
            )
        )
    if tenant_key != bot.tenant_key:
        raise Forbidden(_("This Feishu account is not in the organisation that this app serves."))


def _user_info(bot: Bot, tokens: UserTokens) -> tuple[str, str, str]:
    bearer = {"Authorization": f"Bearer {tokens.access}"}
    match Client(bot).exchange("GET", "/open-apis/authen/v1/user_info", None, bearer):
        case {"data": {"open_id": str(who), "tenant_key": str(tenant), **rest}} if who and tenant:
            return who, tenant, str(rest.get("name") or "")
    raise unexpected_reply()


views.add_app_template_global(connected_apps, "feishu_apps")


@views.get("/feishu/sign-in")
@public
def begin() -> Response:
    bot = _requested_app()
    if bot is None:
        return go(url_for("accounts.login", next=request.args.get("next")))
    return _to_feishu(bot, on_this_site(request.args.get("next"), HOME))


@views.before_app_request
def _skip_password_inside_feishu() -> Response | None:
    """Only on the way to a page, so that someone who signs out stays signed out."""
    is_sent_here = request.endpoint == "accounts.login" and request.args.keys() == {"next"}
    if is_sent_here and request.method == "GET" and _FEISHU_CLIENT.search(str(request.user_agent)):
        return begin() if _requested_app() else None
    return None


@views.post("/feishu/connect")
def connect() -> Response:
    actor = current_actor()
    bot = bots.of_workspace(actor.workspace_id)
    if bot is None:
        message = _("This workspace has no Feishu app yet. Ask an admin to set one up.")
        raise Conflict(message, reason="no_feishu_app")
    return _to_feishu(bot, SETTINGS_PATH, actor.user_id)


@views.post("/feishu/disconnect")
def disconnect() -> Response:
    remove_grant(current_actor())
    flash(_("Disconnected. Nothing was changed in Feishu."))
    return go(url_for("settings.account"))


@views.get(CALLBACK_PATH)
@public
def finish() -> ResponseReturnValue:
    attempt = _take_attempt(request.args.get("state", ""))
    try:
        if attempt is None:
            raise out_of_date()
        if not (code := request.args.get("code")):
            raise BadInput(_("You did not give your consent in Feishu, so nothing was changed."))
        if attempt.user_id is None:
            sign_in(authenticate(attempt, code))
        elif g.actor and g.actor.user_id == attempt.user_id:
            store_grant(g.actor, attempt, code)
            flash(_("Feishu is connected."))
        else:
            raise Forbidden(_("Sign in as the person who began connecting, and start again."))
    except Refusal as refusal:
        page = render_template("feishu/refused.html", refusal=refusal, attempt=attempt)
        return page, refusal.status
    return go(attempt.next)


def _requested_app() -> Bot | None:
    """The one that was picked, the only one, or that of the conversation which a link opens."""
    apps = connected_apps()
    if picked := request.args.get("app"):
        return next((bot for bot in apps if bot.id == picked), None)
    if len(apps) == 1:
        return apps[0]
    linked = re.match(r"/assistant/(\w+)", request.args.get("next", ""))
    conversation = db.session.get(Conversation, linked[1]) if linked else None
    return bots.of_workspace(conversation.workspace_id) if conversation else None


def _to_feishu(bot: Bot, next_page: str, user_id: str | None = None) -> Response:
    attempt = Attempt(
        state=secrets.token_urlsafe(24),
        bot_id=bot.id,
        began=clock.real_now().timestamp(),
        next=next_page if len(next_page) <= MAX_NEXT else HOME,
        user_id=user_id,
    )
    session[_ATTEMPTS] = [*session.get(_ATTEMPTS, []), attempt.model_dump()][-MOST_ATTEMPTS:]
    return go(consent_url(bot, attempt))


def _take_attempt(state: str) -> Attempt | None:
    held = session.get(_ATTEMPTS, [])
    found = next((each for each in held if each["state"] == state), None)
    if found is None:
        return None
    session[_ATTEMPTS] = [each for each in held if each is not found]
    return Attempt.model_validate(found)
