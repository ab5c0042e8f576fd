"""Drawing the card of an offered command, and answering a press on any card."""

from collections.abc import Callable

from flask import flash, render_template, url_for
from htmx_flask import make_response
from werkzeug import Response

from app.accounts.actor import Actor, load
from app.core.errors import Refusal
from app.core.web.pages import go, is_htmx
from app.proposals import offers
from app.proposals.models import Proposal, ProposalStatus

CHANGED = "cards-changed"


def proposal_card(actor: Actor, proposal_id: str, refusal: Refusal | None = None) -> str:
    proposal = load(actor, Proposal, proposal_id)
    command = offers.shown(proposal.command)
    if proposal.erased_at:
        return render_template(
            "proposals/_erased.html",
            actor=actor,
            proposal=proposal,
            notice=offers.erased_notice(proposal),
            refusal=refusal,
        )
    args = command.args_type.model_validate(proposal.shown_args)
    link = None
    if proposal.status is ProposalStatus.APPLIED and (
        actor.user_id == proposal.decider_id or not command.personal
    ):
        link = command.link(actor, args, command.result_type.model_validate(proposal.result))
    return render_template(
        command.card,
        command=command,
        args=args,
        proposal=proposal,
        status=proposal.status_now,
        summary=command.describe(actor, args, proposal),
        link=link,
        may_decide=proposal.is_for(actor),
        can_edit=command.can_edit(proposal),
        decider=offers.proposer(proposal).name,
        refusal=refusal,
    )


def redraw(card: Callable[[], str], url: str, refusal: Refusal | None = None) -> Response:
    """The card as it is after a press or, without scripts, the page at `url`."""
    if is_htmx():
        status = refusal.status if refusal else 200
        response: Response = make_response(card(), status, trigger=CHANGED)
        return response
    if refusal:
        flash(refusal.message, "error")
    return go(url)


def conversation_url(proposal: Proposal) -> str:
    if proposal.conversation_id is None:
        return url_for("assistant.index")
    return url_for("assistant.conversation", conversation_id=proposal.conversation_id)
