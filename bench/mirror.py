"""A burst of group messages through the Feishu callback, beside a bare route that inserts a row."""

import json
import logging
import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from socket import socket
from urllib.parse import urlsplit

import sqlalchemy as sa
from flask import Flask, request

from app.accounts import people
from app.conversations.models import Message, MessageKind
from app.core.db import db, init_app, insert, transaction
from app.core.ids import new_id
from app.core.secrets import encrypt
from app.core.settings import Settings
from app.factory import create_app
from app.feishu.models import Bot, ConnectionMode
from bench.measure import Ratio
from jobs import web
from tests.serving import Server

MESSAGES, CLIENTS, ROUNDS = 5000, 20, 3
FEISHU_PATIENCE_SECONDS = 3
APP_ID, TENANT, TOKEN = "cli_bench", "bench", "token"
SENTENCE = "这个版本的登录页还要再改一下，周五之前能给到设计稿吗"

_ROWS = sa.Table("bench_rows", sa.MetaData(), sa.Column("body", sa.Text))


@dataclass(frozen=True)
class Burst:
    seconds_each: float
    slowest: float


def measure(messages: int = MESSAGES) -> list[Ratio]:
    with Server(mode="api") as server, _bare_route() as bare_url:
        server.add_user("bench")
        with create_app(Settings.from_env(server.env)).app_context():
            bot = _connect(people.find("bench").workspace_id, server.url)
            url = f"{server.url}/feishu/callback/{bot.id}"

            def both(count: int) -> tuple[Burst, Burst]:
                bodies = [_event(f"ou_{n % CLIENTS}") for n in range(count)]
                return _burst(url, bodies), _burst(bare_url, bodies)

            warm_up = 2 * CLIENTS
            both(warm_up)
            rounds = [both(messages) for _ in range(ROUNDS)]
            rows = sa.select(sa.func.count()).where(Message.kind == MessageKind.USER_TEXT)
            if lost := warm_up + ROUNDS * messages - db.session.scalars(rows).one():
                raise RuntimeError(f"{lost} acknowledged messages were not stored")
    rounds.sort(key=lambda pair: pair[0].seconds_each / pair[1].seconds_each)
    ours, bare = rounds[ROUNDS // 2]
    slowest = max(burst.slowest for burst, _bare in rounds)
    return [
        Ratio("mirrored message", ours.seconds_each, "bare insert", bare.seconds_each, target=2),
        Ratio(
            "slowest acknowledgement, none lost",
            slowest,
            "Feishu's limit",
            FEISHU_PATIENCE_SECONDS,
            target=1 / 3,
        ),
    ]


def _connect(workspace_id: str, base_url: str) -> Bot:
    """No worker runs, so nothing calls `base_url`."""
    bot = Bot(
        id=new_id("bot"),
        workspace_id=workspace_id,
        app_id=APP_ID,
        encrypted_secret=encrypt("secret"),
        encrypted_verification_token=encrypt(TOKEN),
        mode=ConnectionMode.CALLBACK,
        base_url=base_url,
        trusted=True,
        open_id="ou_bot",
        tenant_key=TENANT,
    )
    with transaction():
        insert(bot)
    return bot


def _event(open_id: str) -> bytes:
    header = {"event_type": "im.message.receive_v1", "app_id": APP_ID, "token": TOKEN}
    sender = {"sender_id": {"open_id": open_id}, "sender_type": "user", "tenant_key": TENANT}
    message = {
        "message_id": new_id("om"),
        "chat_id": "oc_bench",
        "chat_type": "group",
        "create_time": str(int(time.time() * 1000)),
        "message_type": "text",
        "content": json.dumps({"text": SENTENCE}, ensure_ascii=False),
    }
    return json.dumps({"header": header, "event": {"sender": sender, "message": message}}).encode()


def _burst(url: str, bodies: list[bytes]) -> Burst:
    address = urlsplit(url)

    def slowest_of(client: int) -> float:
        slowest = 0.0
        # `requests` would cost as much as the bare route, and so flatter the ratio.
        with closing(HTTPConnection(address.netloc, timeout=60)) as http:
            for body in bodies[client::CLIENTS]:
                sent = time.perf_counter()
                http.request("POST", address.path, body, {"Content-Type": "application/json"})
                response = http.getresponse()
                answer = response.read()
                if response.status != 200:
                    raise RuntimeError(f"{url} answered {response.status}: {answer!r}")
                slowest = max(slowest, time.perf_counter() - sent)
        return slowest

    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        slowest = max(pool.map(slowest_of, range(CLIENTS)))
    return Burst((time.perf_counter() - started) / len(bodies), slowest)


@contextmanager
def _bare_route() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, web.listen("127.0.0.1", 0) as listener:
        spawn = multiprocessing.get_context("spawn")
        process = spawn.Process(target=_serve_bare, args=(listener, f"sqlite:///{folder}/bare.db"))
        process.start()
        try:
            yield f"{web.address(listener, '127.0.0.1')}/"
        finally:
            process.terminate()
            process.join()


def _serve_bare(listener: socket, database_url: str) -> None:
    """Canmou's HTTP server and database settings, and nothing else of it."""
    app = Flask(__name__)
    init_app(app, database_url)
    with app.app_context():
        _ROWS.create(db.engine)
    add_row = _ROWS.insert()

    @app.post("/")
    def receive() -> dict[str, str]:
        body = request.get_data(as_text=True)
        with transaction():
            db.session.connection().execute(add_row, {"body": body})
        return {}

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    web.run(app, listener)
