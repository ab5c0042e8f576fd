"""Who is asking. Every route needs a person unless it is marked `@public`.

JSON routes take a bearer token and never a cookie, which is why they need no CSRF token.
"""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, current_app, g, request, session, url_for
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from werkzeug import Response

from app.accounts import credentials, people
from app.accounts.actor import Actor, actor_of
from app.accounts.models import User
from app.core.errors import Unauthenticated
from app.core.i18n import LANGUAGES, Locale, Reader, _, set_reader
from app.core.web.hooks import wants_json
from app.core.web.pages import go, is_htmx

View = TypeVar("View", bound=Callable[..., object])

_ALWAYS_PUBLIC = {"static", "core.healthz", "core.openapi"}
_KEY = "_user_id"
"""Where Flask-Login keeps a `_SignedIn`'s id."""
_WAY_BACK = "way_back"


class _SignedIn(UserMixin):  # type: ignore[misc]
    def __init__(self, user: User, key: str) -> None:
        self.user, self.id = user, key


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
    _end_sign_ins()
    _begin(user)


def sign_out() -> None:
    _end_sign_ins()
    logout_user()
    session.clear()


def visit_as(user: User) -> None:
    """Sign in as someone else until `end_visit`."""
    session[_WAY_BACK] = session[_KEY]
    _begin(user)


def end_visit() -> None:
    """Back to the sign-in that the visit began from, unless that has ended meanwhile."""
    before = _load(session.pop(_WAY_BACK, ""))
    sign_out()
    if before:
        session.permanent = True
        login_user(before)


def _begin(user: User) -> None:
    session.permanent = True
    login_user(_SignedIn(user, credentials.begin_sign_in(user)))


def _end_sign_ins() -> None:
    """Clearing the cookie is not enough, since a copy of it would go on working."""
    for name in (_KEY, _WAY_BACK):
        if key := session.pop(name, None):
            credentials.end_sign_in(key)


def _load(key: str) -> _SignedIn | None:
    user = credentials.sign_in_owner(key)
    return _SignedIn(user, key) if user else None


def _identify() -> None:
    user = None
    if wants_json():
        given = request.authorization
        if given and given.type == "bearer" and given.token:
            user = credentials.token_owner(given.token)
    elif request.endpoint != "static" and _KEY in session:
        user = getattr(current_user, "user", None)
    g.actor = user and actor_of(user)
    set_reader(g.actor.reader if user else Reader(_visitors_locale()))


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
