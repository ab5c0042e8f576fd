"""Bringing the database up to date."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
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


def revision_of(connection: Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision


def revisions() -> list[str]:
    """Oldest first. A migration's file name begins with its revision."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate in a transaction that the caller commits. Do not reuse the connection after that."""
    if connection.dialect.name == "sqlite":
        # Altering a table copies and drops it, which would cascade into its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
    current, known = revision_of(connection), revisions()
    if unknown := {current, revision} - {None, "head", *known}:
        raise Conflict(f"The database is from a newer Canmou: its revision is {unknown.pop()}.")
    if current != known[-1]:
        # Alembic takes longer to load than most commands take to run.
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, revision)
