"""The job behind a trigger: run the graph, then CreatePreview, or say why there is none."""

from datetime import timedelta
from typing import Any

from sqlalchemy import select

from app.accounts.actor import Actor, acting_for, lock_calendar
from app.conversations import cards, log, provenance
from app.conversations.models import Conversation, Message
from app.core import audit, clock
from app.core.db import db, transaction
from app.core.i18n import _
from app.llm import port
from app.notifications import notices
from app.notifications.notices import Notice
from app.proposals import gate
from app.proposals.commands import Command
from app.proposals.models import Proposal
from app.scheduling import block_changes, erasure, graph, sessions, triggers, watch
from app.scheduling.graph import PREVIEW_LASTS, GraphResult, Selection
from app.scheduling.models import (
    REPAIRS,
    RUNNABLE,
    UNASKED,
    GraphDecision,
    Preview,
    SessionStatus,
    Trigger,
    TriggerFinding,
    TriggerSource,
    TriggerStatus,
)
from app.scheduling.previews import PLACE_PREVIEW
from app.scheduling.repair import damage
from app.scheduling.repair import wording as repair_wording
from app.scheduling.repair.damage import Damage
from app.scheduling.repair.service import REPAIR
from app.scheduling.sessions import SessionState
from app.scheduling.triggers import Target

PREVIEW_CARD = "active_schedule_preview"
NO_ROOM_CARD = "active_schedule_notice"
SOURCE, SHARED = "scheduling", "suggestions"
REPAIR_LASTS = timedelta(days=7)


def answer(trigger_id: str) -> None:
    trigger = db.session.get(Trigger, trigger_id)
    if trigger is None or trigger.status not in RUNNABLE:
        return
    with acting_for(trigger.space_id) as actor:
        target = Target.of(trigger)
        version = target.task.version
        if trigger.is_repair:
            found = damage.for_trigger(actor, trigger)
            outcome = graph.repair(actor, found)
        else:
            found, outcome = None, graph.run(actor, target, port.connected(actor))
        with transaction():
            lock_calendar(actor.user_id)
            if trigger.status not in RUNNABLE:
                return
            if trigger.open_for is None and triggers.open_for(trigger.subject or ""):
                trigger.status = TriggerStatus.CLOSED
            elif _was_overtaken(trigger):
                trigger.status, trigger.open_for = TriggerStatus.CLOSED, None
            elif target.task.version != version or (
                trigger.is_repair and damage.for_trigger(actor, trigger) != found
            ):
                triggers.queue(trigger)
            elif trigger.is_repair and found is None:
                # It was over before anyone heard of it.
                trigger.decision, trigger.finding = outcome.decision, outcome.finding
                trigger.status, trigger.open_for = TriggerStatus.CLOSED, None
            else:
                trigger.facts = found.model_dump(mode="json") if found else None
                record(actor, trigger, target, outcome)


def _was_overtaken(trigger: Trigger) -> bool:
    """A suggestion that nobody asked for does not replace a card that came while it was queued."""
    unasked = trigger.source in UNASKED and not trigger.is_repair
    return unasked and trigger.task_id in gate.placing(trigger.space_id)


def give_up(trigger_id: str) -> None:
    trigger = db.session.get(Trigger, trigger_id)
    if trigger is None or trigger.status is not TriggerStatus.PENDING:
        return
    trigger.status, trigger.open_for = TriggerStatus.FAILED, None
    audit.record(trigger.workspace_id, None, "trigger.failed", trigger.id)
    with acting_for(trigger.space_id) as actor:
        conversation = conversation_for(actor, trigger, Target.of(trigger))
        log.say(conversation, _("I could not look for a time. The operator can retry this."))


def record(actor: Actor, trigger: Trigger, target: Target, outcome: GraphResult) -> Message:
    """Write what the graph decided, and return what was said about it."""
    conversation = conversation_for(actor, trigger, target)
    audit.record(actor.workspace_id, None, "trigger.decided", trigger.id, decision=outcome.decision)
    selection = outcome.selection
    proposal = selection and _create_preview(actor, trigger, conversation, outcome, selection)
    trigger.preview_id = proposal.id if proposal else None
    trigger.task_version, trigger.task_terms = target.task.version, target.terms
    trigger.decision, trigger.finding = outcome.decision, outcome.finding
    trigger.open_for = None if outcome.decision is GraphDecision.CLOSE else trigger.subject
    said = log.say(conversation, outcome.explanation)
    # In a conversation that other tasks share, only this ties the title to its task.
    provenance.track(said, made_from=[target.task.id])
    if trigger.facts:
        erasure.track(said, said.text, Damage.of(trigger).named_ids)
    status, state = SessionStatus.IGNORED, SessionState()
    if proposal and selection:
        # It waits even once expired, since opening it renews it.
        cards.show(
            conversation, PREVIEW_CARD, proposal.id, outcome.why_now, waits_for=actor.user_id
        )
        status, state.expires_at = SessionStatus.READY_PREVIEW, proposal.expires_at
        state.last_candidate_id = selection.candidate.candidate_id
    elif trigger.open_for:
        cards.show(conversation, NO_ROOM_CARD, trigger.id, said.text, waits_for=actor.user_id)
        status, state.failed_reason = SessionStatus.FAILED, outcome.finding
    # Someone who asked in the conversation needs no link to it.
    is_away = trigger.source is not TriggerSource.CHAT
    if trigger.open_for and is_away and not _repeats_a_notice(trigger):
        event, heading, summary = _notice(trigger, target.task.title, outcome)
        action = _("Review and confirm") if proposal else _("Adjust it")
        path = f"/assistant/{conversation.id}"
        notice = Notice(event, heading, summary, action, path, state.expires_at)
        state.last_notification_id = notices.notify(actor, trigger.id, notice).id
    sessions.enter(trigger, conversation, status, state)
    trigger.status = TriggerStatus.PREVIEW_GENERATED if proposal else TriggerStatus.CLOSED
    if trigger.open_for and not trigger.is_repair:
        watch.look_at(actor, clock.now() + PREVIEW_LASTS, timer=f"card:{trigger.task_id}")
    return said


def _repeats_a_notice(trigger: Trigger) -> bool:
    """Whether this is "no room" again, with nothing changed since that was sent."""
    if trigger.is_repair:
        return _updates_notified_repair(trigger)
    if trigger.decision is not GraphDecision.NOTIFY_ONLY:
        return False
    earlier = select(Trigger).where(Trigger.task_id == trigger.task_id, Trigger.id < trigger.id)
    earlier = earlier.where(Trigger.trigger_type.not_in(REPAIRS))
    for other in db.session.scalars(earlier.order_by(Trigger.id.desc())).all():
        if (other.finding, other.task_terms) != (trigger.finding, trigger.task_terms):
            break
        if (notification := notices.about(other.id)) and notification.sent_at:
            return True
    return False


def _updates_notified_repair(repair: Trigger) -> bool:
    """Whether this card only updates an earlier one, whose notice was sent."""
    earlier = select(Trigger).filter_by(space_id=repair.space_id, target_id=repair.target_id)
    earlier = earlier.where(Trigger.id < repair.id).order_by(Trigger.id.desc())
    for other in db.session.scalars(earlier).all():
        if (
            other.finding is TriggerFinding.NOTHING_TO_REPAIR
            or other.decision is not repair.decision
        ):
            break
        notification = notices.about(other.id)
        if notification and notification.sent_at:
            return bool(Damage.of(repair).shifts) or Damage.of(repair).keys <= Damage.of(other).keys
    return False


def conversation_for(actor: Actor, trigger: Trigger, target: Target) -> Conversation:
    """Where the trigger began, or else the one conversation for suggestions.

    "Confirm" or "not finished" typed there must have one meaning, so while another task's card
    can still be answered in it, this task gets a conversation of its own.
    """
    if trigger.conversation_id:
        return db.session.get_one(Conversation, trigger.conversation_id)
    task = target.task
    conversation = log.start(actor, _("Suggestions"), source_system=SOURCE, channel_ref=SHARED)
    if _is_taken(actor, conversation, task.id):
        conversation = log.start(actor, task.title, source_system=SOURCE, channel_ref=task.id)
    trigger.conversation_id = conversation.id
    return conversation


def task_in(conversation: Conversation) -> str | None:
    """The id of the task that one of the scheduler's conversations is about."""
    if conversation.source_system != SOURCE:
        return None
    if conversation.channel_ref != SHARED:
        return conversation.channel_ref
    here = select(Trigger.task_id).filter_by(conversation_id=conversation.id)
    here = here.filter_by(space_id=conversation.space_id)
    return db.session.scalar(here.order_by(Trigger.id.desc()).limit(1))


def _is_taken(actor: Actor, conversation: Conversation, task_id: str) -> bool:
    if triggers.is_working_in(conversation) or sessions.holding(conversation):
        return True
    waiting = [card for card in gate.pending(actor) if card.conversation_id == conversation.id]
    # A task's new card takes the place of its last.
    return bool(waiting) and waiting != [gate.placing(actor.user_id).get(task_id)]


def _create_preview(
    actor: Actor,
    trigger: Trigger,
    conversation: Conversation,
    outcome: GraphResult,
    selection: Selection,
) -> Proposal:
    command: Command[Any, Any] = REPAIR if trigger.is_repair else PLACE_PREVIEW
    offers = {c.candidate_id: command.args_type(changes=c.changes) for c in outcome.candidates}
    lasts, seen, sources = PREVIEW_LASTS, None, Target.of(trigger).task.source_message_ids
    if trigger.is_repair:
        # It can be confirmed until the first of its new times.
        changes = [change for each in outcome.candidates for change in each.changes]
        lasts = min([REPAIR_LASTS, *(change.start - clock.now() for change in changes)])
        subjects = block_changes.observe(actor, {change.subject_id for change in changes})
        seen, sources = subjects.model_dump(mode="json"), []
    proposal = gate.propose(
        actor,
        command,
        offers[selection.candidate.candidate_id],
        alternatives=offers,
        conversation=conversation,
        lasts=lasts,
        seen=seen,
        source_message_ids=sources,
    )
    db.session.add(
        Preview(
            id=proposal.id,
            workspace_id=proposal.workspace_id,
            space_id=proposal.space_id,
            trigger_id=trigger.id,
            why_now=outcome.why_now,
            explanation=outcome.explanation,
            candidates=[candidate.model_dump(mode="json") for candidate in outcome.candidates],
            selected_candidate_id=selection.candidate.candidate_id,
            selected_by=selection.selected_by,
            fallback_used=selection.failure is not None,
        )
    )
    return proposal


def _notice(trigger: Trigger, title: str, outcome: GraphResult) -> tuple[str, str, str]:
    """Its event, heading and summary."""
    heading = repair_wording.heading(Damage.of(trigger)) if trigger.is_repair else None
    if outcome.selection is None:
        heading = heading or _("No room for “%(title)s”", title=title)
        return "active_schedule.no_room", heading, outcome.explanation
    if heading:
        return "active_schedule.repair_ready", heading, outcome.why_now
    if trigger.source is TriggerSource.REMINDER:
        heading = _("Last chance to find time for “%(title)s”", title=title)
    else:
        heading = _("Time for “%(title)s”", title=title)
    slot, why = outcome.selection.candidate.summary, outcome.why_now
    summary = _("“%(title)s”: %(slot)s is free. %(why)s", title=title, slot=slot, why=why)
    return "active_schedule.preview_ready", heading, summary
