"""A model answers a question by calling tools. It is offered the read-only catalog and no more."""

import json
from dataclasses import dataclass

from app.assistant import recalling, talk
from app.assistant.moves import Turn
from app.assistant.traces import Agent
from app.assistant.understanding import recent
from app.core.db import Json
from app.llm import port, prompts
from app.llm.port import Connection, NoAnswer
from app.llm.problems import Problem
from app.query import calls, snapshots
from app.query.calls import Called
from app.query.catalog import Catalog
from app.query.models import Outcome
from app.query.tools import Scope

MOST_ROUNDS = 3
MOST_CALLS_A_ROUND = 3
_FINAL = (Outcome.REFUSED, Outcome.TIMEOUT, Outcome.ERROR)


@dataclass(frozen=True)
class Rounds:
    words: str
    """What the model said last, if it may be shown."""
    called: list[Called]


def run(turn: Turn, connection: Connection, scope: Scope, catalog: Catalog) -> Rounds:
    """Raises `NoAnswer` only if the model failed before anything was looked up."""
    messages, offered = _opening(turn), [_as_function(t.entry()) for t in catalog.tools.values()]
    called: list[Called] = []
    for _round in range(MOST_ROUNDS):
        try:
            said = port.complete(turn.actor, connection, "query", messages, offered)
        except NoAnswer:
            if called:
                break
            raise
        if not said.tool_calls:
            return Rounds("" if talk.claims_a_write(said.text) else said.text.strip(), called)
        if len(said.tool_calls) > MOST_CALLS_A_ROUND and not called:
            raise NoAnswer(Problem.BAD_ANSWER, "too many calls at once")
        repairing = any(earlier.outcome is Outcome.INVALID for earlier in called)
        messages.append(said.message)
        for wish in said.tool_calls[:MOST_CALLS_A_ROUND]:
            called.append(result := look_up(turn, scope, catalog, wish.name, wish.arguments))
            if result.outcome in _FINAL or (result.outcome is Outcome.INVALID and repairing):
                return Rounds("", called)
            page = result.result and result.result.page
            content = {"outcome": result.outcome, "data": result.problem or page or result.text}
            text = json.dumps(content, ensure_ascii=False)
            messages.append({"role": "tool", "tool_call_id": wish.id, "content": text})
        if len(said.tool_calls) > MOST_CALLS_A_ROUND:
            break
    return Rounds("", called)


def look_up(turn: Turn, scope: Scope, catalog: Catalog, name: str, arguments: Json) -> Called:
    given = name if name in catalog.tools else "unknown_tool"
    with turn.trace.step(Agent.INQUIRER, given) as step:
        called = calls.call(scope, catalog, name, recalling.scoped(turn, catalog, name, arguments))
        step.output = called.result_ref or called.outcome
        step.failure = None if called.result else called.outcome
    return called


def _opening(turn: Turn) -> list[Json]:
    task = snapshots.active_task(turn.conversation.id)
    last = {"tool": task.tool, "arguments": task.conditions} if task else None
    brief = prompts.render("query", now=turn.now, last=last, background=turn.background)
    return [
        {"role": "system", "content": brief},
        *({"role": role, "content": text} for role, text in recent(turn.memory.history)),
        {"role": "user", "content": turn.message.text},
    ]


def _as_function(entry: Json) -> Json:
    function = {key: entry[key] for key in ("name", "description")}
    return {"type": "function", "function": function | {"parameters": entry["inputSchema"]}}
