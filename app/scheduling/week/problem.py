"""What the week planner is asked, and what it answers. Work is counted in whole sections."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.agenda.day import DayProfile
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
    """If not, it is only scenery: its blocks stay, it gets no more, and it is never unplaced."""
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
class Problem:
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
