"""The commands that change, swap and delete events."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel

from app.accounts.actor import Actor
from app.agenda import availability, events, occurrences, series, wording
from app.agenda.fields import EventFields, Location, SeriesScope, Times
from app.agenda.models import Event
from app.agenda.occurrences import Occurrence
from app.agenda.series import Moves
from app.agenda.sketches import Sketch
from app.agenda.spans import Span, at
from app.core import dates
from app.core.db import Json, db
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _, reader
from app.core.shapes import Blank, Key, Shape, Title
from app.language.languages import sentences
from app.proposals.commands import IF_GIVEN, Args, CommandCall, Lacking, Stale, bare_day, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, Fact, Summary, require_private, require_same
from app.tasks import blocks
from app.tasks.events.base import (
    CalendarResult,
    CalendarSnapshot,
    WritesCalendar,
    clash_warning,
    coming_start,
    in_words,
    movable_ids,
    refuse_new_clash,
    times_in,
)
from app.tasks.models import Task

OptionalScope = Annotated[SeriesScope | None, Blank, IF_GIVEN]


class EventMove(Times):
    event_id: Key
    title: Annotated[Title | None, Blank, IF_GIVEN] = None
    location: Annotated[Location | None, IF_GIVEN] = None
    scope: OptionalScope = None

    def relabels(self, event: Occurrence) -> bool:
        return self.title not in (None, event.title) or self.location not in (None, event.location)


class Swap(Shape):
    first_id: Key
    second_id: Key


class EventDeletion(Shape):
    event_id: Key
    whole_series: bool = False
    scope: OptionalScope = None


class ShownEvents(BaseModel):
    events: list[Occurrence]
    clashes: list[str] = []
    late: list[str] = []
    """The blocks that the card warned would end after their task's deadline."""

    @classmethod
    def of(cls, proposal: Proposal) -> "ShownEvents":
        return cls.model_validate(proposal.seen)


class MovesEvents(WritesCalendar[Args]):
    @abstractmethod
    def moves(self, args: Args, found: list[Occurrence]) -> Moves:
        """Where each of the events goes."""

    def all_moves(self, actor: Actor, args: Args, found: list[Occurrence]) -> Moves:
        """`moves`, and those of the other occurrences that the change reaches in a series."""
        return self.moves(args, found)

    def write(self, actor: Actor, args: Args, event: Occurrence, span: Span) -> str:
        return events.move(actor, event.id, span).id

    def observe(self, actor: Actor, args: Args) -> ShownEvents:
        found = [occurrences.find(actor, getattr(args, name)) for name in self.vacates]
        moves = self.all_moves(actor, args, found)
        clashes = [other.id for other in series.clashes(actor, moves)]
        return ShownEvents(events=found, clashes=clashes, late=list(_missed_deadlines(moves)))

    def check(self, actor: Actor, args: Args, proposal: Proposal) -> None:
        require_private(proposal)
        require_same(args, proposal, *self.vacates)
        found = _still_there(actor, proposal)
        moves = self.all_moves(actor, args, found)
        relabels = isinstance(args, EventMove) and args.relabels(found[0])
        if not relabels and all(event.span == span for event, span in moves):
            raise BadInput(_("That would change nothing."), reason="no_change")
        clashes, shown = series.clashes(actor, moves), ShownEvents.of(proposal)
        leaving = proposal.leaving | {each.id for each in found} | movable_ids(clashes)
        for event, span in moves:
            if _is_series(event):
                raise events.occurrence_needed()
            if event.is_guest and span != event.span:
                raise events.organiser_needed()
            if event.task_id and span != event.span:
                task = None if event.id in shown.late else db.session.get_one(Task, event.task_id)
                blocks.check_span(actor, task, span, leaving)
        refuse_new_clash(clashes, shown.clashes)

    def apply(self, actor: Actor, args: Args, proposal: Proposal) -> CalendarResult:
        found = ShownEvents.of(proposal).events
        recording = CalendarSnapshot(actor.user_id, [event.id for event in found])
        moved = [self.write(actor, args, event, span) for event, span in self.moves(args, found)]
        titles = [event.title for event in found]
        rows = [db.session.get_one(Event, each.partition(".")[0]) for each in moved]
        kinds = {"all_day": found[0].all_day, "in_series": found[0].in_series}
        return CalendarResult(
            event_id=moved[0], titles=titles, **kinds, undo=recording.finish(*rows)
        )

    def caution(self, actor: Actor, args: Args, proposal: Proposal) -> str | None:
        moves = self.coming_moves(actor, args, proposal)
        moved = ((event, span) for event, span in moves if span != event.span)
        names = [name for one, span in moved for name in availability.busy_guests(actor, one, span)]
        busy = _("Not free then: %(names)s.", names=wording.listed(names)) if names else ""
        clash = clash_warning(series.clashes(actor, moves), proposal) or ""
        late = [blocks.after_deadline(due) for due in _missed_deadlines(moves).values()]
        return sentences([*late, clash, busy], reader()) or None

    def sketch(self, actor: Actor, args: Args, proposal: Proposal) -> list[Sketch]:
        return [
            Sketch(event.title, span, proposal.id, proposal.conversation_id, event.task_id)
            for event, span in self.coming_moves(actor, args, proposal)
        ]

    def coming_moves(self, actor: Actor, args: Args, proposal: Proposal) -> Moves:
        """`all_moves`, or just `moves` if the event has been changed or deleted since the offer."""
        found = ShownEvents.of(proposal).events
        try:
            return self.all_moves(actor, args, found)
        except (Forbidden, BadInput):
            return self.moves(args, found)

    def link(self, actor: Actor, args: Args, result: CalendarResult) -> CardLink | None:
        try:
            return wording.week_link(occurrences.find(actor, result.event_id).start)
        except Forbidden:
            return None


class MoveEvent(MovesEvents[EventMove]):
    name = "move_event"
    description = (
        "Move, lengthen, rename or relocate it. It keeps its length unless end is given. "
        "scope, if it repeats: this, following or all."
    )
    args_type = EventMove
    changes_in_place = True
    vacates = ("event_id",)
    form = "agenda/_changed_event_fields.html"
    editable = ("start", "end", "title", "location", "scope")
    pickable = ("start",)

    @property
    def label(self) -> str:
        return _("Change event")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        """A start that is given as a day keeps the event's hour."""
        event = occurrences.find(actor, required(given, "event_id", _("Which one do you mean?")))
        start, end = times_in(given)
        if not (start or end or given.get("title") or given.get("location") is not None):
            raise Lacking("start", _("When should it be?"))
        if day := bare_day(given.get("start")):
            start = at(day, dates.local(event.start).time(), actor.zone)
        if start and start != event.start and not event.all_day:
            coming_start(start)
        start = start or event.start
        return given | {"start": start, "end": end or start + event.span.length}

    def write(self, actor: Actor, args: EventMove, event: Occurrence, span: Span) -> str:
        return series.change(actor, event.id, _fields(actor, args), _scope(args, event))

    def all_moves(self, actor: Actor, args: EventMove, found: list[Occurrence]) -> Moves:
        scope = _scope(args, found[0])
        if scope is SeriesScope.THIS:
            return self.moves(args, found)
        return series.moves(actor, args.event_id, _fields(actor, args), scope)

    def moves(self, args: EventMove, found: list[Occurrence]) -> Moves:
        return [(found[0], args.span)]

    def describe(self, actor: Actor, args: EventMove, proposal: Proposal) -> Summary:
        [event] = ShownEvents.of(proposal).events
        facts = [Fact(_("When"), _when(event, args.span), _when(event))]
        if args.title not in (None, event.title):
            facts.append(Fact(_("Title"), args.title or "", event.title))
        if args.location not in (None, event.location):
            facts.append(Fact(_("Location"), args.location or _("Not set"), event.location))
        return Summary(
            self.label if args.relabels(event) else _("Move event"),
            event.title,
            facts + _scope_facts(args, event),
            note=_note(args, event),
            warning=self.caution(actor, args, proposal) if proposal.waits_on(actor) else None,
        )

    def ask(self, actor: Actor, args: EventMove) -> str:
        event = occurrences.find(actor, args.event_id)
        if args.relabels(event):
            gist = wording.listed(
                [*filter(None, (args.title, args.location)), _when(event, args.span)]
            )
            gist = _with_scope(gist, args, event)
            return _("Change “%(title)s”? %(gist)s.", title=event.title, gist=gist)
        when = _with_scope(_when(event, args.span), args, event)
        return _("Move “%(title)s” to %(when)s?", title=event.title, when=when)

    def told(self, actor: Actor, args: EventMove, result: CalendarResult) -> str:
        # Read from the result, since a later line of the same card may have deleted the event.
        before, when = result.titles[0], in_words(args.span, all_day=result.all_day)
        if args.title not in (None, before) or args.location:
            gist = wording.listed([*filter(None, (args.title, args.location)), when])
            gist = _with_scope(gist, args, result)
            return _("Changed “%(title)s”: %(gist)s.", title=before, gist=gist)
        return _(
            "Moved “%(title)s” to %(when)s.", title=before, when=_with_scope(when, args, result)
        )

    def form_values(self, args: EventMove, proposal: Proposal) -> Json:
        [event] = ShownEvents.of(proposal).events
        location = event.location if args.location is None else args.location
        labels = {"title": args.title or event.title, "location": location}
        return super().form_values(args, proposal) | labels

    def scope_choices(self, proposal: Proposal) -> list[tuple[SeriesScope, str]]:
        [event] = ShownEvents.of(proposal).events
        return list(wording.scopes().items()) if event.in_series else []


class SwapEvents(MovesEvents[Swap]):
    name = "swap_events"
    description = "Each takes the other's start."
    args_type = Swap
    vacates = ("first_id", "second_id")

    @property
    def label(self) -> str:
        return _("Swap events")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "first_id", _("Which one do you mean?"))
        required(given, "second_id", _("Which event should it swap with?"))
        return given

    def moves(self, args: Swap, found: list[Occurrence]) -> Moves:
        return [
            (event, Span(other.start, other.start + event.span.length))
            for event, other in zip(found, reversed(found), strict=True)
        ]

    def check(self, actor: Actor, args: Swap, proposal: Proposal) -> None:
        super().check(actor, args, proposal)
        (first, here), (second, there) = self.moves(args, ShownEvents.of(proposal).events)
        if first.all_day != second.all_day:
            message = _("An all-day event can only swap with another all-day event.")
            raise BadInput(message, reason="all_day")
        if first.busy and second.busy and here.overlaps(there):
            message = _("They differ in length, and would overlap after the swap.")
            raise Conflict(message, reason="slot_taken")

    def describe(self, actor: Actor, args: Swap, proposal: Proposal) -> Summary:
        found = ShownEvents.of(proposal).events
        moves = self.moves(args, found)
        return Summary(
            self.label,
            " ⇄ ".join(event.title for event in found),
            [Fact(event.title, _when(event, span), _when(event)) for event, span in moves],
            warning=self.caution(actor, args, proposal) if proposal.waits_on(actor) else None,
        )

    def ask(self, actor: Actor, args: Swap) -> str:
        first, second = self.observe(actor, args).events
        return _(
            "Swap “%(first)s” (%(here)s) and “%(second)s” (%(there)s)?",
            first=first.title,
            here=dates.when(first.start),
            second=second.title,
            there=dates.when(second.start),
        )

    def told(self, actor: Actor, args: Swap, result: CalendarResult) -> str:
        first, second = result.titles
        return _("Swapped “%(first)s” and “%(second)s”.", first=first, second=second)


class DeleteEvent(WritesCalendar[EventDeletion]):
    name = "delete_event"
    description = "It is off. scope as in move_event; whole_series erases the past too."
    args_type = EventDeletion
    vacates = ("event_id",)
    form = "agenda/_deletion_fields.html"

    @property
    def label(self) -> str:
        return _("Delete event")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "event_id", _("Which one do you mean?"))
        return given

    def observe(self, actor: Actor, args: EventDeletion) -> ShownEvents:
        return ShownEvents(events=[occurrences.find(actor, args.event_id)])

    def check(self, actor: Actor, args: EventDeletion, proposal: Proposal) -> None:
        require_private(proposal)
        require_same(args, proposal, "event_id")
        _still_there(actor, proposal)

    def apply(self, actor: Actor, args: EventDeletion, proposal: Proposal) -> CalendarResult:
        [event] = ShownEvents.of(proposal).events
        recording = CalendarSnapshot(
            actor.user_id, [event.id], frees=not _deletes_series(args, event)
        )
        if args.whole_series:
            events.remove(actor, event.id, whole_series=True)
        else:
            series.remove(actor, event.id, _scope(args, event))
        undo = recording.finish()
        return CalendarResult(
            event_id=event.id, titles=[event.title], declined=event.is_guest, undo=undo
        )

    def sketch(self, actor: Actor, args: EventDeletion, proposal: Proposal) -> list[Sketch]:
        return []

    def describe(self, actor: Actor, args: EventDeletion, proposal: Proposal) -> Summary:
        [event] = ShownEvents.of(proposal).events
        if _deletes_series(args, event):
            facts = [Fact(_("When"), _("Every occurrence, past ones too"))]
            return Summary(_("Delete the series"), event.title, facts)
        facts = [Fact(_("When"), _when(event)), *_scope_facts(args, event)]
        heading = _("Decline") if event.is_guest else self.label
        return Summary(heading, event.title, facts, _note(args, event))

    def ask(self, actor: Actor, args: EventDeletion) -> str:
        event = occurrences.find(actor, args.event_id)
        if _deletes_series(args, event):
            return _("Delete every occurrence of “%(title)s”?", title=event.title)
        when = _with_scope(_when(event), args, event)
        if event.is_guest:
            return _("Decline “%(title)s”, %(when)s?", title=event.title, when=when)
        return _("Delete “%(title)s” on %(when)s?", title=event.title, when=when)

    def told(self, actor: Actor, args: EventDeletion, result: CalendarResult) -> str:
        if result.declined:
            return _("Declined “%(title)s”. The organiser will be told.", title=result.titles[0])
        return _("Removed “%(title)s” from your calendar.", title=result.titles[0])

    def can_edit(self, proposal: Proposal) -> bool:
        [event] = ShownEvents.of(proposal).events
        return event.in_series and not _is_series(event)

    def read_form(self, posted: Mapping[str, str], args: EventDeletion) -> Json:
        return dict(args) | {"whole_series": "whole_series" in posted, "scope": posted.get("scope")}

    def scope_choices(self, proposal: Proposal) -> list[tuple[SeriesScope, str]]:
        return list(wording.scopes().items())


MOVE_EVENT, SWAP_EVENTS, DELETE_EVENT = MoveEvent(), SwapEvents(), DeleteEvent()


def _still_there(actor: Actor, proposal: Proposal) -> list[Occurrence]:
    """The events that the card shows, if they are still where it shows them."""
    shown = ShownEvents.of(proposal).events
    try:
        found = [occurrences.find(actor, event.id) for event in shown]
    except Forbidden:
        raise Stale(_("This event is no longer there."), reason="event_deleted") from None
    if [event.span for event in found] != [event.span for event in shown]:
        raise Stale(_("This event has been moved since."), reason="event_changed")
    for event in found:
        events.require_editable(event)
    return found


def _missed_deadlines(moves: Moves) -> dict[str, datetime]:
    """By block, the deadline that its new time would overrun."""
    moved = ((event, span) for event, span in moves if event.task_id and span != event.span)
    return {
        event.id: task.deadline_at
        for event, span in moved
        if (task := db.session.get(Task, event.task_id))
        and task.deadline_at
        and span.end > task.deadline_at
    }


def _fields(actor: Actor, args: EventMove) -> EventFields:
    """Whatever the card does not change is kept as it is now, not as it was when offered."""
    fields = events.fields_of(occurrences.find(actor, args.event_id), args.span)
    return fields.model_copy(
        update=args.model_dump(include={"title", "location"}, exclude_none=True)
    )


def _scope(args: EventMove | EventDeletion, event: Occurrence | CalendarResult) -> SeriesScope:
    return args.scope if args.scope and event.in_series else SeriesScope.THIS


def _scope_facts(args: EventMove | EventDeletion, event: Occurrence) -> list[Fact]:
    scope = _scope(args, event)
    return [] if scope is SeriesScope.THIS else [Fact(_("Applies to"), wording.scopes()[scope])]


def _note(args: EventMove | EventDeletion, event: Occurrence) -> str | None:
    if event.is_guest:
        return _("This declines the meeting.") if isinstance(args, EventDeletion) else None
    if event.meeting_id:
        return _("Everyone who is invited will be told.")
    if _scope(args, event) is not SeriesScope.THIS:
        return _("Past occurrences stay as they were.")
    return _("Only this occurrence changes.") if event.recurring else None


def _with_scope(
    words: str, args: EventMove | EventDeletion, event: Occurrence | CalendarResult
) -> str:
    return {
        SeriesScope.FOLLOWING: _("%(when)s, and those that follow", when=words),
        SeriesScope.ALL: _("%(when)s, and all others to come", when=words),
    }.get(_scope(args, event), words)


def _is_series(event: Occurrence) -> bool:
    return event.recurring and "." not in event.id


def _deletes_series(args: EventDeletion, event: Occurrence) -> bool:
    return _is_series(event) or (event.in_series and args.whole_series)


def _when(event: Occurrence, span: Span | None = None) -> str:
    return in_words(span or event.span, all_day=event.all_day)
