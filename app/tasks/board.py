"""What the tasks page shows, read in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from app.accounts import projects
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.models import Event
from app.agenda.spans import Span
from app.core.db import db
from app.tasks import urgency
from app.tasks.models import Priority, Task

RECENTLY_FINISHED = 30


@dataclass(frozen=True)
class Row:
    task: Task
    project: str | None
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


def board_of(actor: Actor) -> Board:
    outlook = urgency.outlook(actor)
    names = {project.id: project.name for project in projects.listed(actor)}
    blocks = _blocks(actor, outlook.now)
    tasks = select(Task).where(Task.space_id.in_(actor.spaces), Task.deleted_at.is_(None))
    owned = db.session.execute(
        tasks.where(Task.completed_at.is_(None))
        .add_columns(User.display_name)
        .outerjoin(User, User.id == Task.owner_id)
        .order_by(Task.deadline_at.nulls_last(), Task.id)
    )
    quadrants: dict[Priority, list[Row]] = {quadrant: [] for quadrant in Priority}
    for task, owner in owned:
        quadrant = outlook.quadrant(task)
        row = Row(
            task=task,
            project=names.get(task.space_id),
            colleague=None if task.owner_id == actor.user_id else owner,
            block=blocks.get(task.id),
            overdue=task.deadline_at is not None and task.deadline_at < outlook.now,
            raised=quadrant != task.priority,
            urgent_at=outlook.urgent_at(task) if quadrant is Priority.IMPORTANT else None,
        )
        quadrants[quadrant].append(row)
    finished = tasks.where(Task.completed_at.is_not(None)).order_by(Task.completed_at.desc())
    return Board(quadrants, db.session.scalars(finished.limit(RECENTLY_FINISHED)).all())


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
