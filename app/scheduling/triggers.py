"""Raising a trigger, which has a worker run the graph, and closing the card that it left."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select, update

from app.accounts.actor import Actor, load, lock_calendar
from app.conversations import cards
from app.conversations.models import Conversation
from app.core import audit, clock, outbox
from app.core.db import db, insert, transaction
from app.core.errors import Conflict
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import tracing
from app.notifications import notices
from app.proposals import gate
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling import sessions
from app.scheduling.models import (
    Finding,
    SessionStatus,
    Trigger,
    TriggerKey,
    TriggerSource,
    TriggerStatus,
)
from app.scheduling.repair import damage
from app.scheduling.repair.damage import Damage
from app.scheduling.targets import Target

TRIGGERED = outbox.Topic("scheduling.triggered")


@dataclass(frozen=True)
class Requested:
    trigger: Trigger
    dedupe_hit: bool


def request(
    actor: Actor, target: Target, source: TriggerSource, key: str | None = None
) -> Requested:
    """The trigger that has this key, else the task's open one, else a new one."""
    with transaction():
        lock_calendar(actor.user_id)
        if trigger := with_key(actor, key):
            if trigger.target_id != target.id:
                message = _("This idempotency key was used for another target.")
                raise Conflict(message, reason="key_reused")
            return Requested(trigger, dedupe_hit=True)
        standing = claim(actor, [target.task.id]).get(target.task.id)
        if standing and _still_answers(standing, target):
            may_yield = (
                standing.status is TriggerStatus.PENDING or standing.source is TriggerSource.WORKER
            )
            if may_yield and source is TriggerSource.API:
                standing.source = source  # Asked for now, so no burst or other card absorbs it.
            requested = Requested(standing, dedupe_hit=True)
        else:
            requested = Requested(_replace(actor, standing, target, source), dedupe_hit=False)
        keep_key(actor, key, requested.trigger)
        return requested


def for_target(target: Target, source: TriggerSource) -> Trigger:
    return Trigger(
        trigger_type=target.trigger_type,
        target_type=target.type,
        target_id=target.id,
        task_id=target.task.id,
        task_version=target.task.version,
        task_terms=target.terms,
        source=source,
    )


def repair(actor: Actor, found: Damage, source: TriggerSource) -> Trigger:
    """Call with the person's calendar locked, and no repair open for this target."""
    trigger = Trigger(
        trigger_type=found.trigger_type,
        target_type=found.target_type,
        target_id=found.target_id,
        task_id=next(iter(found.task_ids), None),
        facts=found.model_dump(mode="json"),
        source=source,
    )
    return _raise(actor, trigger)


def with_key(actor: Actor, key: str | None) -> Trigger | None:
    known = db.session.get(TriggerKey, (actor.user_id, key)) if key else None
    return db.session.get_one(Trigger, known.trigger_id) if known else None


def keep_key(actor: Actor, key: str | None, trigger: Trigger) -> None:
    if key:
        ids = {"user_id": actor.user_id, "trigger_id": trigger.id}
        insert(TriggerKey(workspace_id=actor.workspace_id, key=key, **ids))


def look_again(actor: Actor, trigger_id: str) -> None:
    """Replace a card that the person has in front of them. Asking twice replaces it once."""
    with transaction():
        lock_calendar(actor.user_id)
        trigger = load(actor, Trigger, trigger_id)
        if not trigger.open_for or trigger.status is TriggerStatus.PENDING:
            return
        if trigger.is_repair:
            found = damage.for_trigger(actor, trigger)
            close(trigger, None if found else Finding.NOTHING_TO_REPAIR)
            if found:
                repair(actor, found, TriggerSource.CHAT)
        else:
            target = Target.of(trigger)
            if trigger.finding is Finding.OVERDUE:
                target = target.resumed()
            _replace(actor, trigger, target, TriggerSource.CHAT)


def dismiss(actor: Actor, trigger_id: str) -> None:
    """Ignore a notice that there is no room."""
    with transaction():
        lock_calendar(actor.user_id)
        trigger = load(actor, Trigger, trigger_id)
        if trigger.open_for and trigger.status is TriggerStatus.CLOSED:
            note_answer(trigger)
            sessions.move(trigger, SessionStatus.IGNORED)
            release(trigger)


def note_answer(trigger: Trigger) -> None:
    trigger.answered, trigger.task_version = True, Target.of(trigger).task.version


def note_plan_answered(conversation_id: str | None) -> None:
    """A burst whose plan was in this conversation is over."""
    theirs = update(Trigger).filter_by(finding=Finding.GATHERED, answered=False)
    here = theirs.filter_by(conversation_id=conversation_id or "").values(answered=True)
    notices.withdraw(*db.session.scalars(here.returning(Trigger.id)))


def close(trigger: Trigger, finding: Finding | None = None) -> None:
    """Take a standing card away: because of `finding`, or for a newer one."""
    if finding and (trigger.is_repair or not trigger.preview_id):
        trigger.finding = finding
    if trigger.preview_id:
        why = Stale(finding.explanation, reason=finding) if finding else None
        gate.retire(db.session.get_one(Proposal, trigger.preview_id), why)
    else:
        release(trigger)
    db.session.flush()  # `open_for` is unique, and its successor may be about to take it.


def release(trigger: Trigger) -> None:
    """Its card needs no answer any more, and the task is free to have another."""
    trigger.open_for = None
    notices.withdraw(trigger.id)
    cards.refresh(trigger.id, answered=True)


def open_for(task_id: str) -> Trigger | None:
    return db.session.scalar(select(Trigger).where(Trigger.open_for == task_id))


def latest(actor: Actor, task_id: str) -> Trigger | None:
    theirs = select(Trigger).filter_by(task_id=task_id, space_id=actor.user_id)
    return db.session.scalar(theirs.order_by(Trigger.id.desc()).limit(1))


def claim(actor: Actor, task_ids: Collection[str]) -> dict[str | None, Trigger]:
    """By task, the person's open triggers. Any that a former owner left are closed."""
    standing = db.session.scalars(select(Trigger).where(Trigger.open_for.in_(task_ids))).all()
    for trigger in standing:
        if trigger.space_id != actor.user_id:
            close(trigger, Finding.DELETED)
    return {trigger.task_id: trigger for trigger in standing if trigger.space_id == actor.user_id}


def is_working_in(conversation: Conversation) -> bool:
    pending = select(Trigger.id).where(
        Trigger.conversation_id == conversation.id, Trigger.status == TriggerStatus.PENDING
    )
    return db.session.scalar(pending.limit(1)) is not None


def make_way(standing: Trigger, target: Target) -> None:
    """Close a task's card for a newer one."""
    close(standing, Finding.CHANGED if standing.task_terms != target.terms else None)


def _still_answers(standing: Trigger, target: Target) -> bool:
    if standing.status is TriggerStatus.PENDING:
        # One that the real clock raised would answer for another time than the mocked one.
        return standing.mocked or clock.mocked() is None
    if standing.preview_id is None or standing.task_terms != target.terms or target.is_overdue:
        return False
    return db.session.get_one(Proposal, standing.preview_id).status_now is ProposalStatus.PENDING


def _replace(
    actor: Actor, standing: Trigger | None, target: Target, source: TriggerSource
) -> Trigger:
    if standing:
        make_way(standing, target)
    trigger = for_target(target, source)
    trigger.conversation_id = standing.conversation_id if standing else None
    return _raise(actor, trigger)


def store(actor: Actor, trigger: Trigger, trace: str) -> Trigger:
    trigger.id, trigger.trace_id = new_id("trg"), trace
    trigger.workspace_id, trigger.space_id = actor.workspace_id, actor.space()
    db.session.add(trigger)
    audit.record(
        actor.workspace_id, actor.user_id, "trigger.created", trigger.id, source=trigger.source
    )
    return trigger


def _raise(actor: Actor, trigger: Trigger) -> Trigger:
    # One look at a person's tasks may raise several, and each gets a trace of its own.
    with tracing(trace := new_id("trc")):
        store(actor, trigger, trace)
        trigger.open_for = trigger.subject
        db.session.flush()
        queue(trigger)
    return trigger


def queue(trigger: Trigger) -> None:
    """A person's triggers run in order, so that each avoids the time that the last one offered."""
    user_id = trigger.space_id
    outbox.send(
        TRIGGERED,
        trigger.workspace_id,
        owner=user_id,
        ordering_key=None if trigger.is_repair else f"triggers:{user_id}",
        trigger_id=trigger.id,
    )
