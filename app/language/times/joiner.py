"""Joins the pieces that speak of one time, and gives a series its start and its end."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

from app.language.times import days, links
from app.language.times.grammar import DayPart, Piece
from app.language.times.links import before

SMALL_HOURS = 6

_REACH = 40
_FULL_STOP = re.compile(r"[。;!?\n]|\. ")


@dataclass(frozen=True)
class Joiner:
    text: str
    now: datetime

    def join(self, pieces: list[Piece]) -> list[Piece]:
        self._share_month(pieces)
        pieces = self._pairwise(self._pairwise(pieces, _sum), self._offset)
        for place, piece in enumerate(pieces):
            floor = pieces[place - 1].end if place else 0
            ceiling = pieces[place + 1].start if place + 1 < len(pieces) else len(self.text)
            pieces[place] = self._from_now(piece, floor, ceiling)
        for join in (self._beside, self._range, self._beside):
            pieces = self._pairwise(pieces, join)
        self._share(pieces)
        return pieces

    def _share_month(self, pieces: list[Piece]) -> None:
        """The 8th of "5月6日(周四)至8日(周六)" is in May, before its weekday is checked."""
        day = None
        for left, right in pairwise(pieces):
            day = left.day or day
            gap = self.text[left.end : right.start]
            if links.THROUGH.fullmatch(gap) or links.ALSO.fullmatch(gap):
                if day and right.day and right.is_monthday and not self._is_move(left, gap):
                    right.day = days.dated(day, right.day.day)
            elif not links.BESIDE.fullmatch(gap):
                day = None

    def _share(self, pieces: list[Piece]) -> None:
        """What is said once for two times: "下周二和周四下午三点", "周五开会，当天八点提醒我"."""
        named = None
        for left, right in pairwise(pieces):
            named = (not left.weak and self._day(left)) or named
            if right.days_after is not None and named:
                right.day, right.days_after = named + timedelta(right.days_after), None
            if right.rule or right.length or right.weak or left.last_day:
                continue
            if not links.ALSO.fullmatch(self.text, left.end, right.start):
                continue
            if left.rule and not right.day and (left.clock or left.part):
                right.rule = left.rule if right.weekday is None else "FREQ=WEEKLY"
            elif left.is_dated and not left.rule:
                if right.is_dated and not (left.clock or left.part):
                    left.clock, left.end_clock, left.part = right.clock, right.end_clock, right.part
                    left.either_half, left.overnight = right.either_half, right.overnight
                if not right.is_dated:
                    right.day, right.weekday = left.day, left.weekday
                elif left.day and right.weekday is not None and self._names_week(left):
                    right.day, right.weekday = days.in_week(left.day, 0, right.weekday), None

    def _names_week(self, piece: Piece) -> bool:
        return bool(links.NEXT_WEEK.match(self.text, piece.start))

    def _is_move(self, left: Piece, gap: str) -> bool:
        """Whether "to" parts an old time from a new one, as in "move Monday to Friday"."""
        return gap == " to " and links.is_moving(self.text, left.start)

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
                both.start, both.end = left.start, right.end
                joined[-1] = both
            else:
                joined.append(right)
        return joined

    def _day(self, piece: Piece, since: date | None = None) -> date | None:
        if piece.day or piece.weekday is None:
            return piece.day
        return days.coming(since or self.now.date(), piece.weekday)

    def _offset(self, left: Piece, gap: str, right: Piece) -> Piece | None:
        """A length counted from a time: "three days before Christmas", "国庆节前三天"."""
        weeks_on = gap in (" on ", " ") and self.text.endswith("a week", 0, left.end)
        weeks_on = weeks_on and not before(links.SERIES_FOR, self.text, left)
        weeks_on = weeks_on and not before(links.FROM_NOW, self.text, left)
        if left.length and (weeks_on or links.LATER_THAN.fullmatch(gap)):
            anchor, length = right, left.length
        elif left.length and links.EARLIER_THAN.fullmatch(gap):
            anchor, length = right, -left.length
        elif right.length and (side := links.THEN_OFFSET.fullmatch(gap)):
            anchor, length = left, -right.length if side[1] == "前" else right.length
        elif left.days_after and gap == " " and right.is_dated:
            anchor, length = right, relativedelta(days=left.days_after)
        else:
            return None
        if (day := self._day(anchor)) and not isinstance(length, timedelta):
            return Piece(day=day + length, part=anchor.part, counted=True)
        if anchor.clock and isinstance(length, timedelta) and not links.LATER_THAN.fullmatch(gap):
            return replace(anchor, clock=(datetime.combine(self.now, anchor.clock) + length).time())
        return None

    def _from_now(self, piece: Piece, floor: int, ceiling: int) -> Piece:
        """A length becomes a time by the words around it: "两小时后", "in two weeks"."""
        if not piece.length:
            return piece
        ago, inside, hence = (
            words.match(self.text, piece.end, ceiling)
            for words in (links.AGO, links.INSIDE, links.HENCE)
        )
        if not links.is_amending(self.text, piece.start):
            hence = hence or links.LATER.match(self.text, piece.end, ceiling)
        within, soon, ahead, behind = (
            before(words, self.text, piece, floor)
            for words in (links.WITHIN, links.FROM_NOW, links.AHEAD, links.BEHIND)
        )
        lead, tail = ahead or behind or within or soon, ago or inside or hence
        if (not lead and not tail) or piece.part:
            return piece
        found = Piece(lead.start() if lead else piece.start, tail.end() if tail else piece.end)
        found.is_deadline = bool(within or ahead or inside) and not behind
        length, today = -piece.length if ago or behind else piece.length, self.now.date()
        try:
            if isinstance(length, timedelta):
                moment = (self.now.astimezone(UTC) + length).astimezone(self.now.tzinfo)
                found.day, found.clock = moment.date(), moment.time().replace(microsecond=0)
            elif ahead or behind:
                found.day, found.last_day = sorted([today, today + length])
                found.lasts, found.counted = length if ahead else None, not ahead
            else:
                found.day, found.counted = today + length, True
                found.lasts = length if found.is_deadline else None
        except (ValueError, OverflowError):
            found.unread = True
        return found

    def _beside(self, left: Piece, gap: str, right: Piece) -> Piece | None:
        """Neighbours that make one time: "明天下午三点", "3pm on Friday"."""
        starting = (left.rule or right.rule) and links.STARTING.fullmatch(gap)
        if left.is_dated and right.length and right.part and not gap.strip():
            right = replace(right, length=None)
        if right.is_dated and left.length and left.part and self.text.startswith("all", left.start):
            left = replace(left, length=None)
        if left.length or right.length or not (starting or links.BESIDE.fullmatch(gap)):
            return None
        if left.is_dated and right.gives_way and right.clock:
            return None  # "It is on Friday now."
        if (left.clock and right.clock) or (left.rule and right.rule):
            return None
        if (left.count and not left.rule) or (right.count and not left.rule):
            return None
        if left.weak and right.weak and left.weekday is None:
            return None
        if left.part and right.part and left.part != right.part:
            return None
        if "." in gap and (left.weekday is None or self.text.endswith("day", 0, left.end)):
            return None
        if left.weak and left.clock and not (right.part or self.text[left.start] == "一"):
            return None
        if right.weak and (
            right.rule or (right.clock and gap.strip() in ("on", "of", "in", "for"))
        ):
            return None
        if left.days_after and self.text.endswith("的", 0, left.start):
            return None  # "答辩的第二天" counts from a thing, which only the caller can find.
        if left.is_dated and right.days_after is not None:
            if gap not in ("", "的"):
                return None
            if right.days_after and (day := self._day(left)):
                left = replace(left, day=day + timedelta(right.days_after), weekday=None)
            return _overlay(left, replace(right, days_after=None))
        if left.unread or right.unread:
            # With no bells, "周五7-8节" must not pass for the whole of Friday.
            are_periods = left.is_dated and right.periods and right.periods[0] < right.periods[1]
            return None if (left.weak or right.weak) and not are_periods else Piece(unread=True)
        if left.is_dated and right.is_dated and self._opens_a_clause(left, gap, right):
            return None
        both = _overlay(left, right)
        both.is_deadline |= gap.strip() in ("by", "before")
        if starting and not both.is_range:
            both.last_day = None
        if both.rule and both.is_lunar and "YEARLY" in both.rule:
            return Piece(unread=True)  # No RRULE that calendars know follows the moon.
        restated = left.day and left.day == right.day and gap.strip() == "("
        if restated or (left.counted and right.day == self.now.date() and gap == "的"):
            return both
        if left.is_dated and right.is_dated:
            if (left.weekday is None) == (right.weekday is None) or not both.day:
                return None
            both.day, both.last_day, both.weekday = _agreed(both.day, both), None, None
            both.is_range = False
        return both

    def _opens_a_clause(self, left: Piece, gap: str, right: Piece) -> bool:
        """After a comma, a second day is another request's, unless it restates the first."""
        if "，" in gap and (left.clock or left.part):
            return True
        is_a_date = any(
            char.isdigit() or char in "月号" for char in self.text[right.start : right.end]
        )
        differs = right.day is not None and left.weekday not in (None, right.day.weekday())
        return gap.strip() in (",", "，") and differs and not is_a_date

    def _range(self, left: Piece, gap: str, right: Piece) -> Piece | None:
        between = gap == " and " and (
            self.text.endswith("between ", 0, left.start)
            or " between " in self.text[left.start : left.end]
        )
        if left.length or right.length or not (between or links.THROUGH.fullmatch(gap)):
            return None
        weekdays = left.weekday is not None and right.weekday is not None
        introduced = weekdays or self.text.endswith(("from ", "between "), 0, left.start)
        if (left.weak and right.weak and not introduced) or (left.end_clock and right.clock):
            return self._until(left, right)
        if left.unread or right.unread:
            return None if left.weak or right.weak else Piece(unread=True)
        if until := self._until(left, right):
            return until
        if self._is_move(left, gap):
            return None
        both = _overlay(left, right)
        first = self._day(left)
        last = right.last_day or self._day(right, first)
        if left.clock and right.clock:
            if first and last and (last - first).days not in (0, 1):
                return None
            return _hours(both, left, right)
        if first and last and not (left.clock and right.part):
            if last < first:
                last = days.dated(first, last.day, None if right.is_monthday else last.month)
            return replace(both, day=first, last_day=last, weekday=None, is_range=not left.part)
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


def in_part(piece: Piece) -> Piece:
    """Lets the part of the day say which half the clock time is in."""
    if not piece.clock or not piece.part:
        return piece
    hour, overnight = piece.clock.hour, piece.overnight
    if piece.part in (DayPart.EVENING, DayPart.NIGHT) and hour <= 12:
        if hour % 12 < SMALL_HOURS - 1 and (piece.either_half or hour < 12):
            hour, overnight = hour % 12, True
        elif piece.either_half or piece.part is DayPart.EVENING:
            hour = hour % 12 + 12
    elif piece.either_half and piece.part is DayPart.DAWN:
        hour %= 12
    elif piece.part in (DayPart.AFTERNOON, DayPart.DUSK) or (
        piece.part is DayPart.MIDDAY and hour < 10
    ):
        hour = hour % 12 + 12
    clock = piece.clock.replace(hour=hour)
    return replace(piece, clock=clock, either_half=False, part=None, overnight=overnight)


def _overlay(left: Piece, right: Piece) -> Piece:
    timed = left if left.clock else right
    return Piece(
        day=left.day or right.day,
        last_day=left.last_day or right.last_day,
        is_range=left.is_range or right.is_range,
        is_monthday=left.is_monthday or right.is_monthday,
        is_lunar=left.is_lunar or right.is_lunar,
        days_after=right.days_after if left.days_after is None else left.days_after,
        weekday=right.weekday if left.weekday is None else left.weekday,
        clock=timed.clock,
        either_half=timed.either_half,
        overnight=timed.overnight,
        end_clock=timed.end_clock,
        part=left.part or right.part,
        rule=left.rule or right.rule,
        until=left.until or right.until,
        count=left.count or right.count,
        lasts=left.lasts or right.lasts,
        on_workdays=left.on_workdays or right.on_workdays,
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


def bounded(pieces: list[Piece], text: str, today: date) -> list[Piece]:
    """A bound that touches its rule becomes part of it. One that stands apart is reported too."""
    absorbed = set()
    for index, series in enumerate(pieces):
        if not series.rule:
            continue
        if not series.is_range and _is_start(series, text):
            series.last_day = None
        for side in (range(index + 1, min(index + 4, len(pieces))), range(index)[:-3:-1]):
            for place in side:
                other = pieces[place]
                start, end = min(series.end, other.end), max(series.start, other.start)
                if other.rule or end - start > _REACH or _FULL_STOP.search(text, start, end):
                    break
                if place in absorbed or not _bound(series, other, text, today):
                    continue
                lead = before(links.SERIES_FOR, text, other)
                begins = lead.start() if lead else other.start
                if not text[start : max(series.start, begins)].strip(" ,"):
                    series.start, series.end = min(series.start, begins), max(series.end, other.end)
                    absorbed.add(place)
    return [
        piece
        for place, piece in enumerate(pieces)
        if place not in absorbed and (piece.rule or not piece.count)
    ]


def _bound(series: Piece, other: Piece, text: str, today: date) -> bool:
    day = other.day if other.weekday is None else days.coming(today, other.weekday)
    if other.clock or other.unread:
        return False
    if other.is_range and not series.day:
        series.day, series.until = day, other.last_day
    elif day and not series.day and _is_start(other, text):
        series.day = day
    elif series.until or series.count or series.lasts:
        return False
    elif other.count:
        series.count = other.count
    elif isinstance(other.length, relativedelta) and before(links.SERIES_FOR, text, other):
        series.lasts = other.length
    elif other.lasts:
        series.lasts = other.lasts
    elif day and _is_end(other, text):
        series.until = other.last_day or day
    else:
        return False
    return True


def _is_start(piece: Piece, text: str) -> bool:
    lead = before(links.SERIES_FROM, text, piece)
    return bool(lead or links.SERIES_FROM_AFTER.match(text, piece.end))


def _is_end(piece: Piece, text: str) -> bool:
    lead = before(links.SERIES_UNTIL, text, piece)
    if text.endswith("到", 0, piece.start) and text.endswith(("月底", "年底"), 0, piece.end):
        return True
    return bool(lead or links.SERIES_UNTIL_AFTER.match(text, piece.end))


def settled(piece: Piece, rule: str, earliest: date, now: datetime) -> Piece | None:
    """With its end in its rule and its first occurrence as its day. None if it has none."""
    if piece.weekday is not None and "BY" not in rule and "WEEKLY" in rule:
        rule += f";BYDAY={days.WEEKDAY_CODES[piece.weekday]}"
    since = piece.day if piece.day and not (piece.lasts and piece.counted) else now.date()
    if piece.weekday is not None:
        since = days.coming(since, piece.weekday)
    elif since == now.date() and ("BY" in rule or "DAILY" in rule):
        since = earliest
    if (earliest - since).days > 366:
        return None
    # The interval counts from the first occurrence, so it has no say in which that is.
    first = rrulestr(re.sub(r";INTERVAL=\d+", "", rule), dtstart=since)[0]
    if since < now.date():
        first = rrulestr(rule, dtstart=first).after(datetime.combine(earliest, time.min), inc=True)
    until = piece.until or piece.last_day
    if piece.lasts:
        if piece.lasts.years > 99:
            return None
        until = first.date() + piece.lasts - timedelta(1)
    if piece.count:
        rule += f";COUNT={piece.count}"
    elif until:
        if until < first.date():
            return None
        last = datetime.combine(until, time.max, now.tzinfo).astimezone(UTC)
        rule += f";UNTIL={last:%Y%m%dT%H%M%SZ}"
    return replace(piece, day=first.date(), last_day=None, rule=rule, is_deadline=False)
