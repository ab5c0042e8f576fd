"""A repeating event with its exceptions, and the occurrences that follow from them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cached_property
from heapq import merge
from itertools import groupby, islice

from app.agenda.ics.zones import wall
from app.agenda.recurrence_rule import Rule

# Far enough inside what `datetime` holds for offsets, lengths and moves to be added safely.
DAWN = datetime(1500, 1, 1, tzinfo=UTC)
HORIZON = datetime(9990, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)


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
class Event:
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

    master: Event
    rule: Rule | None = None
    added: frozenset[datetime] = frozenset()
    removed: frozenset[datetime] = frozenset()
    removed_days: frozenset[date] = frozenset()
    overrides: dict[datetime, Event] = field(default_factory=dict)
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
        found = [*self._overridden, *islice(self._regular(DAWN, HORIZON), 1)]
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
        for slot in self.slots(first, min(last, HORIZON)):
            if slot not in self.overrides and not self._is_removed(slot):
                yield self.regular(slot)

    def regular(self, slot: datetime) -> Instance:
        """The occurrence at `slot`, but for an override of its own."""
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
