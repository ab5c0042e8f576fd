"""What the tasks page shows, read in a fixed number of queries."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from sqlalchemy import ColumnElement, select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.models import Event
from app.agenda.spans import Span
from app.core.db import db
from app.tasks import urgency
from app.tasks.models import Plan, Priority, Task

RECENTLY_FINISHED = 30


@dataclass(frozen=True)
class Row:
    task: Task
    quadrant: Priority
    project: str | None
    plan: str | None
    colleague: str | None
    """The owner's name, if that is someone else."""
    block: Span | None
    overdue: bool
    raised: bool
    """Time has made it urgent."""
    urgent_at: datetime | None
    """When time will."""


@dataclass(frozen=True)
class Board:
    quadrants: dict[Priority, list[Row]]
    finished: Sequence[Task]


def board_of(actor: Actor, *, everyones: bool = False) -> Board:
    """The actor's tasks and those that nobody owns, or else all that the actor can read."""

    def is_shown(task: Task) -> bool:
        # Not in SQL, where finding the last few of one owner would read the whole history.
        return everyones or task.owner_id in (actor.user_id, None)

    quadrants: dict[Priority, list[Row]] = {quadrant: [] for quadrant in Priority}
    for row in open_rows(actor):
        if is_shown(row.task):
            quadrants[row.quadrant].append(row)
    # A busy project must not crowd out one's own tasks, which can be reopened only from here.
    finished = {*_last_finished(actor.spaces), *_last_finished([actor.user_id])}
    latest = sorted(filter(is_shown, finished), key=attrgetter("completed_at", "id"), reverse=True)
    return Board(quadrants, latest[:RECENTLY_FINISHED])


def _last_finished(spaces: Collection[str]) -> Iterable[Task]:
    done = Task.space_id.in_(spaces) & Task.completed_at.is_not(None) & Task.deleted_at.is_(None)
    latest = select(Task).where(done).order_by(Task.completed_at.desc())
    return db.session.scalars(latest.limit(RECENTLY_FINISHED))


def open_rows(actor: Actor, *, plan_id: str | None = None) -> Iterator[Row]:
    """Nearest deadline first."""
    outlook = urgency.outlook(actor)
    names = projects.names(actor)
    blocks = _blocks(actor, outlook.now)
    tasks = (
        select(Task, User.display_name, Plan.title)
        .outerjoin(User, User.id == Task.owner_id)
        .outerjoin(Plan, Plan.id == Task.plan_id)
        .where(_readable(actor), Task.completed_at.is_(None))
        .order_by(Task.deadline_at.nulls_last(), Task.id)
    )
    if plan_id:
        tasks = tasks.where(Task.plan_id == plan_id)
    for task, owner, plan in db.session.execute(tasks).all():
        quadrant = outlook.quadrant(task)
        yield Row(
            task=task,
            quadrant=quadrant,
            project=names.get(task.space_id),
            plan=plan,
            colleague=None if task.owner_id == actor.user_id else owner,
            block=blocks.get(task.id),
            overdue=task.deadline_at is not None and task.deadline_at < outlook.now,
            raised=quadrant != task.priority,
            urgent_at=outlook.urgent_at(task) if quadrant is Priority.IMPORTANT else None,
        )


def _readable(actor: Actor) -> ColumnElement[bool]:
    return Task.space_id.in_(actor.spaces) & Task.deleted_at.is_(None)


def _blocks(actor: Actor, now: datetime) -> dict[str, Span]:
    """Each open task's next block, or else its last one. Other people's calendars stay private."""
    rows = db.session.execute(
        select(Task.id, Event.start, Event.end)
        .join(Event, Event.task_id == Task.id)
        .where(Event.space_id == actor.space(), Task.completed_at.is_(None))
        .order_by(Event.start)
    )
    blocks: dict[str, Span] = {}
    for task_id, start, end in rows:
        if task_id not in blocks or blocks[task_id].end <= now:
            blocks[task_id] = Span(start, end)
    return blocks
