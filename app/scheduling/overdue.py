"""When an important task's deadline passes, it asks once for a new one."""

from datetime import datetime

from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda.models import Event
from app.core.db import db
from app.scheduling.models import Finding, Trigger, TriggerStatus
from app.scheduling.targets import Target
from app.tasks.models import Task
from app.tasks.schedule.workload import open_tasks_of


def watched(actor: Actor) -> list[Task]:
    """The person's open important tasks, placed or not."""
    tasks = db.session.scalars(select(Task).where(open_tasks_of(actor)).order_by(Task.id))
    return [task for task in tasks if task.is_important]


def should_ask(task: Task, deadline: datetime, history: list[Trigger]) -> bool:
    if not history:
        return True
    last, target = history[-1], Target(task)
    if last.status is TriggerStatus.PENDING or _was_declined(task, last):
        return False
    return not any(
        target.has_deadline_of(trigger)
        and (trigger.created_at >= deadline or trigger.finding is Finding.OVERDUE)
        for trigger in history
    )


def _was_declined(task: Task, trigger: Trigger) -> bool:
    """Its card was answered and left no block, which promises silence until the task changes."""
    if trigger.is_gathered or not trigger.answered or trigger.task_version != task.version:
        return False
    block = select(Event.id).where(Event.active_preview_id == trigger.preview_id)
    return trigger.preview_id is None or db.session.scalar(block.limit(1)) is None
