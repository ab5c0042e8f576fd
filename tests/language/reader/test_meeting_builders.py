"""Builders, given a clause whose label and spans are right."""

from dataclasses import replace
from datetime import timedelta

import pytest

from app.language.reader.builders import registry
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.sheet import Sheet
from app.language.scene import SceneEvent, SceneTask
from tests.language.reader.scenes import WEEK, at

INVITED = {"organiser": "周敏", "awaits_answer": True}
SCENE = replace(
    WEEK,
    tasks=(SceneTask("t1", "设计规范", sections=10, done=2),),
    events=(
        SceneEvent("e1", "需求评审", at("05-08 10:00"), at("05-08 11:00"), **INVITED),
        SceneEvent("e2", "上线演练", at("05-09 10:00"), at("05-09 11:00"), **INVITED),
    ),
)


def built(action, text, *spans, scene=SCENE):
    sheet = Sheet.of(text, scene)
    registry.build(sheet, Clause(action, text, spans, ()))
    return [(change.name, change.args) for change in sheet.changes]


def test_an_invitation_is_accepted_by_name_and_only_in_private():
    said = ("accept", "接受评审的邀请", WordSpan("e", "评审"))
    assert built(*said) == [("accept_invitation", {"event_id": "e1"})]
    assert built("accept", "我参加") == [("accept_invitation", {})]
    assert built(*said, scene=replace(SCENE, project="会员"))[0][0] == "continue_in_private"


@pytest.mark.parametrize(("hours", "left"), [(3, 5), (20, 1)])
def test_time_spent_lowers_what_is_left(hours, left):
    spans = WordSpan("t", "设计规范"), WordSpan("len", f"{hours}小时", timedelta(hours=hours))
    wanted = [("update_task", {"task_id": "t1", "left_sections": left})]
    assert built("spent", f"设计规范做了{hours}小时", *spans) == wanted
