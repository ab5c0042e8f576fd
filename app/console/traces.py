"""One piece of work from end to end, put together from the audit trail and the outbox."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from app.core.db import db
from app.core.models import AuditEntry, Work
from app.core.shapes import is_storable
from app.proposals.models import Proposal

MAX_STEPS = 200
RECENT_ENTRIES = 500
RECENT_TRACES = 10
_OPENINGS = ("trigger.created", "proposal.created")


@dataclass(frozen=True)
class Step:
    at: datetime
    offset: timedelta
    entry: AuditEntry | None
    work: Work | None


@dataclass(frozen=True)
class Outline:
    trace_id: str
    entries: list[AuditEntry]


def steps(trace_id: str) -> list[Step]:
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
    return [Step(at, at - found[0][0], entry, work) for at, entry, work in found[:MAX_STEPS]]


def recent() -> list[Outline]:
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
    return [Outline(trace_id, entries[trace_id]) for trace_id in trace_ids if trace_id in entries]


def find(some_id: str) -> str | None:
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
