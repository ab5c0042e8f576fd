"""From a time as it was said to the time that a command needs.

Where words leave the hour open, these conventions fill it in, and the card shows the result.
"""

import math
from datetime import UTC, date, datetime, time, timedelta

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.profile import profile_of
from app.agenda.spans import Span, at
from app.assistant.orders import Detail, Incomplete
from app.core import clock, dates
from app.core.i18n import _, reader
from app.core.shapes import END_OF_DAY
from app.language.when import When

MORNING_REMINDER = time(9)
STEP = timedelta(minutes=30)
JUST_NOW = timedelta(minutes=10)
SEARCHED = timedelta(days=7)


def deadline(when: When, near: datetime | None = None) -> datetime:
    """A day means its end, and so does a part of one. A new day keeps the hour of `near`."""
    when = _beside(when, near)
    hour = dates.local(near).time() if near and not when.part else _end_of(when)
    moment = _exact(when, near) or _on(when.last_day or _day(when, near), hour)
    return _coming(moment, Detail.TIME)


def reminder(when: When, near: datetime | None = None) -> datetime:
    """A day means nine in the morning, and a part of one its first usual hour."""
    moment = _exact(when, near)
    if moment is None:
        hour = _usual_start(when.part) if when.part else MORNING_REMINDER
        moment = _on(_day(when, near), hour)
        if moment <= clock.now() and _day(when, near) == dates.today():
            raise Incomplete(Detail.REMINDER_TIME)
    return _coming(moment, Detail.REMINDER_TIME)


def start(actor: Actor, when: When, length: timedelta, near: datetime | None = None) -> datetime:
    """A part of a day means its first free time. A day alone keeps the hour of `near`, or asks."""
    when = _beside(when, near)
    moment = _exact(when, near)
    if moment is None and when.part:
        moment = _first_free(actor, _day(when, near), when.part, length)
    elif moment is None and near and when.day:
        day = when.day
        if when.last_day:  # "下周" keeps the weekday.
            day = min(
                day + timedelta((dates.local(near).weekday() - day.weekday()) % 7), when.last_day
            )
        moment = _on(day, dates.local(near).time())
    if moment is None:
        raise Incomplete(Detail.TIME)
    return moment if when.rule else _coming(moment, Detail.TIME, JUST_NOW)


def free_slot(actor: Actor, when: When | None, sections: int, limit: datetime | None) -> Span:
    """The first working slot in the days or the part of a day that was named, or else soon."""
    now = clock.now()
    window = Span(now, now + SEARCHED)
    if when:
        first, (begin, _end) = _day(when, None), when.part or (time.min, None)
        window = Span(max(now, _on(first, begin)), _on(when.last_day or first, _end_of(when)))
    window = Span(window.start, min(window.end, limit or window.end, window.start + SEARCHED))
    if window.start < window.end:
        slots = profile_of(actor).slots(sections, window, occurrences.around(actor, window))
        if slots:
            return slots[0].span
    raise Incomplete(Detail.TIME, _("I found no free working time there."))


def sections_for(actor: Actor, length: timedelta) -> int:
    return max(math.ceil(length / profile_of(actor).section), 1)


def _beside(when: When, near: datetime | None) -> When:
    return when.in_week_of(dates.local(near).date(), dates.today()) if near else when


def _exact(when: When, near: datetime | None) -> datetime | None:
    moment = when.moment(dates.local(clock.now()), near and dates.local(near))
    return moment and moment.astimezone(UTC)


def _day(when: When, near: datetime | None) -> date:
    return when.day or (dates.local(near).date() if near else dates.today())


def _on(day: date, hour: time) -> datetime:
    return at(day, hour, reader().zone)


def _end_of(when: When) -> time:
    return when.part[1] if when.part and when.part[0] < when.part[1] else END_OF_DAY


def _usual_start(part: tuple[time, time]) -> time:
    usual = (time(9), time(12), time(14), time(19))
    inside = [hour for hour in usual if part[0] <= hour < part[1]]
    # The afternoon begins at noon, but nobody means lunchtime by it.
    return inside[-1] if inside else part[0]


def _first_free(
    actor: Actor, day: date, part: tuple[time, time], length: timedelta
) -> datetime | None:
    window = Span(_on(day, _usual_start(part)), _on(day, part[1]))
    busy = occurrences.around(actor, Span(window.start, window.start + timedelta(days=1)))
    starts = (window.start + step * STEP for step in range(window.length // STEP))
    coming = (moment for moment in starts if moment > clock.now())
    return next((m for m in coming if not busy.overlaps(Span(m, m + length))), None)


def _coming(moment: datetime, detail: Detail, grace: timedelta = timedelta(0)) -> datetime:
    if moment <= clock.now() - grace:
        raise Incomplete(detail, _("%(when)s has already passed.", when=dates.when(moment)))
    return moment
