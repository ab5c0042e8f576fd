"""The two small weeks on a plan's card, before and after. Measures are percentages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from app.agenda.spans import Span
from app.core import dates
from app.scheduling.rearranging import placed
from app.scheduling.shapes import Change
from app.scheduling.week.findings import Findings

USUAL_HOURS = (8, 18)
USUAL_DAYS = 7
TICK_HOURS = 4


@dataclass(frozen=True)
class Box:
    kind: str
    label: str
    column: int
    top: float
    height: float


@dataclass(frozen=True)
class Picture:
    days: list[date]
    ticks: list[tuple[int, float]]
    """An hour, and how far down it is."""
    before: list[Box]
    after: list[Box]


def draw(changes: Sequence[Change], found: Findings) -> Picture:
    leaving = {change.event_id for change in changes}
    busy = [("busy", "", span) for span in found.busy]
    before = [
        ("leaving" if event_id in leaving else "kept", task.title, span)
        for task in found.tasks.values()
        for event_id, span in task.blocks.items()
    ]
    changed = [("new", found.tasks[each.subject_id].title, each.span) for each in placed(changes)]
    changed += [each for each in before if each[0] == "leaving"]
    after = [each for each in (*before, *changed) if each[0] != "leaving"]

    first_day = _day(found.window.start)
    usual = (first_day + timedelta(n) for n in range(min(found.window.length.days, USUAL_DAYS)))
    days = sorted({*usual, *(_day(span.start) for *_rest, span in changed)})
    work = [span for *_rest, span in (*before, *changed) if _day(span.start) in days]
    hours = [_hour(moment, _day(span.start)) for span in work for moment in (span.start, span.end)]
    first, last = min(*USUAL_HOURS, *hours), min(max(*USUAL_HOURS, *hours), 24)

    def down(hour: float) -> float:
        return round(100 * (min(max(hour, first), last) - first) / (last - first), 2)

    def boxes(things: Sequence[tuple[str, str, Span]]) -> list[Box]:
        drawn = []
        for kind, label, span in (*busy, *things):
            for column, day in enumerate(days):
                top, bottom = down(_hour(span.start, day)), down(_hour(span.end, day))
                if top < bottom:
                    drawn.append(Box(kind, label, column, top, round(bottom - top, 2)))
        return drawn

    ticks = [(hour, down(hour)) for hour in range(0, 24, TICK_HOURS) if first <= hour < last]
    return Picture(days, ticks, boxes(before), boxes(after))


def _day(moment: datetime) -> date:
    return dates.local(moment).date()


def _hour(moment: datetime, day: date) -> float:
    """On the wall clock, counted from the start of `day`."""
    wall = dates.local(moment)
    return 24 * (wall.date() - day).days + wall.hour + wall.minute / 60
