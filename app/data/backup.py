"""A backup: a zip of the secret key and one SQLite file, whichever database it was taken from."""

import os
import zipfile
from pathlib import Path

import sqlalchemy as sa
from alembic.migration import MigrationContext

from app.core import keys, schema
from app.core.errors import Conflict
from app.core.secrets import KEY_FILE, find_key
from app.core.settings import Settings
from app.data import scratch
from app.data.copying import connected, copy

DATABASE = "canmou.db"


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
        keys.require(connection, key)
    if key is None:
        raise Conflict("The database is empty, so there is nothing to back up.")
    pack(settings, key, path, replace=replace)


def pack(settings: Settings, key: str, path: Path, *, replace: bool = False) -> None:
    _require_free(path, replace)
    with scratch.folder(path.parent, "backup") as folder:
        snapshot, draft = folder / DATABASE, folder / "draft"
        _take(settings, snapshot)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(KEY_FILE, key)
            archive.write(snapshot, DATABASE)
        _require_free(path, replace)
        publish(draft, path)


def _require_free(path: Path, replace: bool) -> None:
    if path.exists() and not replace:
        raise Conflict(f"{path} exists. Choose another name, or add --replace.")


def revision_of(connection: sa.Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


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


def _take(settings: Settings, snapshot: Path) -> None:
    """Either way it is one read transaction, which holds no writer up."""
    with connected(settings.database_url) as source:
        is_sqlite = source.dialect.name == "sqlite"
        if not is_sqlite:
            source.execution_options(isolation_level="REPEATABLE READ")
        revision = revision_of(source)
        if revision is None:
            raise Conflict("The database is empty, so there is nothing to back up.")
        if is_sqlite:
            source.exec_driver_sql("VACUUM INTO ?", (str(snapshot),))
            return
        with connected(f"sqlite:///{snapshot}") as target:
            schema.upgrade(target, revision)
            copy(source, target)
            target.commit()
