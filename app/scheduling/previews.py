"""A preview with its proposal and trigger, and confirming it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda.spans import Span
from app.core.db import db
from app.core.errors import Refusal
from app.proposals import gate
from app.proposals.models import Proposal
from app.scheduling import limits
from app.scheduling.candidates import Candidate
from app.scheduling.models import REPAIRS, Preview, Trigger
from app.scheduling.shapes import Change, Changes
from app.scheduling.targets import Target
from app.tasks.events.blocks import check_span
from app.tasks.models import Task

DRAFT = "draft"
"""The option that stands for the person's own times, beside the candidates' ids."""


@dataclass(frozen=True)
class Offer:
    preview: Preview
    proposal: Proposal
    trigger: Trigger
    task: Task

    @property
    def candidates(self) -> list[Candidate]:
        return [Candidate.model_validate(stored) for stored in self.preview.candidates]

    @property
    def drafted(self) -> list[Change]:
        """The person's own times, saved by fine-tuning."""
        return Changes.model_validate(self.proposal.draft).changes if self.proposal.draft else []

    @property
    def draft(self) -> Span | None:
        return self.drafted[0].span if self.drafted else None

    @property
    def applied(self) -> Span | None:
        args = self.proposal.applied_args
        return _span(args) if args and not self.trigger.is_repair else None

    def starting_point(self, candidate_id: str | None = None) -> Span:
        """Where fine-tuning begins: at the candidate named, else the draft, else the suggestion."""
        named = self.proposal.alternatives.get(candidate_id or "")
        return _span(named or self.proposal.draft or self.proposal.args)

    def at(self, span: Span) -> Changes:
        return Changes(changes=[Change(task_id=self.task.id, start=span.start, end=span.end)])

    def objection(self, actor: Actor, span: Span) -> Refusal | None:
        """Why confirming `span` now would be refused."""
        try:
            check_span(actor, self.task, span)
            limits.check(actor, self.at(span).changes, self.proposal)
        except Refusal as refusal:
            return refusal
        return None


@dataclass(frozen=True)
class Confirmed:
    apply_id: str | None
    event_ids: list[str]


def get(actor: Actor, preview_id: str) -> Offer:
    preview = load(actor, Preview, preview_id)
    trigger = db.session.get_one(Trigger, preview.trigger_id)
    proposal = db.session.get_one(Proposal, preview.id)
    return Offer(preview, proposal, trigger, Target.of(trigger).task)


def confirm(
    actor: Actor,
    preview_id: str,
    *,
    key: str | None,
    candidate_id: str | None = None,
    edited: Sequence[Change] | None = None,
    conversation_id: str | None = None,
) -> Confirmed:
    receipt = gate.approve(
        actor,
        load(actor, Preview, preview_id).id,
        key=key,
        alternative=candidate_id,
        edit={"changes": list(edited)} if edited else None,
        conversation_id=conversation_id,
    )
    return Confirmed(receipt.apply_id, (receipt.result or {})["event_ids"])


def _span(args: object) -> Span:
    return Changes.model_validate(args).changes[0].span


def tasks_of(actor: Actor, preview_ids: Collection[str]) -> dict[str, Task]:
    """By preview, the task that it offers time for. A card's text leaves that unnamed."""
    found = (
        select(Preview.id, Task)
        .join(Trigger, Trigger.id == Preview.trigger_id)
        .join(Task, Task.id == Trigger.task_id)
        .where(Preview.id.in_(preview_ids), Trigger.trigger_type.not_in(REPAIRS))
    )
    return {id_: task for id_, task in db.session.execute(found) if task.space_id in actor.spaces}
