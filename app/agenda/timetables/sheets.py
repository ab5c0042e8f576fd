"""The tables in a file, whatever it is called: CSV, a workbook or a web page."""

import csv
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import time
from html.parser import HTMLParser
from io import BytesIO, StringIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from app.agenda.timetables.cells import Cell, Worksheet, check_size
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text import ZIP, decode, unzip

_LINES = {"p", "div", "li", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "td"}
_UNSEEN = {"script", "style", "select"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_VOID = {"br", "hr", "input", "img", "meta", "link", "col"}
_SOFT_BREAK = "\r"

SEPARATORS = ",\t;|，"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f]")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')


def read(data: bytes) -> list[Worksheet]:
    if data.startswith((ZIP, _OLD_EXCEL)):
        return _workbook(data)
    text = decode(data).replace("\0", "")
    if _is_binary(text):
        return []
    if text.lstrip().startswith("<") or re.search(r"<table[\s>]", text, re.IGNORECASE):
        return _html_tables(text)
    return [_separated(text)]


def _is_binary(text: str) -> bool:
    """A tenth of a picture's bytes are control characters, and text has a stray one at most."""
    sample = text[:4096]
    return len(_CONTROL.findall(sample)) > len(sample) / 50 + 1


def _separated(text: str) -> Worksheet:
    """By the separator that gives the most rows of one width."""
    check_size(text.count("\n"), max(map(text.count, SEPARATORS)))
    tables, broken = [], {}
    for separator in SEPARATORS:
        rows: list[list[str]] = []
        try:
            lines = StringIO(re.sub(r'" +(?=[,;\t\n])', '"', text))
            rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            broken[separator] = len(rows) + 1
        else:
            tables.append(rows)
    best = max(tables, key=_regularity, default=[])
    if broken and '"' in text and _regularity(best) < (2, 0):
        row = broken.get(max(SEPARATORS, key=text.count))
        if row:
            message = _("Row %(row)d has a quotation mark that is not closed.", row=row)
            raise BadInput(message, reason="unreadable_table")
    return Worksheet.of([[Cell.of(each) for each in row] for row in best], keeps_merges=False)


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _workbook(data: bytes) -> list[Worksheet]:
    try:
        if data.startswith(ZIP):
            _check_archive(data)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets, cells = [], 0
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            if sheet.end:
                cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
                check_size(sheet.end[0], cells)
                sheets.append(
                    Worksheet.of(_cells(sheet), name if len(book.sheet_names) > 1 else "")
                )
    except (CalamineError, BadInput, RuntimeError, EOFError):
        message = _(
            "This file cannot be opened as a workbook. Unpack it if it is an archive, "
            "or save it again as .xlsx or CSV without a password."
        )
        raise BadInput(message, reason="not_a_calendar") from None
    return sheets


def _check_archive(data: bytes) -> None:
    for _name, content in unzip(data):
        # The reader allocates the whole rectangle, so one far cell could take gigabytes.
        rows = columns = 0
        for count, cell in enumerate(_FILLED_CELL.finditer(content)):
            column = sum((c - ord("@")) * 26**n for n, c in enumerate(reversed(cell[1])))
            rows, columns = max(rows, int(cell[2])), max(columns, column)
            check_size(rows, max(count, rows * columns))


def _cells(sheet: CalamineSheet) -> list[list[Cell]]:
    rows = [[Cell.of(_text(each)) for each in row] for row in sheet.to_python(False)]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        with suppress(IndexError):
            merged = rows[top][left]
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [merged] * len(row[left : right + 1])
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return f"{value:%H:%M}" if isinstance(value, time) else str(value)


@dataclass
class _HtmlCell:
    rows: int
    columns: int
    parts: list[str] = field(default_factory=list)

    def cell(self) -> Cell:
        # The edges of any number of blocks make one line break, and each <br> makes its own.
        return Cell.of(re.sub(r"\r[\r ]*", "\n", "".join(self.parts)))


_Table = list[list[_HtmlCell]]


def _html_tables(text: str) -> list[Worksheet]:
    """With spans filled in. Schools' pages often leave tags unclosed."""
    check_size(0, text.count("<"))
    parser = _Parser()
    parser.feed(text)
    parser.close()
    sheets, cells = [], 0
    for table in parser.tables:
        cells += sum(each.rows * each.columns for row in table for each in row)
        check_size(len(table), cells)
        sheets.append(_laid_out(table))
    return sheets


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []
        self._unseen: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "table":
            self.tables.append([])
            self._open.append(self.tables[-1])
        elif tag in ("tr", "td", "th") and self._open:
            self._unseen.clear()
            table = self._open[-1]
            if tag == "tr" or not table:
                table.append([])
            if tag != "tr":
                table[-1].append(_HtmlCell(_span(given, "rowspan"), _span(given, "colspan")))
        elif self._unseen:
            self._unseen += [tag] if tag == self._unseen[0] else []
        elif tag in _UNSEEN or (tag not in _VOID and _HIDDEN.search(given.get("style", ""))):
            self._unseen = [tag]
        elif tag in ("br", "hr"):
            self._write("\n" if tag == "br" else "\n\n")
        elif tag in _LINES:
            self._write(_SOFT_BREAK)

    def handle_endtag(self, tag: str) -> None:
        if tag == "table" and self._open:
            self._open.pop()
        elif tag in self._unseen:
            self._unseen.pop()
        elif tag in _LINES:
            self._write(_SOFT_BREAK)

    def handle_data(self, data: str) -> None:
        self._write(re.sub(r"\s+", " ", data))

    def _write(self, text: str) -> None:
        """A table inside a cell is that cell's text too."""
        for table in [] if self._unseen else self._open[-2:]:
            if table and table[-1]:
                table[-1][-1].parts.append(text)


def _span(attributes: dict[str, str], name: str) -> int:
    digits = re.match(r"\s*(\d{1,3})", attributes.get(name, ""))
    return max(int(digits[1]), 1) if digits else 1


def _laid_out(table: _Table) -> Worksheet:
    rows: list[dict[int, Cell]] = [{} for _row in table]
    for top, row in enumerate(table):
        left = 0
        for written in row:
            while left in rows[top]:
                left += 1
            covered = dict.fromkeys(range(left, left + written.columns), written.cell())
            for below in rows[top : top + written.rows]:
                below.update(covered)
    return Worksheet.of(
        [[row.get(n, Cell()) for n in range(max(row, default=0) + 1)] for row in rows]
    )
