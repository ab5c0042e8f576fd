"""A draft: a need in writing, with the messages behind each line. It waits to be kicked off."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel
from sqlalchemy import update

from app.accounts.actor import Actor, load, take_turn
from app.assistant import moments
from app.assistant.models import Draft, Mode, Topic
from app.conversations import cards, copies
from app.conversations.models import Conversation
from app.core import dates
from app.core.db import Json, db, transaction
from app.core.errors import BadInput, Conflict
from app.core.i18n import _
from app.language import times
from app.language.reading import Verb
from app.proposals import gate, offers
from app.proposals.commands import Stale
from app.proposals.models import Proposal, Status
from app.tasks.plan_command import MAX_ITEMS

CARD = "draft"
LONGEST_LINE = 200
LINES_IN_TEXT = 8


class Part(StrEnum):
    GOAL = "goal"
    SCOPE = "scope"
    CONSTRAINTS = "constraints"
    QUESTIONS = "questions"


class Line(BaseModel, str_strip_whitespace=True):
    part: Part
    text: str
    message_ids: list[str] = []


class Content(BaseModel):
    title: str
    lines: list[Line]
    covers: list[str] = []
    """The messages that it was written from."""

    def under(self, part: Part) -> list[Line]:
        return [line for line in self.lines if line.part is part]

    @property
    def text(self) -> str:
        """For wherever the card cannot be drawn."""
        rows = [(_("Draft"), self.title)] + [
            (heading, " / ".join(line.text for line in self.under(part)[:LINES_IN_TEXT]))
            for part, heading in headings().items()
        ]
        return "\n".join(_("%(heading)s: %(title)s", heading=h, title=t) for h, t in rows if t)


def headings() -> dict[Part, str]:
    return {
        Part.GOAL: _("Goals"),
        Part.SCOPE: _("Work to do"),
        Part.CONSTRAINTS: _("Constraints"),
        Part.QUESTIONS: _("Open questions"),
    }


def content_of(draft: Draft) -> Content:
    return Content.model_validate(draft.content)


def proposal_of(draft: Draft) -> Proposal | None:
    """The card of its kick-off, while that waits or stands."""
    card = db.session.get(Proposal, draft.proposal_id) if draft.proposal_id else None
    return card if card and card.status_now in (Status.PENDING, Status.APPLIED) else None


def is_launched(draft: Draft) -> bool:
    card = proposal_of(draft)
    return card is not None and card.status is Status.APPLIED


def store(draft: Draft, content: Content) -> None:
    """A kick-off that still waits was for the old wording, so it closes."""
    if (card := proposal_of(draft)) and card.status is Status.PENDING:
        gate.retire(card, Stale(_("The draft has changed."), reason="draft_changed"))
    draft.content = content.model_dump(mode="json")
    copies.track(draft, made_from=content.covers)
    cards.reword(draft.id, content.text)


def edit(actor: Actor, draft_id: str, title: str, typed: dict[Part, str]) -> None:
    """`typed` has a line of text for each line. One that is unchanged keeps its sources."""
    with transaction():
        draft = _for_change(actor, draft_id)
        before = content_of(draft)
        known = {(line.part, line.text): line for line in before.lines}
        lines = [
            known.get((part, text)) or Line(part=part, text=text)
            for part, block in typed.items()
            for text in _rows(part, block)
        ]
        store(draft, Content(title=title, lines=lines, covers=before.covers))


def kick_off(actor: Actor, draft_id: str) -> Proposal:
    """Propose the plan. A second press gives the card that already waits."""
    with transaction():
        draft = _for_change(actor, draft_id)
        if waiting := proposal_of(draft):
            return waiting
        content = content_of(draft)
        conversation = db.session.get_one(Conversation, draft.conversation_id)
        card = offers.offer(actor, conversation, Verb.CREATE_PLAN, plan_from(draft), content.covers)
        draft.proposal_id = card.id
        db.session.execute(update(Topic).filter_by(draft_id=draft.id).values(mode=Mode.EXECUTE))
        cards.refresh(draft.id, answered=True)
        return card


def plan_from(draft: Draft) -> Json:
    """The arguments of `create_plan`. A draft that lists no work is one item."""
    content, deadline = content_of(draft), _deadline(draft)
    titles = [line.text for line in content.under(Part.SCOPE)][:MAX_ITEMS] or [content.title]
    items = [{"title": title[:LONGEST_LINE], "deadline_at": deadline} for title in titles]
    return {"plan_title": content.title, "items": items, "deadline_at": deadline}


def _deadline(draft: Draft) -> datetime | None:
    written = dates.local(draft.created_at)
    lines = content_of(draft).under(Part.CONSTRAINTS)
    said = [when for line in lines for when in times.scan(line.text, written).times]
    days = [when for when in said if when.day and not when.rule and when.day > dates.today()]
    return moments.deadline(days[-1]) if days else None


def _for_change(actor: Actor, draft_id: str) -> Draft:
    take_turn(actor.user_id)
    draft = load(actor, Draft, draft_id)
    db.session.refresh(draft, with_for_update=True)
    if is_launched(draft):
        raise Conflict(_("This draft has already become a plan."), reason="already_launched")
    return draft


def _rows(part: Part, block: str) -> list[str]:
    rows = list(dict.fromkeys(filter(None, map(str.strip, block.splitlines()))))
    if len(rows) > MAX_ITEMS or any(len(row) > LONGEST_LINE for row in rows):
        text = _("Write at most %(lines)s lines, of up to %(length)s characters each.")
        raise BadInput(text % {"lines": MAX_ITEMS, "length": LONGEST_LINE}, field=part)
    return rows
