"""The outbox: work is a row, written in the transaction that caused it.

This is the side that features use. `jobs.leases` is the side that workers use.
"""

from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import delete, update

from app.core import clock, queues
from app.core.db import after_commit, changed, db, insert, transaction
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.logs import trace_id
from app.core.models import Work, WorkStatus
from app.core.queues import Queue


@dataclass(frozen=True)
class JobTopic:
    """A kind of work. `jobs.topics` names the function that does it."""

    name: str
    queue: Queue = Queue.INTERACTIVE


class TryAgain(Exception):
    """A job's failure that time may cure. The operator reads it through `translate_stored`."""

    def __init__(self, why: str, *, after_seconds: float = 0) -> None:
        super().__init__(why)
        self.after_seconds = after_seconds


class GiveUp(Exception):
    """A job's failure that no retry can cure. Its text is as `TryAgain`'s."""


class HandOver(BaseException):
    """Ends a job that goes on in another queue. No `except Exception` may swallow it."""

    def __init__(self, queue: Queue, ids: dict[str, str]) -> None:
        super().__init__(queue)
        self.queue, self.ids = queue, ids


_HANDS_OVER_TO = {
    Queue.INTERACTIVE: (Queue.MODEL, Queue.DELIVERY, Queue.PLAN),
    Queue.MODEL: (Queue.PLAN,),
}
"""One way only, so that no job goes round in circles."""
running_in: ContextVar[Queue | None] = ContextVar("running_in", default=None)


def hand_over(queue: Queue, /, **ids: str) -> None:
    """Call before slow work. A job in a quicker queue ends here, and starts again in `queue`.

    It keeps its place among the rows of its ordering key, and is called with `ids` as well as
    its own. Anywhere else, and outside a job, this does nothing.
    """
    current = running_in.get()
    if current and queue in _HANDS_OVER_TO.get(current, ()):
        raise HandOver(queue, ids)


def send(
    topic: JobTopic,
    workspace_id: str,
    /,
    *,
    at: datetime | None = None,
    owner: str | None = None,
    ordering_key: str | None = None,
    timer: str | None = None,
    **ids: str,
) -> Work:
    """Have the topic's function called with `ids`, at least once, if this transaction commits.

    Rows with one `ordering_key` run one at a time, oldest first. A row with a `timer` name
    replaces the waiting row of that name. No `owner` can fill a queue: it is the person whom
    the work is for, and by default the `user_id` among the ids or, for slow work, the workspace.
    """
    owner = owner or ids.get("user_id")
    if owner is None and topic.queue is not Queue.INTERACTIVE:
        owner = workspace_id
    now, real_now = clock.now(), clock.real_now()
    start = max(at or now, now)
    if timer:
        cancel(timer)
    work = Work(
        workspace_id=workspace_id,
        topic=topic.name,
        queue=topic.queue,
        payload=ids,
        trace_id=trace_id(),
        mock_now=clock.mocked() and start,
        run_at=real_now + (start - now),
        owner=owner,
        ordering_key=ordering_key,
        timer=timer,
        created_at=real_now,
    )
    insert(work)
    if start == now:
        wake_after_commit(work)
    else:
        after_commit(nudge_ticker)
    return work


def cancel(timer: str) -> None:
    db.session.execute(delete(Work).where(Work.timer == timer, Work.status == WorkStatus.WAITING))


def retry(work_id: int) -> None:
    """Run a dead row again with a fresh allowance of attempts, or a waiting retry now."""
    failed = (Work.status == WorkStatus.DEAD) | (
        (Work.status == WorkStatus.WAITING) & (Work.attempts > 0)
    )
    with transaction():
        revive = (
            update(Work)
            .where(Work.id == work_id, failed)
            .values(
                status=WorkStatus.WAITING, attempts=0, run_at=clock.real_now(), finished_at=None
            )
        )
        if not changed(revive):
            raise Conflict(_("This job has not failed, so there is nothing to retry."))
        wake_after_commit(db.session.get_one(Work, work_id))


def nudge_ticker() -> None:
    """Tell the ticker of a row that may be due before the time it is sleeping until."""
    queues.nudge(queues.TICKER)


def wake_after_commit(work: Work) -> None:
    after_commit(partial(queues.wake, work.queue, work.id))
