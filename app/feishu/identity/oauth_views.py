"""The browser's way to Feishu's consent page and back."""

import re
import secrets

from flask import Blueprint, flash, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.accounts.access import current_actor, public, sign_in
from app.accounts.views import HOME
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import db
from app.core.errors import BadInput, Conflict, Forbidden, Refusal
from app.core.i18n import _
from app.core.web.pages import go, on_this_site
from app.feishu import bots
from app.feishu.identity import oauth
from app.feishu.identity.grants import SETTINGS_PATH
from app.feishu.models import Bot

views = Blueprint("feishu_oauth", __name__)
views.add_app_template_global(oauth.apps, "feishu_apps")

MOST_ATTEMPTS = 3
"""For several tabs. With `MAX_NEXT`, they fit in a cookie."""
MAX_NEXT = 500
_ATTEMPTS = "feishu_attempts"
_FEISHU_CLIENT = re.compile(r"\b(?:Lark|Feishu)\w*/")


@views.get("/feishu/sign-in")
@public
def begin() -> Response:
    bot = _app_meant()
    if bot is None:
        return go(url_for("accounts.login", next=request.args.get("next")))
    return _to_feishu(bot, on_this_site(request.args.get("next"), HOME))


@views.before_app_request
def _skip_password_inside_feishu() -> Response | None:
    """Only on the way to a page, so that someone who signs out stays signed out."""
    is_sent_here = request.endpoint == "accounts.login" and request.args.keys() == {"next"}
    if is_sent_here and request.method == "GET" and _FEISHU_CLIENT.search(str(request.user_agent)):
        return begin() if _app_meant() else None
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
    oauth.disconnect(current_actor())
    flash(_("Disconnected. Nothing was changed in Feishu."))
    return go(url_for("settings.account"))


@views.get(oauth.CALLBACK_PATH)
@public
def finish() -> ResponseReturnValue:
    attempt = _take_attempt(request.args.get("state", ""))
    try:
        if attempt is None:
            raise oauth.out_of_date()
        if not (code := request.args.get("code")):
            raise BadInput(_("You did not give your consent in Feishu, so nothing was changed."))
        if attempt.user_id is None:
            sign_in(oauth.admit(attempt, code))
        elif g.actor and g.actor.user_id == attempt.user_id:
            oauth.connect(g.actor, attempt, code)
            flash(_("Feishu is connected."))
        else:
            raise Forbidden(_("Sign in as the person who began connecting, and start again."))
    except Refusal as refusal:
        page = render_template("feishu/refused.html", refusal=refusal, attempt=attempt)
        return page, refusal.status
    return go(attempt.next)


def _app_meant() -> Bot | None:
    """The one that was picked, the only one, or that of the conversation which a link opens."""
    apps = oauth.apps()
    if picked := request.args.get("app"):
        return next((bot for bot in apps if bot.id == picked), None)
    if len(apps) == 1:
        return apps[0]
    linked = re.match(r"/assistant/(\w+)", request.args.get("next", ""))
    conversation = db.session.get(Conversation, linked[1]) if linked else None
    return bots.of_workspace(conversation.workspace_id) if conversation else None


def _to_feishu(bot: Bot, next_page: str, user_id: str | None = None) -> Response:
    attempt = oauth.Attempt(
        state=secrets.token_urlsafe(24),
        bot_id=bot.id,
        began=clock.real_now().timestamp(),
        next=next_page if len(next_page) <= MAX_NEXT else HOME,
        user_id=user_id,
    )
    session[_ATTEMPTS] = [*session.get(_ATTEMPTS, []), attempt.model_dump()][-MOST_ATTEMPTS:]
    return go(oauth.consent_url(bot, attempt))


def _take_attempt(state: str) -> oauth.Attempt | None:
    held = session.get(_ATTEMPTS, [])
    found = next((each for each in held if each["state"] == state), None)
    if found is None:
        return None
    session[_ATTEMPTS] = [each for each in held if each is not found]
    return oauth.Attempt.model_validate(found)
