"""How long commands take to start, against importing the libraries that any Flask app needs."""

import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import requests

from bench.measure import Ratio
from tests.serving import PASSWORD, Server, wait_for

ROUNDS = 3


def measure() -> Iterator[Ratio]:
    """Each round has a new data folder, so the first command in it also makes the database."""
    trials: list[tuple[str, Callable[[Server], float], float]] = [
        ("--help", lambda server: _command(server, "--help"), 1),
        ("user add, new database", _add_user, 6),
        ("user add, second user", _second(_add_user), 6),
        ("serve to the first answer, new database", _serve, 7),
        ("serve to the first answer, second start", _second(_serve), 7),
    ]
    for name, trial, target in trials:
        seconds, baselines = [], []
        for _ in range(ROUNDS):
            with TemporaryDirectory(prefix="canmou-") as home:
                seconds.append(trial(Server(Path(home))))
            baselines.append(_imports())
        baseline = "importing Flask, SQLAlchemy and Click"
        yield Ratio(name, median(seconds), baseline, median(baselines), target)


def _imports() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import flask, sqlalchemy, click"], check=True)
    return time.perf_counter() - started


def _second(trial: Callable[[Server], float]) -> Callable[[Server], float]:
    def after_a_user_is_added(server: Server) -> float:
        _command(server, "user", "add", "first")
        return trial(server)

    return after_a_user_is_added


def _command(server: Server, *arguments: str) -> float:
    started = time.perf_counter()
    server.canmou(*arguments, stdin=PASSWORD).check_returncode()
    return time.perf_counter() - started


def _add_user(server: Server) -> float:
    return _command(server, "user", "add", "bench")


def _serve(server: Server) -> float:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def answers() -> bool:
        with suppress(requests.ConnectionError):
            return requests.get(f"http://127.0.0.1:{port}/healthz", timeout=60).ok
        return False

    def first_answer() -> float:
        wait_for(answers, "the first answer")
        return time.perf_counter()

    with ThreadPoolExecutor(1) as pool:
        started, answered = time.perf_counter(), pool.submit(first_answer)
        with Server(server.home, port=port):
            return answered.result() - started
