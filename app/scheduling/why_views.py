from flask import Blueprint, render_template

from app.accounts.access import current_actor
from app.core.pages import is_htmx
from app.scheduling import why

views = Blueprint("why", __name__)


@views.get("/calendar/events/<event_id>/why")
def show(event_id: str) -> str:
    return render_template(
        "scheduling/_why.html" if is_htmx() else "core/dialog_page.html",
        partial="scheduling/why.html",
        why=why.of(current_actor(), event_id),
    )
