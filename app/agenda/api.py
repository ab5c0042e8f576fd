"""JSON routes for events, marked days and the day profile."""

import re
from datetime import date, datetime
from typing import Annotated

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from app.accounts.access import current_actor
from app.agenda import availability, marked_days, occurrences, profile, series
from app.agenda.fields import EventFields, EventRemoval, Scoped, SeriesScope
from app.agenda.models import Rsvp
from app.agenda.profile import Profile, ProfileChanges
from app.agenda.spans import Span
from app.core.i18n import _
from app.core.shapes import Instant, Moment
from app.core.web.api import PAGE_SIZE, Api, Page, Paged, page_of

api = Api("agenda")


class SpanOut(BaseModel, from_attributes=True):
    start: Instant
    end: Instant


class EventOut(BaseModel, from_attributes=True):
    id: str
    title: str
    location: str
    start: Instant
    end: Instant
    all_day: bool
    busy: bool
    recurring: bool
    remind_before: int | None
    pinned: bool
    task_id: str | None
    habit_id: str | None
    task_source_type: str | None
    makeup_for_event_id: str | None
    active_preview_id: str | None
    rsvp: Rsvp | None = Field(description="For a meeting, the reader's answer")
    attendees: list[str] = Field(default=[], description="User names, the organiser's first")
    answers: dict[str, Rsvp] = Field(default={}, description="Each attendee's, by user name")


class EventWindow(Paged):
    start: Annotated[Moment, Field(alias="from")]
    end: Annotated[Moment, Field(alias="to")]

    @field_validator("end")
    @classmethod
    def _follows_start(cls, end: datetime, info: ValidationInfo) -> datetime:
        if "start" in info.data and end <= info.data["start"]:
            raise ValueError(_("The end must be after the start."))
        return end

    @field_validator("cursor")
    @classmethod
    def _is_ours(cls, cursor: str | None) -> str | None:
        if cursor and not re.fullmatch(r"\d{20}-.+", cursor):
            raise ValueError(_("Pass on the next_cursor of the previous page."))
        return cursor


class EventChange(EventFields):
    scope: Scoped = SeriesScope.THIS


class Undoable(BaseModel):
    proposal_id: str | None = Field(description="Set if `POST /proposals/<id>/undo` can undo it")


class ChangedEvent(Undoable, EventOut):
    pass


def _shown(events: list[occurrences.Occurrence]) -> list[EventOut]:
    shown = [EventOut.model_validate(each) for each in events]
    by_meeting = availability.answers_of(events)
    for event, out in zip(events, shown, strict=True):
        out.answers = {user.name: rsvp for user, rsvp in by_meeting[event.meeting_id]}
        out.attendees = list(out.answers)
    return shown


def _position(event: occurrences.Occurrence | EventOut) -> str:
    """Sorts as text in the order of the list, and stays put when other events come or go."""
    return f"{event.start:%Y%m%d%H%M%S%f}-{event.id}"


@api.operation("GET", "/schedule/events")
def list_events(query: EventWindow) -> Page[EventOut]:
    """The occurrences that overlap a window, earliest first."""
    found = occurrences.between(current_actor(), Span(query.start, query.end))
    rest = [each for each in found if _position(each) > (query.cursor or "")]
    return page_of(_shown(rest[: PAGE_SIZE + 1]), _position)


@api.operation("PUT", "/schedule/events/<event_id>")
def change_event(event_id: str, body: EventChange) -> ChangedEvent:
    """Replace an event's fields. In a series, what differs reaches the occurrences in `scope`.

    An occurrence that is changed alone becomes an event with a new id.
    """
    actor = current_actor()
    event_id, proposal_id = series.edit(actor, event_id, body.scope, body)
    [changed] = _shown([occurrences.find(actor, event_id)])
    return ChangedEvent(**dict(changed), proposal_id=proposal_id)


@api.operation("DELETE", "/schedule/events/<event_id>")
def delete_event(event_id: str, query: EventRemoval) -> Undoable:
    """Delete an event, or the occurrences in `scope`."""
    _id, undo = series.edit(current_actor(), event_id, query.scope, whole_series=query.whole_series)
    return Undoable(proposal_id=undo)


class MarkOut(BaseModel):
    day: date
    follows: int | None = Field(description="A weekday, with Monday as 0; null on a day off")
    week: date | None = Field(description="The day whose classes it has")


class MarksOut(BaseModel):
    items: list[MarkOut]


@api.operation("GET", "/schedule/days")
def list_days() -> MarksOut:
    """The days off, and the days that follow another weekday's timetable."""
    marks = marked_days.of(current_actor().space()).items()
    items = [MarkOut(day=day, follows=to.weekday() if to else None, week=to) for day, to in marks]
    return MarksOut(items=items)


@api.operation("PUT", "/schedule/days")
def mark_day(body: marked_days.DayMark) -> MarksOut:
    """Mark a day off, or let it follow another weekday's timetable."""
    marked_days.mark(current_actor(), body)
    return list_days()


@api.operation("DELETE", "/schedule/days")
def unmark_day(query: marked_days.DayToUnmark) -> MarksOut:
    """Make a day an ordinary one again."""
    marked_days.unmark(current_actor(), query.day)
    return list_days()


@api.operation("GET", "/profile")
def read_profile() -> Profile:
    """The caller's time zone, language and day profile."""
    return profile.stated(current_actor())


@api.operation("PUT", "/profile")
def change_profile(body: ProfileChanges) -> Profile:
    """Change any part of the profile. Null clears whatever is optional."""
    profile.change(current_actor(), body)
    return profile.stated(current_actor())
