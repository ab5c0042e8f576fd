"""Times as chat logs write them, which is often only in part."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from enum import StrEnum

from dateutil.parser import parserinfo

from app.core import clock, dates
from app.core.errors import BadInput
from app.core.i18n import _, reader
from app.core.shapes import FIRST_YEAR, LAST_YEAR

_DAYS_AGO = {"今天": 0, "today": 0, "昨天": 1, "yesterday": 1, "前天": 2}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:(?:星期|周)[一二三四五六日天]|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6})"
DATE = (
    rf"(?:{_WEEKDAY},? )?(?:\d{{4}} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?[日号]|\.(?= ))?"
    r"|\d\d?(?:[-/]|\. ?)\d\d?(?:[-/]|\. ?)(?:\d{4}|\d\d)|\d\d?[-/]\d\d?|\d\d?月\d\d?[日号]"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d\d?[ -]{_MONTH}(?:,?[ -]\d{{4}}|-\d\d)?"
    rf"|{'|'.join(_DAYS_AGO)})(?: ?[(（]?{_WEEKDAY}[)）]?)?"
)
_MORNING = r"凌晨|半夜|清晨|早上|上午|午前|오전|öö"
_LATER = r"中午|下午|傍晚|晚上|晚[间間]|午後|오후|ös"
_AM = r"a\.? ?m|vorm|vormittags|morgens|nachts|d[ae] (?:la )?(?:ma[nñ][hãa]\w*|madrugada)|ص"
_PM = r"p\.? ?m|nachm|(?:nach)?mittags|abends|d[ae] (?:la )?(?:tarde|noite|noche)|م"
_BEFORE = rf"(?:(?:{_MORNING}|{_LATER}) ?)?"
_AFTER = rf"(?:\s?(?:{_AM}|{_PM})\b\.?)?"
_HOUR = (
    rf"{_BEFORE}\d\d?[:：]\d\d(?:[:：]\d\d(?:\.\d{{1,9}})?)?(?!\d){_AFTER}"
    r"(?:z\b|[+-]\d\d(?::?\d\d)?| [+-]\d\d:?\d\d| ?(?:utc|gmt)(?:[+-][\d:]+)?| cst\b)?"
)
# Only after a date can 9.30 be told from a number.
_DOTTED_HOUR = rf"{_BEFORE}\d\d?(?:\.| h )\d\d(?:\.\d\d)?(?!\d){_AFTER}"
_JOINT = r"(?:t|[,،]? {0,2}|,? (?:at|à|às|um|klo|kl\.) )"
STAMP = (
    rf"(?:{_HOUR}, {DATE}(?=\])|(?:{DATE}{_JOINT})?{_HOUR}|{DATE}(?=[ ,]){_JOINT}{_DOTTED_HOUR})"
)
"""A time of day, with or without its date. Match it ignoring case."""

_PARTS = re.compile(rf"(?:(?P<date>{DATE}){_JOINT})?(?P<hour>{_HOUR})?")
_OTHER_PARTS = (
    re.compile(rf"(?P<hour>{_HOUR}), (?P<date>{DATE})"),
    re.compile(rf"(?P<date>{DATE})(?=[ ,]){_JOINT}(?P<hour>{_DOTTED_HOUR})"),
)
_IS_LATER = re.compile(rf"{_LATER}|(?<![^\d ])(?:{_PM})\b")
_IS_EARLY = re.compile(rf"{_MORNING}|{_AM}")
_CLOCK = re.compile(r"(\d+)(?:[:.]| h )(\d+)(?:[:.](\d+))?")
_OFFSET = re.compile(r"([+-])(\d\d?):?(\d\d)?$")
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}|\d{6})?(?:\.\d+)?")
_SPREADSHEET_DAYS = re.compile(rf"(?P<days>[3-6]\d{{4}})(?:(?P<part>\.\d+)| (?P<hour>{_HOUR}))?")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)[-/.](\d\d?)[-/.]\d\d")
_MONTHS = parserinfo()


class DateOrder(StrEnum):
    DAY_FIRST = "day_first"
    MONTH_FIRST = "month_first"


@dataclass(frozen=True)
class Stamp:
    day: date | None = None
    at: time | None = None
    zone: tzinfo | None = None
    offset: timedelta | None = None
    """In a recording: how long after that it was."""

    @property
    def key(self) -> str:
        """The same for every spelling of it, whoever imports it."""
        if self.offset is not None:
            return f"{self.day} +{self.offset}"
        if self.day and self.at and self.zone:
            return str(datetime.combine(self.day, self.at, self.zone).timestamp())
        return f"{self.day} {self.at}"


def order_in(written: Iterable[str]) -> DateOrder | None:
    """What a file's own dates prove about ones like 03/04/2026."""
    pairs = {(int(m[1]), int(m[2])) for text in written if (m := _YEAR_LAST.search(text))}
    day_first, month_first = (any(pair[n] > 12 for pair in pairs) for n in (0, 1))
    if day_first == month_first:
        return None
    return DateOrder.DAY_FIRST if day_first else DateOrder.MONTH_FIRST


def read(written: str, order: DateOrder | None) -> Stamp:
    text = " ".join(unicodedata.normalize("NFKC", written).lower().split())
    try:
        stamp = _read(text, order)
        if stamp.day is None or FIRST_YEAR <= stamp.day.year <= LAST_YEAR:
            return stamp
    except (ValueError, OverflowError):
        pass
    raise BadInput(
        _("The time “%(time)s” cannot be read. Write it like 2026-03-02 14:30.", time=written[:60])
    )


def place(stamps: Sequence[Stamp], began: Stamp) -> list[datetime]:
    """A moment for each stamp. What one leaves out comes from the last that said it.

    Before any date, that is `began`, the file's first date, or the latest day that is not ahead.
    """
    now = clock.now()
    last = timedelta()
    offsets = [last := stamp.offset or last for stamp in stamps]
    stated = began.day or next((stamp.day for stamp in stamps if stamp.day), None)
    if not (stated or began.at or any(stamp.at for stamp in stamps)):
        length = max(offsets, default=timedelta())
        return [now - length + offset for offset in offsets]
    if began.at and not any(stamp.at for stamp in stamps):
        stamps = [replace(stamp, at=began.at, zone=began.zone) for stamp in stamps]

    def counted_from(day: date) -> list[datetime]:
        return [at + offset for at, offset in zip(_from(day, stamps), offsets, strict=True)]

    moments = counted_from(stated or dates.today())
    if not stated and (ahead := max(moments, default=now) - now) > timedelta():
        return counted_from(dates.today() - timedelta(days=ahead.days + 1))
    return moments


def _from(day: date, stamps: Sequence[Stamp]) -> list[datetime]:
    own_zone = reader().zone
    first = next((stamp for stamp in stamps if stamp.day or stamp.at), Stamp())
    last = datetime.combine(day, first.at or time.min, first.zone or own_zone)
    moments = []
    for stamp in stamps:
        if stamp.day:
            last = datetime.combine(stamp.day, stamp.at or time.min, stamp.zone or own_zone)
        elif stamp.at:
            zone = stamp.zone or own_zone
            moment = datetime.combine(last.astimezone(zone).date(), stamp.at, zone)
            # A small step back is a line out of order, and a large one is the next day.
            last = moment + timedelta(days=last - moment > timedelta(hours=1))
        moments.append(last)
    return moments


def _read(text: str, order: DateOrder | None) -> Stamp:
    if epoch := _EPOCH.fullmatch(text):
        moment = datetime.fromtimestamp(int(epoch[1]), UTC)
        return Stamp(moment.date(), moment.time(), UTC)
    if cell := _SPREADSHEET_DAYS.fullmatch(text):
        since = timedelta(int(cell["days"]), round(float(cell["part"] or 0) * 86_400))
        moment = datetime.combine(date(1899, 12, 30), time.min) + since
        if cell["hour"]:
            return replace(_hour(cell["hour"]), day=moment.date())
        return Stamp(moment.date(), moment.time() if cell["part"] else None)
    parts = next(filter(None, (each.fullmatch(text) for each in (_PARTS, *_OTHER_PARTS))), None)
    if not parts:
        moment = datetime.fromisoformat(re.sub(r"^(\d{8})(?=\d{6}$)", r"\1T", text.upper()))
        return Stamp(moment.date(), moment.time(), moment.tzinfo)
    stamp = _hour(parts["hour"]) if parts["hour"] else Stamp()
    return replace(stamp, day=_day(parts["date"], order)) if parts["date"] else stamp


def _hour(text: str) -> Stamp:
    hour, minute, second = (int(part or 0) for part in _CLOCK.findall(text)[0])
    if _IS_LATER.search(text) and not ("中午" in text and hour >= 6):
        hour = 0 if hour == 12 and "晚上" in text else hour + 12 * (hour < 12)
    elif hour == 12 and _IS_EARLY.search(text):
        hour = 0
    zone = UTC if text.endswith(("z", "utc", "gmt")) else None
    if text.endswith("cst"):  # China's, as Feishu Minutes writes it.
        zone = timezone(timedelta(hours=8))
    if offset := _OFFSET.search(text):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        zone = timezone(-size if offset[1] == "-" else size)
    return Stamp(at=time(hour, minute, second), zone=zone)


def _day(text: str, order: DateOrder | None) -> date:
    digits = re.findall(r"\d+", text)
    if not digits:
        ago = next(days for word, days in _DAYS_AGO.items() if word in text)
        return dates.today() - timedelta(days=ago)
    numbers = [int(each) for each in digits]
    if len(digits[0]) == 4:
        return date(*numbers)
    if name := re.search(_MONTH, text):
        month, (day, *year) = _MONTHS.month(name[0][:3]), numbers
    else:
        month, day, *year = numbers
        if order is None and "." in text and day <= 12:  # No country writes 11.2.2026 month first.
            order = DateOrder.DAY_FIRST
        if year and order is None and month != day and max(month, day) <= 12:
            raise BadInput(
                _(
                    "“%(date)s” could have the day or the month first. Choose the order of dates.",
                    date=text,
                )
            )
        if "月" not in text and (order is DateOrder.DAY_FIRST or (month > 12 and not order)):
            month, day = day, month
    if year:
        return date(year[0] + 2000 * (year[0] < 100), month, day)
    today = dates.today()
    return date(today.year - ((month, day) > (today.month, today.day)), month, day)
