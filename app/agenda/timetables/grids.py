"""Timetables with the weekdays along one edge and the sections along the other."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from app.agenda.day import Hours
from app.agenda.timetables import grid_cells, words
from app.agenda.timetables.cells import TERM_WEEKS, Cell, Sheet, Timetable
from app.agenda.timetables.phrases import Meeting
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text_files import Skipped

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


def read(sheet: Sheet, into: Timetable, *, turned: bool = False) -> bool:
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
            sheet.keep_time()
            row = column if turned else run[0].top
            _read_run(sheet, row, run, column, Meeting(str(weekday + 1), weeks), into)
            if not sheet.keeps_merges and len(run) == 1:
                into.skipped += _maybe_longer(sheet, row, run[0], below.get(run[0].top), column)
    return True


def _names_weeks(sheet: Sheet, bands: list[_Band], days: dict[int, int]) -> bool:
    """Or may name them, in a way that is not understood, or be the grid of just one week."""
    for text in {cell.text for row in sheet.rows for cell in row}:
        sheet.keep_time()
        if re.search(r"\d ?周|[单双]周|第.{1,3}周|weeks? ?\d|\d月\d", text, re.IGNORECASE):
            return True
    for text in {band.text(column) for band in bands for column in days}:
        sheet.keep_time()
        if any(meeting.weeks for _title, meeting in grid_cells.read(text)):
            return True
    return False


def _maybe_longer(
    sheet: Sheet, row: int, band: _Band, below: _Band | None, column: int
) -> list[Skipped]:
    """CSV keeps a merged cell's text in its first row, and leaves the others empty."""
    if len(band.sections) != 1 or not (below and below.sections) or below.cells(column):
        return []
    reason = _(
        "It is shown in section %(section)d only, since CSV does not keep merged cells. "
        "If it is longer, import the Excel file or the web page.",
        section=band.sections[0],
    )
    return [
        Skipped(sheet.where(row, title), reason)
        for title, meeting in grid_cells.read(band.text(column))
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
        hours = words.hours(found[0]) if (found := words.HOURS.search(label)) else None
    with suppress(BadInput):
        rest = re.sub(r"\d\d?:\d\d", "", words.HOURS.sub("", label))
        sections = words.sections(_DOUBLE_SECTION.sub("", rest).strip())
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
    sheet: Sheet, row: int, run: list[_Band], column: int, given: Meeting, into: Timetable
) -> None:
    text, first, last = run[0].text(column), run[0], run[-1]
    sections = sorted({section for band in run for section in band.sections})
    hours = f"{first.hours.start}-{last.hours.end}" if first.hours and last.hours else ""
    placed = Meeting(sections=first.part + ",".join(map(str, sections)), hours=hours)
    if not any(map(str.isalnum, text)):
        return
    for title, meeting in grid_cells.read(text):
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
