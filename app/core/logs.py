"""Logging, and the trace id that follows one piece of work through every process."""

import json
import logging
import socket
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from app.core.ids import new_id

_trace: ContextVar[str | None] = ContextVar("trace_id", default=None)
_activity = logging.getLogger("canmou.activity")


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


def note(event: str, **fields: str | int | None) -> None:
    """A line that only JSON logs have. Fields are ids, states and figures, never people's text."""
    _activity.info(event, extra={"fields": fields})


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "host": socket.gethostname(),
            "process": record.processName,
            "pid": record.process,
            "trace_id": _trace.get(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = list(_causes(record.exc_info[1]))
            if record.name.startswith(("waitress", "rq")):
                # They put the request's path, or the error's text, in their own message.
                line["message"] = "crashed"
        return json.dumps(line)


def _causes(error: BaseException | None) -> Iterator[dict[str, object]]:
    """The text of an error may quote people's data or a secret; its type and its place cannot."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        frames = traceback.extract_tb(error.__traceback__)
        yield {
            "type": type(error).__name__,
            "stack": [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames],
        }
        error = error.__cause__ or error.__context__


def _log_crash(error: BaseException | None) -> None:
    logging.getLogger("canmou").critical("crashed", exc_info=error)


def configure_logging(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    _activity.setLevel(logging.INFO if as_json else logging.WARNING)
    if as_json:
        handler.setFormatter(JsonLines())
        logging.captureWarnings(True)
        sys.excepthook = lambda _kind, error, _stack: _log_crash(error)
        threading.excepthook = lambda crash: _log_crash(crash.exc_value)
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
