"""Standing preferences, and the time that they keep free."""

from datetime import time, timedelta

from app.language.reading import Act, Avoid, Reading, Verb
from app.language.sentence import Sentence
from app.language.when import FIRST_WAKING_HOUR, NOON, When

_DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_EVERY_DAY = tuple(range(7))


def stated(sentence: Sentence) -> Reading | None:
    """ "我周末不想学习" is a preference even with no "记住"."""
    rules, said = sentence.grammar.commands, sentence.masked.restore(sentence.body)
    if sentence.is_question or rules.passing.search(said) or rules.condition.search(said):
        return None
    reading = remembered(sentence, sentence.body)
    return reading if reading.avoid else None


def remembered(sentence: Sentence, piece: str) -> Reading:
    times = sentence.masked.times(piece)
    dislikes = times and sentence.grammar.commands.dislike.search(piece)
    return Reading(
        act=Act.COMMAND,
        verb=Verb.REMEMBER_PREFERENCE,
        title=sentence.masked.restore(piece).strip() or None,
        avoid=_avoid(times) if dislikes else None,
    )


def _avoid(times: list[When]) -> Avoid:
    weekdays = sorted({day for when in times for day in _weekdays(when)})
    start, end = next(filter(None, map(_hours, times)), (None, None))
    return Avoid(weekdays=tuple(weekdays) or _EVERY_DAY, start=start, end=end)


def _weekdays(when: When) -> list[int]:
    if when.rule:
        listed = when.rule.partition("BYDAY=")[2].partition(";")[0]
        return [day for day, code in enumerate(_DAY_CODES) if code in listed]
    if when.day is None:
        return []
    days = min(((when.last_day or when.day) - when.day).days + 1, len(_EVERY_DAY))
    return [(when.day + timedelta(days=offset)).weekday() for offset in range(days)]


def _hours(when: When) -> tuple[time, time] | None:
    if when.clock is None:
        return when.part
    if when.is_deadline:
        return time.min, _waking(when.clock, when)
    if when.end_clock:
        return _waking(when.clock, when), _waking(when.end_clock, when)
    # "十点以后不学习" is about the evening, and lasts through the night.
    start = (
        when.clock.replace(hour=when.clock.hour % NOON + NOON) if when.either_half else when.clock
    )
    return start, time(FIRST_WAKING_HOUR) if start.hour >= NOON else time(NOON)


def _waking(clock: time, when: When) -> time:
    is_afternoon = when.either_half and clock.hour < FIRST_WAKING_HOUR
    return clock.replace(hour=clock.hour + NOON) if is_afternoon else clock
