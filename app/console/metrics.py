"""Figures for Prometheus, read from the database and Redis, so that any process gives the same.

All are gauges: a total counted from rows would fall whenever retention removed some.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from enum import StrEnum

from flask import Blueprint, Response
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import InstrumentedAttribute

from app.accounts.access import current_actor
from app.assistant.models import Run, RunStatus
from app.console import jobs
from app.core import clock
from app.core.db import db
from app.core.ids import first_id_at
from app.core.models import Work, WorkStatus
from app.core.queues import Queue
from app.core.web.hooks import METRICS_PATH
from app.llm.models import ANSWERED, ModelCall
from app.notifications.models import NoticeStatus, Notification

WINDOW = timedelta(hours=1)

views = Blueprint("metrics", __name__)


class InstallationMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        now = clock.real_now()
        yield from _outbox(now)
        yield from _turns(now - WINDOW)
        yield from _model_calls(now - WINDOW)
        yield _gauge(
            "notifications_last_hour",
            "Notifications raised in the last hour, by where they stand now",
            "status",
            _counts(
                Notification.status,
                NoticeStatus,
                Notification.id >= first_id_at("ntf", now - WINDOW),
            ),
        )
        yield from _processes()


def _outbox(now: datetime) -> Iterator[Metric]:
    waiting = Work.status == WorkStatus.WAITING
    due = waiting & (Work.run_at <= now)
    states = {
        "due": ("Jobs that should have started", due),
        "scheduled": ("Jobs that wait for their time or their next attempt", waiting & ~due),
        "running": ("Jobs that a worker has claimed", Work.status == WorkStatus.RUNNING),
        "dead": ("Jobs that were given up", Work.status == WorkStatus.DEAD),
    }
    for name, (meaning, where) in states.items():
        yield _gauge(f"outbox_{name}", meaning, "queue", _counts(Work.queue, Queue, where))
    # A running row's `run_at` is the end of its lease, so one in the past has been abandoned.
    late = Work.status.in_((WorkStatus.WAITING, WorkStatus.RUNNING)) & (Work.run_at <= now)
    oldest = select(Work.queue, func.min(Work.run_at)).where(late).group_by(Work.queue)
    since = dict(db.session.execute(oldest).all())
    yield _gauge(
        "outbox_oldest_due_seconds",
        "How long the oldest due or abandoned job has waited",
        "queue",
        {queue: (now - since.get(queue, now)).total_seconds() for queue in Queue},
    )


def _turns(since: datetime) -> Iterator[Metric]:
    recent = Run.id >= first_id_at("run", since)
    for name, meaning, where in (
        ("turns_last_hour", "Turns begun in the last hour", recent),
        ("fallback_turns_last_hour", "Those in which a model failed", recent & Run.fallback_used),
    ):
        yield _gauge(name, meaning, "status", _counts(Run.status, RunStatus, where))


def _model_calls(since: datetime) -> Iterator[Metric]:
    recent = ModelCall.at >= since
    calls = _counts(ModelCall.outcome, [ANSWERED], recent)
    yield _gauge("model_calls_last_hour", "Model calls in the last hour", "outcome", calls)
    totals = select(
        func.sum(ModelCall.input_tokens),
        func.sum(ModelCall.output_tokens),
        func.sum(ModelCall.milliseconds),
    ).where(recent)
    read, written, milliseconds = (total or 0 for total in db.session.execute(totals).one())
    tokens = {"input": read, "output": written}
    yield _gauge("model_tokens_last_hour", "The tokens of those calls", "direction", tokens)
    yield GaugeMetricFamily(
        "canmou_model_seconds_last_hour", "The time that those calls took", milliseconds / 1000
    )


def _processes() -> Iterator[Metric]:
    alive = jobs.processes()
    yield GaugeMetricFamily("canmou_redis_up", "Whether Redis answers", int(alive is not None))
    if alive:
        workers: dict[str, float] = {each.queue: len(each.workers) for each in alive.queues}
        yield _gauge("workers", "Workers that are alive, on every machine", "queue", workers)
        yield GaugeMetricFamily("canmou_tickers", "Tickers that are alive", len(alive.tickers))


def _counts(
    column: InstrumentedAttribute[str] | InstrumentedAttribute[StrEnum],
    always: Iterable[str],
    where: ColumnElement[bool],
) -> dict[str, float]:
    """Values in `always` are given even at zero, since a missing series cannot be alerted on."""
    found = db.session.execute(select(column, func.count()).where(where).group_by(column))
    return dict.fromkeys(always, 0.0) | {value: float(count) for value, count in found}


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"canmou_{name}", meaning, labels=[label])
    for value, number in values.items():
        gauge.add_metric([str(value)], number)
    return gauge


@views.get(METRICS_PATH)
def scrape() -> Response:
    current_actor().require_operator()
    return Response(generate_latest(InstallationMetrics()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
