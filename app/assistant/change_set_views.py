"""Unticking and editing the lines of a card. Both change its draft, and neither approves it."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.assistant import change_set
from app.assistant.change_set import CHANGE_SET, Changes, Part
from app.core.db import transaction
from app.core.errors import Forbidden, Refusal
from app.core.web.pages import Form, dialog, done, go
from app.proposals import cards, gate
from app.proposals.models import Proposal, ProposalStatus

views = Blueprint("lines", __name__, url_prefix="/proposals/<proposal_id>/lines")


@views.post("")
def tick(proposal_id: str) -> ResponseReturnValue:
    with transaction():
        proposal = _card(proposal_id)
        ticked = Changes.model_validate(CHANGE_SET.pressed(request.form, proposal))
        gate.save_draft(current_actor(), proposal.id, ticked)
    return done(cards.conversation_url(proposal), cards.CHANGED)


@views.get("/<int:number>")
def edit(proposal_id: str, number: int) -> ResponseReturnValue:
    proposal = _card(proposal_id)
    if proposal.status_now is not ProposalStatus.PENDING:
        return go(cards.conversation_url(proposal))
    return _editor(_part(proposal, number))


@views.post("/<int:number>")
def save(proposal_id: str, number: int) -> ResponseReturnValue:
    actor, proposal = current_actor(), _card(proposal_id)
    part = _part(proposal, number)
    try:
        with transaction():
            args = part.command.read_form(request.form, part.args)
            edited = _lines(proposal).with_line(number, args=args, skip=False)
            changed = change_set.parts(edited, proposal)[number]
            changed.command.check(actor, changed.args, changed.proposal)
            gate.save_draft(actor, proposal.id, edited)
    except Refusal as refusal:
        return _editor(part, Form.refused(refusal))
    return done(cards.conversation_url(proposal), cards.CHANGED)


def _card(proposal_id: str) -> Proposal:
    proposal = load(current_actor(), Proposal, proposal_id)
    gate.require_decider(current_actor(), proposal)
    if proposal.command != CHANGE_SET.name or proposal.erased_at:
        raise Forbidden
    return proposal


def _lines(proposal: Proposal) -> Changes:
    return Changes.model_validate(proposal.shown_args)


def _part(proposal: Proposal, number: int) -> Part:
    for part in change_set.parts(_lines(proposal), proposal)[number : number + 1]:
        if part.command.form and part.command.can_edit(part.proposal):
            return part
    raise Forbidden


def _editor(part: Part, form: Form | None = None) -> ResponseReturnValue:
    form = form or Form(part.command.form_values(part.args, part.proposal))
    return dialog(
        "proposals/_edit.html",
        form.status,
        url=url_for("lines.save", proposal_id=part.proposal.id, number=part.number),
        only_saves=True,
        proposal=part.proposal,
        command=part.command,
        args=part.args,
        summary=part.command.describe(current_actor(), part.args, part.proposal),
        form=form,
    )
