"""The scheduling graph: BuildContext → Observe → GenerateCandidates → SelectAndExplain.

It only reads, so a dry run is this and nothing more. `trigger_job` adds CreatePreview.
A model that selects sees each candidate's summary and two dimensions, never the calendar.
"""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from enum import StrEnum
from itertools import compress, groupby
from typing import Literal

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda import sketches
from app.agenda.day import DayProfile, KeptFree, Slot
from app.agenda.spans import Busy, Span
from app.core import clock, dates
from app.core.i18n import _, reader
from app.core.shapes import is_storable
from app.language import times
from app.language.languages import sentences
from app.language.when import NOON, When
from app.llm import port
from app.llm.connections import Connection
from app.memory import preferences
from app.scheduling.block_changes import BlockChange
from app.scheduling.models import GraphDecision, TriggerFinding
from app.scheduling.repair import moves, wording
from app.scheduling.repair.damage import Damage
from app.scheduling.triggers import Target
from app.tasks.models import Priority, Task
from app.tasks.schedule import urgency
from app.tasks.schedule.workload import Placer

HORIZON = timedelta(hours=24)
ROOM_SEARCH = timedelta(days=7)
PREVIEW_LASTS = timedelta(hours=1)
MAX_CANDIDATES = 3
BREATHER = timedelta(minutes=10)
LONGEST_EXPLANATION = 240

log = logging.getLogger(__name__)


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

    def drawbacks(self, span: Span) -> tuple[bool, bool]:
        """Whether another card offers it, and whether it may begin before this card is read."""
        return self.offered.overlaps(span), span.start < self.now + PREVIEW_LASTS

    def is_tight(self, span: Span) -> bool:
        return self.busy.overlaps(span.widened(BREATHER))

    def rate(self, span: Span) -> Dimensions:
        slack = self.deadline - span.end if self.deadline else timedelta.max
        risk = RiskLevel.MEDIUM if slack < timedelta(hours=4) else RiskLevel.LOW
        return Dimensions(
            capacity_fit=CapacityFit.TIGHT if self.is_tight(span) else CapacityFit.FIT,
            risk_level=RiskLevel.HIGH if slack < timedelta(hours=1) else risk,
        )


@dataclass(frozen=True)
class Selection:
    candidate: Candidate
    explanation: str
    selected_by: Literal["rules", "model"] = "rules"
    failure: str | None = None
    """Why the rules answered in a model's place."""


@dataclass(frozen=True)
class GraphResult:
    decision: GraphDecision
    finding: TriggerFinding
    explanation: str
    why_now: str = ""
    candidates: Sequence[Candidate] = ()
    selection: Selection | None = None


def run(actor: Actor, target: Target, connection: Connection | None = None) -> GraphResult:
    """With a `connection`, that model selects among the candidates."""
    task, finding = target.task, observe(actor, target)
    if finding is TriggerFinding.FINISHED and target.makeup_for:
        text = _(
            "“%(title)s” is marked finished. Reopen it under Tasks and tell me again, "
            "and I will look for a make-up block.",
            title=task.title,
        )
        return GraphResult(GraphDecision.CLOSE, finding, text)
    if finding:
        return GraphResult(GraphDecision.CLOSE, finding, finding.explanation)
    placer = Placer.of(actor, [task], clock.now() + HORIZON)
    search = build_context(actor, placer, task)
    found = [_candidate(target, search, span) for span in best_slots(search)]
    if not found:
        return _no_room(actor, task, search)
    passed_over = placer.why_not_sooner(task, found[0].span.start)
    why_now = sentences([_why_now(target, search), *passed_over], reader())
    if connection:
        chosen = select_by_model(actor, connection, target, why_now, search, found)
    else:
        chosen = select_by_rules(task.title, found)
    decision = GraphDecision.SELECT_CANDIDATE
    return GraphResult(
        decision, TriggerFinding.NEEDS_TIME, chosen.explanation, why_now, found, chosen
    )


def repair(actor: Actor, damage: Damage | None) -> GraphResult:
    """The same steps for a repair, whose context is its damage. The rules always select."""
    if damage is None:
        finding = TriggerFinding.NOTHING_TO_REPAIR
        return GraphResult(GraphDecision.CLOSE, finding, finding.explanation)
    least, why_now = moves.smallest(actor, damage), wording.why_now(damage)
    options = {"least": least.changes}
    if not least.changes and not least.stuck and (along := moves.with_deadline(actor, damage)):
        options = {"along": along, **options}
    found = [
        Candidate(
            candidate_id=name,
            candidate_type=CandidateType.REPAIR,
            summary=wording.summary(changes),
            changes=changes,
        )
        for name, changes in options.items()
    ]
    text = wording.explanation(damage, found[0].changes, least.stuck)
    if not damage.shifts and not least.changes:
        text = sentences([why_now, text], reader())
        return GraphResult(GraphDecision.NOTIFY_ONLY, TriggerFinding.NO_ROOM, text)
    decision, chosen = GraphDecision.SELECT_CANDIDATE, Selection(found[0], text)
    return GraphResult(decision, TriggerFinding.NEEDS_REPAIR, text, why_now, found, chosen)


def observe(actor: Actor, target: Target) -> TriggerFinding | None:
    """Why no time should be looked for, if there is a reason."""
    if (settled := target.why_settled(actor)) or target.makeup_for:
        return settled
    task = target.task
    if task.priority == Priority.IMPORTANT and urgency.outlook(actor).is_urgent(task):
        return None
    return None if task.priority == Priority.IMPORTANT_URGENT else TriggerFinding.NOT_URGENT


def build_context(actor: Actor, placer: Placer, task: Task) -> SlotSearch:
    now = placer.work.now
    return SlotSearch(
        now=now,
        sections=task.next_sitting,
        deadline=placer.work.due(task),
        profile=placer.profile,
        busy=placer.busy,
        room=placer.room(task) or Span(now, now),
        offered=Busy(each.span for each in sketches.pending(actor) if each.task_id != task.id),
    )


def first_room(placer: Placer, task: Task) -> Span | None:
    """The first slot that may be offered, looking `ROOM_SEARCH` ahead."""
    now = placer.work.now
    slots = placer.slots(task, task.next_sitting, Span(now, now + ROOM_SEARCH))
    return slots[0].span if slots else None


def best_slots(search: SlotSearch) -> list[Span]:
    """Best first. They lie in different parts of the day, or else as far apart as they can."""
    slots = search.profile.slots(search.sections, search.window, search.busy)
    if not slots and search.window.start == search.now:
        # A timer set for 08:00 fires a moment later, and 08:00 may be the only slot.
        this_minute = Span(search.now.replace(second=0, microsecond=0), search.window.end)
        slots = search.profile.slots(search.sections, this_minute, search.busy)
    best_of_each_period = [
        min((slot.span for slot in period), key=lambda s: (search.drawbacks(s), search.is_tight(s)))
        for _period, period in groupby(slots, key=lambda slot: slot.period)
    ]
    chosen: list[Span] = []
    for span in sorted(best_of_each_period, key=search.drawbacks):
        if len(chosen) < MAX_CANDIDATES and _gap(span, chosen) >= timedelta(0):
            chosen.append(span)
    while chosen and len(chosen) < MAX_CANDIDATES:
        furthest = max((slot.span for slot in slots), key=lambda span: _gap(span, chosen))
        if _gap(furthest, chosen) < timedelta(0):
            break
        chosen.append(furthest)
    return sorted(chosen, key=lambda span: (search.drawbacks(span), span))


def _gap(span: Span, others: Sequence[Span]) -> timedelta:
    """How far it is from the nearest of `others`; negative if they overlap."""
    gaps = (max(span.start - other.end, other.start - span.end) for other in others)
    return min(gaps, default=timedelta.max)


def _candidate(target: Target, search: SlotSearch, span: Span) -> Candidate:
    return Candidate(
        candidate_id=f"slot-{span.start:%Y%m%dT%H%MZ}",
        candidate_type=CandidateType.MAKEUP if target.makeup_for else CandidateType.ADD_TASK,
        summary=dates.span(span.start, span.end),
        changes=[BlockChange(task_id=target.task.id, start=span.start, end=span.end)],
        dimensions=search.rate(span),
    )


class ModelChoice(BaseModel):
    action: GraphDecision
    selected_candidate_id: str | None = None
    reason: str | None = None
    user_message_summary: str = ""
    ask_user_question: str | None = None


def select_by_rules(
    title: str, found: Sequence[Candidate], failure: str | None = None
) -> Selection:
    best = found[0]
    if len(found) == 1:
        text = _("“%(title)s” fits in one place: %(slot)s.")
    elif best.dimensions and best.dimensions.risk_level is RiskLevel.LOW:
        text = _("I suggest %(slot)s for “%(title)s”. It is soon, and leaves time to spare.")
    else:
        text = _("I suggest %(slot)s for “%(title)s”. The deadline is close behind it.")
    return Selection(best, text % {"title": title, "slot": best.summary}, failure=failure)


def select_by_model(
    actor: Actor,
    connection: Connection,
    target: Target,
    why_now: str,
    search: SlotSearch,
    found: Sequence[Candidate],
) -> Selection:
    """The rules answer if the model times out or makes no sense."""
    title, by_id = target.task.title, {each.candidate_id: each for each in found}
    drawbacks = "is also on offer for another task", "may have begun by the time the card is read"
    try:
        choice = port.ask(
            actor,
            connection,
            "select_candidate",
            "select_candidate",
            ModelChoice,
            check=lambda choice: _check_choice(choice, title, by_id),
            target=target,
            why_now=why_now,
            search=search,
            window=dates.span(search.window.start, search.window.end),
            warnings=[
                f"{each.candidate_id} {drawback}"
                for each in found
                for drawback in compress(drawbacks, search.drawbacks(each.span))
            ],
            choices=[each.model_dump(exclude={"changes"}) for each in found],
            longest=LONGEST_EXPLANATION,
        )
    except port.NoAnswer as failure:
        log.warning("the model selector failed: %s", failure)
        return select_by_rules(title, found, str(failure))
    chosen = by_id[choice.selected_candidate_id or ""]
    return Selection(chosen, choice.user_message_summary.strip(), "model")


def _check_choice(choice: ModelChoice, title: str, by_id: Mapping[str, Candidate]) -> None:
    if choice.action is not GraphDecision.SELECT_CANDIDATE:
        raise ValueError('there are candidates, so "action" must be "select_candidate"')
    if choice.selected_candidate_id not in by_id:
        raise ValueError('"selected_candidate_id" must be one of the candidates')
    text = choice.user_message_summary.strip()
    if not (0 < len(text) <= LONGEST_EXPLANATION and is_storable(text)):
        raise ValueError(f'"user_message_summary" must be 1 to {LONGEST_EXPLANATION} characters')
    summaries = [each.summary for each in by_id.values()]
    for quoted in (*summaries, title):
        text = text.replace(quoted, "…")
    said = times.scan(text, dates.local(clock.now()))
    if said.unread or not all(any(_is_in(s, when) for s in summaries) for when in said.times):
        raise ValueError('"user_message_summary" names a time that is in no candidate')


def _is_in(summary: str, when: When) -> bool:
    def shown(moment: time) -> bool:
        other_half = moment.replace(hour=moment.hour % NOON + NOON) if when.either_half else moment
        return f"{moment:%H:%M}" in summary or f"{other_half:%H:%M}" in summary

    on_the_day = when.day is None or dates.day(when.day) in summary
    return on_the_day and all(shown(moment) for moment in (when.clock, when.end_clock) if moment)


def _why_now(target: Target, search: SlotSearch) -> str:
    """It is stored and sent, so like every sentence here it never says "today"."""
    task = target.task
    if target.makeup_for:
        return _("Its block was not enough, so it needs another.")
    if task.deadline_at is None:
        return _("It is important and urgent, and not on your calendar yet.")
    deadline = dates.when(task.deadline_at)
    is_early = search.deadline and search.deadline - search.now > search.profile.urgent_lead
    if is_early and task.priority == Priority.IMPORTANT:
        return _("It is due %(deadline)s, with little free time before then.", deadline=deadline)
    return _("It is due %(deadline)s, and not on your calendar yet.", deadline=deadline)


def _no_room(actor: Actor, task: Task, search: SlotSearch) -> GraphResult:
    if task.deadline_at != search.window.end:
        text = _("“%(title)s” needs %(length)s, and the next 24 hours have no room.")
    elif search.window.end <= search.now:
        text = _("“%(title)s” was due %(deadline)s. Give it a new deadline?")
    else:
        text = _("“%(title)s” needs %(length)s, and there is no room before %(deadline)s.")
    length = dates.length(search.sections * search.profile.section)
    text %= {"title": task.title, "length": length, "deadline": dates.when(search.window.end)}
    if in_the_way := _preferences_in_the_way(actor, search):
        text = _(
            "%(no_room)s There would be, but you asked me to keep that time free: "
            "“%(preferences)s”.",
            no_room=text,
            preferences=_("”, “").join(in_the_way),
        )
    placer = Placer.of(actor, [task], search.now + ROOM_SEARCH)
    later = first_room(placer, task)
    text = sentences([text, *placer.why_not_sooner(task, later.start if later else None)], reader())
    if later:
        text = _(
            "%(no_room)s The first free time is %(slot)s, and I will offer it a day ahead.",
            no_room=text,
            slot=dates.span(later.start, later.end),
        )
    is_overdue = search.deadline and search.deadline <= search.now
    finding = TriggerFinding.OVERDUE if is_overdue else TriggerFinding.NO_ROOM
    return GraphResult(GraphDecision.NOTIFY_ONLY, finding, text)


def _preferences_in_the_way(actor: Actor, search: SlotSearch) -> list[str]:
    """The words of each preference that rules out a slot which is otherwise free."""

    def slots(*kept_free: KeptFree) -> list[Slot]:
        profile = replace(search.profile, kept_free=kept_free)
        return profile.slots(search.sections, search.window, search.busy)

    ids = {kept.preference_id for kept in search.profile.kept_free if slots(kept) != slots()}
    return [known.text for known in preferences.listed(actor) if known.id in ids] if ids else []
