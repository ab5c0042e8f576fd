"""Keeping a person's repair cards up to date, and the command that applies one."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.accounts.actor import Actor, lock_calendar
from app.agenda import changes
from app.agenda.models import Event
from app.agenda.profile import profile_of
from app.agenda.sketches import CalendarCommand, Sketch
from app.core import clock
from app.core.db import db, transaction
from app.core.errors import BadInput
from app.core.i18n import _
from app.proposals.commands import Stale
from app.proposals.models import Proposal
from app.proposals.rewind import RowChange, RowSnapshot
from app.scheduling import block_changes, previews, triggers
from app.scheduling.block_changes import BlockChange, BlockChanges, SeenBlocks
from app.scheduling.models import REPAIRS, Trigger, TriggerFinding, TriggerSource, TriggerStatus
from app.scheduling.repair import damage as repair_damage
from app.scheduling.repair import moves
from app.scheduling.repair.damage import Damage, survey
from app.story import ties
from app.tasks import records
from app.tasks.events.base import CalendarChange
from app.tasks.models import Task


def story_changed(space_id: str) -> None:
    """Each owner of open work in the project has their own plans looked at, in private."""
    owners = select(Task.workspace_id, Task.owner_id).where(
        Task.space_id == space_id,
        Task.owner_id != space_id,
        Task.completed_at.is_(None),
        Task.deleted_at.is_(None),
    )
    with transaction():
        for workspace_id, owner_id in db.session.execute(owners.distinct()).all():
            changes.announce(workspace_id, owner_id or "")


def update_cards(actor: Actor) -> list[datetime]:
    """Raise, replace and close repair cards. Returns the times at which to look again."""
    if not survey(actor) and not _standing(actor):
        return []
    quiet = profile_of(actor).quiet_spell(clock.now())
    with transaction():
        lock_calendar(actor.user_id)
        found, standing = survey(actor), _standing(actor)
        for target_id, trigger in standing.items():
            if target_id not in found and _has_card_by_this_clock(trigger):
                triggers.close(trigger, TriggerFinding.NOTHING_TO_REPAIR)
        for target_id, damage in found.items():
            card = standing.get(target_id)
            if card and _has_card_by_this_clock(card) and _is_outdated(actor, card, damage):
                triggers.close(card, TriggerFinding.PLANS_CHANGED)
                card = None
            if card is None and not quiet and not _has_failed(actor, damage):
                triggers.repair(actor, damage, TriggerSource.WORKER)
    starts = [block.span.start for damage in found.values() for block in damage.blocks]
    return [*starts, quiet.end] if quiet and found else starts


def unpin(actor: Actor, trigger: Trigger) -> None:
    """Free the pinned blocks that a standing card names, and look again."""
    with transaction():
        lock_calendar(actor.user_id)
        if not (trigger.is_repair and trigger.open_for):
            return
        with changes.changing(actor.workspace_id, actor.user_id):
            for block in Damage.of(trigger).pinned:
                if event := db.session.get(Event, block.id):
                    event.pinned = False
        triggers.look_again(actor, trigger.id)


def _standing(actor: Actor) -> dict[str, Trigger]:
    theirs = select(Trigger).where(
        Trigger.space_id == actor.user_id,
        Trigger.trigger_type.in_(REPAIRS),
        Trigger.open_for.is_not(None),
    )
    return {trigger.target_id or "": trigger for trigger in db.session.scalars(theirs)}


def _has_card_by_this_clock(trigger: Trigger) -> bool:
    return trigger.status is not TriggerStatus.PENDING and not trigger.is_on_another_clock


def _is_outdated(actor: Actor, trigger: Trigger, damage: Damage) -> bool:
    if Damage.of(trigger) != damage:
        return True
    return not trigger.preview_id and bool(moves.smallest(actor, damage, search=False).changes)


def _has_failed(actor: Actor, damage: Damage) -> bool:
    """Whether a trigger for this same damage has failed. Only the operator retries it."""
    failed = select(Trigger).filter_by(
        space_id=actor.user_id, target_id=damage.target_id, status=TriggerStatus.FAILED
    )
    return any(Damage.of(trigger) == damage for trigger in db.session.scalars(failed))


class Moves(BlockChanges):
    changes: list[BlockChange] = Field(max_length=1000)
    """The deadlines are the trigger's, so an edit cannot change them."""


class RepairUndo(CalendarChange):
    tasks: list[RowChange]
    decision_id: str


class Repaired(BaseModel):
    event_ids: list[str]
    undo: RepairUndo


class Repair(CalendarCommand[Moves, Repaired]):
    name = "active_schedule_repair"
    args_type = Moves
    result_type = Repaired

    def check(self, actor: Actor, args: Moves, proposal: Proposal) -> None:
        trigger = previews.trigger_of(proposal)
        today = repair_damage.for_trigger(actor, trigger)
        if today is None or today != Damage.of(trigger):
            finding = TriggerFinding.PLANS_CHANGED if today else TriggerFinding.NOTHING_TO_REPAIR
            raise Stale(finding.explanation, reason=finding)
        if any(c.op != "move" and not (c.op == "remove" and c.habit_id) for c in args.changes):
            raise BadInput(_("This card only moves blocks."), reason="unsupported_change")
        block_changes.check(actor, args.changes, proposal, today.deadlines)

    def apply(self, actor: Actor, args: Moves, proposal: Proposal) -> Repaired:
        mended = Damage.of(previews.trigger_of(proposal))
        before = RowSnapshot(Task, mended.deadlines)
        for shift in mended.shifts:
            with records.editing(actor, shift.task_id) as task:
                task.deadline_at = shift.after
                ties.put(task, shift.decision_id, tied=True)
        moved = block_changes.apply(actor, args.changes, proposal)
        undo = RepairUndo(**dict(moved.undo), tasks=before.steps(), decision_id=mended.target_id)
        return Repaired(event_ids=moved.event_ids, undo=undo)

    def undo(self, actor: Actor, result: Repaired) -> None:
        result.undo.undo(actor)
        for step in result.undo.tasks:
            records.restore(actor, step.id, [step])
            ties.take_back(step.id, result.undo.decision_id)
        db.session.flush()

    def moved(self, proposal: Proposal) -> None:
        previews.follow_proposal(proposal)
        if proposal.stale_reason not in (None, "conversation_deleted"):
            # What was wrong may still be, and then a fresh card follows.
            changes.announce(proposal.workspace_id, proposal.decider_id)

    def sketch(self, actor: Actor, args: Moves, proposal: Proposal) -> list[Sketch]:
        return block_changes.sketch(
            args.changes, SeenBlocks.model_validate(proposal.seen), proposal
        )


REPAIR = Repair()
