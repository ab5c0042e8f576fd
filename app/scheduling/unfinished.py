"""“刚才那个没做完”, as a turn of a conversation: claim it, work it out, and then write it."""

from dataclasses import dataclass
from enum import Enum, auto

from app.accounts.actor import Actor, take_turn
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core.db import db, transaction
from app.core.i18n import _
from app.llm.port import Connection
from app.notifications import notices
from app.scheduling import (
    graph,
    locating,
    outcomes,
    questions,
    sessions,
    targets,
    triggers,
    wording,
)
from app.scheduling.answerers import ModelSelector
from app.scheduling.graph import Outcome
from app.scheduling.locating import Clues, Located
from app.scheduling.models import Decision, SessionStatus, Source, Trigger
from app.scheduling.targets import Target


class Claim(Enum):
    FREE = auto()
    CLAIMED = auto()
    """This message answers the scheduler's question."""
    BUSY = auto()
    """An earlier answer is still being worked on."""


def claim(actor: Actor, conversation: Conversation) -> Claim:
    """Call in the transaction that stores a message."""
    session = sessions.holding(conversation) if conversation.space_id == actor.user_id else None
    if session is None:
        return Claim.FREE
    waits = session.status is SessionStatus.WAITING_USER_REPLY
    return Claim.CLAIMED if waits and sessions.start_rerun(session) else Claim.BUSY


def release(actor: Actor, conversation: Conversation, *, failed: bool = False) -> bool:
    """Drop the question, if there is one: the person gave up, or the turn that had it died."""
    with transaction():
        take_turn(actor.user_id)
        db.session.refresh(conversation)
        session = sessions.holding(conversation)
        if session is None or (failed and session.status is not SessionStatus.RERUNNING):
            return False
        trigger = db.session.get_one(Trigger, session.trigger_id)
        questions.withdraw(trigger, SessionStatus.FAILED if failed else SessionStatus.IGNORED)
        return True


@dataclass(frozen=True)
class Said:
    message: Message
    preview_id: str | None = None


@dataclass(frozen=True)
class Makeup:
    target: Target
    task_version: int
    outcome: Outcome


@dataclass(frozen=True)
class Step:
    actor: Actor
    conversation: Conversation
    holds_session: bool
    located: Located
    makeup: Makeup | None = None
    failure: str | None = None
    """Why the rules answered in a model's place."""

    @property
    def asks(self) -> bool:
        return bool(self.located.choices)

    def commit(self) -> Said:
        """Call in the transaction that ends the turn."""
        actor, conversation = self.actor, self.conversation
        if conversation.space_id != actor.user_id:
            text = _("Your calendar is private, so tell me this in a conversation of your own.")
            return Said(log.say(conversation, text))
        take_turn(actor.user_id)
        db.session.refresh(conversation)
        trigger = self._trigger()
        if trigger is None:
            return Said(log.say(conversation, _("That question was closed, so I changed nothing.")))
        if self.makeup:
            return self._offer(trigger, self.makeup)
        if self.asks:
            return Said(questions.ask(trigger, conversation, self.located.choices))
        event = self.located.found
        text = wording.not_a_block(event) if event else wording.no_block()
        return Said(questions.find_nothing(trigger, conversation, text))

    def _trigger(self) -> Trigger | None:
        session = sessions.holding(self.conversation)
        if session is None:
            if self.holds_session:
                return None
            return questions.begin(self.actor, self.conversation, Source.CHAT)
        # A report that was queued before the question was asked answers it all the same.
        if session.status is SessionStatus.WAITING_USER_REPLY:
            sessions.start_rerun(session)
        trigger = db.session.get_one(Trigger, session.trigger_id)
        trigger.source = Source.CHAT
        notices.withdraw(trigger.id)
        return trigger

    def _offer(self, trigger: Trigger, makeup: Makeup) -> Said:
        target, outcome = makeup.target, makeup.outcome
        if target.task.version != makeup.task_version:
            outcome = graph.run(self.actor, target)
        if outcome.decision is not Decision.CLOSE and (other := triggers.open_for(target.task.id)):
            triggers.make_way(other, target)
        trigger.target_id, trigger.task_id = target.id, target.task.id
        return Said(outcomes.record(self.actor, trigger, target, outcome), trigger.preview_id)


def prepare(
    actor: Actor,
    conversation: Conversation,
    clues: Clues,
    *,
    holds_session: bool,
    connection: Connection | None,
) -> Step:
    """Locate the block and run the graph. Nothing is written."""
    if conversation.space_id != actor.user_id:
        return Step(actor, conversation, holds_session, Located())
    located = locating.locate(actor, clues)
    if located.found is None or located.found.task_id is None:
        return Step(actor, conversation, holds_session, located)
    target = targets.block(actor, located.found.id)
    selector = ModelSelector(actor, connection) if connection else None
    makeup = Makeup(target, target.task.version, graph.run(actor, target, selector))
    selection = makeup.outcome.selection
    failure = selection.failure if selection else None
    return Step(actor, conversation, holds_session, located, makeup, failure)
