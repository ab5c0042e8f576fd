"""Hearing, in a project's conversation, that one of its dates has changed."""

from app.accounts.actor import Actor
from app.assistant import things
from app.assistant.modes import Route
from app.assistant.moves import Move, Said, Turn
from app.assistant.things import Kind
from app.assistant.traces import Agent
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.conversations.models import Kind as EntryKind
from app.core.db import db
from app.core.i18n import _
from app.language.decisions import rules, statements
from app.language.decisions.clauses import due_at
from app.language.decisions.grammar import Act
from app.language.decisions.shapes import Passage
from app.language.reading import Mention, Reading, Verb
from app.story import standing, ties
from app.supervisor import asking
from app.supervisor.pieces import Cutter
from app.tasks import records

_LOOK_BACK = 200
_MAY_BE_NEWS = (Route.ORDER, Route.ASK_WHAT, Route.CHAT, Route.FOLLOW_UP, Route.COACH)
_ABOUT_SOMETHING_IN_HAND = (Route.FOLLOW_UP, Route.COACH)


def is_news(person: Actor, message: Message, reading: Reading, route: Route) -> bool:
    """A new date changes a decision, unless there is none and it names an item or an event."""
    is_another_command = route is Route.ORDER and reading.verb not in (
        Verb.MOVE_EVENT,
        Verb.UPDATE_TASK,
    )
    if message.space_id == person.user_id or route not in _MAY_BE_NEWS or is_another_command:
        return False
    subject = _changed_subject(message)
    if not subject:
        return False
    named = reading.target or Mention(words=subject)
    items = things.find(person.within(message.space_id), Kind.TASK, named)
    if _replaces_a_decision(message):
        # An item called just that is meant, unless its tie will move it anyway.
        namesakes = [records.get(person, item.id) for item in items if item.title == named.words]
        return not namesakes or bool(ties.of(namesakes))
    if route in _ABOUT_SOMETHING_IN_HAND:
        return False
    return not items and not things.find(person, Kind.EVENT, named)


def pass_on(turn: Turn) -> Move:
    turn.memory.state.asking = None
    with turn.trace.step(Agent.EXECUTOR, "decision_changed") as step:
        step.output = "review_started"

    def write() -> Said:
        asking.ask(turn.actor, turn.conversation.space_id)
        text = _(
            "Noted. I am reviewing this project's new messages now. "
            "If a decision's date has changed, owners of work tied to it each get a card."
        )
        return turn.saying(text)()

    return Move(write, intent="decision_changed")


def _changed_subject(message: Message) -> str | None:
    said = (one for piece in Cutter().message(message) for one in statements.read(piece.line))
    changes = (one for one in said if one.act is Act.CHANGE and due_at(one.text, one.line.at))
    return next((one.subject for one in changes), None)


def _replaces_a_decision(message: Message) -> bool:
    """One in the story, or in recent talk that no review has read yet."""
    cutter = Cutter()
    conversation = db.session.get_one(Conversation, message.conversation_id)
    before = log.last_before(conversation, message.position, _LOOK_BACK)
    spoken = (one for one in before if one.kind is EntryKind.USER_TEXT)
    earlier = tuple(piece.line for one in spoken for piece in cutter.message(one))
    pieces = cutter.message(message)
    lines = tuple(piece.line for piece in pieces)
    found = rules.find([Passage(lines)], standing.known(message.space_id, pieces))
    found += rules.find([Passage(earlier + lines)], [])
    keys = {line.key for line in lines}
    return any(one.replaces and one.quotes[0].line in keys for one in found)
