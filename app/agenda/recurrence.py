"""The form in which a series is stored, and its occurrences in a period. Pure and cached."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from zoneinfo import ZoneInfo

from app.agenda.ics.events import Interpreter, overridden, tidy
from app.agenda.ics.lines import Component, calendars
from app.agenda.ics.rules import never_matches, out_of_range, parts_of
from app.agenda.ics.series import DAY, EARLIEST, LATEST, Instance, Series, VEvent, stamp
from app.agenda.ics.zones import DefinedZone, Zones
from app.core.errors import BadInput
from app.core.i18n import _

OPENING = ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Canmou//EN")

MAX_OCCURRENCES = 50_000
# Windows are rounded out to pages, so that "the next 24 hours" hits the cache all month.
PAGE = timedelta(days=32)
MAX_CACHED_PAGES = 4
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
ON_WORKDAYS = "X-WORKDAYS=1"
"""Our own part of an RRULE: holidays drop out, and Monday to Friday takes in make-up days."""


@dataclass(frozen=True)
class CalendarEntry:
    """An event or a whole series. `start` and `end` are its first occurrence's, as in `Instance`.

    All occurrences lie between `earliest` and `latest`, which is None for an endless series.
    `fingerprint` recognises the event in an export that gives it a new UID.
    """

    uid: str | None
    fingerprint: str
    title: str
    location: str
    start: datetime
    end: datetime
    all_day: bool
    busy: bool
    series: str | None
    earliest: datetime
    latest: datetime | None


def fingerprint(series: Series) -> str:
    master = series.master
    facts = [master.title, stamp(master.start), stamp(master.end), str(master.all_day)]
    facts += [*_rule(series), *map(stamp, sorted(series.added))]
    return sha256("\n".join(facts).encode()).hexdigest()[:32]


def entry(series: Series, uid: str | None = None) -> CalendarEntry | None:
    """None if no occurrence is left."""
    text = dump(series) if series.repeats else None
    if text:
        series = load(text)  # so that nothing is kept which cannot be read back
    if not (first := series.first()):
        return None
    moved = [event.start.astimezone(UTC) for event in series.overrides.values()]
    return CalendarEntry(
        uid=uid,
        fingerprint=fingerprint(series),
        title=series.master.title,
        location=series.master.location,
        start=first.start,
        end=first.end,
        all_day=first.all_day,
        busy=first.busy,
        series=text,
        earliest=min([first.start, *moved]),
        latest=series.last_end(),
    )


def dump(series: Series) -> str:
    zone = series.zone
    definition = zone.definition(zone.key) if isinstance(zone, DefinedZone) else []
    events = components(series, ["UID:series"], getattr(zone, "key", ""))
    return "\r\n".join([*OPENING, *definition, *events, "END:VCALENDAR", ""])


def components(series: Series, identity: list[str], tzid: str) -> list[str]:
    """The unfolded lines of a series' VEVENTs, each of which begins with `identity`.

    `tzid` is the name that the file gives to the series' zone.
    """

    def line(name: str, moment: datetime, all_day: bool = series.master.all_day) -> str:
        if all_day:
            return f"{name};VALUE=DATE:{moment:%Y%m%d}"
        if isinstance(moment.tzinfo, ZoneInfo | DefinedZone):
            return f"{name};TZID={tzid}:{moment:%Y%m%dT%H%M%S}"
        return f"{name}:{stamp(moment)}"

    def vevent(event: VEvent, zone: tzinfo, more: list[str]) -> list[str]:
        zone = UTC if event.all_day else zone
        return [
            "BEGIN:VEVENT",
            *identity,
            f"SUMMARY:{escaped(event.title)}",
            *([f"LOCATION:{escaped(event.location)}"] if event.location else []),
            line("DTSTART", event.start.astimezone(zone), event.all_day),
            line("DTEND", event.end.astimezone(zone), event.all_day),
            *([] if event.busy else ["TRANSP:TRANSPARENT"]),
            *more,
            "END:VEVENT",
        ]

    repeats = _rule(series)
    repeats += [line("RDATE", slot) for slot in sorted(series.added)]
    repeats += [line("EXDATE", slot) for slot in sorted(series.removed)]
    repeats += [f"EXDATE;VALUE=DATE:{day:%Y%m%d}" for day in sorted(series.removed_days)]
    lines = vevent(series.master, series.zone, repeats)
    for slot, event in sorted(series.overrides.items()):
        if slot in series.onward:  # It goes on to repeat, so it needs a wall clock.
            lines += vevent(event, series.zone, [line("RECURRENCE-ID;RANGE=THISANDFUTURE", slot)])
        else:
            lines += vevent(event, UTC, [line("RECURRENCE-ID", slot)])
    return lines


def escaped(text: str) -> str:
    r"""icalendar's `vText` would turn the "\N" of "C:\New" into a line break."""
    return re.sub(r"[\\;,]", r"\\\g<0>", tidy(text))


def load(text: str) -> Series:
    """The series that `dump` wrote."""
    [calendar] = calendars(text)
    interpreter = Interpreter(Zones(calendar))
    master, *overrides = (part for part in calendar.children if part.name == "VEVENT")
    series = interpreter.series(master)
    return overridden(series, [interpreter.override(each, series.master) for each in overrides])


def _rule(series: Series) -> list[str]:
    if not (rule := series.rule):
        return []
    if not rule.until:
        return [f"RRULE:{rule.pattern}"]
    until = stamp(rule.until.replace(tzinfo=series.zone))
    return [f"RRULE:{rule.pattern};UNTIL={until[:8] if series.master.all_day else until}"]


# Everyone's series share these caches. One page that needs more than they hold gets no hit at all.
stored = lru_cache(maxsize=8192)(load)


def expand(series: str, start: datetime, end: datetime, zone: ZoneInfo) -> list[Instance]:
    """The occurrences that overlap [start, end), in order. Dates are judged in `zone`."""
    start, end = (min(max(each, EARLIEST), LATEST).astimezone(UTC) for each in (start, end))
    if end <= start:
        return []
    first, last = (start - EARLIEST) // PAGE, (end - EARLIEST) // PAGE
    near: Iterable[Instance]
    if last - first < MAX_CACHED_PAGES:
        pages = (_page(series, number) for number in range(first, last + 1))
        near = {each.key: each for page in pages for each in page}.values()
    else:
        near = stored(series).near(start, end)
    overlapping = (each for each in near if each.overlaps(start, end, zone))
    found = list(islice(overlapping, MAX_OCCURRENCES + 1))
    if len(found) > MAX_OCCURRENCES:
        raise BadInput(
            _("This period holds too many repeats of one event. Choose a shorter one."),
            reason="too_many_occurrences",
        )
    return sorted(found, key=lambda each: (each.start, each.key))


@lru_cache(maxsize=16384)
def _page(series: str, number: int) -> tuple[Instance, ...]:
    # A day more on each side holds the all-day instances of every zone.
    start, end = EARLIEST + number * PAGE - DAY, EARLIEST + (number + 1) * PAGE + DAY
    return tuple(each for each in stored(series).near(start, end) if each.overlaps(start, end, UTC))


def find(series: str, key: str) -> Instance | None:
    """The occurrence with that key, wherever it has moved. Keys are the same in every zone."""
    if not re.fullmatch("[0-9]{8}T[0-9]{6}Z", key):
        return None
    try:
        slot = datetime.fromisoformat(key)
    except ValueError:
        return None
    return stored(series).at(slot) if EARLIEST <= slot <= LATEST else None


def is_on_workdays(rule: str) -> bool:
    return ON_WORKDAYS in map("=".join, parts_of(rule).items())


def is_every_weekday(rule: str) -> bool:
    parts = parts_of(rule)
    is_each_week = parts.get("FREQ") in ("DAILY", "WEEKLY") and parts.get("INTERVAL", "1") == "1"
    return is_each_week and set(parts.get("BYDAY", "").split(",")) == set(WEEKDAYS[:5])


def repeat(
    title: str,
    location: str,
    start: datetime,
    end: datetime,
    zone: ZoneInfo,
    rule: str,
    *,
    all_day: bool = False,
    busy: bool = True,
) -> CalendarEntry:
    """A series that repeats by the RRULE `rule` and keeps its time on `zone`'s wall clock.

    `start` and `end` follow `Instance`. An UNTIL that is a date includes that day.
    """
    if not (EARLIEST <= start < LATEST and EARLIEST <= end < LATEST):
        raise out_of_range()
    if end < start:
        raise BadInput(_("It ends before it starts."))
    start, end = (each.astimezone(UTC if all_day else zone) for each in (start, end))
    master = VEvent(tidy(title), tidy(location), start, end, all_day, busy and not all_day)
    interpreter = Interpreter(Zones(Component("VCALENDAR", 1), zone))
    if made := entry(overridden(Series(master, interpreter.rule(rule, master)), [])):
        return made
    raise never_matches()
