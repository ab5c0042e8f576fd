from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.conversations.models import EarlierVersion, Message
from app.core import clock
from app.core.db import db, transaction
from app.core.models import Work, WorkStatus
from app.feishu import events, quota
from app.feishu.groups import admin as group_admin
from app.feishu.messages import history
from app.feishu.models import Chat
from tests.working import drain


def ago(hours):
    return clock.real_now() - timedelta(hours=hours)


def said(lark, text, hours_ago, **fields):
    return lark.message(text, create_time=str(int(ago(hours_ago).timestamp() * 1000)), **fields)


def stored():
    mirrored = select(Message.text).filter_by(source_system="feishu")
    return list(db.session.scalars(mirrored.order_by(Message.sent_at)))


@pytest.fixture
def bot(lark, admin):
    """Last heard three hours ago, in a group where one thread was going."""
    bot = lark.connect(admin, heard_at=ago(3))
    events.receive(bot, said(lark, "old root", 30, thread_id="omt_old"))
    drain()
    return bot


@pytest.fixture
def chat(bot):
    chat = db.session.scalars(select(Chat)).one()
    with transaction():
        chat.created_at = ago(48)
    return chat


def test_a_gap_is_filled_once_with_replies_in_old_and_new_threads(each_database, lark, bot, chat):
    root = lark.item(said(lark, "new root", 2, thread_id="omt_new"))
    lark.history["oc_1"] = [lark.item(said(lark, "before the gap", 4)), root]
    lark.history["omt_new"] = [root, lark.item(said(lark, "in new", 1.5, thread_id="omt_new"))]
    lark.history["omt_old"] = [
        lark.item(said(lark, text, hours, thread_id="omt_old"))
        for text, hours in [("before the gap", 4), ("in old", 1)]
    ]

    for _connect in range(2):
        history.close_gap(bot.id)
        drain()
        assert stored() == ["old root", "new root", "in new", "in old"]


def test_a_backfill_reads_every_page_even_from_before_the_bot_joined(lark, chat):
    lark.history["oc_1"] = [lark.item(said(lark, f"m{n}", 200 - n)) for n in range(51)]
    history.backfill(chat, ago(300))
    drain()
    assert stored() == [*(f"m{n}" for n in range(51)), "old root"]


def test_history_brings_an_edit_once_and_nobody_is_answered_for_it(each_database, lark, bot, chat):
    events.receive(bot, first := said(lark, "ship on Friday", 1))
    edited = lark.message("ship on Monday", at_bot=True)
    message_id = first["event"]["message"]["message_id"]
    lark.history["oc_1"] = [lark.item(edited, message_id=message_id, updated=True)]
    lark.sent.clear()

    for _fetch in range(2):
        history.backfill(chat, ago(3))
        drain()

    assert (stored(), lark.sent) == (["old root", "ship on Monday"], [])
    assert db.session.scalars(select(EarlierVersion.text)).all() == ["ship on Friday"]


def test_a_gap_after_a_purge_is_filled_with_only_what_came_since(admin, lark, bot, chat):
    group_admin.erase_messages(admin.actor, chat.id)
    with transaction():
        chat.purged_at = ago(2)
    lark.history["oc_1"] = [lark.item(said(lark, "purged", 2.5)), lark.item(said(lark, "since", 1))]
    history.backfill(chat, ago(3))
    drain()
    assert stored() == ["since"]


def test_what_was_said_in_a_pause_never_comes_in(each_database, admin, lark, bot, chat):
    for hours, paused in ((2.5, True), (2.2, True), (2, False), (1.5, True), (1, False)):
        with time_machine.travel(ago(hours)):
            group_admin.set_paused(admin.actor, chat.id, paused=paused)
    secret, again = said(lark, "secret", 2.4), said(lark, "secret too", 1.2)
    events.receive(bot, before := said(lark, "before", 2.8))
    edit = {"body": {"content": '{"text": "secret edit"}'}, "updated": True}
    lark.history["oc_1"] = [
        lark.item(before, **edit, update_time=secret["event"]["message"]["create_time"]),
        *map(lark.item, (secret, said(lark, "between", 1.8), again, said(lark, "after", 0.5))),
    ]
    lark.history["omt_old"] = [lark.item(said(lark, "secret reply", 2.1, thread_id="omt_old"))]

    history.close_gap(bot.id)
    group_admin.fetch_history(admin.actor, chat.id, group_admin.Backfill(days=7))
    drain()
    events.receive(bot, secret)

    assert stored() == ["old root", "before", "between", "after"]


def test_a_chat_that_was_paused_meanwhile_is_not_read(lark, chat):
    history.backfill(chat, ago(3))
    with transaction():
        chat.paused = True
    lark.calls.clear()
    drain()
    assert lark.calls == []


@pytest.mark.parametrize(
    ("code", "status"), [(99991400, WorkStatus.WAITING), (230027, WorkStatus.DEAD)]
)
def test_a_rate_limit_is_waited_out_and_a_missing_scope_is_not(lark, chat, code, status):
    lark.fail(code, path="/im/v1/messages", headers={"x-ogw-ratelimit-reset": "600"})
    history.backfill(chat, ago(3))
    drain()
    assert db.session.scalar(select(Work.status).filter_by(topic=history.FILL.name)) is status


def listings(lark, container):
    return [call for call in lark.calls if call.query.get("container_id") == container]


def test_a_thread_begun_in_the_gap_is_found_and_a_hidden_one_stops_no_other(lark, bot, chat):
    events.receive(bot, root := said(lark, "no thread yet", 5))
    lark.history["oc_1"] = [lark.item(root, thread_id="omt_young")]
    lark.history["omt_young"] = [
        *(lark.item(said(lark, "long before", 20)) for _ in range(120)),
        *(lark.item(said(lark, text, hours)) for text, hours in [("first", 2), ("second", 1)]),
    ]
    lark.hidden_threads.add("omt_old")

    history.close_gap(bot.id)
    drain()

    assert stored() == ["old root", "no thread yet", "first", "second"]
    assert len(listings(lark, "omt_young")) == 1
    assert db.session.scalar(select(Work.status).filter_by(topic=history.FILL.name)) == "done"


def test_quick_reconnects_share_one_fill_from_the_earliest_gap(lark, bot, chat):
    history.close_gap(bot.id)
    drain()
    lark.calls.clear()
    lark.history["oc_1"] = [lark.item(said(lark, "in the first gap", 1.5))]
    for hours in (2, 1, 0.5):
        with transaction():
            bot.heard_at = ago(hours)
        history.close_gap(bot.id)
        drain()
    assert lark.calls == []

    with time_machine.travel(clock.real_now() + history.BETWEEN_FILLS):
        drain()
    assert (len(listings(lark, "oc_1")), stored()[-1]) == (1, "in the first gap")


def test_a_gap_waits_for_the_quota_to_return(lark, bot, chat):
    lark.history["oc_1"], lark.quota = [lark.item(said(lark, "missed", 2))], 0
    history.backfill(chat, ago(3))
    drain()
    lark.quota = None
    with time_machine.travel(quota.renews_at() + timedelta(minutes=1)):
        drain()
    assert stored()[-1] == "missed"


def test_history_names_its_senders_and_its_notices_are_left_out(lark, bot, chat):
    lark.names = {"ou_gone": "Zhou", "cli_ci": "Build bot"}
    notice = {"template": "{from_user} invited {to_chatters} to this chat."}
    lark.history["oc_1"] = [
        lark.item(said(lark, "", 2, message_type="system", content=notice), sender={}),
        lark.item(said(lark, "bye", 2, sender="ou_gone")),
        lark.item(said(lark, "built", 1, sender="cli_ci", sender_type="app")),
    ]
    history.backfill(chat, ago(3))
    drain()
    assert stored() == ["old root", "bye", "built"]
    names = select(Message.sender_name).where(Message.text.in_(["bye", "built"]))
    assert set(db.session.scalars(names)) == {"Zhou", "Build bot"}
