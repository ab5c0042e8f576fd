"""A week of a timetable that is read but not saved."""

from dataclasses import dataclass
from datetime import date, timedelta

from app.agenda import recurrence
from app.agenda.day import DayProfile
from app.agenda.ics.reading import Entry
from app.agenda.recurrence import Instance
from app.agenda.spans import Span


@dataclass(frozen=True)
class Column:
    day: date
    classes: list[Entry | Instance]


def week(entries: list[Entry], monday: date, profile: DayProfile) -> list[Column]:
    span, zone = Span.of_days(monday, 7, profile.zone), profile.zone
    found: list[Entry | Instance] = []
    for each in entries:
        found += (
            recurrence.expand(each.series, span.start, span.end, zone) if each.series else [each]
        )
    found.sort(key=lambda each: each.start)
    return [
        Column(day, [each for each in found if each.start.astimezone(zone).date() == day])
        for day in (monday + timedelta(days=n) for n in range(7))
    ]
