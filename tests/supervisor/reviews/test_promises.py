"""A dated request that is agreed to is in the review's result, whoever reads the decisions."""

import pytest

from app.conversations import log
from app.supervisor.models import ReviewStatus
from tests.supervisor.reviewing import chat, review, shown

ASKED = "孙明你下周四前把压测报告给我"


@pytest.mark.parametrize("with_model", [False, True])
def test_a_promise_is_found_once_and_goes_with_its_message(owner, request, with_model):
    if with_model:
        request.getfixturevalue("reader")
    chat(owner, "经理: 早")
    review(owner)
    asked, agreed = chat(owner, f"经理: {ASKED}", "孙明: 好")
    assert review(owner).status is ReviewStatus.COMPLETED
    run = review(owner, afresh=True)
    [promise] = shown(owner, run)["result"]["promises"]
    assert (promise["who"], promise["what"]) == ("孙明", "压测报告")
    cited = [quote["message_id"] for quote in promise["evidence"]]
    assert cited == [asked.source_message_id, agreed.source_message_id]
    log.recall(owner.actor, asked.id)
    assert shown(owner, run)["result"]["promises"] == []


def test_dated_work_that_the_speaker_takes_on_is_a_promise(owner):
    for line in ("孙明: 验收清单我下周四之前发出来", "小何: 讲稿我来改，下周五前发群里"):
        chat(owner, line)
    chat(owner, "老周: 我明天请假", "小吴: 图太大了，我压一下")
    promised = shown(owner, review(owner))["result"]["promises"]
    assert sorted(one["who"] for one in promised) == ["孙明", "小何"]


def test_a_ruling_is_recorded_rather_than_the_comparison_before_it(owner):
    compared = "小陈: 物流我看了两家，顺丰特快首重十八，中通首重八块"
    chat(owner, compared, "小何: 顺丰省心", "经理: 那就定了，物流走顺丰特快", "小陈: 好")
    [decision] = shown(owner, review(owner))["result"]["decisions"]
    assert decision["text"].endswith("物流走顺丰特快")
