"""Feishu's side of the long connection, on loopback: the discovery route and a WebSocket server."""

import itertools
import json
import threading
from contextlib import suppress
from dataclasses import replace
from queue import Queue

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve
from werkzeug import Request, Response
from werkzeug.serving import make_server

from app.feishu import websocket
from app.feishu.websocket import Frame

SERVICE = 7


class FakeLarkSocket:
    def __init__(self, app_id, secret, tls=None):
        self.tls = tls
        """A server's `SSLContext`, for the socket alone."""
        self.status = 200
        """What `codes` come with."""
        self.credentials = {"AppID": app_id, "AppSecret": secret}
        self.codes = []
        """Errors for the next discoveries to give."""
        self.handshake_refusal = None
        """Headers to refuse each handshake with."""
        self.pongs = True
        self.pace = {"PingInterval": 120}
        self.pings = []
        self.open = []
        self.connects = 0
        self._acks = Queue()
        self._numbers = itertools.count(1)

    def __enter__(self):
        self._http = make_server("127.0.0.1", 0, Request.application(self._discover))
        self._sockets = serve(
            self._talk, "127.0.0.1", 0, process_request=self._shake_hands, ssl=self.tls
        )
        self.url = f"http://127.0.0.1:{self._http.port}"
        self.socket_host = f"127.0.0.1:{self._sockets.socket.getsockname()[1]}"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.hang_up()
        self._sockets.shutdown()
        self._http.shutdown()

    def hang_up(self):
        for socket in list(self.open):
            socket.close()

    def push(self, envelope, *, kind="event", parts=1):
        """Send an event, and return what the acknowledgement says."""
        return self.acknowledgement(self.send(envelope, kind=kind, parts=parts))

    def send(self, envelope, *, kind="event", parts=1):
        """Its last part goes first. Returns its number."""
        payload, number = json.dumps(envelope, ensure_ascii=False).encode(), next(self._numbers)
        size = -(-len(payload) // parts)
        headers = {"type": kind, "message_id": f"f{number}", "trace_id": "t", "sum": str(parts)}
        for seq in reversed(range(parts)):
            part = payload[seq * size : (seq + 1) * size]
            frame = Frame(number, 2**63, SERVICE, websocket.DATA, headers | {"seq": str(seq)}, part)
            self.open[-1].send(websocket.encode(frame))
        return number

    def acknowledgement(self, number):
        """The next one, which must be for this event."""
        ack = self._acks.get(timeout=60)
        assert (ack.seq_id, ack.log_id, ack.headers["message_id"]) == (number, 2**63, f"f{number}")
        return json.loads(ack.payload)

    def _discover(self, request):
        if (request.method, request.path) != ("POST", "/callback/ws/endpoint"):
            return Response(status=404)
        if request.json != self.credentials:
            answer = {"code": 1000040345, "msg": "app_id or app_secret is invalid"}
        elif self.codes:
            answer = {"code": self.codes.pop(0), "msg": "not now"}
            return Response(json.dumps(answer), self.status, content_type="application/json")
        else:
            url = f"{'wss' if self.tls else 'ws'}://{self.socket_host}/ws/v2?service_id={SERVICE}&device_id=1"
            answer = {"code": 0, "msg": "ok", "data": {"URL": url, "ClientConfig": self._config()}}
        return Response(json.dumps(answer), content_type="application/json")

    def _config(self):
        return {"ReconnectCount": -1, "ReconnectInterval": 0, "ReconnectNonce": 0, **self.pace}

    def _shake_hands(self, socket, _request):
        if self.handshake_refusal is None:
            return None
        response = socket.respond(400, "")
        response.headers.update(self.handshake_refusal)
        return response

    def _talk(self, socket):
        self.open.append(socket)
        self.connects += 1
        with suppress(ConnectionClosed):
            for data in socket:
                frame = websocket.decode(data)
                if frame.method == websocket.DATA:
                    self._acks.put(frame)
                    continue
                self.pings.append(data)
                if self.pongs:
                    config = json.dumps(self._config()).encode()
                    pong = replace(frame, headers={"type": "pong"}, payload=config)
                    socket.send(websocket.encode(pong))
        self.open.remove(socket)
