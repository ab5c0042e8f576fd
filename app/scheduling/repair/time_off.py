"""Taking time off: one card marks the time as busy and moves the blocks that were in it."""

from collections.abc import Sequence
from datetime import time
from typing import Annotated

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from app.accounts.access import current_actor
from app.accounts.actor import Actor
from app.agenda import events, occurrences, wording
from app.agenda.fields import Times
from app.agenda.sketches import Sketch
from app.agenda.spans import Span
from app.conversations import log
from app.core import clock, dates
from app.core.db import Json, transaction
from app.core.errors import BadInput
from app.core.i18n import _, ngettext
from app.core.shapes import Blank, Deadline, Moment, Shape, Title, parse
from app.core.web.pages import Form, dialog, go
from app.proposals import offers
from app.proposals.commands import CommandCall, Lacking, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, Summary, require_private
from app.scheduling import block_changes
from app.scheduling.block_changes import BlockChange
from app.scheduling.repair import moves
from app.scheduling.repair.damage import Clash, ComingBlock, Damage, coming_blocks
from app.tasks.events.base import CalendarResult, CalendarSnapshot, WritesCalendar, in_words

MOST_NAMED = 5

views = Blueprint("time_off", __name__, url_prefix="/calendar/time-off")


class TimeOffRequest(Shape):
    start: Moment
    end: Annotated[Deadline | None, Blank] = None
    """A day counts in full."""
    title: Annotated[Title | None, Blank] = None


class TimeOff(Times):
    title: Title
    changes: list[BlockChange] = Field(default_factory=list, max_length=1000)


class SeenTimeOff(block_changes.SeenBlocks):
    stuck: list[ComingBlock]
    still_on: list[str]
    """The titles of the events in that time. Others may expect the person, so they stay."""


class TakeTimeOff(WritesCalendar[TimeOff]):
    name = "take_time_off"
    description = "Away or ill; it moves the blocks itself. Days count in full."
    args_type = TimeOff
    unasked = ("changes",)

    @property
    def label(self) -> str:
        return _("Time off")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "start", _("When will you be away?"))
        wish = parse(
            TimeOffRequest, {name: given.get(name) for name in TimeOffRequest.model_fields}
        )
        end = wish.end or Span.of_days(dates.local(wish.start).date(), 1, actor.zone).end
        if dates.local(end).time() >= time(23, 59):
            end = Span.of_days(dates.local(end).date(), 1, actor.zone).end
        span = parse(Times, {"start": wish.start, "end": end}).span
        if span.end <= clock.now():
            raise Lacking("start", _("That time has passed. When will you be away?"))
        title, changes = wish.title or self.label, []
        if hit := _blocks_in(actor, span):
            clashes = [Clash(block=block, event_id="", title=title, span=span) for block in hit]
            damage = Damage(target_id=actor.user_id, clashes=clashes)
            changes = moves.pushed_back(actor, damage)
        return TimeOff(title=title, changes=changes, **vars(span)).model_dump(mode="json")

    def observe(self, actor: Actor, args: TimeOff) -> SeenTimeOff:
        hit, moved = _blocks_in(actor, args.span), {change.event_id for change in args.changes}
        others = (
            each.title
            for each in occurrences.clashes(actor, args.span)
            if not (each.task_id or each.habit_id)
        )
        return SeenTimeOff(
            tasks=block_changes.observe(actor, [block.subject_id for block in hit]).tasks,
            stuck=[block for block in hit if block.id not in moved],
            still_on=list(dict.fromkeys(others)),
        )

    def check(self, actor: Actor, args: TimeOff, proposal: Proposal) -> None:
        require_private(proposal)
        if not block_changes.clears(args.changes, args.span):
            message = _("This card only moves blocks out of the time off.")
            raise BadInput(message, reason="unsupported_change")
        there = occurrences.clashes(actor, args.span)
        if any((each.title, each.span) == (args.title, args.span) for each in there):
            raise BadInput(_("That time is already marked."), reason="no_change")
        block_changes.check(actor, args.changes, proposal)

    def apply(self, actor: Actor, args: TimeOff, proposal: Proposal) -> CalendarResult:
        recording = CalendarSnapshot(actor.user_id)
        event = events.add(actor, args.title, args.span)
        marked = recording.finish(event)
        undo = block_changes.apply(actor, args.changes, proposal).undo
        undo.steps += marked.steps
        return CalendarResult(event_id=event.id, undo=undo)

    def sketch(self, actor: Actor, args: TimeOff, proposal: Proposal) -> list[Sketch]:
        off = Sketch(args.title, args.span, proposal.id, proposal.conversation_id)
        seen = SeenTimeOff.model_validate(proposal.seen)
        return [off, *block_changes.sketch(args.changes, seen, proposal)]

    def describe(self, actor: Actor, args: TimeOff, proposal: Proposal) -> Summary:
        seen, facts = SeenTimeOff.model_validate(proposal.seen), [Fact(_("When"), _when(args))]
        facts += block_changes.facts(args.changes, seen)
        note = warning = None
        if seen.still_on:
            titles = seen.still_on[:MOST_NAMED] + (["…"] if seen.still_on[MOST_NAMED:] else [])
            note = _("These events stay: %(titles)s.", titles=wording.listed(titles))
        if seen.stuck:
            stuck = [
                f"{seen.tasks[b.subject_id].title} ({dates.when(b.span.start)})" for b in seen.stuck
            ]
            warning = _(
                "These blocks stay, being pinned or without room in time: %(blocks)s.",
                blocks=wording.listed(stuck),
            )
        return Summary(self.label, args.title, facts, note, warning)

    def ask(self, actor: Actor, args: TimeOff) -> str:
        if not args.changes:
            return _("Mark %(when)s as time off?", when=_when(args))
        return ngettext(
            "Mark %(when)s as time off, and move %(num)d block?",
            "Mark %(when)s as time off, and move %(num)d blocks?",
            len(args.changes),
            when=_when(args),
        )

    def told(self, actor: Actor, args: TimeOff, result: CalendarResult) -> str:
        return _("Marked %(when)s as time off. No work will be placed there.", when=_when(args))

    def link(self, actor: Actor, args: TimeOff, result: CalendarResult) -> CardLink:
        return wording.week_link(args.start)


TAKE_TIME_OFF = TakeTimeOff()


def _blocks_in(actor: Actor, span: Span) -> list[ComingBlock]:
    return [block for block in coming_blocks(actor) if block.span.overlaps(span)]


def _when(args: TimeOff) -> str:
    whole_days = all(dates.local(moment).time() == time.min for moment in (args.start, args.end))
    return in_words(args.span, all_day=whole_days)


@views.get("")
def ask() -> ResponseReturnValue:
    return dialog("scheduling/_time_off.html", form=Form({"start": dates.today()}))


@views.post("")
def offer() -> ResponseReturnValue:
    actor, command = current_actor(), TAKE_TIME_OFF
    try:
        args = command.fill(actor, request.form.to_dict(), [])
        with transaction():
            conversation = log.start(actor, command.label, channel_ref="time-off")
            log.say(conversation, offers.vet(actor, conversation, command.name, args).question)
            offers.offer(actor, conversation, command.name, args, [])
    except BadInput as refusal:
        return dialog("scheduling/_time_off.html", refusal.status, form=Form.refused(refusal))
    return go(url_for("assistant.conversation", conversation_id=conversation.id))
