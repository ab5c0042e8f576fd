"""Our side of a calendar, cut into the things that Feishu has, and writing Feishu's changes to it.

Feishu has single events, series with one plain rule, and exceptions. An item's key begins with
its event's id. A series that no plain rule describes is several strands, `id.first occurrence`,
and an exception is `series' key~second at which it was first due`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, or_, select, update

from app.accounts.actor import Actor
from app.agenda import occurrences, recurrence, series
from app.agenda.ics.series import DAY, Series, regular_instance, stamp
from app.agenda.ics.zones import wall
from app.agenda.models import ENDLESS, Attendee, Event, Rsvp
from app.agenda.spans import Span
from app.core import clock
from app.core.db import Json, db, insert
from app.core.errors import BadInput
from app.core.ids import new_id
from app.feeds import export
from app.feishu.calendar import remote
from app.feishu.calendar.remote import EventTimes, event_id_of
from app.feishu.sync.reconcile import State
from app.tasks.models import Task

_MEMO_COLUMNS = ("task_id", "task_source_type", "habit_id", "meeting_id")


@dataclass(frozen=True)
class LocalEvent:
    state: State
    event: Event
    """The single event, or the series that it is part of."""
    ends: datetime
    slot: datetime | None = None
    """Set if it is one occurrence: when its series, as Feishu has it, would hold it."""
    detached: Event | None = None
    regular: State = field(default_factory=dict)
    """What Feishu shows of an exception before it is written."""

    @property
    def is_news(self) -> bool:
        """Whether to send it, if it has no link yet. The past is left alone."""
        return self.state != self.regular and self.ends > clock.now()

    @property
    def memo(self) -> Json | None:
        return {name: v for name in _MEMO_COLUMNS if (v := getattr(self.event, name))} or None


def exception_key(series_key: str, slot: int) -> str:
    return f"{series_key}~{slot}"


def series_key_of(key: str) -> str | None:
    return key.rpartition("~")[0] or None


def slot_of(key: str) -> int:
    return int(key.rpartition("~")[2])


def items(
    actor: Actor, linked: Collection[str], event_ids: Collection[str] | None = None
) -> dict[str, LocalEvent]:
    """Imported and subscribed calendars are left out, and so are invitations that Feishu has."""
    own = select(Event).filter_by(space_id=actor.user_id, calendar_id=None).order_by(Event.id)
    invited = select(Attendee).filter_by(meeting_id=Event.meeting_id, user_id=actor.user_id)
    own = own.where(
        ~invited.where(Attendee.position > 0, Attendee.feishu_rsvp.is_not(None)).exists()
    )
    if event_ids is not None:
        own = own.where(or_(Event.id.in_(event_ids), Event.detached_from.in_(event_ids)))
    by_series: dict[str | None, list[Event]] = defaultdict(list)
    for event in db.session.scalars(own):
        by_series[event.detached_from].append(event)
    exceptions = defaultdict(list)
    for key in filter(series_key_of, linked):
        exceptions[event_id_of(key)].append(key)
    found: dict[str, LocalEvent] = {}
    for event in by_series[None]:
        if event.series:
            found |= _of_series(actor, event, by_series[event.id], exceptions[event.id])
        elif event.rsvp not in (Rsvp.PENDING, Rsvp.DECLINED):
            found[event.id] = LocalEvent(remote.of_single(event), event, event.end)
    return found


def add(actor: Actor, event_id: str, state: State, **columns: object) -> None:
    where = {"id": event_id, "workspace_id": actor.workspace_id, "space_id": actor.user_id}
    insert(Event(**where, **_columns(state), **columns))


def block_columns(actor: Actor, memo: Json | None, state: State) -> Json:
    """What makes an event that comes back a block again, if its task is still the person's."""
    if not memo or state["rule"] or state["when"].all_day:
        return {}
    task = db.session.get(Task, memo["task_id"]) if "task_id" in memo else None
    is_open = task and task.owner_id == actor.user_id and not (task.deleted_at or task.completed_at)
    return memo if is_open or "task_id" not in memo else {}


def can_take(item: LocalEvent, state: State) -> bool:
    if item.slot or item.detached:
        return not state.get("rule")
    event = item.event
    if event.series and not _is_plain(event):
        return False
    if state and event.meeting_id not in (None, event.id):
        return False  # A guest's copy follows the organiser's.
    needs_hours = event.task_id or event.habit_id or event.meeting_id
    if state and needs_hours and (state["rule"] or state["when"].all_day):
        return False
    try:
        return not state or bool(_columns(state))
    except BadInput:  # A rule from one side that does not suit the times of the other.
        return False


def write(actor: Actor, item: LocalEvent, state: State) -> None:
    event = item.event
    if item.slot or item.detached:
        _write_occurrence(actor, item, state)
        return
    if event.series and not state.get("rule"):
        # Feishu keeps the exceptions of a series that is gone.
        theirs = update(Event).filter_by(detached_from=event.id)
        db.session.execute(theirs.values(detached_from=None, detached_key=None))
        event.skipped = []
    if state:
        _set(event, state)
    else:
        db.session.delete(event)
    db.session.flush()


def attach(item: LocalEvent, slot: int, event_id: str) -> None:
    """A single event, or the lack of one, proves to be an exception of a series."""
    key = stamp(datetime.fromtimestamp(slot, UTC))
    _skip(item.event, key)
    if exception := db.session.get(Event, event_id):
        exception.detached_from, exception.detached_key = item.event.id, key
    db.session.flush()


def remove_mirror(actor: Actor) -> None:
    theirs = delete(Event).filter_by(space_id=actor.user_id)
    db.session.execute(theirs.where(Event.feishu_role.is_not(None)))


def _is_plain(event: Event) -> bool:
    return not event.on_workdays and all(each.ends for each in event.amended)


def _strands(actor: Actor, event: Event) -> Iterator[tuple[str, Series]]:
    if not _is_plain(event):
        yield from export.plain_series(event, (), actor.zone)
        return
    stored = recurrence.stored(event.series or "")
    if stored.rule and event.amendments:
        last = min(each.since for each in event.amended) - timedelta(seconds=1)
        until = wall(last.astimezone(stored.zone))
        until = min(until, stored.rule.until or until)
        stored = replace(stored, rule=replace(stored.rule, until=until))
    yield event.id, stored


def _of_series(
    actor: Actor, event: Event, detached: list[Event], linked: list[str]
) -> dict[str, LocalEvent]:
    stored, amended = recurrence.stored(event.series or ""), event.amended
    moved = {series.key_of(each, event): each for each in detached}
    changed = {
        regular_instance(stored, amended, key).start: moved.get(key)
        for key in {*event.skipped, *moved}
    }
    found: dict[str, LocalEvent] = {}

    def one(strand: Series, slot: datetime, *, is_exception: bool) -> LocalEvent:
        usual, own = strand.at(slot), changed.get(slot)
        shown = own if slot in changed else usual
        ends = max(slot + DAY, own.end) if own else slot + DAY
        item = LocalEvent(remote.of_single(shown) if shown else {}, event, ends, slot, own)
        if is_exception and any(strand.slots(slot, slot)):
            return replace(item, regular=remote.of_single(strand.regular(slot)))
        return item

    for key, strand in _strands(actor, event):
        first = strand.master.start.astimezone(UTC)
        for slot in strand.added:
            found[f"{key}.{stamp(slot)}"] = one(strand, slot, is_exception=False)
        if strand.rule is None:
            found[key] = one(strand, first, is_exception=False)
            continue
        ruled = replace(strand, added=frozenset())
        found[key] = LocalEvent(remote.of_series(ruled), event, ruled.last_end() or ENDLESS)
        slots = {*ruled.removed, *filter(ruled.at, changed)}
        seconds = (slot_of(each) for each in linked if series_key_of(each) == key)
        slots |= {datetime.fromtimestamp(each, UTC) for each in seconds}
        for slot in slots:
            item = one(ruled, slot, is_exception=True)
            if not (_is_plain(event) or ruled.at(slot)):  # That time is another strand's now.
                item = replace(item, state={}, detached=None)
            found[exception_key(key, int(slot.timestamp()))] = item
    placed = {item.detached.id for item in found.values() if item.detached}
    for each in detached:
        if each.id not in placed:
            alone = LocalEvent(remote.of_single(each), event, each.end, detached=each)
            found[f"{event.id}.{each.id}"] = alone
    return found


def _write_occurrence(actor: Actor, item: LocalEvent, state: State) -> None:
    event = item.event
    if item.detached and state:
        _set(item.detached, state)
    elif item.detached:
        db.session.delete(item.detached)
    elif item.slot:
        near = occurrences.instances(event, Span(item.slot - DAY, item.slot + DAY), actor.zone)
        key = next((each.key for each in near if each.start == item.slot), stamp(item.slot))
        _skip(event, key)
        if state:
            inherited = {"feishu_role": event.feishu_role, "remind_before": event.remind_before}
            add(actor, new_id("evt"), state, detached_from=event.id, detached_key=key, **inherited)
    db.session.flush()


def _skip(event: Event, key: str) -> None:
    if key not in event.skipped:
        event.skipped = [*event.skipped, key]


def _set(event: Event, state: State) -> None:
    for name, value in _columns(state).items():
        setattr(event, name, value)


def _columns(state: State) -> Json:
    when: EventTimes = state["when"]
    columns = {name: state[name] for name in ("title", "location", "busy")}
    columns |= {"all_day": when.all_day, "amendments": None, "series": None}
    if not state["rule"]:
        bounds = {"earliest": when.start, "latest": when.end}
        return columns | {"start": when.start, "end": when.end} | bounds
    entry = remote.entry_of(state)
    bounds = {"earliest": entry.earliest, "latest": entry.latest or ENDLESS}
    return columns | {"start": entry.start, "end": entry.end, "series": entry.series} | bounds
