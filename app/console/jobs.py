"""What the jobs page polls. Every query follows an index and stops early."""

from dataclasses import dataclass

from redis import RedisError
from sqlalchemy import func, select

from app.core import heartbeats, queues
from app.core.db import db
from app.core.heartbeats import Heartbeat
from app.core.models import Work, WorkStatus
from app.core.queues import Queue

SHOWN = 15
COUNTED = 1000


@dataclass(frozen=True)
class Line:
    queue: Queue
    length: int
    workers: list[Heartbeat]


@dataclass(frozen=True)
class Crew:
    lines: list[Line]
    tickers: list[Heartbeat]


@dataclass(frozen=True)
class Pile:
    rows: list[Work]
    count: int
    """At most `COUNTED`."""

    @property
    def is_uncounted(self) -> bool:
        return self.count == COUNTED


def crew() -> Crew | None:
    """None when Redis does not answer."""
    try:
        alive = heartbeats.alive()
        lengths = {queue: queues.rq_queue(queue).count for queue in Queue}
    except RedisError:
        return None
    return Crew(
        lines=[
            Line(queue, length, [beat for beat in alive if beat.role == queue])
            for queue, length in lengths.items()
        ],
        tickers=[beat for beat in alive if beat.role == "ticker"],
    )


def pile(status: WorkStatus) -> Pile:
    """The rows that are due first, or that ended last."""
    ids = select(Work.id).where(Work.status == status).limit(COUNTED)
    count = db.session.scalars(select(func.count()).select_from(ids.subquery())).one()
    rows = select(Work).where(Work.status == status).limit(SHOWN)
    # A row may have moved on since it was loaded for another pile.
    rows = rows.execution_options(populate_existing=True)
    if status in (WorkStatus.WAITING, WorkStatus.RUNNING):
        return Pile(list(db.session.scalars(rows.order_by(Work.run_at))), count)
    # An ended row keeps the end of its last lease, which is indexed and close to its own.
    return Pile(list(db.session.scalars(rows.order_by(Work.run_at.desc()))), count)
