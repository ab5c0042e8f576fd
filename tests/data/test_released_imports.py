"""The first release kept no record of which imported events their owner had edited."""

import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from app.accounts import people
from app.core.settings import Settings
from app.core.storage.schema import migrate
from app.data import backup, restore
from tests.agenda.test_importing import bring, event, march
from tests.data import stored
from tests.people import Person

ROWS = [
    ("1", "Maths", 20, "Algebra", "A"),
    ("2", "Lab", 21, "Lab", "Mine"),
    ("3", "Gym", 22, "Gym", "A"),
]


@pytest.fixture
def env(env, tmp_path):
    old = stored.load(stored.FOLDER / "0002.sql", tmp_path / "old")
    with closing(sqlite3.connect(old.home / "canmou.db")) as connection, connection:
        owner = connection.execute("SELECT space_id, workspace_id FROM schedule_events").fetchone()
        connection.execute(
            "INSERT INTO imported_calendars VALUES ('cal_1', 'term.ics', '2026-03-01 00:00:00',"
            " 0, 0, ?, ?)",
            owner,
        )
        for uid, was, day, title, place in ROWS:
            facts = f"{was}\n202603{day}T010000Z\n202603{day}T020000Z\nFalse"
            times = [f"2026-03-{day} 0{hour}:00:00.000000" for hour in (1, 2, 1, 2)]
            mark, version = sha256(facts.encode()).hexdigest()[:32], 1 if uid == "3" else 2
            connection.execute(
                'INSERT INTO schedule_events (id, title, location, start, "end", earliest, latest,'
                " uid, fingerprint, version, space_id, workspace_id, all_day, busy, skipped,"
                f" pinned, calendar_id) VALUES ({'?, ' * 12} 0, 1, '[]', 0, 'cal_1')",
                (f"evt_{uid}", title, place, *times, uid, mark, version, *owner),
            )
    backup.write(old, tmp_path / "old.zip")
    here = Settings.from_env(env)
    if live := here.sqlite_file:
        live.unlink()
    restore.restore(here, tmp_path / "old.zip")
    return env


def test_edits_made_before_the_upgrade_survive_the_next_import(each_database, on_that_day, app):
    migrate()
    demo = Person(app, people.find("demo"))
    bring(demo, *(event(uid, title, day, "LOCATION:B") for uid, title, day, *_ in ROWS))
    imported = [(e["title"], e["location"]) for e in march(demo) if not e["recurring"]]
    assert imported[-3:] == [("Algebra", "A"), ("Lab", "Mine"), ("Gym", "B")]
