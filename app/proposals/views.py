"""The buttons on a command's card, and its edit form."""

from collections.abc import Callable
from hashlib import sha256

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.core.errors import Forbidden, Refusal
from app.core.web.pages import Form, dialog, done, go
from app.proposals import cards, erasure, gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal, Status

views = Blueprint("proposal", __name__, url_prefix="/proposals/<proposal_id>")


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
    if proposal.status_now is not Status.PENDING:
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
        if proposal.status_now is Status.PENDING:
            return _editor(proposal, Form.refused(refusal))
        flash(refusal.message, "error")
        return go(cards.conversation_url(proposal))
    return done(cards.conversation_url(proposal), cards.CHANGED)


def _press(proposal_id: str, action: Callable[[], object]) -> Response:
    actor, refusal = current_actor(), None
    proposal = load(actor, Proposal, proposal_id)
    offers.shown(proposal.command)
    try:
        action()
    except Refusal as refused:
        refusal = refused
    url = cards.conversation_url(proposal)
    return cards.redraw(lambda: cards.proposal_card(actor, proposal_id, refusal), url, refusal)


def _editable(proposal_id: str) -> Proposal:
    actor = current_actor()
    proposal = load(actor, Proposal, proposal_id)
    gate.require_decider(actor, proposal)
    command = offers.shown(proposal.command)
    if proposal.erased_at:
        raise Stale(erasure.notice(proposal), reason="source_erased")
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
