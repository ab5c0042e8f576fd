"""The list of plans, a plan's page and its dialogs."""

from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.conversations import log
from app.core import dates
from app.core.errors import BadInput, Refusal
from app.core.shapes import parse
from app.core.web.api import Paged
from app.core.web.pages import Form, dialog, done, go
from app.tasks.fields import PlanFields
from app.tasks.models import Plan
from app.tasks.plans import deadlines
from app.tasks.plans import service as plans
from app.tasks.plans.deadlines import NewDates
from app.tasks.views import CHANGED, answer_quick_add, plan_rows, project_choices

views = Blueprint("plans", __name__, url_prefix="/plans")


@views.get("")
def index() -> str:
    actor = current_actor()
    newest_first, older = plans.newest(actor, parse(Paged, request.args).cursor)
    return render_template(
        "tasks/plans.html",
        plans=sorted(newest_first, key=lambda plan: bool(plan.items) and not plan.next_item),
        projects=projects.names(actor),
        older=older,
    )


@views.get("/new")
def new() -> ResponseReturnValue:
    return _editor(None, Form())


@views.get("/<plan_id>")
def show(plan_id: str) -> str:
    return _page(plan_id, Form())


@views.get("/<plan_id>/edit")
def edit(plan_id: str) -> ResponseReturnValue:
    plan = plans.get(current_actor(), plan_id)
    values = {"title": plan.title, "deadline_at": dates.field_value(plan.deadline_at)}
    return _editor(plan, Form(values))


@views.post("/new", endpoint="add")
@views.post("/<plan_id>/edit")
def save(plan_id: str | None = None) -> ResponseReturnValue:
    actor = current_actor()
    plan = plans.get(actor, plan_id) if plan_id else None
    try:
        fields = parse(PlanFields, request.form)
    except BadInput as refusal:
        return _editor(plan, Form.refused(refusal))
    if plan:
        plans.change(actor, plan.id, fields)
    return go(url_for(".show", plan_id=(plan or plans.add(actor, fields)).id))


@views.route("/<plan_id>/dates", methods=["GET", "POST"])
@views.route("/of-project/<project_id>/dates", methods=["GET", "POST"])
def set_dates(plan_id: str | None = None, project_id: str | None = None) -> ResponseReturnValue:
    """A GET only works the dates out. They can be corrected before they are saved."""
    actor, target = current_actor(), {"plan_id": plan_id, "project_id": project_id}
    args = parse(NewDates, target)
    old = deadlines.current(actor, args)
    args, refusal = args.model_copy(update={"deadline_at": old.deadline_at}), None
    wish = {"days": request.args.get("days"), "deadline_at": request.args.get("until")}
    try:
        if request.method == "POST":
            deadlines.save(actor, parse(NewDates, target | deadlines.read_form(request.form, old)))
            if plan_id:
                return done(url_for(".show", plan_id=plan_id), CHANGED)
            url = url_for("work.show_project", project_id=project_id, view="timeline")
            return done(url, CHANGED)
        if any(wish.values()):
            args = deadlines.compute_dates(actor, parse(NewDates, target | wish))
    except Refusal as error:
        refusal = error
    values = deadlines.form_values(args, old) | request.values.to_dict()
    form = Form(values, refusal)
    return dialog("tasks/_plan_dates.html", form.status, args=args, old=old, form=form)


@views.get("/<plan_id>/delete")
def ask_to_remove(plan_id: str) -> ResponseReturnValue:
    return dialog("tasks/_plan_delete.html", progress=plans.progress(current_actor(), plan_id))


@views.post("/<plan_id>/delete")
def remove(plan_id: str) -> ResponseReturnValue:
    plans.remove(current_actor(), plan_id, with_items="with_items" in request.form)
    return go(url_for(".index"))


@views.post("/<plan_id>/items")
def add_item(plan_id: str) -> ResponseReturnValue:
    page, url = partial(_page, plan_id), url_for(".show", plan_id=plan_id)
    return answer_quick_add(page, url, plan_id=plan_id)


@views.post("/<plan_id>/items/<task_id>/<any(up, down):direction>")
def move_item(plan_id: str, task_id: str, direction: str) -> ResponseReturnValue:
    plans.move_item(current_actor(), plan_id, task_id, -1 if direction == "up" else 1)
    return done(url_for(".show", plan_id=plan_id), CHANGED)


def _page(plan_id: str, form: Form) -> str:
    actor = current_actor()
    progress = plans.progress(actor, plan_id)
    cited = log.readable(actor, progress.plan.source_message_ids)
    return render_template(
        "tasks/plan.html",
        progress=progress,
        rows={row.task.id: row for row in plan_rows(actor, plan_id)},
        project=dict(project_choices(progress.plan.space_id)).get(progress.plan.space_id),
        source=next(iter(cited.values()), None),
        form=form,
        add_url=url_for(".add_item", plan_id=plan_id),
    )


def _editor(plan: Plan | None, form: Form) -> ResponseReturnValue:
    choices = [] if plan else project_choices()
    return dialog("tasks/_plan_edit.html", form.status, plan=plan, form=form, projects=choices)
