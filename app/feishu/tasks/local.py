"""Our side of the tasks: which go to Feishu, whose token keeps each, and writing changes to them.

A work item is one task in Feishu, whoever owns it. Its link stays with the person who made it
there, its keeper, because only a creator's rights outlast a change of owner.
"""

from datetime import UTC

from sqlalchemy import ColumnElement, Select, select

from app.accounts.actor import Actor, actor_of
from app.accounts.models import Membership, User
from app.core.db import db
from app.core.errors import Refusal
from app.feishu.identity import grants, people
from app.feishu.sync import reconcile
from app.feishu.sync.models import Kind, Link
from app.feishu.sync.reconcile import State
from app.feishu.tasks.remote import RemoteTask, title_of
from app.tasks import records, work
from app.tasks.fields import TaskChanges, TaskFields
from app.tasks.items import history
from app.tasks.models import HistoryEntry, Task

LINKED = (Link.kind == Kind.TASK) & (Link.local_id == Task.id)
IS_WORK_ITEM = Task.space_id.is_distinct_from(Task.owner_id)


class Side:
    """One person's links, with their tasks as they are now."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.open_ids = actor, people.open_ids(actor.workspace_id)
        self.me = self.open_ids.get(actor.user_id, "")
        self.links = reconcile.links_of(actor.user_id, Kind.TASK)
        linked = select(Task).join(Link, LINKED).where(Link.user_id == actor.user_id)
        self.tasks = {task.id: task for task in db.session.scalars(linked)}

    def state(self, link: Link) -> State:
        task = self.tasks.get(link.local_id)
        if task is None or task.deleted_at:
            return {}
        due = task.deadline_at
        return {
            "title": title_of(task.title),
            "due": due and due.astimezone(UTC).replace(microsecond=0),
            "done": task.completed_at is not None,
            # It is made as its keeper's, and handed on by a second write.
            "owner": self.open_ids.get(task.owner_id or "", "") if link.agreed else self.me,
        }

    def is_paused(self, link: Link) -> bool:
        """The person has left its project, or has deleted a task that is Feishu's to keep."""
        task = self.tasks.get(link.local_id)
        if task is None:
            return False
        return task.space_id not in self.actor.spaces or bool(
            task.deleted_at and not link.born_here
        )

    def link(self, task: Task, both: State, *, born_here: bool = True) -> Link:
        link = reconcile.add_link(self.actor, Kind.TASK, task.id, both, born_here=born_here)
        self.links[task.id], self.tasks[task.id] = link, task
        return link

    def unlink(self, link: Link) -> None:
        db.session.delete(self.links.pop(link.local_id))

    def link_new(self, *, own_too: bool) -> None:
        actor = self.actor
        spaces = actor.spaces if own_too else actor.spaces - {actor.user_id}
        news = unlinked(Task.space_id.in_(spaces), Task.owner_id.in_(self.open_ids))
        tasks = db.session.scalars(news).all()
        connected = grants.connected(actor.workspace_id) if tasks else set()
        for task in tasks:
            if keeper_of(task, connected) == actor.user_id:
                self.link(task, {})

    def add(self, remote: RemoteTask) -> Link:
        given = TaskFields(
            title=remote.fields["title"],
            deadline_at=remote.fields["due"],
            description=remote.description,
        )
        both = {**remote.fields, "owner": self.me}
        return self.link(records.add(self.actor, given), both, born_here=False)

    def write(self, task: Task, ours: State, state: State) -> bool:
        """Returns whether all of `state` could be taken."""
        actor = self.actor
        if not state:
            return task.project_id is None and bool(records.remove(actor, task.id))
        if task.project_id:
            history.watch(task, None)  # Feishu does not say who changed it.
        columns = {"title": "title", "due": "deadline_at"}
        if given := {column: state[n] for n, column in columns.items() if state[n] != ours[n]}:
            records.change(actor, task.id, TaskChanges(**given))
        if state["done"] != ours["done"]:
            (records.complete if state["done"] else records.reopen)(actor, task.id)
        return state["owner"] == ours["owner"] or self._assign(task, state["owner"])

    def _assign(self, task: Task, open_id: str) -> bool:
        if task.project_id and not open_id:
            with records.editing(self.actor, task.id):
                records.unassign(task)
            return True
        owner_id = next((id_ for id_, each in self.open_ids.items() if each == open_id), "")
        try:
            if owner_id != task.owner_id:
                work.assign(self.actor, task.id, owner_id)
        except Refusal:
            return False
        return True


def unlinked(*where: ColumnElement[bool]) -> Select[Task]:
    """Finished tasks are left alone."""
    is_open = Task.completed_at.is_(None) & Task.deleted_at.is_(None) & records.not_archived()
    return select(Task).where(*where, is_open, ~select(Link.id).where(LINKED).exists())


def keeper_of(task: Task, connected: set[str]) -> str | None:
    """Its owner, or else whoever assigned it, or else any member, if they have connected."""
    if task.owner_id in connected:
        return task.owner_id
    members = select(Membership.user_id).filter_by(project_id=task.space_id)
    able = connected.intersection(db.session.scalars(members))
    gave = select(HistoryEntry.user_id).filter_by(task_id=task.id, owner_id=task.owner_id)
    gave = gave.where(HistoryEntry.owner_before_id.is_distinct_from(HistoryEntry.owner_id))
    giver = db.session.scalar(gave.order_by(HistoryEntry.id.desc()).limit(1)) if able else None
    return giver if giver in able else min(able, default=None)


def keepers(workspace_id: str, user_id: str) -> set[str]:
    """Those who keep an item that has changed since they looked, or should keep one of these."""
    behind = select(Link.user_id).join(Task, LINKED).where(Link.workspace_id == workspace_id)
    behind = behind.where(Link.memo["version"].as_integer().is_distinct_from(Task.version))
    tasks = db.session.scalars(unlinked(Task.owner_id == user_id, IS_WORK_ITEM)).all()
    connected = grants.connected(workspace_id) if tasks else set()
    first = (keeper_of(task, connected) for task in tasks)
    return {*db.session.scalars(behind), *filter(None, first)}


def take_over(actor: Actor) -> None:
    """An owner keeps the items whose keeper has disconnected or left, if Feishu lets them."""
    theirs = select(Link, Task).join(Task, LINKED).where(Link.user_id != actor.user_id)
    theirs = theirs.where(Task.owner_id == actor.user_id, Task.space_id.in_(actor.spaces))
    rows = db.session.execute(theirs).all()
    connected = grants.connected(actor.workspace_id) if rows else set()
    grant = grants.of(actor.user_id) if actor.user_id in connected else None
    present = connected.intersection(link.user_id for link, _task in rows)
    spaces = {id_: actor_of(db.session.get_one(User, id_)).spaces for id_ in present}
    for link, task in rows if grant else ():
        is_unmade = not link.agreed and link.sending is None
        may_edit = is_unmade or (grant and reconcile.holds(link, owner=grant.open_id))
        if may_edit and task.space_id not in spaces.get(link.user_id, ()):
            link.user_id = actor.user_id
    db.session.flush()
