"""Adding, changing and deleting events.

An `occurrence_id` is an `Occurrence.id`: a single event, or one occurrence of a series.
"""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.accounts.actor import Actor, load
from app.agenda import import_merge, occurrences, recurrence
from app.agenda.changes import changing
from app.agenda.fields import EventFields, Repeat
from app.agenda.models import ENDLESS, Event
from app.agenda.spans import Span
from app.core.db import db, insert
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.ids import new_id
from app.proposals.models import Proposal

RULES = {
    Repeat.DAILY: "FREQ=DAILY",
    Repeat.WEEKDAYS: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    Repeat.WEEKLY: "FREQ=WEEKLY",
}


def add(actor: Actor, title: str, span: Span, **columns: object) -> Event:
    """A single event."""
    event = Event(
        id=new_id("evt"),
        workspace_id=actor.workspace_id,
        space_id=actor.space(),
        title=title,
        start=span.start,
        end=span.end,
        earliest=span.start,
        latest=span.end,
        **columns,
    )
    with changing(actor.workspace_id, actor.user_id):
        insert(event)
    return event


def create(actor: Actor, fields: EventFields, **columns: object) -> Event:
    return add(
        actor,
        fields.title,
        _stored(fields.span, fields.all_day, actor.zone),
        location=fields.location,
        all_day=fields.all_day,
        busy=fields.busy and not fields.all_day,
        remind_before=fields.remind_before,
        pinned=fields.pinned,
        **columns,
    )


def create_series(
    actor: Actor, fields: EventFields, repeat: Repeat, until: date | None = None
) -> Event:
    """`fields` are the first occurrence, and `until` is the last day on which one may start."""
    rule = f"{RULES[repeat]};UNTIL={until:%Y%m%d}" if until else RULES[repeat]
    return create_by_rule(actor, fields, rule)


def create_by_rule(actor: Actor, fields: EventFields, rule: str) -> Event:
    """A series that repeats by an RRULE."""
    first = _stored(fields.span, fields.all_day, actor.zone)
    entry = recurrence.repeat(
        fields.title,
        fields.location,
        first.start,
        first.end,
        actor.zone,
        rule,
        all_day=fields.all_day,
        busy=fields.busy,
    )
    with changing(actor.workspace_id, actor.user_id):
        event = create(actor, fields, series=entry.series)
        event.earliest, event.latest = entry.earliest, entry.latest or ENDLESS
    return event


def change(actor: Actor, occurrence_id: str, fields: EventFields) -> Event:
    """An occurrence leaves its series and becomes the single event that is returned."""
    with changing(actor.workspace_id, actor.user_id):
        event = _single(actor, occurrence_id)
        event.title, event.location = fields.title, fields.location
        event.all_day, event.busy = fields.all_day, fields.busy and not fields.all_day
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
    """A series goes with the occurrences that were changed. Its own id means all of it too."""
    event_id, _dot, key = occurrence_id.partition(".")
    with changing(actor.workspace_id, actor.user_id):
        occurrences.find(actor, occurrence_id)
        event = load(actor, Event, event_id)
        if key and not whole_series:
            event.skipped = [*event.skipped, key]
        else:
            import_merge.keep_original(event)
            db.session.delete(event)
        db.session.flush()


def conversation_of(actor: Actor, occurrence: occurrences.Occurrence) -> str | None:
    """The conversation in which this block was suggested."""
    if occurrence.active_preview_id is None:
        return None
    proposal = db.session.get_one(Proposal, occurrence.active_preview_id)
    return proposal.conversation_id if proposal.space_id in actor.spaces else None


def _single(actor: Actor, occurrence_id: str) -> Event:
    event_id, _dot, key = occurrence_id.partition(".")
    event = load(actor, Event, event_id)
    found = occurrences.find(actor, occurrence_id)
    if event.series is None and not key:
        import_merge.keep_original(event)
        return event
    if not key:
        message = _("This event repeats. Change one of its occurrences.")
        raise BadInput(message, reason="whole_series")
    event.skipped = [*event.skipped, key]
    return add(
        actor,
        found.title,
        _stored(found.span, found.all_day, actor.zone),
        location=found.location,
        all_day=found.all_day,
        busy=found.busy,
        remind_before=event.remind_before,
        detached_from=event.id,
    )


def _place(event: Event, span: Span, zone: ZoneInfo) -> None:
    stored = _stored(span, event.all_day, zone)
    event.start = event.earliest = stored.start
    event.end = event.latest = stored.end
    db.session.flush()  # so that a caller inside a larger transaction reads the new version


def _stored(span: Span, all_day: bool, zone: ZoneInfo) -> Span:
    if not all_day:
        return span
    first = span.start.astimezone(zone).date()
    last = (span.end - timedelta.resolution).astimezone(zone).date()
    days = (first, last + timedelta(days=1))
    return Span(*(datetime.combine(day, time.min, UTC) for day in days))
