"""Where a series begins and ends, from words that may stand anywhere in its sentence."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

from app.language.times import days, links
from app.language.times.grammar import Piece
from app.language.times.links import before

_REACH = 40
_FULL_STOP = re.compile(r"[。;!?\n]|\. ")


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
