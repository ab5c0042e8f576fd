from flask import Blueprint, flash, url_for
from werkzeug import Response

from app.accounts import access, people
from app.accounts.access import current_actor
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.pages import go
from app.demo import sample

views = Blueprint("demo", __name__, url_prefix="/demo")


@views.app_template_global()
def in_sample() -> bool:
    return sample.holds(current_actor())


@views.post("")
def start() -> Response:
    """Make a sample and move this browser into it."""
    actor = current_actor()
    if not sample.holds(actor):
        made = sample.create(actor.locale, actor.zone.key)
        access.visit_as(people.find(made.user_name))
    return go(url_for("today.index"))


@views.post("/remove")
def remove() -> Response:
    actor = current_actor()
    if not sample.holds(actor):
        raise Forbidden
    sample.remove(actor)
    access.end_visit()
    flash(_("The sample has been removed."))
    return go(url_for("calendar.index"))
