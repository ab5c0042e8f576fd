"""When and where a course meets, from words such as "2-17周 星期一[11-13节]主M402"."""

import re
from dataclasses import dataclass, fields, replace

from app.agenda.timetables import words
from app.agenda.timetables.cells import Course
from app.core.errors import BadInput
from app.core.i18n import _

_PATTERNS = {
    "hours": words.HOURS,
    "weeks": words.WEEKS,
    "weekday": words.WEEKDAY,
    "sections": words.SECTIONS,
}
_NO_PLACE = {"无", "无地点", "待定", "未排地点", "未安排", "-", "null", "n/a"}


@dataclass(frozen=True)
class Mark:
    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class Meeting:
    """As written. What is not said is empty."""

    weekday: str = ""
    weeks: str = ""
    sections: str = ""
    hours: str = ""
    place: str = ""
    day: str = ""

    def completed(self, other: "Meeting") -> "Meeting":
        names = (each.name for each in fields(self))
        return Meeting(*(getattr(self, name) or getattr(other, name) for name in names))

    def course(self, where: str, title: str) -> Course:
        day = words.find_day(self.day)
        if not title:
            raise BadInput(_("It has no course name."))
        if not ((self.weekday or self.day) and (self.sections or self.hours)):
            raise BadInput(_("It does not say on which day and in which sections it meets."))
        if self.day and not (day or (self.weeks and self.weekday)):
            if words.possible_days(self.day):
                raise BadInput(
                    _(
                        "“%(text)s” could have the day or the month first. "
                        "Write it like 2026-03-02.",
                        text=self.day[:40],
                    )
                )
            raise BadInput(_("“%(text)s” is not a date such as 2026-03-02.", text=self.day[:40]))
        if not (self.weeks or day):
            raise BadInput(_("It does not say in which weeks it meets."))
        weekday = day.weekday() if day and not self.weekday else words.weekday(self.weekday)
        weeks = words.weeks(self.weeks) if self.weeks else ()
        if len(weeks) > 1:
            day = None
        if day and day.weekday() != weekday:
            raise BadInput(_("Its date does not fall on its weekday."))
        return Course(
            where,
            title,
            "" if self.place.lower() in _NO_PLACE else self.place,
            weekday,
            weeks,
            words.sections(self.sections) if self.sections else (),
            words.hours(self.hours) if self.hours else None,
            day,
            words.counts_from(self.sections) if self.sections else None,
        )


def marks(text: str) -> list[Mark]:
    rest, found = words.plain(text), []
    for kind, pattern in _PATTERNS.items():
        found += [Mark(kind, *each.span()) for each in pattern.finditer(rest)]
        rest = pattern.sub(lambda each: "\0" * len(each[0]), rest)
    return sorted(found, key=lambda mark: mark.start)


def meetings(text: str) -> list[Meeting]:
    """A new one begins where something is said again."""
    found = marks(text)
    groups: list[dict[str, str]] = []
    for mark, end in zip(found, [*(each.start for each in found[1:]), len(text)], strict=False):
        if not groups or mark.kind in groups[-1]:
            groups.append({})
        groups[-1][mark.kind] = words.plain(text[mark.start : mark.end])
        if place := trimmed(text[mark.end : end]):
            groups[-1].setdefault("place", place)
    # Weeks or a weekday that come first, or only once, hold for what does not name its own.
    for kind in ("weeks", "weekday"):
        said = [group[kind] for group in groups if kind in group]
        if said and (len(said) == 1 or kind in (each.kind for each in found[:2])):
            last = said[0]
            for group in groups:
                last = group.setdefault(kind, last)
    return [replace(Meeting(), **group) for group in groups]


def trimmed(text: str) -> str:
    """Without the separators and brackets that were left round it."""
    text = re.sub(r"^[\s,，;；、/|◇@:：\])）}】\[{]+|[\s,，;；、/|◇@\[(（{【\]}]+$", "", text)
    wrapped = re.fullmatch(r"[(（]([^()（）]*)[)）]?", text)
    return wrapped[1] if wrapped else text
