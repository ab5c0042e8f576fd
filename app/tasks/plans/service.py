"""Plans: a goal with tasks as its items, in order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select, true, update

from app.accounts.actor import Actor, load
from app.core.db import db, insert, transaction
from app.core.errors import Forbidden
from app.core.ids import new_id
from app.tasks import records
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.models import Plan, Task

FINISHED_PER_PAGE = 20


@dataclass(frozen=True)
class PlanProgress:
    plan: Plan
    items: list[Task]

    @property
    def finished(self) -> int:
        return sum(not item.is_open for item in self.items)

    @property
    def next_item(self) -> Task | None:
        return next((item for item in self.items if item.is_open), None)


def get(actor: Actor, plan_id: str) -> Plan:
    return load(actor, Plan, plan_id)


def progress(actor: Actor, plan_id: str) -> PlanProgress:
    return _with_items([get(actor, plan_id)])[0]


def added_since(plan: Plan) -> list[Task]:
    """The project's items that were added after the plan and are in no plan."""
    later = select(Task).filter_by(space_id=plan.space_id, plan_id=None, deleted_at=None)
    later = later.where(Task.created_at >= plan.created_at).order_by(Task.id)
    return list(db.session.scalars(later)) if plan.project_id else []


def listed(actor: Actor, *, after: str | None, limit: int) -> list[PlanProgress]:
    """The plans of all the actor's spaces, oldest first."""
    plans = select(Plan).where(Plan.space_id.in_(actor.spaces), Plan.id > (after or ""))
    return _with_items(db.session.scalars(plans.order_by(Plan.id).limit(limit)).all())


def newest(actor: Actor, before: str | None) -> tuple[list[PlanProgress], str | None]:
    """All plans with open items, and then some of the rest. Returns `before` for the next page."""
    readable = select(Plan).where(Plan.space_id.in_(actor.spaces)).order_by(Plan.id.desc())
    with_work = select(Task.plan_id).where(Task.space_id.in_(actor.spaces), Task.is_open)
    is_active = Plan.id.in_(set(db.session.scalars(with_work.distinct())) - {None})
    active = [] if before else db.session.scalars(readable.where(is_active)).all()
    others = readable.where(~is_active, Plan.id < before if before else true())
    rest = db.session.scalars(others.limit(FINISHED_PER_PAGE + 1)).all()
    shown = rest[:FINISHED_PER_PAGE]
    return _with_items([*active, *shown]), shown[-1].id if rest != shown else None


def add(
    actor: Actor,
    fields: PlanFields,
    items: Sequence[TaskFields] = (),
    source_message_ids: Sequence[str] = (),
) -> Plan:
    plan = Plan(
        id=new_id("pln"),
        workspace_id=actor.workspace_id,
        space_id=actor.space(fields.project_id),
        owner_id=actor.user_id,
        title=fields.title,
        deadline_at=fields.deadline_at,
        source_message_ids=list(source_message_ids),
    )
    with transaction():
        insert(plan)
        for item in items:
            add_item(actor, plan.id, item, source_message_ids)
    return plan


def change(actor: Actor, plan_id: str, fields: PlanFields) -> None:
    """A plan stays in the space that it was made in."""
    with transaction():
        plan = get(actor, plan_id)
        plan.title, plan.deadline_at = fields.title, fields.deadline_at


def remove(actor: Actor, plan_id: str, *, with_items: bool) -> None:
    """Items that are not deleted with it stay as plain tasks."""
    with transaction():
        doomed = progress(actor, plan_id)
        if with_items:
            for item in doomed.items:
                records.remove(actor, item.id)
        db.session.flush()
        db.session.delete(doomed.plan)


def add_item(
    actor: Actor, plan_id: str, fields: TaskFields, source_message_ids: Sequence[str] = ()
) -> Task:
    with transaction():
        plan = get(actor, plan_id)
        last = db.session.scalar(select(func.max(Task.position)).where(Task.plan_id == plan.id))
        project_id = None if plan.space_id == actor.user_id else plan.space_id
        in_its_space = fields.model_copy(update={"project_id": project_id})
        task = records.add(actor, in_its_space, source_message_ids)
        _put(task, plan, (last or 0) + 1)
    return task


def move_item(actor: Actor, plan_id: str, task_id: str, by: int) -> None:
    with transaction():
        current = progress(actor, plan_id)
        items, task = current.items, records.get(actor, task_id)
        if task not in items:
            raise Forbidden
        place = max(items.index(task) + by, 0)
        items.remove(task)
        items.insert(place, task)
        for position, item in enumerate(items, start=1):
            if item.position != position:
                _put(item, current.plan, position)


def _put(task: Task, plan: Plan, position: int) -> None:
    # A statement leaves the task's version alone, so reordering neither blocks an undo nor brings
    # back a card that was ignored.
    placed = update(Task).where(Task.id == task.id).values(plan_id=plan.id, position=position)
    db.session.execute(placed)


def _with_items(plans: Sequence[Plan]) -> list[PlanProgress]:
    tasks = select(Task).where(
        Task.plan_id.in_([plan.id for plan in plans]), Task.deleted_at.is_(None)
    )
    items = defaultdict(list)
    for task in db.session.scalars(tasks.order_by(Task.position, Task.id)):
        items[task.plan_id].append(task)
    return [PlanProgress(plan, items[plan.id]) for plan in plans]
