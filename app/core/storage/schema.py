"""Bringing the database up to date."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection

from app.core import secrets
from app.core.db import db
from app.core.errors import Conflict
from app.core.settings import MIGRATIONS, settings
from app.core.storage.search import TABLE_PREFIX

_POSTGRES_LOCK = 0x63616E6D


def is_modelled(name: str | None, kind: str, _parents: object) -> bool:
    """Alembic's `include_name`. The search index differs by database, and has no models."""
    return not (kind == "table" and name and name.startswith(TABLE_PREFIX))


def migrate() -> None:
    """Apply every pending migration, all or nothing. With the wrong secret key, refuse."""
    with own_connection() as connection:
        upgrade(connection)
        secrets.adopt_key(connection)
        connection.commit()


@contextmanager
def own_connection() -> Iterator[Connection]:
    """A connection that is closed afterwards. Processes that start together take turns."""
    # The file lock also covers SQLite's switch to WAL, which does not wait for its turn.
    with (settings().home / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with db.engine.connect() as connection:
            try:
                yield connection
            finally:
                connection.invalidate()


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate in a transaction that the caller commits. Do not reuse the connection after that."""
    if connection.dialect.name == "sqlite":
        # Altering a table copies and drops it, which would cascade into its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise Conflict(f"The database is from a newer Canmou: {error}") from error
