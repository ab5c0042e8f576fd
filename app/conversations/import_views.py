from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.conversations import importing
from app.core.errors import BadInput, TooLarge
from app.core.pages import Form
from app.core.shapes import parse

views = Blueprint("chat_imports", __name__, url_prefix="/assistant/import")

MAX_ROWS = 300


@views.get("")
def index() -> ResponseReturnValue:
    return _page(Form(request.args))


@views.post("")
def upload() -> ResponseReturnValue:
    try:
        fields = parse(importing.Upload, {**request.form.to_dict(), **request.files.to_dict()})
        outcome = importing.bring_in(current_actor(), fields)
    except (BadInput, TooLarge) as refusal:
        given = "file" if request.files.get("file") else "text"
        refusal.fields = refusal.fields or {given: refusal.message}
        return _page(Form({"file": "", **request.form.to_dict()}, refusal))
    # What was pasted stays while some of it still needs mending.
    kept = request.form if outcome.refused else {"project_id": fields.project_id}
    return _page(Form(kept), outcome)


def _page(form: Form, outcome: importing.Outcome | None = None) -> ResponseReturnValue:
    page = render_template(
        "conversations/import.html",
        form=form,
        outcome=outcome,
        spaces=projects.space_choices(current_actor()),
        max_rows=MAX_ROWS,
    )
    return page, form.status
