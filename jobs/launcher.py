"""`canmou serve`: load the app once, then run the web server, background work and Redis.

The features are imported inside functions, so that the database is migrated while they load.
"""

import ctypes
import gc
import logging
import os
import platform
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from enum import StrEnum
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from flask import Flask
from sqlalchemy.orm import configure_mappers

from app.core import dates
from app.core.db import db
from app.core.errors import Conflict
from app.core.i18n import chinese
from app.core.installation import create_bare_app, record_served_url
from app.core.logs import configure_logging
from app.core.queues import CAPACITY, Queue
from app.core.settings import Settings
from app.core.storage.schema import migrate
from app.data import backup
from jobs import redis_server, web
from jobs.children import PROCESSES, Child, Children

log = logging.getLogger(__name__)

START_SECONDS = 150
"""Where children are spawned, as on macOS, all of them load the app at once."""
_M_ARENA_MAX = -8


class ServeMode(StrEnum):
    ALL = "all"
    API = "api"
    WORKER = "worker"


def serve(settings: Settings, mode: ServeMode, host: str, port: int) -> None:
    """Run until SIGTERM or SIGINT."""
    with (
        nullcontext() if mode is ServeMode.WORKER else _listen(host, port) as listener,
        backup.hold_off_restores(settings.home),
    ):
        url = web.address(listener, host) if listener else None
        with _migrating_aside(settings, listener):
            app = _load(settings)
        with app.app_context():
            migrate()
            if url:
                record_served_url(url)
            greeting = _greeting(settings, url)
            # No connection may be shared with a forked child.
            db.session.remove()
            db.engine.dispose()

        with Children(listener) as children:
            _start_redis(children, settings)
            if listener and url:
                children.add(Child("web", partial(_serve_web, settings, listener), listens=True))
                _await(children, "The web server", partial(web.answers, url))
            print(greeting, flush=True)
            if mode is not ServeMode.API:
                _start_workers(children, settings)
            children.supervise()


@contextmanager
def _migrating_aside(settings: Settings, listener: socket.socket | None) -> Iterator[None]:
    """In another process, which also keeps Alembic out of the server's memory."""
    process = PROCESSES.Process(target=_try_to_migrate, args=(settings, listener), daemon=True)
    process.start()
    yield
    process.join()


def _try_to_migrate(settings: Settings, listener: socket.socket | None) -> None:
    if listener:
        listener.close()
    # The launcher migrates next, so it meets any failure itself and explains it.
    with suppress(Exception, KeyboardInterrupt), create_bare_app(settings).app_context():
        migrate()


@cache
def _load(settings: Settings) -> Flask:
    """A forked child finds its parent's app here, and a spawned one builds its own."""
    configure_logging(as_json=settings.json_logs)
    # glibc gives threads heaps of their own, each as large as its busiest moment. Python's
    # threads take turns anyway.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    with _loading_to_share():
        from app.factory import create_app

        import_module("jobs.worker")
        app = create_app(settings)
        configure_mappers()
        chinese()
        dates.load_locales()
    return app


@contextmanager
def _loading_to_share() -> Iterator[None]:
    """What is loaded before a fork is held once for all children, and lives for ever.

    The collector is kept away from it, since a walk takes time and unshares the memory.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _greeting(settings: Settings, url: str | None) -> str:
    from app.accounts.views import setup_path

    if url is None:
        return "Canmou's workers are running."
    lines = [f"Canmou is running at {url}"]
    if path := setup_path():
        lines.append(f"Create the first account at {settings.public_url or url}{path}")
    return "\n".join(lines)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return web.listen(host, port)
    except OSError as error:
        raise Conflict(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from error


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
    if not children.supervise_until(answers, seconds=START_SECONDS):
        raise Conflict(f"{name} did not answer within {START_SECONDS} seconds.")


def _start_workers(children: Children, settings: Settings) -> None:
    from app.language.reader import clauses

    with _loading_to_share():
        clauses.models()
    for queue in dict.fromkeys(each.process for each in CAPACITY.values()):
        children.add(Child(f"worker-{queue}", partial(_work, settings, queue)))


def _serve_web(settings: Settings, listener: socket.socket) -> None:
    web.run(_load(settings), listener)


def _work(settings: Settings, queue: Queue) -> None:
    from jobs import worker

    worker.work(_load(settings), queue)
