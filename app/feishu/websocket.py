"""A bot's long connection: its frames, the lease on it, dialling and listening.

Feishu gives each event to one of an app's connections, so only one process may have one.
"""

import base64
import json
import logging
import random
import ssl
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from flask import Flask
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import select, update
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from app.accounts.actor import Actor
from app.core import clock, outbound, queues
from app.core.db import Json, changed, db, transaction
from app.core.errors import Conflict
from app.core.i18n import _, reader, set_reader
from app.core.logs import begin_trace
from app.core.outbound import CallFailed, Fault
from app.feishu import bots, events
from app.feishu.client import NO_CODE, Client, FeishuError, insecure, refused_credentials
from app.feishu.groups import chats
from app.feishu.messages import history
from app.feishu.models import CONNECTED, Bot, BotHealth, ConnectionMode

CONTROL, DATA = 0, 1
PART_SECONDS = 5

_VARINT, _BYTES = 0, 2
_FIXED_BYTES = {1: 8, 5: 4}
_HEADER, _PAYLOAD = 5, 8

LEASE = timedelta(seconds=20)
RENEW_WITH = timedelta(seconds=14)
"""A lease is renewed once this much of it is left."""


SECONDS = 10
MAX_FRAME_BYTES = 8 * 1024 * 1024
PASSING = frozenset({NO_CODE, 1, 1000040343})
BAD_CREDENTIALS = frozenset({1000040344, 1000040345})
TOO_MANY_CONNECTIONS = 1000040350

# At the debug level the library would log the address, which is a credential.
_quiet = logging.getLogger(f"{__name__}.socket")
_quiet.setLevel(logging.WARNING)
log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
PONG_SECONDS = 15.0
CLICK_SECONDS = 2.5
"""Feishu shows an error for a click that has had no answer after 3."""
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 120
FATAL_WAIT_SECONDS = 600
"""Even a fatal cause can be put right on Feishu's side, where nothing tells us."""


class BadFrame(ValueError):
    pass


@dataclass(frozen=True)
class Frame:
    seq_id: int = 0
    log_id: int = 0
    service: int = 0
    method: int = CONTROL
    headers: dict[str, str] = field(default_factory=dict)
    payload: bytes = b""
    rest: dict[int, bytes] = field(default_factory=dict)
    """Other fields by number, which an acknowledgement carries back unread."""


def encode(frame: Frame) -> bytes:
    # These four are required, so even a zero is written.
    numbers = (frame.seq_id, frame.log_id, frame.service, frame.method)
    parts = [_varint(number << 3) + _varint(value) for number, value in enumerate(numbers, 1)]
    for key, value in frame.headers.items():
        parts.append(_sized(_HEADER, _sized(1, key.encode()) + _sized(2, value.encode())))
    others = {**frame.rest, _PAYLOAD: frame.payload}
    parts += [_sized(number, data) for number, data in sorted(others.items()) if data]
    return b"".join(parts)


def decode(data: bytes) -> Frame:
    """Raises `BadFrame`."""
    numbers: dict[int, int] = {}
    headers: dict[str, str] = {}
    rest: dict[int, bytes] = {}
    for number, value in _fields(data):
        if isinstance(value, int):
            numbers[number] = value
        elif number == _HEADER:
            pair = {n: v.decode(errors="replace") for n, v in _fields(value) if type(v) is bytes}
            headers[pair.get(1, "")] = pair.get(2, "")
        else:
            rest[number] = value
    seq_id, log_id, service, method = (numbers.get(number, 0) for number in (1, 2, 3, 4))
    payload = rest.pop(_PAYLOAD, b"")
    return Frame(seq_id, log_id, service, method, headers, payload, rest)


class PayloadJoiner:
    """Joins the payloads of a message that was split over several frames."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[float, dict[int, bytes]]] = {}

    def join(self, frame: Frame, now: float) -> bytes | None:
        """The whole payload, if this frame completes it. Raises `BadFrame`."""
        try:
            count, position = int(frame.headers.get("sum", 1)), int(frame.headers.get("seq", 0))
        except ValueError:
            raise BadFrame("a part's number is not a number") from None
        if count <= 1:
            return frame.payload
        self._waiting = {
            name: entry for name, entry in self._waiting.items() if now - entry[0] <= PART_SECONDS
        }
        name = frame.headers.get("message_id", "")
        _since, parts = self._waiting.pop(name, (now, {}))
        parts[position] = frame.payload
        if all(index in parts for index in range(count)):
            return b"".join(parts[index] for index in range(count))
        self._waiting[name] = now, parts
        return None


def _varint(value: int) -> bytes:
    written = bytearray()
    while value > 0x7F:
        written.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*written, value])


def _sized(number: int, data: bytes) -> bytes:
    return _varint(number << 3 | _BYTES) + _varint(len(data)) + data


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, at + index + 1
    raise BadFrame("a number does not end")


def _fields(data: bytes) -> Iterator[tuple[int, int | bytes]]:
    at = 0
    while at < len(data):
        tag, at = _read_varint(data, at)
        number, kind = tag >> 3, tag & 7
        if kind == _VARINT:
            value, at = _read_varint(data, at)
            yield number, value
        elif kind == _BYTES:
            size, start = _read_varint(data, at)
            at = start + size
            yield number, data[start:at]
        elif kind in _FIXED_BYTES:
            at += _FIXED_BYTES[kind]
        else:
            raise BadFrame("a field is of an unknown type")
    if at > len(data):
        raise BadFrame("a field is cut short")


def restart(actor: Actor) -> None:
    """Have whichever process holds the workspace's connection dial again."""
    actor.require_admin()
    again = (
        update(Bot)
        .where(
            Bot.workspace_id == actor.workspace_id, Bot.mode == ConnectionMode.WEBSOCKET, CONNECTED
        )
        .values(revision=Bot.revision + 1, health=BotHealth.CONNECTING, last_error=None)
    )
    with transaction():
        if not changed(again):
            raise Conflict(_("This workspace has no long connection to Feishu."))
    queues.nudge(queues.LISTENER)


def hold_leases(holder: str) -> list[Bot]:
    """Take the connections that are free, renew the holder's own, and return all that it has."""
    now = clock.real_now()
    wanted = CONNECTED & (Bot.mode == ConnectionMode.WEBSOCKET)
    own = Bot.holder == holder
    free = Bot.held_until.is_(None) | (Bot.held_until < now)
    due = wanted & (free | (own & (Bot.held_until < now + RENEW_WITH)))
    if db.session.scalar(select(Bot.id).where(due).limit(1)):
        with transaction():
            changed(update(Bot).where(due).values(holder=holder, held_until=now + LEASE))
    return list(db.session.scalars(select(Bot).where(wanted, own)))


def release_leases(holder: str) -> None:
    own = update(Bot).where(Bot.holder == holder)
    with transaction():
        changed(own.where(Bot.mode == ConnectionMode.WEBSOCKET).values(health=BotHealth.CONNECTING))
        changed(own.values(holder=None, held_until=None))


def report(bot: Bot, holder: str, health: BotHealth, error: str | None = None) -> None:
    """Ignored if the connection has since been restarted, or has passed to another process."""
    state: dict[str, object] = {"health": health, "last_error": error}
    if health is BotHealth.CONNECTED:
        state["heard_at"] = clock.real_now()
    current = update(Bot).where(Bot.id == bot.id, Bot.revision == bot.revision)
    with transaction():
        changed(current.where(Bot.holder == holder).values(state))


class Disconnected(Exception):
    """Its text is for an admin. A `fatal` cause is one that dialling again will not cure."""

    def __init__(self, why: str, *, fatal: bool = False) -> None:
        super().__init__(why)
        self.fatal = fatal


class ClientConfig(BaseModel):
    ping_seconds: float = Field(120, alias="PingInterval", gt=0)
    redial_within: float = Field(30, alias="ReconnectNonce", ge=0)
    """The first try after a break comes at a random time within this."""
    redial_every: float = Field(120, alias="ReconnectInterval", ge=0)


class _Endpoint(BaseModel):
    url: str = Field(alias="URL")
    pace: ClientConfig | None = Field(None, alias="ClientConfig")


@dataclass(frozen=True)
class LongConnection:
    socket: ClientConnection
    service: int
    pace: ClientConfig


def dial(bot: Bot) -> LongConnection:
    """Raises `Disconnected`."""
    try:
        endpoint = _discover(bot)
        service = int(parse_qs(urlsplit(endpoint.url).query).get("service_id", [""])[0])
        return LongConnection(
            _connect(bot, endpoint.url), service, endpoint.pace or ClientConfig.model_validate({})
        )
    except FeishuError as error:
        raise _refused_discovery(error) from None
    except InvalidStatus as refusal:
        raise _refused_handshake(refusal) from None
    except CallFailed as failure:
        if failure.fault in (Fault.NOT_ALLOWED, Fault.BAD_URL):
            why = _("The long connection's address is not one that this server may call.")
            raise Disconnected(why, fatal=True) from None
        raise Disconnected(_("Feishu could not be reached.")) from None
    except ssl.SSLError:
        raise Disconnected(insecure()) from None
    except (OSError, WebSocketException):
        raise Disconnected(_("Feishu could not be reached.")) from None
    except ValueError:
        raise Disconnected(_("Feishu did not give an address for the long connection.")) from None


def _discover(bot: Bot) -> _Endpoint:
    credentials = {"AppID": bot.app_id, "AppSecret": bots.secret(bot)}
    reply = Client(bot).exchange("POST", "/callback/ws/endpoint", credentials, {"locale": "zh"})
    return _Endpoint.model_validate(reply.get("data"))


def _connect(bot: Bot, url: str) -> ClientConnection:
    home, there = outbound.origin(bot.base_url), outbound.origin(url.replace("ws", "http", 1))
    if not url.startswith("ws") or (home.scheme, there.scheme) == ("https", "http"):
        raise CallFailed(Fault.BAD_URL)
    tls = outbound.tls_context() if there.scheme == "https" else None
    # The operator vouched for one host, not for wherever that host points.
    sock = outbound.connect(there, trusted=bot.trusted and there.host == home.host)
    # The connect time-out would otherwise end every read that waits as long.
    sock.settimeout(None)
    return connect(
        url,
        sock=sock,
        ssl=tls,
        open_timeout=SECONDS,
        close_timeout=1,
        ping_interval=None,
        max_size=MAX_FRAME_BYTES,
        logger=_quiet,
    )


def _refused_discovery(error: FeishuError) -> Disconnected:
    why = str(error)
    if error.code in BAD_CREDENTIALS:
        why = refused_credentials(error.code)
    elif error.code == TOO_MANY_CONNECTIONS:
        why = _("The app has too many long connections.") + f" ({error.code})"
    # As in the SDK, only a refusal that comes with HTTP 200 is final.
    passes = error.retry or error.code in PASSING or error.status not in (None, 200)
    return Disconnected(why, fatal=not passes)


def _refused_handshake(refusal: InvalidStatus) -> Disconnected:
    headers = {name.lower(): value for name, value in refusal.response.headers.raw_items()}
    if headers.get("handshake-autherrcode") == str(TOO_MANY_CONNECTIONS):
        return _refused_discovery(FeishuError(TOO_MANY_CONNECTIONS))
    status = headers.get("handshake-status", str(refusal.response.status_code))
    cause = f"{status} {headers.get('handshake-msg', '')}".strip()[:200]
    why = _("Feishu refused the long connection.") + f" ({cause})"
    return Disconnected(why, fatal=status == "403")


class WebSocketThread(threading.Thread):
    def __init__(self, app: Flask, bot: Bot, holder: str) -> None:
        """`bot` is in no session: it stays as it was at this revision."""
        super().__init__(name=f"websocket-{bot.id}", daemon=True)
        self.app, self.bot, self.holder = app, bot, holder
        self.stopping = threading.Event()
        self._pace: ClientConfig | None = None
        """Feishu's, once it has given one."""
        self._failures = 0
        """Since the last dial that got through."""

    def run(self) -> None:
        with self.app.app_context():
            # Errors are stored as text, which an admin will read.
            set_reader(chats.workspace_reader(self.bot.workspace_id))
        while not self.stopping.is_set():
            try:
                with self.app.app_context():
                    link = dial(self.bot)
                    self._pace, self._failures = link.pace, 0
                    self._learn_identity()
                # One thread each keeps their order, and no click waits behind a burst.
                with link.socket, self._worker() as others, self._worker() as clicks:
                    self._fill_gap()
                    self._listen(link, others, clicks)
            except ConnectionClosed:
                self._rest(Disconnected(_("The long connection was closed.")))
            except Disconnected as down:
                self._rest(down)

    def _learn_identity(self) -> None:
        """An app that was saved before it was published cannot yet tell an @ of itself."""
        if self.bot.open_id is None and (stored := db.session.get(Bot, self.bot.id)):
            bots.identify(stored)
            self.bot.open_id, self.bot.tenant_key = stored.open_id, stored.tenant_key

    def _rest(self, down: Disconnected) -> None:
        log.warning("the long connection of %s is down: %s", self.bot.app_id, down)
        self._report(BotHealth.FAILED if down.fatal else BotHealth.CONNECTING, str(down))
        wait = FATAL_WAIT_SECONDS if down.fatal else redial_seconds(self._pace, self._failures)
        self._failures += 1
        self.stopping.wait(wait)

    def _worker(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(1, self.name, initializer=set_reader, initargs=(reader(),))

    def _report(self, health: BotHealth, error: str | None = None) -> None:
        with self.app.app_context():
            report(self.bot, self.holder, health, error)

    def _fill_gap(self) -> None:
        # One transaction, because the report moves `heard_at`, from which the gap is measured.
        with self.app.app_context(), transaction():
            history.close_gap(self.bot.id)
            report(self.bot, self.holder, BotHealth.CONNECTED)

    def _listen(
        self, link: LongConnection, others: ThreadPoolExecutor, clicks: ThreadPoolExecutor
    ) -> None:
        """Read each frame as it comes. The two workers do whatever waits for the database."""
        ping = encode(Frame(service=link.service, headers={"type": "ping"}))
        pace, parts = link.pace, PayloadJoiner()
        pinged_at: float | None = None
        answered = True
        while not self.stopping.is_set():
            if pinged_at is None or (answered and _since(pinged_at) >= pace.ping_seconds):
                link.socket.send(ping)
                pinged_at, answered = time.monotonic(), False
            try:
                frame = decode(link.socket.recv(LOOK_SECONDS, decode=False))
                payload = parts.join(frame, time.monotonic())
            except TimeoutError:
                if not answered and _since(pinged_at) > PONG_SECONDS:
                    raise Disconnected(
                        _("Feishu stopped answering on the long connection.")
                    ) from None
                continue
            except BadFrame as error:
                log.warning("skipped a frame for %s: %s", self.bot.app_id, error)
                continue
            kind = frame.headers.get("type")
            if kind == "pong":
                answered = True
                # Queued behind earlier events: it moves `heard_at`, so they must be stored first.
                others.submit(self._report, BotHealth.CONNECTED)
                with suppress(ValidationError):
                    pace = self._pace = ClientConfig.model_validate_json(frame.payload)
            elif kind in ("event", "card") and payload is not None:
                ack = _Acknowledgement(link.socket, frame)
                if is_click := _is_click(payload):
                    ack.promise(_("Working on it. The card will show the result."))
                (clicks if is_click else others).submit(self._store, payload, ack)

    def _store(self, payload: bytes, ack: "_Acknowledgement") -> None:
        begin_trace()
        try:
            with self.app.app_context():
                answer = events.receive(db.session.get_one(Bot, self.bot.id), json.loads(payload))
        except Exception:
            # Whatever one event does, the others must get through. Feishu sends this one again.
            log.exception("could not store an event for %s", self.bot.app_id)
            ack.send(500)
        else:
            ack.send(200, answer)


class _Acknowledgement:
    """It is sent once: by whoever stores the event or, for a slow click, by a timer."""

    def __init__(self, socket: ClientConnection, frame: Frame) -> None:
        self._socket, self._frame, self._began = socket, frame, time.monotonic()
        self._unsent = threading.Lock()
        self._timer: threading.Timer | None = None

    def promise(self, text: str) -> None:
        toast = {"toast": {"type": "info", "content": text}}
        self._timer = threading.Timer(CLICK_SECONDS, self.send, (200, toast))
        self._timer.start()

    def send(self, code: int, answer: Json | None = None) -> None:
        if not self._unsent.acquire(blocking=False):
            return
        if self._timer:
            self._timer.cancel()
        data = {"data": base64.b64encode(json.dumps(answer).encode()).decode()} if answer else {}
        headers = {**self._frame.headers, "biz_rt": str(round(_since(self._began) * 1000))}
        outcome = json.dumps({"code": code, **data}).encode()
        with suppress(ConnectionClosed):
            self._socket.send(encode(replace(self._frame, headers=headers, payload=outcome)))


def redial_seconds(pace: ClientConfig | None, failures: int) -> float:
    """At Feishu's pace, or until it has given one, at doubling intervals."""
    if pace is None:
        doubled = FIRST_WAIT_SECONDS * 2.0 ** min(failures, 20)
        return min(doubled, LONGEST_WAIT_SECONDS) * random.uniform(0.5, 1)
    asked = pace.redial_every if failures else random.uniform(0, pace.redial_within)
    return min(max(asked, FIRST_WAIT_SECONDS), FATAL_WAIT_SECONDS)


def _is_click(payload: bytes) -> bool:
    try:
        return bool(json.loads(payload)["header"]["event_type"] == events.CLICK)
    except (ValueError, RecursionError, LookupError, TypeError):
        return False


def _since(moment: float) -> float:
    return time.monotonic() - moment
