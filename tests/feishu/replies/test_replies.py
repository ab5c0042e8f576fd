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
from app.proposals.models import Proposal
from tests.feishu.talking import REQUEST, Talk, buttons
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
    assert log.relayed_entry(group.id, lark.sent[-1].message_id).id == entry.id


def test_a_throttled_reply_keeps_its_uuid_and_its_place(talk, lark, group):
    lark.fail(230020, path="/im/v1/messages")
    first, second = log.say(group, "First").id, log.say(group, "Second").id
    drain()
    with time_machine.travel(clock.real_now() + timedelta(minutes=5)):
        drain()

    assert [call.json["uuid"] for call in lark.calls[-3:]] == [first, first, second]
    assert [one.text for one in lark.sent[-2:]] == ["First", "Second"]


def test_a_refused_reply_is_given_up_and_holds_nothing_back(talk, lark, group):
    lark.fail(230013, path="/im/v1/messages")
    log.say(group, "Refused")
    log.say(group, "Next")
    drain()

    dead = select(Work).filter_by(topic=relay.SEND.name, status=WorkStatus.DEAD)
    assert db.session.scalars(dead).one().attempts == 1
    assert lark.sent[-1].text == "Next"


@pytest.mark.parametrize("code", [230011, 230110, 230071])
def test_an_answer_that_cannot_be_a_reply_is_sent_without_replying(talk, lark, code):
    lark.fail(code, path="/im/v1/messages/om_x/reply")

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


def test_what_the_leak_filter_refuses_arrives_as_a_link_and_is_still_kept_up(talk, lark, owner):
    lark.filtered = ["13800001111"]
    sent = talk.say("Add a task: ring 13800001111")
    assert ["would not show" in one.text for one in sent] == [True, True]
    assert "#entry-" in buttons(sent[1].content)[0]["url"]

    owner.api.data(
        "POST", f"/proposals/{db.session.scalar(select(Proposal.id))}/decide", type="reject"
    )
    drain()
    assert lark.patched[-1].message_id == sent[1].message_id


def test_a_dead_job_gives_its_reason_in_the_readers_language(talk, lark, group, operator):
    lark.fail(230013, path="/im/v1/messages")
    log.say(group, "Refused")
    drain()
    assert "outside the app’s availability range" in operator.pages.get("/jobs").text
    operator.api.data("PUT", "/profile", locale="zh")
    assert "然后发布新版本。 (230013)" in operator.pages.get("/jobs").text


def test_a_dead_job_and_its_log_name_no_group(talk, lark, group, caplog):
    lark.fail(230002, path="/im/v1/messages")
    talk.say("hello")
    dead = db.session.scalars(select(Work).filter_by(status=WorkStatus.DEAD)).one()
    assert dead.last_error.endswith("(230002)")
    assert dead.last_error in caplog.text
    assert group.title not in caplog.text


def test_a_models_markdown_arrives_as_text_that_feishu_can_show(talk, lark, group):
    log.say(
        group,
        "## Plan\n\n| Who | Due |\n|---|---|\n| Li | *Friday* |\n\n3. Run `make`\n"
        "   - then [this](https://example.com/a)\n\n```sh\nmake all\n```\n"
        "> &lt;at id=all> **soon**",
    )
    drain()
    assert lark.sent[-1].text.splitlines() == [
        *("**Plan**", "", "- Who: Li · Due: Friday", ""),
        *("3. Run make", "    - then [this](https://example.com/a)", ""),
        *("    make all", "│ ＜at id=all> **soon**"),
    ]
