"""`/mcp`. It takes a bearer token and never a cookie, which is why it needs no CSRF token."""

from urllib.parse import urlsplit

from flask import Blueprint, jsonify, make_response, request
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from app.accounts.access import public
from app.core.i18n import _
from app.core.installation import public_url
from app.core.web import csrf
from app.mcp import callers

MAX_BODY_BYTES = 1024 * 1024
INVALID_REQUEST = -32600

views = Blueprint("mcp", __name__)
csrf.exempt(views)


@views.route("/mcp", methods=["GET", "POST", "DELETE"])
@public
def serve() -> Response:
    if not _is_from_here(request.origin):
        return _refuse(403, _("A page on another site cannot use this address."))
    if request.method != "POST":
        message = _("This address does not take that kind of request.")
        return _refuse(405, message, {"Allow": "POST"})
    holder = _holder()
    if holder is None:
        message = _("Send an API token as “Authorization: Bearer <token>”.")
        return _refuse(401, message, {"WWW-Authenticate": 'Bearer realm="canmou"'})
    # One byte more, because a chunked body is cut off at the limit rather than refused.
    request.max_content_length = MAX_BODY_BYTES + 1
    if len(request.get_data()) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge

    from app.mcp import server

    return server.respond(holder, request)


@views.errorhandler(RequestEntityTooLarge)
def _too_large(_error: RequestEntityTooLarge) -> Response:
    return _refuse(413, _("This is too large: a message can be 1 MB."))


def _is_from_here(origin: str | None) -> bool:
    if origin is None:
        return True
    # Behind a proxy the request's own scheme is not the browser's, so only hosts are compared.
    return origin.partition("://")[2] in (request.host, urlsplit(public_url()).netloc)


def _holder() -> callers.Holder | None:
    credentials = request.authorization
    if credentials and credentials.type == "bearer" and credentials.token:
        return callers.holder_of(credentials.token)
    return None


def _refuse(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    error = {"code": INVALID_REQUEST, "message": message}
    return make_response(jsonify(jsonrpc="2.0", id=None, error=error), status, headers or {})
