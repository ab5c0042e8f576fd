"""The fewest moves that mend a calendar, under the week planner's rules.

Each block is a job of its own here, so a repair never adds or resizes one. It removes only a
habit's, when that has nowhere else to go in its week.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.day import Occupancy
from app.agenda.models import Event, Habit
from app.agenda.spans import Busy, Span, at
from app.core import clock, outbox
from app.core.db import db
from app.core.queues import Queue
from app.scheduling.block_changes import BlockChange
from app.scheduling.habits import records
from app.scheduling.repair.damage import FARTHEST, ComingBlock, Damage, coming_blocks
from app.scheduling.week import solver
from app.scheduling.week.board import Block, Board, Job, Tier, WeekProblem
from app.tasks.blocks import GRACE
from app.tasks.schedule.workload import Workload

REACH = timedelta(days=14)
SECONDS = 3.0
_PLACED_ALREADY, _DISPLACED = 1, 2
"""Priorities for the solver: no block may lose its place for another's sake."""


@dataclass(frozen=True)
class RepairMoves:
    changes: list[BlockChange]
    stuck: list[ComingBlock]
    """Blocks that need to move and have nowhere to go."""


def smallest(actor: Actor, damage: Damage, *, search: bool = True) -> RepairMoves:
    """Each block that must move goes to the nearest free time. `search` may move others too."""
    calendar = _Calendar(actor, damage)
    work = [block for block in damage.displaced if block.task_id or block.pinned]
    stuck = [b for b in work if b.pinned or not calendar.move_near(b, b.span.start)]
    loose = [block for block in stuck if not block.pinned]
    if loose and search and calendar.make_room(loose):
        stuck = [block for block in stuck if block.pinned]
    elif loose:
        # Deadlines outrank habits.
        ousting = (
            b for b in stuck if b.pinned or not calendar.move_near(b, b.span.start, ousts=True)
        )
        stuck = list(ousting)
    for block in dict.fromkeys([*(b for b in damage.displaced if b not in work), *calendar.ousted]):
        if not calendar.move_near(block, block.span.start):
            calendar.drop(block)
    return RepairMoves(calendar.changes(), stuck)


def pushed_back(actor: Actor, damage: Damage) -> list[BlockChange]:
    """Each block goes to the first free time after its clash, or failing that to the nearest."""
    calendar = _Calendar(actor, damage)
    for clash in (clash for clash in damage.clashes if not clash.block.pinned):
        has_moved = calendar.move_near(clash.block, clash.span.end, later_first=True)
        if clash.block.habit_id and not has_moved:
            calendar.drop(clash.block)
    return calendar.changes()


def with_deadline(actor: Actor, damage: Damage) -> list[BlockChange]:
    """Blocks go as many days later as their deadline does."""
    calendar = _Calendar(actor, damage)
    days = {
        shift.task_id: shift.after.astimezone(actor.zone).date()
        - shift.before.astimezone(actor.zone).date()
        for shift in damage.shifts
        if shift.before
    }
    # The last goes first, which frees its place and keeps a plan's order.
    for block in sorted(damage.blocks, key=lambda block: block.span, reverse=True):
        later = days.get(block.subject_id, timedelta())
        if later > timedelta() and not block.pinned:
            start = block.span.start.astimezone(actor.zone)
            calendar.move_near(block, at(start.date() + later, start.time(), actor.zone))
    return calendar.changes()


class _Calendar:
    """The person's coming blocks, as they are being moved."""

    def __init__(self, actor: Actor, damage: Damage) -> None:
        self._work, self._deadlines = Workload.of(actor), damage.deadlines
        self._profile = self._work.profile
        self._window = _window(damage)
        self._blocks = [b for b in coming_blocks(actor) if self._window.overlaps(b.span)]
        self._places = {block.id: block.span for block in self._blocks}
        self._tasks = {b.id: self._work.tasks[b.task_id] for b in self._blocks if b.task_id}
        busy = occurrences.busy_around(actor, self._window, ignoring=self._places)
        # What is in the way may not be on the calendar yet, as time off is not.
        self._busy = Busy([*busy.spans, *(clash.span for clash in damage.clashes)], busy.work)
        self._ordered = self._plans_in_order()
        self._dropped: list[ComingBlock] = []
        self.ousted: list[ComingBlock] = []
        """Habits' blocks whose place a task has taken."""

    def move_near(
        self, block: ComingBlock, wish: datetime, *, later_first: bool = False, ousts: bool = False
    ) -> bool:
        if block not in self._blocks:
            return False
        yielding = [b for b in self._blocks if ousts and b.habit_id and not b.pinned]
        problem, gone = self._problem([block]), {other.id for other in yielding}
        board = Board(replace(problem, jobs=tuple(j for j in problem.jobs if j.id not in gone)))
        (job,) = board.jobs
        free = (place.span for place in board.places(job, job.sections) if board.fits(job, place))

        def distance(span: Span) -> tuple[bool, timedelta, Span]:
            return later_first and span.start < wish, abs(span.start - wish), span

        if best := min(free, key=distance, default=None):
            self._put(block, best)
            taken = Occupancy(self._profile, Busy([self._places[block.id]]))
            self.ousted += [other for other in yielding if taken.is_crowded(self._places[other.id])]
        return best is not None

    def drop(self, block: ComingBlock) -> None:
        self._blocks = [other for other in self._blocks if other != block]
        self._dropped = list(dict.fromkeys([*self._dropped, block]))

    def make_room(self, displaced: Collection[ComingBlock]) -> bool:
        """Place them all by moving the fewest other blocks, or change nothing."""
        if any(block.id not in self._places for block in displaced):
            return False
        outbox.hand_over(Queue.PLAN)
        problem = self._problem(displaced)
        jobs = tuple(replace(j, movable=j.movable or self._may_yield(j)) for j in problem.jobs)
        solution = solver.solve(replace(problem, jobs=jobs), SECONDS)
        if solution.unplaced:
            return False
        for block in self._blocks:
            (place,) = solution.blocks[block.id]
            if place.span != self._places[block.id]:
                self._put(block, place.span)
        return True

    def changes(self) -> list[BlockChange]:
        moved = [
            (b, "move", self._places[b.id]) for b in self._blocks if self._places[b.id] != b.span
        ]
        return [
            BlockChange(op=op, task_id=b.task_id, habit_id=b.habit_id, event_id=b.id, **vars(span))
            for b, op, span in (*moved, *((b, "remove", b.span) for b in self._dropped))
        ]

    def _problem(self, displaced: Iterable[ComingBlock]) -> WeekProblem:
        lifted = {block.id for block in displaced}
        jobs = tuple(self._job(block, is_lifted=block.id in lifted) for block in self._blocks)
        return WeekProblem(self._window, self._profile, self._busy, jobs)

    def _job(self, block: ComingBlock, *, is_lifted: bool) -> Job:
        span, profile = self._places[block.id], self._profile
        sections = profile.room_for(span) if is_lifted else profile.sections_in(span)
        job = Job(
            block.id,
            _DISPLACED if is_lifted else _PLACED_ALREADY,
            sections,
            self._due(block),
            blocks=() if is_lifted else (Block(span, sections, block.id, block.pinned),),
            movable=is_lifted,
        )
        if block.habit_id:
            return replace(
                job, tier=Tier.HABIT, places=self._places_for(block) if is_lifted else ()
            )
        task = self._tasks[block.id]
        awaited = self._work.waits_for[task.id]
        first = (
            b for b in self._blocks if b.task_id in awaited and b.span.start < block.span.start
        )
        start = self._work.not_before(task)
        return replace(
            job,
            plan=task.plan_id if task.plan_id in self._ordered else None,
            position=task.position,
            waits_for=frozenset(other.id for other in first),
            not_before=start if start and self._work.now < start <= block.span.start else None,
        )

    def _places_for(self, block: ComingBlock) -> tuple[Span, ...]:
        """In its own week, on a day that has no other block of its habit."""
        habit, profile = db.session.get_one(Habit, block.habit_id), self._profile
        week = records.week_of(block.span.start, profile)
        theirs = select(Event).where(Event.habit_id == habit.id, Event.latest > week.start)
        others = (e for e in db.session.scalars(theirs) if e.id != block.id)
        used = {profile.day_of(self._places.get(e.id) or Span(e.start, e.end)) for e in others}
        window = Span(max(week.start, self._window.start), week.end)
        return tuple(
            s
            for s in records.places_within(habit, profile, window)
            if profile.day_of(s) not in used
        )

    def _may_yield(self, job: Job) -> bool:
        """A block that breaks a rule where it is was put there on purpose, and is left alone."""
        (here,) = job.blocks
        is_clear = not Occupancy(self._profile, self._busy).is_crowded(here.span)
        is_sound = is_clear and here.span.end <= job.deadline
        return is_sound and not here.pinned and job.tier is not Tier.HABIT

    def _plans_in_order(self) -> set[str]:
        """An order that the person has already broken is not enforced."""
        positions: dict[str, list[int]] = {}
        for task in self._tasks.values():
            if task.plan_id:
                positions.setdefault(task.plan_id, []).append(task.position)
        kept = {id_ for id_, own in positions.items() if all(a <= b for a, b in pairwise(own))}
        return kept & self._work.plans

    def _put(self, block: ComingBlock, slot: Span) -> None:
        self._places[block.id] = self._profile.moved(block.span, slot)

    def _due(self, block: ComingBlock) -> datetime:
        deadline = self._deadlines.get(block.subject_id) or block.deadline or self._window.end
        return min(deadline, self._work.decided.get(block.subject_id, deadline))


def _window(damage: Damage) -> Span:
    now = clock.now()
    moments = [*(block.span.end for block in damage.blocks), *damage.deadlines.values()]
    moments += [block.deadline for block in damage.late if block.deadline]
    end = min(max(moments) + REACH, now + FARTHEST)
    return Span(max(min(*moments, end) - REACH, now + GRACE), end)
