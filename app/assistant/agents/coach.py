"""The agents of a need: the coach takes notes, the synthesizer drafts, the recommender ranks."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from app.agenda.profile import section_of
from app.agenda.wording import listed
from app.assistant import drafts, turns
from app.assistant.drafts import (
    LONGEST_LINE,
    LONGEST_NOTE,
    MOST_NOTES,
    READY,
    DraftContent,
    DraftLine,
    DraftPart,
    NeedNotes,
    Note,
    question_about,
)
from app.assistant.models import Draft, Mode
from app.assistant.moves import Action, Move, NoArgs, Turn
from app.assistant.traces import Agent
from app.conversations import cards
from app.core import clock
from app.core.db import db, insert
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Deadline, Key, Shape, Title
from app.core.text import clip_line
from app.language.answer import Answer, Aspect, NewNote, Notes
from app.language.scene import Scene
from app.proposals import offers
from app.proposals.commands import Example
from app.tasks import ownership, records
from app.tasks.fields import whole_effort
from app.tasks.items import recommendation
from app.tasks.plans.commands import CREATE_PLAN, MAX_ITEMS

LONGEST_TITLE = 80


def take_notes(turn: Turn, answer: Answer, *, by_model: bool) -> Move:
    memory, notes = turn.memory, answer.notes or Notes()
    known = memory.need.state.workspace
    is_new = known is None or notes.new_need not in ("", known.title)
    need = memory.start_need(_new_need(turn, notes)) if is_new else memory.join_need()
    assert need is not None
    draft = memory.matter.draft
    with turn.trace.step(Agent.PLAN_COACH, f"readiness={need.readiness:.0%}") as step:
        if draft and drafts.is_launched(draft):
            step.output = "built_in_reply"
            text = _(
                "“%(title)s” is already a plan. Ask how it is going, or say who takes which item."
            )
            return Move(text % {"title": need.title}, Mode.CLARIFY)
        dropped = [note for note in need.notes if note.key in notes.remove]
        added = _add_notes(turn, need, notes)
        step.output = f"readiness={need.readiness:.0%}"
    if draft:
        move = _after_draft(turn, need, has_more=added)
        move = replace(move, write=lambda: drafts.drop_lines(draft, notes.remove))
    elif answer.changes:
        move = Move(_("Noted."), Mode.PLAN)
    # A first message always gets a question, however much it says.
    elif not is_new and _is_ready(need, notes, asks=by_model and bool(answer.question)):
        move = offer(turn, need)
    else:
        move = _ask(turn, need, answer, is_new=is_new)
    if dropped and not added:
        lead = _("Dropped: %(notes)s.", notes=listed([note.text for note in dropped]))
        move = replace(move, text=f"{lead}\n\n{move.text}")
    return move


def offer(turn: Turn, need: NeedNotes, question: str = "") -> Move:
    """A plan is made only from a draft, and a draft only after an offer and a yes."""
    if not question and need.offered:
        question = _("Noted. Shall I write a draft of “%(title)s” now?")
    question = question or _("I think “%(title)s” is clear enough. Shall I write it up as a draft?")
    need.offered_to = sorted({*need.offered_to, turn.actor.user_id})
    need.is_shelved, turn.memory.leaves.asked = False, True
    return Move(question % {"title": need.title}, Mode.DRAFT_READY)


def decline(turn: Turn) -> None:
    """A no to the offer leaves the need open; a no to the coach shelves it."""
    matter = turn.memory.matter
    if need := matter.state.workspace:
        need.is_shelved = not (need.offered or matter.draft)
        need.offered_to = []


def _new_need(turn: Turn, notes: Notes) -> NeedNotes:
    source = turn.memory.quoted or turn.message
    title = clip_line(notes.new_need, LONGEST_TITLE) or turns.title_from(source.text)
    return NeedNotes(title=title, named_by=source.id)


def _add_notes(turn: Turn, need: NeedNotes, notes: Notes) -> bool:
    """Whether anything was new. Saying a thing again changes its note, and makes no second one."""
    kept = {(n.aspect, n.text): n for n in need.notes if n.key not in notes.remove}
    before = list(kept.values())
    for note in (_as_note(turn, told) for told in notes.add if told.text):
        earlier = kept.get((note.aspect, note.text))
        renewed = earlier and earlier.model_copy(update={"owner": note.owner or earlier.owner})
        kept[note.aspect, note.text] = renewed or note
    need.notes, need.is_shelved = list(kept.values())[:MOST_NOTES], False
    return need.notes != before


def _as_note(turn: Turn, told: NewNote) -> Note:
    quoted, text = turn.memory.quoted, clip_line(told.text, LONGEST_NOTE)
    is_quoted = quoted and text in quoted.text and text not in turn.message.text
    return Note(
        aspect=told.aspect,
        text=_member_name(turn, text) if told.aspect is Aspect.OWNER else text,
        owner=_member_name(turn, told.owner),
        message_id=quoted.id if quoted and is_quoted else turn.message.id,
    )


def _member_name(turn: Turn, name: str) -> str:
    member = ownership.member_named(turn.actor, turn.conversation.project_id, name)
    return member.display_name if member else clip_line(name, LONGEST_TITLE)


def _is_ready(need: NeedNotes, notes: Notes, *, asks: bool) -> bool:
    if notes.ready and (need.about(Aspect.SCOPE) or need.readiness >= READY / 2):
        return True
    is_all_asked = set(need.unknown) <= set(need.asked)
    return not asks and (need.offered or need.readiness >= READY or is_all_asked)


def _ask(turn: Turn, need: NeedNotes, answer: Answer, *, is_new: bool) -> Move:
    question = answer.question
    if not question:
        unasked = [aspect for aspect in need.unknown if aspect not in need.asked]
        need.asked.append(unasked[0] if unasked else Aspect.CONSTRAINT)
        question = question_about(need.asked[-1])
    if is_new and not answer.reply:
        question = _("Let's think “%(title)s” through. %(ask)s", title=need.title, ask=question)
    need.offered_to, turn.memory.leaves.asked = [], True
    return Move(question, Mode.PLAN)


def _after_draft(turn: Turn, need: NeedNotes, *, has_more: bool) -> Move:
    if has_more:
        return offer(turn, need, _("Noted. Shall I add that to the draft of “%(title)s”?"))
    return Move(_("The draft is above. Say “kick it off” to make a plan of it."), Mode.DRAFT_READY)


class DraftItem(Shape):
    title: Title
    owner: str | None = None
    estimated_sections: Annotated[int, BeforeValidator(whole_effort)] = 1
    deadline_at: Annotated[Deadline | None, Blank] = None
    note_id: Key | None = None
    """What was said about it. An item without one is the model's own suggestion."""


class DraftItems(Shape):
    items: list[DraftItem] = Field([], max_length=MAX_ITEMS)


class WriteDraft(Action[DraftItems]):
    name = "write_draft"
    description = (
        "Write the need up, once they ask or agree. items: all its work, in order, as concrete "
        "steps. Give note_id for work that was said; one without is shown as your suggestion. "
        "Name only owners who were named."
    )
    examples = (
        Example(
            "Yes, draft it",
            {
                "items": [
                    {
                        "title": "Build the form",
                        "owner": "Ann",
                        "estimated_sections": 3,
                        "deadline_at": "2030-05-06",
                        "note_id": "n2",
                    }
                ]
            },
        ),
    )
    args_type = DraftItems
    group = "draft"
    kicks_off: ClassVar[bool] = False

    @property
    def label(self) -> str:
        return _("Writing a draft")

    def suits(self, scene: Scene) -> bool:
        return scene.need is not None and not scene.need.has_plan

    def run(self, turn: Turn, args: DraftItems) -> Move:
        need, matter = _need_in_hand(turn), turn.memory.matter
        if matter.draft is None and turn.actor.user_id not in need.offered_to:
            ask = _("Shall I draft “%(title)s” from what we have, and list what is still open?")
            return _offer(turn, need, ask)
        need.offered_to, need.is_shelved = [], False
        before = drafts.content_of(matter.draft) if matter.draft else DraftContent(title=need.title)
        with turn.trace.step(Agent.DRAFT_SYNTHESIZER, f"notes={len(need.notes)}") as step:
            content = _draft_content(before, need, args.items, section_of(turn.person))
            step.output = f"lines={len(content.lines)}"

        def write() -> str | None:
            topic = matter.topic
            assert topic is not None
            draft = (
                db.session.get_one(Draft, topic.draft_id) if topic.draft_id else _new_draft(turn)
            )
            drafts.store(draft, content)
            cards.refresh(draft.id, answered=True)
            topic.draft_id, user_id = draft.id, turn.actor.user_id
            cards.show(turn.conversation, drafts.CARD, draft.id, content.text, waits_for=user_id)
            return drafts.kick_off(turn.actor, draft.id).id if self.kicks_off else None

        if self.kicks_off:
            return Move(_plan_question(turn, content), Mode.EXECUTE, CREATE_PLAN.name, write)
        text = _("Here is the draft. Edit it if you like, and say “kick it off” when it is right.")
        return Move(text, Mode.DRAFT_READY, self.name, write)


class WriteAndKickOff(WriteDraft):
    """For a message that asks for the draft and the kick-off. The plan still needs a yes."""

    kicks_off = makes_a_card = True


class KickOff(Action[NoArgs]):
    name = "kick_off"
    description = "Offer the draft as a plan with work items."
    args_type = NoArgs
    makes_a_card = True
    group = WriteDraft.group

    @property
    def label(self) -> str:
        return _("Kick it off")

    def suits(self, scene: Scene) -> bool:
        return WRITE_DRAFT.suits(scene)

    def run(self, turn: Turn, args: NoArgs) -> Move:
        need, draft = _need_in_hand(turn), turn.memory.matter.draft
        if draft is None:
            ask = _("A plan starts from a draft. Shall I write one for “%(title)s”?")
            return _offer(turn, need, ask)
        text = _plan_question(turn, drafts.content_of(draft))
        return Move(
            text, Mode.EXECUTE, CREATE_PLAN.name, lambda: drafts.kick_off(turn.actor, draft.id).id
        )


class DiscardDraft(Action[NoArgs]):
    name = "discard_draft"
    description = "The draft is not wanted."
    args_type = NoArgs
    group = WriteDraft.group

    @property
    def label(self) -> str:
        return _("Discard the draft")

    def suits(self, scene: Scene) -> bool:
        return WRITE_DRAFT.suits(scene) and scene.need is not None and scene.need.draft is not None

    def run(self, turn: Turn, args: NoArgs) -> Move:
        need, draft = _need_in_hand(turn), turn.memory.matter.draft
        need.offered_to, need.is_shelved = [], True
        if draft is None:
            return Move(_("All right, I changed nothing."))
        with turn.trace.step(Agent.DRAFT_SYNTHESIZER, draft.id) as step:
            step.output = self.name
        text = _("I have discarded the draft of “%(title)s”. Its card can bring it back.")
        return Move(
            text % {"title": need.title},
            intent=self.name,
            write=lambda: drafts.set_discarded(turn.actor, draft.id, discarded=True),
        )


WRITE_DRAFT, KICK_OFF, DISCARD_DRAFT = WriteDraft(), KickOff(), DiscardDraft()
WRITE_AND_KICK_OFF = WriteAndKickOff()


def _plan_question(turn: Turn, content: DraftContent) -> str:
    draft = turn.memory.matter.draft
    with turn.trace.step(Agent.EXECUTOR, draft.id if draft else CREATE_PLAN.name) as step:
        written = draft.created_at if draft else clock.now()
        plan = drafts.plan_of(turn.actor, content, turn.conversation.project_id, written)
        text = offers.vet(turn.actor, turn.conversation, CREATE_PLAN.name, plan).question
        step.output = "proposed"
    return text


def _need_in_hand(turn: Turn) -> NeedNotes:
    need = turn.memory.join_need()
    if need is None:
        raise BadInput(_("Tell me about the need first: what would you like to get done?"))
    if (draft := turn.memory.matter.draft) and drafts.is_launched(draft):
        raise drafts.already_launched()
    return need


def _offer(turn: Turn, need: NeedNotes, question: str) -> Move:
    with turn.trace.step(Agent.PLAN_COACH, f"readiness={need.readiness:.0%}") as step:
        step.output = "offered"
    return offer(turn, need, question)


def _new_draft(turn: Turn) -> Draft:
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


def _draft_content(
    before: DraftContent, need: NeedNotes, items: list[DraftItem], section: timedelta
) -> DraftContent:
    """An existing draft keeps its lines, and so its edits, and gains what was said since."""
    # A note that was typed in beside an existing draft went into it at once.
    covered = {*before.covers, ""} if before.lines else set()
    new = [note for note in need.notes if note.message_id not in covered]
    kept = [
        line for line in before.lines if line.part is not DraftPart.QUESTIONS or line.message_ids
    ]
    lines = [*kept, *drafts.lines_from(new)]
    notes = {note.key: note for note in need.notes}
    if items:
        work = [_item_line(item, notes.get(item.note_id or ""), section) for item in items]
        # Work that was asked for is never dropped because a model forgot it.
        reworded = {item.note_id for item in items}
        forgotten = (one for one in lines if not (one.is_suggested or one.note in reworded))
        rest = (one for one in lines if one.part is not DraftPart.SCOPE)
        lines = [*work, *(one for one in forgotten if one.part is DraftPart.SCOPE), *rest]
    for line in lines:
        if line.part is DraftPart.SCOPE:
            said = notes[line.note].owner if line.note in notes else ""
            line.owner = said or line.owner or need.owner
    unknown = [
        DraftLine(part=DraftPart.QUESTIONS, text=question) for question in need.open_questions
    ]
    distinct: dict[tuple[DraftPart, str], DraftLine] = {}
    for line in (*lines, *unknown):
        distinct.setdefault((line.part, line.text), line)
    covers = list(dict.fromkeys(note.message_id for note in need.notes if note.message_id))
    return DraftContent(title=before.title, lines=list(distinct.values()), covers=covers)


def _item_line(item: DraftItem, note: Note | None, section: timedelta) -> DraftLine:
    return DraftLine(
        part=DraftPart.SCOPE,
        text=clip_line(item.title, LONGEST_LINE),
        message_ids=[note.message_id] if note and note.message_id else [],
        note=note.key if note else "",
        owner=item.owner or "",
        sections=item.estimated_sections,
        section=section,
        deadline=item.deadline_at,
        is_suggested=note is None,
    )


class WhichWork(Shape):
    task_id: Key | None = None
    note_id: Key | None = None


class RecommendOwner(Action[WhichWork]):
    name = "recommend_owner"
    description = "Rank members for a task, a note's piece of work, or else the whole need."
    args_type = WhichWork

    @property
    def label(self) -> str:
        return _("Recommending an owner")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.members or scene.need)

    def run(self, turn: Turn, args: WhichWork) -> Move:
        memory = turn.memory
        need = None if args.task_id else memory.join_need()
        words = [message.text for message in (turn.message, memory.quoted) if message]
        task = records.get(turn.actor, args.task_id) if args.task_id else None
        due = task.deadline_at if task else None
        if task:
            words.append(task.title)
        elif need:
            work = need.about(Aspect.SCOPE)
            # Having done the need's other items says nothing about who suits the one named.
            named = [one for one in work if one.key == args.note_id or one.text in words[0]]
            whole = [need.title, *(one.text for one in [*need.about(Aspect.GOAL), *work])]
            words += [one.text for one in named] or whole
            due = drafts.last_date([one.text for one in need.about(Aspect.DEADLINE)], turn.now)
        with turn.trace.step(Agent.ASSIGNEE_RECOMMENDER, f"notes={len(words)}") as step:
            ranking = recommendation.rank(turn.actor, " ".join(words), due, task)
            best = ranking.people[: recommendation.MOST_SHOWN]
            step.output = " ".join([f"people={len(best)}", *(person.user_id for person in best)])
        if need:
            need.recommended_assignees = [person.name for person in best]
        memory.leaves.people = tuple(person.user_id for person in best)
        memory.leaves.focus = (args.task_id,) if args.task_id else ()
        return Move(ranking.text, Mode.PLAN, "recommend_assignee")


RECOMMEND_OWNER = RecommendOwner()
