"""A person's working time: holidays, sections, and the places where a block may go."""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from copy import copy
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Literal
from zoneinfo import ZoneInfo

import holidays

from app.accounts.models import DayKind
from app.agenda.spans import Busy, Span, at, monday_of

DAY = timedelta(days=1)
OFFICE_SECTION = timedelta(hours=1)
OFFICE_STEP = timedelta(minutes=15)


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


@dataclass(frozen=True)
class Hours:
    """A daily stretch on the wall clock. One that does not end later ends the next day."""

    start: time
    end: time

    @classmethod
    def read_all(cls, line: str) -> tuple["Hours", ...]:
        """The stored form: "08:00-08:45 08:55-09:40"."""
        return tuple(cls(*map(time.fromisoformat, text.split("-"))) for text in line.split())

    def __str__(self) -> str:
        return f"{self.start:%H:%M}-{self.end:%H:%M}"

    @property
    def length(self) -> timedelta:
        return self.on(date(2001, 1, 1), ZoneInfo("UTC")).length

    def on(self, day: date, zone: ZoneInfo) -> Span:
        last_day = day if self.start < self.end else day + DAY
        return Span(at(day, self.start, zone), at(last_day, self.end, zone))


DEFAULT_BELLS = (
    Hours.read_all("08:00-08:45 08:55-09:40 10:15-11:00 11:10-11:55"),
    Hours.read_all("14:00-14:45 14:55-15:40 16:15-17:00 17:10-17:55"),
    Hours.read_all("19:00-19:45 19:55-20:40 20:50-21:35 21:45-22:30"),
)
DEFAULT_HOURS = Hours.read_all("09:00-12:00 13:30-18:00")


@dataclass(frozen=True)
class KeptFree:
    """Hours on some weekdays that a preference keeps free of work."""

    preference_id: str
    weekdays: frozenset[int]
    hours: Hours


@dataclass(frozen=True, order=True)
class Slot:
    """A place for a block, and the morning, afternoon or evening that it lies in."""

    span: Span
    period: Span


@dataclass(frozen=True)
class DayProfile:
    kind: DayKind
    zone: ZoneInfo
    bells: tuple[tuple[Hours, ...], ...] = DEFAULT_BELLS
    hours: tuple[Hours, ...] = DEFAULT_HOURS
    workdays: frozenset[int] = frozenset(range(5))
    holidays: str = ""
    """The country whose holidays and make-up days count, if any."""
    term_start: date | None = None
    urgent_lead: timedelta = timedelta(hours=24)
    quiet: Hours | None = None
    kept_free: tuple[KeptFree, ...] = ()
    marks: Mapping[date, date | None] = field(default_factory=dict, hash=False)
    """Days that follow another day, or are off."""
    buffer: timedelta = timedelta(0)
    """The least time between a block and anything else that is busy."""
    daily_limit: int | None = None
    """The most sections of work on tasks in one day."""

    @property
    def section(self) -> timedelta:
        """How much work one section holds."""
        if self.kind is DayKind.OFFICE:
            return OFFICE_SECTION
        return self.bells[0][0].length

    def periods_on(self, day: date) -> list[Span]:
        """The stretches of working time that begin on `day`."""
        if day not in self._periods:
            if self.kind is DayKind.CAMPUS:
                hours = tuple(Hours(part[0].start, part[-1].end) for part in self.bells)
            elif is_workday(day, self.workdays, self.holidays, self.marks):
                hours = self.hours
            else:
                hours = ()
            self._periods[day] = [each.on(day, self.zone) for each in hours]
        return self._periods[day]

    @cached_property
    def _periods(self) -> dict[date, list[Span]]:
        return {}

    def slots(
        self, sections: int, window: Span, busy: "Busy | Occupancy | None" = None
    ) -> list[Slot]:
        """Every free place inside `window` for a block of `sections`, earliest first."""
        avoided = self.avoided(window)
        taken = Occupancy(self, busy) if isinstance(busy, Busy) else busy
        return sorted(
            slot
            for day in self.days_touching(window)
            for slot in self._slots_on(day, sections)
            if slot.span.start < slot.span.end
            and window.contains(slot.span)
            and not avoided.overlaps(slot.span)
            and not (taken and taken.obstacle(slot.span, sections))
        )

    def stretches(self, hours: Hours, length: timedelta, window: Span) -> list[Span]:
        """Every place for `length` within `hours` of any day, working time or not."""
        avoided = self.avoided(window)
        periods = (hours.on(day, self.zone) for day in self.days_touching(window))
        spans = (span for period in periods for span in on_quarter_hours(period, length))
        return [span for span in spans if window.contains(span) and not avoided.overlaps(span)]

    def day_of(self, block: Span) -> date:
        return block.start.astimezone(self.zone).date()

    def sections_in(self, block: Span) -> int:
        """The block's length in sections, rounded up. The breaks between bells do not count."""
        if self.kind is DayKind.CAMPUS:
            for count in range(1, max(map(len, self.bells)) + 1):
                if self._is_slot(block, count):
                    return count
            for count, lengths in self._run_lengths():
                if block.length <= max(lengths):
                    return count
        return -(-block.length // self.section)

    def room_for(self, block: Span) -> int:
        """The size in sections of a slot that can hold the block at its full length."""
        count = self.sections_in(block)
        if self.kind is DayKind.OFFICE or self._is_slot(block, count):
            return count
        ample = (n for n, lengths in self._run_lengths() if block.length <= min(lengths))
        return next(ample, count)

    def moved(self, block: Span, slot: Span) -> Span:
        """The block's times in a new slot. It keeps its length, unless it filled its old slot."""
        if self.kind is DayKind.CAMPUS and self._is_slot(block, self.sections_in(block)):
            return slot
        return Span(slot.start, min(slot.end, slot.start + block.length))

    def is_day_off(self, day: date) -> bool:
        """It would be a working day but for a holiday or a mark."""
        return day.weekday() in self.workdays and not self.periods_on(day)

    def load(self, blocks: Iterable[Span]) -> Counter[date]:
        """Sections of work by day."""
        load: Counter[date] = Counter()
        for block in blocks:
            load[self.day_of(block)] += self.sections_in(block)
        return load

    def next_working_moment(self, window: Span) -> datetime | None:
        for day in self.days_touching(window):
            for period in sorted(self.periods_on(day)):
                if period.overlaps(window):
                    return max(period.start, window.start)
        return None

    def quiet_spell(self, moment: datetime) -> Span | None:
        """The quiet hours that `moment` falls in."""
        if self.quiet is None:
            return None
        day = moment.astimezone(self.zone).date()
        spells = (self.quiet.on(day - DAY, self.zone), self.quiet.on(day, self.zone))
        return next((spell for spell in spells if spell.start <= moment < spell.end), None)

    def term_week(self, day: date) -> int | None:
        """Week 1 is the one, from Monday, that holds the term's first day."""
        if self.term_start is None:
            return None
        first_monday = monday_of(self.term_start)
        return (day - first_monday).days // 7 + 1 if day >= first_monday else None

    def avoided(self, window: Span) -> Busy:
        """The time that preferences keep free."""
        return Busy(
            kept.hours.on(day, self.zone)
            for kept in self.kept_free
            for day in self.days_touching(window)
            if day.weekday() in kept.weekdays
        )

    def _is_slot(self, block: Span, sections: int) -> bool:
        return any(slot.span == block for slot in self._slots_on(self.day_of(block), sections))

    def _run_lengths(self) -> Iterator[tuple[int, list[timedelta]]]:
        """For each count of bells in a row, how long such runs are with their breaks."""
        for count in range(1, max(map(len, self.bells)) + 1):
            yield count, [run.length for part in self.bells for run in _runs(part, count)]

    def days_touching(self, window: Span) -> Iterator[date]:
        # Yesterday's hours may run past midnight.
        day = window.start.astimezone(self.zone).date() - DAY
        while day <= window.end.astimezone(self.zone).date():
            yield day
            day += DAY

    def _slots_on(self, day: date, sections: int) -> Iterator[Slot]:
        periods = self.periods_on(day)
        if self.kind is DayKind.CAMPUS:
            for bells, period in zip(self.bells, periods, strict=True):
                for hours in _runs(bells, sections):
                    yield Slot(hours.on(day, self.zone), period)
        else:
            for period in periods:
                for span in on_quarter_hours(period, sections * OFFICE_SECTION):
                    yield Slot(span, period)


def _runs(bells: Sequence[Hours], count: int) -> list[Hours]:
    """Every `count` bells in a row, with the breaks between them."""
    pairs = zip(bells, bells[count - 1 :], strict=False)
    return [Hours(first.start, last.end) for first, last in pairs]


Obstacle = Literal["buffer", "daily_limit"]


class Occupancy:
    """A calendar that is being filled. It alone checks the buffer and the daily limit."""

    def __init__(self, profile: DayProfile, busy: Busy) -> None:
        self.profile, self.limit, self._busy = profile, profile.daily_limit, busy
        self._added: list[Span] = []
        self.load = profile.load(busy.work)

    def copy(self) -> "Occupancy":
        other = copy(self)
        other.load, other._added = self.load.copy(), [*self._added]
        return other

    def obstacle(self, block: Span, sections: int) -> Obstacle | None:
        """`sections` is what it adds to the day's work. An overlap breaks the buffer too."""
        if self.is_crowded(block):
            return "buffer"
        is_limited = self.limit is not None and sections > 0
        if is_limited and self.load[self.profile.day_of(block)] + sections > (self.limit or 0):
            return "daily_limit"
        return None

    def is_crowded(self, block: Span) -> bool:
        wide = block.widened(self.profile.buffer)
        index = bisect_right(self._added, wide.start, key=lambda span: span.end)
        is_near_added = index < len(self._added) and self._added[index].start < wide.end
        return is_near_added or self._busy.overlaps(wide)

    def add(self, block: Span, sections: int) -> None:
        if self.is_crowded(block):
            # The added spans are searched by their ends, so they must not overlap.
            self._busy = Busy([*self._busy.spans, block])
        else:
            insort(self._added, block)
        self.load[self.profile.day_of(block)] += sections

    def remove(self, block: Span, sections: int) -> None:
        """Take back a block. It must have met no obstacle when it was added."""
        self._added.remove(block)
        self.load[self.profile.day_of(block)] -= sections


@dataclass(frozen=True)
class Openings:
    """Time with nothing on the calendar, in three kinds that do not overlap."""

    working: list[Span]
    off_hours: list[Span]
    kept_free: list[Span]

    @classmethod
    def among(cls, asked: Sequence[Span], busy: Busy, profile: DayProfile) -> "Openings":
        window = Span(asked[0].start, asked[-1].end)
        periods = Busy(p for day in profile.days_touching(window) for p in profile.periods_on(day))
        kept = profile.avoided(window)
        free = without(asked, busy)
        usable = without(free, kept)
        return cls(inside(usable, periods), without(usable, periods), inside(free, kept))


def without(spans: Iterable[Span], taken: Busy) -> list[Span]:
    return [gap for span in spans for gap in _gaps(span, taken)]


def inside(spans: Sequence[Span], bounds: Busy) -> list[Span]:
    return without(spans, Busy(without(spans, bounds)))


def lasting(spans: Iterable[Span], shortest: timedelta) -> list[Span]:
    return [span for span in spans if span.length >= shortest]


def next_quarter_hour(moment: datetime) -> datetime:
    return moment + (moment.replace(minute=0, second=0, microsecond=0) - moment) % OFFICE_STEP


def on_quarter_hours(period: Span, length: timedelta) -> Iterator[Span]:
    start = next_quarter_hour(period.start)
    while start + length <= period.end:
        yield Span(start, start + length)
        start += OFFICE_STEP


def _gaps(span: Span, taken: Busy) -> Iterator[Span]:
    start = span.start
    for other in taken.spans[bisect_right(taken.spans, start, key=lambda other: other.end) :]:
        if other.start >= span.end:
            break
        if start < other.start:
            yield Span(start, other.start)
        start = other.end
    if start < span.end:
        yield Span(start, span.end)
