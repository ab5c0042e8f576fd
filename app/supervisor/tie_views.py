"""The panel of a work item's ties, which its details load."""

from collections.abc import Callable
from datetime import time

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import lock_calendar
from app.core.db import transaction
from app.core.errors import Forbidden, Refusal
from app.core.i18n import _
from app.core.shapes import Key, Shape, parse
from app.core.web.pages import Form, go, is_htmx
from app.story import ties
from app.supervisor import settings
from app.supervisor.heartbeats import service as heartbeats
from app.supervisor.heartbeats.service import HeartbeatFields
from app.supervisor.models import HeartbeatMode
from app.supervisor.reviews import service as reviews
from app.tasks import records
from app.tasks.models import Task

views = Blueprint("ties", __name__, url_prefix="/projects/items/<task_id>/ties")
views.add_app_template_global(ties.items_of, "tied_items")


class TieChoice(Shape):
    decision_id: Key
    tied: bool = True


@views.get("")
def show(task_id: str) -> ResponseReturnValue:
    return _panel(_item(task_id), Form())


@views.post("")
def choose(task_id: str) -> ResponseReturnValue:
    def write(task: Task) -> None:
        choice = parse(TieChoice, request.form)
        ties.choose(current_actor(), task.id, choice.decision_id, tied=choice.tied)

    return _save(task_id, write)


@views.post("/daily-review")
def review_daily(task_id: str) -> ResponseReturnValue:
    def write(task: Task) -> None:
        actor = current_actor()
        plan = HeartbeatFields(
            name=projects.find(actor, task.space_id).name,
            project_ids=[task.space_id],
            at=time(9),
            timezone=actor.zone.key,
            mode=HeartbeatMode.UPDATE,
        )
        with transaction():
            lock_calendar(actor.user_id)
            if not reviews.is_scheduled(task.workspace_id, task.space_id):
                settings.switch(actor, on=True)
                heartbeats.create(actor, plan)
                reviews.ask(actor, task.space_id)

    return _save(task_id, write)


def _item(task_id: str) -> Task:
    task = records.get(current_actor(), task_id)
    if task.project_id is None:
        raise Forbidden(_("Only a project's work item can be tied to a decision."))
    return task


def _save(task_id: str, write: Callable[[Task], None]) -> ResponseReturnValue:
    task = _item(task_id)
    try:
        write(task)
    except Refusal as refusal:
        return _panel(task, Form.refused(refusal))
    return _panel(task, Form()) if is_htmx() else go(url_for(".show", task_id=task.id))


def _panel(task: Task, form: Form) -> ResponseReturnValue:
    return render_template(
        "supervisor/_ties.html" if is_htmx() else "core/dialog_page.html",
        partial="supervisor/ties.html",
        task=task,
        ties=[(tied, ties.statement(tied.decision)) for tied in ties.of([task])],
        choices=[(one.id, one.text) for one in ties.choices(task)],
        is_scheduled=reviews.is_scheduled(task.workspace_id, task.space_id),
        form=form,
    ), form.status
