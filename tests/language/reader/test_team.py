from dataclasses import replace

import pytest

from app.language.scene import SceneName, SceneTask
from tests.language.reader.scenes import WEEK, at, brief, talk

MEMBERS = (
    SceneName("m0", "Lin"),
    SceneName("m1", "周敏"),
    SceneName("m2", "陈浩"),
    SceneName("m3", "Tom"),
)
PRIVATE = replace(WEEK, members=MEMBERS)
PROJECT = replace(
    PRIVATE,
    project="会员系统",
    plans=("会员系统一期",),
    events=(),
    tasks=(
        SceneTask("t1", "积分接口", at("05-10 18:00"), owner="周敏"),
        SceneTask("t2", "登录页", at("05-08 18:00"), owner="陈浩"),
        SceneTask("t3", "联调", owner="Lin"),
    ),
)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("周敏周四下午有空吗", "find_busy_time 周敏 05-09 05-09 12:00 18:00"),
        ("is Tom free tomorrow", "find_busy_time Tom 05-07 05-07"),
        (
            "结算页给陈浩，周三前；短信通知给周敏，周五前",
            "create_task 结算页 05-08 m2; create_task 短信通知 05-10 m1",
        ),
        ("登录页交给周敏，下周一前", "assign_task t2 m1; update_task t2 05-13T18:00"),
        ("积分接口卡住了，等第三方给密钥", "set_task_status t1 blocked 等第三方给密钥"),
        ("联调要等积分接口做完", "update_task t3 ['t1']"),
        ("给登录页加个备注：设计稿在云盘", "comment_on_task t2 设计稿在云盘"),
        ("整个计划推迟三天", "reschedule_plan 3"),
        ("陈浩在忙什么", "list_tasks 陈浩"),
        ("我还有哪些没做", "list_tasks me"),
        ("what's blocked and why?", "list_tasks blocked"),
        ("催一下登录页", "chase ['t2']"),
        ("以后逾期的自动催", "set_follow_up True"),
        ("写一下这周周报", "write_report 05-06 05-12"),
        ("每周五下午五点把周报发到群里", "set_follow_up 5 17:00"),
        ("can we ship by the 20th?", "forecast 05-20"),
    ],
)
def test_talk_in_a_project_is_about_its_people_and_their_work(text, wanted):
    assert brief(talk(text, scene=PROJECT)) == wanted


@pytest.mark.parametrize(
    ("follow_up", "wanted"),
    [
        ("下周吧", "['周敏'] 60 05-13T00:00 05-19"),
        ("加上陈浩", "['周敏', '陈浩'] 60 05-06T00:00 05-12"),
    ],
)
def test_a_follow_up_looks_for_the_meeting_again(follow_up, wanted):
    answer = talk("约周敏这周找一小时复盘", follow_up, scene=PRIVATE)
    assert brief(answer) == f"arrange_meeting 复盘 {wanted}"


def test_someone_who_is_no_colleague_is_not_invited():
    (change,) = talk("明天下午三点和房东开会", scene=PRIVATE).changes
    assert change.name == "create_event"


def test_a_person_picks_out_events_for_those_who_have_colleagues_too():
    answer = talk("cancel all my meetings with Omar", scene=PRIVATE)
    assert brief(answer) == "delete_event e5; delete_event e6"


def test_a_report_that_is_due_is_a_task():
    assert brief(talk("周五前写周报", scene=PRIVATE)) == "create_task 写周报 05-10"
