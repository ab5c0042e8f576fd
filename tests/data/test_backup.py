import os
import signal
import sqlite3
import stat
import subprocess
import sys
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from app.accounts import people
from app.agenda.models import Event
from app.cli import main
from app.core.db import db
from app.core.errors import BadInput, Conflict
from app.core.installation import create_bare_app
from app.core.settings import Settings
from app.core.storage import schema
from app.data import backup, restore
from app.data.backup import connected
from tests.data import stored
from tests.serving import wait_for

both = pytest.mark.usefixtures("each_database")


def contents(settings):
    with connected(settings.database_url) as connection:
        return {
            name: sorted(map(repr, connection.execute(table.select())))
            for name, table in db.metadata.tables.items()
        } | {"index": sorted(connection.exec_driver_sql("SELECT * FROM search_entries"))}


def run(settings, statement):
    with connected(settings.database_url) as connection:
        result = connection.exec_driver_sql(statement)
        rows = result.scalars().all() if result.returns_rows else None
        connection.commit()
        return rows


def add_user(settings, name):
    with create_bare_app(settings).app_context():
        people.add_user(name, "long enough")
        db.session.remove()
        db.engine.dispose()


def elsewhere(tmp_path, name="new"):
    return Settings.from_env({"CANMOU_HOME": str(tmp_path / name)})


@both
def test_everything_comes_back_through_either_database(here, tmp_path):
    old = stored.load(stored.dumps()[-1], tmp_path / "old")
    first, *_, last = run(old, f"SELECT id FROM {Event.__tablename__} ORDER BY rowid")
    run(old, f"UPDATE schedule_events SET makeup_for_event_id = '{last}' WHERE id = '{first}'")
    run(old, "UPDATE sqlite_sequence SET seq = 5000 WHERE name = 'outbox'")

    backup.write(old, tmp_path / "a.zip")
    assert restore.restore(here, tmp_path / "a.zip") is None
    backup.write(here, tmp_path / "b.zip")
    restore.restore(new := elsewhere(tmp_path), tmp_path / "b.zip")

    assert contents(old) == contents(here) == contents(new)
    assert run(new, "SELECT seq FROM sqlite_sequence WHERE name = 'outbox'") == [5000]
    assert run(new, "SELECT count(*) FROM search_words('postgresql')")[0] > 0
    assert (new.home / "secret.key").read_text() == stored.SECRET_KEY
    for file in (tmp_path / "b.zip", new.home / "secret.key", new.home / "canmou.db"):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


@both
def test_a_backup_is_of_one_moment(here, app, operator, tmp_path, monkeypatch):
    """On SQLite a write is half done meanwhile; on PostgreSQL one commits between two tables."""
    copy_rows = backup._copy_rows

    def interrupted(source, original, target, table):
        if table.name == "users":
            people.add_user("late", "long enough")
        copy_rows(source, original, target, table)

    with monkeypatch.context() as patch, connected(here.database_url) as writer:
        patch.setattr(backup, "_copy_rows", interrupted)
        writer.exec_driver_sql("UPDATE users SET display_name = 'half done'")
        backup.write(here, tmp_path / "a.zip")
    restore.restore(new := elsewhere(tmp_path), tmp_path / "a.zip")
    assert run(new, "SELECT display_name FROM users") == ["olga"]


@both
def test_data_is_replaced_only_when_told_and_is_kept(here, saved, tmp_path):
    add_user(here, "present")
    before, key = contents(here), (here.home / "secret.key").read_text()
    with pytest.raises(Conflict, match="--replace"):
        restore.restore(here, saved)
    assert contents(here) == before

    kept = restore.restore(here, saved, replace=True)

    # The sample's two teammates have random endings to their names.
    names = sorted(name.partition("-")[0] for name in run(here, "SELECT name FROM users"))
    assert names == ["demo", "demo", "demo", "olga", "tom"]
    old = elsewhere(kept, ".")
    if not here.sqlite_file:
        restore.restore(old, kept / "backup.zip")
    assert (contents(old), (old.home / "secret.key").read_text()) == (before, key)


@both
def test_a_database_in_use_is_left_alone(here, saved):
    with connected(here.database_url) as idle:
        idle.execute(sa.text("SELECT * FROM users")).all()
        with pytest.raises(Conflict, match="Stop it"):
            restore.restore(here, saved, replace=True)
    with backup.hold_off_restores(here.home), pytest.raises(Conflict, match="Stop it"):
        restore.restore(here, saved, replace=True)
    assert run(here, "SELECT name FROM users") == []


def test_a_failed_load_leaves_postgresql_as_it_was(postgres_url, saved, tmp_path):
    env = {"CANMOU_HOME": str(tmp_path / "pg"), "CANMOU_DATABASE_URL": postgres_url}
    add_user(here := Settings.from_env(env), "present")
    run(here, "ALTER TABLE users ADD CHECK (name <> 'tom')")
    before = contents(here), (here.home / "secret.key").read_text()
    with pytest.raises(sa.exc.IntegrityError):
        restore.restore(here, saved, replace=True)
    assert (contents(here), (here.home / "secret.key").read_text()) == before


def test_an_older_backup_is_migrated_forward(tmp_path):
    old = replace(elsewhere(tmp_path, "."), secret_key="from the environment")
    with connected(old.database_url) as connection:
        schema.upgrade(connection, "0001")
        connection.exec_driver_sql("INSERT INTO installation VALUES ('public_url', 'http://a')")
        connection.commit()
    backup.write(old, tmp_path / "a.zip")
    restore.restore(new := elsewhere(tmp_path), tmp_path / "a.zip")
    assert run(old, "SELECT * FROM alembic_version") == ["0001"]
    assert run(new, "SELECT * FROM alembic_version") == [stored.dumps()[-1].stem]
    assert run(new, "SELECT value FROM installation") == ["http://a"]
    assert (new.home / "secret.key").read_text() == "from the environment"


def test_bad_backups_change_nothing(saved, tmp_path):
    old, whole, bad = elsewhere(tmp_path, "old"), saved.read_bytes(), tmp_path / "bad.zip"
    before, middle = contents(old), len(whole) // 2
    # One flipped bit can inflate to the same bytes, where it points into a run of zeros.
    flipped = whole[:middle] + bytes(b ^ 255 for b in whole[middle:][:64]) + whole[middle + 64 :]
    with zipfile.ZipFile(bad, "w") as archive:
        archive.writestr("secret.key", "key")
        archive.writestr("canmou.db", "not a database" * 100)
    for data in (bad.read_bytes(), b"", whole[:middle], flipped):
        bad.write_bytes(data)
        with pytest.raises(BadInput, match="damaged"):
            restore.restore(old, bad, replace=True)

    newer = stored.load(stored.dumps()[-1], tmp_path / "newer")
    run(newer, "UPDATE alembic_version SET version_num = '9999'")
    backup.write(newer, bad, replace=True)
    with pytest.raises(Conflict, match="newer Canmou"):
        restore.restore(old, bad, replace=True)
    with pytest.raises(Conflict, match="CANMOU_SECRET_KEY"):
        restore.restore(replace(old, secret_key="another"), saved, replace=True)
    assert contents(old) == before
    assert {file.name for file in old.home.iterdir()} == {"canmou.db", "running.lock", "secret.key"}


def test_a_ruined_database_can_be_replaced(saved, tmp_path):
    old = elsewhere(tmp_path, "old")
    (old.home / "canmou.db").write_bytes(b"ruined" * 1000)
    kept = restore.restore(old, saved, replace=True)
    assert (kept / "canmou.db").read_bytes() == b"ruined" * 1000
    with closing(sqlite3.connect(old.home / "canmou.db")) as connection:
        assert connection.execute("SELECT count(*) FROM users").fetchone() == (5,)


KILLED_AT_PUBLISHING = """
import os, signal
from app.cli import main
from app.data import backup
backup.publish = lambda *_: os.killpg(0, signal.SIGKILL)
main()
"""


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_killed_command_leaves_no_copy_behind(saved, tmp_path, command):
    def files():
        # Unlike rglob, os.walk does not mind a folder that goes while it looks.
        walked = (
            (top, name) for top, folders, names in os.walk(tmp_path) for name in folders + names
        )
        return {Path(top, name) for top, name in walked if not name.endswith(".lock")}

    env = {"PATH": os.environ["PATH"], "CANMOU_HOME": str(tmp_path / "old")}
    words, before = (
        [sys.executable, "-c", KILLED_AT_PUBLISHING, command, saved, "--replace"],
        files(),
    )
    assert subprocess.run(words, env=env, start_new_session=True).returncode == -signal.SIGKILL
    wait_for(lambda: files() == before, "the copies to go")


def test_what_a_power_cut_left_goes_but_a_folder_in_use_stays(saved, tmp_path):
    home = tmp_path / "old"
    with backup.scratch_folder(home, "restore") as in_use:
        (left := home / ".restore-abcd_123").mkdir()
        (left / "secret.key").write_text("key")
        with backup.hold_off_restores(home):
            assert (left.exists(), in_use.exists()) == (False, True)
    assert not in_use.exists()


def test_the_commands_say_what_happened(saved, tmp_path):
    def canmou(*words):
        env = {"CANMOU_HOME": str(tmp_path / "new"), "CANMOU_DATABASE_URL": None}
        return CliRunner().invoke(main, list(map(str, words)), env=env, catch_exceptions=False)

    whole = saved.read_bytes()
    assert "There is no installation" in canmou("backup", saved).stderr
    assert saved.read_bytes() == whole
    assert canmou("restore", saved).stdout == f"Restored {saved}.\n"
    assert "part of the installation" in canmou("backup", tmp_path / "new/canmou.db").stderr
    assert "add --replace" in canmou("backup", saved).stderr
    assert saved.read_bytes() == whole
    assert "keep it private" in canmou("backup", saved, "--replace").stdout
    assert "before-restore-" in canmou("restore", saved, "--replace").stdout
