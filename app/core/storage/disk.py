"""Telling a full disk from other failures, since trying again does not cure it."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from redis import RedisError
from sqlalchemy.exc import DBAPIError

from app.core.queues import redis
from app.core.settings import Settings, settings

FULL_UNDER_BYTES = 1024 * 1024
REMEMBER_SECONDS = 30
_REFUSED_LATELY = "canmou:disk-full"
_POSTGRES_DISK_FULL = "53100"


def is_cause_of(error: BaseException, given: Settings) -> bool:
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, OSError):
        return cause.errno in (errno.ENOSPC, errno.EDQUOT)
    if isinstance(cause, sqlite3.OperationalError):
        # With no room for its log or its shared memory, SQLite only says "disk I/O error".
        return cause.sqlite_errorcode == sqlite3.SQLITE_FULL or _has_no_room(given)
    return getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL


def note_refusal() -> None:
    """A quota, or the disk of a database server, only shows when a write is refused."""
    with suppress(RedisError):
        redis().set(_REFUSED_LATELY, 1, ex=REMEMBER_SECONDS)


def is_full() -> bool:
    with suppress(RedisError):
        if redis().exists(_REFUSED_LATELY):
            return True
    return _has_no_room(settings())


def free_bytes(given: Settings) -> dict[Path, int]:
    """The room in each folder that Canmou writes to."""
    database = given.sqlite_file
    folders = {given.home, database.absolute().parent if database else given.home}
    return {folder: shutil.disk_usage(folder).free for folder in folders if folder.is_dir()}


def _has_no_room(given: Settings) -> bool:
    return any(free < FULL_UNDER_BYTES for free in free_bytes(given).values())
