"""`canmou doctor`: what is wrong with an installation, and what to do. It changes nothing."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote

import sqlalchemy as sa
from flask import Flask
from redis import RedisError
from sqlalchemy.exc import DBAPIError

from app.core import clock, queues, secrets
from app.core.db import db, init_app
from app.core.installation import is_loopback, public_url
from app.core.models import Work, WorkStatus
from app.core.queues import Queue
from app.core.settings import STATIC, TEMPLATES, Settings, settings
from app.core.storage import disk, schema

CONNECT_SECONDS = 5
LEAST_FREE_MB = 200
LATE_SECONDS = 300
MAKE_ROOM = "Make room on the disk."
START = "Start `canmou serve` with these settings."


class Level(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"
    SKIP = "skip"


@dataclass(frozen=True)
class Diagnosis:
    level: Level
    found: str
    remedy: str = ""


def examine(given: Settings) -> Iterator[tuple[str, Diagnosis]]:
    # Not `create_app`, which makes the data folder and a secret key if they are missing.
    app = Flask(__name__)
    app.config["CANMOU"] = given
    init_app(app, _for_reading(given))
    queues.init_app(app, given.redis_url)
    passed: set[str | None] = {None}
    for name, check, needs in _CHECKS:
        with app.app_context():
            diagnosis = (
                _try(check) if needs in passed else Diagnosis(Level.SKIP, f"Needs: {needs}.")
            )
            db.session.remove()
            db.engine.dispose()
        if diagnosis.level in (Level.OK, Level.WARN):
            passed.add(name)
        yield name, diagnosis


def first_database_failure(given: Settings) -> list[tuple[str, Diagnosis]]:
    """Empty if the database can be opened as it is, with this secret key."""
    for name, diagnosis in examine(given):
        if diagnosis.level is Level.FAIL:
            return [(name, diagnosis)]
        if name == "Secret key":
            break
    return []


def _try(check: Callable[[], Diagnosis]) -> Diagnosis:
    try:
        return check()
    except DBAPIError as error:
        if disk.is_cause_of(error, settings()):
            return Diagnosis(Level.FAIL, "Its disk is full.", MAKE_ROOM)
        remedy = "Check CANMOU_DATABASE_URL and its server. Restore a damaged file from a backup."
        return Diagnosis(Level.FAIL, str(error.orig).partition("\n")[0], remedy)
    except RedisError as error:
        if settings().redis_socket:
            return Diagnosis(Level.FAIL, "The embedded one runs only while Canmou does.", START)
        return Diagnosis(Level.FAIL, str(error), "Start Redis, or correct CANMOU_REDIS_URL.")
    except (OSError, UnicodeError) as error:
        return Diagnosis(Level.FAIL, str(error), "Run as Canmou's user, and check the data folder.")


def _for_reading(given: Settings) -> sa.URL:
    file, url = given.sqlite_file, given.database_url
    if file is None:
        return sa.make_url(url).update_query_dict({"connect_timeout": str(CONNECT_SECONDS)})
    # With no -wal file nobody has it open. `immutable` keeps this reader from creating one.
    how = {"mode": "ro"} if os.access(f"{file}-wal", os.F_OK) else {"immutable": "1"}
    return sa.URL.create(
        "sqlite", database=f"file:{quote(str(file.absolute()))}", query={"uri": "true"} | how
    )


def _data_folder() -> Diagnosis:
    home = settings().home
    if not home.is_dir():
        return Diagnosis(
            Level.FAIL, f"{home} is not a folder.", f"Check CANMOU_HOME. If it is new: {START}"
        )
    if not os.access(home, os.R_OK | os.W_OK | os.X_OK):
        return Diagnosis(Level.FAIL, f"{home} cannot be written.", "Give it to Canmou's user.")
    room, folder = min((room, folder) for folder, room in disk.free_bytes(settings()).items())
    if (free := room // 2**20) < LEAST_FREE_MB:
        state = "full" if room < disk.FULL_UNDER_BYTES else "nearly full"
        return Diagnosis(Level.FAIL, f"The disk of {folder} is {state}: {free} MB free.", MAKE_ROOM)
    if disk.is_full():
        found = "A write has just failed: the database's disk is full, or a quota is used up."
        return Diagnosis(Level.FAIL, found, MAKE_ROOM)
    if home.stat().st_mode & 0o007:
        return Diagnosis(Level.WARN, f"Other users can open {home}.", f"chmod 700 {home}")
    return Diagnosis(Level.OK, f"{home}, {free:,} MB free.")


def _database() -> Diagnosis:
    file = settings().sqlite_file
    if file and not file.exists():
        return Diagnosis(
            Level.FAIL, f"There is no {file}.", f"Restore a backup. If it is new: {START}"
        )
    tables = sa.inspect(db.engine).get_table_names()
    return Diagnosis(Level.OK, f"{'SQLite' if file else 'PostgreSQL'}, {len(tables)} tables.")


def _migrations() -> Diagnosis:
    current, known = schema.revision_of(db.session.connection()), schema.revisions()
    if current == known[-1]:
        return Diagnosis(Level.OK, f"At {current}.")
    if current and current not in known:
        return Diagnosis(Level.FAIL, f"{current} is from a newer Canmou.", "Upgrade this machine.")
    return Diagnosis(Level.FAIL, "Some are not applied.", f"Back up first. {START}")


def _secret_key() -> Diagnosis:
    key, connection = secrets.find_key(settings()), db.session.connection()
    if key is None:
        file = settings().home / secrets.KEY_FILE
        return Diagnosis(
            Level.FAIL, f"There is none in CANMOU_SECRET_KEY or {file}.", secrets.KEY_REMEDY
        )
    stored = secrets.stored_secrets(connection)
    shut = Counter(each.table for each in stored if not secrets.opens(key, each.value))
    found = f"It does not open {shut.total()} of {len(stored)} stored secrets: {_tally(shut)}."
    if not secrets.key_fits(connection, key):
        return Diagnosis(
            Level.FAIL, found if shut else "It is not this database's.", secrets.KEY_REMEDY
        )
    if shut:
        return Diagnosis(Level.WARN, found, "Enter them again in Settings.")
    return Diagnosis(Level.OK, f"Stored secrets that it opens: {len(stored)} of {len(stored)}.")


def _browser_libraries() -> Diagnosis:
    mention = re.compile(r"""vendor/([\w.-]+)|\bicon\s*[(=]\s*["']([a-z0-9-]+)["']""")
    wanted = {
        library or f"icons/{icon}.svg"
        for file in (*TEMPLATES.rglob("*.html"), *STATIC.glob("js/*.js"))
        for library, icon in mention.findall(file.read_text(encoding="utf-8"))
    }
    if missing := sorted(path for path in wanted if not (STATIC / "vendor" / path).is_file()):
        found = f"{len(missing)} of {len(wanted)} files are missing, such as {missing[0]}."
        return Diagnosis(Level.FAIL, found, "Run ./run in a checkout, or install the wheel again.")
    return Diagnosis(Level.OK, f"{len(wanted)} files.")


def _public_url() -> Diagnosis:
    url = public_url()
    remedy = "Serve behind an HTTPS proxy, and set CANMOU_PUBLIC_URL to its address."
    if is_loopback(url):
        return Diagnosis(Level.WARN, f"Links to {url} do not open on a phone.", remedy)
    if not url.startswith("https://"):
        return Diagnosis(Level.WARN, f"Passwords travel to {url} unencrypted.", remedy)
    return Diagnosis(Level.OK, url)


def _redis() -> Diagnosis:
    queues.redis().ping()
    return Diagnosis(Level.OK, "Embedded." if settings().redis_socket else "It answers.")


def _workers() -> Diagnosis:
    roles = Counter(each.role for each in queues.reported_processes().values() if each.is_fresh)
    if missing := [role for role in (*Queue, queues.TICKER) if not roles[role]]:
        remedy = "Start `canmou serve --mode worker` with these settings, and check the clocks."
        return Diagnosis(Level.FAIL, f"None is alive for: {', '.join(missing)}.", remedy)
    return Diagnosis(Level.OK, f"{_tally(roles)}.")


def _waiting_jobs() -> Diagnosis:
    now = clock.real_now()
    unfinished = Work.status.in_((WorkStatus.WAITING, WorkStatus.RUNNING))
    oldest = db.session.scalar(sa.select(sa.func.min(Work.run_at)).where(unfinished)) or now
    if (late := (now - oldest).total_seconds()) > LATE_SECONDS:
        found = f"The oldest is {late // 60:.0f} minutes late."
        return Diagnosis(Level.WARN, found, "See /jobs. Start or add a worker installation.")
    return Diagnosis(Level.OK, "None is late.")


def _dead_jobs() -> Diagnosis:
    dead = sa.select(Work.topic, sa.func.count()).where(Work.status == WorkStatus.DEAD)
    if topics := Counter(dict(db.session.execute(dead.group_by(Work.topic)).all())):
        return Diagnosis(
            Level.WARN, f"{_tally(topics)}.", "Read why on /jobs, and retry them there."
        )
    return Diagnosis(Level.OK, "None.")


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))


_CHECKS: list[tuple[str, Callable[[], Diagnosis], str | None]] = [
    ("Data folder", _data_folder, None),
    ("Database", _database, None),
    ("Migrations", _migrations, "Database"),
    ("Secret key", _secret_key, "Migrations"),
    ("Browser libraries", _browser_libraries, None),
    ("Public URL", _public_url, "Migrations"),
    ("Redis", _redis, None),
    ("Workers", _workers, "Redis"),
    ("Waiting jobs", _waiting_jobs, "Migrations"),
    ("Dead jobs", _dead_jobs, "Migrations"),
]
"""Each with the check that must have passed before it."""
