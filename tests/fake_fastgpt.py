"""A FastGPT on loopback, with one app whose MCP toolset is Canmou's real `/mcp`.

    def test_it(fastgpt, owner, admin):
        connection_id = fastgpt.connect(admin)
        fastgpt.run_gate(admin, connection_id)
        fastgpt.will(Use("some_tool", {"day": "tomorrow"}), "Hello!")

A step is a string to say, a `Use`, a `Raw`, or a function from the
request to one of those. With no script it obeys the gate's message, as far as its `mode` lets it.
"""

import json
import re
import threading
from collections import deque
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from app.accounts.models import Role
from app.llm import connections
from app.llm.connections import ConnectionFields, renew_mcp_token
from app.query import connection_check
from tests.fake_model import Raw
from tests.working import drain

KEY = "fastgpt-0123456789abcdef"
DONE = b"event: answer\ndata: [DONE]\n\n"
NODES = [{"moduleName": "Tools", "moduleType": "tools", "inputTokens": 40, "outputTokens": 9}]


@dataclass(frozen=True)
class Use:
    """Call a tool with the turn's grant, and repeat what it gave."""

    tool: str
    arguments: dict = field(default_factory=dict)


def event(kind, data):
    return f"event: {kind}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


def words(content, kind="answer", finish=None):
    choice = {"delta": {"content": content}, "index": 0, "finish_reason": finish}
    return event(kind, {"id": "", "object": "", "created": 0, "model": "", "choices": [choice]})


def saying(text):
    pieces = [words(text[at : at + 4]) for at in range(0, len(text), 4)]
    return [*pieces, words(None, finish="stop"), DONE, event("flowResponses", NODES)]


def http_error(status_text, status=500):
    body = {"code": 514, "statusText": status_text, "message": "failed", "data": None}
    return Raw([json.dumps(body).encode()], status)


class FakeFastGpt:
    def __init__(self, site):
        self.requests, self.token = [], None
        self.mode = "good"
        """Or "pretends", "no_grant", "wrong_case", "hides_events", "mute" or "cuts_results"."""
        self._mcp_url, self._script = f"{site}/mcp", deque()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fastgpt = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/api"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self._server.shutdown()
        self._server.server_close()

    def will(self, *steps):
        self._script.extend(steps)

    def connect(self, person, **fields):
        """Make this the workspace's FastGPT, as if the operator had saved it. Returns its id."""
        actor = replace(person.actor, role=Role.OPERATOR)
        usual = {"name": "FastGPT", "kind": "fastgpt", "base_url": self.url, "api_key": KEY}
        saved = connections.save(actor, ConnectionFields(**usual | {"default": True} | fields))
        self.token = renew_mcp_token(actor, saved.id)
        return saved.id

    def run_gate(self, admin, connection_id):
        connection_check.start(admin.actor, connection_id)
        drain()
        return connection_check.last_verdict(admin.actor, connection_id)

    def answer(self, path, authorization, body):
        self.requests.append(body)
        if path != "/api/v1/chat/completions":
            return Raw([b"<html>Not found</html>"], 404)
        if authorization != f"Bearer {KEY}":
            return http_error("unAuthApiKey")
        step = self._script.popleft() if self._script else self._obey
        step = step(body) if callable(step) else step
        if isinstance(step, Use):
            return Raw(self._using(step, body["variables"].get("grant", "")))
        return step if isinstance(step, Raw) else Raw(saying(step))

    def _obey(self, body):
        asked = re.search(r'tool (\w+) .* "(\w+)"', body["messages"][-1]["content"])
        if not asked:
            return "I have no script."
        return Use(asked[1], {"case": "normal" if self.mode == "wrong_case" else asked[2]})

    def _using(self, use, grant):
        arguments = use.arguments | ({} if self.mode == "no_grant" else {"grant": grant})
        result = "It went well." if self.mode == "pretends" else self._call(use.tool, arguments)
        params = json.dumps(arguments)
        reported = result[:8] if self.mode == "cuts_results" else result
        call = {"id": "t1", "toolName": use.tool, "functionName": use.tool, "response": ""}
        reports = [
            event("toolCall", {"tool": call | {"params": ""}}),
            event("toolParams", {"tool": {"id": "t1", "params": params[:9]}}),
            event("toolParams", {"tool": {"id": "t1", "params": params[9:]}}),
            event("toolResponse", {"tool": {"id": "t1", "response": reported}}),
        ]
        return [
            event("flowNodeStatus", {"status": "running", "name": "Tools"}),
            *([] if self.mode == "hides_events" else reports),
            *saying("" if self.mode == "mute" else result),
        ]

    def _call(self, name, arguments):
        client = {"name": "FastGPT-MCP-client", "version": "1.0.0"}
        self._rpc("initialize", protocolVersion="2025-03-26", capabilities={}, clientInfo=client)
        assert name in [tool["name"] for tool in self._rpc("tools/list")["tools"]]
        return self._rpc("tools/call", name=name, arguments=arguments)["content"][0]["text"]

    def _rpc(self, method, **params):
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
        }
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        with build_opener(ProxyHandler({})).open(Request(self._mcp_url, body, headers)) as answer:
            return json.load(answer)["result"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        raw = self.server.fastgpt.answer(self.path, self.headers["Authorization"], body)
        self.send_response(raw.status)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(b"".join(raw.pieces))

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def fastgpt(site):
    with FakeFastGpt(site) as server:
        yield server
