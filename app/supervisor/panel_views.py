"""The feedback panel's own routes. The conversation page loads it only while it is switched on."""

from typing import Annotated

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.conversations.models import Conversation
from app.core.pages import dialog, done, go, is_htmx
from app.core.shapes import Blank, Key, Shape, parse
from app.supervisor import panel, switch

views = Blueprint("feedback", __name__, url_prefix="/supervisor/panel/<conversation_id>")


class Pinned(Shape):
    target_id: Annotated[Key | None, Blank] = None


class Sent(Shape):
    review_id: Key
    target_id: Key


@views.get("")
def show(conversation_id: str) -> ResponseReturnValue:
    actor = current_actor()
    pinned = panel.target_of(actor, switch.require_on(actor).pinned_id)
    conversation = load(actor, Conversation, conversation_id)
    target = pinned or panel.followed(actor, conversation)
    return dialog(
        "supervisor/_panel.html",
        conversation=conversation,
        target=target,
        is_pinned=bool(pinned),
        card=panel.latest(actor, target),
        choices=panel.choices(actor),
        may_send=panel.may_send(target, conversation),
    )


@views.post("/pin")
def pin(conversation_id: str) -> ResponseReturnValue:
    panel.pin(current_actor(), parse(Pinned, request.form).target_id)
    if is_htmx():
        return show(conversation_id)
    return go(url_for(".show", conversation_id=conversation_id))


@views.get("/send")
def preview(conversation_id: str) -> ResponseReturnValue:
    actor, sent = current_actor(), parse(Sent, request.args)
    conversation = load(actor, Conversation, conversation_id)
    text = panel.message_for(actor, conversation, sent.review_id, sent.target_id)
    return dialog("supervisor/_panel_send.html", conversation=conversation, sent=sent, text=text)


@views.post("/send")
def send(conversation_id: str) -> ResponseReturnValue:
    sent = parse(Sent, request.form)
    panel.send(current_actor(), conversation_id, sent.review_id, sent.target_id)
    return done(url_for("assistant.conversation", conversation_id=conversation_id), "message-sent")
