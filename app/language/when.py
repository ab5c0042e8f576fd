"""A time as someone said it. It keeps what they left unsaid, so that context can fill that in."""

import re
from datetime import date, datetime, time, timedelta

from pydantic import BaseModel

NOON = 12
FIRST_WAKING_HOUR = 7

_WEEKDAY = re.compile(
    r"(周|週|星期|礼拜|禮拜)[一二三四五六日天]|\b(mon|tue|wed|thu|fri|sat|sun)", re.I
)
_WHICH_WEEK = re.compile(
    r"[这這本下上每月号日][个個]?(周|週|星期|礼拜|禮拜)|[月号]|\b(this|next|last|every)\b|\d(st|nd|rd|th)|/",
    re.I,
)


class When(BaseModel, frozen=True):
    """Dates and times are on the speaker's wall clock, resolved at the time of the message."""

    text: str = ""
    offset: int = 0
    """Where `text` begins in the message."""
    day: date | None = None
    clock: time | None = None
    either_half: bool = False
    """Nothing said whether `clock` is before or after noon, as in "四点"; it holds the former."""
    part: tuple[time, time] | None = None
    """A part of the day that was named without a clock time, such as "下午"."""
    last_day: date | None = None
    """The end, inclusive, of several days: "下周", "周一到周三"."""
    end_clock: time | None = None
    """The end of a range of hours. It shares `either_half` with `clock`."""
    rule: str | None = None
    """An RRULE, for "每周三". `day` is then the first occurrence."""
    on_workdays: bool = False
    """`rule` holds Monday to Friday but "工作日" was said, so holidays and make-up days count."""
    is_deadline: bool = False
    """It came with "前", "之前", "by" or the like, which `text` includes."""
    is_onwards: bool = False
    """A question asks about what comes after it: "三点以后", "after Friday"."""

    def moment(self, now: datetime, near: datetime | None = None) -> datetime | None:
        """The moment meant, if a clock time was said. `near` is the time that it amends."""
        if self.clock is None:
            return None
        day = self.day or (near or now).date()
        morning = datetime.combine(day, self.clock, now.tzinfo)
        halves = [morning]
        if self.either_half:
            evening = morning + timedelta(hours=NOON)
            halves = [morning, evening] if self.clock.hour >= FIRST_WAKING_HOUR else [evening]
        if near and len(halves) > 1:
            gaps = {
                half: abs(half - datetime.combine(day, near.time(), now.tzinfo)) for half in halves
            }
            halves.sort(key=gaps.__getitem__)
        coming = next((half for half in halves if half.timestamp() > now.timestamp()), None)
        return coming or (halves[0] if self.day or near else halves[0] + timedelta(days=1))

    @property
    def length(self) -> timedelta | None:
        """How long a range of hours lasts."""
        if self.clock is None or self.end_clock is None:
            return None
        start, end = (datetime.combine(date.min, at) for at in (self.clock, self.end_clock))
        return (end - start) % timedelta(hours=NOON if self.either_half else 24) or None

    def admits(self, start: time) -> bool:
        """Whether something that starts at `start` is what these words could point at."""
        if self.clock:
            hours = NOON if self.either_half else 24
            minutes = (start.hour - self.clock.hour) % hours * 60 + start.minute - self.clock.minute
            return 0 <= minutes <= (0 if self.clock.minute else 30)
        return self.part is None or self.part[0] <= start < self.part[1]

    def in_week_of(self, other: date, today: date) -> "When":
        """ "改成周三", said of something next week, means next week's Wednesday."""
        if self.day is None or not _WEEKDAY.search(self.text) or _WHICH_WEEK.search(self.text):
            return self
        day = other + timedelta(days=self.day.weekday() - other.weekday())
        return self.model_copy(update={"day": day}) if day >= today else self
