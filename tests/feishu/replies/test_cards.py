import pytest

from app.core.db import db
from app.proposals import gate, offers
from app.proposals.models import ProposalStatus
from app.tasks.models import Task
from tests.desk import count
from tests.feishu.talking import REQUEST, Talk, buttons, presses
from tests.working import at_once, drain


@pytest.fixture
def talk(lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


@pytest.mark.parametrize("by", ["ou_a", "ou_admin"])
def test_the_requester_or_an_admin_approves_with_a_click(talk, lark, by):
    card, proposal = talk.propose()
    assert [one["text"]["content"] for one in buttons(card.content)] == [
        "Approve",
        "Reject",
        "Edit",
    ]
    assert buttons(card.content)[-1]["url"].endswith(f"/proposals/{proposal.id}/edit")

    answer = talk.click(card, by=by)
    talk.click(card, by=by)
    drain()

    assert answer["toast"] == {"type": "success", "content": "Approved and done."}
    assert [press["decision"] for press in presses(answer["card"]["data"])] == ["undo"]
    assert count(Task) == 1
    assert [one.message_id for one in lark.patched] == [card.message_id]


def test_rejecting_writes_nothing(talk):
    card, proposal = talk.propose()

    assert "Rejected" in str(talk.click(card, 1)["card"])
    assert (proposal.status, count(Task)) == (ProposalStatus.REJECTED, 0)


def test_anyone_else_is_told_who_can_decide(talk):
    card, proposal = talk.propose()
    talk.say("hi", at_bot=False, sender="ou_guest", tenant_key="another")
    who = "Only mei or an admin can decide this."

    for by in ("ou_b", "ou_guest", "ou_unknown"):
        assert talk.click(card, by=by) == {"toast": {"type": "warning", "content": who}}
    [typed] = talk.say("确认", sender="ou_b")

    assert typed.text == "只有 mei 或管理员可以决定。"
    assert proposal.status is ProposalStatus.PENDING


def test_a_click_and_a_web_approval_at_once_write_once(each_database, talk, owner):
    card, proposal = talk.propose()
    actor, proposal_id = owner.actor, proposal.id
    db.session.refresh(talk.bot)
    db.session.expunge(talk.bot)

    web, click = at_once(
        2, lambda n: talk.click(card) if n else gate.approve(actor, proposal_id, key="web")
    )

    assert count(Task) == 1
    assert isinstance(web, gate.Receipt) != (click["toast"]["type"] == "success")
    assert "Approved and done." in str(click["card"])


def test_a_groups_card_says_nothing_of_the_requesters_calendar(talk, owner):
    card, proposal = talk.propose("Add a task: write the lab report, due in 3 days, important")
    command = offers.shown(proposal.command)
    own = command.describe(owner.actor, command.args_type(**proposal.args), proposal).note

    assert own
    assert own not in card.text


def test_a_card_says_that_its_source_was_recalled(talk, lark, owner):
    _card, proposal = talk.propose()
    recall = {"message_id": talk.asked, "chat_id": "oc_1"}
    talk.deliver(lark.event("im.message.recalled_v1", recall))
    drain()

    notice = "A message that this came from has been recalled."
    assert notice in lark.patched[-1].text
    assert notice in owner.pages.get(f"/assistant/{proposal.conversation_id}").text


@pytest.mark.parametrize("value", [None, "yes", {"entry_id": "msg_0", "decision": "approve"}])
def test_a_press_on_no_card_gets_an_error(talk, lark, value):
    event = {"operator": {"open_id": "ou_a"}, "action": {"value": value}}

    assert talk.deliver(lark.event("card.action.trigger", event))["toast"]["type"] == "error"


@pytest.mark.parametrize(
    ("locale", "said", "labels"),
    [
        ("en", ["添加任务：写实验报告"], ("拒绝", "已确认并执行")),
        ("en", ["添加任务：写实验报告，昨天交", "2099-01-05"], ("拒绝", "已确认并执行")),
        ("zh", [REQUEST], ("Reject", "Approved and done.")),
    ],
)
def test_a_card_stays_in_the_language_of_its_request(talk, lark, owner, locale, said, labels):
    owner.api.data("PUT", "/profile", locale=locale)
    card = [talk.say(words) for words in said][-1][-1]
    assert buttons(card.content)[1]["text"]["content"] == labels[0]

    answer = talk.click(card)
    drain()
    for shown in (answer["toast"]["content"], str(answer["card"]), lark.patched[-1].text):
        assert labels[1] in shown
