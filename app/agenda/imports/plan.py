"""What a file or a feed would add, change and remove. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from hashlib import sha256

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.accounts.actor import Actor
from app.agenda import recurrence
from app.agenda.ics import reading as ics
from app.agenda.ics.events import Override, overridden
from app.agenda.ics.series import VEvent
from app.agenda.imports import merge as import_merge
from app.agenda.imports.merge import KnownEvent, Merge, entry_of, known_events
from app.agenda.models import ImportedCalendar
from app.agenda.recurrence import CalendarEntry
from app.core.db import db
from app.core.errors import Forbidden
from app.core.shapes import Instant

SEPARATE = "new"
"""In place of a calendar's id: the file is a calendar of its own."""


class Op(StrEnum):
    REMOVE = "remove"
    CHANGE = "change"
    KEEP = "keep"
    ADD = "add"


class EntryOutline(BaseModel):
    title: str
    location: str
    start: Instant
    end: Instant
    all_day: bool
    busy: bool
    recurring: bool
    until: Instant | None = Field(description="The end of its last occurrence")

    @classmethod
    def of(cls, entry: CalendarEntry) -> "EntryOutline":
        return cls(**vars(entry), recurring=entry.series is not None, until=entry.latest)


class ImportChange(BaseModel):
    op: Op = Field(description="`keep`: your own change or deletion prevails")
    before: EntryOutline | None = None
    after: EntryOutline | None = None


@dataclass(frozen=True)
class ImportPlan:
    calendar: ImportedCalendar | None
    """The one that the file continues."""
    merge: Merge

    def changes(self) -> list[ImportChange]:
        merge = self.merge
        changes = [ImportChange(op=Op.REMOVE, before=_now(each)) for each in merge.removed()]
        changes += [
            ImportChange(op=Op.CHANGE, before=_now(old), after=EntryOutline.of(new))
            for old, new in merge.changed()
        ]
        changes += [
            ImportChange(op=Op.KEEP, before=EntryOutline.of(each.source), after=_now(each))
            for each in merge.kept()
        ]
        added = sorted(merge.added, key=lambda each: each.start)
        return changes + [ImportChange(op=Op.ADD, after=EntryOutline.of(each)) for each in added]

    def digest(self) -> str:
        """Equal for plans that do the same."""
        merge = self.merge
        changed = [(old.id, _facts(new)) for old, new in merge.changed()]
        removed = [each.id for each in merge.removed()]
        facts = ([_facts(each) for each in merge.added], changed, removed)
        return sha256(ascii(facts).encode()).hexdigest()


def for_file(
    actor: Actor, name: str, reading: ics.ParsedCalendar, *, chosen: str | None, is_table: bool
) -> ImportPlan:
    """`chosen` is the calendar that the person says it replaces, or `SEPARATE`."""
    uploaded = select(ImportedCalendar).filter_by(space_id=actor.space(), subscribed=False)
    calendars = {each.id: each for each in db.session.scalars(uploaded)}
    if chosen not in (None, SEPARATE, *calendars):
        raise Forbidden
    known = {each.id: known_events(each) for each in calendars.values()}
    everything = [each for events in known.values() for each in events]
    entries, amends = _with_amended_series(reading, everything)
    calendar = calendars.get(
        chosen or import_merge.continued(entries, known.values(), actor.zone) or ""
    )
    home = known.pop(calendar.id) if calendar else []
    others = [each for events in known.values() for each in events if each.event or not chosen]

    pairs, _evidence = import_merge.within(entries, home, actor.zone)
    rest = [entry for index, entry in enumerate(entries) if index not in pairs]
    # A timetable's UIDs are made from its titles, which another timetable may have too.
    shared = import_merge.elsewhere(rest, others, by_uid=not is_table)
    merge = Merge(added=[entry for index, entry in enumerate(rest) if index not in shared])
    merge.paired = [(old, entries[index]) for index, old in pairs.items()]
    for index, old in shared.items():
        # Its own calendar goes on knowing it by the UID that it has there.
        merge.paired.append((old, replace(rest[index], uid=old.source.uid)))

    skipped = "\n".join(each.where for each in reading.skipped)
    merge.dropped = [
        each
        for each in pairs.left_over() + shared.left_over()
        if each.source.uid in reading.cancelled_uids
        and (import_merge.unique_uid(each.source) or f"“{each.source.title[:60]}”" in skipped)
    ]
    # Under another name it may be a part of the calendar, such as one invitation.
    is_whole = calendar and (chosen or import_merge.is_same_name(name, calendar.name))
    if is_whole and entries and not amends:
        # Exports often leave out the past, so that stays, unless a timetable is replaced.
        first = min(entry.earliest for entry in entries)
        cancelled = {each.id for each in merge.dropped}
        merge.dropped += [
            each
            for each in pairs.left_over()
            if (import_merge.ends(each.source) > first or (is_table and chosen))
            and each.id not in cancelled
            and not _is_unread(each, reading)
            and not (is_table and each.source.title[:60] in skipped)
        ]
    return ImportPlan(calendar, merge)


def for_feed(actor: Actor, calendar: ImportedCalendar, reading: ics.ParsedCalendar) -> Merge:
    """A feed is the whole calendar, past and all."""
    entries = reading.entries
    pairs, _evidence = import_merge.within(entries, known_events(calendar), actor.zone)
    return Merge(
        added=[entry for index, entry in enumerate(entries) if index not in pairs],
        paired=[(old, entries[index]) for index, old in pairs.items()],
        dropped=[each for each in pairs.left_over() if not _is_unread(each, reading)],
    )


def _is_unread(known: KnownEvent, reading: ics.ParsedCalendar) -> bool:
    uid = known.source.uid or ""
    return not reading.unread_uids.isdisjoint({uid, uid.rpartition("#")[0]})


def _with_amended_series(
    reading: ics.ParsedCalendar, known: Sequence[KnownEvent]
) -> tuple[list[CalendarEntry], bool]:
    """A file may move or cancel occurrences of a series that only an earlier file holds."""
    series = {each.source.uid: each.source for each in known if each.source.series}
    changes: dict[str, list[Override]] = {}

    def amends(own_uid: str | None, entry: CalendarEntry | None) -> bool:
        uid, _mark, key = (own_uid or "").rpartition("#")
        whole = series.get(uid)
        if not (whole and key.endswith("Z")):
            return False
        if not (import_merge.unique_uid(whole) or (entry and entry.title == whole.title)):
            return False
        event = None
        if entry:
            times = entry.start, entry.end
            event = VEvent(entry.title, entry.location, *times, entry.all_day, entry.busy)
        changes.setdefault(uid, []).append(Override(datetime.fromisoformat(key), event, False))
        return True

    entries = [entry for entry in reading.entries if not amends(entry.uid, entry)]
    for uid in sorted(reading.cancelled_uids):
        amends(uid, None)
    for uid, overrides in changes.items():
        amended = overridden(recurrence.load(series[uid].series or ""), overrides)
        entries += filter(None, [recurrence.entry(amended, uid)])
    return entries, bool(changes)


def _now(known: KnownEvent) -> EntryOutline | None:
    return EntryOutline.of(entry_of(known.event)) if known.event else None


def _facts(entry: CalendarEntry) -> tuple[object, ...]:
    return entry.title, entry.location, entry.start.timestamp(), entry.end.timestamp(), entry.series
