from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.assistant import turns
from app.conversations import log
from app.conversations.models import Conversation
from app.core import clock, installation
from app.core.db import db
from app.core.models import Work, WorkStatus
from app.feishu.replies import relay
from tests.feishu.talking import REQUEST, Talk
from tests.working import drain


@pytest.fixture
def talk(lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


@pytest.fixture
def group(talk):
    return db.session.scalars(select(Conversation).filter_by(channel_ref="oc_1")).one()


@pytest.mark.parametrize("thread", [{}, {"thread_id": "omt_1"}])
def test_an_answer_quotes_the_question_where_it_was_asked(talk, thread):
    sent = talk.say(REQUEST, **thread)

    assert [one.msg_type for one in sent] == ["text", "interactive"]
    assert {(one.reply_to, one.in_thread) for one in sent} == {(talk.asked, bool(thread))}


def test_running_a_row_twice_sends_once(talk, lark, group):
    entry = log.say(group, "Once")
    drain()
    calls = len(lark.calls)

    relay.send(entry.id)

    assert len(lark.calls) == calls
    assert relay.entry_of(group.id, lark.sent[-1].message_id).id == entry.id


def test_a_throttled_reply_keeps_its_uuid_and_its_place(talk, lark, group):
    lark.fail(230020, path="/im/v1/messages")
    first, second = log.say(group, "First").id, log.say(group, "Second").id
    drain()
    with time_machine.travel(clock.real_now() + timedelta(minutes=5)):
        drain()

    assert [call.json["uuid"] for call in lark.calls[-3:]] == [first, first, second]
    assert [one.text for one in lark.sent[-2:]] == ["First", "Second"]


def test_a_refused_reply_is_given_up_and_holds_nothing_back(talk, lark, group):
    lark.fail(230022, path="/im/v1/messages")
    log.say(group, "Refused")
    log.say(group, "Next")
    drain()

    dead = select(Work).filter_by(topic=relay.SEND.name, status=WorkStatus.DEAD)
    assert db.session.scalars(dead).one().attempts == 1
    assert lark.sent[-1].text == "Next"


def test_the_answer_to_a_recalled_message_is_sent_without_replying(talk, lark):
    lark.fail(230011, path="/im/v1/messages/om_x/reply")

    [sent] = talk.say("hello", message_id="om_x")

    assert (sent.reply_to, sent.receive_id) == (None, "oc_1")


def test_a_turn_typed_on_the_web_stays_there(talk, lark, group, owner):
    before = len(lark.sent)
    run = turns.submit(owner.actor, turns.typed(owner.actor, "hello"), conversation_id=group.id)
    drain()

    assert turns.outcome(owner.actor, run.id).reply
    assert len(lark.sent) == before


def test_text_pings_nobody_and_its_links_work_outside(talk, lark, group):
    log.say(group, '<at user_id="all"></at> [Tasks](/tasks)')
    drain()

    assert "<" not in lark.sent[-1].text
    assert f"({installation.public_url()}/tasks)" in lark.sent[-1].text
