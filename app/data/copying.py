"""Copying a whole database between SQLite and PostgreSQL.

Tables are read from the database, not from the models, so a copy works at any revision.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

BATCH = 1000
BATCH_OF_FILES = 20
_NOT_COPIED = ("alembic_version", "search_words")
"""Migrations write the first, and triggers fill FTS5's tables from `search_entries`."""


@contextmanager
def connected(url: str) -> Iterator[sa.Connection]:
    """A connection outside the app's pool, which leaves nothing open."""
    with sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True).connect() as connection:
        yield connection


def copy(source: sa.Connection, target: sa.Connection) -> None:
    """Replace the target's rows with the source's. Both are at one revision; the caller commits."""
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
