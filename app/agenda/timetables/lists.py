"""Timetables with a course in each row."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from app.agenda.timetables import words
from app.agenda.timetables.cells import TERM_WEEKS, Course, Timetable, Worksheet
from app.agenda.timetables.words import CoursePhrase
from app.core.errors import BadInput
from app.core.i18n import _
from app.core.text import Skipped

HEADINGS = {
    "title": "课程名称?|课程|科目(名称)?|课名|名称|教学班名称|(course|class|subject)(name|title)?"
    "|title|name",
    "weekday": "(上课)?星期几?|周几|(week)?day|dayofweek",
    "sections": "节次范围|起止节次?|(上课)?节[次数]?|小节|课节|(section|period)s?",
    "first_section": "(开始|起始)小?节[次数]?|(start|first|from)(section|period|node)",
    "last_section": "(结束|终止|截止)小?节[次数]?|(end|last|to)(section|period|node)",
    "section_count": "(持续|连上|连续)节[次数]",
    "part": "时段|午别|上下午",
    "weeks": "(上课|起止|教学|开课)?周[次数]?|周次范围|(teaching)?weeks?",
    "first_week": "(开始|起始)周[次数]?|(start|first|from)week",
    "last_week": "(结束|终止|截止)周[次数]?|(end|last|to)week",
    "parity": "单双周?|周类型|oddeven|parity|weektype",
    "start": "(开始|起始)时间|start(time)?|from",
    "end": "(结束|下课|终止)时间|end(time)?|to",
    "when": "(上课)?时间(地点|安排|段)?|上课信息|上课安排|排课信息|times?|schedule",
    "place": "(上课|教学)?(地点|教室|场地)(名称)?|(class)?room|location|place|venue",
    "day": "(排课|上课|考试)?日期|(class)?date",
    "first_day": "(开课|首次上课|开始)日期|startdate",
}
WAKEUP = {"title": 0, "weekday": 1, "first_section": 2, "last_section": 3, "place": 5, "weeks": 6}
_PARITIES = {
    "": "|0|-|无|否|全部?周?|每周|单双周?|all|every|both|weekly",
    "单": "1|单周?|odd",
    "双": "2|双周?|even",
}

Row = dict[str, str]


def read_headed(sheet: Worksheet, into: Timetable) -> bool:
    """Whether the sheet has a row of headings that names a course and its time."""
    texts = [[cell.text for cell in row] for row in sheet.rows]
    for top, headings in enumerate(texts[:50]):
        sheet.check_time_limit()
        columns = _columns(headings)
        if "first_day" in columns and not columns.keys() & {"weekday", "when", "day"}:
            columns["day"] = columns.pop("first_day")
        if "title" in columns and columns.keys() & {"weekday", "when", "day"}:
            width = max(n for n, text in enumerate(headings) if text) + 1
            body = ((n, row) for n, row in enumerate(texts) if n > top and row != headings)
            rows = {n: _row(row, columns, width) for n, row in body if any(row)}
            _settle_days(sheet, list(rows.values()))
            if _names_no_weeks(sheet, headings, columns, list(rows.values())):
                into.assumed_weeks = TERM_WEEKS
                for row in rows.values():
                    parity = re.search("[单双](?=周)", row["when"])
                    row["weeks"] = f"1-{TERM_WEEKS}{parity[0] if parity else ''}"
            _read(sheet, iter(rows.items()), into)
            return True
    return False


def read_bare(sheet: Worksheet, into: Timetable) -> bool:
    """Without headings: WakeUp's columns, or a column that says when in words."""
    texts = [[cell.text for cell in row] for row in sheet.rows]
    filled = [(n, row) for n, row in enumerate(texts) if any(row)]
    if any(re.fullmatch(r"[1-7] \d\d? \d\d?", " ".join(row[1:4])) for row in texts if row[6:]):
        _read(sheet, ((n, _row(row, WAKEUP, 7)) for n, row in filled), into)
        return True
    timed = (
        (row, n) for row in texts[:50] for n, text in enumerate(row) if _says_when(sheet, text)
    )
    sample, when = next(timed, ([], 0))
    title = next((n for n, text in enumerate(sample) if n != when and _is_name(text)), None)
    if title is None:
        return False
    columns = {"title": title, "when": when}
    if dated := [n for n, text in enumerate(sample) if words.find_day(text)]:
        columns["first_day"] = dated[0]
    body = [(n, row) for n, row in filled if row[when] or len(set(row) - {""}) > 1]
    _read(sheet, ((n, _row(row, columns, len(row))) for n, row in body), into)
    return True


def _columns(headings: list[str]) -> dict[str, int]:
    names = [re.sub(r"\(.*\)|[\W_]", "", words.plain(text[:60]).lower()) for text in headings]
    columns: dict[str, int] = {}
    for kind, pattern in HEADINGS.items():
        # The earlier spelling wins, so that "课程名称" is taken before "名称".
        for spelling in re.split(r"\|(?![^(]*\))", pattern):
            for n, name in enumerate(names):
                if re.fullmatch(spelling, name):
                    columns.setdefault(kind, n)
    return columns


def _row(texts: list[str], columns: dict[str, int], width: int) -> Row:
    row = dict.fromkeys(HEADINGS, "") | {kind: texts[n] for kind, n in columns.items()}
    beyond = [text for text in texts[width:] if text]
    if columns.get("weeks") == width - 1:
        # "2,5,8" typed without quotation marks runs on into further cells.
        row["weeks"] = ",".join([row["weeks"], *(each for each in beyond if each[0].isdigit())])
    return row | {"weeks": row["weeks"].rstrip(","), "any": next(filter(None, texts))}


def _names_no_weeks(
    sheet: Worksheet, headings: list[str], columns: dict[str, int], rows: list[Row]
) -> bool:
    """Whether the list certainly gives no weeks. An unknown column that might hold them counts."""
    others = (text for n, text in enumerate(headings) if n not in columns.values())
    if columns.keys() & {"weeks", "first_week", "last_week", "day", "first_day"} or any(
        re.search("周(?!学时|课时)|week|日期|date", text, re.IGNORECASE) for text in others
    ):
        return False
    for row in rows:
        sheet.check_time_limit()
        if row["day"] or words.WEEKS.search(words.plain(row["when"])):
            return False
    return True


def _settle_days(sheet: Worksheet, rows: list[Row]) -> None:
    """Write each date with the year first. 3/5/2029 is settled by its weekday or by the others."""
    cells = []
    for row in rows:
        sheet.check_time_limit()
        if not row["day"] and words.possible_days(row["weekday"]):
            row["day"], row["weekday"] = row["weekday"], ""
        for name in ("day", "first_day"):
            days, named = words.possible_days(row[name]), None
            with suppress(BadInput):
                named = words.read_weekday(
                    row["weekday"] or "".join(words.WEEKDAY.findall(row[name]))
                )
            fitting = {order: day for order, day in days.items() if day.weekday() == named}
            cells.append((row, name, fitting or days))
    proven = {order for _row, _name, days in cells if len(days) == 1 for order in days}
    for row, name, days in cells:
        meant = {day for order, day in days.items() if order in proven} or set(days.values())
        if len(meant) == 1:
            row[name] = meant.pop().isoformat()


def _read(sheet: Worksheet, rows: Iterator[tuple[int, Row]], into: Timetable) -> None:
    title = ""
    for index, row in rows:
        sheet.check_time_limit()
        # A row that begins with its time is one more meeting of the course above.
        title = " ".join(row["title"].split()) or (title if row["any"] == row["when"] else "")
        where = sheet.where(index, title or row["any"])
        try:
            courses = [each.course(where, title) for each in _meetings(row)]
        except BadInput as refusal:
            into.skipped.append(Skipped(where, refusal.message))
            continue
        for course in courses:
            into.add(course)
        into.mondays |= _first_mondays(courses, words.find_day(row["first_day"] or row["day"]))


def _meetings(row: Row) -> list[CoursePhrase]:
    if row["end"] and not row["start"]:
        row = row | {"start": row["when"], "when": ""}
    if row["start"].isdecimal() and row["end"].isdecimal():
        row = row | {"first_section": row["start"], "last_section": row["end"], "start": ""}
    sections, part = _sections(row), words.PART_OF_DAY.search(row["part"] or row["when"])
    if not row["when"] and words.HOURS.search(words.plain(row["part"])):
        row = row | {"when": row["part"]}
    columns = CoursePhrase(
        weekday=row["weekday"],
        weeks=_weeks(row),
        sections=f"{part[0]}{sections}" if part and sections else sections,
        hours=f"{words.clock(row['start'])}-{words.clock(row['end'])}" if row["start"] else "",
        place=" ".join(row["place"].split()),
        day=row["day"],
    )
    said = words.meetings(row["when"]) or [CoursePhrase()]
    places = re.split(r"[;；\n]", row["place"])
    if len(places) == len(said):
        said = [replace(m, place=p.strip() or m.place) for m, p in zip(said, places, strict=True)]
    return [each.completed(columns) for each in said]


def _sections(row: Row) -> str:
    first, last = (row[name].removesuffix(".0") for name in ("first_section", "last_section"))
    count = row["section_count"] or row["sections"]
    if first and not last and count:
        if not re.fullmatch(r"\d\d? \d\d?", f"{first} {count}"):
            return row["sections"] or f"{first}+{count}"
        last = str(int(first) + int(count) - 1)
    return f"{first}-{last}" if first or last else row["sections"]


def _weeks(row: Row) -> str:
    first, last = (row[name].removesuffix(".0") for name in ("first_week", "last_week"))
    weeks = row["weeks"] if not (first and last) else f"{first}-{last}"
    said = words.plain(row["parity"]).lower().removesuffix(".0")
    parity = next((key for key, each in _PARITIES.items() if re.fullmatch(each, said)), said)
    if weeks and parity:
        if parity not in _PARITIES:
            raise BadInput(_("“%(text)s” is not odd, even or all weeks.", text=said[:40]))
        return f"{','.join(map(str, words.read_weeks(weeks)))} {parity}"
    return weeks


def _first_mondays(courses: list[Course], day: date | None) -> set[date]:
    """A course's first date and first week give away when the term began."""
    weeks = [week for course in courses for week in course.weeks]
    if not (day and weeks) or day.weekday() not in (course.weekday for course in courses):
        return set()
    return {day - timedelta(days=day.weekday(), weeks=min(weeks) - 1)}


def _says_when(sheet: Worksheet, text: str) -> bool:
    sheet.check_time_limit()
    kinds = {mark.kind for mark in words.marks(text)}
    return {"weekday", "weeks"} <= kinds and bool(kinds & {"sections", "hours"})


def _is_name(text: str) -> bool:
    """Not a number, a course code or a term."""
    return bool(text) and not re.fullmatch(
        r"[A-Za-z]{0,6}[\W\d]+(E\+\d+|[\w.-])?|.*学[年期].*", text
    )
