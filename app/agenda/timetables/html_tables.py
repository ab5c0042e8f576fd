"""The tables of a web page, with spans filled in. Schools' pages often leave tags unclosed."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from app.agenda.timetables.cells import Cell, Sheet, check_size

_LINES = {"p", "div", "li", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "td"}
_UNSEEN = {"script", "style", "select"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_VOID = {"br", "hr", "input", "img", "meta", "link", "col"}
_SOFT_BREAK = "\r"


@dataclass
class _Written:
    rows: int
    columns: int
    parts: list[str] = field(default_factory=list)

    def cell(self) -> Cell:
        # The edges of any number of blocks make one line break, and each <br> makes its own.
        return Cell.of(re.sub(r"\r[\r ]*", "\n", "".join(self.parts)))


_Table = list[list[_Written]]


def read(text: str) -> list[Sheet]:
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
                table[-1].append(_Written(_span(given, "rowspan"), _span(given, "colspan")))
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


def _laid_out(table: _Table) -> Sheet:
    rows: list[dict[int, Cell]] = [{} for _row in table]
    for top, row in enumerate(table):
        left = 0
        for written in row:
            while left in rows[top]:
                left += 1
            covered = dict.fromkeys(range(left, left + written.columns), written.cell())
            for below in rows[top : top + written.rows]:
                below.update(covered)
    return Sheet.of([[row.get(n, Cell()) for n in range(max(row, default=0) + 1)] for row in rows])
