"""How much of a task is done, planned and unplanned, and how much cannot fit in time.

It is a forecast by the earliest deadline first, cheap enough for a list. Only the week planner
proves that nothing better exists.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice

from sqlalchemy import ColumnElement, select

from app.accounts.actor import Actor
from app.agenda.day import DAY
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Busy
from app.core import clock
from app.tasks.models import Priority, Task
from app.tasks.schedule import workload
from app.tasks.schedule.workload import FARTHEST, LOOK_AHEAD, Placer, Workload, open_tasks_of

MOST_ON_A_PAGE = 100
"""A page checks only this many tasks: those that are due soonest."""


@dataclass(frozen=True)
class Effort:
    """In sections, each `section` long."""

    section: timedelta
    total: int
    done: int
    planned: int = 0
    """On the calendar in time. That includes ended blocks that nobody has answered for."""
    short: int = 0
    """How much cannot fit before the deadline. A block that an event covers needs new time."""

    @property
    def unplanned(self) -> int:
        return self.total - self.done - self.planned


@dataclass(frozen=True)
class Remedies:
    """Ways to make a task fit, each enough by itself."""

    later_deadline: datetime | None = None
    put_off: tuple[Task, ...] = ()
    split: bool = False
    lift_daily_limit: bool = False


def of(work: Workload, tasks: Collection[Task]) -> dict[str, Effort]:
    """For tasks that the actor may read. `work` is `Workload.around` them.

    A colleague's calendar is private, so their tasks have nothing planned, and are short only of
    what an empty calendar could not hold. For the true figures, pass that person as the actor.
    """
    actor = work.actor
    by_owner: dict[str | None, list[Task]] = defaultdict(list)
    for task in tasks:
        by_owner[task.owner_id].append(task)
    own = by_owner.pop(actor.user_id, []) if actor.user_id in actor.spaces else []
    found = FitCheck(work).efforts(own) if own else {}
    if others := [task for each in by_owner.values() for task in each]:
        work = Workload(actor, [task for task in others if task.is_open])
        for theirs in by_owner.values():
            found |= FitCheck(work, [], theirs).efforts(theirs)
    return found


def soonest(actor: Actor) -> ColumnElement[bool]:
    """The tasks that `FitCheck.of_soonest` needs in its workload."""
    coming = select(Task.id).where(open_tasks_of(actor), Task.deadline_at > clock.now())
    first = coming.order_by(Task.deadline_at, Task.id).limit(MOST_ON_A_PAGE)
    return Task.id.in_(first.correlate(None))


class FitCheck:
    """Gives each dated task the earliest free time, and notes how much finds none in time."""

    def __init__(
        self,
        work: Workload,
        nearby: list[Occurrence] | None = None,
        among: Iterable[Task] | None = None,
    ) -> None:
        """The tasks `among` compete for the free time. By default they are all of `work`."""
        self.work = work
        among = work.tasks.values() if among is None else among
        tasks = (task for task in among if task.id in work.tasks)
        self.dated = self._by_deadline([task for task in tasks if work.due(task)])
        self._nearby = self._calendar() if nearby is None else nearby
        self._as_booked = Placer(work, [])
        self._lifted = self._yielding_block_ids()
        self.start = Placer(work, self._nearby, self._lifted)

    @classmethod
    def of_soonest(cls, work: Workload, overdue: Iterable[Task] = ()) -> "FitCheck":
        coming = [task for task in work.tasks.values() if (work.due(task) or work.now) > work.now]
        coming.sort(key=lambda task: work.due(task) or work.now)
        return cls(work, among=[*islice(overdue, MOST_ON_A_PAGE), *coming[:MOST_ON_A_PAGE]])

    def efforts(self, tasks: Iterable[Task]) -> dict[str, Effort]:
        return {task.id: self.effort(task) for task in tasks}

    def effort(self, task: Task) -> Effort:
        section, total = self.work.profile.section, task.total_sections
        if task.completed_at:
            return Effort(section, total, total)
        planned = task.left_sections - self._as_booked.unplanned(task)
        return Effort(section, total, total - task.left_sections, planned, self.short[task.id])

    @cached_property
    def short(self) -> Counter[str]:
        short = self._shortfalls(self.start)
        if short.total() and (loose := self._movable_block_ids()):
            moved = self._shortfalls(Placer(self.work, self._nearby, self._lifted | loose))
            if all(count <= short[id_] for id_, count in moved.items()):
                return moved
        return short

    def held_up_by(self, task: Task) -> list[Task]:
        """The tasks that it waits for and that do not fit in time themselves."""
        return [
            first for first in self._in_order(self.work.waits_for[task.id]) if self.short[first.id]
        ]

    def remedies(self, task: Task) -> Remedies:
        """What would make room for a task that is short. Each is tried before it is named."""
        others = [other for other in self.dated if other is not task]
        late = Placer(
            self.work, workload.calendar(self.work, self.work.now + FARTHEST), self._lifted
        )
        for other in others:
            if self._due(other) <= self._due(task):
                late.fill(other)
        ends = [] if late.fill(task, self.work.now + FARTHEST) else late.spans[task.id]
        later = max((span.end for span in ends), default=None)
        in_pieces = Task(
            **{name: getattr(task, name) for name in Task.__table__.c.keys()}  # noqa: SIM118
            | {"splittable": True}
        )
        unlimited = self.start.copy()
        unlimited.taken.limit = None
        return Remedies(
            later_deadline=later if later and later > self._due(task) else None,
            put_off=self._to_put_off(task, others),
            split=not task.splittable and self._fits(self.start, in_pieces),
            lift_daily_limit=bool(self.start.taken.limit) and self._fits(unlimited, task),
        )

    def _to_put_off(self, task: Task, others: list[Task]) -> tuple[Task, ...]:
        """Up to three competing tasks, least important first, without which this one fits."""
        needed = self.work.waits_for[task.id]
        rivals = [o for o in others if self._due(o) <= self._due(task) and o.id not in needed]
        rivals = [other for other in rivals if self._due(other) > self.work.now]
        rivals.sort(key=lambda other: (-other.priority, -other.left_sections))
        for count in range(1, min(len(rivals), 3) + 1):
            gone = {other.id for other in rivals[:count]}
            blocks = {b.id for id_ in gone for b in self.work.blocks[id_] if not b.pinned}
            if self._fits(Placer(self.work, self._nearby, self._lifted | blocks), task, gone):
                return tuple(rivals[:count])
        return ()

    def _fits(self, start: Placer, task: Task, without: Collection[str] = ()) -> bool:
        trial = start.copy()
        for other in self.dated:
            if other.id == task.id:
                break
            if other.id not in without:
                trial.fill(other)
        awaited = self._in_order(self.work.waits_for[task.id])
        return not any(trial.fill(each) for each in (*awaited, task))

    def _shortfalls(self, start: Placer) -> Counter[str]:
        trial, short = start.copy(), Counter[str]()
        given: dict[int, dict[str, int]] = {priority: {} for priority in Priority}
        in_turn = {task.id for task in self.dated}
        for task in self.dated:
            if self.work.not_before(task) is None and self._due(task) > self.work.now:
                continue  # It waits for a colleague's work that has no date, so nothing is known.
            awaited, wanted = self._in_order(self.work.waits_for[task.id]), trial.unplanned(task)
            for first in awaited:
                if first.id not in in_turn:
                    trial.fill(first, min(self._due(first), self._due(task)))
            # Like the planner, give it no time until all that it waits for has enough.
            if any(map(trial.unplanned, awaited)):
                short[task.id] += wanted
                continue
            missing = trial.fill(task)
            if self._due(task) > self.work.now + FARTHEST:
                continue
            # If less important tasks took its time, count the shortfall against them instead.
            pools = [given[rank] for rank in reversed(Priority) if rank > task.priority]
            if missing and any(pools):
                wins = missing - self._with_awaited(start, task).fill(task)
                taken = _take_from(pools, wins, but=self.work.earlier[task.id])
                short.update(taken)
                missing -= taken.total()
            # A single sitting with no gap long enough is short by its excess over the longest gap.
            short[task.id] += missing - self._longest_gap(trial, task, missing)
            if wanted > missing:
                given[task.priority][task.id] = wanted - missing
        return short

    def _with_awaited(self, start: Placer, task: Task) -> Placer:
        trial = start.copy()
        for first in self._in_order(self.work.waits_for[task.id]):
            trial.fill(first)
        return trial

    def _longest_gap(self, trial: Placer, task: Task, missing: int) -> int:
        if missing != task.total_sections or task.is_long:
            return 0
        return next((n for n in range(missing - 1, 0, -1) if trial.has_room(task, n)), 0)

    def _movable_block_ids(self) -> set[str]:
        """The blocks that a week plan could move."""
        in_time = (task for task in self.work.tasks.values() if self._due(task) > self.work.now)
        blocks = (block for task in in_time for block in self.work.blocks[task.id])
        return {block.id for block in blocks if block.start > self.work.now and not block.pinned}

    def _yielding_block_ids(self) -> set[str]:
        """The blocks whose time counts as free: habits', and tasks' that another event overlaps."""
        movable = [each for each in self._nearby if each.is_movable_block(self.work.now)]
        ids = {each.id for each in movable}
        fixed = Busy(each.span for each in self._nearby if each.busy and each.id not in ids)
        lifted, free_from = set(), self.work.now
        for block in movable:
            if block.habit_id or block.start < free_from or fixed.overlaps(block.span):
                lifted.add(block.id)
            else:
                free_from = block.end
        return lifted

    def _by_deadline(self, tasks: list[Task]) -> list[Task]:
        """Sort by due time. A task takes the due time of any that waits for it, and goes first."""

        def pressure(task: Task) -> tuple[datetime, int, Priority]:
            later = (self.work.tasks[id_] for id_ in self.work.later[task.id])
            waiting = (other for other in later if task.id in self.work.waits_for[other.id])
            due = min(map(self._due, (task, *waiting)))
            return due, len(self.work.earlier[task.id]), Priority(task.priority)

        return sorted(tasks, key=pressure)

    def _in_order(self, ids: Iterable[str]) -> list[Task]:
        ordered = sorted(ids, key=lambda id_: (len(self.work.earlier[id_]), id_))
        return [self.work.tasks[id_] for id_ in ordered]

    def _due(self, task: Task) -> datetime:
        return self.work.due(task) or self.work.now + FARTHEST

    def _calendar(self) -> list[Occurrence]:
        """The calendar, as far ahead as the work would last at one section every other day."""
        reach = max(LOOK_AHEAD, 2 * DAY * sum(task.left_sections for task in self.dated))
        last = max(map(self._due, self.dated), default=self.work.now)
        return workload.calendar(self.work, min(last, self.work.now + min(reach, FARTHEST)))


def _take_from(pools: list[dict[str, int]], wanted: int, but: Collection[str]) -> Counter[str]:
    """Remove up to `wanted` sections from `pools`, in order. Returns how many each task lost."""
    taken = Counter[str]()
    for pool in pools:
        while wanted > 0:
            if (id_ := next((each for each in pool if each not in but), None)) is None:
                break
            taken[id_] = min(wanted, pool[id_])
            wanted, pool[id_] = wanted - taken[id_], pool[id_] - taken[id_]
            if not pool[id_]:
                del pool[id_]
    return taken
