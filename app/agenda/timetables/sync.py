"""Imported classes follow the bells, the time zone and a corrected first day of term."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.agenda import recurrence
from app.agenda.day import DEFAULT_BELLS, DayProfile, Hours
from app.agenda.ics.events import tidy
from app.agenda.imports import merge as import_merge
from app.agenda.imports.merge import Merge
from app.agenda.models import ImportedCalendar
from app.agenda.recurrence import CalendarEntry
from app.agenda.spans import monday_of
from app.agenda.timetables import reading
from app.agenda.timetables.cells import Course, Timetable
from app.core.db import db

LARGEST_CORRECTION = timedelta(weeks=8)
"""A first day that lies further from a timetable's own begins another term."""
TERM = timedelta(weeks=26)


class StoredTimetable(BaseModel):
    timetable: Timetable
    term_start: date | None

    def shift(self, term_start: date | None) -> timedelta:
        if self.term_start and term_start:
            return monday_of(term_start) - monday_of(self.term_start)
        return timedelta()


def keep(calendar: ImportedCalendar, timetable: Timetable | None, term_start: date | None) -> None:
    source = timetable and StoredTimetable(timetable=timetable, term_start=term_start)
    calendar.courses = source.model_dump(mode="json") if source else None


def follow(user_id: str, before: DayProfile, after: DayProfile) -> int:
    """Place this term's timetables again. Returns how many courses moved or found a place."""
    is_corrected = after.term_start not in (None, before.term_start)
    if not is_corrected and (before.bells, before.zone) == (after.bells, after.zone):
        return 0
    own = select(ImportedCalendar).filter_by(space_id=user_id, subscribed=False)
    moved = 0
    for calendar in db.session.scalars(own).all():
        if not (calendar.courses or calendar.timetable):
            continue
        known = import_merge.known_events(calendar)
        source = _source(calendar, [each.source for each in known], before)
        if not source.timetable.courses:
            continue
        was, now = source.term_start, after.term_start
        if was and now and abs(now - was) > LARGEST_CORRECTION:
            keep(calendar, source.timetable, was)
            continue
        term_start = now if is_corrected else was
        merge = _merge(source, known, before, after, term_start)
        moved += len(merge.added) + len(merge.changed())
        import_merge.write(merge, calendar, after.zone)
        keep(calendar, source.timetable, term_start)
    return moved


def _merge(
    source: StoredTimetable,
    known: Sequence[import_merge.KnownEvent],
    before: DayProfile,
    after: DayProfile,
    term_start: date | None,
) -> Merge:
    """It removes nothing: a class that the new bells do not reach stays where it is."""
    old = reading.classes(source.timetable, source.term_start, before, [])
    new = reading.classes(source.timetable, term_start, after, [])
    keys = list(old)
    pairs, _evidence = import_merge.within(list(old.values()), known, before.zone)
    paired = [(each, new[keys[index]]) for index, each in pairs.items() if keys[index] in new]
    fresh = import_merge.Pairs([new[key] for key in new if key not in old], pairs.left_over())
    fresh.add(lambda each: each.uid)
    return Merge(
        added=[entry for index, entry in enumerate(fresh.entries) if index not in fresh],
        paired=paired + [(each, fresh.entries[index]) for index, each in fresh.items()],
        shift=source.shift(term_start),
    )


def _source(
    calendar: ImportedCalendar, entries: Sequence[CalendarEntry], profile: DayProfile
) -> StoredTimetable:
    """Courses that the latest file lacks, or that the first release imported, are read back."""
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
            courses += filter(None, [_course(entry, source.term_start, profile)])
    return source


def _course(entry: CalendarEntry, term_start: date, profile: DayProfile) -> Course | None:
    """None for an event of an iCalendar file, whose times are its own."""
    zone = profile.zone
    start, end = entry.start.astimezone(zone), entry.end.astimezone(zone)
    hours = Hours(start.time(), end.time())
    slots = {reading.uid(entry.title, str(n), start.date()): n for n in range(1, 31)}
    if entry.uid not in {*slots, reading.uid(entry.title, str(hours.start), start.date())}:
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
