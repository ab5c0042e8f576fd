"""Calls to Feishu as a bot. Each is tried once: the caller decides whether to come back."""

import json as jsonlib
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TypeVar
from urllib.parse import urlencode

from cryptography.fernet import InvalidToken

from app.core import clock, outbound
from app.core.db import Json
from app.core.i18n import _
from app.core.outbound import CallFailed, Fault
from app.core.outbox import GiveUp, TryAgain
from app.core.secrets import decrypt
from app.feishu import quota
from app.feishu.models import Bot
from app.notifications.feishu import anyone_may_use

SECONDS = 10
MAX_REPLY_BYTES = 16 * 1024 * 1024
PAGE_SIZE = 50
RENEW_EARLY = timedelta(minutes=10)

NO_CODE = -1
"""The failure came with no code of Feishu's: the network's, or a proxy's."""
TOKEN_REFUSED = frozenset({99991661, 99991663, 99991665})
THROTTLED = frozenset({99991400, 230020, 11232, 11233, 11247, 190004, 190005, 190010})
PASSING = THROTTLED | {230049, 190003, 1470422, 1470500, 20050, 20072}
"""Also: the same request is still under way, or Feishu has had a fault of its own."""
QUOTA_SPENT = 99991403
NOT_CONSENTED = 99991679
SCOPE_MISSING = frozenset({99991672, 230027})
GROUP_GONE = frozenset({230002, 232009, 232011})
"""The group is dissolved, or the bot is no longer in it."""
MESSAGE_GONE = frozenset({230011, 230110})
"""Recalled, or deleted."""

Params = Mapping[str, str | int]
T = TypeVar("T")

log = logging.getLogger(__name__)
_tokens: dict[tuple[str, str, str], tuple[str, datetime]] = {}


class FeishuError(Exception):
    """`retry` says whether time may cure it. Its text quotes no message and no secret."""

    def __init__(
        self,
        code: int,
        retry: bool = False,
        after_seconds: float = 0,
        *,
        cause: str = "",
        status: int | None = None,
    ) -> None:
        super().__init__(cause or _cause_of(code))
        self.code, self.retry, self.after_seconds = code, retry, after_seconds
        self.status = status

    def retry_job(self) -> None:
        """If time may cure it, end the current job and have it tried again."""
        if self.retry:
            raise TryAgain(str(self), after_seconds=self.after_seconds) from self


@contextmanager
def as_job() -> Iterator[None]:
    """Has the job that fails on a call tried again, or given up."""
    try:
        yield
    except FeishuError as error:
        error.retry_job()
        raise GiveUp(str(error)) from error


class Client:
    token_refused = TOKEN_REFUSED

    def __init__(self, bot: Bot) -> None:
        self.workspace_id = bot.workspace_id
        self._base_url, self._trusted = bot.base_url, bot.trusted
        self._app_id, self._encrypted_secret = bot.app_id, bot.encrypted_secret

    def call(
        self, method: str, path: str, *, json: Json | None = None, params: Params | None = None
    ) -> Json:
        """The reply's `data`. `path` is under /open-apis."""
        data = self.reply(method, path, json=json, params=params).get("data")
        return data if isinstance(data, dict) else {}

    def pages(self, path: str, params: Params | None = None) -> Iterator[Json]:
        """Every item of a listing, fetched a page at a time."""
        query: dict[str, str | int] = {"page_size": PAGE_SIZE, **(params or {})}
        while True:
            page = self.call("GET", path, params=query)
            yield from page.get("items") or []
            token = page.get("page_token")
            if not (page.get("has_more") and token) or token == query.get("page_token"):
                return
            query["page_token"] = token

    def reply(
        self, method: str, path: str, *, json: Json | None = None, params: Params | None = None
    ) -> Json:
        """The whole reply, for the few calls that answer outside `data`."""
        target = f"/open-apis{path}?{urlencode(params)}" if params else f"/open-apis{path}"
        return self._with_token(lambda headers: self.exchange(method, target, json, headers))

    def download(self, path: str, max_bytes: int, *, too_large: str) -> bytes:
        """A file. Only a failure comes as JSON."""

        def fetch(headers: Mapping[str, str]) -> bytes:
            with self._open("GET", f"/open-apis{path}", None, headers, max_bytes, too_large) as got:
                if got.status == 200 and "json" not in got.headers.get("Content-Type", ""):
                    return got.read()
                _parse_reply(got)
            raise unexpected_reply()

        return self._with_token(fetch)

    def exchange(
        self, method: str, target: str, json: Json | None, headers: Mapping[str, str]
    ) -> Json:
        """One request with no token, to any path on the bot's host."""
        with self._open(method, target, json, headers) as reply:
            return _parse_reply(reply)

    def _with_token(self, attempt: Callable[[Mapping[str, str]], T]) -> T:
        try:
            return attempt(self._authorization())
        except FeishuError as error:
            if error.code not in self.token_refused:
                raise
        return attempt(self._authorization(renew=True))

    @contextmanager
    def _open(
        self,
        method: str,
        target: str,
        json: Json | None,
        headers: Mapping[str, str],
        max_bytes: int | None = None,
        too_large: str = "",
    ) -> Iterator[outbound.HttpReply]:
        try:
            if not (self._trusted or anyone_may_use(self._base_url)):
                raise CallFailed(Fault.NOT_ALLOWED)
            with (
                self._counted(target),
                outbound.call(
                    method,
                    self._base_url + target,
                    trusted=self._trusted,
                    seconds=SECONDS,
                    max_bytes=max_bytes or MAX_REPLY_BYTES,
                    headers={"Content-Type": "application/json; charset=utf-8", **headers},
                    body=None if json is None else jsonlib.dumps(json, ensure_ascii=False).encode(),
                ) as reply,
            ):
                yield reply
        except CallFailed as failure:
            if too_large and failure.fault is Fault.TOO_LARGE:
                raise FeishuError(NO_CODE, cause=too_large) from None
            raise _call_error(failure.fault) from None

    @contextmanager
    def _counted(self, target: str) -> Iterator[None]:
        """Count the call. It is made even with the quota spent: its success shows a renewal."""
        was_spent = quota.is_counted(target) and quota.count(self.workspace_id)
        try:
            yield
        except FeishuError as error:
            if error.code == QUOTA_SPENT:
                quota.set_spent(self.workspace_id, spent=True)
            raise
        if was_spent:
            quota.set_spent(self.workspace_id, spent=False)

    def _authorization(self, *, renew: bool = False) -> dict[str, str]:
        key = (self._base_url, self._app_id, self._encrypted_secret)
        if renew or key not in _tokens or _tokens[key][1] <= clock.real_now():
            _tokens[key] = self._new_token()
        return {"Authorization": f"Bearer {_tokens[key][0]}"}

    def _new_token(self) -> tuple[str, datetime]:
        credentials = {"app_id": self._app_id, "app_secret": decrypt_secret(self._encrypted_secret)}
        try:
            reply = self.exchange(
                "POST", "/open-apis/auth/v3/tenant_access_token/internal", credentials, {}
            )
        except FeishuError as error:
            if error.retry or error.code == NO_CODE or error.code in _advice():
                raise
            raise FeishuError(error.code, cause=refused_credentials(error.code)) from None
        match reply:
            case {"tenant_access_token": str(token), "expire": int(seconds)} if 0 < seconds < 2**31:
                return token, clock.real_now() + timedelta(seconds=seconds) - RENEW_EARLY
        raise unexpected_reply()


def history_of(kind: str, container_id: str) -> dict[str, str]:
    """The query that lists a chat's or a thread's messages."""
    return {"container_id_type": kind, "container_id": container_id, "with_sender_name": "true"}


def decrypt_secret(encrypted: str) -> str:
    try:
        return decrypt(encrypted)
    except InvalidToken:
        cause = _("This installation's secret key has changed. Enter the app's secrets again.")
        raise FeishuError(NO_CODE, cause=cause) from None


def unexpected_reply() -> FeishuError:
    return FeishuError(NO_CODE, cause=_("The address did not answer as Feishu does."))


def _parse_reply(reply: outbound.HttpReply) -> Json:
    """Failures come with any status, so only a code of 0 is success."""
    try:
        answer = jsonlib.loads(reply.read())
    except (ValueError, RecursionError):
        answer = None
    match answer:
        case {"code": 0} if reply.status < 300:
            return dict(answer)
        case {"code": int(code)} if code:
            pass
        case _:
            code = NO_CODE
    log_id = reply.headers.get("X-Tt-Logid")
    log.warning("Feishu answered HTTP %s, code %s, log id %s", reply.status, code, log_id)
    busy = (reply.status == 429 or reply.status >= 500) and code != QUOTA_SPENT
    asked = reply.headers.get("x-ogw-ratelimit-reset", "")
    after_seconds = float(asked) if asked.isdecimal() else 0
    if code != NO_CODE:
        retry = busy or code in PASSING
        raise FeishuError(code, retry, after_seconds, status=reply.status)
    if busy:
        cause = _("Feishu is busy. This usually passes.") + f" (HTTP {reply.status})"
        raise FeishuError(code, True, after_seconds, cause=cause)
    raise unexpected_reply()


def _call_error(fault: Fault) -> FeishuError:
    match fault:
        case Fault.TOO_LARGE:
            return unexpected_reply()
        case Fault.BAD_URL | Fault.NOT_ALLOWED:
            return FeishuError(NO_CODE, cause=not_allowed())
        case Fault.BAD_TLS:
            cause = insecure()
        case _:
            cause = _("Feishu could not be reached. Check the address and this server's network.")
    return FeishuError(NO_CODE, True, cause=cause)


def insecure() -> str:
    return _("No secure connection could be made. Check the address and its certificate.")


def not_allowed() -> str:
    return _(
        "Use a Feishu or Lark address that starts with https://, "
        "or ask the operator to list this host in CANMOU_ALLOWED_OUTBOUND."
    )


def refused_credentials(code: int) -> str:
    return _("Feishu refused the App ID or App Secret, or the app is disabled.") + f" ({code})"


def _cause_of(code: int) -> str:
    return _advice().get(code, _("Feishu refused the call.")) + f" ({code})"


def _advice() -> dict[int, str]:
    by_codes = {
        THROTTLED: _("Feishu is limiting messages at the moment. This passes by itself."),
        (QUOTA_SPENT,): _("This month’s quota of calls to Feishu is spent. It returns on the 1st."),
        (NOT_CONSENTED,): _("Your consent in Feishu does not cover this. Renew it."),
        (99991672,): _("The app lacks a scope. Add it, then publish a new version."),
        (230027,): _(
            "The app lacks a scope, or the group has guests and the app’s external sharing is off."
        ),
        (232033, 234009): _(
            "The group has guests. Turn on the app’s external sharing, then publish a new version."
        ),
        (230006, 232025): _("The app's bot is off. Turn it on, then publish a new version."),
        (99991662,): _("The app is disabled. An admin of the Feishu organisation can enable it."),
        (20074,): _("Turn on the refreshing of user tokens in the app’s security settings."),
        (99991401,): _(
            "Add this server’s IP address to the allow-list in the app’s security settings."
        ),
        (230013, 20010): _(
            "This person is outside the app’s availability range. Add them, then publish a new "
            "version."
        ),
        (230002, 232009, 230053, 230018, 230035): _("The bot cannot reach this group or person."),
        (230022, 230028): _("The organisation’s content filter refused the message."),
    }
    return {code: advice for codes, advice in by_codes.items() for code in codes}
