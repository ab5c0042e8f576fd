"""Matching a newer source to the events imported before, and merging it into them.

Names and UIDs prove little: every app calls its export calendar.ics, some number their events
1, 2, 3, and some mint new UIDs on every export. So the events themselves decide.

An imported event equals its source until the person first changes or deletes it. At that moment
its calendar keeps the original. A field that differs from the original is the person's, and an
original with no event is a deletion.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime, time, timedelta
from pathlib import PurePath
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import bindparam, delete, select, update

from app.agenda import recurrence
from app.agenda.ics import series
from app.agenda.ics.series import DAY, Series, stamp
from app.agenda.models import ENDLESS, Event, ImportedCalendar
from app.agenda.occurrences import SWAPPED_TO
from app.agenda.recurrence import CalendarEntry
from app.agenda.spans import monday_of
from app.core.db import chunks, db
from app.core.ids import new_id

UNIQUE_UID_LENGTH = 20
FARTHEST_MOVE = timedelta(days=60)
"""Shorter than the time between the same course in two terms."""
ENOUGH_MATCHES = 3

_ORIGINALS = TypeAdapter(dict[str, CalendarEntry], config=ConfigDict(defer_build=True))
_EDITABLE = (
    ("title",),
    ("location",),
    ("busy",),
    ("start", "end", "all_day", "earliest", "latest"),
)
"""The fields of a group change together."""


@dataclass(frozen=True)
class KnownEvent:
    """An event that was imported before."""

    id: str
    calendar_id: str
    source: CalendarEntry
    """As its file or feed last had it, whatever the person has done since."""
    event: Event | None
    """None if the person deleted it."""


class Pairs(dict[int, KnownEvent]):
    """Known events by the index of their entry, one to one."""

    def __init__(self, entries: Sequence[CalendarEntry], known: Sequence[KnownEvent]) -> None:
        self.entries, self.known = entries, known

    def add(
        self,
        key: Callable[[CalendarEntry], Hashable],
        fits: Callable[[CalendarEntry, CalendarEntry], bool] = lambda _new, _old: True,
    ) -> list[CalendarEntry]:
        """Pair unpaired entries with known events of the same key, unless that is None.

        Returns those entries.
        """
        free: dict[Hashable, list[KnownEvent]] = defaultdict(list)
        for each in self.left_over():
            free[key(each.source)].append(each)
        free.pop(None, None)
        paired = []
        for index, entry in enumerate(self.entries):
            alike = free.get(key(entry), []) if index not in self else []
            for place, each in enumerate(alike):
                if fits(entry, each.source):
                    self[index] = alike.pop(place)
                    paired.append(entry)
                    break
        return paired

    def left_over(self) -> list[KnownEvent]:
        taken = {each.id for each in self.values()}
        return [each for each in self.known if each.id not in taken]


def match_entries(
    entries: Sequence[CalendarEntry], known: Sequence[KnownEvent], zone: ZoneInfo
) -> tuple[Pairs, int]:
    """Pair entries with the events of the calendar that they come from, the surest first.

    Also says how many of the pairs are evidence that they do come from it.
    """
    pairs = Pairs(entries, known)
    pairs.add(lambda each: (each.fingerprint, each.uid, each.location))
    pairs.add(lambda each: (each.fingerprint, each.location))
    pairs.add(lambda each: each.fingerprint)
    pairs.add(lambda each: each.uid and (each.uid, each.title, each.location), _is_near)
    pairs.add(unique_uid)
    pairs.add(lambda each: each.uid and (each.uid, each.title), _is_near)
    pairs.add(lambda each: (each.title, each.start, each.series is None))
    sure = len(pairs)

    # New times under new UIDs. One title in common may be chance.
    retimed = pairs.add(lambda each: (each.title, each.start.astimezone(zone).date()))
    retimed += pairs.add(
        lambda each: each.series and (each.title, each.start.astimezone(zone).weekday()), _overlap
    )
    retimed += pairs.add(lambda each: each.series and each.title, _overlap)
    evidence = len(pairs) if sure or len({each.title for each in retimed}) > 1 else 0

    renamed = pairs.add(lambda each: each.uid and (each.uid, each.start))
    if all(entries[index].uid == each.source.uid for index, each in pairs.items()):
        pairs.add(lambda each: each.uid)  # This source keeps its numbering.
    return pairs, evidence + min(len(renamed), sure)


def continued_calendar(
    entries: Sequence[CalendarEntry], calendars: Iterable[Sequence[KnownEvent]], zone: ZoneInfo
) -> str | None:
    """The calendar that shares most of its events with the file, if there is one."""
    if not entries:
        return None
    first, found = min(entry.earliest for entry in entries), []
    for known in calendars:
        pairs, evidence = match_entries(entries, known, zone)
        at_stake = len(pairs) + sum(last_end_of(each.source) > first for each in pairs.left_over())
        if evidence >= ENOUGH_MATCHES:
            is_most = 2 * evidence > min(at_stake, len(entries))
        else:
            is_most = 2 * evidence > min(len(known), len(entries)) and 2 * evidence >= at_stake
        if is_most:
            found.append((evidence, known[0].calendar_id))
    return max(found)[1] if found else None


def match_in_others(
    entries: Sequence[CalendarEntry], known: Sequence[KnownEvent], *, by_uid: bool
) -> Pairs:
    """Events that another calendar holds too, such as a meeting to which both were invited."""
    pairs = Pairs(entries, known)
    pairs.add(lambda each: (each.fingerprint, each.location))
    if by_uid:
        pairs.add(unique_uid)
    return pairs


def unique_uid(entry: CalendarEntry) -> str | None:
    """Its UID, if that is long and random enough for no other event to have it."""
    # Neither a host name nor the reader's "#" suffix makes a serial number unique.
    own_part = (entry.uid or "").partition("@")[0].partition("#")[0].lower()
    is_random = len(re.findall(r"\d(?=[a-z])|[a-z](?=\d)", own_part)) >= 3
    return entry.uid if is_random and len(own_part) >= UNIQUE_UID_LENGTH else None


def is_same_name(one: str, other: str) -> bool:
    """A browser calls a second download "term (1).ics"."""
    names = {re.sub(r" ?\(\d+\)$", "", PurePath(name).stem).lower() for name in (one, other)}
    return len(names) == 1


def last_end_of(entry: CalendarEntry) -> datetime:
    return entry.latest or ENDLESS


def _overlap(one: CalendarEntry, other: CalendarEntry) -> bool:
    return one.earliest <= last_end_of(other) and other.earliest <= last_end_of(one)


def _is_near(one: CalendarEntry, other: CalendarEntry) -> bool:
    return _overlap(one, other) or abs(one.start - other.start) <= FARTHEST_MOVE


@dataclass
class Merge:
    """What a source does to the events that were imported before it."""

    added: list[CalendarEntry] = field(default_factory=list)
    paired: list[tuple[KnownEvent, CalendarEntry]] = field(default_factory=list)
    dropped: list[KnownEvent] = field(default_factory=list)
    shift: timedelta = timedelta()
    """How far all of it moves, when the first day of term is corrected."""

    def changed(self) -> list[tuple[KnownEvent, CalendarEntry]]:
        """With what each event becomes."""
        merged = ((old, _merged(old, new)) for old, new in self.paired if old.event)
        return [(old, new) for old, new in merged if old.event and _differ(old.event, new)]

    def removed(self) -> list[KnownEvent]:
        return [each for each in self.dropped if each.event and not _edits(each)]

    def kept(self) -> list[KnownEvent]:
        """The events where the person's own change or deletion wins over the source."""
        paired = [old for old, _new in self.paired if old.event is None or _edits(old)]
        return paired + [each for each in self.dropped if _edits(each)]

    def rows(self) -> set[str]:
        """The stored events that writing may touch."""
        olds = [old for old, new in self.paired if old.source != new] + self.dropped
        return {each.id for each in olds} | {each.id for each in _detached(olds)}


def keep_original(event: Event) -> None:
    """Save an imported event's original. Call it before a person changes or deletes the event."""
    if event.calendar_id:
        calendar = db.session.get_one(ImportedCalendar, event.calendar_id)
        if event.id not in (calendar.originals or {}):
            _set_originals(calendar, {event.id: entry_of(event)})


def known_events(calendar: ImportedCalendar) -> list[KnownEvent]:
    originals = _ORIGINALS.validate_python(calendar.originals or {})
    events = select(Event).filter_by(calendar_id=calendar.id).order_by(Event.id)
    known = []
    for event in db.session.scalars(events):
        source = originals.pop(event.id) if event.id in originals else entry_of(event)
        known.append(KnownEvent(event.id, calendar.id, source, event))
    return known + [KnownEvent(id, calendar.id, source, None) for id, source in originals.items()]


def entry_of(event: Event) -> CalendarEntry:
    values = {each.name: getattr(event, each.name) for each in fields(CalendarEntry)}
    values["latest"] = None if event.latest == ENDLESS else event.latest
    return CalendarEntry(**values)


def write(merge: Merge, calendar: ImportedCalendar, zone: ZoneInfo) -> list[str]:
    """New events go into `calendar`. Returns their ids."""
    added = [_new_event(calendar, entry) for entry in merge.added]
    originals: dict[str, dict[str, CalendarEntry | None]] = defaultdict(dict)
    gone = [each.id for each in merge.removed()]
    revised = [(old, new) for old, new in merge.paired if old.source != new]
    for old, new in revised:
        is_theirs = old.event is None or bool(_edits(old))
        if is_theirs and new.series and not old.source.series:
            added.append(_grow_into_series(old, new, zone))
            is_theirs = False
        elif old.event:
            if old.event.skipped:
                _rekey_exceptions(old.event, old.source, new, zone, merge.shift)
            if not new.series and stamp(new.start) in old.event.skipped:
                gone.append(old.id)  # The one occurrence that is left is one that they took out.
                is_theirs = True
            for name, value in _content(_merged(old, new)).items():
                setattr(old.event, name, value)
        originals[old.calendar_id][old.id] = new if is_theirs else None
    for each in merge.dropped:
        if not _edits(each):
            originals[each.calendar_id][each.id] = None
    for calendar_id, changes in originals.items():
        _set_originals(db.session.get_one(ImportedCalendar, calendar_id), changes)
    db.session.add_all(added)
    db.session.flush()
    _set_uids({old.id: new.uid for old, new in revised if old.source.uid != new.uid})
    for batch in chunks(gone):
        # An occurrence that the person moved outlives its series.
        moved = update(Event).where(Event.detached_from.in_(batch)).values(detached_from=None)
        for statement in (moved, delete(Event).where(Event.id.in_(batch))):
            db.session.execute(statement, execution_options={"synchronize_session": False})
    return [event.id for event in added]


def _edits(known: KnownEvent) -> dict[str, Any]:
    """The fields in which the person has changed a single event."""
    event, source = known.event, known.source
    if event is None or source.series:
        return {}
    theirs = (g for g in _EDITABLE if any(getattr(event, n) != getattr(source, n) for n in g))
    return {name: getattr(event, name) for group in theirs for name in group}


def _merged(old: KnownEvent, new: CalendarEntry) -> CalendarEntry:
    return replace(new, **edits) if not new.series and (edits := _edits(old)) else new


def _content(entry: CalendarEntry) -> dict[str, Any]:
    names = (each.name for each in fields(CalendarEntry) if each.name != "uid")
    return {name: getattr(entry, name) for name in names} | {"latest": last_end_of(entry)}


def _differ(event: Event, entry: CalendarEntry) -> bool:
    content = _content(entry)
    return any(getattr(event, name) != content[name] for name in content.keys() - {"fingerprint"})


def _new_event(calendar: ImportedCalendar, entry: CalendarEntry) -> Event:
    where = {"workspace_id": calendar.workspace_id, "space_id": calendar.space_id}
    return Event(
        id=new_id("evt"), calendar_id=calendar.id, uid=entry.uid, **where, **_content(entry)
    )


def _set_originals(calendar: ImportedCalendar, changes: dict[str, CalendarEntry | None]) -> None:
    kept = {id: each for id, each in (calendar.originals or {}).items() if id not in changes}
    new = _ORIGINALS.dump_python({id: each for id, each in changes.items() if each}, mode="json")
    calendar.originals = (kept | new) or None


def _set_uids(uids: dict[str, str | None]) -> None:
    """Update UIDs without raising the rows' versions, since a new UID is no change to an event."""
    if uids:
        by_id = update(Event).where(Event.id == bindparam("event_id"))
        rows = [{"event_id": event_id, "uid": uid} for event_id, uid in uids.items()]
        db.session.connection().execute(by_id, rows)


def _grow_into_series(old: KnownEvent, new: CalendarEntry, zone: ZoneInfo) -> Event:
    """An event that the person changed or deleted now repeats. Their change stays an exception."""
    series = _new_event(db.session.get_one(ImportedCalendar, old.calendar_id), new)
    before, after = _series_of(old.source, zone), _series_of(new, zone)
    series.skipped = [stamp(_successor(old.source.start, before, after) or old.source.start)]
    db.session.add(series)
    db.session.flush()
    if old.event:
        old.event.calendar_id, old.event.detached_from = None, series.id
    return series


def _rekey_exceptions(
    event: Event, old: CalendarEntry, new: CalendarEntry, zone: ZoneInfo, shift: timedelta
) -> None:
    """Re-key the occurrences that the person deleted or moved, when a series' times change."""
    before, after = _series_of(old, zone), _series_of(new, zone)
    keys = [key.partition(SWAPPED_TO) for key in event.skipped]
    slots = {key: datetime.fromisoformat(key) for key, _on, _day in keys if key}
    moves = {slot: _successor(slot, before, after) for slot in slots.values()}
    for changed in db.session.scalars(select(Event).filter_by(detached_from=event.id)).all():
        slot = min(moves, key=lambda each: abs(each - changed.start), default=None)
        if slot and shift and not moves[slot]:
            # The term has moved and its week has no class now, so follow the shift.
            moves[slot] = _successor(slot + shift, before, after)
        was, successor = slot and before.at(slot), slot and moves[slot]
        now = after.at(successor) if successor else None
        if was and now and (changed.start, changed.end) == (was.start, was.end):
            changed.start = changed.earliest = now.start
            changed.end = changed.latest = now.end
    # A key with no successor stays, in case a later correction brings its day back.
    renamed = {key: stamp(moves[slot] or slot) for key, slot in slots.items()}
    event.skipped = [renamed.get(key, key) + on + day for key, on, day in keys]


def _successor(slot: datetime, before: Series, after: Series) -> datetime | None:
    """The same occurrence at its new time: that day's, or else that week's only new one."""
    if any(after.slots(slot, slot)):
        return slot
    day = slot.astimezone(before.zone).date()
    periods = [(day, 1)]
    if any(before.slots(slot, slot)):
        periods.append((monday_of(day), 7))
    for first, days in periods:
        start = datetime.combine(first, time.min, after.zone)
        held = after.slots(start, start + days * DAY - timedelta.resolution)
        fresh = [each for each in held if not any(before.slots(each, each))]
        if len(fresh) == 1:
            return fresh[0]
    return None


def _series_of(entry: CalendarEntry, zone: ZoneInfo) -> Series:
    if entry.series:
        return recurrence.load(entry.series)
    times = (each if entry.all_day else each.astimezone(zone) for each in (entry.start, entry.end))
    start, end = times
    return Series(series.VEvent(entry.title, entry.location, start, end, entry.all_day, entry.busy))


def _detached(known: Sequence[KnownEvent]) -> Iterator[Event]:
    series = [each.id for each in known if each.event and each.event.skipped]
    for batch in chunks(series):
        yield from db.session.scalars(select(Event).where(Event.detached_from.in_(batch)))
