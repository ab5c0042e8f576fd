"""Done and Not done on an ended block, and Cancel on the question of which block it was."""

from datetime import date

from flask import Blueprint, url_for
from werkzeug import Response

from app.accounts.access import current_actor
from app.accounts.actor import load, take_turn
from app.agenda import occurrences
from app.agenda.spans import Span
from app.agenda.views import CHANGED
from app.conversations import log
from app.conversations.models import Conversation
from app.core import dates
from app.core.db import transaction
from app.core.i18n import _
from app.core.pages import done, go
from app.scheduling import ended, unfinished
from app.scheduling.views import conversation_url

views = Blueprint("unfinished", __name__)


@views.app_template_global()
def ended_blocks(first: date | Span) -> set[str]:
    """For the calendar's templates: the blocks that ask, in a span or in the week from a day."""
    actor = current_actor()
    window = first if isinstance(first, Span) else Span.of_days(first, 7, actor.zone)
    return ended.asking(actor, window)


@views.post("/blocks/<event_id>/done")
def finish(event_id: str) -> Response:
    actor = current_actor()
    day = dates.local(occurrences.find(actor, event_id).start).date()
    ended.finish(actor, event_id)
    return done(url_for("calendar.index", week=day.isoformat()), CHANGED)


@views.post("/blocks/<event_id>/not-done")
def make_up(event_id: str) -> Response:
    return go(conversation_url(ended.make_up(current_actor(), event_id)))


@views.post("/assistant/<conversation_id>/release")
def cancel(conversation_id: str) -> Response:
    actor = current_actor()
    with transaction():
        take_turn(actor.user_id)
        conversation = load(actor, Conversation, conversation_id)
        if unfinished.release(actor, conversation):
            log.say(conversation, _("All right, no make-up block."))
    return go(url_for("assistant.conversation", conversation_id=conversation.id))
