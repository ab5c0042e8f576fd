"""The two holders of a token: a person's own client, and a FastGPT connection."""

from dataclasses import dataclass, replace

from sqlalchemy import func, select

from app.accounts import tokens
from app.accounts.actor import actor_of
from app.core import audit, clock
from app.core.db import Json, db, transaction
from app.core.errors import Forbidden
from app.core.i18n import _, addressing
from app.core.logs import tracing
from app.core.shapes import is_storable
from app.llm import fastgpt
from app.query import calls, grants
from app.query.calls import Called
from app.query.catalog import catalog_for, registry
from app.query.models import Call, Outcome
from app.query.tools import Caller, Risk, Scene, Scope, Tool

CALLS_PER_GRANT = 8
GRANT = "grant"
_GRANT_SCHEMA = {"type": "string", "description": "The grant of this turn, exactly as given."}


@dataclass(frozen=True)
class Answer:
    called: Called
    trace_id: str | None = None

    @property
    def is_error(self) -> bool:
        return self.called.outcome not in (Outcome.OK, Outcome.EMPTY)

    @property
    def text(self) -> str:
        trace = self.trace_id and f"trace_id: {self.trace_id}"
        return "\n".join(filter(None, (self.called.text, self.called.problem, trace)))

    @property
    def data(self) -> Json:
        result = self.called.result
        return {
            "outcome": self.called.outcome.value,
            "items": [item.model_dump(mode="json") for item in result.items] if result else [],
            "has_more": bool(result and result.has_more),
            "result_ref": self.called.result_ref,
            "problem": self.called.problem,
            **(result.page if result and result.page else {}),
        }


@dataclass(frozen=True)
class Person:
    scope: Scope

    def tools(self) -> list[Tool]:
        with addressing(self.scope.actor.reader):
            return list(catalog_for(self.scope).tools.values())

    def call(self, name: str, arguments: Json) -> Answer:
        with addressing(self.scope.actor.reader):
            return Answer(calls.call(self.scope, catalog_for(self.scope), name, arguments))


@dataclass(frozen=True)
class Engine:
    """Its token names no user, so each call brings a grant that does."""

    connection_id: str
    workspace_id: str

    def tools(self) -> list[Tool]:
        return [
            _with_grant(tool)
            for tool in sorted(registry(self.workspace_id), key=lambda tool: tool.name)
            if tool.risk is Risk.READ_ONLY and Caller.FASTGPT in tool.agents
        ]

    def call(self, name: str, arguments: Json) -> Answer:
        given = dict(arguments)
        try:
            granted = self._redeem(given.pop(GRANT, None))
        except Forbidden:
            problem = f"{GRANT}: It is missing, has expired, or was not given to this connection."
            return Answer(self._refuse(None, name, "no_grant", problem))
        scope, trace = granted.scope, granted.trace_id
        with tracing(trace), clock.pretend(granted.mock_now), addressing(scope.actor.reader):
            if _calls_in(trace) >= CALLS_PER_GRANT:
                problem = f"{GRANT}: Its calls are used up. Answer with what you have."
                return Answer(self._refuse(scope.actor.user_id, name, "used_up", problem), trace)
            return Answer(calls.call(scope, catalog_for(scope), name, given), trace)

    def _redeem(self, grant: object) -> grants.Granted:
        if not (isinstance(grant, str) and is_storable(grant)):
            raise Forbidden
        return grants.redeem(grant, self.connection_id)

    def _refuse(self, user_id: str | None, name: str, reason: str, problem: str) -> Called:
        detail = {"tool": ascii(name[:80]), "reason": reason}
        with transaction():
            audit.record(self.workspace_id, user_id, "tool.refused", self.connection_id, **detail)
        text = _("I cannot look that up just now. Please ask again.")
        return Called(Outcome.REFUSED, text, problem=problem)


Holder = Person | Engine


def holder_of(token: str) -> Holder | None:
    if user := tokens.owner(token):
        return Person(Scope(actor_of(user), Caller.CLIENT, Scene.PERSONAL, "mcp"))
    if connection := fastgpt.connection_of_token(token):
        return Engine(connection.id, connection.workspace_id)
    return None


def _with_grant(tool: Tool) -> Tool:
    schema = tool.input_schema
    added = {
        "properties": {**schema.get("properties", {}), GRANT: _GRANT_SCHEMA},
        "required": list(dict.fromkeys([*schema.get("required", ()), GRANT])),
    }
    return replace(tool, input_schema=schema | added)


def _calls_in(trace: str) -> int:
    return db.session.scalar(select(func.count()).where(Call.trace_id == trace)) or 0
