"""`list_plans`"""

from collections.abc import Collection

from sqlalchemy import func, select

from app.accounts.models import User
from app.core import dates
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Shape
from app.query.builtin.answers import ENOUGH, Line, answer, heading, noted, quoted, sentence
from app.query.builtin.arguments import ProjectId, TitleWords, has_words, spaces, tool
from app.query.tools import Item, Result, Scope
from app.tasks.models import Plan, Task
from app.tasks.work import status_names


class PlanQuestion(Shape):
    words: TitleWords = ""
    project_id: ProjectId = None


def list_plans(scope: Scope, asked: PlanQuestion) -> Result:
    readable = spaces(scope.actor, asked.project_id)
    if found := _found(readable, asked.words):
        items = _item_lines(found[0]) if asked.words and len(found) == 1 else []
        return answer(heading(_("Plans"), quoted(asked.words)), _lines(found) + items)
    if others := _found(readable, "")[:1]:
        nearest = _("You do have %(plan)s.", plan=_lines(others)[0].text)
    else:
        nearest = _("To start one, tell me a goal and its deadline.")
    return answer(sentence(_("No plans"), quoted(asked.words)), (), nearest)


def _found(readable: Collection[str], words: str) -> list[Plan]:
    """Those with work left by their deadline, then the newest of the rest."""
    named = select(Plan).where(has_words(Plan.title, words)).limit(ENOUGH)
    with_work = select(Task.plan_id).where(
        Task.space_id.in_(readable), Task.completed_at.is_(None), Task.deleted_at.is_(None)
    )
    # A plan's items are in its own space, so these are readable too.
    active = named.where(Plan.id.in_(with_work)).order_by(Plan.deadline_at.nulls_last(), Plan.id)
    newest = named.where(Plan.space_id.in_(readable)).order_by(Plan.id.desc())
    return list(dict.fromkeys([*db.session.scalars(active), *db.session.scalars(newest)]))[:ENOUGH]


def _lines(plans: list[Plan]) -> list[Line]:
    counted = (
        select(Task.plan_id, func.count(Task.completed_at), func.count())
        .where(Task.plan_id.in_([plan.id for plan in plans]), Task.deleted_at.is_(None))
        .group_by(Task.plan_id)
    )
    counts = {plan_id: (done, total) for plan_id, done, total in db.session.execute(counted)}
    return [_line(plan, *counts.get(plan.id, (0, 0))) for plan in plans]


def _item_lines(plan: Plan) -> list[Line]:
    items = (
        select(Task, User.display_name)
        .outerjoin(User, User.id == Task.owner_id)
        .where(Task.plan_id == plan.id, Task.deleted_at.is_(None))
        .order_by(Task.position, Task.id)
        .limit(ENOUGH)
    )
    return [_item_line(task, owner) for task, owner in db.session.execute(items)]


def _item_line(task: Task, owner: str | None) -> Line:
    standing = f"{owner or _('Unassigned')} · {status_names()[task.status]}"
    item = Item(kind="task", id=task.id, title=task.title, end=task.deadline_at, detail=standing)
    return Line(item, noted(task.title, standing))


def _line(plan: Plan, done: int, total: int) -> Line:
    item = Item(
        kind="plan", id=plan.id, title=plan.title, end=plan.deadline_at, detail=f"{done}/{total}"
    )
    progress = _("%(done)s of %(total)s done", done=done, total=total)
    due = _("due %(time)s", time=dates.when(plan.deadline_at)) if plan.deadline_at else ""
    return Line(item, noted(plan.title, progress, due))


TOOL = tool(
    "list_plans",
    "List plans (goals made of tasks) with their progress and deadlines, unfinished ones first. "
    "When the words name one plan, its items follow with their owners and statuses.",
    PlanQuestion,
    list_plans,
)
