"""A person's day profile as it is stated, stored and changed."""

import re
from collections.abc import Collection, Iterable
from datetime import date, time, timedelta
from itertools import chain
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import babel
from holidays.registry import EntityLoader
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, PlainValidator
from sqlalchemy import select

from app.accounts.actor import Actor, actor_of
from app.accounts.models import DayKind, User
from app.agenda import hours, marked_days
from app.agenda.changes import changing
from app.agenda.day import DEFAULT_BELLS, DEFAULT_HOURS, DayProfile, Hours, KeptFree, country_of
from app.agenda.marked_days import Marks
from app.agenda.models import AvoidedTime, DaySettings
from app.agenda.timetables import service as timetables
from app.core.db import db, insert
from app.core.errors import BadInput
from app.core.i18n import DEFAULT_ZONE, Locale, _, reader
from app.core.shapes import Blank, Day, Name, Shape, ZoneName

COUNTRIES = frozenset(EntityLoader.get_country_codes(include_aliases=False))

ZONES_HOLIDAYS, NO_HOLIDAYS = "auto", "none"
MAX_URGENT_HOURS = 14 * 24

_USER_COLUMNS = {"timezone", "day", "locale", "display_name", "share_busy"}


def country_name(code: str) -> str:
    return str(babel.Locale(reader().locale).territories.get(code, code))


def named_countries() -> list[tuple[str, str]]:
    """By code, which reads as an order in any language."""
    return [(code, f"{code} · {country_name(code)}") for code in sorted(COUNTRIES)]


def _ranges(value: object) -> tuple[Hours, ...]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(_("This must be text."))
    return hours.read_ranges(",".join(map(str, texts)))


def _checked_bells(parts: list[tuple[Hours, ...]]) -> list[tuple[Hours, ...]]:
    if not any(parts):
        raise ValueError(_("Give at least one range of time."))
    hours.check_bells(list(chain(*parts)))
    return parts


def _hours(ranges: tuple[Hours, ...]) -> tuple[Hours, ...]:
    if not ranges:
        raise ValueError(_("Give at least one range of time."))
    return hours.office_hours(ranges)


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
    return hours.read_time(value) if value and value.strip() else None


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
    bells: Annotated[list[Ranges], Field(max_length=3), AfterValidator(_checked_bells)] = Field(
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


def profile_of(actor: Actor) -> DayProfile:
    kept, marks = _kept_free([actor.user_id]), marked_days.of(actor.user_id)
    return _profile(actor.day, actor.zone, _saved(actor), kept[actor.user_id], marks)


def profiles_of(users: Collection[User]) -> dict[str, DayProfile]:
    ids = [user.id for user in users]
    rows = db.session.scalars(select(DaySettings).where(DaySettings.user_id.in_(ids)))
    saved = dict.fromkeys(ids, DaySettings()) | {row.user_id: row for row in rows}
    kept, marks = _kept_free(ids), marked_days.by_person(ids)
    return {
        u.id: _profile(u.day, ZoneInfo(u.timezone), saved[u.id], kept[u.id], marks[u.id])
        for u in users
    }


def _profile(
    kind: DayKind, zone: ZoneInfo, saved: DaySettings, kept: list[KeptFree], marks: Marks
) -> DayProfile:
    chosen: dict[str, Any] = {}
    if saved.hours:
        chosen["hours"] = Hours.read_all(saved.hours)
    if saved.workdays:
        chosen["workdays"] = frozenset(map(int, saved.workdays))
    if saved.urgent_hours is not None:
        chosen["urgent_lead"] = timedelta(hours=saved.urgent_hours)
    if saved.quiet_start is not None and saved.quiet_end is not None:
        chosen["quiet"] = Hours(saved.quiet_start, saved.quiet_end)
    return DayProfile(
        kind=kind,
        zone=zone,
        bells=tuple(part for part in _bells(saved) if part),
        holidays=country_of(zone.key) if saved.holidays is None else saved.holidays,
        term_start=saved.term_start,
        kept_free=tuple(kept),
        marks=marks,
        buffer=timedelta(minutes=saved.buffer_minutes or 0),
        daily_limit=saved.daily_limit,
        **chosen,
    )


def section_of(actor: Actor) -> timedelta:
    """`profile_of(actor).section`, for one query."""
    bells = tuple(part for part in _bells(_saved(actor)) if part)
    return DayProfile(actor.day, actor.zone, bells).section


def stated(actor: Actor) -> Profile:
    """The profile in the form that `change` takes back."""
    user, saved, profile = db.session.get_one(User, actor.user_id), _saved(actor), profile_of(actor)
    return Profile(
        display_name=user.display_name,
        share_busy=bool(user.share_busy),
        timezone=user.timezone,
        day=user.day,
        locale="en" if user.locale == "en" else "zh",
        term_start=profile.term_start,
        bells=[list(map(str, part)) for part in _bells(saved)],
        hours=list(map(str, profile.hours)),
        workdays=sorted(profile.workdays),
        holidays=ZONES_HOLIDAYS if saved.holidays is None else saved.holidays or NO_HOLIDAYS,
        urgent_hours=profile.urgent_lead // timedelta(hours=1),
        buffer_minutes=saved.buffer_minutes,
        daily_limit=saved.daily_limit,
        quiet_start=f"{profile.quiet.start:%H:%M}" if profile.quiet else None,
        quiet_end=f"{profile.quiet.end:%H:%M}" if profile.quiet else None,
    )


def change(actor: Actor, changes: ProfileChanges) -> int:
    """Only the fields that were given change. Returns how many imported courses followed."""
    columns = dict(changes) | {
        "bells": "\n".join(map(_line, changes.bells)),
        "hours": _line(changes.hours),
        "workdays": "".join(map(str, changes.workdays)),
    }
    with changing(actor.workspace_id, actor.user_id):
        user, saved = db.session.get_one(User, actor.user_id), _saved(actor)
        before = profile_of(actor_of(user))
        for name in changes.model_fields_set:
            setattr(user if name in _USER_COLUMNS else saved, name, columns[name])
        _check_quiet_hours(saved)
        insert(saved)
        return timetables.update_for_profile(actor.user_id, before, profile_of(actor_of(user)))


def set_term_start(actor: Actor, day: date | None) -> None:
    """Unlike `change`, it moves no timetable: an import does only what its preview showed."""
    saved = _saved(actor)
    if saved.term_start != day:
        saved.term_start = day
        insert(saved)


def _saved(actor: Actor) -> DaySettings:
    defaults = DaySettings(workspace_id=actor.workspace_id, user_id=actor.user_id)
    return db.session.get(DaySettings, actor.user_id) or defaults


def _kept_free(user_ids: Collection[str]) -> dict[str, list[KeptFree]]:
    found: dict[str, list[KeptFree]] = {id_: [] for id_ in user_ids}
    for row in db.session.scalars(select(AvoidedTime).where(AvoidedTime.user_id.in_(user_ids))):
        weekdays = frozenset(map(int, row.weekdays))
        hours = Hours(row.start or time.min, row.end or time.min)
        found[row.user_id].append(KeptFree(row.preference_id, weekdays, hours))
    return found


def _bells(saved: DaySettings) -> Iterable[tuple[Hours, ...]]:
    """A part of the day may have no bells."""
    return map(Hours.read_all, saved.bells.split("\n")) if saved.bells else DEFAULT_BELLS


def _line(ranges: Iterable[Hours]) -> str:
    return " ".join(map(str, ranges))


def _check_quiet_hours(saved: DaySettings) -> None:
    if (saved.quiet_start is None) != (saved.quiet_end is None):
        missing = "quiet_start" if saved.quiet_start is None else "quiet_end"
        raise BadInput(_("Quiet hours need both a start and an end, or neither."), field=missing)
    if saved.quiet_start is not None and saved.quiet_start == saved.quiet_end:
        raise BadInput(_("Quiet hours cannot last the whole day."), field="quiet_end")
