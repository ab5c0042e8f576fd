"""A repeating event with its exceptions and amendments, and the occurrences that follow. Pure.

Amendments lie over the stored rule and never rewrite it. So the past stays as it was, occurrences
keep their ids, and an imported series goes on following its source in all else.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from heapq import merge
from itertools import groupby, islice

from pydantic import BaseModel

from app.agenda.ics.rules import RepeatRule
from app.agenda.ics.zones import wall

# Far enough inside what `datetime` holds for offsets, lengths and moves to be added safely.
EARLIEST = datetime(1500, 1, 1, tzinfo=UTC)
LATEST = datetime(9990, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)
WEEK = 7 * DAY
LABELS = ("title", "location", "busy")


def stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


@dataclass(frozen=True)
class Instance:
    """One occurrence, in UTC. `key` names it within its series, and survives a move.

    An all-day instance holds dates and not instants: midnight UTC, with `end` exclusive.
    """

    key: str
    title: str
    location: str
    start: datetime
    end: datetime
    all_day: bool
    busy: bool

    def day(self, zone: tzinfo) -> date:
        return self.start.astimezone(UTC if self.all_day else zone).date()

    def overlaps(self, start: datetime, end: datetime, zone: tzinfo) -> bool:
        begins, ends = self.start, self.end
        if self.all_day:
            begins, ends = begins.replace(tzinfo=zone), ends.replace(tzinfo=zone)
        return begins < end and (ends > start or begins >= start)


@dataclass(frozen=True)
class VEvent:
    """What one VEVENT says, with its times in their own zone (UTC for dates)."""

    title: str
    location: str
    start: datetime
    end: datetime
    all_day: bool
    busy: bool

    def instance(self, key: str, shift: timedelta = timedelta()) -> Instance:
        """This event, `shift` later on its wall clock."""
        start, end = (self.start + shift, self.end + shift) if shift else (self.start, self.end)
        start = start.astimezone(UTC)
        end = max(start, end.astimezone(UTC))  # a start in a skipped hour can pass its end
        return Instance(key, self.title, self.location, start, end, self.all_day, self.busy)


@dataclass(frozen=True)
class Series:
    """Occurrences are known by their slot: the UTC time at which they were first due.

    An override whose slot is in `onward` also changes the occurrences after it.
    """

    master: VEvent
    rule: RepeatRule | None = None
    added: frozenset[datetime] = frozenset()
    removed: frozenset[datetime] = frozenset()
    removed_days: frozenset[date] = frozenset()
    overrides: dict[datetime, VEvent] = field(default_factory=dict)
    onward: tuple[datetime, ...] = ()

    @property
    def repeats(self) -> bool:
        return bool(self.rule or self.added or self.overrides)

    @property
    def zone(self) -> tzinfo:
        return self.master.start.tzinfo or UTC

    @cached_property
    def reach(self) -> timedelta:
        """How far from its slot an occurrence without an override of its own can extend."""
        models = [(self.master.start, self.master)]
        models += [(slot, self.overrides[slot]) for slot in self.onward]
        return DAY + max(abs(each.start - slot) + (each.end - each.start) for slot, each in models)

    def near(self, start: datetime, end: datetime) -> Iterator[Instance]:
        """Every occurrence that touches the period, among others, in no order."""
        yield from self._overridden
        yield from self._regular(start - self.reach, end + self.reach)

    def at(self, slot: datetime) -> Instance | None:
        if slot in self.overrides:
            return None if self._is_removed(slot) else self.overrides[slot].instance(stamp(slot))
        return next(self._regular(slot, slot), None)

    def first(self) -> Instance | None:
        found = [*self._overridden, *islice(self._regular(EARLIEST, LATEST), 1)]
        return min(found, key=lambda each: each.start, default=None)

    def last_end(self) -> datetime | None:
        """No occurrence ends after this. None if the series is endless."""
        slots = [self._listed[-1]]
        if self.rule:
            if not self.rule.until:
                return None
            if last := self.rule.last_by(self.rule.until):
                slots.append(self._slot(last))
        ends = [each.end for each in self._overridden]
        ends += [self.regular(slot).end for slot in (max(slots), *self.onward)]
        return max(ends)

    def slots(self, first: datetime, last: datetime) -> Iterator[datetime]:
        """In order, from `first` to `last`, both included."""
        listed = self._listed[bisect_left(self._listed, first) : bisect_right(self._listed, last)]
        matches = self.rule.between(wall(first) - DAY, wall(last) + DAY) if self.rule else ()
        ruled = (slot for slot in map(self._slot, matches) if first <= slot <= last)
        return (slot for slot, _same in groupby(merge(listed, ruled)))

    @cached_property
    def _listed(self) -> list[datetime]:
        return sorted({self.master.start.astimezone(UTC), *self.added})

    @cached_property
    def _overridden(self) -> list[Instance]:
        return [instance for slot in self.overrides if (instance := self.at(slot))]

    def _regular(self, first: datetime, last: datetime) -> Iterator[Instance]:
        for slot in self.slots(first, min(last, LATEST)):
            if slot not in self.overrides and not self._is_removed(slot):
                yield self.regular(slot)

    def regular(self, slot: datetime) -> Instance:
        """The occurrence at `slot`, ignoring any override of its own."""
        origin, model = self.master.start, self.master
        if passed := bisect_left(self.onward, slot):
            origin = self.onward[passed - 1].astimezone(self.zone)
            model = self.overrides[self.onward[passed - 1]]
        return model.instance(stamp(slot), wall(slot.astimezone(self.zone)) - wall(origin))

    def _slot(self, match: datetime) -> datetime:
        return match.replace(tzinfo=self.zone).astimezone(UTC)

    def _is_removed(self, slot: datetime) -> bool:
        if self.removed_days and slot.astimezone(self.zone).date() in self.removed_days:
            return True
        return slot in self.removed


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


def regular_instance(series: Series, amendments: Sequence[Amendment], key: str) -> Instance:
    """The occurrence as the rule and the amendments give it, ignoring any override of its own."""
    slot = datetime.fromisoformat(key)
    instance = series.regular(slot)
    for amendment in amendments:
        if slot >= amendment.since:
            instance = amendment.applied(instance, series.zone)
    return instance


def amended_instance(
    series: Series, amendments: Sequence[Amendment], instance: Instance
) -> Instance | None:
    """None once the series has been ended. What an override has changed stays as it is."""
    slot = datetime.fromisoformat(instance.key)
    if any(each.ends and slot >= each.since for each in amendments):
        return None
    before, after = series.regular(slot), regular_instance(series, amendments, instance.key)
    for names in (*zip(LABELS), ("start", "end")):
        if all(getattr(instance, name) == getattr(before, name) for name in names):
            instance = replace(instance, **{name: getattr(after, name) for name in names})
    return instance


def reach_of(amendments: Sequence[Amendment]) -> timedelta:
    """How far they can take an occurrence from where the rule puts it."""
    moves = sum((abs(each.days) * DAY + WEEK for each in amendments if each.days), DAY)
    return moves + max((each.length for each in amendments if each.length), default=timedelta())
