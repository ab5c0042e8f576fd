"""A need: the notes taken about it, and the draft that they are written up as."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from hashlib import sha256
from typing import Self

from pydantic import AwareDatetime, BaseModel, model_validator
from sqlalchemy import select, update

from app.accounts.actor import Actor, load, lock_calendar
from app.assistant import change_set
from app.assistant.models import Draft, Mode, Stage, Topic
from app.conversations import cards, provenance
from app.conversations.models import Conversation
from app.core import clock, dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.core.shapes import END_OF_DAY
from app.core.text import clip_line
from app.language import times
from app.language.answer import Aspect
from app.proposals import gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal, ProposalStatus
from app.tasks import ownership
from app.tasks.fields import with_one_length
from app.tasks.plans.commands import CREATE_PLAN, MAX_ITEMS

NEEDED = (Aspect.GOAL, Aspect.SUCCESS, Aspect.DEADLINE, Aspect.SCOPE, Aspect.CONSTRAINT)
"""In the order in which they are asked about."""
READY = 0.8
MOST_NOTES = 100
LONGEST_NOTE = 300

CARD = "draft"
LONGEST_LINE = 200
LINES_IN_TEXT = 8


class Note(BaseModel):
    aspect: Aspect
    text: str
    message_id: str
    owner: str = ""
    """For a piece of work: the name of whoever is to do it."""
    key: str = ""
    """It stays the same when the note is edited, so that a draft's line can follow."""

    @model_validator(mode="after")
    def _keyed(self) -> Self:
        first_words = ascii([self.message_id, self.aspect.value, self.text])
        self.key = self.key or sha256(first_words.encode()).hexdigest()[:12]
        return self


class NeedNotes(BaseModel):
    title: str
    named_by: str = ""
    """The message that the title comes from."""
    notes: list[Note] = []
    asked: list[Aspect] = []
    """A question is asked once, however it was answered."""
    offered_to: list[str] = []
    """The people whose yes would have the draft written."""
    recommended_assignees: list[str] = []
    is_shelved: bool = False
    """It was let go. The notes stay, and another note takes it up again."""

    @property
    def offered(self) -> bool:
        return bool(self.offered_to)

    def about(self, *aspects: Aspect) -> list[Note]:
        return list({note.text: note for note in self.notes if note.aspect in aspects}.values())

    @property
    def goals(self) -> list[Note]:
        return self.about(Aspect.GOAL, Aspect.SUCCESS)

    @property
    def facts(self) -> list[Note]:
        return self.about(Aspect.FACT, Aspect.AUDIENCE, Aspect.SCOPE)

    @property
    def constraints(self) -> list[Note]:
        return self.about(Aspect.CONSTRAINT, Aspect.DEADLINE)

    @property
    def options(self) -> list[Note]:
        return self.about(Aspect.OPTION)

    @property
    def by_heading(self) -> dict[str, list[Note]]:
        named = aspect_names().items()
        return {name: notes for aspect, name in named if (notes := self.about(aspect))}

    @property
    def owner(self) -> str:
        """Of the work that has no owner of its own."""
        return next((note.text for note in reversed(self.about(Aspect.OWNER))), "")

    @property
    def unknown(self) -> list[Aspect]:
        return [aspect for aspect in NEEDED if not self.about(aspect)]

    @property
    def open_questions(self) -> list[str]:
        return [question_about(aspect) for aspect in self.unknown]

    @property
    def readiness(self) -> float:
        return round(1 - len(self.unknown) / len(NEEDED), 2)

    @property
    def next_action(self) -> str:
        if self.offered:
            return _("Say yes, and I will write this up as a draft.")
        return question_about(self.asked[-1]) if set(self.asked[-1:]) & {*self.unknown} else ""


def aspect_names() -> dict[Aspect, str]:
    return {
        Aspect.GOAL: _("Goals"),
        Aspect.SUCCESS: _("What success is"),
        Aspect.AUDIENCE: _("Who it is for"),
        Aspect.SCOPE: _("Work to do"),
        Aspect.OWNER: _("Owner"),
        Aspect.DEADLINE: _("Deadline"),
        Aspect.CONSTRAINT: _("Constraints"),
        Aspect.OPTION: _("Options considered"),
        Aspect.FACT: _("Facts"),
    }


def question_about(aspect: Aspect) -> str:
    return {
        Aspect.GOAL: _("What problem should this solve?"),
        Aspect.SUCCESS: _("What result would make you call it a success?"),
        Aspect.DEADLINE: _("By when would you like it done?"),
        Aspect.SCOPE: _("Which few things must be done first?"),
        Aspect.CONSTRAINT: _("Is there a limit on time, people or money that I should know of?"),
    }[aspect]


class DraftPart(StrEnum):
    GOAL = "goal"
    SCOPE = "scope"
    CONSTRAINTS = "constraints"
    QUESTIONS = "questions"


_PARTS = {
    Aspect.SCOPE: DraftPart.SCOPE,
    Aspect.CONSTRAINT: DraftPart.CONSTRAINTS,
    Aspect.DEADLINE: DraftPart.CONSTRAINTS,
    Aspect.OPTION: DraftPart.QUESTIONS,
}


class DraftLine(BaseModel, str_strip_whitespace=True):
    part: DraftPart
    text: str
    message_ids: list[str] = []
    note: str = ""
    """The key of the note that it comes from. A line that was typed into the draft has none."""
    is_deadline: bool = False
    owner: str = ""
    sections: int = 1
    section: timedelta = timedelta(minutes=45)
    """How long one is for the person whose draft it is."""
    deadline: AwareDatetime | None = None
    is_suggested: bool = False
    """A model added it, and nobody had asked for it."""

    @property
    def details(self) -> list[str]:
        """What is said beside it."""
        size = dates.length(self.sections * self.section)
        due = self.deadline and _("Due %(when)s", when=dates.day(self.deadline))
        suggested = self.is_suggested and _("Suggested")
        parts = self.is_deadline and _("Deadline"), self.owner, self.sections > 1 and size
        return [part for part in (*parts, due, suggested) if part]

    @property
    def in_full(self) -> str:
        return f"{self.text} ({' · '.join(self.details)})" if self.details else self.text


class DraftContent(BaseModel):
    title: str
    lines: list[DraftLine] = []
    covers: list[str] = []
    """The messages that it was written from."""
    is_discarded: bool = False

    def under(self, part: DraftPart) -> list[DraftLine]:
        return [line for line in self.lines if line.part is part]

    @property
    def text(self) -> str:
        """For wherever the card cannot be drawn."""
        rows = [(_("Draft"), self.title)] + [
            (heading, " / ".join(line.in_full for line in self.under(part)[:LINES_IN_TEXT]))
            for part, heading in headings().items()
        ]
        return "\n".join(_("%(heading)s: %(title)s", heading=h, title=t) for h, t in rows if t)


def headings() -> dict[DraftPart, str]:
    return {
        DraftPart.GOAL: _("Goals"),
        DraftPart.SCOPE: _("Work to do"),
        DraftPart.CONSTRAINTS: _("Constraints"),
        DraftPart.QUESTIONS: _("Open questions"),
    }


def content_of(draft: Draft) -> DraftContent:
    return DraftContent.model_validate(draft.content)


def proposal_of(draft: Draft) -> Proposal | None:
    """The card of its kick-off, while that waits or stands."""
    card = db.session.get(Proposal, draft.proposal_id) if draft.proposal_id else None
    if card is None or card.status_now not in (ProposalStatus.PENDING, ProposalStatus.APPLIED):
        return None
    # One that was amended in chat may have other lines, and the plan's can be unticked.
    return card if card.status is ProposalStatus.PENDING or plan_made_by(card) else None


def plan_made_by(card: Proposal) -> str | None:
    return next((one["plan_id"] for one in change_set.results_of(card) if "plan_id" in one), None)


def is_launched(draft: Draft) -> bool:
    card = proposal_of(draft)
    return card is not None and card.status is ProposalStatus.APPLIED


def already_launched() -> Conflict:
    return Conflict(_("This draft has already become a plan."), reason="already_launched")


def store(draft: Draft, content: DraftContent) -> None:
    """A kick-off that still waits was for the old wording, so it closes."""
    if (card := proposal_of(draft)) and card.status is ProposalStatus.PENDING:
        gate.retire(card, Stale(_("The draft has changed."), reason="draft_changed"))
    draft.content = content.model_dump(mode="json")
    provenance.track(draft, made_from=content.covers)
    cards.reword(draft.id, content.text)


def lines_from(notes: Iterable[Note]) -> list[DraftLine]:
    return [
        DraftLine(
            part=_PARTS.get(note.aspect, DraftPart.GOAL),
            text=clip_line(note.text, LONGEST_LINE),
            message_ids=[note.message_id] if note.message_id else [],
            note=note.key,
            is_deadline=note.aspect is Aspect.DEADLINE,
            owner=note.owner,
        )
        for note in notes
        if note.aspect is not Aspect.OWNER
    ]


def add_lines(draft: Draft, notes: Iterable[Note]) -> None:
    content = content_of(draft)
    if new := lines_from(notes):
        store(draft, content.model_copy(update={"lines": [*content.lines, *new]}))


def drop_lines(draft: Draft, note_keys: Collection[str]) -> None:
    """What has been withdrawn from the workspace leaves the draft too."""
    content = content_of(draft)
    lines = [line for line in content.lines if line.note not in note_keys]
    if lines != content.lines:
        store(draft, content.model_copy(update={"lines": lines}))


def set_discarded(actor: Actor, draft_id: str, *, discarded: bool) -> None:
    with transaction():
        draft = _for_change(actor, draft_id)
        store(draft, content_of(draft).model_copy(update={"is_discarded": discarded}))
        stage = None if discarded else Stage.DRAFT
        db.session.execute(update(Topic).filter_by(draft_id=draft.id).values(stage=stage))
        cards.refresh(draft.id, answered=True)
        if not discarded:
            cards.reopen(draft.id, actor.user_id)


def edit(actor: Actor, draft_id: str, title: str, typed: dict[DraftPart, str]) -> None:
    """`typed` has a line of text for each line. One that is unchanged keeps its sources."""
    with transaction():
        draft = _for_change(actor, draft_id)
        before = content_of(draft)
        known = {(line.part, line.text): line for line in before.lines}
        lines = [
            known.get((part, text)) or DraftLine(part=part, text=text)
            for part, block in typed.items()
            for text in _rows(part, block)
        ]
        store(draft, before.model_copy(update={"title": title, "lines": lines}))


def kick_off(actor: Actor, draft_id: str) -> Proposal:
    """Propose the plan. A second press gives the card that already waits."""
    with transaction():
        draft = _for_change(actor, draft_id)
        if waiting := proposal_of(draft):
            return waiting
        content = content_of(draft)
        conversation = db.session.get_one(Conversation, draft.conversation_id)
        if content.is_discarded:
            raise Conflict(_("This draft was discarded."), reason="discarded")
        plan = plan_of(actor, content, conversation.project_id, draft.created_at)
        card = offers.offer(actor, conversation, CREATE_PLAN.name, plan, content.covers)
        draft.proposal_id = card.id
        db.session.execute(update(Topic).filter_by(draft_id=draft.id).values(mode=Mode.EXECUTE))
        cards.refresh(draft.id, answered=True)
        return card


def follow_card(earlier: Proposal, card: Proposal) -> None:
    """An amended kick-off is still the draft's, or the draft could become a second plan."""
    for draft in db.session.scalars(select(Draft).filter_by(proposal_id=earlier.id)):
        draft.proposal_id = card.id
        cards.refresh(draft.id, answered=True)


def plan_of(actor: Actor, content: DraftContent, project_id: str | None, written: datetime) -> Json:
    """The arguments of `create_plan`. A draft that lists no work is one item."""
    deadline = _deadline(content, dates.local(written))
    whole = DraftLine(part=DraftPart.SCOPE, text=content.title[:LONGEST_LINE])
    items = [
        {
            "title": line.text,
            "deadline_at": line.deadline or deadline,
            **with_one_length({"total_sections": line.sections}),
            "owner_id": (owner := ownership.member_named(actor, project_id, line.owner))
            and owner.id,
        }
        for line in content.under(DraftPart.SCOPE)[:MAX_ITEMS] or [whole]
    ]
    return {"plan_title": content.title, "items": items, "deadline_at": deadline}


def _deadline(content: DraftContent, written: datetime) -> datetime | None:
    """The last deadline that was noted or typed in. A time in a constraint does not count."""
    lines = content.under(DraftPart.CONSTRAINTS)
    return last_date([line.text for line in lines if line.is_deadline or not line.note], written)


def last_date(texts: list[str], written: datetime) -> datetime | None:
    """The last date that the texts name and that is still to come."""
    said = [when for text in texts for when in times.scan(text, written).times if not when.rule]
    for when in reversed(said):
        day, hour = when.last_day or when.day, when.part[1] if when.part else END_OF_DAY
        its_end = datetime.combine(day, hour, written.tzinfo) if day else None
        moment = when.moment(written) or its_end
        if moment and moment > clock.now():
            return moment
    return None


def _for_change(actor: Actor, draft_id: str) -> Draft:
    lock_calendar(actor.user_id)
    draft = load(actor, Draft, draft_id)
    db.session.refresh(draft, with_for_update=True)
    if is_launched(draft):
        raise already_launched()
    return draft


def _rows(part: DraftPart, block: str) -> list[str]:
    rows = list(dict.fromkeys(filter(None, map(str.strip, block.splitlines()))))
    if len(rows) > MAX_ITEMS or any(len(row) > LONGEST_LINE for row in rows):
        text = _("Write at most %(lines)s lines, of up to %(length)s characters each.")
        raise BadInput(text % {"lines": MAX_ITEMS, "length": LONGEST_LINE}, field=part)
    return rows
