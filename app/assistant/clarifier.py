"""The clarifier: one question, for the one thing that is missing."""

from app.assistant.moves import Move, Turn
from app.assistant.orders import Detail, Gap, Order
from app.assistant.traces import Agent
from app.core.i18n import _, reader
from app.language.languages import sentences
from app.language.reading import Act, Verb


def ask_for(turn: Turn, order: Order, gap: Gap) -> Move:
    with turn.trace.step(Agent.CLARIFIER, f"{order.verb} lacks_{gap.detail}") as step:
        order.gap = gap
        turn.memory.state.asking = order
        lines = [sentences([gap.why, _question(order, gap.detail)], reader())]
        lines += [f"{number}. {thing.label}" for number, thing in enumerate(gap.choices, 1)]
        step.output = f"asked choices={len(gap.choices)}" if gap.choices else "asked"
    return Move(turn.saying("\n".join(lines)), intent=order.verb, must_ask=True)


def ask_what(turn: Turn) -> Move:
    with turn.trace.step(Agent.CLARIFIER, f"{turn.reading.act} lacks_target") as step:
        step.output = "asked"
        if turn.reading.act is Act.YES and turn.memory.open_card:
            text = _("A card from earlier is still waiting. Say “confirm” if you mean that one.")
        elif turn.reading.act is Act.YES:
            text = _("No card is waiting here. What would you like to do?")
        elif turn.reading.act is Act.AMEND:
            text = _("Which task or event should I change?")
        else:
            text = _("Which matter do you mean?")
    return Move(turn.saying(text), must_ask=True)


def _question(order: Order, detail: Detail) -> str:
    when = order.said.when
    match detail:
        case Detail.TITLE if order.said.wants_reminder:
            return _("What should I remind you of?")
        case Detail.TITLE if order.verb is Verb.REMEMBER_PREFERENCE:
            return _("What should I remember?")
        case Detail.TITLE:
            return _("What should it be called?")
        case Detail.REMINDER_TIME:
            return _("When should I remind you?")
        case Detail.TIME if order.verb in (Verb.CREATE_TASK, Verb.UPDATE_TASK, Verb.CREATE_PLAN):
            return _("When is it due?")
        case Detail.TIME if when and when.day and not when.clock:
            return _("At what time?")
        case Detail.TIME:
            return _("When should it be?")
        case Detail.CHANGE:
            return _("What should change?")
        case Detail.OTHER:
            return _("Which event should it swap with?")
        case Detail.OWNER:
            return _("Who should take it?")
        case Detail.TARGET:
            return _("Which one do you mean?")
