"""Ticking lines, undoing and picking a choice, all by buttons in Feishu."""

import pytest

from app.tasks.models import Task
from tests.desk import count
from tests.feishu.talking import Talk, buttons, presses
from tests.working import drain

TWO = {"changes": [{"name": "create_task", "args": {"title": title}} for title in ("Pack", "Fly")]}


@pytest.fixture
def talk(lark, owner, teammate, admin, model):
    model.connect(admin)
    return Talk(lark, owner, teammate, admin)


def press(talk, card, label, by="ou_a"):
    [value] = [one["value"] for one in buttons(card) if one["text"]["content"] == label]
    event = {"operator": {"open_id": by}, "action": {"value": value}}
    return talk.deliver(talk.lark.event("card.action.trigger", event))


def test_a_line_is_unticked_and_the_rest_applied_and_undone(talk, model, owner):
    model.will(TWO)
    card, _proposal = talk.propose("pack, and then fly")
    assert "card" not in press(talk, card.content, "☑ 1", by="ou_b")

    unticked = press(talk, card.content, "☑ 1")["card"]["data"]
    assert (count(Task), "☐ 1" in str(unticked)) == (0, True)
    applied = press(talk, unticked, "Approve")["card"]["data"]
    assert [task["title"] for task in owner.api.data("GET", "/task/get")["items"]] == ["Fly"]

    assert presses(press(talk, applied, "Undo")["card"]["data"]) == []
    assert owner.api.data("GET", "/task/get")["items"] == []


def test_a_tapped_choice_is_the_persons_next_message(talk, lark, model):
    model.will({"question": "Which **trip**?", "choices": ["Paris", "Rome"]}, TWO)
    [asked] = talk.say("get the trip ready")
    assert asked.content["elements"][0]["text"]["content"] == "Which trip?"
    assert [one["text"]["content"] for one in buttons(asked.content)] == ["Paris", "Rome"]

    for _double_click in range(2):
        press(talk, asked.content, "Rome")
    drain()
    assert len(model.requests) == 2
    assert model.requests[1].text.endswith('The message: "Rome"')
    assert "Pack" in lark.sent[-1].text


def test_an_old_confirm_button_approves_no_newer_card(talk, model):
    model.will(TWO, {"card": "confirm"}, {"card": "replace", "changes": TWO["changes"][:1]})
    talk.say("pack, and then fly")
    [pointer] = talk.say("that suits me")
    talk.say("only the first of them")
    assert press(talk, pointer.content, "Confirm")["toast"]["type"] == "warning"
    drain()
    assert count(Task) == 0
