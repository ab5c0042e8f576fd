"""Timetables for a term that starts on Monday 2 March 2026."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from app.agenda.timetables import service as timetables
from tests.agenda.calendars import listed
from tests.agenda.test_importing import look, send
from tests.people import refusal

HEAD = "课程名称,星期,开始节数,结束节数,老师,地点,周数"
MATHS = "高数,1,1,2,王老师,A101,1-3单"
GRID = "节次,周一,周二,周三\n第1-2节,{},,"


def bring(person, *lines, term_start="2026-03-02"):
    data = "\n".join(lines).encode()
    return send(person, data, "课表.csv", term_start=term_start).json["data"]


def classes(person):
    return [f"{e['title']} {e['start'][8:16]}-{e['end'][11:16]}" for e in listed(person)]


def courses(data):
    timetable = timetables.read(data if isinstance(data, bytes) else data.encode())
    assert timetable.skipped == []
    return [(c.title, c.place, c.weekday, c.sections, c.weeks) for c in timetable.courses]


def workbook(cells, merged=""):
    rows = "".join(
        f'<row r="{re.sub("[A-Z]", "", at)}"><c r="{at}" t="inlineStr">'
        f"<is><t>{text}</t></is></c></row>"
        for at, text in cells.items()
    )
    merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
    parts = {
        "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.xml" Type="http://'
        'schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>'
        "</Relationships>",
        "xl/workbook.xml": '<workbook><sheets><sheet name="s" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Type="http://schemas.'
        'openxmlformats.org/officeDocument/2006/relationships/worksheet" '
        'Target="worksheets/s.xml"/></Relationships>',
        "xl/worksheets/s.xml": f"<worksheet><sheetData>{rows}</sheetData>{merges}</worksheet>",
    }
    return zipped(parts)


def zipped(parts):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        f"{HEAD}\n{MATHS}",
        MATHS,
        f"我的课表\n\n{HEAD}\n;;;\n{MATHS}\n".replace(",", ";").encode("gbk"),
        f"{HEAD}\r\n{MATHS}".replace(",", "\t").encode("utf-16"),
        f"{HEAD}\n高数,周一,1,2,王老师,A101,1,3",
        "教室,课程,周几,节次,起始周,结束周,单双周\nA101,高数,一,1月2日,1,4,单",
        "Course,Day,Periods,Weeks,Room\n高数,Mon,0102,1-3 odd,A101",
        "课程号,课程名,上课时间,上课地点\nM01,高数,星期一第1-2节{1-3周(单)},A101",
        "1.00231E+05,高数,必修,1-3单周 星期一[1-2节]A101",
        GRID.format('"高数\n王老师\n1,3(周)[01-02节]\nA101"'),
        GRID.format("高数 1-3周(单) A101"),
        GRID.format("高数 1-3(单) A101"),
        GRID.format('"高数 (M10023.01) (王老师)\n(1-3单  A101)"'),
        GRID.format("高数 (M10023.01) (1-3单 A101)"),
        GRID.format('"高数\n[1,3]\nA101"'),
        "星期,节次,课程,周次,节次范围,教室\n周一,上午一,高数,1-3单,1-2节,A101",
        GRID.format("高数/(1-2节)1-3周(单)/校区:东区/场地:A101/教师:王老师"),
        GRID.format('"高数\n必修\n周一第1,2节{第1-3周|单周}\n王老师\nA101"'),
        GRID.format("高数") + '\n,"1,3周",,\n,A101,,',
        ",第一二节,第三四节\n周一,高数 1-3单周 A101,\n周二,,\n周三,,",
        "<table><tr><th colspan=2><th>周一<th>周二<th>周三<tr><td rowspan=2>上午<td>1"
        "<td rowspan=2>高数(MA10023.01) (王老师)<br><br>(单1-3,A101)<tr><td>2</table>",
        workbook(
            {"B1": "周一", "C1": "周二", "D1": "周三", "A2": 1, "B2": "高数\n1,3周\nA101", "A3": 2},
            merged="B2:B3",
        ),
    ],
    ids=range(22),
)
def test_every_layout_gives_the_same_course(data):
    assert courses(data) == [("高数", "A101", 0, (1, 2), (1, 3))]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n-------\n"])
def test_a_cell_holds_several_courses(between):
    cell = f'"高数\n王老师\n1周\nA101{between}英语\n李老师\n2周\nB202"'
    assert courses(GRID.format(cell)) == [
        ("高数", "A101", 0, (1, 2), (1,)),
        ("英语", "B202", 0, (1, 2), (2,)),
    ]


def test_a_row_holds_several_meetings_and_goes_on_below():
    text = "课程,时间地点\n高数,1-2周 周一1-2节 A101; 周三3-4节 B202\n,5周 周五5节 C303"
    assert courses(text) == [
        ("高数", "A101", 0, (1, 2), (1, 2)),
        ("高数", "B202", 2, (3, 4), (1, 2)),
        ("高数", "C303", 4, (5,), (5,)),
    ]


def test_importing_again_updates_and_never_duplicates(owner, each_database):
    assert bring(owner, HEAD, MATHS, "英语,2,3,4,,,1")["added"] == 2
    assert classes(owner) == ["高数 02T08:00-09:40", "英语 03T10:15-11:55", "高数 16T08:00-09:40"]
    assert bring(owner, HEAD, MATHS, term_start="")["removed"] == 1
    assert bring(owner, HEAD, MATHS, term_start="2026-03-11")["updated"] == 1
    assert classes(owner) == ["高数 09T08:00-09:40", "高数 23T08:00-09:40"]


def test_the_term_start_is_asked_for_unless_the_file_tells(owner):
    assert refusal(send(owner, MATHS.encode())) == (400, "term_start_needed")
    bring(owner, "课程,周次,星期,节次,日期", "高数,2,3,1-2,2026-03-11", term_start="")
    assert classes(owner) == ["高数 11T08:00-09:40"]
    assert owner.api.data("GET", "/profile")["term_start"] == "2026-03-02"


def test_times_in_the_file_come_before_the_bells(owner):
    bring(owner, "课程,星期,开始时间,结束时间,周次", "高数,1,8:30,10:05,1")
    bring(owner, "节次,周一,周二,周三", "13 20:10-20:50,,英语 1周,")
    assert classes(owner) == ["高数 02T08:30-10:05", "英语 03T20:10-20:50"]


def test_what_cannot_be_read_or_placed_is_named(owner):
    rows = ["甲,8,1,2,,,1", "乙,1,4,3,,,1", "丙,1,1,2,,,待定", "丁,1,13,14,,,1", "戊,2,11,13,,,1"]
    skipped = bring(owner, HEAD, *rows)["skipped"]
    assert [(each["where"], each["reason"][:24]) for each in skipped] == [
        ("Row 2, “甲”", "“8” is not a weekday suc"),
        ("Row 3, “乙”", "“4-3” is not a range of "),
        ("Row 4, “丙”", "“待定” is not a list of we"),
        ("Row 5, “丁”", "It starts in section 13,"),
        ("Row 6, “戊”", "It runs to section 13, b"),
    ]
    assert classes(owner) == ["戊 03T20:50-22:30"]


def test_files_that_are_too_big_broken_or_something_else_are_refused(owner):
    for data, expected in [
        (zipped({"a": " " * 51 * 1024 * 1024}), (413, "too_large")),
        (workbook({"A1": "x", "XFD1048576": "x"}), (413, "too_large")),
        (b"a,b\n" * 6000, (413, "too_large")),
        (workbook({"A1": "x"})[:200], (400, "not_a_calendar")),
        (b"\xd0\xcf\x11\xe0 no more", (400, "not_a_calendar")),
        (b'\x89PNG\r\n\x1a\n,"' + bytes(range(256)), (400, "not_a_calendar")),
        (b"name,age\nAda,36", (400, "not_a_calendar")),
        (f'{HEAD}\n"{MATHS}\n{MATHS}'.encode(), (400, "unreadable_table")),
    ]:
        assert refusal(send(owner, data, term_start="2026-03-02")) == expected


def test_the_page_asks_for_the_term_and_shows_a_week_before_saving(owner):
    url, _form, asked = look(owner, MATHS.encode(), "课表.csv")
    assert "Give the first day of term" in asked
    form = {"term_start": "2026-03-02"}
    shown = owner.pages.post(url, data=form | {"week": "2026-03-16"}).text
    assert all(words in shown for words in ("Week 3", "08:00–09:40", "高数"))
    assert classes(owner) == []
    owner.pages.post(url, data=form | {"save": "true"})
    assert classes(owner) == ["高数 02T08:00-09:40", "高数 16T08:00-09:40"]


def test_a_class_that_may_have_lost_its_merged_cell_is_named(owner):
    grid = "节次,周一,周二,周三", "1,高数 1周,英语 1周,体育 1周 1-2节", "2,,英语 1周,", "3,,,"
    [note] = bring(owner, *grid)["skipped"]
    assert "高数" in note["where"]
    assert "section 1 only" in note["reason"]
    assert classes(owner)[:2] == ["高数 02T08:00-08:45", "英语 03T08:00-09:40"]


@pytest.mark.parametrize(
    ("text", "weeks"),
    [
        ("课程,星期,节次,教室\n高数,周一,1-2,A101", range(1, 19)),
        ("课程,星期,节次,教室,单双周\n高数,周一,1-2,A101,双", range(2, 19, 2)),
        (GRID.format('"高数\nA101"'), range(1, 19)),
    ],
)
def test_a_timetable_with_no_weeks_runs_for_the_whole_term(text, weeks):
    assert courses(text) == [("高数", "A101", 0, (1, 2), tuple(weeks))]
    assert timetables.read(text.encode()).assumed_weeks == 18


@pytest.mark.parametrize(
    "text",
    ["课程,星期,节次,哪几周\n高数,1,1-2,1-4", GRID.format("高数 单周"), f"{HEAD}\n高数,1,1,2,,,"],
)
def test_weeks_that_are_not_understood_are_not_the_whole_term(text):
    assert "in which weeks" in timetables.read(text.encode()).skipped[0].reason


@pytest.mark.parametrize(
    "rows",
    [
        ["课程,星期,节次,周次", "甲,1,上午1-2节,1", "乙,1,下午1-2节,1", "丙,1,晚上第1节,1"],
        ["课程,星期,时段,节次,周次", "甲,1,上午,1-2,1", "乙,1,下午,5-6,1", "丙,1,晚上,1,1"],
        ["课程,时间", "甲,1周 周一1-2节", "乙,1周 周一下午一二节", "丙,1周 周一晚1节"],
        [",,周一,周二,周三", "上午,1-2,甲 1周,,", "下午,1-2,乙 1周,,", "晚上,1,丙 1周,,"],
    ],
)
def test_sections_may_count_within_a_part_of_the_day(owner, rows):
    bring(owner, *rows)
    assert classes(owner) == ["甲 02T08:00-09:40", "乙 02T14:00-15:40", "丙 02T19:00-19:45"]


@pytest.mark.parametrize(
    "days",
    [
        ("3/5/2029", "3/16/2029"),
        ("05/03/29", "16/03/29"),
        ("5.3.2029", "16.03.2029"),
        ("5 Mar 2029", "16-Mar-29"),
        ("March 5th, 2029", "Fri, Mar 16, 2029"),
        ("47182", "47193"),
        ("20290305", "2029年3月16日(周五)"),
        ("Mon 3/5/2029",),
    ],
)
def test_dates_in_their_usual_forms(days):
    text = "\n".join(
        ["Subject,Start Date,Start Time,End Time", *(f'a,"{d}",0.375,10:00' for d in days)]
    )
    found = [f"{each.day} {each.hours.start}" for each in timetables.read(text.encode()).courses]
    assert found == ["2029-03-05 09:00:00", "2029-03-16 09:00:00"][: len(days)]


def test_a_date_that_can_be_two_days_is_not_guessed():
    (skipped,) = timetables.read(b"course,date,start,end\na,3/5/2029,9:00,10:00").skipped
    assert "the day or the month first" in skipped.reason
