"""What a task may wait for."""

from collections.abc import Sequence

from sqlalchemy import Text, cast, select

from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.tasks.models import Task


def check(space_id: str, ids: Sequence[str], task_id: str | None = None) -> None:
    """Refuse a task of another space, and one that waits for this task in its turn."""
    if not ids:
        return
    known = select(Task.id).where(Task.id.in_(ids)).filter_by(space_id=space_id, deleted_at=None)
    kept = db.session.scalar(select(Task.depends_on).filter_by(id=task_id, space_id=space_id))
    if set(ids) - set(db.session.scalars(known)) - set(kept or ()):
        message = _("A task can wait only for tasks of its own project, or for your own.")
        raise BadInput(message, reason="unknown_dependency", field="depends_on")
    reached, ahead = set(ids), set(ids)
    while ahead and task_id not in reached:
        theirs = db.session.scalars(select(Task.depends_on).where(Task.id.in_(ahead)))
        ahead = {id_ for each in theirs for id_ in each} - reached
        reached |= ahead
    if task_id in reached:
        message = _("These tasks would wait for each other.")
        raise BadInput(message, reason="dependency_cycle", field="depends_on")


def choices(task: Task) -> list[Task]:
    """The open tasks that it might wait for."""
    others = select(Task).filter_by(space_id=task.space_id, completed_at=None, deleted_at=None)
    return list(db.session.scalars(others.where(Task.id != task.id).order_by(Task.id.desc())))


def around(task: Task) -> tuple[list[Task], list[Task]]:
    """Those that it waits for, and those that wait for it. Finished ones too."""
    near = select(Task).filter_by(space_id=task.space_id, deleted_at=None).order_by(Task.id)
    earlier = near.where(Task.id.in_(task.depends_on))
    later = near.where(cast(Task.depends_on, Text).contains(task.id))
    return list(db.session.scalars(earlier)), list(db.session.scalars(later))


def titles(ids: Sequence[str], spaces: frozenset[str]) -> list[str]:
    named = select(Task.title).where(Task.id.in_(ids), Task.space_id.in_(spaces))
    return list(db.session.scalars(named.order_by(Task.id))) if ids else []
