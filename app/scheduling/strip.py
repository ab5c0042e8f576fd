"""The strip of one day that a preview card draws behind a proposed block."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from app.agenda.day import DayProfile
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span

HOUR = timedelta(hours=1)
MOST_TICKS = 6


@dataclass(frozen=True)
class Bar:
    """`left` and `width` are percentages of the strip."""

    left: float
    width: float
    label: str = ""


@dataclass(frozen=True)
class Strip:
    events: list[Bar]
    block: Bar
    ticks: list[Bar]


def extent(block: Span, profile: DayProfile) -> Span:
    """The working day around a block, widened to hold it, in whole hours."""
    spans = [block, *profile.periods_on(block.start.astimezone(profile.zone).date())]
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    start -= timedelta(minutes=start.astimezone(profile.zone).minute)
    return Span(start, start - (start - end) // HOUR * HOUR)


def draw(block: Span, events: Sequence[Occurrence], whole: Span, profile: DayProfile) -> Strip:
    def bar(span: Span, label: str = "") -> Bar:
        start, end = max(span.start, whole.start), min(span.end, whole.end)
        left, width = (start - whole.start) / whole.length, (end - start) / whole.length
        return Bar(round(100 * left, 2), round(100 * width, 2), label)

    hours = whole.length // HOUR
    marks = (whole.start + n * HOUR for n in range(0, hours, -(-hours // MOST_TICKS)))
    return Strip(
        events=[bar(event.span, event.title) for event in events if event.busy],
        block=bar(block),
        ticks=[bar(Span(mark, mark), f"{mark.astimezone(profile.zone):%H:%M}") for mark in marks],
    )
