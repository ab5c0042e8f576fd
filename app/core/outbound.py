"""The one way to call out: guarded, and bounded in time and size.

The operator's addresses are trusted. Anyone else's must be public, or listed in
`CANMOU_ALLOWED_OUTBOUND`. No proxy is used, since the guard could not see past it.
"""

import os
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import parse_url

from app.core import outbox
from app.core.db import release
from app.core.queues import Queue
from app.core.settings import settings

CONNECT_SECONDS = 5
_PORTS = {"http": 80, "https": 443}
_NAT64 = IPv6Network("64:ff9b::/96")


class Fault(StrEnum):
    BAD_URL = "bad_url"
    NOT_ALLOWED = "not_allowed"
    UNREACHABLE = "unreachable"
    BAD_TLS = "bad_tls"
    TIMED_OUT = "timed_out"
    TOO_LARGE = "too_large"


class CallFailed(Exception):
    """It never names the URL, which may be a credential."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


class HttpOrigin(NamedTuple):
    scheme: str
    host: str
    port: int


def origin(url: str) -> HttpOrigin:
    """Where a URL leads, as read by the parser that will dial it."""
    try:
        parts = parse_url(url)
    except ValueError:
        raise CallFailed(Fault.BAD_URL) from None
    if parts.scheme not in _PORTS or not parts.host or parts.port == 0:
        raise CallFailed(Fault.BAD_URL)
    return HttpOrigin(parts.scheme, parts.host.strip("[]"), parts.port or _PORTS[parts.scheme])


def is_plain(url: str) -> bool:
    """Whether it is an HTTP address with no user name, which every parser reads alike."""
    try:
        origin(url)
        signs_in = "@" in urlsplit(url).netloc
    except (CallFailed, ValueError):
        return False
    # Parsers disagree on where a backslash ends the host.
    return url.isprintable() and not (signs_in or " " in url or "\\" in url)


def is_listed(host: str, port: int) -> bool:
    written = f"[{host}]" if ":" in host else host
    return not settings().allowed_outbound.isdisjoint({host, written, f"{written}:{port}"})


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local:
            return False
        # These three forms carry an IPv4 address, which is where the call would end up.
        translated = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


class HttpReply:
    def __init__(
        self, response: requests.Response, adapter: "_GuardedAdapter", max_bytes: int
    ) -> None:
        self.status, self.headers = response.status_code, response.headers
        self._raw, self._adapter, self._room = response.raw, adapter, max_bytes

    def chunks(self) -> Iterator[bytes]:
        """The body, as it arrives."""
        with self._adapter.faults():
            while chunk := self._raw.read1(16 * 1024, decode_content=True):
                self._room -= len(chunk)
                if self._room < 0:
                    raise CallFailed(Fault.TOO_LARGE)
                yield chunk

    def read(self) -> bytes:
        return b"".join(self.chunks())

    @property
    def retry_after(self) -> float:
        """The seconds that the server asks us to wait, or 0."""
        asked = self.headers.get("Retry-After", "")
        return float(asked) if asked.isdecimal() else 0


@contextmanager
def call(
    method: str,
    url: str,
    *,
    trusted: bool,
    seconds: float,
    max_bytes: int,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    redirects: int = 0,
) -> Iterator[HttpReply]:
    """Make a request, and repeat it at up to `redirects` new locations. Raises `CallFailed`.

    `seconds` covers the whole call, to the last byte read. Neither trust nor `headers` follow
    a redirect to another origin.
    """
    outbox.hand_over(Queue.DELIVERY)
    release()
    first = origin(url)
    with closing(_GuardedAdapter(seconds)) as adapter:
        while True:
            at_home = origin(url) == first
            adapter.trusted = trusted and at_home
            request = requests.Request(method, url, dict(headers or {}) if at_home else {})
            request.data = body
            with adapter.faults():
                # Not through a session, which reads a redirect's body however long it is.
                response = adapter.send(
                    request.prepare(), stream=True, timeout=seconds, verify=_authorities()
                )
            with response:
                if not (redirects and response.is_redirect):
                    yield HttpReply(response, adapter, max_bytes)
                    return
            with adapter.faults():
                url, redirects = urljoin(url, response.headers["Location"]), redirects - 1


def connect(there: HttpOrigin, *, trusted: bool) -> socket.socket:
    """A socket under the same guard, for a connection that stays open. Raises `CallFailed`."""
    release()
    with closing(_GuardedAdapter(2 * CONNECT_SECONDS)) as adapter, adapter.faults():
        adapter.trusted = trusted
        return adapter.dial(there.host, there.port)


def tls_context() -> ssl.SSLContext:
    """For a socket from `connect`, so that it trusts what `call` trusts."""
    path = _authorities()
    if Path(path).is_dir():
        return ssl.create_default_context(capath=path)
    return ssl.create_default_context(cafile=path)


def _authorities() -> str:
    return os.environ.get("REQUESTS_CA_BUNDLE") or DEFAULT_CA_BUNDLE_PATH


class _GuardedAdapter(HTTPAdapter):
    """The connections of one call. It dials them itself, and cuts them at the deadline."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.trusted = False
        self._deadline = time.monotonic() + seconds
        self._sockets: list[socket.socket] = []
        # A socket's timeout starts anew with each byte, so a trickle would never trip it.
        self._watchdog = threading.Timer(seconds, self._cut)
        self._watchdog.daemon = True
        self._watchdog.start()

    def get_connection_with_tls_context(self, *args: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **options)
        pool.ConnectionCls = _SecureConnection if pool.scheme == "https" else _Connection
        pool.conn_kw["dial"] = self.dial
        return pool

    def close(self) -> None:
        self._watchdog.cancel()
        super().close()
        for sock in self._sockets:
            sock.close()

    @contextmanager
    def faults(self) -> Iterator[None]:
        """Replaces the libraries' errors, which quote the URL."""
        try:
            yield
        except (OSError, HTTPError, ValueError) as error:
            self._seconds_left()
            if isinstance(error, requests.exceptions.SSLError):
                raise CallFailed(Fault.BAD_TLS) from None
            fault = Fault.BAD_URL if isinstance(error, ValueError) else Fault.UNREACHABLE
            raise CallFailed(fault) from None
        self._seconds_left()  # A reply that was cut can look complete.

    def dial(self, host: str, port: int) -> socket.socket:
        """Connects to the very address that it judged, so DNS cannot answer twice."""
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        addresses = [str(entry[4][0]) for entry in found]
        if not (self.trusted or is_listed(host, port)):
            addresses = [one for one in addresses if is_public(one) or is_listed(one, port)]
        if not addresses:
            raise CallFailed(Fault.NOT_ALLOWED)
        for address in addresses:
            patience = min(CONNECT_SECONDS, self._seconds_left())
            try:
                sock = socket.create_connection((address, port), patience)
            except OSError:
                continue
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._sockets.append(sock.dup())  # TLS takes the original over.
            return sock
        raise ConnectionError

    def _seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise CallFailed(Fault.TIMED_OUT) from None
        return left

    def _cut(self) -> None:
        for sock in self._sockets:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)


class _Connection(HTTPConnection):
    def __init__(self, *, dial: Callable[[str, int], socket.socket], **options: Any) -> None:
        super().__init__(**options)
        self._dial = dial

    def _new_conn(self) -> socket.socket:
        return self._dial(self.host, self.port)


class _SecureConnection(_Connection, HTTPSConnection):
    pass
