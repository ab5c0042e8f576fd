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
            "message": _message(record),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = [
                {"type": kind, "stack": stack} for kind, stack in _causes(record.exc_info[1])
            ]
        return json.dumps(line)


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        head = f"{self.formatTime(record)} {record.levelname} {record.name} [{_trace.get() or '-'}]"
        lines = [f"{head} {_message(record)}"]
        for kind, stack in _causes(record.exc_info[1] if record.exc_info else None):
            lines += [f"  {kind}", *(f"    {frame}" for frame in stack)]
        return "\n".join(lines)


def _message(record: logging.LogRecord) -> str:
    # These libraries put the request's path, or the error's text, in their own message.
    quotes_error = record.exc_info and record.name.startswith(("waitress", "rq"))
    return "crashed" if quotes_error else record.getMessage()


def _causes(error: BaseException | None) -> Iterator[tuple[str, list[str]]]:
    """The text of an error may quote people's data or a secret; its type and its place cannot."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        frames = traceback.extract_tb(error.__traceback__)
        yield type(error).__name__, [f"{at.filename}:{at.lineno} in {at.name}" for at in frames]
        error = error.__cause__ or error.__context__


def _log_crash(error: BaseException | None) -> None:
    logging.getLogger("canmou").critical("crashed", exc_info=error)


def configure_logging(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    _activity.setLevel(logging.INFO if as_json else logging.WARNING)
    handler.setFormatter(JsonLines() if as_json else TextLines())
    logging.captureWarnings(as_json)
    sys.excepthook = lambda _kind, error, _stack: _log_crash(error)
    threading.excepthook = lambda crash: _log_crash(crash.exc_value)
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    # urllib3 would log webhook URLs, which are credentials; the others only chatter.
    for name in ("urllib3", "waitress.queue"):
        logging.getLogger(name).setLevel(logging.ERROR)
    for name in ("rq", "rq.worker", "alembic"):
        logging.getLogger(name).setLevel(logging.WARNING)
