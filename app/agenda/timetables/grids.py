"""Timetables with the weekdays along one edge and the sections along the other."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from app.agenda.day import Hours
from app.agenda.timetables import words
from app.agenda.timetables.cells import TERM_WEEKS, Cell, Timetable, Worksheet
from app.agenda.timetables.words import CoursePhrase
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text import Skipped

_RULE = re.compile(r"[-=_—*]{3,}")
_ITEM = r"[单双]?\d\d?(?:[-~]\d\d?)?(?:[单双]|\([单双]\))?(?=[\s,、)\]}\[(]|$)"
_LIST = rf"(?P<weeks>{_ITEM}(?:[ ,、]{{1,2}}{_ITEM}){{0,52}})"
_BRACKETED_WEEKS = re.compile(rf"[(\[{{]{_LIST}(?:[ ,]+(?P<place>.+)[)\]}}]$|[)\]}}])")
_BARE_WEEKS = re.compile(rf"(?<!\S){_LIST}")
_CODE = re.compile(r" ?[(\[][A-Za-z]*\d{4,}[\w.-]*[)\]].*")
_PLACE = re.compile(
    r"\d{3}|[A-Za-z]-?\d\d|楼|[教验]室\d*$|[馆场厅房]\d*$|校区|线上|\b(room|hall)\b", re.I
)
_NOT_PLACE = re.compile(r"班|学时|学分|-\d{4}|老师|教师")
_PLACE_LABEL = re.compile(r"(?:上课)?(?:地点|场地|教室) ?[:：] ?([^/]*)")
_DETAIL = re.compile(r"\[.*\]|.*(老师|教授|讲师)\)?|.*(?<!\d)\d{3}|\d+")

FEWEST_DAYS = 3
# Schools differ in how many sections a 大节 holds, so its number alone says nothing.
_DOUBLE_SECTION = re.compile(r"第?\w{1,2}(?:大节|讲|单元)")


@dataclass
class _Band:
    """The rows beside one label."""

    top: int
    label: str
    sections: tuple[int, ...]
    hours: Hours | None
    part: str
    """Such as 下午, if the sections are numbered afresh in it."""
    rows: list[list[Cell]] = field(default_factory=list)

    def cells(self, column: int) -> list[Cell]:
        return [cell for cell in dict.fromkeys(row[column] for row in self.rows) if cell.text]

    def text(self, column: int) -> str:
        return "\n".join(cell.text for cell in self.cells(column))


def read(sheet: Worksheet, into: Timetable, *, turned: bool = False) -> bool:
    """Whether the sheet is a grid. A `turned` one has a row for each weekday."""
    rows = [list(each) for each in zip(*sheet.rows, strict=True)] if turned else sheet.rows
    headings = enumerate(map(_weekdays, rows[:50]))
    top, days = next((each for each in headings if each[1]), (0, {}))
    if not days:
        return False
    bands = _bands(rows, top, min(days))
    for band in bands:
        if band.sections and band.hours and not band.part:
            into.starts[band.sections[0]] = band.hours.start
            into.ends[band.sections[-1]] = band.hours.end
    weeks = "" if _names_weeks(sheet, bands, days) else f"1-{TERM_WEEKS}"
    into.assumed_weeks = TERM_WEEKS if weeks else into.assumed_weeks
    below = {band.top: after for band, after in pairwise(bands)}
    for column, weekday in days.items():
        for run in _runs(bands, column):
            sheet.check_time_limit()
            row = column if turned else run[0].top
            _read_run(sheet, row, run, column, CoursePhrase(str(weekday + 1), weeks), into)
            if not sheet.keeps_merges and len(run) == 1:
                into.skipped += _maybe_longer(sheet, row, run[0], below.get(run[0].top), column)
    return True


def _names_weeks(sheet: Worksheet, bands: list[_Band], days: dict[int, int]) -> bool:
    """Whether the grid seems to give weeks or dates, even in a form that cannot be read."""
    for text in {cell.text for row in sheet.rows for cell in row}:
        sheet.check_time_limit()
        if re.search(r"\d ?周|[单双]周|第.{1,3}周|weeks? ?\d|\d月\d", text, re.IGNORECASE):
            return True
    for text in {band.text(column) for band in bands for column in days}:
        sheet.check_time_limit()
        if any(meeting.weeks for _title, meeting in courses_in(text)):
            return True
    return False


def _maybe_longer(
    sheet: Worksheet, row: int, band: _Band, below: _Band | None, column: int
) -> list[Skipped]:
    """Warn of classes that may be longer: CSV keeps a merged cell's text in its first row only."""
    if len(band.sections) != 1 or not (below and below.sections) or below.cells(column):
        return []
    reason = _(
        "It is shown in section %(section)d only, since CSV does not keep merged cells. "
        "If it is longer, import the Excel file or the web page.",
        section=band.sections[0],
    )
    return [
        Skipped(sheet.where(row, title), reason)
        for title, meeting in courses_in(band.text(column))
        if meeting.weeks and not (meeting.sections or meeting.hours)
    ]


def _weekdays(row: list[Cell]) -> dict[int, int]:
    """By column, if this is the row of headings."""
    found = (words.find_weekday(cell.text[:40]) for cell in row)
    days = {n: day for n, day in enumerate(found) if day is not None}
    return days if len(set(days.values())) >= FEWEST_DAYS else {}


def _bands(rows: list[list[Cell]], top: int, left: int) -> list[_Band]:
    bands: list[_Band] = []
    part, named, highest = "", "", 0
    for index, row in enumerate(rows[top + 1 :], top + 1):
        label = "\n".join(cell.text for cell in dict.fromkeys(row[:left]))
        part = found[0] if (found := words.PART_OF_DAY.search(label)) else part
        label = words.PART_OF_DAY.sub("", words.plain(label)).strip()
        if not bands or label not in ("", bands[-1].label) or (label and part != named):
            sections, hours = _label(label)
            is_afresh = sections and (sections[0] <= highest or (bands and bands[-1].part))
            bands.append(_Band(index, label, sections, hours, part if is_afresh else ""))
            named, highest = part, max([highest, *sections])
        bands[-1].rows.append(row)
    return bands


def _label(label: str) -> tuple[tuple[int, ...], Hours | None]:
    sections: tuple[int, ...] = ()
    hours = None
    with suppress(BadInput):
        hours = words.read_hours(found[0]) if (found := words.HOURS.search(label)) else None
    with suppress(BadInput):
        rest = re.sub(r"\d\d?:\d\d", "", words.HOURS.sub("", label))
        sections = words.read_sections(_DOUBLE_SECTION.sub("", rest).strip())
    return sections, hours


def _runs(bands: list[_Band], column: int) -> list[list[_Band]]:
    """A class covers the bands of its merged cell, or single sections that repeat its text."""
    runs: list[list[_Band]] = []
    for above, band in zip([None, *bands], bands, strict=False):
        if not band.cells(column):
            continue
        is_next = above and len(band.sections) == 1 and above.part == band.part
        repeated = above and is_next and above.text(column) == band.text(column)
        if repeated or (above and above.cells(column) == band.cells(column)):
            runs[-1].append(band)
        else:
            runs.append([band])
    return runs


def _read_run(
    sheet: Worksheet, row: int, run: list[_Band], column: int, given: CoursePhrase, into: Timetable
) -> None:
    text, first, last = run[0].text(column), run[0], run[-1]
    sections = sorted({section for band in run for section in band.sections})
    hours = f"{first.hours.start}-{last.hours.end}" if first.hours and last.hours else ""
    placed = CoursePhrase(sections=first.part + ",".join(map(str, sections)), hours=hours)
    if not any(map(str.isalnum, text)):
        return
    for title, meeting in courses_in(text):
        if not (meeting.weeks or sections or hours):
            continue  # "午休", or a remark under the grid
        if not (meeting.sections or meeting.hours):
            meeting = meeting.completed(placed)
        elif not (meeting.hours or sections):
            meeting = replace(meeting, hours=hours)
        where = sheet.where(row, title)
        try:
            into.add(meeting.completed(given).course(where, title))
        except BadInput as refusal:
            if (skipped := Skipped(where, refusal.message)) not in into.skipped[-20:]:
                into.skipped.append(skipped)


def courses_in(text: str) -> list[tuple[str, CoursePhrase]]:
    """The names and times in one cell. Each course is found by its weeks, which follow its name.

    With no weeks anywhere, the cell is one course that lacks them.
    """
    lines = [_RULE.sub("", line).strip() for line in _RULE.sub("\n\n", text).split("\n")]
    anchors = [n for n, line in enumerate(lines) if words.WEEKS.search(words.plain(line))]
    if not anchors:
        lines = [_with_weeks_marked(line) for line in lines]
        anchors = [n for n, line in enumerate(lines) if words.WEEKS.search(words.plain(line))]
    if not anchors:
        places = (each for each in lines[1:] if _PLACE.search(each) and not _NOT_PLACE.search(each))
        return [(lines[0], CoursePhrase(place=next(places, "")))]
    lead = sum(map(bool, lines[: anchors[0]]))
    tops = [0, *(_top(lines, anchors[n - 1], anchors[n], lead) for n in range(1, len(anchors)))]
    found, title = [], ""
    for top, anchor, end in zip(tops, anchors, [*tops[1:], len(lines)], strict=True):
        own = [line for line in lines[top:end] if line]
        title = _title(own[0]) or title
        found += [(title, each) for each in _meetings(lines[anchor], own)]
    return found


def _with_weeks_marked(line: str) -> str:
    """ "(1-8 10,教二 301)" and a bare "1-16" are weeks too, but not the "(2)" of "英语(2)"."""
    plain = words.plain(line)
    for found in (*_BRACKETED_WEEKS.finditer(plain), *_BARE_WEEKS.finditer(plain)):
        is_alone = found.re is _BRACKETED_WEEKS and found[0] == plain
        if is_alone or re.search(r"[-~,、单双]", found["weeks"]):
            weeks = re.sub("[ ,、]+", ",", found["weeks"])
            has_place = found.groupdict().get("place")
            rest = f"地点:{line[slice(*found.span('place'))]}" if has_place else line[found.end() :]
            return f"{line[: found.start()]} {weeks}周 {rest}".strip()
    return line


def _top(lines: list[str], above: int, anchor: int, lead: int) -> int:
    """Where a further course begins: after a gap, or as far above its weeks as the first did."""
    between = [n for n in range(above + 1, anchor) if lines[n]]
    after_gap = [n for n in between if not lines[n - 1] and not _DETAIL.fullmatch(lines[n])]
    if after_gap:
        return after_gap[-1]
    near = between[-lead:] if lead else []
    return next((n for n in near if not _DETAIL.fullmatch(lines[n])), anchor)


def _title(line: str) -> str:
    marks = [mark for mark in words.marks(line) if mark.kind != "weekday" or not mark.start]
    name = re.split(r"◇|/(?=\S*[:：])| \[", line[: marks[0].start] if marks else line)[0]
    if code := _CODE.search(words.plain(name)):
        name = name[: code.start()] or name[code.end() :] or name
    return re.sub(r"^课程(名称)?[:：]|[\s,，;；/|@\[(（{★☆●○◆]+$", "", name).strip()


def _meetings(line: str, own: list[str]) -> list[CoursePhrase]:
    """What the line with the weeks leaves unsaid may stand on the course's other lines."""
    others = [each for each in own[1:] if each != line]
    said = words.meetings(line)
    around = CoursePhrase()
    for other in others:
        around = around.completed(next(iter(words.meetings(other)), CoursePhrase()))
    labelled = _PLACE_LABEL.search("/".join([line, *others]))
    at = own.index(line)
    nearby = [*own[at + 1 :], *reversed(own[1:at])]
    places = [each for each in nearby if _PLACE.search(each) and not _NOT_PLACE.search(each)]
    found = []
    for each in said:
        pieces = [words.trimmed(piece) for piece in re.split(r"[/◇]|\]\[", each.place)]
        beside = next(filter(_PLACE.search, pieces), "")
        place = labelled[1].strip() if labelled else beside or words.trimmed("".join(places[:1]))
        found.append(replace(each.completed(around), place=place, weekday=""))
    return found
