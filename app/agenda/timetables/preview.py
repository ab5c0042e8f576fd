"""A timetable that is read but not saved. It travels in the form, so nothing is stored."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated

from itsdangerous import BadData, URLSafeSerializer
from pydantic import TypeAdapter

from app.agenda import recurrence
from app.agenda.day import DayProfile
from app.agenda.ics import Entry
from app.agenda.recurrence import Instance
from app.agenda.spans import Span
from app.agenda.timetables.cells import Timetable
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.secrets import derive
from app.core.shapes import Blank, Day, Shape

_HELD = TypeAdapter(tuple[str, Timetable])


class Choice(Shape):
    held: str
    term_start: Annotated[Day | None, Blank] = None
    week: Annotated[Day | None, Blank] = None
    save: bool = False


@dataclass(frozen=True)
class Column:
    day: date
    classes: list[Entry | Instance]


def hold(name: str, timetable: Timetable) -> str:
    return _signer().dumps(_HELD.dump_python((name, timetable), mode="json"))


def held(text: str) -> tuple[str, Timetable]:
    try:
        return _HELD.validate_python(_signer().loads(text))
    except BadData:
        raise BadInput(_("Choose the file again."), field="file") from None


def week(entries: list[Entry], monday: date, profile: DayProfile) -> list[Column]:
    span, zone = Span.of_days(monday, 7, profile.zone), profile.zone
    found: list[Entry | Instance] = []
    for each in entries:
        found += (
            recurrence.expand(each.series, span.start, span.end, zone) if each.series else [each]
        )
    found.sort(key=lambda each: each.start)
    return [
        Column(day, [each for each in found if each.start.astimezone(zone).date() == day])
        for day in (monday + timedelta(days=n) for n in range(7))
    ]


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(derive("timetable previews"))
