"""From a file to a timetable, and on to classes that follow the bells and the term."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from hashlib import sha256
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from sqlalchemy import select

from app.agenda import recurrence
from app.agenda.day import DEFAULT_BELLS, DayProfile, Hours
from app.agenda.ics import parser
from app.agenda.ics.events import tidy
from app.agenda.ics.series import Instance, Series, VEvent
from app.agenda.imports import merge
from app.agenda.imports.merge import Merge
from app.agenda.models import ImportedCalendar
from app.agenda.recurrence import CalendarEntry
from app.agenda.spans import Span, monday_of
from app.agenda.timetables import grids, lists, sheets
from app.agenda.timetables.cells import Course, Timetable
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text import Skipped

LARGEST_CORRECTION = timedelta(weeks=8)
"""A first day that lies further from a timetable's own begins another term."""
TERM = timedelta(weeks=26)


def is_table(data: bytes) -> bool:
    """Whether to read it as a table.

    The iCalendar reader takes all else, and explains bad files.
    """
    if len(data) > parser.MAX_BYTES or data.startswith((b"%PDF", b"\x1f\x8b")):
        return False
    head = data[:65536].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").strip().upper()
    return bool(head) and b"BEGIN:VCALENDAR" not in head and b"BEGIN:VEVENT" not in head


def read(data: bytes) -> Timetable:
    timetable = Timetable()
    recognised = [
        lists.read_headed(sheet, timetable)
        or grids.read(sheet, timetable)
        or lists.read_bare(sheet, timetable)
        or grids.read(sheet, timetable, turned=True)
        for sheet in sheets.read(data)
    ]
    if not any(recognised):
        message = _(
            "This file is neither a calendar (.ics) nor a timetable. A timetable is a grid of "
            "weekdays and sections, or a list with columns for the course, weekday, sections "
            "and weeks."
        )
        raise BadInput(message, reason="not_a_calendar")
    return timetable


def to_calendar(
    timetable: Timetable, term_start: date | None, profile: DayProfile
) -> parser.ParsedCalendar:
    skipped = list(timetable.skipped)
    entries = list(classes(timetable, term_start, profile, skipped).values())
    return parser.ParsedCalendar(None, entries, list(dict.fromkeys(skipped)), frozenset())


def classes(
    timetable: Timetable, term_start: date | None, profile: DayProfile, skipped: list[Skipped]
) -> dict[Hashable, CalendarEntry]:
    """One entry for each course, weekday, time and place, however many rows it took.

    Its key is the same under any bells and any first day of term.
    """
    days: dict[Hashable, set[date]] = defaultdict(set)
    facts: dict[Hashable, tuple[str, str, str, Hours]] = {}
    for course in timetable.courses:
        title, place = tidy(course.title), tidy(course.place)
        for slot, extent, hours in _times(course, timetable, profile, skipped):
            key = (title, place, course.weekday, slot, extent)
            facts[key] = title, place, slot, hours
            days[key].update(_days(course, term_start))
    made = {key: _entry(*facts[key], sorted(dates), profile.zone) for key, dates in days.items()}
    return {key: each for key, each in made.items() if each}


def uid(title: str, slot: str, first: date) -> str:
    """A UID that survives a corrected first day of term, and differs in the next term."""
    term = f"{first.year - (first.month == 1)} {2 <= first.month <= 7}"
    return sha256(f"{term} {first.weekday()} {slot} {title}".encode()).hexdigest()[:32]


def _days(course: Course, term_start: date | None) -> list[date]:
    if course.day:
        return [course.day]
    if term_start is None:
        message = _("This timetable counts in weeks. Give the first day of term.")
        raise BadInput(message, reason="term_start_needed", field="term_start")
    first = term_start + timedelta(days=course.weekday - term_start.weekday())
    return [first + timedelta(weeks=week - 1) for week in course.weeks]


def _times(
    course: Course, timetable: Timetable, profile: DayProfile, skipped: list[Skipped]
) -> Iterator[tuple[str, Hashable, Hours]]:
    """Each unbroken run of sections: its start and extent as the file has them, and its hours."""
    part = f"{course.counts_from} " if course.counts_from else ""
    if hours := course.hours:
        yield f"{part}{course.sections[0] if course.sections else hours.start}", hours, hours
        return
    bells = dict(enumerate((bell for part in profile.bells for bell in part), 1))
    earlier = sum(bell.start < (course.counts_from or time.min) for bell in bells.values())
    for top in (each for each in course.sections if each - 1 not in course.sections):
        bottom = next(n for n in course.sections if n >= top and n + 1 not in course.sections)
        slot, first, last = f"{part}{top}", top + earlier, bottom + earlier
        start, end = timetable.starts.get(first), timetable.ends.get(last)
        if start and end and start < end:
            yield slot, bottom, Hours(start, end)
            continue
        if first in bells:
            yield slot, bottom, Hours(bells[first].start, bells[min(last, len(bells))].end)
        if last not in bells:
            skipped.append(Skipped(course.where, _beyond(first, last, len(bells))))


def _beyond(first: int, last: int, bells: int) -> str:
    if first <= bells:
        return _(
            "It runs to section %(last)d, but your day has %(bells)d, so only the part up to "
            "there is shown. The rest appears when you add the bells to your day profile.",
            last=last,
            bells=bells,
        )
    return _(
        "It starts in section %(first)d, but your day has %(bells)d. "
        "It appears when you add the bells to your day profile.",
        first=first,
        bells=bells,
    )


def _entry(
    title: str, place: str, slot: str, hours: Hours, days: list[date], zone: ZoneInfo
) -> CalendarEntry | None:
    start, *later = (datetime.combine(day, hours.start, zone) for day in days)
    end = hours.on(days[0], zone).end.astimezone(zone)
    master = VEvent(title, place, start, end, all_day=False, busy=True)
    added = frozenset(each.astimezone(UTC) for each in later)
    return recurrence.entry(Series(master, added=added), uid(title, slot, days[0]))


@dataclass(frozen=True)
class ClassDay:
    day: date
    classes: list[CalendarEntry | Instance]


def week_preview(entries: list[CalendarEntry], monday: date, profile: DayProfile) -> list[ClassDay]:
    span, zone = Span.of_days(monday, 7, profile.zone), profile.zone
    found: list[CalendarEntry | Instance] = []
    for each in entries:
        found += (
            recurrence.expand(each.series, span.start, span.end, zone) if each.series else [each]
        )
    found.sort(key=lambda each: each.start)
    return [
        ClassDay(day, [each for each in found if each.start.astimezone(zone).date() == day])
        for day in (monday + timedelta(days=n) for n in range(7))
    ]


class StoredTimetable(BaseModel):
    timetable: Timetable
    term_start: date | None

    def shift(self, term_start: date | None) -> timedelta:
        if self.term_start and term_start:
            return monday_of(term_start) - monday_of(self.term_start)
        return timedelta()


def store(calendar: ImportedCalendar, timetable: Timetable | None, term_start: date | None) -> None:
    source = timetable and StoredTimetable(timetable=timetable, term_start=term_start)
    calendar.courses = source.model_dump(mode="json") if source else None


def update_for_profile(user_id: str, before: DayProfile, after: DayProfile) -> int:
    """Place this term's timetables again. Returns how many courses moved or found a place."""
    is_corrected = after.term_start not in (None, before.term_start)
    if not is_corrected and (before.bells, before.zone) == (after.bells, after.zone):
        return 0
    own = select(ImportedCalendar).filter_by(space_id=user_id, subscribed=False)
    moved = 0
    for calendar in db.session.scalars(own).all():
        if not (calendar.courses or calendar.timetable):
            continue
        known = merge.known_events(calendar)
        source = _source(calendar, [each.source for each in known], before)
        if not source.timetable.courses:
            continue
        was, now = source.term_start, after.term_start
        if was and now and abs(now - was) > LARGEST_CORRECTION:
            store(calendar, source.timetable, was)
            continue
        term_start = now if is_corrected else was
        changes = _merge(source, known, before, after, term_start)
        moved += len(changes.added) + len(changes.changed())
        merge.write(changes, calendar, after.zone)
        store(calendar, source.timetable, term_start)
    return moved


def _merge(
    source: StoredTimetable,
    known: Sequence[merge.KnownEvent],
    before: DayProfile,
    after: DayProfile,
    term_start: date | None,
) -> Merge:
    """It removes nothing: a class that the new bells do not reach stays where it is."""
    old = classes(source.timetable, source.term_start, before, [])
    new = classes(source.timetable, term_start, after, [])
    keys = list(old)
    pairs, _evidence = merge.match_entries(list(old.values()), known, before.zone)
    paired = [(each, new[keys[index]]) for index, each in pairs.items() if keys[index] in new]
    fresh = merge.Pairs([new[key] for key in new if key not in old], pairs.left_over())
    fresh.add(lambda each: each.uid)
    return Merge(
        added=[entry for index, entry in enumerate(fresh.entries) if index not in fresh],
        paired=paired + [(each, fresh.entries[index]) for index, each in fresh.items()],
        shift=source.shift(term_start),
    )


def _source(
    calendar: ImportedCalendar, entries: Sequence[CalendarEntry], profile: DayProfile
) -> StoredTimetable:
    """The stored timetable, plus courses rebuilt from any of its events that it does not list."""
    days = [each.start.astimezone(profile.zone).date() for each in entries]
    if calendar.courses:
        source = StoredTimetable.model_validate(calendar.courses)
    else:
        first, term_start = min(days, default=None), profile.term_start
        is_this_term = first and term_start and -LARGEST_CORRECTION <= first - term_start < TERM
        source = StoredTimetable(
            timetable=Timetable(), term_start=term_start if is_this_term else first
        )
    courses = source.timetable.courses
    held = {(tidy(each.title), each.weekday) for each in courses}
    for entry, day in zip(entries, days, strict=True):
        if source.term_start and (entry.title, day.weekday()) not in held:
            courses += filter(None, [_course_of_entry(entry, source.term_start, profile)])
    return source


def _course_of_entry(entry: CalendarEntry, term_start: date, profile: DayProfile) -> Course | None:
    """None for an event of an iCalendar file, whose times are its own."""
    zone = profile.zone
    start, end = entry.start.astimezone(zone), entry.end.astimezone(zone)
    hours = Hours(start.time(), end.time())
    slots = {uid(entry.title, str(n), start.date()): n for n in range(1, 31)}
    if entry.uid not in {*slots, uid(entry.title, str(hours.start), start.date())}:
        return None
    days = [start.date()]
    if entry.series and entry.latest:
        held = recurrence.expand(entry.series, entry.earliest, entry.latest, zone)
        days = [each.start.astimezone(zone).date() for each in held]
    weeks = tuple((day - monday_of(term_start)).days // 7 + 1 for day in days)
    first = slots.get(entry.uid or "", 0)
    sections = (first,) if first else ()
    course = Course(
        entry.title, entry.title, entry.location, start.weekday(), weeks, sections, hours
    )
    # The bells may have been changed since. Times that fit neither were stated in the file.
    for parts in (profile.bells, DEFAULT_BELLS) if first else ():
        bells = [bell for part in parts for bell in part][first - 1 :]
        ends = [bell.end for bell in bells]
        if bells and bells[0].start == hours.start and hours.end in ends:
            run = range(first, first + ends.index(hours.end) + 1)
            return replace(course, sections=tuple(run), hours=None)
    return course
