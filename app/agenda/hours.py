"""Times of day as people type them: "8:00～8:45，8点55-9点40", "9am to 5:30pm"."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import time
from itertools import pairwise

from app.agenda.day import Hours
from app.core.i18n import _

DAY_MINUTES = 24 * 60
# "9:00-5:00" means nine to five far more often than a shift of twenty hours.
LONGEST_NIGHT_MINUTES = 16 * 60

_TIME = re.compile(r"(\d{1,2})(?:[:.点时]?(\d\d)(?::00|分)?|[点时](半)?)?(am|pm)?", re.ASCII)
_DASH = re.compile(r" ?(?:[-‐-―−~〜至到]+|to) ?")
_BETWEEN_RANGES = re.compile(r"[ ,;、。]+")


def read_time(text: str) -> time:
    if match := _TIME.fullmatch(_plain(text)):
        hour, minute, half_day = int(match[1]), 30 if match[3] else int(match[2] or 0), match[4]
        if half_day and 1 <= hour <= 12:
            hour = hour % 12 + (12 if half_day == "pm" else 0)
        if minute < 60 and hour * 60 + minute <= DAY_MINUTES:
            return time(hour % 24, minute)
    raise ValueError(_("“%(text)s” is not a time of day such as 14:30.", text=text.strip()[:40]))


def read_ranges(text: str) -> tuple[Hours, ...]:
    words = _BETWEEN_RANGES.split(_DASH.sub("-", _plain(text)))
    return tuple(_range(word) for word in words if word)


def check_bells(bells: Sequence[Hours]) -> None:
    for bell in bells:
        if _minutes(bell)[1] > DAY_MINUTES:
            raise ValueError(_("%(range)s ends before it starts.", range=bell))
    for earlier, later in pairwise(bells):
        if later.start < earlier.start:
            raise ValueError(
                _(
                    "%(later)s is listed after %(earlier)s. Keep the order of the day, "
                    "on the 24-hour clock.",
                    later=later,
                    earlier=earlier,
                )
            )
    _check_apart(bells)


def office_hours(ranges: Sequence[Hours]) -> tuple[Hours, ...]:
    """In the order of the day. The last may run past midnight."""
    for hours in ranges:
        start, end = _minutes(hours)
        if end > DAY_MINUTES and end - start > LONGEST_NIGHT_MINUTES:
            raise ValueError(
                _(
                    "%(range)s would run for more than 16 hours, into the next day. "
                    "Use the 24-hour clock.",
                    range=hours,
                )
            )
    ordered = tuple(sorted(ranges, key=lambda hours: hours.start))
    _check_apart(ordered)
    return ordered


def _plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return re.sub(r" ?(:) ?| (?=[ap]m)", r"\1", text)


def _range(word: str) -> Hours:
    ends = word.split("-")
    if len(ends) != 2 or not all(ends):
        raise ValueError(_("“%(text)s” is not a range such as 09:00-12:00.", text=word[:40]))
    hours = Hours(*map(read_time, ends))
    if hours.start == hours.end != time.min:
        raise ValueError(_("%(range)s ends as it starts.", range=hours))
    return hours


def _minutes(hours: Hours) -> tuple[int, int]:
    """Its start and end, counted from the midnight before it."""
    start, end = (each.hour * 60 + each.minute for each in (hours.start, hours.end))
    return start, end if start < end else end + DAY_MINUTES


def _check_apart(ordered: Sequence[Hours]) -> None:
    neighbours = [(earlier, later, 0) for earlier, later in pairwise(ordered)]
    if ordered:
        neighbours.append((ordered[-1], ordered[0], DAY_MINUTES))
    for earlier, later, days_on in neighbours:
        if _minutes(earlier)[1] > _minutes(later)[0] + days_on:
            raise ValueError(_("%(one)s overlaps %(other)s.", one=earlier, other=later))
