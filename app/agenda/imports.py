"""Bringing a calendar file's events in, so that doing it again updates them."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from typing import Annotated, Any

from pydantic import BeforeValidator, InstanceOf, WithJsonSchema
from sqlalchemy import ColumnElement, bindparam, delete, func, select, update
from werkzeug.datastructures import FileStorage

from app.accounts.actor import Actor, load
from app.agenda import ics, profile
from app.agenda.changes import changing
from app.agenda.import_matching import is_known_by_uid, match
from app.agenda.models import ENDLESS, Event, ImportedCalendar
from app.agenda.profile_fields import ProfileChanges
from app.agenda.timetables import reading as timetables
from app.agenda.timetables.cells import Timetable
from app.core import clock
from app.core.db import db, insert, release
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Day, Shape
from app.core.text_files import Skipped, name_of

IDS_PER_STATEMENT = 1000


def _chosen(file: object) -> FileStorage:
    if not isinstance(file, FileStorage) or not file.filename:
        raise ValueError(_("Choose a calendar or a timetable file."))
    return file


class Upload(Shape):
    file: Annotated[
        InstanceOf[FileStorage],
        BeforeValidator(_chosen),
        WithJsonSchema({"type": "string", "format": "binary"}),
    ]
    term_start: Annotated[Day | None, Blank] = None

    @property
    def name(self) -> str:
        return name_of(self.file) or "calendar.ics"


@dataclass(frozen=True)
class Outcome:
    entries: list[ics.Entry]
    skipped: list[Skipped]
    added: int
    updated: int
    unchanged: int
    removed: int


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    imported_at: datetime
    timetable: bool
    events: int


def bring_in(actor: Actor, upload: Upload) -> Outcome:
    return save(actor, upload.name, read(actor, upload), upload.term_start)


def read(actor: Actor, upload: Upload) -> ics.Reading | Timetable:
    release()
    data = upload.file.read(ics.MAX_BYTES + 1)
    return timetables.read(data) if timetables.is_table(data) else ics.read(data, actor.zone)


def save(
    actor: Actor, name: str, content: ics.Reading | Timetable, term_start: date | None
) -> Outcome:
    """A timetable's term starts on the day given, or else by its own dates, or by the profile."""
    if isinstance(content, Timetable):
        day, term_start = profile.profile_of(actor), term_start or content.term_start
        reading = timetables.placed(content, term_start or day.term_start, day)
    else:
        reading = content
    with changing(actor.workspace_id, actor.user_id):
        if term_start:
            profile.change(actor, ProfileChanges(term_start=term_start))
        return _merge(actor, name, reading, timetable=isinstance(content, Timetable))


def call_timetable(actor: Actor, calendar_id: str, *, timetable: bool) -> None:
    """For a timetable that came as an iCalendar file, which does not say so."""
    with changing(actor.workspace_id, actor.user_id):
        load(actor, ImportedCalendar, calendar_id).timetable = timetable


def mirror(actor: Actor, calendar_id: str, reading: ics.Reading) -> None:
    """Make a subscribed calendar hold what its source does. An unreadable event stays as it was."""
    with changing(actor.workspace_id, actor.user_id):
        calendar = load(actor, ImportedCalendar, calendar_id)
        stored = _imported_events(actor, ImportedCalendar.id == calendar.id)
        pairs = match(reading.entries, stored, {calendar.id})
        kept = {event.id for event in pairs.values()}
        gone = [
            event.id
            for event in stored
            if event.id not in kept
            and reading.unread_uids.isdisjoint({event.uid, (event.uid or "").rpartition("#")[0]})
        ]
        _write(calendar, reading.entries, pairs, gone)


def listed(actor: Actor) -> list[Listed]:
    """The latest import first."""
    calendar = ImportedCalendar
    rows = db.session.execute(
        select(calendar.id, calendar.name, calendar.imported_at, calendar.timetable, func.count())
        .join(Event, Event.calendar_id == calendar.id)
        .where(calendar.space_id == actor.space(), Event.detached_from.is_(None))
        .where(~calendar.subscribed)
        .group_by(calendar.id)
        .order_by(calendar.imported_at.desc())
    )
    return [Listed(*row) for row in rows]


def remove(actor: Actor, calendar_id: str) -> None:
    """Its events go with it."""
    with changing(actor.workspace_id, actor.user_id):
        db.session.delete(load(actor, ImportedCalendar, calendar_id))


def _merge(actor: Actor, name: str, reading: ics.Reading, *, timetable: bool) -> Outcome:
    entries, stored = reading.entries, _imported_events(actor, ~ImportedCalendar.subscribed)
    own = select(ImportedCalendar.id).filter_by(space_id=actor.space(), subscribed=False)
    namesakes = set(db.session.scalars(own.filter_by(name=name)))
    pairs = match(entries, stored, namesakes)
    homes = Counter(event.calendar_id or "" for event in pairs.values())
    same_id = next((each for each, _count in homes.most_common() if each in namesakes), None)

    kept = {event.id for event in pairs.values()}
    others = [event for event in stored if event.id not in kept]
    gone = _cancelled(others, reading, namesakes | homes.keys()) | _missing(
        others, reading, same_id
    )

    calendar = _calendar(actor, name, same_id)
    earlier = (db.session.get_one(ImportedCalendar, each) for each in homes)
    calendar.timetable = timetable or any(each.timetable for each in earlier)
    updated = _write(calendar, entries, pairs, gone)
    _drop_empty_calendars(actor)
    added = len(entries) - len(pairs)
    return Outcome(entries, reading.skipped, added, updated, len(pairs) - updated, len(gone))


def _write(
    calendar: ImportedCalendar,
    entries: list[ics.Entry],
    pairs: dict[int, Event],
    gone: Iterable[str],
) -> int:
    """How many of the paired events changed."""
    updated = sum(_revise(event, entries[index]) for index, event in pairs.items())
    new = [entry for index, entry in enumerate(entries) if index not in pairs]
    db.session.add_all(_event(calendar, entry) for entry in new)
    db.session.flush()
    _refile(calendar, [(event, entries[index]) for index, event in pairs.items()])
    _delete(gone)
    return updated


def _imported_events(actor: Actor, calendars: ColumnElement[bool]) -> Sequence[Event]:
    events = select(Event).where(
        Event.space_id == actor.space(),
        Event.calendar_id.in_(select(ImportedCalendar.id).where(calendars)),
        Event.detached_from.is_(None),
    )
    return db.session.scalars(events.order_by(Event.id)).all()


def _cancelled(events: list[Event], reading: ics.Reading, related: Set[str]) -> set[str]:
    named = (event for event in events if event.uid in reading.cancelled_uids)
    return {event.id for event in named if is_known_by_uid(event, related)}


def _missing(events: list[Event], reading: ics.Reading, calendar_id: str | None) -> set[str]:
    """What the calendar no longer holds. Exports often leave out the past, so that stays."""
    if calendar_id is None:
        return set()
    first = min(entry.earliest for entry in reading.entries)
    return {each.id for each in events if each.calendar_id == calendar_id and each.latest > first}


def _calendar(actor: Actor, name: str, same_id: str | None) -> ImportedCalendar:
    if same_id:
        calendar = db.session.get_one(ImportedCalendar, same_id)
    else:
        calendar = ImportedCalendar(
            id=new_id("cal"), workspace_id=actor.workspace_id, space_id=actor.space(), name=name
        )
    calendar.imported_at = clock.now()
    insert(calendar)
    return calendar


def _content(entry: ics.Entry) -> dict[str, Any]:
    names = ("title", "location", "start", "end", "all_day", "busy", "series", "earliest")
    content = {name: getattr(entry, name) for name in names}
    return content | {"fingerprint": entry.fingerprint, "latest": entry.latest or ENDLESS}


def _event(calendar: ImportedCalendar, entry: ics.Entry) -> Event:
    return Event(
        id=new_id("evt"),
        workspace_id=calendar.workspace_id,
        space_id=calendar.space_id,
        calendar_id=calendar.id,
        uid=entry.uid,
        **_content(entry),
    )


def _revise(event: Event, entry: ics.Entry) -> bool:
    """Whether anything differed. Occurrences that the person deleted or changed stay so."""
    changes = {name: new for name, new in _content(entry).items() if getattr(event, name) != new}
    for name, new in changes.items():
        setattr(event, name, new)
    return bool(changes)


def _refile(calendar: ImportedCalendar, pairs: list[tuple[Event, ics.Entry]]) -> None:
    """A new UID or file name is no change to an event, so this goes past the row versions."""
    moved = [
        {"event_id": event.id, "calendar_id": calendar.id, "uid": entry.uid}
        for event, entry in pairs
        if (event.calendar_id, event.uid) != (calendar.id, entry.uid)
    ]
    if moved:
        by_id = update(Event).where(Event.id == bindparam("event_id"))
        db.session.connection().execute(by_id, moved)


def _delete(event_ids: Iterable[str]) -> None:
    remaining = iter(event_ids)
    while batch := list(islice(remaining, IDS_PER_STATEMENT)):
        statement = delete(Event).where(Event.id.in_(batch))
        db.session.execute(statement, execution_options={"synchronize_session": False})


def _drop_empty_calendars(actor: Actor) -> None:
    in_use = select(Event.id).where(Event.calendar_id == ImportedCalendar.id).exists()
    uploaded = delete(ImportedCalendar).filter_by(space_id=actor.space(), subscribed=False)
    db.session.execute(uploaded.where(~in_use))
