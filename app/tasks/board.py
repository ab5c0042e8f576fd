"""What the tasks page shows: a page of rows, read in a fixed number of queries."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from sqlalchemy import ColumnElement, and_, case, func, or_, select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.models import Event
from app.agenda.spans import Span
from app.core import clock, dates
from app.core.db import db
from app.core.i18n import _
from app.tasks import records
from app.tasks.models import Plan, Priority, Task
from app.tasks.schedule import urgency
from app.tasks.schedule.urgency import Outlook

RECENTLY_FINISHED = 30
PER_PAGE = 50
PER_QUADRANT = 15


@dataclass(frozen=True)
class Row:
    task: Task
    project: str | None
    plan: str | None
    colleague: str | None
    """The owner's name, if that is someone else."""
    block: Span | None
    overdue: bool
    raised: bool
    """Time has made it urgent. A list by date does not work this out, nor `urgent_at`."""
    urgent_at: datetime | None
    """When time will."""


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    total: int
    number: int = 1

    @property
    def last(self) -> int:
        return _last_page(self.total)

    @property
    def by_date(self) -> list[tuple[str, list[Row]]]:
        return [(name, list(rows)) for name, rows in groupby(self.rows, _heading)]


def page_of(
    actor: Actor, number: int = 1, *, everyones: bool = False, quadrant: Priority | None = None
) -> Page:
    """The actor's tasks and those that nobody owns, or else all that the actor can read."""
    shown, outlook = _open(actor, everyones), None
    if quadrant:
        outlook = urgency.outlook(actor)
        shown &= _quadrant(outlook) == quadrant
    total = _count(shown)
    # Finishing the last page's last task must not leave an empty page.
    number = min(number, _last_page(total))
    return Page(_rows(actor, shown, outlook, PER_PAGE, (number - 1) * PER_PAGE), total, number)


def quadrants_of(actor: Actor, *, everyones: bool = False) -> dict[Priority, Page]:
    outlook = urgency.outlook(actor)
    each = {one: _open(actor, everyones) & (_quadrant(outlook) == one) for one in Priority}
    return {
        one: Page(_rows(actor, shown, outlook, PER_QUADRANT), _count(shown))
        for one, shown in each.items()
    }


def plan_rows(actor: Actor, plan_id: str) -> list[Row]:
    is_open = Task.completed_at.is_(None) & Task.deleted_at.is_(None)
    return _rows(actor, is_open & (Task.plan_id == plan_id), urgency.outlook(actor))


def finished(actor: Actor, *, everyones: bool = False) -> Sequence[Task]:
    # A busy project must not crowd out one's own tasks, which can be reopened only from here.
    found = {*_last_finished(actor.spaces), *_last_finished([actor.user_id])}
    # Not in SQL, where finding the last few of one owner would read the whole history.
    shown = (task for task in found if everyones or task.owner_id in (actor.user_id, None))
    return sorted(shown, key=attrgetter("completed_at", "id"), reverse=True)[:RECENTLY_FINISHED]


def _last_finished(spaces: Collection[str]) -> Iterable[Task]:
    done = Task.space_id.in_(spaces) & Task.completed_at.is_not(None) & Task.deleted_at.is_(None)
    latest = select(Task).where(done, records.not_archived()).order_by(Task.completed_at.desc())
    return db.session.scalars(latest.limit(RECENTLY_FINISHED))


def _open(actor: Actor, everyones: bool) -> ColumnElement[bool]:
    readable = Task.space_id.in_(actor.spaces) & Task.deleted_at.is_(None)
    # As one expression, so that the index on owners, which holds the whole history, is not used.
    own = func.coalesce(Task.owner_id, actor.user_id) == actor.user_id
    is_open = Task.completed_at.is_(None) & records.not_archived()
    return and_(readable, is_open, *([] if everyones else [own]))


def _quadrant(outlook: Outlook) -> ColumnElement[int]:
    """`Outlook.quadrant` in SQL."""
    early = [id_ for id_, moment in outlook.times.items() if moment <= outlook.now]
    presses = or_(Task.deadline_at <= outlook.now + outlook.lead, Task.id.in_(early))
    raised = and_(Task.priority == Priority.IMPORTANT, presses)
    return case((raised, int(Priority.IMPORTANT_URGENT)), else_=Task.priority)


def _count(shown: ColumnElement[bool]) -> int:
    return db.session.execute(select(func.count()).where(shown)).scalar_one()


def _last_page(total: int) -> int:
    return max(1, -(-total // PER_PAGE))


def _rows(
    actor: Actor,
    shown: ColumnElement[bool],
    outlook: Outlook | None,
    limit: int | None = None,
    offset: int = 0,
) -> list[Row]:
    """The nearest date first: a deadline, or else a reminder that is still to come."""
    now, names = clock.now(), projects.names(actor)
    date = func.coalesce(Task.deadline_at, case((Task.remind_at > now, Task.remind_at)))
    found = db.session.execute(
        select(Task, User.display_name, Plan.title)
        .outerjoin(User, User.id == Task.owner_id)
        .outerjoin(Plan, Plan.id == Task.plan_id)
        .where(shown)
        .order_by(date.nulls_last(), Task.priority, Task.id)
        .limit(limit)
        .offset(offset)
    ).all()
    blocks = _blocks(actor, [task.id for task, _owner, _plan in found], now)
    rows = []
    for task, owner, plan in found:
        raised = outlook is not None and outlook.quadrant(task) != task.priority
        may_rise = task.priority == Priority.IMPORTANT and not raised
        rows.append(
            Row(
                task=task,
                project=names.get(task.space_id),
                plan=plan,
                colleague=None if task.owner_id == actor.user_id else owner,
                block=blocks.get(task.id),
                overdue=task.deadline_at is not None and task.deadline_at < now,
                raised=raised,
                urgent_at=outlook.urgent_at(task) if outlook and may_rise else None,
            )
        )
    return rows


def _heading(row: Row) -> str:
    reminder = row.task.remind_at
    moment = row.task.deadline_at or (reminder if reminder and reminder > clock.now() else None)
    if moment is None:
        return _("No date")
    if row.overdue:
        return _("Overdue")
    days = (dates.local(moment).date() - dates.today()).days
    if days <= 1:
        return dates.near_day(moment)
    return _("Within a week") if days <= 7 else _("Further ahead")


def _blocks(actor: Actor, task_ids: list[str], now: datetime) -> dict[str, Span]:
    """Each task's next block, or else its last one. Other people's calendars stay private."""
    rows = db.session.execute(
        select(Task.id, Event.start, Event.end)
        .join(Event, Event.task_id == Task.id)
        .where(Event.space_id == actor.space(), Task.id.in_(task_ids))
        .order_by(Event.start)
    )
    blocks: dict[str, Span] = {}
    for task_id, start, end in rows:
        if task_id not in blocks or blocks[task_id].end <= now:
            blocks[task_id] = Span(start, end)
    return blocks
