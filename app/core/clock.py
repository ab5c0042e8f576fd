"""The one place where the time is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_mocked: ContextVar[datetime | None] = ContextVar("mock_now", default=None)


def now() -> datetime:
    """The time that features go by: the real one, unless this work began with `mock_now`."""
    return _mocked.get() or real_now()


def real_now() -> datetime:
    """The time that leases, retries, signatures and sign-in links go by."""
    return datetime.now(UTC)


def mocked() -> datetime | None:
    return _mocked.get()


@contextmanager
def pretend(moment: datetime | None) -> Iterator[None]:
    token = _mocked.set(moment and moment.astimezone(UTC))
    try:
        yield
    finally:
        _mocked.reset(token)
