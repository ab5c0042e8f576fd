"""Deleting a conversation. It is done from here because the gate and the scheduler refer to it."""

from sqlalchemy import select

from app.accounts.actor import Actor, acting_for, load, take_turn
from app.conversations import keeping
from app.conversations.models import Conversation
from app.core import audit, clock
from app.core.db import db, transaction
from app.core.i18n import _
from app.proposals import gate
from app.proposals.commands import Stale
from app.proposals.models import Proposal, Status
from app.scheduling import triggers, watch
from app.scheduling.candidates import PREVIEW_LASTS
from app.scheduling.models import Trigger, TriggerStatus
from app.supervisor import forgetting


def delete(actor: Actor, conversation_id: str) -> None:
    """Its messages go and its open cards close. What was confirmed in it stays."""
    with transaction():
        conversation = load(actor, Conversation, conversation_id)
        keeping.require_keeper(actor, conversation)
        people = {actor.user_id, *(card.decider_id for card in _pending(conversation))}
        for user_id in sorted(people | {t.space_id for t in _standing(conversation)}):
            take_turn(user_id)
        db.session.expire_all()
        load(actor, Conversation, conversation_id)
        db.session.refresh(conversation, with_for_update=True)

        standing = _standing(conversation)
        gone = Stale(_("Its conversation was deleted."), reason="conversation_deleted")
        for proposal in _pending(conversation):
            gate.retire(proposal, gone)
        for trigger in standing:
            _hand_back(trigger)
        forgetting.conversation_deleted(conversation)
        audit.record(actor.workspace_id, actor.user_id, "conversation.deleted", conversation.id)
        db.session.flush()
        db.session.delete(conversation)


def _pending(conversation: Conversation) -> list[Proposal]:
    cards = select(Proposal).filter_by(conversation_id=conversation.id, status=Status.PENDING)
    return list(db.session.scalars(cards))


def _standing(conversation: Conversation) -> list[Trigger]:
    """Triggers that wait for an answer here. One still to run finds another conversation."""
    waiting = select(Trigger).where(
        Trigger.conversation_id == conversation.id,
        Trigger.status != TriggerStatus.PENDING,
        Trigger.open_for.is_not(None) | (Trigger.status == TriggerStatus.WAITING_USER_REPLY),
    )
    return list(db.session.scalars(waiting))


def _hand_back(trigger: Trigger) -> None:
    """Tidying up is not a "no": a task that still needs time is raised again, but not at once."""
    trigger.status = TriggerStatus.CLOSED
    triggers.release(trigger)
    if trigger.task_id:
        with acting_for(trigger.space_id) as person:
            watch.look_at(person, clock.now() + PREVIEW_LASTS, timer=f"card:{trigger.task_id}")
