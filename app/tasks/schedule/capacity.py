"""The sections that each member has free for a project's work."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from heapq import merge
from zoneinfo import ZoneInfo

from app.accounts.actor import Actor
from app.accounts.models import DayKind, User
from app.agenda import availability, occurrences
from app.agenda.availability import Availability
from app.agenda.day import DAY, DayProfile, Occupancy
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Busy, Span
from app.core import clock
from app.tasks.schedule.workload import FARTHEST, places_on

CALENDARS_READ = timedelta(days=180)
"""Beyond this, working time counts as free."""


@dataclass
class Capacity:
    """One person's free sections, earliest first. They are worked out only as far as needed."""

    ahead: Iterator[Span]
    section: timedelta = timedelta(hours=1)
    is_seen: bool = True
    """Their calendar is shared. If not, all their usual working hours are taken to be free."""
    begun: Counter[str] = field(default_factory=Counter)
    """By task, the sections that have begun of a block that is running now."""
    _starts: list[datetime] = field(default_factory=list)
    _ends: list[datetime] = field(default_factory=list)

    def first_from(self, moment: datetime) -> int:
        """The number of the first section that starts at or after `moment`."""
        self._reach(moment)
        return bisect_left(self._starts, moment)

    def count_by(self, moment: datetime) -> int:
        self._reach(moment)
        return bisect_right(self._ends, moment)

    def end_of(self, number: int) -> datetime | None:
        while number >= len(self._ends):
            if not self._extend():
                return None
        return self._ends[number]

    def latest_start(self, sections: int, due: datetime) -> datetime | None:
        """The last start that leaves `sections` before `due`. None if there are too few."""
        number = self.count_by(due) - max(sections, 1)
        return self._starts[number] if number >= 0 else None

    def _reach(self, moment: datetime) -> None:
        while not (self._starts and self._starts[-1] >= moment) and self._extend():
            pass

    def _extend(self) -> bool:
        if span := next(self.ahead, None):
            self._starts.append(span.start)
            self._ends.append(span.end)
        return span is not None


def of(actor: Actor, users: Collection[User], task_ids: Collection[str]) -> dict[str, Capacity]:
    """By id. Blocks for `task_ids` count as free, since that is the work being asked about.

    An actor who has not shared their calendar has it counted only in a private answer.
    """
    now, is_private = clock.now(), actor.user_id in actor.spaces
    window = Span(now, now + CALENDARS_READ)
    seen = availability.of(actor, [user.id for user in users], window, own=is_private)
    return {
        user.id: _from_calendar(seen[user.id], task_ids, now)
        if user.id in seen
        else assumed(user.day, ZoneInfo(user.timezone))
        for user in users
    }


def assumed(kind: DayKind, zone: ZoneInfo) -> Capacity:
    profile = availability.usual_hours(kind, zone)
    return Capacity(_free(profile, Busy(), clock.now()), profile.section, is_seen=False)


def _from_calendar(calendar: Availability, task_ids: Collection[str], now: datetime) -> Capacity:
    profile = calendar.profile
    events = [event for event in calendar.events if not event.habit_id]  # Habits give way.
    blocks = [e for e in events if e.task_id in task_ids and e.end > now]
    parts = sorted((part, e.task_id or "") for e in blocks for part in _sections(profile, e))
    coming = [part for part, _task_id in parts if part.start >= now]
    begun = Counter(task_id for part, task_id in parts if part.start < now)
    free = _without_overlaps(merge(coming, _free(profile, occurrences.busy_of(events), now)))
    return Capacity(free, profile.section, begun=begun)


def _sections(profile: DayProfile, block: Occurrence) -> list[Span]:
    count = max(profile.sections_in(block.span), 1)
    each = block.span.length / count
    return [Span(block.start + n * each, block.start + (n + 1) * each) for n in range(count)]


def _free(profile: DayProfile, busy: Busy, now: datetime) -> Iterator[Span]:
    taken, free_from, limit = Occupancy(profile, busy), now, profile.daily_limit
    today = now.astimezone(profile.zone).date()
    for day in (today + number * DAY for number in range(FARTHEST.days)):
        load = taken.load[day]
        for span in places_on(profile, 1, day):
            has_room = limit is None or load < limit
            if has_room and span.start >= free_from and not taken.is_crowded(span):
                load, free_from = load + 1, span.end
                yield span


def _without_overlaps(spans: Iterable[Span]) -> Iterator[Span]:
    """Drop each span that overlaps the one before, since an hour can be worked only once."""
    last = None
    for span in spans:
        if last is None or span.start >= last.end:
            yield (last := span)
