"""The command behind a preview: put one task's block on the calendar."""

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import events
from app.agenda.changes import changing
from app.agenda.models import Event
from app.agenda.sketches import CalendarCommand, Sketch
from app.core.db import db
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.proposals.commands import Stale
from app.proposals.models import Proposal, Status
from app.scheduling import limits, sessions, triggers, wording
from app.scheduling.models import Finding, SessionStatus, TargetType, Trigger, TriggerStatus
from app.scheduling.shapes import Changes
from app.scheduling.targets import Target
from app.tasks.events.blocks import check_span
from app.tasks.models import Task

_SESSION_AFTER = {
    Status.APPLIED: SessionStatus.APPLIED,
    Status.REJECTED: SessionStatus.IGNORED,
    Status.UNDONE: SessionStatus.IGNORED,
    Status.EXPIRED: SessionStatus.EXPIRED,
    Status.STALE: SessionStatus.EXPIRED,
}


class Placed(BaseModel):
    event_ids: list[str]
    versions: list[int]


class PlacePreview(CalendarCommand[Changes, Placed]):
    name = "active_schedule_preview"
    args_type = Changes
    result_type = Placed

    def check(self, actor: Actor, args: Changes, proposal: Proposal) -> None:
        trigger = trigger_of(proposal)
        target = Target.of(trigger)
        changed = Finding.CHANGED if target.terms != trigger.task_terms else None
        if finding := target.why_settled(actor) or changed:
            raise Stale(wording.closed(finding), reason=finding)
        if any(change.task_id != target.task.id for change in args.changes):
            raise BadInput(_("This card can only place its own task."), reason="other_task")
        if [change.op for change in args.changes] != ["add"]:
            raise BadInput(_("This card adds exactly one block."), reason="unsupported_change")
        check_span(actor, target.task, args.changes[0].span)
        limits.check(actor, args.changes, proposal)

    def apply(self, actor: Actor, args: Changes, proposal: Proposal) -> Placed:
        target = Target.of(trigger_of(proposal))
        original = db.session.get(Event, target.makeup_for) if target.makeup_for else None
        event = events.add(
            actor,
            target.task.title,
            args.changes[0].span,
            task_id=target.task.id,
            task_source_type=TargetType.TASK_POOL,
            makeup_for_event_id=original and original.id,
            active_preview_id=proposal.id,
        )
        return Placed(event_ids=[event.id], versions=[event.version])

    def undo(self, actor: Actor, result: Placed) -> None:
        with changing(actor.workspace_id, actor.user_id):
            for event_id, version in zip(result.event_ids, result.versions, strict=True):
                event = db.session.get(Event, event_id)
                if event and event.version != version:
                    message = _("The block has been changed since. Delete it on the calendar.")
                    raise Conflict(message, reason="changed_since")
                if event:
                    db.session.delete(event)

    def places(self, args: Changes) -> set[str]:
        return {change.subject_id for change in args.changes}

    def moved(self, proposal: Proposal) -> None:
        follow(proposal)

    def sketch(self, actor: Actor, args: Changes, proposal: Proposal) -> list[Sketch]:
        return [
            Sketch(task.title, change.span, proposal.id, proposal.conversation_id, task.id)
            for change in args.changes
            if (task := db.session.get(Task, change.subject_id))
        ]


PLACE_PREVIEW = PlacePreview()


def follow(proposal: Proposal) -> None:
    """Keep a proposal's trigger and session in step with it."""
    trigger = trigger_of(proposal)
    if proposal.status in (Status.APPLIED, Status.REJECTED, Status.UNDONE):
        triggers.note_answer(trigger)
    if proposal.status is Status.STALE:
        trigger.status = TriggerStatus.CLOSED
    triggers.release(trigger)
    sessions.move(trigger, _SESSION_AFTER[proposal.status])


def trigger_of(proposal: Proposal) -> Trigger:
    return db.session.scalars(select(Trigger).where(Trigger.preview_id == proposal.id)).one()
