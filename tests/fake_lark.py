"""Feishu's app API, on loopback. It needs no running pytest: `with FakeLark() as lark:`."""

import itertools
import json
import re
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from app.core.db import insert, transaction
from app.core.ids import new_id
from app.core.secrets import encrypt
from app.feishu.models import Bot, BotHealth, ConnectionMode
from tests.fake_feishu import Reply, refusal
from tests.fake_lark_calendar import FakeCalendars
from tests.fake_lark_oauth import FakeOAuth
from tests.fake_lark_tasks import FakeTasks

APP_ID, APP_SECRET, VERIFICATION_TOKEN = "cli_canmou", "app-secret-of-the-lab", "token-of-the-lab"
BOT_OPEN_ID, BOT_NAME, TENANT = "ou_bot", "参谋", "tenant_lab"
TOKEN_PATH = "/auth/v3/tenant_access_token/internal"


def ok(**data):
    return Reply({"code": 0, "msg": "success", "data": data})


@dataclass
class Call:
    method: str
    path: str
    """Without /open-apis."""
    query: dict
    json: dict
    headers: dict
    parts: dict = field(default_factory=dict)
    """What the route's `{names}` matched."""
    user: str | None = None
    """The open id whose token it carries."""


@dataclass
class Sent:
    message_id: str
    msg_type: str
    content: dict
    uuid: str | None = None
    receive_id: str | None = None
    receive_id_type: str | None = None
    reply_to: str | None = None
    in_thread: bool = False

    @property
    def text(self):
        """A text message's text, or any other's content as JSON."""
        return self.content.get("text") or json.dumps(self.content, ensure_ascii=False)


class FakeLark:
    app_id, app_secret, verification_token = APP_ID, APP_SECRET, VERIFICATION_TOKEN
    open_id, tenant_key = BOT_OPEN_ID, TENANT

    def __init__(self):
        self.calls: list[Call] = []
        self.sent: list[Sent] = []
        self.patched: list[Sent] = []
        self.recalled: list[str] = []
        self.chats = {"oc_1": "产品群"}
        """Group names, by chat id."""
        self.members = defaultdict(dict)
        """`members[chat_id][open_id]` is a name, or the fields of a listed member."""
        self.history = defaultdict(list)
        """`history[chat or thread id]` holds items, oldest first: see `item`."""
        self.hidden_threads = set()
        self.forwarded = {}
        """The descendants of a merged forward, by its message id."""
        self.images = {}
        """The bytes of what people sent, by (message id, image key)."""
        self.minutes = {}
        """By token: `minute`, its `transcript`, and the open ids or "app" that `may_export` it."""
        self.scopes, self.user_scopes = [], []
        self.names = {}
        """By open id or app id, what a listing calls a sender if it is asked to."""
        self.filtered = []
        """Words that the organisation's leak filter refuses."""
        self.tokens = set()
        """Clear it to revoke them."""
        self.counted, self.quota = 0, None
        """Calls against the month's quota, and how many it allows."""
        self.around = lambda _call, answer: answer()
        """Stands between each call and its answer."""
        self._routes, self._script = [], []
        self._numbers, self.lock = itertools.count(1), threading.RLock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"
        self.route("POST", TOKEN_PATH, self._token)
        self.route("GET", "/bot/v3/info", self._bot)
        self.route("GET", "/tenant/v2/tenant/query", lambda _: ok(tenant={"tenant_key": TENANT}))
        self.route("GET", "/application/v6/scopes", self._scopes)
        self.route("POST", "/im/v1/messages", self.send)
        self.route("POST", "/im/v1/messages/{id}/reply", self.send)
        self.route("PATCH", "/im/v1/messages/{id}", self._patch)
        self.route("DELETE", "/im/v1/messages/{id}", self._recall)
        self.route("GET", "/im/v1/messages", self._history)
        self.route("GET", "/im/v1/messages/{id}", self._message)
        self.route("GET", "/im/v1/messages/{id}/resources/{key}", self._resource)
        self.route("GET", "/im/v1/chats", self._chats)
        self.route("GET", "/im/v1/chats/{id}", lambda call: ok(**self._chat(call.parts["id"])))
        self.route("GET", "/im/v1/chats/{id}/members", self._members)
        self.route("GET", "/minutes/v1/minutes/{token}", self._minute)
        self.route("GET", "/minutes/v1/minutes/{token}/transcript", self._minute)
        self.oauth = FakeOAuth(self)
        self.calendars = FakeCalendars(self)
        self.tasks = FakeTasks(self)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def route(self, method, path, handler, scope=None):
        """`handler(call)` returns a `Reply` or a whole JSON body. The newest route wins.

        With a `scope`, it takes only the token of a person who has granted that.
        """
        handler = self.oauth.guarded(handler, scope) if scope else handler
        pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path.removeprefix("/open-apis"))
        self._routes.insert(0, (method, pattern, handler))

    def script(self, *replies, path=""):
        """Give these replies next, to calls under `path`. Token calls only if it names them."""
        self._script.extend((path, reply) for reply in replies)

    def fail(self, code, *, status=400, path="", times=1, headers=None):
        reply = Reply({"code": code, "msg": "refused"}, status, headers or {})
        self.script(*[reply] * times, path=path)

    def connect(self, admin, **columns):
        """A saved, healthy bot in the admin's workspace."""
        defaults = {
            "id": new_id("bot"),
            "workspace_id": admin.actor.workspace_id,
            "app_id": APP_ID,
            "encrypted_secret": encrypt(APP_SECRET),
            "encrypted_verification_token": encrypt(VERIFICATION_TOKEN),
            "mode": ConnectionMode.CALLBACK,
            "base_url": self.url,
            "trusted": True,
            "open_id": BOT_OPEN_ID,
            "name": BOT_NAME,
            "tenant_key": TENANT,
            "health": BotHealth.CONNECTED,
        }
        bot = Bot(**defaults | columns)
        with transaction():
            insert(bot)
        return bot

    def event(self, type, event):
        header = {
            "event_id": f"ev_{next(self._numbers)}",
            "event_type": type,
            "create_time": _milliseconds(),
            "token": VERIFICATION_TOKEN,
            "app_id": APP_ID,
            "tenant_key": TENANT,
        }
        return {"schema": "2.0", "header": header, "event": event}

    def message(self, text, *, chat="oc_1", sender="ou_a", at_bot=False, direct=False, **fields):
        """`fields` are the message's, but for the sender's `tenant_key` and `sender_type`."""
        author = {
            "sender_id": {"open_id": sender},
            "sender_type": fields.pop("sender_type", "user"),
            "tenant_key": fields.pop("tenant_key", TENANT),
        }
        message = {
            "message_id": f"om_{next(self._numbers)}",
            "chat_id": f"oc_with_{sender}" if direct and chat == "oc_1" else chat,
            "chat_type": "p2p" if direct else "group",
            "create_time": _milliseconds(),
            "message_type": "text",
            "content": {"text": f"@_user_1 {text}" if at_bot else text},
        }
        if at_bot:
            mention = {"key": "@_user_1", "id": {"open_id": BOT_OPEN_ID}, "name": BOT_NAME}
            message["mentions"] = [mention]
        message |= fields
        if not isinstance(message["content"], str):
            message["content"] = json.dumps(message["content"], ensure_ascii=False)
        return self.event("im.message.receive_v1", {"sender": author, "message": message})

    def reaction(self, message_id, emoji="OK", *, by="ou_b", removed=False, at=None):
        event = {
            "message_id": message_id,
            "reaction_type": {"emoji_type": emoji},
            "operator_type": "user",
            "user_id": {"open_id": by},
            "action_time": at or _milliseconds(),
        }
        return self.event(f"im.message.reaction.{'deleted' if removed else 'created'}_v1", event)

    def item(self, envelope, **fields):
        """The same message, as history lists it."""
        message, sender = dict(envelope["event"]["message"]), envelope["event"]["sender"]
        del message["chat_type"]
        mentions = message.pop("mentions", [])
        listed = {
            "msg_type": message.pop("message_type"),
            "body": {"content": message.pop("content")},
            "mentions": [one | {"id": one["id"]["open_id"]} for one in mentions],
            "deleted": False,
            "sender": {
                "id": sender["sender_id"]["open_id"],
                "id_type": "open_id",
                "sender_type": sender["sender_type"],
                "tenant_key": sender["tenant_key"],
            },
        }
        return message | listed | fields

    def _answer(self, call, needs_token):
        self.calls.append(call)
        for path, reply in self._script:
            if call.path.startswith(path) and (path or needs_token):
                self._script.remove((path, reply))
                return reply
        token = call.headers.get("Authorization", "").removeprefix("Bearer ")
        if needs_token and token.startswith("u-"):
            if refused := self.oauth.identify(call, token):
                return refused
        elif needs_token and token not in self.tokens:
            return refusal(99991663 if token else 99991661, "invalid access token", 400)
        if needs_token and not call.path.startswith("/contact/"):
            if self.quota is not None and self.counted >= self.quota:
                return refusal(99991403, "This month's API call quota has been exceeded", 429)
            self.counted += 1
        for method, pattern, handler in self._routes:
            if method == call.method and (found := re.fullmatch(pattern, call.path)):
                call.parts = found.groupdict()
                reply = handler(call)
                return reply if isinstance(reply, Reply) else Reply(reply)
        return Reply(b"404 page not found", 404)

    def _token(self, call):
        if call.json != {"app_id": self.app_id, "app_secret": self.app_secret}:
            return refusal(10014, "app secret invalid")
        self.tokens.add(token := f"t-{next(self._numbers)}")
        return {"code": 0, "tenant_access_token": token, "expire": 7200}

    def _bot(self, _call):
        bot = {"open_id": BOT_OPEN_ID, "app_name": BOT_NAME, "activate_status": 2}
        return {"code": 0, "bot": bot}

    def _scopes(self, _call):
        kinds = {"tenant": self.scopes, "user": self.user_scopes}
        return ok(
            scopes=[
                {"grant_status": 1, "scope_type": kind, "scope_name": name}
                for kind, names in kinds.items()
                for name in names
            ]
        )

    def send(self, call):
        body, uuid = call.json, call.json.get("uuid")
        if not isinstance(body.get("content"), str) or len(uuid or "") > 50:
            return refusal(230001, "invalid parameter", 400)
        if len(body["content"].encode()) > (150 if body["msg_type"] == "text" else 30) * 1024:
            return refusal(230025, "too long", 400)
        if any(word in body["content"] for word in self.filtered):
            return refusal(230028, "The messages do NOT pass the audit.", 400)
        sent = next((one for one in self.sent if uuid and one.uuid == uuid), None)
        if sent is None:
            sent = Sent(
                message_id=f"om_sent_{next(self._numbers)}",
                msg_type=body["msg_type"],
                content=json.loads(body["content"]),
                uuid=uuid,
                receive_id=body.get("receive_id"),
                receive_id_type=call.query.get("receive_id_type"),
                reply_to=call.parts.get("id"),
                in_thread=bool(body.get("reply_in_thread")),
            )
            self.sent.append(sent)
        return ok(message_id=sent.message_id)

    def _patch(self, call):
        if any(word in call.json["content"] for word in self.filtered):
            return refusal(230028, "The messages do NOT pass the audit.", 400)
        self.patched.append(Sent(call.parts["id"], "interactive", json.loads(call.json["content"])))
        return ok()

    def _recall(self, call):
        self.recalled.append(call.parts["id"])
        return ok()

    def _history(self, call):
        if call.query["container_id"] in self.hidden_threads:
            return refusal(230073, "The thread is invisible to the operator.", 400)
        items = self._named(call, self.history[call.query["container_id"]])
        if call.query["container_id_type"] == "chat":
            start, end = int(call.query.get("start_time", 0)), int(call.query.get("end_time", 1e12))
            items = [one for one in items if start <= int(one["create_time"]) // 1000 <= end]
        newest_first = call.query.get("sort_type") == "ByCreateTimeDesc"
        return _page(call, items[::-1] if newest_first else items, largest=50)

    def _message(self, call):
        wanted = call.parts["id"]
        known = itertools.chain.from_iterable(self.history.values())
        items = [one for one in known if one["message_id"] == wanted][:1]
        items += self.forwarded.get(wanted, [])
        return (
            ok(items=self._named(call, items)) if items else refusal(230001, "no such message", 400)
        )

    def _named(self, call, items):
        names = self.names if call.query.get("with_sender_name") == "true" else {}
        return [
            one | {"sender": one["sender"] | {"sender_name": name}}
            if (name := names.get(one.get("sender", {}).get("id")))
            else one
            for one in items
        ]

    def _resource(self, call):
        data = self.images.get((call.parts["id"], call.parts["key"]))
        if call.query.get("type") != "image":
            return refusal(234001, "Invalid request param.", 400)
        if data is None:
            return refusal(234003, "File not in msg.", 400)
        return Reply(data, 200, {"Content-Type": "image/png"})

    def _minute(self, call):
        found, exports = self.minutes.get(call.parts["token"]), call.path.endswith("/transcript")
        scope = "minutes:minutes." + ("transcript:export" if exports else "basic:read")
        if scope not in (self.oauth.granted[call.user] if call.user else self.scopes):
            return refusal(99991679 if call.user else 99991672, f"not granted: {scope}", 400)
        if found is None:
            return refusal(2091002, "resource not found", 404)
        if not exports:
            return ok(minute=found["minute"])
        if (call.user or "app") not in found["may_export"]:
            return refusal(2091005, "permission deny", 403)
        if found["transcript"] is None:
            return refusal(2091003, "minute not ready, try later", 400)
        is_whole = call.query.get("need_speaker") == call.query.get("need_timestamp") == "true"
        text = found["transcript"] if is_whole else re.sub(r".* [\d:]+\n", "", found["transcript"])
        return Reply(text.encode(), 200, {"Content-Type": "application/octet-stream"})

    def _chat(self, chat_id):
        return {"name": self.chats.get(chat_id, chat_id), "tenant_key": TENANT, "external": False}

    def _chats(self, call):
        return _page(call, [self._chat(one) | {"chat_id": one} for one in self.chats])

    def _members(self, call):
        listed = [
            {"member_id": open_id, "member_id_type": "open_id", "tenant_key": TENANT}
            | (member if isinstance(member, dict) else {"name": member})
            for open_id, member in self.members[call.parts["id"]].items()
        ]
        return _page(call, listed)

    def _handler(self):
        lark = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                url = urlsplit(self.path)
                path = url.path.removeprefix("/open-apis")
                length = int(self.headers.get("Content-Length", 0))
                if len(raw := self.rfile.read(length)) < length:
                    return  # The caller died before it had sent everything.
                query = dict(parse_qsl(url.query))
                call = Call(self.command, path, query, json.loads(raw or "{}"), dict(self.headers))
                is_open = path in (url.path, TOKEN_PATH) or path.startswith("/authen/")
                with lark.lock:
                    reply = lark.around(call, lambda: lark._answer(call, not is_open))
                reply.send(self)

            do_GET = do_POST = do_PATCH = do_DELETE = answer

            def log_message(self, format, *args):
                """Stay quiet."""

        return Handler


def _milliseconds():
    return str(int(time.time() * 1000))


def _page(call, items, largest=100):
    start, size = int(call.query.get("page_token", 0)), int(call.query.get("page_size", 20))
    if not 1 <= size <= largest:
        return refusal(230001, "invalid page size", 400)
    more = start + size < len(items)
    token = str(start + size) if more else ""
    return ok(items=items[start : start + size], has_more=more, page_token=token)


@pytest.fixture
def lark():
    with FakeLark() as server:
        yield server
