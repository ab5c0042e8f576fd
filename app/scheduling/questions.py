"""A trigger that does not know its block yet, and the question that holds its conversation."""

from collections.abc import Sequence

from app.accounts.actor import Actor, take_turn
from app.agenda.occurrences import Occurrence
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core import audit, clock
from app.core.db import db, insert, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import trace_id
from app.notifications import notices
from app.notifications.notices import Notice
from app.scheduling import locating, sessions, targets, triggers, wording
from app.scheduling.locating import Clues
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
from app.scheduling.sessions import HELD_FOR, State
from app.scheduling.triggers import Requested


def request(actor: Actor, key: str | None) -> Requested:
    """Unfinished work reported through the API, with no block named."""
    with transaction():
        take_turn(actor.user_id)
        if known := triggers.with_key(actor, key):
            return Requested(known, dedupe_hit=True)
        located = locating.locate(actor, Clues())
        if located.found:
            return triggers.request(actor, targets.block(actor, located.found.id), Source.API, key)
        conversation = log.start(
            actor, _("Unfinished work"), source_system="scheduling", channel_ref="unfinished"
        )
        standing = asking_in(conversation)
        trigger = standing or begin(actor, conversation, Source.API)
        if not standing and located.choices:
            question = ask(trigger, conversation, located.choices).text
            heading, path = _("Unfinished work"), f"/assistant/{conversation.id}"
            notice = Notice("active_schedule.ask_user", heading, question, _("Answer it"), path)
            notices.notify(actor, trigger.id, notice)
        elif not standing:
            find_nothing(trigger, conversation, wording.no_block())
        triggers.keep_key(actor, key, trigger)
        return Requested(trigger, dedupe_hit=standing is not None)


def begin(actor: Actor, conversation: Conversation, source: Source) -> Trigger:
    trigger = Trigger(
        id=new_id("trg"),
        workspace_id=actor.workspace_id,
        space_id=actor.space(),
        trigger_type=TriggerType.UNFINISHED_FEEDBACK,
        target_type=TargetType.SCHEDULE_EVENT,
        source=source,
        conversation_id=conversation.id,
        trace_id=trace_id(),
    )
    insert(trigger)
    audit.record(actor.workspace_id, actor.user_id, "trigger.created", trigger.id, source=source)
    return trigger


def asking_in(conversation: Conversation) -> Trigger | None:
    session = sessions.holding(conversation)
    return db.session.get_one(Trigger, session.trigger_id) if session else None


def ask(trigger: Trigger, conversation: Conversation, blocks: Sequence[Occurrence]) -> Message:
    question = wording.which_block(blocks, again=trigger.is_asking)
    state = State(
        expires_at=clock.now() + HELD_FOR,
        pending_question=question,
        missing_info=["target_id"],
        offered=[block.id for block in blocks],
    )
    sessions.enter(trigger, conversation, SessionStatus.WAITING_USER_REPLY, state)
    trigger.status = TriggerStatus.WAITING_USER_REPLY
    trigger.decision, trigger.finding = Decision.ASK_USER, Finding.WHICH_BLOCK
    return log.say(conversation, question)


def find_nothing(trigger: Trigger, conversation: Conversation, text: str) -> Message:
    sessions.enter(trigger, conversation, SessionStatus.IGNORED, State())
    trigger.status = TriggerStatus.CLOSED
    trigger.decision, trigger.finding = Decision.CLOSE, Finding.NO_BLOCK
    return log.say(conversation, text)


def withdraw(trigger: Trigger, status: SessionStatus) -> None:
    failed = status is SessionStatus.FAILED
    sessions.move(trigger, status, State(failed_reason="turn_failed" if failed else None))
    trigger.status = TriggerStatus.FAILED if failed else TriggerStatus.CLOSED
    notices.withdraw(trigger.id)
