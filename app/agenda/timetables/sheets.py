"""The tables in a file, whatever it is called: CSV, a workbook or a web page."""

import csv
import re
from collections import Counter
from contextlib import suppress
from datetime import time
from io import BytesIO, StringIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from app.agenda.timetables import html_tables
from app.agenda.timetables.cells import Cell, Sheet, check_size
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text_files import ZIP, decode, unzip

SEPARATORS = ",\t;|，"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f]")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')


def read(data: bytes) -> list[Sheet]:
    if data.startswith((ZIP, _OLD_EXCEL)):
        return _workbook(data)
    text = decode(data).replace("\0", "")
    if _is_binary(text):
        return []
    if text.lstrip().startswith("<") or re.search(r"<table[\s>]", text, re.IGNORECASE):
        return html_tables.read(text)
    return [_separated(text)]


def _is_binary(text: str) -> bool:
    """A tenth of a picture's bytes are control characters, and text has a stray one at most."""
    sample = text[:4096]
    return len(_CONTROL.findall(sample)) > len(sample) / 50 + 1


def _separated(text: str) -> Sheet:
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
    return Sheet.of([[Cell.of(each) for each in row] for row in best], keeps_merges=False)


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _workbook(data: bytes) -> list[Sheet]:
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
                sheets.append(Sheet.of(_cells(sheet), name if len(book.sheet_names) > 1 else ""))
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
