"""One exchange with an OpenAI-compatible server, retries included, inside one deadline."""

import json
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

from app.core import outbound
from app.core.db import Json
from app.core.outbound import CallFailed, Fault
from app.llm import connections
from app.llm.connections import Connection
from app.llm.fields import ENDPOINT
from app.llm.problems import NoAnswer, Problem, diagnose
from app.llm.replies import Reply

MAX_TOKENS = 1024
MAX_BYTES = 4 * 1024 * 1024
RETRIES = 2
FIRST_PAUSE_SECONDS = 0.5

_PROBLEMS = {
    Fault.BAD_URL: Problem.UNREACHABLE,
    Fault.UNREACHABLE: Problem.UNREACHABLE,
    Fault.NOT_ALLOWED: Problem.NOT_ALLOWED,
    Fault.BAD_TLS: Problem.BAD_TLS,
    Fault.TIMED_OUT: Problem.TIMED_OUT,
    Fault.TOO_LARGE: Problem.STRANGE_REPLY,
}


def exchange(
    connection: Connection, request: Json, reply: Reply, deadline: float, *, as_json: bool = False
) -> Iterator[None]:
    """Fill `reply`, pausing whenever it grows. `deadline` is by `time.monotonic()`."""
    retries, begun = 0, False
    while True:
        json_mode = as_json and connection.takes_json_mode
        try:
            for _event in _post(connection, _body(connection, request, json_mode), reply, deadline):
                begun = True
                yield
            return
        except NoAnswer as failure:
            if begun:
                raise
            if json_mode and failure.problem is Problem.NO_JSON_MODE:
                connections.give_up_json_mode(connection)
                continue
            backoff = FIRST_PAUSE_SECONDS * 2**retries * random.uniform(0.5, 1)
            pause = failure.after_seconds or backoff
            has_time = time.monotonic() + pause < deadline
            if not (failure.problem is Problem.BUSY and retries < RETRIES and has_time):
                raise
            retries += 1
            time.sleep(pause)


def _body(connection: Connection, request: Json, json_mode: bool) -> bytes:
    body: Json = {"max_tokens": MAX_TOKENS}
    if json_mode:
        body["response_format"] = {"type": "json_object"}
    if request["stream"]:
        body["stream_options"] = {"include_usage": True}
    else:
        body["temperature"] = 0
    body |= connection.extra_body | request | {"model": connection.model}
    return json.dumps({name: value for name, value in body.items() if value is not None}).encode()


def _post(connection: Connection, body: bytes, reply: Reply, deadline: float) -> Iterator[None]:
    url, seconds = connection.base_url + ENDPOINT, deadline - time.monotonic()
    with posted(connection, url, body, seconds) as response:
        if response.status != 200:
            raise _refusal(response)
        yield from reply.read(response.chunks())


@contextmanager
def posted(
    connection: Connection, url: str, body: bytes, seconds: float
) -> Iterator[outbound.Reply]:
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


def _refusal(response: outbound.Reply) -> NoAnswer:
    problem = diagnose(response.status, response.read().decode(errors="replace"))
    wait = response.headers.get("Retry-After", "")
    return NoAnswer(
        problem, f"HTTP {response.status}", after_seconds=float(wait) if wait.isdecimal() else 0
    )
