"""The one way to call a tool: check its arguments, hold it to its time, and record the call."""

import logging
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import date

import sqlalchemy as sa

from app.conversations import provenance
from app.core import audit, clock, dates
from app.core.db import Json, db, insert, transaction
from app.core.errors import BadInput, Refusal
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.shapes import FIRST_YEAR, LAST_YEAR, is_storable
from app.language import times
from app.language.when import When
from app.query import snapshots
from app.query.catalog import (
    CallScope,
    Catalog,
    Classification,
    Tool,
    ToolFailure,
    ToolResult,
    ToolTimeout,
    Unanswerable,
)
from app.query.models import CallOutcome, ToolCall

PROGRESS_STEPS = 100_000
"""How many steps SQLite takes between two looks at the clock."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CallResult:
    outcome: CallOutcome
    text: str
    """For the person, whatever the outcome: the answer, or a question, with no internals."""
    conditions: Json = field(default_factory=dict)
    result: ToolResult | None = None
    problem: str | None = None
    """For whoever chose the arguments: what to repair."""
    tool: str | None = None
    """None for a name that is not in the catalog."""
    result_ref: str | None = None


def call(scope: CallScope, catalog: Catalog, name: str, arguments: Json) -> CallResult:
    """Run a tool and record that. In a conversation, its result becomes the active one."""
    started = time.perf_counter()
    called = attempt(scope, catalog, name, arguments)
    called = replace(called, tool=name if name in catalog.tools else None)
    if called.result:
        provenance.quoted(called.result.source_ids)
    actor, call_id = scope.actor, new_id("cal")
    # A name that is not in the catalog is the caller's own text, and could be anything.
    tool = called.tool or ascii(name[:80])
    with transaction():
        insert(
            ToolCall(
                id=call_id,
                workspace_id=actor.workspace_id,
                user_id=actor.user_id,
                conversation_id=scope.conversation_id,
                tool=tool,
                agent=scope.agent,
                outcome=called.outcome,
                catalog_version=catalog.version,
                catalog_digest=catalog.digest,
                trace_id=trace_id(),
                milliseconds=round((time.perf_counter() - started) * 1000),
            )
        )
        if called.outcome is CallOutcome.REFUSED:
            audit.record(actor.workspace_id, actor.user_id, "tool.refused", call_id, tool=tool)
        if called.result and scope.conversation_id:
            snapshot = snapshots.take(scope, name, called.conditions, called.result, call_id)
            return replace(called, result_ref=snapshot.result_ref)
    return called


def attempt(scope: CallScope, catalog: Catalog, name: str, arguments: Json) -> CallResult:
    """Run a tool and record nothing."""
    tool = catalog.tools.get(name)
    if tool is None or (tool.is_switched_on and not tool.is_switched_on(scope)):
        text = _("I can only look things up here, and that is not something I can look up.")
        return CallResult(CallOutcome.REFUSED, text, problem="There is no such tool.")
    try:
        conditions = check_arguments(scope, tool, arguments)
        # An outside tool's client keeps the time, and holds no database connection meanwhile.
        is_outside = tool.classification is Classification.EXTERNAL
        with nullcontext() if is_outside else _time_limit(tool.timeout_ms):
            result = tool.run(scope, conditions)
    except Unanswerable as refusal:
        problem = f"{', '.join(refusal.fields)}: {refusal.reason}"
        return CallResult(CallOutcome.INVALID, refusal.message, problem=problem)
    except Refusal as refusal:
        wrong = next(iter(refusal.fields), "")
        problem = f"{wrong}: {refusal.fields[wrong]}" if wrong else refusal.message
        return CallResult(CallOutcome.INVALID, _question(tool, wrong), problem=problem)
    except ToolTimeout:
        text = _("That lookup took too long. Please try again shortly.")
        return CallResult(CallOutcome.TIMEOUT, text)
    except ToolFailure as failure:
        log.warning("the tool %s failed: %s", name, failure)
        return CallResult(
            CallOutcome.ERROR, _("That lookup failed, so I cannot tell you just now.")
        )
    return CallResult(
        CallOutcome.OK if result.items else CallOutcome.EMPTY, result.text, conditions, result
    )


def _question(tool: Tool, argument: str) -> str:
    schema = tool.input_schema.get("properties", {}).get(argument)
    if takes_a_date(schema):
        return _("Which day do you mean?")
    if words := vocabulary(schema):
        return _("Which do you mean: %(options)s?", options=" / ".join(map(str, words[:10])))
    return _("Could you tell me a little more about what to look up?")


def check_arguments(scope: CallScope, tool: Tool, arguments: Json) -> Json:
    """The arguments, with loose dates and words put into their proper form, or a `Refusal`."""
    known = tool.input_schema.get("properties", {})
    if unknown := sorted(arguments.keys() - known.keys()):
        raise BadInput(_("The tool has no such argument."), field=unknown[0])
    given = {
        name: _repaired(value, known[name])
        for name, value in arguments.items()
        if value is not None
    }
    several = _day_in(arguments.get("first_day")) if "last_day" in known else None
    if several and several.last_day:
        given.setdefault("last_day", several.last_day.isoformat())
    for name, value in given.items():
        if isinstance(value, str) and not is_storable(value):
            raise BadInput(_("This contains a character that cannot be stored."), field=name)
    _validate(tool.input_schema, given)
    if "project_id" in given and tool.classification is not Classification.EXTERNAL:
        scope.actor.space(str(given["project_id"]))
    return given


def _validate(schema: Json, given: Json) -> None:
    # Slow to import, and many processes never call a tool.
    from jsonschema import Draft202012Validator, FormatChecker
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    formats = FormatChecker(formats=())

    @formats.checks("date", raises=ValueError)
    def is_date(day: object) -> bool:
        return not isinstance(day, str) or FIRST_YEAR <= date.fromisoformat(day).year <= LAST_YEAR

    # An empty registry, so that a schema from outside cannot have anything fetched.
    validator = Draft202012Validator(schema, format_checker=formats, registry=Registry())
    try:
        error = next(iter(validator.iter_errors(given)), None)
    except Unresolvable as failure:
        raise ToolFailure("its schema refers to another document") from failure
    if error:
        required = error.validator_value if error.validator == "required" else None
        missing = [n for n in required if n not in given] if isinstance(required, list) else []
        raise BadInput(error.message[:300], field=str(next(iter(error.path or missing), "")))


def vocabulary(schema: object) -> list[object]:
    return [word for branch in _branches(schema) for word in branch.get("enum", ())]


def takes_a_date(schema: object) -> bool:
    return any(branch.get("format") == "date" for branch in _branches(schema))


def _branches(schema: object) -> Iterator[Json]:
    if isinstance(schema, dict):
        yield schema
        yield from (branch for branch in schema.get("anyOf", ()) if isinstance(branch, dict))


def _repaired(value: object, schema: object) -> object:
    if not isinstance(value, str):
        return value
    for word in vocabulary(schema):
        if isinstance(word, str) and word.casefold() == value.strip().casefold():
            return word
    said = _day_in(value) if takes_a_date(schema) else None
    return said.day.isoformat() if said and said.day else value


def _day_in(value: object) -> When | None:
    """The one day, or run of days, that loose words such as "下周" name."""
    if not isinstance(value, str) or re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        return None
    found = times.scan(value, dates.local(clock.now()))
    return found.times[0] if len(found.times) == 1 and not found.unread else None


@contextmanager
def _time_limit(milliseconds: int) -> Iterator[None]:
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
        driver.set_progress_handler(is_late, PROGRESS_STEPS)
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
