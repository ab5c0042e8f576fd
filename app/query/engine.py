"""FastGPT as the engine that answers questions. It never routes, and never fills in a command."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from sqlalchemy import select

from app.accounts.actor import Actor
from app.conversations import copies
from app.core import clock
from app.core.db import Json, db
from app.core.logs import trace_id, tracing
from app.llm import connections, fastgpt_client
from app.llm.connections import Connection
from app.llm.fastgpt_events import Transcript
from app.llm.models import Kind
from app.llm.problems import NoAnswer, Problem
from app.query import grants, snapshots
from app.query.engine_verdicts import Status, verdict_of
from app.query.models import Call, Outcome
from app.query.tools import Caller, Scope

_TOKEN_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-"
_TELLING_LENGTH = 12
_LONG_WORD = re.compile(rf"[{_TOKEN_LETTERS}]{{{_TELLING_LENGTH},}}")


@dataclass(frozen=True)
class Engine:
    connection: Connection
    uses_tools: bool


@dataclass(frozen=True)
class Answer:
    text: str
    tools: list[str]
    """The tools that ran for it, by our own records and not by FastGPT's word."""


def connected(actor: Actor) -> Engine | None:
    connection = connections.connected(actor, Kind.FASTGPT)
    if connection is None:
        return None
    return Engine(connection, verdict_of(connection.gate).status is Status.PASSED)


def ask(
    engine: Engine,
    scope: Scope,
    history: Sequence[tuple[str, str]],
    text: str,
    on_text: Callable[[str], None],
    *,
    purpose: str = "question",
    transcript: Transcript | None = None,
) -> Answer:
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
        events = fastgpt_client.stream(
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
        raise NoAnswer(Problem.BAD_ANSWER)
    if whole != shown:
        on_text(whole)
    if scope.conversation_id:
        # Its lookups ran in another process, so only their snapshots say what they quoted.
        copies.quoted(snapshots.of_trace(scope.conversation_id))
    ran = (call.tool for call in calls_of(trace) if call.outcome is not Outcome.REFUSED)
    return Answer(whole, list(dict.fromkeys(ran)))


def calls_of(trace: str) -> list[Call]:
    made = select(Call).filter_by(trace_id=trace, agent=Caller.FASTGPT.value)
    return list(db.session.scalars(made.order_by(Call.at)))


def _variables(engine: Engine, scope: Scope) -> dict[str, str]:
    today = clock.now().astimezone(scope.actor.zone).date()
    variables = {"trace_id": trace_id(), "date": today.isoformat()}
    if engine.uses_tools:
        variables["grant"] = grants.issue(
            replace(scope, agent=Caller.FASTGPT), engine.connection.id
        )
    return variables


def _cleaned(text: str, grant: str, trace: str) -> str:
    """Without the grant or any telling piece of it, and without the tools' trace line."""

    def unless_secret(word: re.Match[str]) -> str:
        starts = range(len(word[0]) - _TELLING_LENGTH + 1)
        is_secret = any(word[0][at : at + _TELLING_LENGTH] in grant for at in starts)
        return "…" if is_secret else word[0]

    text = re.sub(rf"\s*trace_id:\s*({re.escape(trace)}|$)", "", text)
    return _LONG_WORD.sub(unless_secret, text).strip()
