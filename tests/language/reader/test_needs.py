from dataclasses import replace

import pytest

from app.language.answer import Aspect
from app.language.reader.answers import read
from app.language.scene import SceneName, SceneNeed, SceneNote
from tests.language.reader.scenes import WEEK, brief

NOTES = (SceneNote("n1", Aspect.SCOPE, "数据导出"), SceneNote("n2", Aspect.SCOPE, "权限设置"))


def coached(asked=None, **more):
    return replace(WEEK, need=SceneNeed("客服后台", NOTES, asked=asked), **more)


def noted(answer):
    assert answer.changes == ()
    return [f"{note.aspect} {note.text}" for note in answer.notes.add]


def test_a_need_is_raised_with_its_work():
    answer = read("我想做一个会议室预订系统，先做查询、预订和取消", WEEK)
    assert answer.notes.new_need == "会议室预订系统"
    assert noted(answer) == ["goal 做一个会议室预订系统", "scope 查询", "scope 预订", "scope 取消"]


@pytest.mark.parametrize(
    ("asked", "text", "wanted"),
    [
        (Aspect.SCOPE, "先做商品列表和购物车", ["scope 商品列表", "scope 购物车"]),
        (Aspect.SUCCESS, "退款两天内到账", ["success 退款两天内到账"]),
        (Aspect.DEADLINE, "明天下班前", ["deadline 明天下班前"]),
        (Aspect.DEADLINE, "用户提问一小时内都有人回答", ["success 用户提问一小时内都有人回答"]),
        (
            Aspect.CONSTRAINT,
            "留言板、统计报表、短信通知",
            ["scope 留言板", "scope 统计报表", "scope 短信通知"],
        ),
        (Aspect.AUDIENCE, "不知道", []),
        (Aspect.SUCCESS, "呃，至少三十人报名就行了", ["success 至少三十人报名"]),
        (Aspect.AUDIENCE, "门店的收银员", ["audience 门店的收银员"]),
        (Aspect.GOAL, "the budget is 3000 at most", ["constraint the budget is 3000 at most"]),
    ],
)
def test_a_line_is_filed_by_what_it_says(asked, text, wanted):
    assert noted(read(text, coached(asked))) == wanted


def test_work_is_withdrawn_and_not_added_again():
    notes = read("对了，数据导出这次不做了", coached(Aspect.SUCCESS)).notes
    assert (notes.remove, notes.add) == (("n1",), ())


def test_who_should_do_it_is_a_question_and_a_name_is_its_answer():
    scene = coached(Aspect.GOAL, members=(SceneName("p1", "王敏"), SceneName("p2", "Lin")))
    assert brief(read("这件事该由谁来做", scene)) == "recommend_owner"
    assert noted(read("王敏", replace(scene, shown=("p1", "p2")))) == ["owner 王敏"]


def test_a_plain_order_is_still_an_order():
    assert (
        brief(read("提醒我明早八点带伞", coached(Aspect.SCOPE))) == "create_task 带伞 05-07T08:00"
    )


def test_asking_how_work_is_going_starts_no_interview():
    answer = read("开题报告进展如何", WEEK)
    assert (answer.notes, brief(answer)) == (None, "list_tasks 写开题报告 all")
