"""Topic memory: what a conversation has in hand, and the slice of context that a turn gets."""

from dataclasses import dataclass, replace
from datetime import timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor
from app.assistant import related, resolving, stages
from app.assistant.models import Mode, Run, Topic
from app.assistant.models import Stage as Stage
from app.assistant.orders import Order
from app.assistant.things import Kind, Thing
from app.assistant.understanding import BRIEFING
from app.assistant.understanding import RECENT_MESSAGES as GIVEN_TO_A_MODEL
from app.assistant.workspace import Workspace
from app.conversations import carried, copies, log
from app.conversations.models import Conversation, Message
from app.conversations.models import Kind as MessageKind
from app.core import clock
from app.core.db import Json, db, insert
from app.core.ids import new_id
from app.language import needs, replies
from app.language.reading import Act, Reading
from app.memory import preferences
from app.memory.models import Preference
from app.proposals.models import Proposal, Status

RECENT_MESSAGES = 12
RECENT_CARDS = 10
QUESTION_LASTS = timedelta(hours=2)
"""After this, a message is no longer taken for the answer to the last question."""


class Vacancy(BaseModel):
    """Canmou has ranked people for some work, and asked who takes it."""

    item: Thing | None = None
    names: list[str]


class State(BaseModel):
    asking: Order | None = None
    """The order that waits for a detail."""
    cards: dict[str, Order] = {}
    """The order behind each open card, so that words can change it."""
    question: Reading | None = None
    """The question that waits for a day to be named."""
    picked: Reading | None = None
    """What the last turn wanted done to a line of an answer, in case another line is named."""
    vacancy: Vacancy | None = None
    last_card: str | None = None
    """The card that the last turn was about."""
    workspace: Workspace | None = None
    speaker: str | None = None
    """Whom the last turn answered. The open questions are theirs alone."""
    set_aside: dict[str, Order] = {}
    """For each other person, the order that waits for a detail from them."""

    def turn_to(self, user_id: str) -> None:
        if self.speaker not in (None, user_id):
            if self.speaker and self.asking:
                self.set_aside[self.speaker] = self.asking
            self.asking = self.set_aside.pop(user_id, None)
            self.question = self.picked = self.vacancy = self.last_card = None
        self.speaker = user_id

    def stored(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)


@dataclass(frozen=True)
class Memory:
    topic: Topic | None
    state: State
    recent: list[Message]
    open_card: Proposal | None
    focus: Thing | None
    coaching: bool
    quoted: Message | None = None
    is_addressed: bool = True
    """The topic's last question was put to this sender."""
    preferences: tuple[Preference, ...] = ()
    briefing: Message | None = None
    related_ids: tuple[str, ...] = ()

    @property
    def has_draft(self) -> bool:
        return bool(self.topic and self.topic.draft_id)

    @property
    def is_launched(self) -> bool:
        return bool(self.topic and self.topic.draft_id and self.topic.stage is not Stage.DRAFT)

    @property
    def history(self) -> list[tuple[str, str]]:
        roles = {MessageKind.USER_TEXT: "user", MessageKind.ASSISTANT_TEXT: "assistant"}
        return [
            (BRIEFING if m is self.briefing else roles[m.kind], m.text)
            for m in self.recent
            if m.kind in roles and m.text
        ]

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
        topic = self.topic
        noted = [note.message_id for note in notes] + ([self.quoted.id] if self.quoted else [])
        facts = [row.id for row in (self.open_card, self.focus) if row]
        made = [ref for ref in (topic.draft_id, topic.plan_id) if ref] if topic else []
        return {
            "current_message": [message.id],
            "thread": [earlier.id for earlier in self.recent],
            "active_topic": [topic.id] if topic else [],
            "recent_relevant_context": list(dict.fromkeys([*noted, *self.related_ids])),
            "business_facts": facts + made,
            "long_term_memory": [preference.id for preference in self.preferences],
        }


def recall(actor: Actor, conversation: Conversation, message: Message) -> Memory:
    if message.position == 1:
        return _blank(actor.user_id)
    place = resolving.place_of(message)
    topic = place.topic
    state = State.model_validate(topic.state) if topic else State()
    is_addressed = state.speaker in (None, actor.user_id)
    state.turn_to(actor.user_id)
    if topic is None or clock.now() - topic.updated_at >= QUESTION_LASTS:
        state.asking = state.question = state.picked = state.vacancy = None
        state.set_aside = {}
    state.last_card = place.card_ref or state.last_card
    talking = topic and not topic.plan_id and topic.mode in (Mode.PLAN, Mode.DRAFT_READY)
    coaching = bool(talking and state.workspace)

    proposals = _live_cards(conversation, message)
    recent = log.last_before(conversation, message.position, RECENT_MESSAGES)
    elsewhere = _of_other_topics(topic, proposals, recent)
    ours = [card for card in proposals if card.id not in elsewhere]
    waiting = [card for card in ours if card.status is Status.PENDING]
    state.cards = {card.id: state.cards[card.id] for card in waiting if card.id in state.cards}
    if topic and coaching:
        # "好" then answers the coach, not a card from before.
        waiting = [c for c in waiting if c.created_at > topic.updated_at or c.id == place.card_ref]
    elif not waiting and not _is_reply(message) and replies.is_firm(message.text):
        # An admin may say "确认" to a card that someone else asked for.
        waiting = [card for card in proposals if card.status is Status.PENDING]
    waiting.sort(key=lambda card: (card.id != place.card_ref, card.decider_id != actor.user_id))
    # If this turn is being run again, the card that it decided was open to it.
    decided = [card for card in proposals if card.idempotency_key == message.id]
    recent = [entry for entry in recent if not {entry.id, entry.card_ref} & elsewhere]
    briefing = next(iter(carried.briefings([conversation.id])), None)
    recent = [briefing, *recent] if briefing and briefing not in recent else recent
    return Memory(
        briefing=briefing,
        topic=topic,
        state=state,
        recent=[place.quoted, *recent] if place.quoted and place.quoted not in recent else recent,
        open_card=next(iter(decided or waiting), None),
        focus=(state.vacancy.item if state.vacancy else None)
        or next(filter(None, map(_made_by, ours)), None)
        or _subject_of(conversation),
        coaching=coaching,
        quoted=place.quoted,
        is_addressed=is_addressed,
    )


def for_coaching(actor: Actor, memory: Memory, message: Message, reading: Reading) -> Memory:
    """A different need gets a topic of its own."""
    space, text = memory.state.workspace, message.text
    if space and memory.topic and reading.act is Act.REQUIREMENT:
        differs = replies.raises_a_need(text) and needs.subject(text) not in space.title
        if memory.topic.plan_id or (differs and not _is_reply(message)):
            opening = [memory.briefing] if memory.briefing else []
            memory = replace(_blank(actor.user_id), recent=opening, briefing=memory.briefing)
    return memory


def widened(actor: Actor, memory: Memory, message: Message) -> Memory:
    """With the layers that take a search. In a project's conversation, `actor` has only that."""
    notes = memory.state.workspace.notes if memory.state.workspace else []
    known = {entry.id for entry in memory.recent[-GIVEN_TO_A_MODEL:]}
    found = related.to(actor, message, known | {note.message_id for note in notes})
    return replace(memory, related_ids=tuple(found), preferences=tuple(preferences.listed(actor)))


def keep(memory: Memory, message: Message, mode: Mode) -> Topic:
    """Save the state after a turn. Small talk does not interrupt coaching."""
    state, space = memory.state, memory.state.workspace
    topic = memory.topic or Topic(
        id=new_id("tpc"),
        workspace_id=message.workspace_id,
        space_id=message.space_id,
        conversation_id=message.conversation_id,
        thread_key=message.thread_key or message.reply_to or message.source_message_id,
        user_id=message.sender_id,
    )
    if not (mode is Mode.CHAT and memory.coaching and space):
        topic.mode = mode
    topic.state, topic.updated_at = state.stored(), clock.now()
    topic.title, topic.readiness = (space.title, space.readiness) if space else ("", 0.0)
    if topic.draft_id:
        stages.settle(topic)
    else:
        is_open = space or state.asking or state.set_aside or mode is Mode.CLARIFY
        topic.stage = Stage.CLARIFYING if is_open else None
    if memory.topic is None:
        insert(topic)
    copies.track(topic, topic.state)
    return topic


def workspace_in(conversation: Conversation) -> Workspace | None:
    """That of the need that was last talked about."""
    topic = resolving.latest(conversation.id, Topic.title != "")
    return State.model_validate(topic.state).workspace if topic else None


def _blank(user_id: str) -> Memory:
    return Memory(None, State(speaker=user_id), [], None, None, coaching=False)


def _is_reply(message: Message) -> bool:
    return bool(message.thread_key or message.reply_to)


def _live_cards(conversation: Conversation, message: Message) -> list[Proposal]:
    live = select(Proposal).where(
        Proposal.conversation_id == conversation.id,
        Proposal.status.in_((Status.PENDING, Status.APPLIED))
        | (Proposal.idempotency_key == message.id),
    )
    return list(db.session.scalars(live.order_by(Proposal.id.desc()).limit(RECENT_CARDS)))


def _of_other_topics(topic: Topic | None, cards: list[Proposal], recent: list[Message]) -> set[str]:
    """The ids of those cards and entries that only another topic's turns have touched."""
    entries = [entry.id for entry in recent]
    runs = select(Run.topic_id, Run.message_id, Run.reply_id, Run.proposal_id).where(
        Run.topic_id.is_not(None),
        Run.message_id.in_(entries)
        | Run.reply_id.in_(entries)
        | Run.proposal_id.in_([card.id for card in cards]),
    )
    ours: set[str] = set()
    theirs: set[str] = set()
    for topic_id, *touched in db.session.execute(runs):
        (ours if topic and topic_id == topic.id else theirs).update(filter(None, touched))
    return theirs - ours


def _made_by(proposal: Proposal) -> Thing | None:
    result = proposal.result or {}
    blocks = result.get("event_ids", ())
    if event_id := result.get("event_id") or (blocks[0] if len(blocks) == 1 else None):
        return Thing(kind=Kind.EVENT, id=event_id, title="")
    task_id = result.get("task_id")
    return Thing(kind=Kind.TASK, id=task_id, title="") if task_id else None


def _subject_of(conversation: Conversation) -> Thing | None:
    """The scheduler keeps a conversation for each task."""
    if conversation.source_system != "scheduling" or not conversation.channel_ref:
        return None
    return Thing(kind=Kind.TASK, id=conversation.channel_ref, title=conversation.title)
