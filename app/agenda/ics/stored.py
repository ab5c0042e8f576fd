"""The form in which an event is kept: an `Entry`, with a small VCALENDAR if it repeats."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import sha256
from zoneinfo import ZoneInfo

from app.agenda.ics.events import Interpreter, overridden, tidy
from app.agenda.ics.lines import calendars
from app.agenda.ics.zones import DefinedZone, Zones
from app.agenda.recurrence_series import Event, Series, stamp
from app.core.errors import BadInput
from app.core.i18n import _

OPENING = ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Canmou//EN")


@dataclass(frozen=True)
class Entry:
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


def entry(series: Series, uid: str | None = None) -> Entry | None:
    """None if no occurrence is left."""
    text = dump(series) if series.repeats else None
    if text:
        series = load(text)  # so that nothing is kept which cannot be read back
    if not (first := series.first()):
        return None
    moved = [event.start.astimezone(UTC) for event in series.overrides.values()]
    return Entry(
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


def _event(event: Event, identity: list[str], more: list[str]) -> list[str]:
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
