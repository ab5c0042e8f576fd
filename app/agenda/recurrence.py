"""The form in which a series is stored, and its occurrences in a period. Pure and cached."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from zoneinfo import ZoneInfo

from app.agenda.ics.events import Interpreter, out_of_range, overridden, tidy
from app.agenda.ics.lines import Component, calendars
from app.agenda.ics.rules import never
from app.agenda.ics.series import DAWN, DAY, HORIZON, Instance, Series, VEvent, stamp
from app.agenda.ics.zones import DefinedZone, Zones
from app.core.errors import BadInput
from app.core.i18n import _

OPENING = ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Canmou//EN")

MAX_OCCURRENCES = 50_000
# Windows are rounded out to pages, so that "the next 24 hours" hits the cache all month.
PAGE = timedelta(days=32)
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
MAX_CACHED_PAGES = 4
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
    zone = series.zone.lines if isinstance(series.zone, DefinedZone) else []
    return "\r\n".join([*OPENING, *zone, *components(series, ["UID:series"]), "END:VCALENDAR", ""])


def components(series: Series, identity: list[str]) -> list[str]:
    """The unfolded lines of a series' VEVENTs, each of which begins with `identity`."""
    master = series.master
    more = _rule(series)
    more += [_line("RDATE", slot, master.all_day) for slot in sorted(series.added)]
    more += [_line("EXDATE", slot, master.all_day) for slot in sorted(series.removed)]
    more += [f"EXDATE;VALUE=DATE:{day:%Y%m%d}" for day in sorted(series.removed_days)]
    lines = _event(master, identity, more)
    for slot, event in sorted(series.overrides.items()):
        onward = slot in series.onward
        name = "RECURRENCE-ID;RANGE=THISANDFUTURE" if onward else "RECURRENCE-ID"
        if not event.all_day:
            # Only an override that goes on to repeat needs a wall clock.
            zone = series.zone if onward else UTC
            event = replace(
                event, start=event.start.astimezone(zone), end=event.end.astimezone(zone)
            )
        lines += _event(event, identity, [_line(name, slot, master.all_day)])
    return lines


def escaped(text: str) -> str:
    r"""icalendar's `vText` would turn the "\N" of "C:\New" into a line break."""
    return re.sub(r"[\\;,]", r"\\\g<0>", tidy(text))


def load(text: str) -> Series:
    for calendar in calendars(text.encode()):
        interpreter = Interpreter(Zones(calendar))
        if events := [part for part in calendar.children if part.name == "VEVENT"]:
            series = interpreter.series(events[0])
            changes = [interpreter.override(each, series.master) for each in events[1:]]
            return overridden(series, changes)
    raise BadInput(_("This is not an iCalendar (.ics) file."), reason="not_a_calendar")


def _event(event: VEvent, identity: list[str], more: list[str]) -> list[str]:
    return [
        "BEGIN:VEVENT",
        *identity,
        f"SUMMARY:{escaped(event.title)}",
        *([f"LOCATION:{escaped(event.location)}"] if event.location else []),
        _line("DTSTART", event.start, event.all_day),
        _line("DTEND", event.end, event.all_day),
        *([] if event.busy else ["TRANSP:TRANSPARENT"]),
        *more,
        "END:VEVENT",
    ]


def _rule(series: Series) -> list[str]:
    if not (rule := series.rule):
        return []
    if not rule.until:
        return [f"RRULE:{rule.pattern}"]
    until = stamp(rule.until.replace(tzinfo=series.zone))
    return [f"RRULE:{rule.pattern};UNTIL={until[:8] if series.master.all_day else until}"]


def _line(name: str, moment: datetime, all_day: bool) -> str:
    if all_day:
        return f"{name};VALUE=DATE:{moment:%Y%m%d}"
    if isinstance(moment.tzinfo, ZoneInfo | DefinedZone):
        return f"{name};TZID={moment.tzinfo.key}:{moment:%Y%m%dT%H%M%S}"
    return f"{name}:{stamp(moment)}"


stored = lru_cache(maxsize=1024)(load)


def expand(series: str, start: datetime, end: datetime, zone: ZoneInfo) -> list[Instance]:
    """The occurrences that overlap [start, end), in order. Dates are judged in `zone`."""
    start, end = (min(max(each, DAWN), HORIZON).astimezone(UTC) for each in (start, end))
    if end <= start:
        return []
    first, last = (start - DAWN) // PAGE, (end - DAWN) // PAGE
    near: Iterable[Instance]
    if last - first < MAX_CACHED_PAGES:
        near = _pages(series, first, last)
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


@lru_cache(maxsize=2048)
def _pages(series: str, first: int, last: int) -> tuple[Instance, ...]:
    # A day more on each side holds the all-day instances of every zone.
    start, end = DAWN + first * PAGE - DAY, DAWN + (last + 1) * PAGE + DAY
    return tuple(each for each in stored(series).near(start, end) if each.overlaps(start, end, UTC))


def find(series: str, key: str, zone: ZoneInfo) -> Instance | None:
    """The occurrence with that key, wherever it has moved. Keys are the same in every zone."""
    if not re.fullmatch("[0-9]{8}T[0-9]{6}Z", key):
        return None
    try:
        slot = datetime.fromisoformat(key)
    except ValueError:
        return None
    return stored(series).at(slot) if DAWN <= slot <= HORIZON else None


def parts_of(rule: str) -> dict[str, str]:
    pieces = "".join(rule.upper().split()).removeprefix("RRULE:").replace("\\", "").split(";")
    return dict(piece.partition("=")[::2] for piece in pieces if piece)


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
    if not (DAWN <= start < HORIZON and DAWN <= end < HORIZON):
        raise out_of_range()
    if end < start:
        raise BadInput(_("It ends before it starts."))
    start, end = (each.astimezone(UTC if all_day else zone) for each in (start, end))
    master = VEvent(tidy(title), tidy(location), start, end, all_day, busy and not all_day)
    interpreter = Interpreter(Zones(Component("VCALENDAR", 1), zone))
    if made := entry(overridden(Series(master, interpreter.rule(rule, master)), [])):
        return made
    raise never()
