"""The fine-tune dialog, which edits the blocks of a preview, a repair or a week plan.

Every post carries the times of all the blocks, so losing an earlier post does no harm.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.agenda import sketches
from app.agenda.fields import Times
from app.agenda.sketches import CalendarCommand, Sketch
from app.agenda.spans import Busy, Span, monday_of
from app.agenda.week import week_of
from app.core import dates
from app.core.db import transaction
from app.core.errors import BadInput, Forbidden, Refusal, refusal_from
from app.core.i18n import _
from app.core.shapes import parse
from app.core.web.pages import Form, dialog, done, go, is_htmx
from app.proposals import gate
from app.proposals.cards import CHANGED, conversation_url
from app.proposals.commands import command_of
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling import block_changes
from app.scheduling.block_changes import BlockChanges, placed
from app.scheduling.week import planning
from app.scheduling.week.command import PLAN_WEEK

views = Blueprint("tune", __name__, url_prefix="/previews/<proposal_id>/tune")


@dataclass(frozen=True)
class FineTuning:
    actor: Actor
    proposal: Proposal
    command: CalendarCommand[Any, Any]
    args: BlockChanges

    @classmethod
    def of(cls, actor: Actor, proposal_id: str, candidate_id: str | None = None) -> "FineTuning":
        """It begins at the candidate named, else the draft, else the suggestion."""
        proposal = load(actor, Proposal, proposal_id)
        gate.require_decider(actor, proposal)
        if proposal.erased_at:
            raise Forbidden
        command = command_of(proposal)
        named = proposal.alternatives.get(candidate_id or "")
        args = command.args_type.model_validate(named or proposal.draft or proposal.args)
        if not (isinstance(command, CalendarCommand) and isinstance(args, BlockChanges)):
            raise Forbidden
        if not placed(args.changes):
            raise Forbidden
        return cls(actor, proposal, command, args)

    @property
    def blocks(self) -> list[Sketch]:
        return self.command.sketch(self.actor, self.args, self.proposal)

    @property
    def leaving(self) -> set[str]:
        """The events that would no longer be where they are."""
        return {change.event_id for change in self.args.changes if change.event_id}

    def at(self, spans: Sequence[Span]) -> "FineTuning":
        """With `blocks` at these times."""
        if len(spans) != len(placed(self.args.changes)):
            raise BadInput(_("Every block needs a start and an end."))
        times = iter(spans)
        changes = [
            change if change.op == "remove" else change.model_copy(update=vars(next(times)))
            for change in self.args.changes
        ]
        return replace(self, args=self.args.model_copy(update={"changes": changes}))

    def objection(self) -> Refusal | None:
        """Why confirming now would be refused."""
        return refusal_from(lambda: self.command.check(self.actor, self.args, self.proposal))

    def caution(self) -> str | None:
        """A warning about times that can still be confirmed."""
        arriving = placed(self.args.changes)
        if warning := block_changes.limit_warning(self.actor, arriving, self.leaving):
            return warning
        ours = Busy(change.span for change in arriving)
        for other in sketches.pending(self.actor):
            if other.proposal_id != self.proposal.id and ours.overlaps(other.span):
                return _("Another card offers this time to “%(title)s”.", title=other.title)
        return None

    def confirm(self, conversation_id: str | None) -> None:
        edit = self.args.model_dump(mode="json")
        gate.approve(
            self.actor,
            self.proposal.id,
            # A double click repeats the key; other times from another tab do not.
            key=f"web:{sha256(ascii(edit).encode()).hexdigest()}",
            edit=edit,
            conversation_id=conversation_id,
        )


@views.get("")
def show(proposal_id: str) -> ResponseReturnValue:
    tuning = FineTuning.of(current_actor(), proposal_id, request.args.get("candidate_id"))
    if tuning.proposal.status_now is not ProposalStatus.PENDING:
        return go(conversation_url(tuning.proposal))
    return _modal(tuning)


@views.post("/draft")
def save(proposal_id: str) -> ResponseReturnValue:
    tuning = FineTuning.of(current_actor(), proposal_id)
    try:
        tuning = tuning.at(posted_spans())
        with transaction():
            gate.save_draft(tuning.actor, proposal_id, tuning.args)
            if tuning.command is PLAN_WEEK:
                planning.watch_first_block(tuning.proposal, tuning.args.changes)
    except Refusal as refusal:
        return _refused(tuning, refusal)
    if str(_monday(tuning)) != request.form.get("monday"):
        return *_modal(tuning), {"HX-Retarget": "#dialog"}
    return _verdict(tuning, tuning.objection()), {"HX-Trigger": CHANGED}


@views.post("")
def confirm(proposal_id: str) -> ResponseReturnValue:
    tuning = FineTuning.of(current_actor(), proposal_id)
    try:
        tuning.at(posted_spans()).confirm(request.form.get("conversation_id"))
    except Refusal as refusal:
        return _refused(tuning, refusal)
    return done(conversation_url(tuning.proposal), CHANGED)


def _typed() -> list[dict[str, str]]:
    pairs = zip_longest(request.form.getlist("start"), request.form.getlist("end"), fillvalue="")
    return [{"start": start, "end": end} for start, end in pairs]


def posted_spans() -> list[Span]:
    return [parse(Times, times).span for times in _typed()]


def _chosen(tuning: FineTuning) -> int:
    """The index of the block that is being edited."""
    return request.form.get("block", 0, type=int) % len(tuning.blocks)


def _monday(tuning: FineTuning) -> date:
    return monday_of(dates.local(tuning.blocks[_chosen(tuning)].span.start).date())


def _refused(tuning: FineTuning, refusal: Refusal) -> ResponseReturnValue:
    if tuning.proposal.status_now is not ProposalStatus.PENDING:
        flash(refusal.message, "error")
        return go(conversation_url(tuning.proposal))
    if is_htmx():
        return _verdict(tuning, refusal), refusal.status
    return _modal(tuning, refusal)


def _verdict(tuning: FineTuning, objection: Refusal | None) -> str:
    return render_template("scheduling/_verdict.html", tuning=tuning, objection=objection)


def _modal(tuning: FineTuning, refusal: Refusal | None = None) -> tuple[str, int]:
    blocks, proposal = tuning.blocks, tuning.proposal
    times = [
        {"start": dates.field_value(block.span.start), "end": dates.field_value(block.span.end)}
        for block in blocks
    ]
    if refusal and len(_typed()) == len(times):
        times = _typed()
    return dialog(
        "scheduling/_tune.html",
        refusal.status if refusal else 200,
        tuning=tuning,
        proposal=proposal,
        week=week_of(
            tuning.actor,
            _monday(tuning),
            without_proposal=proposal.id,
            without_events=tuning.leaving,
        ),
        blocks=blocks,
        chosen=_chosen(tuning),
        forms=[Form(each) for each in times],
        objection=refusal or tuning.objection(),
    )
