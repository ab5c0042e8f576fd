"""Messages whose names, hours and wishes the learned models mark only in part."""

from dataclasses import replace
from datetime import time, timedelta

import pytest

from app.language.answer import Aspect, Change
from app.language.languages import detect
from app.language.scene import Scene, SceneName, SceneNeed, SceneNote, SceneTask, WaitingCard
from tests.language.reader.scenes import MONDAY, at, brief, event, talk

CAMPUS = Scene(
    now=MONDAY,
    section=timedelta(minutes=45),
    periods=tuple((time(hour), time(hour, 45)) for hour in range(8, 18)),
    tasks=(
        SceneTask("t1", "读书笔记", at("05-09 10:00"), sections=3),
        SceneTask("t2", "lab report", at("05-09 12:00")),
        SceneTask("t3", "pay rent", reminder=at("05-07 09:00")),
    ),
    finished=(SceneName("t9", "实习申请"),),
    events=(
        event("e1", "大学英语", "05-06 10:00", series="a"),
        event("e2", "去医院看牙", "05-07 15:00"),
        event("e3", "体育", "05-08 08:00", series="b"),
        event("e4", "高等数学", "05-08 10:00", series="c"),
        event("e5", "读书笔记", "05-06 06:00", 135, is_block=True),
    ),
    habits=("游泳",),
    preferences=(SceneName("p1", "晚上10点以后不学"),),
    focus=("t3",),
)
MEMBERS = (SceneName("m1", "林悦"), SceneName("m2", "赵磊"), SceneName("m3", "Nina"))
WORK = ("扫码点单", "会员充值", "商家后台")
TEAM = Scene(now=MONDAY, speaker="林悦", project="门店", members=MEMBERS)
NEED = SceneNeed("点单", tuple(SceneNote(f"n{n}", Aspect.SCOPE, x) for n, x in enumerate(WORK)))


@pytest.mark.parametrize(
    ("messages", "wanted"),
    [
        (["周三高数停课"], "delete_event e4"),
        (["dentist moved to thu same time"], "move_event e2 05-09T15:00"),
        (["im sick today, push everything to tomorrow"], "move_event e1 05-07T10:00"),
        (["周四晚上6点排练", "改成6点半吧 到8点"], "create_event 05-09T18:30 排练 05-09T20:00"),
        (["高数作业周三交", "哦不对 是周三上课前交"], "create_task 高数作业 05-08T10:00"),
        (["周三的体育换到周五7-8节"], "move_event e3 05-10T14:00 05-10T15:45"),
        (["put the lab report tonight at 7"], "place_task t2 05-06T19:00"),
        (["读书笔记没写完 还差半小时"], "update_task t1 1; place_task t1 1"),
        (["实习申请其实没交 延到下周一了"], "set_task_status t9 to_do; update_task t9 05-13"),
        (["每周一三五晚上跳绳半小时"], "create_habit 跳绳 3 1 [0, 2, 4] 18:00 23:59"),
        (["发烧了 明天请假一天"], "take_time_off 05-07 05-07"),
        (["周六回家 周日晚上回来 这两天别排"], "take_time_off 05-11 05-12T23:59"),
        (["把刚才那个偏好删了"], "forget_preference p1"),
        (["when am i free wed"], "find_free_time 05-08 05-08"),
        (["remind me 2 buy milk tmrw morning"], "create_task buy milk 05-07T09:00"),
    ],
)
def test_what_was_not_marked_still_counts(messages, wanted):
    assert brief(talk(*messages, scene=CAMPUS)) == wanted


@pytest.mark.parametrize(
    "text", ["skip swimming this week", "周三毛概停课", "今天不游泳了", "yoga moved to friday"]
)
def test_a_name_that_matches_nothing_changes_nothing_else(text):
    answer = talk(text, scene=CAMPUS)
    assert [change.args for change in answer.changes if change.args] == []
    assert answer.question or answer.choices


def test_each_wish_for_a_week_is_kept_by_itself():
    def kept(text, scene=CAMPUS):
        [change] = talk(text, scene=scene).changes
        return {(one["start"][5:], one["end"][5:]) for one in change.args["keep_free"]}

    sunday, late = ("05-12T00:00", "05-13T00:00"), ("05-07T22:00", "05-08T00:00")
    assert {sunday, late} <= kept("帮我排下这周 周日别排 晚上10点以后不学")
    assert ("05-10T00:00", "05-10T10:00") in kept("plan my week, nothing before 10")
    waiting = replace(CAMPUS, card=WaitingCard("", (Change(name="plan_week"),)))
    assert kept("读书笔记别放周日", waiting) == {sunday}


def test_a_correction_that_changes_nothing_is_asked_about():
    answer = talk("周五交材料", "哦不对 是周五交", scene=CAMPUS)
    assert (answer.changes, bool(answer.question)) == ((), True)


def test_work_that_is_handed_out_in_one_breath_keeps_its_names():
    answer = talk("扫码点单和后台赵磊来 充值给Nina 我写验收用例", scene=replace(TEAM, need=NEED))
    owners = {note.text: note.owner for note in answer.notes.add}
    assert owners == {
        "扫码点单": "赵磊",
        "商家后台": "赵磊",
        "会员充值": "Nina",
        "验收用例": "林悦",
    }


def test_a_kick_off_card_is_amended_by_number_and_by_name():
    plan = Change(name="create_plan", args={"items": [{"title": title} for title in WORK]})
    scene = replace(TEAM, need=replace(NEED, draft=WORK), card=WaitingCard("", (plan,)))
    answer = talk("第3条不要", "会员充值让nina做", scene=scene)
    items = [{"title": "扫码点单"}, {"title": "会员充值", "owner_id": "m3"}]
    assert (answer.changes[0].args["items"], answer.notes) == (items, None)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "扫码点单我开搞了 估计要3天 这周五能好",
            "set_task_status t0 in_progress; update_task t0 05-10 24",
        ),
        ("后台得5天 要等扫码点单做完", "update_task t2 ['t0'] 40"),
        ("周四上午10点大家一起验收 1小时", "arrange_meeting 验收 ['all'] 60 05-09T10:00"),
    ],
)
def test_news_in_a_project_is_read_whole(text, wanted):
    tasks = tuple(SceneTask(f"t{n}", title, owner="赵磊") for n, title in enumerate(WORK))
    assert brief(talk(text, scene=replace(TEAM, tasks=tasks))) == wanted


def test_english_that_opens_with_a_chinese_name_is_english():
    assert detect("会员充值 is stuck, waiting on the price list") == "en"
