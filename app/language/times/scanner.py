"""Finds the times and lengths in a message.

Each grammar reads small pieces ("下周三", "下午", "三点"), neighbours are joined, and the result
takes in the function words around it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from heapq import heapify, heappop, heappush

from dateutil.relativedelta import relativedelta

from app.language.characters import SIMPLIFIED
from app.language.times import days, digits, en_days, en_hours, joiner, links, zh_days, zh_hours
from app.language.times.grammar import DayPart, GrammarRule, Match, Piece
from app.language.times.joiner import Joiner, in_part
from app.language.times.links import before
from app.language.when import FIRST_WAKING_HOUR, NOON, When

Bells = Sequence[tuple[time, time]]
YEARS = range(1900, 2200)
STILL_UP_UNTIL = time(4)
DAY_BEGINS = time(8)
LONGEST_TERM = 30
_GRAMMARS = [
    zh_days.holidays,
    zh_days.grammar,
    zh_hours.repeats,
    zh_hours.grammar,
    en_days.grammar,
    en_days.holidays,
    en_hours.grammar,
    en_hours.repeats,
    digits.grammar,
]
"""Of two matches of one length, the earlier grammar's wins."""
_SCRIPTS = {grammar.script for grammar in _GRAMMARS}
# One character for one, so that offsets hold in the original.
_FOLD: dict[int, str | int] = {
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **{code + 0xFEE0: chr(code).lower() for code in range(ord("!"), ord("~") + 1)},
    **{ord(old): new for old, new in SIMPLIFIED.items()},
    **str.maketrans("\u3000\u00a0\u202f\t–—〜’", "    --~'"),
}
_NEXT_MORNING = re.compile("明天?(?:一大?)?[早晨]|明天凌晨|tomorrow morning")
_BEFORE_A_PART = re.compile(r"早[上晨]?[之以]?前|\bbefore .*(?:morning|afternoon|evening)$")
"""A deadline at the start of that part of the day. "下午前" and "by the evening" mean its end."""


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


def scan(text: str, now: datetime, *, term_start: date | None = None, bells: Bells = ()) -> Scan:
    """`now` is aware, in the speaker's zone. Cutting out what was found leaves a clean title.

    `term_start` is a day in the first week of the speaker's term, for "第8周". `bells` are when
    each of their class periods begins and ends, for "3-4节".
    """
    folded = text.translate(_FOLD)
    pieces = Joiner(folded, now).join(list(_pieces(folded, now, term_start, bells)))
    pieces = joiner.bounded([piece for piece in pieces if not piece.weak], folded, now.date())
    others = [piece for piece in pieces if not (piece.gives_way or piece.length)]
    if any(piece.is_dated or piece.rule for piece in others):
        pieces = [piece for piece in pieces if not piece.gives_way]
    elif others:
        pieces = [piece for piece in pieces if not (piece.gives_way and piece.clock)]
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


def _pieces(text: str, now: datetime, term_start: date | None, bells: Bells) -> Iterator[Piece]:
    """From left to right, the longest match. A rule searches again only once it is overtaken."""
    scripts = {script for script in _SCRIPTS if re.search(script, text)}
    rules = [rule for g in _GRAMMARS if g.script in scripts for rule in g.rules]
    ahead = [
        (match.start(), -match.end(), rank, match)
        for rank, rule in enumerate(rules)
        if (match := rule.pattern.search(text))
    ]
    heapify(ahead)
    end = 0
    while ahead:
        start, _end, rank, match = heappop(ahead)
        if start >= end:
            end = match.end()
            if piece := _read(rules[rank], match, now, term_start):
                yield _by_bells(piece, *piece.periods, bells) if piece.periods else piece
        if later := rules[rank].pattern.search(text, end):
            heappush(ahead, (later.start(), -later.end(), rank, later))


def _read(rule: GrammarRule, match: Match, now: datetime, term_start: date | None) -> Piece | None:
    try:
        piece = rule.read(match, now)
        if piece and piece.term_weeks:
            piece = _in_term(piece, *piece.term_weeks, term_start)
    except (ValueError, OverflowError):
        piece = Piece(unread=True)
    if piece:
        piece.start, piece.end = match.span()
    return piece


def _in_term(piece: Piece, first: int, last: int, term_start: date | None) -> Piece:
    if not term_start or not 0 < first <= last <= LONGEST_TERM:
        return Piece(unread=True, weak=piece.weak)
    end = None if piece.rule else days.in_week(term_start, last - 1, 6)
    return replace(piece, day=days.in_week(term_start, first - 1, 0), last_day=end)


def _by_bells(piece: Piece, first: int, last: int, bells: Bells) -> Piece:
    if not 0 < first <= last <= len(bells):
        return replace(piece, unread=True)
    return replace(piece, clock=bells[first - 1][0], end_clock=bells[last - 1][1])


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
        if lead := before(words, text, piece, floor):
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
    ends = (piece.day, piece.last_day, piece.until)
    if piece.unread or any(day and day.year not in YEARS for day in ends):
        return None
    # "当天三点" leaves the day to its context. No `When` can hold "the day before".
    if piece.days_after or (piece.days_after == 0 and not (piece.clock or piece.part)):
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
    if piece.is_deadline and piece.part is DayPart.MIDDAY and not piece.clock:
        # "中午前" means by noon, though "中午" alone lasts until two.
        piece.clock, piece.part = time(NOON), None
    is_before = piece.is_deadline and _BEFORE_A_PART.search(said.translate(_FOLD))
    if is_before and piece.part and not piece.clock:
        piece.clock, piece.part = max(piece.part.value[0], DAY_BEGINS), None
    if piece.is_range and piece.day and piece.last_day and not links.YEAR_SAID.search(said):
        # Each end is the next such date, which puts a range that has begun a year late.
        first, last = (day - relativedelta(years=1) for day in (piece.day, piece.last_day))
        if first < today <= last:
            piece.day, piece.last_day = first, last
    if piece.is_range and piece.clock and not (piece.rule or piece.is_deadline):
        piece.rule = "FREQ=DAILY"
    piece = _one_half(in_part(piece))
    if piece.rule:
        is_over = _is_over(_plain(replace(piece, day=today), said), now)
        whole = joiner.settled(piece, piece.rule, today + timedelta(is_over), now)
        return _plain(whole, said) if whole else None
    if piece.weekday is not None and not piece.day:
        piece.day = days.coming(today, piece.weekday)
        if not piece.overnight and _is_over(_plain(piece, said), now):
            piece.day += timedelta(weeks=1)
    if piece.day and piece.last_day and piece.day < today <= piece.last_day and not piece.counted:
        piece.day = today
    if piece.overnight and piece.day and piece.clock:
        this_night = still_up and piece.day == today and piece.clock > now.time()
        piece.day += timedelta(not this_night)
    return _plain(piece, said)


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
        on_workdays=piece.on_workdays,
        is_deadline=piece.is_deadline,
    )
