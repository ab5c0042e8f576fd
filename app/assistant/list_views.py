"""Searching the list of conversations, and renaming, archiving and deleting them."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.assistant import deleting, listing
from app.conversations import log
from app.conversations.models import Conversation
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import parse
from app.core.web.pages import Form, dialog, go

views = Blueprint("conversations", __name__, url_prefix="/assistant")


@views.get("/list")
def listed() -> str:
    shown = listing.of(current_actor(), parse(listing.Filter, request.args))
    return render_template("assistant/_list.html", listing=shown, open_id=request.args.get("open"))


@views.get("/<conversation_id>/rename")
def rename(conversation_id: str) -> ResponseReturnValue:
    found = _kept(conversation_id)
    return dialog("assistant/_rename.html", conversation=found, form=Form({"title": found.title}))


@views.post("/<conversation_id>/change")
def change(conversation_id: str) -> ResponseReturnValue:
    try:
        changes = parse(log.ConversationChanges, request.form)
    except BadInput as refusal:
        found, form = _kept(conversation_id), Form.refused(refusal)
        return dialog("assistant/_rename.html", form.status, conversation=found, form=form)
    log.change(current_actor(), conversation_id, changes)
    if changes.archived:
        flash(_("Conversation archived"))
        return go(url_for("assistant.index"))
    return go(url_for("assistant.conversation", conversation_id=conversation_id))


@views.get("/<conversation_id>/delete")
def confirm_deletion(conversation_id: str) -> ResponseReturnValue:
    found = _kept(conversation_id)
    quotes = deleting.published_quotes(found)
    return dialog("assistant/_delete.html", conversation=found, quotes=quotes)


@views.post("/<conversation_id>/delete")
def delete(conversation_id: str) -> ResponseReturnValue:
    deleting.delete(current_actor(), conversation_id, erase_quotes="erase_quotes" in request.form)
    flash(_("Conversation deleted"))
    return go(url_for("assistant.index"))


def _kept(conversation_id: str) -> Conversation:
    found = load(current_actor(), Conversation, conversation_id)
    log.require_manager(current_actor(), found)
    return found
