"""`canmou serve`: load the app once, then run the web server, background work and Redis."""

import ctypes
import gc
import logging
import os
import platform
import socket
from collections.abc import Callable
from contextlib import nullcontext
from enum import StrEnum
from functools import cache, partial
from pathlib import Path

from flask import Flask
from sqlalchemy.orm import configure_mappers

from app.accounts.views import setup_path
from app.core import dates
from app.core.db import db
from app.core.errors import Conflict
from app.core.i18n import chinese
from app.core.installation import record_served_url
from app.core.logs import configure_logging
from app.core.queues import CAPACITY, Queue
from app.core.settings import Settings
from app.core.storage.schema import migrate
from app.data import restore
from app.factory import create_app
from jobs import redis_server, ticker, web, worker
from jobs.children import Child, Children
from jobs.listener import run as listen_to_feishu

_M_ARENA_MAX = -8

log = logging.getLogger(__name__)

START_SECONDS = 150
"""Where children are spawned, as on macOS, all of them load the app at once."""


def prepare_to_fork() -> None:
    # Loaded now, these are held once and not by every child.
    configure_mappers()
    chinese()
    dates.load_locales()
    # What is loaded by now lives for ever. Left alone, the collector would keep walking it,
    # which costs time and unshares the children's memory.
    gc.freeze()
    # glibc gives threads heaps of their own, each as large as its busiest moment. Python's
    # threads take turns anyway.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


class ServeMode(StrEnum):
    ALL = "all"
    API = "api"
    WORKER = "worker"


def serve(settings: Settings, mode: ServeMode, host: str, port: int) -> None:
    """Run until SIGTERM or SIGINT."""
    with (
        nullcontext() if mode is ServeMode.WORKER else _listen(host, port) as listener,
        restore.held_off(settings.home),
    ):
        url = web.address(listener, host) if listener else None
        with _load(settings).app_context():
            migrate()
            if url:
                record_served_url(url)
            greeting = _greeting(settings, url)
            # No connection may be shared with a forked child.
            db.session.remove()
            db.engine.dispose()
        prepare_to_fork()

        with Children(listener) as children:
            _start_redis(children, settings)
            if mode is not ServeMode.API:
                for queue in dict.fromkeys(each.process for each in CAPACITY.values()):
                    children.add(Child(f"worker-{queue}", partial(_work, settings, queue)))
                children.add(Child("ticker", partial(_tick, settings)))
                children.add(Child("listener", partial(_hold_lines, settings)))
            if listener and url:
                children.add(Child("web", partial(_serve_web, settings, listener), listens=True))
                _await(children, "The web server", partial(web.answers, url))
            print(greeting, flush=True)
            children.tend()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return web.listen(host, port)
    except OSError as error:
        raise Conflict(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from error


def _greeting(settings: Settings, url: str | None) -> str:
    if url is None:
        return "Canmou's workers are running."
    lines = [f"Canmou is running at {url}"]
    if path := setup_path():
        lines.append(f"Create the first account at {settings.public_url or url}{path}")
    return "\n".join(lines)


def _start_redis(children: Children, settings: Settings) -> None:
    answers = partial(redis_server.answers, settings.redis_url)
    if settings.redis_socket:
        _claim(settings.redis_socket.parent, settings.home)
        command = redis_server.command(settings.redis_socket)
        keep = partial(redis_server.keep, settings.redis_socket, command)
        children.add(Child("redis", keep, stops_last=True))
        _await(children, command[0], answers)
    elif not answers():
        log.warning("CANMOU_REDIS_URL does not answer; background work waits until it does")


def _claim(folder: Path, home: Path) -> None:
    """The socket of a home with a long path lives under /tmp, where anyone can make a folder."""
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder != home and folder.lstat().st_uid != os.geteuid():
        raise Conflict(f"{folder} belongs to another user. Remove it, or shorten CANMOU_HOME.")


def _await(children: Children, name: str, answers: Callable[[], bool]) -> None:
    if not children.tend_until(answers, seconds=START_SECONDS):
        raise Conflict(f"{name} did not answer within {START_SECONDS} seconds.")


@cache
def _load(settings: Settings) -> Flask:
    """A forked child finds its parent's app here, and a spawned one builds its own."""
    configure_logging(as_json=settings.json_logs)
    return create_app(settings)


def _serve_web(settings: Settings, listener: socket.socket) -> None:
    web.run(_load(settings), listener)


def _work(settings: Settings, queue: Queue) -> None:
    worker.work(_load(settings), queue)


def _tick(settings: Settings) -> None:
    ticker.run(_load(settings))


def _hold_lines(settings: Settings) -> None:
    listen_to_feishu(_load(settings))
