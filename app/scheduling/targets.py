"""What a trigger is about: a task, or a task's block that was left unfinished."""

from dataclasses import dataclass

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda.models import Event, Habit
from app.core import clock
from app.core.db import db
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.scheduling.models import REPAIRS, Finding, TargetType, Trigger, TriggerType
from app.tasks import records
from app.tasks.models import Task
from app.tasks.schedule.workload import Placer, Workload


@dataclass(frozen=True)
class Target:
    task: Task
    makeup_for: str | None = None
    """The id of the unfinished block."""

    @classmethod
    def of(cls, trigger: Trigger) -> "Target":
        if trigger.task_id is None and trigger.is_repair:
            # A repair of habits alone has no task. One that is never stored lends its card a title.
            title = _("Habits")
            return cls(
                Task(
                    id="habits",
                    title=title,
                    estimated_sections=1,
                    total_sections=1,
                    done_sections=0,
                    version=0,
                )
            )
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
        """What candidates are cut to. Rewording a task leaves its card standing."""
        return f"{self.task.next_sitting} by {self.task.deadline_at}"

    @property
    def is_overdue(self) -> bool:
        return self.task.deadline_at is not None and self.task.deadline_at <= clock.now()

    def has_deadline_of(self, trigger: Trigger) -> bool:
        return trigger.task_terms.endswith(f" by {self.task.deadline_at}")

    def resumed(self) -> "Target":
        """Time for a task that has been worked on makes up for its latest block."""
        blocks = select(Event.id).filter_by(task_id=self.task.id, space_id=self.task.owner_id)
        begun = blocks.where(Event.start <= clock.now())
        return Target(self.task, db.session.scalar(begun.order_by(Event.start.desc()).limit(1)))

    def why_settled(self, actor: Actor) -> Finding | None:
        """Why the task needs no time from this person, if it needs none."""
        task = self.task
        if task.deleted_at or task.space_id not in actor.spaces or task.owner_id != actor.user_id:
            return Finding.DELETED
        if records.is_archived(task):
            return Finding.DELETED
        if task.completed_at:
            return Finding.FINISHED
        return Finding.PLACED if not self.is_overdue and self._has_block(actor) else None

    def _has_block(self, actor: Actor) -> bool:
        if not self.makeup_for:
            return records.is_placed(self.task)
        if self.task.is_long:
            # Its other sittings were never meant to hold this one's work.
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


def block(actor: Actor, event_id: str) -> Target:
    return resolve(actor, TriggerType.UNFINISHED_FEEDBACK, TargetType.SCHEDULE_EVENT, event_id)


def resolve(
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
