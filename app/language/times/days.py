"""The calendar arithmetic that both languages share. Weeks begin on Monday."""

from calendar import monthrange
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta
from holidays import country_holidays

from app.language.times.grammar import Piece

WEEKDAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
WORKDAYS = range(5)
WEEKEND = (5, 6)
FRIDAY = 4
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_FIXED = {
    "new year": (1, 1),
    "valentine": (2, 14),
    "women": (3, 8),
    "patrick": (3, 17),
    "earth": (4, 22),
    "arbor": (3, 12),
    "army": (8, 1),
    "veterans": (11, 11),
    "juneteenth": (6, 19),
    "groundhog": (2, 2),
    "youth": (5, 4),
    "independence": (7, 4),
    "boxing": (12, 26),
    "fools": (4, 1),
    "may day": (5, 1),
    "children": (6, 1),
    "teachers": (9, 10),
    "national": (10, 1),
    "halloween": (10, 31),
    "singles": (11, 11),
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "new year's eve": (12, 31),
}
_NTH_WEEKDAY = {
    "memorial": (5, 0, -1),
    "labor": (9, 0, 1),
    "king": (1, 0, 3),
    "presidents": (2, 0, 3),
    "columbus": (10, 0, 2),
    "mothers": (5, 6, 2),
    "fathers": (6, 6, 3),
    "thanksgiving": (11, 3, 4),
}
_FROM_THANKSGIVING = {"black friday": 1, "cyber monday": 4}
_FROM_EASTER = {"good friday": -2, "easter": 0, "easter monday": 1}
_LUNAR = {
    "spring eve": ("春节", -1),
    "spring": ("春节", 0),
    "lantern": ("春节", 14),
    "qingming": ("清明节", 0),
    "dragon boat": ("端午节", 0),
    "mid-autumn": ("中秋节", 0),
}


def coming(today: date, weekday: int) -> date:
    return today + timedelta((weekday - today.weekday()) % 7)


def in_week(today: date, weeks: int, weekday: int) -> date:
    return today + timedelta(weeks * 7 + weekday - today.weekday())


def weekend(today: date, weeks: int) -> Piece:
    saturday, sunday = (in_week(today, weeks, day) for day in WEEKEND)
    return Piece(day=today if today == sunday else saturday, last_day=sunday)


def period(today: date, unit: str, shift: int = 0) -> tuple[date, date]:
    """The first and last day of this week, month, quarter or year, or of one `shift` away."""
    if unit == "week":
        return in_week(today, shift, 0), in_week(today, shift, 6)
    months = _MONTHS_IN[unit]
    first = today.replace(month=today.month - (today.month - 1) % months, day=1)
    first += relativedelta(months=months * shift)
    return first, first + relativedelta(months=months, days=-1)


def month(today: date, number: int, year: int | None = None) -> tuple[date, date]:
    return period(date(year or today.year + (number < today.month), number, 1), "month")


def portion(days: tuple[date, date], which: str | None) -> Piece:
    first, last = days
    match which:
        case "start":
            return Piece(day=first)
        case "end":
            return Piece(day=last)
        case "middle":
            in_month = first.day == 1 and first.month == last.month and last.day > 7
            return Piece(day=first.replace(day=15) if in_month else first + (last - first) // 2)
        case "first third":
            return Piece(day=first, last_day=first + timedelta(9))
        case "second third":
            return Piece(day=first + timedelta(10), last_day=first + timedelta(19))
        case "last third":
            return Piece(day=first + timedelta(20), last_day=last)
    return Piece(day=first, last_day=last)


def coming_portion(today: date, unit: str, which: str | None) -> Piece:
    """With no word on which month, "月初" is the next one once it has passed."""
    piece = portion(period(today, unit), which)
    over = (piece.last_day or piece.day or today) < today
    return portion(period(today, unit, 1), which) if over else piece


def dated(today: date, day: int, month: int | None = None, year: int | None = None) -> date:
    """The next such date. It may be years away, as 29 February is."""
    if year is not None and month is not None:
        return date(year if year > 99 else year + (2000 if year < 70 else 1900), month, day)
    for step in range(9):
        with suppress(ValueError):
            if month is None:
                found: date = (today + relativedelta(months=step)).replace(day=day)
            else:
                found = date(today.year + step, month, day)
            if found >= today:
                return found
    raise ValueError("no such date")


def falling_on(today: date, day: int, weekday: int) -> date:
    """The next "Friday the 13th"."""
    found = dated(today, day)
    while found.weekday() != weekday:
        found = dated(found + timedelta(1), day)
    return found


def nth_weekday(first: date, weekday: int, nth: int) -> date:
    """In the month that begins on `first`. The last is -1."""
    last = first.replace(day=monthrange(first.year, first.month)[1])
    if nth < 0:
        return coming(last - timedelta(6), weekday)
    found = coming(first, weekday) + timedelta(weeks=nth - 1)
    if not first <= found <= last:
        raise ValueError("no such weekday")
    return found


def after_workdays(today: date, count: int) -> date:
    day = today
    for _ in range(count):
        day += timedelta(1 if day.weekday() < FRIDAY else 7 - day.weekday())
    return day


def holiday(today: date, name: str, year: int | None = None) -> date:
    found = _holiday_in(name, year or today.year)
    return found if year or found >= today else _holiday_in(name, today.year + 1)


@cache
def _holiday_in(name: str, year: int) -> date:
    if name in _FIXED:
        return date(year, *_FIXED[name])
    if name in _NTH_WEEKDAY:
        number, weekday, nth = _NTH_WEEKDAY[name]
        return nth_weekday(date(year, number, 1), weekday, nth)
    if name in _FROM_THANKSGIVING:
        return _holiday_in("thanksgiving", year) + timedelta(_FROM_THANKSGIVING[name])
    if name in _FROM_EASTER:
        sunday: date = easter(year)
        return sunday + timedelta(_FROM_EASTER[name])
    official, days = _LUNAR[name]
    calendar = country_holidays("CN", years=year, language="zh_CN")
    first: date = min(calendar.get_named(official, lookup="exact"))
    return first + timedelta(days)


def repeating(
    unit: str, every: int = 1, weekdays: Iterable[int] = (), monthday: int | None = None
) -> Piece:
    if every < 1 or (monthday is not None and not 0 < abs(monthday) <= 31):
        raise ValueError("no such recurrence")
    codes = ",".join(WEEKDAY_CODES[day] for day in sorted(set(weekdays)))
    terms = {
        "FREQ": "DAILY" if unit == "day" else f"{unit.upper()}LY",
        "INTERVAL": every > 1 and every,
        "BYDAY": codes,
        "BYMONTHDAY": monthday,
    }
    return Piece(rule=";".join(f"{name}={value}" for name, value in terms.items() if value))


def weekdays_between(first: int, last: int) -> list[int]:
    return [(first + step) % 7 for step in range((last - first) % 7 + 1)]
