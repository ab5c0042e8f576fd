"""Why a job does not fit, and what would make room. Every remedy is tried before it is named."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from app.agenda.spans import Busy
from app.scheduling.week.board import Board
from app.scheduling.week.problem import Job, Problem, Reason, Tier, Unplaced


def explain(empty: Board, plan: Board) -> tuple[Unplaced, ...]:
    return tuple(_Inquiry(empty, plan).unplaced())


class _Inquiry:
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


def _dropping(problem: Problem, preferences: frozenset[str]) -> Problem:
    kept = tuple(k for k in problem.profile.kept_free if k.preference_id not in preferences)
    return _with(problem, kept_free=kept)


def _with(problem: Problem, **settings: Any) -> Problem:
    return replace(problem, profile=replace(problem.profile, **settings))
