"""One person's open work (`Workload`), and where its blocks may go (`Placer`).

`Workload` says when a task is due and what comes before it, and `Occupancy` keeps the buffer and
the daily limit. The week planner and repair search over the same two.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from datetime import date, datetime, timedelta
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from flask import current_app
from sqlalchemy import ColumnElement, Text, cast, func, or_, select, true

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import DAY, DayProfile, Obstacle, Occupancy, Slot
from app.agenda.models import BlockOutcome, Event
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profile_of
from app.agenda.spans import Span, monday_of
from app.agenda.wording import listed
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.tasks import records
from app.tasks.models import Task

DecidedDates = Callable[[Iterable[Task]], Mapping[str, datetime]]
"""By task, the date of a decision that depends on it. Decisions live in a higher package."""


KNOWN = timedelta(days=397)
"""The most of the calendar that can be read at once. Beyond it, working time counts as free."""
FARTHEST = timedelta(days=3 * 365)
LOOK_AHEAD = timedelta(days=45)
"""Work that is due further off than this is not weighed against the coming days."""


def tasks_of(actor: Actor) -> ColumnElement[bool]:
    # The owner is in an expression, or SQLite would use the index on owners and read all history.
    is_theirs = func.coalesce(Task.owner_id, "") == actor.user_id
    return is_theirs & Task.space_id.in_(actor.spaces) & records.not_archived()


def open_tasks_of(actor: Actor) -> ColumnElement[bool]:
    return tasks_of(actor) & Task.is_open


def unplaced(actor: Actor, tasks: Iterable[Task]) -> set[Task]:
    """Those of the person's open `tasks` that have no block, past or in time for their deadline."""
    by_id = {task.id: task for task in tasks}
    found = select(Task.id).where(Task.id.in_(by_id), open_tasks_of(actor), ~records.has_block())
    return {by_id[id_] for id_ in db.session.scalars(found)} if by_id else set()


class Workload:
    def __init__(self, actor: Actor, tasks: Sequence[Task], events: Iterable[Event] = ()) -> None:
        self.actor, self.now, self.profile = actor, clock.now(), profile_of(actor)
        self.tasks = {task.id: task for task in tasks}
        self.blocks: dict[str, list[Event]] = defaultdict(list)
        """By task, those whose time is neither counted as done nor missed. Earliest first."""
        events = sorted(events, key=lambda event: (event.start, event.id))
        made_up = {event.makeup_for_event_id for event in events}
        for event in events:
            task = self.tasks[event.task_id or ""]
            is_counted = task.counted_until is not None and event.start <= task.counted_until
            is_missed = event.outcome is BlockOutcome.MISSED and event.start <= self.now
            is_answered = is_missed or event.outcome is BlockOutcome.DONE
            if not (is_answered or is_counted or event.id in made_up):
                self.blocks[task.id].append(event)
        decided_dates: DecidedDates = current_app.extensions["decided_dates"]
        self.decided = decided_dates(tasks)
        self._awaited = _open({id_ for t in tasks for id_ in t.depends_on} - self.tasks.keys())
        self.waits_for = _closure(without_cycles({t.id: self._own_needs(t) for t in tasks}))
        """By task, the person's own tasks that must be finished first, directly or not."""
        self.plans, self.earlier = self._in_order()
        """The ordered plans, and by task all that precede it in a plan or as a dependency."""
        self.later: dict[str, set[str]] = {id_: set() for id_ in self.tasks}
        for id_, earlier in self.earlier.items():
            for other in earlier:
                self.later[other].add(id_)

    @classmethod
    def of(
        cls, actor: Actor, among: ColumnElement[bool] | None = None, draft: Task | None = None
    ) -> "Workload":
        """All their open tasks, or only those `among` and any that can bear on their timing.

        With a `draft`, as it would be if that task were saved.
        """
        tasks = _load(actor, true() if among is None else among, draft)
        blocks = select(Event).where(Event.task_id.in_([task.id for task in tasks]))
        # Filtered here, since with the space in the query SQLite reads the whole calendar.
        theirs = [block for block in db.session.scalars(blocks) if block.space_id == actor.user_id]
        if draft:
            tasks = [*(task for task in tasks if task.id != draft.id), draft]
        return cls(actor, tasks, theirs)

    @classmethod
    def around(cls, actor: Actor, tasks: Collection[Task], draft: Task | None = None) -> "Workload":
        """`tasks`, and the work that competes with them for time."""
        now = clock.now()
        among: ColumnElement[bool] = Task.id.in_([task.id for task in tasks])
        # A work item with no deadline may still have a decided date.
        dated = (task for task in tasks if task.is_open and (task.deadline_at or task.project_id))
        if dues := [task.deadline_at or now + FARTHEST for task in dated]:
            is_near = Task.deadline_at <= max(now + LOOK_AHEAD, *dues)
            is_long = Task.total_sections > Task.estimated_sections
            among |= (Task.deadline_at > now) & (is_near | is_long)
        return cls.of(actor, among, draft)

    def due(self, task: Task) -> datetime | None:
        """Its deadline, or the date of a decision that depends on it if that is sooner."""
        own, decided = task.deadline_at, self.decided.get(task.id)
        return min(own, decided) if own and decided else own or decided

    def is_late(self, task: Task, block: Event) -> bool:
        """The block and the task's due time are both still to come, and the block ends after it."""
        due = self.due(task)
        return due is not None and self.now < due < block.end and block.start > self.now

    def colleagues_work(self, task: Task) -> list[Task]:
        """Other people's open tasks that it waits for, directly or through the person's own."""
        if not task.depends_on:
            return []
        chain = [task, *(self.tasks[id_] for id_ in sorted(self.waits_for.get(task.id, ())))]
        ids = dict.fromkeys(id_ for each in chain for id_ in each.depends_on)
        found = (self._awaited[id_] for id_ in ids if id_ in self._awaited)
        return [other for other in found if other.space_id == task.space_id]

    def not_before(self, task: Task) -> datetime | None:
        """When the colleagues' work that it waits for is due. None if any is undated or overdue."""
        deadlines = [other.deadline_at or self.now for other in self.colleagues_work(task)]
        if any(deadline <= self.now for deadline in deadlines):
            return None
        return max(deadlines, default=self.now)

    def _own_needs(self, task: Task) -> set[str]:
        own = (self.tasks[id_] for id_ in task.depends_on if id_ in self.tasks)
        return {other.id for other in own if other.space_id == task.space_id}

    def _in_order(self) -> tuple[set[str], dict[str, set[str]]]:
        """A plan whose order contradicts its items' dependencies is treated as unordered."""
        items: dict[str, list[Task]] = defaultdict(list)
        for task in sorted(self.tasks.values(), key=lambda task: task.position):
            if task.plan_id:
                items[task.plan_id].append(task)
        while True:
            graph = {id_: set(ids) for id_, ids in self.waits_for.items()}
            for own in items.values():
                for first, second in pairwise(own):
                    graph[second.id].add(first.id)
            try:
                return set(items), _closure(graph)
            except CycleError as cycle:
                for id_ in cycle.args[1]:
                    items.pop(self.tasks[id_].plan_id or "", None)


def _load(actor: Actor, among: ColumnElement[bool], draft: Task | None) -> list[Task]:
    """The open tasks `among`, with every task whose place in the order of work can affect them.

    Those are work items (a decided date may rest on them), tasks with a coming block, both ends
    of each dependency, and the other items of all their plans.
    """
    theirs = select(Task).where(open_tasks_of(actor))
    coming = select(Event.task_id).where(
        Event.space_id == actor.user_id, Event.latest > clock.now(), Event.task_id.is_not(None)
    )
    bears = or_(
        Task.space_id != actor.user_id, Task.id.in_(coming), cast(Task.depends_on, Text) != "[]"
    )
    found = {task.id: task for task in db.session.scalars(theirs.where(among | bears))}
    known = [*found.values(), *filter(None, [draft])]
    awaited = {id_ for task in known for id_ in task.depends_on} - found.keys()
    plans = {task.plan_id for task in known if task.plan_id}
    if awaited or plans:
        awaited_plans = select(Task.plan_id).where(Task.id.in_(awaited)).correlate(None)
        related = Task.id.in_(awaited) | Task.plan_id.in_(plans) | Task.plan_id.in_(awaited_plans)
        found |= {task.id: task for task in db.session.scalars(theirs.where(related))}
    return [found[id_] for id_ in sorted(found)]


def _open(ids: set[str]) -> dict[str, Task]:
    if not ids:
        return {}
    found = select(Task).where(Task.id.in_(ids), Task.is_open)
    return {task.id: task for task in db.session.scalars(found)}


def without_cycles(graph: dict[str, set[str]]) -> dict[str, set[str]]:
    """Drop an edge from each cycle. Saving refuses a cycle, but an undo can still close one."""
    while True:
        try:
            TopologicalSorter({id_: sorted(ids) for id_, ids in graph.items() if ids}).prepare()
        except CycleError as cycle:
            first, second = cycle.args[1][:2]
            graph[second].remove(first)
        else:
            return graph


def _closure(graph: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """The transitive closure, in an order that puts each key after everything in its set."""
    reached: dict[str, set[str]] = {id_: set() for id_, ids in graph.items() if not ids}
    edges = {id_: sorted(ids) for id_, ids in graph.items() if ids}
    for id_ in TopologicalSorter(edges).static_order():
        reached[id_] = graph[id_].union(*(reached[each] for each in graph[id_]))
    return reached


def places_on(profile: DayProfile, sections: int, day: date) -> Sequence[Span]:
    """Every place for a block on an empty calendar, earliest first."""
    return _places_in_week(profile, sections, monday_of(day)).get(day, ())


@lru_cache(maxsize=128)
def _places_in_week(profile: DayProfile, sections: int, monday: date) -> dict[date, list[Span]]:
    by_day: dict[date, list[Span]] = {}
    for slot in profile.slots(sections, Span.of_days(monday, 8, profile.zone)):
        by_day.setdefault(profile.day_of(slot.span), []).append(slot.span)
    return by_day


class OpenPlaces:
    """Where a block can still go. `taken` may only fill up, so a place found taken is forgotten."""

    def __init__(self, taken: Occupancy, now: datetime) -> None:
        self._taken, self._now = taken, now
        self._left: dict[tuple[date, int], list[Span]] = {}
        self._full_until: dict[int, date] = {}

    def days(self, sizes: Iterable[int], window: Span) -> Iterator[date]:
        """The days of `window`, less any at its start that are known to be full for `sizes`."""
        day, last = self._date(window.start), self._date(window.end)
        day = max(day, min(map(self._first_open_day, sizes)))
        return (day + DAY * number for number in range((last - day).days + 1))

    def first(self, day: date, sections: int, window: Span) -> Span | None:
        left = self._on(day, sections)
        return self._find(left, [*left], sections, window) if left else None

    def last(self, sections: int, window: Span) -> Span | None:
        first, day = self._date(window.start), self._date(window.end)
        while day >= first:
            left = self._on(day, sections)
            if span := self._find(left, left[::-1], sections, window):
                return span
            day -= DAY
        return None

    def _date(self, moment: datetime) -> date:
        return moment.astimezone(self._taken.profile.zone).date()

    def _first_open_day(self, sections: int) -> date:
        day = self._full_until.get(sections) or self._date(self._now)
        while self._left.get((day, sections)) == []:
            day += DAY
        self._full_until[sections] = day
        return day

    def _on(self, day: date, sections: int) -> list[Span]:
        if (day, sections) not in self._left:
            places = places_on(self._taken.profile, sections, day)
            self._left[day, sections] = [span for span in places if span.start >= self._now]
        return self._left[day, sections]

    def _find(self, left: list[Span], order: list[Span], size: int, window: Span) -> Span | None:
        for span in order:
            if window.contains(span):
                if not self._taken.obstacle(span, size):
                    return span
                left.remove(span)
        return None


class Placer:
    def __init__(self, work: Workload, nearby: Iterable[Occurrence], lifted: Collection[str] = ()):
        """The events in `lifted` are treated as gone."""
        self.work, self.profile = work, work.profile
        found = [each for each in nearby if each.id not in lifted]
        self.busy = occurrences.busy_of(found)
        self.taken = Occupancy(work.profile, self.busy)
        self._open = OpenPlaces(self.taken, work.now)
        self.spans: dict[str, tuple[Span, ...]] = dict.fromkeys(work.tasks, ())
        """By task, its blocks that are in time, with those that `take` has added."""
        for id_ in work.tasks.keys() & work.blocks.keys():
            task = work.tasks[id_]
            own = (b for b in work.blocks[id_] if b.id not in lifted and not work.is_late(task, b))
            self.spans[id_] = tuple(block.span for block in own)

    @classmethod
    def of(
        cls, actor: Actor, tasks: Iterable[Task], until: datetime, lifted: Collection[str] = ()
    ) -> "Placer":
        """For placing any of `tasks` before `until`."""
        work = Workload.of(actor, Task.id.in_([task.id for task in tasks]))
        return cls(work, calendar(work, until), lifted)

    def copy(self) -> "Placer":
        other = copy(self)
        other.taken, other.spans = self.taken.copy(), {**self.spans}
        other._open = OpenPlaces(other.taken, self.work.now)
        return other

    def take(self, span: Span, task_id: str | None = None, sections: int = 0) -> None:
        self.taken.add(span, sections or self.profile.sections_in(span) if task_id else 0)
        if task_id:
            self.spans[task_id] = (*self.spans.get(task_id, ()), span)

    def unplanned(self, task: Task) -> int:
        planned = sum(map(self.profile.sections_in, self.spans.get(task.id, ())))
        return max(0, task.left_sections - planned)

    def room(self, task: Task) -> Span | None:
        """The period left by its due time and the work before and after it.

        None while it must wait.
        """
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
        allowed = self._allowed(task, window)
        return self.profile.slots(sections, allowed, self.taken) if allowed else []

    def last_slot(self, task: Task, sections: int, window: Span) -> Span | None:
        """The last of `slots` that is still to come."""
        allowed = self._allowed(task, window)
        return self._open.last(sections, allowed) if allowed else None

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
        sizes = [*range(task.estimated_sections, 0, -1)]
        sizes = sizes if task.splittable else [size for size in sizes if wanted.get(size)]
        for day in self._open.days(sizes, room) if missing else ():
            for size in sizes:
                while size <= missing if task.splittable else wanted.get(size):
                    if (span := self._open.first(day, size, room)) is None:
                        break
                    self.take(span, task.id, size)
                    wanted[size], missing = wanted.get(size, 0) - 1, missing - size
            if not missing:
                break
        return missing

    def has_room(self, task: Task, sections: int) -> bool:
        room = self._between_neighbours(task)
        days = self._open.days([sections], room) if room else ()
        return any(room and self._open.first(day, sections, room) for day in days)

    def caution(self, task: Task, span: Span) -> str | None:
        """A warning for a time that the person chose and that Canmou would not have offered."""
        room = self.room(task)
        if room is None or (span.start < room.start and room.start > self.work.now):
            return " ".join(self.why_not_sooner(task))
        if span.end > room.end and room.end == self.work.decided.get(task.id):
            return _("A decided date rests on it: %(when)s.", when=dates.when(room.end))
        if span.end > room.end and room.end != task.deadline_at:
            return _("Work that comes after it begins %(when)s.", when=dates.when(room.end))
        return over_limit(self.taken.obstacle(span, self.profile.sections_in(span)), span)

    def why_not_sooner(self, task: Task, start: datetime | None = None) -> list[str]:
        """Sentences on why no time before `start` was offered or, without one, none at all."""
        room, work = self.room(task), self.work
        said = [days_off(work, Span(work.now, start))] if start else []
        if room is None or room.start > work.now:
            ids = sorted(work.earlier.get(task.id, ()))
            waited = work.waits_for.get(task.id, ())
            ahead = (id_ for id_ in ids if id_ in waited or self._ends_ahead(id_))
            others = [*(work.tasks[id_] for id_ in ahead), *work.colleagues_work(task)]
            names = records.quoted_titles(others)
            said.append(_("It comes after %(names)s.", names=names))
        if start is None and (due := work.due(task)) and due != task.deadline_at:
            said.append(_("A decided date rests on it: %(when)s.", when=dates.when(due)))
        return [sentence for sentence in said if sentence]

    def _allowed(self, task: Task, window: Span) -> Span | None:
        room = self.room(task)
        if room is None:
            return None
        start = window.start if room.start <= self.work.now else max(window.start, room.start)
        return Span(start, min(window.end, room.end))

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
    first, last = (each.astimezone(work.profile.zone).date() for each in (window.start, window.end))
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
