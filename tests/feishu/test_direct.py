import pytest

from tests.feishu.talking import Talk, presses
from tests.working import drain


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


def test_the_copy_follows_a_decision_on_the_web(talk, desk, lark):
    desk.confirm(desk.offer())
    drain()

    assert lark.patched[-1].message_id == lark.sent[-1].message_id
    assert presses(lark.patched[-1].content) == []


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
    direct = {"direct": True, "at_bot": False}
    talk.say("hello", **direct)
    assert any("call Li" in one.text for one in talk.say("Remind me to call Li at 3pm"))
    assert "Added the task" in talk.say("confirm", **direct)[-1].text
