"""The planner's problem and solution, and the board that holds a plan to the hard rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from functools import cache
from typing import Any

from app.agenda.day import DayProfile, Occupancy
from app.agenda.spans import Busy, Span

PRIORITIES = (1, 2, 3, 4)
LONG_WORK, HABITS = 0, 1
GAINS = 2 + len(PRIORITIES)


@dataclass(frozen=True)
class Block:
    span: Span
    sections: int
    id: str | None = None
    """Its event, which a moved block keeps. A new block has none."""
    pinned: bool = False


class Tier(StrEnum):
    """What kind of claim a job has on the time, strongest first."""

    DUE = "due"
    SHARE = "share"
    """The window's part of long work that is due after it."""
    HABIT = "habit"
    """One week of a habit. Its blocks go on different days, and the daily limit ignores them."""
    SPARE = "spare"
    """It has no deadline, and moves nothing."""


@dataclass(frozen=True)
class Job:
    """A task. It is on time when blocks that end by its deadline hold all its sections."""

    id: str
    priority: int
    sections: int
    """All of the work, with what `blocks` hold already."""
    deadline: datetime
    splittable: bool = False
    blocks: tuple[Block, ...] = ()
    """Those it has, past ones too. Pinned and started ones stay, and all of an overdue job's."""
    plan: str | None = None
    position: int = 0
    """Its blocks come after those of the plan's items with a lower position."""
    movable: bool = True
    """If not, its blocks stay, it gets no more, and it is never reported as unplaced."""
    sitting: int | None = None
    """The length of a block, for work of several. Each counts, even if not all of them fit."""
    tier: Tier = Tier.DUE
    waits_for: frozenset[str] = frozenset()
    """Its blocks come after theirs, and it gets no more work placed until all of theirs is."""
    not_before: datetime | None = None
    places: tuple[Span, ...] | None = None
    """Where its new blocks may go, if not simply in working time."""
    habit_id: str | None = None
    surplus: tuple[Block, ...] = ()
    """Blocks that it has no work left for. The solver does not see them."""

    @property
    def subject_id(self) -> str:
        return self.habit_id or self.id

    def load(self, block: Block) -> int:
        """What a block of it adds towards the daily limit."""
        return 0 if self.tier is Tier.HABIT else block.sections

    def goal(self, sections: int) -> tuple[int, int] | None:
        """Which of `Solution.gains` a block adds to, and how much."""
        if self.tier is Tier.HABIT:
            return HABITS, 1
        if self.tier is Tier.SPARE:
            return HABITS + self.priority, sections
        return (LONG_WORK, sections * (5 - self.priority)) if self.sitting else None


@dataclass(frozen=True)
class WeekProblem:
    window: Span
    """From now to as far as `busy` is known. A later deadline is looked for inside it."""
    profile: DayProfile
    """Its buffer and daily limit bind. So do its preferences, as in every suggestion: no block is
    put in time that they keep free, though one that the person put there may stay."""
    busy: Busy
    """Everything but the jobs' own blocks. Its `work` counts towards the daily limit."""
    jobs: tuple[Job, ...]


class Reason(StrEnum):
    OVERDUE = "overdue"
    TOO_LONG = "too_long"
    """No morning, afternoon or evening is long enough for it in one piece."""
    NO_FREE_TIME = "no_free_time"
    PREFERENCE = "preference"
    BUFFER = "buffer"
    DAILY_LIMIT = "daily_limit"
    ORDER = "order"
    """The work before or after it leaves it no room."""
    CROWDED = "crowded"
    """It would fit but for other jobs."""


@dataclass(frozen=True)
class Unplaced:
    """A job that is not on time. Each remedy that is set is enough alone, for this job alone."""

    job_id: str
    reason: Reason
    later_deadline: datetime | None = None
    fewer_sections: int | None = None
    """The job's whole length that would fit."""
    split: bool = False
    daily_limit: int | None = None
    preference_ids: tuple[str, ...] = ()
    """Preferences that would all have to give way."""
    in_the_way: tuple[str, ...] = ()
    """Jobs that would all have to give way."""
    short: int = 0
    """For work of several sittings, the sections that found no place."""


@dataclass(frozen=True)
class Solution:
    blocks: Mapping[str, tuple[Block, ...]]
    """Every job's blocks afterwards, earliest first. An id that is gone is a block to remove."""
    on_time: tuple[int, ...]
    """How many movable jobs that are due, of each priority, are on time."""
    moved: int
    """How many existing blocks were moved or removed."""
    unplaced: tuple[Unplaced, ...] = ()
    proved: bool = False
    """Whether no plan has a better `rank`."""
    gains: tuple[int, ...] = (0,) * GAINS
    """Sections of long work weighted by priority, habits' blocks, then spare work by priority."""

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher is better."""
        return (*self.on_time, *self.gains[: HABITS + 1], -self.moved, *self.gains[HABITS + 1 :])


Layout = Mapping[str, Iterable[Block]]
"""The blocks that are not fixed, by job."""

_TIERS = {tier: index for index, tier in enumerate(Tier)}


class Board:
    """A week being filled. It begins with only what cannot move."""

    def __init__(self, problem: WeekProblem) -> None:
        self.problem = problem
        self.by_id = {job.id: job for job in problem.jobs}
        self.jobs = sorted((job for job in problem.jobs if job.movable), key=by_priority)
        self.fixed = {
            job.id: [block for block in job.blocks if self._stays(job, block)]
            for job in problem.jobs
        }
        spans = [*problem.busy.spans, *(b.span for own in self.fixed.values() for b in own)]
        self._ground = Occupancy(problem.profile, Busy(spans, problem.busy.work))
        for job in problem.jobs:
            for block in self.fixed[job.id]:
                self._ground.load[self.day(block)] += job.load(block)
        self.taken = self._ground.copy()
        self.placed: dict[str, tuple[Block, ...]] = {}
        self._plans: dict[str, list[Job]] = {}
        self._waiting: dict[str, list[Job]] = {}
        for job in problem.jobs:
            if job.plan is not None:
                self._plans.setdefault(job.plan, []).append(job)
            for other in job.waits_for:
                self._waiting.setdefault(other, []).append(job)
        self.slots = cache(self._slots)
        self._own_places = cache(self._clear_places)

    def copy(self) -> "Board":
        other = copy(self)
        other.taken, other.placed = self.taken.copy(), {**self.placed}
        return other

    def filled(self, layout: Layout) -> "Board":
        other = self.copy()
        for job_id, blocks in layout.items():
            for block in blocks:
                other.put(self.by_id[job_id], block)
        return other

    def day(self, block: Block) -> date:
        return self.problem.profile.day_of(block.span)

    def blocks(self, job: Job) -> tuple[Block, ...]:
        return (*self.fixed[job.id], *self.placed.get(job.id, ()))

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
        """How many blocks of each size an unsplit job has: loose ones, sittings and the rest."""
        sizes = [block.sections for block in self.loose(job)]
        rest = max(0, self.need(job) - sum(sizes))
        sittings, rest = divmod(rest, job.sitting) if job.sitting else (0, rest)
        return Counter(filter(None, [*sizes, *[job.sitting] * sittings, rest]))

    def before(self, job: Job) -> list[Job]:
        mates = (m for m in self._plans.get(job.plan or "", ()) if m.position < job.position)
        return [*mates, *self.awaited(job)]

    def after(self, job: Job) -> list[Job]:
        mates = (m for m in self._plans.get(job.plan or "", ()) if m.position > job.position)
        return [*mates, *self._waiting.get(job.id, ())]

    def awaited(self, job: Job) -> list[Job]:
        return [self.by_id[id_] for id_ in sorted(job.waits_for) if id_ in self.by_id]

    def room(self, job: Job) -> Span:
        """Where its deadline and the blocks of the work before and after it let it be."""
        start = max(self.problem.window.start, job.not_before or self.problem.window.start)
        ends = (block.span.end for other in self.before(job) for block in self.blocks(other))
        starts = (block.span.start for other in self.after(job) for block in self.blocks(other))
        # Later work that has begun already is out of order for good, and bars nothing.
        ahead = (moment for moment in starts if moment > self.problem.window.start)
        return Span(max([start, *ends]), min([job.deadline, *ahead]))

    def places(self, job: Job, sections: int) -> list[Block]:
        """Every place for a new block of the job that is clear of what cannot move."""
        return self.slots(sections) if job.places is None else self._own_places(job.id, sections)

    def fits(self, job: Job, block: Block) -> bool:
        return self.room(job).contains(block.span) and self._is_open(job, block)

    def put(self, job: Job, block: Block) -> None:
        self.placed[job.id] = (*self.placed.get(job.id, ()), block)
        self.taken.add(block.span, job.load(block))

    def lift(self, job: Job, block: Block) -> None:
        self.placed[job.id] = tuple(each for each in self.placed[job.id] if each != block)
        self.taken.remove(block.span, job.load(block))

    def completed(self, job: Job, dislike: Callable[[Block], int] | None = None) -> "Board | None":
        """A copy in which the job is on time, in the least disliked and earliest places."""
        board = self.advanced(job, dislike)
        return None if board.missing(job) else board

    def advanced(self, job: Job, dislike: Callable[[Block], int] | None = None) -> "Board":
        """A copy in which it has as much of its work as those places hold."""
        board, room = self.copy(), self.room(job)
        if any(other.movable and self.missing(other) for other in self.awaited(job)):
            return board
        pieces = self.pieces(job) - Counter(b.sections for b in self.placed.get(job.id, ()))
        sizes = range(1, min(job.sitting or job.sections, self.missing(job)) + 1)
        if job.splittable:
            rounds = [[block for size in sizes for block in self.places(job, size)]]
        else:
            rounds = [self.places(job, size) for size in sorted(pieces, reverse=True)]
        missing = self.missing(job)
        for places in rounds:
            inside = (block for block in places if room.contains(block.span))
            for block in sorted(
                inside, key=lambda b: (dislike and dislike(b), b.span.start, -b.sections)
            ):
                is_wanted = block.sections <= missing if job.splittable else pieces[block.sections]
                if missing <= 0 or not (is_wanted or job.splittable):
                    break
                if is_wanted and board._is_open(job, block):
                    board.put(job, block)
                    pieces[block.sections] -= 1
                    missing -= block.sections
        return board

    def solution(self) -> Solution:
        blocks = {job.id: self._with_ids(job) for job in self.problem.jobs}
        due = (job for job in self.jobs if job.tier is Tier.DUE)
        done = Counter(job.priority for job in due if not self.missing(job))
        moved = sum(b not in blocks[job.id] for job in self.jobs for b in job.blocks)
        gains = [0] * GAINS
        for job in self.jobs:
            for goal in filter(None, (job.goal(b.sections) for b in self.placed.get(job.id, ()))):
                gains[goal[0]] += goal[1]
        return Solution(blocks, tuple(done[p] for p in PRIORITIES), moved, gains=tuple(gains))

    def _with_ids(self, job: Job) -> tuple[Block, ...]:
        """Its blocks. A new one that stands in for one that left takes its id, and so is a move."""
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

    def _is_open(self, job: Job, block: Block) -> bool:
        if self.taken.obstacle(block.span, job.load(block)):
            return False
        return job.tier is not Tier.HABIT or self.day(block) not in map(self.day, self.blocks(job))

    def _slots(self, sections: int) -> list[Block]:
        slots = self.problem.profile.slots(sections, self.problem.window)
        return [Block(s.span, sections) for s in slots if not self._ground.is_crowded(s.span)]

    def _clear_places(self, job_id: str, sections: int) -> list[Block]:
        spans = self.by_id[job_id].places or ()
        return [Block(span, sections) for span in spans if not self._ground.is_crowded(span)]


def by_priority(job: Job) -> tuple[Any, ...]:
    return _TIERS[job.tier], job.priority, job.deadline, job.position


def by_deadline(job: Job) -> tuple[Any, ...]:
    return _TIERS[job.tier], job.deadline, job.priority, job.position
