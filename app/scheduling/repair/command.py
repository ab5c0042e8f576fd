"""The command behind a repair: move deadlines and blocks, all or nothing."""

from pydantic import BaseModel, Field

from app.accounts.actor import Actor
from app.agenda import changes
from app.agenda.sketches import CalendarCommand, Sketch
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.rewind import Snapshot, Step
from app.scheduling import placing, rearranging, wording
from app.scheduling.models import Finding
from app.scheduling.rearranging import Seen
from app.scheduling.repair import damage
from app.scheduling.repair.damage import Damage
from app.scheduling.shapes import Change, Changes
from app.story import ties
from app.tasks import records
from app.tasks.events.undo import CalendarChange
from app.tasks.models import Task


class Moves(Changes):
    changes: list[Change] = Field(max_length=1000)
    """The deadlines are the trigger's, so an edit cannot change them."""


class Undo(CalendarChange):
    tasks: list[Step]
    decision_id: str


class Repaired(BaseModel):
    event_ids: list[str]
    undo: Undo


class Repair(CalendarCommand[Moves, Repaired]):
    name = "active_schedule_repair"
    args_type = Moves
    result_type = Repaired

    def check(self, actor: Actor, args: Moves, proposal: Proposal) -> None:
        trigger = placing.trigger_of(proposal)
        today = damage.behind(actor, trigger)
        if today is None or today != Damage.of(trigger):
            finding = Finding.PLANS_CHANGED if today else Finding.NOTHING_TO_REPAIR
            raise Stale(wording.closed(finding), reason=finding)
        if any(c.op != "move" and not (c.op == "remove" and c.habit_id) for c in args.changes):
            raise BadInput(_("This card only moves blocks."), reason="unsupported_change")
        rearranging.check(actor, args.changes, proposal, today.deadlines)

    def apply(self, actor: Actor, args: Moves, proposal: Proposal) -> Repaired:
        mended = Damage.of(placing.trigger_of(proposal))
        before = Snapshot(Task, mended.deadlines)
        for shift in mended.shifts:
            with records.editing(actor, shift.task_id) as task:
                task.deadline_at = shift.after
                ties.put(task, shift.decision_id, tied=True)
        moved = rearranging.apply(actor, args.changes, proposal)
        undo = Undo(**dict(moved.undo), tasks=before.steps(), decision_id=mended.target_id)
        return Repaired(event_ids=moved.event_ids, undo=undo)

    def undo(self, actor: Actor, result: Repaired) -> None:
        result.undo.undo(actor)
        for step in result.undo.tasks:
            records.restore(actor, step.id, [step])
            ties.take_back(step.id, result.undo.decision_id)
        db.session.flush()

    def moved(self, proposal: Proposal) -> None:
        placing.follow(proposal)
        if proposal.stale_reason not in (None, "conversation_deleted"):
            # What was wrong may still be, and then a fresh card follows.
            changes.announce(proposal.workspace_id, proposal.decider_id)

    def sketch(self, actor: Actor, args: Moves, proposal: Proposal) -> list[Sketch]:
        return rearranging.sketch(args.changes, Seen.model_validate(proposal.seen), proposal)


REPAIR = Repair()
