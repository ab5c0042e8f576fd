"""Adding, changing, finishing and deleting tasks, with their dependencies and history."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import ColumnElement, Text, cast, delete, or_, select, update

from app.accounts.actor import Actor, actor_of, load
from app.accounts.models import Project, User
from app.agenda import events, wording
from app.agenda.changes import announce, changing
from app.agenda.fields import EventFields
from app.agenda.models import BlockOutcome, Event
from app.agenda.profile import profile_of
from app.core import clock
from app.core.db import before_commit, db, insert
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.proposals.rewind import RowChange, rewind
from app.tasks import blocks, erasure, reminders
from app.tasks.blocks import RestoredBlocks
from app.tasks.fields import TaskChanges, TaskFields, sitting_for
from app.tasks.models import MAX_TOTAL_SECTIONS, HistoryEntry, Status, Task

_watched: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()
"""By transaction, the tasks that it has touched."""

_COLUMNS = {
    *("title", "priority", "deadline_at", "remind_at", "splittable"),
    *("description", "blocked_reason", "depends_on"),
}
"""The fields that are stored as they are given. `ownership` sets the owner and the status."""


def get(actor: Actor, task_id: str) -> Task:
    task = load(actor, Task, task_id)
    if task.deleted_at:
        raise Forbidden
    return task


def listed(actor: Actor, *, after: str | None, limit: int) -> list[Task]:
    """Open and completed tasks of all the actor's spaces, oldest first."""
    tasks = select(Task).where(
        Task.space_id.in_(actor.spaces), Task.deleted_at.is_(None), Task.id > (after or "")
    )
    return list(db.session.scalars(tasks.order_by(Task.id).limit(limit)))


def add(actor: Actor, fields: TaskFields, source_message_ids: Sequence[str] = ()) -> Task:
    task = Task(
        id=new_id("tsk"),
        workspace_id=actor.workspace_id,
        space_id=actor.space(fields.project_id),
        owner_id=actor.user_id,
        source_message_ids=list(source_message_ids),
        estimated_sections=1,
        total_sections=1,
        **{name: getattr(fields, name) for name in _COLUMNS},
    )
    _resize(task, fields)
    with changing(actor.workspace_id, actor.user_id):
        check_dependencies(task.space_id, fields.depends_on)
        insert(task)
        watch_history(task, actor.user_id, is_new=True)
        if task.remind_at:
            reminders.sync_with_task(task)
    return task


def change(actor: Actor, task_id: str, fields: TaskFields) -> Task:
    """Only the fields that were given change."""
    with editing(actor, task_id) as task:
        if "title" in fields.model_fields_set:
            rename_blocks(task, fields.title)
        if "project_id" in fields.model_fields_set and fields.project_id != task.project_id:
            if task.owner_id != actor.user_id:
                raise Forbidden
            # A plan's items are all in the plan's space.
            task.space_id, task.plan_id = actor.space(fields.project_id), None
            task.depends_on = []
        if "depends_on" in fields.model_fields_set:
            check_dependencies(task.space_id, fields.depends_on, task.id)
        for name in fields.model_fields_set & _COLUMNS:
            setattr(task, name, getattr(fields, name))
        _resize(task, fields)
        if isinstance(fields, TaskChanges) and fields.left_sections:
            set_left(task, fields.left_sections)
    return task


def _resize(task: Task, fields: TaskFields) -> None:
    """Set the total and the sitting. For a one-sitting task, a new sitting is the new total too."""
    given = fields.model_fields_set
    sitting = task.estimated_sections if task.is_long else None
    total = task.total_sections if task.is_long else None
    if "estimated_sections" in given:
        sitting = fields.estimated_sections
    if "total_sections" in given:
        total = fields.total_sections
    task.total_sections = total or sitting or task.total_sections
    task.estimated_sections = sitting_for(task.total_sections, sitting)


def set_left(task: Task, left: int) -> None:
    """Set what is left. Less than before counts as work done, and more raises the total."""
    done = min(max(task.done_sections, task.total_sections - left), MAX_TOTAL_SECTIONS - left)
    sitting = task.estimated_sections if task.is_long else sitting_for(left)
    task.done_sections, task.total_sections, task.counted_until = done, done + left, clock.now()
    task.estimated_sections = sitting


def complete(actor: Actor, task_id: str) -> Task:
    with editing(actor, task_id) as task:
        if task.is_open:
            blocks.keep_freed(task)
            task.completed_at = clock.now()
        free_future_blocks(task)
    return task


def finish_block(actor: Actor, block: Event) -> Task:
    """Count a block's time as done, only once. The task is finished if nothing is left."""
    with editing(actor, block.task_id or "") as task:
        db.session.refresh(block)
        if block.outcome is BlockOutcome.DONE or not task.is_open:
            return task
        block.outcome = BlockOutcome.DONE
        if task.counted_until is None or block.start > task.counted_until:
            done = task.done_sections + profile_of(actor).sections_in(block.span)
            task.done_sections = min(done, task.total_sections)
        has_more = task.is_long or task.splittable or blocks.coming(task.id)
        if task.done_sections >= task.total_sections or not has_more:
            complete(actor, task.id)
    return task


def reopen(actor: Actor, task_id: str, status: Status | None = None) -> tuple[Task, RestoredBlocks]:
    """Reopen it with `status`, or by default the status that it had before it was finished."""
    with editing(actor, task_id) as task:
        task.open_status, task.completed_at = status or task.open_status, None
        if task.open_status is not Status.BLOCKED:
            task.blocked_reason = ""
        _release_if_owner_left(task)
        return task, blocks.restore_freed(actor, task)


def remove(actor: Actor, task_id: str) -> Task:
    with editing(actor, task_id) as task:
        task.deleted_at = clock.now()
        blocks.forget_freed(task)
        # At commit, so that a card which deletes it has already stored what its Undo needs.
        before_commit(lambda: erasure.erase_unless_undoable(task))
        free_future_blocks(task)
    return task


def restore(actor: Actor, task_id: str, steps: Sequence[RowChange]) -> Task:
    """Undo a change, a completion or a deletion. The task's reminder goes back with it."""
    owner_id = load(actor, Task, task_id).owner_id or actor.user_id
    with changing(actor.workspace_id, owner_id):
        task = load(actor, Task, task_id)
        remind_at = task.remind_at
        watch_history(task, actor.user_id)
        rewind(Task, steps)
        db.session.refresh(task)
        if task.is_open:
            blocks.forget_freed(task)  # The card's own undo puts its blocks back.
        _release_if_owner_left(task)
        reminders.sync_with_task(task, moved=task.remind_at != remind_at)
    return task


def place(actor: Actor, task_id: str, fields: EventFields) -> Event:
    """Give a task a block at a time of the person's own choosing."""
    with editing(actor, task_id) as task:
        if task.owner_id != actor.user_id:
            raise Forbidden(_("Only a task's owner can put it on a calendar."))
        if not task.is_open:
            raise Conflict(_("This task is finished. Reopen it first."), reason="task_finished")
        return events.create(actor, fields, task_id=task.id, task_source_type="task_pool")


def unplace(actor: Actor, task_id: str) -> None:
    """Free its coming blocks, and keep the scheduler quiet until the task changes."""
    with editing(actor, task_id) as task:
        free_future_blocks(task)
        # Setting the attribute would increment the version that is being recorded.
        set_aside = update(Task).where(Task.id == task.id).values(set_aside_version=task.version)
        db.session.execute(set_aside)


def not_archived() -> ColumnElement[bool]:
    return Task.space_id.not_in(select(Project.id).where(Project.archived_at.is_not(None)))


def is_archived(task: Task) -> bool:
    project = db.session.get(Project, task.project_id) if task.project_id else None
    return project is not None and project.archived_at is not None


def is_placed(task: Task) -> bool:
    return db.session.scalar(select(Task.id).where(Task.id == task.id, has_block())) is not None


def has_block() -> ColumnElement[bool]:
    """The task has time on its owner's calendar, so the scheduler need not find any."""
    of_use = or_(
        Task.deadline_at.is_(None), Event.start < Task.deadline_at, Event.start <= clock.now()
    )
    # A former owner's past blocks stay on their calendar, and give the new one no time.
    owners = Event.space_id == Task.owner_id
    # A past block is enough only for a task of one sitting.
    is_all = (Task.total_sections <= Task.estimated_sections) & Task.counted_until.is_(None)
    counts = or_(is_all, Event.end > clock.now())
    return select(Event.id).where(Event.task_id == Task.id, owners, of_use, counts).exists()


@contextmanager
def editing(actor: Actor, task_id: str) -> Iterator[Task]:
    """Change a task with its owner's calendar locked. Its history and its reminder follow."""
    owner_id = get(actor, task_id).owner_id or actor.user_id
    with changing(actor.workspace_id, owner_id):
        task = get(actor, task_id)
        remind_at, was_open = task.remind_at, task.is_open
        watch_history(task, actor.user_id)
        yield task
        if not was_open:
            _release_if_owner_left(task)
        if remind_at or task.remind_at:
            reminders.sync_with_task(task, moved=task.remind_at != remind_at)


def unassign(task: Task) -> None:
    """The caller has the owner's calendar locked."""
    watch_history(task, None)
    free_future_blocks(task)
    task.owner_id = None
    reminders.sync_with_task(task, moved=True)


def _release_if_owner_left(task: Task) -> None:
    """Unassign an open task whose owner has left the project, as after a reopening or an undo."""
    owner = db.session.get(User, task.owner_id) if task.owner_id and task.project_id else None
    if owner and task.is_open and task.space_id not in actor_of(owner).spaces:
        unassign(task)


def rename_blocks(task: Task, title: str) -> None:
    # A statement leaves their versions alone, so confirming a block can still be undone.
    namesakes = update(Event).where(Event.task_id == task.id, Event.title == task.title)
    renamed = db.session.scalars(namesakes.values(title=title).returning(Event.space_id))
    for user_id in sorted(set(renamed)):  # A former owner keeps their past blocks.
        announce(task.workspace_id, user_id)


def free_future_blocks(task: Task) -> None:
    db.session.execute(delete(Event).where(Event.task_id == task.id, Event.start > clock.now()))


def check_dependencies(space_id: str, ids: Sequence[str], task_id: str | None = None) -> None:
    """Refuse a dependency on a task of another space, and one that would form a cycle."""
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


def dependency_choices(task: Task) -> list[tuple[str, str]]:
    """The ids and titles of the open tasks that it might wait for."""
    others = select(Task.id, Task.title).where(Task.space_id == task.space_id, Task.id != task.id)
    found = db.session.execute(others.where(Task.is_open).order_by(Task.id.desc()))
    return [(id_, title) for id_, title in found]


def dependencies_around(task: Task) -> tuple[list[Task], list[Task]]:
    """Those that it waits for, and those that wait for it. Finished ones too."""
    near = select(Task).filter_by(space_id=task.space_id, deleted_at=None).order_by(Task.id)
    earlier = near.where(Task.id.in_(task.depends_on))
    later = near.where(cast(Task.depends_on, Text).contains(task.id))
    return list(db.session.scalars(earlier)), list(db.session.scalars(later))


def titles_of(ids: Sequence[str], spaces: frozenset[str]) -> list[str]:
    named = select(Task.title).where(Task.id.in_(ids), Task.space_id.in_(spaces))
    return list(db.session.scalars(named.order_by(Task.id))) if ids else []


def quoted_titles(tasks: Iterable[Task]) -> str:
    return wording.listed([f"“{task.title}”" for task in tasks])


class _Tracked(NamedTuple):
    status: Status | None = None
    owner_id: str | None = None
    deadline_at: datetime | None = None
    blocked_reason: str = ""


def watch_history(task: Task, user_id: str | None, *, is_new: bool = False) -> None:
    """Call it before changing a task. One history entry is then written at commit."""
    watched = _watched.setdefault(db.session().get_transaction(), set())
    if task.id not in watched:
        watched.add(task.id)
        before = _Tracked() if is_new else _tracked(task)
        before_commit(partial(_record_history, task.id, user_id, before, clock.now()))


def _tracked(task: Task) -> _Tracked:
    reason = task.blocked_reason if task.status is Status.BLOCKED else ""
    return _Tracked(task.status, task.owner_id, task.deadline_at, reason)


def _record_history(task_id: str, user_id: str | None, before: _Tracked, at: datetime) -> None:
    task = db.session.get(Task, task_id)
    if task is None or task.deleted_at or (after := _tracked(task)) == before:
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
