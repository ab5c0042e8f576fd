"""The one way to use a model. Each function gives an answer in time, or raises `NoAnswer`.

Call them outside any transaction.
"""

import json
import time
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from app.accounts.actor import Actor
from app.core.db import Json
from app.llm import client, prompts, usage
from app.llm.connections import Connection, connected
from app.llm.problems import NoAnswer, Problem
from app.llm.replies import Completion, ToolCall

__all__ = [
    "Completion",
    "Connection",
    "NoAnswer",
    "ToolCall",
    "ask",
    "complete",
    "connected",
    "stream",
]

M = TypeVar("M", bound=BaseModel)

# A turn asks at most four questions, or one and then talks, and must end within a minute.
ASK_SECONDS = 12
TALK_SECONDS = 30


def ask(
    actor: Actor,
    connection: Connection,
    purpose: str,
    prompt: str,
    answer: type[M],
    *,
    check: Callable[[M], None] | None = None,
    seconds: float = ASK_SECONDS,
    **values: object,
) -> M:
    """Put the question in the template `prompt`, and have a bad answer repaired once.

    `check` raises `ValueError` with words for the model. `seconds` covers the repair too.
    """
    deadline = time.monotonic() + seconds
    messages: list[Json] = [
        {"role": "system", "content": prompts.render("json", schema=answer.model_json_schema())},
        {"role": "user", "content": prompts.render(prompt, **values)},
    ]

    def attempt() -> M:
        with usage.recorded(actor, connection, purpose) as reply:
            request = {"messages": messages, "stream": False}
            list(client.exchange(connection, request, reply, deadline, as_json=True))
            if reply.has_calls:
                raise NoAnswer(Problem.CALLED_A_TOOL)
            if reply.is_cut:
                raise NoAnswer(Problem.CUT_OFF)
            try:
                found = answer.model_validate_json(_json_in(reply.text))
                if check:
                    check(found)
            except ValueError as error:
                repair = prompts.render("repair", fault=_fault(error))
                messages.append({"role": "assistant", "content": reply.text or "(nothing)"})
                messages.append({"role": "user", "content": repair})
                raise NoAnswer(Problem.BAD_ANSWER) from None
            return found

    try:
        return attempt()
    except NoAnswer as failure:
        if failure.problem is not Problem.BAD_ANSWER:
            raise
    return attempt()


def stream(
    actor: Actor,
    connection: Connection,
    purpose: str,
    messages: Sequence[Json],
    *,
    seconds: float = TALK_SECONDS,
) -> Generator[str, None, None]:
    """Yield the whole text so far, not pieces: a late "</think>" takes back what came before."""
    deadline, shown = time.monotonic() + seconds, ""
    with usage.recorded(actor, connection, purpose) as reply:
        request = {"messages": messages, "stream": True}
        for _event in client.exchange(connection, request, reply, deadline):
            if reply.text != shown:
                yield (shown := reply.text)
        if not reply.text:
            raise NoAnswer(Problem.CUT_OFF if reply.is_cut else Problem.BAD_ANSWER)
    last = reply.text + ("…" if reply.is_cut else "")
    if last != shown:
        yield last


def complete(
    actor: Actor,
    connection: Connection,
    purpose: str,
    messages: Sequence[Json],
    tools: Sequence[Json] = (),
    *,
    seconds: float = ASK_SECONDS,
) -> Completion:
    """One round in which the model may call `tools`, which are in OpenAI's form."""
    with usage.recorded(actor, connection, purpose) as reply:
        request = {"messages": messages, "stream": True, "tools": tools or None}
        list(client.exchange(connection, request, reply, time.monotonic() + seconds))
        return reply.completion()


def _json_in(text: str) -> str:
    """The first object, without the fences or the chatter around it."""
    start = text.find("{")
    try:
        _value, end = json.JSONDecoder().raw_decode(text, max(start, 0))
    except (ValueError, RecursionError):
        raise ValueError("it is not a JSON object") from None
    return text[max(start, 0) : end]


def _fault(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
