import re
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from app.accounts.access import current_actor
from app.agenda import events, occurrences
from app.agenda.fields import EventFields
from app.agenda.spans import Span
from app.core.api import PAGE_SIZE, Api, Nothing, Page, Paged, page_of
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
    task_source_type: str | None
    makeup_for_event_id: str | None
    active_preview_id: str | None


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


class Removal(Shape):
    whole_series: bool = False


def _position(event: occurrences.Occurrence | EventOut) -> str:
    """Sorts as text in the order of the list, and stays put when other events come or go."""
    return f"{event.start:%Y%m%d%H%M%S%f}-{event.id}"


@api.operation("GET", "/schedule/events")
def list_events(query: Window) -> Page[EventOut]:
    """The occurrences that overlap a window, earliest first."""
    found = occurrences.between(current_actor(), Span(query.start, query.end))
    rest = [each for each in found if _position(each) > (query.cursor or "")]
    return page_of([EventOut.model_validate(each) for each in rest[: PAGE_SIZE + 1]], _position)


@api.operation("PUT", "/schedule/events/<event_id>")
def change_event(event_id: str, body: EventFields) -> EventOut:
    """Replace an event's fields. An occurrence of a series becomes an event with a new id."""
    actor = current_actor()
    event = events.change(actor, event_id, body)
    return EventOut.model_validate(occurrences.find(actor, event.id))


@api.operation("DELETE", "/schedule/events/<event_id>")
def delete_event(event_id: str, query: Removal) -> Nothing:
    """Delete an event or one occurrence, or with `whole_series` every occurrence."""
    events.remove(current_actor(), event_id, whole_series=query.whole_series)
    return Nothing()
