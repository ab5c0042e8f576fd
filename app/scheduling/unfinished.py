"""Unfinished work (“刚才那个没做完”): finding the block that is meant, and offering a make-up."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import aliased

from app.accounts.actor import Actor, load, lock_calendar
from app.agenda import occurrences
from app.agenda.changes import changing
from app.agenda.models import BlockOutcome, Event
from app.agenda.occurrences import Occurrence
from app.agenda.spans import Span
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core import clock, dates
from app.core.db import db, insert, transaction
from app.core.i18n import _
from app.core.logs import trace_id
from app.llm.connections import Connection
from app.notifications import notices
from app.notifications.notices import Notice
from app.scheduling import graph, sessions, trigger_job, triggers
from app.scheduling.graph import GraphResult
from app.scheduling.models import (
    GraphDecision,
    SessionStatus,
    TargetType,
    Trigger,
    TriggerFinding,
    TriggerSource,
    TriggerStatus,
    TriggerType,
)
from app.scheduling.sessions import HELD_FOR, SessionState
from app.scheduling.triggers import Requested, Target
from app.tasks import records
from app.tasks.models import Task
from app.tasks.schedule.workload import open_tasks_of

LOOK_BACK = timedelta(days=7)
LATELY = (timedelta(minutes=30), timedelta(hours=3))
"""How long ago "just now" may be. The longer is tried only if the shorter finds no block."""
MAX_LISTED = 5


@dataclass(frozen=True)
class Clues:
    named_id: str | None = None
    """The event or the task that the message named."""
    focus_id: str | None = None
    offered: Sequence[str] = ()
    """The blocks of the question that this answers."""


@dataclass(frozen=True)
class Located:
    found: Occurrence | None = None
    """A task's block, or a plain event that was named."""
    choices: Sequence[Occurrence] = ()
    """What to ask about, when nothing was found."""


def locate(actor: Actor, clues: Clues) -> Located:
    now = clock.now()
    window = Span(now - LOOK_BACK, now + timedelta.resolution)
    begun = [each for each in reversed(occurrences.between(actor, window)) if not each.all_day]
    tasks = _tasks_of(actor, begun)
    blocks = [each for each in begun if each.task_id in tasks]
    original = Event.makeup_for_event_id
    made_up = set(db.session.scalars(select(original).where(original.in_([b.id for b in blocks]))))
    waiting = [b for b in blocks if tasks[b.task_id or ""].is_open and b.id not in made_up]
    by_id = {block.id: block for block in blocks}
    offered = [by_id[block_id] for block_id in clues.offered if block_id in by_id]

    if clues.named_id:
        matches = [block for block in blocks if clues.named_id in (block.id, block.task_id)]
        plain = [each for each in begun if each.id == clues.named_id and each.task_id is None]
        if plain:
            return Located(plain[0])
    else:
        matches = [] if clues.offered else _just_now(blocks, clues.focus_id, now)

    matches = [block for block in matches if block in waiting] or matches
    if len({block.task_id for block in matches}) == 1:
        return Located(matches[0])
    # In the order they happened, except that a question asked again keeps its numbers.
    return Located(choices=matches[:MAX_LISTED][::-1] or offered or waiting[:MAX_LISTED][::-1])


def _just_now(blocks: list[Occurrence], focus_id: str | None, now: datetime) -> list[Occurrence]:
    """What "that one just now" means: the block spoken of, unless only others are recent."""
    spoken_of = [block for block in blocks if focus_id in (block.id, block.task_id)]
    for lately in LATELY:
        if recent := [block for block in blocks if block.end > now - lately]:
            return [block for block in spoken_of if block.end > now - LATELY[-1]] or recent
    return spoken_of


def _tasks_of(actor: Actor, events: list[Occurrence]) -> dict[str, Task]:
    theirs = select(Task).where(
        Task.id.in_({event.task_id for event in events if event.task_id}),
        Task.owner_id == actor.user_id,
        Task.space_id.in_(actor.spaces),
        Task.deleted_at.is_(None),
    )
    return {task.id: task for task in db.session.scalars(theirs)}


def which_block(blocks: Sequence[Occurrence], *, again: bool = False) -> str:
    if len(blocks) == 1:
        question = _("Is this the block that you did not finish?")
    elif again:
        question = _("I still cannot tell which. Give me its number, its name or its time.")
    else:
        question = _("Which block did you not finish?")
    listed = [
        f"{number}. {block.title} · {dates.span(block.start, block.end)}"
        for number, block in enumerate(blocks, 1)
    ]
    way_out = [_("Say “never mind” to leave this.")] if again else []
    return "\n\n".join([question, "\n".join(listed), *way_out])


def no_block() -> str:
    return _(
        "No task's block from the last seven days is waiting to be finished. "
        "Tell me what is left to do and by when, and I will make it a task."
    )


def request_trigger(actor: Actor, key: str | None) -> Requested:
    """Unfinished work reported through the API, with no block named."""
    with transaction():
        lock_calendar(actor.user_id)
        if known := triggers.with_key(actor, key):
            return Requested(known, dedupe_hit=True)
        located = locate(actor, Clues())
        if located.found:
            return triggers.request(
                actor, triggers.block_target(actor, located.found.id), TriggerSource.API, key
            )
        conversation = log.start(
            actor, _("Unfinished work"), source_system="scheduling", channel_ref="unfinished"
        )
        session = sessions.holding(conversation)
        standing = db.session.get(Trigger, session.trigger_id) if session else None
        trigger = standing or begin(actor, conversation, TriggerSource.API)
        if not standing and located.choices:
            question = ask(trigger, conversation, located.choices).text
            heading, path = _("Unfinished work"), f"/assistant/{conversation.id}"
            notice = Notice("active_schedule.ask_user", heading, question, _("Answer it"), path)
            notices.notify(actor, trigger.id, notice)
        elif not standing:
            close_without_block(trigger, conversation, no_block())
        triggers.keep_key(actor, key, trigger)
        return Requested(trigger, dedupe_hit=standing is not None)


def begin(actor: Actor, conversation: Conversation, source: TriggerSource) -> Trigger:
    """A trigger that does not know its block yet."""
    kind = {
        "trigger_type": TriggerType.UNFINISHED_FEEDBACK,
        "target_type": TargetType.SCHEDULE_EVENT,
    }
    trigger = Trigger(**kind, source=source, conversation_id=conversation.id)
    insert(triggers.store(actor, trigger, trace_id()))
    return trigger


def ask(trigger: Trigger, conversation: Conversation, blocks: Sequence[Occurrence]) -> Message:
    question = which_block(blocks, again=trigger.is_asking)
    state = SessionState(
        expires_at=clock.now() + HELD_FOR,
        pending_question=question,
        missing_info=["target_id"],
        offered=[block.id for block in blocks],
    )
    sessions.enter(trigger, conversation, SessionStatus.WAITING_USER_REPLY, state)
    trigger.status = TriggerStatus.WAITING_USER_REPLY
    trigger.decision, trigger.finding = GraphDecision.ASK_USER, TriggerFinding.WHICH_BLOCK
    return log.say(conversation, question)


def close_without_block(trigger: Trigger, conversation: Conversation, text: str) -> Message:
    sessions.enter(trigger, conversation, SessionStatus.IGNORED, SessionState())
    trigger.status = TriggerStatus.CLOSED
    trigger.decision, trigger.finding = GraphDecision.CLOSE, TriggerFinding.NO_BLOCK
    return log.say(conversation, text)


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
        lock_calendar(actor.user_id)
        db.session.refresh(conversation)
        session = sessions.holding(conversation)
        if session is None or (failed and session.status is not SessionStatus.RERUNNING):
            return False
        trigger = db.session.get_one(Trigger, session.trigger_id)
        status = SessionStatus.FAILED if failed else SessionStatus.IGNORED
        sessions.move(
            trigger, status, SessionState(failed_reason="turn_failed" if failed else None)
        )
        trigger.status = TriggerStatus.FAILED if failed else TriggerStatus.CLOSED
        notices.withdraw(trigger.id)
        return True


class MakeupReply(NamedTuple):
    message: Message
    preview_id: str | None = None


@dataclass(frozen=True)
class MakeupTurn:
    """What `prepare` worked out for a chat turn. `commit` writes it."""

    actor: Actor
    conversation: Conversation
    holds_session: bool
    located: Located
    target: Target | None = None
    outcome: GraphResult | None = None
    task_version: int = 0
    """Of the task, when the graph ran."""

    @property
    def failure(self) -> str | None:
        """Why the rules answered in a model's place."""
        return self.outcome.selection.failure if self.outcome and self.outcome.selection else None

    @property
    def asks(self) -> bool:
        return bool(self.located.choices)

    def commit(self) -> MakeupReply:
        """Call in the transaction that ends the turn."""
        actor, conversation = self.actor, self.conversation
        if conversation.space_id != actor.user_id:
            text = _("Your calendar is private, so tell me this in a conversation of your own.")
            return MakeupReply(log.say(conversation, text))
        lock_calendar(actor.user_id)
        db.session.refresh(conversation)
        trigger = self._trigger()
        if trigger is None:
            text = _("That question was closed, so I changed nothing.")
            return MakeupReply(log.say(conversation, text))
        if self.target and self.outcome:
            return MakeupReply(self._offer(trigger, self.target, self.outcome), trigger.preview_id)
        if self.asks:
            return MakeupReply(ask(trigger, conversation, self.located.choices))
        text = no_block()
        if event := self.located.found:
            text = _(
                "“%(title)s” is an event with no task, so it has no make-up block. "
                "I can add a task for what is left, or another event at a time you name.",
                title=event.title,
            )
        return MakeupReply(close_without_block(trigger, conversation, text))

    def _trigger(self) -> Trigger | None:
        session = sessions.holding(self.conversation)
        if session is None:
            if self.holds_session:
                return None
            return begin(self.actor, self.conversation, TriggerSource.CHAT)
        # A report that was queued before the question was asked answers it all the same.
        if session.status is SessionStatus.WAITING_USER_REPLY:
            sessions.start_rerun(session)
        trigger = db.session.get_one(Trigger, session.trigger_id)
        trigger.source = TriggerSource.CHAT
        notices.withdraw(trigger.id)
        return trigger

    def _offer(self, trigger: Trigger, target: Target, outcome: GraphResult) -> Message:
        if target.task.version != self.task_version:
            outcome = graph.run(self.actor, target)
        if outcome.decision is not GraphDecision.CLOSE:
            _mark_missed(self.actor, target.id)
            if other := triggers.open_for(target.task.id):
                triggers.close_for_newer(other, target)
        trigger.target_id, trigger.task_id = target.id, target.task.id
        return trigger_job.record(self.actor, trigger, target, outcome)


def prepare(
    actor: Actor,
    conversation: Conversation,
    clues: Clues,
    *,
    holds_session: bool,
    connection: Connection | None,
) -> MakeupTurn:
    """Locate the block and run the graph. Nothing is written."""
    if conversation.space_id != actor.user_id:
        return MakeupTurn(actor, conversation, holds_session, Located())
    located = locate(actor, clues)
    if located.found is None or located.found.task_id is None:
        return MakeupTurn(actor, conversation, holds_session, located)
    target = triggers.block_target(actor, located.found.id)
    version, outcome = target.task.version, graph.run(actor, target, connection)
    return MakeupTurn(actor, conversation, holds_session, located, target, outcome, version)


def unanswered_blocks(actor: Actor, window: Span) -> set[str]:
    """The ids of the blocks in `window` that have ended, and are not marked done or missed."""
    makeup = aliased(Event)
    ended = (
        select(Event.id)
        .join(Task, Task.id == Event.task_id)
        .where(
            Event.space_id == actor.user_id,
            Event.latest >= window.start,
            Event.start < window.end,
            Event.end <= clock.now(),
            Event.outcome.is_(None),
            Task.counted_until.is_(None) | (Event.start > Task.counted_until),
            open_tasks_of(actor),
            ~select(makeup.id).where(makeup.makeup_for_event_id == Event.id).exists(),
        )
    )
    return set(db.session.scalars(ended))


def finish_block(actor: Actor, event_id: str) -> Task:
    triggers.block_target(actor, event_id)
    return records.finish_block(actor, load(actor, Event, event_id))


def make_up(actor: Actor, event_id: str) -> Trigger:
    """Its conversation exists at once, so the person can wait there for the card."""
    with transaction():
        lock_calendar(actor.user_id)
        target = triggers.block_target(actor, event_id)
        _mark_missed(actor, event_id)
        trigger = triggers.request(actor, target, TriggerSource.CHAT).trigger
        trigger_job.conversation_for(actor, trigger, target)
        return trigger


def _mark_missed(actor: Actor, event_id: str) -> None:
    """Plans stop counting the block as work done, and Today stops asking about it."""
    block = db.session.get(Event, event_id)
    if block and block.outcome is None and block.start <= clock.now():
        with changing(actor.workspace_id, actor.user_id):
            block.outcome = BlockOutcome.MISSED
