"""Topic memory: what a conversation has in hand, and the slice of context that a turn gets."""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.assistant.models import Mode, Topic
from app.assistant.models import Stage as Stage
from app.assistant.orders import Order
from app.assistant.things import Kind, Thing
from app.assistant.workspace import Workspace
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.conversations.models import Kind as MessageKind
from app.core import clock
from app.core.db import Json, db, insert
from app.core.ids import new_id
from app.language.reading import Reading
from app.proposals.models import Proposal, Status

RECENT_MESSAGES = 12
RECENT_CARDS = 10
QUESTION_LASTS = timedelta(hours=2)
"""After this, a message is no longer taken for the answer to the last question."""


class State(BaseModel):
    asking: Order | None = None
    """The order that waits for a detail."""
    cards: dict[str, Order] = {}
    """The order behind each open card, so that words can change it."""
    question: Reading | None = None
    """The question that waits for a day to be named."""
    picked: Reading | None = None
    """What the last turn wanted done to a line of an answer, in case another line is named."""
    last_card: str | None = None
    """The card that the last turn was about."""
    workspace: Workspace | None = None


@dataclass(frozen=True)
class Memory:
    topic: Topic | None
    state: State
    recent: list[Message]
    open_card: Proposal | None
    focus: Thing | None
    coaching: bool

    @property
    def history(self) -> list[tuple[str, str]]:
        roles = {MessageKind.USER_TEXT: "user", MessageKind.ASSISTANT_TEXT: "assistant"}
        return [(roles[m.kind], m.text) for m in self.recent if m.kind in roles and m.text]

    @property
    def card_is_in_hand(self) -> bool:
        last_shown = self.recent[-1].card_ref if self.recent else None
        return self.open_card is not None and self.open_card.id in (
            self.state.last_card,
            last_shown,
        )

    def slice(self, message: Message) -> Json:
        """For each layer of context, the ids of what it held."""
        notes = self.state.workspace.notes if self.state.workspace else []
        return {
            "current_message": [message.id],
            "thread": [earlier.id for earlier in self.recent],
            "active_topic": [self.topic.id] if self.topic else [],
            "recent_relevant_context": list(dict.fromkeys(note.message_id for note in notes)),
            "business_facts": [row.id for row in (self.open_card, self.focus) if row],
            "long_term_memory": [],
        }


def recall(actor: Actor, conversation: Conversation, message: Message) -> Memory:
    if message.position == 1:
        return Memory(None, State(), [], None, None, coaching=False)
    topic = _current(conversation, message.thread_key or "")
    state = State.model_validate(topic.state) if topic else State()
    fresh = topic is not None and clock.now() - topic.updated_at < QUESTION_LASTS
    if not fresh:
        state.asking = state.question = state.picked = None
    coaching = bool(topic and state.workspace and topic.mode in (Mode.PLAN, Mode.DRAFT_READY))

    live = select(Proposal).where(
        Proposal.conversation_id == conversation.id,
        Proposal.status.in_((Status.PENDING, Status.APPLIED))
        | (Proposal.idempotency_key == message.id),
    )
    proposals = db.session.scalars(live.order_by(Proposal.id.desc()).limit(RECENT_CARDS)).all()
    waiting = [proposal for proposal in proposals if proposal.status is Status.PENDING]
    state.cards = {card.id: state.cards[card.id] for card in waiting if card.id in state.cards}
    if topic and coaching:
        # "好" then answers the coach, not a card from before.
        waiting = [card for card in waiting if card.created_at > topic.updated_at]
    mine_first = sorted(waiting, key=lambda card: card.decider_id != actor.user_id)
    # If this turn is being run again, the card that it decided was open to it.
    decided = [card for card in proposals if card.idempotency_key == message.id]
    return Memory(
        topic=topic,
        state=state,
        recent=log.last_before(conversation, message.position, RECENT_MESSAGES),
        open_card=next(iter(decided or mine_first), None),
        focus=next(filter(None, map(_made_by, proposals)), None) or _subject_of(conversation),
        coaching=coaching,
    )


def keep(memory: Memory, message: Message, mode: Mode) -> Topic:
    """Save the state after a turn. Small talk does not interrupt coaching."""
    topic, state = memory.topic, memory.state.model_dump(mode="json", exclude_defaults=True)
    if topic is None:
        topic = Topic(
            id=new_id("tpc"),
            workspace_id=message.workspace_id,
            space_id=message.space_id,
            conversation_id=message.conversation_id,
            thread_key=message.thread_key or "",
            mode=mode,
            state=state,
        )
        insert(topic)
        return topic
    if not (mode is Mode.CHAT and memory.coaching and memory.state.workspace):
        topic.mode = mode
    topic.state, topic.updated_at = state, clock.now()
    return topic


def workspace_in(conversation: Conversation) -> Workspace | None:
    topic = _current(conversation, "")
    return State.model_validate(topic.state).workspace if topic else None


def _current(conversation: Conversation, thread_key: str) -> Topic | None:
    here = select(Topic).filter_by(conversation_id=conversation.id, thread_key=thread_key)
    return db.session.scalar(here.order_by(Topic.id.desc()).limit(1))


def _made_by(proposal: Proposal) -> Thing | None:
    result = proposal.result or {}
    if event_id := result.get("event_id") or next(iter(result.get("event_ids", ())), None):
        return Thing(kind=Kind.EVENT, id=event_id, title="")
    task_id = result.get("task_id")
    return Thing(kind=Kind.TASK, id=task_id, title="") if task_id else None


def _subject_of(conversation: Conversation) -> Thing | None:
    """The scheduler keeps a conversation for each task."""
    if conversation.source_system != "scheduling" or not conversation.channel_ref:
        return None
    return Thing(kind=Kind.TASK, id=conversation.channel_ref, title=conversation.title)
