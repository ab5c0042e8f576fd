"""The import page. A file is sent to be previewed and again to be imported, so none is kept."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import load
from app.chat_import import importing, planning
from app.core.errors import BadInput, Conflict, Forbidden, TooLarge
from app.core.i18n import _
from app.core.pages import Form, go
from app.core.shapes import parse
from app.proposals import gate
from app.proposals.models import Proposal

views = Blueprint("chat_imports", __name__, url_prefix="/assistant/import")

MAX_ROWS = 300


@views.get("")
def index() -> ResponseReturnValue:
    return _page(Form(request.args))


@views.post("")
def upload() -> ResponseReturnValue:
    actor, posted = current_actor(), request.form.to_dict()
    shown = posted.pop("shown", None)
    try:
        fields = parse(planning.Upload, {**posted, **request.files.to_dict()})
        plan = planning.plan(actor, fields)
    except (BadInput, TooLarge) as refusal:
        given = "file" if request.files.get("file") else "text"
        refusal.fields = refusal.fields or {given: refusal.message}
        return _page(Form({"file": "", **posted}, refusal))
    if shown != plan.fingerprint:
        page, status = _page(Form(posted), plan=plan, has_changed=bool(shown))
        # Only the preview is replaced, since a new form would have lost the chosen file.
        return page, status, {"HX-Retarget": "#preview", "HX-Reselect": "#preview"}
    outcome = importing.carry_out(actor, plan, separate=fields.separate)
    # What was pasted stays while some of it still needs mending.
    kept = posted if plan.unreadable else {"project_id": fields.project_id or ""}
    return _page(Form(kept), plan=plan, outcome=outcome)


@views.get("/progress")
def progress() -> ResponseReturnValue:
    """Asked by the page while its import runs in another request."""
    shown, total = request.args.get("shown", ""), request.args.get("total", 0, type=int)
    saved = importing.saved_so_far(current_actor(), shown)
    return render_template("chat_import/progress.html", saved=saved, total=total)


@views.post("/<proposal_id>/undo")
def undo(proposal_id: str) -> ResponseReturnValue:
    if load(current_actor(), Proposal, proposal_id).command != importing.IMPORT_CHAT.name:
        raise Forbidden
    try:
        gate.undo(current_actor(), proposal_id)
        flash(_("The import is undone."))
    except Conflict as refusal:
        flash(refusal.message, "error")
    return go(url_for(".index"))


def _page(
    form: Form,
    *,
    plan: planning.Plan | None = None,
    outcome: importing.Outcome | None = None,
    has_changed: bool = False,
) -> tuple[str, int]:
    page = render_template(
        "chat_import/page.html",
        form=form,
        plan=plan,
        outcome=outcome,
        has_changed=has_changed,
        recent=importing.recent(current_actor()),
        spaces=projects.space_choices(current_actor()),
        max_rows=MAX_ROWS,
    )
    return page, form.status
