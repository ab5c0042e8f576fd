"""The conversation page. It is rebuilt from the message log, and then follows it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.assistant import models  # noqa: F401
from app.conversations import cards, log
from app.conversations.models import Conversation
from app.scheduling import sessions, triggers

views = Blueprint("assistant", __name__, url_prefix="/assistant")
views.add_app_template_global(cards.render, "render_card")


@views.get("")
def index() -> str:
    return render_template("assistant/page.html", conversations=log.conversations(current_actor()))


@views.get("/<conversation_id>")
def conversation(conversation_id: str) -> str:
    actor = current_actor()
    found = load(actor, Conversation, conversation_id)
    conversations = log.conversations(actor)
    return render_template("assistant/page.html", conversations=conversations, **_since(found, 0))


@views.get("/<conversation_id>/updates")
def updates(conversation_id: str) -> ResponseReturnValue:
    """What has been added or changed since the revision that the page has."""
    found = load(current_actor(), Conversation, conversation_id)
    seen = max(request.args.get("seen", 0, type=int), 0)
    if seen >= found.revision:
        return "", 204
    return render_template("assistant/_updates.html", **_since(found, seen)), {
        "HX-Trigger": "timeline-changed"
    }


def _since(conversation: Conversation, seen: int) -> dict[str, object]:
    messages = log.timeline(conversation, changed_since=seen)
    return {
        "conversation": conversation,
        "seen": seen,
        # An entry past this revision is left to the next poll, or it would arrive twice.
        "messages": [message for message in messages if message.position <= conversation.revision],
        "session": sessions.current(conversation),
        "working": triggers.is_working_in(conversation),
    }
