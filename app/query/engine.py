"""FastGPT as the engine that answers questions, and the grants that let it call our tools."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta

from itsdangerous import BadData, URLSafeTimedSerializer
from pydantic import AwareDatetime, BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor, actor_of, load
from app.accounts.models import User
from app.conversations import provenance
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import Json, db
from app.core.errors import Forbidden
from app.core.logs import trace_id, tracing
from app.core.secrets import derive
from app.llm import connections, fastgpt
from app.llm.connections import Connection
from app.llm.fastgpt import Transcript
from app.llm.models import ConnectionKind
from app.llm.problems import ModelProblem, NoAnswer
from app.query import snapshots
from app.query.catalog import Caller, CallScene, CallScope
from app.query.models import CallOutcome, ToolCall

GRANT_LASTS = timedelta(minutes=2)
CHECK_PASSED = "passed"
"""The status that `connection_check` stores on a connection which may use tools."""

_TOKEN_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-"
_SECRET_LENGTH = 12
_LONG_WORD = re.compile(rf"[{_TOKEN_LETTERS}]{{{_SECRET_LENGTH},}}")


@dataclass(frozen=True)
class Engine:
    connection: Connection
    uses_tools: bool


@dataclass(frozen=True)
class EngineAnswer:
    text: str
    tools: list[str]
    """The tools that ran for it, by our own records and not by FastGPT's word."""


def connected(actor: Actor) -> Engine | None:
    connection = connections.connected(actor, ConnectionKind.FASTGPT)
    if connection is None:
        return None
    return Engine(connection, (connection.gate or {}).get("status") == CHECK_PASSED)


def ask(
    engine: Engine,
    scope: CallScope,
    history: Sequence[tuple[str, str]],
    text: str,
    on_text: Callable[[str], None],
    *,
    purpose: str = "question",
    transcript: Transcript | None = None,
) -> EngineAnswer:
    """`history` is (role, text), oldest first. `on_text` gets the whole text so far.

    Raises `NoAnswer`. Call it outside any transaction.
    """
    transcript, trace, shown = transcript or Transcript(), trace_id(), ""
    messages: list[Json] = [
        {"role": role, "content": said} for role, said in (*history, ("user", text))
    ]
    with tracing(trace):
        variables = _variables(engine, scope)
        grant = variables.get("grant", "")
        events = fastgpt.stream(
            scope.actor,
            engine.connection,
            purpose,
            messages,
            variables,
            transcript,
            scope.conversation_id,
        )
        with closing(events):
            for _event in events:
                # The last word may be the beginning of the grant, so it waits for its end.
                so_far = _cleaned(transcript.text.rstrip(_TOKEN_LETTERS), grant, trace)
                if so_far != shown:
                    on_text(shown := so_far)
    whole = _cleaned(transcript.text, grant, trace)
    if not whole:
        raise NoAnswer(ModelProblem.BAD_ANSWER)
    if whole != shown:
        on_text(whole)
    if scope.conversation_id:
        # Its lookups ran in another process, so only their snapshots say what they quoted.
        provenance.quoted(snapshots.of_trace(scope.conversation_id))
    ran = (call.tool for call in calls_of(trace) if call.outcome is not CallOutcome.REFUSED)
    return EngineAnswer(whole, list(dict.fromkeys(ran)))


def calls_of(trace: str) -> list[ToolCall]:
    made = select(ToolCall).filter_by(trace_id=trace, agent=Caller.FASTGPT.value)
    return list(db.session.scalars(made.order_by(ToolCall.at)))


def _variables(engine: Engine, scope: CallScope) -> dict[str, str]:
    today = clock.now().astimezone(scope.actor.zone).date()
    variables = {"trace_id": trace_id(), "date": today.isoformat()}
    if engine.uses_tools:
        variables["grant"] = issue_grant(replace(scope, agent=Caller.FASTGPT), engine.connection.id)
    return variables


def _cleaned(text: str, grant: str, trace: str) -> str:
    """Without the grant or any long piece of it, and without the tools' trace line."""

    def unless_secret(word: re.Match[str]) -> str:
        starts = range(len(word[0]) - _SECRET_LENGTH + 1)
        is_secret = any(word[0][at : at + _SECRET_LENGTH] in grant for at in starts)
        return "…" if is_secret else word[0]

    text = re.sub(rf"\s*trace_id:\s*({re.escape(trace)}|$)", "", text)
    return _LONG_WORD.sub(unless_secret, text).strip()


class ToolGrant(BaseModel):
    """An engine's short-lived permission to call tools for one person, in one turn."""

    connection_id: str
    user_id: str
    scene: CallScene
    terminal: str
    conversation_id: str | None
    trace_id: str
    mock_now: AwareDatetime | None


def issue_grant(scope: CallScope, connection_id: str) -> str:
    terms = ToolGrant(
        connection_id=connection_id,
        user_id=scope.actor.user_id,
        scene=scope.scene,
        terminal=scope.terminal,
        conversation_id=scope.conversation_id,
        trace_id=trace_id(),
        mock_now=clock.mocked(),
    )
    return _signer().dumps(terms.model_dump(mode="json"))


def redeem_grant(grant: str, connection_id: str) -> tuple[CallScope, ToolGrant]:
    """Access is judged anew, and only the connection that the grant was given to can use it."""
    try:
        terms = ToolGrant.model_validate(
            _signer().loads(grant, max_age=int(GRANT_LASTS.total_seconds()))
        )
    except BadData:
        raise Forbidden from None
    user = db.session.get(User, terms.user_id)
    if user is None or terms.connection_id != connection_id:
        raise Forbidden
    actor = actor_of(user)
    if terms.conversation_id:
        space_id = load(actor, Conversation, terms.conversation_id).space_id
        actor = actor.within(space_id) if terms.scene is CallScene.PROJECT else actor
    scope = CallScope(actor, Caller.FASTGPT, terms.scene, terms.terminal, terms.conversation_id)
    return scope, terms


def _signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(derive("tool grants"))
