"""The Tasks page and the dialog that edits a task."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from flask import Blueprint, flash, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy import ColumnElement, SQLColumnExpression, case, func, select

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import Actor
from app.accounts.models import User
from app.agenda.models import Event
from app.agenda.profile import section_of
from app.agenda.spans import Span
from app.agenda.week import Week
from app.core import clock, dates
from app.core.db import Json, db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Shape, parse
from app.core.web.pages import Form, dialog, done, go, is_htmx
from app.tasks import ownership, quick_add, records, wording
from app.tasks.fields import TaskChanges, TaskFields, from_hours, in_hours
from app.tasks.models import MAX_SECTIONS, Plan, Priority, Task
from app.tasks.schedule import effort, urgency
from app.tasks.schedule.effort import FitCheck
from app.tasks.schedule.urgency import Outlook
from app.tasks.schedule.workload import Workload

RECENTLY_FINISHED = 30
PER_PAGE = 50
PER_QUADRANT = 15

views = Blueprint("tasks", __name__, url_prefix="/tasks")

# The HTMX event that redraws both tasks and cards, since a change to either affects the other.
CHANGED = "cards-changed"


class TaskFilter(Shape):
    owner: str | None = None
    view: str | None = None
    quadrant: Priority | None = None
    page: int = Field(1, ge=1)

    @property
    def everyones(self) -> bool:
        """Whether to show all tasks, and not only the person's own and those that nobody owns."""
        return self.owner == "all"


@dataclass(frozen=True)
class TaskRow:
    task: Task
    project: str | None
    plan: str | None
    colleague: str | None
    """The owner's name, if that is someone else."""
    block: Span | None
    overdue: bool
    raised: bool
    """Time has made it urgent. The list by date leaves this and `urgent_at` unset."""
    urgent_at: datetime | None
    """When time will make it urgent."""


@dataclass(frozen=True)
class TaskPage:
    rows: list[TaskRow]
    total: int
    number: int = 1

    @property
    def last(self) -> int:
        return _last_page(self.total)

    @property
    def by_date(self) -> list[tuple[str, list[TaskRow]]]:
        return [(name, list(rows)) for name, rows in groupby(self.rows, _heading)]


def page_of(outlook: Outlook, asked: TaskFilter) -> TaskPage:
    actor = outlook.work.actor
    shown = _open(actor, asked.everyones)
    if asked.quadrant:
        shown &= _quadrant(outlook) == asked.quadrant
    total = db.session.execute(select(func.count()).where(shown)).scalar_one()
    # Finishing the last page's last task must not leave an empty page.
    number = min(asked.page, _last_page(total))
    ids = select(Task.id).where(shown).order_by(*_by_date()).limit(PER_PAGE)
    page = ids.offset((number - 1) * PER_PAGE).correlate(None)
    rows = _rows(actor, Task.id.in_(page), outlook if asked.quadrant else None)
    return TaskPage(rows, total, number)


def quadrants_of(outlook: Outlook, asked: TaskFilter) -> dict[int, TaskPage]:
    actor = outlook.work.actor
    tasks = select(Task.id, _quadrant(outlook)).where(_open(actor, asked.everyones))
    ids: dict[int, list[str]] = {quadrant: [] for quadrant in Priority}
    for id_, quadrant in db.session.execute(tasks.order_by(*_by_date())).all():
        ids[quadrant].append(id_)
    first = [id_ for each in ids.values() for id_ in each[:PER_QUADRANT]]
    rows = {row.task.id: row for row in _rows(actor, Task.id.in_(first), outlook)}
    return {
        quadrant: TaskPage([rows[id_] for id_ in each[:PER_QUADRANT] if id_ in rows], len(each))
        for quadrant, each in ids.items()
    }


def plan_rows(actor: Actor, plan_id: str) -> list[TaskRow]:
    return _rows(actor, Task.is_open & (Task.plan_id == plan_id), urgency.outlook(actor))


def finished(actor: Actor, *, everyones: bool = False) -> Sequence[Task]:
    # A busy project must not crowd out one's own tasks, which can be reopened only from here.
    found = {*_last_finished(actor.spaces), *_last_finished([actor.user_id])}
    # Filtered here, since with the owner in the query SQLite reads the whole history.
    shown = (task for task in found if everyones or task.owner_id in (actor.user_id, None))
    return sorted(shown, key=attrgetter("completed_at", "id"), reverse=True)[:RECENTLY_FINISHED]


def _last_finished(spaces: Collection[str]) -> Iterable[Task]:
    done = Task.space_id.in_(spaces) & Task.completed_at.is_not(None) & Task.deleted_at.is_(None)
    latest = select(Task).where(done, records.not_archived()).order_by(Task.completed_at.desc())
    return db.session.scalars(latest.limit(RECENTLY_FINISHED))


def _open(actor: Actor, everyones: bool) -> ColumnElement[bool]:
    shown = Task.space_id.in_(actor.spaces) & Task.is_open & records.not_archived()
    # The owner is in an expression, or SQLite would use the index on owners and read all history.
    is_own = func.coalesce(Task.owner_id, actor.user_id) == actor.user_id
    return shown if everyones else shown & is_own


def _quadrant(outlook: Outlook) -> ColumnElement[int]:
    """`Outlook.quadrant` in SQL."""
    raised = (Task.priority == Priority.IMPORTANT) & outlook.urgent_now()
    return case((raised, int(Priority.IMPORTANT_URGENT)), else_=Task.priority)


def _last_page(total: int) -> int:
    return max(1, -(-total // PER_PAGE))


def _by_date() -> tuple[SQLColumnExpression[Any], ...]:
    """The nearest date first: a deadline, or else a reminder that is still to come."""
    date = func.coalesce(Task.deadline_at, case((Task.remind_at > clock.now(), Task.remind_at)))
    return date.nulls_last(), Task.priority, Task.id


def _rows(actor: Actor, shown: ColumnElement[bool], outlook: Outlook | None) -> list[TaskRow]:
    now, names = clock.now(), projects.names(actor)
    found = db.session.execute(
        select(Task, User.display_name, Plan.title)
        .outerjoin(User, User.id == Task.owner_id)
        .outerjoin(Plan, Plan.id == Task.plan_id)
        .where(shown)
        .order_by(*_by_date())
    ).all()
    blocks = _blocks(actor, [task.id for task, _owner, _plan in found], now)
    rows = []
    for task, owner, plan in found:
        raised = outlook is not None and outlook.quadrant(task) != task.priority
        may_rise = task.priority == Priority.IMPORTANT and not raised
        rows.append(
            TaskRow(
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


def _heading(row: TaskRow) -> str:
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


@views.app_template_filter()
def when_in_sentence(moment: datetime) -> str:
    """`near_when`, with no capital on "today" or "tomorrow"."""
    text = dates.near_when(moment)
    return text if text == dates.when(moment) else text.lower()


@views.app_template_global()
def length_of(sections: int) -> str:
    """In hours. A page has many, so the length of a section is read once."""
    if "section" not in g:
        g.section = section_of(current_actor())
    return dates.length(sections * g.section)


@views.app_template_global()
def sitting_choices() -> list[tuple[int, str]]:
    return [(n, length_of(n)) for n in range(1, MAX_SECTIONS + 1)]


@views.app_template_global()
def deadlines_in(week: Week) -> dict[str, datetime | None]:
    """The coming deadlines of the tasks that have a block in the week, by task id."""
    ids = {piece.item.task_id for column in week.days for piece in column.pieces}
    coming = select(Task.id, Task.deadline_at).where(Task.deadline_at > clock.now())
    return dict(db.session.execute(coming.where(Task.id.in_(ids - {None}))).all())


@views.get("")
def index() -> str:
    return _page(Form())


@views.post("")
def add() -> ResponseReturnValue:
    return answer_quick_add(_page, url_for(".index"), choices=project_choices())


@views.get("/<task_id>")
def edit(task_id: str) -> ResponseReturnValue:
    task = records.get(current_actor(), task_id)
    values = {name: getattr(task, name) for name in TaskFields.model_fields if name != "owner"}
    total = task.total_sections if task.is_long else None
    values["total_hours"] = in_hours(total, section_of(current_actor()))
    times = {name: dates.field_value(values[name]) for name in ("deadline_at", "remind_at")}
    return _editor(task, Form(values | times))


@views.post("/<task_id>")
def save(task_id: str) -> ResponseReturnValue:
    task = records.get(current_actor(), task_id)
    typed: Json = {"splittable": "false"} | request.form.to_dict()
    if typed.get("remind_at") == dates.field_value(task.remind_at):
        # The field drops seconds, and a reminder that seemed to have moved would come again.
        del typed["remind_at"]
    if typed.get("status") == task.status:
        del typed["status"]  # So that giving a reason is enough to block it.
    if "depends_on" in typed:
        # A task that moves to another project loses its dependencies.
        stays = typed.get("project_id", task.project_id) in (task.project_id, task.project_id or "")
        typed["depends_on"] = [id_ for id_ in request.form.getlist("depends_on") if id_ and stays]
    try:
        typed = from_hours(typed, section_of(current_actor()))
        ownership.change(current_actor(), task_id, parse(TaskChanges, typed))
    except BadInput as refusal:
        return _editor(task, Form.refused(refusal))
    return done(url_for(".index"), CHANGED)


@views.post("/<task_id>/complete")
def complete(task_id: str) -> ResponseReturnValue:
    records.complete(current_actor(), task_id)
    return done(url_for(".index"), CHANGED)


@views.post("/<task_id>/reopen")
def reopen(task_id: str) -> ResponseReturnValue:
    task, blocks = records.reopen(current_actor(), task_id)
    return done_or_warn(url_for(".index"), blocks.warning(task))


@views.post("/<task_id>/delete")
def remove(task_id: str) -> ResponseReturnValue:
    task = records.remove(current_actor(), task_id)
    if task.id in request.headers.get("HX-Current-URL", ""):
        # The page that asked was the task's own.
        project = task.project_id and url_for("work.show_project", project_id=task.project_id)
        return go(project or url_for(".index"))
    return done(url_for(".index"), CHANGED)


def answer_quick_add(
    page: Callable[[Form], str],
    page_url: str,
    *,
    project_id: str | None = None,
    plan_id: str | None = None,
    choices: Sequence[tuple[str, str]] = (),
) -> ResponseReturnValue:
    """Handle the quick-add form of any page. HTMX gets the form back, ready for the next task."""

    def redrawn(form: Form) -> str:
        url = request.script_root + request.path
        return render_template(
            "tasks/_add.html", form=form, add_url=url, projects=choices, focused=True
        )

    typed = request.form.to_dict() | ({"project_id": project_id} if project_id else {})
    try:
        added = quick_add.add(current_actor(), typed, plan_id)
    except BadInput as refusal:
        form = Form.refused(refusal)
        return (redrawn if is_htmx() else page)(form), form.status
    if not is_htmx():
        flash(added.note)
        return go(page_url)
    kept = added.fields.model_dump(include={"priority", "project_id"})
    return redrawn(Form(kept | {"note": added.note})), {"HX-Trigger": CHANGED}


def done_or_warn(url: str, warning: str | None) -> ResponseReturnValue:
    if warning is None:
        return done(url, CHANGED)
    flash(warning, "error")
    return go(url)


def _page(form: Form) -> str:
    actor, shown = current_actor(), parse(TaskFilter, request.args)
    workload = Workload.of(actor, effort.soonest(actor))
    outlook, as_quadrants = Outlook(workload), shown.view == "quadrants"
    return render_template(
        "tasks/index.html",
        shown=shown,
        quadrants=quadrants_of(outlook, shown) if as_quadrants else None,
        page=None if as_quadrants else page_of(outlook, shown),
        short=FitCheck.of_soonest(workload).short,
        finished=finished(actor, everyones=shown.everyones),
        form=form,
        projects=project_choices(),
    )


def _editor(task: Task, form: Form) -> ResponseReturnValue:
    # Only its owner can move a task to another space.
    choices = project_choices(task.project_id) if task.owner_id == current_actor().user_id else []
    work_in_hand = Workload.around(current_actor(), [task])
    forecast = FitCheck(work_in_hand) if task.id in work_in_hand.tasks else None
    return dialog(
        "tasks/_edit.html",
        form.status,
        task=task,
        form=form,
        projects=choices,
        effort=forecast and forecast.effort(task),
        shortfall=forecast and wording.shortfall(forecast, task),
        others=records.dependency_choices(task),
        awaited=request.form.getlist("depends_on") if form.refusal else task.depends_on,
    )


def project_choices(current: str | None = None) -> list[tuple[str, str]]:
    return [(one.id, one.name) for one in projects.active(current_actor(), chosen=[current])]
