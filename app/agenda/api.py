import re
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from app.accounts.access import current_actor
from app.agenda import attendees, occurrences, series
from app.agenda.fields import EventFields, Scope, Scoped
from app.agenda.models import Rsvp
from app.agenda.spans import Span
from app.core.api import PAGE_SIZE, Api, Page, Paged, page_of
from app.core.i18n import _
from app.core.shapes import Instant, Moment, Shape

api = Api("agenda")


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


class Window(Paged):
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


class Change(EventFields):
    scope: Scoped = Scope.THIS


class Removal(Shape):
    scope: Scoped = Scope.THIS
    whole_series: bool = Field(default=False, description="Every occurrence, past ones too")


class Undoable(BaseModel):
    proposal_id: str | None = Field(description="In a series: `POST /proposals/<id>/undo` takes it")


class Changed(Undoable, EventOut):
    pass


def _shown(events: list[occurrences.Occurrence]) -> list[EventOut]:
    shown, by_meeting = [EventOut.model_validate(each) for each in events], attendees.of(events)
    for event, out in zip(events, shown, strict=True):
        out.answers = {user.name: rsvp for user, rsvp in by_meeting[event.meeting_id]}
        out.attendees = list(out.answers)
    return shown


def _position(event: occurrences.Occurrence | EventOut) -> str:
    """Sorts as text in the order of the list, and stays put when other events come or go."""
    return f"{event.start:%Y%m%d%H%M%S%f}-{event.id}"


@api.operation("GET", "/schedule/events")
def list_events(query: Window) -> Page[EventOut]:
    """The occurrences that overlap a window, earliest first."""
    found = occurrences.between(current_actor(), Span(query.start, query.end))
    rest = [each for each in found if _position(each) > (query.cursor or "")]
    return page_of(_shown(rest[: PAGE_SIZE + 1]), _position)


@api.operation("PUT", "/schedule/events/<event_id>")
def change_event(event_id: str, body: Change) -> Changed:
    """Replace an event's fields. In a series, what differs reaches the occurrences in `scope`.

    An occurrence that is changed alone becomes an event with a new id.
    """
    actor = current_actor()
    event_id, proposal_id = series.edit(actor, event_id, body.scope, body)
    [changed] = _shown([occurrences.find(actor, event_id)])
    return Changed(**dict(changed), proposal_id=proposal_id)


@api.operation("DELETE", "/schedule/events/<event_id>")
def delete_event(event_id: str, query: Removal) -> Undoable:
    """Delete an event, or the occurrences in `scope`."""
    _id, undo = series.edit(current_actor(), event_id, query.scope, whole_series=query.whole_series)
    return Undoable(proposal_id=undo)
