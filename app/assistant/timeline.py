"""What the page shows of a conversation: a stretch of its entries, and what is going on in it."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from app.assistant import turns
from app.assistant.models import Run
from app.conversations import log
from app.conversations.models import Conversation, Message, MessageKind
from app.core import clock
from app.core.db import db
from app.core.models import Work, WorkStatus
from app.scheduling import sessions, triggers

PAGE = 50
LEAD = 5
"""How many entries are shown before one that a link opens."""
PATIENCE = timedelta(seconds=15)


@dataclass(frozen=True)
class Mark:
    """Who understood the message that a reply answers."""

    run_id: str
    answered_by: str
    fallback_used: bool


@dataclass(frozen=True)
class Stretch:
    """Entries in a row, and whether more are to be had on either side."""

    messages: list[Message]
    marks: dict[str, Mark]
    has_earlier: bool = False
    later_until: int | None = None
    """The position at which the page goes on, if entries before that are left out."""


@dataclass(frozen=True)
class Activity:
    session: sessions.SessionSnapshot | None
    is_scheduling: bool
    run: Run | None
    is_stalled: bool

    @property
    def stamp(self) -> str:
        """Differs whenever the page should, which can be without a new entry."""
        status = self.session.status if self.session else ""
        run_id = self.run.id if self.run else ""
        return f"{status}.{run_id}.{self.is_scheduling:d}{self.is_stalled:d}"


def activity(conversation: Conversation) -> Activity:
    run = turns.queued_in(conversation)
    return Activity(
        session=sessions.current(conversation),
        is_scheduling=triggers.is_working_in(conversation),
        run=run,
        is_stalled=run is not None and _is_stalled(conversation),
    )


def opening(conversation: Conversation, at: Message | None) -> list[Stretch]:
    """The latest entries, after those around `at` if it is older."""
    latest = before(conversation, conversation.revision + 1)
    if at is None or at.conversation_id != conversation.id or at in latest.messages:
        return [latest]
    if not latest.has_earlier or at.position > conversation.revision:
        return [latest]
    return [
        before(conversation, at.position, LEAD),
        between(conversation, at.position - 1, latest.messages[0].position),
        Stretch(latest.messages, latest.marks),
    ]


def before(conversation: Conversation, position: int, count: int = PAGE) -> Stretch:
    messages = log.last_before(conversation, position, count + 1)
    shown = messages[-count:]
    return Stretch(shown, _marks(shown), has_earlier=len(messages) > count)


def between(conversation: Conversation, after: int, until: int) -> Stretch:
    following = log.timeline(conversation, after=after, limit=PAGE + 1)
    messages = [message for message in following if message.position < until]
    shown = messages[:PAGE]
    return Stretch(shown, _marks(shown), later_until=until if len(messages) > PAGE else None)


def changed_since(conversation: Conversation, seen: int) -> Stretch:
    changed = log.timeline(conversation, changed_since=seen)
    # An entry past this revision is left to the next poll, or it would arrive twice.
    shown = [message for message in changed if message.position <= conversation.revision]
    return Stretch(shown, _marks(shown))


def _marks(messages: list[Message]) -> dict[str, Mark]:
    replies = [message.id for message in messages if message.kind is MessageKind.ASSISTANT_TEXT]
    runs = select(Run.reply_id, Run.id, Run.answered_by, Run.fallback_used).where(
        Run.reply_id.in_(replies)
    )
    return {
        reply_id: Mark(run_id, answered_by, fallback_used)
        for reply_id, run_id, answered_by, fallback_used in db.session.execute(runs)
        if reply_id and answered_by
    }


def _is_stalled(conversation: Conversation) -> bool:
    """Whether the next turn has been due for long, with no worker on it."""
    unfinished = select(Work).where(
        Work.ordering_key == conversation.id,
        Work.status.in_([WorkStatus.WAITING, WorkStatus.RUNNING]),
    )
    # A running row's `run_at` is the end of its lease, which a living worker keeps ahead.
    work = db.session.scalar(unfinished.order_by(Work.id).limit(1))
    return work is not None and clock.real_now() - work.run_at > PATIENCE
