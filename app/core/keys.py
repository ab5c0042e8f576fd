"""Whether the secret key is the one that the database's secrets were encrypted with."""

from collections.abc import Iterator

import sqlalchemy as sa

from app.core import secrets
from app.core.db import Model, db
from app.core.errors import Conflict
from app.core.models import InstallationValue

REMEDY = (
    f"Put back {secrets.KEY_FILE} (`unzip -p BACKUP {secrets.KEY_FILE}` prints it), or set"
    " CANMOU_SECRET_KEY to it. If it is lost, run `canmou reset-secrets`."
)
_TO_ENCRYPT = "plain:"
"""Migrations have no key, so this is how one asks for a value to be encrypted."""
_FINGERPRINT = "key_fingerprint"
_RECORDED = sa.select(InstallationValue.value).filter_by(key=_FINGERPRINT)


def require(connection: sa.Connection, key: str | None) -> None:
    if not fits(connection, key):
        found = "is not the one that this database was written with" if key else "is missing"
        raise Conflict(f"The secret key {found}. {REMEDY}")


def fits(connection: sa.Connection, key: str | None) -> bool:
    """A database with no accounts takes any key, and one that is still to be made."""
    if not _is_in_use(connection):
        return True
    if key is None:
        return False
    if recorded := connection.scalar(_RECORDED):
        return recorded == _fingerprint(key)
    # The first release recorded no fingerprint, so its secrets are the only witness.
    stored = [value for _column, value in stored_secrets(connection) if value != secrets.LOST]
    return not stored or any(secrets.opens(key, value) for value in stored)


def adopt(connection: sa.Connection) -> None:
    """`require` the key in use, and from then on accept no other. The caller commits."""
    key = secrets.current_key()
    require(connection, key)
    if _is_in_use(connection) and not connection.scalar(_RECORDED):
        _record(connection, key)
    for column, value in list(_encrypted_columns(connection)):
        if value.startswith(_TO_ENCRYPT):
            sealed = secrets.encrypt(value.removeprefix(_TO_ENCRYPT))
            connection.execute(
                sa.update(column.table).where(column == value).values({column: sealed})
            )


def remember() -> None:
    """Tie the database to the key in use, in the current transaction."""
    _record(db.session.connection(), secrets.current_key())


def stored_secrets(connection: sa.Connection) -> Iterator[tuple[sa.Column[str], str]]:
    values = _encrypted_columns(connection)
    return ((column, value) for column, value in values if not value.startswith(_TO_ENCRYPT))


def _encrypted_columns(connection: sa.Connection) -> Iterator[tuple[sa.Column[str], str]]:
    """Each with each of its values. The database may be older, and lack some."""
    present = {
        (table, column["name"])
        for (_schema, table), columns in sa.inspect(connection).get_multi_columns().items()
        for column in columns
    }
    for table in Model.metadata.tables.values():
        for column in table.columns:
            if column.name.startswith("encrypted_") and (table.name, column.name) in present:
                for value in connection.scalars(sa.select(column).where(column != "")).all():
                    yield column, value


def _is_in_use(connection: sa.Connection) -> bool:
    has_table = sa.inspect(connection).has_table("users")
    return has_table and bool(connection.scalar(sa.text("SELECT 1 FROM users LIMIT 1")))


def _record(connection: sa.Connection, key: str) -> None:
    connection.execute(sa.delete(InstallationValue).filter_by(key=_FINGERPRINT))
    row = {"key": _FINGERPRINT, "value": _fingerprint(key)}
    connection.execute(sa.insert(InstallationValue).values(row))


def _fingerprint(key: str) -> str:
    return secrets.derive("fingerprint", key).hex()
