"""Days that depart from the timetable: a day off, or one that follows another day's classes."""

from collections.abc import Callable, Collection
from datetime import date, timedelta
from functools import partial
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field
from sqlalchemy import delete, select

from app.accounts.actor import Actor
from app.agenda.changes import changing
from app.agenda.day import DayProfile, country_of, is_workday
from app.agenda.models import DaySettings, MarkedDay
from app.core.db import db
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.shapes import Blank, Day, Shape

Marks = dict[date, date | None]
"""The day whose classes each marked day has, or None for a day off."""


class DayToUnmark(Shape):
    day: Day


class DayMark(DayToUnmark):
    follows: Annotated[Annotated[int, Field(ge=0, le=6)] | None, Blank] = Field(
        default=None, description="A weekday, with Monday as 0. Leave it out for a day off"
    )
    week: Annotated[Day | None, Blank] = Field(
        default=None, description="Any day in the week of that weekday; by default `day`"
    )


def of(user_id: str) -> Marks:
    return by_person([user_id])[user_id]


def by_person(user_ids: Collection[str]) -> dict[str, Marks]:
    found: dict[str, Marks] = {id_: {} for id_ in user_ids}
    rows = select(MarkedDay.user_id, MarkedDay.day, MarkedDay.follows).order_by(MarkedDay.day)
    for row in db.session.execute(rows.where(MarkedDay.user_id.in_(user_ids))):
        found[row.user_id][row.day] = row.follows
    return found


def working_days(user_id: str, zone: ZoneInfo) -> Callable[[date], bool]:
    """Whether the person works on a day, whichever kind of day profile they have."""
    saved = db.session.get(DaySettings, user_id) or DaySettings()
    weekdays = frozenset(map(int, saved.workdays)) if saved.workdays else DayProfile.workdays
    country = country_of(zone.key) if saved.holidays is None else saved.holidays
    return partial(is_workday, weekdays=weekdays, country=country, marks=of(user_id))


def mark(actor: Actor, given: DayMark) -> None:
    week, follows = given.week or given.day, None
    if given.follows is not None:
        follows = week + timedelta(days=given.follows - week.weekday())
    if follows == given.day:
        raise BadInput(_("That is this day's own timetable."), field="follows")
    with changing(actor.workspace_id, actor.user_id):
        db.session.merge(
            MarkedDay(
                workspace_id=actor.workspace_id,
                user_id=actor.space(),
                day=given.day,
                follows=follows,
            )
        )


def unmark(actor: Actor, day: date) -> None:
    with changing(actor.workspace_id, actor.user_id):
        db.session.execute(delete(MarkedDay).filter_by(user_id=actor.space(), day=day))
