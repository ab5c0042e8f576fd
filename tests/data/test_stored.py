"""Every release's database still opens, and reads whole through the product."""

import re
import sqlite3
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import select

from app.accounts import people
from app.core.db import Model, db
from app.core.models import Work, WorkStatus
from app.core.settings import MIGRATIONS, Settings
from app.core.storage import search
from app.core.storage.schema import migrate
from app.data import backup, restore
from app.knowledge.models import Entry
from app.llm import connections
from tests.chatting import Chat
from tests.data import stored
from tests.people import PASSWORD, Pages, Person
from tests.schemas import differences
from tests.working import drain


@pytest.fixture(params=stored.dumps(), ids=lambda dump: dump.stem)
def env(env, request, tmp_path):
    here = Settings.from_env(env)
    if live := here.sqlite_file:
        live.unlink()
        stored.load(request.param, here.home)
    else:
        backup.write(stored.load(request.param, tmp_path / "old"), tmp_path / "old.zip")
        restore.restore(here, tmp_path / "old.zip")
    return env


def test_the_newest_revision_has_a_stored_database():
    assert stored.dumps()[-1].stem == ScriptDirectory(str(MIGRATIONS)).get_current_head()


def test_a_stored_database_reads_whole(each_database, on_that_day, app):
    migrate()
    assert differences() == []
    for mapper in Model.registry.mappers:
        db.session.scalars(select(mapper)).all()

    [connection] = connections.listed(Person(app, people.find("olga")).actor)
    assert connection.key() == stored.MODEL_KEY
    demo = Person(app, people.find("demo"))
    [found] = search.find("knowledge", demo.actor.spaces, "备份", 5)
    assert db.session.get(Entry, found).title == "部署手册"

    browser = Pages(app)
    assert browser.post("/login", data={"name": "demo", "password": PASSWORD}).status_code == 303
    text = read_every_page(browser)
    for words in ("Rehearse the demo", "部署手册", "from MySQL to PostgreSQL", "return the books"):
        assert words in text

    assert Chat(demo).call("Add a task to water the plants")[0] == "create_task"
    waiting = db.session.scalars(select(Work.id).filter_by(status=WorkStatus.WAITING)).all()
    on_that_day.shift(3 * 24 * 3600)
    drain()
    assert db.session.scalars(select(Work.last_error).where(Work.last_error != "")).all() == []
    assert db.session.get(Work, waiting[0]).status is WorkStatus.DONE


@pytest.mark.parametrize("env", [stored.FOLDER / "0002.sql"], indirect=True)
def test_an_ollama_connection_is_upgraded_to_its_small_context(env, request):
    with closing(sqlite3.connect(Settings.from_env(env).sqlite_file)) as old, old:
        old.execute("UPDATE model_connections SET base_url = 'http://localhost:11434/v1'")
    app = request.getfixturevalue("app")
    migrate()
    [connection] = connections.listed(Person(app, people.find("olga")).actor)
    assert (connection.context_tokens, connection.seconds, connection.reviews) == (4096, 120, True)


def read_every_page(browser):
    """Follows links, to one page of each kind, and to every conversation."""
    ahead, seen, text = ["/"], set(), ""
    while ahead:
        path = ahead.pop()
        kind = path if "/cnv_" in path else re.sub(r"[a-z]{3}_\w+|[\d-]{10}", "", path)
        if kind not in seen:
            seen.add(kind)
            page = browser.get(path)
            if page.location:
                page = browser.get(page.location)
            assert page.status_code == 200, path
            if page.mimetype == "text/html":
                text += page.text
                ahead += re.findall(r'<a [^>]*href="(/[^"?#]*)"', page.text)
    return text
