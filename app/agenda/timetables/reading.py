"""From a file to a timetable, and from a timetable to calendar entries."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from hashlib import sha256
from zoneinfo import ZoneInfo

from app.agenda import recurrence
from app.agenda.day import DayProfile, Hours
from app.agenda.ics import reading as ics
from app.agenda.ics.events import tidy
from app.agenda.ics.series import Instance, Series, VEvent
from app.agenda.recurrence import CalendarEntry, entry
from app.agenda.spans import Span
from app.agenda.timetables import grids, lists, sheets
from app.agenda.timetables.cells import Course, Timetable
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text import Skipped


def is_table(data: bytes) -> bool:
    """The calendar reader takes the rest, and explains an empty or oversized file or a PDF."""
    if len(data) > ics.MAX_BYTES or data.startswith((b"%PDF", b"\x1f\x8b")):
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


def placed(
    timetable: Timetable, term_start: date | None, profile: DayProfile
) -> ics.ParsedCalendar:
    skipped = list(timetable.skipped)
    entries = list(classes(timetable, term_start, profile, skipped).values())
    return ics.ParsedCalendar(None, entries, list(dict.fromkeys(skipped)), frozenset())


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
    """A corrected first day of term updates a course; the same course next term is another."""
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
    return entry(Series(master, added=added), uid(title, slot, days[0]))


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
