"""`list_plans`"""

from collections.abc import Collection, Sequence

from sqlalchemy import func, select

from app.accounts.actor import Actor
from app.accounts.models import Project
from app.core import dates
from app.core.db import db
from app.core.i18n import _
from app.core.shapes import Shape
from app.query.builtin.answers import ENOUGH, Line, answer, heading, noted, quoted, sentence
from app.query.builtin.arguments import ProjectId, TitleWords, has_words, spaces, tool
from app.query.tools import MOST_ITEMS, Item, Result, Scope
from app.tasks.items import overview
from app.tasks.items.wording import notes, project_summary
from app.tasks.models import Plan, Status, Task
from app.tasks.plans import service as plans
from app.tasks.work import status_names

MOST_PROJECTS = 5


class PlanQuestion(Shape):
    words: TitleWords = ""
    project_id: ProjectId = None


def list_plans(scope: Scope, asked: PlanQuestion) -> Result:
    readable, project_id = (
        spaces(scope.actor, asked.project_id),
        scope.project_id or asked.project_id,
    )
    found = _found(readable, asked.words)
    named = select(Project).where(Project.id.in_(readable), has_words(Project.name, asked.words))
    named = named if project_id else named.filter_by(archived_at=None)
    teams = db.session.scalars(named.order_by(Project.id.desc()).limit(MOST_PROJECTS)).all()
    if asked.words and len(found) == 1:
        return _one_plan(scope.actor, found[0], asked.words)
    if len(teams) == 1 and (project_id or not found):
        return answer(project_summary(teams[0]), _lines(found) + _open_items(teams[0]))
    summaries = [project_summary(project) for project in teams]
    if found:
        return answer(heading(_("Plans"), quoted(asked.words)), _lines(found), *summaries)
    if others := _found(readable, "")[:1]:
        nearest = _("You do have %(plan)s.", plan=_lines(others)[0].text)
    else:
        nearest = _("To start one, tell me a goal and its deadline.")
    return answer(sentence(_("No plans"), quoted(asked.words)), (), *summaries or [nearest])


def _one_plan(actor: Actor, plan: Plan, words: str) -> Result:
    items = plans.progress(actor, plan.id).items + plans.added_since(plan)
    head = _line(plan, sum(not item.is_open for item in items), len(items))
    shown = sorted(items, key=lambda item: not item.is_open) if items[MOST_ITEMS - 1 :] else items
    return answer(heading(_("Plans"), quoted(words)), [head, *_item_lines(shown[:ENOUGH])])


def _open_items(project: Project) -> list[Line]:
    """What is blocked comes first."""
    items = select(Task).filter_by(space_id=project.id, completed_at=None, deleted_at=None)
    order = (Task.open_status != Status.BLOCKED, Task.deadline_at.nulls_last(), Task.id)
    return _item_lines(db.session.scalars(items.order_by(*order).limit(ENOUGH)).all())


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


def _item_lines(tasks: Sequence[Task]) -> list[Line]:
    return [_item_line(row) for row in overview.rows(tasks)]


def _item_line(row: overview.Row) -> Line:
    task = row.task
    standing = f"{row.owner} · {status_names()[task.status]}"
    item = Item(kind="task", id=task.id, title=task.title, end=task.deadline_at, detail=standing)
    return Line(item, noted(task.title, *notes(row, with_to_do=True)))


def _line(plan: Plan, done: int, total: int) -> Line:
    item = Item(
        kind="plan", id=plan.id, title=plan.title, end=plan.deadline_at, detail=f"{done}/{total}"
    )
    progress = _("%(done)s of %(total)s done", done=done, total=total)
    due = _("due %(time)s", time=dates.when(plan.deadline_at)) if plan.deadline_at else ""
    return Line(item, noted(plan.title, progress, due))


TOOL = tool(
    "list_plans",
    "List plans and projects with their progress. A plan is a goal made of tasks, and unfinished "
    "ones come first. When one plan or project is meant, its items follow with their owners.",
    PlanQuestion,
    list_plans,
)
