"""Reading the calendar: single events and the occurrences of series, as one list."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import marked_days, recurrence
from app.agenda.ics.series import DAY, Instance, amended_instance, reach_of
from app.agenda.marked_days import Marks
from app.agenda.models import Event, FeishuRole, ImportedCalendar, Rsvp
from app.agenda.spans import Busy, Span, at
from app.core import dates
from app.core.db import db
from app.core.errors import BadInput, Conflict, Forbidden
from app.core.i18n import _

MAX_WINDOW = timedelta(days=400)
MAX_OCCURRENCES = 50_000
SWAPPED_TO = "on"
"""In the key of a class that is repeated on a marked day, what precedes that day's date."""


@dataclass(frozen=True)
class Occurrence:
    id: str
    """An event's id, followed within a series by a dot and the occurrence's key."""
    title: str
    location: str
    start: datetime
    end: datetime
    """For an all-day one, midnights in the person's zone."""
    all_day: bool
    busy: bool
    recurring: bool
    task_id: str | None
    task_source_type: str | None
    makeup_for_event_id: str | None
    active_preview_id: str | None
    remind_before: int | None = None
    pinned: bool = False
    detached: bool = False
    """It was an occurrence of a series, and has been changed on its own."""
    habit_id: str | None = None
    meeting_id: str | None = None
    rsvp: Rsvp | None = None
    feishu_role: FeishuRole | None = None
    is_class: bool = field(default=False, compare=False)
    """It comes from a timetable. Only `between` and `by_person` set this."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_guest(self) -> bool:
        """It is someone else's meeting."""
        return self.meeting_id not in (None, self.id)

    @property
    def in_series(self) -> bool:
        return self.recurring or self.detached

    @property
    def can_repeat(self) -> bool:
        return not (self.task_id or self.habit_id or self.meeting_id or self.feishu_role)

    def is_movable_block(self, now: datetime) -> bool:
        """A plan or a repair may offer it another time."""
        return bool(self.task_id or self.habit_id) and not self.pinned and self.start > now


def between(actor: Actor, window: Span) -> list[Occurrence]:
    if window.length > MAX_WINDOW:
        raise BadInput(_("A calendar window can be at most 400 days."), reason="window_too_long")
    return by_person({actor.space(): actor.zone}, window)[actor.user_id]


def by_person(zones: Mapping[str, ZoneInfo], window: Span) -> dict[str, list[Occurrence]]:
    """It checks no access: other people's calendars are read through `availability`."""
    marks, timetables = marked_days.by_person(zones.keys()), timetable_ids(zones.keys())
    # A marked day repeats the classes of another day, which may lie outside the window.
    needed = [window] + [
        Span.of_days(other, 1, zone)
        for id_, zone in zones.items()
        for _day, other in _swaps(marks[id_], window, zone)
    ]
    # All-day dates are stored as UTC, whatever the person's zone.
    first, last = min(each.start for each in needed) - DAY, max(each.end for each in needed) + DAY
    near = (Event.latest >= first) & (Event.earliest < last)
    # The space is repeated in both halves of the OR, so that each can use an index.
    own = Event.space_id.in_(list(zones))
    events = select(Event).where((own & near) | (own & Event.amendments.is_not(None)))
    found: dict[str, list[Occurrence]] = {id_: [] for id_ in zones}
    for event in db.session.scalars(events):
        theirs, zone = found[event.space_id], zones[event.space_id]
        if event.calendar_id in timetables:
            classes = with_marks(event, window, zone, marks[event.space_id])
            theirs += (replace(each, is_class=True) for each in classes)
        else:
            theirs += with_marks(event, window, zone, {})
        if len(theirs) > MAX_OCCURRENCES:
            message = _("This window holds more than 50,000 occurrences. Ask for a shorter one.")
            raise BadInput(message, reason="too_many_occurrences")
    return {id_: sorted(all_, key=lambda o: (o.start, o.id)) for id_, all_ in found.items()}


def busy(actor: Actor, window: Span) -> Busy:
    return Busy(found.span for found in between(actor, window) if found.busy)


def busy_around(actor: Actor, window: Span, ignoring: Collection[str] = ()) -> Busy:
    """All that bears on a new block in `window`: buffers and daily limits look beyond it."""
    nearby = between(actor, window.widened(DAY))
    return busy_of([o for o in nearby if o.id not in ignoring])


def busy_of(found: Collection[Occurrence]) -> Busy:
    return Busy((o.span for o in found if o.busy), (o.span for o in found if o.task_id))


def clashes(actor: Actor, span: Span, ignoring: Collection[str] = ()) -> list[Occurrence]:
    return [o for o in between(actor, span) if o.busy and o.start < o.end and o.id not in ignoring]


def taken_by(other: Occurrence) -> Conflict:
    when = dates.span(other.start, other.end)
    message = _("That time is taken by “%(title)s”, %(when)s.", title=other.title, when=when)
    return Conflict(message, reason="slot_taken")


def find(actor: Actor, occurrence_id: str) -> Occurrence:
    event_id, _dot, key = occurrence_id.partition(".")
    event = load(actor, Event, event_id)
    if not key:
        return first_of(event, actor.zone)
    if SWAPPED_TO in key:
        swaps = ((day, other) for day, other in _marks_for(event).items() if other)
        lent = (each for swap in swaps for each in _swapped_classes(event, *swap, actor.zone))
        if found := next((each for each in lent if each.id == occurrence_id), None):
            return found
    instance = recurrence.find(event.series, key) if event.series else None
    instance = next(_amended(event, [instance] if instance else [], actor.zone), None)
    if instance is None or key in event.skipped:
        raise Forbidden
    return _occurrence(event, instance, actor.zone)


def first_of(event: Event, zone: ZoneInfo) -> Occurrence:
    """A single event, or a series as it was first due, under the event's own id."""
    return _occurrence(event, event, zone)


def within(event: Event, window: Span, zone: ZoneInfo) -> Iterator[Occurrence]:
    return with_marks(event, window, zone, _marks_for(event))


def _marks_for(event: Event) -> Marks:
    """The marked days that bear on an event: all of its owner's if it is a class, or else none."""
    calendar = db.session.get(ImportedCalendar, event.calendar_id) if event.calendar_id else None
    return marked_days.of(event.space_id) if calendar and calendar.timetable else {}


def timetable_ids(space_ids: Collection[str]) -> set[str]:
    own = select(ImportedCalendar.id).where(ImportedCalendar.space_id.in_(space_ids))
    return set(db.session.scalars(own.filter_by(timetable=True)))


def with_marks(event: Event, window: Span, zone: ZoneInfo, marks: Marks) -> Iterator[Occurrence]:
    """Its occurrences, less those on marked days, and with those that marked days repeat."""
    for each in ignoring_marks(event, window, zone, event.skipped):
        if each.all_day or each.start.astimezone(zone).date() not in marks:
            yield each
    for day, other in _swaps(marks, window, zone):
        yield from (
            each for each in _swapped_classes(event, day, other, zone) if each.span.overlaps(window)
        )


def _swaps(marks: Marks, window: Span, zone: ZoneInfo) -> Iterator[tuple[date, date]]:
    """The marked days whose classes can reach the window, each with the day that it follows."""
    for day, other in marks.items():
        if other and Span.of_days(day, 2, zone).overlaps(window):
            yield day, other


def _swapped_classes(event: Event, day: date, other: date, zone: ZoneInfo) -> Iterator[Occurrence]:
    """`other`'s classes, held on `day`. They count even if they were deleted from `other`."""
    for each in ignoring_marks(event, Span.of_days(other, 1, zone), zone, ()):
        begins = each.start.astimezone(zone)
        key = f"{each.id.partition('.')[2]}{SWAPPED_TO}{day:%Y%m%d}"
        if begins.date() == other and not each.all_day and key not in event.skipped:
            start = at(day, begins.time(), zone)
            yield replace(each, id=f"{event.id}.{key}", start=start, end=start + each.span.length)


def ignoring_marks(
    event: Event, window: Span, zone: ZoneInfo, skipped: Collection[str]
) -> Iterator[Occurrence]:
    if event.series:
        for instance in instances(event, window, zone):
            if instance.key not in skipped:
                yield _occurrence(event, instance, zone)
        return
    single = _occurrence(event, event, zone)
    if single.span.overlaps(window) or single.start == single.end == window.start:
        yield single


def instances(event: Event, window: Span, zone: ZoneInfo) -> list[Instance]:
    """What a series' rule and amendments give, including the occurrences in `event.skipped`."""
    wider = window.widened(reach_of(event.amended)) if event.amendments else window
    found = _amended(
        event, recurrence.expand(event.series or "", wider.start, wider.end, zone), zone
    )
    return [each for each in found if each.overlaps(window.start, window.end, zone)]


def _amended(event: Event, found: list[Instance], zone: ZoneInfo) -> Iterator[Instance]:
    """Amended, and without those that fall on days off if it is held on working days only."""
    held = iter(found)
    if found and event.amendments:
        series, changes = recurrence.stored(event.series or ""), event.amended
        held = filter(None, (amended_instance(series, changes, each) for each in found))
    if found and event.on_workdays:
        works = marked_days.working_days(event.space_id, zone)
        held = (each for each in held if works(each.day(zone)))
    return held


def _occurrence(event: Event, times: Event | Instance, zone: ZoneInfo) -> Occurrence:
    occurrence = Occurrence(
        id=event.id if isinstance(times, Event) else f"{event.id}.{times.key}",
        title=times.title,
        location=times.location,
        start=times.start,
        end=times.end,
        all_day=times.all_day,
        busy=times.busy and (not times.all_day or event.feishu_role is not None),
        recurring=event.series is not None,
        task_id=event.task_id,
        task_source_type=event.task_source_type,
        makeup_for_event_id=event.makeup_for_event_id,
        active_preview_id=event.active_preview_id,
        remind_before=event.remind_before,
        pinned=event.pinned,
        detached=event.detached_from is not None,
        habit_id=event.habit_id,
        feishu_role=event.feishu_role,
        meeting_id=event.meeting_id,
        rsvp=event.rsvp,
    )
    if not times.all_day:
        return occurrence
    start, end = (at(moment.date(), time.min, zone) for moment in (times.start, times.end))
    return replace(occurrence, start=start, end=end)
