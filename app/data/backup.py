"""A backup: a zip of the secret key and one SQLite file, whichever database it was taken from."""

import fcntl
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from app.core import secrets
from app.core.errors import Conflict
from app.core.secrets import KEY_FILE, find_key
from app.core.settings import Settings
from app.core.storage import schema

BATCH = 1000
BATCH_OF_FILES = 20
_NOT_COPIED = ("alembic_version", "search_words")
"""Migrations write the first, and triggers fill FTS5's tables from `search_entries`."""

_REMOVE_AT_END_OF_INPUT = 'trap "" HUP INT TERM; read _; rm -rf -- "$1"'
_RANDOM_PART = "[a-z0-9_]" * 8


DATABASE = "canmou.db"
IN_USE = "Canmou or another program is using the database. Stop it, then try again."


def write(settings: Settings, path: Path, *, replace: bool = False) -> None:
    """It changes nothing in the installation, and does not migrate it."""
    live, key = settings.sqlite_file, find_key(settings)
    if live and not live.exists():
        raise Conflict(f"There is no installation in {settings.home}. Check CANMOU_HOME.")
    if path.resolve() in (live and live.resolve(), settings.home / KEY_FILE):
        raise Conflict(f"{path} is part of the installation. Choose another file.")
    if not path.parent.is_dir():
        raise Conflict(f"There is no folder {path.parent}.")
    # With another key it would be useless, and might replace the last one that has the right key.
    with connected(settings.database_url) as connection:
        secrets.require_key(connection, key)
    if key is None:
        raise Conflict("The database is empty, so there is nothing to back up.")
    pack(settings, key, path, replace=replace)


def pack(settings: Settings, key: str, path: Path, *, replace: bool = False) -> None:
    _require_free(path, replace)
    with scratch_folder(path.parent, "backup") as folder:
        snapshot, draft = folder / DATABASE, folder / "draft"
        _take_snapshot(settings, snapshot)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(KEY_FILE, key)
            archive.write(snapshot, DATABASE)
        _require_free(path, replace)
        publish(draft, path)


def _require_free(path: Path, replace: bool) -> None:
    if path.exists() and not replace:
        raise Conflict(f"{path} exists. Choose another name, or add --replace.")


def publish(draft: Path, path: Path, *, mode: int = 0o600) -> None:
    """Even after a power cut, `path` is the whole draft or what it was before."""
    draft.chmod(mode)
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _take_snapshot(settings: Settings, snapshot: Path) -> None:
    """Copy the database to a SQLite file in one read transaction, which holds no writer up."""
    with connected(settings.database_url) as source:
        is_sqlite = source.dialect.name == "sqlite"
        if not is_sqlite:
            source.execution_options(isolation_level="REPEATABLE READ")
        revision = schema.revision_of(source)
        if revision is None:
            raise Conflict("The database is empty, so there is nothing to back up.")
        if is_sqlite:
            source.exec_driver_sql("VACUUM INTO ?", (str(snapshot),))
            return
        with connected(f"sqlite:///{snapshot}") as target:
            schema.upgrade(target, revision)
            copy_database(source, target)
            target.commit()


@contextmanager
def connected(url: str) -> Iterator[sa.Connection]:
    """A connection outside the app's pool, which leaves nothing open."""
    with sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True).connect() as connection:
        yield connection


def copy_database(source: sa.Connection, target: sa.Connection) -> None:
    """Replace the target's rows with the source's. Both are at one revision; the caller commits.

    Tables are read from the database, not from the models, so this works at any revision.
    """
    from_sqlite = source.dialect.name == "sqlite"
    # A PostgreSQL database may hold other programs' tables too.
    listed = sa.inspect(source if from_sqlite else target).get_table_names()
    names = [name for name in listed if not name.startswith(_NOT_COPIED)]
    originals, copies = _reflect(source, names), _reflect(target, names)
    if from_sqlite:
        target.exec_driver_sql(f"TRUNCATE {', '.join(names)}")
    for table in copies.sorted_tables:
        original = originals.tables[table.name]
        _copy_rows(source, original, target, table)
        if table.autoincrement_column is not None:
            _set_counter(target, table, _counter(source, original))


def _reflect(connection: sa.Connection, names: list[str]) -> sa.MetaData:
    metadata = sa.MetaData()
    metadata.reflect(connection, only=names)
    for table in metadata.tables.values():
        for column in table.columns:
            if isinstance(column.type, sa.JSON):
                column.type = sa.JSON(none_as_null=bool(column.nullable))
    return metadata


def _copy_rows(
    source: sa.Connection, original: sa.Table, target: sa.Connection, table: sa.Table
) -> None:
    """A row may refer to a later one of its own table, so those references are written last."""
    inward = [key.parent.name for key in table.foreign_keys if key.column.table is table]
    plain = sa.select(*(column for column in original.columns if column.name not in inward))
    has_files = any(isinstance(column.type, sa.LargeBinary) for column in original.columns)
    batch = BATCH_OF_FILES if has_files else BATCH
    for rows in source.execute(plain.execution_options(yield_per=batch)).mappings().partitions():
        target.execute(table.insert(), [dict(row) for row in rows])
    for name in inward:
        referring = sa.select(original.c.id, original.c[name]).where(original.c[name].is_not(None))
        for row_id, value in source.execute(referring).all():
            target.execute(table.update().where(table.c.id == row_id).values({name: value}))


def _counter(connection: sa.Connection, table: sa.Table) -> int:
    """The last number given out, whose row may have been deleted since."""
    last = (
        "SELECT seq FROM sqlite_sequence WHERE name = :table"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id')::regclass)"
    )
    highest = connection.scalar(sa.select(sa.func.max(table.c.id)))
    return max(connection.scalar(sa.text(last), {"table": table.name}) or 0, highest or 0)


def _set_counter(connection: sa.Connection, table: sa.Table, last: int) -> None:
    values = {"table": table.name, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
    elif last:
        # No rollback undoes `setval`, so it only ever goes up.
        raised = "SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"
        last = max(last, _counter(connection, table))
        connection.execute(sa.text(raised), values | {"last": last})


@contextmanager
def scratch_folder(parent: Path, purpose: str) -> Iterator[Path]:
    """For copies of the database and the key, which must not outlive their command.

    A killed process cleans nothing up, so a shell removes it when its pipe from this one closes.
    """
    sweep_scratch(parent, purpose)
    path = Path(tempfile.mkdtemp(dir=parent, prefix=f".{purpose}-")).absolute()
    cleaner = ["/bin/sh", "-c", _REMOVE_AT_END_OF_INPUT, "canmou-cleaner", str(path)]
    with _locked(path), subprocess.Popen(cleaner, stdin=subprocess.PIPE, start_new_session=True):
        yield path


def sweep_scratch(parent: Path, purpose: str) -> None:
    """Remove what a power cut left. A folder that is in use is locked."""
    for left in parent.glob(f".{purpose}-{_RANDOM_PART}"):
        with suppress(OSError), _locked(left):
            shutil.rmtree(left)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    handle = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(handle)


@contextmanager
def hold_off_restores(home: Path) -> Iterator[None]:
    """For a server: wait for a restore to end, and let none begin."""
    with _lock_home(home, fcntl.LOCK_SH):
        sweep_scratch(home, "restore")
        yield


@contextmanager
def hold_off_servers(home: Path) -> Iterator[None]:
    """Refuse while a server runs on this data folder, and let none start."""
    with _lock_home(home, fcntl.LOCK_EX | fcntl.LOCK_NB):
        yield


@contextmanager
def _lock_home(home: Path, mode: int) -> Iterator[None]:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (home / "running.lock").open("w") as lock:
        try:
            fcntl.flock(lock, mode)
        except BlockingIOError:
            raise Conflict(IN_USE) from None
        yield
