"""The Inbox: every card that waits for this person."""

from flask import Blueprint, g, render_template

from app.accounts.access import current_actor
from app.conversations import cards
from app.core.pages import is_htmx

views = Blueprint("inbox", __name__, url_prefix="/inbox")


@views.app_template_global()
def waiting_count() -> int:
    if "waiting_count" not in g:
        g.waiting_count = cards.count_waiting(current_actor())
    return int(g.waiting_count)


@views.get("")
def index() -> str:
    template = "console/_waiting.html" if is_htmx() else "console/inbox.html"
    return render_template(template, waiting=cards.waiting(current_actor()))


@views.get("/count")
def count() -> str:
    return render_template("console/_count.html")
