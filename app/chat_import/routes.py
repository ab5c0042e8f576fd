"""The import page and its JSON routes."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from app.accounts import projects
from app.accounts.access import current_actor
from app.accounts.actor import load
from app.chat_import import service as chat_import
from app.core.errors import BadInput, Conflict, Forbidden, TooLarge
from app.core.i18n import _
from app.core.shapes import Instant, parse
from app.core.text import Skipped
from app.core.web.api import Api
from app.core.web.pages import Form, go
from app.proposals import gate
from app.proposals.models import Proposal

views = Blueprint("chat_imports", __name__, url_prefix="/assistant/import")

MAX_ROWS = 300

api = Api("chat_imports")


@views.get("")
def index() -> ResponseReturnValue:
    return _page(Form(request.args))


@views.post("")
def upload() -> ResponseReturnValue:
    actor, posted = current_actor(), request.form.to_dict()
    shown = posted.pop("shown", None)
    try:
        fields = parse(chat_import.ChatUpload, {**posted, **request.files.to_dict()})
        plan = chat_import.plan_import(actor, fields)
    except (BadInput, TooLarge) as refusal:
        given = "file" if request.files.get("file") else "text"
        refusal.fields = refusal.fields or {given: refusal.message}
        return _page(Form({"file": "", **posted}, refusal))
    if shown != plan.fingerprint:
        page, status = _page(Form(posted), plan=plan, has_changed=bool(shown))
        # Only the preview is replaced, since a new form would have lost the chosen file.
        return page, status, {"HX-Retarget": "#preview", "HX-Reselect": "#preview"}
    outcome = chat_import.run_import(actor, plan, separate=fields.separate)
    # What was pasted stays while some of it still needs mending.
    kept = posted if plan.unreadable else {"project_id": fields.project_id or ""}
    return _page(Form(kept), plan=plan, outcome=outcome)


@views.get("/progress")
def progress() -> ResponseReturnValue:
    """Asked by the page while its import runs in another request."""
    shown, total = request.args.get("shown", ""), request.args.get("total", 0, type=int)
    saved = chat_import.saved_so_far(current_actor(), shown)
    return render_template("chat_import/progress.html", saved=saved, total=total)


@views.post("/<proposal_id>/undo")
def undo(proposal_id: str) -> ResponseReturnValue:
    if load(current_actor(), Proposal, proposal_id).command != chat_import.IMPORT_CHAT.name:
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
    plan: chat_import.ChatImportPlan | None = None,
    outcome: chat_import.ChatImportOutcome | None = None,
    has_changed: bool = False,
) -> tuple[str, int]:
    page = render_template(
        "chat_import/page.html",
        form=form,
        plan=plan,
        outcome=outcome,
        has_changed=has_changed,
        recent=chat_import.recent(current_actor()),
        spaces=projects.space_choices(current_actor()),
        max_rows=MAX_ROWS,
    )
    return page, form.status


class ImportCounts(BaseModel):
    imported: int = Field(description="Messages that are new")
    skipped: list[Skipped]
    edited: int
    unchanged: int


class ImportedChat(ImportCounts):
    conversation_id: str
    import_id: str | None = Field(
        description="For `POST /proposals/<id>/undo`. Null if nothing was written"
    )


class ReadMessage(BaseModel):
    sender: str
    time: Instant
    text: str


class ReadEdit(ReadMessage):
    before: str


class ChatPreview(ImportCounts):
    conversation_id: str | None = Field(description="Null if the import would start one")
    title: str
    first_messages: list[ReadMessage]
    undated: bool = Field(description="Nothing says on which day it was: give `day`")
    channels: list[str] = Field(description="Those of a Slack export")
    edits: list[ReadEdit] = Field(description=f"The first {chat_import.EDITS_SHOWN}")


@api.operation("POST", "/conversations/import")
def bring_in(form: chat_import.ChatUpload) -> ImportedChat:
    """Import a chat or a meeting. Another export of the same chat continues its conversation."""
    plan = chat_import.plan_import(current_actor(), form)
    outcome = chat_import.run_import(current_actor(), plan, separate=form.separate)
    return ImportedChat(
        conversation_id=outcome.conversation.id,
        import_id=outcome.import_id,
        imported=outcome.imported,
        skipped=plan.skipped,
        edited=outcome.edited,
        unchanged=plan.unchanged + plan.imported + plan.edited - outcome.imported - outcome.edited,
    )


@api.operation("POST", "/conversations/import/preview")
def preview(form: chat_import.ChatUpload) -> ChatPreview:
    """What importing would add and change. Nothing is written."""
    plan = chat_import.plan_import(current_actor(), form)
    return ChatPreview(
        conversation_id=plan.conversation.id if plan.conversation else None,
        title=plan.title,
        undated=plan.is_undated,
        channels=plan.channels,
        imported=plan.imported,
        skipped=plan.skipped,
        edited=plan.edited,
        unchanged=plan.unchanged,
        first_messages=[ReadMessage(sender=m.sender, time=m.at, text=m.text) for m in plan.first],
        edits=[
            ReadEdit(
                sender=e.line.sender, time=e.line.at, text=e.line.text, before="".join(e.before)
            )
            for e in plan.edits
        ],
    )
