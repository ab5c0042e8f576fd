"""One exchange with an OpenAI-compatible server, retries included, inside one deadline."""

import json
import random
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from app.core import outbound
from app.core.db import Json
from app.core.outbound import CallFailed, Fault
from app.llm import connections
from app.llm.connections import Connection
from app.llm.fields import ENDPOINT
from app.llm.problems import NoAnswer, Problem, refusal
from app.llm.replies import Reply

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
    Fault.BAD_URL: Problem.UNREACHABLE,
    Fault.UNREACHABLE: Problem.UNREACHABLE,
    Fault.NOT_ALLOWED: Problem.NOT_ALLOWED,
    Fault.BAD_TLS: Problem.BAD_TLS,
    Fault.TIMED_OUT: Problem.TIMED_OUT,
    Fault.TOO_LARGE: Problem.STRANGE_REPLY,
}


def exchange(
    connection: Connection, request: Json, reply: Reply, deadline: float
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
            if not (failure.problem is Problem.BUSY and retries < RETRIES and has_time):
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
    if failure.problem is Problem.TOO_LONG:
        # The room that is asked for the answer counts too.
        limits = dict.fromkeys(("max_tokens", "max_completion_tokens"))
        return limits if limits.keys() & body.keys() else {}
    if failure.problem not in (Problem.REFUSED, Problem.NO_JSON_MODE, Problem.SERVER_ERROR):
        return {}
    named = [name for name in untried if re.search(_OPTIONAL[name], failure.said, re.I)]
    blames_reasoning = "reasoning_effort" in failure.said and "reasoning_effort" not in made
    if "tools" in named and blames_reasoning and body.get("reasoning_effort") != "none":
        return {"reasoning_effort": "none"}
    return dict.fromkeys(named[:1])


def _post(connection: Connection, body: Json, reply: Reply, deadline: float) -> Iterator[None]:
    url, seconds = connection.base_url + ENDPOINT, deadline - time.monotonic()
    with posted(connection, url, json.dumps(body).encode(), seconds) as response:
        if response.status != 200:
            raise _refusal(response)
        yield from reply.read(response.chunks())


@contextmanager
def posted(
    connection: Connection, url: str, body: bytes, seconds: float
) -> Iterator[outbound.HttpReply]:
    """Post JSON with the connection's key. A fault of the line becomes `NoAnswer`."""
    headers = {"Content-Type": "application/json"}
    if key := connection.key():
        headers["Authorization"] = f"Bearer {key}"
    if seconds <= 0:
        raise NoAnswer(Problem.TIMED_OUT)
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


def _refusal(response: outbound.HttpReply) -> NoAnswer:
    failure = refusal(response.status, response.read().decode(errors="replace"))
    wait = response.headers.get("Retry-After", "")
    failure.after_seconds = float(wait) if wait.isdecimal() else 0
    return failure
