"""A conversation's own switch for the story graph."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.conversations.models import Conversation
from app.core.db import transaction
from app.core.shapes import Shape, parse
from app.core.web.pages import done
from app.supervisor import settings

views = Blueprint("conversation_switches", __name__, url_prefix="/assistant")


class Switches(Shape):
    uses_story_graph: bool = False


@views.post("/<conversation_id>/switches")
def save(conversation_id: str) -> ResponseReturnValue:
    actor, chosen = current_actor(), parse(Switches, request.form)
    with transaction():
        conversation = load(actor, Conversation, conversation_id)
        settings.require_on(actor)
        conversation.uses_story_graph = chosen.uses_story_graph
    return done(url_for("assistant.conversation", conversation_id=conversation_id), "switched")
