"""Stretches of time."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo


@dataclass(frozen=True, order=True)
class Span:
    """From `start` up to but not including `end`. Both are UTC, so that DST cannot bend a sum."""

    start: datetime
    end: datetime

    @classmethod
    def of_days(cls, first: date, count: int, zone: ZoneInfo) -> "Span":
        return cls(at(first, time.min, zone), at(first + timedelta(days=count), time.min, zone))

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def widened(self, margin: timedelta) -> "Span":
        return Span(self.start - margin, self.end + margin)

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


def at(day: date, wall: time, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, wall, zone).astimezone(UTC)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


class Busy:
    """Time that is taken, merged so that asking about a span is one binary search."""

    def __init__(self, spans: Iterable[Span] = (), work: Iterable[Span] = ()) -> None:
        self.work = list(work)
        """The task blocks among them, which count towards a daily limit."""
        self.spans: list[Span] = []
        for span in sorted(span for span in spans if span.start < span.end):
            if self.spans and span.start <= self.spans[-1].end:
                last = self.spans.pop()
                span = Span(last.start, max(last.end, span.end))
            self.spans.append(span)

    def overlaps(self, span: Span) -> bool:
        index = bisect_right(self.spans, span.start, key=lambda taken: taken.end)
        return index < len(self.spans) and self.spans[index].start < span.end

    def free_in(self, span: Span) -> timedelta:
        free = max(span.length, timedelta(0))
        index = bisect_right(self.spans, span.start, key=lambda taken: taken.end)
        while free and index < len(self.spans) and (taken := self.spans[index]).start < span.end:
            free -= min(taken.end, span.end) - max(taken.start, span.start)
            index += 1
        return free
