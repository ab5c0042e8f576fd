"""The main pages on ten busy years, against one; then the memory of a server under that load.

`python -m bench.pages 1000` tries it with a fifth of the history.
"""

# The tests' helpers have no annotations.
# mypy: allow-untyped-calls

import sqlite3
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import requests
import sqlalchemy as sa

from app.accounts import projects
from app.accounts.models import User
from app.conversations.models import Conversation
from app.core.db import db
from app.core.settings import settings
from bench import years
from bench.footprint import MOST_MEGABYTES, megabytes
from bench.measure import Figure, Ratio, interleaved
from bench.tools import database
from tests.people import Person
from tests.serving import Server

PAGES = {
    "today": "/today",
    "assistant": "/assistant",
    "a conversation": "/assistant/{chat}",
    "calendar": "/calendar",
    "tasks": "/tasks",
    "inbox": "/inbox",
    "inbox count": "/inbox/count",
    "project": "/projects/{project}",
    "supervisor": "/supervisor",
    "knowledge": "/knowledge",
    "console": "/console",
    "jobs": "/jobs",
}
ROUNDS = 15
CLIENTS = 8
VISITS = 24
"""Each opens every page and sends a chat message."""
_STRIDE = 100


@dataclass(frozen=True)
class Effort:
    queries: int
    steps: int
    """Of SQLite's virtual machine."""


@dataclass(frozen=True)
class Reader:
    person: Person
    paths: dict[str, str]

    def open(self, page: str) -> float:
        """The seconds of processor time, which other work on the machine hardly changes."""
        with self.person.app.app_context():
            client, started = self.person.pages, time.process_time()
            response = client.get(self.paths[page])
            seconds = time.process_time() - started
        if response.status_code != 200:
            raise RuntimeError(f"{page} answered {response.status}")
        return seconds

    def effort(self, page: str) -> Effort:
        queries: list[sqlite3.Connection] = []
        steps: list[None] = []

        def count(_connection: object, cursor: sqlite3.Cursor, *_: object) -> None:
            queries.append(cursor.connection)
            cursor.connection.set_progress_handler(lambda: steps.append(None), _STRIDE)

        self.open(page)
        sa.event.listen(sa.Engine, "before_cursor_execute", count)
        try:
            self.open(page)
        finally:
            sa.event.remove(sa.Engine, "before_cursor_execute", count)
            for connection in queries:
                connection.set_progress_handler(None, 0)
        return Effort(len(queries), len(steps) * _STRIDE)


def measure(stretches: int = years.A_YEAR) -> Iterator[Ratio | Figure]:
    with reading(stretches) as small, reading(10 * stretches) as large:
        for page in PAGES:
            trials = partial(large.open, page), partial(small.open, page)
            seconds, baseline = interleaved(*trials, ROUNDS)
            yield Ratio(page, seconds, "a tenth of the history", baseline, target=1.5)
            many, few = large.effort(page).queries, small.effort(page).queries
            yield Figure(f"{page}, {many} queries against {few}", many / few, 1)
        if sys.platform == "linux":
            yield Figure("all processes, MB of PSS", _memory_after_load(large), MOST_MEGABYTES)


@contextmanager
def reading(stretches: int) -> Iterator[Reader]:
    with database(years.fill, stretches) as canmou:
        with canmou.app.app_context():
            person = Person(canmou.app, db.session.get_one(User, canmou.scope.actor.user_id))
            project = projects.listed(person.actor)[0].id
            chat = db.session.scalar(sa.select(Conversation.id).filter_by(space_id=project))
        paths = {page: path.format(chat=chat, project=project) for page, path in PAGES.items()}
        yield Reader(person, paths)


def _memory_after_load(reader: Reader) -> float:
    with reader.person.app.app_context():
        home, bearer = settings().home, {"Authorization": f"Bearer {reader.person.token}"}
        name = reader.person.app.config["SESSION_COOKIE_NAME"]
        cookies = {name: reader.person.pages.get_cookie(name).value}

    def visit(_number: int) -> None:
        for path in reader.paths.values():
            page = requests.get(server.url + path, cookies=cookies, timeout=70)
            page.raise_for_status()
            if page.history:
                raise RuntimeError(f"{path} led to {page.url}")
        said, url = {"message": "周五前交实验报告，大概两小时"}, f"{server.url}/api/v1/agent/chat"
        requests.post(url, json=said, headers=bearer, timeout=70).raise_for_status()

    with Server(home) as server, ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(visit, range(VISITS)))
        return megabytes(server)


if __name__ == "__main__":
    for figure in measure(int(sys.argv[1])):
        print(figure, flush=True)
