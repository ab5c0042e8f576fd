"""What is personal does not stay in a project's conversation."""

from sqlalchemy import select

from app.accounts.actor import take_turn
from app.assistant import things, turns
from app.assistant.moves import Move, Said, Turn
from app.assistant.orders import Order
from app.assistant.things import Kind
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db
from app.core.i18n import _
from app.language.reading import Mention, Verb

_PERSONAL = {
    Verb.CREATE_EVENT,
    Verb.SWAP_EVENTS,
    Verb.PLACE_TASK,
    Verb.UNPLACE_TASK,
    Verb.REMEMBER_PREFERENCE,
    Verb.FORGET_PREFERENCE,
}


def is_personal(turn: Turn, order: Order) -> bool:
    if order.verb in (Verb.MOVE_EVENT, Verb.DELETE_EVENT):
        return not things.find(turn.actor, Kind.TASK, order.said.target or Mention())
    return order.verb in _PERSONAL or order.said.wants_reminder


def continue_in_private(turn: Turn, intent: str) -> Move:
    turn.memory.state.asking = None

    def write() -> Said:
        person = turn.person
        take_turn(person.user_id)
        private = _direct_chat(turn) or log.start(
            person, _("Personal requests"), channel_ref="personal"
        )
        envelope = turns.typed(person, turn.message.text, message_id=turn.message.id)
        turns.submit(person, envelope, conversation_id=private.id)
        text = _("That is personal, so I have taken it to your own conversation “%(title)s”.")
        return turn.saying(text % {"title": private.title})()

    return Move(write, intent=intent)


def _direct_chat(turn: Turn) -> Conversation | None:
    """A group's source may have direct messages, which is where the person will type next."""
    source = turn.conversation.source_system
    if source == "web":
        return None
    theirs = select(Conversation).filter_by(space_id=turn.person.user_id, source_system=source)
    return db.session.scalar(theirs.order_by(Conversation.active_at.desc()).limit(1))
