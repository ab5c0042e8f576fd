"""The database, and the one way to write to it: `with transaction():`.

Reads outside a transaction see whatever is committed, on SQLite and PostgreSQL alike.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from datetime import UTC, datetime
from enum import Enum
from itertools import islice
from typing import Annotated, Any, ClassVar, TypeVar, cast

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import DeclarativeBase, Mapped, ORMExecuteState, Session, mapped_column

BUSY_TIMEOUT_SECONDS = 30
DURABLE_SYNC = "FULL"
IDS_PER_STATEMENT = 2000
# Each connection has a cache of its own, 2 MB by default, which any other's commit empties.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "cache_size=-512")


class UtcDateTime(sa.TypeDecorator[datetime]):
    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError("a time without a zone cannot be stored")
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


T = TypeVar("T")
Json = dict[str, Any]
Id = Annotated[str, mapped_column(primary_key=True)]


class Model(DeclarativeBase):
    metadata = sa.MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: sa.Text,
        datetime: UtcDateTime,
        Json: sa.JSON(none_as_null=True),
        list[str]: sa.JSON,
        list[Json]: sa.JSON,
        # Plain text, so that a new state needs no migration.
        Enum: sa.Enum(
            Enum, native_enum=False, length=40, values_callable=lambda e: [m.value for m in e]
        ),
    }


def belongs_to(column: str, **options: Any) -> Mapped[Any]:
    """A reference to the row that this one is deleted with."""
    options.setdefault("index", not options.get("primary_key"))
    return mapped_column(sa.ForeignKey(column, ondelete="CASCADE"), **options)


def refers_to(column: str) -> Mapped[Any]:
    """A reference that is cleared when its row goes."""
    return mapped_column(sa.ForeignKey(column, ondelete="SET NULL"), index=True)


class InWorkspace:
    workspace_id: Mapped[str] = belongs_to("workspaces.id")


db = SQLAlchemy(metadata=Model.metadata, session_options={"expire_on_commit": False})

# SQLite waits for its write lock by polling, which can starve a thread. Threads queue for this one.
_sqlite_writer = threading.Lock()
_after_commit: ContextVar[list[Callable[[], object]] | None] = ContextVar("after", default=None)
_before_commit: ContextVar[list[Callable[[], None]]] = ContextVar("before")
_fence: ContextVar[Callable[[], None] | None] = ContextVar("fence", default=None)


def init_app(app: Flask, url: str | sa.URL) -> None:
    options: dict[str, Any] = {
        "pool_size": 8,
        "max_overflow": 40,
        "pool_use_lifo": True,  # The connection used last has its statements prepared.
        "hide_parameters": True,
    }
    if str(url).startswith("sqlite"):
        options["connect_args"] = {"timeout": BUSY_TIMEOUT_SECONDS, "isolation_level": None}
    else:
        options["pool_pre_ping"] = True
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    db.init_app(app)


@sa.event.listens_for(sa.Engine, "connect")
def _configure_sqlite(connection: object, _record: object) -> None:
    if isinstance(connection, sqlite3.Connection):
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")


def is_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def in_transaction() -> bool:
    return _after_commit.get() is not None


@contextmanager
def transaction(*, durable: bool = True) -> Iterator[None]:
    """Commit what the block writes, or none of it. Inside another transaction, join that one.

    Rows loaded earlier are read again on first use, so a check made here is on current data.
    One that is not `durable` does not wait for SQLite's disk, so a power cut may undo it.
    """
    if in_transaction():
        yield
        return
    sqlite = is_sqlite()
    lock: AbstractContextManager[object] = _sqlite_writer if sqlite else nullcontext()
    callbacks: list[Callable[[], object]] = []
    release()
    db.session.expire_all()
    with lock:
        token, last = _after_commit.set(callbacks), _before_commit.set([])
        try:
            if sqlite:
                connection = db.session.connection()
                sync = DURABLE_SYNC if durable else "NORMAL"
                connection.connection.cursor().execute(f"PRAGMA synchronous={sync}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield
            for step in _before_commit.get():
                step()
            if fence := _fence.get():
                fence()
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise
        finally:
            _after_commit.reset(token)
            _before_commit.reset(last)
    for callback in callbacks:
        callback()


def before_commit(step: Callable[[], None]) -> None:
    """Run `step` in the current transaction, after all else that it writes, and only once."""
    if step not in (steps := _before_commit.get()):
        steps.append(step)


def after_commit(callback: Callable[[], object]) -> None:
    """Run `callback` once the current transaction has committed. It must not raise."""
    callbacks = _after_commit.get()
    if callbacks is None:
        raise RuntimeError("after_commit() needs a transaction()")
    callbacks.append(callback)


@contextmanager
def fenced(check: Callable[[], None]) -> Iterator[None]:
    """Run `check` last in every transaction of the block; if it raises, nothing is committed."""
    token = _fence.set(check)
    try:
        yield
    finally:
        _fence.reset(token)


def release() -> None:
    """Give the connection back before a slow call. Rows already loaded stay usable."""
    if in_transaction():
        raise RuntimeError("a slow call must not happen inside a transaction()")
    db.session.commit()


def insert(*rows: Model) -> None:
    """Write rows now and in this order, so that each can refer to the ones before it."""
    for row in rows:
        db.session.add(row)
        db.session.flush()


def changed(statement: sa.Update | sa.Delete) -> int:
    """Run a conditional write and say how many rows it took."""
    return cast("sa.CursorResult[Any]", db.session.execute(statement)).rowcount


def chunks(ids: Iterable[T]) -> Iterator[list[T]]:
    """A statement takes only so many parameters, so long lists of ids go in parts."""
    rest = iter(ids)
    while chunk := list(islice(rest, IDS_PER_STATEMENT)):
        yield chunk


def _refuse_stray_write() -> None:
    if not in_transaction():
        raise RuntimeError("writes belong inside `with transaction():`")


@sa.event.listens_for(Session, "before_flush")
def _guard_flush(*_arguments: object) -> None:
    _refuse_stray_write()


@sa.event.listens_for(Session, "do_orm_execute")
def _guard_statement(state: ORMExecuteState) -> None:
    if state.is_insert or state.is_update or state.is_delete:
        _refuse_stray_write()
