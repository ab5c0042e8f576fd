"""The Inbox and its work items, as pages and as JSON."""

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.console import inbox
from app.conversations import cards
from app.core.web.api import Api, Page
from app.core.web.pages import dialog, is_htmx
from app.proposals.cards import render_card

views = Blueprint("inbox", __name__, url_prefix="/inbox")

api = Api("inbox")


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
    return render_card(actor, inbox.card(actor, card_id))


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
        item=inbox.work_item(actor, task_id),
        about=inbox.work_item_details(actor, task_id),
    )


@api.operation("GET", "/inbox")
def list_inbox() -> Page[inbox.InboxItem]:
    """The cards that wait for you, then the latest needs that you raised, by stage."""
    return Page(items=inbox.items(current_actor()))


@api.operation("GET", "/work-items/<task_id>")
def get_work_item(task_id: str) -> inbox.WorkItem:
    """A task, with the run that it came from."""
    return inbox.work_item(current_actor(), task_id)
