"""A dated request that is agreed to is in the review's result, whoever reads the decisions."""

import pytest

from app.conversations import log
from app.supervisor.models import Status
from tests.supervisor.reviewing import chat, review, shown

ASKED = "孙明你下周四前把压测报告给我"


@pytest.mark.parametrize("with_model", [False, True])
def test_a_promise_is_found_once_and_goes_with_its_message(owner, request, with_model):
    if with_model:
        request.getfixturevalue("reader")
    chat(owner, "经理: 早")
    review(owner)
    asked, agreed = chat(owner, f"经理: {ASKED}", "孙明: 好")
    assert review(owner).status is Status.COMPLETED
    run = review(owner, afresh=True)
    [promise] = shown(owner, run)["result"]["promises"]
    assert (promise["who"], promise["what"]) == ("孙明", "压测报告")
    cited = [quote["message_id"] for quote in promise["evidence"]]
    assert cited == [asked.source_message_id, agreed.source_message_id]
    log.recall(owner.actor, asked.id)
    assert shown(owner, run)["result"]["promises"] == []
