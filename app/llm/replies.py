"""Putting a reply together, whether it comes whole or in chunks."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel, Field, JsonValue, ValidationError

from app.core.db import Json
from app.llm.problems import NoAnswer, Problem, refusal

_OPEN, _CLOSE = "<think>", "</think>"
_MOST_TOKENS = 10**9
# Servers have many words for a normal end, so it is the bad ends that are listed.
_BAD_ENDS = {
    "content_filter": Problem.FILTERED,
    "sensitive": Problem.FILTERED,
    "model_context_window_exceeded": Problem.TOO_LONG,
    "insufficient_system_resource": Problem.BROKEN_OFF,
    "network_error": Problem.BROKEN_OFF,
    "abort": Problem.BROKEN_OFF,
    "aborted": Problem.BROKEN_OFF,
    "error": Problem.BROKEN_OFF,
}


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Json


@dataclass(frozen=True)
class Completion:
    text: str
    tool_calls: tuple[ToolCall, ...]
    message: Json
    """To append before the tools' results. It holds the reasoning that DeepSeek wants back."""


class _Function(BaseModel):
    name: str | None = None
    arguments: str | Json | None = None


class _CallPart(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Delta(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    tool_calls: list[_CallPart] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    message: _Delta | None = None
    finish_reason: str | None = None


class Tokens(BaseModel):
    prompt_tokens: int | None = Field(default=None, ge=0, le=_MOST_TOKENS)
    completion_tokens: int | None = Field(default=None, ge=0, le=_MOST_TOKENS)


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: Tokens | None = None
    error: JsonValue = None


@dataclass
class _Call:
    index: int | None
    id: str
    name: str = ""
    arguments: str = ""


@dataclass
class Reply:
    tokens: Tokens = field(default_factory=Tokens)
    _content: str = ""
    _reasoning: str = ""
    _calls: list[_Call] = field(default_factory=list)
    _finish: str | None = None
    _has_choice: bool = False

    def read(self, body: Iterable[bytes]) -> Iterator[None]:
        """Take in the body, pausing after each event. Servers mislabel it, so lines decide."""
        whole, done = [], False
        for line in lines_of(body):
            if line.startswith("data:"):
                data = line.removeprefix("data:").strip()
                if done := data == "[DONE]":
                    break
                if data:
                    self.take(data)
                    yield
            elif line and not line.startswith((":", "event:", "id:", "retry:")):
                whole.append(line)
        if whole and not self._has_choice:
            self.take("\n".join(whole))
        elif self._has_choice and not (done or self._finish):
            raise NoAnswer(Problem.CUT_OFF)
        if not self._has_choice:
            raise NoAnswer(Problem.STRANGE_REPLY)

    @property
    def text(self) -> str:
        """What has been said so far, without reasoning."""
        text = re.sub(f"{_OPEN}.*?({_CLOSE}|$)", "", self._content, flags=re.S)
        # Some chat templates open the tag in the prompt, so only its end is seen.
        text = text.rpartition(_CLOSE)[2]
        start = text.rfind("<")
        if start >= 0 and any(tag.startswith(text[start:]) for tag in (_OPEN, _CLOSE)):
            text = text[:start]
        return text.replace("\x00", "").strip()

    @property
    def is_cut(self) -> bool:
        return self._finish == "length"

    @property
    def has_calls(self) -> bool:
        return bool(self._calls)

    @property
    def is_finished(self) -> bool:
        return self._finish is not None

    def completion(self, place: int) -> Completion:
        """Calls with no id are named by their `place` in the talk, so that requests repeat."""
        if self.is_cut:
            raise NoAnswer(Problem.CUT_OFF)
        calls = tuple(_finished(one, f"call_{place}_{n}") for n, one in enumerate(self._calls))
        if not (calls or self.text):
            raise NoAnswer(Problem.BAD_ANSWER)
        message: Json = {"role": "assistant", "content": self.text}
        if self._reasoning:
            message["reasoning_content"] = self._reasoning
        if calls:
            message["tool_calls"] = [_as_sent(call) for call in calls]
        return Completion(self.text, calls, message)

    def take(self, data: str) -> None:
        try:
            chunk = _Chunk.model_validate_json(data)
        except ValidationError:
            raise NoAnswer(Problem.STRANGE_REPLY) from None
        if chunk.error:
            raise refusal(200, json.dumps(chunk.error, ensure_ascii=False))
        self.tokens = chunk.usage or self.tokens
        if not chunk.choices:
            return
        choice = chunk.choices[0]
        if choice.finish_reason in _BAD_ENDS:
            raise NoAnswer(_BAD_ENDS[choice.finish_reason], choice.finish_reason)
        delta = choice.delta or choice.message or _Delta()
        self._has_choice, self._finish = True, choice.finish_reason or self._finish
        self._content += delta.content or ""
        self._reasoning += delta.reasoning_content or delta.reasoning or ""
        for part in delta.tool_calls or ():
            self._take_call(part)

    def _take_call(self, part: _CallPart) -> None:
        function = part.function or _Function()
        call = self._continued_by(part)
        # With neither ids nor indexes to go by, a name after whole arguments is the next call.
        if call is None or (function.name and not part.id and _is_whole(call.arguments)):
            call = _Call(part.index, part.id or "")
            self._calls.append(call)
        call.name = function.name or call.name
        more = function.arguments
        call.arguments += json.dumps(more) if isinstance(more, dict) else more or ""

    def _continued_by(self, part: _CallPart) -> _Call | None:
        latest_first = reversed(self._calls)
        if part.id:
            return next((call for call in latest_first if call.id == part.id), None)
        return next((call for call in latest_first if part.index in (None, call.index)), None)


def lines_of(body: Iterable[bytes]) -> Iterator[str]:
    """Split before decoding: a chunk may end inside a character, but a line cannot."""
    rest = b""
    for chunk in body:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (line.decode("utf-8-sig", "replace").strip() for line in lines)
    yield rest.decode("utf-8-sig", "replace").strip()


def _object(text: str) -> Json | None:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def _is_whole(arguments: str) -> bool:
    return _object(arguments) is not None


def _finished(call: _Call, spare_id: str) -> ToolCall:
    arguments = _object(call.arguments.strip() or "{}")
    if arguments is None or not call.name:
        raise NoAnswer(Problem.BAD_ANSWER)
    return ToolCall(call.id or spare_id, call.name, arguments)


def _as_sent(call: ToolCall) -> Json:
    function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function}
