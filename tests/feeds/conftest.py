import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Source(ThreadingHTTPServer):
    """A calendar's server, on loopback."""

    body, status = b"", 200

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answer)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/private-s3cret/basic.ics"
        self.answers = []

    def offer(self, **starts):
        """Events of an hour, by title, which is also the UID."""
        events = (
            f"BEGIN:VEVENT\nUID:{title}\nSUMMARY:{title}\nDTSTART:202603{start}00Z\n"
            "DURATION:PT1H\nEND:VEVENT\n"
            for title, start in starts.items()
        )
        self.body = f"BEGIN:VCALENDAR\nX-WR-CALNAME:Club\n{''.join(events)}END:VCALENDAR\n".encode()


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        source = self.server
        etag = f'"{sha256(source.body).hexdigest()}"'
        same = source.status == 200 and self.headers["If-None-Match"] == etag
        source.answers.append(304 if same else source.status)
        self.send_response(source.answers[-1])
        self.send_header("ETag", etag)
        self.end_headers()
        self.wfile.write(b"" if same else source.body)

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def source():
    with Source() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        server.offer(Choir="03T0200", Chess="04T0200")
        yield server
        server.shutdown()


@pytest.fixture
def env(env, source):
    allowed = filter(None, [env.get("CANMOU_ALLOWED_OUTBOUND"), source.host])
    return env | {"CANMOU_ALLOWED_OUTBOUND": ",".join(allowed)}
