"""Repeats by the Chinese calendar (RSCALE=CHINESE, RFC 7529), worked out as plain dates.

Few calendars that subscribe to ours know RSCALE, and the rest would repeat on the wrong day.
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from itertools import dropwhile, islice

from borax.calendars.lunardate import LCalendars, LunarDate

from app.agenda.ics.lines import unreadable
from app.core.errors import BadInput
from app.core.i18n import _

FIRST_YEAR, LAST_YEAR = 1901, 2099
_PARTS = {
    "RSCALE": "CHINESE",
    "FREQ": "YEARLY|MONTHLY",
    "INTERVAL": r"[1-9]\d{0,2}",
    "COUNT": r"[1-9]\d{0,3}",
    "UNTIL": r"[\dTZ]+",
    "BYMONTH": r"(?:(?:[1-9]|1[0-2])L?(?:,|$))+",
    "BYMONTHDAY": r"(?:-?(?:[1-9]|[12]\d|30)(?:,|$))+",
    "SKIP": "OMIT|BACKWARD|FORWARD",
    "WKST": "[A-Z]{2}",
}


def parts_if_lunar(rule: str) -> dict[str, str] | None:
    pieces = "".join(rule.upper().split()).replace("\\", "").split(";")
    parts = dict(each.partition("=")[::2] for each in pieces if each and not each.startswith("X-"))
    if parts.get("RSCALE") != "CHINESE":
        return None
    if "FREQ" not in parts or not all(
        name in _PARTS and re.fullmatch(_PARTS[name], value) for name, value in parts.items()
    ):
        raise unreadable("RRULE", rule)
    return parts


def days(parts: dict[str, str], start: date) -> Iterator[date]:
    """In order, from `start` to the end of the library's tables. UNTIL is left to the caller."""
    if not FIRST_YEAR < start.year <= LAST_YEAR:
        raise BadInput(_("Its date is too far in the past or the future."))
    first = LunarDate.from_solar_date(start.year, start.month, start.day)
    own_month = f"{first.month}{'L' if first.leap else ''}"
    interval, skip = int(parts.get("INTERVAL", 1)), parts.get("SKIP", "OMIT")
    wanted = {each for each in parts.get("BYMONTH", "").split(",") if each}
    numbers = {int(each) for each in parts.get("BYMONTHDAY", str(first.day)).split(",") if each}
    if parts["FREQ"] == "YEARLY":
        years = range(first.year, LAST_YEAR + 1, interval)
        found = (_month(year, name, skip) for year in years for name in wanted or {own_month})
        months = list(filter(None, found))
    else:
        every = (each for year in range(first.year, LAST_YEAR + 1) for each in _year(year).items())
        onward = islice(dropwhile(lambda each: each[0] != own_month, every), 0, None, interval)
        months = [month for name, month in onward if not wanted or name in wanted]
    matches = {_day(*month, number, skip) for month in months for number in numbers}
    later = sorted(day for day in matches if day and day > start)
    return islice([start, *later], int(parts["COUNT"]) if "COUNT" in parts else None)


@cache
def _year(year: int) -> dict[str, tuple[date, int]]:
    """The first day and the length of each month, by its name in a rule: "5", or "5L" if leap."""
    months, begins = {}, LunarDate(year, 1, 1).to_solar_date()
    for month, length, leap in LCalendars.iter_year_month(year):
        months[f"{month}{'L' if leap else ''}"] = begins, length
        begins += timedelta(days=length)
    return months


def _month(year: int, name: str, skip: str) -> tuple[date, int] | None:
    if name in _year(year) or skip == "OMIT":
        return _year(year).get(name)
    number = int(name.removesuffix("L")) + (skip == "FORWARD")
    return _year(year)[str(number)] if number <= 12 else _year(year + 1)["1"]


def _day(begins: date, length: int, number: int, skip: str) -> date | None:
    index = number - 1 if number > 0 else length + number
    if not 0 <= index < length:
        if skip == "OMIT":
            return None
        index = min(max(index, 0), length) - (skip == "BACKWARD")
    return begins + timedelta(days=index)
