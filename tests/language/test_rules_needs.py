from datetime import UTC, datetime

import pytest

from app.language.needs import aspects, gist, subject
from app.language.reading import Aspect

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
