"""The settings pages for projects and their members."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import people, projects
from app.accounts.access import current_actor
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.pages import Form, go

views = Blueprint("projects", __name__, url_prefix="/settings/projects")


@views.get("")
def index() -> ResponseReturnValue:
    return _index_page(Form())


@views.post("")
def create() -> ResponseReturnValue:
    try:
        project = projects.create(current_actor(), request.form.get("name", ""))
    except BadInput as refusal:
        return _index_page(Form.refused(refusal))
    return go(url_for(".show", project_id=project.id))


def _index_page(form: Form) -> ResponseReturnValue:
    actor = current_actor()
    page = render_template(
        "accounts/projects.html",
        form=form,
        projects=projects.listed(actor),
        members=projects.members(actor),
    )
    return page, form.status


@views.get("/<project_id>")
def show(project_id: str) -> ResponseReturnValue:
    return _project_page(project_id, Form())


@views.post("/<project_id>")
def rename(project_id: str) -> ResponseReturnValue:
    try:
        projects.rename(current_actor(), project_id, request.form.get("name", ""))
    except BadInput as refusal:
        return _project_page(project_id, Form.refused(refusal))
    flash(_("Saved."))
    return redirect(url_for(".show", project_id=project_id), 303)


@views.post("/<project_id>/members")
def add_member(project_id: str) -> ResponseReturnValue:
    projects.add_member(current_actor(), project_id, request.form["user_id"])
    return redirect(url_for(".show", project_id=project_id), 303)


@views.post("/<project_id>/members/<user_id>/remove")
def remove_member(project_id: str, user_id: str) -> ResponseReturnValue:
    actor = current_actor()
    projects.remove_member(actor, project_id, user_id)
    if user_id == actor.user_id:
        return go(url_for(".index"))
    return redirect(url_for(".show", project_id=project_id), 303)


def _project_page(project_id: str, form: Form) -> ResponseReturnValue:
    actor = current_actor()
    project = projects.find(actor, project_id)
    members = projects.members(actor.within(project.id))[project.id]
    page = render_template(
        "accounts/project.html",
        form=form,
        project=project,
        members=members,
        others=[user for user in people.colleagues(actor) if user not in members],
    )
    return page, form.status
