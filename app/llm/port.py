"""The one way to use a model. Each function gives an answer in time, or raises `NoAnswer`.

Call them outside any transaction.
"""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from app.accounts.actor import Actor
from app.core.db import Json
from app.llm import client, prompts, usage
from app.llm.client import Completion, ModelReply, RequestedCall
from app.llm.connections import Connection, connected
from app.llm.problems import ModelProblem, NoAnswer

__all__ = ["Connection", "NoAnswer", "ask", "connected", "converse"]

M = TypeVar("M", bound=BaseModel)


def ask(
    actor: Actor,
    connection: Connection,
    purpose: str,
    prompt: str,
    answer: type[M],
    *,
    check: Callable[[M], None] | None = None,
    seconds: float | None = None,
    **values: object,
) -> M:
    """Put the question in the template `prompt`, and have a bad answer repaired once.

    `check` raises `ValueError` with words for the model. `seconds`, which is the connection's
    unless given, covers the repair too.
    """
    messages: list[Json] = [
        {"role": "system", "content": prompts.render("json", schema=answer.model_json_schema())},
        {"role": "user", "content": prompts.render(prompt, **values)},
    ]
    deadline = time.monotonic() + (seconds or connection.seconds)
    return _Question(actor, connection, purpose, messages, answer, check, deadline).answer()


def converse(
    actor: Actor,
    connection: Connection,
    purpose: str,
    messages: Sequence[Json],
    answer_type: type[M],
    *,
    tools: Sequence[Json],
    call_tool: Callable[[RequestedCall], str],
    check: Callable[[M], None] | None = None,
    on_text: Callable[[str], None] | None = None,
    rounds: int = 3,
) -> M:
    """As `ask`, but streamed, and the model may first call `tools` in up to `rounds` rounds.

    `messages` is the whole prompt, and `tools` are in OpenAI's form. `call_tool` gets every
    call, whatever its name. `on_text` gets the present call's whole text so far, so it starts
    afresh after a lookup or a repair. Each call has the connection's deadline.
    """
    question = _Question(
        actor, connection, purpose, list(messages), answer_type, check, None, True, on_text
    )
    for _round in range(rounds if tools else 0):
        found = question.attempt(tools)
        if isinstance(found, answer_type):
            return found
        if not isinstance(found, Completion):
            break
        question.messages.append(found.message)
        question.messages += (
            {"role": "tool", "tool_call_id": call.id, "content": call_tool(call)}
            for call in found.tool_calls
        )
    if question.messages[-1]["role"] == "tool":
        question.messages.append({"role": "user", "content": prompts.render("no_more_tools")})
    return question.answer()


@dataclass
class _Question(Generic[M]):
    actor: Actor
    connection: Connection
    purpose: str
    messages: list[Json]
    answer_type: type[M]
    check: Callable[[M], None] | None
    deadline: float | None
    is_streamed: bool = False
    on_text: Callable[[str], None] | None = None
    _is_repair: bool = field(default=False, init=False)

    def answer(self) -> M:
        while not isinstance(found := self.attempt(), self.answer_type):
            pass
        return found

    def attempt(self, tools: Sequence[Json] = ()) -> M | Completion | None:
        """One call: the answer, or calls of `tools`, or None when a repair has been asked for."""
        try:
            with usage.recorded(self.actor, self.connection, self.purpose) as reply:
                self._call(reply, tools)
                return self._parse(reply, tools)
        except NoAnswer as failure:
            if failure.problem is not ModelProblem.BAD_ANSWER or self._is_repair:
                raise
        self._is_repair = True
        return None

    def _call(self, reply: ModelReply, tools: Sequence[Json]) -> None:
        request: Json = {"messages": self.messages, "stream": self.is_streamed}
        request["tools"] = list(tools) or None
        # Local servers hold the text to the format, which leaves no way to call a tool.
        if not tools or "tools" in self.connection.adjustments:
            request["response_format"] = {"type": "json_object"}
        deadline, shown = self.deadline or time.monotonic() + self.connection.seconds, ""
        for _event in client.exchange(self.connection, request, reply, deadline):
            if self.on_text and (text := reply.text) != shown:
                self.on_text(shown := text)

    def _parse(self, reply: ModelReply, tools: Sequence[Json]) -> M | Completion:
        if reply.has_calls and not tools:
            raise NoAnswer(ModelProblem.CALLED_A_TOOL)
        if reply.is_cut:
            raise NoAnswer(ModelProblem.CUT_OFF)
        try:
            if reply.has_calls:
                return _calls_in(reply, len(self.messages))
            found = self.answer_type.model_validate_json(_json_in(reply.text))
            if self.check:
                self.check(found)
        except ValueError as error:
            repair = prompts.render("repair", fault=_fault(error))
            self.messages.append({"role": "assistant", "content": reply.text or "(nothing)"})
            self.messages.append({"role": "user", "content": repair})
            raise NoAnswer(ModelProblem.BAD_ANSWER) from None
        return found


def _calls_in(reply: ModelReply, place: int) -> Completion:
    try:
        return reply.completion(place)
    except NoAnswer:
        raise ValueError("a tool call lacks a name, or its arguments are not JSON") from None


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
