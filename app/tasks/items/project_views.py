"""The list of projects, and a project's page."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from app.accounts import projects
from app.accounts.access import current_actor
from app.conversations.models import Conversation
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.web.pages import Form, go, is_htmx
from app.tasks import quick_add, work
from app.tasks.items import overview, timeline
from app.tasks.views import CHANGED

views = Blueprint("work", __name__, url_prefix="/projects")
views.add_app_template_global(work.status_names)


@views.app_template_global()
def latest_conversation(project_id: str) -> str | None:
    space_id = current_actor().space(project_id)
    theirs = select(Conversation.id).filter_by(space_id=space_id, archived_at=None)
    return db.session.scalar(theirs.order_by(Conversation.active_at.desc()).limit(1))


@views.get("")
def index() -> str:
    actor = current_actor()
    return render_template(
        "tasks/projects.html",
        projects=projects.listed(actor),
        members=projects.members(actor),
        counts=overview.open_counts(actor),
    )


@views.get("/<project_id>")
def show_project(project_id: str) -> str:
    return _page(project_id, Form())


@views.post("/<project_id>/items")
def add_item(project_id: str) -> ResponseReturnValue:
    actor = current_actor()
    typed = request.form.to_dict() | {"project_id": projects.find(actor, project_id).id}
    try:
        added = quick_add.add(actor, typed)
    except BadInput as refusal:
        form = Form.refused(refusal)
        return (_quick_add(project_id, form) if is_htmx() else _page(project_id, form)), form.status
    if not is_htmx():
        return go(url_for(".show_project", project_id=project_id))
    next_one = Form({"priority": added.fields.priority, "note": added.note})
    return _quick_add(project_id, next_one), {"HX-Trigger": CHANGED}


@views.post("/<project_id>/archive")
def archive(project_id: str) -> ResponseReturnValue:
    work.set_archived(current_actor(), project_id, archived=True)
    return go(url_for(".show_project", project_id=project_id))


@views.post("/<project_id>/unarchive")
def unarchive(project_id: str) -> ResponseReturnValue:
    work.set_archived(current_actor(), project_id, archived=False)
    return go(url_for(".show_project", project_id=project_id))


@views.post("/<project_id>/skills/<user_id>")
def set_skills(project_id: str, user_id: str) -> ResponseReturnValue:
    projects.set_skills(current_actor(), project_id, user_id, request.form.get("skills", ""))
    flash(_("Saved."))
    return go(url_for(".show_project", project_id=project_id))


def _page(project_id: str, form: Form) -> str:
    actor, view = current_actor(), request.args.get("view")
    return render_template(
        "tasks/project.html",
        overview=overview.of(actor, project_id),
        view=view if view in ("owners", "timeline") else None,
        timeline=timeline.draw,
        skills=projects.skills(actor.within(project_id)),
        form=form,
        add_url=url_for(".add_item", project_id=project_id),
    )


def _quick_add(project_id: str, form: Form) -> str:
    add_url = url_for(".add_item", project_id=project_id)
    return render_template("tasks/_add.html", form=form, add_url=add_url, focused=True)
