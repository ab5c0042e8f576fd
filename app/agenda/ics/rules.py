"""Repeat rules (RRULE), by the Gregorian or the Chinese calendar.

dateutil walks from a rule's first day, and searches until the year 9999 for a match that may
never come. So rules are vetted once, and each walk starts just before the period in question.

Chinese repeats (RSCALE=CHINESE, RFC 7529) are worked out as plain dates, because few calendars that
subscribe to ours know RSCALE, and the rest would repeat on the wrong day.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cache
from itertools import dropwhile, islice, takewhile

from borax.calendars.lunardate import LCalendars, LunarDate
from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

from app.agenda.ics.lines import unreadable
from app.core.errors import BadInput
from app.core.i18n import _

MAX_COUNT = 10_000
# A COUNT that takes longer than this to run out is an exporter's way to say "for ever".
FOR_EVER = timedelta(days=200 * 366)

HOURS = {"HOURLY": 1, "DAILY": 24, "WEEKLY": 7 * 24}
MONTHS = {"MONTHLY": 1, "YEARLY": 12}
WEEKDAY = "(?:MO|TU|WE|TH|FR|SA|SU)"
CLOCK_PARTS = ("BYHOUR", "BYMINUTE", "BYSECOND")
RANGES = {
    "INTERVAL": range(1, 10_000),
    "BYSECOND": range(60),
    "BYMINUTE": range(60),
    "BYHOUR": range(24),
    "BYMONTH": range(1, 13),
    "BYMONTHDAY": range(-31, 32),
    "BYYEARDAY": range(-366, 367),
    "BYWEEKNO": range(-53, 54),
    "BYSETPOS": range(-366, 367),
}

FIRST_YEAR, LAST_YEAR = 1901, 2099
LUNAR_PARTS = {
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


def never_matches() -> BadInput:
    return BadInput(_("Its repeat rule never gives a date."))


def out_of_range() -> BadInput:
    return BadInput(_("Its date is too far in the past or the future."))


def parts_of(rule: str) -> dict[str, str]:
    """`{"FREQ": "DAILY", ...}`, unchecked."""
    return dict(_pairs(rule))


def _pairs(rule: str) -> list[tuple[str, str]]:
    pieces = "".join(rule.upper().split()).removeprefix("RRULE:").replace("\\", "").split(";")
    return [piece.partition("=")[::2] for piece in pieces if piece]


@dataclass(frozen=True)
class RepeatRule:
    """All times are naive. `pattern` is the RRULE without its end, which `until` holds."""

    pattern: str
    start: datetime
    frequency: str
    interval: int
    until: datetime | None = None

    @classmethod
    def parse(
        cls,
        text: str,
        start: datetime,
        read_until: Callable[[str], datetime | None],
        *,
        all_day: bool = False,
    ) -> "RepeatRule":
        parts = _checked_parts(text, all_day)
        until, count = parts.pop("UNTIL", None), int(parts.pop("COUNT", -1))
        interval = int(parts.pop("INTERVAL", 1))
        frequency = parts.pop("FREQ")
        pattern = ";".join([f"FREQ={frequency}", *map("=".join, sorted(parts.items()))])
        if interval > 1:
            pattern += f";INTERVAL={interval}"
        rule = cls(pattern, start, frequency, interval, read_until(until) if until else None)
        if count == 0 or (rule.until and rule.until < start) or not rule._ever_matches():
            raise never_matches()
        return rule._counted(count) if count > 0 else rule

    @property
    def is_within_day(self) -> bool:
        return self.frequency == "HOURLY" or bool(re.search(r"BYHOUR=\d+,", self.pattern))

    @property
    def is_weekly(self) -> bool:
        """Whether it keeps to the same days of the week."""
        is_daily = self.frequency == "DAILY" and (self.interval == 1 or self.interval % 7 == 0)
        return is_daily or self.frequency == "WEEKLY"

    def first_match(self) -> datetime:
        """The first match without INTERVAL: "every other Friday" begins on the coming Friday."""
        every = replace(self, pattern=re.sub(r";INTERVAL=\d+", "", self.pattern))
        first = next(every._walk(self.start), None)
        if first is None or (self.until and first > self.until):
            raise never_matches()
        return first

    def between(self, first: datetime, last: datetime) -> Iterator[datetime]:
        """The matches from `first` to `last`, both included."""
        last = min(last, self.until or last)
        if last < max(first, self.start):
            return iter(())
        matches = takewhile(lambda each: each <= last, self._walk(self._shortly_before(first)))
        return dropwhile(lambda each: each < first, matches)

    def last_by(self, moment: datetime) -> datetime | None:
        moment = min(moment, self.until or moment)
        reach = timedelta(days=8)
        while reach < moment - self.start:
            if found := max(self.between(moment - reach, moment), default=None):
                return found
            reach *= 8
        return max(self.between(self.start, moment), default=None)

    def _walk(self, start: datetime) -> Iterator[datetime]:
        # dateutil raises this for hours that an interval never meets, and past the year 9999.
        with suppress(ValueError):
            yield from rrulestr(self.pattern, dtstart=start)

    def _shortly_before(self, moment: datetime) -> datetime:
        """A later start that gives the same matches from `moment` on."""
        if self.frequency in HOURS:
            period = timedelta(hours=HOURS[self.frequency] * self.interval)
            return self.start + period * max((moment - self.start) // period - 1, 0)
        months = MONTHS[self.frequency] * self.interval
        elapsed = (moment.year - self.start.year) * 12 + moment.month - self.start.month
        for periods in range(elapsed // months - 1, 0, -1):
            later: datetime = self.start + relativedelta(months=periods * months)
            if later.day == self.start.day:
                return later
        return self.start

    def _ever_matches(self) -> bool:
        """dateutil searches until 9999, so try the rule from a late year with the same dates."""
        if ";BY" not in self.pattern:
            return True  # Its start is a match.

        def kind(year: int) -> tuple[int, int]:
            return year % 4, date(year, 3, 1).weekday()

        twin = next(year for year in range(9944, 9972) if kind(year) == kind(self.start.year))
        return any(self._walk(self.start.replace(year=twin)))

    def _counted(self, count: int) -> "RepeatRule":
        """Turn COUNT into an end, so that later walks need not count from the start."""
        if count > MAX_COUNT:
            raise BadInput(_("It repeats more than %(limit)d times.", limit=MAX_COUNT))
        in_reach = takewhile(lambda each: each - self.start < FOR_EVER, self._walk(self.start))
        last = next(islice(in_reach, count - 1, None), None)
        return replace(self, until=min(filter(None, (last, self.until)), default=None))


def _checked_parts(text: str, all_day: bool) -> dict[str, str]:
    """dateutil checks no ranges: it loops for ever on INTERVAL=0, and takes BYMONTH=13."""
    pairs = [(name, value) for name, value in _pairs(text) if not name.startswith("X-")]
    parts = dict(pairs)
    if len(parts) < len(set(pairs)):
        raise unreadable("RRULE", text)
    if parts.pop("RSCALE", "GREGORIAN") != "GREGORIAN":
        raise BadInput(_("It repeats by a calendar other than the Gregorian."))
    if all_day:
        parts = {name: value for name, value in parts.items() if name not in CLOCK_PARTS}
    frequency = parts.get("FREQ")
    within_the_hour = "," in parts.get("BYMINUTE", "") + parts.get("BYSECOND", "")
    if frequency in ("MINUTELY", "SECONDLY") or within_the_hour:
        raise BadInput(_("It repeats more often than once an hour."))
    if (
        frequency not in HOURS | MONTHS
        or (frequency == "HOURLY" and (all_day or "BYSETPOS" in parts))
        or not all(_allowed(name, value, parts) for name, value in parts.items())
    ):
        raise unreadable("RRULE", text)
    return parts


def _allowed(name: str, value: str, parts: dict[str, str]) -> bool:
    items = value.split(",")
    if len(items) > (62 if name.startswith("BY") else 1):
        return False
    if name == "BYDAY":
        in_month = parts["FREQ"] == "MONTHLY" or "BYMONTH" in parts
        nth = "[1-5]" if in_month else "(?:[1-9]|[1-4][0-9]|5[0-3])"
        return all(re.fullmatch(f"(?:[+-]?{nth})?{WEEKDAY}", item) for item in items)
    if name == "WKST":
        return bool(re.fullmatch(WEEKDAY, value))
    if name in ("FREQ", "UNTIL"):
        return True
    if not all(re.fullmatch("[+-]?[0-9]{1,18}", item) for item in items):
        return False
    numbers, allowed = [int(item) for item in items], RANGES.get(name, range(0))
    # Parts that count from either end have no zero.
    return name == "COUNT" or all(n in allowed and (n or allowed.start == 0) for n in numbers)


def parts_if_lunar(rule: str) -> dict[str, str] | None:
    parts = {name: value for name, value in _pairs(rule) if not name.startswith("X-")}
    if parts.get("RSCALE") != "CHINESE":
        return None
    if "FREQ" not in parts or not all(
        name in LUNAR_PARTS and re.fullmatch(LUNAR_PARTS[name], value)
        for name, value in parts.items()
    ):
        raise unreadable("RRULE", rule)
    return parts


def lunar_days(parts: dict[str, str], start: date) -> Iterator[date]:
    """In order, from `start` to the end of the library's tables. UNTIL is left to the caller."""
    if not FIRST_YEAR < start.year <= LAST_YEAR:
        raise out_of_range()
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
