"""The Today page."""

from flask import Blueprint, render_template

from app.accounts.access import current_actor
from app.core import dates
from app.core.ids import new_id
from app.tasks.items import overview
from app.today import brief

views = Blueprint("today", __name__, url_prefix="/today")


@views.get("")
def index() -> str:
    actor = current_actor()
    today, troubled = brief.of(actor, dates.today()), overview.projects_with_alerts(actor)
    return render_template(
        "today/index.html", brief=today, troubled=troubled, message_id=new_id("web")
    )
