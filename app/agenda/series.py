"""Changing or deleting an occurrence alone, with those that follow, or with all that are to come.

What has already begun stays as it was, unless it is the occurrence that was picked or follows it.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from pydantic import BaseModel
from sqlalchemy import select

from app.accounts.actor import Actor, load
from app.agenda import events, occurrences, recurrence
from app.agenda.changes import changing
from app.agenda.fields import EventFields, SeriesScope
from app.agenda.ics.series import (
    DAY,
    EARLIEST,
    LABELS,
    WEEK,
    Amendment,
    Instance,
    Series,
    amended_instance,
    regular_instance,
    stamp,
)
from app.agenda.models import Event
from app.agenda.occurrences import SWAPPED_TO, Occurrence
from app.agenda.spans import Span
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import db, transaction
from app.core.errors import BadInput, Forbidden
from app.core.i18n import _
from app.core.shapes import Key, Shape
from app.proposals import gate
from app.proposals.commands import Command
from app.proposals.models import Proposal
from app.proposals.rewind import RowChange, RowSnapshot, rewind

LOOK_AHEAD = timedelta(weeks=8)
"""How much of a series is drawn dashed and searched for clashes."""
YEAR = timedelta(days=370)

Moves = list[tuple[Occurrence, Span]]


@dataclass(frozen=True)
class _Picked:
    """The occurrence that was picked, and the series that it is or was part of."""

    shown: Occurrence
    event: Event
    key: str

    @property
    def series(self) -> Series:
        return recurrence.stored(self.event.series or "")

    @property
    def slot(self) -> datetime:
        return datetime.fromisoformat(self.key)

    @property
    def regular(self) -> Instance:
        return regular_instance(self.series, self.event.amended, self.key)


def change(actor: Actor, occurrence_id: str, fields: EventFields, scope: SeriesScope) -> str:
    """What `fields` changes in this occurrence changes in all of `scope`. Returns its id."""
    with changing(actor.workspace_id, actor.user_id):
        picked = _pick(actor, occurrence_id, scope)
        if picked is None:
            return events.change(actor, occurrence_id, fields).id
        event, amendment = picked.event, _amendment(actor, picked, fields, scope)
        for exception in _exceptions(picked, amendment.since):
            usual = regular_instance(picked.series, event.amended, key_of(exception, event))
            for name in LABELS:
                value = getattr(amendment, name)
                if value is not None and getattr(exception, name) == getattr(usual, name):
                    setattr(exception, name, value)
        if amendment != Amendment(since=amendment.since):
            _amend(event, amendment)
        if "remind_before" in fields.model_fields_set:
            event.remind_before = fields.remind_before
        db.session.flush()
        return _apply_to_picked(actor, picked, fields)


def remove(actor: Actor, occurrence_id: str, scope: SeriesScope) -> None:
    """The occurrences that were moved go too, if they are among those meant."""
    with changing(actor.workspace_id, actor.user_id):
        picked = _pick(actor, occurrence_id, scope)
        if picked is None:
            events.remove(actor, occurrence_id)
            return
        events.require_editable(picked.event)
        since = _amendment_start(actor, picked, scope, Amendment(since=picked.slot))
        first = picked.series.first()
        if first and since <= datetime.fromisoformat(first.key):
            events.remove(actor, picked.event.id)
            return
        for exception in _exceptions(picked, since):
            db.session.delete(exception)
        _amend(picked.event, Amendment(since=since, ends=True))
        db.session.flush()


def change_rule(actor: Actor, occurrence_id: str, fields: EventFields, rule: str) -> str:
    """From this occurrence on it follows `rule` or, with "", stops. Returns the new event's id.

    Occurrences that were moved stay where they are, and the days that were taken out stay out.
    """
    with changing(actor.workspace_id, actor.user_id):
        days_out = set()
        if picked := _pick(actor, occurrence_id, SeriesScope.FOLLOWING):
            for key in picked.event.skipped:
                if SWAPPED_TO not in key and key > picked.key:
                    usual = regular_instance(picked.series, picked.event.amended, key)
                    days_out.add(usual.day(actor.zone))
            for exception in _exceptions(picked, picked.slot) if rule else ():
                if exception.id != picked.shown.id:
                    exception.detached_from = exception.detached_key = None
            db.session.flush()
        remove(actor, occurrence_id, SeriesScope.FOLLOWING)
        made = events.create(actor, fields, rule)
        days = (Span.of_days(day, 1, actor.zone) for day in sorted(days_out) if rule)
        made.skipped = [o.key for day in days for o in occurrences.instances(made, day, actor.zone)]
        db.session.flush()
        return made.id


def clashes(actor: Actor, moves: Moves) -> list[Occurrence]:
    """The events that the moved occurrences would overlap."""
    spans = sorted(span for event, span in moves if event.busy and span != event.span)
    moving = {event.id for event, _span in moves}
    found = (other for span in spans for other in occurrences.clashes(actor, span, moving))
    return list(dict.fromkeys(found))


def moves(actor: Actor, occurrence_id: str, fields: EventFields, scope: SeriesScope) -> Moves:
    """Where `change` would put the picked occurrence, and the others within `LOOK_AHEAD`."""
    found = [(occurrences.find(actor, occurrence_id), fields.span)]
    if picked := _pick(actor, occurrence_id, scope):
        amendment, series = _amendment(actor, picked, fields, scope), picked.series
        after = [*picked.event.amended, amendment]
        window = Span(amendment.since, amendment.since + LOOK_AHEAD)
        for each in occurrences.within(picked.event, window, actor.zone):
            source = recurrence.find(picked.event.series or "", _key(each.id))
            moved = source and amended_instance(series, after, source)
            if moved and each.id != occurrence_id and not each.all_day:
                found.append((each, Span(moved.start, moved.end)))
    return found


def rule_of(actor: Actor, occurrence: Occurrence) -> str | None:
    """How its series repeats, unless that has been moved to other days."""
    picked = _pick(actor, occurrence.id, SeriesScope.ALL)
    rule = picked and picked.series.rule
    if not (picked and rule) or any(each.days for each in picked.event.amended):
        return None
    return f"{rule.pattern};{recurrence.ON_WORKDAYS}" if picked.event.on_workdays else rule.pattern


def related_ids(actor: Actor, occurrence_id: str) -> list[str]:
    """The stored events that changing it may touch, in any scope."""
    event = load(actor, Event, occurrence_id.partition(".")[0])
    head = event.detached_from or event.id
    return [head, *db.session.scalars(select(Event.id).filter_by(detached_from=head))]


class SeriesEdit(Shape):
    event_id: Key
    scope: SeriesScope
    fields: EventFields | None = None
    """None deletes."""
    given: frozenset[str] = frozenset()
    """`fields.model_fields_set`, which is lost when the arguments are stored."""
    whole_series: bool = False
    rule: str | None = None
    """As `change_rule` takes it."""


class SeriesEdited(BaseModel):
    event_id: str
    undo: list[RowChange]


class EditSeries(Command[SeriesEdit, SeriesEdited]):
    """A person's own edit needs no card. It passes the gate so that it can be undone."""

    name = "edit_series"
    args_type = SeriesEdit
    result_type = SeriesEdited

    def check(self, actor: Actor, args: SeriesEdit, proposal: Proposal) -> None:
        occurrences.find(actor, args.event_id)

    def apply(self, actor: Actor, args: SeriesEdit, proposal: Proposal) -> SeriesEdited:
        snapshot, event_id = RowSnapshot(Event, related_ids(actor, args.event_id)), args.event_id
        if args.fields and args.rule is not None:
            event_id = change_rule(actor, event_id, args.fields, args.rule)
        elif args.fields:
            stated = EventFields.model_construct(set(args.given), **dict(args.fields))
            event_id = change(actor, event_id, stated, args.scope)
        elif args.whole_series:
            events.remove(actor, event_id, whole_series=True)
        else:
            remove(actor, event_id, args.scope)
        return SeriesEdited(event_id=event_id, undo=snapshot.steps(event_id.partition(".")[0]))

    def undo(self, actor: Actor, result: SeriesEdited) -> None:
        with changing(actor.workspace_id, actor.user_id):
            rewind(Event, result.undo)


EDIT_SERIES = EditSeries()


def edit(
    actor: Actor,
    event_id: str,
    scope: SeriesScope,
    fields: EventFields | None = None,
    *,
    whole_series: bool = False,
    rule: str | None = None,
) -> tuple[str, str | None]:
    """Change or delete at once. Returns its id, and the proposal that undoes it if any.

    Any change to a series can be undone, and so can deleting an event that is not a block.
    """
    found = occurrences.find(actor, event_id)
    if rule is not None and not found.can_repeat:
        raise BadInput(_("This event cannot repeat."), field="repeat")
    if rule is not None and found.in_series and scope is not SeriesScope.FOLLOWING:
        message = _("A new repeat starts with this occurrence. Choose “This and following”.")
        raise BadInput(message, field="repeat")
    if not found.in_series and rule is None:
        if fields:
            return events.change(actor, event_id, fields).id, None
        if found.task_id or found.habit_id:
            events.remove(actor, event_id)
            return event_id, None
    args = SeriesEdit(event_id=event_id, scope=scope, whole_series=whole_series, rule=rule)
    if fields:
        plain = {name: getattr(fields, name) for name in EventFields.model_fields}
        given = frozenset(fields.model_fields_set & plain.keys())
        args = args.model_copy(update={"fields": EventFields(**plain), "given": given})
    with transaction():
        nowhere = Conversation(space_id=actor.space())
        proposal = gate.propose(actor, EDIT_SERIES, args, conversation=nowhere, lasts=DAY)
        result = gate.approve(actor, proposal.id).result or {}
        return result["event_id"], proposal.id


def undo(actor: Actor, proposal_id: str) -> None:
    if load(actor, Proposal, proposal_id).command != EDIT_SERIES.name:
        raise Forbidden
    gate.undo(actor, proposal_id)


def _pick(actor: Actor, occurrence_id: str, scope: SeriesScope) -> _Picked | None:
    """None where one event alone is meant. A series' own id stands for its first occurrence."""
    shown = occurrences.find(actor, occurrence_id)
    if scope is SeriesScope.THIS or not shown.in_series:
        return None
    event = load(actor, Event, occurrence_id.partition(".")[0])
    if event.detached_from:
        head = load(actor, Event, event.detached_from)
        return _Picked(shown, head, key_of(event, head)) if head.series else None
    if "." in occurrence_id:
        return _Picked(shown, event, _key(occurrence_id))
    held = occurrences.within(event, Span(shown.start, shown.start + YEAR), actor.zone)
    first = min(held, key=lambda each: each.start, default=None)
    if first is None:
        raise events.occurrence_needed()
    return _Picked(first, event, _key(first.id))


def _key(occurrence_id: str) -> str:
    return occurrence_id.partition(".")[2].partition(SWAPPED_TO)[0]


def key_of(exception: Event, head: Event) -> str:
    """The key of the occurrence that `exception` replaces.

    Older rows store none, and an import may have changed it. Then the nearest skipped key is taken.
    """
    keys = [key.partition(SWAPPED_TO)[0] for key in head.skipped]
    if exception.detached_key in keys:
        return exception.detached_key
    keys = list(filter(None, keys)) or [stamp(exception.start)]
    return min(keys, key=lambda key: abs(datetime.fromisoformat(key) - exception.start))


def _exceptions(picked: _Picked, since: datetime) -> list[Event]:
    detached = db.session.scalars(select(Event).filter_by(detached_from=picked.event.id))
    return [
        each
        for each in detached
        if each.id == picked.shown.id
        or (
            datetime.fromisoformat(key_of(each, picked.event)) >= since
            and each.start >= min(clock.now(), since)
        )
    ]


def _amend(event: Event, amendment: Amendment) -> None:
    stored = amendment.model_dump(mode="json", exclude_defaults=True)
    event.amendments = [*(event.amendments or []), stored]


def _amendment(actor: Actor, picked: _Picked, fields: EventFields, scope: SeriesScope) -> Amendment:
    shown = picked.shown
    if fields.all_day != shown.all_day or shown.all_day != picked.regular.all_day:
        message = _("“All day” can be changed for one occurrence only.")
        raise BadInput(message, reason="all_day")
    wanted = dict(fields) | {"busy": fields.busy and not fields.all_day}
    labels = {name: wanted[name] for name in LABELS if wanted[name] != getattr(shown, name)}
    amendment = Amendment(since=picked.slot, **labels)
    was, span = (
        events.stored_span(s, shown.all_day, actor.zone) for s in (shown.span, fields.span)
    )
    # Saving a moved occurrence unchanged gives the other occurrences its times.
    if span != was or not labels:
        keeps_day = span != was and _day(span.start, picked) == _day(was.start, picked)
        amendment = _retimed(actor, picked, amendment, span, keeps_day=keeps_day)
    if picked.event.feishu_role and amendment != Amendment(since=picked.slot):
        events.require_editable(picked.event)
        message = _("This series is from Feishu. Change one occurrence here, or all of them there.")
        raise BadInput(message, reason="feishu_series")
    return amendment.model_copy(update={"since": _amendment_start(actor, picked, scope, amendment)})


def _day(moment: datetime, picked: _Picked) -> int:
    return moment.astimezone(picked.series.zone).toordinal()


def _retimed(
    actor: Actor, picked: _Picked, amendment: Amendment, span: Span, *, keeps_day: bool
) -> Amendment:
    series, usual = picked.series, picked.regular
    begins, began = span.start.astimezone(series.zone), usual.start.astimezone(series.zone)
    days = 0 if keeps_day else (begins.date() - began.date()).days
    changes: dict[str, object] = {"days": days}
    if begins.time() != began.time():
        changes["clock"] = begins.time()
    if span.length != usual.end - usual.start:
        changes["length"] = span.length
    if abs(days) * DAY > YEAR:
        raise BadInput(_("A series can be moved by a year at most."), field="start")
    if series.rule and series.rule.is_within_day and (days or "clock" in changes):
        message = _("It repeats within a day, so its occurrences move one at a time.")
        raise BadInput(message, reason="cannot_move_series")
    if days and (series.rule is None or series.rule.is_weekly):
        nearby = Span(picked.slot - WEEK, picked.slot + LOOK_AHEAD)
        keys = (each.key for each in occurrences.instances(picked.event, nearby, actor.zone))
        # Apply the picked occurrence's earlier amendments to all of them, so that they compare
        # alike.
        earlier = [
            each.model_copy(update={"since": EARLIEST})
            for each in picked.event.amended
            if each.since <= picked.slot
        ]
        starts = (regular_instance(series, earlier, key).start for key in keys)
        others = {start.astimezone(series.zone).weekday() for start in starts} - {began.weekday()}
        if begins.weekday() in others or (picked.event.on_workdays and len(others) > 1):
            message = _("It is held on several days. Move it to a day that it is not held on.")
            if picked.event.on_workdays or len(others) == 6:
                message = _("It is held daily, so only its hours can change for several days.")
            raise BadInput(message, reason="cannot_move_series")
        changes |= {"weekday": began.weekday(), "other_weekdays_stay": bool(others)}
    return amendment.model_copy(update=changes)


def _amendment_start(
    actor: Actor, picked: _Picked, scope: SeriesScope, amendment: Amendment
) -> datetime:
    """From when the amendment applies."""
    series, slot, now = picked.series, picked.slot, clock.now()
    if scope is SeriesScope.ALL:
        window = Span(now, max(now, picked.shown.end) + YEAR)
        coming = [
            e for e in occurrences.instances(picked.event, window, actor.zone) if e.start > now
        ]
        # Nothing is moved into the past. A series that is over is changed as a whole.
        keys = [each.key for each in coming if amendment.applied(each, series.zone).start > now]
        if not coming and (first := series.first()):
            keys = [first.key]
        slot = min([slot, *map(datetime.fromisoformat, keys)])
    if series.rule and series.rule.is_within_day:
        return slot
    # From that day's start, in case the source of an imported series moves it to an earlier hour.
    day = slot.astimezone(series.zone).date()
    return datetime.combine(day, time.min, series.zone).astimezone(UTC)


def _apply_to_picked(actor: Actor, picked: _Picked, fields: EventFields) -> str:
    """Give the picked occurrence `fields`, detaching it only if it differs from its series."""
    event, shown = picked.event, picked.shown
    span = events.stored_span(fields.span, fields.all_day, actor.zone)

    def is_as_asked(one: Instance | Occurrence, times: Span) -> bool:
        labels = (fields.title, fields.location, fields.busy and not fields.all_day)
        return times == span and (one.title, one.location, one.busy) == labels

    if shown.detached and picked.key in event.skipped:
        source = recurrence.find(event.series or "", picked.key)
        usual = source and amended_instance(picked.series, event.amended, source)
        if usual and is_as_asked(usual, Span(usual.start, usual.end)):
            db.session.delete(load(actor, Event, shown.id))
            event.skipped = [key for key in event.skipped if key != picked.key]
            db.session.flush()
            return f"{event.id}.{picked.key}"
    now = occurrences.find(actor, shown.id)
    if is_as_asked(now, events.stored_span(now.span, now.all_day, actor.zone)):
        return shown.id
    return events.change(actor, shown.id, fields).id
