"""The calendar arithmetic that both languages share. Weeks begin on Monday."""

from calendar import monthrange
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from borax.calendars.lunardate import LunarDate, TermUtils
from dateutil.easter import easter
from dateutil.relativedelta import relativedelta

from app.language.times.grammar import Piece

WEEKDAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
WORKDAYS = range(5)
WEEKEND = (5, 6)
FRIDAY = 4
_MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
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
    "double twelve": (12, 12),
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
    "spring": (1, 1),
    "lantern": (1, 15),
    "dragon boat": (5, 5),
    "qixi": (7, 7),
    "ghosts": (7, 15),
    "mid-autumn": (8, 15),
    "double ninth": (9, 9),
    "laba": (12, 8),
}
SOLAR_TERMS = ("立春", "春分", "清明", "立夏", "夏至", "立秋", "秋分", "立冬", "冬至")


def coming(today: date, weekday: int) -> date:
    return today + timedelta((weekday - today.weekday()) % 7)


def in_week(today: date, weeks: int, weekday: int) -> date:
    return today + timedelta(weeks * 7 + weekday - today.weekday())


def weekend(today: date, weeks: int) -> Piece:
    saturday, sunday = (in_week(today, weeks, day) for day in WEEKEND)
    return Piece(day=today if today == sunday else saturday, last_day=sunday)


def period(today: date, unit: str, shift: int = 0) -> tuple[date, date]:
    """The first and last day of this week, month, quarter, half or year, or one `shift` away."""
    if unit == "week":
        return in_week(today, shift, 0), in_week(today, shift, 6)
    months = _MONTHS_IN[unit]
    first = today.replace(month=today.month - (today.month - 1) % months, day=1)
    first += relativedelta(months=months * shift)
    return first, first + relativedelta(months=months, days=-1)


def month(today: date, number: int, year: int | None = None) -> tuple[date, date]:
    return period(date(year or today.year + (number < today.month), number, 1), "month")


def of_year(today: date, unit: str, nth: int, year: int | None = None) -> tuple[date, date]:
    """The nth quarter or half: with no year, the one that has not ended yet."""
    return period(month(today, nth * _MONTHS_IN[unit], year)[0], unit)


def week_of_month(first: date, nth: int) -> Piece:
    """A week belongs to the month that holds its Thursday. The last is -1."""
    try:
        inside = nth_weekday(first, 3, nth)
    except ValueError:
        if nth != 5:
            raise
        inside = period(first, "month")[1]
    return portion(period(inside, "week"), None)


def through(first: date, last_day: int) -> Piece:
    """The days from `first` to the next with that number: "March 20-22"."""
    return Piece(day=first, last_day=dated(first, last_day), is_range=True)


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
        case "first half":
            return Piece(day=first, last_day=_halfway(first, last) - timedelta(1))
        case "second half":
            return Piece(day=_halfway(first, last), last_day=last)
        case "last workday":
            return Piece(day=last - timedelta(max(last.weekday() - FRIDAY, 0)))
        case "first workday":
            return Piece(day=after_workdays(first - timedelta(1), 1))
        case "first third":
            return Piece(day=first, last_day=first + timedelta(9))
        case "second third":
            return Piece(day=first + timedelta(10), last_day=first + timedelta(19))
        case "last third":
            return Piece(day=first + timedelta(20), last_day=last)
    return Piece(day=first, last_day=last)


def _halfway(first: date, last: date) -> date:
    size = (last - first).days + 1
    return first + relativedelta(months=6) if size > 100 else first + timedelta(size // 2)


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


def lunar(today: date, month: int, day: int, year: int | None = None, leap: bool = False) -> Piece:
    """The next such day. A leap month may be years away, and a short month ends on its 29th."""
    for each in [year] if year else range(today.year - 1, today.year + 20):
        for number in (30, 29) if day == 30 else (day,):
            with suppress(ValueError):
                found: date = LunarDate(each, month, number, int(leap)).to_solar_date()
                if year or found >= today:
                    return Piece(day=found, is_lunar=True)
                break
    raise ValueError("no such lunar date")


def holiday(today: date, name: str, year: int | None = None) -> Piece:
    if name in _LUNAR:
        return lunar(today, *_LUNAR[name], year)
    if name == "spring eve":
        return lunar(today, 12, 30, year and year - 1)
    found = _holiday_in(name, year or today.year)
    return Piece(day=found if year or found >= today else _holiday_in(name, today.year + 1))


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
    term: date = TermUtils.nth_term_day(year, term_name=name)
    return term


def repeating(
    unit: str,
    every: int = 1,
    weekdays: Iterable[int] = (),
    monthdays: Iterable[int] = (),
    nth: int | None = None,
) -> Piece:
    """`nth` picks one of a month's `weekdays`. For it and for `monthdays`, the last is -1."""
    monthdays = sorted(set(monthdays))
    if every < 1 or not all(0 < abs(day) <= 31 for day in monthdays) or not -2 < (nth or 1) < 6:
        raise ValueError("no such recurrence")
    if unit in ("quarter", "half"):
        unit, every = "month", every * _MONTHS_IN[unit]
    terms = {
        "FREQ": "DAILY" if unit == "day" else f"{unit.upper()}LY",
        "INTERVAL": every > 1 and every,
        "BYDAY": ",".join(f"{nth or ''}{WEEKDAY_CODES[day]}" for day in sorted(set(weekdays))),
        "BYMONTHDAY": ",".join(map(str, monthdays)),
    }
    return Piece(rule=";".join(f"{name}={value}" for name, value in terms.items() if value))


def every_workday() -> Piece:
    return replace(repeating("week", weekdays=WORKDAYS), on_workdays=True)


def every_day_but(weekdays: Iterable[int]) -> Piece:
    return repeating("week", weekdays=set(range(7)) - set(weekdays))


def weekdays_between(first: int, last: int) -> list[int]:
    return [(first + step) % 7 for step in range((last - first) % 7 + 1)]
