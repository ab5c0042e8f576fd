"""Drawing the scheduler's cards: a preview, a repair, and the notice that there is no room."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from flask import render_template
from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import occurrences
from app.agenda.day import DayProfile
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.core import dates
from app.core.db import db
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.web.pages import Form
from app.proposals import offers
from app.proposals.models import ProposalStatus
from app.proposals.offers import Fact
from app.scheduling import block_changes, previews
from app.scheduling.block_changes import BlockChange, SeenBlocks
from app.scheduling.candidates import Dimensions
from app.scheduling.models import Finding, Trigger
from app.scheduling.previews import DRAFT, Offer
from app.scheduling.repair import wording
from app.scheduling.repair.damage import ComingBlock, Damage
from app.scheduling.repair.service import Moves
from app.scheduling.targets import Target, title_of
from app.story import fold, ties
from app.story.fold import Cut, Thing
from app.story.models import Entity, Evidence

HOUR = timedelta(hours=1)
MOST_TICKS = 6


@dataclass(frozen=True)
class StripBar:
    """`left` and `width` are percentages of the strip."""

    left: float
    width: float
    label: str = ""


@dataclass(frozen=True)
class Strip:
    events: list[StripBar]
    block: StripBar
    ticks: list[StripBar]


def extent(block: Span, profile: DayProfile) -> Span:
    """The working day around a block, widened to hold it, in whole hours."""
    spans = [block, *profile.periods_on(block.start.astimezone(profile.zone).date())]
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    start -= timedelta(minutes=start.astimezone(profile.zone).minute)
    return Span(start, start - (start - end) // HOUR * HOUR)


def draw(block: Span, events: Sequence[Occurrence], whole: Span, profile: DayProfile) -> Strip:
    def bar(span: Span, label: str = "") -> StripBar:
        start, end = max(span.start, whole.start), min(span.end, whole.end)
        left, width = (start - whole.start) / whole.length, (end - start) / whole.length
        return StripBar(round(100 * left, 2), round(100 * width, 2), label)

    hours = whole.length // HOUR
    marks = (whole.start + n * HOUR for n in range(0, hours, -(-hours // MOST_TICKS)))
    return Strip(
        events=[bar(event.span, event.title) for event in events if event.busy],
        block=bar(block),
        ticks=[bar(Span(mark, mark), f"{mark.astimezone(profile.zone):%H:%M}") for mark in marks],
    )


@dataclass(frozen=True)
class RepairOption:
    id: str
    summary: str
    moves: list[Fact]
    objection: Refusal | None


@dataclass(frozen=True)
class RepairCard:
    heading: str
    said: Evidence | None
    replaces: list[str]
    deadlines: list[Fact]
    options: list[RepairOption]
    """While it waits. The first is the suggestion, or the person's own times."""
    applied: list[Fact]
    pinned: list[ComingBlock]
    """Blocks that would have to move, and stay because they are pinned."""


def repair_card(actor: Actor, offer: Offer) -> RepairCard:
    proposal, damage = offer.proposal, Damage.of(offer.trigger)
    seen = SeenBlocks.model_validate(proposal.seen)

    def option(id: str, summary: str, changes: list[BlockChange]) -> RepairOption:
        try:
            block_changes.check(actor, changes, proposal, damage.deadlines)
        except Refusal as refusal:
            return RepairOption(id, summary, _moves(changes, seen), refusal)
        return RepairOption(id, summary, _moves(changes, seen), None)

    offered = [(each.candidate_id, each.summary, each.changes) for each in offer.candidates]
    # What a typed "confirm" would run comes first.
    if offer.drafted and offer.drafted != offer.candidates[0].changes:
        offered.insert(0, (DRAFT, _("Your own time"), offer.drafted))
    applied = Moves.model_validate(proposal.applied_args or {"changes": []})
    old = _decisions(actor, [shift.old_decision_id for shift in damage.shifts])
    return RepairCard(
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
        options=[
            option(*each) for each in offered if proposal.status_now is ProposalStatus.PENDING
        ],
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


def _moves(changes: list[BlockChange], seen: SeenBlocks) -> list[Fact]:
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


@dataclass(frozen=True)
class CandidateRow:
    """One option on the card."""

    value: str
    span: Span
    dimensions: Dimensions | None
    objection: Refusal | None
    strip: Strip


def preview_card(actor: Actor, preview_id: str, refusal: Refusal | None = None) -> str:
    offer = previews.get(actor, preview_id)
    repair = repair_card(actor, offer) if offer.trigger.is_repair else None
    rows = (
        _rows(actor, offer)
        if offer.proposal.status_now is ProposalStatus.PENDING and not repair
        else []
    )
    usable = [row.value for row in rows if row.objection is None]
    drafted = [row.value for row in rows if row.span == offer.draft]
    preferred = (*drafted, offer.preview.selected_candidate_id, *usable)
    return render_template(
        "scheduling/_preview.html",
        offer=offer,
        status=offer.proposal.status_now,
        rows=rows,
        repair=repair,
        chosen=next((value for value in preferred if value in usable), None),
        refusal=refusal,
        recalled=offers.recall_notice(offer.proposal),
    )


def no_room_card(actor: Actor, trigger_id: str, form: Form | None = None) -> str:
    trigger = load(actor, Trigger, trigger_id)
    finding = trigger.finding or Finding.NO_ROOM
    return render_template(
        "scheduling/_no_room.html",
        trigger=trigger,
        task=Target.of(trigger).task,
        closed=None if finding in (Finding.NO_ROOM, Finding.OVERDUE) else finding.explanation,
        form=form or Form(),
        damage=Damage.of(trigger) if trigger.is_repair else None,
    )


def _rows(actor: Actor, offer: Offer) -> list[CandidateRow]:
    profile = profile_of(actor)

    def row(value: str, span: Span, dimensions: Dimensions | None = None) -> CandidateRow:
        whole = extent(span, profile)
        drawn = draw(span, occurrences.between(actor, whole), whole, profile)
        return CandidateRow(value, span, dimensions, offer.objection(actor, span), drawn)

    rows = [row(c.candidate_id, c.span, c.dimensions) for c in offer.candidates]
    if offer.draft and all(offer.draft != candidate.span for candidate in rows):
        rows.append(row(DRAFT, offer.draft))
    return rows
