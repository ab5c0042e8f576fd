import io
import json

from sqlalchemy import func, select

from app.accounts import projects
from app.conversations import importing, log
from app.conversations.models import Conversation, Kind
from app.core.db import db
from app.core.models import Work
from tests.people import refusal


def upload(person, text, name="chat.jsonl", **fields):
    data = {"file": (io.BytesIO(text.encode()), name), **fields}
    return person.api.post("/conversations/import", data=data)


def bring(person, text, **fields):
    response = upload(person, text, **fields)
    assert response.status_code == 200, response.json
    return response.json["data"]


def lines(*texts, sender="Mei"):
    records = ({"id": n, "sender": sender, "text": text} for n, text in enumerate(texts))
    return "\n".join(map(json.dumps, records))


def stored(outcome):
    return log.timeline(db.session.get_one(Conversation, outcome["conversation_id"]))


def test_a_chat_is_stored_in_order_searchable_and_unanswered(owner, each_database, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_LINES", 2)
    outcome = bring(
        owner, "Notes\n张三 2026-11-02 09:31 用飞书\n参谋: 收到\n参谋 2026-11-02 09:32 好"
    )

    assert outcome["skipped"] == [{"where": "Line 1", "reason": "It does not say who is speaking."}]
    assert [(m.position, m.kind, m.text, f"{m.sent_at:%H:%M}") for m in stored(outcome)] == [
        (1, Kind.USER_TEXT, "用飞书", "01:31"),
        (2, Kind.ASSISTANT_TEXT, "收到", "01:31"),
        (3, Kind.ASSISTANT_TEXT, "好", "01:32"),
    ]
    assert len(owner.api.data("GET", "/conversations/search", q="飞书")["messages"]) == 1
    assert db.session.scalar(select(func.count()).select_from(Work)) == 0


def test_importing_again_adds_only_what_is_new(owner):
    first = bring(owner, "张三: 好\n张三: 好")
    again = bring(owner, "李四: 开会吗\n张三: 好\n张三: 好\n张三: 好")

    assert again["conversation_id"] == first["conversation_id"]
    assert (first["imported"], again["imported"], again["unchanged"]) == (2, 2, 2)


def test_changed_text_is_an_edit_and_a_recalled_message_stays_erased(owner):
    log.recall(owner.actor, stored(bring(owner, lines("Monday", "secret")))[1].id)
    again = bring(owner, lines("Friday", "secret"))

    assert (again["imported"], again["edited"]) == (0, 1)
    assert [(m.text, m.version) for m in stored(again)] == [("Friday", 2), ("", 1)]


def test_another_speakers_message_is_not_overwritten(owner):
    bring(owner, lines("Monday"))
    again = bring(owner, lines("Friday", sender="Tom"))

    assert [m.text for m in stored(again)] == ["Monday"]
    assert "another message" in again["skipped"][0]["reason"]


def test_a_long_turn_is_split_between_sentences(owner):
    speech = "这是一句七个字。" * 6000
    parts = [m.text for m in stored(bring(owner, lines(speech)))]

    assert [len(part) for part in parts] == [20_000, 20_000, 8000]
    assert "".join(parts) == speech
    assert [m.text for m in stored(bring(owner, lines("短")))] == ["短", "", ""]


def test_a_chat_goes_only_where_the_person_may_write(owner, admin):
    project = projects.create(admin.actor, "Launch")
    theirs = bring(admin, lines("a"), project_id=project.id)["conversation_id"]

    assert bring(admin, lines("a"))["conversation_id"] != theirs
    assert bring(admin, lines("a", "b"), name="other", conversation_id=theirs)["imported"] == 1
    assert upload(owner, lines("a"), project_id=project.id).status_code == 403
    assert upload(owner, lines("a"), conversation_id=theirs).status_code == 403


def test_a_refused_file_starts_no_conversation(owner, monkeypatch):
    monkeypatch.setattr(importing, "MAX_BYTES", 100)

    assert refusal(upload(owner, lines("x" * 100))) == (413, "too_large")
    assert refusal(upload(owner, "just words")) == (400, "no_messages")
    assert refusal(upload(owner, "a,b\n1,2", name="chat.csv")) == (400, "no_header")
    assert log.conversations(owner.actor) == []


def test_the_page_imports_a_paste_and_keeps_one_that_it_cannot_read(owner):
    pasted = {"text": "Mei 09:00\r\nShip it\r\n", "file": (io.BytesIO(), "")}
    assert "1 new" in owner.pages.post("/assistant/import", data=pasted).text

    refused = owner.pages.post("/assistant/import", data={"text": "just words"})
    assert refused.status_code == 400
    assert "just words</textarea>" in refused.text
    assert "No message could be read." in refused.text
