import pytest
from sqlalchemy import select

from app.conversations import log
from app.conversations.models import Attachment, EarlierVersion, Envelope, Sender
from app.core import clock
from app.core.db import db
from app.core.errors import Forbidden, TooLarge
from app.core.web import api
from tests.working import at_once


def envelope(message_id="m1", text="hello", **rest):
    return Envelope("feishu", message_id, Sender("Mei"), text, clock.now(), **rest)


@pytest.fixture
def conversation(owner):
    return log.start(owner.actor, "Chat")


def test_redeliveries_at_once_make_one_row(owner, conversation, each_database):
    actor, conversation_id = owner.actor, conversation.id
    fresh = at_once(8, lambda _: log.receive(actor, conversation_id, envelope())[1])
    assert sorted(fresh) == [False] * 7 + [True]
    assert len(log.timeline(conversation)) == 1


def test_a_channel_keeps_its_conversation(owner):
    first, again = (log.start(owner.actor, "Group", channel_ref="oc_1") for _ in range(2))
    assert first.id == again.id != log.start(owner.actor, "Group").id


def test_an_edit_adds_a_version_and_a_recall_erases_them_all(owner, conversation):
    sent = envelope(raw_payload={"text": "hello"}, attachments=(Attachment("file", "f1"),))
    message, _ = log.receive(owner.actor, conversation.id, sent)
    earlier = select(EarlierVersion.text)

    log.edit(owner.actor, message.id, "hello there")
    assert (message.version, db.session.scalars(earlier).all()) == (2, ["hello"])

    log.recall(owner.actor, message.id)
    log.edit(owner.actor, message.id, "back again")
    assert (message.text, message.raw_payload, message.attachments) == ("", None, [])
    assert db.session.scalars(earlier).all() == []


def test_an_overlong_message_is_refused(owner, conversation):
    with pytest.raises(TooLarge, match="20,000"):
        log.receive(owner.actor, conversation.id, envelope(text="字" * 20_001))


def test_nobody_else_can_write_or_read(conversation, teammate):
    with pytest.raises(Forbidden):
        log.receive(teammate.actor, conversation.id, envelope())
    assert teammate.api.get(f"/conversations/{conversation.id}/timeline").status_code == 403


def test_the_timeline_is_paged(owner, conversation, monkeypatch):
    monkeypatch.setattr(api, "PAGE_SIZE", 2)
    for text in "abc":
        log.say(conversation, text)
    path = f"/conversations/{conversation.id}/timeline"
    first = owner.api.data("GET", path)
    rest = owner.api.data("GET", path, cursor=first["next_cursor"])
    assert [entry["text"] for entry in first["items"] + rest["items"]] == ["a", "b", "c"]
    assert rest["next_cursor"] is None


def test_an_open_page_gets_only_what_it_has_not_seen(owner, conversation):
    log.say(conversation, "old news")
    path = f"/assistant/{conversation.id}/updates?seen={conversation.revision}"
    assert owner.pages.get(path).status_code == 204
    log.say(conversation, "fresh news")
    assert "fresh news" in owner.pages.get(path).text
    assert "old news" not in owner.pages.get(path).text
