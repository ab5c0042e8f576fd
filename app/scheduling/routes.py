"""The buttons on the scheduler's cards, and the API for triggers and previews."""

from collections.abc import Callable
from datetime import date

from flask import Blueprint, flash, request, url_for
from pydantic import BaseModel
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load, lock_calendar
from app.agenda import occurrences
from app.agenda.spans import Span
from app.agenda.views import CHANGED
from app.conversations import log
from app.conversations.models import Conversation
from app.core import dates
from app.core.db import transaction
from app.core.errors import BadInput, Refusal, refusal_from
from app.core.i18n import _
from app.core.shapes import Instant, Key, Shape, parse
from app.core.web.api import Api
from app.core.web.pages import Form, done, go
from app.llm import port
from app.notifications import notices
from app.notifications.models import NoticeStatus
from app.proposals import gate
from app.proposals.cards import redraw
from app.proposals.models import ProposalStatus
from app.scheduling import cards, graph, previews, sessions, triggers, unfinished
from app.scheduling.block_changes import BlockChange
from app.scheduling.fine_tune import FineTuning, posted_spans
from app.scheduling.graph import Candidate
from app.scheduling.models import (
    GraphDecision,
    Preview,
    SessionStatus,
    TargetType,
    Trigger,
    TriggerFinding,
    TriggerSource,
    TriggerStatus,
    TriggerType,
)
from app.scheduling.previews import DRAFT, LoadedPreview
from app.scheduling.repair import service as repair
from app.tasks import records
from app.tasks.fields import TaskFields

views = Blueprint("scheduling", __name__)
api = Api("scheduling")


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


def _confirm_from_form(offer: LoadedPreview) -> None:
    actor, pick = current_actor(), parse(Pick, request.form)
    if pick.candidate_id == DRAFT:
        # The times are the form's, since another tab may have moved the draft.
        FineTuning.of(actor, offer.preview.id).at(posted_spans()).confirm(pick.conversation_id)
        return
    # A double click repeats the key; another choice from another tab does not.
    chosen, where = pick.candidate_id, pick.conversation_id
    gate.approve(
        actor, offer.preview.id, key=f"web:{chosen}", alternative=chosen, conversation_id=where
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
    return redraw(
        lambda: cards.no_room_card(actor, trigger_id, form), conversation_url(trigger), form.refusal
    )


@views.post("/triggers/<trigger_id>/dismiss")
def dismiss(trigger_id: str) -> Response:
    actor = current_actor()
    triggers.dismiss(actor, trigger_id)
    return redraw(
        lambda: cards.no_room_card(actor, trigger_id),
        conversation_url(load(actor, Trigger, trigger_id)),
    )


@views.post("/triggers/<trigger_id>/unpin")
def unpin(trigger_id: str) -> Response:
    actor = current_actor()
    trigger = load(actor, Trigger, trigger_id)
    if trigger.preview_id:
        return _press(trigger.preview_id, lambda _offer: repair.unpin(actor, trigger))
    repair.unpin(actor, trigger)
    return redraw(lambda: cards.no_room_card(actor, trigger_id), conversation_url(trigger))


def _press(preview_id: str, action: Callable[[LoadedPreview], object]) -> Response:
    actor = current_actor()
    offer = previews.get(actor, preview_id)
    refusal = refusal_from(lambda: action(offer))
    return redraw(
        lambda: cards.preview_card(actor, preview_id), conversation_url(offer.trigger), refusal
    )


def conversation_url(trigger: Trigger) -> str:
    if trigger.conversation_id is None:
        return url_for("assistant.index")
    return url_for("assistant.conversation", conversation_id=trigger.conversation_id)


@views.app_template_global()
def ended_blocks(first: date | Span) -> set[str]:
    """For templates: the blocks that offer "Finished it", in a span or in the week from a day."""
    actor = current_actor()
    window = first if isinstance(first, Span) else Span.of_days(first, 7, actor.zone)
    return unfinished.unanswered_blocks(actor, window)


@views.post("/blocks/<event_id>/done")
def finish(event_id: str) -> Response:
    actor = current_actor()
    day = dates.local(occurrences.find(actor, event_id).start).date()
    unfinished.finish_block(actor, event_id)
    return done(url_for("calendar.index", week=day.isoformat()), CHANGED)


@views.post("/blocks/<event_id>/not-done")
def make_up(event_id: str) -> Response:
    return go(conversation_url(unfinished.make_up(current_actor(), event_id)))


@views.post("/assistant/<conversation_id>/release")
def cancel(conversation_id: str) -> Response:
    actor = current_actor()
    with transaction():
        lock_calendar(actor.user_id)
        conversation = load(actor, Conversation, conversation_id)
        if unfinished.release(actor, conversation):
            log.say(conversation, _("All right, no make-up block."))
    return go(url_for("assistant.conversation", conversation_id=conversation.id))


class TriggerTarget(Shape):
    trigger_type: TriggerType
    target_type: TargetType | None = None
    target_id: Key | None = None

    def resolve(self) -> triggers.Target | None:
        """None for unfinished work whose block is yet to be located."""
        if self.target_id is None:
            if self.trigger_type is TriggerType.UNFINISHED_FEEDBACK:
                return None
            raise BadInput(
                _("Only unfinished_feedback can go without a target."), field="target_id"
            )
        return triggers.resolve_target(
            current_actor(), self.trigger_type, self.target_type, self.target_id
        )


class DryRun(BaseModel):
    decision: GraphDecision
    finding: TriggerFinding
    explanation: str
    selected_candidate_id: str | None
    selected_by: str | None
    fallback_used: bool
    candidates: list[Candidate]


@api.operation("POST", "/active-schedule/dry-run")
def dry_run(body: TriggerTarget) -> DryRun:
    """Run the scheduling graph and write nothing."""
    outcome = _run_graph(current_actor(), body.resolve())
    selection = outcome.selection
    return DryRun(
        decision=outcome.decision,
        finding=outcome.finding,
        explanation=outcome.explanation,
        selected_candidate_id=selection.candidate.candidate_id if selection else None,
        selected_by=selection.selected_by if selection else None,
        fallback_used=bool(selection and selection.failure),
        candidates=list(outcome.candidates),
    )


def _run_graph(actor: Actor, target: triggers.Target | None) -> graph.GraphResult:
    if target is None:
        located = unfinished.locate(actor, unfinished.Clues())
        if located.choices:
            question = unfinished.which_block(located.choices)
            return graph.GraphResult(GraphDecision.ASK_USER, TriggerFinding.WHICH_BLOCK, question)
        if located.found is None:
            return graph.GraphResult(
                GraphDecision.CLOSE, TriggerFinding.NO_BLOCK, unfinished.no_block()
            )
        target = triggers.block_target(actor, located.found.id)
    return graph.run(actor, target, port.connected(actor))


class NewTrigger(TriggerTarget):
    idempotency_key: Key | None = None


class Accepted(BaseModel):
    trigger_id: str
    status: TriggerStatus
    dedupe_hit: bool


@api.operation("POST", "/active-schedule/trigger")
def trigger(body: NewTrigger) -> Accepted:
    """Have a worker run the graph and notify. A task with an open preview keeps that one."""
    actor, target, key = current_actor(), body.resolve(), body.idempotency_key
    if target:
        made = triggers.request(actor, target, TriggerSource.API, key)
    else:
        made = unfinished.request_trigger(actor, key)
    return Accepted(
        trigger_id=made.trigger.id, status=made.trigger.status, dedupe_hit=made.dedupe_hit
    )


class Delivery(BaseModel, from_attributes=True):
    status: NoticeStatus
    attempt_count: int


class TriggerProgress(BaseModel):
    trigger_id: str
    trace_id: str
    status: TriggerStatus
    decision: GraphDecision | None
    preview_id: str | None
    conversation_id: str | None
    session_status: SessionStatus | None
    notification: Delivery | None


@api.operation("GET", "/active-schedule/trigger/<trigger_id>")
def progress(trigger_id: str) -> TriggerProgress:
    """How far a trigger has come."""
    found = load(current_actor(), Trigger, trigger_id)
    session, notification = sessions.of_trigger(found), notices.about(found.id)
    lapsed = found.is_asking and not (session and session.holds_conversation)
    return TriggerProgress(
        trigger_id=found.id,
        trace_id=found.trace_id,
        status=TriggerStatus.CLOSED if lapsed else found.status,
        decision=found.decision,
        preview_id=found.preview_id,
        conversation_id=found.conversation_id,
        session_status=session.status if session else None,
        notification=Delivery.model_validate(notification) if notification else None,
    )


class PreviewOut(BaseModel):
    preview_id: str
    trigger_id: str
    conversation_id: str | None
    status: str
    expires_at: Instant
    why_now: str
    explanation: str
    selected_candidate_id: str
    selected_by: str
    fallback_used: bool
    candidates: list[Candidate]
    apply_id: str | None


@api.operation("GET", "/active-schedule/preview/<preview_id>")
def preview(preview_id: str) -> PreviewOut:
    """A preview. Its status is `ready` while it can be confirmed, and then the proposal's."""
    offer = previews.get(current_actor(), preview_id)
    status = offer.proposal.status_now
    return PreviewOut(
        preview_id=offer.preview.id,
        trigger_id=offer.trigger.id,
        conversation_id=offer.proposal.conversation_id,
        status="ready" if status is ProposalStatus.PENDING else status,
        expires_at=offer.proposal.expires_at,
        why_now=offer.preview.why_now,
        explanation=offer.preview.explanation,
        selected_candidate_id=offer.preview.selected_candidate_id,
        selected_by=offer.preview.selected_by,
        fallback_used=offer.preview.fallback_used,
        candidates=offer.candidates,
        apply_id=offer.proposal.apply_id,
    )


class Confirmation(Shape):
    candidate_id: Key
    idempotency_key: Key | None = None
    edited_changes: list[BlockChange] | None = None
    conversation_id: Key | None = None


class PreviewApplied(BaseModel):
    apply_id: str
    event_ids: list[str]


@api.operation("POST", "/active-schedule/preview/<preview_id>/confirm")
def confirm_preview(preview_id: str, body: Confirmation) -> PreviewApplied:
    """Check a candidate, or an edit of it, against today's calendar and write it once."""
    actor = current_actor()
    receipt = gate.approve(
        actor,
        load(actor, Preview, preview_id).id,
        key=body.idempotency_key,
        alternative=body.candidate_id,
        edit={"changes": body.edited_changes} if body.edited_changes else None,
        conversation_id=body.conversation_id,
    )
    return PreviewApplied(apply_id=receipt.apply_id, event_ids=(receipt.result or {})["event_ids"])
