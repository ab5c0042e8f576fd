"""How a project stands, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from flask import current_app
from sqlalchemy import func, select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import Membership, Project, User
from app.core import clock
from app.core.db import db
from app.core.i18n import _
from app.tasks.board import RECENTLY_FINISHED
from app.tasks.models import Status, Task

AtRisk = Callable[[Actor, str], Mapping[str, str]]
"""By id, why a project's item would miss its date. The forecast is in a package above this one."""


@dataclass(frozen=True)
class Row:
    task: Task
    owner: str
    """A name, or that it has none."""
    waits_for: list[Task]
    """Those that are still open."""
    is_overdue: bool
    risk: str
    """Why it will not be ready in time, or nothing."""


@dataclass(frozen=True)
class Overview:
    project: Project
    owners: list[tuple[str, str]]
    """The ids and names of the members, and of anyone else who owns an open item."""
    open: list[Row]
    """The nearest deadline first."""
    finished: list[Row]
    """Only the latest."""
    finished_count: int

    @property
    def by_status(self) -> dict[Status, list[Row]]:
        rows = self.open + self.finished
        return {status: [row for row in rows if row.task.status is status] for status in Status}

    @property
    def by_owner(self) -> list[tuple[str, list[Row]]]:
        """What nobody has comes first, if there is any."""
        shares = defaultdict(list)
        for row in self.open:
            shares[row.task.owner_id].append(row)
        unassigned = [(_("Unassigned"), shares[None])] if shares[None] else []
        return unassigned + [(name, shares[id_]) for id_, name in self.owners]


def of(actor: Actor, project_id: str) -> Overview:
    project = projects.find(actor, project_id)
    items = select(Task).filter_by(space_id=project.id, deleted_at=None)
    by_deadline = items.filter_by(completed_at=None).order_by(
        Task.deadline_at.nulls_last(), Task.id
    )
    done = items.where(Task.completed_at.is_not(None))
    latest = done.order_by(Task.completed_at.desc()).limit(RECENTLY_FINISHED)
    tasks = db.session.scalars(by_deadline).all()
    found = rows([*tasks, *db.session.scalars(latest)], at_risk(actor, project.id))
    open_rows, finished = found[: len(tasks)], found[len(tasks) :]
    owners = {user.id: user.display_name for user in projects.members_of(actor, project.id)}
    # An admin can add an item without being a member.
    owners |= {row.task.owner_id: row.owner for row in open_rows if row.task.owner_id}
    count = db.session.scalar(select(func.count()).select_from(done.subquery())) or 0
    return Overview(project, list(owners.items()), open_rows, finished, count)


def rows(tasks: Sequence[Task], risky: Mapping[str, str] | None = None) -> list[Row]:
    now = clock.now()
    names = display_names(task.owner_id for task in tasks)
    wanted = select(Task).where(Task.id.in_({id_ for task in tasks for id_ in task.depends_on}))
    awaited = {task.id: task for task in db.session.scalars(wanted) if task.is_open}

    def row(task: Task) -> Row:
        first = (awaited[id_] for id_ in task.depends_on if id_ in awaited and task.is_open)
        return Row(
            task,
            owner=names.get(task.owner_id, _("Unassigned")),
            # What it waited for may since have moved to somebody's own space.
            waits_for=[other for other in first if other.space_id == task.space_id],
            is_overdue=task.is_open and (task.deadline_at or now) < now,
            risk=(risky or {}).get(task.id, ""),
        )

    return list(map(row, tasks))


def at_risk(actor: Actor, project_id: str) -> Mapping[str, str]:
    forecast: AtRisk = current_app.extensions["at_risk"]
    return forecast(actor, project_id)


def display_names(user_ids: Iterable[str | None]) -> dict[str | None, str]:
    named = select(User.id, User.display_name).where(User.id.in_(set(user_ids) - {None}))
    return {id_: name for id_, name in db.session.execute(named)}  # noqa: C416


def troubled(actor: Actor) -> list[tuple[Project, int, int]]:
    """The projects that the actor is a member of, with how many items are blocked and overdue."""
    counted = (
        select(
            Project,
            func.count().filter(Task.open_status == Status.BLOCKED),
            func.count().filter(Task.deadline_at < clock.now()),
        )
        .join(Task, Task.space_id == Project.id)
        .join(Membership, Membership.project_id == Project.id)
        .where(Membership.user_id == actor.user_id, Project.archived_at.is_(None))
        .where(Task.completed_at.is_(None), Task.deleted_at.is_(None))
        .group_by(Project.id)
    )
    found = db.session.execute(counted.order_by(Project.name))
    return [(project, blocked, late) for project, blocked, late in found if blocked or late]


def open_counts(actor: Actor) -> dict[str, int]:
    """How many open tasks each of the actor's spaces has."""
    counted = (
        select(Task.space_id, func.count())
        .where(Task.space_id.in_(actor.spaces))
        .filter_by(completed_at=None, deleted_at=None)
        .group_by(Task.space_id)
    )
    return dict(db.session.execute(counted).all())
