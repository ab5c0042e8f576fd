from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Act, Mention, Verb
from app.language.rules import read

NOW = datetime(2030, 3, 13, 10, tzinfo=ZoneInfo("Asia/Shanghai"))
THURSDAY = date(2030, 3, 14)


@pytest.mark.parametrize(
    ("text", "asks", "title"),
    [
        ("明天下午有空吗", "free_time", None),
        ("我什么时候有空", "free_time", None),
        ("am I free Friday afternoon", "free_time", None),
        ("这周有什么要交", "tasks", None),
        ("看看我的待办", "tasks", None),
        ("这周没做完的任务有哪些", "tasks", None),
        ("实验报告什么时候交", "tasks", "实验报告"),
        ("what's due this week", "tasks", None),
        ("show my tasks", "tasks", None),
        ("when is the lab report due?", "tasks", "lab report"),
        ("我今天的日程", "events", None),
        ("明天有什么课", "events", None),
        ("明天有什么会", "events", None),
        ("明天有什么安排", "events", None),
        ("下一个会是几点", "events", None),
        ("组会是什么时候", "events", "组会"),
        ("what's on tomorrow?", "events", None),
        ("when is my next meeting", "events", None),
        ("when is the design review?", "events", "design review"),
        ("跑步计划进展如何", "plans", "跑步"),
        ("我有哪些计划", "plans", None),
        ("how is my running plan going?", "plans", "running"),
        ("搜一下预算", "messages", "预算"),
        ("我之前说过预算吗", "messages", "预算"),
        ("anything due Friday?", "tasks", None),
        ("我之前说过什么关于预算的", "messages", "预算"),
        ("what did I say about the budget?", "messages", "budget"),
        ("search for budget", "messages", "budget"),
    ],
)
def test_a_question_says_what_it_is_about_and_what_to_look_for(text, asks, title):
    said = read(text, NOW)
    assert (said.act, said.asks, said.title, said.status) == (Act.QUESTION, asks, title, None)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("这周做完了什么", "done"),
        ("what did I finish this week?", "done"),
        ("show completed tasks", "done"),
        ("有什么逾期的", "overdue"),
        ("what's overdue", "overdue"),
    ],
)
def test_a_question_may_be_about_finished_or_late_tasks(text, status):
    said = read(text, NOW)
    assert (said.asks, said.status) == ("tasks", status)


@pytest.mark.parametrize(
    "text", ["明天下午有没有两小时的空档", "do I have a 2 hour gap tomorrow afternoon?"]
)
def test_a_question_keeps_its_time_and_length(text):
    said = read(text, NOW)
    assert (said.asks, said.when.day, said.duration) == ("free_time", THURSDAY, timedelta(hours=2))
    assert said.when.part


@pytest.mark.parametrize(
    "text", ["那后天呢", "下周呢", "晚上呢", "what about Friday?", "and tomorrow?"]
)
def test_a_follow_up_gives_only_a_time(text):
    said = read(text, NOW)
    assert (said.act, said.asks) == (Act.QUESTION, None)
    assert said.when


@pytest.mark.parametrize("text", ["那任务呢", "what about my tasks?"])
def test_a_follow_up_gives_only_a_matter(text):
    said = read(text, NOW)
    assert (said.act, said.asks, said.when) == (Act.QUESTION, "tasks", None)


@pytest.mark.parametrize(
    "text",
    [
        "明天天气怎么样",
        "张医生明天有号吗",
        "老板明天有空吗",
        "我明天有空",
        "搜索功能怎么做",
        "search is too slow",
    ],
)
def test_other_talk_is_no_question_about_ones_own_things(text):
    assert read(text, NOW).act not in (Act.QUESTION, Act.COMMAND)


@pytest.mark.parametrize("text", ["第二个改到四点", "move the second one to 4pm"])
def test_a_listed_thing_is_amended_by_its_place(text):
    said = read(text, NOW)
    assert (said.act, said.ordinal, said.when.clock.hour % 12) == (Act.AMEND, 2, 4)


@pytest.mark.parametrize(
    ("text", "verb", "ordinal"),
    [
        ("删掉第二个", Verb.DELETE_TASK, 2),
        ("第一个做完了", Verb.COMPLETE_TASK, 1),
        ("把最后一个安排到明天", Verb.PLACE_TASK, -1),
        ("cancel the first one", Verb.DELETE_TASK, 1),
        ("mark the last task as done", Verb.COMPLETE_TASK, -1),
    ],
)
def test_a_command_points_into_a_list(text, verb, ordinal):
    said = read(text, NOW)
    assert (said.act, said.verb) == (Act.COMMAND, verb)
    assert (said.ordinal, said.target) == (ordinal, Mention())


def test_a_number_in_a_name_is_no_place_in_a_list():
    said = read("删掉第二章习题", NOW)
    assert (said.ordinal, said.target.words) == (None, "第二章习题")


@pytest.mark.parametrize(
    ("text", "act", "ordinal"),
    [
        ("the twentieth", Act.VAGUE, 20),
        ("the 20th one", Act.VAGUE, 20),
        ("第十二个", Act.VAGUE, 12),
        ("倒数第二个", Act.VAGUE, -2),
        ("不是，第一个", Act.VAGUE, 1),
        ("不对，是第三个", Act.VAGUE, 3),
        ("no, the first one", Act.VAGUE, 1),
        ("删掉2", Act.COMMAND, 2),
        ("删掉倒数第二个", Act.COMMAND, -2),
        ("delete the twelfth one", Act.COMMAND, 12),
    ],
)
def test_a_place_in_a_list_is_read(text, act, ordinal):
    reading = read(text, NOW)
    assert (reading.act, reading.ordinal) == (act, ordinal)
