"""What a language's time grammar is made of: rules that read pieces, and words that link them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import Enum
from functools import cached_property

from dateutil.relativedelta import relativedelta

WORKING_DAY = timedelta(hours=8)
END_OF_WORK = time(18)
CLASS_PERIOD = timedelta(minutes=45)
POMODORO = timedelta(minutes=25)


class DayPart(Enum):
    DAWN = (time(0), time(6))
    EARLY = (time(6), time(10))
    MORNING = (time(6), time(12))
    MIDDAY = (time(11), time(14))
    AFTERNOON = (time(12), time(18))
    DUSK = (time(17), time(20))
    EVENING = (time(18), time(23, 59))
    NIGHT = (time(22), time(23, 59))


@dataclass(slots=True)
class Piece:
    """What one rule read, or several that were joined."""

    start: int = 0
    end: int = 0
    day: date | None = None
    last_day: date | None = None
    is_range: bool = False
    """Both ends were said, so an hour beside it holds on each of the days."""
    weekday: int | None = None
    """A weekday with no word on which week. Monday is 0."""
    is_monthday: bool = False
    """Nothing said which month `day` is in."""
    is_lunar: bool = False
    term_weeks: tuple[int, int] | None = None
    """The first and last week of term, which become days once the term's start is known."""
    periods: tuple[int, int] | None = None
    """The first and last class period, which become hours once the bells are known."""
    days_after: int | None = None
    """Counted from a day that was named before: 0 for "当天", -1 for "the day before"."""
    clock: time | None = None
    either_half: bool = False
    end_clock: time | None = None
    part: DayPart | None = None
    rule: str | None = None
    until: date | None = None
    count: int | None = None
    lasts: relativedelta | None = None
    """How long a series goes on from its first day."""
    on_workdays: bool = False
    length: timedelta | relativedelta | None = None
    """Time on a stopwatch, or steps on the calendar. They differ across a change of the clocks."""
    counted: bool = False
    """`day` was reached by counting, as in "in two weeks", so a weekday may correct it."""
    gives_way: bool = False
    """Any other time wins: "make it Friday now", "周五交春节调研报告"."""
    is_deadline: bool = False
    overnight: bool = False
    """`clock` is past the midnight that ends `day`."""
    weak: bool = False
    """It is a time only beside another piece, as "一点" and "sat" are."""
    unread: bool = False

    @property
    def is_dated(self) -> bool:
        return self.day is not None or self.weekday is not None


Match = re.Match[str]
PieceReader = Callable[[Match, datetime], Piece | None]
"""Raises ValueError for an impossible time. None means that the words are no time after all."""


@dataclass(frozen=True)
class GrammarRule:
    source: str
    read: PieceReader

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiled at first use, since all of them together would slow every start."""
        return re.compile(self.source)


@dataclass
class Grammar:
    """Patterns see folded text: lower case, half width, simplified. The longest match wins."""

    script: str
    """The grammar is tried only on text that has one of these."""
    frame: str = "{}"
    """What surrounds every pattern."""
    rules: list[GrammarRule] = field(default_factory=list)

    def rule(self, *patterns: str) -> Callable[[PieceReader], PieceReader]:
        def add(read: PieceReader) -> PieceReader:
            self.rules += [GrammarRule(self.frame.format(p), read) for p in patterns]
            return read

        return add

    def decoys(self, *patterns: str) -> None:
        """Words that only look like a time."""
        self.rule("|".join(patterns))(lambda _match, _now: None)

    def vague(self, *patterns: str) -> None:
        """Words that name a time which only the speaker knows."""
        self.rule("|".join(patterns))(lambda _match, _now: Piece(unread=True))


def any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


def clock(hour: int, minute: int = 0, *, exact: bool = False) -> Piece:
    """`exact` says that the hour is on the 24-hour clock even if it is below 13."""
    if hour == 24:
        return Piece(clock=time(0, minute), overnight=True)
    return Piece(clock=time(hour, minute), either_half=not exact and 0 < hour <= 12)


def lasting(count: float, unit: str) -> Piece:
    """`unit` is seconds, minutes, hours, days, weeks, months or years."""
    if unit in ("months", "years"):
        months, rest = divmod(count * (12 if unit == "years" else 1), 1)
        return Piece(length=relativedelta(months=int(months), days=round(rest * 30)))
    if unit == "weeks":
        return Piece(length=relativedelta(days=round(count * 7)))
    if unit == "days" and count < 1:
        return Piece(length=count * WORKING_DAY)
    if unit == "days" and count % 1 == 0:
        return Piece(length=relativedelta(days=int(count)))
    return Piece(length=timedelta(**{unit: count}))


def present(now: datetime) -> Piece:
    return Piece(day=now.date(), clock=now.time().replace(microsecond=0), gives_way=True)


def lasting_part(part: DayPart, count: int = 1) -> Piece:
    """ "一下午" is a length, except beside a day, where it is that day's afternoon."""
    return Piece(length=timedelta(hours=count * (4 if part is DayPart.AFTERNOON else 3)), part=part)
