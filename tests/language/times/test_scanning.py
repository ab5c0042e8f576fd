from datetime import UTC, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from app.language.times.scanner import scan, values

NOW = datetime(2026, 3, 11, 10, 0, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.
NEW_YORK = ZoneInfo("America/New_York")


def only(text, now=NOW):
    found = scan(text, now)
    assert not found.unread
    [when] = found.times
    return when


def meant(text, now=NOW):
    return values(only(text, now), now).isoformat()[:16]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("大后天", "2026-03-14"),
        ("周一", "2026-03-16"),
        ("周三早上八点", "2026-03-18T08:00"),
        ("下下週三下午兩點半", "2026-03-25T14:30"),
        ("下周之前", "2026-03-22"),
        ("下月初", "2026-04-01"),
        ("年底", "2026-12-31"),
        ("２月２９日", "2028-02-29"),
        ("3月20日（周五）", "2026-03-20"),
        ("国庆节前三天", "2026-09-28"),
        ("中秋节", "2026-09-25"),
        ("除夕", "2027-02-05"),
        ("今晚12点", "2026-03-12T00:00"),
        ("明天中午前", "2026-03-12T12:00"),
        ("中午一点", "2026-03-11T13:00"),
        ("差十分三点", "2026-03-11T14:50"),
        ("24小时后", "2026-03-12T10:00"),
        ("3个工作日内", "2026-03-16"),
        ("下班前", "2026-03-11T18:00"),
        ("3.30pm on Tuesday next week", "2026-03-17T15:30"),
        ("quarter past three tomorrow", "2026-03-12T15:15"),
        ("Friday at midnight", "2026-03-14T00:00"),
        ("Monday the 13th", "2026-04-13"),
        ("in two weeks on Friday", "2026-03-27"),
        ("in 2 weeks and 3 days", "2026-03-28"),
        ("two days before Christmas", "2026-12-23"),
        ("the last Friday of next month", "2026-04-24"),
        ("by EOD Friday", "2026-03-13T23:59"),
        ("move the review to 4", "2026-03-11T16:00"),
        ("Tues. at 20 min to four", "2026-03-17T15:40"),
        ("a week on Friday", "2026-03-20"),
        ("next year May 5", "2027-05-05"),
        ("Monday 3-16", "2026-03-16"),
        ("end of Q2", "2026-06-30"),
        ("明年的今天", "2027-03-11"),
        ("下月15", "2026-04-15"),
        ("元月廿三", "2027-01-23"),
        ("2027-Mar-15", "2027-03-15"),
        ("Friday 3.30", "2026-03-13T15:30"),
        ("2026-05-04T09:15", "2026-05-04T09:15"),
    ],
)
def test_a_phrase_means_its_time(text, expected):
    assert meant(text) == expected


@pytest.mark.parametrize(
    ("text", "title", "is_deadline"),
    [
        ("最晚周五下午三点之前交周报", "交周报", True),
        ("在明天三点左右开会大概两小时", "开会", False),
        ("İ essay due by Friday at 5pm", "İ essay", True),
        ("swim on Monday for about 90 minutes", "swim", False),
        ("tomorrow weekly report", "weekly report", False),
    ],
)
def test_cutting_out_what_was_found_leaves_the_title(text, title, is_deadline):
    found = scan(text, NOW)
    for said in sorted([*found.times, *found.lengths], key=lambda said: -said.offset):
        text = text[: said.offset] + text[said.offset + len(said.text) :]
    assert (text.strip(), found.times[0].is_deadline) == (title, is_deadline)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("一个半小时", 90),
        ("大概半天", 240),
        ("两三个小时", 180),
        ("1h20m", 80),
        ("half an hour", 30),
    ],
)
def test_a_plain_duration_is_a_length(text, minutes):
    found = scan(text, NOW)
    assert [(it.text, it.value) for it in found.lengths] == [(text, timedelta(minutes=minutes))]
    assert not found.times


@pytest.mark.parametrize("text", ["明天下午两点到四点", "明天2到4点", "2-4pm tomorrow"])
def test_a_range_has_a_start_and_a_length(text):
    assert (meant(text), only(text).length) == ("2026-03-12T14:00", timedelta(hours=2))


def test_a_move_names_two_times():
    found = scan("move it from 3pm to 4pm", NOW)
    assert [when.clock for when in found.times] == [time(15), time(16)]


@pytest.mark.parametrize(
    ("text", "rule", "first"),
    [
        ("每天8点", "DAILY", "2026-03-12T08:00"),
        ("每周一三五晚上7点", "WEEKLY;BYDAY=MO,WE,FR", "2026-03-11T19:00"),
        ("工作日每天", "WEEKLY;BYDAY=MO,TU,WE,TH,FR", "2026-03-11"),
        ("每月5号", "MONTHLY;BYMONTHDAY=5", "2026-04-05"),
        ("每天跑步到月底为止", "DAILY;UNTIL=20260331T155959Z", "2026-03-11"),
        ("every other Monday", "WEEKLY;INTERVAL=2;BYDAY=MO", "2026-03-16"),
        ("逢周一", "WEEKLY;BYDAY=MO", "2026-03-16"),
        ("the first Monday of the month", "MONTHLY;BYDAY=1MO", "2026-04-06"),
        ("Fridays until June 5", "WEEKLY;BYDAY=FR;UNTIL=20260605T155959Z", "2026-03-13"),
    ],
)
def test_recurrence_is_a_rule_and_its_first_occurrence(text, rule, first):
    when = scan(text, NOW).times[0]
    assert (when.rule, values(when, NOW).isoformat()[:16]) == (f"FREQ={rule}", first)


@pytest.mark.parametrize(
    "text", ["过几天", "改天", "2月30日", "明天25点", "开学前", "sometime soon", "3月20日周一"]
)
def test_a_vague_or_impossible_time_is_unread(text):
    found = scan(text, NOW)
    assert ([it.text for it in found.unread], found.times) == ([text], [])


@pytest.mark.parametrize(
    "text",
    [
        *(
            "快一点",
            "一点问题",
            "三点建议",
            "十分重要",
            "第3号楼",
            "写一下周报",
            "周会 日报 月报 年会",
        ),
        *("天气", "REQ-052", "v1.5", "may I", "sat down", "room 4a", "1/2 cup", "not now"),
    ],
)
def test_words_that_only_look_like_a_time_are_left(text):
    found = scan(text, NOW)
    assert [*found.times, *found.lengths, *found.unread] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("明早8点", "2026-03-11T08:00"),
        ("今晚两点", "2026-03-11T02:00"),
        ("今晚八点", "2026-03-11T20:00"),
        ("明天下午三点", "2026-03-12T15:00"),
    ],
)
def test_just_after_midnight_the_night_is_not_over(text, expected):
    assert meant(text, NOW.replace(hour=0, minute=30)) == expected


@pytest.mark.parametrize("day", [(3, 8), (11, 1)])
@pytest.mark.parametrize("hours", [1, 2, 24])
def test_hours_from_now_are_real_hours_when_the_clocks_change(day, hours):
    now = datetime(2026, *day, 0, 30, tzinfo=NEW_YORK)
    moment = values(only(f"in {hours} hours", now), now)
    assert moment.astimezone(UTC) - now.astimezone(UTC) == timedelta(hours=hours)


WORDS = (
    "每|周|月|年|天|日|号|点|半|分|差|到|前|后|下|个|一|两|十|三十一|零|百|明天|晚上|小时|春节|为止|隔|初|工作日|"
    "0|1|12|24|31|59|9999|2026|:|/|-|.| |，|İ|pm|every |friday |may |the |in |at |to |until |next |"
    "农历|闰|第|共|次|连续|当天|和|单周|季度|节课|除了|for |times |week |and |mon |later |"
    "half |a |hours |years |days |twenty |first |past |before |ago|noon |weeks |easter |of |month "
)


def test_any_text_gives_ordered_exact_quotes():
    random, words = Random(3), WORDS.split("|")
    for size in [*range(1, 13)] * 400 + [10_000]:
        text = "".join(random.choices(words, k=size))
        now = NOW + timedelta(hours=random.randrange(9000))
        found, end = scan(text, now, term_start=NOW.date()), 0
        for said in sorted([*found.times, *found.lengths, *found.unread], key=lambda s: s.offset):
            assert said.offset >= end, text
            end = said.offset + len(said.text)
            assert text[said.offset : end] == said.text != ""
        assert all(values(when, now) for when in found.times)
