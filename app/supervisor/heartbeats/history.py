"""What a person's heartbeats have done: runs, reports, and the figures over them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa

from app.accounts.actor import Actor
from app.core import clock, dates
from app.core.db import db
from app.story.summary import Point, Summary
from app.supervisor.models import Cause, Review, Status, Suggestion, SuggestionKind, Verdict
from app.supervisor.reviews import results
from app.supervisor.suggestions import service as suggestions

TREND_DAYS = 14
MOST_POINTS = 50

_REPORTED = Review.status.in_((Status.COMPLETED, Status.PARTIAL))


@dataclass(frozen=True)
class Report:
    review: Review
    news: Summary
    suggestions: int

    @property
    def highlights(self) -> list[Point]:
        points = (*self.news.decisions, *self.news.open_items, *self.news.changes)
        return list({point.event.id: point for point in points}.values())


@dataclass(frozen=True)
class Overview:
    runs: int
    failed: int
    pending: int
    remembered: int
    tasks: int
    tasks_done: int
    trend: dict[date, int]
    """How many things were found on each of the last days."""


def runs(actor: Actor, before: str | None, limit: int) -> list[Review]:
    return list(db.session.scalars(_newest(actor, before).limit(limit)))


def last_run(actor: Actor, heartbeat_id: str) -> Review | None:
    return db.session.scalar(_newest(actor).filter_by(heartbeat_id=heartbeat_id).limit(1))


def reports(actor: Actor, before: str | None, limit: int) -> list[Report]:
    return [
        Report(
            review,
            results.of(actor, review, only_new=True, limit=MOST_POINTS),
            _tally(actor, Suggestion.review_id == review.id).total(),
        )
        for review in db.session.scalars(_newest(actor, before).where(_REPORTED).limit(limit)).all()
    ]


def overview(actor: Actor) -> Overview:
    by_status = sa.select(Review.status, sa.func.count()).where(_automatic(actor))
    ended = Counter(dict(db.session.execute(by_status.group_by(Review.status)).all()))
    trend = {dates.today() - timedelta(days=n): 0 for n in reversed(range(TREND_DAYS))}
    lately = Review.created_at > clock.now() - timedelta(days=TREND_DAYS + 1)
    for review in db.session.scalars(_newest(actor).where(_REPORTED, lately)):
        if (day := dates.local(review.created_at).date()) in trend:
            trend[day] += review.found
    memories = _tally(actor, Suggestion.kind == SuggestionKind.MEMORY)
    tasks = _tally(actor, Suggestion.kind == SuggestionKind.TASK)
    return Overview(
        runs=ended.total(),
        failed=ended[Status.FAILED],
        pending=(memories + tasks)[Verdict.PENDING],
        remembered=memories[Verdict.CONFIRMED],
        tasks=tasks.total(),
        tasks_done=tasks[Verdict.DONE],
        trend=trend,
    )


def _automatic(actor: Actor) -> sa.ColumnElement[bool]:
    return (Review.space_id == actor.space()) & (Review.cause != Cause.MANUAL)


def _newest(actor: Actor, before: str | None = None) -> sa.Select[Review]:
    rows = sa.select(Review).where(_automatic(actor)).order_by(Review.id.desc())
    return rows.where(Review.id < before) if before else rows


def _tally(actor: Actor, where: sa.ColumnElement[bool]) -> Counter[Verdict]:
    rows = suggestions.readable(actor).where(where).group_by(Suggestion.verdict)
    counts = rows.with_only_columns(Suggestion.verdict, sa.func.count())
    return Counter(dict(db.session.execute(counts).all()))
