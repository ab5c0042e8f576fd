"""The scheduling graph: BuildContext → Observe → GenerateCandidates → SelectAndExplain.

It only reads, so a dry run is this and nothing more. `outcomes` adds CreatePreview.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from app.accounts.actor import Actor
from app.agenda import sketches
from app.agenda.day import KeptFree, Slot
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Busy, Span
from app.core import clock, dates
from app.core.i18n import _, reader
from app.language.languages import sentences
from app.memory import preferences
from app.scheduling import candidates
from app.scheduling.block_changes import BlockChange
from app.scheduling.candidates import (
    PREVIEW_LASTS,
    Candidate,
    CandidateSummary,
    CandidateType,
    Dimensions,
    RatedSlot,
    Selection,
    Selector,
    SelectorQuestion,
    SlotSearch,
)
from app.scheduling.models import Finding, GraphDecision
from app.scheduling.repair import moves
from app.scheduling.repair import wording as repair_wording
from app.scheduling.repair.damage import Damage
from app.scheduling.targets import Target
from app.tasks.models import Priority, Task
from app.tasks.schedule import urgency
from app.tasks.schedule.workload import Placer

ROOM_SEARCH = timedelta(days=7)


def why_now_text(target: Target, *, short_of_time: bool) -> str:
    task = target.task
    if target.makeup_for:
        return _("Its block was not enough, so it needs another.")
    if task.deadline_at is None:
        return _("It is important and urgent, and not on your calendar yet.")
    deadline = dates.when(task.deadline_at)
    if short_of_time and task.priority == Priority.IMPORTANT:
        return _("It is due %(deadline)s, with little free time before then.", deadline=deadline)
    return _("It is due %(deadline)s, and not on your calendar yet.", deadline=deadline)


def no_room_text(
    target: Target, now: datetime, section: timedelta, *, deadline_is_the_limit: bool
) -> str:
    task = target.task
    values = {"title": task.title, "length": dates.length(task.next_sitting * section)}
    if task.deadline_at is None or not deadline_is_the_limit:
        return _("“%(title)s” needs %(length)s, and the next 24 hours have no room.", **values)
    values["deadline"] = dates.when(task.deadline_at)
    if task.deadline_at <= now:
        return _("“%(title)s” was due %(deadline)s. Give it a new deadline?", **values)
    return _("“%(title)s” needs %(length)s, and there is no room before %(deadline)s.", **values)


def kept_free_text(no_room: str, preferences: list[str]) -> str:
    return _(
        "%(no_room)s There would be, but you asked me to keep that time free: “%(preferences)s”.",
        no_room=no_room,
        preferences=_("”, “").join(preferences),
    )


def room_later(no_room: str, slot: Span) -> str:
    return _(
        "%(no_room)s The first free time is %(slot)s, and I will offer it a day ahead.",
        no_room=no_room,
        slot=dates.span(slot.start, slot.end),
    )


def which_block(blocks: Sequence[Occurrence], *, again: bool = False) -> str:
    if len(blocks) == 1:
        question = _("Is this the block that you did not finish?")
    elif again:
        question = _("I still cannot tell which. Give me its number, its name or its time.")
    else:
        question = _("Which block did you not finish?")
    listed = [
        f"{number}. {block.title} · {dates.span(block.start, block.end)}"
        for number, block in enumerate(blocks, 1)
    ]
    way_out = [_("Say “never mind” to leave this.")] if again else []
    return "\n\n".join([question, "\n".join(listed), *way_out])


def no_block() -> str:
    return _(
        "No task's block from the last seven days is waiting to be finished. "
        "Tell me what is left to do and by when, and I will make it a task."
    )


def not_a_block(event: Occurrence) -> str:
    return _(
        "“%(title)s” is an event with no task, so it has no make-up block. "
        "I can add a task for what is left, or another event at a time you name.",
        title=event.title,
    )


def marked_finished(title: str) -> str:
    return _(
        "“%(title)s” is marked finished. Reopen it under Tasks and tell me again, "
        "and I will look for a make-up block.",
        title=title,
    )


def closed(finding: Finding) -> str:
    return {
        Finding.FINISHED: _("This task has been finished, so it needs no time."),
        Finding.DELETED: _("This task has been deleted or is no longer yours."),
        Finding.PLACED: _("This task is already on your calendar."),
        Finding.NOT_URGENT: _("This task is not both important and urgent at present."),
        Finding.CHANGED: _("The task's deadline or length has changed since this was suggested."),
        Finding.NOTHING_TO_REPAIR: _("This has been sorted out, so nothing needs to move."),
        Finding.PLANS_CHANGED: _("Your plans have changed since this was suggested."),
    }[finding]


@dataclass(frozen=True)
class Context:
    target: Target
    settled: Finding | None
    pressing: bool
    request: SlotSearch
    placer: Placer


@dataclass(frozen=True)
class GraphResult:
    decision: GraphDecision
    finding: Finding
    explanation: str
    why_now: str = ""
    candidates: tuple[Candidate, ...] = ()
    selection: Selection | None = None

    @property
    def selected(self) -> Candidate | None:
        chosen = self.selection and self.selection.answer.candidate_id
        return next((c for c in self.candidates if c.candidate_id == chosen), None)


def run(actor: Actor, target: Target, selector: Selector | None = None) -> GraphResult:
    context = build_context(actor, target)
    finding = observe(context)
    if finding is Finding.FINISHED and target.makeup_for:
        return GraphResult(GraphDecision.CLOSE, finding, marked_finished(target.task.title))
    if finding not in (Finding.NEEDS_TIME, Finding.OVERDUE):
        return GraphResult(GraphDecision.CLOSE, finding, closed(finding))
    options = candidates.generate(context.request)
    if not options:
        return _no_room(actor, context, finding)
    return select_and_explain(context, [_candidate(target, option) for option in options], selector)


def repair(actor: Actor, damage: Damage | None) -> GraphResult:
    """The same steps for a repair, whose context is its damage. The rules always select."""
    if damage is None:
        finding = Finding.NOTHING_TO_REPAIR
        return GraphResult(GraphDecision.CLOSE, finding, closed(finding))
    least, why_now = moves.smallest(actor, damage), repair_wording.why_now(damage)
    options = {"least": least.changes}
    if not least.changes and not least.stuck and (along := moves.along(actor, damage)):
        options = {"along": along, **options}
    chosen = next(iter(options))
    explanation = repair_wording.explanation(damage, options[chosen], least.stuck)
    if not damage.shifts and not least.changes:
        text = sentences([why_now, explanation], reader())
        return GraphResult(GraphDecision.NOTIFY_ONLY, Finding.NO_ROOM, text)
    found = tuple(
        Candidate(
            candidate_id=name,
            candidate_type=CandidateType.REPAIR,
            summary=repair_wording.summary(changes),
            changes=changes,
        )
        for name, changes in options.items()
    )
    picked = Selection(candidates.SelectorAnswer(chosen, explanation), candidates.RuleSelector.name)
    return GraphResult(
        GraphDecision.SELECT_CANDIDATE, Finding.NEEDS_REPAIR, explanation, why_now, found, picked
    )


def build_context(actor: Actor, target: Target) -> Context:
    task = target.task
    placer = Placer.of(actor, [task], clock.now() + ROOM_SEARCH)
    now = placer.work.now
    request = SlotSearch(
        now=now,
        sections=task.next_sitting,
        deadline=placer.work.due(task),
        profile=placer.profile,
        busy=placer.busy,
        room=placer.room(task) or Span(now, now),
        offered=Busy(
            sketch.span for sketch in sketches.pending(actor) if sketch.task_id != task.id
        ),
    )
    pressing = bool(target.makeup_for) or is_pressing(actor, task)
    return Context(target, target.why_settled(actor), pressing, request, placer)


def is_pressing(actor: Actor, task: Task) -> bool:
    if task.priority == Priority.IMPORTANT:
        return urgency.outlook(actor).is_urgent(task)
    return task.priority == Priority.IMPORTANT_URGENT


def observe(context: Context) -> Finding:
    if context.settled:
        return context.settled
    if not context.pressing:
        return Finding.NOT_URGENT
    deadline = context.request.deadline
    return Finding.OVERDUE if deadline and deadline <= context.request.now else Finding.NEEDS_TIME


def select_and_explain(
    context: Context, found: list[Candidate], selector: Selector | None
) -> GraphResult:
    target, request = context.target, context.request
    early = bool(request.deadline and request.deadline - request.now > request.profile.urgent_lead)
    passed_over = context.placer.why_not_sooner(target.task, found[0].span.start)
    why_now = sentences([why_now_text(target, short_of_time=early), *passed_over], reader())
    choices = tuple(
        CandidateSummary(c.candidate_id, c.candidate_type, c.summary, c.dimensions)
        for c in found
        if c.dimensions
    )
    searched = dates.span(request.window.start, request.window.end)
    question = SelectorQuestion(
        trigger_type=target.trigger_type,
        task_title=target.task.title,
        why_now=why_now,
        choices=choices,
        time_window=searched,
        before="a block was left unfinished" if target.makeup_for else "the task has no block",
        after=f"one new block of {request.sections} section(s); nothing else moves",
        missing_info=() if request.deadline else ("deadline",),
        warnings=tuple(_warnings(request, found)),
    )
    chosen = candidates.select(question, selector)
    return GraphResult(
        GraphDecision.SELECT_CANDIDATE,
        Finding.NEEDS_TIME,
        chosen.answer.explanation,
        why_now,
        tuple(found),
        chosen,
    )


def _warnings(request: SlotSearch, found: list[Candidate]) -> Iterator[str]:
    """What the ranking held against a candidate, which its two dimensions do not show."""
    for one in found:
        if request.offered.overlaps(one.span):
            yield f"{one.candidate_id} is also on offer for another task"
        if one.span.start < request.now + PREVIEW_LASTS:
            yield f"{one.candidate_id} may have begun by the time the card is read"


def _no_room(actor: Actor, context: Context, finding: Finding) -> GraphResult:
    request, task = context.request, context.target.task
    text = no_room_text(
        context.target,
        request.now,
        context.placer.profile.section,
        deadline_is_the_limit=request.window.end == task.deadline_at,
    )
    if in_the_way := _preferences_in_the_way(actor, request):
        text = kept_free_text(text, in_the_way)
    later = first_room(context.placer, task)
    text = sentences(
        [text, *context.placer.why_not_sooner(task, later.start if later else None)], reader()
    )
    if later:
        text = room_later(text, later)
    return GraphResult(
        GraphDecision.NOTIFY_ONLY, finding if finding is Finding.OVERDUE else Finding.NO_ROOM, text
    )


def _preferences_in_the_way(actor: Actor, request: SlotSearch) -> list[str]:
    """The words of each preference that rules out a slot which is otherwise free."""

    def slots(*kept_free: KeptFree) -> list[Slot]:
        profile = replace(request.profile, kept_free=kept_free)
        return profile.slots(request.sections, request.window, request.busy)

    ids = {kept.preference_id for kept in request.profile.kept_free if slots(kept) != slots()}
    return [known.text for known in preferences.listed(actor) if known.id in ids] if ids else []


def first_room(placer: Placer, task: Task) -> Span | None:
    """The first slot that may be offered, looking `ROOM_SEARCH` ahead."""
    now = placer.work.now
    slots = placer.slots(task, task.next_sitting, Span(now, now + ROOM_SEARCH))
    return slots[0].span if slots else None


def _candidate(target: Target, option: RatedSlot) -> Candidate:
    start, end = option.span.start, option.span.end
    return Candidate(
        candidate_id=f"slot-{start:%Y%m%dT%H%MZ}",
        candidate_type=CandidateType.MAKEUP if target.makeup_for else CandidateType.ADD_TASK,
        summary=dates.span(start, end),
        changes=[BlockChange(task_id=target.task.id, start=start, end=end)],
        dimensions=Dimensions(capacity_fit=option.capacity_fit, risk_level=option.risk_level),
    )
