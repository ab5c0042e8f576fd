from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine

from app.chat_import.formats import files
from app.chat_import.formats.times import DateOrder, Stamp
from app.core import i18n
from app.core import text as core_text
from app.core.errors import BadInput

ZONE = ZoneInfo("Asia/Shanghai")
TWO = [("张三", "11-02 09:31", "用 MySQL"), ("Li Si", "11-02 09:32", "行\n改到 10:00")]


@pytest.fixture(autouse=True)
def _at_noon_in_shanghai(_same_start):
    i18n.set_reader(i18n.Reader("en", ZONE))
    with time_machine.travel(datetime(2026, 11, 3, 4, tzinfo=UTC), tick=False):
        yield


def read(text, day=None, order=None):
    return files.read(text.encode(), "", Stamp(day), order)


def said(text, **options):
    return [
        (line.sender, f"{at.astimezone(ZONE):%m-%d %H:%M}", line.text)
        for line, at in read(text, **options).messages
    ]


def problems(text):
    return {line.number: line.problem for line in read(text).unreadable}


@pytest.mark.parametrize(
    "text",
    [
        "张三 2026-11-02 09:31 用 MySQL\nLi Si 2026-11-02 09:32:10 行\n改到 10:00",
        "[2026/11/2 9:31] 张三: 用 MySQL\n[2026/11/2 9:32] Li Si：行\n改到 10:00",
        "张三（2026年11月2日 上午9:31）：用 MySQL\nLi Si (Nov 2, 2026 9:32 AM): 行\n改到 10:00",
        "张三\t2026-11-02T01:31Z\t用 MySQL\nLi Si\t2026-11-02T09:32+08:00\t行\n改到 10:00",
        "张三 2026-11-02 09:31\n用 MySQL\n\nLi Si 2026-11-02 09:32\n行\n改到 10:00",
        "张三 昨天 09:31\n用 MySQL\nLi Si 11月2日 09:32\n行\n改到 10:00",
        "张三\n2026年11月02日 09:31\n用 MySQL\n\nLi Si\n2026年11月02日 09:32\n行\n改到 10:00",
        "—— 2026-11-02 ——\n[09:31] 张三: 用 MySQL\n[09:32] Li Si: 行\n改到 10:00",
        "11月2日 09:31\n张三：用 MySQL\n11月2日 09:32\nLi Si: 行\n改到 10:00",
        '群聊\n发送人;日期;时间;内容\n张三;2026/11/2;9:31;用 MySQL\nLi Si;;9:32;"行\n改到 10:00"',
        "张三\xa02026-11-02\xa009:31 用 MySQL\nLi Si 2026.11.2 9:32\u202fAM 行\n改到 10:00",
        'name,time,text\n张三,46328.3965277778,用 MySQL\nLi Si,46328.3972222,"行\n改到 10:00"',
        'Sent At,Name,Message\n1793583060,张三,用 MySQL\n1793583120000,Li Si,"行\n改到 10:00"',
        '[{"from": "张三", "ts": 1793583060.5, "text": "用 MySQL"},\n'
        ' {"from": {"name": "Li Si"}, "ts": "20261102093200", "text": "行\\n改到 10:00"}]',
    ],
)
def test_each_form_gives_the_same_messages(text):
    assert said(text) == TWO


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
def test_usual_encodings_and_line_ends_are_read(encoding):
    text = "张三 09:31\n用 MySQL\n"
    assert core_text.decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("text", ["fork了", "Ann: \x1b[1m好", "Ann: a\u200bb\u200b\n"])
def test_valid_utf_8_is_never_taken_for_another_encoding(text):
    assert core_text.decode(text.encode()) == text


def test_text_that_looks_like_a_heading_stays_text():
    assert said("张三 09:31\n改到 10:00\n李四 09:32\n张三: 你看\n15:00") == [
        ("张三", "11-03 09:31", "改到 10:00"),
        ("李四", "11-03 09:32", "张三: 你看\n15:00"),
    ]
    assert said("张三: 明天 10:00 开会\nhttps://example.com\n李四：好") == [
        ("张三", "11-03 12:00", "明天 10:00 开会\nhttps://example.com"),
        ("李四", "11-03 12:00", "好"),
    ]


def test_a_missing_time_is_the_last_known_one():
    table = "name,time,text\na,,1\na,2026-11-01 23:50,2\na,,3\na,00:10,4"
    assert [at for _name, at, _text in said(table)] == [*["11-01 23:50"] * 3, "11-02 00:10"]


def test_times_with_no_date_are_on_the_given_day_or_else_never_ahead():
    assert said("a 15:00 hi")[0][1] == "11-02 15:00"
    assert said("a 15:00 hi", day=date(2026, 10, 9))[0][1] == "10-09 15:00"


def test_the_order_of_day_and_month_is_proved_or_asked_for():
    unclear = "a 03/04/2026 09:00 hi"
    assert "Choose the order of dates" in problems(unclear)[1]
    assert said(unclear, order=DateOrder.MONTH_FIRST)[0][1] == "03-04 09:00"
    assert said(f"{unclear}\na 25/04/2026 09:00 ho")[0][1] == "04-03 09:00"


def test_unreadable_lines_are_named_and_the_rest_is_kept():
    lines = (
        '{"text": "a"}\n{"text": \n\n{"text": "b", "time": "soon"}\n{"text": "\\u0000"}\n{"a": 1}'
    )
    assert [text for _name, _at, text in said(lines)] == ["a"]
    assert list(problems(lines)) == [2, 4, 5, 6]
    table = 'name,text\na,"open\nb,one,two\nc,fine'
    assert [text for _name, _at, text in said(table)] == ["fine"]
    assert problems(table) == {
        2: "A quotation mark is not closed.",
        3: "Its columns do not match the header.",
    }
    assert list(problems("Minutes\na 2026-13-45 09:00 x\na 2026-11-02 09:00 y")) == [1, 2]


@pytest.mark.parametrize("text", ["", "%PDF-1.7", "\x00\x01" * 50])
def test_what_is_no_chat_is_refused(text):
    with pytest.raises(BadInput):
        read(text)


@pytest.mark.parametrize(
    "text", ['{\n "messages": [\n  {\n   "name": "a",\n   "text": "hi"\n  }\n ]\n}', "a: hi"]
)
def test_a_code_fence_is_no_part_of_the_chat(text):
    assert said(f"```text\n{text}\n```\n") == [("a", "11-03 12:00", "hi")]


def test_broken_json_is_not_taken_for_a_transcript():
    with pytest.raises(BadInput, match="line 4"):
        read('[\n {\n  "name": "a"\n  "text": "hi"\n }\n]')


def test_what_a_spreadsheet_did_to_ids_and_dates_loses_no_message():
    table = "id,name,date,time,text\n7.31E+18,a,46328,9:31,hi\n7.31E+18,b,46327,,ho"
    assert said(table) == [("a", "11-02 09:31", "hi"), ("b", "11-01 00:00", "ho")]


def test_a_label_or_a_list_item_is_no_speaker():
    text = "Mei: Plan\nNote: by Friday\n- login: Tom\n张三：好\n1. 首页：小王\n备注：先做首页"
    assert [(name, text) for name, _at, text in said(text)] == [
        ("Mei", "Plan\nNote: by Friday\n- login: Tom"),
        ("张三", "好\n1. 首页：小王\n备注：先做首页"),
    ]
    assert [name for name, _at, _text in said("- Mei: hi\n- Tom: ho")] == ["- Mei", "- Tom"]
