"""Who changed a task's status, owner or deadline, and when."""

from datetime import datetime
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from app.core import clock
from app.core.db import before_commit, db, insert
from app.core.ids import new_id
from app.tasks.models import HistoryEntry, Status, Task

_watched: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()
"""By transaction, the tasks that it has touched."""


class _State(NamedTuple):
    status: Status | None = None
    owner_id: str | None = None
    deadline_at: datetime | None = None
    blocked_reason: str = ""


def watch(task: Task, user_id: str | None, *, is_new: bool = False) -> None:
    """Call it before changing a task. All that one transaction does to it makes one entry."""
    watched = _watched.setdefault(db.session().get_transaction(), set())
    if task.id not in watched:
        watched.add(task.id)
        before = _State() if is_new else _state(task)
        before_commit(partial(_record, task.id, user_id, before, clock.now()))


def _state(task: Task) -> _State:
    reason = task.blocked_reason if task.status is Status.BLOCKED else ""
    return _State(task.status, task.owner_id, task.deadline_at, reason)


def _record(task_id: str, user_id: str | None, before: _State, at: datetime) -> None:
    task = db.session.get(Task, task_id)
    if task is None or task.deleted_at or (after := _state(task)) == before:
        return
    entry = HistoryEntry(
        id=new_id("hst"),
        workspace_id=task.workspace_id,
        space_id=task.space_id,
        task_id=task.id,
        user_id=user_id,
        created_at=at,
        status_before=before.status,
        owner_before_id=before.owner_id,
        deadline_before=before.deadline_at,
        **after._asdict(),
    )
    insert(entry)
