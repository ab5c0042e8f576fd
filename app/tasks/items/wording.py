"""How work items and projects stand, in words for answers."""

from sqlalchemy import func, select

from app.accounts.models import Project
from app.agenda.wording import listed
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.tasks.items.overview import Row
from app.tasks.models import Status, Task
from app.tasks.work import status_names


def notes(row: Row, *, with_to_do: bool = False) -> list[str]:
    """Its owner if it is a project's, its status, its date and what holds it up."""
    task = row.task
    said = [row.owner if task.project_id else ""]
    if task.completed_at:
        said.append(_("finished %(time)s", time=dates.when(task.completed_at)))
        return list(filter(None, said))
    if task.status is Status.BLOCKED:
        said.append(_("Blocked: %(why)s", why=task.blocked_reason or _("no reason given")))
    elif with_to_do or task.status is not Status.TO_DO:
        said.append(status_names()[task.status])
    if task.deadline_at:
        text = _("overdue since %(time)s") if row.is_overdue else _("due %(time)s")
        said.append(text % {"time": dates.when(task.deadline_at)})
    if row.waits_for:
        names = listed([f"“{other.title}”" for other in row.waits_for])
        said.append(_("waits for %(names)s", names=names))
    return list(filter(None, [*said, row.risk]))


def project_summary(project: Project) -> str:
    is_open = Task.completed_at.is_(None)
    counted = select(
        func.count(),
        func.count(Task.completed_at),
        func.count().filter(is_open, Task.open_status == Status.IN_PROGRESS),
        func.count().filter(is_open, Task.open_status == Status.BLOCKED),
        func.count().filter(is_open, Task.deadline_at < clock.now()),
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
