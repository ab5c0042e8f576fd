from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Act, Verb
from app.language.rules import read
from app.language.times import scan, values

NOW = datetime(2026, 3, 11, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.


@pytest.mark.parametrize(
    ("text", "verb", "title"),
    [
        ("小爱同学提醒我浇花", Verb.CREATE_TASK, "浇花"),
        ("开会之前告诉我", Verb.CREATE_TASK, "开会"),
        ("提醒买牛奶", Verb.CREATE_TASK, "买牛奶"),
        ("請提醒我明天買電池", Verb.CREATE_TASK, "買電池"),
        ("用周六的婚礼更新我的日历", Verb.CREATE_EVENT, "婚礼"),
        ("安排一个周六中午十二点的聚餐", Verb.CREATE_EVENT, "聚餐"),
    ],
)
def test_a_loosely_worded_request_is_a_command(text, verb, title):
    reading = read(text, NOW)
    assert (reading.verb, reading.duration) == (verb, None)
    assert reading.title.endswith(title)


def test_an_appointment_on_a_day_is_an_event_that_lacks_its_hour():
    reading = read("我下周二有个牙医预约", NOW)
    assert (reading.verb, reading.title) == (Verb.CREATE_EVENT, "牙医预约")
    assert (reading.when.day, reading.when.clock) == (date(2026, 3, 17), None)


@pytest.mark.parametrize("text", ["我有什么提醒", "有没有设置提醒", "我明天有會議嗎"])
def test_a_question_stays_a_question(text):
    assert read(text, NOW).act is Act.QUESTION


@pytest.mark.parametrize("text", ["重复播放这首歌", "我昨天有个会议", "我需要查一下提醒"])
def test_talk_with_the_same_words_is_no_command(text):
    assert read(text, NOW).act is not Act.COMMAND


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("June 2 nineteen ninety eight", "1998-06-02"),
        ("5 / 3 / 2027", "2027-05-03"),
        ("third Tuesday next month", "2026-04-21"),
        ("last easter", "2025-04-20"),
        ("3 business days from now", "2026-03-16"),
        ("tomorrow at 7 30 pm", "2026-03-12T19:30"),
        ("次月20号", "2026-04-20"),
        ("去年本月十日", "2025-03-10"),
        ("周五当天下午三点", "2026-03-13T15:00"),
    ],
)
def test_a_less_usual_date_is_read(text, expected):
    [when] = scan(text, NOW).times
    assert values(when, NOW).isoformat()[:16] == expected


@pytest.mark.parametrize("text", ["make it 6", "改到6"])
def test_a_bare_number_in_a_correction_is_an_hour(text):
    reading = read(text, NOW)
    assert (reading.act, reading.when.clock) == (Act.AMEND, time(6))


@pytest.mark.parametrize("text", ["每小时", "hourly", "every 2 hours", "第二天", "当天"])
def test_a_time_that_cannot_be_placed_is_reported(text):
    assert [unread.text for unread in scan(text, NOW).unread] == [text]
