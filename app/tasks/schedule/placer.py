"""The one answer to "may this go here?", for chat, triggers, hints and forecasts.

`Workload` says when a task is due and what comes before it, and `Occupancy` keeps the buffer and
the daily limit. The week planner and repair search over the same two.
"""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from datetime import date, datetime, timedelta
from functools import cache

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DAY, Obstacle, Occupancy, Slot
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Busy, Span, monday_of
from app.agenda.wording import listed
from app.core import dates
from app.core.i18n import _
from app.tasks.models import Task
from app.tasks.schedule.workload import Workload

KNOWN = timedelta(days=397)
"""The most of the calendar that can be read at once. Beyond it, working time counts as free."""
FARTHEST = timedelta(days=3 * 365)


class Placer:
    def __init__(self, work: Workload, nearby: Iterable[Occurrence], lifted: Collection[str] = ()):
        """The events in `lifted` are treated as gone."""
        self.work, self.profile = work, work.profile
        found = [each for each in nearby if each.id not in lifted]
        self.busy = Busy((o.span for o in found if o.busy), (o.span for o in found if o.task_id))
        self.taken = Occupancy(work.profile, self.busy)
        self._free_on = cache(self._free_in_week)
        self._full: set[tuple[date, int]] = set()
        """Days with no place left for a length, which a crowded list would search for each task."""
        self.spans: dict[str, tuple[Span, ...]] = {}
        """By task, its blocks that are in time, with those that `take` has added."""
        for id_, task in work.tasks.items():
            own = (b for b in work.blocks[id_] if b.id not in lifted and not work.is_late(task, b))
            self.spans[id_] = tuple(Span(block.start, block.end) for block in own)

    @classmethod
    def of(cls, actor: Actor, until: datetime, lifted: Collection[str] = ()) -> "Placer":
        work = Workload.of(actor)
        return cls(work, calendar(work, until), lifted)

    def copy(self) -> "Placer":
        other = copy(self)
        other.taken, other.spans, other._full = self.taken.copy(), {**self.spans}, set()
        return other

    def take(self, span: Span, task_id: str | None = None, sections: int = 0) -> None:
        self.taken.add(span, sections or self.profile.sections_in(span) if task_id else 0)
        if task_id:
            self.spans[task_id] = (*self.spans.get(task_id, ()), span)

    def unplanned(self, task: Task) -> int:
        planned = sum(map(self.profile.sections_in, self.spans.get(task.id, ())))
        return max(0, task.left_sections - planned)

    def room(self, task: Task) -> Span | None:
        """Where its due time and the work before and after it let it be. None while it waits."""
        first = self.work.waits_for.get(task.id)
        if not first:
            return self._between_neighbours(task)
        trial = self.copy()
        # What it waits for may have no blocks yet, and needs its time all the same.
        for id_ in (id_ for id_ in self.work.earlier if id_ in first):
            if trial.fill(self.work.tasks[id_]):
                return None
        return trial._between_neighbours(task)

    def last_moment(self, task: Task, until: datetime | None = None) -> datetime:
        """Its due time, or when the work that comes after it begins."""
        work = self.work
        starts = (span.start for id_ in work.later.get(task.id, ()) for span in self.spans[id_])
        due = until or work.due(task) or work.now + FARTHEST
        return min([due, *(start for start in starts if start > work.now)])

    def slots(self, task: Task, sections: int, window: Span) -> list[Slot]:
        """Every place in `window` that may be offered for a block of the task, earliest first."""
        room = self.room(task)
        if room is None:
            return []
        start = window.start if room.start <= self.work.now else max(window.start, room.start)
        return self.profile.slots(sections, Span(start, min(window.end, room.end)), self.taken)

    def fill(self, task: Task, until: datetime | None = None) -> int:
        """Take the earliest time for its unplanned work. Returns the sections that found none.

        `until` stands in for its due time.
        """
        missing, room = self.unplanned(task), self._between_neighbours(task, until)
        if room is None:
            return missing
        # A short last sitting may use a gap that whole ones cannot.
        whole, rest = divmod(missing, task.estimated_sections)
        wanted = {task.estimated_sections: whole} | ({rest: 1} if rest else {})
        for day in self._days(room) if missing else ():
            for size in range(task.estimated_sections, 0, -1):
                for span in self._open_on(day, size) if task.splittable or wanted.get(size) else ():
                    if not (size <= missing if task.splittable else wanted[size]):
                        break
                    if room.contains(span):
                        self.take(span, task.id, size)
                        wanted[size], missing = wanted.get(size, 0) - 1, missing - size
            if not missing:
                break
        return missing

    def has_room(self, task: Task, sections: int) -> bool:
        room = self._between_neighbours(task)
        days = self._days(room) if room else ()
        return any(room and room.contains(s) for day in days for s in self._open_on(day, sections))

    def caution(self, task: Task, span: Span) -> str | None:
        """What to tell someone whose own time for the task would not have been offered."""
        room = self.room(task)
        if room is None or (span.start < room.start and room.start > self.work.now):
            return " ".join(self.why_not_sooner(task))
        if span.end > room.end and room.end == self.work.decided.get(task.id):
            return _("A decided date rests on it: %(when)s.", when=dates.when(room.end))
        if span.end > room.end and room.end != task.deadline_at:
            return _("Work that comes after it begins %(when)s.", when=dates.when(room.end))
        return over_limit(self.taken.obstacle(span, self.profile.sections_in(span)), span)

    def why_not_sooner(self, task: Task, start: datetime | None = None) -> list[str]:
        """Sentences on what kept an offer at `start` from being earlier, or there being none."""
        room, work = self.room(task), self.work
        said = [days_off(work, Span(work.now, start))] if start else []
        if room is None or room.start > work.now:
            ids = sorted(work.earlier.get(task.id, ()))
            waited = work.waits_for.get(task.id, ())
            ahead = (id_ for id_ in ids if id_ in waited or self._ends_ahead(id_))
            others = [*(work.tasks[id_] for id_ in ahead), *work.colleagues_work(task)]
            names = listed([f"“{other.title}”" for other in others])
            said.append(_("It comes after %(names)s.", names=names))
        if start is None and (due := work.due(task)) and due != task.deadline_at:
            said.append(_("A decided date rests on it: %(when)s.", when=dates.when(due)))
        return [sentence for sentence in said if sentence]

    def _days(self, room: Span) -> Iterator[date]:
        first = self.profile.day_of(room)
        return (first + DAY * number for number in range(room.length.days + 2))

    def _open_on(self, day: date, sections: int) -> Iterator[Span]:
        """Each is judged as it is reached, so the caller may take some on the way."""
        if (day, sections) in self._full:
            return
        is_full = True
        for span in self._free_on(sections, monday_of(day)).get(day, ()):
            if not self.taken.obstacle(span, sections):
                is_full = False
                yield span
        if is_full:
            self._full.add((day, sections))

    def _free_in_week(self, sections: int, monday: date) -> dict[date, list[Span]]:
        """By day, clear of the calendar. Copies share it, so what they take is not in it."""
        by_day: dict[date, list[Span]] = {}
        for slot in self.profile.slots(sections, Span.of_days(monday, 8, self.profile.zone)):
            if not self.busy.overlaps(slot.span):
                by_day.setdefault(self.profile.day_of(slot.span), []).append(slot.span)
        return by_day

    def _ends_ahead(self, task_id: str) -> bool:
        return any(span.end > self.work.now for span in self.spans[task_id])

    def _between_neighbours(self, task: Task, until: datetime | None = None) -> Span | None:
        work = self.work
        start = work.not_before(task)
        if start is None:
            return None
        for id_ in work.earlier.get(task.id, ()):
            start = max([start, *(span.end for span in self.spans[id_])])
        return Span(start, min(self.last_moment(task, until), work.now + FARTHEST))


def calendar(work: Workload, until: datetime) -> list[Occurrence]:
    """All that bears on a block before `until`: buffers and daily limits look a day further."""
    window = Span(work.now, min(max(until, work.now), work.now + KNOWN))
    return occurrences.between(work.actor, window.widened(DAY))


def over_limit(obstacle: Obstacle | None, span: Span) -> str | None:
    if obstacle is None:
        return None
    if obstacle == "buffer":
        message = _("%(when)s leaves less than your buffer. You can still confirm it.")
    else:
        message = _("%(when)s goes over your daily limit. You can still confirm it.")
    return message % {"when": dates.when(span.start)}


def days_off(work: Workload, window: Span) -> str:
    """A sentence on the usual working days in `window` that are off, if there are any."""
    first, last = (moment.astimezone(work.profile.zone).date() for moment in vars(window).values())
    days = (first + DAY * number for number in range((last - first).days))
    off = [day for day in days if work.profile.is_day_off(day)]
    if not off:
        return ""
    is_one_run = len(off) > 1 and not any(
        work.profile.periods_on(off[0] + DAY * n) for n in range((off[-1] - off[0]).days)
    )
    named = [f"{dates.day(off[0])}–{dates.day(off[-1])}"] if is_one_run else map(dates.day, off)
    if any(day in work.profile.marks for day in off):
        return _("Skipped as days off: %(days)s.", days=listed(list(named)))
    return _("Skipped for a public holiday: %(days)s.", days=listed(list(named)))
