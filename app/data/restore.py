"""Recovering an installation: from a backup, or after its secret key is lost."""

import shutil
import sqlite3
import time
import zipfile
import zlib
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from secrets import token_hex, token_urlsafe

import sqlalchemy as sa
from redis import Redis, RedisError
from sqlalchemy.exc import DatabaseError

from app.core import clock, secrets
from app.core.db import db, transaction
from app.core.errors import BadInput, Conflict
from app.core.installation import create_bare_app
from app.core.secrets import KEY_FILE, find_key
from app.core.settings import Settings
from app.core.storage import disk, schema
from app.data import backup
from app.data.backup import connected, copy_database
from app.feishu import bots
from app.feishu.models import Bot

_ANY_DATA = "SELECT 1 FROM workspaces LIMIT 1"
_OTHER_CLIENTS = sa.text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
    " AND coalesce(backend_type, 'client backend') = 'client backend'"
)
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


def restore(settings: Settings, path: Path, *, replace: bool = False) -> Path | None:
    """Returns the place where the data that it replaced is kept, if there was any."""
    live = settings.sqlite_file
    beside = live.parent if live else settings.home
    with (
        backup.hold_off_servers(settings.home),
        backup.scratch_folder(beside, "restore") as database_folder,
        backup.scratch_folder(settings.home, "restore") as key_folder,
    ):
        staged, key = database_folder / backup.DATABASE, key_folder / KEY_FILE
        _unpack(settings, path, staged, key)
        if settings.secret_key not in (None, key.read_text()):
            raise Conflict(
                "CANMOU_SECRET_KEY is not this backup's key, so its secrets would be unreadable."
                f" Unset it, or set it to the {KEY_FILE} in the backup."
            )
        has_data = _inspect_sqlite(live) if live else _inspect_postgresql(settings)
        if has_data and not replace:
            raise Conflict("This installation has data. Add --replace to set it aside and restore.")
        kept = _set_aside(settings, live) if has_data else None
        if live:
            for stale in _files_of(live)[1:]:
                stale.unlink(missing_ok=True)
            backup.publish(staged, live)
        else:
            _load_postgresql(settings, staged)
        backup.publish(key, settings.home / KEY_FILE)
        _forget_caches(settings)
        return kept


def _unpack(settings: Settings, path: Path, staged: Path, key: Path) -> None:
    damaged = BadInput(f"{path} is damaged, or is not a Canmou backup.")
    try:
        with zipfile.ZipFile(path) as archive:
            key.write_text(archive.read(KEY_FILE).decode())
            archive.extract(backup.DATABASE, staged.parent)
        with connected(f"sqlite:///{staged}") as connection:
            is_sound = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            if not (is_sound and key.read_text() and schema.revision_of(connection)):
                raise damaged
    except (*_UNREADABLE, DatabaseError) as error:
        if disk.is_cause_of(error, settings):
            raise
        raise damaged from error
    with connected(f"sqlite:///{staged}") as connection:
        try:
            schema.upgrade(connection)
        except Conflict as error:
            raise Conflict(f"{path} is from a newer Canmou. Upgrade, then restore.") from error
        connection.commit()


def _inspect_sqlite(live: Path) -> bool:
    """Whether it has data. One that cannot be read may have, and is the usual reason to restore."""
    if not live.exists() or not live.stat().st_size:
        return False
    with closing(sqlite3.connect(live, timeout=0)) as connection:
        try:
            # In WAL mode this fails while any other connection is open, even an idle one.
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
            return connection.execute(_ANY_DATA).fetchone() is not None
        except sqlite3.DatabaseError as error:
            if "locked" in str(error):
                raise Conflict(backup.IN_USE) from error
            return True


def _inspect_postgresql(settings: Settings) -> bool:
    """Whether it has data. Installations on other machines show as its other clients."""
    with connected(settings.database_url) as connection:
        # A client that has just left is listed for a moment longer.
        deadline = time.monotonic() + 2
        while connection.scalar(_OTHER_CLIENTS):
            if time.monotonic() > deadline:
                raise Conflict(backup.IN_USE)
            connection.rollback()
            time.sleep(0.1)
        return bool(schema.revision_of(connection) and connection.scalar(sa.text(_ANY_DATA)))


def _set_aside(settings: Settings, live: Path | None) -> Path:
    """The folder appears whole or not at all."""
    name = f"before-restore-{clock.real_now():%Y%m%d-%H%M%S}-{token_hex(4)}"
    with backup.scratch_folder(settings.home, "restore") as aside:
        folder = aside / name
        folder.mkdir(mode=0o700)
        if live is None:
            # A new home has no key, and its database is worth keeping anyway.
            key = find_key(settings) or token_urlsafe(48)
            backup.pack(settings, key, folder / "backup.zip")
        else:
            for file in filter(Path.exists, (*_files_of(live), settings.home / KEY_FILE)):
                backup.publish(Path(shutil.copyfile(file, aside / "draft")), folder / file.name)
        backup.publish(folder, settings.home / name, mode=0o700)
    return settings.home / name


def _files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")]


def _load_postgresql(settings: Settings, staged: Path) -> None:
    with connected(f"sqlite:///{staged}") as source, connected(settings.database_url) as target:
        schema.upgrade(target)
        copy_database(source, target)
        target.commit()


def _forget_caches(settings: Settings) -> None:
    """They are keyed by versions that will now come round again. Embedded Redis starts empty."""
    if settings.redis_socket is None:
        with suppress(RedisError), Redis.from_url(settings.redis_url, socket_timeout=5) as client:
            for name in client.scan_iter("canmou:*"):
                client.delete(name)


def reset_secrets(settings: Settings) -> Counter[str]:
    """Adopt the present key, or a new one. Counts the secrets that it does not open, by purpose."""
    if settings.sqlite_file and not settings.sqlite_file.exists():
        raise Conflict(f"There is no installation in {settings.home}.")
    with backup.hold_off_servers(settings.home):
        if find_key(settings) is None:
            secrets.load_key(settings.home)
        with create_bare_app(settings).app_context():
            with schema.own_connection() as connection:
                schema.upgrade(connection)
                connection.commit()
            with transaction():
                lost = secrets.forget_unreadable()
                secrets.remember_key()
                for bot in db.session.scalars(sa.select(Bot)).all():
                    tokens = bot.encrypted_verification_token, bot.encrypted_encrypt_key
                    if secrets.LOST in (bot.encrypted_secret, *tokens):
                        bots.disconnect(bot)
    return lost
