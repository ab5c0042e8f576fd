"""The scheduling graph: BuildContext → Observe → GenerateCandidates → SelectAndExplain.

It only reads, so a dry run is this and nothing more. `outcomes` adds CreatePreview.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from app.accounts.actor import Actor
from app.agenda import sketches
from app.agenda.day import KeptFree, Slot
from app.agenda.spans import Busy, Span
from app.core import clock, dates
from app.core.i18n import _, reader
from app.language.languages import sentences
from app.llm.connections import Connection
from app.memory import preferences
from app.scheduling import candidates
from app.scheduling.block_changes import BlockChange
from app.scheduling.candidates import HORIZON, Candidate, CandidateType, Selection, SlotSearch
from app.scheduling.models import Finding, GraphDecision
from app.scheduling.repair import moves, wording
from app.scheduling.repair.damage import Damage
from app.scheduling.targets import Target
from app.tasks.models import Priority, Task
from app.tasks.schedule import urgency
from app.tasks.schedule.workload import Placer

ROOM_SEARCH = timedelta(days=7)


@dataclass(frozen=True)
class GraphResult:
    decision: GraphDecision
    finding: Finding
    explanation: str
    why_now: str = ""
    candidates: Sequence[Candidate] = ()
    selection: Selection | None = None


def run(actor: Actor, target: Target, connection: Connection | None = None) -> GraphResult:
    """With a `connection`, that model selects among the candidates."""
    task, finding = target.task, observe(actor, target)
    if finding is Finding.FINISHED and target.makeup_for:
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
    found = [_candidate(target, search, span) for span in candidates.generate(search)]
    if not found:
        return _no_room(actor, task, search)
    passed_over = placer.why_not_sooner(task, found[0].span.start)
    why_now = sentences([_why_now(target, search), *passed_over], reader())
    if connection:
        chosen = candidates.select_by_model(actor, connection, target, why_now, search, found)
    else:
        chosen = candidates.select_by_rules(task.title, found)
    decision = GraphDecision.SELECT_CANDIDATE
    return GraphResult(decision, Finding.NEEDS_TIME, chosen.explanation, why_now, found, chosen)


def repair(actor: Actor, damage: Damage | None) -> GraphResult:
    """The same steps for a repair, whose context is its damage. The rules always select."""
    if damage is None:
        finding = Finding.NOTHING_TO_REPAIR
        return GraphResult(GraphDecision.CLOSE, finding, finding.explanation)
    least, why_now = moves.smallest(actor, damage), wording.why_now(damage)
    options = {"least": least.changes}
    if not least.changes and not least.stuck and (along := moves.along(actor, damage)):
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
        return GraphResult(GraphDecision.NOTIFY_ONLY, Finding.NO_ROOM, text)
    decision, chosen = GraphDecision.SELECT_CANDIDATE, Selection(found[0], text)
    return GraphResult(decision, Finding.NEEDS_REPAIR, text, why_now, found, chosen)


def observe(actor: Actor, target: Target) -> Finding | None:
    """Why no time should be looked for, if there is a reason."""
    if (settled := target.why_settled(actor)) or target.makeup_for:
        return settled
    task = target.task
    has_turned_urgent = task.priority == Priority.IMPORTANT and urgency.outlook(actor).is_urgent(
        task
    )
    return (
        None
        if has_turned_urgent or task.priority == Priority.IMPORTANT_URGENT
        else Finding.NOT_URGENT
    )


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


def _candidate(target: Target, search: SlotSearch, span: Span) -> Candidate:
    return Candidate(
        candidate_id=f"slot-{span.start:%Y%m%dT%H%MZ}",
        candidate_type=CandidateType.MAKEUP if target.makeup_for else CandidateType.ADD_TASK,
        summary=dates.span(span.start, span.end),
        changes=[BlockChange(task_id=target.task.id, start=span.start, end=span.end)],
        dimensions=search.rate(span),
    )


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
    finding = Finding.OVERDUE if is_overdue else Finding.NO_ROOM
    return GraphResult(GraphDecision.NOTIFY_ONLY, finding, text)


def _preferences_in_the_way(actor: Actor, search: SlotSearch) -> list[str]:
    """The words of each preference that rules out a slot which is otherwise free."""

    def slots(*kept_free: KeptFree) -> list[Slot]:
        profile = replace(search.profile, kept_free=kept_free)
        return profile.slots(search.sections, search.window, search.busy)

    ids = {kept.preference_id for kept in search.profile.kept_free if slots(kept) != slots()}
    return [known.text for known in preferences.listed(actor) if known.id in ids] if ids else []
