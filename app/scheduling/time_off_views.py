"""The dialog that asks for time off, and leads to its card."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.access import current_actor
from app.conversations import log
from app.core import dates
from app.core.db import transaction
from app.core.errors import BadInput
from app.core.pages import Form, dialog, go
from app.proposals import offers
from app.scheduling.time_off import TAKE_TIME_OFF

views = Blueprint("time_off", __name__, url_prefix="/calendar/time-off")


@views.get("")
def ask() -> ResponseReturnValue:
    return dialog("scheduling/_time_off.html", form=Form({"start": dates.today()}))


@views.post("")
def offer() -> ResponseReturnValue:
    actor, command = current_actor(), TAKE_TIME_OFF
    try:
        args = command.fill(actor, request.form.to_dict(), [])
        with transaction():
            conversation = log.start(actor, command.label, channel_ref="time-off")
            log.say(conversation, offers.vet(actor, conversation, command.name, args).question)
            offers.offer(actor, conversation, command.name, args, [])
    except BadInput as refusal:
        return dialog("scheduling/_time_off.html", refusal.status, form=Form.refused(refusal))
    return go(url_for("assistant.conversation", conversation_id=conversation.id))
