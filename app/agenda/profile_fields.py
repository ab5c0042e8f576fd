"""A day profile as a person states it, on the settings page or over the API."""

import re
from datetime import date, time
from itertools import chain
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, PlainValidator

from app.accounts.models import DayKind
from app.agenda import profile_hours
from app.agenda.day import DEFAULT_BELLS, DEFAULT_HOURS, Hours
from app.agenda.profile_countries import COUNTRIES
from app.core.i18n import DEFAULT_ZONE, Locale, _
from app.core.shapes import Blank, Day, Name, Shape, ZoneName

ZONES_HOLIDAYS, NO_HOLIDAYS = "auto", "none"
MAX_URGENT_HOURS = 14 * 24


def _ranges(value: object) -> tuple[Hours, ...]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(_("This must be text."))
    return profile_hours.read_ranges(",".join(map(str, texts)))


def _bells(parts: list[tuple[Hours, ...]]) -> list[tuple[Hours, ...]]:
    if not any(parts):
        raise ValueError(_("Give at least one range of time."))
    profile_hours.check_bells(list(chain(*parts)))
    return parts


def _hours(ranges: tuple[Hours, ...]) -> tuple[Hours, ...]:
    if not ranges:
        raise ValueError(_("Give at least one range of time."))
    return profile_hours.office_hours(ranges)


def _workdays(days: list[int]) -> list[int]:
    if not days or not set(days) <= set(range(7)):
        raise ValueError(_("Choose at least one day, from Monday (0) to Sunday (6)."))
    return sorted(set(days))


def _holidays(value: object) -> str | None:
    if value in (None, ZONES_HOLIDAYS):
        return None
    if value in ("", NO_HOLIDAYS):
        return ""
    if str(value).upper() not in COUNTRIES:
        raise ValueError(_("Give a country code such as CN, or “auto” or “none”."))
    return str(value).upper()


def _time(value: object) -> object:
    if value is not None and not isinstance(value, str):
        raise ValueError(_("Enter a time, such as 14:30."))
    return profile_hours.read_time(value) if value and value.strip() else None


def _language(tag: object) -> object:
    return re.split("[-_]", tag.strip().lower())[0] if isinstance(tag, str) else tag


Ranges = Annotated[
    tuple[Hours, ...], PlainValidator(_ranges, json_schema_input_type=list[str] | str)
]
TimeOfDay = Annotated[time | None, BeforeValidator(_time)]


class ProfileChanges(Shape):
    """Any of these. Those that are left out stay as they are."""

    display_name: Name = ""
    share_busy: bool = False
    timezone: ZoneName = DEFAULT_ZONE
    day: DayKind = DayKind.CAMPUS
    locale: Annotated[Locale, BeforeValidator(_language)] = "zh"
    term_start: Annotated[Day | None, Blank] = None
    bells: Annotated[list[Ranges], Field(max_length=3), AfterValidator(_bells)] = Field(
        default_factory=lambda: list(DEFAULT_BELLS)
    )
    hours: Annotated[Ranges, AfterValidator(_hours)] = Field(default_factory=lambda: DEFAULT_HOURS)
    workdays: Annotated[list[int], AfterValidator(_workdays)] = Field(default=[0, 1, 2, 3, 4])
    holidays: Annotated[str | None, BeforeValidator(_holidays)] = None
    urgent_hours: Annotated[int, Field(ge=1, le=MAX_URGENT_HOURS)] = 24
    quiet_start: TimeOfDay = None
    quiet_end: TimeOfDay = None
    buffer_minutes: Annotated[Annotated[int, Field(ge=0, le=120)] | None, Blank] = None
    daily_limit: Annotated[Annotated[int, Field(ge=1, le=24)] | None, Blank] = None


class Profile(BaseModel):
    display_name: str
    share_busy: bool = Field(description="People who share a project may see busy or free")
    timezone: str
    day: DayKind
    locale: Locale
    term_start: date | None
    bells: list[list[str]] = Field(description="Morning, afternoon and evening: 08:00-08:45, …")
    hours: list[str]
    workdays: list[int] = Field(description="Monday is 0")
    holidays: str = Field(description="A country code, `none`, or `auto` for the time zone's")
    urgent_hours: int
    quiet_start: str | None
    quiet_end: str | None
    buffer_minutes: int | None = Field(description="Kept free before and after each block")
    daily_limit: int | None = Field(description="The most sections of task blocks in a day")
