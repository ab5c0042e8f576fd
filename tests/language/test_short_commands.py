from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Act, Verb
from app.language.rules import read
from tests.chatting import Chat

NOW = datetime(2030, 3, 13, 10, tzinfo=ZoneInfo("Asia/Shanghai"))


@pytest.mark.parametrize(
    ("text", "verb", "words"),
    [
        ("取消实验报告的安排", Verb.UNPLACE_TASK, "实验报告"),
        ("把实验报告的安排取消", Verb.UNPLACE_TASK, "实验报告"),
        ("unschedule the lab report", Verb.UNPLACE_TASK, "lab report"),
        ("取消明天的安排", Verb.DELETE_EVENT, ""),
    ],
)
def test_cancelling_the_time_for_a_task_keeps_the_task(text, verb, words):
    said = read(text, NOW)
    assert (said.verb, said.target.words) == (verb, words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("取消交房租的提醒", "交房租"),
        ("把交房租的提醒关掉", "交房租"),
        ("cancel the rent reminder", "rent"),
        ("turn off the reminder for rent", "rent"),
    ],
)
def test_cancelling_a_reminder_keeps_the_task(text, words):
    said = read(text, NOW)
    assert (said.verb, said.drops_reminder, said.target.words) == (Verb.UPDATE_TASK, True, words)


@pytest.mark.parametrize(
    ("text", "title"),
    [("周四买花", "买花"), ("周四去买花", "买花"), ("Buy flowers on Thursday", "Buy flowers")],
)
def test_a_day_and_an_errand_make_a_task(text, title):
    said = read(text, NOW)
    assert (said.verb, said.title, said.when.day) == (Verb.CREATE_TASK, title, date(2030, 3, 14))


@pytest.mark.parametrize(
    "text", ["昨天买花", "周四买花吗", "今天买了花", "他周四买花", "今天买菜好贵", "买花"]
)
def test_talk_of_an_errand_makes_nothing(text):
    assert read(text, NOW).act is not Act.COMMAND


def test_high_priority_is_the_first():
    said = read("make it high priority", NOW)
    assert (said.act, said.priority) == (Act.AMEND, 1)


def test_giving_something_up_for_good_deletes_the_series():
    said = read("以后都不打球了，删掉", NOW)
    assert (said.verb, said.target.words, said.whole_series) == (Verb.DELETE_EVENT, "打球", True)


@pytest.mark.parametrize("text", ["等一下", "先别确认", "等等，我再想想", "hold on"])
def test_asking_to_wait_holds(text):
    assert read(text, NOW).act is Act.HOLD


def test_a_cancelled_reminder_is_cleared_from_its_task(desk):
    Chat(desk.person).say("明天九点提醒我交房租", "确认", "取消交房租的提醒", "确认")
    [task] = desk.api.data("GET", "/task/get")["items"]
    assert (task["title"], task["remind_at"]) == ("交房租", None)


def test_unscheduling_what_is_only_an_event_deletes_it(desk):
    chat = Chat(desk.person)
    chat.say("明天下午三点开组会", "确认")
    assert chat.call("取消组会的安排")[0] == "delete_event"
