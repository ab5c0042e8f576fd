"""Scheduling sessions: the seven states, in the database and cached in Redis."""

from contextlib import suppress
from datetime import datetime, timedelta

from pydantic import BaseModel, ValidationError
from redis import RedisError
from sqlalchemy import and_, select, update

from app.conversations.models import Conversation
from app.core import clock
from app.core.db import after_commit, changed, db, insert
from app.core.ids import new_id
from app.core.queues import redis
from app.scheduling.models import SchedulingSession, Trigger
from app.scheduling.models import SessionStatus as Status

CACHED_FOR = timedelta(hours=2)
HELD_FOR = timedelta(hours=1)

MOVES = {
    Status.WAITING_USER_REPLY: {Status.RERUNNING, Status.IGNORED, Status.EXPIRED},
    Status.RERUNNING: {
        Status.WAITING_USER_REPLY,
        Status.READY_PREVIEW,
        Status.IGNORED,
        Status.EXPIRED,
        Status.FAILED,
    },
    Status.READY_PREVIEW: {Status.APPLIED, Status.IGNORED, Status.EXPIRED},
    Status.APPLIED: {Status.IGNORED},
    Status.FAILED: {Status.IGNORED},
    Status.IGNORED: set(),
    Status.EXPIRED: set(),
}
HOLDING = {Status.WAITING_USER_REPLY, Status.RERUNNING}


class SessionState(BaseModel):
    """What a session keeps in `state_json`."""

    expires_at: datetime | None = None
    last_candidate_id: str | None = None
    last_notification_id: str | None = None
    failed_reason: str | None = None
    pending_question: str | None = None
    missing_info: list[str] = []
    offered: list[str] = []
    """The blocks that the question lists, in its order."""


class SessionSnapshot(BaseModel):
    id: str
    trigger_id: str
    current_preview_id: str | None
    stored_status: Status
    state: SessionState

    @classmethod
    def of(cls, session: SchedulingSession) -> "SessionSnapshot":
        return cls(
            id=session.id,
            trigger_id=session.trigger_id,
            current_preview_id=session.current_preview_id,
            stored_status=session.status,
            state=SessionState.model_validate(session.state_json),
        )

    @property
    def status(self) -> Status:
        """Expiry is judged on access."""
        lapsed = self.state.expires_at is not None and self.state.expires_at <= clock.now()
        can_lapse = Status.EXPIRED in MOVES[self.stored_status]
        return Status.EXPIRED if lapsed and can_lapse else self.stored_status

    @property
    def holds_conversation(self) -> bool:
        return self.status in HOLDING


def enter(
    trigger: Trigger, conversation: Conversation, status: Status, state: SessionState
) -> None:
    """Begin a trigger's session, or move on the one that has asked a question."""
    if trigger.is_asking:
        move(trigger, status, state)
        return
    session = SchedulingSession(
        id=new_id("ssn"),
        workspace_id=trigger.workspace_id,
        space_id=trigger.space_id,
        conversation_id=conversation.id,
        trigger_id=trigger.id,
        current_preview_id=trigger.preview_id,
        status=status,
        state_json=state.model_dump(mode="json"),
    )
    insert(session)
    latest = _latest(conversation.id) if conversation.state_version else None
    _publish(conversation.id, latest or session)


def move(trigger: Trigger, status: Status, state: SessionState | None = None) -> None:
    """Call with the calendar locked. A trigger whose conversation is gone has no session."""
    session = _of(trigger)
    if session is None:
        return
    if status not in MOVES[session.status]:
        raise ValueError(f"a session cannot go from {session.status} to {status}")
    session.status = status
    if state:
        session.current_preview_id = trigger.preview_id
        session.state_json = state.model_dump(mode="json")
    _publish(session.conversation_id, _latest(session.conversation_id) or session)


def start_rerun(waiting: SessionSnapshot) -> bool:
    """True for one of any number of replies that arrive together."""
    state = waiting.state.model_copy(update={"expires_at": clock.now() + HELD_FOR})
    claim = (
        update(SchedulingSession)
        .where(
            SchedulingSession.id == waiting.id,
            SchedulingSession.status == Status.WAITING_USER_REPLY,
        )
        .values(status=Status.RERUNNING, state_json=state.model_dump(mode="json"))
    )
    if not changed(claim):
        return False
    session = db.session.get_one(SchedulingSession, waiting.id)
    _publish(session.conversation_id, session)
    return True


def holding(conversation: Conversation) -> SessionSnapshot | None:
    session = current(conversation)
    return session if session and session.holds_conversation else None


def of_trigger(trigger: Trigger) -> SessionSnapshot | None:
    session = _of(trigger)
    return SessionSnapshot.of(session) if session else None


def current(conversation: Conversation) -> SessionSnapshot | None:
    """The conversation's latest session, from the cache if it has this version."""
    if conversation.state_version == 0:
        return None
    key = _key(conversation.id, conversation.state_version)
    with suppress(RedisError, ValidationError):
        if cached := redis().get(key):
            return SessionSnapshot.model_validate_json(cached)
    session = _latest(conversation.id)
    snapshot = SessionSnapshot.of(session) if session else None
    if snapshot:
        _cache(key, snapshot)
    return snapshot


def _of(trigger: Trigger) -> SchedulingSession | None:
    return db.session.scalar(
        select(SchedulingSession).where(SchedulingSession.trigger_id == trigger.id)
    )


def _latest(conversation_id: str) -> SchedulingSession | None:
    here = select(SchedulingSession).where(SchedulingSession.conversation_id == conversation_id)
    # A card that arrives while a question is open must not take the conversation from it.
    holds = and_(
        SchedulingSession.status.in_(HOLDING), SchedulingSession.updated_at > clock.now() - HELD_FOR
    )
    return db.session.scalar(here.order_by(holds.desc(), SchedulingSession.id.desc()).limit(1))


def _publish(conversation_id: str, latest: SchedulingSession) -> None:
    version = db.session.execute(
        update(Conversation)
        .where(Conversation.id == conversation_id)
        .values(state_version=Conversation.state_version + 1)
        .returning(Conversation.state_version)
    ).scalar_one()
    snapshot = SessionSnapshot.of(latest)
    after_commit(lambda: _cache(_key(conversation_id, version), snapshot))


def _key(conversation_id: str, version: int) -> str:
    return f"canmou:session:{conversation_id}:{version}"


def _cache(key: str, snapshot: SessionSnapshot) -> None:
    with suppress(RedisError):
        redis().set(key, snapshot.model_dump_json(), ex=CACHED_FOR)
