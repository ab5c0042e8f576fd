"""The jobs page: queues, outbox rows and traces. It shows states and timings, and nobody's text."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from redis import RedisError
from sqlalchemy import func, select

from app.accounts.access import current_actor
from app.core import outbox, queues
from app.core.db import db
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.models import AuditEntry, Work, WorkStatus
from app.core.queues import LiveProcess, Queue
from app.core.shapes import is_storable
from app.core.web.pages import Form, done, is_htmx
from app.proposals.models import Proposal

SHOWN = 15
COUNTED = 1000

MAX_STEPS = 200
RECENT_ENTRIES = 500
RECENT_TRACES = 10
_OPENINGS = ("trigger.created", "proposal.created")

views = Blueprint("jobs", __name__, url_prefix="/jobs")


@dataclass(frozen=True)
class QueueStatus:
    queue: Queue
    length: int
    workers: list[LiveProcess]


@dataclass(frozen=True)
class Processes:
    queues: list[QueueStatus]
    tickers: list[LiveProcess]


@dataclass(frozen=True)
class OutboxRows:
    rows: list[Work]
    count: int
    """At most `COUNTED`."""

    @property
    def is_uncounted(self) -> bool:
        return self.count == COUNTED


def processes() -> Processes | None:
    """None when Redis does not answer."""
    try:
        alive = queues.live_processes()
        lengths = {queue: queues.rq_queue(queue).count for queue in Queue}
    except RedisError:
        return None
    return Processes(
        queues=[
            QueueStatus(queue, length, [process for process in alive if process.role == queue])
            for queue, length in lengths.items()
        ],
        tickers=[process for process in alive if process.role == queues.TICKER],
    )


def outbox_rows(status: WorkStatus) -> OutboxRows:
    """The rows that are due first, or that ended last."""
    ids = select(Work.id).where(Work.status == status).limit(COUNTED)
    count = db.session.scalars(select(func.count()).select_from(ids.subquery())).one()
    rows = select(Work).where(Work.status == status).limit(SHOWN)
    # A row may have moved on since it was loaded for another status.
    rows = rows.execution_options(populate_existing=True)
    # An ended row keeps the end of its last lease, which is indexed and close to its own.
    is_open = status in (WorkStatus.WAITING, WorkStatus.RUNNING)
    rows = rows.order_by(Work.run_at if is_open else Work.run_at.desc())
    return OutboxRows(list(db.session.scalars(rows)), count)


@dataclass(frozen=True)
class TraceStep:
    at: datetime
    offset: timedelta
    entry: AuditEntry | None
    work: Work | None


@dataclass(frozen=True)
class TraceOutline:
    trace_id: str
    entries: list[AuditEntry]


def trace_steps(trace_id: str) -> list[TraceStep]:
    """The first `MAX_STEPS`, in order. An outbox row stands where it was written."""
    if not is_storable(trace_id):
        return []
    entries = select(AuditEntry).where(AuditEntry.trace_id == trace_id).order_by(AuditEntry.id)
    rows = select(Work).where(Work.trace_id == trace_id).order_by(Work.id)
    found: list[tuple[datetime, AuditEntry | None, Work | None]] = [
        *((entry.at, entry, None) for entry in db.session.scalars(entries.limit(MAX_STEPS))),
        *((work.created_at, None, work) for work in db.session.scalars(rows.limit(MAX_STEPS))),
    ]
    found.sort(key=lambda step: step[0])
    return [TraceStep(at, at - found[0][0], entry, work) for at, entry, work in found[:MAX_STEPS]]


def recent_traces() -> list[TraceOutline]:
    """The triggers and proposals that began last, as far as the audit trail's tail shows."""
    tail = select(AuditEntry.trace_id, AuditEntry.action).order_by(AuditEntry.id.desc())
    openings = dict.fromkeys(
        trace_id
        for trace_id, action in db.session.execute(tail.limit(RECENT_ENTRIES))
        if action in _OPENINGS
    )
    trace_ids = list(openings)[:RECENT_TRACES]
    entries = defaultdict(list)
    theirs = select(AuditEntry).where(AuditEntry.trace_id.in_(trace_ids)).order_by(AuditEntry.id)
    for entry in db.session.scalars(theirs):
        entries[entry.trace_id].append(entry)
    return [
        TraceOutline(trace_id, entries[trace_id]) for trace_id in trace_ids if trace_id in entries
    ]


def find_trace(some_id: str) -> str | None:
    """The trace with this id, or the one in which this trigger, preview or apply began."""
    if not is_storable(some_id):
        return None
    places = (
        select(AuditEntry.trace_id).where(AuditEntry.trace_id == some_id),
        select(Work.trace_id).where(Work.trace_id == some_id),
        select(AuditEntry.trace_id).where(AuditEntry.subject_id == some_id).order_by(AuditEntry.id),
        select(Proposal.trace_id).where(Proposal.apply_id == some_id),
    )
    return next(filter(None, (db.session.scalar(place.limit(1)) for place in places)), None)


@views.before_request
def _require_operator() -> None:
    current_actor().require_operator()


@views.get("")
def index() -> ResponseReturnValue:
    return _overview(Form())


@views.get("/traces")
def search() -> ResponseReturnValue:
    if trace_id := find_trace(request.args.get("id", "").strip()):
        return redirect(url_for(".trace", trace_id=trace_id))
    return _overview(Form(request.args, BadInput(_("No trace has this id."), field="id")))


@views.get("/traces/<trace_id>")
def trace(trace_id: str) -> ResponseReturnValue:
    steps = trace_steps(trace_id)
    if not steps:
        raise Forbidden(_("No trace has this id."))
    return render_template(
        "console/trace_steps.html" if is_htmx() else "console/trace.html",
        trace_id=trace_id,
        steps=steps,
        is_cut=len(steps) == MAX_STEPS,
    )


@views.post(f"/<int(max={2**63 - 1}):work_id>/retry")
def retry(work_id: int) -> ResponseReturnValue:
    outbox.retry(work_id)
    return done(url_for(".index"), "jobs-changed")


def _overview(form: Form) -> ResponseReturnValue:
    page = render_template(
        "console/jobs_live.html" if is_htmx() else "console/jobs.html",
        form=form,
        processes=processes(),
        outbox={status: outbox_rows(status) for status in WorkStatus},
        outlines=recent_traces(),
    )
    return page, form.status
