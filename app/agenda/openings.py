"""Which parts of some stretches of time are free, and which of those are working time."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.agenda.day import DAY, OFFICE_STEP, DayProfile
from app.agenda.spans import Busy, Span


@dataclass(frozen=True)
class Openings:
    """Time with nothing on the calendar, in three kinds that do not overlap."""

    working: list[Span]
    off_hours: list[Span]
    kept_free: list[Span]

    @classmethod
    def among(cls, asked: Sequence[Span], busy: Busy, profile: DayProfile) -> "Openings":
        # Yesterday's hours may run past midnight.
        first = asked[0].start.astimezone(profile.zone).date() - DAY
        count = (asked[-1].end.astimezone(profile.zone).date() - first).days + 1
        days = [first + number * DAY for number in range(count)]
        periods = Busy(period for day in days for period in profile.periods_on(day))
        kept = Busy(
            kept.hours.on(day, profile.zone)
            for kept in profile.kept_free
            for day in days
            if day.weekday() in kept.weekdays
        )
        free = without(asked, busy)
        usable = without(free, kept)
        return cls(inside(usable, periods), without(usable, periods), inside(free, kept))


def without(spans: Iterable[Span], taken: Busy) -> list[Span]:
    return [gap for span in spans for gap in _gaps(span, taken)]


def inside(spans: Sequence[Span], bounds: Busy) -> list[Span]:
    return without(spans, Busy(without(spans, bounds)))


def lasting(spans: Iterable[Span], shortest: timedelta) -> list[Span]:
    return [span for span in spans if span.length >= shortest]


def next_quarter_hour(moment: datetime) -> datetime:
    return moment + (moment.replace(minute=0, second=0, microsecond=0) - moment) % OFFICE_STEP


def _gaps(span: Span, taken: Busy) -> Iterator[Span]:
    start = span.start
    for other in taken.spans[bisect_right(taken.spans, start, key=lambda other: other.end) :]:
        if other.start >= span.end:
            break
        if start < other.start:
            yield Span(start, other.start)
        start = other.end
    if start < span.end:
        yield Span(start, span.end)
