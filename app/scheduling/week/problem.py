"""What the week planner is asked, and what it answers. Work is counted in whole sections."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.agenda.day import DayProfile
from app.agenda.spans import Busy, Span

PRIORITIES = (1, 2, 3, 4)


@dataclass(frozen=True)
class Block:
    span: Span
    sections: int
    id: str | None = None
    """Its event, which a moved block keeps. A new block has none."""
    pinned: bool = False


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
    """The other items of its plan leave it no room."""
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


@dataclass(frozen=True)
class Solution:
    blocks: Mapping[str, tuple[Block, ...]]
    """Every job's blocks afterwards, earliest first. An id that is gone is a block to remove."""
    on_time: tuple[int, ...]
    """How many movable jobs of each priority are on time."""
    moved: int
    """How many existing blocks were moved or removed."""
    unplaced: tuple[Unplaced, ...] = ()
    proved: bool = False
    """Whether no plan has a better `on_time`, or the same with fewer `moved`."""

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher is better."""
        return (*self.on_time, -self.moved)
