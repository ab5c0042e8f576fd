"""Events and tasks that are shared in a chat."""

import pytest
from sqlalchemy import select

from app.conversations.models import Message
from app.core.db import db
from tests.desk import at, moment
from tests.feishu.talking import Talk
from tests.working import drain


def milliseconds(when):
    return str(int(moment(when).timestamp() * 1000))


TIMES = {"start_time": milliseconds("Tue 15:00"), "end_time": milliseconds("Tue 16:30")}
EVENT = {"message_type": "share_calendar_event", "content": {"summary": "需求评审", **TIMES}}
TITLE = {"title": "", "content": [[{"tag": "text", "text": "Send the quote"}]]}
TASK = {
    "message_type": "todo",
    "content": {"summary": TITLE, "due_time": milliseconds("Thu 18:00")},
}


@pytest.fixture
def talk(desk, lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


def test_a_task_that_is_sent_to_the_bot_becomes_a_card(talk, owner):
    card, _proposal = talk.propose("", direct=True, at_bot=False, **TASK)
    talk.click(card)
    [task] = owner.api.data("GET", "/task/get")["items"]
    assert (task["title"], task["deadline_at"]) == ("Send the quote", at("Thu 18:00"))


def test_a_groups_event_is_offered_in_private_to_each_who_points_at_it(talk, lark):
    assert talk.say("", at_bot=False, **EVENT) == []
    share = talk.asked
    stored = db.session.scalar(select(Message.text).filter_by(source_message_id=share))
    assert stored == "[Event] 需求评审 · Tue 3 Mar 15:00–16:30"

    for sender, words in (
        ("ou_a", ""),
        ("ou_b", "加到我的日历"),
        ("ou_admin", "add this to my calendar"),
    ):
        sent = talk.say(words, sender=sender, parent_id=share)
        [card] = [one for one in sent if one.msg_type == "interactive"]
        assert (card.receive_id, "需求评审" in card.text) == (sender, True), words
        assert "15:00–16:30" in card.text
    assert [one.msg_type for one in talk.say("谢谢", parent_id=share)] == ["text"]

    talk.deliver(lark.event("im.message.recalled_v1", {"chat_id": "oc_1", "message_id": share}))
    drain()
    assert db.session.scalars(select(Message.text).where(Message.text.contains("评审"))).all() == []


def test_a_model_sees_the_share_in_the_group_and_in_private(talk, admin, model):
    model.connect(admin)
    remind = {"name": "create_task", "args": {"title": "Prepare", "remind_at": "2026-03-03T14:00"}}
    model.will({"changes": [remind]}, {"changes": [remind]})
    share = talk.post("", at_bot=False, **EVENT)
    assert "Prepare" in talk.say("remind me an hour before", parent_id=share)[-1].text
    assert ["Tue 3 Mar 15:00–16:30" in request.text for request in model.requests] == [True, True]
