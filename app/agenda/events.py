"""Adding, changing and deleting events.

An `occurrence_id` is an `Occurrence.id`: a single event, or one occurrence of a series.
"""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from app.accounts.actor import Actor, load
from app.agenda import marked_days, occurrences, recurrence
from app.agenda.changes import changing
from app.agenda.fields import EventFields, Repeat
from app.agenda.ics.rules import never_matches, parts_of
from app.agenda.ics.series import LATEST, stamp
from app.agenda.imports.merge import keep_original
from app.agenda.models import ENDLESS, Event, FeishuRole, Rsvp
from app.agenda.spans import Span
from app.core.db import db, insert
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.proposals.models import Proposal

RULES = {
    Repeat.DAILY: "FREQ=DAILY",
    Repeat.WEEKDAYS: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    Repeat.WORKDAYS: f"FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;{recurrence.ON_WORKDAYS}",
    Repeat.WEEKLY: "FREQ=WEEKLY",
    Repeat.FORTNIGHTLY: "FREQ=WEEKLY;INTERVAL=2",
    Repeat.MONTHLY: "FREQ=MONTHLY",
    Repeat.YEARLY: "FREQ=YEARLY",
}
SHORTEST_MONTH = 28
WORKDAYS_REACH = timedelta(days=50 * 366)


def add(actor: Actor, title: str, span: Span, **columns: object) -> Event:
    event = Event(
        id=new_id("evt"),
        workspace_id=actor.workspace_id,
        space_id=actor.space(),
        title=title,
        start=span.start,
        end=span.end,
        **{"earliest": span.start, "latest": span.end} | columns,
    )
    with changing(actor.workspace_id, actor.user_id):
        insert(event)
    return event


def create(actor: Actor, fields: EventFields, rule: str | None = None, **columns: object) -> Event:
    """A single event or, with an RRULE, a series."""
    span = stored_span(fields.span, fields.all_day, actor.zone)
    if rule:
        draft = draft_series(actor, fields, rule)
        span = draft.span
        columns |= {n: getattr(draft, n) for n in ("series", "on_workdays", "earliest", "latest")}
    return add(
        actor,
        fields.title,
        span,
        location=fields.location,
        all_day=fields.all_day,
        busy=fields.busy and not fields.all_day,
        remind_before=fields.remind_before,
        pinned=fields.pinned,
        **columns,
    )


def rule_for(
    repeat: Repeat, start: datetime, zone: ZoneInfo, until: date | None, weekdays: Collection[int]
) -> str:
    """`until` is the last day on which an occurrence may start."""
    rule = _rule(repeat, start.astimezone(zone).date(), weekdays)
    return f"{rule};UNTIL={until:%Y%m%d}" if until else rule


def draft_series(actor: Actor, fields: EventFields, rule: str) -> Event:
    """The series, unsaved. It begins on the first day from `fields.start` that the rule gives."""
    span = stored_span(fields.span, fields.all_day, actor.zone)
    on_workdays = recurrence.is_on_workdays(rule)

    def entry(start: datetime, rule: str) -> recurrence.CalendarEntry:
        times = start, start + span.length, actor.zone
        return recurrence.repeat(
            fields.title, fields.location, *times, rule, all_day=fields.all_day, busy=fields.busy
        )

    def text(parts: dict[str, str]) -> str:
        return ";".join(map("=".join, parts.items()))

    entry(span.start, rule)  # Refuses a rule that cannot be read.
    parts = parts_of(rule)
    # COUNT is put back once the first day is known, so that it counts from there.
    count = max(int(parts.pop("COUNT", 0)), 0)
    if on_workdays and recurrence.is_every_weekday(rule):
        parts["FREQ"] = "DAILY"
        del parts["BYDAY"]
    series = recurrence.stored(entry(span.start, text(parts)).series or "")
    assert series.rule
    start = series.rule.first_match().replace(tzinfo=series.zone).astimezone(UTC)
    if on_workdays:
        held = _on_workdays(actor, entry(start, text(parts)), max(count, 1))
        start = held[0]
        if len(held) == count:
            parts["UNTIL"] = stamp(held[-1])
    elif count:
        parts["COUNT"] = str(count)
    made = entry(start, text(parts))
    columns = {name: value for name, value in vars(made).items() if name != "fingerprint"}
    columns |= {"latest": made.latest or ENDLESS, "on_workdays": on_workdays}
    return Event(id="", space_id=actor.user_id, skipped=[], pinned=False, **columns)


def _on_workdays(actor: Actor, entry: recurrence.CalendarEntry, count: int) -> list[datetime]:
    """The first starts that fall on working days."""
    series = recurrence.stored(entry.series or "")
    works = marked_days.working_days(actor.user_id, actor.zone)
    slots = series.slots(entry.start, min(entry.start + WORKDAYS_REACH, LATEST))
    held = list(islice((s for s in slots if works(s.astimezone(series.zone).date())), count))
    if not held:
        raise never_matches()
    return held


def _rule(repeat: Repeat, first: date, weekdays: Collection[int]) -> str:
    weekday = recurrence.WEEKDAYS[first.weekday()]
    if weekdays and repeat in (Repeat.WEEKLY, Repeat.FORTNIGHTLY):
        return f"{RULES[repeat]};BYDAY={','.join(recurrence.WEEKDAYS[n] for n in sorted(weekdays))}"
    if repeat is Repeat.MONTHLY_WEEKDAY and first.day <= SHORTEST_MONTH:
        return f"FREQ=MONTHLY;BYDAY={(first.day + 6) // 7}{weekday}"
    if repeat in (Repeat.MONTHLY_WEEKDAY, Repeat.MONTHLY_LAST):
        return f"FREQ=MONTHLY;BYDAY=-1{weekday}"
    if repeat is Repeat.MONTHLY and first.day > SHORTEST_MONTH:
        # A month that lacks the date takes its last day.
        return f"FREQ=MONTHLY;BYMONTHDAY={first.day},-1;BYSETPOS=1"
    return RULES[repeat]


def fields_of(event: occurrences.Occurrence, span: Span) -> EventFields:
    """The event's fields, with `span` as their times."""
    labels = {name: getattr(event, name) for name in ("title", "location", "all_day", "busy")}
    return EventFields(**labels, **vars(span))


def occurrence_needed() -> BadInput:
    return BadInput(_("This event repeats. Change one of its occurrences."), reason="whole_series")


def organiser_needed() -> BadInput:
    message = _("Only its organiser can move a meeting. You can decline it.")
    return BadInput(message, reason="not_organiser")


def require_editable(event: Event | occurrences.Occurrence) -> None:
    if event.feishu_role is FeishuRole.ATTENDEE:
        message = _("Someone else organises this in Feishu, so it is read-only. Answer it there.")
        raise BadInput(message, reason="read_only")


def change(actor: Actor, occurrence_id: str, fields: EventFields) -> Event:
    """An occurrence leaves its series and becomes the single event that is returned."""
    with changing(actor.workspace_id, actor.user_id):
        event = _single(actor, occurrence_id)
        event.title, event.location = fields.title, fields.location
        if not (event.all_day and fields.all_day):  # Only Feishu makes a whole day busy.
            event.busy = fields.busy and not fields.all_day and event.rsvp is not Rsvp.DECLINED
        event.all_day = fields.all_day
        if "remind_before" in fields.model_fields_set:
            event.remind_before = fields.remind_before
        if "pinned" in fields.model_fields_set:
            event.pinned = fields.pinned
        _place(event, fields.span, actor.zone)
    return event


def move(actor: Actor, occurrence_id: str, span: Span) -> Event:
    """Like `change`, for the times alone."""
    with changing(actor.workspace_id, actor.user_id):
        event = _single(actor, occurrence_id)
        _place(event, span, actor.zone)
    return event


def remove(actor: Actor, occurrence_id: str, *, whole_series: bool = False) -> None:
    """Delete an event or an occurrence.

    A series' own id, like `whole_series`, deletes all of it, with the occurrences that were
    changed.
    """
    event_id, _dot, key = occurrence_id.partition(".")
    with changing(actor.workspace_id, actor.user_id):
        require_editable(occurrences.find(actor, occurrence_id))
        event = load(actor, Event, event_id)
        if whole_series and event.detached_from:
            event = load(actor, Event, event.detached_from)
        if key and not whole_series:
            event.skipped = [*event.skipped, key]
        else:
            keep_original(event)
            db.session.delete(event)
        db.session.flush()


def conversation_of(actor: Actor, occurrence: occurrences.Occurrence) -> str | None:
    """The conversation in which this block was suggested."""
    if occurrence.active_preview_id is None:
        return None
    proposal = db.session.get_one(Proposal, occurrence.active_preview_id)
    return proposal.conversation_id if proposal.space_id in actor.spaces else None


def _single(actor: Actor, occurrence_id: str) -> Event:
    """The row to edit. An occurrence is first detached from its series."""
    event_id, _dot, key = occurrence_id.partition(".")
    event = load(actor, Event, event_id)
    found = occurrences.find(actor, occurrence_id)
    require_editable(found)
    if event.series is None and not key:
        keep_original(event)
        return event
    if not key:
        raise occurrence_needed()
    event.skipped = [*event.skipped, key]
    return add(
        actor,
        found.title,
        stored_span(found.span, found.all_day, actor.zone),
        location=found.location,
        all_day=found.all_day,
        busy=found.busy,
        remind_before=event.remind_before,
        detached_from=event.id,
        detached_key=key,
        feishu_role=event.feishu_role,
    )


def _place(event: Event, span: Span, zone: ZoneInfo) -> None:
    if event.meeting_id and event.all_day:
        raise BadInput(_("A meeting needs a time of day."), reason="all_day")
    if event.meeting_id not in (None, event.id) and span != event.span:
        raise organiser_needed()
    span = stored_span(span, event.all_day, zone)
    event.start = event.earliest = span.start
    event.end = event.latest = span.end
    db.session.flush()  # so that a caller inside a larger transaction reads the new version


def stored_span(span: Span, all_day: bool, zone: ZoneInfo) -> Span:
    """As the table has it: an all-day event runs between UTC midnights of its dates."""
    if not all_day:
        return span
    first = span.start.astimezone(zone).date()
    last = (span.end - timedelta.resolution).astimezone(zone).date()
    days = (first, last + timedelta(days=1))
    return Span(*(datetime.combine(day, time.min, UTC) for day in days))
