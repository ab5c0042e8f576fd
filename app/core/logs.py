"""Logging, and the trace id that follows one piece of work through every process."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from app.core.ids import new_id

_trace: ContextVar[str | None] = ContextVar("trace_id", default=None)


def trace_id() -> str:
    """The current trace. Work that is part of none gets a trace to itself."""
    return _trace.get() or new_id("trc")


def begin_trace() -> None:
    _trace.set(new_id("trc"))


@contextmanager
def tracing(trace: str) -> Iterator[None]:
    token = _trace.set(trace)
    try:
        yield
    finally:
        _trace.reset(token)


def _add_trace(record: logging.LogRecord) -> bool:
    record.trace_id = _trace.get() or "-"
    return True


def configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_add_trace)
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(name)s [%(trace_id)s] %(message)s",
        level=logging.INFO,
        handlers=[handler],
        force=True,
    )
    # urllib3 would log webhook URLs, which are credentials; the others only chatter.
    for name in ("urllib3", "waitress.queue"):
        logging.getLogger(name).setLevel(logging.ERROR)
    for name in ("rq", "rq.worker", "alembic"):
        logging.getLogger(name).setLevel(logging.WARNING)
