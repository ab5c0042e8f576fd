"""Holding a built-in tool to its time. Its work is queries, so it is those that are stopped."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from app.core.db import db
from app.query.tools import ToolTimeout

STEPS_BETWEEN_LOOKS = 100_000


@contextmanager
def within(milliseconds: int) -> Iterator[None]:
    """Raises `ToolTimeout`. The block must only read, and must keep its connection."""
    deadline = time.monotonic() + milliseconds / 1000
    connection = db.session.connection()

    def is_late() -> bool:
        return time.monotonic() >= deadline

    def refuse_if_late(*_statement: object) -> None:
        if is_late():
            raise ToolTimeout

    try:
        with _interrupting(connection, milliseconds, is_late):
            sa.event.listen(connection, "before_cursor_execute", refuse_if_late)
            try:
                yield
            finally:
                sa.event.remove(connection, "before_cursor_execute", refuse_if_late)
    except sa.exc.OperationalError:
        if not is_late():
            raise
        raise ToolTimeout from None


@contextmanager
def _interrupting(
    connection: sa.Connection, milliseconds: int, is_late: Callable[[], bool]
) -> Iterator[None]:
    """Stop a statement that is still running."""
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection):
        driver.set_progress_handler(is_late, STEPS_BETWEEN_LOOKS)
        try:
            yield
        finally:
            driver.set_progress_handler(None, 0)
        return
    # Going back to the savepoint lifts the limit, and mends the transaction after a cancel.
    savepoint = connection.begin_nested()
    try:
        connection.exec_driver_sql(f"SET LOCAL statement_timeout = {milliseconds:d}")
        yield
    finally:
        savepoint.rollback()
