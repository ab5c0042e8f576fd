from datetime import UTC, datetime

import pytest

from app.language.needs import aspects, gist, subject
from app.language.reading import Aspect
from app.language.replies import things_to_do

NOW = datetime(2030, 3, 13, 10, tzinfo=UTC)


def test_each_clause_is_kept_word_for_word_with_what_it_tells():
    told = [
        (Aspect.GOAL, "我想做个社团报名工具"),
        (Aspect.AUDIENCE, "给新生用"),
        (Aspect.DEADLINE, "月底前上线"),
        (Aspect.CONSTRAINT, "预算只有两千"),
        (Aspect.SCOPE, "先做报名和签到"),
        (Aspect.SUCCESS, "一百人报名就算成功"),
    ]
    assert aspects("，".join(clause for _, clause in told), NOW) == told


def test_a_number_does_not_end_a_clause():
    assert aspects("Budget is 1,000.", NOW) == [(Aspect.CONSTRAINT, "Budget is 1,000")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("我想做一个给宿舍用的记账小程序", "给宿舍用的记账小程序"),
        ("I want to build a booking tool, by next Friday", "booking tool"),
        ("", ""),
    ],
)
def test_a_need_has_a_short_name(text, name):
    assert subject(text) == name


@pytest.mark.parametrize(
    ("clause", "rest"),
    [
        ("其实我觉得预算最多三千吧", "预算最多三千"),
        ("还有就是要能导出之类的", "要能导出"),
        ("um so I think the budget is 500 or something", "the budget is 500"),
        ("you know", ""),
        ("对了", ""),
    ],
)
def test_a_gist_has_no_filler(clause, rest):
    assert gist(clause) == rest


@pytest.mark.parametrize(
    "clause",
    [
        "就业指导",
        "场地定在酒吧",
        "吧台要留两个人",
        "还有三天",
        "另外一个校区也要",
        "那个页面太慢",
        "大概两周",
        "额度五百",
        "对账",
        "好的体验最重要",
        "well tested code",
        "so that nobody queues",
        "android first",
    ],
)
def test_a_gist_keeps_words_that_only_look_like_filler(clause):
    assert gist(clause) == clause


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("扫码登记页面、后端接口，还有数据库设计", "扫码登记页面/后端接口/数据库设计"),
        ("报名页面和管理后台，以及短信通知", "报名页面/管理后台/短信通知"),
        ("先做登录、注册，再加上数据导出", "登录/注册/数据导出"),
        ("一个小程序，另外还有统计报表", "一个小程序/统计报表"),
        (
            "A frontend booking page, a backend API and Feishu reminders",
            "A frontend booking page/a backend API/Feishu reminders",
        ),
        (
            "a signup form and email notifications, plus an admin dashboard",
            "a signup form/email notifications/an admin dashboard",
        ),
    ],
)
def test_a_list_of_parts_is_the_work_to_do(text, items):
    told = aspects(text, NOW)
    assert {aspect for aspect, _clause in told} == {Aspect.SCOPE}
    assert [item for _, clause in told for item in things_to_do(gist(clause))] == items.split("/")


@pytest.mark.parametrize(
    ("text", "aspect"),
    [
        ("就两个人", "constraint"),
        ("我们一共三个人", "constraint"),
        ("就我一个人做", "constraint"),
        ("团队就俩人", "constraint"),
        ("就五千块", "constraint"),
        ("just the two of us", "constraint"),
        ("we're a team of 3", "constraint"),
        ("only me", "constraint"),
        ("前台登记一个人不超过一分钟", "success"),
        ("页面加载不超过2秒", "success"),
        ("三分钟内完成报名", "success"),
        ("出错率低于千分之一", "success"),
        ("check-in takes under a minute", "success"),
        ("a booking takes no more than 30 seconds", "success"),
        ("每天投入不超过30分钟", "constraint"),
        ("预算不超过五千", "constraint"),
        ("工期不超过两周", "constraint"),
        ("I can spend at most 30 minutes a day", "constraint"),
        ("两个人同时登记会冲突", "fact"),
        ("现在的页面太慢", "fact"),
        ("我们已经有数据库", "fact"),
        ("the old page is slow", "fact"),
        ("two people complained", "fact"),
    ],
)
def test_a_limit_a_measure_and_a_fact_are_told_apart(text, aspect):
    assert aspects(text, NOW)[0] == (aspect, text)
