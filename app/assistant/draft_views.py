"""A draft's card, its edit dialog and its kick-off button."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import Actor, load
from app.assistant import drafts
from app.assistant.drafts import Part
from app.assistant.models import Draft
from app.core.errors import BadInput
from app.core.shapes import Shape, Title, parse
from app.core.web.pages import Form, dialog, done
from app.proposals.cards import CHANGED, redraw

views = Blueprint("drafts", __name__, url_prefix="/assistant/drafts")


class Edited(Shape):
    title: Title
    goal: str = ""
    scope: str = ""
    constraints: str = ""
    questions: str = ""


def draft_card(actor: Actor, draft_id: str) -> str:
    draft = load(actor, Draft, draft_id)
    return render_template(
        "assistant/_draft.html",
        draft=draft,
        content=drafts.content_of(draft),
        headings=drafts.headings(),
        is_launched=drafts.is_launched(draft),
    )


@views.get("/<draft_id>")
def edit(draft_id: str) -> ResponseReturnValue:
    draft = load(current_actor(), Draft, draft_id)
    content = drafts.content_of(draft)
    typed = {part.value: "\n".join(line.text for line in content.under(part)) for part in Part}
    return _dialog(draft, Form({"title": content.title, **typed}))


@views.post("/<draft_id>")
def save(draft_id: str) -> ResponseReturnValue:
    draft = load(current_actor(), Draft, draft_id)
    try:
        typed = parse(Edited, request.form)
        drafts.edit(current_actor(), draft.id, typed.title, {p: getattr(typed, p) for p in Part})
    except BadInput as refusal:
        return _dialog(draft, Form.refused(refusal))
    return done(_conversation_url(draft), CHANGED)


@views.post("/<draft_id>/kick-off")
def kick_off(draft_id: str) -> ResponseReturnValue:
    actor = current_actor()
    draft = load(actor, Draft, draft_id)
    drafts.kick_off(actor, draft.id)
    return redraw(lambda: draft_card(actor, draft.id), _conversation_url(draft))


@views.post("/<draft_id>/discard")
def discard(draft_id: str) -> ResponseReturnValue:
    """With `restore`, it brings the draft back."""
    actor = current_actor()
    draft = load(actor, Draft, draft_id)
    drafts.set_discarded(actor, draft.id, discarded="restore" not in request.args)
    return redraw(lambda: draft_card(actor, draft.id), _conversation_url(draft))


def _dialog(draft: Draft, form: Form) -> ResponseReturnValue:
    template = "assistant/_draft_form.html"
    return dialog(template, form.status, draft=draft, form=form, headings=drafts.headings())


def _conversation_url(draft: Draft) -> str:
    return url_for("assistant.conversation", conversation_id=draft.conversation_id)
