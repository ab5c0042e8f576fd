"""The one way to call a tool, for the rules, a model and an MCP client alike."""

import logging
import time
from dataclasses import dataclass, field, replace

from app.conversations import copies
from app.core import audit
from app.core.db import Json, insert, transaction
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id
from app.query import checks, deadlines, snapshots
from app.query.catalog import Catalog
from app.query.models import Call, Outcome
from app.query.tools import (
    Classification,
    Result,
    Scope,
    Tool,
    ToolFailure,
    ToolTimeout,
    Unanswerable,
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Called:
    outcome: Outcome
    text: str
    """For the person, whatever the outcome: the answer, or a question, with no internals."""
    conditions: Json = field(default_factory=dict)
    result: Result | None = None
    problem: str | None = None
    """For whoever chose the arguments: what to repair."""
    tool: str | None = None
    """None for a name that is not in the catalog."""
    result_ref: str | None = None


def call(scope: Scope, catalog: Catalog, name: str, arguments: Json) -> Called:
    """Run a tool and record that. In a conversation, its result becomes the active one."""
    started = time.perf_counter()
    called = attempt(scope, catalog, name, arguments)
    called = replace(called, tool=name if name in catalog.tools else None)
    if called.result:
        copies.quoted(called.result.source_ids)
    actor, call_id = scope.actor, new_id("cal")
    # A name that is not in the catalog is the caller's own text, and could be anything.
    tool = called.tool or ascii(name[:80])
    with transaction():
        insert(
            Call(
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
        if called.outcome is Outcome.REFUSED:
            audit.record(actor.workspace_id, actor.user_id, "tool.refused", call_id, tool=tool)
        if called.result and scope.conversation_id:
            snapshot = snapshots.take(scope, name, called.conditions, called.result, call_id)
            return replace(called, result_ref=snapshot.result_ref)
    return called


def attempt(scope: Scope, catalog: Catalog, name: str, arguments: Json) -> Called:
    """Run a tool and record nothing."""
    tool = catalog.tools.get(name)
    if tool is None or (tool.is_switched_on and not tool.is_switched_on(scope)):
        text = _("I can only look things up here, and that is not something I can look up.")
        return Called(Outcome.REFUSED, text, problem="There is no such tool.")
    try:
        conditions = checks.checked(scope, tool, arguments)
        result = _run(tool, scope, conditions)
    except Unanswerable as refusal:
        problem = f"{', '.join(refusal.fields)}: {refusal.reason}"
        return Called(Outcome.INVALID, refusal.message, problem=problem)
    except Refusal as refusal:
        wrong = next(iter(refusal.fields), "")
        problem = f"{wrong}: {refusal.fields[wrong]}" if wrong else refusal.message
        return Called(Outcome.INVALID, _question(tool, wrong), problem=problem)
    except ToolTimeout:
        return Called(Outcome.TIMEOUT, _("That lookup took too long. Please try again shortly."))
    except ToolFailure as failure:
        log.warning("the tool %s failed: %s", name, failure)
        return Called(Outcome.ERROR, _("That lookup failed, so I cannot tell you just now."))
    return Called(Outcome.OK if result.items else Outcome.EMPTY, result.text, conditions, result)


def _run(tool: Tool, scope: Scope, conditions: Json) -> Result:
    if tool.classification is Classification.EXTERNAL:
        # Its client keeps the time, and holds no database connection meanwhile.
        return tool.run(scope, conditions)
    with deadlines.within(tool.timeout_ms):
        return tool.run(scope, conditions)


def _question(tool: Tool, argument: str) -> str:
    schema = tool.input_schema.get("properties", {}).get(argument)
    if checks.takes_a_date(schema):
        return _("Which day do you mean?")
    if words := checks.vocabulary(schema):
        return _("Which do you mean: %(options)s?", options=" / ".join(map(str, words[:10])))
    return _("Could you tell me a little more about what to look up?")
