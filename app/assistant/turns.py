"""The way in and out for every source: store a message, queue its turn, and follow its reply.

`orchestrator.answer` is the job. Redis carries a reply while it is being written; the stored
reply is the truth.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from redis import RedisError
from redis.client import PubSub
from sqlalchemy import bindparam, select

from app.accounts.actor import Actor, load, lock_calendar
from app.assistant.models import Mode, Run, RunStatus
from app.conversations import extras, log, pictures, provenance
from app.conversations.models import Conversation, Envelope, Message, MessageKind, Sender
from app.core import clock, outbox
from app.core.db import db, insert, release, transaction
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _, addressing
from app.core.ids import new_id
from app.core.logs import trace_id
from app.core.queues import redis
from app.core.shapes import is_storable
from app.core.text import clip_line
from app.core.web import long_requests
from app.language import languages
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling import unfinished

POLL_SECONDS = 0.5

_FINISHED = b""

TURN = outbox.JobTopic("assistant.turn")
TITLE_LENGTH = 30


_RESULT = (
    select(Run, Conversation, Message, Proposal)
    .join(Conversation, Conversation.id == Run.conversation_id)
    .outerjoin(Message, Message.id == Run.reply_id)
    .outerjoin(Proposal, Proposal.id == Run.proposal_id)
    .where(Run.id == bindparam("run_id"))
)


def typed(
    actor: Actor,
    text: str,
    *,
    source_system: str = "web",
    message_id: str | None = None,
    jpegs: tuple[bytes, ...] = (),
) -> Envelope:
    """The envelope of something that the actor says now."""
    sender = Sender(actor.name, actor.user_id)
    text = text.strip() or (pictures.placeholder() if jpegs else "")
    message_id = message_id or new_id("msg")
    return Envelope(source_system, message_id, sender, text, clock.now(), pictures=jpegs)


def submit(
    actor: Actor,
    envelope: Envelope,
    *,
    conversation_id: str | None = None,
    project_id: str | None = None,
) -> Run:
    """Without a conversation, this starts one. A redelivered message gives its first run."""
    if not envelope.text:
        raise BadInput(_("Type a message first."), field="message")
    with transaction():
        lock_calendar(actor.user_id)
        if conversation_id:
            conversation = load(actor, Conversation, conversation_id)
        else:
            # Named after its first message, so that sending that again starts no second one.
            name, title = f"{actor.user_id}:{envelope.message_id}", title_from(envelope.text)
            conversation = log.start(actor, title, project_id=project_id, channel_ref=name)
        message, is_new = log.receive(actor, conversation.id, envelope)
        if not is_new:
            first = db.session.scalar(select(Run).where(Run.message_id == message.id))
            return first or _answered_long_ago(actor, message)
        return begin(actor, conversation, message)


def begin(actor: Actor, conversation: Conversation, message: Message) -> Run:
    """Queue a message's turn, in the transaction that stored it and locked the actor's calendar."""
    if message.position == 1 and conversation.title == title_from(message.text):
        provenance.track(conversation, made_from=[message.id])
    claim = unfinished.claim(actor, conversation)
    run = _new_run(actor, message)
    run.holds_session = claim is unfinished.Claim.CLAIMED
    insert(run)
    if claim is unfinished.Claim.BUSY:
        _ask_to_wait(actor, conversation, message, run)
    else:
        outbox.send(
            TURN,
            actor.workspace_id,
            owner=actor.user_id,
            ordering_key=conversation.id,
            run_id=run.id,
        )
    return run


def title_from(text: str) -> str:
    return clip_line(text, TITLE_LENGTH)


@dataclass(frozen=True)
class TurnResult:
    run: Run
    conversation: Conversation
    reply: str
    proposal: Proposal | None
    choices: Sequence[str] = ()
    """Answers to tap. Sending one as a message picks it."""

    @property
    def pending(self) -> Proposal | None:
        """The card that waits for a decision after this turn."""
        waits = self.proposal and self.proposal.status_now is ProposalStatus.PENDING
        return self.proposal if waits else None


def outcome(actor: Actor, run_id: str) -> TurnResult:
    """A run as it stands: with no reply while it is queued."""
    db.session.expire_all()
    row = db.session.execute(_RESULT, {"run_id": run_id}).first() if is_storable(run_id) else None
    if row is None or row.Run.space_id not in actor.spaces:
        raise Forbidden
    run, conversation, reply, proposal = row
    choices = extras.of(reply).choices if reply else ()
    return TurnResult(run, conversation, reply.text if reply else "", proposal, choices)


def wait(actor: Actor, run_id: str, seconds: float) -> TurnResult:
    for _text in follow(actor, run_id, seconds):
        pass
    return outcome(actor, run_id)


def queued_in(conversation: Conversation) -> Run | None:
    """The turn that is being answered, or will be next."""
    waiting = select(Run).join(Message, Message.id == Run.message_id)
    waiting = waiting.where(Run.conversation_id == conversation.id, Run.status == RunStatus.QUEUED)
    return db.session.scalar(waiting.order_by(Message.position).limit(1))


def _answered_long_ago(actor: Actor, message: Message) -> Run:
    """Retention has removed its run. The reply is still in the log, and is not made again."""
    replies = select(Message.id).where(
        Message.conversation_id == message.conversation_id,
        Message.position > message.position,
        Message.trace_id == message.trace_id,
        Message.kind == MessageKind.ASSISTANT_TEXT,
    )
    run = _new_run(actor, message)
    run.reply_id = db.session.scalar(replies.order_by(Message.position).limit(1))
    run.status, run.finished_at = RunStatus.DONE, clock.now()
    insert(run)
    return run


def _new_run(actor: Actor, message: Message) -> Run:
    return Run(
        id=new_id("run"),
        workspace_id=actor.workspace_id,
        space_id=message.space_id,
        conversation_id=message.conversation_id,
        message_id=message.id,
        user_id=actor.user_id,
        trace_id=trace_id(),
    )


def _ask_to_wait(actor: Actor, conversation: Conversation, message: Message, run: Run) -> None:
    with addressing(languages.reader_of(message.text, actor.reader)):
        text = _("I am still working on your last reply. Please say this again in a moment.")
    run.reply_id = log.say(conversation, text).id
    run.status, run.mode, run.finished_at = RunStatus.DONE, Mode.CLARIFY, clock.now()


def publish_reply(run_id: str, text_so_far: str) -> None:
    """Each message is the whole text, so one that is missed loses nothing."""
    if text_so_far:
        _send(run_id, text_so_far.encode())


def publish_end(run_id: str) -> None:
    _send(run_id, _FINISHED)


def follow(actor: Actor, run_id: str, seconds: float) -> Iterator[str]:
    """The reply so far, as it grows. Ends when the run does, or time is up, or too many follow.

    It repeats itself at least twice a second, so that a caller notices a reader who has left.
    """
    with long_requests.admitted(actor.user_id) as may_wait:
        if not may_wait:
            return
        deadline, text = time.monotonic() + seconds, ""
        with _subscribed(run_id) as channel:
            heard = None
            while time.monotonic() < deadline:
                if heard is None and _is_finished(run_id):
                    return
                heard = _listen(channel)
                if heard == _FINISHED:
                    return
                text = heard.decode() if heard else text
                yield text


def _is_finished(run_id: str) -> bool:
    status = db.session.scalar(select(Run.status).where(Run.id == run_id))
    release()
    return status is not RunStatus.QUEUED


def _channel(run_id: str) -> str:
    return f"canmou:run:{run_id}"


def _send(run_id: str, message: bytes) -> None:
    with suppress(RedisError):
        redis().publish(_channel(run_id), message)


@contextmanager
def _subscribed(run_id: str) -> Iterator[PubSub]:
    with redis().pubsub() as channel:
        with suppress(RedisError):
            channel.subscribe(_channel(run_id))
            channel.get_message(timeout=POLL_SECONDS)  # Its acknowledgement.
        yield channel


def _listen(channel: PubSub) -> bytes | None:
    if channel.subscribed:
        with suppress(RedisError):
            message = channel.get_message(ignore_subscribe_messages=True, timeout=POLL_SECONDS)
            return message["data"] if message else None
    time.sleep(POLL_SECONDS)
    return None
