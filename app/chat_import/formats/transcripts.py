"""Chats and meetings as text: pasted, subtitles, or saved by WhatsApp, QQ, Zoom or Minutes.

Text can look like the start of a message ("改到 10:00"). So a line starts one if it has the
transcript's usual form, or a full date, or the name of someone who speaks in the usual form.
"""

import html
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from app.chat_import.formats import times
from app.chat_import.formats.lines import LABEL, NAME, FileLine
from app.chat_import.formats.times import DATE, STAMP
from app.core import dates
from app.core.errors import BadInput
from app.core.i18n import _

if TYPE_CHECKING:
    from webvtt import Caption

HEADER_WITHIN = 40

_SIGNS = {
    "vtt": re.compile(r"WEBVTT"),
    "srt": re.compile(r"\d+ *\n[\d:,. ]+-->"),
    "sbv": re.compile(r"\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+\n"),
}
_TIMING = re.compile(r"\s*[\d:][^\s>]* *-->|\d+:\d\d:\d\d\.\d+,\d")
_SPEAKER = re.compile(
    rf"(?:>> ?|- )?(?:[\[【](?P<marked>[^\]】]{{1,40}})[\]】][:：]?|\((?P<alone>[^)]{{1,40}})\)$"
    rf"|(?P<name>{NAME}) ?(?:：|:(?!//|\d\d)))\s*"
)
_OFFSET = re.compile(r"(?:(\d\d?):)?(\d{1,3}):([0-5]\d)(?:\.\d+)?")
_DATE_IN_HEADER = rf"(?<!\d)(?:{STAMP}|{DATE})"
_MINUTES_OPENING = rf"\s*{STAMP} ?[|｜]"
_MINUTES_KEYWORDS = re.compile(r"(?:关键词|關鍵詞|keywords?) ?[:：]?", re.IGNORECASE)
_MINUTES_TEXT = re.compile(r"(?:文字记录|文字記錄|transcript) ?[:：]?", re.IGNORECASE)
_IN_FILE_NAME = re.compile(
    r"(?<!\d)(GMT)?(20\d\d)[-_.年]?(\d\d)[-_.月]?(\d\d)日?"
    r"(?:[-_ T]?(\d\d)[-_.:]?(\d\d)(?:[-_.:]?(\d\d))?)?(?!\d)"
)

OUT_OF_ORDER = timedelta(minutes=5)


def _read_offset(written: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(written)):
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)


def _minutes_header(rows: list[str]) -> int:
    """How many rows Feishu Minutes has put above the talk: its date, length and keywords."""
    filled = [(at, row.strip()) for at, row in enumerate(rows[:HEADER_WITHIN]) if row.strip()]
    end = next((at + 1 for at, row in filled[:3] if _compiled(_MINUTES_OPENING).match(row)), 0)
    for (_at, row), (below, words) in pairwise(filled[:6]):
        if end and _MINUTES_KEYWORDS.fullmatch(row):
            end = below if _OFFSET.search(words) else below + 1
    return next((at + 1 for at, row in filled[:8] if _MINUTES_TEXT.fullmatch(row)), end)


def _start_in_header(rows: list[str]) -> str:
    found = (each[0] for row in rows for each in _compiled(_DATE_IN_HEADER).finditer(row[:200]))
    return next((each for each in found if re.search(r"\d{4}", each)), "")


def start_in_name(file_name: str) -> str:
    """Zoom calls a file GMT20260302-013000_Recording.vtt, and others date theirs locally."""
    if not (found := _IN_FILE_NAME.search(file_name)):
        return ""
    utc, year, month, day, hour, minute, second = found.groups()
    at = f" {hour}:{minute}:{second or '00'}{'Z' if utc else ''}" if hour else ""
    return f"{year}-{month}-{day}{at}"


def from_subtitles(text: str) -> list[FileLine] | None:
    """A message for each cue. None if the text is not WebVTT, SRT or SBV."""
    kind = next((kind for kind, sign in _SIGNS.items() if sign.match(text.lstrip())), None)
    if kind is None:
        return None
    from webvtt import WebVTT
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    rows = [row.strip() for row in text.split("\n")]
    try:
        cues = WebVTT.from_buffer("\n".join(rows).strip().split("\n"), format=kind).captions
    except (MalformedFileError, MalformedCaptionError):
        raise BadInput(_("The subtitles cannot be read."), reason="no_messages") from None
    has_voices = any(cue.voice for cue in cues)
    labels = [_label(cue.text.partition("\n")[0])[0] for cue in cues if not has_voices]
    # In subtitles that name nobody, a colon is only a colon.
    has_labels = any(labels[:1]) or 2 * sum(map(bool, labels)) >= len(cues)
    lines, taken = [], 0
    for at in (at for at, row in enumerate(rows) if _TIMING.match(row)):
        # The library passes over a broken cue, which has to be named.
        cue = cues[taken] if taken < len(cues) else None
        if cue and rows[at + 1 : at + 1 + len(cue.lines)] == cue.lines:
            lines += _turns(at + 1, cue, has_labels)
            taken += 1
        else:
            lines.append(FileLine(at + 1, problem=_("Its times cannot be read.")))
    # Some tools name the speaker in every cue that they can, and some only when it changes.
    if not any(one.sender and one.sender == other.sender for one, other in pairwise(lines)):
        for above, line in pairwise(lines):
            line.sender = line.sender or above.sender
    return lines


def _turns(number: int, cue: "Caption", has_labels: bool) -> list[FileLine]:
    from webvtt import Caption

    turns: list[FileLine] = []
    for row in cue.lines:
        part = Caption(text=row)
        name, words = _label(part.text) if has_labels else (part.voice or "", part.text)
        if name or not turns:
            after = timedelta(seconds=cue.start_in_seconds)
            turns.append(FileLine(number, sender=html.unescape(name).strip(), offset=after))
        before, words = turns[-1].text, html.unescape(words).strip()
        gap = "" if not before or min(before[-1], words[:1]) >= "\u2e80" else " "
        turns[-1].text = f"{before}{gap}{words}".strip()
    return turns


def _label(row: str) -> tuple[str, str]:
    """The speaker, if the row begins with one, and the rest."""
    found = _SPEAKER.match(row)
    name = found[found.lastgroup or 0] if found else ""
    is_sound = found and found["marked"] and found.end() == len(row) and ":" not in row
    if not found or is_sound or LABEL.fullmatch(name):
        return "", row
    return name, row[found.end() :]


class LineForm(Enum):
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
    (LineForm.TIME_FIRST, rf"{_TIME}\s+{_ZOOM}{_ZOOM_TO}\s?[:：]\s*(?P<text>.*)"),
    (LineForm.TIME_ABOVE, rf"{_TIME} {_QQ}$"),
    (
        LineForm.TIME_FIRST,
        rf"{_TIME}\s*(?:[-–] )?{_NAME}\s?(?:[:：](?!\d\d\b)|\t)\s*(?P<text>.*)",
    ),
    (
        LineForm.TIME_FIRST,
        rf"{_ANDROID}(?:(?P<name>[^:]{{1,60}}): )?(?P<text>.+)",
    ),
    (LineForm.TIME_ABOVE, rf"{_TIME}\s+(?P<name>[^\s，。！？]{{1,40}})$"),
    (LineForm.TIME_FIRST_BARE, rf"{_TIME}\s+(?P<name>\S{{1,40}})\s+(?P<text>.+)"),
    (LineForm.ABOVE, rf"(?P<name>.{{1,80}}?), \[(?P<time>{STAMP})\]:?$"),
    (LineForm.ABOVE, rf"[\[【](?P<name>[^\]】]{{1,60}})[\]】] ?{_TIME}$"),
    (LineForm.ABOVE, rf"{_NAME}[:：] (?=[\d/-]+ \d\d:\d\d:\d\d$){_TIME}$"),
    (LineForm.ABOVE, rf"{_NAME}{_AFTER_NAME}{_TIME}[:：]?$"),
    (LineForm.NAME_FIRST, rf"{_NAME}{_AFTER_NAME}{_TIME}(?:\s*[:：]\s*|\s+)(?P<text>.+)"),
    (
        LineForm.UNTIMED,
        rf"(?:> )?[\[【]?{_NAME}[\]】]?\s?(?:：|:(?!//)(?!(?<=\d:)\d))\s*(?P<text>.*)",
    ),
]
_ONLY_TIME = rf"[-—=\s\[【]{{0,40}}(?P<time>{STAMP}|{DATE})[-—=\s\]】]*"
_FULL_DATE = re.compile(r"\d{4} ?[-/.年]|[-/. ]\d{4}\b")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# WhatsApp on an iPhone marks its own words. Before an attachment, it marks the line as well.
_IPHONE_NOTICE = re.compile(r"\[[^\]]+\][^:]+: \u200e(?!.*(?:omit|略|<|http))")
_QQ_NOTICES = ("(10000)", "(1000000)")
_LIST_ITEM = re.compile(r"[-*•·] |\d\d?[.、)）]")
_TEXT_BELOW = (LineForm.ABOVE, LineForm.TIME_ABOVE)
_NAME_BEFORE_TIME = (LineForm.ABOVE, LineForm.NAME_FIRST)


@dataclass(frozen=True, slots=True)
class _Start:
    form: LineForm
    name: str
    time: str
    text: str
    is_notice: bool

    @property
    def shape(self) -> tuple[LineForm, bool]:
        return self.form, bool(
            _compiled(DATE).match(self.time.rpartition(", ")[2]) or _compiled(DATE).match(self.time)
        )


def read(text: str) -> list[FileLine]:
    notices = {at for at, row in enumerate(text.split("\n"), 1) if _IPHONE_NOTICE.match(row)}
    rows = [row.rstrip() for row in _DIRECTION_MARKS.sub("", text).split("\n")]
    header = _minutes_header(rows)
    began = _start_in_header(rows[:header])
    rows = _with_times_beside_names([""] * header + rows[header:])
    starts = _without_labels([_start(row) for row in rows])
    first = _first_offset(starts, has_header=bool(header))
    if is_recording := first is not None:
        began = began or _start_in_header(rows[:first])
        starts = [None] * (first or 0) + starts[first:]
    starts = _without_mentioned_times(starts, rows, is_recording)
    usual = _usual([start for start in starts if start])
    if usual == (LineForm.TIME_ABOVE, True):
        starts = [_with_whole_name(start) for start in starts]
    spoken = Counter(start.name for start in starts if start and start.shape == usual)
    lines: list[FileLine] = []
    bodies: list[list[str]] = []
    day = divider = ""
    for number, (row, start) in enumerate(zip(rows, starts, strict=True), 1):
        awaits_text = bool(bodies) and not any(bodies[-1])
        if start and _starts_message(start, usual, spoken, awaits_text):
            line = FileLine(number, sender=start.name, time=start.time or divider)
            if is_recording and not start.shape[1]:
                line.time, line.offset = began, _read_offset(start.time) or timedelta()
            elif day and line.time and not _compiled(DATE).match(line.time):
                line.time, day = f"{day} {line.time}", ""
            if start.is_notice or number in notices:
                line.role = "system"
            lines.append(line)
            bodies.append([start.text])
            divider = ""
        elif (
            not awaits_text
            and (only := _compiled(_ONLY_TIME).fullmatch(row))
            and _is_time_divider(only, usual)
        ):
            divider = only["time"]
            day = divider if _compiled(DATE).fullmatch(divider) else ""
        elif bodies:
            bodies[-1].append(row.removeprefix("\t"))
        elif row:
            lines.append(FileLine(number, problem=_("It does not say who is speaking.")))
    for line, body in zip(lines[len(lines) - len(bodies) :], bodies, strict=True):
        line.text = "\n".join(body).strip()
    return lines


def _start(row: str) -> _Start | None:
    if _compiled(_ONLY_TIME).fullmatch(row):
        return None
    for form, pattern in _FORMS:
        if found := _compiled(pattern).match(row.lstrip()):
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
        if start.form is LineForm.UNTIMED:
            return bool(is_item or LABEL.fullmatch(start.name))
        return start.form in _NAME_BEFORE_TIME and bool(LABEL.fullmatch(start.name))

    return [None if each and each is not first and is_label(each) else each for each in starts]


def _first_offset(starts: list[_Start | None], *, has_header: bool) -> int | None:
    """The first turn of a recording: its times begin near zero, or pass what a clock shows."""
    timed = [(at, start.time) for at, start in enumerate(starts) if start and start.time]
    plain = [(at, written) for at, written in timed if _read_offset(written) is not None]
    if not plain:
        return 0 if has_header else None
    if not has_header and (2 * len(plain) <= len(timed) or plain[0][0] > HEADER_WITHIN):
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
        if (start.form is LineForm.ABOVE and is_last_row) or _is_out_of_order(
            *(_moment(each, is_recording) for each in (above, start, below and below[1]))
        ):
            kept[at] = None
            timed[n] = at, above
    return kept


def _moment(start: _Start | None, is_recording: bool) -> datetime | None:
    """Only to put lines in order."""
    if start and is_recording and (offset := _read_offset(start.time)) is not None:
        return datetime.combine(date.min, time(), UTC) + offset
    with suppress(BadInput):
        if start and (stamp := times.read(start.time, None)).at is not None:
            return datetime.combine(stamp.day or date.min, stamp.at, UTC)
    return None


def _is_out_of_order(above: datetime | None, own: datetime | None, below: datetime | None) -> bool:
    if not (above and own) or (above.year == 1) != (own.year == 1):
        return False
    if below and above <= below:
        return max(above - own, own - below) > OUT_OF_ORDER
    return above.date() <= dates.today() < own.date() - timedelta(days=own.year > 1)


def _with_whole_name(start: _Start | None) -> _Start | None:
    """Where the text stands below, "2026-03-02 9:30 Li Si" is not Li saying "Si"."""
    if start and start.form is LineForm.TIME_FIRST_BARE and start.shape[1] and len(start.text) < 30:
        return replace(start, form=LineForm.TIME_ABOVE, name=f"{start.name} {start.text}", text="")
    return start


def _usual(starts: list[_Start]) -> tuple[LineForm, bool]:
    """The transcript's commonest form. Lines with a time weigh more, since any text has colons."""
    votes: Counter[tuple[LineForm, bool]] = Counter()
    names = Counter(start.name for start in starts)
    for start in starts:
        is_speaker = start is starts[0] or names[start.name] > 1
        votes[start.shape] += 1 + 2 * (is_speaker and bool(start.time)) + 3 * start.shape[1]
    return max(votes, key=votes.__getitem__, default=(LineForm.UNTIMED, False))


def _starts_message(
    start: _Start, usual: tuple[LineForm, bool], spoken: Counter[str], awaits_text: bool
) -> bool:
    if start.shape == usual:
        return not awaits_text or usual[1] or spoken[start.name] > 1
    if usual[0] in _TEXT_BELOW:
        is_likely = start.name in spoken or (start.shape[1] and not awaits_text)
        return start.form is usual[0] and is_likely
    is_dated = start.form not in _TEXT_BELOW and bool(_FULL_DATE.search(start.time))
    return start.name in spoken or is_dated


def _is_time_divider(only: re.Match[str], usual: tuple[LineForm, bool]) -> bool:
    """A time on a line of its own dates what follows, unless the messages have their own."""
    is_day = bool(_compiled(DATE).fullmatch(only["time"]))
    return not usual[1] and (usual[0] is LineForm.UNTIMED or is_day)


def _with_times_beside_names(rows: list[str]) -> list[str]:
    """WeChat can put the name, the time and the text on three lines."""
    timed = [at for at, row in enumerate(rows) if re.fullmatch(STAMP, row, re.IGNORECASE)]
    named = [at for at in timed if at and re.fullmatch(_NAME, rows[at - 1])]
    first = next((at for at, row in enumerate(rows) if row), 0)
    if first + 1 in named and 2 * len(named) > len(timed):
        for at in named:
            rows[at - 1 : at + 1] = f"{rows[at - 1]} {rows[at]}", ""
    return rows


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Those that hold `STAMP` take a quarter of a second, which start-up should not pay."""
    return re.compile(pattern, re.IGNORECASE)
