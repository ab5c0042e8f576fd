import time
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from app.conversations.models import Message, MessageKind
from app.core import ids
from app.core.db import db
from app.proposals.models import Proposal
from tests.desk import at
from tests.feishu.talking import Talk, presses
from tests.working import drain

DIRECT = {"direct": True, "at_bot": False}


@pytest.fixture
def talk(desk, lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


def test_a_candidate_is_confirmed_in_the_direct_message(talk, desk, lark):
    preview = desk.offer()
    card = lark.sent[-1]
    assert (card.receive_id_type, card.receive_id, desk.notices()) == ("open_id", "ou_a", [])
    assert len(presses(card.content)) == len(preview["candidates"]) + 1

    answer = talk.click(card, 1)

    [block] = desk.blocks()
    assert block["start"] == preview["candidates"][1]["changes"][0]["start"]
    assert "Added to your calendar" in str(answer["card"])


@pytest.mark.parametrize("quotes", [True, False])
def test_a_typed_reply_confirms_the_notice(each_database, talk, desk, lark, quotes):
    desk.offer()
    card = lark.sent[-1]

    [reply] = talk.say("确认", parent_id=card.message_id if quotes else None, **DIRECT)

    assert (len(desk.blocks()), reply.receive_id) == (1, "ou_a")
    assert [press["decision"] for press in presses(lark.patched[-1].content)] == ["undo"]


def test_a_typed_reply_is_for_the_last_card_though_the_clock_stepped_back(talk, desk, monkeypatch):
    talk.propose(**DIRECT)
    # As in another process, whose ids owe nothing to the earlier ones.
    monkeypatch.setattr(ids, "_last_stamp", 0)
    monkeypatch.setattr(ids, "time", SimpleNamespace(time_ns=lambda: time.time_ns() - 300 * 10**9))
    desk.offer()

    talk.say("确认", **DIRECT)

    assert len(desk.blocks()) == 1


def test_a_notice_is_moved_and_then_confirmed_by_typing(talk, desk):
    desk.offer()

    assert "Shall I confirm" in talk.say("move it to 3pm tomorrow", **DIRECT)[-1].text
    talk.say("confirm", **DIRECT)

    assert [block["start"] for block in desk.blocks()] == [at("Tue 15:00")]


def test_a_typed_yes_is_for_the_card_that_it_quotes_and_never_from_a_group(talk, desk):
    card, proposal = talk.propose("Add a task: buy ink", **DIRECT)
    desk.offer()

    talk.say("confirm")
    talk.say("confirm", parent_id=card.message_id, **DIRECT)

    assert (db.session.get_one(Proposal, proposal.id).status, desk.blocks()) == ("applied", [])


def test_a_recall_reaches_words_that_were_carried_to_another_conversation(talk, desk, lark):
    talk.say("Remind me to call Li at 3pm")
    in_group = {"chat_id": "oc_1", "message_id": talk.asked}
    desk.offer()
    talk.say("move it to 3pm tomorrow", **DIRECT)
    typed = select(Message.text).where(
        Message.kind == MessageKind.USER_TEXT, Message.text.contains("3pm")
    )
    assert len(db.session.scalars(typed).all()) == 4

    for recalled in (in_group, {"chat_id": "oc_with_ou_a", "message_id": talk.asked}):
        talk.deliver(lark.event("im.message.recalled_v1", recalled))
    drain()

    assert db.session.scalars(typed).all() == []


def test_the_copy_follows_a_decision_on_the_web(talk, desk, lark):
    desk.confirm(desk.offer())
    drain()

    assert lark.patched[-1].message_id == lark.sent[-1].message_id
    assert [press["decision"] for press in presses(lark.patched[-1].content)] == ["undo"]


def test_the_webhook_takes_over_when_the_bot_is_muted(talk, desk, lark):
    lark.fail(230053, path="/im/v1/messages")
    desk.offer()

    assert len(desk.notices()) == 1


def test_a_reminder_asked_for_in_direct_messages_arrives_there_once(talk, desk, lark):
    card, _proposal = talk.propose("Remind me to call Li at 3pm", direct=True, at_bot=False)
    talk.click(card)
    drain()
    before = len(lark.sent)

    desk.wait_until("Mon 15:00")

    [reminder] = lark.sent[before:]
    assert "You asked to be reminded" in reminder.text
    assert desk.notices() == []


def test_a_personal_request_in_a_group_continues_in_direct_messages(talk):
    sent = talk.say("Remind me to call Li at 3pm")

    [in_group] = [one for one in sent if one.reply_to == talk.asked]
    direct = [one for one in sent if one.receive_id == "ou_a"]
    assert "call Li" not in in_group.text
    assert [one.msg_type for one in direct] == ["text", "interactive"]
    assert talk.click(direct[-1])["toast"]["type"] == "success"


def test_a_request_from_a_group_can_be_confirmed_by_typing_in_private(talk):
    talk.say("hello", **DIRECT)
    assert any("call Li" in one.text for one in talk.say("Remind me to call Li at 3pm"))
    assert "Added the task" in talk.say("confirm", **DIRECT)[-1].text
