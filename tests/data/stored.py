"""Databases as releases left them. `python -m tests.data.stored` stores this revision's."""

import logging
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import time_machine

from app.accounts import people, projects
from app.core.db import db
from app.core.settings import Settings
from app.core.storage.schema import migrate
from app.demo import sample
from app.factory import create_app
from app.llm import connections
from jobs import leases
from jobs.topics import HANDLERS
from tests.chatting import Chat
from tests.people import PASSWORD, Person

FOLDER = Path(__file__).parent / "releases"
MADE_AT = datetime(2026, 3, 2, 1, tzinfo=UTC)
SECRET_KEY = "the key of the stored databases"
MODEL_KEY = "not-a-real-model-key"


def dumps():
    return sorted(FOLDER.glob("*.sql"))


def load(dump, home):
    """Make `home` an installation of that release, and give its settings."""
    home.mkdir(exist_ok=True)
    (home / "secret.key").write_text(SECRET_KEY)
    with closing(sqlite3.connect(home / "canmou.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return Settings.from_env({"CANMOU_HOME": str(home)})


def work():
    """Everything that is due, with no Redis."""
    while due := leases.due():
        leases.perform(due[0][1], HANDLERS)


def fill(app):
    olga = Person.add(app, "olga", "Operations")
    model = {"name": "Spare", "base_url": "http://127.0.0.1:9/v1", "model": "small"}
    connections.save(olga.actor, connections.ConnectionFields(**model, api_key=MODEL_KEY))
    connections.choose(olga.actor, None)
    demo = Person(app, people.find(sample.create(locale="en").user_name))
    people.set_password(demo.user, PASSWORD)
    [project] = projects.listed(demo.actor)
    tom = people.create(project.workspace_id, "tom", None, people.Role.MEMBER)
    projects.add_member(demo.actor, project.id, tom.id)
    demo.api.data("POST", "/knowledge", title="部署手册", body="数据库每晚备份。")
    work()
    Chat(demo).send("Remind me to return the books tomorrow at 3pm")
    work()


def statements(connection):
    """Triggers come before the rows, and so fill FTS5's own tables."""
    schema = "SELECT sql FROM sqlite_master WHERE sql NOTNULL AND name NOT GLOB 'search_words_*'"
    for (sql,) in connection.execute(f"{schema} AND name NOT GLOB 'sqlite_*' ORDER BY rowid"):
        yield f"{' '.join(sql.split())};"
    for line in connection.iterdump():
        is_row = line.startswith(('INSERT INTO "', 'DELETE FROM "'))
        if is_row and not line.startswith('INSERT INTO "search_words'):
            yield line


def main():
    logging.disable(logging.WARNING)  # Each job would say that Redis is away.
    with tempfile.TemporaryDirectory() as home, time_machine.travel(MADE_AT):
        app = create_app(Settings.from_env({"CANMOU_HOME": home, "CANMOU_SECRET_KEY": SECRET_KEY}))
        with app.app_context():
            migrate()
            fill(app)
            db.engine.dispose()
        with closing(sqlite3.connect(Path(home) / "canmou.db")) as connection:
            [[revision]] = connection.execute("SELECT version_num FROM alembic_version")
            text = "\n".join(["BEGIN;", *statements(connection), "COMMIT;", ""])
    (FOLDER / f"{revision}.sql").write_text(text, encoding="utf-8")
    print(f"Stored revision {revision}.")


if __name__ == "__main__":
    main()
