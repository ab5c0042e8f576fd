"""What holds for every request: guards, headers and how a refusal is shown."""

import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import (
    Blueprint,
    Flask,
    current_app,
    g,
    jsonify,
    make_response,
    render_template,
    request,
    session,
)
from flask.sessions import SecureCookieSessionInterface
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_wtf.csrf import CSRFError, CSRFProtect
from htmx_flask import Htmx
from redis import RedisError
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from app.core.db import db
from app.core.errors import BadInput, Refusal
from app.core.i18n import _
from app.core.installation import public_url
from app.core.logs import begin_trace, note
from app.core.queues import redis
from app.core.settings import Settings, settings
from app.core.storage import disk
from app.core.web import api
from app.core.web.pages import is_htmx

MAX_BODY_BYTES = 51 * 1024 * 1024
METRICS_PATH = "/metrics"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

log = logging.getLogger(__name__)
csrf = CSRFProtect()
limiter = Limiter(get_remote_address)
views = Blueprint("core", __name__)


class DiskFull(Refusal):
    status = 507
    error = "disk_full"


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """Not secure on plain HTTP, so an operator can sign in to correct a wrong saved address."""
        if not session.modified:
            return False  # Flask asks on every response, although it then sets no cookie.
        if request.is_secure or (settings().public_url or "").startswith("https://"):
            return True
        with suppress(SQLAlchemyError):
            return public_url().lower() == f"https://{request.host.lower()}"
        return False


def init_app(app: Flask, settings: Settings) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        SESSION_COOKIE_NAME="canmou_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,
        RATELIMIT_STORAGE_URI=settings.redis_url.replace("unix://", "redis+unix://"),
        RATELIMIT_STORAGE_OPTIONS={"connection_pool": app.extensions["redis"].connection_pool},
        RATELIMIT_IN_MEMORY_FALLBACK_ENABLED=True,
    )
    app.session_interface = _Sessions()
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    if settings.trusted_proxies:
        app.wsgi_app = trust_proxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[method-assign,assignment]
    # Flask's own line has the path, which may hold an invitation's or a sign-in link's key.
    app.log_exception = lambda exc_info: app.logger.error(  # type: ignore[method-assign]
        "%s %s crashed", request.method, request.url_rule, exc_info=exc_info
    )
    # Before the guards, so that a request which they refuse has a trace of its own too.
    app.before_request(_begin)
    Htmx(app)
    limiter.init_app(app)
    # Drop the limiter's hook for app-wide limits. All of ours are checked by their decorators.
    app.before_request_funcs[None].pop()
    csrf.init_app(app)
    app.after_request(_note_request)
    app.after_request(_add_headers)
    app.register_error_handler(Refusal, refuse)
    app.register_error_handler(HTTPException, _refuse_http)
    for failure in (DBAPIError, OSError):
        app.register_error_handler(failure, _refuse_if_disk_is_full)
    app.register_blueprint(views)


def trust_proxies(
    app: WSGIApplication, proxies: tuple[IPv4Network | IPv6Network, ...]
) -> WSGIApplication:
    """Believe these reverse proxies about who is asking, and believe nobody else."""
    # Only a header's last value is the proxy's own: a client may have written the ones before it.
    forwarded = ProxyFix(app, x_for=1, x_proto=1)

    def is_proxy(peer: str) -> bool:
        try:
            address = ip_address(peer)
        except ValueError:
            return False
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in proxies)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        chosen = forwarded if is_proxy(environ.get("REMOTE_ADDR", "")) else app
        return chosen(environ, start_response)

    return serve


def wants_json() -> bool:
    path = request.path
    return path == METRICS_PATH or path.startswith(("/api/", f"{api.CONSOLE_PREFIX}/"))


def refuse(refusal: Refusal) -> Response:
    if wants_json():
        return api.failure(refusal)
    if not is_htmx():
        return make_response(render_template("core/refused.html", refusal=refusal), refusal.status)
    toast = render_template("core/_toast.html", category="error", message=refusal.message)
    headers = {"HX-Retarget": "#toasts", "HX-Reswap": "innerHTML", "HX-Reselect": ".toast-note"}
    return make_response(toast, refusal.status, headers)


def _refuse_http(error: HTTPException) -> Response:
    if isinstance(error, CSRFError):
        return refuse(BadInput(_("This page is out of date. Reload it and try again.")))
    known = {
        404: ("not_found", _("There is nothing at this address.")),
        405: ("method_not_allowed", _("This address does not take that kind of request.")),
        413: ("too_large", _("This is too large: a file can be 50 MB, and a form 500 kB.")),
        429: ("too_many_requests", _("Too many attempts. Wait a minute and try again.")),
        500: ("internal_error", _("Something went wrong on our side. Please try again.")),
    }
    status = error.code or 500
    reason, message = known.get(status, ("bad_input", _("This request could not be read.")))
    refusal = Refusal(message, reason=reason)
    refusal.status, refusal.error = status, reason
    return refuse(refusal)


def _refuse_if_disk_is_full(error: Exception) -> Response:
    if not disk.is_cause_of(error, settings()):
        raise error
    disk.note_refusal()
    log.error("%s %s failed: the disk is full", request.method, request.url_rule)
    message = _("The server's disk is full, so this was not saved. Ask the operator to make room.")
    return refuse(DiskFull(message))


def _begin() -> None:
    begin_trace()
    g.began = time.monotonic()


def _note_request(response: Response) -> Response:
    if "began" in g and request.endpoint not in ("static", "core.healthz"):
        note(
            "request",
            method=request.method,
            route=request.url_rule.rule if request.url_rule else None,
            status=response.status_code,
            milliseconds=round((time.monotonic() - g.began) * 1000),
        )
    return response


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "static":
        # One address gives a page or its fragment, and either may be private.
        response.headers.setdefault("Cache-Control", "no-store")
    return response


@views.get("/healthz")
def healthz() -> tuple[Response, int]:
    answers = {"database": True, "redis": True, "disk": not disk.is_full()}
    try:
        db.session.execute(select(1))
    except SQLAlchemyError:
        answers["database"] = False
    try:
        redis().ping()
    except RedisError:
        answers["redis"] = False
    if all(answers.values()):
        return jsonify(code=0, message="ok", data=answers), 200
    error = "unavailable" if answers["disk"] else DiskFull.error
    return jsonify(code=503, message=error.replace("_", " "), data={"error": error, **answers}), 503


@views.get("/api/openapi.json")
def openapi() -> Response:
    apis = (each for each in current_app.blueprints.values() if isinstance(each, api.Api))
    return jsonify(api.openapi_document(tuple(apis)))
