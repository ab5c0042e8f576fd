from pydantic import BaseModel

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.core.api import Api
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Instant, Key, Shape
from app.notifications import notices
from app.notifications.models import Status as NotificationStatus
from app.proposals.models import Status
from app.scheduling import (
    graph,
    locating,
    previews,
    questions,
    sessions,
    targets,
    triggers,
    wording,
)
from app.scheduling.answerers import selector_for
from app.scheduling.candidates import Candidate
from app.scheduling.models import (
    Decision,
    Finding,
    SessionStatus,
    Source,
    TargetType,
    Trigger,
    TriggerStatus,
    TriggerType,
)
from app.scheduling.shapes import Change

api = Api("scheduling")


class Aim(Shape):
    trigger_type: TriggerType
    target_type: TargetType | None = None
    target_id: Key | None = None

    def resolve(self) -> targets.Target | None:
        """None for unfinished work whose block is yet to be located."""
        if self.target_id is None:
            if self.trigger_type is TriggerType.UNFINISHED_FEEDBACK:
                return None
            raise BadInput(
                _("Only unfinished_feedback can go without a target."), field="target_id"
            )
        return targets.resolve(current_actor(), self.trigger_type, self.target_type, self.target_id)


class DryRun(BaseModel):
    decision: Decision
    finding: Finding
    explanation: str
    selected_candidate_id: str | None
    selected_by: str | None
    fallback_used: bool
    candidates: list[Candidate]


@api.operation("POST", "/active-schedule/dry-run")
def dry_run(body: Aim) -> DryRun:
    """Run the scheduling graph and write nothing."""
    outcome = _rehearse(current_actor(), body.resolve())
    selection = outcome.selection
    return DryRun(
        decision=outcome.decision,
        finding=outcome.finding,
        explanation=outcome.explanation,
        selected_candidate_id=selection.answer.candidate_id if selection else None,
        selected_by=selection.selected_by if selection else None,
        fallback_used=selection.fallback_used if selection else False,
        candidates=list(outcome.candidates),
    )


def _rehearse(actor: Actor, target: targets.Target | None) -> graph.Outcome:
    if target is None:
        located = locating.locate(actor, locating.Clues())
        if located.choices:
            question = wording.which_block(located.choices)
            return graph.Outcome(Decision.ASK_USER, Finding.WHICH_BLOCK, question)
        if located.found is None:
            return graph.Outcome(Decision.CLOSE, Finding.NO_BLOCK, wording.no_block())
        target = targets.block(actor, located.found.id)
    return graph.run(actor, target, selector_for(actor))


class NewTrigger(Aim):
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
        made = triggers.request(actor, target, Source.API, key)
    else:
        made = questions.request(actor, key)
    return Accepted(
        trigger_id=made.trigger.id, status=made.trigger.status, dedupe_hit=made.dedupe_hit
    )


class Delivery(BaseModel, from_attributes=True):
    status: NotificationStatus
    attempt_count: int


class Progress(BaseModel):
    trigger_id: str
    trace_id: str
    status: TriggerStatus
    decision: Decision | None
    preview_id: str | None
    conversation_id: str | None
    session_status: SessionStatus | None
    notification: Delivery | None


@api.operation("GET", "/active-schedule/trigger/<trigger_id>")
def progress(trigger_id: str) -> Progress:
    """How far a trigger has come."""
    found = load(current_actor(), Trigger, trigger_id)
    session, notification = sessions.of_trigger(found), notices.about(found.id)
    lapsed = found.is_asking and not (session and session.holds_conversation)
    return Progress(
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
        status="ready" if status is Status.PENDING else status,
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
    edited_changes: list[Change] | None = None
    conversation_id: Key | None = None


class Applied(BaseModel, from_attributes=True):
    apply_id: str
    event_ids: list[str]


@api.operation("POST", "/active-schedule/preview/<preview_id>/confirm")
def confirm(preview_id: str, body: Confirmation) -> Applied:
    """Check a candidate, or an edit of it, against today's calendar and write it once."""
    confirmed = previews.confirm(
        current_actor(),
        preview_id,
        key=body.idempotency_key,
        candidate_id=body.candidate_id,
        edited=body.edited_changes,
        conversation_id=body.conversation_id,
    )
    return Applied.model_validate(confirmed)
