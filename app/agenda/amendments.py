"""What a person has changed in a series from some occurrence onwards. Pure.

Amendments lie over the stored rule and never rewrite it. So the past stays as it was, occurrences
keep their ids, and an imported series goes on following its source in all else.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta, tzinfo

from pydantic import BaseModel

from app.agenda.recurrence_series import DAY, Instance, Series

WEEK = 7 * DAY
LABELS = ("title", "location", "busy")


class Amendment(BaseModel, frozen=True):
    """None leaves a field as it is. Days and clock times are on the series' own wall clock."""

    since: datetime
    """It reaches the occurrences that were first due at this time or later."""
    ends: bool = False
    title: str | None = None
    location: str | None = None
    busy: bool | None = None
    clock: time | None = None
    length: timedelta | None = None
    days: int = 0
    weekday: int | None = None
    """In a weekly series, the day of the week that `days` are counted from."""
    other_weekdays_stay: bool = False

    def applied(self, instance: Instance, zone: tzinfo) -> Instance:
        labels = {name: getattr(self, name) for name in LABELS if getattr(self, name) is not None}
        instance, begins = replace(instance, **labels), instance.start.astimezone(zone)
        apart = 0 if self.weekday is None else self.weekday - begins.weekday()
        if apart and self.other_weekdays_stay:
            return instance
        day = begins.date() + (self.days + apart) * DAY
        start = datetime.combine(day, self.clock or begins.time(), zone).astimezone(UTC)
        length = self.length or instance.end - instance.start
        return replace(instance, start=start, end=start + length)


def regular(series: Series, amendments: Sequence[Amendment], key: str) -> Instance:
    """The occurrence as it would be if it were no exception."""
    slot = datetime.fromisoformat(key)
    instance = series.regular(slot)
    for amendment in amendments:
        if slot >= amendment.since:
            instance = amendment.applied(instance, series.zone)
    return instance


def amended(series: Series, amendments: Sequence[Amendment], instance: Instance) -> Instance | None:
    """None once the series has been ended. An exception keeps whatever made it one."""
    slot = datetime.fromisoformat(instance.key)
    if any(each.ends and slot >= each.since for each in amendments):
        return None
    before, after = series.regular(slot), regular(series, amendments, instance.key)
    for names in (*zip(LABELS), ("start", "end")):
        if all(getattr(instance, name) == getattr(before, name) for name in names):
            instance = replace(instance, **{name: getattr(after, name) for name in names})
    return instance


def reach(amendments: Sequence[Amendment]) -> timedelta:
    """How far they can take an occurrence from where the rule puts it."""
    moves = sum((abs(each.days) * DAY + WEEK for each in amendments if each.days), DAY)
    return moves + max((each.length for each in amendments if each.length), default=timedelta())
