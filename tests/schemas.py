"""How the test's database differs from the models."""

import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.core.db import db, is_sqlite
from app.core.storage.schema import is_modelled

ERASING = {"search_erase_" + kind for kind in ("message", "conversation", "knowledge", "entity")}
PARTS = ("columns", "pk_constraint", "foreign_keys", "unique_constraints", "indexes")


def differences():
    """Alembic overlooks primary keys, index conditions, AUTOINCREMENT and triggers."""
    with db.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": is_modelled})
        found = compare_metadata(context, db.metadata)
        actual = described(connection)
        triggers = "name FROM sqlite_master" if is_sqlite() else "tgname FROM pg_trigger"
        found += sorted(ERASING - set(connection.scalars(sa.text(f"SELECT {triggers}"))))
    with (sa.create_engine("sqlite://") if is_sqlite() else db.engine).connect() as connection:
        if not is_sqlite():
            connection.exec_driver_sql("CREATE SCHEMA models; SET LOCAL search_path = models")
        db.metadata.create_all(connection, checkfirst=False)
        return found + [key for key, part in described(connection).items() if actual[key] != part]


def described(connection):
    inspector, found = sa.inspect(connection), {}
    for part in (*PARTS, "check_constraints"):
        tables = getattr(inspector, f"get_multi_{part}")()
        found |= {(name, part): plain(tables.get((None, name))) for name in db.metadata.tables}
    if is_sqlite():
        statements = dict(connection.exec_driver_sql("SELECT name, sql FROM sqlite_master").all())
        for name in db.metadata.tables:
            found[name, "autoincrement"] = "AUTOINCREMENT" in statements.get(name, "")
    return found


def plain(value):
    """Comparable, and in no order of columns or indexes, which a later migration cannot choose."""
    if isinstance(value, dict):
        return sorted((key, plain(each)) for key, each in value.items())
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        return sorted(map(plain, value), key=repr)
    return str(value)
