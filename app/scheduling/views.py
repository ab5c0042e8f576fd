"""The buttons on the scheduler's cards. Each answers with the card as it is afterwards."""

from collections.abc import Callable

from flask import Blueprint, flash, request, url_for
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.core.db import transaction
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.pages import Form, go
from app.core.shapes import Key, Shape, parse
from app.proposals import gate
from app.proposals.cards import redraw
from app.scheduling import cards, previews, triggers
from app.scheduling.models import Trigger
from app.scheduling.previews import DRAFT, Offer
from app.scheduling.repair import raising
from app.scheduling.tune_views import posted_spans
from app.scheduling.tuning import Tuning
from app.tasks import records
from app.tasks.fields import TaskFields

views = Blueprint("scheduling", __name__)


class Pick(Shape):
    candidate_id: Key
    conversation_id: Key


@views.get("/tasks/<task_id>/proposed-time")
def proposed(task_id: str) -> Response:
    """Lead to the card about a task's time. A link to this can be made before the card is."""
    actor = current_actor()
    trigger = triggers.latest(actor, records.get(actor, task_id).id)
    if trigger and trigger.conversation_id:
        return go(conversation_url(trigger))
    flash(_("No time has been proposed for it yet. The card will come to this Inbox."))
    return go(url_for("inbox.index"))


@views.post("/previews/<preview_id>/confirm")
def confirm(preview_id: str) -> Response:
    return _press(preview_id, _confirm_from_form)


def _confirm_from_form(offer: Offer) -> None:
    actor, pick = current_actor(), parse(Pick, request.form)
    if pick.candidate_id == DRAFT:
        # The times are the form's, since another tab may have moved the draft.
        Tuning.of(actor, offer.preview.id).at(posted_spans()).confirm(pick.conversation_id)
        return
    previews.confirm(
        actor,
        offer.preview.id,
        # A double click repeats the key; another choice from another tab does not.
        key=f"web:{pick.candidate_id}",
        candidate_id=pick.candidate_id,
        conversation_id=pick.conversation_id,
    )


@views.post("/previews/<preview_id>/ignore")
def ignore(preview_id: str) -> Response:
    return _press(preview_id, lambda _offer: gate.reject(current_actor(), preview_id, key="web"))


@views.post("/previews/<preview_id>/undo")
def undo(preview_id: str) -> Response:
    return _press(preview_id, lambda _offer: gate.undo(current_actor(), preview_id))


@views.post("/previews/<preview_id>/renew")
def renew(preview_id: str) -> Response:
    return _press(preview_id, lambda offer: triggers.look_again(current_actor(), offer.trigger.id))


@views.post("/triggers/<trigger_id>/adjust")
def adjust(trigger_id: str) -> Response:
    """Shorten the task or move its deadline, and look again."""
    actor = current_actor()
    trigger, form = load(actor, Trigger, trigger_id), Form()
    try:
        with transaction():
            task = records.get(actor, trigger.task_id or "")
            given = {name: request.form.get(name) for name in ("deadline_at", "estimated_sections")}
            records.change(actor, task.id, parse(TaskFields, {"title": task.title, **given}))
            triggers.look_again(actor, trigger_id)
    except Refusal as refusal:
        form = Form.refused(refusal)
    return _answer(trigger, lambda: cards.no_room_card(actor, trigger_id, form), form.refusal)


@views.post("/triggers/<trigger_id>/dismiss")
def dismiss(trigger_id: str) -> Response:
    actor = current_actor()
    triggers.dismiss(actor, trigger_id)
    return _answer(load(actor, Trigger, trigger_id), lambda: cards.no_room_card(actor, trigger_id))


@views.post("/triggers/<trigger_id>/unpin")
def unpin(trigger_id: str) -> Response:
    actor = current_actor()
    trigger = load(actor, Trigger, trigger_id)
    if trigger.preview_id:
        return _press(trigger.preview_id, lambda _offer: raising.unpin(actor, trigger))
    raising.unpin(actor, trigger)
    return _answer(trigger, lambda: cards.no_room_card(actor, trigger_id))


def _press(preview_id: str, action: Callable[[Offer], object]) -> Response:
    actor = current_actor()
    offer, refusal = previews.get(actor, preview_id), None
    try:
        action(offer)
    except Refusal as refused:
        refusal = refused
    return _answer(offer.trigger, lambda: cards.preview_card(actor, preview_id, refusal), refusal)


def _answer(trigger: Trigger, card: Callable[[], str], refusal: Refusal | None = None) -> Response:
    return redraw(card, conversation_url(trigger), refusal)


def conversation_url(trigger: Trigger) -> str:
    if trigger.conversation_id is None:
        return url_for("assistant.index")
    return url_for("assistant.conversation", conversation_id=trigger.conversation_id)
