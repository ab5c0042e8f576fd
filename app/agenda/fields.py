"""What a person says about an event, on a form, over the API or in a command."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
from operator import not_
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

from app.agenda.spans import Span
from app.core.dates import local
from app.core.i18n import _
from app.core.shapes import Blank, Day, Deadline, Moment, Shape, Title

MAX_LENGTH = timedelta(days=400)
MAX_LEAD = 4 * 7 * 24 * 60

Lead = Annotated[Annotated[int, Field(ge=0, le=MAX_LEAD)] | None, Blank]
"""How many minutes before an event its reminder comes."""
Location = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]


def _without_zone(value: time) -> time:
    if value.tzinfo:
        raise ValueError(_("Give a time of day without a zone, such as 08:00."))
    return value.replace(second=0, microsecond=0)


ClockTime = Annotated[time, AfterValidator(_without_zone)]
"""A time of day in the person's own zone, to the minute."""


class Times(Shape):
    start: Moment
    end: Moment

    @field_validator("end")
    @classmethod
    def _follows_start(cls, end: datetime, info: ValidationInfo) -> datetime:
        start = info.data.get("start")
        if start and end <= start:
            raise ValueError(_("The end must be after the start."))
        if start and end - start > MAX_LENGTH:
            raise ValueError(_("An event can last at most 400 days."))
        return end

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class EventFields(Times):
    """An all-day event takes every day that its times touch, and is never busy."""

    title: Title
    location: Location = ""
    all_day: bool = False
    busy: bool = True
    remind_before: Lead = None
    pinned: bool = False


class Repeat(StrEnum):
    DAILY = "daily"
    WEEKDAYS = "weekdays"
    WORKDAYS = "workdays"
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    MONTHLY = "monthly"
    MONTHLY_WEEKDAY = "monthly_weekday"
    MONTHLY_LAST = "monthly_last"
    YEARLY = "yearly"


class SeriesScope(StrEnum):
    """Which occurrences of a series are meant. `ALL` leaves out those that have begun."""

    THIS = "this"
    FOLLOWING = "following"
    ALL = "all"


Scoped = Annotated[SeriesScope, BeforeValidator(lambda scope: scope or SeriesScope.THIS)]


class EventRemoval(Shape):
    scope: Scoped = SeriesScope.THIS
    whole_series: bool = Field(default=False, description="Every occurrence, past ones too")


class EventForm(EventFields):
    """The event dialog. An end given as a day includes that day, and it asks "free", not "busy"."""

    end: Deadline
    busy: Annotated[bool, AfterValidator(not_)] = Field(default=True, validation_alias="free")
    repeat: Annotated[Repeat | Literal["never"] | None, Blank] = None
    """Left blank, an event that is edited repeats as it did."""
    until: Annotated[Day | None, Blank] = None
    scope: Scoped = SeriesScope.THIS

    @field_validator("until")
    @classmethod
    def _reaches_start(cls, until: date | None, info: ValidationInfo) -> date | None:
        start = info.data.get("start")
        if until and start and info.data.get("repeat") and until < local(start).date():
            raise ValueError(_("The last day cannot be before the first."))
        return until
