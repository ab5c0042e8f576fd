"""The command behind a week plan, and what its card shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from app.accounts.actor import Actor
from app.agenda.sketches import CalendarCommand, Sketch
from app.agenda.spans import Span
from app.agenda.wording import listed, week_link
from app.core import dates
from app.core.errors import refusal_from
from app.core.i18n import _, ngettext, reader
from app.language.languages import sentences
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import CardLink, Fact, ShownCommand, Summary
from app.scheduling import block_changes, triggers
from app.scheduling.block_changes import (
    BlockChange,
    BlockChanges,
    ChangedBlocks,
    SeenBlocks,
    placed,
)
from app.scheduling.models import TriggerStatus
from app.scheduling.triggers import Target
from app.scheduling.week.board import Reason, Unplaced
from app.tasks.wording import either

MOST_NAMED = 10
USUAL_HOURS = (8, 18)
USUAL_DAYS = 7
TICK_HOURS = 4
MOST_FACTS = 20
"""Of each kind, in a summary. The card on the web lists them all."""


class Findings(SeenBlocks):
    """What a plan was made from and what it left out, kept so that its card outlives the rows."""

    window: Span
    busy: list[Span]
    """Everything on the calendar but the blocks of `tasks`."""
    unplaced: list[Unplaced]
    preferences: dict[str, str]
    """The words of those that are in the way, by id."""
    proved: bool
    undated: tuple[str, ...] = ()
    """The titles of tasks with no deadline that the spare time did not hold."""
    section: timedelta = timedelta(hours=1)
    shares: tuple[str, ...] = ()
    """The tasks that are due after the window, and get only its part of their work."""
    habits_short: tuple[Unplaced, ...] = ()
    """One for each week in which a habit has fewer blocks than it should."""
    held_back: tuple[str, ...] = ()
    """The titles of tasks that wait for work which outlasts the window."""
    held_back_ids: tuple[str, ...] = ()
    """So that erasing one of those tasks finds this card."""
    due_later: tuple[str, ...] = ()
    """Those of `unplaced` whose deadline is after the window."""
    days_off: str = ""
    kept_free: tuple[Span, ...] = ()
    first_ids: tuple[str, ...] = ()
    """This and `kept_free` are what the person wished, which a later wish adds to."""

    @property
    def remarks(self) -> list[str]:
        """What the plan passed over, besides tasks that miss their deadline."""
        said = [self._gave_way(each) for each in self.habits_short]
        if self.shares:
            text = _("Due later, so planned only in part: %(names)s.")
            said.append(text % {"names": named([self.tasks[id].title for id in self.shares])})
        if self.held_back:
            said.append(_("Still waiting for other work: %(names)s.", names=named(self.held_back)))
        if self.undated:
            said.append(_("No spare time is left for %(names)s.", names=named(self.undated)))
        return [*said, self.days_off] if self.days_off else said

    def _gave_way(self, short: Unplaced) -> str:
        habit = self.tasks[short.job_id]
        times = -(-short.short // habit.sections)
        if short.reason is Reason.CROWDED:
            return ngettext(
                "The habit “%(title)s” gave way %(num)d time to work that comes first.",
                "The habit “%(title)s” gave way %(num)d times to work that comes first.",
                times,
                title=habit.title,
            )
        return ngettext(
            "The habit “%(title)s” is %(num)d time short: its hours are taken.",
            "The habit “%(title)s” is %(num)d times short: its hours are taken.",
            times,
            title=habit.title,
        )

    @property
    def misfits(self) -> list[Fact]:
        return [Fact(self.tasks[each.job_id].title, self.explain(each)) for each in self.unplaced]

    @property
    def caveat(self) -> str | None:
        if self.proved:
            return None
        return _("This is the best plan that I found in the time. It is not proved best.")

    def explain(self, unplaced: Unplaced) -> str:
        why, ways = _why(unplaced.reason), self._remedies(unplaced)
        if unplaced.job_id in self.due_later:
            later = _("It is due after these days, so a later plan may still find the time.")
            why = sentences([why, later], reader())
        if unplaced.short:
            length = dates.length(unplaced.short * self.section)
            lacks = _("%(length)s of it found no time.", length=length)
            why = sentences([lacks, why], reader())
        if not ways:
            return why
        return _("%(why)s To make room: %(ways)s.", why=why, ways=either(ways))

    def _remedies(self, unplaced: Unplaced) -> list[str]:
        ways = []
        if unplaced.later_deadline:
            when = dates.when(unplaced.later_deadline)
            ways.append(_("move its deadline to %(when)s", when=when))
        if fewer := unplaced.fewer_sections:
            ways.append(_("cut it to %(length)s", length=dates.length(fewer * self.section)))
        if unplaced.short and unplaced.job_id not in self.shares:
            length = dates.length(unplaced.short * self.section)
            ways.append(_("cut it by %(length)s", length=length))
        if unplaced.split:
            ways.append(_("let it be split"))
        if unplaced.daily_limit:
            ways.append(_("raise the daily limit to %(limit)d", limit=unplaced.daily_limit))
        if words := [self.preferences[id] for id in unplaced.preference_ids]:
            ways.append(_("drop the preference %(names)s", names=_quoted(words)))
        if titles := [self.tasks[id].title for id in unplaced.in_the_way]:
            ways.append(_("put off %(names)s", names=_quoted(titles)))
        return ways


def named(titles: Sequence[str]) -> str:
    names, more = _quoted(list(titles[:MOST_NAMED])), len(titles) - MOST_NAMED
    return listed([names, _("and %(more)d more", more=more)]) if more > 0 else names


def _quoted(names: list[str]) -> str:
    return listed([f"“{name}”" for name in names])


def _why(reason: Reason) -> str:
    return {
        Reason.OVERDUE: _("Its deadline has passed."),
        Reason.TOO_LONG: _("No part of your day is long enough for it."),
        Reason.NO_FREE_TIME: _("No free stretch is long enough in time."),
        Reason.PREFERENCE: _("A preference rules out the free time."),
        Reason.BUFFER: _("The free time is too short once your buffer is kept."),
        Reason.DAILY_LIMIT: _("It would go over your daily limit."),
        Reason.ORDER: _("The work before or after it leaves it no room."),
        Reason.CROWDED: _("Other tasks take the free time."),
    }[reason]


@dataclass(frozen=True)
class PictureBox:
    kind: str
    label: str
    column: int
    top: float
    height: float


@dataclass(frozen=True)
class WeekPicture:
    """The two small weeks on the card, before and after. Measures are percentages."""

    days: list[date]
    ticks: list[tuple[int, float]]
    """An hour, and how far down it is."""
    before: list[PictureBox]
    after: list[PictureBox]


def draw(changes: Sequence[BlockChange], found: Findings) -> WeekPicture:
    leaving = {change.event_id for change in changes}
    busy = [("busy", "", span) for span in found.busy]
    before = [
        ("leaving" if event_id in leaving else "kept", task.title, span)
        for task in found.tasks.values()
        for event_id, span in task.blocks.items()
    ]
    changed = [("new", found.tasks[each.subject_id].title, each.span) for each in placed(changes)]
    changed += [each for each in before if each[0] == "leaving"]
    after = [each for each in (*before, *changed) if each[0] != "leaving"]

    first_day = _day(found.window.start)
    usual = (first_day + timedelta(n) for n in range(min(found.window.length.days, USUAL_DAYS)))
    days = sorted({*usual, *(_day(span.start) for *_rest, span in changed)})
    work = [span for *_rest, span in (*before, *changed) if _day(span.start) in days]
    hours = [_hour(moment, _day(span.start)) for span in work for moment in (span.start, span.end)]
    first, last = min(*USUAL_HOURS, *hours), min(max(*USUAL_HOURS, *hours), 24)

    def down(hour: float) -> float:
        return round(100 * (min(max(hour, first), last) - first) / (last - first), 2)

    def boxes(things: Sequence[tuple[str, str, Span]]) -> list[PictureBox]:
        drawn = []
        for kind, label, span in (*busy, *things):
            for column, day in enumerate(days):
                top, bottom = down(_hour(span.start, day)), down(_hour(span.end, day))
                if top < bottom:
                    drawn.append(PictureBox(kind, label, column, top, round(bottom - top, 2)))
        return drawn

    ticks = [(hour, down(hour)) for hour in range(0, 24, TICK_HOURS) if first <= hour < last]
    return WeekPicture(days, ticks, boxes(before), boxes(after))


def _day(moment: datetime) -> date:
    return dates.local(moment).date()


def _hour(moment: datetime, day: date) -> float:
    """On the wall clock, counted from the start of `day`."""
    wall = dates.local(moment)
    return 24 * (wall.date() - day).days + wall.hour + wall.minute / 60


class PlanWeek(
    ShownCommand[BlockChanges, ChangedBlocks], CalendarCommand[BlockChanges, ChangedBlocks]
):
    name = "plan_week"
    args_type = BlockChanges
    result_type = ChangedBlocks
    personal = True
    card = "scheduling/_week_plan.html"
    editor = "tune.show"

    @property
    def label(self) -> str:
        return _("Week plan")

    @property
    def edit_label(self) -> str:
        return _("Fine-tune")

    def check(self, actor: Actor, args: BlockChanges, proposal: Proposal) -> None:
        block_changes.check(actor, args.changes, proposal)

    def apply(self, actor: Actor, args: BlockChanges, proposal: Proposal) -> ChangedBlocks:
        done = block_changes.apply(actor, args.changes, proposal)
        for trigger in triggers.open_triggers(
            actor, {each.subject_id for each in args.changes}
        ).values():
            has_card = trigger.status is not TriggerStatus.PENDING
            if has_card and (finding := Target.of(trigger).why_settled(actor)):
                triggers.close(trigger, finding)
        return done

    def undo(self, actor: Actor, result: ChangedBlocks) -> None:
        result.undo.undo(actor)

    def moved(self, proposal: Proposal) -> None:
        super().moved(proposal)
        if proposal.status in (ProposalStatus.APPLIED, ProposalStatus.REJECTED):
            triggers.note_plan_answered(proposal.conversation_id)

    def places(self, args: BlockChanges) -> set[str]:
        return {change.subject_id for change in args.changes if change.op == "add"}

    def without(self, args: BlockChanges, task_ids: set[str]) -> BlockChanges | None:
        dropped = [change for change in args.changes if change.subject_id in task_ids]
        left = [change for change in args.changes if change.subject_id not in task_ids]
        # Other blocks may be counting on the room that a move or a removal makes.
        stands_alone = left and all(change.op == "add" for change in dropped)
        return BlockChanges(changes=left) if stands_alone else None

    def sketch(self, actor: Actor, args: BlockChanges, proposal: Proposal) -> list[Sketch]:
        return block_changes.sketch(args.changes, self.findings(proposal), proposal)

    def can_edit(self, proposal: Proposal) -> bool:
        return bool(block_changes.placed(BlockChanges.model_validate(proposal.args).changes))

    def describe(self, actor: Actor, args: BlockChanges, proposal: Proposal) -> Summary:
        found, waits = self.findings(proposal), proposal.waits_on(actor)
        refusal = refusal_from(lambda: self.check(actor, args, proposal)) if waits else None
        warning = refusal.message if refusal else None
        misfits = [
            Fact(_("“%(title)s” does not fit.", title=fact.label), fact.value)
            for fact in found.misfits
        ]
        facts = [*_first(self.lines(args, proposal)), *_first(misfits)]
        return Summary(self.label, _counted(args), facts, found.caveat, warning)

    def ask(self, actor: Actor, args: BlockChanges) -> str:
        return _("Here is a plan: %(changes)s. Shall I apply it?", changes=_counted(args))

    def told(self, actor: Actor, args: BlockChanges, result: ChangedBlocks) -> str:
        return _("The plan is on your calendar: %(changes)s.", changes=_counted(args))

    def link(self, actor: Actor, args: BlockChanges, result: ChangedBlocks) -> CardLink:
        return week_link(min(change.start for change in args.changes))

    def findings(self, proposal: Proposal) -> Findings:
        return Findings.model_validate(proposal.seen)

    def lines(self, args: BlockChanges, proposal: Proposal) -> list[Fact]:
        in_order = sorted(args.changes, key=lambda each: each.span)
        return block_changes.facts(in_order, self.findings(proposal))

    def picture(self, args: BlockChanges, proposal: Proposal) -> WeekPicture:
        return draw(args.changes, self.findings(proposal))


PLAN_WEEK = PlanWeek()


def _first(facts: list[Fact]) -> list[Fact]:
    more = len(facts) - MOST_FACTS
    rest = [Fact("…", _("and %(more)d more", more=more))] if more > 0 else []
    return facts[:MOST_FACTS] + rest


def _counted(args: BlockChanges) -> str:
    ops, parts = [change.op for change in args.changes], []
    if added := ops.count("add"):
        parts.append(ngettext("%(num)d new block", "%(num)d new blocks", added))
    if moved := ops.count("move"):
        parts.append(ngettext("%(num)d block moved", "%(num)d blocks moved", moved))
    if removed := ops.count("remove"):
        parts.append(ngettext("%(num)d block removed", "%(num)d blocks removed", removed))
    return listed(parts)
