"""The draft synthesizer: after a yes, it writes the workspace up as a draft."""

from datetime import datetime
from functools import partial

from pydantic import BaseModel

from app.assistant import drafts
from app.assistant.drafts import LONGEST_LINE, Content, Line, Part
from app.assistant.models import Draft
from app.assistant.moves import Move, Said, Turn
from app.assistant.traces import Agent, Step
from app.assistant.workspace import Note, Workspace
from app.conversations import cards, log
from app.core.db import db, insert
from app.core.i18n import _
from app.core.ids import new_id
from app.language import replies, times
from app.language.reading import Aspect
from app.llm import port
from app.llm.port import NoAnswer

WRITE_DRAFT = "write_draft"
_PARTS = {
    Aspect.SCOPE: Part.SCOPE,
    Aspect.CONSTRAINT: Part.CONSTRAINTS,
    Aspect.DEADLINE: Part.CONSTRAINTS,
    Aspect.OPTION: Part.QUESTIONS,
}


class Wording(BaseModel):
    lines: list[Line]


def write_up(turn: Turn) -> Move:
    """A draft that exists only gains what was said since, so that edits stay."""
    space, topic = turn.memory.state.workspace, turn.memory.topic
    assert space is not None
    assert topic is not None
    space.offered_to = []
    draft = db.session.get(Draft, topic.draft_id) if topic.draft_id else None
    before = drafts.content_of(draft) if draft else Content(title=space.title, lines=[])
    notes = [note for note in space.notes if note.message_id not in before.covers]
    with turn.trace.step(Agent.DRAFT_SYNTHESIZER, f"notes={len(notes)}") as step:
        ruled = _lines(notes, turn.now)
        worded = _in_the_models_words(turn, ruled, step)
        content = _merged(before, worded or ruled, space)
        step.output = f"lines={len(content.lines)}"

    def write() -> Said:
        row = draft or _new(turn)
        drafts.store(row, content)
        cards.refresh(row.id, answered=True)
        topic.draft_id = row.id
        text = _("Here is the draft. Edit it if you like, and say “kick it off” when it is right.")
        reply = log.say(turn.conversation, text)
        waits_for = turn.actor.user_id
        cards.show(turn.conversation, drafts.CARD, row.id, content.text, waits_for=waits_for)
        return Said(reply)

    return Move(write, intent=WRITE_DRAFT, ready=True, by_model=bool(worded))


def _new(turn: Turn) -> Draft:
    draft = Draft(
        id=new_id("drf"),
        workspace_id=turn.conversation.workspace_id,
        space_id=turn.conversation.space_id,
        conversation_id=turn.conversation.id,
        user_id=turn.actor.user_id,
        content={},
    )
    insert(draft)
    return draft


def _merged(before: Content, lines: list[Line], space: Workspace) -> Content:
    kept = [line for line in before.lines if line.part is not Part.QUESTIONS or line.message_ids]
    unknown = [Line(part=Part.QUESTIONS, text=question) for question in space.open_questions]
    covers = list(dict.fromkeys(note.message_id for note in space.notes))
    return Content(title=before.title, lines=[*kept, *lines, *unknown], covers=covers)


def _lines(notes: list[Note], now: datetime) -> list[Line]:
    """A clause is listed once. If it also gives the deadline, the constraints get its time."""
    told = {note.text: note for note in notes if note.aspect is not Aspect.DEADLINE}
    dated = {note.text for note in notes if note.aspect is Aspect.DEADLINE}
    # The time in a measure, "三天内到账", is taken for the deadline only if there is no other.
    measures = {note.text for note in notes if note.aspect is Aspect.SUCCESS}
    due = dated - measures or dated
    lines = []
    for note in notes:
        if note.aspect is not Aspect.DEADLINE or note.text not in told:
            lines += _lines_from(note)
        elif note.text in due and _lines_from(told[note.text])[0].part is not Part.CONSTRAINTS:
            for when in times.scan(note.text, now).times[-1:]:
                text = _("Deadline: %(when)s", when=when.text)
                lines.append(Line(part=Part.CONSTRAINTS, text=text, message_ids=[note.message_id]))
    return list({(line.part, line.text): line for line in lines}.values())


def _lines_from(note: Note) -> list[Line]:
    part, texts = _PARTS.get(note.aspect, Part.GOAL), [note.text]
    if part is Part.SCOPE:
        work = replies.things_to_do(note.text)
        part, texts = (part, work) if work else (Part.CONSTRAINTS, texts)
    return [Line(part=part, text=t[:LONGEST_LINE], message_ids=[note.message_id]) for t in texts]


def _in_the_models_words(turn: Turn, ruled: list[Line], step: Step) -> list[Line] | None:
    if turn.connection is None or not ruled:
        return None
    check = partial(_check, ruled)
    try:
        return port.ask(
            turn.actor, turn.connection, "coach", "draft", Wording, check=check, lines=ruled
        ).lines
    except NoAnswer as failure:
        step.fall_back(failure)
        return None


def _check(ruled: list[Line], answer: Wording) -> None:
    given = {source for line in ruled for source in line.message_ids}
    if {source for line in answer.lines for source in line.message_ids} != given:
        raise ValueError("cite every given message id, and no other")
    if len(answer.lines) > 2 * len(ruled):
        raise ValueError("there are too many lines: add nothing of your own")
    for line in answer.lines:
        if not line.message_ids or "\n" in line.text or not 0 < len(line.text) <= LONGEST_LINE:
            raise ValueError("each line is one short line of text, with its message_ids")
