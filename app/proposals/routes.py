"""Deciding a proposal: a card's buttons, its edit form and the JSON routes."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, Literal

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.core.errors import BadInput, Forbidden, Refusal
from app.core.i18n import _
from app.core.shapes import Key, Shape
from app.core.web.api import Api
from app.core.web.pages import Form, dialog, done, go
from app.proposals import cards, gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus

views = Blueprint("proposal", __name__, url_prefix="/proposals/<proposal_id>")

api = Api("proposals")


@views.post("/approve")
def approve(proposal_id: str) -> Response:
    actor = current_actor()
    proposal = load(actor, Proposal, proposal_id)
    edit = offers.shown(proposal.command).pressed(request.form, proposal)
    return _press(proposal_id, lambda: gate.approve(actor, proposal_id, key="web", edit=edit))


@views.post("/reject")
def reject(proposal_id: str) -> Response:
    return _press(proposal_id, lambda: gate.reject(current_actor(), proposal_id, key="web"))


@views.post("/undo")
def undo(proposal_id: str) -> Response:
    return _press(proposal_id, lambda: gate.undo(current_actor(), proposal_id))


@views.get("/edit")
def edit(proposal_id: str) -> ResponseReturnValue:
    proposal = _editable(proposal_id)
    if proposal.status_now is not ProposalStatus.PENDING:
        return go(cards.conversation_url(proposal))
    return _editor(proposal)


@views.post("/edit")
def save(proposal_id: str) -> ResponseReturnValue:
    proposal = _editable(proposal_id)
    command = offers.shown(proposal.command)
    try:
        shown = command.args_type.model_validate(proposal.shown_args)
        edited = command.read_form(request.form, shown)
        # A double click repeats the key; another edit from another tab does not.
        key = f"web:{sha256(ascii(edited).encode()).hexdigest()}"
        gate.approve(current_actor(), proposal_id, key=key, edit=edited)
    except Refusal as refusal:
        if proposal.status_now is ProposalStatus.PENDING:
            return _editor(proposal, Form.refused(refusal))
        flash(refusal.message, "error")
        return go(cards.conversation_url(proposal))
    return done(cards.conversation_url(proposal), cards.CHANGED)


class ProposalDecision(Shape):
    type: Literal["approve", "edit", "reject"]
    args: dict[str, Any] | None = None
    idempotency_key: Key | None = None


class ReceiptOut(BaseModel, from_attributes=True):
    status: ProposalStatus
    apply_id: str | None
    result: dict[str, Any] | None


@api.operation("POST", "/proposals/<proposal_id>/decide")
def decide(proposal_id: str, body: ProposalDecision) -> ReceiptOut:
    """Approve, edit or reject a proposal. An edit's `args` replace all arguments."""
    actor, key = current_actor(), body.idempotency_key
    if body.type == "reject":
        return ReceiptOut.model_validate(gate.reject(actor, proposal_id, key=key))
    if body.type == "edit" and body.args is None:
        raise BadInput(_("An edit needs args."), field="args")
    edit = body.args if body.type == "edit" else None
    return ReceiptOut.model_validate(gate.approve(actor, proposal_id, key=key, edit=edit))


@api.operation("POST", "/proposals/<proposal_id>/undo")
def undo_proposal(proposal_id: str) -> ReceiptOut:
    """Take back what a proposal wrote, unless it has been changed since."""
    return ReceiptOut.model_validate(gate.undo(current_actor(), proposal_id))


def _press(proposal_id: str, action: Callable[[], object]) -> Response:
    actor, refusal = current_actor(), None
    proposal = load(actor, Proposal, proposal_id)
    offers.shown(proposal.command)  # Refuses a command that has no card of this kind.
    try:
        action()
    except Refusal as refused:
        refusal = refused
    url = cards.conversation_url(proposal)
    return cards.redraw(lambda: cards.proposal_card(actor, proposal_id), url, refusal)


def _editable(proposal_id: str) -> Proposal:
    actor = current_actor()
    proposal = load(actor, Proposal, proposal_id)
    gate.require_decider(actor, proposal)
    command = offers.shown(proposal.command)
    if proposal.erased_at:
        raise Stale(offers.erased_notice(proposal), reason="source_erased")
    if command.form is None or not command.can_edit(proposal):
        raise Forbidden
    return proposal


def _editor(proposal: Proposal, form: Form | None = None) -> tuple[str, int]:
    command = offers.shown(proposal.command)
    args = command.args_type.model_validate(proposal.shown_args)
    form = form or Form(command.form_values(args, proposal))
    return dialog(
        "proposals/_edit.html",
        form.status,
        url=url_for("proposal.save", proposal_id=proposal.id),
        proposal=proposal,
        command=command,
        args=args,
        summary=command.describe(current_actor(), args, proposal),
        form=form,
    )
