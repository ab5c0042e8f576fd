"""The draft synthesizer: after a yes it writes the workspace up, to be kicked off or discarded."""

from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from app.agenda.profile import section_of
from app.assistant import coach, drafts
from app.assistant.drafts import LONGEST_LINE, Content, Line, Part
from app.assistant.models import Draft, Mode
from app.assistant.moves import Action, Move, Nothing, Turn
from app.assistant.traces import Agent
from app.assistant.workspace import Note, Workspace
from app.conversations import cards
from app.core import clock
from app.core.db import db, insert
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Deadline, Key, Shape, Title
from app.core.text import clip_line
from app.language.scene import Scene
from app.proposals import offers
from app.proposals.commands import Example
from app.tasks.fields import whole_effort
from app.tasks.plans.commands import CREATE_PLAN, MAX_ITEMS


class Item(Shape):
    title: Title
    owner: str | None = None
    estimated_sections: Annotated[int, BeforeValidator(whole_effort)] = 1
    deadline_at: Annotated[Deadline | None, Blank] = None
    note_id: Key | None = None
    """What was said about it. An item without one is the model's own suggestion."""


class Items(Shape):
    items: list[Item] = Field([], max_length=MAX_ITEMS)


class WriteDraft(Action[Items]):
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
    args_type = Items
    group = "draft"
    kicks_off: ClassVar[bool] = False

    @property
    def label(self) -> str:
        return _("Writing a draft")

    def suits(self, scene: Scene) -> bool:
        return scene.need is not None and not scene.need.has_plan

    def run(self, turn: Turn, args: Items) -> Move:
        space, matter = _need_in_hand(turn), turn.memory.matter
        if matter.draft is None and turn.actor.user_id not in space.offered_to:
            ask = _("Shall I draft “%(title)s” from what we have, and list what is still open?")
            return _offer(turn, space, ask)
        space.offered_to, space.is_shelved = [], False
        before = drafts.content_of(matter.draft) if matter.draft else Content(title=space.title)
        with turn.trace.step(Agent.DRAFT_SYNTHESIZER, f"notes={len(space.notes)}") as step:
            content = _written(before, space, args.items, section_of(turn.person))
            step.output = f"lines={len(content.lines)}"

        def write() -> str | None:
            topic = matter.topic
            assert topic is not None
            draft = db.session.get_one(Draft, topic.draft_id) if topic.draft_id else _new(turn)
            drafts.store(draft, content)
            cards.refresh(draft.id, answered=True)
            topic.draft_id, user_id = draft.id, turn.actor.user_id
            cards.show(turn.conversation, drafts.CARD, draft.id, content.text, waits_for=user_id)
            return drafts.kick_off(turn.actor, draft.id).id if self.kicks_off else None

        if self.kicks_off:
            return Move(_vetted(turn, content), Mode.EXECUTE, CREATE_PLAN.name, write)
        text = _("Here is the draft. Edit it if you like, and say “kick it off” when it is right.")
        return Move(text, Mode.DRAFT_READY, self.name, write)


class WriteAndKickOff(WriteDraft):
    """Stands in for the two when one answer has both. The plan still waits for its own yes."""

    kicks_off = makes_a_card = True


class KickOff(Action[Nothing]):
    name = "kick_off"
    description = "Offer the draft as a plan with work items."
    args_type = Nothing
    makes_a_card = True
    group = WriteDraft.group

    @property
    def label(self) -> str:
        return _("Kick it off")

    def suits(self, scene: Scene) -> bool:
        return WRITE_DRAFT.suits(scene)

    def run(self, turn: Turn, args: Nothing) -> Move:
        space, draft = _need_in_hand(turn), turn.memory.matter.draft
        if draft is None:
            ask = _("A plan starts from a draft. Shall I write one for “%(title)s”?")
            return _offer(turn, space, ask)
        text = _vetted(turn, drafts.content_of(draft))
        return Move(
            text, Mode.EXECUTE, CREATE_PLAN.name, lambda: drafts.kick_off(turn.actor, draft.id).id
        )


class DiscardDraft(Action[Nothing]):
    name = "discard_draft"
    description = "The draft is not wanted."
    args_type = Nothing
    group = WriteDraft.group

    @property
    def label(self) -> str:
        return _("Discard the draft")

    def suits(self, scene: Scene) -> bool:
        return WRITE_DRAFT.suits(scene) and scene.need is not None and scene.need.draft is not None

    def run(self, turn: Turn, args: Nothing) -> Move:
        space, draft = _need_in_hand(turn), turn.memory.matter.draft
        space.offered_to, space.is_shelved = [], True
        if draft is None:
            return Move(_("All right, I changed nothing."))
        with turn.trace.step(Agent.DRAFT_SYNTHESIZER, draft.id) as step:
            step.output = self.name
        text = _("I have discarded the draft of “%(title)s”. Its card can bring it back.")
        return Move(
            text % {"title": space.title},
            intent=self.name,
            write=lambda: drafts.set_discarded(turn.actor, draft.id, discarded=True),
        )


WRITE_DRAFT, KICK_OFF, DISCARD_DRAFT = WriteDraft(), KickOff(), DiscardDraft()
WRITE_AND_KICK_OFF = WriteAndKickOff()


def _vetted(turn: Turn, content: Content) -> str:
    """The question on the plan's card."""
    draft = turn.memory.matter.draft
    with turn.trace.step(Agent.EXECUTOR, draft.id if draft else CREATE_PLAN.name) as step:
        written = draft.created_at if draft else clock.now()
        plan = drafts.plan_of(turn.actor, content, turn.conversation.project_id, written)
        text = offers.vet(turn.actor, turn.conversation, CREATE_PLAN.name, plan).question
        step.output = "proposed"
    return text


def _need_in_hand(turn: Turn) -> Workspace:
    space = turn.memory.join_need()
    if space is None:
        raise BadInput(_("Tell me about the need first: what would you like to get done?"))
    if (draft := turn.memory.matter.draft) and drafts.is_launched(draft):
        raise drafts.already_launched()
    return space


def _offer(turn: Turn, space: Workspace, question: str) -> Move:
    with turn.trace.step(Agent.PLAN_COACH, f"readiness={space.readiness:.0%}") as step:
        step.output = "offered"
    return coach.offer(turn, space, question)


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


def _written(before: Content, space: Workspace, items: list[Item], section: timedelta) -> Content:
    """A draft that exists only gains what was said since, so that edits stay."""
    # A note that was typed in beside an existing draft went into it at once.
    covered = {*before.covers, ""} if before.lines else set()
    new = [note for note in space.notes if note.message_id not in covered]
    kept = [line for line in before.lines if line.part is not Part.QUESTIONS or line.message_ids]
    lines = [*kept, *drafts.lines_from(new)]
    notes = {note.key: note for note in space.notes}
    if items:
        work = [_item_line(item, notes.get(item.note_id or ""), section) for item in items]
        # Work that was asked for is never dropped because a model forgot it.
        reworded = {item.note_id for item in items}
        forgotten = (one for one in lines if not (one.is_suggested or one.note in reworded))
        rest = (one for one in lines if one.part is not Part.SCOPE)
        lines = [*work, *(one for one in forgotten if one.part is Part.SCOPE), *rest]
    for line in lines:
        if line.part is Part.SCOPE:
            said = notes[line.note].owner if line.note in notes else ""
            line.owner = said or line.owner or space.owner
    unknown = [Line(part=Part.QUESTIONS, text=question) for question in space.open_questions]
    distinct: dict[tuple[Part, str], Line] = {}
    for line in (*lines, *unknown):
        distinct.setdefault((line.part, line.text), line)
    covers = list(dict.fromkeys(note.message_id for note in space.notes if note.message_id))
    return Content(title=before.title, lines=list(distinct.values()), covers=covers)


def _item_line(item: Item, note: Note | None, section: timedelta) -> Line:
    return Line(
        part=Part.SCOPE,
        text=clip_line(item.title, LONGEST_LINE),
        message_ids=[note.message_id] if note and note.message_id else [],
        note=note.key if note else "",
        owner=item.owner or "",
        sections=item.estimated_sections,
        section=section,
        deadline=item.deadline_at,
        is_suggested=note is None,
    )
