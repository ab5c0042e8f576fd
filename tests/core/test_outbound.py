import gzip
import ssl
import threading
import traceback
from contextlib import ExitStack, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from app.core import outbound
from app.core.db import transaction
from app.core.outbound import CallFailed, Fault
from tests.certificates import self_signed


class Routes(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.headers)
        route, _, argument = self.path[1:].partition("?")
        with suppress(OSError):
            getattr(self, route)(unquote(argument))

    def begin(self, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def hello(self, _):
        self.begin()
        self.wfile.write(b"hello")

    def to(self, location):
        self.begin(302, Location=location or self.path)

    def packed(self, _):
        self.begin(Content_Encoding="gzip")
        self.wfile.write(gzip.compress(b"x" * 1_000_000))

    def trickle(self, part):
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + (b"\r\n" if part == "body" else b"X: "))
        while not self.server.go_on.wait(0.02):
            self.wfile.write(b"x")

    def halves(self, _):
        self.begin()
        self.wfile.write(b"first")
        self.server.go_on.wait()
        self.wfile.write(b"second")

    def hang_up(self, _):
        pass

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(app):
    def start(tls=None):
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Routes))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.seen, server.go_on = [], threading.Event()
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        stack.callback(server.go_on.set)
        return server

    with ExitStack() as stack:
        yield start


def allow(app, *hosts):
    app.config["CANMOU"] = replace(app.config["CANMOU"], allowed_outbound=frozenset(hosts))


def get(url, **options):
    options = {"trusted": False, "seconds": 30, "max_bytes": 1000} | options
    with outbound.call("GET", url, **options) as reply:
        return reply.status, reply.read()


def fault(url, **options):
    with pytest.raises(CallFailed) as caught:
        get(url, **options)
    assert url not in "".join(traceback.format_exception(caught.value))
    return caught.value.fault


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.0.1"),
        *("100.64.0.1", "224.0.0.1", "255.255.255.255"),
        *("::1", "::", "fe80::1", "fc00::1", "fec0::1", "ff0e::1"),
        *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_an_inner_address_is_not_public(address):
    assert not outbound.is_public(address)


@pytest.mark.parametrize("address", ["8.8.8.8", "2400:3200::1", "64:ff9b::808:808"])
def test_an_outer_address_is_public(address):
    assert outbound.is_public(address)


def test_a_listing_is_a_host_or_one_of_its_ports(app):
    allow(app, "files.example", "models.example:11434", "[::1]:81")
    assert outbound.is_listed("files.example", 8080)
    assert outbound.is_listed("models.example", 11434)
    assert outbound.is_listed("::1", 81)
    assert not outbound.is_listed("models.example", 80)
    assert not outbound.is_listed("more.files.example", 80)
    assert not outbound.is_listed("::1", 82)


@pytest.mark.parametrize("url", ["ftp://files.example", "http://[", "http://x:99999", "no-scheme"])
def test_only_web_addresses_have_an_origin(url):
    with pytest.raises(CallFailed, match="bad_url"):
        outbound.origin(url)


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_the_resolved_address_is_what_is_judged(serve, name):
    server = serve()
    assert fault(f"http://{name}:{server.server_port}/hello") is Fault.NOT_ALLOWED
    assert server.seen == []


def test_trust_or_a_listing_lets_a_call_through(app, serve):
    server = serve()
    assert get(f"{server.url}/hello", trusted=True) == (200, b"hello")
    allow(app, server.host)
    assert get(f"{server.url}/hello") == (200, b"hello")


@pytest.mark.parametrize("trusted", [False, True])
def test_each_redirect_is_judged_anew(app, serve, trusted):
    first, second = serve(), serve()
    allow(app, first.host)
    url = f"{first.url}/to?{second.url}/hello"
    assert fault(url, redirects=3, trusted=trusted) is Fault.NOT_ALLOWED
    assert second.seen == []


def test_credentials_stay_with_their_origin(app, serve):
    first, second = serve(), serve()
    allow(app, first.host, second.host)
    url = f"{first.url}/to?/to?{second.url}/hello"
    assert get(url, redirects=2, headers={"Authorization": "key"}) == (200, b"hello")
    assert [seen["Authorization"] for seen in first.seen + second.seen] == ["key", "key", None]


@pytest.mark.parametrize("redirects", [0, 3])
def test_redirects_run_out(serve, redirects):
    server = serve()
    assert get(f"{server.url}/to", trusted=True, redirects=redirects) == (302, b"")
    assert len(server.seen) == redirects + 1


def test_a_reply_is_bounded_after_unpacking(serve):
    assert fault(f"{serve().url}/packed", trusted=True, max_bytes=50_000) is Fault.TOO_LARGE


@pytest.mark.parametrize("part", ["head", "body"])
def test_a_trickle_cannot_outlast_the_deadline(serve, part):
    assert fault(f"{serve().url}/trickle?{part}", trusted=True, seconds=0.2) is Fault.TIMED_OUT


def test_a_stream_is_read_as_it_arrives(serve):
    server = serve()
    url = f"{server.url}/halves"
    with outbound.call("GET", url, trusted=True, seconds=30, max_bytes=100) as reply:
        chunks = reply.chunks()
        assert next(chunks) == b"first"
        server.go_on.set()
        assert list(chunks) == [b"second"]


def test_a_dropped_connection_is_named_without_the_url(serve):
    assert fault(f"{serve().url}/hang_up?token", trusted=True) is Fault.UNREACHABLE


def test_https_is_guarded_and_needs_a_known_certificate(serve, tmp_path, monkeypatch):
    pem = tmp_path / "localhost.pem"
    pem.write_bytes(self_signed("localhost"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    server = serve(tls)
    url = f"https://localhost:{server.server_port}/hello"
    assert fault(url) is Fault.NOT_ALLOWED
    assert fault(url, trusted=True) is Fault.BAD_TLS
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
    assert get(url, trusted=True) == (200, b"hello")
    assert fault(f"https://{server.host}/hello", trusted=True) is Fault.BAD_TLS


def test_no_call_is_made_inside_a_transaction(serve):
    with transaction(), pytest.raises(RuntimeError, match="slow call"):
        get(f"{serve().url}/hello", trusted=True)
