"""The fewest moves that mend a calendar, under the week planner's rules.

Each block is a job of its own here, so a repair never adds, removes or resizes one.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.profile import profile_of
from app.agenda.spans import Busy, Span, at
from app.core import clock, outbox
from app.core.db import db
from app.core.queues import Queue
from app.scheduling.repair.damage import FARTHEST, Damage, Planned, coming_blocks
from app.scheduling.shapes import Change
from app.scheduling.week import solver
from app.scheduling.week.board import Board
from app.scheduling.week.problem import Block, Job, Problem
from app.tasks.blocks import GRACE
from app.tasks.models import Task

REACH = timedelta(days=14)
SECONDS = 3.0
_PLACED_ALREADY, _HOMELESS = 1, 2
"""Priorities for the solver: no block may lose its place for another's sake."""


@dataclass(frozen=True)
class Mended:
    changes: list[Change]
    stuck: list[Planned]
    """Blocks that need to move and have nowhere to go."""


def smallest(actor: Actor, damage: Damage, *, search: bool = True) -> Mended:
    """Each block that must move goes to the nearest free time. `search` may move others too."""
    scene = _Scene(actor, damage)
    stuck = [b for b in damage.homeless if b.pinned or not scene.move_near(b, b.span.start)]
    loose = [block for block in stuck if not block.pinned]
    if loose and search and scene.make_room(loose):
        stuck = [block for block in stuck if block.pinned]
    return Mended(scene.changes(), stuck)


def pushed_back(actor: Actor, damage: Damage) -> list[Change]:
    """Each block goes to the first free time after its clash, or failing that to the nearest."""
    scene = _Scene(actor, damage)
    for clash in damage.clashes:
        if not clash.block.pinned:
            scene.move_near(clash.block, clash.span.end, later_first=True)
    return scene.changes()


def along(actor: Actor, damage: Damage) -> list[Change]:
    """Blocks go as many days later as their deadline does."""
    scene = _Scene(actor, damage)
    days = {
        shift.task_id: shift.after.astimezone(actor.zone).date()
        - shift.before.astimezone(actor.zone).date()
        for shift in damage.shifts
        if shift.before
    }
    # The last goes first, which frees its place and keeps a plan's order.
    for block in sorted(damage.blocks, key=lambda block: block.span, reverse=True):
        later = days.get(block.task_id, timedelta())
        if later > timedelta() and not block.pinned:
            start = block.span.start.astimezone(actor.zone)
            scene.move_near(block, at(start.date() + later, start.time(), actor.zone))
    return scene.changes()


class _Scene:
    """The person's coming blocks, as they are being moved."""

    def __init__(self, actor: Actor, damage: Damage) -> None:
        self._profile, self._deadlines = profile_of(actor), damage.deadlines
        self._window = _window(damage)
        self._blocks = [b for b in coming_blocks(actor) if self._window.overlaps(b.span)]
        self._places = {block.id: block.span for block in self._blocks}
        self._tasks = {b.id: db.session.get_one(Task, b.task_id) for b in self._blocks}
        busy = occurrences.around(actor, self._window, ignoring=self._places)
        # What is in the way may not be on the calendar yet, as time off is not.
        self._busy = Busy([*busy.spans, *(clash.span for clash in damage.clashes)], busy.work)
        self._ordered = self._plans_in_order()

    def move_near(self, block: Planned, wish: datetime, *, later_first: bool = False) -> bool:
        if block.id not in self._places:
            return False
        board = Board(self._problem([block]))
        (job,) = board.jobs
        free = (place.span for place in board.slots(job.sections) if board.fits(job, place))

        def distance(span: Span) -> tuple[bool, timedelta, Span]:
            return later_first and span.start < wish, abs(span.start - wish), span

        if best := min(free, key=distance, default=None):
            self._put(block, best)
        return best is not None

    def make_room(self, homeless: Collection[Planned]) -> bool:
        """Place them all by moving the fewest other blocks, or change nothing."""
        if any(block.id not in self._places for block in homeless):
            return False
        outbox.hand_over(Queue.PLAN)
        problem = self._problem(homeless)
        jobs = tuple(replace(j, movable=j.movable or self._may_yield(j)) for j in problem.jobs)
        solution = solver.solve(replace(problem, jobs=jobs), SECONDS)
        if solution.unplaced:
            return False
        for block in self._blocks:
            (place,) = solution.blocks[block.id]
            if place.span != self._places[block.id]:
                self._put(block, place.span)
        return True

    def changes(self) -> list[Change]:
        return [
            Change(op="move", task_id=b.task_id, event_id=b.id, start=to.start, end=to.end)
            for b in self._blocks
            if (to := self._places[b.id]) != b.span
        ]

    def _problem(self, homeless: Iterable[Planned]) -> Problem:
        lifted = {block.id for block in homeless}
        jobs = tuple(self._job(block, is_lifted=block.id in lifted) for block in self._blocks)
        return Problem(self._window, self._profile, self._busy, jobs)

    def _job(self, block: Planned, *, is_lifted: bool) -> Job:
        task, span = self._tasks[block.id], self._places[block.id]
        here = Block(span, self._profile.sections_in(span), block.id, block.pinned)
        return Job(
            block.id,
            _HOMELESS if is_lifted else _PLACED_ALREADY,
            here.sections,
            self._due(block),
            blocks=() if is_lifted else (here,),
            plan=task.plan_id if task.plan_id in self._ordered else None,
            position=task.position,
            movable=is_lifted,
        )

    def _may_yield(self, job: Job) -> bool:
        """A block that breaks a rule where it is was put there on purpose, and is left alone."""
        (here,) = job.blocks
        is_clear = not self._busy.overlaps(here.span.widened(self._profile.buffer))
        return is_clear and here.span.end <= job.deadline and not here.pinned

    def _plans_in_order(self) -> set[str]:
        """An order that the person has already broken is not enforced."""
        positions: dict[str, list[int]] = {}
        for task in self._tasks.values():
            if task.plan_id:
                positions.setdefault(task.plan_id, []).append(task.position)
        return {id_ for id_, own in positions.items() if all(a <= b for a, b in pairwise(own))}

    def _put(self, block: Planned, slot: Span) -> None:
        is_short = block.span.length < self._profile.section * self._profile.sections_in(slot)
        end = min(slot.end, slot.start + block.span.length) if is_short else slot.end
        self._places[block.id] = Span(slot.start, end)

    def _due(self, block: Planned) -> datetime:
        return self._deadlines.get(block.task_id) or block.deadline or self._window.end


def _window(damage: Damage) -> Span:
    now = clock.now()
    moments = [*(block.span.end for block in damage.blocks), *damage.deadlines.values()]
    end = min(max(moments) + REACH, now + FARTHEST)
    return Span(max(min(*moments, end) - REACH, now + GRACE), end)
