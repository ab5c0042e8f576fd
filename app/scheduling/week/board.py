"""The hard rules, asked of one block at a time."""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any

from app.agenda.spans import Busy, Span
from app.scheduling.week.problem import PRIORITIES, Block, Job, Problem, Solution

Layout = Mapping[str, Iterable[Block]]
"""The blocks that are not fixed, by job."""


class Board:
    """A week being filled. It begins with only what cannot move."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.limit = problem.profile.daily_limit
        self.jobs = sorted((job for job in problem.jobs if job.movable), key=by_priority)
        self.fixed = {
            job.id: [block for block in job.blocks if self._stays(job, block)]
            for job in problem.jobs
        }
        work = [block for own in self.fixed.values() for block in own]
        taken = [*problem.busy.spans, *(block.span for block in work)]
        self.busy = Busy(self.padded(span) for span in taken)
        self.load = problem.profile.load(problem.busy.work)
        for block in work:
            self.load[self.day(block)] += block.sections
        self.placed: dict[str, tuple[Block, ...]] = {}
        self._spans: list[Span] = []
        self._plans: dict[str, list[Job]] = {}
        for job in problem.jobs:
            if job.plan is not None:
                self._plans.setdefault(job.plan, []).append(job)
        self.slots = cache(self._slots)

    def copy(self) -> "Board":
        other = copy(self)
        other.load, other.placed, other._spans = self.load.copy(), {**self.placed}, [*self._spans]
        return other

    def filled(self, layout: Layout) -> "Board":
        other = self.copy()
        for job_id, blocks in layout.items():
            for block in blocks:
                other.put(job_id, block)
        return other

    def padded(self, span: Span) -> Span:
        """Two things are a buffer apart exactly when their padded spans do not overlap."""
        return Span(span.start, span.end + self.problem.profile.buffer)

    def day(self, block: Block) -> date:
        return self.problem.profile.day_of(block.span)

    def loose(self, job: Job) -> list[Block]:
        """The job's existing blocks that may move, earliest first."""
        blocks = (block for block in job.blocks if not self._stays(job, block))
        return sorted(blocks, key=lambda block: block.span)

    def need(self, job: Job) -> int:
        """The sections that its fixed blocks leave to do."""
        done = sum(b.sections for b in self.fixed[job.id] if b.span.end <= job.deadline)
        return max(0, job.sections - done)

    def missing(self, job: Job) -> int:
        return max(0, self.need(job) - sum(b.sections for b in self.placed.get(job.id, ())))

    def pieces(self, job: Job) -> Counter[int]:
        """How many blocks of each size an unsplit job has: its loose ones and one remainder."""
        sizes = [block.sections for block in self.loose(job)]
        rest = self.need(job) - sum(sizes)
        return Counter([*sizes, rest] if rest > 0 else sizes)

    def mates(self, job: Job) -> list[Job]:
        """The items of its plan that come before or after it."""
        return [
            mate for mate in self._plans.get(job.plan or "", ()) if mate.position != job.position
        ]

    def room(self, job: Job) -> Span:
        """Where its deadline and its plan's other blocks let it be."""
        start, end = self.problem.window.start, job.deadline
        for mate in self.mates(job):
            for block in (*self.fixed[mate.id], *self.placed.get(mate.id, ())):
                if mate.position < job.position:
                    start = max(start, block.span.end)
                else:
                    end = min(end, block.span.start)
        return Span(start, end)

    def fits(self, job: Job, block: Block) -> bool:
        return (
            self.room(job).contains(block.span)
            and not self.busy.overlaps(self.padded(block.span))
            and self._is_open(block)
        )

    def clashes(self, block: Block) -> bool:
        """Whether it is too close to a block that has been put."""
        index = bisect_right(self._spans, block.span.start, key=lambda span: span.end)
        return (
            index < len(self._spans)
            and self._spans[index].start < block.span.end + self.problem.profile.buffer
        )

    def put(self, job_id: str, block: Block) -> None:
        self.placed[job_id] = (*self.placed.get(job_id, ()), block)
        self.load[self.day(block)] += block.sections
        insort(self._spans, self.padded(block.span))

    def completed(self, job: Job, dislike: Callable[[Block], int] | None = None) -> "Board | None":
        """A copy in which the job is on time, in the least disliked and earliest places."""
        board, room = self.copy(), self.room(job)
        pieces = self.pieces(job) - Counter(b.sections for b in self.placed.get(job.id, ()))
        while missing := board.missing(job):
            sizes = range(1, missing + 1) if job.splittable else [max(pieces)]
            places = [
                block
                for size in sizes
                for block in self.slots(size)
                if room.contains(block.span) and board._is_open(block)
            ]
            if not places:
                return None
            best = min(places, key=lambda b: (dislike and dislike(b), b.span.start, -b.sections))
            board.put(job.id, best)
            pieces -= Counter([best.sections])
        return board

    def solution(self) -> Solution:
        blocks = {job.id: self._named(job) for job in self.problem.jobs}
        done = Counter(job.priority for job in self.jobs if not self.missing(job))
        moved = sum(b not in blocks[job.id] for job in self.jobs for b in job.blocks)
        return Solution(blocks, tuple(done[priority] for priority in PRIORITIES), moved)

    def _named(self, job: Job) -> tuple[Block, ...]:
        """Its blocks, where a new one takes the id of one that left, of its own size if it can."""
        placed = sorted(self.placed.get(job.id, ()), key=lambda block: block.span)
        named = [block for block in placed if block in job.blocks]
        new = [block for block in placed if block not in job.blocks]
        for old in self.loose(job):
            if new and old not in placed:
                heir = next((b for b in new if b.sections == old.sections), None)
                if heir := heir or (new[0] if job.splittable else None):
                    new.remove(heir)
                    named.append(replace(heir, id=old.id))
        return tuple(sorted([*self.fixed[job.id], *named, *new], key=lambda block: block.span))

    def _stays(self, job: Job, block: Block) -> bool:
        now = self.problem.window.start
        return not job.movable or block.pinned or block.span.start < now or job.deadline <= now

    def _is_open(self, block: Block) -> bool:
        return not self.clashes(block) and (
            self.limit is None or self.load[self.day(block)] + block.sections <= self.limit
        )

    def _slots(self, sections: int) -> list[Block]:
        """Every place for a new block that is clear of what cannot move."""
        slots = replace(self.problem.profile, daily_limit=None).slots(sections, self.problem.window)
        return [
            Block(s.span, sections) for s in slots if not self.busy.overlaps(self.padded(s.span))
        ]


def by_priority(job: Job) -> tuple[Any, ...]:
    return job.priority, job.deadline, job.position


def by_deadline(job: Job) -> tuple[Any, ...]:
    return job.deadline, job.priority, job.position
