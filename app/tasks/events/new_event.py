"""The command that adds an event or a series."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import BaseModel, ValidationInfo, field_validator

from app.accounts.actor import Actor
from app.agenda import events, occurrences, wording
from app.agenda.fields import MAX_LEAD, EventFields, Lead, Location, Times
from app.agenda.occurrences import Occurrence
from app.agenda.series import LOOK_AHEAD
from app.agenda.sketches import Sketch
from app.agenda.spans import Busy, Span
from app.core import dates
from app.core.db import Json
from app.core.i18n import _
from app.core.shapes import Blank, Key, Moment, Title, parse
from app.proposals.commands import IF_GIVEN, CommandCall, Lacking, bare_day, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, Summary
from app.tasks.events.base import (
    CalendarResult,
    CalendarSnapshot,
    WritesCalendar,
    clash_warning,
    coming_start,
    in_words,
    refuse_new_clash,
    times_in,
)

MINUTE = timedelta(minutes=1)
USUAL_LENGTH = timedelta(hours=1)


class EventDraft(Times):
    title: Title
    repeat: Annotated[Key | None, Blank] = None
    remind_at: Annotated[Moment | None, Blank] = None
    location: Annotated[Location | None, Blank, IF_GIVEN] = None
    all_day: Annotated[bool | None, IF_GIVEN] = None

    @field_validator("remind_at")
    @classmethod
    def _leads_start(cls, moment: datetime | None, info: ValidationInfo) -> datetime | None:
        start = info.data.get("start")
        if moment and start and not start - MAX_LEAD * MINUTE <= moment <= start:
            raise ValueError(_("A reminder comes before the start, by four weeks at most."))
        return moment

    @property
    def remind_before(self) -> int | None:
        return (self.start - self.remind_at) // MINUTE if self.remind_at else None

    @property
    def fields(self) -> EventFields:
        return EventFields(
            title=self.title,
            start=self.start,
            end=self.end,
            location=self.location or "",
            all_day=bool(self.all_day),
            remind_before=self.remind_before,
        )


class TimesAndLead(Times):
    remind_before: Lead = None


class Clashes(BaseModel):
    ids: list[str]


class CreateEvent(WritesCalendar[EventDraft]):
    name = "create_event"
    description = (
        "Something at a fixed time; an hour unless end is given. "
        "repeat is an RRULE, with COUNT or UNTIL if it ends, and X-WORKDAYS=1 for working days."
    )
    args_type = EventDraft
    form = "agenda/_new_event_fields.html"
    editable = ("title", "start", "end", "repeat", "location")
    pickable = ("start",)

    @property
    def label(self) -> str:
        return _("New event")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "title", _("What should it be called?"))
        start, end = times_in(given)
        if start is None:
            raise Lacking("start", _("When should it be?"))
        if given.get("all_day"):
            first = dates.local(start).date()
            last = (
                bare_day(given.get("end")) or dates.local((end or start + MINUTE) - MINUTE).date()
            )
            return given | vars(Span.of_days(first, (last - first).days + 1, actor.zone))
        if bare_day(given["start"]):
            raise Lacking("start", _("At what time?"))
        if not given.get("repeat"):
            coming_start(start)
        return given | {"end": end or start + USUAL_LENGTH}

    def observe(self, actor: Actor, args: EventDraft) -> Clashes:
        return Clashes(ids=[other.id for other in _clashes(actor, args)])

    def check(self, actor: Actor, args: EventDraft, proposal: Proposal) -> None:
        refuse_new_clash(_clashes(actor, args), Clashes.model_validate(proposal.seen).ids)

    def apply(self, actor: Actor, args: EventDraft, proposal: Proposal) -> CalendarResult:
        recording = CalendarSnapshot(actor.user_id)
        event = events.create(actor, args.fields, args.repeat)
        return CalendarResult(event_id=event.id, undo=recording.finish(event))

    def sketch(self, actor: Actor, args: EventDraft, proposal: Proposal) -> list[Sketch]:
        where = proposal.id, proposal.conversation_id
        return [Sketch(args.title, span, *where) for span in _spans(actor, args)]

    def describe(self, actor: Actor, args: EventDraft, proposal: Proposal) -> Summary:
        facts = [Fact(_("When"), in_words(_first(actor, args), all_day=bool(args.all_day)))]
        if args.location:
            facts.append(Fact(_("Location"), args.location))
        if args.repeat:
            facts.append(Fact(_("Repeat"), wording.repeats(args.repeat)))
        if args.remind_at:
            lead = args.start - args.remind_at
            early = _("%(length)s before", length=dates.length(lead))
            facts.append(Fact(_("Reminder"), early if lead else _("At the start")))
        warning = self.caution(actor, args, proposal) if proposal.waits_on(actor) else None
        return Summary(self.label, args.title, facts, warning=warning)

    def caution(self, actor: Actor, args: EventDraft, proposal: Proposal) -> str | None:
        return clash_warning(_clashes(actor, args), proposal)

    def ask(self, actor: Actor, args: EventDraft) -> str:
        when = _when(actor, args)
        return _("Add “%(title)s” to your calendar? %(when)s.", title=args.title, when=when)

    def told(self, actor: Actor, args: EventDraft, result: CalendarResult) -> str:
        return _("Added “%(title)s”: %(when)s.", title=args.title, when=_when(actor, args))

    def link(self, actor: Actor, args: EventDraft, result: CalendarResult) -> CardLink:
        return wording.week_link(_first(actor, args).start)

    def form_values(self, args: EventDraft, proposal: Proposal) -> Json:
        return super().form_values(args, proposal) | {"remind_before": args.remind_before}

    def read_form(self, posted: Mapping[str, str], args: EventDraft) -> Json:
        """The form asks for the lead, so that the reminder follows a new start."""
        times = parse(
            TimesAndLead, dict(args) | {"remind_before": args.remind_before} | dict(posted.items())
        )
        lead = times.remind_before
        remind_at = None if lead is None else times.start - lead * MINUTE
        return super().read_form(posted, args) | {"remind_at": remind_at}

    def repeat_choices(self, args: EventDraft) -> Iterable[tuple[str, str]]:
        rules = ("", *events.RULES.values(), args.repeat or "")
        return {rule: wording.repeats(rule) for rule in rules}.items()


CREATE_EVENT = CreateEvent()


def _first(actor: Actor, args: EventDraft) -> Span:
    """A series begins on the first day that its rule gives."""
    if not args.repeat:
        return args.span
    return occurrences.first_of(
        events.draft_series(actor, args.fields, args.repeat), actor.zone
    ).span


def _when(actor: Actor, args: EventDraft) -> str:
    first = in_words(_first(actor, args), all_day=bool(args.all_day))
    if not args.repeat:
        return first
    return _("%(repeats)s, starting %(when)s", repeats=wording.repeats(args.repeat), when=first)


def _spans(actor: Actor, args: EventDraft) -> list[Span]:
    if args.all_day:
        return []
    if not args.repeat:
        return [args.span]
    made = events.draft_series(actor, args.fields, args.repeat)
    found = occurrences.instances(made, Span(args.start, args.start + LOOK_AHEAD), actor.zone)
    return [Span(each.start, each.end) for each in found]


def _clashes(actor: Actor, args: EventDraft) -> list[Occurrence]:
    wanted = Busy(_spans(actor, args))
    window = Span(args.start, max(args.end, args.start + LOOK_AHEAD)) if args.repeat else args.span
    return [other for other in occurrences.clashes(actor, window) if wanted.overlaps(other.span)]
