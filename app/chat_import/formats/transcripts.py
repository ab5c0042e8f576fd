"""Chats and meetings as plain text: pasted, or saved by WhatsApp, QQ, Zoom or Feishu Minutes.

Text can look like the start of a message ("改到 10:00"). So a line starts one if it has the
transcript's usual form, or a full date, or the name of someone who speaks in the usual form.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto

from app.chat_import.formats import recordings, times
from app.chat_import.formats.lines import LABEL, NAME, Line
from app.chat_import.formats.times import DATE, STAMP
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _

OUT_OF_ORDER = timedelta(minutes=5)


class Form(Enum):
    ABOVE = auto()
    TIME_FIRST = auto()
    NAME_FIRST = auto()
    TIME_ABOVE = auto()
    TIME_FIRST_BARE = auto()
    UNTIMED = auto()


_NAME = rf"(?P<name>{NAME})"
_TIME = rf"[\[(（【]?(?P<time>{STAMP})[\])）】]?"
_AFTER_NAME = r"(?:\s{1,40}|(?=[\[(（【]))"
_ZOOM = r"(?:From|从|從|来自|來自|发件人)\s+(?P<name>[^:：]{1,60}?)"
_ZOOM_TO = r"(?:\s+(?:to|对|對|至|到|发给|发送给|发送至|收件人)\s[^:：]{1,80})?"
_QQ_ACCOUNT = r"(?P<account>\(\d{5,12}\)|<[^<>@]{1,60}@[^<>]{1,60}>)"
_QQ = rf"(?:【[^】]{{1,20}}】)?(?P<name>[^:：]{{0,60}}?){_QQ_ACCOUNT}"
_ANDROID = rf"(?=\d+[-/.年] ?\d){_TIME} [-–] (?!\d\d?:\d\d)"
"""How WhatsApp begins a line there. Its notices have no name."""
_FORMS = [
    (form, re.compile(pattern, re.IGNORECASE))
    for form, pattern in [
        (Form.TIME_FIRST, rf"{_TIME}\s+{_ZOOM}{_ZOOM_TO}\s?[:：]\s*(?P<text>.*)"),
        (Form.TIME_ABOVE, rf"{_TIME} {_QQ}$"),
        (Form.TIME_FIRST, rf"{_TIME}\s*(?:[-–] )?{_NAME}\s?(?:[:：](?!\d\d\b)|\t)\s*(?P<text>.*)"),
        (
            Form.TIME_FIRST,
            rf"{_ANDROID}(?:(?P<name>[^:]{{1,60}}): )?(?P<text>.+)",
        ),
        (Form.TIME_ABOVE, rf"{_TIME}\s+(?P<name>[^\s，。！？]{{1,40}})$"),
        (Form.TIME_FIRST_BARE, rf"{_TIME}\s+(?P<name>\S{{1,40}})\s+(?P<text>.+)"),
        (Form.ABOVE, rf"(?P<name>.{{1,80}}?), \[(?P<time>{STAMP})\]:?$"),
        (Form.ABOVE, rf"[\[【](?P<name>[^\]】]{{1,60}})[\]】] ?{_TIME}$"),
        (Form.ABOVE, rf"{_NAME}[:：] (?=[\d/-]+ \d\d:\d\d:\d\d$){_TIME}$"),
        (Form.ABOVE, rf"{_NAME}{_AFTER_NAME}{_TIME}[:：]?$"),
        (Form.NAME_FIRST, rf"{_NAME}{_AFTER_NAME}{_TIME}(?:\s*[:：]\s*|\s+)(?P<text>.+)"),
        (
            Form.UNTIMED,
            rf"(?:> )?[\[【]?{_NAME}[\]】]?\s?(?:：|:(?!//)(?!(?<=\d:)\d))\s*(?P<text>.*)",
        ),
    ]
]
_ONLY_TIME = re.compile(rf"[-—=\s\[【]{{0,40}}(?P<time>{STAMP}|{DATE})[-—=\s\]】]*", re.IGNORECASE)
_DATED = re.compile(DATE, re.IGNORECASE)
_FULL_DATE = re.compile(r"\d{4} ?[-/.年]|[-/. ]\d{4}\b")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# WhatsApp on an iPhone marks its own words. Before an attachment, it marks the line as well.
_IPHONE_NOTICE = re.compile(r"\[[^\]]+\][^:]+: \u200e(?!.*(?:omit|略|<|http))")
_QQ_NOTICES = ("(10000)", "(1000000)")
_LIST_ITEM = re.compile(r"[-*•·] |\d\d?[.、)）]")
_TEXT_BELOW = (Form.ABOVE, Form.TIME_ABOVE)
_NAME_BEFORE_TIME = (Form.ABOVE, Form.NAME_FIRST)


@dataclass(frozen=True, slots=True)
class _Start:
    form: Form
    name: str
    time: str
    text: str
    is_notice: bool

    @property
    def shape(self) -> tuple[Form, bool]:
        return self.form, bool(
            _DATED.match(self.time.rpartition(", ")[2]) or _DATED.match(self.time)
        )


def read(text: str) -> list[Line]:
    notices = {at for at, row in enumerate(text.split("\n"), 1) if _IPHONE_NOTICE.match(row)}
    rows = [row.rstrip() for row in _DIRECTION_MARKS.sub("", text).split("\n")]
    header = recordings.minutes_header(rows)
    began = recordings.start_in_header(rows[:header])
    rows = _with_times_beside_names([""] * header + rows[header:])
    starts = _without_labels([_start(row) for row in rows])
    first = _first_offset(starts, has_header=bool(header))
    if is_recording := first is not None:
        began = began or recordings.start_in_header(rows[:first])
        starts = [None] * (first or 0) + starts[first:]
    starts = _without_mentioned_times(starts, rows, is_recording)
    usual = _usual([start for start in starts if start])
    if usual == (Form.TIME_ABOVE, True):
        starts = [_with_whole_name(start) for start in starts]
    spoken = Counter(start.name for start in starts if start and start.shape == usual)
    lines: list[Line] = []
    bodies: list[list[str]] = []
    day = divider = ""
    for number, (row, start) in enumerate(zip(rows, starts, strict=True), 1):
        awaits_text = bool(bodies) and not any(bodies[-1])
        if start and _holds(start, usual, spoken, awaits_text):
            line = Line(number, sender=start.name, time=start.time or divider)
            if is_recording and not start.shape[1]:
                line.time, line.offset = began, recordings.offset(start.time) or timedelta()
            elif day and line.time and not _DATED.match(line.time):
                line.time, day = f"{day} {line.time}", ""
            if start.is_notice or number in notices:
                line.role = "system"
            lines.append(line)
            bodies.append([start.text])
            divider = ""
        elif not awaits_text and (only := _ONLY_TIME.fullmatch(row)) and _divides(only, usual):
            divider = only["time"]
            day = divider if _DATED.fullmatch(divider) else ""
        elif bodies:
            bodies[-1].append(row.removeprefix("\t"))
        elif row:
            lines.append(Line(number, problem=_("It does not say who is speaking.")))
    for line, body in zip(lines[len(lines) - len(bodies) :], bodies, strict=True):
        line.text = "\n".join(body).strip()
    return lines


def _start(row: str) -> _Start | None:
    if _ONLY_TIME.fullmatch(row):
        return None
    for form, pattern in _FORMS:
        if found := pattern.match(row.lstrip()):
            parts = {"time": "", "text": "", "account": ""} | found.groupdict("")
            name = parts["name"].strip().removeprefix("~ ") or parts["account"][1:-1]
            is_notice = not name or parts["account"] in _QQ_NOTICES
            return _Start(form, name, parts["time"], parts["text"], is_notice)
    return None


def _without_labels(starts: list[_Start | None]) -> list[_Start | None]:
    """Lines like "Note: …" and "1. Login: …" go on with the message above, if there is one."""
    first = next((start for start in starts if start), None)
    is_list = first and _LIST_ITEM.match(first.name)

    def is_label(start: _Start) -> bool:
        is_item = not is_list and _LIST_ITEM.match(start.name)
        if start.form is Form.UNTIMED:
            return bool(is_item or LABEL.fullmatch(start.name))
        return start.form in _NAME_BEFORE_TIME and bool(LABEL.fullmatch(start.name))

    return [None if each and each is not first and is_label(each) else each for each in starts]


def _first_offset(starts: list[_Start | None], *, has_header: bool) -> int | None:
    """The first turn of a recording: its times begin near zero, or pass what a clock shows."""
    timed = [(at, start.time) for at, start in enumerate(starts) if start and start.time]
    plain = [(at, written) for at, written in timed if recordings.offset(written) is not None]
    if not plain:
        return 0 if has_header else None
    if not has_header and (2 * len(plain) <= len(timed) or plain[0][0] > recordings.HEADER_WITHIN):
        return None
    leading = [int(written.partition(":")[0]) for _at, written in plain]
    return plain[0][0] if has_header or leading[0] == 0 or max(leading) > 24 else None


def _without_mentioned_times(
    starts: list[_Start | None], rows: list[str], is_recording: bool
) -> list[_Start | None]:
    """In "发布会 2027-01-15 10:00", the name never speaks again and the time does not fit in."""
    timed = [(at, start) for at, start in enumerate(starts) if start and start.time]
    turns = Counter(name for name, _time in {(start.name, start.time) for _at, start in timed})
    kept = list(starts)
    for n, (at, start) in enumerate(timed):
        if n == 0 or turns[start.name] > 1 or start.form not in _NAME_BEFORE_TIME:
            continue
        above = timed[n - 1][1]
        below = timed[n + 1] if n + 1 < len(timed) else None
        is_last_row = not any(rows[at + 1 : below[0] if below else None])
        if (start.form is Form.ABOVE and is_last_row) or _is_astray(
            *(_moment(each, is_recording) for each in (above, start, below and below[1]))
        ):
            kept[at] = None
            timed[n] = at, above
    return kept


def _moment(start: _Start | None, is_recording: bool) -> datetime | None:
    """Only to put lines in order."""
    if start and is_recording and (offset := recordings.offset(start.time)) is not None:
        return datetime.combine(date.min, time(), UTC) + offset
    with suppress(BadInput):
        if start and (stamp := times.read(start.time, None)).at is not None:
            return datetime.combine(stamp.day or date.min, stamp.at, UTC)
    return None


def _is_astray(above: datetime | None, own: datetime | None, below: datetime | None) -> bool:
    if not (above and own) or (above.year == 1) != (own.year == 1):
        return False
    if below and above <= below:
        return max(above - own, own - below) > OUT_OF_ORDER
    return above.date() <= dates.today() < own.date() - timedelta(days=own.year > 1)


def _with_whole_name(start: _Start | None) -> _Start | None:
    """Where the text stands below, "2026-03-02 9:30 Li Si" is not Li saying "Si"."""
    if start and start.form is Form.TIME_FIRST_BARE and start.shape[1] and len(start.text) < 30:
        return replace(start, form=Form.TIME_ABOVE, name=f"{start.name} {start.text}", text="")
    return start


def _usual(starts: list[_Start]) -> tuple[Form, bool]:
    """Times count for more than colons, of which any text is full."""
    votes: Counter[tuple[Form, bool]] = Counter()
    names = Counter(start.name for start in starts)
    for start in starts:
        is_speaker = start is starts[0] or names[start.name] > 1
        votes[start.shape] += 1 + 2 * (is_speaker and bool(start.time)) + 3 * start.shape[1]
    return max(votes, key=votes.__getitem__, default=(Form.UNTIMED, False))


def _holds(
    start: _Start, usual: tuple[Form, bool], spoken: Counter[str], awaits_text: bool
) -> bool:
    if start.shape == usual:
        return not awaits_text or usual[1] or spoken[start.name] > 1
    if usual[0] in _TEXT_BELOW:
        is_likely = start.name in spoken or (start.shape[1] and not awaits_text)
        return start.form is usual[0] and is_likely
    is_dated = start.form not in _TEXT_BELOW and bool(_FULL_DATE.search(start.time))
    return start.name in spoken or is_dated


def _divides(only: re.Match[str], usual: tuple[Form, bool]) -> bool:
    """A time on a line of its own dates what follows, unless the messages have their own."""
    is_day = bool(_DATED.fullmatch(only["time"]))
    return not usual[1] and (usual[0] is Form.UNTIMED or is_day)


def _with_times_beside_names(rows: list[str]) -> list[str]:
    """WeChat can put the name, the time and the text on three lines."""
    timed = [at for at, row in enumerate(rows) if re.fullmatch(STAMP, row, re.IGNORECASE)]
    named = [at for at in timed if at and re.fullmatch(_NAME, rows[at - 1])]
    first = next((at for at, row in enumerate(rows) if row), 0)
    if first + 1 in named and 2 * len(named) > len(timed):
        for at in named:
            rows[at - 1 : at + 1] = f"{rows[at - 1]} {rows[at]}", ""
    return rows
