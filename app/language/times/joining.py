"""Joins neighbouring pieces that speak of one time."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from app.language.times import days, links
from app.language.times.grammar import Part, Piece

SMALL_HOURS = 6


@dataclass(frozen=True)
class Joiner:
    text: str
    now: datetime

    def join(self, pieces: list[Piece]) -> list[Piece]:
        pieces = self._pairwise(self._pairwise(pieces, _sum), self._offset)
        pieces = [self._from_now(piece) for piece in pieces]
        return self._pairwise(self._pairwise(pieces, self._beside), self._range)

    def _pairwise(
        self, pieces: list[Piece], join: Callable[[Piece, str, Piece], Piece | None]
    ) -> list[Piece]:
        joined = pieces[:1]
        for right in pieces[1:]:
            left, both = joined[-1], None
            if right.start - left.end <= links.REACH:
                try:
                    both = join(left, self.text[left.end : right.start], right)
                except (ValueError, OverflowError):
                    both = Piece(unread=True)
            if both:
                joined[-1] = replace(both, start=left.start, end=right.end)
            else:
                joined.append(right)
        return joined

    def _day(self, piece: Piece, since: date | None = None) -> date | None:
        if piece.day or piece.weekday is None:
            return piece.day
        return days.coming(since or self.now.date(), piece.weekday)

    def _offset(self, left: Piece, gap: str, right: Piece) -> Piece | None:
        """ "three days before Christmas", "国庆节前三天"."""
        weeks_on = gap == " on " and self.text.endswith("a week", 0, left.end)
        weeks_on = weeks_on and not before(links.FROM_NOW, self.text, left)
        if left.length and (weeks_on or links.LATER_THAN.fullmatch(gap)):
            anchor, length = right, left.length
        elif left.length and links.EARLIER_THAN.fullmatch(gap):
            anchor, length = right, -left.length
        elif right.length and (side := links.THEN_OFFSET.fullmatch(gap)):
            anchor, length = left, -right.length if side[1] == "前" else right.length
        else:
            return None
        if (day := self._day(anchor)) and not isinstance(length, timedelta):
            return Piece(day=day + length, part=anchor.part, counted=True)
        if anchor.clock and isinstance(length, timedelta) and not links.LATER_THAN.fullmatch(gap):
            return replace(anchor, clock=(datetime.combine(self.now, anchor.clock) + length).time())
        return None

    def _from_now(self, piece: Piece) -> Piece:
        """A length becomes a time by the words around it: "两小时后", "in two weeks"."""
        if not piece.length:
            return piece
        ago, inside, hence = (
            words.match(self.text, piece.end) for words in (links.AGO, links.INSIDE, links.HENCE)
        )
        within, soon = (before(words, self.text, piece) for words in (links.WITHIN, links.FROM_NOW))
        lead, tail = within or soon, ago or inside or hence
        if not lead and not tail:
            return piece
        found = Piece(lead.start() if lead else piece.start, tail.end() if tail else piece.end)
        found.is_deadline = bool(within or inside)
        length = -piece.length if ago else piece.length
        try:
            if isinstance(length, timedelta):
                moment = (self.now.astimezone(UTC) + length).astimezone(self.now.tzinfo)
                found.day, found.clock = moment.date(), moment.time().replace(microsecond=0)
            else:
                found.day, found.counted = self.now.date() + length, True
        except (ValueError, OverflowError):
            found.unread = True
        return found

    def _beside(self, left: Piece, gap: str, right: Piece) -> Piece | None:
        """ "明天下午三点", "3pm on Friday"."""
        starting = (left.rule or right.rule) and links.STARTING.fullmatch(gap)
        if left.length or right.length or not (starting or links.BESIDE.fullmatch(gap)):
            return None
        if (left.clock and right.clock) or (left.rule and right.rule):
            return None
        if (left.weak and right.weak) or (left.part and right.part and left.part != right.part):
            return None
        if "." in gap and (left.weekday is None or self.text.endswith("day", 0, left.end)):
            return None
        if left.weak and left.clock and not (right.part or self.text[left.start] == "一"):
            return None
        if right.weak and (
            right.rule or (right.clock and gap.strip() in ("on", "of", "in", "for"))
        ):
            return None
        if left.is_dated and self.text[right.start : right.end] in links.THAT_DAY:
            return left
        if left.unread or right.unread:
            return None if left.weak or right.weak else Piece(unread=True)
        both = _overlay(left, right)
        both.is_deadline |= gap.strip() in ("by", "before")
        if left.is_dated and right.is_dated:
            if (left.weekday is None) == (right.weekday is None) or not both.day:
                return None
            both.day, both.last_day, both.weekday = _agreed(both.day, both), None, None
        return both

    def _range(self, left: Piece, gap: str, right: Piece) -> Piece | None:
        between = gap == " and " and (
            self.text.endswith("between ", 0, left.start)
            or " between " in self.text[left.start : left.end]
        )
        if left.length or right.length or not (between or links.THROUGH.fullmatch(gap)):
            return None
        if (
            left.weak
            and right.weak
            and not self.text.endswith(("from ", "between "), 0, left.start)
        ) or left.end_clock:
            return self._until(left, right)
        if left.unread or right.unread:
            return None if left.weak or right.weak else Piece(unread=True)
        if until := self._until(left, right):
            return until
        # "move Monday to Friday" and "把三点改到四点" name two times.
        if gap == " to " and links.is_moving(self.text, left.start):
            return None
        both = _overlay(left, right)
        first = self._day(left)
        last = right.last_day or self._day(right, first)
        if left.clock and right.clock:
            if first and last and (last - first).days not in (0, 1):
                return None
            return _hours(both, left, right)
        if first and last and not left.clock and not left.last_day:
            if last < first and right.day:
                last = days.dated(first, last.day)
            return replace(both, day=first, last_day=last, weekday=None)
        return None

    def _until(self, left: Piece, right: Piece) -> Piece | None:
        if not left.rule or left.until or not right.is_dated or (left.clock and right.clock):
            return None
        both = _overlay(left, replace(right, day=None, last_day=None, weekday=None))
        return replace(both, until=right.last_day or self._day(right))


def _sum(left: Piece, gap: str, right: Piece) -> Piece | None:
    """Steps on the calendar add up: "2 weeks and 3 days", "一年零两个月"."""
    if isinstance(left.length, relativedelta) and isinstance(right.length, relativedelta):
        total = left.length + right.length
        smaller = not (left.length.days % 7 or right.length.years)
        return Piece(length=total) if smaller and links.PLUS.fullmatch(gap) else None
    return None


def before(words: re.Pattern[str], text: str, piece: Piece) -> re.Match[str] | None:
    return words.search(text, max(piece.start - links.REACH, 0), piece.start)


def in_part(piece: Piece) -> Piece:
    """Lets the part of the day say which half the clock time is in."""
    if not piece.clock or not piece.part:
        return piece
    hour, overnight = piece.clock.hour, piece.overnight
    if piece.part in (Part.EVENING, Part.NIGHT) and hour <= 12:
        if hour % 12 < SMALL_HOURS - 1 and (piece.either_half or hour < 12):
            hour, overnight = hour % 12, True
        elif piece.either_half or piece.part is Part.EVENING:
            hour = hour % 12 + 12
    elif piece.either_half and piece.part is Part.DAWN:
        hour %= 12
    elif piece.part in (Part.AFTERNOON, Part.DUSK) or (piece.part is Part.MIDDAY and hour < 10):
        hour = hour % 12 + 12
    clock = piece.clock.replace(hour=hour)
    return replace(piece, clock=clock, either_half=False, part=None, overnight=overnight)


def _overlay(left: Piece, right: Piece) -> Piece:
    timed = left if left.clock else right
    return Piece(
        day=left.day or right.day,
        last_day=left.last_day or right.last_day,
        weekday=right.weekday if left.weekday is None else left.weekday,
        clock=timed.clock,
        either_half=timed.either_half,
        overnight=timed.overnight,
        end_clock=timed.end_clock,
        part=left.part or right.part,
        rule=left.rule or right.rule,
        counted=left.counted or right.counted,
        is_deadline=left.is_deadline or right.is_deadline,
    )


def _agreed(day: date, both: Piece) -> date:
    """The day that a weekday and a date, or a weekday and a week, name together."""
    if both.counted:
        return days.in_week(day, 0, both.weekday or 0)
    found = days.coming(day, both.weekday or 0)
    if found > (both.last_day or day):
        raise ValueError("the weekday contradicts the date")
    return found


def _hours(both: Piece, left: Piece, right: Piece) -> Piece:
    """An end that names its half of the day settles the other one: "2-4pm", "下午两点到四点"."""
    start, end = in_part(left), in_part(right)
    first, last = start.clock or time.min, end.clock or time.min
    if start.either_half and not end.either_half:
        first = min(_halves(first), key=lambda half: _wait(half, last))
    elif end.either_half and not start.either_half:
        last = min(_halves(last), key=lambda half: _wait(first, half))
    either_half = start.either_half and end.either_half
    return replace(
        both,
        clock=first,
        end_clock=last,
        either_half=either_half,
        part=None,
        overnight=start.overnight,
    )


def _halves(clock: time) -> tuple[time, time]:
    return clock.replace(hour=clock.hour % 12), clock.replace(hour=clock.hour % 12 + 12)


def _wait(start: time, end: time) -> timedelta:
    gap = datetime.combine(date.min, end) - datetime.combine(date.min, start)
    return gap % timedelta(days=1) or timedelta(days=1)
