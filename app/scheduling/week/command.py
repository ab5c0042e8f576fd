"""The command behind a week plan."""

from app.accounts.actor import Actor
from app.agenda.sketches import CalendarCommand, Sketch
from app.agenda.wording import listed, week_link
from app.core import dates
from app.core.errors import Refusal
from app.core.i18n import _, ngettext
from app.proposals.models import Proposal, Status
from app.proposals.offers import Fact, Link, ShownCommand, Summary
from app.scheduling import rearranging, triggers
from app.scheduling.models import TriggerStatus
from app.scheduling.rearranging import Rearranged
from app.scheduling.shapes import Change, Changes
from app.scheduling.targets import Target
from app.scheduling.week import picture
from app.scheduling.week.findings import Findings

MOST_FACTS = 20
"""Of each kind, in a summary. The card on the web lists them all."""


class PlanWeek(ShownCommand[Changes, Rearranged], CalendarCommand[Changes, Rearranged]):
    name = "plan_week"
    args_type = Changes
    result_type = Rearranged
    personal = True
    card = "scheduling/_week_plan.html"
    editor = "tune.show"

    @property
    def label(self) -> str:
        return _("Week plan")

    def check(self, actor: Actor, args: Changes, proposal: Proposal) -> None:
        rearranging.check(actor, args.changes, proposal)

    def apply(self, actor: Actor, args: Changes, proposal: Proposal) -> Rearranged:
        done = rearranging.apply(actor, args.changes, proposal)
        for task_id in {change.subject_id for change in args.changes}:
            trigger = triggers.open_for(task_id)
            has_card = trigger and trigger.status is not TriggerStatus.PENDING
            if trigger and has_card and (finding := Target.of(trigger).why_settled(actor)):
                triggers.close(trigger, finding)
        return done

    def undo(self, actor: Actor, result: Rearranged) -> None:
        result.undo.undo(actor)

    def moved(self, proposal: Proposal) -> None:
        super().moved(proposal)
        if proposal.status in (Status.APPLIED, Status.REJECTED):
            triggers.note_plan_answered(proposal.conversation_id)

    def places(self, args: Changes) -> set[str]:
        return {change.subject_id for change in args.changes if change.op == "add"}

    def without(self, args: Changes, task_ids: set[str]) -> Changes | None:
        dropped = [change for change in args.changes if change.subject_id in task_ids]
        left = [change for change in args.changes if change.subject_id not in task_ids]
        # Other blocks may be counting on the room that a move or a removal makes.
        stands_alone = left and all(change.op == "add" for change in dropped)
        return Changes(changes=left) if stands_alone else None

    def sketch(self, actor: Actor, args: Changes, proposal: Proposal) -> list[Sketch]:
        return rearranging.sketch(args.changes, self.findings(proposal), proposal)

    def can_edit(self, proposal: Proposal) -> bool:
        return bool(rearranging.placed(Changes.model_validate(proposal.args).changes))

    def describe(self, actor: Actor, args: Changes, proposal: Proposal) -> Summary:
        found, warning = self.findings(proposal), None
        if proposal.waits_on(actor):
            try:
                self.check(actor, args, proposal)
            except Refusal as refusal:
                warning = refusal.message
        misfits = [
            Fact(_("“%(title)s” does not fit.", title=fact.label), fact.value)
            for fact in found.misfits
        ]
        facts = [*_first(self.lines(args, proposal)), *_first(misfits)]
        return Summary(self.label, _counted(args), facts, found.caveat, warning)

    def ask(self, actor: Actor, args: Changes) -> str:
        return _("Here is a plan: %(changes)s. Shall I apply it?", changes=_counted(args))

    def told(self, actor: Actor, args: Changes, result: Rearranged) -> str:
        return _("The plan is on your calendar: %(changes)s.", changes=_counted(args))

    def link(self, actor: Actor, args: Changes, result: Rearranged) -> Link:
        return week_link(min(change.start for change in args.changes))

    def findings(self, proposal: Proposal) -> Findings:
        return Findings.model_validate(proposal.seen)

    def lines(self, args: Changes, proposal: Proposal) -> list[Fact]:
        found = self.findings(proposal)
        return [_line(each, found) for each in sorted(args.changes, key=lambda each: each.span)]

    def picture(self, args: Changes, proposal: Proposal) -> picture.Picture:
        return picture.draw(args.changes, self.findings(proposal))


PLAN_WEEK = PlanWeek()


def _line(change: Change, found: Findings) -> Fact:
    origin = found.origin(change)
    after = _("Off the calendar") if change.op == "remove" else dates.span(change.start, change.end)
    before = dates.span(origin.start, origin.end) if origin else None
    return Fact(found.tasks[change.subject_id].title, after, before)


def _first(facts: list[Fact]) -> list[Fact]:
    more = len(facts) - MOST_FACTS
    rest = [Fact("…", _("and %(more)d more", more=more))] if more > 0 else []
    return facts[:MOST_FACTS] + rest


def _counted(args: Changes) -> str:
    ops, parts = [change.op for change in args.changes], []
    if added := ops.count("add"):
        parts.append(ngettext("%(num)d new block", "%(num)d new blocks", added))
    if moved := ops.count("move"):
        parts.append(ngettext("%(num)d block moved", "%(num)d blocks moved", moved))
    if removed := ops.count("remove"):
        parts.append(ngettext("%(num)d block removed", "%(num)d blocks removed", removed))
    return listed(parts)
