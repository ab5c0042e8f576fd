import pytest
from sqlalchemy import select

from app.accounts.actor import actor_of
from app.accounts.models import Project, User
from app.conversations.models import Conversation, Message, MessageKind
from app.core.db import db, transaction
from app.feishu import events
from app.feishu.groups import chats, roster
from app.feishu.identity import people
from app.feishu.models import Bot, Chat, Person
from tests.people import forget
from tests.working import at_once, drain


@pytest.fixture
def bot(admin, lark):
    return lark.connect(admin)


def user_of(open_id):
    forget()
    return db.session.scalar(select(User).join(Person).where(Person.open_id == open_id))


def has_access(open_id):
    user = user_of(open_id)
    return db.session.scalars(select(Chat.project_id)).one() in actor_of(user).spaces


def moved(lark, event_type, open_id="ou_a"):
    user = {"name": "安然", "tenant_key": lark.tenant_key, "user_id": {"open_id": open_id}}
    return lark.event(event_type, {"chat_id": "oc_1", "users": [user]})


def test_a_groups_people_become_members_under_their_real_names(bot, lark):
    lark.members["oc_1"] = {"ou_a": "安然", "ou_quiet": "白露"}
    events.receive(bot, lark.message("早"))
    assert has_access("ou_a")
    assert lark.calls == []
    drain()
    assert (user_of("ou_a").display_name, user_of("ou_a").password_hash) == ("安然", None)
    assert has_access("ou_quiet")
    assert db.session.scalars(select(Project.name)).one() == "产品群"
    assert (
        db.session.scalars(select(Message.sender_name).filter_by(kind="user_text")).one() == "安然"
    )


@pytest.mark.parametrize("leaving", [roster.USER_DELETED, roster.USER_WITHDRAWN])
def test_only_really_coming_back_restores_access(bot, lark, leaving):
    joined = moved(lark, roster.USER_ADDED)
    events.receive(bot, joined)
    assert has_access("ou_a")
    lark.members["oc_1"] = {"ou_b": "白露"}
    events.receive(bot, moved(lark, leaving))
    events.receive(bot, lark.message("a late message"))
    events.receive(bot, joined)
    assert not has_access("ou_a")
    drain()
    assert not has_access("ou_a")

    lark.members["oc_1"]["ou_a"] = "安然"
    events.receive(bot, joined)
    drain()
    assert has_access("ou_a")


@pytest.mark.parametrize(("headcount", "stays"), [("1", False), ("900", True)])
def test_absence_from_the_roster_counts_only_if_it_is_complete(bot, lark, headcount, stays):
    lark.route("GET", "/im/v1/chats/{id}", lambda _: {"code": 0, "data": {"user_count": headcount}})
    lark.members["oc_1"] = {"ou_b": "白露"}
    events.receive(bot, lark.message("早"))
    drain()
    assert has_access("ou_a") is stays


@pytest.mark.parametrize("ending", [roster.BOT_DELETED, roster.DISBANDED])
def test_access_ends_with_the_group(bot, lark, ending):
    events.receive(bot, lark.message("早"))
    events.receive(bot, lark.event(ending, {"chat_id": "oc_1"}))
    events.receive(bot, lark.message("late", sender="ou_b"))
    assert not has_access("ou_a")
    assert not has_access("ou_b")


def test_another_tenants_people_get_a_name_and_no_user(bot, lark):
    lark.members["oc_1"] = {"ou_x": {"name": "Xavier", "tenant_key": "other"}}
    events.receive(bot, lark.message("hello", sender="ou_x", tenant_key="other"))
    drain()
    assert user_of("ou_x") is None
    assert (
        db.session.scalars(select(Message.sender_name).filter_by(kind="user_text")).one()
        == "Xavier"
    )


def test_the_bot_says_once_what_it_stores(bot, lark):
    for _ in range(2):
        events.receive(bot, lark.event(roster.BOT_ADDED, {"chat_id": "oc_1", "name": "群"}))
    said = db.session.scalars(select(Message).filter_by(kind=MessageKind.ASSISTANT_TEXT)).one()
    assert "保存本群的消息" in said.text
    assert "@" in said.text


def test_the_project_follows_the_groups_name(bot, lark):
    renamed = {"chat_id": "oc_1", "after_change": {"name": "新名字"}}
    events.receive(bot, lark.event(roster.UPDATED, renamed))
    assert db.session.scalars(select(Project.name)).one() == "新名字"


def test_a_direct_chat_is_in_the_persons_own_space_and_outlives_deletion(bot, lark):
    found = {"code": 0, "data": {"user": {"name": "安然"}}}
    lark.route("GET", "/contact/v3/users/{id}", lambda _: found)
    person = people.person_for(bot, "ou_a", lark.tenant_key, None)
    first = chats.chat_for(bot, "oc_d", direct_with=person).conversation_id
    with transaction():
        db.session.delete(db.session.get(Conversation, first))
    second = chats.chat_for(bot, "oc_d", direct_with=person).conversation_id
    conversation = db.session.get_one(Conversation, second)
    assert (conversation.space_id, conversation.project_id) == (person.user_id, None)
    drain()
    assert user_of("ou_a").display_name == "安然"


def test_first_messages_at_once_make_one_project_and_one_user(each_database, bot, lark):
    bot_id = bot.id

    def arrive(_n):
        own = db.session.get_one(Bot, bot_id)
        chat = chats.chat_for(own, "oc_1", direct_with=None)
        return chat.conversation_id, people.person_for(own, "ou_a", lark.tenant_key, chat).user_id

    assert len(set(at_once(6, arrive))) == 1
    assert has_access("ou_a")
