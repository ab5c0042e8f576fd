"""Removing old records of how work went. What people said, decided or own is never touched."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from flask import Flask
from redis import RedisError
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import InstrumentedAttribute, aliased

from app.agenda.imports.service import IMPORT_CALENDAR, LASTS
from app.assistant.models import Run, RunStatus, Topic
from app.console import sources
from app.core import clock
from app.core.db import changed, db, release, transaction
from app.core.ids import first_id_at
from app.core.models import AuditEntry, Work, WorkStatus
from app.core.queues import redis
from app.core.settings import settings
from app.llm.models import ModelCall
from app.proposals.models import Proposal, ProposalStatus
from app.query.models import ResultSnapshot, ToolCall
from app.supervisor.heartbeats import service as heartbeats
from app.supervisor.models import Heartbeat, Review

log = logging.getLogger(__name__)

EVERY = timedelta(hours=1)
LOOK_SECONDS = 60
BATCH = 200
MOST = 50_000
"""Rows of one kind in one sweep. A backlog is worked off over several."""
REST_SECONDS = 0.05
"""Between batches, so that other processes get SQLite's write lock."""
SNAPSHOTS_LAST = timedelta(days=1)
"""Each has a job that removes it sooner. This is for one whose job was given up."""


@dataclass(frozen=True)
class ExpiredRows:
    key: InstrumentedAttribute[Any]
    where: sa.ColumnElement[bool]
    """Checked again as each batch is deleted."""
    spared: sa.Select[Any] | None = None
    """Keys to leave. Too costly to ask for while holding a lock."""


def run(app: Flask) -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        try:
            with app.app_context():
                sweep_if_due()
        except (RedisError, SQLAlchemyError) as error:
            log.warning("retention failed: %s", type(error).__name__)


def sweep_if_due() -> None:
    """The key only saves effort: sweeps that overlap after Redis has lost it do no harm."""
    if redis().set("canmou:retention", 1, nx=True, ex=EVERY) and (removed := sweep()):
        log.info("retention removed %s", dict(removed))


def sweep() -> Counter[str]:
    """Returns how many rows it removed from each table."""
    removed: Counter[str] = Counter()
    for old in list(_expired()):
        removed[old.key.class_.__tablename__] += _remove(old)
    return +removed


def _expired() -> Iterator[ExpiredRows]:
    now, keep = clock.real_now(), settings().keep
    for status, age in ((WorkStatus.DONE, keep.jobs), (WorkStatus.DEAD, keep.dead_jobs)):
        if age:
            # An ended row keeps the end of its last lease, which is indexed and close to its own.
            yield ExpiredRows(Work.id, (Work.status == status) & (Work.run_at < now - age))
    if keep.audit:
        yield ExpiredRows(AuditEntry.id, AuditEntry.at < now - keep.audit)
    if keep.calls:
        yield ExpiredRows(ModelCall.id, ModelCall.at < now - keep.calls)
        yield ExpiredRows(ToolCall.id, ToolCall.at < now - keep.calls)
    # The times in these rows may be a `mock_now`. Their ids tell their real age.
    yield ExpiredRows(
        ResultSnapshot.result_ref,
        ResultSnapshot.result_ref < first_id_at("res", now - SNAPSHOTS_LAST),
    )
    # An import that was never decided still holds its whole file.
    undecided = (Proposal.command == IMPORT_CALENDAR.name) & (
        Proposal.status == ProposalStatus.PENDING
    )
    yield ExpiredRows(Proposal.id, undecided & (Proposal.id < first_id_at("prp", now - LASTS)))
    if keep.runs:
        since = now - keep.runs
        in_use = aliased(Topic)
        is_a_need = in_use.stage.is_not(None) & (in_use.title != "")
        needed = sa.exists().where(
            in_use.id == Run.topic_id, is_a_need | (in_use.updated_at >= since)
        )
        spent = (Run.status != RunStatus.QUEUED) & Run.proposal_id.is_(None) & ~needed
        yield ExpiredRows(
            Run.id, (Run.id < first_id_at("run", since)) & spent, sources.cutover_runs()
        )
        yield ExpiredRows(
            Review.id, (Review.id < first_id_at("rev", since)) & heartbeats.orphaned_runs()
        )
    for plan in db.session.scalars(sa.select(Heartbeat)).all():
        aged = Review.id < first_id_at("rev", now - timedelta(days=plan.retention_days))
        yield ExpiredRows(Review.id, aged & heartbeats.past_retention(plan))


def _remove(old: ExpiredRows) -> int:
    wanted = sa.select(old.key).where(old.where)
    # Not NOT IN, which PostgreSQL runs in quadratic time once the list outgrows its memory.
    found = wanted if old.spared is None else sa.except_(wanted, old.spared)
    keys = db.session.scalars(found.limit(MOST)).all()
    release()
    removed = 0
    for start in range(0, len(keys), BATCH):
        if start:
            time.sleep(REST_SECONDS)
        # A row that someone holds is left for the next sweep, so two sweeps never deadlock.
        free = wanted.where(old.key.in_(keys[start : start + BATCH])).with_for_update(
            skip_locked=True
        )
        with transaction():
            held = db.session.scalars(free).all()
            removed += changed(sa.delete(old.key.class_).where(old.key.in_(held)))
    return removed
