"""A preview's candidates: finding up to three free slots, and selecting the one to suggest.

A selector sees summaries and two dimensions, never the calendar, and it can only point at a
candidate that the backend made.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from enum import StrEnum
from itertools import groupby
from typing import Protocol

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda.day import DayProfile, Slot
from app.agenda.spans import Busy, Span
from app.core import clock, dates
from app.core.i18n import _
from app.core.shapes import is_storable
from app.language import times
from app.language.when import NOON, When
from app.llm import port
from app.llm.connections import Connection
from app.scheduling.block_changes import BlockChange
from app.scheduling.models import GraphDecision

HORIZON = timedelta(hours=24)
PREVIEW_LASTS = timedelta(hours=1)
MAX_CANDIDATES = 3
BREATHER = timedelta(minutes=10)


log = logging.getLogger(__name__)


LONGEST_EXPLANATION = 240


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
    changes: list[BlockChange]
    dimensions: Dimensions | None = None
    """A repair has none."""

    @property
    def span(self) -> Span:
        return self.changes[0].span


@dataclass(frozen=True)
class SlotSearch:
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
class RatedSlot:
    span: Span
    capacity_fit: CapacityFit
    risk_level: RiskLevel


def generate(request: SlotSearch) -> list[RatedSlot]:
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


def _is_tight(request: SlotSearch, span: Span) -> bool:
    return request.busy.overlaps(span.widened(BREATHER))


def _judge(request: SlotSearch, span: Span) -> RatedSlot:
    slack = request.deadline - span.end if request.deadline else timedelta.max
    if slack < timedelta(hours=1):
        risk = RiskLevel.HIGH
    elif slack < timedelta(hours=4):
        risk = RiskLevel.MEDIUM
    else:
        risk = RiskLevel.LOW
    return RatedSlot(span, CapacityFit.TIGHT if _is_tight(request, span) else CapacityFit.FIT, risk)


@dataclass(frozen=True)
class CandidateSummary:
    candidate_id: str
    candidate_type: str
    summary: str
    dimensions: Dimensions


@dataclass(frozen=True)
class SelectorQuestion:
    trigger_type: str
    task_title: str
    why_now: str
    choices: tuple[CandidateSummary, ...]
    """In the backend's order, best first."""
    time_window: str
    """The time that was searched."""
    before: str
    after: str
    """How the task stands now, and what any of the candidates would change."""
    missing_info: tuple[str, ...]
    """What is unknown. None of it is needed to offer a slot."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class SelectorAnswer:
    candidate_id: str
    explanation: str


class SelectorFailed(Exception):
    """A selector timed out or made no sense."""


class Selector(Protocol):
    name: str

    def choose(self, question: SelectorQuestion) -> SelectorAnswer: ...


class RuleSelector:
    """The backend's own order."""

    name = "rules"

    def choose(self, question: SelectorQuestion) -> SelectorAnswer:
        best = question.choices[0]
        if len(question.choices) == 1:
            text = _("“%(title)s” fits in one place: %(slot)s.")
        elif best.dimensions.risk_level is RiskLevel.LOW:
            text = _("I suggest %(slot)s for “%(title)s”. It is soon, and leaves time to spare.")
        else:
            text = _("I suggest %(slot)s for “%(title)s”. The deadline is close behind it.")
        return SelectorAnswer(
            best.candidate_id, text % {"title": question.task_title, "slot": best.summary}
        )


@dataclass(frozen=True)
class Selection:
    answer: SelectorAnswer
    selected_by: str
    failure: str | None = None
    """Why the ranking answered in a selector's place."""

    @property
    def fallback_used(self) -> bool:
        return self.failure is not None


def select(question: SelectorQuestion, selector: Selector | None = None) -> Selection:
    """Ask `selector`; the ranking answers when there is none, or when it fails."""
    why = None
    if selector:
        try:
            answer = selector.choose(question)
            if answer.candidate_id not in {choice.candidate_id for choice in question.choices}:
                raise SelectorFailed("it chose an unknown candidate")
            return Selection(answer, selector.name)
        except SelectorFailed as failure:
            log.warning("the %s selector failed: %s", selector.name, failure)
            why = str(failure)
    return Selection(RuleSelector().choose(question), RuleSelector.name, why)


class ModelChoice(BaseModel):
    action: GraphDecision
    selected_candidate_id: str | None = None
    reason: str | None = None
    user_message_summary: str = ""
    ask_user_question: str | None = None


@dataclass
class ModelSelector:
    actor: Actor
    connection: Connection
    name: str = "model"

    def choose(self, question: SelectorQuestion) -> SelectorAnswer:
        try:
            verdict = port.ask(
                self.actor,
                self.connection,
                "select_candidate",
                "select_candidate",
                ModelChoice,
                check=lambda verdict: _check(verdict, question),
                question=question,
                longest=LONGEST_EXPLANATION,
            )
        except port.NoAnswer as failure:
            raise SelectorFailed(str(failure)) from failure
        return SelectorAnswer(
            verdict.selected_candidate_id or "", verdict.user_message_summary.strip()
        )


def selector_for(actor: Actor) -> Selector | None:
    connection = port.connected(actor)
    return ModelSelector(actor, connection) if connection else None


def _check(verdict: ModelChoice, question: SelectorQuestion) -> None:
    if verdict.action is not GraphDecision.SELECT_CANDIDATE:
        raise ValueError('there are candidates, so "action" must be "select_candidate"')
    if verdict.selected_candidate_id not in {choice.candidate_id for choice in question.choices}:
        raise ValueError('"selected_candidate_id" must be one of the candidates')
    text = verdict.user_message_summary.strip()
    if not (0 < len(text) <= LONGEST_EXPLANATION and is_storable(text)):
        raise ValueError(f'"user_message_summary" must be 1 to {LONGEST_EXPLANATION} characters')
    summaries = [choice.summary for choice in question.choices]
    if not _keeps_to(summaries, text, [question.task_title]):
        raise ValueError('"user_message_summary" names a time that is in no candidate')


def _keeps_to(spans: Sequence[str], text: str, titles: Sequence[str]) -> bool:
    """Whether every time that `text` names, outside a title, is in one of `spans`."""
    for quoted in (*spans, *titles):
        text = text.replace(quoted, "…")
    said = times.scan(text, dates.local(clock.now()))
    return not said.unread and all(any(_is_in(s, when) for s in spans) for when in said.times)


def _is_in(summary: str, when: When) -> bool:
    def shown(moment: time) -> bool:
        other_half = moment.replace(hour=moment.hour % NOON + NOON) if when.either_half else moment
        return f"{moment:%H:%M}" in summary or f"{other_half:%H:%M}" in summary

    on_the_day = when.day is None or dates.day(when.day) in summary
    return on_the_day and all(shown(moment) for moment in (when.clock, when.end_clock) if moment)
