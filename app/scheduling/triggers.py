"""Triggers: what one is about, raising it for a worker, and closing the card that it left."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select, update

from app.accounts.actor import Actor, load, lock_calendar
from app.agenda.models import Event, Habit
from app.conversations import cards
from app.conversations.models import Conversation
from app.core import audit, clock, outbox
from app.core.db import db, insert, transaction
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.logs import tracing
from app.notifications import notices
from app.proposals import gate
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus
from app.scheduling import sessions
from app.scheduling.models import (
    REPAIRS,
    SessionStatus,
    TargetType,
    Trigger,
    TriggerFinding,
    TriggerKey,
    TriggerSource,
    TriggerStatus,
    TriggerType,
)
from app.scheduling.repair import damage
from app.scheduling.repair.damage import Damage
from app.tasks import records
from app.tasks.models import Task
from app.tasks.schedule.workload import Placer, Workload

TRIGGERED = outbox.JobTopic("scheduling.triggered")


@dataclass(frozen=True)
class Target:
    task: Task
    makeup_for: str | None = None
    """The id of the unfinished block."""

    @classmethod
    def of(cls, trigger: Trigger) -> "Target":
        if trigger.task_id is None and trigger.is_repair:
            # A repair of habits alone has no task, so an unsaved one gives its card a title.
            sizes = {"estimated_sections": 1, "total_sections": 1, "done_sections": 0}
            return cls(Task(id="habits", title=_("Habits"), version=0, **sizes))
        return cls(db.session.get_one(Task, trigger.task_id), trigger.makeup_for)

    @property
    def id(self) -> str:
        return self.makeup_for or self.task.id

    @property
    def type(self) -> TargetType:
        return TargetType.SCHEDULE_EVENT if self.makeup_for else TargetType.TASK_POOL

    @property
    def trigger_type(self) -> TriggerType:
        if self.makeup_for:
            return TriggerType.UNFINISHED_FEEDBACK
        return TriggerType.IMPORTANT_URGENT_TASK

    @property
    def terms(self) -> str:
        """Its length and deadline. A card is out of date once these change, but not its title."""
        return f"{self.task.next_sitting} by {self.task.deadline_at}"

    @property
    def is_overdue(self) -> bool:
        return self.task.deadline_at is not None and self.task.deadline_at <= clock.now()

    def has_deadline_of(self, trigger: Trigger) -> bool:
        return trigger.task_terms.endswith(f" by {self.task.deadline_at}")

    def resumed(self) -> "Target":
        """As a make-up for the task's latest block, if it has had one."""
        blocks = select(Event.id).filter_by(task_id=self.task.id, space_id=self.task.owner_id)
        begun = blocks.where(Event.start <= clock.now())
        return Target(self.task, db.session.scalar(begun.order_by(Event.start.desc()).limit(1)))

    def why_settled(self, actor: Actor) -> TriggerFinding | None:
        """Why the task needs no time from this person, if it needs none."""
        task = self.task
        if task.deleted_at or task.space_id not in actor.spaces or task.owner_id != actor.user_id:
            return TriggerFinding.DELETED
        if records.is_archived(task):
            return TriggerFinding.DELETED
        if task.completed_at:
            return TriggerFinding.FINISHED
        return TriggerFinding.PLACED if not self.is_overdue and self._has_block(actor) else None

    def _has_block(self, actor: Actor) -> bool:
        if not self.makeup_for:
            return records.is_placed(self.task)
        if self.task.is_long:
            # Its other blocks have their own work, so having one does not settle it.
            placer = Placer(Workload.of(actor), (), [self.makeup_for])
            made_up = select(Event.id).filter_by(makeup_for_event_id=self.makeup_for).limit(1)
            return not placer.unplanned(self.task) or db.session.scalar(made_up) is not None
        coming = select(Event.id).where(
            Event.task_id == self.task.id, Event.id != self.makeup_for, Event.end > clock.now()
        )
        if self.task.deadline_at:
            coming = coming.where(Event.start < self.task.deadline_at)
        return db.session.scalar(coming.limit(1)) is not None


def title_of(subject_id: str) -> str:
    """Of a task or a habit. A deleted habit leaves no row."""
    row = db.session.get(Task, subject_id) or db.session.get(Habit, subject_id)
    return row.title if row else _("Habit")


def block_target(actor: Actor, event_id: str) -> Target:
    return resolve_target(
        actor, TriggerType.UNFINISHED_FEEDBACK, TargetType.SCHEDULE_EVENT, event_id
    )


def resolve_target(
    actor: Actor, trigger_type: TriggerType, target_type: TargetType | None, id: str
) -> Target:
    if trigger_type in REPAIRS:
        raise BadInput(_("Canmou raises repairs by itself."), field="trigger_type")
    unfinished = trigger_type is TriggerType.UNFINISHED_FEEDBACK
    wanted = TargetType.SCHEDULE_EVENT if unfinished else TargetType.TASK_POOL
    if target_type not in (None, wanted):
        message = _(
            "important_urgent_task takes a task_pool; unfinished_feedback, a schedule_event."
        )
        raise BadInput(message, field="target_type")
    task_id = load(actor, Event, id.partition(".")[0]).task_id if unfinished else id
    if task_id is None:
        raise BadInput(_("This event is not a task's block."), reason="not_a_block")
    task = records.get(actor, task_id)
    if task.owner_id != actor.user_id:
        raise Forbidden(_("Only a task's owner can look for time for it."))
    return Target(task, id if unfinished else None)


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
        standing = open_triggers(actor, [target.task.id]).get(target.task.id)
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
            close(trigger, None if found else TriggerFinding.NOTHING_TO_REPAIR)
            if found:
                repair(actor, found, TriggerSource.CHAT)
        else:
            target = Target.of(trigger)
            if trigger.finding is TriggerFinding.OVERDUE:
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
    theirs = update(Trigger).filter_by(finding=TriggerFinding.GATHERED, answered=False)
    here = theirs.filter_by(conversation_id=conversation_id or "").values(answered=True)
    notices.withdraw(*db.session.scalars(here.returning(Trigger.id)))


def close(trigger: Trigger, finding: TriggerFinding | None = None) -> None:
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


def open_triggers(actor: Actor, task_ids: Collection[str]) -> dict[str | None, Trigger]:
    """By task, the person's open triggers. Any that a former owner left are closed."""
    standing = db.session.scalars(select(Trigger).where(Trigger.open_for.in_(task_ids))).all()
    for trigger in standing:
        if trigger.space_id != actor.user_id:
            close(trigger, TriggerFinding.DELETED)
    return {trigger.task_id: trigger for trigger in standing if trigger.space_id == actor.user_id}


def is_working_in(conversation: Conversation) -> bool:
    pending = select(Trigger.id).where(
        Trigger.conversation_id == conversation.id, Trigger.status == TriggerStatus.PENDING
    )
    return db.session.scalar(pending.limit(1)) is not None


def close_for_newer(standing: Trigger, target: Target) -> None:
    """Close a task's card for a newer one."""
    close(standing, TriggerFinding.CHANGED if standing.task_terms != target.terms else None)


def _still_answers(standing: Trigger, target: Target) -> bool:
    if standing.status is TriggerStatus.PENDING:
        # Under `mock_now`, one that was raised by the real clock would run at the wrong time.
        return standing.mocked or clock.mocked() is None
    if standing.preview_id is None or standing.task_terms != target.terms or target.is_overdue:
        return False
    return db.session.get_one(Proposal, standing.preview_id).status_now is ProposalStatus.PENDING


def _replace(
    actor: Actor, standing: Trigger | None, target: Target, source: TriggerSource
) -> Trigger:
    if standing:
        close_for_newer(standing, target)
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
