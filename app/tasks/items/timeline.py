"""Where a project's open items and decided dates lie on a chart. Positions are percentages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from app.core import clock, dates
from app.tasks.items.overview import Row

BEHIND, LEAST_AHEAD, MOST_AHEAD = 7, 7, 180
"""Days from today. What lies beyond is drawn at the edge."""
MOST_TICKS = 8
SHORTEST_BAR = 1.5


@dataclass(frozen=True)
class Bar:
    row: Row
    start: float
    end: float
    after: list[tuple[int, float]]
    """The line and the end of each bar that it waits for."""


@dataclass(frozen=True)
class Timeline:
    bars: list[Bar]
    undated: list[Row]
    ticks: list[tuple[float, date]]
    marks: list[tuple[float, datetime, str]]
    now: float


def draw(rows: Sequence[Row], decided: Sequence[tuple[datetime, str]]) -> Timeline:
    """A bar runs to its item's deadline, from when it was added or what it waits for is due."""
    now, today = clock.now(), dates.today()
    due = {row.task.id: row.task.deadline_at for row in rows if row.task.deadline_at}
    days = [(dates.local(each).date() - today).days for each in (*due.values(), *dict(decided))]
    first = max(min([0, *days]) - 2, -BEHIND)
    count = min(max([LEAST_AHEAD, *days]), MOST_AHEAD) + 2 - first
    dawn = dates.local(now).replace(hour=0, minute=0, second=0) + timedelta(first)

    def place(moment: datetime) -> float:
        return round(min(max(100 * (moment - dawn) / timedelta(count), 0), 100), 2)

    ends = {id_: max(place(moment), SHORTEST_BAR) for id_, moment in due.items()}
    lines = {id_: line for line, id_ in enumerate(due)}
    bars = []
    for row in (row for row in rows if row.task.id in due):
        after = [(lines[each.id], ends[each.id]) for each in row.waits_for if each.id in due]
        start, end = max([place(row.task.created_at), *(x for _, x in after)]), ends[row.task.id]
        bars.append(Bar(row, round(min(start, end - SHORTEST_BAR), 2), end, after))
    mornings = (dawn + timedelta(n) for n in range(0, count - 1, -(-count // MOST_TICKS)))
    return Timeline(
        bars,
        undated=[row for row in rows if row.task.id not in due],
        ticks=[(place(morning), morning.date()) for morning in mornings],
        marks=[(place(moment), moment, text) for moment, text in decided],
        now=place(now),
    )
