"""The HTTP server of `canmou serve`."""

import http.client
import ipaddress
import resource
import signal
import socket
import sys
from contextlib import closing
from urllib.parse import urlsplit

from flask import Flask
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from app.core.web import long_requests

THREADS = 32
FOR_LONG_REQUESTS = 8
"""Of the threads. One is added for each further request that waits for a worker."""
CONNECTIONS = 2000
EVICTED_AT_ONCE = 100
FILES = 8192
# Above the largest upload, so that the app refuses first and can name its limit.
BODY_BYTES = 64 * 1024 * 1024


def listen(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def address(listener: socket.socket, host: str) -> str:
    """The URL at which this machine reaches the listener."""
    bound, port = listener.getsockname()[:2]
    if ipaddress.ip_address(bound).is_unspecified:
        host = "::1" if ":" in bound else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(TcpWSGIServer):  # type: ignore[misc]  # waitress has no types.
    """Near its limit it hangs up on the longest idle, where waitress would stop accepting."""

    def handle_accept(self) -> None:
        if len(self.active_channels) >= self.adj.connection_limit - EVICTED_AT_ONCE:
            idle = [each for each in self.active_channels.values() if not each.requests]
            idle = [each for each in idle if not each.total_outbufs_len]
            for channel in sorted(idle, key=lambda each: each.last_activity)[:EVICTED_AT_ONCE]:
                channel.will_close = True
        super().handle_accept()


def run(app: Flask, listener: socket.socket) -> None:
    def stop(*_: object) -> None:
        # Free the port for a successor now; waitress then waits for running requests.
        listener.close()
        sys.exit()

    def make_up_for(waiting: int) -> None:
        threads.set_thread_count(THREADS + max(0, waiting - FOR_LONG_REQUESTS))

    threads = ThreadedTaskDispatcher()
    make_up_for(0)
    long_requests.watchers.append(make_up_for)
    server = Server(
        app,
        _sock=listener,
        dispatcher=threads,
        bind_socket=False,
        sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        # Half of the files are left for the database, Redis and uploads.
        connection_limit=min(CONNECTIONS, _allow_files() // 2),
        max_request_body_size=BODY_BYTES,
        asyncore_use_poll=True,
        asyncore_loop_timeout=3,
        # Behind a proxy every request comes from loopback, and only these headers say otherwise.
        clear_untrusted_proxy_headers=False,
    )
    signal.signal(signal.SIGTERM, stop)
    server.run()


def _allow_files() -> int:
    """How many this process may have open. The usual default, 256 or 1,024, is raised."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = FILES if hard == resource.RLIM_INFINITY else min(FILES, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


def answers(url: str) -> bool:
    # Not through `requests`, which would send this to any proxy named in the environment.
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=2)) as connection:
        try:
            connection.request("GET", "/healthz")
            connection.getresponse().read()
        except (OSError, http.client.HTTPException):
            return False
    return True
