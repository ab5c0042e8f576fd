"""The record of calls to models."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import case, func, select

from app.accounts.actor import Actor
from app.core import clock, outbox
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.models import AuditEntry
from app.core.queues import Queue
from app.llm.client import ModelReply
from app.llm.connections import Connection
from app.llm.models import ANSWERED, ModelCall
from app.llm.problems import OF_ONE_REQUEST, ModelProblem, NoAnswer

DAYS_SHOWN = 14
DOWN_FOR = timedelta(seconds=60)
"""After a server fails, a trace makes no more calls to it for this long."""


@dataclass(frozen=True)
class DayOfUse:
    day: date
    calls: int
    failures: int
    input_tokens: int
    output_tokens: int
    milliseconds: int


@dataclass(frozen=True)
class LastFailure:
    at: datetime
    problem: ModelProblem


@contextmanager
def recorded(actor: Actor, connection: Connection, purpose: str) -> Iterator[ModelReply]:
    """A blank reply for one call. Raises at once if the connection has just failed this trace."""
    outbox.hand_over(Queue.MODEL)
    _refuse_if_down(connection)
    reply, outcome, began = ModelReply(), ANSWERED, time.monotonic()
    try:
        yield reply
    except NoAnswer as failure:
        outcome = failure.problem.value
        raise
    finally:
        call = ModelCall(
            id=new_id("mcl"),
            workspace_id=actor.workspace_id,
            connection_id=connection.id,
            model=connection.model,
            purpose=purpose,
            trace_id=trace_id(),
            outcome=outcome,
            input_tokens=reply.tokens.prompt_tokens or 0,
            output_tokens=reply.tokens.completion_tokens or 0,
            milliseconds=round((time.monotonic() - began) * 1000),
        )
        with transaction():
            insert(call)


def per_day(actor: Actor) -> list[DayOfUse]:
    """The workspace's recent days with any call, in the actor's zone, latest first."""
    actor.require_admin()
    totals = select(
        func.count(),
        func.sum(case((ModelCall.outcome == ANSWERED, 0), else_=1)),
        func.sum(ModelCall.input_tokens),
        func.sum(ModelCall.output_tokens),
        func.sum(ModelCall.milliseconds),
    ).where(ModelCall.workspace_id == actor.workspace_id)
    today, used = clock.real_now().astimezone(actor.zone).date(), []
    for day in (today - timedelta(days=ago) for ago in range(DAYS_SHOWN)):
        start = datetime.combine(day, datetime.min.time(), actor.zone)
        that_day = totals.where(ModelCall.at >= start, ModelCall.at < start + timedelta(days=1))
        calls, *sums = db.session.execute(that_day).one()
        if calls:
            used.append(DayOfUse(day, calls, *sums))
    return used


def last_failure(actor: Actor, connection: Connection) -> LastFailure | None:
    """The connection's latest call, if that failed and the connection was not saved since."""
    actor.require_admin()
    saved = select(func.max(AuditEntry.at)).where(
        AuditEntry.subject_id == connection.id, AuditEntry.action == "model.saved"
    )
    oldest = clock.real_now() - timedelta(days=DAYS_SHOWN)
    since = max(oldest, db.session.scalar(saved) or oldest)
    call = db.session.scalar(
        select(ModelCall)
        .where(ModelCall.connection_id == connection.id, ModelCall.at >= since)
        .order_by(ModelCall.at.desc(), ModelCall.id.desc())
        .limit(1)
    )
    if call is None or call.outcome == ANSWERED:
        return None
    return LastFailure(call.at, ModelProblem(call.outcome))


def _refuse_if_down(connection: Connection) -> None:
    outcome = db.session.scalar(
        select(ModelCall.outcome).where(
            ModelCall.trace_id == trace_id(),
            ModelCall.connection_id == connection.id,
            ModelCall.outcome.not_in([ANSWERED, *(problem.value for problem in OF_ONE_REQUEST)]),
            ModelCall.at > clock.real_now() - DOWN_FOR,
        )
    )
    if outcome:
        raise NoAnswer(ModelProblem(outcome))
