import json
import random
from datetime import date, datetime, time, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from app.language.reading import Act, Avoid, Mention, Verb
from app.language.rules import read

NOW = datetime(2030, 3, 13, 10, tzinfo=ZoneInfo("Asia/Shanghai"))
THURSDAY, FRIDAY = date(2030, 3, 14), date(2030, 3, 15)
SAMPLES = [
    json.loads(line)
    for line in (files("app.language") / "samples/utterances.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize(
    ("text", "verb", "title"),
    [
        ("给我创建一个计划，标题是跑步", Verb.CREATE_PLAN, "跑步"),
        ("建个计划，叫周末大扫除", Verb.CREATE_PLAN, "周末大扫除"),
        ("创建任务“删除周五的旧数据”", Verb.CREATE_TASK, "删除周五的旧数据"),
        ("新建任务：整理上周的访谈记录", Verb.CREATE_TASK, "整理上周的访谈记录"),
        ("明天要交报告，帮我建个任务", Verb.CREATE_TASK, "交报告"),
        ("能帮我建个任务吗", Verb.CREATE_TASK, None),
        ("安排个会议", Verb.CREATE_EVENT, "会议"),
        ("后天上午十点和李总开会", Verb.CREATE_EVENT, "和李总开会"),
        ("给会员体系立个项", Verb.CREATE_PROJECT, "会员体系"),
        ("add oat milk to my shopping list", Verb.CREATE_TASK, "oat milk"),
        (
            'Create a task called "Move the Friday backup"',
            Verb.CREATE_TASK,
            "Move the Friday backup",
        ),
        ("Lunch with Priya tomorrow at noon", Verb.CREATE_EVENT, "Lunch with Priya"),
        ("start a new project called Website Refresh", Verb.CREATE_PROJECT, "Website Refresh"),
    ],
)
def test_a_new_thing_gets_its_core_title(text, verb, title):
    reading = read(text, NOW)
    assert (reading.act, reading.verb, reading.title) == (Act.COMMAND, verb, title)


@pytest.mark.parametrize(
    ("text", "verb", "words"),
    [
        ("英语作文写完了", Verb.COMPLETE_TASK, "英语作文"),
        ("删掉买菜那个任务", Verb.DELETE_TASK, "买菜"),
        ("取消明天下午的组会", Verb.DELETE_EVENT, "组会"),
        ("把周会改到周四下午三点", Verb.MOVE_EVENT, "周会"),
        ("把高数课和英语课换一下", Verb.SWAP_EVENTS, "高数课"),
        ("把周报的截止时间改到下周一", Verb.UPDATE_TASK, "周报"),
        ("把写论文安排到明天下午", Verb.PLACE_TASK, "写论文"),
        ("把写论文从日历上拿掉", Verb.UNPLACE_TASK, "写论文"),
        ("忘掉我周日不想学习", Verb.FORGET_PREFERENCE, "周日不想学习"),
        ("mark the budget task as done", Verb.COMPLETE_TASK, "budget"),
        ("remove milk from my shopping list", Verb.DELETE_TASK, "milk"),
        ("cancel tomorrow's standup", Verb.DELETE_EVENT, "standup"),
        ("move the team sync to Friday at 4pm", Verb.MOVE_EVENT, "team sync"),
        ("swap the review and the retro", Verb.SWAP_EVENTS, "review"),
        ("mark the invoice as urgent", Verb.UPDATE_TASK, "invoice"),
        ("find time for the essay tomorrow", Verb.PLACE_TASK, "essay"),
        ("take the essay off my calendar", Verb.UNPLACE_TASK, "essay"),
        ("forget that I like short sessions", Verb.FORGET_PREFERENCE, "I like short sessions"),
    ],
)
def test_an_existing_thing_is_pointed_at(text, verb, words):
    reading = read(text, NOW)
    assert (reading.verb, reading.target.words) == (verb, words)


@pytest.mark.parametrize(
    ("act", "texts"),
    [
        (Act.YES, ["好的，就这样吧", "👌", "sounds good, go ahead"]),
        (Act.NO, ["还是算了吧", "不确认", "never mind"]),
        (Act.AMEND, ["好的，不过改成五点", "标题改成季度总结", "make it 5pm", "move it to Friday"]),
        (Act.UNFINISHED, ["上午的线代没写完", "I didn't finish the reading"]),
        (Act.QUESTION, ["我后天有什么安排", "am I free Friday afternoon"]),
        (Act.HOLD, ["先别安排周五的会", "他昨天创建了一个任务", "if it rains, cancel the picnic"]),
        (Act.VAGUE, ["把那个改一下", "帮我处理下", "same as last time"]),
        (Act.REQUIREMENT, ["我想做一个提醒吃药的小程序", "help me plan a trip to Japan"]),
        (Act.ASIDE, ["今天不想学习", "累了不想上班", "I don't want to work today"]),
        (Act.TALK, ["确认吗？", "小王的报告没写完", "妈妈叫我回家吃饭", "the store closes at 9pm"]),
    ],
)
def test_other_messages_are_not_commands(act, texts):
    assert {text: read(text, NOW).act for text in texts} == dict.fromkeys(texts, act)


def test_a_deadline_with_something_to_do_is_a_task():
    reading = read("周五前交实验报告，大概两小时，很重要", NOW)
    assert (reading.title, reading.duration, reading.priority) == (
        "交实验报告",
        timedelta(hours=2),
        2,
    )
    assert (reading.when.day, reading.when.is_deadline) == (FRIDAY, True)


def test_a_reminder_is_kept_apart_from_the_deadline():
    reading = read("周五交开题报告，周四晚上八点提醒我", NOW)
    assert (reading.when.day, reading.remind.day, reading.remind.clock) == (
        FRIDAY,
        THURSDAY,
        time(20),
    )


def test_a_repeating_reminder_is_an_event():
    reading = read("remind me every day at 9pm to stretch", NOW)
    assert (reading.verb, reading.title, reading.wants_reminder) == (
        Verb.CREATE_EVENT,
        "stretch",
        True,
    )
    assert "DAILY" in reading.when.rule


def test_a_list_is_split_into_items():
    reading = read("列一个露营清单，包括帐篷、睡袋和头灯", NOW)
    assert [item.title for item in reading.items] == ["帐篷", "睡袋", "头灯"]


def test_a_move_tells_the_old_time_from_the_change():
    reading = read("明天的面试提前半小时", NOW)
    assert (reading.target.when.day, reading.when) == (THURSDAY, None)
    assert reading.shift == -timedelta(minutes=30)


def test_a_correction_keeps_only_the_new_time():
    assert read("不是周四，是周五", NOW).when.day == FRIDAY


def test_a_pronoun_is_an_empty_mention():
    assert read("把它删了", NOW).target == Mention()


@pytest.mark.parametrize(
    ("text", "avoid"),
    [
        ("我周末不想学习", Avoid(weekdays=(5, 6))),
        ("no meetings before 10am", Avoid(start=time(0), end=time(10))),
        ("记住我喜欢早上做难题", None),
    ],
)
def test_a_preference_says_what_time_to_keep_free(text, avoid):
    reading = read(text, NOW)
    assert (reading.verb, reading.avoid) == (Verb.REMEMBER_PREFERENCE, avoid)


def test_a_pasted_document_commands_nothing():
    assert read("创建任务：写周报。" * 2000, NOW).act is Act.TALK


def test_no_sample_that_asks_for_nothing_is_a_command():
    harmless = [sample["text"] for sample in SAMPLES if sample["mode"] != "execute"]
    assert [text for text in harmless if read(text, NOW).act is Act.COMMAND] == []


def test_any_mixture_of_words_is_read_and_only_commands_have_verbs():
    chance = random.Random(7)
    for _ in range(500):
        first, second = (sample["text"] for sample in chance.sample(SAMPLES, 2))
        text = first[: chance.randrange(len(first))] + second[chance.randrange(len(second)) :]
        reading = read(text, NOW)
        assert (reading.verb is not None) == (reading.act is Act.COMMAND), text


@pytest.mark.parametrize(
    ("text", "title", "ordinal"),
    [("就叫写周报吧", "写周报", None), ("买菜那个", "买菜", None), ("the second one", None, 2)],
)
def test_a_short_answer_keeps_what_it_names(text, title, ordinal):
    reading = read(text, NOW)
    assert (reading.title, reading.ordinal) == (title, ordinal)
