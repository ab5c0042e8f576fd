from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr

from app.language.times.scanner import scan, values

NOW = datetime(2026, 3, 11, 10, 0, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.
TERM_START = date(2026, 3, 3)


def whole(text):
    found = scan(text, NOW, term_start=TERM_START)
    [when] = found.times
    assert (when.text, found.lengths, found.unread) == (text, [], [])
    return when


def meant(when):
    return values(when, NOW).isoformat()[:16].removeprefix("2026-")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("明早六七点钟", "03-12T06:00"),
        ("周五中午十一二点", "03-13T11:00"),
        ("晚上8、9点", "03-11T20:00"),
        ("今晚十点多", "03-11T22:00"),
        ("8 or 9pm", "03-11T20:00"),
        ("周六早9", "03-14T09:00"),
        ("周一早八", "03-16T08:00"),
        ("周日晚上九十点钟", "03-15T21:00"),
        ("tomorrow, 0900", "03-12T09:00"),
        ("明下午三点", "03-12T15:00"),
        ("听朝九点", "03-12T09:00"),
        ("周五下班", "03-13T18:00"),
        ("明天这个时候", "03-12T10:00"),
        ("过半个钟", "03-11T10:30"),
        ("3-20 14:00", "03-20T14:00"),
        ("本周五（3月13日）下午3:00", "03-13T15:00"),
        ("三季度末", "09-30"),
        ("上半年之前", "06-30"),
        ("年内", "12-31"),
        ("下个月最后一个工作日", "04-30"),
        ("农历五月初五", "06-19"),
        ("五月初五", "06-19"),
        ("旧历九月九", "10-18"),
        ("腊月廿八", "2027-02-04"),
        ("农历2025年闰六月初一", "2025-07-25"),
        ("七夕", "08-19"),
        ("冬至", "12-22"),
        ("清明节", "04-05"),
        ("第8周周五", "04-24"),
        ("十六周周一", "06-15"),
        ("friday of week 8", "04-24"),
        ("5月第2周周三", "05-13"),
        ("wed @ 4", "03-11T16:00"),
        ("a week tomorrow", "03-19"),
        ("two days from now", "03-13"),
        ("within the hour", "03-11T11:00"),
        ("before the 20th", "03-20"),
        ("the day after christmas", "12-26"),
    ],
)
def test_a_phrase_means_its_time(text, expected):
    assert meant(whole(text)) == expected


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("今年下半年", "07-01", "12-31"),
        ("五月第二周", "05-11", "05-17"),
        ("first week of june", "06-01", "06-07"),
        ("第3周到第5周", "03-16", "04-05"),
        ("20-22号", "03-20", "03-22"),
        ("march 20-22", "03-20", "03-22"),
        ("3月10日到15日", "03-11", "03-15"),
        ("下周一到五", "03-16", "03-20"),
        ("周六日", "03-14", "03-15"),
        ("明后天", "03-12", "03-13"),
        ("过去三天", "03-08", "03-11"),
    ],
)
def test_several_days_have_a_first_and_a_last(text, first, last):
    when = whole(text)
    assert (f"{when.day:%m-%d}", f"{when.last_day:%m-%d}", when.rule) == (first, last, None)


@pytest.mark.parametrize(
    ("text", "hour"),
    [("明天午饭后", 12), ("明天上班前", 6), ("明天一下午", 12), ("tomorrow after work", 18)],
)
def test_a_routine_names_a_part_of_the_day(text, hour):
    when = whole(text)
    assert (when.day, when.part[0]) == (date(2026, 3, 12), time(hour))


@pytest.mark.parametrize(
    ("text", "first", "last", "count"),
    [
        ("6月1号到3号每天早上八点晨读", "06-01T08:00", "06-03", 3),
        ("7月6日(周一)至9日(周四)9:00-17:00", "07-06T09:00", "07-09", 4),
        ("4月6号到10号培训，每天九点", "04-06T09:00", "04-10", 5),
        ("training april 6-8, 9am-5pm", "04-06T09:00", "04-08", 3),
        ("下周一到周三每天九点", "03-16T09:00", "03-18", 3),
        ("every day next week at 9", "03-16T09:00", "03-22", 7),
        ("这个月每周五", "03-13", "03-27", 3),
        ("连续五天每天八点", "03-12T08:00", "03-16", 5),
        ("接下来三天每晚八点", "03-11T20:00", "03-13", 3),
        ("每周三晚上七点上课，一共十二次", "03-11T19:00", "05-27", 12),
        ("每周一开例会，从4月开始，到6月底为止", "04-06", "06-29", 13),
        ("every monday at 7pm starting april 6 for 8 weeks", "04-06T19:00", "05-25", 8),
        ("every tuesday, 3 times", "03-17", "03-31", 3),
        ("1-16周每周二", "03-17", "06-16", 14),
        ("下周一三五晚上七点", "03-16T19:00", "03-20", 3),
    ],
)
def test_a_series_ends_where_it_was_said_to(text, first, last, count):
    [when] = [when for when in scan(text, NOW, term_start=TERM_START).times if when.rule]
    start = datetime.combine(when.day, when.clock or time(), NOW.tzinfo)
    occurrences = rrulestr(when.rule, dtstart=start)[:99]
    assert (meant(when), f"{occurrences[-1]:%m-%d}", len(occurrences)) == (first, last, count)


@pytest.mark.parametrize(
    ("text", "rule", "first"),
    [
        ("每月最后一个周五", "MONTHLY;BYDAY=-1FR", "03-27"),
        ("first monday of every month", "MONTHLY;BYDAY=1MO", "04-06"),
        ("每个月1号和15号", "MONTHLY;BYMONTHDAY=1,15", "03-15"),
        ("每个季度末", "MONTHLY;INTERVAL=3;BYMONTHDAY=-1", "03-31"),
        ("单周周三", "WEEKLY;INTERVAL=2;BYDAY=WE", "03-18"),
        ("双周周三", "WEEKLY;INTERVAL=2;BYDAY=WE", "03-11"),
        ("下周起每周二", "WEEKLY;BYDAY=TU", "03-17"),
        ("从下周开始每天", "DAILY", "03-16"),
        ("mon/wed/fri 7am", "WEEKLY;BYDAY=MO,WE,FR", "03-13T07:00"),
        ("隔三天一次", "DAILY;INTERVAL=3", "03-11"),
        ("除了周日每天", "WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA", "03-11"),
    ],
)
def test_an_open_series_has_no_end(text, rule, first):
    when = whole(text)
    assert (when.rule, meant(when)) == (f"FREQ={rule}", first)


def test_working_days_differ_from_monday_to_friday():
    assert whole("每个工作日九点").on_workdays
    assert not whole("每周一到五九点").on_workdays


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("两节课", 90),
        ("大概一节课", 45),
        ("一下午", 240),
        ("两个晚上", 360),
        ("半个钟", 30),
        ("二十来分钟", 20),
        ("个把小时", 60),
        ("an hour earlier", 60),
        ("can we do it 30 minutes later", 30),
        ("forty-five mins", 45),
        ("2-3 hours", 180),
        ("the whole morning", 180),
    ],
)
def test_a_length_is_no_time(text, minutes):
    found = scan(text, NOW)
    assert ([it.value for it in found.lengths], found.times) == ([timedelta(minutes=minutes)], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4月2号体检，当天早上七点叫我", ["04-02", "04-02T07:00"]),
        ("周五面试，前一天晚上八点提醒我", ["03-13", "03-12T20:00"]),
        ("flight on april 2, remind me the night before at 9", ["04-02", "04-01T21:00"]),
        ("下周二和周四下午三点", ["03-17T15:00", "03-19T15:00"]),
        ("明天上午9点和下午3点", ["03-12T09:00", "03-12T15:00"]),
        ("remind me 10 minutes later", ["03-11T10:10"]),
        ("明天汇报国庆销量", ["03-12"]),
        ("记得中秋节回家", ["09-25"]),
        ("面试的第二天晚上六点", ["03-11T18:00"]),
        ("房东说明天下午三点来", ["03-12T15:00"]),
        ("the quiz is on friday now", ["03-13"]),
        ("quiz wed", ["03-11"]),
        ("小明下午三点来", ["03-11T15:00"]),
    ],
)
def test_the_rest_of_the_sentence_counts(text, expected):
    assert [meant(when) for when in scan(text, NOW).times] == expected


BELLS = [(time(hour), time(hour, 45)) for hour in range(8, 18)]


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("周五5-6节", "03-13T12:00", time(13, 45)),
        ("明天第三节课", "03-12T10:00", time(10, 45)),
        ("下周二三四节", "03-17T10:00", time(11, 45)),
    ],
)
def test_class_periods_follow_the_bells(text, start, end):
    [when] = scan(text, NOW, bells=BELLS).times
    assert (when.text, meant(when), when.end_clock) == (text, start, end)


def test_periods_are_asked_about_without_bells_and_ignored_in_a_title():
    assert [it.text for it in scan("周五5-6节", NOW).unread] == ["周五5-6节"]
    assert [when.text for when in scan("周五读完第5-6节", NOW, bells=BELLS).times] == ["周五"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("周五早上之前", "03-13T08:00"),
        ("明早前", "03-12T08:00"),
        ("before friday evening", "03-13T18:00"),
    ],
)
def test_before_a_part_of_the_day_is_by_its_start(text, expected):
    assert meant(whole(text)) == expected


def test_that_day_is_the_day_of_what_is_being_changed():
    event = NOW.replace(day=20, hour=9)
    assert whole("当天下午四点").moment(NOW, near=event) == event.replace(hour=16)


@pytest.mark.parametrize(
    "text",
    [
        "第8周周五",
        "单周周三",
        "每年农历三月初三",
        "农历2026年闰六月初一",
        "农历31月3号",
        "第二天早上",
    ],
)
def test_what_cannot_be_known_or_held_is_unread(text):
    found = scan(text, NOW)
    assert ([it.text for it in found.unread], found.times) == ([text], [])


@pytest.mark.parametrize(
    "text",
    [
        *("上半年总结", "二季度复盘", "写国庆方案", "圣诞晚会", "第三节课", "加一节课", "合同日期"),
        *("加一个年货清单", "go to the morning standup"),
        *("听日语", "1-3号楼", "给我两三点建议", "订一个钟点工", "入职第一周", "写第一周周报"),
        *("week 3 reading", "I tried 3 times", "q3 planning", "raise 10m", "christmas party"),
    ],
)
def test_words_that_describe_are_left(text):
    found = scan(text, NOW, term_start=TERM_START)
    assert [*found.times, *found.lengths, *found.unread] == []
