"""A table, and the courses that are read from it."""

import re
from dataclasses import dataclass, field
from datetime import date, time
from time import thread_time

from app.agenda.day import Hours
from app.core.errors import TooLarge
from app.core.i18n import _
from app.core.text import Skipped

MAX_ROWS = 5000
MAX_CELLS = 200_000
MAX_CELL_TEXT = 5000
MAX_COURSES = 2000
MAX_CPU_SECONDS = 5.0
TERM_WEEKS = 18
"""How long classes run in a timetable that names no weeks."""


def check_size(rows: int, cells: int) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise TooLarge(_("A timetable can have at most 5,000 rows and 200,000 cells."))


@dataclass(frozen=True, eq=False)
class Cell:
    """A merged cell is the same object in every place that it covers."""

    text: str = ""

    @classmethod
    def of(cls, text: str) -> "Cell":
        text = re.sub("[\u200b\u200e\u200f\u2060]", "", text[:MAX_CELL_TEXT])
        text = re.sub(r'^="(.*)"$|^\'(?=\d)', r"\1", text)  # A spreadsheet's ways to keep text.
        return cls("\n".join(" ".join(line.split()) for line in text.splitlines()).strip())


@dataclass(frozen=True)
class Worksheet:
    rows: list[list[Cell]]
    name: str
    keeps_merges: bool = True
    deadline: float = field(default_factory=lambda: thread_time() + MAX_CPU_SECONDS)

    @classmethod
    def of(
        cls, rows: list[list[Cell]], name: str = "", *, keeps_merges: bool = True
    ) -> "Worksheet":
        """With rows of one width."""
        width = max(map(len, rows), default=0)
        check_size(len(rows), len(rows) * width)
        return cls([row + [Cell()] * (width - len(row)) for row in rows], name, keeps_merges)

    def check_time_limit(self) -> None:
        if thread_time() > self.deadline:
            raise TooLarge(_("The timetable takes too long to read. Export only your own."))

    def where(self, index: int, text: str = "") -> str:
        if text := text.partition("\n")[0][:60]:
            row = _("Row %(row)d, “%(title)s”", row=index + 1, title=text)
        else:
            row = _("Row %(row)d", row=index + 1)
        return f"{self.name}: {row}" if self.name else row


@dataclass(frozen=True)
class Course:
    """One meeting in the week. It has `weeks` or a `day`, and `sections` or `hours`."""

    where: str
    title: str
    place: str
    weekday: int
    weeks: tuple[int, ...]
    sections: tuple[int, ...]
    hours: Hours | None = None
    day: date | None = None
    counts_from: time | None = None
    """For "下午1-2节": section 1 is the first that begins at this time or later."""


@dataclass
class Timetable:
    courses: list[Course] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    starts: dict[int, time] = field(default_factory=dict)
    ends: dict[int, time] = field(default_factory=dict)
    """With `starts`, the bells that the file states, by section."""
    mondays: set[date] = field(default_factory=set)
    """Of the term's first week, by each date in the file that tells."""
    assumed_weeks: int = 0
    """The length of term that was taken for classes that name no weeks."""

    @property
    def term_start(self) -> date | None:
        return min(self.mondays) if len(self.mondays) == 1 else None

    def add(self, course: Course) -> None:
        if len(self.courses) >= MAX_COURSES:
            raise TooLarge(_("A timetable can have at most 2,000 classes. Export only your own."))
        self.courses.append(course)
