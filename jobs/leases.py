"""Running outbox rows: the lease, retries with backoff, and `dead`."""

import logging
import random
import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from flask import current_app
from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Row,
    Select,
    Update,
    and_,
    bindparam,
    case,
    exists,
    func,
    select,
    union,
    update,
)
from sqlalchemy.exc import IntegrityError, OperationalError, SQLAlchemyError
from sqlalchemy.orm import aliased

from app.core import clock
from app.core.db import UtcDateTime, db, fenced, release, transaction
from app.core.i18n import _
from app.core.logs import note, tracing
from app.core.models import Work, WorkStatus
from app.core.outbox import GiveUp, HandOver, TryAgain, nudge_ticker, running_in
from app.core.queues import CAPACITY, Queue, wake

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
RENEW_EVERY = LEASE / 3
LONGEST_RUN = timedelta(minutes=10)
"""A job that has committed nothing for this long is stuck, and its lease is left to lapse."""
MAX_ATTEMPTS = 8
FIRST_BACKOFF_SECONDS = 2
MAX_BACKOFF_SECONDS = 600

_OPEN = (WorkStatus.WAITING, WorkStatus.RUNNING)
_WHILE_HELD = update(Work).where(Work.id == bindparam("row"), Work.lease == bindparam("token"))


@dataclass(frozen=True)
class Handler:
    """Both functions take the row's ids as keyword arguments, and may be called again."""

    run: Callable[..., None]
    on_dead: Callable[..., None] | None = None
    """Called in the transaction that gives the row up."""


class LeaseLost(Exception):
    """Another worker has the row now, so this one may commit nothing more."""


@cache
def _claimable() -> ColumnElement[bool]:
    """Built once, since building it costs more than running it."""
    earlier, other = aliased(Work), aliased(Work)
    now = bindparam("now", type_=UtcDateTime, callable_=clock.real_now)
    held_up = exists().where(
        earlier.ordering_key == Work.ordering_key,
        earlier.status.in_(_OPEN),
        # A row joins the line at its start time, and keeps its place between attempts.
        (earlier.run_at <= now) | (earlier.attempts > 0),
        # A revived row is older than the one that may be running, and waits for it too.
        ((earlier.id < Work.id) & (Work.status == WorkStatus.WAITING))
        | ((earlier.id != Work.id) & (earlier.status == WorkStatus.RUNNING)),
    )
    in_hand = select(func.count()).where(
        other.status == WorkStatus.RUNNING,
        other.run_at > now,
        other.queue == Work.queue,
        other.owner == Work.owner,
    )
    share = case(*((Work.queue == queue, each.share) for queue, each in CAPACITY.items()))
    has_room = in_hand.scalar_subquery() < share
    return and_(Work.status.in_(_OPEN), Work.run_at <= now, has_room, ~held_up)


@cache
def _next_in_line() -> CompoundSelect[Queue, int]:
    """The rows that may have waited for one: its ordering key's next, and its owner's."""
    claimable = select(Work.queue, Work.id).where(_claimable())
    same_key = claimable.where(Work.ordering_key == bindparam("key"))
    theirs = (Work.owner == bindparam("whose"), Work.queue == bindparam("waits_in"))
    # By the index's order, so that finding the first does not read them all.
    same_owner = claimable.where(Work.status == WorkStatus.WAITING, *theirs).order_by(Work.run_at)
    return union(*(rows.limit(1).subquery().select() for rows in (same_key, same_owner)))


@cache
def _first_due() -> Select[datetime]:
    return select(func.min(Work.run_at)).where(Work.status.in_(_OPEN))


@cache
def _all_claimable() -> Select[int, Queue, str | None]:
    return select(Work.id, Work.queue, Work.owner).where(_claimable()).order_by(Work.id)


@cache
def _claim() -> Update:
    return (
        update(Work)
        .where(Work.id == bindparam("row"), _claimable())
        .where(Work.queue.in_(bindparam("queues", expanding=True)))
        .values(
            status=WorkStatus.RUNNING,
            lease=bindparam("token"),
            run_at=bindparam("until"),
            attempts=Work.attempts + 1,
        )
        .returning(*Work.__table__.columns)
    )


def first_due() -> datetime | None:
    """When the first waiting row starts, or the first lease ends."""
    return db.session.connection().scalar(_first_due())


def due(limit: int = 1000) -> list[tuple[Queue, int]]:
    """Rows that a worker could claim now: waiting ones, and ones whose worker went silent.

    Of one owner's, only their share, so that a backlog does not stand in front of other people.
    """
    taken: Counter[object] = Counter()
    found = []
    for work_id, queue, owner in db.session.execute(_all_claimable()).all():
        if taken[queue] < limit and (owner is None or taken[queue, owner] < CAPACITY[queue].share):
            taken.update([queue, (queue, owner)])
            found.append((queue, work_id))
    return sorted(found, key=lambda each: (list(Queue).index(each[0]), each[1]))


def perform(work_id: int, handlers: Mapping[str, Handler], queue: Queue | None = None) -> None:
    """Claim a row and run it. A row that is done, not due or someone else's is left alone.

    So is one that has left `queue`: a row can be woken twice, and the second wake would put slow
    work back on the quick thread that it was handed over from.
    """
    lease = Lease.claim(work_id, queue)
    if lease is None:
        nudge_ticker()  # The row may be due but blocked, and the ticker then keeps retrying it.
        return
    with tracing(lease.work.trace_id), clock.pretend(lease.work.mock_now):
        try:
            lease.run(handlers.get(lease.topic))
            note("job", job=work_id, topic=lease.topic, attempt=lease.work.attempts)
        except LeaseLost:
            log.warning("lost the lease on outbox row %s", work_id)


class Lease:
    def __init__(self, work: Row[Any]) -> None:
        self.work = work
        self.topic = work.topic
        self.progressed_at = clock.real_now()

    @classmethod
    def claim(cls, work_id: int, queue: Queue | None = None) -> "Lease | None":
        values = {
            "row": work_id,
            "queues": [queue] if queue else list(Queue),
            "token": secrets.token_hex(8),
            "until": clock.real_now() + LEASE,
        }
        try:
            with transaction(durable=False):
                work = db.session.connection().execute(_claim(), values).first()
            return cls(work) if work else None
        except IntegrityError:
            return None  # Another row of its ordering key was claimed at the same moment.

    def run(self, handler: Handler | None) -> None:
        token = running_in.set(self.work.queue)
        try:
            if handler is None:
                raise TryAgain(_("No worker of this version knows this kind of job."))
            if self.work.attempts > MAX_ATTEMPTS:
                raise GiveUp(_("Its worker stopped on every attempt."))
            with self._kept_alive(), fenced(self._fence):
                handler.run(**self.work.payload)
                release()  # A change left outside a transaction fails here, as the job's own.
        except LeaseLost:
            raise
        except HandOver as wish:
            self._hand_over(wish)
        except (TryAgain, GiveUp) as failure:
            log.warning("%s failed: %s", self.topic, failure)
            self._fail(handler, failure, str(failure))
        except Exception as failure:
            log.exception("%s crashed", self.topic)
            # The text of an unexpected error may quote people's data; its type cannot.
            why = _("An unexpected error. The log has the details.")
            self._fail(handler, failure, f"{why} ({type(failure).__name__})")
        else:
            # What the job wrote is on the disk. If a power cut undoes this, it is called again.
            with transaction(durable=False):
                self._finish(WorkStatus.DONE)
        finally:
            running_in.reset(token)
        self._wake_next()

    def _hand_over(self, wish: HandOver) -> None:
        db.session.rollback()
        with transaction():
            self._write(
                lease=None,
                status=WorkStatus.WAITING,
                queue=wish.queue,
                payload=self.work.payload | wish.ids,
                owner=self.work.owner or self.work.workspace_id,
                attempts=self.work.attempts - 1,
                run_at=clock.real_now(),
            )
        wake(wish.queue, self.work.id)

    def _fail(self, handler: Handler | None, failure: Exception, why: str) -> None:
        db.session.rollback()
        if isinstance(failure, GiveUp) or self.work.attempts >= MAX_ATTEMPTS:
            self._give_up(handler, why)
            return
        asked = failure.after_seconds if isinstance(failure, TryAgain) else 0
        wait = min(max(backoff_seconds(self.work.attempts), asked), MAX_BACKOFF_SECONDS)
        run_at = clock.real_now() + timedelta(seconds=wait)
        with transaction():
            self._write(lease=None, status=WorkStatus.WAITING, run_at=run_at, last_error=why)
        nudge_ticker()

    def _give_up(self, handler: Handler | None, why: str) -> None:
        try:
            with transaction():
                self._finish(WorkStatus.DEAD, last_error=why)
                if handler and handler.on_dead:
                    handler.on_dead(**self.work.payload)
        except (LeaseLost, OperationalError):
            raise
        except Exception:
            # Left running, the row would be claimed for ever and never free its ordering key.
            log.exception("giving up %s crashed", self.topic)
            with transaction():
                self._finish(WorkStatus.DEAD, last_error=why)

    def _finish(self, status: WorkStatus, **values: object) -> None:
        self._write(lease=None, status=status, finished_at=clock.real_now(), **values)

    def _wake_next(self) -> None:
        """Wake the rows that waited for this one. Called after the commit, with no lock held."""
        key, owner = self.work.ordering_key, self.work.owner
        if key or owner:
            values = {"key": key, "whose": owner, "waits_in": self.work.queue}
            for queue, work_id in db.session.connection().execute(_next_in_line(), values).all():
                if work_id != self.work.id:
                    wake(queue, work_id)
            release()

    def _write(self, **values: object) -> None:
        mine = {"row": self.work.id, "token": self.work.lease}
        if not db.session.connection().execute(_WHILE_HELD, mine | values).rowcount:
            raise LeaseLost

    def _fence(self) -> None:
        self.progressed_at = clock.real_now()
        self._write(run_at=self.progressed_at + LEASE)

    @contextmanager
    def _kept_alive(self) -> Iterator[None]:
        finished = threading.Event()
        context = current_app.app_context()

        def renew() -> None:
            while not finished.wait(RENEW_EVERY.total_seconds()):
                if clock.real_now() - self.progressed_at > LONGEST_RUN:
                    return
                try:
                    with context, transaction():
                        self._write(run_at=clock.real_now() + LEASE)
                except LeaseLost:
                    return
                except SQLAlchemyError:
                    log.exception("could not renew the lease on outbox row %s", self.work.id)

        threading.Thread(target=renew, daemon=True).start()
        try:
            yield
        finally:
            finished.set()


def backoff_seconds(attempts: int) -> float:
    return FIRST_BACKOFF_SECONDS * 3.0 ** (attempts - 1) * random.uniform(0.75, 1.25)
