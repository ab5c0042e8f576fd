"""Drawing the scheduler's cards: a preview, a repair, and the notice that there is no room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import occurrences
from app.agenda.day import DayProfile
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profile_of, section_of
from app.agenda.spans import Span
from app.conversations.cards import text_of
from app.core import dates
from app.core.db import db
from app.core.errors import refusal_from
from app.core.i18n import _, ngettext
from app.core.web.pages import Form, path_to
from app.proposals import offers
from app.proposals.cards import (
    Button,
    Card,
    CardChoice,
    CardOption,
    CardQuote,
    Remark,
    entry_url,
    open_until,
    undo_button,
)
from app.proposals.models import ProposalStatus
from app.proposals.offers import Fact
from app.scheduling import block_changes, previews
from app.scheduling.block_changes import BlockChange, SeenBlocks
from app.scheduling.graph import Dimensions
from app.scheduling.models import Trigger, TriggerFinding
from app.scheduling.previews import DRAFT, LoadedPreview
from app.scheduling.repair import wording
from app.scheduling.repair.damage import ComingBlock, Damage
from app.scheduling.repair.service import Moves
from app.scheduling.triggers import Target, title_of
from app.story import fold, ties
from app.story.fold import Cut, Thing
from app.story.models import Entity
from app.tasks.models import Task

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


def preview_card(actor: Actor, preview_id: str) -> Card:
    offer = previews.get(actor, preview_id)
    proposal, to = offer.proposal, partial(path_to, preview_id=preview_id)
    card = _repair(actor, offer) if offer.trigger.is_repair else _suggestion(actor, offer)
    card.proposal = proposal
    if recalled := offers.recall_notice(proposal):
        card.remarks.append(Remark(recalled, icon="alert-triangle", mood="warning"))
    renew = Button(_("Find another time"), to("scheduling.renew"), "decide", look="primary")
    match proposal.status_now:
        case ProposalStatus.PENDING:
            card.hidden = [("conversation_id", proposal.conversation_id)]
            for change in offer.drafted:
                card.hidden += [
                    ("start", change.start.isoformat()),
                    ("end", change.end.isoformat()),
                ]
            url = to("scheduling.confirm")
            confirm = replace(renew, label=_("Confirm"), url=url, decision="approve")
            card.buttons = [
                confirm if card.choice and card.choice.chosen else renew,
                *card.buttons,
                Button(
                    _("Ignore"), to("scheduling.ignore"), "decline", look="quiet", decision="reject"
                ),
            ]
        case ProposalStatus.APPLIED:
            card.buttons.append(undo_button(to("scheduling.undo")))
        case ProposalStatus.EXPIRED if offer.trigger.open_for:
            card.result = Remark(_("This suggestion has expired."), icon="clock")
            card.buttons = [Button(renew.label, renew.url, does="post_at_once")]
        case ProposalStatus.EXPIRED:
            replaced = _("A newer suggestion replaces this one.")
            card.result = Remark(replaced, icon="clock", key="decline")
        case ProposalStatus.STALE:
            card.result = Remark(proposal.stale_message or "", icon="info-circle", key="decline")
        case ProposalStatus.UNDONE if not offer.trigger.is_repair:
            undone = _("Undone. I will not bring this up again unless the task changes.")
            card.result = Remark(undone, icon="arrow-back-up", key="decline")
        case _:
            card.result = _ignored(offer.trigger)
    return card


def no_room_card(actor: Actor, trigger_id: str, form: Form | None = None) -> Card:
    trigger = load(actor, Trigger, trigger_id)
    task, to = Target.of(trigger).task, partial(path_to, trigger_id=trigger.id)
    card = Card(trigger.id, "pending", task.title, _sitting(actor, task), icon="calendar-x")
    card.headline, card.reason = _("No room for “%(title)s”", title=task.title), text_of(trigger.id)
    if not trigger.open_for:
        finding = trigger.finding or TriggerFinding.NO_ROOM
        is_replaced = finding in (TriggerFinding.NO_ROOM, TriggerFinding.OVERDUE)
        why = _("A newer suggestion replaces this one.") if is_replaced else finding.explanation
        card.status = "closed"
        card.result = _ignored(trigger) if trigger.answered else Remark(why, icon="info-circle")
        return card
    damage = Damage.of(trigger) if trigger.is_repair else None
    ignore = Button(_("Ignore"), to("scheduling.dismiss"), "decline", look="quiet")
    if damage and damage.pinned == damage.displaced:
        card.text = _(
            "A pinned block never moves. Unpin it and I will suggest another time, or leave things"
            " as they are."
        )
        card.buttons = [replace(_unpin(trigger, damage.pinned), look="primary"), ignore]
        return card
    card.text, card.template = _how_to_make_room(trigger), "scheduling/_no_room.html"
    card.context = {"task": task, "form": form or Form(), "is_repair": trigger.is_repair}
    card.buttons = [
        Button(_("Save and look again"), to("scheduling.adjust"), look="primary"),
        *([_unpin(trigger, damage.pinned)] if damage and damage.pinned else []),
        ignore,
    ]
    return card


def _suggestion(actor: Actor, offer: LoadedPreview) -> Card:
    """What only the card of a suggested time has. `preview_card` adds the rest."""
    task, preview, proposal = offer.task, offer.preview, offer.proposal
    badge = _sitting(actor, task)
    card = Card(preview.id, proposal.status_now, task.title, badge, icon="calendar-plus")
    card.headline = _("Time for “%(title)s”", title=task.title)
    if proposal.status is ProposalStatus.APPLIED and (block := offer.applied):
        added = _("Added to your calendar: %(slot)s", slot=dates.span(block.start, block.end))
        card.result = Remark(added, icon="circle-check", mood="good")
        day = dates.local(block.start).date()
        url = f"{path_to('calendar.index', week=day)}#day-{day}"
        card.buttons = [Button(_("See the calendar"), url, "decide", does="link")]
    if proposal.status_now is not ProposalStatus.PENDING:
        return card
    times = {one.candidate_id: (one.span, _caution(one.dimensions)) for one in offer.candidates}
    if offer.draft and all(offer.draft != span for span, _note in times.values()):
        times[DRAFT] = offer.draft, _("Your own time")
    options = [
        CardOption(
            value,
            dates.span(span.start, span.end),
            f"{dates.near_when(span.start)}–{dates.hour(span.end)}",
            is_suggested=value == preview.selected_candidate_id,
            note=note,
            objection=offer.objection(actor, span),
        )
        for value, (span, note) in times.items()
    ]
    drafted = [value for value, (span, _note) in times.items() if span == offer.draft]
    preferred = [*drafted, preview.selected_candidate_id]
    card.choice = CardChoice("candidate_id", _("Choose a time"), options, preferred)
    card.text = preview.why_now
    card.buttons = [replace(_fine_tune(offer), sends="candidate_id")]
    is_by_rules = preview.selected_by == "rules"
    chooser = _("Chosen by rule") if is_by_rules else _("Chosen by the model")
    expiry = _("Expires at %(time)s", time=dates.hour(proposal.expires_at))
    card.foot = f"{expiry} · {chooser}"
    card.template = "scheduling/_preview.html"
    card.context = {"strips": partial(_strips, actor, [span for span, _note in times.values()])}
    return card


def _repair(actor: Actor, offer: LoadedPreview) -> Card:
    """What only the card of a repair has. `preview_card` adds the rest."""
    proposal, damage = offer.proposal, Damage.of(offer.trigger)
    seen, heading = SeenBlocks.model_validate(proposal.seen), wording.heading(damage)
    card = Card(proposal.id, proposal.status_now, heading, _("Repair"), icon="refresh")
    card.headline, card.quote = heading, _quote(actor, damage)
    card.text = "" if damage.shifts else offer.preview.why_now
    deadlines = [
        Fact(
            label=_("Deadline of “%(title)s”", title=title_of(shift.task_id)),
            value=dates.when(shift.after),
            before=dates.when(shift.before) if shift.before else None,
        )
        for shift in damage.shifts
    ]
    if proposal.status is ProposalStatus.APPLIED:
        card.facts = deadlines + block_changes.facts(
            Moves.model_validate(proposal.applied_args).changes, seen
        )
        done = _("Done. Your plans are up to date.")
        card.result = Remark(done, icon="circle-check", mood="good", key="decide")
    if proposal.status_now is not ProposalStatus.PENDING:
        return card

    def option(value: str, summary: str, changes: list[BlockChange]) -> CardOption:
        refusal = refusal_from(
            lambda: block_changes.check(actor, changes, proposal, damage.deadlines)
        )
        moves = block_changes.facts(changes, seen)
        return CardOption(value, summary, moves=moves, objection=refusal)

    options = [option(each.candidate_id, each.summary, each.changes) for each in offer.candidates]
    # What a typed "confirm" would run comes first.
    if offer.drafted and offer.drafted != offer.candidates[0].changes:
        options.insert(0, option(DRAFT, _("Your own time"), offer.drafted))
    card.choice = CardChoice("candidate_id", _("Choose what happens to the blocks"), options)
    card.facts, card.reason, card.foot = deadlines, offer.preview.explanation, open_until(proposal)
    if deadlines:
        card.foot += " · " + _("The project sees the new deadline, and never your calendar.")
    for block in damage.pinned:
        stays = _("The block at %(when)s is pinned, and stays.", when=dates.when(block.span.start))
        card.remarks.append(Remark(stays, icon="lock"))
    card.buttons = [_fine_tune(offer)] if options[0].moves else []
    card.buttons += [_unpin(offer.trigger, damage.pinned)] if damage.pinned else []
    return card


def _sitting(actor: Actor, task: Task) -> str:
    return dates.length(task.next_sitting * section_of(actor))


def _caution(dimensions: Dimensions | None) -> str:
    if dimensions is None:
        return ""
    if dimensions.risk_level != "low":
        return _("Close to the deadline")
    return _("Right next to another event") if dimensions.capacity_fit == "tight" else ""


def _how_to_make_room(trigger: Trigger) -> str:
    if trigger.finding is TriggerFinding.OVERDUE:
        return _("Set a new deadline and I will look for a time.")
    if trigger.is_repair:
        return _("Change its deadline or free some time, and I will look again.")
    if trigger.makeup_for:
        return _("Shorten it or change its deadline, and I will look again.")
    return _(
        "Shorten it or change its deadline, and I will look again. I will also tell you if room"
        " opens up."
    )


def _ignored(trigger: Trigger) -> Remark:
    if trigger.is_repair:
        text = _("Everything is as it was. I will not ask again unless the facts change.")
    else:
        text = _("Ignored. I will not bring this up again unless the task changes.")
    return Remark(text, icon="bell-off", key="decline")


def _fine_tune(offer: LoadedPreview) -> Button:
    url = path_to("tune.show", proposal_id=offer.proposal.id)
    return Button(_("Fine-tune"), url, "tune", does="dialog")


def _unpin(trigger: Trigger, blocks: Sequence[ComingBlock]) -> Button:
    label = ngettext("Unpin it", "Unpin them", len(blocks))
    return Button(label, path_to("scheduling.unpin", trigger_id=trigger.id))


def _strips(actor: Actor, blocks: Sequence[Span]) -> list[Strip]:
    profile = profile_of(actor)
    days = [(block, extent(block, profile)) for block in blocks]
    return [draw(block, occurrences.between(actor, day), day, profile) for block, day in days]


def _quote(actor: Actor, damage: Damage) -> CardQuote | None:
    """What was said that moved the deadline."""
    said = next(map(ties.statement, _decisions(actor, [damage.target_id])), None)
    if said is None:
        return None
    replaced = _decisions(actor, [shift.old_decision_id for shift in damage.shifts])
    return CardQuote(
        said.quote,
        f"{said.speaker} · {dates.when(said.said_at)}",
        said.conversation_id and entry_url(said.conversation_id, said.source_id),
        [_("It replaces “%(decision)s”.", decision=old.text) for old in replaced],
    )


def _decisions(actor: Actor, ids: list[str]) -> list[Thing]:
    """Someone who has left the project sees its words no longer."""
    spaces = set(db.session.scalars(select(Entity.space_id).where(Entity.id.in_(ids))))
    return list(fold.things(Cut.of(spaces & actor.spaces), ids, brief=True).values())
