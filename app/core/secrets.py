"""The secret key: what it encrypts and hashes, and whether it is this database's."""

import base64
import hashlib
import hmac
import os
import secrets
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from cryptography.fernet import Fernet, InvalidToken
from flask import current_app

from app.core.db import db
from app.core.errors import Conflict
from app.core.models import InstallationValue
from app.core.settings import Settings

KEY_FILE = "secret.key"
LOST = "lost"
"""In place of a secret that a lost key had encrypted. No key opens it."""

KEY_REMEDY = (
    f"Put back {KEY_FILE} (`unzip -p BACKUP {KEY_FILE}` prints it), or set"
    " CANMOU_SECRET_KEY to it. If it is lost, run `canmou reset-secrets`."
)
TABLES_WITH_SECRETS = {
    "feishu_bots": "Feishu apps",
    "feishu_grants": "people's Feishu tokens",
    "feishu_webhooks": "notification webhooks",
    "model_connections": "model connections",
    "calendar_subscriptions": "calendar subscriptions",
    "outside_servers": "outside tool servers",
    "reviews": "unfinished reviews",
}
"""Those with an `encrypted_` column, and what an operator would call their rows."""
_TO_ENCRYPT = "plain:"
"""Migrations have no key. They store a value under this prefix, and `adopt_key` encrypts it."""
_FINGERPRINT = "key_fingerprint"
_RECORDED = sa.select(InstallationValue.value).filter_by(key=_FINGERPRINT)


def find_key(settings: Settings) -> str | None:
    file = settings.home / KEY_FILE
    return settings.secret_key or (file.exists() and file.read_text().strip()) or None


def current_key() -> str:
    key: str = current_app.config["SECRET_KEY"]
    return key


def load_key(home: Path) -> str:
    """The key in the data folder, made if there is none."""
    path = home / KEY_FILE
    if path.exists() and not path.read_text().strip():
        path.unlink()
    if not path.exists():
        # Linking publishes a complete file or nothing, whichever process gets there first.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def derive(purpose: str, key: str | None = None) -> bytes:
    """A key of its own for each use of the secret key."""
    return hmac.digest((key or current_key()).encode(), purpose.encode(), "sha256")


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(stored: str | bytes) -> str:
    """Raises `cryptography.fernet.InvalidToken` if the secret key has changed since."""
    return _cipher().decrypt(stored).decode()


def masked(stored: str | None) -> str | None:
    """An encrypted key as people may see it: stars, and the last letters of a long one."""
    try:
        key = stored and decrypt(stored)
    except InvalidToken:
        return "****"
    return key and "****" + (key[-4:] if len(key) >= 16 else "")


def opens(key: str, stored: str) -> bool:
    try:
        _cipher(key).decrypt(stored)
    except InvalidToken:
        return False
    return True


def digest(token: str) -> str:
    """For random tokens only: a password needs a slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


def _cipher(key: str | None = None) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(derive("at rest", key)))


def require_key(connection: sa.Connection, key: str | None) -> None:
    if not key_fits(connection, key):
        found = "is not the one that this database was written with" if key else "is missing"
        raise Conflict(f"The secret key {found}. {KEY_REMEDY}")


def key_fits(connection: sa.Connection, key: str | None) -> bool:
    """A database with no accounts takes any key, and one that is still to be made."""
    if not _is_in_use(connection):
        return True
    if key is None:
        return False
    if recorded := connection.scalar(_RECORDED):
        return recorded == _fingerprint(key)
    # The first release recorded no fingerprint, so try the key on the stored secrets.
    stored = [each.value for each in stored_secrets(connection) if each.value != LOST]
    return not stored or any(opens(key, value) for value in stored)


def adopt_key(connection: sa.Connection) -> None:
    """Require the key in use, and from then on accept no other. The caller commits."""
    key = current_key()
    require_key(connection, key)
    if _is_in_use(connection) and not connection.scalar(_RECORDED):
        _record(connection, key)
    for secret in _all_secrets(connection):
        if secret.value.startswith(_TO_ENCRYPT):
            secret.replace(connection, encrypt(secret.value.removeprefix(_TO_ENCRYPT)))


def remember_key() -> None:
    """Tie the database to the key in use, in the current transaction."""
    _record(db.session.connection(), current_key())


def forget_unreadable() -> Counter[str]:
    """Give up the secrets that the key in use does not open, and count them by their purpose."""
    connection, lost = db.session.connection(), Counter[str]()
    for secret in stored_secrets(connection):
        if secret.value != LOST and not opens(current_key(), secret.value):
            secret.replace(connection, LOST)
            lost[TABLES_WITH_SECRETS[secret.table]] += 1
    return lost


class StoredSecret(NamedTuple):
    table: str
    column: str
    value: str

    def replace(self, connection: sa.Connection, value: str) -> None:
        table = sa.table(self.table, sa.column(self.column))
        holders = sa.update(table).where(table.c[self.column] == self.value)
        connection.execute(holders.values({self.column: value}))


def stored_secrets(connection: sa.Connection) -> list[StoredSecret]:
    return [each for each in _all_secrets(connection) if not each.value.startswith(_TO_ENCRYPT)]


def _all_secrets(connection: sa.Connection) -> list[StoredSecret]:
    """The columns are read from the database, which may be older than the models."""
    tables = sa.inspect(connection).get_multi_columns(filter_names=list(TABLES_WITH_SECRETS))
    return [
        StoredSecret(table, name, value)
        for (_schema, table), columns in tables.items()
        for name in (column["name"] for column in columns)
        if name.startswith("encrypted_")
        for value in connection.scalars(sa.text(f"SELECT {name} FROM {table} WHERE {name} != ''"))
    ]


def _is_in_use(connection: sa.Connection) -> bool:
    has_table = sa.inspect(connection).has_table("users")
    return has_table and bool(connection.scalar(sa.text("SELECT 1 FROM users LIMIT 1")))


def _record(connection: sa.Connection, key: str) -> None:
    connection.execute(sa.delete(InstallationValue).filter_by(key=_FINGERPRINT))
    row = {"key": _FINGERPRINT, "value": _fingerprint(key)}
    connection.execute(sa.insert(InstallationValue).values(row))


def _fingerprint(key: str) -> str:
    return derive("fingerprint", key).hex()
