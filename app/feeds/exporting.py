"""A person's calendar as iCalendar text. A series stays a series, on its own wall clock."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, tzinfo
from functools import cache
from hashlib import sha256
from zoneinfo import ZoneInfo

from icalendar import Timezone
from icalendar.parser import Contentline
from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import occurrences, recurrence_series
from app.agenda.ics import stored as ics_stored
from app.agenda.ics.zones import DefinedZone
from app.agenda.models import Event, ImportedCalendar, Rsvp
from app.agenda.occurrences import LENT_TO, Occurrence
from app.agenda.recurrence_series import DAY, Series
from app.agenda.spans import Span
from app.core.db import db
from app.feeds import strands

UID_SUFFIX = "@canmou"
# With METHOD absent, DTSTAMP is the time of the last change. None is stored, so it is a constant,
# which keeps the text and its ETag the same until an event changes. SEQUENCE tells of that.
DTSTAMP = "DTSTAMP:19700101T000000Z"


def calendar(actor: Actor) -> str:
    zones: dict[str, list[str]] = {}
    events: list[str] = []
    for uid, sequence, series in _contents(actor):
        if zone := _definition(series.zone):
            zones[zone[1]] = zone
        identity = [f"UID:{uid}{UID_SUFFIX}", DTSTAMP, f"SEQUENCE:{sequence}"]
        events += ics_stored.components(series, identity)
    lines = [
        *ics_stored.OPENING,
        f"X-WR-CALNAME:{ics_stored.escaped(actor.name)} (Canmou)",
        "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
        *(line for zone in zones.values() for line in zone),
        *events,
        "END:VCALENDAR",
    ]
    folded = (Contentline(line).to_ical() for line in lines)  # type: ignore[no-untyped-call]
    return "".join(f"{line.decode()}\r\n" for line in folded)


def _contents(actor: Actor) -> Iterator[tuple[str, int, Series]]:
    for event in _events(actor):
        dropped, lent = _on_marked_days(event, actor.zone)
        for each in lent:
            yield each.id, event.version, _single(each)
        if event.series:
            skipped = [key for key in event.skipped if LENT_TO not in key]
            if event.amendments or event.on_workdays:
                parts = strands.of(event, {*skipped, *dropped}, actor.zone)
                yield from ((uid, event.version, series) for uid, series in parts)
            elif series := _without(ics_stored.load(event.series), [*skipped, *dropped]):
                yield event.id, event.version, series
        elif not dropped:
            yield event.id, event.version, _single(event)


def _on_marked_days(event: Event, zone: ZoneInfo) -> tuple[list[str], list[Occurrence]]:
    """The keys of the classes that marked days remove, and the classes that they add."""
    dropped, lent = [], []
    for day in occurrences.marks_for(event):
        window = Span.of_days(day, 1, zone)
        shown = {each.id: each for each in occurrences.within(event, window, zone)}
        usual = {each.id for each in occurrences.usual(event, window, zone, event.skipped)}
        dropped += [each.partition(".")[2] for each in usual - shown.keys()]
        lent += [o for o in shown.values() if o.id not in usual and o.start >= window.start]
    return dropped, lent


def _events(actor: Actor) -> list[Event]:
    """Not those of another Canmou's feed: two people who follow each other would echo for ever."""
    subscribed = select(ImportedCalendar.id).filter_by(space_id=actor.space(), subscribed=True)
    followed = set(db.session.scalars(subscribed))
    own = select(Event).filter_by(space_id=actor.space()).order_by(Event.id)
    return [
        event
        for event in db.session.scalars(own)
        if event.rsvp is not Rsvp.DECLINED
        and not (event.calendar_id in followed and UID_SUFFIX in (event.uid or ""))
    ]


def _single(event: Event | Occurrence) -> Series:
    times = event.start.astimezone(UTC), event.end.astimezone(UTC)
    return Series(
        recurrence_series.Event(event.title, event.location, *times, event.all_day, event.busy)
    )


def _without(series: Series, keys: Iterable[str]) -> Series | None:
    """Less those occurrences, in terms that every reader takes alike. None if none is left."""
    removed = {*series.removed, *map(datetime.fromisoformat, keys)}
    for day in series.removed_days:
        start = datetime.combine(day, time.min, series.zone)
        on_it = series.slots(start.astimezone(UTC), (start + DAY).astimezone(UTC))
        removed |= {slot for slot in on_it if slot.astimezone(series.zone).date() == day}
    overrides = {
        slot: event
        for slot, event in series.overrides.items()
        if slot in series.onward or (slot not in removed and series.at(slot))
    }
    rest = replace(
        series, removed=frozenset(removed), removed_days=frozenset(), overrides=overrides
    )
    return rest if rest.first() else None


def _definition(zone: tzinfo) -> list[str]:
    if isinstance(zone, DefinedZone):
        # Two files may mean different zones by one name, so this one takes a name of its own.
        rules = zone.lines[2:]
        zone.key += f" {sha256(''.join(rules).encode()).hexdigest()[:8]}"
        return ["BEGIN:VTIMEZONE", f"TZID:{zone.key}", *rules]
    return _named(zone.key) if isinstance(zone, ZoneInfo) else []


@cache
def _named(key: str) -> list[str]:
    return [str(line) for line in Timezone.from_tzid(key).content_lines() if line]
