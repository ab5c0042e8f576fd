import re
from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.accounts import people as accounts
from app.accounts.actor import actor_of
from app.accounts.models import User
from app.conversations import log
from app.conversations.models import Conversation, Indexed, Message
from app.core import clock
from app.core.db import db
from app.core.storage import search
from app.feishu import events
from app.feishu.identity import linking
from app.feishu.models import Chat, Person
from app.tasks.models import Task
from tests import people
from tests.working import drain


@pytest.fixture
def bot(admin, lark):
    return lark.connect(admin)


@pytest.fixture
def tell(bot, lark):
    def tell(text, **fields):
        events.receive(bot, lark.message(text, direct=True, **fields))
        drain()

    return tell


def code_for(person):
    return re.search(r"link (\d{10})", person.pages.post("/settings/link-feishu").text)[1]


def user_id(open_id="ou_a"):
    return db.session.scalar(select(Person.user_id).filter_by(open_id=open_id))


def everything_stored():
    return str(db.session.execute(select(Message.text, Message.raw_payload)).all())


def link_in(lark):
    return re.search(r"/feishu/sign-in/\w+", lark.sent[-1].text)[0]


def test_a_sign_in_link_works_once_and_is_not_kept(app, lark, tell):
    tell("登录")
    link, browser = link_in(lark), people.Pages(app)
    assert link not in everything_stored()
    assert browser.get(link).status_code == 200
    assert browser.get("/settings").status_code == 303
    browser.post(link)
    assert db.session.get(User, user_id()).name in browser.get("/settings").text
    assert people.Pages(app).post(link).status_code == 410


def test_a_sign_in_link_expires(app, lark, tell):
    tell("Sign in")
    with time_machine.travel(clock.real_now() + timedelta(minutes=11)):
        assert people.Pages(app).post(link_in(lark)).status_code == 410


def test_a_code_moves_everything_into_the_account(each_database, app, owner, bot, lark, tell):
    events.receive(bot, lark.message("早"))
    member = people.Person(app, db.session.get(User, user_id()))
    for person in (member, owner):
        person.api.data("POST", "/task/create", title=f"of {person.name}")
        log.say(log.start(person.actor, "Notes", channel_ref="same"), f"pelican {person.name}")
    drain()
    assert "Get a linking code" in owner.pages.get("/settings").text
    code = code_for(owner)
    tell(f"绑定 {code}")

    assert user_id() == owner.id
    assert db.session.get(User, member.id) is None
    assert (
        db.session.scalar(select(Chat.project_id).filter_by(chat_id="oc_1")) in owner.actor.spaces
    )
    assert list(db.session.scalars(select(Task.space_id))) == [owner.id] * 2
    notes = select(Conversation.space_id).filter_by(title="Notes")
    assert list(db.session.scalars(notes)) == [owner.id] * 2
    assert len(search.find(Indexed.MESSAGE, [owner.id], "pelican", 9)) == 2
    assert "Linked." in everything_stored()
    assert code not in everything_stored()

    tell(f"link {code}", sender="ou_b")
    assert user_id("ou_b") != owner.id


def test_a_code_from_another_workspace_is_wrong(outsider, tell):
    tell(f"link {code_for(outsider)}")
    assert user_id() != outsider.id
    assert "绑定码不对" in everything_stored()


def test_two_real_accounts_are_never_merged(owner, teammate, tell):
    tell(f"link {code_for(owner)}")
    tell(f"link {code_for(teammate)}")
    tell(f"link {code_for(owner)}", sender="ou_b")
    assert user_id() == owner.id != user_id("ou_b")
    assert actor_of(accounts.find("tom")).user_id == teammate.id


def test_wrong_codes_are_throttled_for_a_while(owner, tell):
    for _ in range(linking.MAX_WRONG_CODES):
        tell("link 0000000000")
    tell(f"link {code_for(owner)}")
    assert user_id() != owner.id
    with time_machine.travel(clock.real_now() + timedelta(minutes=16)):
        tell(f"link {code_for(owner)}")
    assert user_id() == owner.id


def test_a_code_shown_in_a_group_is_cancelled(owner, bot, lark, tell):
    code = code_for(owner)
    events.receive(bot, lark.message(f"link {code}", at_bot=True))
    assert code not in everything_stored()
    tell(f"link {code}", sender="ou_b")
    assert owner.id not in (user_id(), user_id("ou_b"))
