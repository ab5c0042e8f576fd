"""One exchange with an OpenAI-compatible server: the request, its retries, and the reply."""

import json
import random
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pydantic import BaseModel, Field, JsonValue, ValidationError

from app.core import outbound
from app.core.db import Json
from app.core.outbound import CallFailed, Fault
from app.core.shapes import json_object
from app.llm import connections
from app.llm.connections import ENDPOINT, Connection
from app.llm.problems import ModelProblem, NoAnswer, refusal

_OPEN, _CLOSE = "<think>", "</think>"
_MOST_TOKENS = 10**9
# Servers have many words for a normal end, so it is the bad ends that are listed.
_BAD_ENDS = {
    "content_filter": ModelProblem.FILTERED,
    "sensitive": ModelProblem.FILTERED,
    "model_context_window_exceeded": ModelProblem.TOO_LONG,
    "insufficient_system_resource": ModelProblem.BROKEN_OFF,
    "network_error": ModelProblem.BROKEN_OFF,
    "abort": ModelProblem.BROKEN_OFF,
    "aborted": ModelProblem.BROKEN_OFF,
    "error": ModelProblem.BROKEN_OFF,
}

MAX_BYTES = 4 * 1024 * 1024
RETRIES = 2
FIRST_PAUSE_SECONDS = 0.5

# The fields that a request can do without, and how a refusal names each. Any other extra field
# may be a rule of the admin's, such as where data may go, so it is never dropped.
_OPTIONAL = {
    "response_format": r"response.?format|json.?(object|mode)",
    "max_tokens": r"max.?tokens",
    "max_completion_tokens": r"max.?completion.?tokens",
    "temperature": r"temperature",
    "stream_options": r"stream.?options|include.?usage",
    "reasoning_effort": r"reasoning.?effort|think",
    "enable_thinking": r"enable.?thinking",
    "thinking": r"thinking|思考",
    "chat_template_kwargs": r"chat.?template.?kwargs",
    "tools": (
        r"(support|unknown|unrecognized).{0,40}\b(tools?|function.?call)"
        r"|\b(tools?|function.?call).{0,40}(not.{0,10}support|unsupported|requires --|with stream)"
    ),
}

_PROBLEMS = {
    Fault.BAD_URL: ModelProblem.UNREACHABLE,
    Fault.UNREACHABLE: ModelProblem.UNREACHABLE,
    Fault.NOT_ALLOWED: ModelProblem.NOT_ALLOWED,
    Fault.BAD_TLS: ModelProblem.BAD_TLS,
    Fault.TIMED_OUT: ModelProblem.TIMED_OUT,
    Fault.TOO_LARGE: ModelProblem.STRANGE_REPLY,
}


@dataclass(frozen=True)
class RequestedCall:
    id: str
    name: str
    arguments: Json


@dataclass(frozen=True)
class Completion:
    """A reply that calls tools."""

    tool_calls: tuple[RequestedCall, ...]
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


class TokenCount(BaseModel):
    prompt_tokens: int | None = Field(default=None, ge=0, le=_MOST_TOKENS)
    completion_tokens: int | None = Field(default=None, ge=0, le=_MOST_TOKENS)


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: TokenCount | None = None
    error: JsonValue = None


@dataclass
class _Call:
    index: int | None
    id: str
    name: str = ""
    arguments: str = ""


@dataclass
class ModelReply:
    tokens: TokenCount = field(default_factory=TokenCount)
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
            raise NoAnswer(ModelProblem.CUT_OFF)
        if not self._has_choice:
            raise NoAnswer(ModelProblem.STRANGE_REPLY)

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
        """A call with no id is given one from `place`, so equal prompts make equal requests."""
        calls = tuple(_finished(one, f"call_{place}_{n}") for n, one in enumerate(self._calls))
        message: Json = {"role": "assistant", "content": self.text}
        if self._reasoning:
            message["reasoning_content"] = self._reasoning
        return Completion(calls, message | {"tool_calls": [_as_sent(call) for call in calls]})

    def take(self, data: str) -> None:
        try:
            chunk = _Chunk.model_validate_json(data)
        except ValidationError:
            raise NoAnswer(ModelProblem.STRANGE_REPLY) from None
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
        is_named_anew = function.name and not part.id
        if call is None or (is_named_anew and json_object(call.arguments) is not None):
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


def _finished(call: _Call, spare_id: str) -> RequestedCall:
    arguments = json_object(call.arguments.strip() or "{}")
    if arguments is None or not call.name:
        raise NoAnswer(ModelProblem.BAD_ANSWER)
    return RequestedCall(call.id or spare_id, call.name, arguments)


def _as_sent(call: RequestedCall) -> Json:
    function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function}


def exchange(
    connection: Connection, request: Json, reply: ModelReply, deadline: float
) -> Iterator[None]:
    """Fill `reply`, pausing whenever it grows. `deadline` is by `time.monotonic()`."""
    retries, begun, adjustments = 0, False, connection.adjustments
    while True:
        body = _body(connection, request, adjustments)
        try:
            for _event in _post(connection, body, reply, deadline):
                begun = True
                yield
            break
        except NoAnswer as failure:
            if begun:
                raise
            if change := _adjustment(failure, body, adjustments):
                adjustments = adjustments | change
                continue
            backoff = FIRST_PAUSE_SECONDS * 2**retries * random.uniform(0.5, 1)
            pause = failure.after_seconds or backoff
            has_time = time.monotonic() + pause < deadline
            if not (failure.problem is ModelProblem.BUSY and retries < RETRIES and has_time):
                raise
            retries += 1
            time.sleep(pause)
    # Only now is it known that the field was the cause.
    if adjustments != connection.adjustments:
        connections.learn(connection, adjustments=adjustments)


def _body(connection: Connection, request: Json, adjustments: Json) -> Json:
    body: Json = {"max_tokens": connection.answer_tokens, "temperature": 0}
    if request["stream"]:
        body["stream_options"] = {"include_usage": True}
    body |= request | connection.extra_body
    body |= {name: value for name, value in request.items() if name != "response_format"}
    if "max_tokens" in adjustments:
        body.setdefault("max_completion_tokens", body["max_tokens"])
    body |= adjustments | {"model": connection.model}
    return {name: value for name, value in body.items() if value is not None}


def _adjustment(failure: NoAnswer, body: Json, made: Json) -> Json:
    """A change that may get a refused request through. No field is changed twice."""
    untried = [name for name in _OPTIONAL if name in body and name not in made]
    if failure.problem is ModelProblem.TOO_LONG:
        # The room that is asked for the answer counts too.
        limits = dict.fromkeys(("max_tokens", "max_completion_tokens"))
        return limits if limits.keys() & body.keys() else {}
    if failure.problem not in (
        ModelProblem.REFUSED,
        ModelProblem.NO_JSON_MODE,
        ModelProblem.SERVER_ERROR,
    ):
        return {}
    named = [name for name in untried if re.search(_OPTIONAL[name], failure.said, re.I)]
    blames_reasoning = "reasoning_effort" in failure.said and "reasoning_effort" not in made
    if "tools" in named and blames_reasoning and body.get("reasoning_effort") != "none":
        return {"reasoning_effort": "none"}
    return dict.fromkeys(named[:1])


def _post(connection: Connection, body: Json, reply: ModelReply, deadline: float) -> Iterator[None]:
    url, seconds = connection.base_url + ENDPOINT, deadline - time.monotonic()
    with posted(connection, url, json.dumps(body).encode(), seconds) as response:
        if response.status != 200:
            failure = refusal(response.status, response.read().decode(errors="replace"))
            failure.after_seconds = response.retry_after
            raise failure
        yield from reply.read(response.chunks())


@contextmanager
def posted(
    connection: Connection, url: str, body: bytes, seconds: float
) -> Iterator[outbound.HttpReply]:
    """Post JSON with the connection's key. A network fault becomes `NoAnswer`."""
    headers = {"Content-Type": "application/json"}
    if key := connection.key():
        headers["Authorization"] = f"Bearer {key}"
    if seconds <= 0:
        raise NoAnswer(ModelProblem.TIMED_OUT)
    try:
        with outbound.call(
            "POST",
            url,
            trusted=connection.trusted,
            seconds=seconds,
            max_bytes=MAX_BYTES,
            headers=headers,
            body=body,
        ) as response:
            yield response
    except CallFailed as failure:
        raise NoAnswer(_PROBLEMS[failure.fault]) from None
