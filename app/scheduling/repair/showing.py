"""A repair as its owner sees it: on its card, and behind a block that it moved."""

from dataclasses import dataclass

from sqlalchemy import select

from app.accounts.actor import Actor
from app.core import dates
from app.core.db import db
from app.core.errors import Refusal
from app.core.i18n import _
from app.proposals.models import Status
from app.proposals.offers import Fact
from app.scheduling import rearranging
from app.scheduling.models import Trigger
from app.scheduling.previews import DRAFT, Offer
from app.scheduling.rearranging import Seen
from app.scheduling.repair import wording
from app.scheduling.repair.command import Moves
from app.scheduling.repair.damage import Damage, Planned
from app.scheduling.shapes import Change
from app.scheduling.targets import title_of
from app.story import fold, ties
from app.story.cuts import Cut
from app.story.models import Entity, Evidence
from app.story.things import Thing


@dataclass(frozen=True)
class Option:
    id: str
    summary: str
    moves: list[Fact]
    objection: Refusal | None


@dataclass(frozen=True)
class Shown:
    heading: str
    said: Evidence | None
    replaces: list[str]
    deadlines: list[Fact]
    options: list[Option]
    """While it waits. The first is the suggestion, or the person's own times."""
    applied: list[Fact]
    pinned: list[Planned]
    """Blocks that would have to move, and stay because they are pinned."""


def card(actor: Actor, offer: Offer) -> Shown:
    proposal, damage = offer.proposal, Damage.of(offer.trigger)
    seen = Seen.model_validate(proposal.seen)

    def option(id: str, summary: str, changes: list[Change]) -> Option:
        try:
            rearranging.check(actor, changes, proposal, damage.deadlines)
        except Refusal as refusal:
            return Option(id, summary, _moves(changes, seen), refusal)
        return Option(id, summary, _moves(changes, seen), None)

    offered = [(each.candidate_id, each.summary, each.changes) for each in offer.candidates]
    # What a typed "confirm" would run comes first.
    if offer.drafted and offer.drafted != offer.candidates[0].changes:
        offered.insert(0, (DRAFT, _("Your own time"), offer.drafted))
    applied = Moves.model_validate(proposal.applied_args or {"changes": []})
    old = _decisions(actor, [shift.old_decision_id for shift in damage.shifts])
    return Shown(
        heading=wording.heading(damage),
        said=_said(actor, damage),
        replaces=[decision.text for decision in old],
        deadlines=[
            Fact(
                label=_("Deadline of “%(title)s”", title=title_of(shift.task_id)),
                value=dates.when(shift.after),
                before=dates.when(shift.before) if shift.before else None,
            )
            for shift in damage.shifts
        ],
        options=[option(*each) for each in offered if proposal.status_now is Status.PENDING],
        applied=_moves(applied.changes, seen),
        pinned=damage.pinned,
    )


def why_moved(trigger: Trigger, event_id: str) -> str:
    """For "why is this here?": what made a repair move this block."""
    return wording.moved_because(Damage.of(trigger), event_id)


def _said(actor: Actor, damage: Damage) -> Evidence | None:
    return next(map(ties.statement, _decisions(actor, [damage.target_id])), None)


def _decisions(actor: Actor, ids: list[str]) -> list[Thing]:
    """Someone who has left the project sees its words no longer."""
    spaces = set(db.session.scalars(select(Entity.space_id).where(Entity.id.in_(ids))))
    return list(fold.things(Cut.of(spaces & actor.spaces), ids, brief=True).values())


def _moves(changes: list[Change], seen: Seen) -> list[Fact]:
    return [
        Fact(
            label=seen.tasks[change.subject_id].title,
            value=_("Off the calendar")
            if change.op == "remove"
            else dates.span(change.start, change.end),
            before=dates.span(origin.start, origin.end),
        )
        for change in changes
        if (origin := seen.origin(change))
    ]
