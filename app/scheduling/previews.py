"""A preview with its proposal and trigger, and the command that puts its block on the calendar."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import events
from app.agenda.changes import changing
from app.agenda.models import Event
from app.agenda.sketches import CalendarCommand, Sketch
from app.agenda.spans import Span
from app.core.db import db
from app.core.errors import BadInput, Conflict, Refusal, refusal_from
from app.core.i18n import _
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling import block_changes, sessions, triggers
from app.scheduling.block_changes import BlockChange, BlockChanges
from app.scheduling.graph import Candidate
from app.scheduling.models import (
    REPAIRS,
    Preview,
    SessionStatus,
    TargetType,
    Trigger,
    TriggerFinding,
    TriggerStatus,
)
from app.scheduling.triggers import Target
from app.tasks.blocks import check_span
from app.tasks.models import Task

DRAFT = "draft"
"""The option that stands for the person's own times, beside the candidates' ids."""

_SESSION_AFTER = {
    ProposalStatus.APPLIED: SessionStatus.APPLIED,
    ProposalStatus.REJECTED: SessionStatus.IGNORED,
    ProposalStatus.UNDONE: SessionStatus.IGNORED,
    ProposalStatus.EXPIRED: SessionStatus.EXPIRED,
    ProposalStatus.STALE: SessionStatus.EXPIRED,
}


@dataclass(frozen=True)
class LoadedPreview:
    preview: Preview
    proposal: Proposal
    trigger: Trigger
    task: Task

    @property
    def candidates(self) -> list[Candidate]:
        return [Candidate.model_validate(stored) for stored in self.preview.candidates]

    @property
    def drafted(self) -> list[BlockChange]:
        """The person's own times, saved by fine-tuning."""
        draft = self.proposal.draft
        return BlockChanges.model_validate(draft).changes if draft else []

    @property
    def draft(self) -> Span | None:
        return self.drafted[0].span if self.drafted else None

    @property
    def applied(self) -> Span | None:
        args = self.proposal.applied_args
        return _span(args) if args and not self.trigger.is_repair else None

    def starting_point(self) -> Span:
        """The draft, or else the suggestion."""
        return _span(self.proposal.draft or self.proposal.args)

    def at(self, span: Span) -> BlockChanges:
        return BlockChanges(
            changes=[BlockChange(task_id=self.task.id, start=span.start, end=span.end)]
        )

    def objection(self, actor: Actor, span: Span) -> Refusal | None:
        """Why confirming `span` now would be refused."""
        changes = self.at(span).changes
        return refusal_from(lambda: check_span(actor, self.task, span)) or refusal_from(
            lambda: block_changes.check_limits(actor, changes, self.proposal)
        )


def get(actor: Actor, preview_id: str) -> LoadedPreview:
    preview = load(actor, Preview, preview_id)
    trigger = db.session.get_one(Trigger, preview.trigger_id)
    proposal = db.session.get_one(Proposal, preview.id)
    return LoadedPreview(preview, proposal, trigger, Target.of(trigger).task)


def _span(args: object) -> Span:
    return BlockChanges.model_validate(args).changes[0].span


def tasks_of(actor: Actor, preview_ids: Collection[str]) -> dict[str, Task]:
    """By preview, the task that it offers time for. A card's text leaves that unnamed."""
    found = (
        select(Preview.id, Task)
        .join(Trigger, Trigger.id == Preview.trigger_id)
        .join(Task, Task.id == Trigger.task_id)
        .where(Preview.id.in_(preview_ids), Trigger.trigger_type.not_in(REPAIRS))
    )
    return {id_: task for id_, task in db.session.execute(found) if task.space_id in actor.spaces}


class Placed(BaseModel):
    event_ids: list[str]
    versions: list[int]


class PlacePreview(CalendarCommand[BlockChanges, Placed]):
    name = "active_schedule_preview"
    args_type = BlockChanges
    result_type = Placed

    def check(self, actor: Actor, args: BlockChanges, proposal: Proposal) -> None:
        trigger = trigger_of(proposal)
        target = Target.of(trigger)
        changed = TriggerFinding.CHANGED if target.terms != trigger.task_terms else None
        if finding := target.why_settled(actor) or changed:
            raise Stale(finding.explanation, reason=finding)
        if any(change.task_id != target.task.id for change in args.changes):
            raise BadInput(_("This card can only place its own task."), reason="other_task")
        if [change.op for change in args.changes] != ["add"]:
            raise BadInput(_("This card adds exactly one block."), reason="unsupported_change")
        check_span(actor, target.task, args.changes[0].span)
        block_changes.check_limits(actor, args.changes, proposal)

    def apply(self, actor: Actor, args: BlockChanges, proposal: Proposal) -> Placed:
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

    def places(self, args: BlockChanges) -> set[str]:
        return {change.subject_id for change in args.changes}

    def moved(self, proposal: Proposal) -> None:
        follow_proposal(proposal)

    def sketch(self, actor: Actor, args: BlockChanges, proposal: Proposal) -> list[Sketch]:
        return [
            Sketch(task.title, change.span, proposal.id, proposal.conversation_id, task.id)
            for change in args.changes
            if (task := db.session.get(Task, change.subject_id))
        ]


PLACE_PREVIEW = PlacePreview()


def follow_proposal(proposal: Proposal) -> None:
    """Keep a proposal's trigger and session in step with it."""
    trigger = trigger_of(proposal)
    if proposal.status in (ProposalStatus.APPLIED, ProposalStatus.REJECTED, ProposalStatus.UNDONE):
        triggers.note_answer(trigger)
    if proposal.status is ProposalStatus.STALE:
        trigger.status = TriggerStatus.CLOSED
    triggers.release(trigger)
    sessions.move(trigger, _SESSION_AFTER[proposal.status])


def trigger_of(proposal: Proposal) -> Trigger:
    return db.session.scalars(select(Trigger).where(Trigger.preview_id == proposal.id)).one()
