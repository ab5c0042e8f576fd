"""SQLite's own size limit refuses writes with the code that a full disk gives."""

import errno
import shutil

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from app.cli import main
from app.core.db import db
from app.core.queues import redis
from app.core.settings import settings
from app.core.storage import disk
from tests.people import forget

ENTRY = {"title": "Notes", "body": "word " * 3900}


@pytest.fixture
def full(owner):
    def limit(connection, *_):
        connection.execute("PRAGMA max_page_count=1")  # It becomes the present size.

    forget()
    db.session.connection().exec_driver_sql("VACUUM")
    sa.event.listen(sa.pool.Pool, "checkout", limit)
    db.session.remove()
    yield
    sa.event.remove(sa.pool.Pool, "checkout", limit)


@pytest.mark.sqlite_only
def test_the_cause_is_named_everywhere(owner, env, full):
    assert owner.pages.get("/healthz").status_code == 200
    answer = owner.api.post("/knowledge", json=ENTRY)
    assert (answer.status_code, answer.json["data"]["error"]) == (507, "disk_full")
    page = owner.pages.post("/knowledge/new", data=ENTRY)
    assert (page.status_code, "disk is full" in page.text) == (507, True)

    health = owner.pages.get("/healthz")
    assert (health.status_code, health.json["data"]["error"]) == (503, "disk_full")
    assert "disk is full" in CliRunner().invoke(main, ["doctor"], env=env).stdout
    assert "The disk is full" in CliRunner().invoke(main, ["demo"], env=env).stderr
    redis().flushall()
    assert owner.pages.get("/healthz").status_code == 200


def test_health_fails_before_anyone_has_tried_to_write(app, monkeypatch):
    usage = shutil.disk_usage("/")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: usage)
    health = app.test_client().get("/healthz")
    assert (health.status_code, health.json["data"]["disk"]) == (503, False)


def test_other_failures_are_not_blamed_on_the_disk(each_database, app):
    with pytest.raises(sa.exc.DBAPIError) as failure:
        db.session.execute(sa.text("SELECT * FROM nowhere"))
    assert not disk.is_cause_of(failure.value, settings())
    assert not disk.is_cause_of(OSError(errno.EACCES, "refused"), settings())
    assert disk.is_cause_of(OSError(errno.ENOSPC, "no space"), settings())


def test_postgresql_running_out_of_room_is_recognised(postgres_url, app):
    refusal = "DO $$ BEGIN RAISE disk_full; END $$"
    engine = sa.create_engine(postgres_url.replace("ql://", "ql+psycopg://"), poolclass=sa.NullPool)
    with engine.connect() as connection, pytest.raises(sa.exc.DBAPIError) as failure:
        connection.exec_driver_sql(refusal)
    assert disk.is_cause_of(failure.value, settings())
