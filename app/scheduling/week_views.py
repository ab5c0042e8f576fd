"""The button that plans the week."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import load
from app.conversations.models import Conversation
from app.core.errors import Forbidden
from app.core.pages import go
from app.scheduling.week import planning

views = Blueprint("week_plan", __name__)


@views.post("/calendar/plan")
def plan() -> Response:
    actor, conversation = current_actor(), None
    if conversation_id := request.form.get("conversation_id"):
        conversation = load(actor, Conversation, conversation_id)
        if conversation.space_id != actor.user_id:
            raise Forbidden
    reply = planning.offer(actor, planning.work_out(actor), conversation).reply
    return go(url_for("assistant.conversation", conversation_id=reply.conversation_id))
