"""The HTTP server of `canmou serve`."""

import http.client
import ipaddress
import signal
import socket
import sys
from contextlib import closing
from urllib.parse import urlsplit

import waitress
from flask import Flask

# A stream holds a thread for as long as it is open.
THREADS = 32
CONNECTIONS = 200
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


def run(app: Flask, listener: socket.socket) -> None:
    def stop(*_: object) -> None:
        # Free the port for a successor now; waitress then waits for running requests.
        listener.close()
        sys.exit()

    server = waitress.create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        max_request_body_size=BODY_BYTES,
        asyncore_use_poll=True,
        # Behind a proxy every request comes from loopback, and only these headers say otherwise.
        clear_untrusted_proxy_headers=False,
    )
    signal.signal(signal.SIGTERM, stop)
    server.run()


def answers(url: str) -> bool:
    # Not through `requests`, which would send this to any proxy named in the environment.
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=2)) as connection:
        try:
            connection.request("GET", "/healthz")
            connection.getresponse().read()
        except (OSError, http.client.HTTPException):
            return False
    return True
