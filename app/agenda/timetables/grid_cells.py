"""The courses in one cell of a grid. Each is found by its weeks; its name comes before them."""

import re
from dataclasses import replace

from app.agenda.timetables import phrases, words
from app.agenda.timetables.phrases import Meeting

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


def read(text: str) -> list[tuple[str, Meeting]]:
    """Names and meetings. With no weeks anywhere, the cell is one course that lacks them."""
    lines = [_RULE.sub("", line).strip() for line in _RULE.sub("\n\n", text).split("\n")]
    anchors = [n for n, line in enumerate(lines) if words.WEEKS.search(words.plain(line))]
    if not anchors:
        lines = [_with_weeks_marked(line) for line in lines]
        anchors = [n for n, line in enumerate(lines) if words.WEEKS.search(words.plain(line))]
    if not anchors:
        places = (each for each in lines[1:] if _PLACE.search(each) and not _NOT_PLACE.search(each))
        return [(lines[0], Meeting(place=next(places, "")))]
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
    marks = [mark for mark in phrases.marks(line) if mark.kind != "weekday" or not mark.start]
    name = re.split(r"◇|/(?=\S*[:：])| \[", line[: marks[0].start] if marks else line)[0]
    if code := _CODE.search(words.plain(name)):
        name = name[: code.start()] or name[code.end() :] or name
    return re.sub(r"^课程(名称)?[:：]|[\s,，;；/|@\[(（{★☆●○◆]+$", "", name).strip()


def _meetings(line: str, own: list[str]) -> list[Meeting]:
    """What the line with the weeks leaves unsaid may stand on the course's other lines."""
    others = [each for each in own[1:] if each != line]
    said = phrases.meetings(line)
    around = Meeting()
    for other in others:
        around = around.completed(next(iter(phrases.meetings(other)), Meeting()))
    labelled = _PLACE_LABEL.search("/".join([line, *others]))
    at = own.index(line)
    nearby = [*own[at + 1 :], *reversed(own[1:at])]
    places = [each for each in nearby if _PLACE.search(each) and not _NOT_PLACE.search(each)]
    found = []
    for each in said:
        pieces = [phrases.trimmed(piece) for piece in re.split(r"[/◇]|\]\[", each.place)]
        beside = next(filter(_PLACE.search, pieces), "")
        place = labelled[1].strip() if labelled else beside or phrases.trimmed("".join(places[:1]))
        found.append(replace(each.completed(around), place=place, weekday=""))
    return found
