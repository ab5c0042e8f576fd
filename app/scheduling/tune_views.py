"""The fine-tune modal. Each move is saved as the proposal's draft, so a reload loses nothing.

Every post carries the times of all the blocks, so a later one can stand in for an earlier.
"""

from datetime import date
from itertools import zip_longest

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.agenda.fields import Times
from app.agenda.spans import Span, monday_of
from app.agenda.week import week_of
from app.core import dates
from app.core.errors import Refusal
from app.core.pages import Form, dialog, done, go, is_htmx
from app.core.shapes import parse
from app.proposals import gate
from app.proposals.cards import CHANGED, conversation_url
from app.proposals.models import Status
from app.scheduling.tuning import Tuning

views = Blueprint("tune", __name__, url_prefix="/previews/<proposal_id>/tune")


@views.get("")
def show(proposal_id: str) -> ResponseReturnValue:
    tuning = Tuning.of(current_actor(), proposal_id, request.args.get("candidate_id"))
    if tuning.proposal.status_now is not Status.PENDING:
        return go(conversation_url(tuning.proposal))
    return _modal(tuning)


@views.post("/draft")
def save(proposal_id: str) -> ResponseReturnValue:
    tuning = Tuning.of(current_actor(), proposal_id)
    try:
        tuning = tuning.at(posted_spans())
        gate.save_draft(tuning.actor, proposal_id, tuning.args)
    except Refusal as refusal:
        return _refused(tuning, refusal)
    if str(_monday(tuning)) != request.form.get("monday"):
        return *_modal(tuning), {"HX-Retarget": "#dialog"}
    return _verdict(tuning, tuning.objection()), {"HX-Trigger": CHANGED}


@views.post("")
def confirm(proposal_id: str) -> ResponseReturnValue:
    tuning = Tuning.of(current_actor(), proposal_id)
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


def _chosen(tuning: Tuning) -> int:
    """The place of the block in hand."""
    return request.form.get("block", 0, type=int) % len(tuning.blocks)


def _monday(tuning: Tuning) -> date:
    return monday_of(dates.local(tuning.blocks[_chosen(tuning)].span.start).date())


def _refused(tuning: Tuning, refusal: Refusal) -> ResponseReturnValue:
    if tuning.proposal.status_now is not Status.PENDING:
        flash(refusal.message, "error")
        return go(conversation_url(tuning.proposal))
    if is_htmx():
        return _verdict(tuning, refusal), refusal.status
    return _modal(tuning, refusal)


def _verdict(tuning: Tuning, objection: Refusal | None) -> str:
    return render_template("scheduling/_verdict.html", tuning=tuning, objection=objection)


def _modal(tuning: Tuning, refusal: Refusal | None = None) -> tuple[str, int]:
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
