"""Drawing the scheduler's two cards: a preview, and the notice that there is no room."""

from dataclasses import dataclass

from flask import render_template

from app.accounts.actor import Actor, load
from app.agenda import occurrences
from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.core.errors import Refusal
from app.core.pages import Form
from app.proposals import offers
from app.proposals.models import Status
from app.scheduling import previews, strip, wording
from app.scheduling.candidates import Dimensions
from app.scheduling.models import Finding, Trigger
from app.scheduling.previews import DRAFT, Offer
from app.scheduling.repair import showing
from app.scheduling.repair.damage import Damage
from app.scheduling.strip import Strip
from app.scheduling.targets import Target


@dataclass(frozen=True)
class Row:
    """One option on the card."""

    value: str
    span: Span
    dimensions: Dimensions | None
    objection: Refusal | None
    strip: Strip


def preview_card(actor: Actor, preview_id: str, refusal: Refusal | None = None) -> str:
    offer = previews.get(actor, preview_id)
    repair = showing.card(actor, offer) if offer.trigger.is_repair else None
    rows = _rows(actor, offer) if offer.proposal.status_now is Status.PENDING and not repair else []
    usable = [row.value for row in rows if row.objection is None]
    drafted = [row.value for row in rows if row.span == offer.draft]
    preferred = (*drafted, offer.preview.selected_candidate_id, *usable)
    return render_template(
        "scheduling/_preview.html",
        offer=offer,
        status=offer.proposal.status_now,
        rows=rows,
        repair=repair,
        chosen=next((value for value in preferred if value in usable), None),
        refusal=refusal,
        recalled=offers.recall_notice(offer.proposal),
    )


def no_room_card(actor: Actor, trigger_id: str, form: Form | None = None) -> str:
    trigger = load(actor, Trigger, trigger_id)
    finding = trigger.finding or Finding.NO_ROOM
    return render_template(
        "scheduling/_no_room.html",
        trigger=trigger,
        task=Target.of(trigger).task,
        closed=None if finding in (Finding.NO_ROOM, Finding.OVERDUE) else wording.closed(finding),
        form=form or Form(),
        damage=Damage.of(trigger) if trigger.is_repair else None,
    )


def _rows(actor: Actor, offer: Offer) -> list[Row]:
    profile = profile_of(actor)

    def row(value: str, span: Span, dimensions: Dimensions | None = None) -> Row:
        whole = strip.extent(span, profile)
        drawn = strip.draw(span, occurrences.between(actor, whole), whole, profile)
        return Row(value, span, dimensions, offer.objection(actor, span), drawn)

    rows = [row(c.candidate_id, c.span, c.dimensions) for c in offer.candidates]
    if offer.draft and all(offer.draft != candidate.span for candidate in rows):
        rows.append(row(DRAFT, offer.draft))
    return rows
