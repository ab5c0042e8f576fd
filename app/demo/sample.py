"""The sample: a workspace of its own with one student in it, so removing it touches nothing else.

Its calendar and tasks go in through the same functions as anyone's. Its cards are not written
here: a worker finds the urgent task by itself.
"""

import secrets
from dataclasses import dataclass
from itertools import count

from flask import Blueprint, flash, url_for
from sqlalchemy import delete, select
from werkzeug import Response

from app.accounts import access, people
from app.accounts.access import current_actor
from app.accounts.actor import Actor, acting_for
from app.accounts.models import Role, Workspace
from app.agenda.spans import monday_of
from app.core import clock, dates
from app.core.db import changed, db, insert, transaction
from app.core.errors import Forbidden
from app.core.i18n import DEFAULT_ZONE, Locale, _
from app.core.ids import new_id
from app.core.web.pages import go
from app.demo import content

views = Blueprint("demo", __name__, url_prefix="/demo")


@dataclass(frozen=True)
class Sample:
    user_name: str
    password: str


def create(locale: Locale = "zh", zone: str = DEFAULT_ZONE) -> Sample:
    password = secrets.token_urlsafe(9)
    password_hash = people.hash_password(password)
    with transaction():
        people.lock_accounts()
        name = _free_name()
        workspace = Workspace(id=new_id("wsp"), name=name, is_sample=True)
        insert(workspace)
        user = people.create(workspace.id, name, password_hash, Role.MEMBER)
        user.locale, user.timezone, user.share_busy = locale, zone, True
        with acting_for(user.id) as actor:
            today = dates.today()
            content.add_timetable(actor, monday_of(today))
            content.add_meetings(actor, monday_of(today))
            content.add_long_work(actor, today)
            content.add_habit(actor, today)
            content.add_tasks(actor, clock.now())
            content.add_plan(actor, clock.now())
            content.add_preference(actor)
            content.add_conversation(actor)
            project_id = content.add_project(actor)
        with acting_for(user.id) as member:
            content.add_chat(member, project_id)
            content.add_work(member, project_id)
            content.add_meeting(member, project_id)
            content.add_items(member, project_id)
            content.review(member, project_id)
    return Sample(name, password)


def holds(actor: Actor) -> bool:
    return db.session.get_one(Workspace, actor.workspace_id).is_sample


def remove_own(actor: Actor) -> None:
    with transaction():
        db.session.execute(
            delete(Workspace).where(Workspace.is_sample, Workspace.id == actor.workspace_id)
        )


def remove_all() -> int:
    with transaction():
        return changed(delete(Workspace).where(Workspace.is_sample))


def _free_name() -> str:
    workspaces = set(db.session.scalars(select(Workspace.name)))
    names = ("demo" if number == 1 else f"demo-{number}" for number in count(1))
    return next(name for name in names if name not in workspaces and not people.named(name))


@views.app_template_global()
def in_sample() -> bool:
    return holds(current_actor())


@views.post("")
def start() -> Response:
    """Make a sample and move this browser into it."""
    actor = current_actor()
    if not holds(actor):
        made = create(actor.locale, actor.zone.key)
        access.visit_as(people.find(made.user_name))
    return go(url_for("today.index"))


@views.post("/remove")
def remove() -> Response:
    actor = current_actor()
    if not holds(actor):
        raise Forbidden
    remove_own(actor)
    access.end_visit()
    flash(_("The sample has been removed."))
    return go(url_for("calendar.index"))
