import time

import pytest
from sqlalchemy import func, select

from app.accounts.models import DayKind, User
from app.assistant.models import Run
from app.conversations.models import Conversation, Indexed, Message, MessageKind
from app.core.db import db, transaction
from app.core.models import Work
from app.core.storage import search
from app.factory import create_app
from app.feishu import events
from app.feishu.groups import admin as group_admin
from app.feishu.groups import chats
from app.feishu.models import Bot
from tests.people import forget
from tests.working import at_once, drain


@pytest.fixture
def bot(lark, admin):
    lark.members["oc_1"]["ou_a"] = "Lin"
    return lark.connect(admin)


@pytest.fixture
def chat(bot):
    chat = chats.chat_for(bot, "oc_1", direct_with=None)
    drain()
    return chat


def said():
    forget()
    rows = select(Message).where(Message.kind == MessageKind.USER_TEXT).order_by(Message.position)
    return list(db.session.scalars(rows))


def count(model):
    return db.session.scalar(select(func.count()).select_from(model))


def id_of(envelope):
    return envelope["event"]["message"]["message_id"]


def replies_to(lark, envelope):
    drain()
    return [sent for sent in lark.sent if sent.reply_to == id_of(envelope)]


def recall_of(lark, envelope):
    return lark.event("im.message.recalled_v1", {"message_id": id_of(envelope), "chat_id": "oc_1"})


def test_a_message_is_stored_with_its_sender_and_thread_and_queues_nothing(
    each_database, lark, bot, chat
):
    jobs = count(Work)
    events.receive(bot, lark.message("Hi", root_id="om_r", parent_id="om_p", thread_id="omt_1"))
    [message] = said()
    assert (message.text, message.sender_name, message.sender_ref) == ("Hi", "Lin", "ou_a")
    assert (message.thread_key, message.reply_to) == ("om_r", "om_p")
    assert message.raw_payload["thread_id"] == "omt_1"
    assert message.space_id == chat.project_id
    assert count(Work) == jobs


@pytest.mark.parametrize(
    "fields",
    [
        {"content": {"text": "@_all hello"}},
        {"mentions": [{"key": "@_user_1", "id": {"open_id": "ou_b"}, "name": "Bo"}]},
        {"at_bot": True, "sender": "ou_other_bot", "sender_type": "app"},
        {"sender": "ou_guest", "tenant_key": "elsewhere"},
        {"message_type": "hologram", "content": "{"},
    ],
)
def test_what_does_not_address_the_bot_is_stored_in_silence(lark, bot, chat, fields):
    message = lark.message("@_user_1 hello", **fields)
    events.receive(bot, message)
    assert replies_to(lark, message) == []
    assert (len(said()), count(Run)) == (1, 0)


def test_another_tenant_is_told_once_that_they_cannot_act(lark, bot, chat):
    message = lark.message("add a task", at_bot=True, sender="ou_guest", tenant_key="elsewhere")
    events.receive(bot, message)
    events.receive(bot, message)
    [reply] = replies_to(lark, message)
    assert "another organisation" in reply.text
    assert count(Run) == 0


def test_a_call_without_words_is_answered_without_a_turn(lark, bot, chat):
    message = lark.message("", at_bot=True)
    events.receive(bot, message)
    assert (len(replies_to(lark, message)), count(Run)) == (1, 0)


@pytest.mark.parametrize("where", [{"at_bot": True}, {"direct": True}])
def test_a_redelivery_after_a_restart_makes_one_row_and_one_reply(app, lark, bot, where):
    message, bot_id = lark.message("hello", **where), bot.id
    events.receive(bot, message)
    drain()
    with create_app(app.config["CANMOU"]).app_context():
        events.receive(db.session.get_one(Bot, bot_id), message)
        db.session.remove()
        db.engine.dispose()
    assert (len(replies_to(lark, message)), len(said())) == (1, 1)


def test_deliveries_at_the_same_moment_make_one_turn(each_database, lark, bot):
    message, bot_id = lark.message("hello", at_bot=True), bot.id
    results = at_once(4, lambda _: events.receive(db.session.get_one(Bot, bot_id), message))
    assert results == [None] * 4
    assert (len(said()), count(Run)) == (1, 1)


def test_a_paused_chat_stores_nothing_but_still_erases(lark, bot, chat):
    events.receive(bot, earlier := lark.message("earlier"))
    with transaction():
        chat.paused = True
    events.receive(bot, lark.message("hello", at_bot=True))
    events.receive(bot, recall_of(lark, earlier))
    assert [message.text for message in said()] == [""]


def test_a_recall_erases_and_a_redelivery_does_not_undo_it(each_database, lark, bot, chat):
    message = lark.message("the password is swordfish")
    for envelope in (message, recall_of(lark, message), message, recall_of(lark, message)):
        events.receive(bot, envelope)
    [stored] = said()
    assert (stored.text, stored.raw_payload) == ("", None)
    assert search.find(Indexed.MESSAGE, [stored.space_id], "swordfish", 5) == []


def test_a_recall_that_comes_first_keeps_the_message_out(lark, bot):
    message = lark.message("oops", at_bot=True)
    events.receive(bot, recall_of(lark, message))
    events.receive(bot, message)
    assert (said(), replies_to(lark, message)) == ([], [])


def test_a_purged_message_is_not_brought_back_or_answered_again(admin, lark, bot, chat):
    events.receive(bot, message := lark.message("hello", at_bot=True))
    drain()
    group_admin.erase_messages(admin.actor, chat.id)
    events.receive(bot, message)
    assert said() == []
    events.receive_history(bot, chat, lark.item(message))
    assert (len(said()), len(replies_to(lark, message))) == (0, 1)


def test_history_is_answered_only_while_it_is_fresh(lark, bot, chat):
    long_ago = str(int((time.time() - 11 * 60) * 1000))
    old = lark.message("hello", at_bot=True, create_time=long_ago)
    fresh = lark.message("hello", at_bot=True)
    own = lark.message("my own reply", sender=lark.app_id, sender_type="app")
    for envelope in (old, fresh, own, fresh):
        events.receive_history(bot, chat, lark.item(envelope))
    assert [len(replies_to(lark, each)) for each in (old, fresh)] == [0, 1]
    events.receive_history(bot, chat, lark.item(old, deleted=True))
    assert [message.text for message in said()] == ["", "hello"]


def test_an_event_that_is_redelivered_an_hour_late_is_stored_in_silence(lark, bot, chat):
    late = lark.message("hello", at_bot=True, create_time=str(int((time.time() - 3600) * 1000)))
    events.receive(bot, late)
    assert (replies_to(lark, late), len(said())) == ([], 1)


def test_a_group_is_greeted_once_though_the_bots_joining_was_never_heard(lark, bot):
    for text in ("one", "two"):
        events.receive(bot, lark.message(text))
    events.receive(bot, lark.event("im.chat.member.bot.added_v1", {"chat_id": "oc_1"}))
    drain()
    assert ["I store this group’s messages" in sent.text for sent in lark.sent] == [True]


@pytest.mark.parametrize("is_added", [True, False])
def test_a_group_is_greeted_in_its_own_language_and_not_the_admins(lark, bot, is_added):
    added = lark.event("im.chat.member.bot.added_v1", {"chat_id": "oc_1", "name": "会员小程序"})
    events.receive(bot, added if is_added else lark.message("大家早上好"))
    drain()
    assert ["参谋" in sent.text for sent in lark.sent] == [True]


def test_direct_messages_are_titled_in_their_own_persons_language(lark, bot):
    events.receive(bot, lark.message("你好", direct=True))
    [message] = said()
    assert "飞书" in db.session.get_one(Conversation, message.conversation_id).title


def test_a_colleague_from_a_group_starts_with_office_hours(lark, bot):
    events.receive(bot, lark.message("hello"))
    [message] = said()
    assert db.session.get_one(User, message.sender_id).day is DayKind.OFFICE


def test_someone_who_only_writes_directly_is_named_without_the_contact_scopes(lark, bot):
    lark.names["ou_z"] = "Zhou"
    events.receive(bot, message := lark.message("hello", sender="ou_z", direct=True))
    lark.history["oc_with_ou_z"] = [lark.item(message)]
    drain()
    assert said()[0].sender_name == "Zhou"


def test_a_merged_forward_is_filled_in_later(lark, bot, chat):
    lark.names["ou_far"] = "Zhou"
    forward = lark.message("", message_type="merge_forward", content="Merged and Forwarded Message")
    inner = lark.message("", sender="ou_stranger", message_type="merge_forward")
    lark.forwarded[id_of(forward)] = [
        lark.item(lark.message("Ship on Friday"), upper_message_id=id_of(forward)),
        lark.item(inner, upper_message_id=id_of(forward)),
        lark.item(lark.message("Agreed", sender="ou_far"), upper_message_id=id_of(inner)),
    ]
    events.receive(bot, forward)
    drain()
    assert said()[0].text.splitlines() == [
        "[Forwarded messages]",
        "Lin: Ship on Friday",
        "Someone: [Forwarded messages]",
        "  Zhou: Agreed",
    ]


def test_the_bot_learns_its_tenant_from_an_event(lark, admin):
    events.receive(lark.connect(admin, tenant_key=None), lark.message("hello", at_bot=True))
    assert count(Run) == 1


def test_unknown_and_broken_events_are_acknowledged(lark, bot):
    broken = [
        {},
        lark.event("calendar.changed_v4", {}),
        lark.event("im.message.receive_v1", {"message": 7}),
        lark.event("im.message.recalled_v1", {}),
        lark.message("hello", create_time="soon"),
        lark.message("hello", message_id="om_\x00"),
    ]
    assert [events.receive(bot, envelope) for envelope in broken] == [None] * len(broken)
    assert said() == []
