"""A bare word decides the card in hand, and never one that the talk has left far behind."""

from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.accounts import projects
from app.core import clock
from app.core.db import db
from app.proposals.models import Proposal
from tests.chatting import Chat


@pytest.fixture
def left_behind(owner):
    chat = Chat(owner)
    [card] = chat.say("add a task: renew the passport")["pending_calls"]
    chat.say("what is on tomorrow?")
    return chat, lambda: db.session.scalar(select(Proposal.status).filter_by(id=card["id"]))


def later(**gap):
    return time_machine.travel(clock.now() + timedelta(**gap))


def test_a_yes_hours_later_first_names_the_card(left_behind):
    chat, status = left_behind
    with later(hours=3):
        assert "renew the passport" in chat.say("confirm")["reply"]
        assert status() == "pending"
        chat.say("confirm")
        assert status() == "applied"


def test_an_admins_yes_hours_later_first_names_a_colleagues_card(owner, admin):
    chat = Chat(owner, project_id=projects.create(owner.actor, "Lab").id)
    [card] = chat.say("add a task: book the room")["pending_calls"]
    chat.say("which tasks are open?")
    status, theirs = select(Proposal.status).filter_by(id=card["id"]), Chat(admin, **chat.where)
    with later(hours=3):
        assert "book the room" in theirs.say("confirm")["reply"]
        assert db.session.scalar(status) == "pending"
        theirs.say("confirm")
        assert db.session.scalar(status) == "applied"


def test_a_no_hours_later_leaves_it_waiting(left_behind):
    chat, status = left_behind
    with later(hours=3):
        chat.say("never mind")
        assert status() == "pending"


def test_an_expired_card_is_not_brought_up(left_behind):
    chat, _status = left_behind
    with later(days=9):
        assert "No card is waiting" in chat.say("confirm")["reply"]


def test_a_yes_to_several_choices_offers_them_again(owner):
    Chat(owner).say("add a task: email Ann", "yes", "add a task: email Bob", "yes")
    chat = Chat(owner)
    asked = chat.say("delete the email task")["choices"]
    assert len(asked) == 2
    assert chat.say("ok")["choices"] == asked


def test_a_suggested_slot_is_pointed_to_by_its_task_and_time(desk, model):
    card = db.session.get_one(Proposal, desk.offer()["preview_id"])
    model.connect(desk.person)
    model.will({"card": "confirm"})
    reply = Chat(desk.person, conversation_id=card.conversation_id).say("that suits me")["reply"]
    assert "Confirm “Lab report · Mon" in reply
