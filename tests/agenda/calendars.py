"""Putting things on a calendar, in the week of Monday 2 March 2026."""

from datetime import UTC, datetime, timedelta

from flask import current_app
from pydantic import BaseModel

from app.agenda import events
from app.agenda.fields import EventFields
from app.agenda.sketches import CalendarCommand, Sketch
from app.conversations import log
from app.core.i18n import addressing
from app.proposals import gate
from app.tasks import records
from app.tasks.fields import TaskFields

# Wednesday 10:30 in Shanghai.
NOW = datetime(2026, 3, 4, 2, 30, tzinfo=UTC)


def fields(person, title, start, end, **more):
    """Times are "DDTHH:MM" in March, on the person's clock."""
    with addressing(person.actor.reader):
        return EventFields(title=title, start=f"2026-03-{start}", end=f"2026-03-{end}", **more)


def put(person, *what, **more):
    return events.create(person.actor, fields(person, *what, **more)).id


def put_series(person, repeat, *what, until=None, **more):
    given = fields(person, *what, **more)
    rule = events.rule_for(repeat, given.start, person.actor.zone, until, ())
    return events.create(person.actor, given, rule).id


def put_block(person, title, start, end, **columns):
    task = records.add(person.actor, TaskFields(title=title))
    given = fields(person, title, start, end)
    return events.create(person.actor, given, task_id=task.id, **columns).id


def listed(person, start="2026-03-01", end="2026-04-01"):
    return person.api.data("GET", "/schedule/events", **{"from": start, "to": end})["items"]


def times(person):
    return [(each["start"][8:16], each["end"][8:16]) for each in listed(person)]


def event(*lines):
    return "\r\n".join(["BEGIN:VEVENT", *lines, "END:VEVENT"])


def calendar(*parts):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, "END:VCALENDAR", ""])


def custom_zone(winter, summer):
    return "\r\n".join(
        f"""BEGIN:VTIMEZONE TZID:Custom
        BEGIN:STANDARD DTSTART:16010101T030000 TZOFFSETFROM:{summer} TZOFFSETTO:{winter}
        RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10 END:STANDARD
        BEGIN:DAYLIGHT DTSTART:16010101T020000 TZOFFSETFROM:{winter} TZOFFSETTO:{summer}
        RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3 END:DAYLIGHT END:VTIMEZONE""".split()
    )


class Pencil(CalendarCommand):
    """A proposal that is only ever looked at."""

    name = "pencil"
    args_type = EventFields
    result_type = BaseModel
    check = apply = undo = None

    def sketch(self, actor, args, proposal):
        return [Sketch(args.title, args.span, proposal.id, proposal.conversation_id)]


def pencil(person, *what):
    command = current_app.extensions["commands"][Pencil.name] = Pencil()
    return gate.propose(
        person.actor,
        command,
        fields(person, *what),
        conversation=log.start(person.actor, "Planning"),
        lasts=timedelta(hours=1),
    )
