"""Solving a week: a greedy first plan, the optimum goal by goal, and why the rest does not fit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from time import monotonic
from typing import Any

from app.agenda.spans import Busy
from app.scheduling.week.board import (
    HABITS,
    PRIORITIES,
    Block,
    Board,
    Job,
    Reason,
    Solution,
    Tier,
    Unplaced,
    WeekProblem,
    by_deadline,
    by_priority,
)
from app.scheduling.week.integer_program import Terms, WeekModel, total

Rule = Callable[[Job], tuple[Any, ...]]
RULES: dict[str, Rule] = {"priority first": by_priority, "deadline first": by_deadline}

SPREAD_PASSES = 2
SECONDS = 10.0
COMFORT_NODES = 1
"""The last goal need not be proved. A limit in nodes, not seconds, keeps plans repeatable."""


def solve(problem: WeekProblem, seconds: float = SECONDS) -> Solution:
    """Never worse than either greedy rule. Equal input gives an equal plan unless time runs out."""
    stop = monotonic() + seconds
    empty = Board(problem)
    plans = (fill(empty, rule) for rule in RULES.values())
    plan, proved = max(plans, key=lambda board: board.solution().rank), True
    if empty.jobs:
        plan, proved = _improve(empty, plan, stop)
    plan = spread(plan)
    return replace(
        plan.solution(), unplaced=tuple(_Diagnosis(empty, plan).unplaced()), proved=proved
    )


def _improve(empty: Board, first: Board, stop: float) -> tuple[Board, bool]:
    model = WeekModel(empty)
    program, values, proved = model.program, model.values(first), True
    due = [job for job in empty.jobs if job.tier is Tier.DUE]
    on_time = ({model.on_time[j.id]: 1 for j in due if j.priority == p} for p in PRIORITIES)
    kept = {variable: 1 for own in model.kept.values() for variable in own.values()}
    goals: list[tuple[Terms, int]] = [(goal, len(goal)) for goal in on_time]
    gains = list(zip(model.gains, model.most_gains, strict=True))
    for goal, most in (*goals, *gains[: HABITS + 1], (kept, len(kept)), *gains[HABITS + 1 :]):
        if goal and total(goal, values) < most:
            values, best = program.maximise(goal, values, stop - monotonic())
            proved &= best
        program.require(goal, least=total(goal, values))
    for variable in (model.on_time[job.id] for job in due):
        program.require({variable: 1}, least=values[variable], most=values[variable])
    values, _ = program.maximise(model.comfort(values), values, stop - monotonic(), COMFORT_NODES)
    return empty.filled(model.layout(values)), proved


def fill(empty: Board, rule: Rule) -> Board:
    """Keep every block that can stay, then give each job in turn its earliest place."""
    board, jobs = empty.copy(), _in_order(empty, rule)
    for job in jobs:
        for block in board.loose(job):
            if board.fits(job, block):
                board.put(job, block)
    for job in jobs:
        if job.tier is Tier.DUE:
            board = board.completed(job) or board
    # Work that cannot be finished gets what the rest has left.
    for job in jobs:
        if job.sitting:
            board = board.advanced(job)
        elif job.tier is not Tier.DUE:
            board = board.completed(job) or board
    return board


def _in_order(board: Board, rule: Rule) -> list[Job]:
    """By the rule, with what a job waits for brought in front of it."""
    ordered: dict[str, Job] = {}
    for job in sorted(board.jobs, key=rule):
        for each in (*sorted(board.awaited(job), key=lambda other: len(other.waits_for)), job):
            if each.movable:
                ordered.setdefault(each.id, each)
    return list(ordered.values())


def spread(plan: Board) -> Board:
    """Spread the sittings of long work and habits over the days.

    Only new blocks move, each into free time or the place of another of its size, so every goal
    that the solver reached still holds.
    """
    board = plan.copy()
    for _ in range(SPREAD_PASSES):
        for job in (job for job in board.jobs if job.sitting):
            for block in reversed(_new(board, job)):
                _spread_block(board, job, block)
    return board


def _spread_block(board: Board, job: Job, block: Block) -> None:
    crowding = _crowding(board, job, block, without=block)
    if not crowding:
        return
    board.lift(job, block)
    costs = {
        place: (_crowding(board, job, place), board.taken.load[board.day(place)], place.span)
        for place in board.places(job, block.sections)
    }
    better = sorted((place for place in costs if costs[place][0] < crowding), key=costs.__getitem__)
    holders = {
        held: other for other in board.jobs if other is not job for held in _new(board, other)
    }
    for place in better:
        other = holders.get(place)
        if other is None and board.fits(job, place):
            board.put(job, place)
            return
        if other and _trade(board, job, block, other, place, crowding - costs[place][0]):
            return
    board.put(job, block)


def _trade(board: Board, job: Job, left: Block, other: Job, held: Block, gain: int) -> bool:
    """Give `job`, which has just left a place, the one that `other` holds."""
    loss = _crowding(board, other, left, without=held) - _crowding(board, other, held, without=held)
    if loss >= gain or left not in board.places(other, left.sections):
        return False
    board.lift(other, held)
    if board.fits(other, left):
        board.put(other, left)
        if board.fits(job, held):
            board.put(job, held)
            return True
        board.lift(other, left)
    board.put(other, held)
    return False


def _crowding(board: Board, job: Job, block: Block, without: Block | None = None) -> int:
    """How close its other sittings are: on that day or, for a habit, within two."""
    if not job.sitting:
        return 0
    by_gap, day = {1: 4, 2: 1} if job.tier is Tier.HABIT else {0: 1}, board.day(block)
    own = (each for each in board.blocks(job) if each != without)
    return sum(by_gap.get(abs((board.day(each) - day).days), 0) for each in own)


def _new(board: Board, job: Job) -> list[Block]:
    blocks = (block for block in board.placed.get(job.id, ()) if block.id is None)
    return sorted(blocks, key=lambda block: block.span)


class _Diagnosis:
    """Why a job does not fit, and what would make room. A remedy is tried, and then named."""

    def __init__(self, empty: Board, plan: Board) -> None:
        self.empty, self.plan, self.problem = empty, plan, empty.problem
        self.placed = [job for job in plan.jobs if job.id in plan.placed]
        self.without: Callable[[frozenset[str]], Board] = cache(self._without)
        self.preferences = frozenset(kept.preference_id for kept in self.problem.profile.kept_free)
        eased = _with(self.problem, daily_limit=None)
        self.eased = [(Reason.DAILY_LIMIT, Board(eased))]
        eased = _with(eased, buffer=timedelta(0))
        self.eased.append((Reason.BUFFER, Board(eased)))
        eased = _dropping(eased, self.preferences)
        self.eased.append((Reason.PREFERENCE, Board(eased)))
        self.blank = Board(replace(eased, busy=Busy(), jobs=()))

    def unplaced(self) -> Iterator[Unplaced]:
        for job in self.plan.jobs:
            missing = self.plan.missing(job)
            if missing and job.tier is Tier.SPARE:
                yield Unplaced(job.id, Reason.CROWDED, short=missing)
            elif missing and job.tier is Tier.HABIT:
                is_ousted = self.empty.advanced(job).missing(job) < missing
                reason = Reason.CROWDED if is_ousted else Reason.NO_FREE_TIME
                yield Unplaced(job.id, reason, short=missing)
            elif missing:
                yield Unplaced(
                    job.id,
                    self._reason(job),
                    later_deadline=self._later_deadline(job),
                    fewer_sections=self._fewer_sections(job),
                    split=not job.splittable and self._fits(replace(job, splittable=True)),
                    daily_limit=self._higher_limit(job),
                    preference_ids=self._preferences(job),
                    in_the_way=self._in_the_way(job),
                    short=missing if job.sitting else 0,
                )

    def _fits(self, job: Job) -> bool:
        return self.plan.completed(job) is not None

    def _reason(self, job: Job) -> Reason:
        if job.deadline <= self.problem.window.start:
            return Reason.OVERDUE
        alone = replace(job, plan=None, waits_for=frozenset(), not_before=None)
        if alone != job and self._fits(alone):
            return Reason.ORDER
        if self._higher_limit(job):
            return Reason.DAILY_LIMIT
        if self.empty.completed(job):
            return Reason.CROWDED
        for reason, board in self.eased:
            if board.completed(job):
                return reason
        if alone != job and self.empty.completed(alone):
            return Reason.ORDER
        longest = max(self.empty.pieces(job))
        if not job.splittable and self.blank.slots(1) and not self.blank.slots(longest):
            return Reason.TOO_LONG
        return Reason.NO_FREE_TIME

    def _later_deadline(self, job: Job) -> datetime | None:
        if job.tier is Tier.SHARE:
            return None
        # A pinned block that is too late counts once the deadline has passed it.
        late = [b.span.end for b in self.plan.fixed[job.id] if b.span.end > job.deadline]
        ends = []
        for earliest in (job.deadline, *late):
            open_ended = replace(job, deadline=self.problem.window.end)
            ahead = sum(
                block.sections
                for block in self.plan.fixed[job.id]
                if earliest < block.span.end <= open_ended.deadline
            )
            if board := self.plan.completed(replace(open_ended, sections=job.sections + ahead)):
                ends.append(max([earliest, *(b.span.end for b in board.placed.get(job.id, ()))]))
        return min((end for end in ends if end > job.deadline), default=None)

    def _fewer_sections(self, job: Job) -> int | None:
        if job.sitting:
            return None  # `short` says it.
        shorter = range(job.sections - 1, 0, -1)
        return next((n for n in shorter if self._fits(replace(job, sections=n))), None)

    def _higher_limit(self, job: Job) -> int | None:
        if self.plan.taken.limit is None:
            return None
        board = self.plan.copy()
        board.taken.limit = None
        if not board.completed(job):
            return None
        ample = max(board.taken.load.values(), default=0) + board.need(job)
        for board.taken.limit in range(self.plan.taken.limit + 1, ample + 1):
            if board.completed(job):
                return board.taken.limit
        return None

    def _preferences(self, job: Job) -> tuple[str, ...]:
        dropped = self.preferences
        if not dropped or not self.without(dropped).completed(job):
            return ()
        for preference_id in sorted(dropped):
            if self.without(dropped - {preference_id}).completed(job):
                dropped -= {preference_id}
        return tuple(sorted(dropped))

    def _without(self, preferences: frozenset[str]) -> Board:
        return Board(_dropping(self.problem, preferences)).filled(self.plan.placed)

    def _in_the_way(self, job: Job) -> tuple[str, ...]:
        """Put the job first, on free time where it can be, and see who no longer fits."""
        alone = self.empty.filled({job.id: self.plan.placed.get(job.id, ())})
        board = alone.completed(job, dislike=lambda block: self.plan.taken.is_crowded(block.span))
        if board is None:
            return ()
        ousted = []
        for other in self.placed:
            for block in self.plan.placed[other.id] if other is not job else ():
                if board.fits(other, block):
                    board.put(other, block)
                else:
                    ousted.append(other.id)
        return tuple(dict.fromkeys(ousted))


def _dropping(problem: WeekProblem, preferences: frozenset[str]) -> WeekProblem:
    kept = tuple(k for k in problem.profile.kept_free if k.preference_id not in preferences)
    return _with(problem, kept_free=kept)


def _with(problem: WeekProblem, **settings: Any) -> WeekProblem:
    return replace(problem, profile=replace(problem.profile, **settings))
