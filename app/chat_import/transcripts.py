"""Chats as people paste them.

Text can look like the start of a message ("改到 10:00"). So a line starts one if it has the
transcript's usual form, or a full date, or the name of someone who speaks in the usual form.
"""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from app.chat_import.lines import Line
from app.chat_import.times import DATE, STAMP
from app.core.i18n import _


class Form(Enum):
    ABOVE = auto()
    TIME_FIRST = auto()
    NAME_FIRST = auto()
    TIME_ABOVE = auto()
    TIME_FIRST_BARE = auto()
    UNTIMED = auto()


_NAME = r"(?P<name>[^\s:：，。！？!?\[【][^\t:：，。！？!?]{0,39}?)"
_TIME = rf"[\[(（【]?(?P<time>{STAMP})[\])）】]?"
_AFTER_NAME = r"(?:\s{1,40}|(?=[\[(（【]))"
_FORMS = {
    form: re.compile(pattern, re.IGNORECASE)
    for form, pattern in {
        Form.TIME_FIRST: rf"{_TIME}\s*(?:- )?{_NAME}\s?(?:[:：](?!\d\d\b)|\t)\s*(?P<text>.*)",
        Form.TIME_ABOVE: rf"{_TIME}\s+(?P<name>[^\s，。！？]{{1,40}})$",
        Form.TIME_FIRST_BARE: rf"{_TIME}\s+(?P<name>\S{{1,40}})\s+(?P<text>.+)",
        Form.ABOVE: rf"{_NAME}{_AFTER_NAME}{_TIME}[:：]?$",
        Form.NAME_FIRST: rf"{_NAME}{_AFTER_NAME}{_TIME}(?:\s*[:：]\s*|\s+)(?P<text>.+)",
        Form.UNTIMED: rf"[\[【]?{_NAME}[\]】]?\s?(?:：|:(?!//)(?!(?<=\d:)\d))\s*(?P<text>.*)",
    }.items()
}
_ONLY_TIME = re.compile(rf"[-—=\s\[【]{{0,40}}(?P<time>{STAMP}|{DATE})[-—=\s\]】]*", re.IGNORECASE)
_DATED = re.compile(DATE, re.IGNORECASE)
_FULL_DATE = re.compile(r"\d{4} ?[-/.年]|[-/. ]\d{4}\b")
_LABEL = re.compile(
    r"notes?|n\.?b\.?|p\.?s\.?|fyi|todo|e\.g\.|example|update|edit|link|url|error|warning|reason"
    r"|summary|decision|deadline|due|agenda|action items?|next steps?|(?:step|option) \w"
    r"|注|注意|备注|说明|补充|另外|例如|比如|链接|地址|地点|时间|截止(?:时间|日期)?|原因|结论|总结|决定"
    r"|待办|议程|负责人|下一步|(?:方案|步骤) ?[\da-z一二三四五]|第[一二三四五][步点]?",
    re.IGNORECASE,
)
_LIST_ITEM = re.compile(r"[-*•·] |\d\d?[.、)）]")
_TEXT_BELOW = (Form.ABOVE, Form.TIME_ABOVE)


@dataclass(frozen=True, slots=True)
class _Start:
    form: Form
    name: str
    time: str
    text: str

    @property
    def shape(self) -> tuple[Form, bool]:
        return self.form, bool(_DATED.match(self.time))


def read(text: str) -> list[Line]:
    text = re.sub("[\u00a0\u2005\u202f]", " ", text)  # as copied from a web page or a phone
    rows = _with_times_beside_names([row.rstrip() for row in text.split("\n")])
    starts = _without_labels([_start(row) for row in rows])
    usual = _usual([start for start in starts if start])
    spoken = Counter(start.name for start in starts if start and start.shape == usual)
    lines: list[Line] = []
    bodies: list[list[str]] = []
    day = divider = ""
    for number, (row, start) in enumerate(zip(rows, starts, strict=True), 1):
        awaits_text = bool(bodies) and not any(bodies[-1])
        if start and _holds(start, usual, spoken, awaits_text):
            time = start.time or divider
            if day and time and not _DATED.match(time):
                time, day = f"{day} {time}", ""
            lines.append(Line(number, sender=start.name, time=time))
            bodies.append([start.text])
            divider = ""
        elif not awaits_text and (only := _ONLY_TIME.fullmatch(row)) and _divides(only, usual):
            divider = only["time"]
            day = divider if _DATED.fullmatch(divider) else ""
        elif bodies:
            bodies[-1].append(row)
        elif row:
            lines.append(Line(number, problem=_("It does not say who is speaking.")))
    for line, body in zip(lines[len(lines) - len(bodies) :], bodies, strict=True):
        line.text = "\n".join(body).strip()
    return lines


def _start(row: str) -> _Start | None:
    if _ONLY_TIME.fullmatch(row):
        return None
    for form, pattern in _FORMS.items():
        if found := pattern.match(row.lstrip()):
            parts = {"time": "", "text": ""} | found.groupdict()
            return _Start(form, parts["name"].strip(), parts["time"], parts["text"])
    return None


def _without_labels(starts: list[_Start | None]) -> list[_Start | None]:
    """Lines like "Note: …" and "1. Login: …" go on with the message above, if there is one."""
    first = next((start for start in starts if start), None)
    is_list = first and _LIST_ITEM.match(first.name)

    def is_label(start: _Start) -> bool:
        is_item = not is_list and _LIST_ITEM.match(start.name)
        return start.form is Form.UNTIMED and bool(is_item or _LABEL.fullmatch(start.name))

    return [None if each and each is not first and is_label(each) else each for each in starts]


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
