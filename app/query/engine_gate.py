"""The gate: four scenarios that a FastGPT connection must pass before it may use tools.

Each scenario is one job, so that no worker is held for longer than one answer.
"""

from typing import Annotated

from app.accounts.actor import Actor, acting_for
from app.core import clock, outbox
from app.core.db import db, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import tracing
from app.core.queues import Queue
from app.core.shapes import Blank, Name, Shape
from app.llm import connections, fastgpt, prompts
from app.llm.connections import Connection
from app.llm.fastgpt_events import Transcript
from app.llm.models import ModelConnection
from app.llm.problems import NoAnswer, Problem
from app.query import engine
from app.query.engine_gate_tool import CONNECTION_CHECK
from app.query.engine_verdicts import Finding, Flaw, Scenario, Status, Verdict, verdict_of
from app.query.models import Outcome
from app.query.tools import Caller, Scene, Scope

STEP = outbox.Topic("query.gate", Queue.MODEL)

_EXPECTED = {
    Scenario.NORMAL: Outcome.OK,
    Scenario.BAD_ARGUMENT: Outcome.INVALID,
    Scenario.TIMEOUT: Outcome.TIMEOUT,
    Scenario.EMPTY: Outcome.EMPTY,
}


class Deployment(Shape):
    fastgpt_version: Annotated[Name | None, Blank] = None


def verdict(actor: Actor, connection_id: str) -> Verdict:
    return verdict_of(fastgpt.row_of(actor, connection_id).gate)


def start(actor: Actor, connection_id: str, version: str | None = None) -> Verdict:
    """Begin a test. One that is still running is abandoned."""
    run_id = new_id("gat")
    begun = Verdict(
        status=Status.RUNNING, run_id=run_id, started_at=clock.real_now(), fastgpt_version=version
    )
    with transaction():
        fastgpt.row_of(actor, connection_id).gate = begun.model_dump(mode="json")
        _send_step(actor, connection_id, run_id)
    return begun


def step(user_id: str, connection_id: str, run_id: str) -> None:
    row = db.session.get(ModelConnection, connection_id)
    before = verdict_of(row.gate if row else None)
    if (before.run_id, before.status) != (run_id, Status.RUNNING):
        return
    with acting_for(user_id) as actor:
        if not actor.is_admin:
            raise outbox.GiveUp(_("The person who began the test is no longer an admin."))
        scenario = list(Scenario)[len(before.scenarios)]
        after = before.adding(_try(actor, connections.get(actor, connection_id), scenario))
    with transaction():
        row = _locked(connection_id)
        # The connection may have been changed, deleted or tested anew in the meantime.
        if row and verdict_of(row.gate) == before:
            row.gate = after.model_dump(mode="json")
            if after.status is Status.RUNNING:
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


def _try(actor: Actor, connection: Connection, scenario: Scenario) -> Finding:
    trace, transcript = new_id("trc"), Transcript()
    fault: Flaw | Problem | None
    try:
        with tracing(trace):
            engine.ask(
                engine.Engine(connection, uses_tools=True),
                Scope(actor, Caller.FASTGPT, Scene.GATE, "web"),
                (),
                prompts.render("gate", tool=CONNECTION_CHECK.name, case=scenario.value),
                lambda _text: None,
                purpose="test",
                transcript=transcript,
            )
        fault = _flaw(scenario, trace, transcript)
    except NoAnswer as failure:
        fault = Flaw.NO_TEXT if failure.problem is Problem.BAD_ANSWER else failure.problem
    return Finding(
        scenario=scenario,
        passed=fault is None,
        fault=fault,
        events=transcript.kinds,
        trace_id=trace,
        trace_came_back=any(trace in (use.response or "") for use in transcript.tools.values()),
    )


def _flaw(scenario: Scenario, trace: str, transcript: Transcript) -> Flaw | None:
    """Our own records say what was called. FastGPT's events must only show that it knows."""
    made = {(call.tool, call.outcome) for call in engine.calls_of(trace)}
    if not made:
        return Flaw.NOT_CALLED
    if (CONNECTION_CHECK.name, _EXPECTED[scenario]) not in made:
        return Flaw.WRONG_CALL
    if not any(use.name and use.response is not None for use in transcript.tools.values()):
        return Flaw.NO_EVENTS
    return None
