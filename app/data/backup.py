"""A backup: a zip of the secret key and one SQLite file, whichever database it was taken from."""

import os
import tempfile
import zipfile
from pathlib import Path

import sqlalchemy as sa
from alembic.migration import MigrationContext

from app.core import schema
from app.core.errors import Conflict
from app.core.secrets import KEY_FILE
from app.core.settings import Settings
from app.data.copying import connected, copy

DATABASE = "canmou.db"


def write(settings: Settings, path: Path) -> None:
    """It changes nothing in the installation, and does not migrate it."""
    live, key_file = sqlite_file(settings), settings.home / KEY_FILE
    if not (settings.secret_key or key_file.exists()) or (live and not live.exists()):
        raise Conflict(f"There is no installation in {settings.home}. Check CANMOU_HOME.")
    if path.resolve() in (live and live.resolve(), key_file):
        raise Conflict(f"{path} is part of the installation. Choose another file.")
    if not path.parent.is_dir():
        raise Conflict(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        snapshot, draft = Path(folder) / DATABASE, Path(folder) / "draft"
        _take(settings, snapshot)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(KEY_FILE, settings.secret_key or key_file.read_text().strip())
            archive.write(snapshot, DATABASE)
        publish(draft, path)


def sqlite_file(settings: Settings) -> Path | None:
    url = sa.make_url(settings.database_url)
    return Path(url.database or "") if url.drivername == "sqlite" else None


def revision_of(connection: sa.Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def publish(draft: Path, path: Path) -> None:
    """Even after a power cut, `path` is the whole draft or what it was before."""
    draft.chmod(0o600)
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
