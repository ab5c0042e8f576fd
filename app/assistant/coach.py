"""The plan coach: keeps the notes about a need, and asks the one thing that matters next."""

from dataclasses import replace

from app.agenda.wording import listed
from app.assistant import drafts, turns
from app.assistant.models import Mode
from app.assistant.moves import Move, Turn
from app.assistant.traces import Agent
from app.assistant.workspace import (
    LONGEST_NOTE,
    MOST_NOTES,
    READY,
    Note,
    Workspace,
    question_about,
)
from app.core.i18n import _
from app.core.text import clip_line
from app.language.answer import Answer, Aspect, NewNote, Notes
from app.tasks import work

LONGEST_TITLE = 80


def take_notes(turn: Turn, answer: Answer, *, by_model: bool) -> Move:
    memory, notes = turn.memory, answer.notes or Notes()
    known = memory.need.state.workspace
    is_new = known is None or notes.new_need not in ("", known.title)
    space = memory.start_need(_begun(turn, notes)) if is_new else memory.join_need()
    assert space is not None
    draft = memory.matter.draft
    with turn.trace.step(Agent.PLAN_COACH, f"readiness={space.readiness:.0%}") as step:
        if draft and drafts.is_launched(draft):
            step.output = "built_in_reply"
            text = _(
                "“%(title)s” is already a plan. Ask how it is going, or say who takes which item."
            )
            return Move(text % {"title": space.title}, Mode.CLARIFY)
        dropped = [note for note in space.notes if note.key in notes.remove]
        added = _note(turn, space, notes)
        step.output = f"readiness={space.readiness:.0%}"
    if draft:
        move = _after_draft(turn, space, has_more=added)
        move = replace(move, write=lambda: drafts.drop_lines(draft, notes.remove))
    elif answer.changes:
        move = Move(_("Noted."), Mode.PLAN)
    # However full a first message is, the person has not been heard out yet.
    elif not is_new and _is_ready(space, notes, asks=by_model and bool(answer.question)):
        move = offer(turn, space)
    else:
        move = _ask(turn, space, answer, is_new=is_new)
    if dropped and not added:
        lead = _("Dropped: %(notes)s.", notes=listed([note.text for note in dropped]))
        move = replace(move, text=f"{lead}\n\n{move.text}")
    return move


def offer(turn: Turn, space: Workspace, question: str = "") -> Move:
    """A plan is made only from a draft, and a draft only after an offer and a yes."""
    if not question and space.offered:
        question = _("Noted. Shall I write a draft of “%(title)s” now?")
    question = question or _("I think “%(title)s” is clear enough. Shall I write it up as a draft?")
    space.offered_to = sorted({*space.offered_to, turn.actor.user_id})
    space.is_shelved, turn.memory.leaves.asked = False, True
    return Move(question % {"title": space.title}, Mode.DRAFT_READY)


def let_go(turn: Turn) -> None:
    """A no to the offer leaves the need open; a no to the coach shelves it."""
    matter = turn.memory.matter
    if space := matter.state.workspace:
        space.is_shelved = not (space.offered or matter.draft)
        space.offered_to = []


def _begun(turn: Turn, notes: Notes) -> Workspace:
    source = turn.memory.quoted or turn.message
    title = clip_line(notes.new_need, LONGEST_TITLE) or turns.title_from(source.text)
    return Workspace(title=title, named_by=source.id)


def _note(turn: Turn, space: Workspace, notes: Notes) -> bool:
    """Whether anything was new. Saying a thing again changes its note, and makes no second one."""
    kept = {(n.aspect, n.text): n for n in space.notes if n.key not in notes.remove}
    before = list(kept.values())
    for note in (_as_note(turn, told) for told in notes.add if told.text):
        earlier = kept.get((note.aspect, note.text))
        renewed = earlier and earlier.model_copy(update={"owner": note.owner or earlier.owner})
        kept[note.aspect, note.text] = renewed or note
    space.notes, space.is_shelved = list(kept.values())[:MOST_NOTES], False
    return space.notes != before


def _as_note(turn: Turn, told: NewNote) -> Note:
    quoted, text = turn.memory.quoted, clip_line(told.text, LONGEST_NOTE)
    is_quoted = quoted and text in quoted.text and text not in turn.message.text
    return Note(
        aspect=told.aspect,
        text=_in_full(turn, text) if told.aspect is Aspect.OWNER else text,
        owner=_in_full(turn, told.owner),
        message_id=quoted.id if quoted and is_quoted else turn.message.id,
    )


def _in_full(turn: Turn, name: str) -> str:
    member = work.member_called(turn.actor, turn.conversation.project_id, name)
    return member.display_name if member else clip_line(name, LONGEST_TITLE)


def _is_ready(space: Workspace, notes: Notes, *, asks: bool) -> bool:
    if notes.ready and (space.about(Aspect.SCOPE) or space.readiness >= READY / 2):
        return True
    is_all_asked = set(space.unknown) <= set(space.asked)
    return not asks and (space.offered or space.readiness >= READY or is_all_asked)


def _ask(turn: Turn, space: Workspace, answer: Answer, *, is_new: bool) -> Move:
    question = answer.question
    if not question:
        unasked = [aspect for aspect in space.unknown if aspect not in space.asked]
        space.asked.append(unasked[0] if unasked else Aspect.CONSTRAINT)
        question = question_about(space.asked[-1])
    if is_new and not answer.reply:
        question = _("Let's think “%(title)s” through. %(ask)s", title=space.title, ask=question)
    space.offered_to, turn.memory.leaves.asked = [], True
    return Move(question, Mode.PLAN)


def _after_draft(turn: Turn, space: Workspace, *, has_more: bool) -> Move:
    if has_more:
        return offer(turn, space, _("Noted. Shall I add that to the draft of “%(title)s”?"))
    return Move(_("The draft is above. Say “kick it off” to make a plan of it."), Mode.DRAFT_READY)
