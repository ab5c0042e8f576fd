"""A task's owner and status, and what becomes of the work of someone who leaves a project."""

import re
from collections.abc import Collection, Iterable

from sqlalchemy import SQLColumnExpression, select

from app.accounts import projects
from app.accounts.actor import Actor, acting_for
from app.accounts.models import Membership, User
from app.agenda.changes import announce, changing
from app.conversations import provenance
from app.core import dates
from app.core.db import db, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.ids import new_id
from app.notifications import notices
from app.notifications.notices import Notice
from app.proposals import gate
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus
from app.tasks import records, reminders
from app.tasks.blocks import RestoredBlocks
from app.tasks.fields import TaskFields, TaskState
from app.tasks.models import Status, Task

SPEAKER = ("我", "我自己", "自己", "me", "myself")
_BY_SURNAME = re.compile("[小老](.)|(.)(?:老师|总|工|哥|姐|同学)")


def status_names() -> dict[Status, str]:
    return {
        Status.TO_DO: _("To do"),
        Status.IN_PROGRESS: _("In progress"),
        Status.BLOCKED: _("Blocked"),
        Status.DONE: _("Done"),
    }


def candidates(actor: Actor, task: Task) -> list[User]:
    """The members who may own the task. Refuses a task that is in no project."""
    if task.project_id is None:
        message = _(
            "Only a project's tasks can be assigned. Move “%(title)s” to a project first.",
            title=task.title,
        )
        raise BadInput(message, reason="not_shared")
    return projects.members_of(actor, task.project_id)


def owner_name(owner_id: str | None) -> str:
    user = db.session.get(User, owner_id) if owner_id else None
    return user.display_name if user else _("Unassigned")


def names_by_id(
    user_ids: Iterable[str | None], name: SQLColumnExpression[str] = User.display_name
) -> dict[str | None, str]:
    named = select(User.id, name).where(User.id.in_(set(user_ids) - {None}))
    return {id_: text for id_, text in db.session.execute(named)}  # noqa: C416


def member_named(actor: Actor, project_id: str | None, name: str) -> User | None:
    """The one member whom a name means."""
    found = matching_name(actor, projects.members_of(actor, project_id) if project_id else [], name)
    return found[0] if len(found) == 1 else None


def matching_name(actor: Actor, users: Collection[User], name: str) -> list[User]:
    """Those whom a name may mean: in full, by a part of it, or as in "小王" and "王工"."""
    said = name.casefold()
    if said in SPEAKER or not said:
        return [user for user in users if said and user.id == actor.user_id]
    familiar = _BY_SURNAME.fullmatch(said)
    surname = familiar and (familiar[1] or familiar[2])
    exact = [user for user in users if said in (user.display_name.casefold(), user.name)]
    return exact or [
        user
        for user in users
        if said in (*user.display_name.casefold().split(), user.display_name[1:])
        or user.display_name[0] == surname
    ]


def check_member(actor: Actor, project_id: str | None, owner_id: str | None) -> None:
    members = projects.members_of(actor, project_id) if project_id else []
    if all(member.id != owner_id for member in members):
        message = _("Only a member of the project can own its work.")
        raise BadInput(message, reason="not_a_member", field="owner_id")


def check_owner(actor: Actor, task: Task, owner_id: str) -> None:
    candidates(actor, task)
    check_member(actor, task.project_id, owner_id)
    if owner_id == task.owner_id:
        raise Conflict(_("That person owns it already."), reason="same_owner")


def assign(actor: Actor, task_id: str, owner_id: str) -> Task:
    """Change the owner and free the task's coming blocks. The new owner is offered times later."""
    with records.editing(actor, task_id) as task:
        check_owner(actor, task, owner_id)
        records.free_future_blocks(task)
        task.owner_id = owner_id
        reminders.sync_with_task(task, moved=True)
        announce(task.workspace_id, owner_id)
    return task


def assign_and_notify(actor: Actor, task_id: str, owner_id: str) -> str | None:
    """Assign it and notify its new owner. Returns the notice's subject, to withdraw it by."""
    with transaction():
        task = assign(actor, task_id, owner_id)
        is_news = task.is_open and owner_id != actor.user_id
        return _notify_owner(actor, task, owner_id) if is_news else None


def _notify_owner(actor: Actor, task: Task, owner_id: str) -> str:
    with acting_for(owner_id) as owner:
        title = _("%(name)s assigned you “%(title)s”", name=actor.name, title=task.title)
        due = task.deadline_at
        summary = _("Due %(when)s", when=dates.when(due)) if due else _("It has no deadline.")
        path = f"/projects/items/{task.id}"
        notice = Notice("task.assigned", title, summary, _("See the item"), path)
        sent = notices.notify(owner, new_id("asg"), notice)
        provenance.track(sent, made_from=[task.id])
        return sent.subject_id


def owner_id_for(actor: Actor, project_id: str | None, name: str | None) -> str | None:
    """The id behind a user name, if that person may own a task of this space."""
    if name is None:
        return None
    me = db.session.get_one(User, actor.user_id)
    for user in (me, *(projects.members_of(actor, project_id) if project_id else ())):
        if user.name.casefold() == name.casefold():
            return user.id
    message = _("Only a member of the project can own its work.")
    raise BadInput(message, reason="not_a_member", field="owner")


def apply_owner_and_status(
    actor: Actor, task: Task, state: TaskState, owner_id: str | None = None
) -> str | None:
    """Give it the owner and the status that are named. Returns the new owner's notice's subject."""
    is_blocked = state.blocked_reason and task.is_open
    status = state.status or (Status.BLOCKED if is_blocked else task.status)
    if status is not task.status:
        set_status(actor, task.id, status)
    if task.open_status is not Status.BLOCKED:
        task.blocked_reason = ""
    owner_id = owner_id or owner_id_for(actor, task.project_id, state.owner)
    subject = None
    if owner_id and owner_id != task.owner_id:
        subject = assign_and_notify(actor, task.id, owner_id)
    db.session.flush()  # So that the caller reads the task's new version.
    return subject


def create(actor: Actor, fields: TaskFields) -> Task:
    with transaction():
        task = records.add(actor, fields)
        apply_owner_and_status(actor, task, fields)
    return task


def change(actor: Actor, task_id: str, fields: TaskFields) -> Task:
    """Only the fields that were given change."""
    with transaction():
        task = records.change(actor, task_id, fields)
        apply_owner_and_status(actor, task, fields)
        if "owner" in fields.model_fields_set and fields.owner is None and task.project_id:
            records.unassign(task)
    return task


def set_status(
    actor: Actor, task_id: str, status: Status, reason: str = ""
) -> tuple[Task, RestoredBlocks]:
    """A blocked task keeps the reason that it has, unless another is given."""
    if status is Status.DONE:
        return records.complete(actor, task_id), RestoredBlocks()
    with transaction():
        task, blocks = records.reopen(actor, task_id, status)
        if status is Status.BLOCKED and reason:
            task.blocked_reason = reason
    return task, blocks


def set_archived(actor: Actor, project_id: str, *, archived: bool) -> None:
    """Archived items get no time suggested, so every member's scheduler is told."""
    with transaction():
        projects.set_archived(actor, project_id, archived=archived)
        for member in projects.members_of(actor, project_id):
            announce(actor.workspace_id, member.id)


def release_leavers_work(user_id: str, project_id: str) -> None:
    """Their open items become unassigned and their waiting cards close, unless they are back.

    Finished items keep their owner. The scheduler's own cards close in the job that follows.
    """
    user = db.session.get(User, user_id)
    if user is None:
        return
    with acting_for(user_id), changing(user.workspace_id, user_id):
        if db.session.get(Membership, {"user_id": user_id, "project_id": project_id}):
            return
        theirs = select(Task).where(Task.is_open).filter_by(space_id=project_id, owner_id=user_id)
        for task in db.session.scalars(theirs).all():
            records.unassign(task)
        close_cards(user_id, project_id)


def close_cards(user_id: str, project_id: str) -> None:
    """Close a leaver's waiting cards. They would write in the leaver's name, so none can run."""
    waiting = select(Proposal).filter_by(
        space_id=project_id, decider_id=user_id, status=ProposalStatus.PENDING
    )
    left = Stale(_("The person who asked for this has left the project."), reason="member_left")
    for proposal in db.session.scalars(waiting).all():
        gate.retire(proposal, left)
