"""How a project stands: as rows, as a timeline and in words."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from flask import current_app
from sqlalchemy import func, select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import Membership, Project
from app.agenda.wording import listed
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.tasks import ownership, records
from app.tasks.models import Status, Task
from app.tasks.views import RECENTLY_FINISHED

AtRisk = Callable[[Actor, str], Mapping[str, str]]
"""By id, why a project's item would miss its date. The forecast is in a package above this one."""


BEHIND, LEAST_AHEAD, MOST_AHEAD = 7, 7, 180
"""The timeline's range, in days from today. Dates beyond it are drawn at its edge."""
MOST_TICKS = 8
SHORTEST_BAR = 1.5


@dataclass(frozen=True)
class ItemRow:
    task: Task
    owner: str
    """A name, or "Unassigned"."""
    waits_for: list[Task]
    """Those that are still open."""
    is_overdue: bool
    risk: str
    """Why it will not be ready in time, or nothing."""


@dataclass(frozen=True)
class ProjectOverview:
    project: Project
    owners: list[tuple[str, str]]
    """The ids and names of the members, and of anyone else who owns an open item."""
    open: list[ItemRow]
    """The nearest deadline first."""
    finished: list[ItemRow]
    """Only the latest."""
    finished_count: int

    @property
    def by_status(self) -> dict[Status, list[ItemRow]]:
        rows = self.open + self.finished
        return {status: [row for row in rows if row.task.status is status] for status in Status}

    @property
    def by_owner(self) -> list[tuple[str, list[ItemRow]]]:
        """Unassigned items come first, if there are any."""
        shares = defaultdict(list)
        for row in self.open:
            shares[row.task.owner_id].append(row)
        unassigned = [(_("Unassigned"), shares[None])] if shares[None] else []
        return unassigned + [(name, shares[id_]) for id_, name in self.owners]


def of(actor: Actor, project_id: str) -> ProjectOverview:
    project = projects.find(actor, project_id)
    items = select(Task).filter_by(space_id=project.id, deleted_at=None)
    by_deadline = items.where(Task.is_open).order_by(Task.deadline_at.nulls_last(), Task.id)
    done = items.where(Task.completed_at.is_not(None))
    latest = done.order_by(Task.completed_at.desc()).limit(RECENTLY_FINISHED)
    tasks = db.session.scalars(by_deadline).all()
    found = rows([*tasks, *db.session.scalars(latest)], at_risk(actor, project.id))
    open_rows, finished = found[: len(tasks)], found[len(tasks) :]
    owners = {user.id: user.display_name for user in projects.members_of(actor, project.id)}
    # An admin can add an item without being a member.
    owners |= {row.task.owner_id: row.owner for row in open_rows if row.task.owner_id}
    count = db.session.scalar(select(func.count()).select_from(done.subquery())) or 0
    return ProjectOverview(project, list(owners.items()), open_rows, finished, count)


def rows(tasks: Sequence[Task], risky: Mapping[str, str] | None = None) -> list[ItemRow]:
    now = clock.now()
    names = ownership.names_by_id(task.owner_id for task in tasks)
    wanted = select(Task).where(Task.id.in_({id_ for task in tasks for id_ in task.depends_on}))
    awaited = {task.id: task for task in db.session.scalars(wanted) if task.is_open}

    def row(task: Task) -> ItemRow:
        first = (awaited[id_] for id_ in task.depends_on if id_ in awaited and task.is_open)
        return ItemRow(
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


def projects_with_alerts(actor: Actor) -> list[tuple[Project, int, int]]:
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
        .where(Task.is_open)
        .group_by(Project.id)
    )
    found = db.session.execute(counted.order_by(Project.name))
    return [(project, blocked, late) for project, blocked, late in found if blocked or late]


def open_counts(actor: Actor) -> dict[str, int]:
    """How many open tasks each of the actor's spaces has."""
    counted = select(Task.space_id, func.count()).where(Task.space_id.in_(actor.spaces))
    return dict(db.session.execute(counted.where(Task.is_open).group_by(Task.space_id)).all())


@dataclass(frozen=True)
class TimelineBar:
    row: ItemRow
    start: float
    end: float
    after: list[tuple[int, float]]
    """The line and the end of each bar that it waits for."""


@dataclass(frozen=True)
class Timeline:
    bars: list[TimelineBar]
    undated: list[ItemRow]
    ticks: list[tuple[float, date]]
    marks: list[tuple[float, datetime, str]]
    now: float


def timeline_of(rows: Sequence[ItemRow], decided: Sequence[tuple[datetime, str]]) -> Timeline:
    """A bar runs to its item's deadline, from when it was added or what it waits for is due."""
    now, today = clock.now(), dates.today()
    due = {row.task.id: row.task.deadline_at for row in rows if row.task.deadline_at}
    days = [(dates.local(each).date() - today).days for each in (*due.values(), *dict(decided))]
    first = max(min([0, *days]) - 2, -BEHIND)
    count = min(max([LEAST_AHEAD, *days]), MOST_AHEAD) + 2 - first
    dawn = dates.local(now).replace(hour=0, minute=0, second=0) + timedelta(first)

    def place(moment: datetime) -> float:
        return round(min(max(100 * (moment - dawn) / timedelta(count), 0), 100), 2)

    ends = {id_: max(place(moment), SHORTEST_BAR) for id_, moment in due.items()}
    lines = {id_: line for line, id_ in enumerate(due)}
    bars = []
    for row in (row for row in rows if row.task.id in due):
        after = [(lines[each.id], ends[each.id]) for each in row.waits_for if each.id in due]
        start, end = max([place(row.task.created_at), *(x for _, x in after)]), ends[row.task.id]
        bars.append(TimelineBar(row, round(min(start, end - SHORTEST_BAR), 2), end, after))
    mornings = (dawn + timedelta(n) for n in range(0, count - 1, -(-count // MOST_TICKS)))
    return Timeline(
        bars,
        undated=[row for row in rows if row.task.id not in due],
        ticks=[(place(morning), morning.date()) for morning in mornings],
        marks=[(place(moment), moment, text) for moment, text in decided],
        now=place(now),
    )


def notes(row: ItemRow, *, with_to_do: bool = False) -> list[str]:
    """Short phrases for an item: its owner, status, date and what holds it up."""
    task = row.task
    said = [row.owner if task.project_id else ""]
    if task.completed_at:
        said.append(_("finished %(time)s", time=dates.when(task.completed_at)))
        return list(filter(None, said))
    if task.status is Status.BLOCKED:
        said.append(_("Blocked: %(why)s", why=task.blocked_reason or _("no reason given")))
    elif with_to_do or task.status is not Status.TO_DO:
        said.append(ownership.status_names()[task.status])
    if task.deadline_at:
        text = _("overdue since %(time)s") if row.is_overdue else _("due %(time)s")
        said.append(text % {"time": dates.when(task.deadline_at)})
    if row.waits_for:
        names = records.quoted_titles(row.waits_for)
        said.append(_("waits for %(names)s", names=names))
    return list(filter(None, [*said, row.risk]))


def project_summary(project: Project) -> str:
    counted = select(
        func.count(),
        func.count(Task.completed_at),
        func.count().filter(Task.is_open, Task.open_status == Status.IN_PROGRESS),
        func.count().filter(Task.is_open, Task.open_status == Status.BLOCKED),
        func.count().filter(Task.is_open, Task.deadline_at < clock.now()),
    ).where(Task.space_id == project.id, Task.deleted_at.is_(None))
    total, done, begun, blocked, overdue = db.session.execute(counted).one()
    if not total:
        return _("“%(title)s” has no work items yet.", title=project.name)
    others = [
        (begun, _("%(count)s in progress", count=begun)),
        (blocked, _("%(count)s blocked", count=blocked)),
        (overdue, _("%(count)s overdue", count=overdue)),
    ]
    said = [_("%(done)s of %(total)s done", done=done, total=total)]
    said += [text for count, text in others if count]
    return _("The project “%(title)s”: %(standing)s.", title=project.name, standing=listed(said))
