"""A Minutes link that is given to the bot."""

from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.conversations.models import Conversation, Message
from app.core import clock
from app.core.db import db
from app.feishu.identity.oauth import MINUTES_SCOPES
from app.supervisor.models import Review
from tests.desk import count, moment
from tests.feishu.talking import Talk
from tests.working import drain

TOKEN = "obcnq3b9jl72l83w4f149w9c"
LINK = f"https://lab.feishu.cn/minutes/{TOKEN}?from=from_copylink"
TRANSCRIPT = "王磊 00:00:05\n我们决定数据库用 PostgreSQL。\n\n安然 00:01:10\n好的，没问题。\n"


@pytest.fixture
def talk(desk, lark, owner, teammate, admin):
    began = str(int(moment("Mon 08:00").timestamp() * 1000))
    minute = {"token": TOKEN, "title": "周会", "owner_id": "ou_b", "create_time": began}
    lark.minutes[TOKEN] = {"minute": minute, "transcript": TRANSCRIPT}
    lark.minutes[TOKEN]["may_export"], lark.scopes = {"ou_a", "app"}, list(MINUTES_SCOPES)
    return Talk(lark, owner, teammate, admin)


def imported():
    rows = select(Message).join(Conversation).where(Conversation.title.startswith("周会"))
    return db.session.scalars(rows.order_by(Message.position)).all()


def decided(person):
    review = db.session.scalars(select(Review.id).order_by(Review.id)).first()
    found = person.api.data("GET", f"/supervisor/reviews/{review}")["result"]["decisions"]
    return [one["text"] for one in found]


def test_it_is_imported_once_into_the_groups_project_and_reviewed(talk, lark, owner):
    lark.oauth.connect(owner)
    assert talk.say(LINK, at_bot=False) == []
    [reply] = talk.say("整理一下", parent_id=talk.asked)

    assert (reply.reply_to, "2 段发言" in reply.text) == (talk.asked, True)
    assert [(one.sender_name, one.sent_at - moment("Mon 08:00")) for one in imported()] == [
        ("王磊", timedelta(seconds=5)),
        ("安然", timedelta(seconds=70)),
    ]
    assert imported()[0].space_id != owner.id
    assert ["PostgreSQL" in text for text in decided(owner)] == [True]
    assert "already" in talk.say(LINK)[0].text
    assert len(imported()) == 2


def test_the_app_fetches_only_the_askers_own_and_waits_for_its_transcript(talk, lark, teammate):
    assert "Connect Feishu" in talk.say(LINK)[0].text
    assert "deleted" in talk.say(LINK.replace("obcn", "gone"))[0].text
    assert imported() == []

    lark.minutes[TOKEN]["transcript"] = None
    assert talk.say(LINK, sender="ou_b", direct=True, at_bot=False) == []
    lark.minutes[TOKEN]["transcript"] = TRANSCRIPT
    with time_machine.travel(clock.real_now() + timedelta(minutes=1)):
        drain()
        assert {one.space_id for one in imported()} == {teammate.id}
        assert len(decided(teammate)) == 1
        assert "A former project" not in teammate.pages.get("/supervisor").text


def test_a_reminder_with_a_link_in_it_imports_nothing(talk):
    talk.say(f"Remind me at 3pm to watch {LINK}", sender="ou_b")
    assert (imported(), count(Review)) == ([], 0)
