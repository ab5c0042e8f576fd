import html
import io
import re
from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select

from app.accounts import projects
from app.chat_import import service as chat_import
from app.conversations import directory, log
from app.conversations.models import MessageKind
from app.core.db import db
from app.core.i18n import Reader, addressing
from app.core.models import Work
from tests.chat_import.files import bring, import_on_page, lines, stored, table, texts, upload
from tests.people import refusal


def test_a_chat_is_stored_in_order_searchable_and_unanswered(owner, each_database, monkeypatch):
    monkeypatch.setattr(chat_import, "BATCH_LINES", 2)
    outcome = bring(
        owner, "Notes\n张三 2026-11-02 09:31 用飞书\n参谋: 收到\n参谋 2026-11-02 09:32 好"
    )

    assert outcome["skipped"] == [{"where": "Line 1", "reason": "It does not say who is speaking."}]
    assert [(m.position, m.kind, m.text, f"{m.sent_at:%H:%M}") for m in stored(outcome)] == [
        (1, MessageKind.USER_TEXT, "用飞书", "01:31"),
        (2, MessageKind.ASSISTANT_TEXT, "收到", "01:31"),
        (3, MessageKind.ASSISTANT_TEXT, "好", "01:32"),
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
    bring(owner, table("01 Mei When?", "02 Mei Monday"))
    again = bring(owner, table("01 Mei When?", "02 Tom Friday"))

    assert texts(again) == ["When?", "Monday", "Friday"]


def test_a_long_turn_is_split_between_sentences(owner):
    speech = "这是一句七个字。" * 6000
    parts = [m.text for m in stored(bring(owner, table(f"01 Mei {speech}")))]

    assert [len(part) for part in parts] == [20_000, 20_000, 8000]
    assert "".join(parts) == speech
    assert bring(owner, table(f"01 Mei {speech}"))["unchanged"] == 3
    assert texts(bring(owner, table("01 Mei 短"))) == ["短", "", ""]


def test_a_chat_goes_only_where_the_person_may_write(owner, admin):
    project = projects.create(admin.actor, "Launch")
    theirs = bring(admin, lines("a"), project_id=project.id)["conversation_id"]

    assert bring(admin, lines("a"))["conversation_id"] != theirs
    assert bring(admin, lines("a", "b"), name="other", conversation_id=theirs)["imported"] == 1
    assert upload(owner, lines("a"), project_id=project.id).status_code == 403
    assert upload(owner, lines("a"), conversation_id=theirs).status_code == 403


def test_a_refused_file_starts_no_conversation(owner, monkeypatch):
    monkeypatch.setattr(chat_import, "MAX_BYTES", 100)

    assert refusal(upload(owner, lines("x" * 100))) == (413, "too_large")
    assert refusal(upload(owner, "just words")) == (400, "no_messages")
    assert refusal(upload(owner, "a,b\n1,2", name="chat.csv")) == (400, "no_header")
    assert directory.recent(owner.actor) == []


def test_the_page_imports_a_paste_and_keeps_one_that_it_cannot_read(owner):
    pasted = {"text": "Mei 09:00\r\nShip it\r\n"}
    no_file = {"file": (io.BytesIO(), "")}
    assert "Ship it</div>" in owner.pages.post("/assistant/import", data=pasted | no_file).text
    assert directory.recent(owner.actor) == []
    assert "1 new" in import_on_page(owner, pasted).text
    assert len(directory.recent(owner.actor)) == 1

    refused = owner.pages.post("/assistant/import", data={"text": "just words"})
    assert refused.status_code == 400
    assert "just words</textarea>" in refused.text
    assert "No message could be read." in refused.text


def test_the_page_imports_only_what_it_showed(owner):
    answer = owner.pages.post("/assistant/import", data={"text": "Mei: Hi", "shown": "other"})
    assert "nothing was imported" in answer.text
    assert directory.recent(owner.actor) == []


def test_a_preview_tells_what_would_change_and_writes_nothing(owner):
    first = bring(owner, table("01 Mei When?", "02 Tom Monday"))
    longer = table("01 Mei When?", "02 Tom Friday", "03 Mei Fine")
    preview = bring(owner, longer, path="/preview")

    assert preview["conversation_id"] == first["conversation_id"]
    assert (preview["imported"], preview["edited"], preview["unchanged"]) == (1, 1, 1)
    assert [m["text"] for m in preview["first_messages"]] == ["When?", "Friday", "Fine"]
    assert [(edit["before"], edit["text"]) for edit in preview["edits"]] == [("Monday", "Friday")]
    assert texts(first) == ["When?", "Monday"]


def undo(person, outcome):
    return person.api.post(f"/proposals/{outcome['import_id']}/undo")


def test_imports_are_undone_last_first(owner, teammate, each_database, monkeypatch):
    monkeypatch.setattr(chat_import, "BATCH_LINES", 1)
    first = bring(owner, table("01 Mei When?", "02 Tom Monday"))
    second = bring(owner, table("01 Mei When?", "02 Tom Friday", "03 Mei Fine", "04 Tom Bye"))
    third = bring(owner, table("01 Mei When?", "02 Tom Sunday", "03 Mei Fine"))

    assert undo(teammate, third).status_code == 403
    assert refusal(undo(owner, first)) == (409, "changed_since")
    assert undo(owner, third).status_code == undo(owner, second).status_code == 200
    assert texts(first) == ["When?", "Monday"]
    assert owner.api.data("GET", "/conversations/search", q="Fine")["messages"] == []
    assert undo(owner, first).status_code == undo(owner, first).status_code == 200
    assert directory.recent(owner.actor) == []


def test_undo_keeps_what_was_said_in_the_conversation_since(owner):
    first = bring(owner, lines("Monday"))
    log.say(directory.recent(owner.actor)[0], "Hello")
    assert f"{first['import_id']}/undo" in owner.pages.get("/assistant/import").text
    owner.pages.post(f"/assistant/import/{first['import_id']}/undo")
    assert texts(first) == ["Hello"]


def test_the_same_file_sent_twice_at_once_is_imported_once(owner, each_database):
    actor, pasted = owner.actor, chat_import.ChatUpload(text=lines("Monday", "Friday"))
    plans = [chat_import.plan_import(actor, pasted) for _ in range(2)]
    assert [chat_import.run_import(actor, plan).imported for plan in plans] == [2, 0]
    assert len(directory.recent(actor)) == 1


def test_an_untimed_reply_to_something_new_is_new(owner):
    first = bring(owner, "张三: 用方案A\n李四: 好的")
    for plan in "BCB":
        bring(owner, f"张三: 用方案{plan}\n李四: 好的", conversation_id=first["conversation_id"])

    assert texts(first) == ["用方案A", "好的", "用方案B", "好的", "用方案C", "好的"]


def test_a_transcript_is_dated_by_its_meeting_and_imported_once(owner):
    srt = "1\n00:01:05,000 --> 00:01:09,000\n韩梅: 场地订三楼".encode()
    began = datetime(2026, 3, 25, 6, 30, tzinfo=UTC)
    with addressing(Reader("en", owner.actor.zone)):
        first, again = (
            chat_import.import_transcript(owner.actor, srt, "周会", began) for _ in "12"
        )

    (message,) = log.timeline(first.conversation)
    assert (message.sender_name, message.sent_at) == ("韩梅", began + timedelta(seconds=65))
    assert (again.conversation, again.imported) == (first.conversation, 0)


def test_the_page_can_ask_how_far_an_import_has_come(owner):
    fields = {"text": "张三: 用方案A\n李四: 好的"}
    preview = owner.pages.post("/assistant/import", data=fields).text
    address = html.unescape(re.search(r'data-url="([^"]*progress[^"]*)"', preview)[1])

    assert 'id="undated"' in preview
    assert 'value="0" max="2"' in owner.pages.get(address).text
    import_on_page(owner, fields)
    assert 'value="2" max="2"' in owner.pages.get(address).text
