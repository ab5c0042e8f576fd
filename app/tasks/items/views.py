"""The list of projects, a project's page and a work item's page."""

from functools import partial

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from app.accounts import projects
from app.accounts.access import current_actor
from app.conversations.models import Conversation
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import parse
from app.core.web.pages import Form, done, go
from app.tasks import ownership, records
from app.tasks.items import comments, overview
from app.tasks.items.commands import Assignment, StatusChange
from app.tasks.items.comments import CommentFields, LinkFields
from app.tasks.models import Comment, HistoryEntry, Task, TaskLink
from app.tasks.plans import service as plans
from app.tasks.views import CHANGED, answer_quick_add, done_or_warn

MOST_IN_A_LIST = 25

project_views = Blueprint("work", __name__, url_prefix="/projects")
project_views.add_app_template_global(ownership.status_names)

views = Blueprint("item", __name__, url_prefix="/projects/items")


@project_views.app_template_global()
def latest_conversation(project_id: str) -> str | None:
    space_id = current_actor().space(project_id)
    theirs = select(Conversation.id).filter_by(space_id=space_id, archived_at=None)
    return db.session.scalar(theirs.order_by(Conversation.active_at.desc()).limit(1))


@project_views.get("")
def index() -> str:
    actor = current_actor()
    return render_template(
        "tasks/projects.html",
        projects=projects.listed(actor),
        members=projects.members(actor),
        counts=overview.open_counts(actor),
    )


@project_views.get("/<project_id>")
def show_project(project_id: str) -> str:
    return _project_page(project_id, Form())


@project_views.post("/<project_id>/items")
def add_item(project_id: str) -> ResponseReturnValue:
    project = projects.find(current_actor(), project_id)
    page, url = partial(_project_page, project.id), url_for(".show_project", project_id=project.id)
    return answer_quick_add(page, url, project_id=project.id)


@project_views.post("/<project_id>/archive")
def archive(project_id: str) -> ResponseReturnValue:
    ownership.set_archived(current_actor(), project_id, archived=True)
    return go(url_for(".show_project", project_id=project_id))


@project_views.post("/<project_id>/unarchive")
def unarchive(project_id: str) -> ResponseReturnValue:
    ownership.set_archived(current_actor(), project_id, archived=False)
    return go(url_for(".show_project", project_id=project_id))


@project_views.post("/<project_id>/skills/<user_id>")
def set_skills(project_id: str, user_id: str) -> ResponseReturnValue:
    projects.set_skills(current_actor(), project_id, user_id, request.form.get("skills", ""))
    flash(_("Saved."))
    return go(url_for(".show_project", project_id=project_id))


def _project_page(project_id: str, form: Form) -> str:
    actor, view = current_actor(), request.args.get("view")
    return render_template(
        "tasks/project.html",
        overview=overview.of(actor, project_id),
        view=view if view in ("owners", "timeline") else None,
        timeline=overview.timeline_of,
        most=None if request.args.get("all") else MOST_IN_A_LIST,
        skills=projects.skills(actor.within(project_id)),
        form=form,
        add_url=url_for(".add_item", project_id=project_id),
    )


@views.get("/<task_id>")
def show(task_id: str) -> str:
    return _page(records.get(current_actor(), task_id), Form())


@views.post("/<task_id>/owner")
def assign(task_id: str) -> ResponseReturnValue:
    asked = parse(Assignment, {"task_id": task_id, "owner_id": request.form.get("owner_id")})
    ownership.assign_and_notify(current_actor(), task_id, asked.owner_id)
    return done(url_for(".show", task_id=task_id), CHANGED)


@views.post("/<task_id>/status")
def set_status(task_id: str) -> ResponseReturnValue:
    asked = parse(StatusChange, request.form.to_dict() | {"task_id": task_id})
    task, blocks = ownership.set_status(
        current_actor(), task_id, asked.status, asked.blocked_reason
    )
    return done_or_warn(url_for(".show", task_id=task_id), blocks.warning(task))


@views.post("/<task_id>/comments")
def comment(task_id: str) -> ResponseReturnValue:
    task = records.get(current_actor(), task_id)
    try:
        comments.add_once(current_actor(), task.id, parse(CommentFields, request.form).text)
    except BadInput as refusal:
        return _page(task, Form.refused(refusal)), refusal.status
    return go(url_for(".show", task_id=task.id, _anchor="comment"))


@views.post("/<task_id>/links")
def add_link(task_id: str) -> ResponseReturnValue:
    task = records.get(current_actor(), task_id)
    try:
        link = parse(LinkFields, request.form)
    except BadInput as refusal:
        return _page(task, Form.refused(refusal)), refusal.status
    comments.add_link(current_actor(), task.id, str(link.url), link.title)
    return go(url_for(".show", task_id=task.id))


@views.post("/comments/<comment_id>/delete")
def remove_comment(comment_id: str) -> ResponseReturnValue:
    return done(url_for(".show", task_id=comments.remove(current_actor(), comment_id)), CHANGED)


@views.post("/links/<link_id>/delete")
def remove_link(link_id: str) -> ResponseReturnValue:
    return done(url_for(".show", task_id=comments.remove_link(current_actor(), link_id)), CHANGED)


def _page(task: Task, form: Form) -> str:
    actor = current_actor()
    history = comments.listed(actor, HistoryEntry, task)
    activity: list[Comment | HistoryEntry] = [*history, *comments.listed(actor, Comment, task)]
    people = [task.owner_id, *(each.user_id for each in activity)]
    people += [id_ for each in history for id_ in (each.owner_id, each.owner_before_id)]
    names = ownership.names_by_id(people)
    members = projects.members_of(actor, task.project_id) if task.project_id else []
    owners = {user.id: user.display_name for user in members}
    if task.owner_id:
        owners[task.owner_id] = names[task.owner_id]
    earlier, later = records.dependencies_around(task)
    is_forecast = task.project_id and task.is_open
    return render_template(
        "tasks/item.html",
        row=overview.rows([task], overview.at_risk(actor, task.space_id) if is_forecast else {})[0],
        project=projects.find(actor, task.project_id) if task.project_id else None,
        plan=plans.get(actor, task.plan_id) if task.plan_id else None,
        owners=list(owners.items()),
        earlier=overview.rows(earlier),
        later=overview.rows(later),
        links=comments.listed(actor, TaskLink, task),
        activity=sorted(activity, key=lambda each: each.created_at),
        names=names,
        form=form,
    )
