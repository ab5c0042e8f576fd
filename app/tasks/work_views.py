"""The projects tab: who is doing what."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, go, is_htmx
from app.core.shapes import parse
from app.tasks import quick_add, records, work
from app.tasks.commands_work import Assignment, StatusChange
from app.tasks.models import Task
from app.tasks.views import CHANGED, changed

views = Blueprint("work", __name__, url_prefix="/projects")
views.add_app_template_global(work.status_names)


@views.get("")
def index() -> str:
    actor = current_actor()
    return render_template(
        "tasks/projects.html",
        projects=projects.listed(actor),
        members=projects.members(actor),
        counts=work.open_counts(actor),
    )


@views.get("/<project_id>")
def show(project_id: str) -> str:
    return _page(project_id, Form())


@views.post("/<project_id>/items")
def add_item(project_id: str) -> ResponseReturnValue:
    actor = current_actor()
    typed = request.form.to_dict() | {"project_id": projects.find(actor, project_id).id}
    try:
        read = quick_add.read(actor, typed)
        task = records.add(actor, read.fields)
    except BadInput as refusal:
        form = Form.refused(refusal)
        return (_quick_add(project_id, form) if is_htmx() else _page(project_id, form)), form.status
    if not is_htmx():
        return go(url_for(".show", project_id=project_id))
    next_one = Form({"priority": task.priority, "note": read.note})
    return _quick_add(project_id, next_one), {"HX-Trigger": CHANGED}


@views.post("/<project_id>/archive")
def archive(project_id: str) -> ResponseReturnValue:
    work.set_archived(current_actor(), project_id, archived=True)
    return go(url_for(".show", project_id=project_id))


@views.post("/<project_id>/unarchive")
def unarchive(project_id: str) -> ResponseReturnValue:
    work.set_archived(current_actor(), project_id, archived=False)
    return go(url_for(".show", project_id=project_id))


@views.post("/<project_id>/skills/<user_id>")
def set_skills(project_id: str, user_id: str) -> ResponseReturnValue:
    projects.set_skills(current_actor(), project_id, user_id, request.form.get("skills", ""))
    flash(_("Saved."))
    return go(url_for(".show", project_id=project_id))


@views.post("/items/<task_id>/owner")
def assign(task_id: str) -> ResponseReturnValue:
    asked = parse(Assignment, {"task_id": task_id, "owner_id": request.form.get("owner_id")})
    return _changed(work.hand_over(current_actor(), task_id, asked.owner_id))


@views.post("/items/<task_id>/status")
def set_status(task_id: str) -> ResponseReturnValue:
    asked = parse(StatusChange, {"task_id": task_id, "status": request.form.get("status")})
    task, blocks = work.set_status(current_actor(), task_id, asked.status)
    return _changed(task, blocks.warning(task))


def _page(project_id: str, form: Form) -> str:
    actor = current_actor()
    return render_template(
        "tasks/project.html",
        overview=work.overview(actor, project_id),
        skills=projects.skills(actor.within(project_id)),
        form=form,
        add_url=url_for(".add_item", project_id=project_id),
    )


def _quick_add(project_id: str, form: Form) -> str:
    add_url = url_for(".add_item", project_id=project_id)
    return render_template("tasks/_add.html", form=form, add_url=add_url, focused=True)


def _changed(task: Task, warning: str | None = None) -> ResponseReturnValue:
    if task.project_id is None:
        return changed(url_for("tasks.index"), warning)
    return changed(url_for(".show", project_id=task.project_id), warning)
