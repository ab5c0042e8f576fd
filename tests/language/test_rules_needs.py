from datetime import UTC, datetime

import pytest

from app.language.needs import aspects, subject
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
