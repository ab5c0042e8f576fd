"""Which messages were orders or questions to the assistant, and so are no evidence in a review."""

import re
from collections.abc import Sequence

from flask import current_app
from sqlalchemy import select

from app.assistant.agents.scheduler import DECISION_CHANGED
from app.assistant.models import Mode, Run
from app.conversations.models import Message
from app.core.db import db
from app.language import phrases
from app.proposals import commands
from app.story import relevance
from app.story.corrections import RECORD_DECISION

_DECIDES = re.compile(
    r"(?<![没未不])(?:定了|定下|定在|定为|敲定|决定|拍板)|(?<!not )\b(?:decided|agreed|settled)\b",
    re.IGNORECASE,
)


def among(messages: Sequence[Message]) -> set[str]:
    """A message that says something is decided stays evidence, whatever was done about it."""
    texts = {message.id: message.text for message in messages}
    answered = select(Run.id, Run.message_id, Run.intent, Run.mode).where(Run.message_id.in_(texts))
    found = set()
    for run_id, message_id, intent, mode in db.session.execute(answered).all():
        meant = intent or (_chosen_after(run_id) if mode is Mode.CLARIFY else None)
        if meant and _is_order(texts[message_id], meant):
            found.add(message_id)
    return found


def _chosen_after(run_id: str) -> str | None:
    """The intent that the speaker picked, when the assistant had asked what they meant."""
    run = db.session.get_one(Run, run_id)
    later = select(Run.intent, Message.text).join(Message, Message.id == Run.message_id)
    later = later.where(
        Run.conversation_id == run.conversation_id, Run.user_id == run.user_id, Run.id > run.id
    )
    following = db.session.execute(later.order_by(Run.id).limit(1)).first()
    reply = db.session.get(Message, run.reply_id) if run.reply_id else None
    if following is None or reply is None:
        return None
    text = following.text
    is_a_pick = text in reply.text or phrases.assent_of(text) or phrases.ordinal(text)
    return following.intent if is_a_pick else None


def _is_order(text: str, intent: str) -> bool:
    if intent in (DECISION_CHANGED.name, RECORD_DECISION.name):
        return False
    if intent in commands.registered_intents() or intent in current_app.extensions["commands"]:
        return not _DECIDES.search(text) or relevance.is_question(text)
    # A statement that the reader took for a lookup is still something that was said.
    return relevance.is_question(text)
