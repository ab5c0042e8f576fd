"""An OpenAI-compatible server on loopback, which follows a script and records what it is sent.

    def test_it(model, owner):
        model.connect(owner)
        model.will({"reply": "Hello!"}, "not JSON", error(429), HANG)

A step is a dict (said as JSON), a string, a `Raw`, or a function from the `Request` to one of
those. When the script runs out, `model.otherwise` is the step.
"""

import json
import re
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from app.accounts.models import Role
from app.llm import connections
from app.llm.connections import ConnectionFields

KEY = "sk-0123456789abcdefwxyz"
USAGE = {"prompt_tokens": 30, "completion_tokens": 7}


@dataclass(frozen=True)
class Raw:
    pieces: Sequence[bytes]
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    hangs: bool = False
    """After the pieces it sends keep-alives for ever."""


HANG = Raw([], hangs=True)


def _encoded(body):
    return json.dumps(body, ensure_ascii=False).encode()


def error(status, message="failed", code=None, headers=None):
    return Raw([_encoded({"error": {"message": message, "code": code}})], status, headers or {})


def whole(content, finish="stop", **more):
    choice = {"message": {"role": "assistant", "content": content, **more}, "finish_reason": finish}
    return Raw([_encoded({"choices": [choice], "usage": USAGE})])


def event(body):
    return b"data: " + _encoded(body) + b"\n\n"


def streamed(*deltas, finish="stop"):
    """Each delta is a dict, or a piece of content."""
    deltas = [{"content": delta} if isinstance(delta, str) else delta for delta in deltas]
    chunks = [{"choices": [{"delta": delta}]} for delta in deltas]
    chunks += [{"choices": [{"delta": {}, "finish_reason": finish}]}]
    chunks += [{"choices": [], "usage": USAGE}]
    return Raw([*map(event, chunks), b"data: [DONE]\n\n"])


def calling(*calls):
    """A streamed round of tool calls, each a name and its arguments."""
    parts = [
        {"index": index, "function": {"name": name, "arguments": json.dumps(arguments)}}
        for index, (name, arguments) in enumerate(calls)
    ]
    return streamed({"tool_calls": parts}, finish="tool_calls")


@dataclass(frozen=True)
class Request:
    path: str
    authorization: str | None
    json: dict

    @property
    def text(self):
        contents = [message["content"] or "" for message in self.json["messages"]]
        parts = [part for one in contents for part in ([one] if isinstance(one, str) else one)]
        return "\n".join(part if isinstance(part, str) else part.get("text", "") for part in parts)


class FakeModel:
    def __init__(self):
        self.requests = []
        self.otherwise = error(500, "the script has run out")
        self.closing = threading.Event()
        self._script = deque()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def will(self, *steps):
        self._script.extend(steps)

    def connect(self, person, **fields):
        """Make this the default of the person's workspace, as if the operator had saved it."""
        usual = {"name": "Fake", "base_url": self.url, "api_key": KEY, "model": "fake-1"}
        draft = ConnectionFields(**usual | {"default": True, "reviews": True} | fields)
        return connections.save(replace(person.actor, role=Role.OPERATOR), draft)

    def answer(self, request):
        self.requests.append(request)
        step = self._script.popleft() if self._script else self.otherwise
        step = step(request) if callable(step) else step
        if isinstance(step, Raw):
            return step
        text = step if isinstance(step, str) else json.dumps(step, ensure_ascii=False)
        if request.json.get("stream"):
            return streamed(*(text[at : at + 4] for at in range(0, len(text), 4)))
        return whole(text)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        raw = model.answer(Request(self.path, self.headers["Authorization"], body))
        kind = "text/event-stream" if body.get("stream") else "application/json"
        with suppress(ConnectionError):
            self.send_response(raw.status)
            for name, value in {"Content-Type": kind, **raw.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for piece in raw.pieces:
                self.wfile.write(piece)
            while raw.hangs and not model.closing.wait(0.05):
                self.wfile.write(b": keep-alive\n\n")

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def model():
    with FakeModel() as server:
        yield server


def handle(request, title, kind="[a-z]"):
    """The handle that the scene in a request gives the thing of this title."""
    return re.search(rf'\b({kind}\d+) [^"\n]*"{re.escape(title)}"', request.text)[1]
