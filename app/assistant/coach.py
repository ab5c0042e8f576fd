"""The plan coach: notes what was said about a need, and asks the one thing that matters next."""

from app.assistant import executor, talk
from app.assistant.moves import Move, Turn
from app.assistant.orders import Order
from app.assistant.traces import Agent, Step
from app.assistant.workspace import READY, Note, Workspace, question_about
from app.core.i18n import _
from app.language import needs, replies, times
from app.language.reading import Act, Aspect, Item, Reading, Verb
from app.llm.port import NoAnswer

MOST_NOTES = 100
LONGEST_NOTE = 300


def coach(turn: Turn) -> Move:
    state = turn.memory.state
    state.asking = None
    is_new = state.workspace is None
    space = state.workspace = state.workspace or Workspace(title=needs.subject(turn.message.text))
    with turn.trace.step(Agent.PLAN_COACH, f"readiness {space.readiness}") as step:
        _take_notes(space, turn)
        unasked = [aspect for aspect in space.unknown if aspect not in space.asked]
        # However full a first message is, the person has not been heard out yet.
        ready = not is_new and (space.readiness >= READY or not unasked)
        step.output = f"readiness {space.readiness}"
        if ready:
            text = _("I think “%(title)s” is clear enough. Shall I make a plan of it?")
            if space.offered:
                text = _("Noted. Shall I make a plan of “%(title)s” now?")
            space.offered = True
            return Move(turn.saying(text % {"title": space.title}), ready=True)
        aspect = unasked[0] if unasked else Aspect.CONSTRAINT
        space.asked.append(aspect)
        worded = _in_the_models_words(turn, space, aspect, step)
    question = question_about(aspect)
    if is_new:
        question = _("Let's think “%(title)s” through. %(ask)s", title=space.title, ask=question)
    return Move(turn.saying(worded or question), by_model=bool(worded))


def accept_offer(turn: Turn) -> Move:
    """A yes turns the workspace into an ordinary proposal for a plan."""
    space = turn.memory.state.workspace
    assert space is not None
    space.offered = False
    due = [
        w for note in space.about(Aspect.DEADLINE) for w in times.scan(note.text, turn.now).times
    ]
    said = Reading(
        act=Act.COMMAND,
        title=space.title,
        when=due[-1] if due else None,
        items=tuple(
            Item(title=title)
            for note in space.about(Aspect.SCOPE)
            for title in replies.things_to_do(note.text)
        ),
    )
    sources = list(dict.fromkeys(note.message_id for note in space.notes))
    return executor.propose(turn, Order(verb=Verb.CREATE_PLAN, said=said, message_ids=sources))


def _take_notes(space: Workspace, turn: Turn) -> None:
    if turn.reading.act in (Act.YES, Act.NO, Act.VAGUE):
        return
    told = needs.aspects(turn.message.text, turn.now)
    asked = space.asked[-1] if space.asked else None
    if asked in space.unknown and all(aspect is not asked for aspect, _clause in told):
        # An answer rarely repeats the words of its question.
        plain = [clause for aspect, clause in told if aspect in (Aspect.FACT, Aspect.GOAL)]
        told = [(asked, clause) for clause in plain] + [p for p in told if p[1] not in plain]
    notes = [Note(aspect=a, text=c[:LONGEST_NOTE], message_id=turn.message.id) for a, c in told]
    space.notes = [*space.notes, *notes][:MOST_NOTES]


def _in_the_models_words(turn: Turn, space: Workspace, aspect: Aspect, step: Step) -> str | None:
    if turn.connection is None:
        return None
    notes = [note.text for note in space.notes]
    try:
        return talk.next_question(turn.actor, turn.connection, notes, aspect, turn.memory.history)
    except NoAnswer as failure:
        step.fall_back(failure)
        return None
