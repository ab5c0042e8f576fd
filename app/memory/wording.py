"""What a preference does, in words."""

from datetime import date, time, timedelta

from app.core import dates
from app.core.i18n import _
from app.memory.fields import WEEK
from app.memory.models import Avoid

_A_MONDAY = date(2001, 1, 1)


def weekday(number: int) -> str:
    return dates.weekday(_A_MONDAY + timedelta(days=number))


def effect(avoid: Avoid | None) -> str:
    if avoid is None:
        return _("This is only a note. It does not change which times I suggest.")
    days = _(", ").join(map(weekday, avoid.weekdays))
    if avoid.start is None or avoid.end is None:
        return _("I will suggest no time on %(days)s.", days=days)
    hours = _hours(avoid.start, avoid.end)
    if avoid.weekdays == WEEK:
        return _("I will suggest no time %(hours)s on any day.", hours=hours)
    return _("I will suggest no time %(hours)s on %(days)s.", hours=hours, days=days)


def _hours(start: time, end: time) -> str:
    walls = {"start": f"{start:%H:%M}", "end": f"{end:%H:%M}"}
    if start == time.min:
        return _("before %(end)s", end=walls["end"])
    if end == time.min:
        return _("after %(start)s", start=walls["start"])
    if end < start:
        return _("from %(start)s to %(end)s the next day", **walls)
    return _("from %(start)s to %(end)s", **walls)
