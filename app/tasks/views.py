from datetime import datetime

from flask import Blueprint, flash, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy import select

from app.accounts import projects
from app.accounts.access import current_actor
from app.agenda.profile import section_of
from app.agenda.week import Week
from app.core import clock, dates
from app.core.db import Json, db
from app.core.errors import BadInput
from app.core.shapes import Shape, parse
from app.core.web.pages import Form, dialog, done, go, is_htmx
from app.tasks import board, dependencies, quick_add, records, wording, work
from app.tasks.fields import TaskChanges, TaskFields, from_hours, in_hours
from app.tasks.models import MAX_SECTIONS, Priority, Task
from app.tasks.schedule.effort import Forecast
from app.tasks.schedule.workload import Workload

views = Blueprint("tasks", __name__, url_prefix="/tasks")

# A task decides what its cards say and a card gives a task its block, so one event serves both.
CHANGED = "cards-changed"


class Shown(Shape):
    owner: str | None = None
    view: str | None = None
    quadrant: Priority | None = None
    page: int = Field(1, ge=1)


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
    """By task with a block there. Once a deadline has passed, a later block is no mistake."""
    ids = {piece.item.task_id for column in week.days for piece in column.pieces}
    coming = select(Task.id, Task.deadline_at).where(Task.deadline_at > clock.now())
    return dict(db.session.execute(coming.where(Task.id.in_(ids - {None}))).all())


@views.get("")
def index() -> str:
    return _page(Form())


@views.post("")
def add() -> ResponseReturnValue:
    try:
        added = quick_add.add(current_actor(), request.form.to_dict())
    except BadInput as refusal:
        form = Form.refused(refusal)
        return (_quick_add(form) if is_htmx() else _page(form)), form.status
    if not is_htmx():
        flash(added.note)
        return go(url_for(".index"))
    next_one = Form(
        added.fields.model_dump(include={"priority", "project_id"}) | {"note": added.note}
    )
    return _quick_add(next_one), {"HX-Trigger": CHANGED}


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
        # What it waited for is in the space that it leaves.
        stays = typed.get("project_id", task.project_id) in (task.project_id, task.project_id or "")
        typed["depends_on"] = [id_ for id_ in request.form.getlist("depends_on") if id_ and stays]
    try:
        typed = from_hours(typed, section_of(current_actor()))
        work.change(current_actor(), task_id, parse(TaskChanges, typed))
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
    return changed(url_for(".index"), blocks.warning(task))


@views.post("/<task_id>/delete")
def remove(task_id: str) -> ResponseReturnValue:
    task = records.remove(current_actor(), task_id)
    if task.id in request.headers.get("HX-Current-URL", ""):
        # The page that asked was the task's own.
        project = task.project_id and url_for("work.show_project", project_id=task.project_id)
        return go(project or url_for(".index"))
    return done(url_for(".index"), CHANGED)


def changed(url: str, warning: str | None) -> ResponseReturnValue:
    if warning is None:
        return done(url, CHANGED)
    flash(warning, "error")
    return go(url)


def _page(form: Form) -> str:
    actor, shown = current_actor(), parse(Shown, request.args)
    everyones, as_quadrants = shown.owner == "all", shown.view == "quadrants"
    return render_template(
        "tasks/index.html",
        shown=shown,
        quadrants=board.quadrants_of(actor, everyones=everyones) if as_quadrants else None,
        page=None
        if as_quadrants
        else board.page_of(actor, shown.page, everyones=everyones, quadrant=shown.quadrant),
        short=Forecast.of_soonest(Workload.of(actor)).short,
        finished=board.finished(actor, everyones=everyones),
        form=form,
        projects=project_choices(),
    )


def _quick_add(form: Form) -> str:
    return render_template("tasks/_add.html", form=form, projects=project_choices(), focused=True)


def _editor(task: Task, form: Form) -> ResponseReturnValue:
    # Only its owner can move a task to another space.
    choices = project_choices(task.project_id) if task.owner_id == current_actor().user_id else []
    work_in_hand = Workload.of(current_actor())
    forecast = Forecast(work_in_hand) if task.id in work_in_hand.tasks else None
    return dialog(
        "tasks/_edit.html",
        form.status,
        task=task,
        form=form,
        projects=choices,
        effort=forecast and forecast.effort(task),
        shortfall=forecast and wording.shortfall(forecast, task),
        others=dependencies.choices(task),
        awaited=request.form.getlist("depends_on") if form.refusal else task.depends_on,
    )


def project_choices(current: str | None = None) -> list[tuple[str, str]]:
    return [(one.id, one.name) for one in projects.active(current_actor(), chosen=[current])]
