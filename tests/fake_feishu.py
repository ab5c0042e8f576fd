"""Feishu's webhooks, on loopback. It needs no pytest: `with FakeFeishu() as feishu:`."""

import base64
import hashlib
import hmac
import json
import queue
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

BOT_PATH = "/open-apis/bot/v2/hook/3f2a9c1e-7b64-4d08-a5c3-91e0d6b8f247"
OLD_BOT_PATH = "/open-apis/bot/hook/5c1e0b7a92d84f36a1c7e8d90b3f6a42"
FLOW_PATH = "/flow/api/trigger-webhook/8d41c7a09be2f6533a7c10e94f5db286"
MAX_BODY_BYTES = 20_000


@dataclass(frozen=True)
class Reply:
    body: object
    """Sent as JSON, unless it is bytes."""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    withheld: bool = False
    """The request had its effect, but the caller hears nothing until it hangs up."""

    def send(self, handler: BaseHTTPRequestHandler) -> None:
        if self.withheld:
            handler.rfile.read()
            return
        body = self.body if isinstance(self.body, bytes) else json.dumps(self.body).encode()
        handler.send_response(self.status)
        headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        for name, value in (headers | self.headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body)


def refusal(code: int, msg: str = "refused", status: int = 200) -> Reply:
    return Reply({"code": code, "msg": msg, "data": {}}, status)


SUCCESS = Reply({"code": 0, "msg": "success", "data": {}, "StatusCode": 0})


@dataclass(frozen=True)
class Received:
    path: str
    raw: bytes
    at: float
    """By `time.perf_counter()`."""

    @property
    def json(self) -> Any:
        return json.loads(self.raw)

    @property
    def action_url(self) -> str:
        """The link, from either kind of body."""
        if "card" in self.json:
            return str(self.json["card"]["elements"][-1]["actions"][0]["url"])
        return str(self.json["message"]["action_url"])


class FakeFeishu:
    """With a `secret`, its bot demands a signature."""

    def __init__(self, secret: str | None = None) -> None:
        self.secret = secret
        self.requests: list[Received] = []
        self._unseen: queue.SimpleQueue[Received] = queue.SimpleQueue()
        self._script: deque[Reply] = deque()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.bot_url = f"http://{self.host}{BOT_PATH}"
        self.flow_url = f"http://{self.host}{FLOW_PATH}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def script(self, *replies: Reply) -> None:
        """Give these replies next, one a request, and then behave again."""
        self._script.extend(replies)

    def wait(self, seconds: float = 30) -> Received:
        """The oldest request that `wait` has not returned yet."""
        try:
            return self._unseen.get(timeout=seconds)
        except queue.Empty:
            raise TimeoutError("no webhook arrived") from None

    def _answer(self, request: Received) -> Reply:
        self.requests.append(request)
        self._unseen.put(request)
        if self._script:
            return self._script.popleft()
        if request.path == FLOW_PATH:
            return SUCCESS
        if request.path == OLD_BOT_PATH:
            return Reply({"ok": "text" in request.json})
        if request.path != BOT_PATH:
            return refusal(19001, "param invalid: incoming webhook access token invalid")
        if len(request.raw) > MAX_BODY_BYTES or "msg_type" not in request.json:
            return refusal(9499, "Bad Request", 400)
        if self.secret and not self._is_signed(request.json):
            return refusal(19021, "sign match fail or timestamp is not within one hour")
        return SUCCESS

    def _is_signed(self, body: dict[str, Any]) -> bool:
        timestamp = body.get("timestamp")
        if not isinstance(timestamp, str) or abs(time.time() - int(timestamp)) > 3600:
            return False
        mac = hmac.new(f"{timestamp}\n{self.secret}".encode(), digestmod=hashlib.sha256)
        return body.get("sign") == base64.b64encode(mac.digest()).decode()

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                reply = answer(Received(self.path, raw, time.perf_counter()))
                reply.send(self)

            def log_message(self, format: str, *args: Any) -> None:
                """Stay quiet."""

        return Handler
