"""Who is asking. Every route needs a person unless it is marked `@public`.

JSON routes take a bearer token and never a cookie, which is why they need no CSRF token.
"""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, current_app, g, request, session, url_for
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from werkzeug import Response

from app.accounts import people, tokens
from app.accounts.actor import Actor, actor_of
from app.accounts.models import User
from app.core.db import db
from app.core.errors import Unauthenticated
from app.core.i18n import LANGUAGES, Locale, Reader, _, address
from app.core.pages import go, is_htmx
from app.core.web import wants_json

View = TypeVar("View", bound=Callable[..., object])

_ALWAYS_PUBLIC = {"static", "core.healthz", "core.openapi"}


class _SignedIn(UserMixin):  # type: ignore[misc]
    def __init__(self, user: User) -> None:
        self.user = user
        self.id = f"{user.id}:{user.sign_in_epoch}"


def init_app(app: Flask) -> None:
    LoginManager(app, add_context_processor=False).user_loader(_load)
    # First of all hooks, so that even a CSRF refusal is in the person's language.
    app.before_request_funcs.setdefault(None, []).insert(0, _identify)
    app.before_request(_require_person)
    app.context_processor(lambda: {"actor": g.get("actor")})


def public(view: View) -> View:
    view.is_public = True  # type: ignore[attr-defined]
    return view


def current_actor() -> Actor:
    actor: Actor = g.actor
    return actor


def sign_in(user: User) -> None:
    session.permanent = True
    login_user(_SignedIn(user))


def sign_out() -> None:
    logout_user()
    session.clear()


def _load(session_id: str) -> _SignedIn | None:
    user = db.session.get(User, session_id.partition(":")[0])
    signed_in = user and _SignedIn(user)
    return signed_in if signed_in and signed_in.id == session_id else None


def _identify() -> None:
    user = None
    if wants_json():
        credentials = request.authorization
        if credentials and credentials.type == "bearer" and credentials.token:
            user = tokens.owner(credentials.token)
    elif request.endpoint != "static":
        user = getattr(current_user, "user", None)
    g.actor = user and actor_of(user)
    address(g.actor.reader if user else Reader(_visitors_locale()))


def _visitors_locale() -> Locale:
    wanted = request.args.get("lang") or request.accept_languages.best_match(LANGUAGES)
    return "en" if wanted == "en" else "zh"


def _require_person() -> Response | None:
    if g.actor or request.endpoint is None or request.endpoint in _ALWAYS_PUBLIC:
        return None
    if getattr(current_app.view_functions[request.endpoint], "is_public", False):
        return None
    if wants_json():
        raise Unauthenticated(_("Send an API token as “Authorization: Bearer <token>”."))
    if people.operator() is None:
        return go(url_for("accounts.setup"))
    return go(url_for("accounts.login", next=_page_asked_for()))


def _page_asked_for() -> str | None:
    if is_htmx():
        return urlsplit(request.headers.get("HX-Current-URL", "")).path
    return request.full_path.rstrip("?") if request.method == "GET" else None
