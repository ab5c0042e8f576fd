"""GenerateCandidates: up to three really different free slots, best first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import groupby

from pydantic import BaseModel

from app.agenda.day import DayProfile, Slot
from app.agenda.spans import Busy, Span
from app.scheduling.shapes import Change

HORIZON = timedelta(hours=24)
PREVIEW_LASTS = timedelta(hours=1)
MAX_CANDIDATES = 3
BREATHER = timedelta(minutes=10)


class CapacityFit(StrEnum):
    FIT = "fit"
    TIGHT = "tight"
    """Back to back with another event."""


class RiskLevel(StrEnum):
    """How little time would be left before the deadline if the work ran over."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class CandidateType(StrEnum):
    ADD_TASK = "add_task_pool_to_schedule"
    MAKEUP = "create_makeup"
    REPAIR = "repair"


class Dimensions(BaseModel):
    capacity_fit: CapacityFit
    risk_level: RiskLevel


class Candidate(BaseModel):
    candidate_id: str
    candidate_type: CandidateType
    summary: str
    changes: list[Change]
    dimensions: Dimensions | None = None
    """A repair has none."""

    @property
    def span(self) -> Span:
        return self.changes[0].span


@dataclass(frozen=True)
class Request:
    now: datetime
    sections: int
    deadline: datetime | None
    profile: DayProfile
    busy: Busy
    offered: Busy
    """Time that other open cards offer. It is not taken, but it is the last choice."""
    room: Span | None = None
    """What the placer leaves the task, if that is known."""

    @property
    def window(self) -> Span:
        horizon = self.now + HORIZON
        room = self.room or Span(self.now, horizon)
        return Span(room.start, min(horizon, room.end, self.deadline or horizon))


@dataclass(frozen=True)
class Option:
    span: Span
    capacity_fit: CapacityFit
    risk_level: RiskLevel


def generate(request: Request) -> list[Option]:
    slots = request.profile.slots(request.sections, request.window, request.busy)
    if not slots and request.window.start == request.now:
        # A timer set for 08:00 fires a moment later, and 08:00 may be the only slot.
        this_minute = Span(request.now.replace(second=0, microsecond=0), request.window.end)
        slots = request.profile.slots(request.sections, this_minute, request.busy)

    def drawbacks(slot: Slot) -> tuple[bool, bool]:
        # A slot that starts while its card is still open may be gone by the time it is read.
        return request.offered.overlaps(slot.span), slot.span.start < request.now + PREVIEW_LASTS

    best_of_each_period = [
        min(period, key=lambda slot: (drawbacks(slot), _is_tight(request, slot.span), slot))
        for _, period in groupby(slots, key=lambda slot: slot.period)
    ]
    chosen: list[Slot] = []
    for slot in sorted(best_of_each_period, key=lambda slot: (drawbacks(slot), slot)):
        if len(chosen) < MAX_CANDIDATES and _gap(slot, chosen) >= timedelta(0):
            chosen.append(slot)
    while chosen and len(chosen) < MAX_CANDIDATES:
        furthest = max(slots, key=lambda slot: _gap(slot, chosen))
        if _gap(furthest, chosen) < timedelta(0):
            break
        chosen.append(furthest)
    chosen.sort(key=lambda slot: (drawbacks(slot), slot))
    return [_judge(request, slot.span) for slot in chosen]


def _gap(slot: Slot, others: Sequence[Slot]) -> timedelta:
    """How far a slot is from the nearest of `others`; negative if they overlap."""
    span = slot.span
    gaps = (max(span.start - other.span.end, other.span.start - span.end) for other in others)
    return min(gaps, default=timedelta.max)


def _is_tight(request: Request, span: Span) -> bool:
    return request.busy.overlaps(span.widened(BREATHER))


def _judge(request: Request, span: Span) -> Option:
    slack = request.deadline - span.end if request.deadline else timedelta.max
    if slack < timedelta(hours=1):
        risk = RiskLevel.HIGH
    elif slack < timedelta(hours=4):
        risk = RiskLevel.MEDIUM
    else:
        risk = RiskLevel.LOW
    return Option(span, CapacityFit.TIGHT if _is_tight(request, span) else CapacityFit.FIT, risk)
