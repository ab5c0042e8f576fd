"""The reader's use of the time parser, and the arithmetic from a spoken time to an argument.

A `date` that is no `datetime` means that no hour was said.
"""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from dateutil.rrule import rrulestr

from app.language import numbers, times
from app.language.reader.matching import fold
from app.language.scene import Scene
from app.language.times.days import WEEKDAY_CODES
from app.language.when import FIRST_WAKING_HOUR, NOON, When

Scan = times.Scan
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
_USUAL_HOURS = (time(9), time(14), time(19), time(12))
_NUMBER = re.compile(rf"{numbers.ZH}|\b(?:{numbers.EN_ORDINAL}|{numbers.EN})\b")
_LEANING = re.compile(
    r"[前头][一两二三1-9]天|第二天|次日|(?:the|\w+) (?:days?|night) before"
    r"|(?P<same>当天|那天|同一天|th(?:at|e same) day)"
)
_OF_THE_HOUR = ("clock", "end_clock", "either_half", "part", "is_onwards", "is_deadline")


def scan(text: str, scene: Scene) -> times.Scan:
    return times.scan(text, scene.now, term_start=scene.term_start, bells=scene.periods)


def reread(words: str, scene: Scene) -> When | timedelta | None:
    """The tagger knows a time by its place, where the parser would not: "make it 6"."""
    bare = re.sub(r"\b(?:more|extra|another|the) |第", "", words)
    is_code = re.search(r"\d{5}|\b0\d{3}|\d \d", bare)
    day = bare if bare.isdigit() else f"on {bare}"
    for attempt in () if is_code else (bare, f"at {bare}", f"1 {bare}", f"{bare}点", day):
        found = scan(attempt, scene)
        if found.times or found.lengths:
            return found.times[0] if found.times else found.lengths[0].value
    return None


def is_stale(when: When, today: date) -> bool:
    """Whether it is over. The parser takes last week's date for next year's."""
    day = when.last_day or when.day
    has_year = re.search(r"\d{4}|年|year", when.text)
    return day is not None and (day < today or (day > today + 290 * DAY and not has_year))


def as_shift(when: When, scene: Scene) -> timedelta | None:
    """The distance in "a day later", which the parser has counted from now."""
    found = re.search(r"(?:due )?(.+) (later|earlier|sooner)$", fold(when.text))
    lengths = scan(found[1], scene).lengths if found else []
    return lengths[0].value * (1 if found[2] == "later" else -1) if found and lengths else None


def leaning(words: str, value: object, scene: Scene) -> tuple[timedelta, When | None] | None:
    """For "the night before at 8", with no day to count from: the distance, and the hour."""
    found = _LEANING.search(fold(words))
    if not found or isinstance(value, timedelta):
        return None
    if isinstance(value, When) and value.day and value.day > scene.now.date() + DAY:
        return None
    days = 0 if found["same"] else (numbers_in(found[0].replace("第二", "")) or [1])[0]
    hours = scan(
        words[: found.start()] + " " + "晚上" * ("night" in found[0]) + words[found.end() :], scene
    ).times
    return days * DAY, hours[0].model_copy(update={"day": None}) if hours else None


def numbers_in(words: str) -> list[int]:
    return [numbers.number(found) for found in _NUMBER.findall(fold(words))]


def day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def joined(whens: Sequence[When], *, hour: int = 0) -> list[When]:
    """One time for each day that was named. A day and an hour that were said apart are one."""
    hours = [when for when in whens if when.clock] or [when for when in whens if when.part]
    days = [when for when in whens if when.day] or hours[hour:][:1] or whens[:1]
    if len(days) == 2 and days[0].day == days[1].day and not all(day.clock for day in days):
        days = [max(days, key=lambda day: bool(day.rule))]
    if len(days) == 2 and (days[0].last_day or days[0].rule or days[1].rule):
        days = [_within(*days) if days[1].rule or not days[0].rule else _within(*days[::-1])]
    return [when if when.clock or not hours else _at(when, hours[hour]) for when in days]


def _within(period: When, when: When) -> When:
    """A weekday or a series, placed in a period that was said apart: "next week … Tuesday"."""
    assert period.day
    if when.rule and (period.is_deadline or re.search("until|till|到|为止", period.text)):
        return when
    if when.rule:
        endless = re.sub(r";(INTERVAL|UNTIL|COUNT)=\w+", "", when.rule)
        return when.model_copy(update={"day": rrulestr(endless, dtstart=period.day)[0].date()})
    return when.in_week_of(period.day, period.day)


def _at(day: When, hour: When) -> When:
    fields = hour.model_dump(include={*_OF_THE_HOUR})
    if hour.clock and hour.either_half and day.part:
        later = NOON * (day.part[1] > time(NOON + 1) and hour.clock.hour < 11)
        for name in ("clock", "end_clock"):
            fields[name] = fields[name] and fields[name].replace(hour=fields[name].hour + later)
        fields["either_half"] = False
    return day.model_copy(update=fields)


def point(when: When, now: datetime, near: date | None = None, *, is_due: bool = False) -> date:
    """The moment or the day meant. `near` is the time that it amends or leans on."""
    if when.day is None and near:
        when = when.model_copy(update={"day": day_of(near)})
    if is_due and when.last_day:
        when = when.model_copy(update={"day": when.last_day})
    day = when.day or now.date()
    if moment := when.moment(now, near if isinstance(near, datetime) else None):
        return moment
    if when.part is None:
        return day
    first, last = when.part
    if is_due:
        return datetime.combine(day, last, now.tzinfo) if last > first else day
    usual = (hour for hour in _USUAL_HOURS if first <= hour < last)
    moment = datetime.combine(day, next(usual, first), now.tzinfo)
    if moment > now:
        return moment
    if when.day is None and now.time() >= last:
        return moment + DAY
    return now.replace(minute=0, second=0, microsecond=0) + HOUR if day == now.date() else moment


def covers(when: When, moment: date | None, today: date) -> bool:
    """Whether words such as "Thursday afternoon" or "after 3" could point at this moment."""
    if moment is None:
        return False
    day, has_hour = day_of(moment), bool(when.clock or when.part)
    if when.rule:
        if day.weekday() not in weekdays(when):
            return False
    elif when.day:
        first, last = when.day, when.last_day or when.day
        if when.is_onwards and not has_hour:
            return day >= first
        if when.is_deadline and not has_hour:
            first = min(today, first)
        if not first <= day <= last:
            return False
    if not has_hour or not isinstance(moment, datetime):
        return True
    if when.clock and not (when.is_onwards or when.is_deadline or when.end_clock):
        return when.admits(moment.time())
    since, until = hours(when)
    return (since or time.min) <= moment.time() < (until or time.max)


def hours(when: When) -> tuple[time | None, time | None]:
    """The stretch of a day that was named. None is the day's own start or end."""
    if when.clock is None:
        since, until = when.part or (None, None)
    else:
        is_afternoon = when.either_half and when.clock.hour < FIRST_WAKING_HOUR
        start = datetime.combine(date.min, when.clock) + NOON * HOUR * is_afternoon
        since, until = start.time(), (start + (when.length or HOUR)).time()
        if when.is_deadline:
            return None, since
    return since, None if when.is_onwards or not since or not until or until <= since else until


def weekdays(when: When) -> list[int]:
    if when.rule:
        listed = when.rule.partition("BYDAY=")[2].partition(";")[0]
        return [day for day, code in enumerate(WEEKDAY_CODES) if code in listed or not listed]
    return sorted({day.weekday() for day in days_of(when)[:7]})


def days_of(when: When) -> list[date]:
    if when.day is None:
        return []
    return [when.day + n * DAY for n in range(((when.last_day or when.day) - when.day).days + 1)]


def behind(when: When, today: date) -> When:
    """In a report of what has happened, "周末" and "Monday" are those that have gone by."""
    if not when.day or when.day <= today:
        return when
    last = when.last_day and when.last_day - 7 * DAY
    return when.model_copy(update={"day": when.day - 7 * DAY, "last_day": last})


def days_behind(when: When, today: date) -> tuple[date, date]:
    """Its first and last day, in a question about what has happened.

    The parser's "this week" and "this month" are only what is left of them.
    """
    first, last = when.day or today, when.last_day or when.day or today
    if first == today < last:
        monday = today - today.weekday() * DAY
        first = monday if last == monday + 6 * DAY else today.replace(day=1)
    return first, last


def ending(rule: str, end: date | int, now: datetime) -> str:
    """The rule, stopping on a day or after a number of times."""
    rule = re.sub(r";(UNTIL|COUNT)=\w+", "", rule)
    if isinstance(end, int):
        return f"{rule};COUNT={end}"
    last = datetime.combine(day_of(end), time.max, now.tzinfo).astimezone(UTC)
    return f"{rule};UNTIL={last:%Y%m%dT%H%M%SZ}"


def weekly_on(rule: str, days: Sequence[date]) -> str:
    codes = ",".join(WEEKDAY_CODES[n] for n in sorted({day.weekday() for day in days}))
    return re.sub(r"BYDAY=[A-Z,]+", f"BYDAY={codes}", rule) if "WEEKLY" in rule else rule


def written(value: object) -> object:
    """An argument as an answer holds it."""
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(timespec="minutes")
    if isinstance(value, list):
        return [written(each) for each in value]
    if isinstance(value, dict):
        return {name: written(each) for name, each in value.items()}
    return value.isoformat() if isinstance(value, date | time) else value


def from_written(name: str, value: object, now: datetime) -> object:
    if not (
        value and isinstance(value, str) and name in ("start", "end", "deadline_at", "remind_at")
    ):
        return value
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    if len(value) == len("2000-01-01"):
        return moment.date()
    return moment.astimezone(now.tzinfo) if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
