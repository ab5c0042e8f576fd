"""Feishu's two kinds of webhook: what is posted to them, and what their replies mean."""

import base64
import hmac
import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from urllib.parse import urlsplit

from app.core import clock, outbound
from app.core.db import Json
from app.core.outbound import CallFailed, Fault
from app.core.shapes import json_object
from app.core.text import clip
from app.notifications.channels import DeliveryProblem, OutgoingNotice, Undelivered

BOT_PATH = "/open-apis/bot/v2/hook/"
OLD_BOT_PATH = "/open-apis/bot/hook/"
DOMAINS = (".feishu.cn", ".larksuite.com")
SECONDS = 10
MAX_REPLY_BYTES = 64 * 1024
# Whatever the characters, these keep a body under Feishu's 20 KB.
MAX_TITLE, MAX_SUMMARY = 400, 2000

_CODES = {
    11232: DeliveryProblem.THROTTLED,
    19001: DeliveryProblem.UNKNOWN_WEBHOOK,
    19007: DeliveryProblem.BOT_DISABLED,
    19021: DeliveryProblem.BAD_SIGNATURE,
    19022: DeliveryProblem.IP_NOT_ALLOWED,
    19024: DeliveryProblem.KEYWORD_MISSING,
}
_FAULTS = {
    Fault.BAD_URL: DeliveryProblem.NOT_ALLOWED,
    Fault.NOT_ALLOWED: DeliveryProblem.NOT_ALLOWED,
    Fault.UNREACHABLE: DeliveryProblem.UNREACHABLE,
    Fault.BAD_TLS: DeliveryProblem.BAD_TLS,
    Fault.TIMED_OUT: DeliveryProblem.TIMED_OUT,
    Fault.TOO_LARGE: DeliveryProblem.STRANGE_REPLY,
}


class WebhookKind(StrEnum):
    CUSTOM_BOT = "custom_bot"
    FLOW_TRIGGER = "flow_trigger"


@dataclass(frozen=True)
class Hook:
    url: str = field(repr=False)
    secret: str | None = field(default=None, repr=False)

    @property
    def kind(self) -> WebhookKind:
        is_bot = urlsplit(self.url).path.startswith((BOT_PATH, OLD_BOT_PATH))
        return WebhookKind.CUSTOM_BOT if is_bot else WebhookKind.FLOW_TRIGGER

    @property
    def is_old(self) -> bool:
        """A bot from before cards and signatures. It takes plain text, and answers `ok`."""
        return urlsplit(self.url).path.startswith(OLD_BOT_PATH)

    @property
    def masked_url(self) -> str:
        """Enough to recognise it by. A short address would be given away by its last letters."""
        parts = urlsplit(self.url)
        path = next(filter(parts.path.startswith, (BOT_PATH, OLD_BOT_PATH)), "/")
        hidden = parts.path.removeprefix(path) + parts.query
        return f"{parts.scheme}://{parts.netloc}{path}****{hidden[-4:] if len(hidden) > 20 else ''}"


def anyone_may_use(url: str) -> bool:
    """Whether someone who is not the operator may have this webhook."""
    scheme, host, port = outbound.origin(url)
    is_feishu = (scheme, port) == ("https", 443) and f".{host}".endswith(DOMAINS)
    return is_feishu or outbound.is_listed(host, port)


def post(hook: Hook, message: OutgoingNotice, *, trusted: bool) -> None:
    """Try once. Raises `Undelivered`."""
    body = json.dumps(body_for(hook, message), ensure_ascii=False).encode()
    try:
        if not (trusted or anyone_may_use(hook.url)):
            raise Undelivered(DeliveryProblem.NOT_ALLOWED)
        with outbound.call(
            "POST",
            hook.url,
            trusted=trusted,
            seconds=SECONDS,
            max_bytes=MAX_REPLY_BYTES,
            headers={"Content-Type": "application/json; charset=utf-8"},
            body=body,
        ) as reply:
            _raise_unless_delivered(hook, reply)
    except CallFailed as failure:
        raise Undelivered(_FAULTS[failure.fault]) from None


def body_for(hook: Hook, message: OutgoingNotice) -> Json:
    message = replace(
        message,
        title=inert(message.title, MAX_TITLE),
        summary=inert(message.summary, MAX_SUMMARY),
    )
    if hook.kind is WebhookKind.FLOW_TRIGGER:
        return _flow_body(message)
    if hook.is_old:
        return {"title": message.title, "text": f"{message.summary}\n{message.action_url}"}
    body: Json = {"msg_type": "interactive", "card": notice_card(message)}
    if hook.secret:
        timestamp = str(int(clock.real_now().timestamp()))
        body |= {"timestamp": timestamp, "sign": sign(timestamp, hook.secret)}
    return body


def sign(timestamp: str, secret: str) -> str:
    # Feishu puts both in the key, and signs an empty message.
    return base64.b64encode(hmac.digest(f"{timestamp}\n{secret}".encode(), b"", "sha256")).decode()


def inert(text: str, limit: int) -> str:
    """`<at id=all>` would ping a whole group, and a flow may paste this text anywhere."""
    return clip(text.replace("<", "＜"), limit)


def plain_text(text: str, limit: int = MAX_TITLE) -> Json:
    return {"tag": "plain_text", "content": inert(text, limit)}


def notice_card(message: OutgoingNotice) -> Json:
    """The same for a webhook and for the bot's direct message."""
    label = plain_text(message.action_text)
    button = {"tag": "button", "type": "primary", "text": label, "url": message.action_url}
    return {
        "header": {"title": plain_text(message.title), "template": "blue"},
        "elements": [
            {"tag": "div", "text": plain_text(message.summary, MAX_SUMMARY)},
            {"tag": "action", "actions": [button]},
        ],
    }


def _flow_body(message: OutgoingNotice) -> Json:
    return {
        "event": message.event,
        "version": "1",
        "notification_id": message.notification_id,
        "trace_id": message.trace_id,
        "message": {
            "title": message.title,
            "summary": message.summary,
            "action_text": message.action_text,
            "action_url": message.action_url,
        },
    }


def _raise_unless_delivered(hook: Hook, reply: outbound.HttpReply) -> None:
    """Failures often come as HTTP 200, so only a code of 0 is success."""
    status = f"HTTP {reply.status}"
    if reply.status == 429 or reply.status >= 500:
        problem = DeliveryProblem.THROTTLED if reply.status == 429 else DeliveryProblem.SERVER_ERROR
        raise Undelivered(problem, status, after_seconds=reply.retry_after)
    if 300 <= reply.status < 400:
        raise Undelivered(DeliveryProblem.REDIRECTED, status)
    code, said = _code_and_message(hook, reply.read())
    if code:
        # 9499 also means a malformed body, which only the words tell apart.
        throttled = code == 9499 and "too many request" in said.lower()
        problem = (
            DeliveryProblem.THROTTLED if throttled else _CODES.get(code, DeliveryProblem.REFUSED)
        )
        raise Undelivered(problem, f"code {code}")
    if reply.status >= 400:
        raise Undelivered(DeliveryProblem.REFUSED, status)
    if code is None:
        raise Undelivered(DeliveryProblem.STRANGE_REPLY, status)


def _code_and_message(hook: Hook, body: bytes) -> tuple[int | None, str]:
    answer = json_object(body) or {}
    code = answer.get("code", answer.get("StatusCode"))
    if code is None and hook.is_old and answer.get("ok") is True:
        code = 0
    is_code = type(code) is int and abs(code) < 2**63
    return code if is_code else None, str(answer.get("msg", answer.get("StatusMessage")))
