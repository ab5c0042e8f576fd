"""Importing a calendar or a timetable: a plan that can be looked at, applied and undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, InstanceOf, WithJsonSchema
from sqlalchemy import String, cast, delete, func, select, update
from werkzeug.datastructures import FileStorage

from app.accounts.actor import Actor, load
from app.agenda import profile, recurrence
from app.agenda.changes import changing
from app.agenda.ics import parser
from app.agenda.ics.events import Override, overridden
from app.agenda.ics.series import VEvent
from app.agenda.imports.merge import (
    KnownEvent,
    Merge,
    continued_calendar,
    entry_of,
    is_same_name,
    known_events,
    last_end_of,
    match_entries,
    match_in_others,
    unique_uid,
    write,
)
from app.agenda.models import Event, ImportedCalendar
from app.agenda.recurrence import CalendarEntry
from app.agenda.timetables import service as timetables
from app.agenda.timetables.cells import Timetable
from app.conversations.models import Conversation
from app.conversations.provenance import Erasure
from app.core import clock
from app.core.db import db, insert, release, transaction
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.ids import new_id
from app.core.shapes import Blank, Day, Instant, Key, Shape
from app.core.text import name_of
from app.proposals import gate
from app.proposals.commands import Command
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.rewind import RowChange, RowSnapshot, rewind

SEPARATE = "new"
"""In place of a calendar's id: the file is a calendar of its own."""

LASTS = timedelta(hours=1)
RECENT = 5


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
        changes = [
            ImportChange(op=Op.REMOVE, before=_current_outline(each)) for each in merge.removed()
        ]
        changes += [
            ImportChange(op=Op.CHANGE, before=_current_outline(old), after=EntryOutline.of(new))
            for old, new in merge.changed()
        ]
        changes += [
            ImportChange(
                op=Op.KEEP, before=EntryOutline.of(each.source), after=_current_outline(each)
            )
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
    actor: Actor, name: str, reading: parser.ParsedCalendar, *, chosen: str | None, is_table: bool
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
        chosen or continued_calendar(entries, known.values(), actor.zone) or ""
    )
    home = known.pop(calendar.id) if calendar else []
    others = [each for events in known.values() for each in events if each.event or not chosen]

    pairs, _evidence = match_entries(entries, home, actor.zone)
    rest = [entry for index, entry in enumerate(entries) if index not in pairs]
    # A timetable's UIDs are made from its titles, which another timetable may have too.
    shared = match_in_others(rest, others, by_uid=not is_table)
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
        and (unique_uid(each.source) or f"“{each.source.title[:60]}”" in skipped)
    ]
    # Under another name it may be a part of the calendar, such as one invitation.
    is_whole = calendar and (chosen or is_same_name(name, calendar.name))
    if is_whole and entries and not amends:
        # Exports often leave out the past, so that stays, unless a timetable is replaced.
        first = min(entry.earliest for entry in entries)
        cancelled = {each.id for each in merge.dropped}
        merge.dropped += [
            each
            for each in pairs.left_over()
            if (last_end_of(each.source) > first or (is_table and chosen))
            and each.id not in cancelled
            and not _is_unread(each, reading)
            and not (is_table and each.source.title[:60] in skipped)
        ]
    return ImportPlan(calendar, merge)


def for_feed(actor: Actor, calendar: ImportedCalendar, reading: parser.ParsedCalendar) -> Merge:
    """A feed holds the whole calendar, so any event that it lacks is dropped, past ones too."""
    entries = reading.entries
    pairs, _evidence = match_entries(entries, known_events(calendar), actor.zone)
    return Merge(
        added=[entry for index, entry in enumerate(entries) if index not in pairs],
        paired=[(old, entries[index]) for index, old in pairs.items()],
        dropped=[each for each in pairs.left_over() if not _is_unread(each, reading)],
    )


def _is_unread(known: KnownEvent, reading: parser.ParsedCalendar) -> bool:
    uid = known.source.uid or ""
    return not reading.unread_uids.isdisjoint({uid, uid.rpartition("#")[0]})


def _with_amended_series(
    reading: parser.ParsedCalendar, known: Sequence[KnownEvent]
) -> tuple[list[CalendarEntry], bool]:
    """A file may move or cancel occurrences of a series that only an earlier file holds."""
    series = {each.source.uid: each.source for each in known if each.source.series}
    changes: dict[str, list[Override]] = {}

    def amends(own_uid: str | None, entry: CalendarEntry | None) -> bool:
        uid, _mark, key = (own_uid or "").rpartition("#")
        whole = series.get(uid)
        if not (whole and key.endswith("Z")):
            return False
        if not (unique_uid(whole) or (entry and entry.title == whole.title)):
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


def _current_outline(known: KnownEvent) -> EntryOutline | None:
    return EntryOutline.of(entry_of(known.event)) if known.event else None


def _facts(entry: CalendarEntry) -> tuple[object, ...]:
    return entry.title, entry.location, entry.start.timestamp(), entry.end.timestamp(), entry.series


def _chosen(file: object) -> FileStorage:
    if not isinstance(file, FileStorage) or not file.filename:
        raise ValueError(_("Choose a calendar or a timetable file."))
    return file


class Options(Shape):
    term_start: Annotated[Day | None, Blank] = None
    calendar: Annotated[Key | None, Blank] = Field(
        default=None,
        description="The id of the calendar that the file replaces, or `new` to keep it apart. "
        "By default its events decide",
    )


class CalendarUpload(Options):
    file: Annotated[
        InstanceOf[FileStorage],
        BeforeValidator(_chosen),
        WithJsonSchema({"type": "string", "format": "binary"}),
    ]


class ImportChoice(Options):
    shown: Annotated[Key | None, Blank] = None
    """The digest of the plan that the person saw."""


class ImportedFile(BaseModel):
    """A file as it was read. Its proposal holds it until that is decided."""

    name: str
    calendar: parser.ParsedCalendar | None = None
    timetable: Timetable | None = None


class EventCounts(BaseModel):
    imported: int = Field(description="Events read from the file; a series counts once")
    added: int
    updated: int
    unchanged: int
    removed: int
    kept: int = Field(description="Events that stay as you changed them, or stay deleted")


class CalendarImportUndo(BaseModel):
    events: list[RowChange]
    calendars: list[RowChange]
    term_start: tuple[date | None, date | None]
    """Before and after."""


class CalendarImported(EventCounts):
    name: str
    undo: CalendarImportUndo


@dataclass(frozen=True)
class ImportPreview:
    reading: parser.ParsedCalendar
    term_start: date | None
    """The day that the profile is to have."""
    plan: ImportPlan

    def counts(self) -> EventCounts:
        merge, updated = self.plan.merge, len(self.plan.merge.changed())
        return EventCounts(
            imported=len(self.reading.entries),
            added=len(merge.added),
            updated=updated,
            unchanged=len(merge.paired) - updated,
            removed=len(merge.removed()),
            kept=len(merge.kept()),
        )


class CalendarSummary(BaseModel, from_attributes=True):
    id: str
    name: str
    imported_at: Instant
    timetable: bool
    events: int


class ImportCalendar(Command[ImportChoice, CalendarImported]):
    name = "import_calendar"
    args_type = ImportChoice
    result_type = CalendarImported

    def check(self, actor: Actor, args: ImportChoice, proposal: Proposal) -> None:
        if args.shown and args.shown != preview(actor, content_of(proposal), args).plan.digest():
            message = _("The import would now do something else. Check it again.")
            raise Conflict(message, reason="changed_since")

    def apply(self, actor: Actor, args: ImportChoice, proposal: Proposal) -> CalendarImported:
        content = content_of(proposal)
        with changing(actor.workspace_id, actor.user_id):
            seen = preview(actor, content, args)
            counts, merge = seen.counts(), seen.plan.merge
            homes = {old.calendar_id for old in merge.dropped + [old for old, _new in merge.paired]}
            calendar = seen.plan.calendar or _new_calendar(actor, content.name)
            events = RowSnapshot(Event, merge.rows())
            calendars = RowSnapshot(ImportedCalendar, {calendar.id, *homes})
            if seen.plan.calendar or merge.added:
                if args.calendar or is_same_name(content.name, calendar.name):
                    calendar.name = content.name
                calendar.imported_at = clock.now()
                calendar.timetable = bool(calendar.timetable or content.timetable)
                timetables.store(calendar, content.timetable, seen.term_start)
                insert(calendar)
            added = write(merge, calendar, actor.zone)
            undo = CalendarImportUndo(
                events=events.steps(*added),
                calendars=calendars.steps(calendar.id),
                term_start=(profile.profile_of(actor).term_start, seen.term_start),
            )
            profile.set_term_start(actor, seen.term_start)
        return CalendarImported(**dict(counts), name=content.name, undo=undo)

    def undo(self, actor: Actor, result: CalendarImported) -> None:
        before, after = result.undo.term_start
        with changing(actor.workspace_id, actor.user_id):
            rewind(Event, result.undo.events)
            rewind(ImportedCalendar, result.undo.calendars)
            if profile.profile_of(actor).term_start == after:
                profile.set_term_start(actor, before)

    def moved(self, proposal: Proposal) -> None:
        proposal.seen = None


IMPORT_CALENDAR = ImportCalendar()


def read(actor: Actor, upload: CalendarUpload) -> ImportedFile:
    release()
    name, data = name_of(upload.file) or "calendar.ics", upload.file.read(parser.MAX_BYTES + 1)
    if timetables.is_table(data):
        return ImportedFile(name=name, timetable=timetables.read(data))
    return ImportedFile(name=name, calendar=parser.read(data, actor.zone))


def parsed_calendar(
    actor: Actor, content: ImportedFile, options: Options
) -> tuple[parser.ParsedCalendar, date | None]:
    """A timetable's term starts on the day given, or else by its own dates, or by the profile."""
    day, table = profile.profile_of(actor), content.timetable
    term_start = options.term_start or (table.term_start if table else None) or day.term_start
    reading = timetables.to_calendar(table, term_start, day) if table else content.calendar
    assert reading
    return reading, term_start


def preview(actor: Actor, content: ImportedFile, options: Options) -> ImportPreview:
    reading, term_start = parsed_calendar(actor, content, options)
    is_table = content.timetable is not None
    plan = for_file(actor, content.name, reading, chosen=options.calendar, is_table=is_table)
    if is_table and plan.calendar and plan.calendar.courses:
        stored = timetables.StoredTimetable.model_validate(plan.calendar.courses)
        plan.merge.shift = stored.shift(term_start)
    return ImportPreview(reading, term_start, plan)


def propose(
    actor: Actor, content: ImportedFile, options: Options, shown: str | None = None
) -> Proposal:
    return gate.propose(
        actor,
        IMPORT_CALENDAR,
        ImportChoice(term_start=options.term_start, calendar=options.calendar, shown=shown),
        # It is decided on the import page, and has no card in any stored conversation.
        conversation=Conversation(space_id=actor.space()),
        lasts=LASTS,
        seen=content.model_dump(mode="json"),
    )


def import_now(actor: Actor, content: ImportedFile, options: Options) -> tuple[str, EventCounts]:
    """Import with no preview.

    Returns the proposal's id, by which it can be undone, and the counts.
    """
    with transaction():
        proposal = propose(actor, content, options)
        return proposal.id, EventCounts.model_validate(gate.approve(actor, proposal.id).result)


def find(actor: Actor, proposal_id: str) -> Proposal:
    proposal = load(actor, Proposal, proposal_id)
    if proposal.command != IMPORT_CALENDAR.name:
        raise Forbidden
    return proposal


def content_of(proposal: Proposal) -> ImportedFile:
    return ImportedFile.model_validate(proposal.seen)


def erase_previews(erasure: Erasure) -> None:
    """A timetable that was read from a message's picture goes with it, unless it was imported."""
    waiting = select(Proposal).filter_by(
        command=IMPORT_CALENDAR.name, status=ProposalStatus.PENDING
    )
    for proposal in db.session.scalars(waiting.where(Proposal.id.in_(erasure.copy_ids))).all():
        gate.retire(proposal)


def recent(actor: Actor) -> list[Proposal]:
    """The latest imports that have not been undone."""
    applied = select(Proposal).filter_by(
        space_id=actor.space(), command=IMPORT_CALENDAR.name, status=ProposalStatus.APPLIED
    )
    return list(db.session.scalars(applied.order_by(Proposal.id.desc()).limit(RECENT)))


def set_timetable(actor: Actor, calendar_id: str, *, timetable: bool) -> None:
    """Mark a calendar as a timetable or not. An iCalendar file does not say which it is."""
    with changing(actor.workspace_id, actor.user_id):
        calendar = load(actor, ImportedCalendar, calendar_id)
        # Its version stays, so that the import can still be undone.
        db.session.execute(
            update(ImportedCalendar).filter_by(id=calendar.id).values(timetable=timetable)
        )


def sync_subscription(actor: Actor, calendar_id: str, reading: parser.ParsedCalendar) -> None:
    """Make a subscribed calendar hold what its source does, apart from the person's changes."""
    with changing(actor.workspace_id, actor.user_id):
        calendar = load(actor, ImportedCalendar, calendar_id)
        write(for_feed(actor, calendar, reading), calendar, actor.zone)


def listed(actor: Actor) -> list[CalendarSummary]:
    """The latest import first."""
    calendar, events = ImportedCalendar, func.count(Event.id).label("events")
    rows = db.session.execute(
        select(calendar.id, calendar.name, calendar.imported_at, calendar.timetable, events)
        .outerjoin(Event, Event.calendar_id == calendar.id)
        .where(calendar.space_id == actor.space(), ~calendar.subscribed)
        .group_by(calendar.id)
        .having((events > 0) | calendar.originals.is_not(None))
        .order_by(calendar.imported_at.desc())
    )
    return [CalendarSummary.model_validate(row) for row in rows]


def remove(actor: Actor, calendar_id: str) -> None:
    """Delete a calendar, its events, and the proposals that hold copies of them for undo."""
    with changing(actor.workspace_id, actor.user_id):
        db.session.delete(load(actor, ImportedCalendar, calendar_id))
        its_imports = delete(Proposal).where(
            Proposal.space_id == actor.space(),
            Proposal.command == IMPORT_CALENDAR.name,
            cast(Proposal.result, String).contains(calendar_id, autoescape=True),
        )
        db.session.execute(its_imports, execution_options={"synchronize_session": False})


def _new_calendar(actor: Actor, name: str) -> ImportedCalendar:
    where = {"workspace_id": actor.workspace_id, "space_id": actor.space()}
    return ImportedCalendar(id=new_id("cal"), name=name, **where)
