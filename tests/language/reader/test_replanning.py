"""A week that does not go to plan: unknown names, wishes, time off and unfinished work."""

from dataclasses import replace

import pytest

from app.language.answer import AboutCard, Change
from app.language.scene import SceneName, SceneTask, WaitingCard
from tests.language.reader.scenes import at, brief, event, talk
from tests.language.reader.test_loose_wording import CAMPUS, TEAM

WEEK = replace(
    CAMPUS,
    events=(
        *CAMPUS.events,
        event("e6", "计算机网络", "05-09 14:00", series="d"),
        event("e7", "马克思主义基本原理", "05-09 16:00", series="e"),
        event("e8", "游泳", "05-09 19:00"),
        event("e9", "游泳", "05-11 19:00"),
    ),
    preferences=(SceneName("p1", "中午不排"), SceneName("p2", "周日不学")),
    last_done=SceneName("c1", "删除日程：形势与政策"),
)
PLANNED = replace(WEEK, card=WaitingCard("", (Change(name="plan_week"),)))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("周四计网不上了", "delete_event e6"),
        ("周四马原取消", "delete_event e7"),
        ("周四的课都停了", "delete_event e6; delete_event e7"),
        ("读书笔记不用排了", "unplace_task t1"),
        ("读书笔记还是别今晚写了 明天吧", "place_task t1 05-07T00:00 05-07T23:59"),
        ("嗓子发炎 周三的都取消", "delete_event e3; delete_event e4"),
        ("这周不游泳了", "delete_event e8; delete_event e9"),
        ("这周六别排", "take_time_off 05-11 05-11"),
        ("周末回老家 别给我排东西", "take_time_off 05-11 05-12"),
        ("away sat and sun, don't schedule anything", "take_time_off 05-11 05-12"),
        ("以后周六都别排", "remember_preference 以后周六都别排 {'weekdays': [5]}"),
        ("读书笔记放到今晚8点", "place_task t1 05-06T20:00"),
        ("读书笔记挪到明天下午写", "place_task t1 05-07T12:00 05-07T18:00"),
        ("读书笔记别排周二 排周三", "place_task t1 05-08T00:00 05-08T23:59"),
        ("读书笔记截止改到周五", "update_task t1 05-10T10:00"),
        ("读书笔记没写完", "make_up e5"),
        ("没写完 再给我半小时", "update_task t1 1; place_task t1 1"),
        ("实习申请还没弄完 截止改到周五", "set_task_status t9 to_do; update_task t9 05-10"),
        ("怪我，改到周五", "update_task t3 05-10T09:00"),
        ("shall we say friday at ten?", "update_task t3 05-10T10:00"),
        ("move all of wednesday to friday but leave the 体育", "move_event e4 05-10T10:00"),
        ("体育改成5-6节", "move_event e3 05-08T12:00 05-08T13:45"),
        ("高数习题周三课前交", "create_task 高数习题 05-08T10:00"),
    ],
)
def test_a_request_is_read_as_what_it_asks_for(text, wanted):
    assert brief(talk(text, scene=WEEK)) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "周四模电停课",
        "把周四的吉他挪到周六",
        "驾校改到周六上午",
        "no yoga this week",
        "这周都不练琴了",
        "这周吉他全停",
        "both rides this week are off",
        "move tomorrow's haircut to 5",
        "the plumber is coming friday instead",
    ],
)
def test_an_unknown_name_stands_for_nothing_else(text):
    answer = talk(text, scene=WEEK)
    assert [change.args for change in answer.changes] == [{}]


def test_work_for_one_course_is_not_that_for_another():
    scene = replace(WEEK, tasks=(SceneTask("t1", "数据结构大作业", at("05-20 23:59")),))
    assert brief(talk("高数作业做完了", scene=scene)) == "complete_task"


@pytest.mark.parametrize(
    ("messages", "days"),
    [
        (["读书笔记不要排在周末"], ["05-11", "05-12"]),
        (["not on saturday", "keep friday free"], ["05-11", "05-10"]),
        (["周日可以 周六不行"], ["05-11"]),
    ],
)
def test_wishes_add_up_on_a_waiting_plan(messages, days):
    [change] = talk(*messages, scene=PLANNED).changes
    assert [one["start"][5:10] for one in change.args["keep_free"]] == days
    assert "first_ids" not in change.args


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("刚存的那条偏好去掉", "forget_preference p2"),
        ("不对 形势与政策得恢复", "undo_card"),
        ("明天下午三点开班会", "create_event 05-07T15:00 开班会"),
    ],
)
def test_another_request_leaves_a_waiting_plan_alone(text, wanted):
    answer = talk(text, scene=PLANNED)
    assert (brief(answer), answer.card) == (wanted, None)


def test_a_plain_refusal_still_drops_the_plan():
    assert talk("算了不排了", scene=PLANNED).card is AboutCard.DROP


def test_time_off_beside_an_order_is_not_dropped_in_silence():
    answer = talk("明天请假 把读书笔记推到周五", scene=WEEK)
    assert (brief(answer), answer.left_out) == ("update_task t1 05-10T10:00", ("明天请假",))


def test_a_number_that_answers_nothing_changes_nothing():
    assert talk("2", scene=WEEK).changes == ()


def test_news_that_work_can_go_on_is_about_the_speakers_blocked_item():
    tasks = (SceneTask("t1", "会员充值", owner="林悦", status="blocked"),)
    answer = talk("价目表到了 不卡了 还要两天", scene=replace(TEAM, project=None, tasks=tasks))
    assert [change.args for change in answer.changes] == [
        {"task_id": "t1", "status": "in_progress"},
        {"task_id": "t1", "left_sections": 16},
    ]
