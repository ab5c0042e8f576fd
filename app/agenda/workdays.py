"""Public holidays and make-up days (调休)."""

from collections.abc import Mapping, Set
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files

import holidays


def is_workday(
    day: date, weekdays: Set[int], country: str, marks: Mapping[date, date | None] = {}
) -> bool:
    """`marks` are the days that follow another day, or are off."""
    if day in marks:
        other = marks[day]
        return other is not None and other.weekday() in weekdays
    days_off, make_up_days = _special_days(country, day.year)
    return day in make_up_days or (day.weekday() in weekdays and day not in days_off)


def is_holiday(day: date, country: str) -> bool:
    return day in _special_days(country, day.year)[0]


@cache
def country_of(zone_name: str) -> str:
    """The country that a time zone is in, or "" if we know no holidays for it."""
    for line in files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines():
        country, *rest = line.split("\t")
        if rest[1:2] == [zone_name] and hasattr(holidays, country):
            return country
    return ""


@lru_cache(maxsize=64)
def _special_days(country: str, year: int) -> tuple[frozenset[date], frozenset[date]]:
    if not country:
        return frozenset(), frozenset()
    # A make-up day in December can be for next year's holiday.
    calendar = holidays.country_holidays(country, years=(year, year + 1))
    return frozenset(calendar), frozenset(calendar.weekend_workdays)
