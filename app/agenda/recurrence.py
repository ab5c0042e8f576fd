"""The occurrences of a stored series. Pure, cached and safe to call from any thread."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import islice
from zoneinfo import ZoneInfo

from app.agenda.ics.events import Interpreter, out_of_range, overridden, tidy
from app.agenda.ics.lines import Component
from app.agenda.ics.stored import Entry, entry, load
from app.agenda.ics.zones import Zones
from app.agenda.recurrence_rule import never
from app.agenda.recurrence_series import DAWN, DAY, HORIZON, Event, Instance, Series
from app.core.errors import BadInput
from app.core.i18n import _

__all__ = ["Entry", "Instance", "expand", "find", "repeat", "stored"]

MAX_OCCURRENCES = 50_000
# Windows are rounded out to pages, so that "the next 24 hours" hits the cache all month.
PAGE = timedelta(days=32)
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
MAX_CACHED_PAGES = 4
ON_WORKDAYS = "X-WORKDAYS=1"
"""Our own part of an RRULE: holidays drop out, and Monday to Friday takes in make-up days."""

stored = lru_cache(maxsize=1024)(load)


def expand(series: str, start: datetime, end: datetime, zone: ZoneInfo) -> list[Instance]:
    """The occurrences that overlap [start, end), in order. Dates are judged in `zone`."""
    start, end = (min(max(each, DAWN), HORIZON).astimezone(UTC) for each in (start, end))
    if end <= start:
        return []
    first, last = (start - DAWN) // PAGE, (end - DAWN) // PAGE
    near: Iterable[Instance]
    if last - first < MAX_CACHED_PAGES:
        near = _pages(series, first, last)
    else:
        near = stored(series).near(start, end)
    overlapping = (each for each in near if each.overlaps(start, end, zone))
    found = list(islice(overlapping, MAX_OCCURRENCES + 1))
    if len(found) > MAX_OCCURRENCES:
        raise BadInput(
            _("This period holds too many repeats of one event. Choose a shorter one."),
            reason="too_many_occurrences",
        )
    return sorted(found, key=lambda each: (each.start, each.key))


@lru_cache(maxsize=2048)
def _pages(series: str, first: int, last: int) -> tuple[Instance, ...]:
    # A day more on each side holds the all-day instances of every zone.
    start, end = DAWN + first * PAGE - DAY, DAWN + (last + 1) * PAGE + DAY
    return tuple(each for each in stored(series).near(start, end) if each.overlaps(start, end, UTC))


def find(series: str, key: str, zone: ZoneInfo) -> Instance | None:
    """The occurrence with that key, wherever it has moved. Keys are the same in every zone."""
    if not re.fullmatch("[0-9]{8}T[0-9]{6}Z", key):
        return None
    try:
        slot = datetime.fromisoformat(key)
    except ValueError:
        return None
    return stored(series).at(slot) if DAWN <= slot <= HORIZON else None


def parts_of(rule: str) -> dict[str, str]:
    pieces = "".join(rule.upper().split()).removeprefix("RRULE:").replace("\\", "").split(";")
    return dict(piece.partition("=")[::2] for piece in pieces if piece)


def is_on_workdays(rule: str) -> bool:
    return ON_WORKDAYS in map("=".join, parts_of(rule).items())


def is_every_weekday(rule: str) -> bool:
    parts = parts_of(rule)
    is_each_week = parts.get("FREQ") in ("DAILY", "WEEKLY") and parts.get("INTERVAL", "1") == "1"
    return is_each_week and set(parts.get("BYDAY", "").split(",")) == set(WEEKDAYS[:5])


def repeat(
    title: str,
    location: str,
    start: datetime,
    end: datetime,
    zone: ZoneInfo,
    rule: str,
    *,
    all_day: bool = False,
    busy: bool = True,
) -> Entry:
    """A series that repeats by the RRULE `rule` and keeps its time on `zone`'s wall clock.

    `start` and `end` follow `Instance`. An UNTIL that is a date includes that day.
    """
    if not (DAWN <= start < HORIZON and DAWN <= end < HORIZON):
        raise out_of_range()
    if end < start:
        raise BadInput(_("It ends before it starts."))
    start, end = (each.astimezone(UTC if all_day else zone) for each in (start, end))
    master = Event(tidy(title), tidy(location), start, end, all_day, busy and not all_day)
    interpreter = Interpreter(Zones(Component("VCALENDAR", 1), zone))
    if made := entry(overridden(Series(master, interpreter.rule(rule, master)), [])):
        return made
    raise never()
