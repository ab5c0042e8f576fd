"""Topic memory: which topic a message belongs to, what that has in hand, and its stage."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import ColumnElement, func, literal, or_, select

from app.accounts.actor import Actor, acting_for
from app.accounts.models import User
from app.assistant import drafts
from app.assistant.drafts import NeedNotes
from app.assistant.models import Draft, Mode, Run, Stage, Topic
from app.conversations import cards, extras, log, provenance
from app.conversations.models import Conversation, Message, MessageKind
from app.core import clock
from app.core.db import db, insert, transaction
from app.core.i18n import _
from app.core.ids import new_id
from app.language.answer import Change, Choice
from app.proposals.models import Proposal, ProposalStatus
from app.tasks.items import overview
from app.tasks.models import Plan, Status, Task
from app.tasks.plans import service as plans

MOST_ITEMS_TOLD = 15

RECENT_MESSAGES = 12
RECENT_CARDS = 10
QUESTION_LASTS = timedelta(hours=2)
"""After this, a message is no longer taken for the answer to the last question."""
COACHING_LASTS = timedelta(hours=24)
"""After this, a line is no longer a note unless it is plainly about the need."""


class OpenQuestion(BaseModel):
    """A change that waits for a detail."""

    change: Change
    lacks: str
    message_ids: list[str]


class LeftOpen(BaseModel):
    """What the last turn left for one person to take up. Things are named by their ids."""

    at: datetime | None = None
    asked: bool = False
    """The reply ended in a question, so a bare yes or no answers that."""
    question: OpenQuestion | None = None
    choices: tuple[Choice, ...] = ()
    card_id: str | None = None
    focus: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    """Those who were ranked for some work, in the order shown."""


class TopicState(BaseModel):
    left_open: dict[str, LeftOpen] = {}
    """By user id."""
    workspace: NeedNotes | None = None


@dataclass
class Matter:
    """A topic with its parsed state. It has no row until its first turn ends."""

    topic: Topic | None
    state: TopicState

    @classmethod
    def of(cls, topic: Topic | None) -> "Matter":
        return cls(topic, TopicState.model_validate(topic.state) if topic else TopicState())

    @property
    def draft(self) -> Draft | None:
        draft_id = self.topic.draft_id if self.topic else None
        draft = db.session.get(Draft, draft_id) if draft_id else None
        return None if draft is None or drafts.content_of(draft).is_discarded else draft

    @property
    def plan_id(self) -> str | None:
        return self.topic.plan_id if self.topic else None

    @property
    def is_coaching(self) -> bool:
        topic, need = self.topic, self.state.workspace
        if topic is None or need is None or need.is_shelved or topic.plan_id:
            return False
        is_fresh = clock.now() - topic.updated_at < COACHING_LASTS
        return is_fresh and topic.mode in (Mode.PLAN, Mode.DRAFT_READY)


@dataclass
class Memory:
    matter: Matter
    """The one that this turn counts towards."""
    need: Matter
    """The one whose workspace the scene shows: the same, or else the conversation's latest."""
    left: LeftOpen
    leaves: LeftOpen
    """What this turn leaves open. Its agents fill it in."""
    recent: list[Message]
    cards: list[Proposal]
    """The topic's waiting and applied cards, the newest first."""
    open_card: Proposal | None = None
    others_card: Proposal | None = None
    """One of another topic's, which a firm yes from an admin may mean."""
    quoted: Message | None = None
    """Something that was only mirrored until this message pointed at it."""
    last_shown_id: str | None = None
    """The card in the conversation's last entry, whichever topic's that is."""

    @property
    def card_is_in_hand(self) -> bool:
        last_shown = self.recent[-1].card_ref if self.recent else None
        return self.open_card is not None and self.open_card.id in (self.left.card_id, last_shown)

    def is_forgotten(self, card: Proposal) -> bool:
        """The card is hours old and the talk has moved on, so a bare yes or no is not about it."""
        is_in_hand = card is self.open_card and self.card_is_in_hand
        if is_in_hand or card.id == self.last_shown_id or card.status is not ProposalStatus.PENDING:
            return False
        return clock.now() - card.created_at > QUESTION_LASTS

    @property
    def history(self) -> list[tuple[str, str]]:
        roles = {MessageKind.USER_TEXT: "user", MessageKind.ASSISTANT_TEXT: "assistant"}
        return [(roles[m.kind], m.text) for m in self.recent if m.kind in roles and m.text]

    def join_need(self) -> NeedNotes | None:
        """Count this turn towards the need in the scene."""
        self.matter = self.need
        return self.need.state.workspace

    def start_need(self, workspace: NeedNotes) -> NeedNotes:
        """A different need gets a topic of its own."""
        if self.matter.state.workspace:
            self.matter = Matter.of(None)
        self.need, self.matter.state.workspace = self.matter, workspace
        return workspace


def recall(actor: Actor, conversation: Conversation, message: Message) -> Memory:
    if message.position == 1:
        blank = Matter.of(None)
        return Memory(blank, blank, LeftOpen(), LeftOpen(), [], [])
    topic, quoted, card_ref = _locate(message)
    matter = Matter.of(topic)
    left = matter.state.left_open.get(actor.user_id, LeftOpen())
    left = left if _is_fresh(left) else LeftOpen(card_id=left.card_id)
    left.card_id = card_ref or left.card_id

    live = _live_cards(conversation, message)
    recent = log.last_before(conversation, message.position, RECENT_MESSAGES)
    elsewhere = _of_other_topics(topic, live, recent)
    ours = [card for card in live if card.id not in elsewhere]
    # A card that has expired is still meant if it was the last thing shown.
    last_shown_id = recent[-1].card_ref if recent else None
    last_shown = (left.card_id, last_shown_id)
    pending = [
        card
        for card in live
        if (card.status if card.id in last_shown else card.status_now) is ProposalStatus.PENDING
    ]
    waiting = [card for card in pending if card in ours]
    waiting.sort(key=lambda card: (card.id != card_ref, card.decider_id != actor.user_id))
    # If this turn is being run again, the card that it decided was open to it.
    decided = [card for card in live if card.idempotency_key == message.id]
    opening = [*extras.briefings([conversation.id]), *([quoted] if quoted else [])]
    need = _need_beside(topic, message)
    beside = matter if need is topic else Matter.of(need)
    if topic is None and beside.is_coaching:
        # Someone who joins in may be answering the coach. They get its talk, and not its cards.
        talk = {entry.id for entry in recent if not entry.card_ref}
        elsewhere -= talk - _of_other_topics(need, [], recent)
    recent = [entry for entry in recent if not {entry.id, entry.card_ref} & elsewhere]
    return Memory(
        matter=matter,
        need=beside,
        left=left,
        leaves=LeftOpen(),
        recent=[*(entry for entry in opening if entry not in recent), *recent],
        cards=ours,
        open_card=next(iter(decided or waiting), None),
        others_card=None if _pointed_at(message) else next(iter(pending), None),
        quoted=quoted,
        last_shown_id=last_shown_id,
    )


def keep(memory: Memory, message: Message, mode: Mode) -> Topic:
    """Save the state after a turn. An aside or an errand does not end coaching."""
    matter = memory.matter
    state, need = matter.state, matter.state.workspace
    topic = matter.topic or Topic(
        id=new_id("tpc"),
        workspace_id=message.workspace_id,
        space_id=message.space_id,
        conversation_id=message.conversation_id,
        thread_key=message.thread_key or message.reply_to or message.source_message_id,
        user_id=message.sender_id,
    )
    if mode in (Mode.PLAN, Mode.DRAFT_READY) or not matter.is_coaching:
        topic.mode = mode
    memory.leaves.at = topic.updated_at = clock.now()
    others = {user_id: left for user_id, left in state.left_open.items() if _is_fresh(left)}
    state.left_open = others | {message.sender_id or "": memory.leaves}
    store(topic, state)
    if topic.stage is None and mode is Mode.CLARIFY and not need:
        topic.stage = Stage.CLARIFYING
    if matter.topic is None:
        insert(topic)
    provenance.track(topic, topic.state)
    return topic


def store(topic: Topic, state: TopicState) -> None:
    """Write the state, and the columns that are derived from it."""
    need = state.workspace
    topic.state = state.model_dump(mode="json", exclude_defaults=True)
    topic.title, topic.readiness = (need.title, need.readiness) if need else ("", 0.0)
    if topic.draft_id:
        _settle_stage(topic)
    else:
        asks = any(left.question for left in state.left_open.values())
        topic.stage = Stage.CLARIFYING if asks or (need and not need.is_shelved) else None


def need_in(conversation: Conversation) -> Matter:
    """The need that was last talked about."""
    return Matter.of(_latest(conversation.id, Topic.title != ""))


def _is_fresh(left: LeftOpen) -> bool:
    return left.at is not None and clock.now() - left.at < QUESTION_LASTS


def _pointed_at(message: Message) -> list[str]:
    """The source's ids of the message that it replies to, and then of its thread's root."""
    return list(dict.fromkeys(key for key in (message.reply_to, message.thread_key) if key))


def _locate(message: Message) -> tuple[Topic | None, Message | None, str | None]:
    """The topic that it replies into, or else its sender's latest; what it quotes; its card."""
    here, pointed = message.conversation_id, _pointed_at(message)
    if not pointed:
        return _latest(here, Run.user_id == message.sender_id), None, None
    above = [entry for key in pointed if (entry := _entry(here, key))]
    card_ref, quoted = above[0].card_ref if above else None, None
    for earlier in above:
        if topic := _topic_of(earlier):
            return topic, quoted, card_ref
        if quoted is None and earlier.kind is MessageKind.USER_TEXT and earlier.text:
            quoted = earlier
    return _latest(here, Topic.thread_key.in_(pointed)), quoted, card_ref


def _need_beside(topic: Topic | None, message: Message) -> Topic | None:
    """The need that a message names, or its topic's own, or the conversation's latest."""
    if _pointed_at(message):
        return topic
    needs = select(Topic).where(Topic.conversation_id == message.conversation_id, Topic.title != "")
    if db.session.scalar(needs.limit(1)) is None:
        return topic
    is_named = literal(message.text).contains(Topic.title)
    if topic and topic.title and topic.title in message.text:
        return topic
    named = _latest(message.conversation_id, Topic.title != "", is_named)
    own = topic if topic and topic.title else None
    return named or own or _latest(message.conversation_id, Topic.title != "")


def _latest(conversation_id: str, *conditions: ColumnElement[bool]) -> Topic | None:
    """By its last message's place in the log, since a clock can step back."""
    spoken = (
        select(Topic)
        .outerjoin(Run, Run.topic_id == Topic.id)
        .outerjoin(Message, Message.id == Run.message_id)
        .where(Topic.conversation_id == conversation_id, *conditions)
    )
    return db.session.scalar(spoken.order_by(Message.position.desc().nulls_last()).limit(1))


def _entry(conversation_id: str, key: str) -> Message | None:
    """A source knows the bot's own messages by the ids of their copies."""
    known = select(Message).filter_by(conversation_id=conversation_id, source_message_id=key)
    return db.session.scalar(known) or log.relayed_entry(conversation_id, key)


def _topic_of(entry: Message) -> Topic | None:
    if entry.card_ref:
        runs = select(Run.topic_id).where(Run.proposal_id == entry.card_ref).order_by(Run.id)
        shown = Topic.id == runs.limit(1).correlate(None).scalar_subquery()
        return _latest(entry.conversation_id, shown | (Topic.draft_id == entry.card_ref))
    touches = or_(Run.message_id == entry.id, Run.reply_id == entry.id)
    return _latest(entry.conversation_id, touches)


def _live_cards(conversation: Conversation, message: Message) -> list[Proposal]:
    """The newest first, by their places in the log."""
    place = select(func.max(Message.position)).where(Message.card_ref == Proposal.id)
    live = select(Proposal).where(
        Proposal.conversation_id == conversation.id,
        Proposal.status.in_((ProposalStatus.PENDING, ProposalStatus.APPLIED))
        | (Proposal.idempotency_key == message.id),
    )
    newest = place.scalar_subquery().desc().nulls_last()
    return list(db.session.scalars(live.order_by(newest).limit(RECENT_CARDS)))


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


def follow_plans(user_id: str) -> None:
    """This person's tasks have changed, and a kicked-off topic's stage follows its plan."""
    kicked_off = select(Topic).join(Draft).where(Draft.proposal_id.is_not(None))
    their_workspace = select(User.workspace_id).where(User.id == user_id).scalar_subquery()
    if found := db.session.scalars(kicked_off.where(Topic.workspace_id == their_workspace)).all():
        with acting_for(user_id) as person, transaction():
            for topic in found:
                if topic.space_id in person.spaces:
                    _settle_stage(topic)


def _settle_stage(topic: Topic) -> None:
    """For a topic that has a draft."""
    draft = db.session.get_one(Draft, topic.draft_id)
    card = drafts.proposal_of(draft)
    made = drafts.plan_made_by(card) if card else None
    plan = db.session.get(Plan, made) if made else None
    if topic.plan_id != (plan_id := plan.id if plan else None):
        topic.plan_id = plan_id
        cards.refresh(draft.id)
    if plan is None:
        is_over = drafts.is_launched(draft) or drafts.content_of(draft).is_discarded
        topic.stage = None if is_over else Stage.DRAFT
        return
    open_items = select(Task.id).filter_by(plan_id=plan.id, completed_at=None, deleted_at=None)
    topic.stage = Stage.EXECUTING if db.session.scalar(open_items.limit(1)) else Stage.DONE


def plan_report(actor: Actor, plan_id: str) -> str:
    """How the plan's items and those added since stand, the open ones first."""
    progress = plans.progress(actor, plan_id)
    plan, items = progress.plan, progress.items + plans.added_since(progress.plan)
    done = sum(not item.is_open for item in items)
    head = _("“%(title)s”: %(done)s of %(all)s done.", title=plan.title, done=done, all=len(items))
    told = sorted(items, key=lambda item: (not item.is_open, item.status is not Status.BLOCKED))
    lines = [
        f"{number}. {' · '.join([row.task.title, *overview.notes(row, with_to_do=True)])}"
        for number, row in enumerate(overview.rows(told[:MOST_ITEMS_TOLD]), 1)
    ]
    if more := len(told[MOST_ITEMS_TOLD:]):
        lines.append(_("and %(more)d more", more=more))
    return "\n".join([head, *lines])
