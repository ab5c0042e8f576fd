"""The reply composer: words a turn that is only talk, and puts every turn's reply in the log."""

from functools import partial

from app.assistant import streams, talk
from app.assistant.moves import Move, Said, Turn
from app.assistant.traces import Agent
from app.core.i18n import _
from app.language.reading import Act
from app.llm.port import NoAnswer

OPEN_ENDED = (Act.TALK, Act.ASIDE, Act.HOLD)


def deliver(turn: Turn, move: Move) -> Said:
    if any(step.agent is Agent.REPLY_COMPOSER for step in turn.trace.steps):
        return move.write()
    with turn.trace.step(Agent.REPLY_COMPOSER, move.intent or turn.reading.act) as step:
        said = move.write()
        step.output = ", ".join(filter(None, (said.reply.id, said.proposal_id)))
    return said


def chat(turn: Turn, *, has_model: bool = False) -> Move:
    act = turn.reading.act
    with turn.trace.step(Agent.REPLY_COMPOSER, act) as step:
        if turn.connection and act in OPEN_ENDED:
            on_text = partial(streams.publish, turn.run_id)
            history, said = turn.memory.history, turn.message.text
            try:
                text = talk.talk(
                    turn.actor, turn.connection, history, said, on_text, turn.background
                )
            except NoAnswer as failure:
                step.fall_back(failure)
            else:
                step.output = "model_reply"
                return Move(turn.saying(text), by_model=True)
        step.output = "built_in_reply"
    return Move(turn.saying(_built_in(act, has_model=has_model)))


def _built_in(act: Act, *, has_model: bool) -> str:
    able = _(
        "I can add and change tasks, events and plans, look them up, remind you and find time. "
        "Try “hand in the report by Friday, about two hours”."
    )
    match act:
        case Act.GREETING:
            return _("Hello! %(able)s", able=able)
        case Act.THANKS:
            return _("You're welcome.")
        case Act.HELP:
            return able
        case Act.NO:
            return _("All right, I changed nothing.")
        case Act.HOLD:
            return _("I will leave things as they are. Just tell me if you want it done.")
        case _ if has_model:
            return _("The model gave no usable answer just now. %(able)s", able=able)
        case _:
            text = _("Open-ended talk needs a model, which an admin can add in Settings. %(able)s")
            return text % {"able": able}
