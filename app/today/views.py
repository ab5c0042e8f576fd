"""The Today page."""

from flask import Blueprint, render_template

from app.accounts.access import current_actor
from app.core import dates
from app.core.ids import new_id
from app.today import brief

views = Blueprint("today", __name__, url_prefix="/today")


@views.get("")
def index() -> str:
    today = brief.of(current_actor(), dates.today())
    return render_template("today/index.html", brief=today, message_id=new_id("web"))
