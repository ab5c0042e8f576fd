"""The fine-tune modal. Each move is saved as the proposal's draft, so a reload loses nothing."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.agenda.fields import Times
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.agenda.week import monday_of, week_of
from app.core import dates
from app.core.errors import Refusal
from app.core.pages import Form, dialog, done, go, is_htmx
from app.core.shapes import parse
from app.proposals import gate
from app.proposals.models import Status
from app.scheduling import previews
from app.scheduling.previews import Offer
from app.scheduling.views import confirm_from_form, conversation_url

views = Blueprint("tune", __name__, url_prefix="/previews/<preview_id>/tune")


@views.get("")
def show(preview_id: str) -> ResponseReturnValue:
    offer = previews.get(current_actor(), preview_id)
    if offer.proposal.status_now is not Status.PENDING:
        return go(conversation_url(offer.trigger))
    return _modal(offer, offer.starting_point(request.args.get("candidate_id")))


@views.post("/draft")
def save(preview_id: str) -> ResponseReturnValue:
    actor = current_actor()
    offer = previews.get(actor, preview_id)
    try:
        span = parse(Times, request.form).span
        gate.save_draft(actor, preview_id, offer.at(span))
    except Refusal as refusal:
        return _refused(offer, refusal)
    if str(monday_of(dates.local(span.start).date())) != request.form.get("monday"):
        return *_modal(offer, span), {"HX-Retarget": "#dialog"}
    return _verdict(offer.objection(actor, span)), {"HX-Trigger": "cards-changed"}


@views.post("")
def confirm(preview_id: str) -> ResponseReturnValue:
    offer = previews.get(current_actor(), preview_id)
    try:
        confirm_from_form(offer)
    except Refusal as refusal:
        return _refused(offer, refusal)
    return done(conversation_url(offer.trigger), "cards-changed")


def _refused(offer: Offer, refusal: Refusal) -> ResponseReturnValue:
    if offer.proposal.status_now is not Status.PENDING:
        flash(refusal.message, "error")
        return go(conversation_url(offer.trigger))
    if is_htmx():
        return _verdict(refusal), refusal.status
    return _modal(offer, offer.starting_point(), Form(request.form), refusal)


def _verdict(objection: Refusal | None) -> str:
    return render_template("scheduling/_verdict.html", objection=objection)


def _modal(
    offer: Offer, span: Span, form: Form | None = None, refusal: Refusal | None = None
) -> tuple[str, int]:
    actor, proposal = current_actor(), offer.proposal
    times = {"start": dates.field_value(span.start), "end": dates.field_value(span.end)}
    return dialog(
        "scheduling/_tune.html",
        refusal.status if refusal else 200,
        offer=offer,
        week=week_of(actor, dates.local(span.start).date(), without_proposal=proposal.id),
        draft=Sketch(offer.task.title, span, proposal.id, proposal.conversation_id),
        form=form or Form(times),
        objection=refusal or offer.objection(actor, span),
    )
