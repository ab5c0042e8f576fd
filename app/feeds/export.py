"""A person's calendar as iCalendar text, and the secret address at which it is published."""

import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, tzinfo
from functools import cache
from urllib.parse import parse_qs
from zoneinfo import ZoneInfo

from sqlalchemy import delete, select

from app.accounts.actor import Actor, lock_calendar
from app.agenda import changes, marked_days, occurrences, recurrence
from app.agenda.ics.rules import RepeatRule, parts_of
from app.agenda.ics.series import DAY, EARLIEST, Instance, Series, VEvent
from app.agenda.ics.zones import DefinedZone, wall
from app.agenda.models import Event, ImportedCalendar, Rsvp
from app.agenda.occurrences import SWAPPED_TO, Occurrence
from app.agenda.recurrence import WEEKDAYS
from app.agenda.spans import Span
from app.core import audit, clock, installation
from app.core.db import changed, db, insert, transaction
from app.core.secrets import digest
from app.feeds.models import Feed

UID_SUFFIX = "@canmou"
# With METHOD absent, DTSTAMP is the time of the last change. None is stored, so it is a constant,
# which keeps the text the same until an event changes. SEQUENCE tells of that.
DTSTAMP = "DTSTAMP:19700101T000000Z"

PATH = "/calendar/feed.ics"


def current(actor: Actor) -> Feed | None:
    return db.session.get(Feed, actor.user_id)


def publish(actor: Actor) -> str:
    """A new address, which ends any earlier one."""
    key = secrets.token_urlsafe(32)
    with transaction():
        lock_calendar(actor.user_id)
        revoke(actor)
        insert(Feed(user_id=actor.user_id, workspace_id=actor.workspace_id, key_hash=digest(key)))
        audit.record(actor.workspace_id, actor.user_id, "feed.published", actor.user_id)
    # In the query, because Flask and waitress log the path of a request that fails.
    return f"{installation.public_url()}{PATH}?key={key}"


def revoke(actor: Actor) -> None:
    with transaction():
        if changed(delete(Feed).where(Feed.user_id == actor.user_id)):
            audit.record(actor.workspace_id, actor.user_id, "feed.revoked", actor.user_id)


def owner_id(key: str) -> str | None:
    return db.session.scalar(select(Feed.user_id).where(Feed.key_hash == digest(key)))


def is_own(actor: Actor, url: str) -> bool:
    keys = parse_qs(url.partition("?")[2]).get("key", [])
    return any(owner_id(key) == actor.user_id for key in keys)


def calendar(actor: Actor) -> str:
    from icalendar.parser import Contentline

    zones: dict[str, list[str]] = {}
    events: list[str] = []
    for uid, sequence, series in _contents(actor):
        tzid, definition = _definition(series.zone)
        zones[tzid] = definition
        identity = [f"UID:{uid}{UID_SUFFIX}", DTSTAMP, f"SEQUENCE:{sequence}"]
        events += recurrence.components(series, identity, tzid)
    lines = [
        *recurrence.OPENING,
        f"X-WR-CALNAME:{recurrence.escaped(actor.name)} (Canmou)",
        "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
        *(line for zone in zones.values() for line in zone),
        *events,
        "END:VCALENDAR",
    ]
    folded = (Contentline(line).to_ical() for line in lines)  # type: ignore[no-untyped-call]
    return "".join(f"{line.decode()}\r\n" for line in folded)


def etag(actor: Actor) -> str:
    """It changes whenever `calendar` would, and reads no event."""
    return digest(f"{changes.revision(actor.user_id)} {actor.name} {actor.zone}")


def _contents(actor: Actor) -> Iterator[tuple[str, int, Series]]:
    """The UID, SEQUENCE and series of each VEVENT."""
    marks, timetables = marked_days.of(actor.space()), occurrences.timetable_ids([actor.space()])
    for event in _events(actor):
        is_class = event.calendar_id in timetables
        dropped, lent = _on_marked_days(event, marks if is_class else {}, actor.zone)
        for each in lent:
            yield each.id, event.version, _single(each)
        if event.series:
            skipped = [key for key in event.skipped if SWAPPED_TO not in key]
            if event.amendments or event.on_workdays:
                parts = plain_series(event, {*skipped, *dropped}, actor.zone)
                yield from ((uid, event.version, series) for uid, series in parts)
            elif series := _without(recurrence.stored(event.series), [*skipped, *dropped]):
                yield event.id, event.version, series
        elif not dropped:
            yield event.id, event.version, _single(event)


def _on_marked_days(
    event: Event, marks: marked_days.Marks, zone: ZoneInfo
) -> tuple[list[str], list[Occurrence]]:
    """The keys of the classes that marked days remove, and the classes that they add."""
    dropped, lent = [], []
    first, last = (event.earliest - DAY).date(), (event.latest + DAY).date()
    for day, other in marks.items():
        if not (event.amendments or first <= day <= last or first <= (other or day) <= last):
            continue
        window = Span.of_days(day, 1, zone)
        shown = {each.id: each for each in occurrences.with_marks(event, window, zone, marks)}
        usual = {each.id for each in occurrences.ignoring_marks(event, window, zone, event.skipped)}
        dropped += [each.partition(".")[2] for each in usual - shown.keys()]
        lent += [o for o in shown.values() if o.id not in usual and o.start >= window.start]
    return dropped, lent


def _events(actor: Actor) -> list[Event]:
    """The events to publish.

    Those from another Canmou's feed are left out, or two people who subscribe to each other would
    copy them back and forth for ever.
    """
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
    return Series(VEvent(event.title, event.location, *times, event.all_day, event.busy))


def _without(series: Series, keys: Iterable[str]) -> Series | None:
    """The series without those occurrences, as plain EXDATEs. None if no occurrence is left."""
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


def _definition(zone: tzinfo) -> tuple[str, list[str]]:
    """Its TZID and its VTIMEZONE. UTC has neither."""
    if isinstance(zone, DefinedZone):
        # Two files may mean different zones by one name, so this one takes a name of its own.
        tzid = f"{zone.key} {digest(''.join(zone.lines))[:8]}"
        return tzid, zone.definition(tzid)
    return (zone.key, _named(zone.key)) if isinstance(zone, ZoneInfo) else ("", [])


@cache
def _named(key: str) -> list[str]:
    from icalendar import Timezone

    return [str(line) for line in Timezone.from_tzid(key).content_lines() if line]


def plain_series(
    event: Event, left_out: Collection[str], zone: ZoneInfo
) -> Iterator[tuple[str, Series]]:
    """A series that was amended or follows working days, as series that any calendar reads.

    Few readers know RANGE=THISANDFUTURE, and no rule can say "working day". So occurrences that
    look alike become a series of their own, whose rule is corrected date by date to the end of
    next year. Each comes with its UID, and the first has the event's own.
    """
    source, amendments = recurrence.stored(event.series or ""), event.amended
    year = max([clock.now(), event.start, *(each.since for each in amendments)]).year
    settled, end = (datetime(year + n, 1, 1, tzinfo=UTC) for n in (1, 2))
    goes_on = event.latest > end and not any(each.ends for each in amendments)
    window = Span(EARLIEST + 1000 * DAY, end)
    alike: dict[object, list[Instance]] = defaultdict(list)
    for each in sorted(occurrences.instances(event, window, zone), key=lambda each: each.start):
        if each.key not in left_out:
            alike[_appearance(each, source)].append(each)
    for number, held in enumerate(alike.values()):
        is_open = goes_on and held[-1].start >= settled and not _is_exception(held[-1], source)
        plain = _series_through(held, source, end if is_open else None)
        yield f"{event.id}.{held[0].key}" if number else event.id, plain


def _is_exception(instance: Instance, source: Series) -> bool:
    return datetime.fromisoformat(instance.key) in source.overrides


def _days_moved(instance: Instance, source: Series) -> int:
    slot = datetime.fromisoformat(instance.key).astimezone(source.zone)
    return (instance.day(source.zone) - slot.date()).days


def _appearance(instance: Instance, source: Series) -> object:
    keeps_hour = not (source.rule and source.rule.is_within_day)
    hour = keeps_hour and instance.start.astimezone(source.zone).time()
    labels = instance.title, instance.location, instance.busy, instance.all_day
    return labels, hour, instance.end - instance.start, _days_moved(instance, source)


def _series_through(held: list[Instance], source: Series, open_after: datetime | None) -> Series:
    """A series with just those occurrences. With `open_after`, its rule goes on from there."""
    first, zone = held[0], UTC if held[0].all_day else source.zone
    times = first.start.astimezone(zone), first.end.astimezone(zone)
    master = VEvent(first.title, first.location, *times, first.all_day, first.busy)
    rule = _likely_rule(held, source) if open_after or len(held) > 1 else None
    if rule:
        until = rule.until if open_after else wall(held[-1].start.astimezone(zone))
        rule = replace(rule, start=wall(master.start), until=until)
    plain, starts = Series(master, rule), {each.start for each in held}
    ruled = set(plain.slots(first.start, open_after or held[-1].start)) - {open_after}
    return replace(plain, added=frozenset(starts - ruled), removed=frozenset(ruled - starts))


def _likely_rule(held: list[Instance], source: Series) -> RepeatRule | None:
    rule, moved = source.rule, _days_moved(held[0], source)
    if rule is None or rule.is_within_day:
        return rule
    if rule.frequency == "WEEKLY" or (rule.is_weekly and rule.interval == 1):
        counts = Counter(each.day(source.zone).weekday() for each in held)
        days = [WEEKDAYS[n] for n in sorted(counts) if 2 * counts[n] > max(counts.values())]
        begins = WEEKDAYS.index(parts_of(rule.pattern).get("WKST", "MO")) + moved
        pattern = f"FREQ=WEEKLY;BYDAY={','.join(days)}"
        if rule.interval > 1:
            pattern += f";INTERVAL={rule.interval};WKST={WEEKDAYS[begins % 7]}"
        return replace(rule, pattern=pattern, frequency="WEEKLY")
    pattern = re.sub(r";BY(HOUR|MINUTE|SECOND)=\d+", "", rule.pattern)
    if moved:
        pattern = re.sub(r";BYMONTHDAY=\d+(?=;|$)", "", pattern)
    # No rule says "the day after the last Friday", so those are listed.
    return None if moved and ";BY" in pattern else replace(rule, pattern=pattern)
