"""Finds the times and lengths in a message.

Each grammar reads small pieces ("下周三", "下午", "三点"), neighbours are joined, and the result
takes in the function words around it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

from app.language.characters import SIMPLIFIED
from app.language.times import (
    days,
    digits,
    en_days,
    en_holidays,
    en_hours,
    en_repeats,
    links,
    zh_days,
    zh_hours,
)
from app.language.times.grammar import Match, Part, Piece, Rule
from app.language.times.joining import Joiner, before, in_part
from app.language.when import FIRST_WAKING_HOUR, NOON, When

_UNTIL = ("until ", "till ", "直到", "持续到")
YEARS = range(1900, 2200)
STILL_UP_UNTIL = time(4)
_GRAMMARS = [
    module.grammar
    for module in (
        zh_days,
        zh_hours,
        en_days,
        en_holidays,
        en_hours,
        en_repeats,
        digits,
    )
]
# One character for one, so that offsets hold in the original.
_FOLD: dict[int, str | int] = {
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **{code + 0xFEE0: chr(code).lower() for code in range(ord("!"), ord("~") + 1)},
    **{ord(old): new for old, new in SIMPLIFIED.items()},
    **str.maketrans("\u3000\u00a0\u202f\t–—〜’", "    --~'"),
}


@dataclass(frozen=True)
class Length:
    text: str
    offset: int
    value: timedelta


@dataclass(frozen=True)
class Unread:
    """Words that name a time which is impossible, or which only the speaker knows."""

    text: str
    offset: int


@dataclass(frozen=True)
class Scan:
    times: list[When] = field(default_factory=list)
    lengths: list[Length] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)


def scan(text: str, now: datetime, *, term_start: date | None = None) -> Scan:
    """`now` is aware, in the speaker's zone. Cutting out what was found leaves a clean title.

    `term_start` is a day in the first week of the speaker's term, for "第8周".
    """
    folded = text.translate(_FOLD)
    pieces = [p for p in Joiner(folded, now).join(list(_pieces(folded, now))) if not p.weak]
    if any(not (piece.is_now or piece.length) for piece in pieces):
        pieces = [piece for piece in pieces if not piece.is_now]
    _end_recurrence(pieces, folded, now)
    found, floor = Scan(), 0
    for index, piece in enumerate(pieces):
        ceiling = pieces[index + 1].start if index + 1 < len(pieces) else len(text)
        piece = _widened(piece, folded, floor, ceiling)
        said, floor = text[piece.start : piece.end], piece.end
        if piece.length is not None:
            found.lengths.append(Length(said, piece.start, _span(piece.length)))
        elif when := _when(piece, said, now):
            found.times.append(when)
        else:
            found.unread.append(Unread(said, piece.start))
    return found


def values(when: When, now: datetime) -> date | datetime:
    """The moment meant, or else the day: of several, the last for a deadline, else the first."""
    day = when.last_day if when.is_deadline and when.last_day else when.day
    return when.moment(now) or day or now.date()


def _pieces(text: str, now: datetime) -> Iterator[Piece]:
    """From left to right, the longest match. A rule searches again only once it is overtaken."""
    rules = [rule for g in _GRAMMARS if re.search(g.script, text) for rule in g.rules]
    ahead = [(match, rule) for rule in rules if (match := rule.pattern.search(text))]
    while ahead:
        match, rule = min(ahead, key=lambda pair: (pair[0].start(), -pair[0].end()))
        if piece := _read(rule, match, now):
            yield piece
        end = match.end()
        ahead = [
            (later, rule)
            for old, rule in ahead
            if (later := old if old.start() >= end else rule.pattern.search(text, end))
        ]


def _read(rule: Rule, match: Match, now: datetime) -> Piece | None:
    try:
        piece = rule.read(match, now)
    except (ValueError, OverflowError):
        piece = Piece(unread=True)
    if piece:
        piece.start, piece.end = match.span()
    return piece


def _end_recurrence(pieces: list[Piece], text: str, now: datetime) -> None:
    """The end may stand apart from its rule: "每天跑步到月底为止". Both are still reported."""
    for piece, later in pairwise(piece for piece in pieces if piece.length is None):
        ends = text.startswith("为止", later.end) or text.endswith(_UNTIL, 0, later.start)
        if piece.rule and not piece.until and ends:
            piece.until = later.last_day or later.day
            if later.weekday is not None:
                piece.until = days.coming(now.date(), later.weekday)


def _widened(piece: Piece, text: str, floor: int, ceiling: int) -> Piece:
    """Takes in the function words on both sides, as far as the neighbours leave room."""
    if piece.length is None:
        leads = [links.TIME_BEFORE, links.DEADLINE_BEFORE]
        tails = [links.TIME_AFTER, links.DEADLINE_AFTER]
        if piece.is_dated and text.endswith("for ", 0, piece.start):
            piece.start = max(piece.start - len("for "), floor)
    else:
        leads, tails = [links.LENGTH_BEFORE], [links.LENGTH_AFTER]
    for words in reversed(leads):
        if (lead := before(words, text, piece)) and lead.start() >= floor:
            piece.start = lead.start()
            piece.is_deadline |= words is links.DEADLINE_BEFORE
    for words in tails:
        if tail := words.match(text, piece.end, ceiling):
            piece.end = tail.end()
            piece.is_deadline |= words is links.DEADLINE_AFTER
    if text.endswith("为止", 0, piece.end) and text.endswith("到", floor, piece.start):
        piece.start -= 1
    return piece


def _span(length: timedelta | relativedelta) -> timedelta:
    if isinstance(length, timedelta):
        return length
    return timedelta(length.years * 365 + length.months * 30 + length.days)


def _when(piece: Piece, said: str, now: datetime) -> When | None:
    if piece.unread or any(day and day.year not in YEARS for day in (piece.day, piece.until)):
        return None
    today = now.date()
    still_up = now.time() < STILL_UP_UNTIL
    # Someone who has not slept yet means the coming morning by "明早".
    if (
        still_up
        and piece.day == today + timedelta(1)
        and _NEXT_MORNING.search(said.translate(_FOLD))
    ):
        piece.day = today
    if piece.is_deadline and piece.part is Part.MIDDAY and not piece.clock:
        # "中午前" means by noon, though "中午" alone lasts until two.
        piece.clock, piece.part = time(NOON), None
    piece = _one_half(in_part(piece))
    if piece.rule:
        return _recurring(piece, piece.rule, said, now)
    if piece.weekday is not None and not piece.day:
        piece.day = days.coming(today, piece.weekday)
        if not piece.overnight and _is_over(_plain(piece, said), now):
            piece.day += timedelta(weeks=1)
    if piece.day and piece.last_day and piece.day < today <= piece.last_day:
        piece.day = today
    if piece.overnight and piece.day and piece.clock:
        this_night = still_up and piece.day == today and piece.clock > now.time()
        piece.day += timedelta(not this_night)
    return _plain(piece, said)


_NEXT_MORNING = re.compile("明天?(?:一大?)?[早晨]|明天凌晨|tomorrow morning")


def _one_half(piece: Piece) -> Piece:
    """`When` holds the earlier of two halves. What repeats has only the usual one."""
    if not piece.either_half or not piece.clock:
        return piece
    clock, end = piece.clock, piece.end_clock
    if piece.rule or clock.hour == NOON:
        if clock.hour < FIRST_WAKING_HOUR:
            clock = clock.replace(hour=clock.hour + NOON)
        if end and end <= clock:
            end = end.replace(hour=end.hour % NOON + NOON)
        return replace(piece, clock=clock, end_clock=end, either_half=False)
    return piece


def _is_over(when: When, now: datetime) -> bool:
    if moment := when.moment(now):
        return moment <= now
    return when.day == now.date() and when.part is not None and when.part[1] <= now.time()


def _recurring(piece: Piece, rule: str, said: str, now: datetime) -> When | None:
    if piece.weekday is not None and "BY" not in rule and "WEEKLY" in rule:
        rule += f";BYDAY={days.WEEKDAY_CODES[piece.weekday]}"
    since = piece.day or now.date()
    if piece.weekday is not None:
        since = days.coming(since, piece.weekday)
    elif since == now.date() and _is_over(_plain(replace(piece, day=since), said), now):
        since += timedelta("BY" in rule or "DAILY" in rule)
    # The interval counts from the first occurrence, so it has no say in which that is.
    first = rrulestr(re.sub(r";INTERVAL=\d+", "", rule), dtstart=since)[0].date()
    if piece.until:
        if piece.until < first:
            return None
        last = datetime.combine(piece.until, time.max, now.tzinfo).astimezone(UTC)
        rule += f";UNTIL={last:%Y%m%dT%H%M%SZ}"
    return _plain(replace(piece, day=first, last_day=None, rule=rule, is_deadline=False), said)


def _plain(piece: Piece, said: str) -> When:
    return When(
        text=said,
        offset=piece.start,
        day=piece.day,
        clock=piece.clock,
        either_half=piece.either_half,
        part=piece.part.value if piece.part else None,
        last_day=piece.last_day,
        end_clock=piece.end_clock,
        rule=piece.rule,
        is_deadline=piece.is_deadline,
    )
