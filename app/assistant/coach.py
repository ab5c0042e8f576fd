"""The plan coach: notes what was said about a need, and asks the one thing that matters next."""

from app.assistant import talk
from app.assistant.moves import Move, Turn
from app.assistant.traces import Agent, Step
from app.assistant.workspace import READY, Note, Workspace, question_about
from app.conversations.models import Message
from app.core.i18n import _
from app.language import needs, replies
from app.language.reading import Act, Aspect
from app.llm.port import NoAnswer

MOST_NOTES = 100
LONGEST_NOTE = 300


def coach(turn: Turn) -> Move:
    state = turn.memory.state
    state.asking = None
    if state.workspace and turn.memory.is_launched:
        return _point_to_the_plan(turn, state.workspace)
    is_new = state.workspace is None
    first = turn.memory.quoted or turn.message
    space = state.workspace or Workspace(title=needs.subject(first.text), named_by=first.id)
    state.workspace, noted = space, len(space.notes)
    with turn.trace.step(Agent.PLAN_COACH, f"readiness={space.readiness:.0%}") as step:
        if turn.memory.quoted and (is_new or not space.draws_on(first.id)):
            _note(space, first, _told_by(first, turn))
        _take_notes(space, turn)
        unasked = [aspect for aspect in space.unknown if aspect not in space.asked]
        # However full a first message is, the person has not been heard out yet.
        ready = not is_new and (space.readiness >= READY or not unasked)
        if replies.finds_too_big(turn.message.text) and Aspect.SCOPE not in space.asked:
            unasked, ready = [Aspect.SCOPE], False
        step.output = f"readiness={space.readiness:.0%}"
        if turn.memory.has_draft and len(space.notes) == noted:
            text = _("The draft is above. Say “kick it off” to make a plan of it.")
            return Move(turn.saying(text), ready=True)
        if ready or turn.memory.has_draft:
            return _offer(turn, space)
        aspect = unasked[0] if unasked else Aspect.CONSTRAINT
        space.asked.append(aspect)
        worded = _in_the_models_words(turn, space, aspect, step)
    question = question_about(aspect)
    if is_new:
        question = _("Let's think “%(title)s” through. %(ask)s", title=space.title, ask=question)
    return Move(turn.saying(worded or question), by_model=bool(worded))


def offer(turn: Turn) -> Move:
    """A plan is made only from a draft, and a draft only after an offer."""
    space = turn.memory.state.workspace
    assert space is not None
    with turn.trace.step(Agent.PLAN_COACH, f"readiness={space.readiness:.0%}") as step:
        step.output = "offered"
        space.offered_to = [turn.actor.user_id]
    if replies.kicks_off(turn.message.text):
        text = _("A plan starts from a draft. Shall I write one for “%(title)s”?")
    else:
        text = _("Shall I draft “%(title)s” from what we have, and list what is still open?")
    return Move(turn.saying(text % {"title": space.title}), ready=True)


def point_to_editing(turn: Turn) -> Move:
    with turn.trace.step(Agent.PLAN_COACH, Act.AMEND) as step:
        step.output = "built_in_reply"
    text = _("To change or remove a line, press Edit on the draft's card.")
    return Move(turn.saying(text), ready=True)


def _point_to_the_plan(turn: Turn, space: Workspace) -> Move:
    with turn.trace.step(Agent.PLAN_COACH, turn.reading.act) as step:
        step.output = "built_in_reply"
    text = _("“%(title)s” is already a plan. Ask how it is going, or say who takes which item.")
    return Move(turn.saying(text % {"title": space.title}), must_ask=True)


def _offer(turn: Turn, space: Workspace) -> Move:
    if turn.memory.has_draft:
        text = _("Noted. Shall I add that to the draft of “%(title)s”?")
    elif space.offered:
        text = _("Noted. Shall I write a draft of “%(title)s” now?")
    else:
        text = _("I think “%(title)s” is clear enough. Shall I write it up as a draft?")
    space.offered_to = sorted({*space.offered_to, turn.actor.user_id})
    return Move(turn.saying(text % {"title": space.title}), ready=True)


def _take_notes(space: Workspace, turn: Turn) -> None:
    if turn.reading.act in (Act.YES, Act.NO, Act.VAGUE):
        return
    told = _told_by(turn.message, turn)
    asked = space.asked[-1] if space.asked and turn.memory.is_addressed else None
    if asked in space.unknown and all(aspect is not asked for aspect, _clause in told):
        # An answer rarely repeats the words of its question.
        plain = [clause for aspect, clause in told if aspect in (Aspect.FACT, Aspect.GOAL)]
        if asked is Aspect.DEADLINE:
            plain = [clause for clause in plain if replies.could_say_when(clause)]
        if asked is Aspect.SUCCESS and not plain:
            # A target is worded like a limit or an audience: "不能出错", "给全班用".
            plain = [
                clause
                for aspect, clause in told
                if aspect in (Aspect.CONSTRAINT, Aspect.AUDIENCE)
                and not replies.is_about_resources(clause)
            ]
        told = [(asked, clause) for clause in plain] + [p for p in told if p[1] not in plain]
    _note(space, turn.message, told)


def _told_by(message: Message, turn: Turn) -> list[tuple[Aspect, str]]:
    gists = (
        (aspect, needs.gist(clause)) for aspect, clause in needs.aspects(message.text, turn.now)
    )
    return [
        (aspect, gist)
        for aspect, gist in gists
        if gist and not (replies.tells_nothing(gist) or replies.finds_too_big(gist))
    ]


def _note(space: Workspace, message: Message, told: list[tuple[Aspect, str]]) -> None:
    notes = [Note(aspect=a, text=c[:LONGEST_NOTE], message_id=message.id) for a, c in told]
    space.notes = [*space.notes, *notes][:MOST_NOTES]


def _in_the_models_words(turn: Turn, space: Workspace, aspect: Aspect, step: Step) -> str | None:
    if turn.connection is None:
        return None
    notes = [note.text for note in space.notes]
    try:
        return talk.next_question(
            turn.actor, turn.connection, notes, aspect, turn.memory.history, turn.background
        )
    except NoAnswer as failure:
        step.fall_back(failure)
        return None
