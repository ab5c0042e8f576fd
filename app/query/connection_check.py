"""The four scenarios that a FastGPT connection must pass before it may use tools.

Each scenario is one job, so that no worker is held for longer than one answer.
"""

from enum import StrEnum, auto
from typing import Annotated

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import AwareDatetime, BaseModel

from app.accounts.access import current_actor
from app.accounts.actor import Actor, acting_for
from app.core import clock, outbox
from app.core.db import Json, db, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.queues import Queue
from app.core.shapes import Blank, Name, Shape, parse
from app.core.web.api import Api, Unfinished
from app.core.web.pages import dialog, go, is_htmx
from app.llm import connections, prompts
from app.llm.connections import Connection
from app.llm.fastgpt import Transcript
from app.llm.models import ModelConnection
from app.llm.problems import ModelProblem, NoAnswer
from app.query import engine
from app.query.catalog import (
    Caller,
    CallScene,
    CallScope,
    ResultItem,
    Tool,
    ToolResult,
    ToolTimeout,
)
from app.query.models import CallOutcome

STEP = outbox.JobTopic("query.gate", Queue.MODEL)
PATH = "/model-connections/<connection_id>/gate"

api = Api("gate")
views = Blueprint("gate", __name__, url_prefix="/settings/models/<connection_id>/gate")


class CheckScenario(StrEnum):
    NORMAL = auto()
    BAD_ARGUMENT = auto()
    TIMEOUT = auto()
    EMPTY = auto()


class CheckStatus(StrEnum):
    UNTESTED = auto()
    RUNNING = auto()
    PASSED = engine.CHECK_PASSED
    FAILED = auto()


class CheckFlaw(StrEnum):
    NOT_CALLED = auto()
    WRONG_CALL = auto()
    NO_EVENTS = auto()
    NO_TEXT = auto()

    @property
    def advice(self) -> str:
        return {
            CheckFlaw.NOT_CALLED: _(
                "No call with this test's grant arrived. Check the toolset's URL and header, "
                "and the grant variable in the prompt."
            ),
            CheckFlaw.WRONG_CALL: _(
                "It called a tool, but not as it was asked. Try a stronger model."
            ),
            CheckFlaw.NO_EVENTS: _("FastGPT's stream did not report the call and its result."),
            CheckFlaw.NO_TEXT: _("FastGPT gave no answer in words."),
        }[self]


class ScenarioResult(BaseModel):
    scenario: CheckScenario
    passed: bool
    fault: CheckFlaw | ModelProblem | None
    events: list[str]
    trace_id: str
    trace_came_back: bool


class CheckVerdict(BaseModel):
    status: CheckStatus = CheckStatus.UNTESTED
    run_id: str | None = None
    started_at: AwareDatetime | None = None
    fastgpt_version: str | None = None
    """Of the deployment, as the admin gave it. FastGPT's chat API does not tell it."""
    scenarios: list[ScenarioResult] = []

    def with_result(self, finding: ScenarioResult) -> "CheckVerdict":
        found, status = [*self.scenarios, finding], CheckStatus.RUNNING
        if len(found) == len(CheckScenario):
            status = CheckStatus.PASSED if all(one.passed for one in found) else CheckStatus.FAILED
        return self.model_copy(update={"scenarios": found, "status": status})


def verdict_of(stored: Json | None) -> CheckVerdict:
    return CheckVerdict.model_validate(stored or {})


_EXPECTED = {
    CheckScenario.NORMAL: CallOutcome.OK,
    CheckScenario.BAD_ARGUMENT: CallOutcome.INVALID,
    CheckScenario.TIMEOUT: CallOutcome.TIMEOUT,
    CheckScenario.EMPTY: CallOutcome.EMPTY,
}


def _mock_tool(_scope: CallScope, arguments: Json) -> ToolResult:
    match CheckScenario(arguments["case"]):
        case CheckScenario.NORMAL:
            item = ResultItem(kind="sample", title="A sample entry")
            return ToolResult(text=f"1. {item.title}", items=(item,))
        case CheckScenario.BAD_ARGUMENT:
            # Not left to the schema: a good model would mend the argument, and test nothing.
            raise BadInput("This value is refused, as the test intends.", field="case")
        case CheckScenario.TIMEOUT:
            raise ToolTimeout
        case CheckScenario.EMPTY:
            return ToolResult(text="Nothing was found.")


CONNECTION_CHECK = Tool(
    name="connection_check",
    description="Tests this connection. Call it only when a message asks for it by name.",
    arguments={
        "type": "object",
        "properties": {
            "case": {"type": "string", "enum": [scenario.value for scenario in CheckScenario]}
        },
        "required": ["case"],
    },
    run=_mock_tool,
    scenes=frozenset({CallScene.GATE}),
    agents=frozenset({Caller.FASTGPT}),
)


def tools(_workspace_id: str) -> list[Tool]:
    return [CONNECTION_CHECK]


class Deployment(Shape):
    fastgpt_version: Annotated[Name | None, Blank] = None


def last_verdict(actor: Actor, connection_id: str) -> CheckVerdict:
    return verdict_of(connections.fastgpt_row(actor, connection_id).gate)


def start(actor: Actor, connection_id: str, version: str | None = None) -> CheckVerdict:
    """Begin a test. One that is still running is abandoned."""
    run_id = new_id("gat")
    begun = CheckVerdict(
        status=CheckStatus.RUNNING,
        run_id=run_id,
        started_at=clock.real_now(),
        fastgpt_version=version,
    )
    with transaction():
        connections.fastgpt_row(actor, connection_id).gate = begun.model_dump(mode="json")
        _send_step(actor, connection_id, run_id)
    return begun


def step(user_id: str, connection_id: str, run_id: str) -> None:
    row = db.session.get(ModelConnection, connection_id)
    before = verdict_of(row.gate if row else None)
    if (before.run_id, before.status) != (run_id, CheckStatus.RUNNING):
        return
    with acting_for(user_id) as actor:
        if not actor.is_admin:
            raise outbox.GiveUp(_("The person who began the test is no longer an admin."))
        scenario = list(CheckScenario)[len(before.scenarios)]
        after = before.with_result(_try(actor, connections.get(actor, connection_id), scenario))
    with transaction():
        row = _locked(connection_id)
        # The connection may have been changed, deleted or tested anew in the meantime.
        if row and verdict_of(row.gate) == before:
            row.gate = after.model_dump(mode="json")
            if after.status is CheckStatus.RUNNING:
                _send_step(actor, connection_id, run_id)


def give_up(connection_id: str, run_id: str, **_ids: str) -> None:
    row = _locked(connection_id)
    if row and verdict_of(row.gate).run_id == run_id:
        row.gate = None


def _send_step(actor: Actor, connection_id: str, run_id: str) -> None:
    outbox.send(
        STEP, actor.workspace_id, user_id=actor.user_id, connection_id=connection_id, run_id=run_id
    )


def _locked(connection_id: str) -> ModelConnection | None:
    return db.session.get(
        ModelConnection, connection_id, with_for_update=True, populate_existing=True
    )


def _try(actor: Actor, connection: Connection, scenario: CheckScenario) -> ScenarioResult:
    trace, transcript = new_id("trc"), Transcript()
    fault: CheckFlaw | ModelProblem | None
    try:
        with tracing(trace):
            engine.ask(
                engine.Engine(connection, uses_tools=True),
                CallScope(actor, Caller.FASTGPT, CallScene.GATE, "web"),
                (),
                prompts.render("gate", tool=CONNECTION_CHECK.name, case=scenario.value),
                lambda _text: None,
                purpose="test",
                transcript=transcript,
            )
        fault = _flaw(scenario, trace, transcript)
    except NoAnswer as failure:
        fault = CheckFlaw.NO_TEXT if failure.problem is ModelProblem.BAD_ANSWER else failure.problem
    return ScenarioResult(
        scenario=scenario,
        passed=fault is None,
        fault=fault,
        events=transcript.kinds,
        trace_id=trace,
        trace_came_back=any(trace in (use.response or "") for use in transcript.tools.values()),
    )


def _flaw(scenario: CheckScenario, trace: str, transcript: Transcript) -> CheckFlaw | None:
    """Our own records say what was called. FastGPT's events must only show that it knows."""
    made = {(call.tool, call.outcome) for call in engine.calls_of(trace)}
    if not made:
        return CheckFlaw.NOT_CALLED
    if (CONNECTION_CHECK.name, _EXPECTED[scenario]) not in made:
        return CheckFlaw.WRONG_CALL
    if not any(use.name and use.response is not None for use in transcript.tools.values()):
        return CheckFlaw.NO_EVENTS
    return None


class ShownVerdict(CheckVerdict, Unfinished):
    def is_finished(self) -> bool:
        return self.status is not CheckStatus.RUNNING


@api.operation("POST", PATH)
def start_check(connection_id: str, body: Deployment) -> ShownVerdict:
    """Begin the test of a FastGPT connection. For admins."""
    return ShownVerdict(**vars(start(current_actor(), connection_id, body.fastgpt_version)))


@api.operation("GET", PATH)
def show_verdict(connection_id: str) -> ShownVerdict:
    """What the last test found, with status 202 while it runs. For admins."""
    return ShownVerdict(**vars(last_verdict(current_actor(), connection_id)))


@views.get("")
def panel(connection_id: str) -> ResponseReturnValue:
    verdict = last_verdict(current_actor(), connection_id)
    return dialog("llm/_gate.html", connection_id=connection_id, verdict=verdict)


@views.post("")
def run(connection_id: str) -> ResponseReturnValue:
    version = parse(Deployment, request.form).fastgpt_version
    start(current_actor(), connection_id, version)
    return panel(connection_id) if is_htmx() else go(url_for(".panel", connection_id=connection_id))
