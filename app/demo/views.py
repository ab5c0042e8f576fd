from flask import Blueprint, flash, session, url_for
from werkzeug import Response

from app.accounts import access, people
from app.accounts.access import current_actor
from app.accounts.models import User
from app.core.db import db
from app.core.errors import Forbidden
from app.core.i18n import _
from app.core.pages import go
from app.demo import sample

views = Blueprint("demo", __name__, url_prefix="/demo")

_WAY_BACK = "before_sample"


@views.app_template_global()
def in_sample() -> bool:
    return sample.holds(current_actor())


@views.post("")
def start() -> Response:
    """Make a sample and move this browser into it."""
    actor = current_actor()
    if not sample.holds(actor):
        made = sample.create(actor.locale, actor.zone.key)
        session[_WAY_BACK] = [actor.user_id, db.session.get_one(User, actor.user_id).sign_in_epoch]
        access.sign_in(people.find(made.user_name))
    return go(url_for("inbox.index"))


@views.post("/remove")
def remove() -> Response:
    actor = current_actor()
    if not sample.holds(actor):
        raise Forbidden
    sample.remove(actor)
    user_id, epoch = session.get(_WAY_BACK, ("", None))
    access.sign_out()
    if (user := db.session.get(User, user_id)) and user.sign_in_epoch == epoch:
        access.sign_in(user)
    flash(_("The sample has been removed."))
    return go(url_for("calendar.index"))
