"""`/mcp` and its callers. It takes a bearer token and never a cookie, so it needs no CSRF token."""

from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from flask import Blueprint, jsonify, make_response, request
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from app.accounts import credentials
from app.accounts.access import public
from app.accounts.actor import actor_of
from app.core import audit, clock
from app.core.db import Json, transaction
from app.core.errors import Forbidden
from app.core.i18n import _, addressing
from app.core.installation import public_url
from app.core.logs import tracing
from app.core.shapes import is_storable
from app.core.web.hooks import csrf
from app.llm import connections
from app.query import calls, engine
from app.query.calls import CallResult
from app.query.catalog import Caller, CallScene, CallScope, Risk, Tool, catalog_for, registry
from app.query.models import CallOutcome

CALLS_PER_GRANT = 8
GRANT = "grant"
_GRANT_SCHEMA = {"type": "string", "description": "The grant of this turn, exactly as given."}
MAX_BODY_BYTES = 1024 * 1024
INVALID_REQUEST = -32600

views = Blueprint("mcp", __name__)
csrf.exempt(views)


@dataclass(frozen=True)
class PersonalClient:
    scope: CallScope

    def tools(self) -> list[Tool]:
        with addressing(self.scope.actor.reader):
            return list(catalog_for(self.scope).tools.values())

    def call(self, name: str, arguments: Json) -> tuple[CallResult, str | None]:
        with addressing(self.scope.actor.reader):
            return calls.call(self.scope, catalog_for(self.scope), name, arguments), None


@dataclass(frozen=True)
class EngineClient:
    """Its token names no user, so each call brings a grant that does."""

    connection_id: str
    workspace_id: str

    def tools(self) -> list[Tool]:
        return [
            _with_grant(tool)
            for tool in sorted(registry(self.workspace_id), key=lambda tool: tool.name)
            if tool.risk is Risk.READ_ONLY and Caller.FASTGPT in tool.agents
        ]

    def call(self, name: str, arguments: Json) -> tuple[CallResult, str | None]:
        """The result, and the id of the trace that the grant belongs to."""
        given = dict(arguments)
        grant = given.pop(GRANT, None)
        try:
            if not (isinstance(grant, str) and is_storable(grant)):
                raise Forbidden
            scope, terms = engine.redeem_grant(grant, self.connection_id)
        except Forbidden:
            problem = f"{GRANT}: It is missing, has expired, or was not given to this connection."
            return self._refuse(None, name, "no_grant", problem), None
        trace = terms.trace_id
        with tracing(trace), clock.pretend(terms.mock_now), addressing(scope.actor.reader):
            if len(engine.calls_of(trace)) >= CALLS_PER_GRANT:
                problem = f"{GRANT}: Its calls are used up. Answer with what you have."
                return self._refuse(scope.actor.user_id, name, "used_up", problem), trace
            return calls.call(scope, catalog_for(scope), name, given), trace

    def _refuse(self, user_id: str | None, name: str, reason: str, problem: str) -> CallResult:
        detail = {"tool": ascii(name[:80]), "reason": reason}
        with transaction():
            audit.record(self.workspace_id, user_id, "tool.refused", self.connection_id, **detail)
        text = _("I cannot look that up just now. Please ask again.")
        return CallResult(CallOutcome.REFUSED, text, problem=problem)


McpClient = PersonalClient | EngineClient


def _with_grant(tool: Tool) -> Tool:
    schema = tool.input_schema
    added = {
        "properties": {**schema.get("properties", {}), GRANT: _GRANT_SCHEMA},
        "required": list(dict.fromkeys([*schema.get("required", ()), GRANT])),
    }
    return replace(tool, arguments=schema | added)


@views.route("/mcp", methods=["GET", "POST", "DELETE"])
@public
def serve() -> Response:
    if not _is_from_here(request.origin):
        return _refuse(403, _("A page on another site cannot use this address."))
    if request.method != "POST":
        message = _("This address does not take that kind of request.")
        return _refuse(405, message, {"Allow": "POST"})
    client = _client()
    if client is None:
        message = _("Send an API token as “Authorization: Bearer <token>”.")
        return _refuse(401, message, {"WWW-Authenticate": 'Bearer realm="canmou"'})
    # One byte more, because a chunked body is cut off at the limit rather than refused.
    request.max_content_length = MAX_BODY_BYTES + 1
    if len(request.get_data()) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge

    from app.mcp import server  # The SDK is slow to import, and large.

    return server.respond(client, request)


@views.errorhandler(RequestEntityTooLarge)
def _too_large(_error: RequestEntityTooLarge) -> Response:
    return _refuse(413, _("This is too large: a message can be 1 MB."))


def _is_from_here(origin: str | None) -> bool:
    if origin is None:
        return True
    # Behind a proxy the request's own scheme is not the browser's, so only hosts are compared.
    return origin.partition("://")[2] in (request.host, urlsplit(public_url()).netloc)


def _client() -> McpClient | None:
    given = request.authorization
    if not (given and given.type == "bearer" and given.token):
        return None
    if user := credentials.token_owner(given.token):
        return PersonalClient(CallScope(actor_of(user), Caller.CLIENT, CallScene.PERSONAL, "mcp"))
    connection = connections.connection_of_token(given.token)
    return EngineClient(connection.id, connection.workspace_id) if connection else None


def _refuse(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    error = {"code": INVALID_REQUEST, "message": message}
    return make_response(jsonify(jsonrpc="2.0", id=None, error=error), status, headers or {})
