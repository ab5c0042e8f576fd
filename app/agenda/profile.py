"""Loading and changing a person's day profile."""

from collections.abc import Collection, Iterable
from datetime import date, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import select

from app.accounts.actor import Actor, actor_of
from app.accounts.models import DayKind, User
from app.agenda import marked_days
from app.agenda.changes import changing
from app.agenda.day import DEFAULT_BELLS, DayProfile, Hours, KeptFree
from app.agenda.marked_days import Marks
from app.agenda.models import AvoidedTime, DaySettings
from app.agenda.profile_fields import NO_HOLIDAYS, ZONES_HOLIDAYS, Profile, ProfileChanges
from app.agenda.timetables import following
from app.agenda.workdays import country_of
from app.core.db import db, insert
from app.core.errors import BadInput
from app.core.i18n import _

_USER_COLUMNS = {"timezone", "day", "locale", "display_name", "share_busy"}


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
        return following.follow(actor.user_id, before, profile_of(actor_of(user)))


def set_term_start(actor: Actor, day: date | None) -> None:
    """For an import, which shows all that it does and so moves no other timetable."""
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
