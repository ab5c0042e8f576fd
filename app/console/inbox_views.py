"""The Inbox: every card that waits for this person, and how far their needs have come."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.console import inbox, origins
from app.conversations import cards
from app.core.pages import dialog, is_htmx

views = Blueprint("inbox", __name__, url_prefix="/inbox")


@views.app_template_global()
def waiting_count() -> int:
    if "waiting_count" not in g:
        g.waiting_count = cards.count_waiting(current_actor())
    return int(g.waiting_count)


@views.get("")
def index() -> str:
    template = "console/_waiting.html" if is_htmx() else "console/inbox.html"
    return render_template(template, items=inbox.items(current_actor()))


@views.get("/count")
def count() -> str:
    return render_template("console/_count.html")


@views.get("/cards/<card_id>")
def card(card_id: str) -> str:
    actor = current_actor()
    return cards.render(actor, inbox.card(actor, card_id))


@views.get("/items/<item_id>")
def item(item_id: str) -> ResponseReturnValue:
    actor = current_actor()
    shown = inbox.item(actor, item_id)
    return dialog("console/_item.html", item=shown, work=inbox.work_of(actor, shown))


@views.get("/work-items/<task_id>")
def work_item(task_id: str) -> ResponseReturnValue:
    actor = current_actor()
    return dialog(
        "console/_work_item.html",
        item=origins.work_item(actor, task_id),
        about=inbox.particulars(actor, task_id),
    )
