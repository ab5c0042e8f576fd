"""A marked word goes through every feature and is erased each way. Then it is nowhere."""

import importlib
import io
import re
import zipfile

import pytest
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

from app.conversations import log
from app.conversations.models import Conversation, Message, MessageKind
from app.core.db import db, transaction
from app.core.models import Work
from app.feishu.groups import admin as group_admin
from app.feishu.models import Chat as Group
from app.proposals.models import Proposal, ProposalStatus
from app.story.models import Evidence
from app.tasks.models import Task
from tests.chatting import Chat
from tests.desk import at
from tests.feishu.talking import Talk
from tests.people import refusal
from tests.supervisor.reviewing import review
from tests.working import drain

MARK = "zq7marked"
DECISION = f"我们决定门禁用 {MARK} 方案"


@pytest.fixture
def talk(desk, lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


def tables():
    """Those that hold the word. The search index is among them, though it has no model."""
    names = [*db.metadata.tables, "search_entries"]
    every = {name: db.session.execute(sa.text(f"SELECT * FROM {name}")).all() for name in names}
    # A row's own repr leaves out the middle of a long value.
    return {name for name, rows in every.items() if MARK in str([*map(tuple, rows)])}


def exported(person):
    with zipfile.ZipFile(io.BytesIO(person.pages.get("/settings/export").data)) as archive:
        return {name for name in archive.namelist() if MARK.encode() in archive.read(name)}


def pages(person):
    """It follows links to one page of each kind, and to every conversation and quote."""
    quotes = db.session.scalars(sa.select(Evidence.id))
    ahead = ["/", "/inbox", "/console", *(f"/supervisor/sources/{id_}" for id_ in quotes)]
    seen, found = set(), set()
    while ahead:
        path = ahead.pop()
        kind = path if re.search("/(cnv|evd)_", path) else re.sub(r"\w{3}_\w+|[\d-]{10}", "", path)
        if kind in seen or path.startswith(("/settings", "/static", "/api")):
            continue
        seen.add(kind)
        page = person.pages.get(path)
        assert page.status_code < 500, path
        ahead += filter(None, [page.location])
        if MARK in page.text:
            found.add(path)
        ahead += re.findall(r'<a [^>]*href="(/[^"?#]*)"', page.text)
    return found


def assert_gone(*people):
    drain()
    assert tables() == set()
    assert not any(db.session.scalars(sa.select(Work.last_error)))
    for person in people:
        assert exported(person) == pages(person) == set()
        found = person.api.data("GET", "/conversations/search", q=MARK)
        assert found == {"conversations": [], "messages": []}


def spread(talk, desk):
    """Say the word in the group, to every feature. Returns Feishu's ids for those messages."""
    owner, marked = desk.person, []

    def say(text, *, copied=True, **fields):
        sent = talk.say(text, **fields)
        assert any(MARK in one.text for one in sent) is copied, (text, sent)
        if MARK in text:
            marked.append(talk.asked)
        return sent

    say(DECISION, at_bot=False, copied=False)
    say(f"{MARK} 的验收谁来负责还没定", at_bot=False, copied=False)
    talk.click(say(f"创建任务「检查 {MARK}」")[-1], 1)
    talk.click(say(f"创建任务「更换 {MARK}」")[-1])
    approved = db.session.scalar(sa.select(Proposal).filter_by(status=ProposalStatus.APPLIED))
    owner.api.data("POST", f"/proposals/{approved.id}/undo")
    say(f"创建任务「采购 {MARK}」")
    say("改到周五")
    say(f"明天下午三点到四点开 {MARK} 会议")  # It is carried to the sender's own conversation.
    say(f"入库：门禁密码是 {MARK}")
    review(owner)
    say("继续上次工作，现在采用什么")
    say(f"谁提到过 {MARK}")
    talk.say(f"我想做一个 {MARK} 小程序")
    marked.append(talk.asked)
    talk.say("先做扫码和查询")
    talk.say("整理成草稿")
    say("好")

    private = Chat(owner)
    assert MARK in private.say("谁提到过门禁")["reply"]
    assert MARK in private.say("继续上次工作，现在采用什么")["reply"]
    owner.api.data("PUT", "/notification/digest", enabled=True, at="10:00")
    desk.wait_until("Mon 10:00")
    held = {"messages", "proposals", "topics", "drafts", "query_tasks", "story_evidence"}
    assert tables() >= held | {"search_entries", "notification_records"}
    return marked


def test_a_recall(each_database, talk, desk, lark, owner, admin):
    marked = spread(talk, desk)
    waiting = db.session.scalars(
        sa.select(Proposal.id).filter_by(status=ProposalStatus.PENDING)
    ).all()
    before, lark.patched[:] = list(lark.sent), []

    for message_id in marked:
        talk.deliver(
            lark.event("im.message.recalled_v1", {"message_id": message_id, "chat_id": "oc_1"})
        )

    assert_gone(owner, admin)
    assert lark.sent == before
    assert not any(MARK in patch.text for patch in lark.patched)
    replaced = {patch.message_id for patch in lark.patched} | set(lark.recalled)
    *entries, _digest = before  # A notice that has been delivered is out of reach.
    assert {sent.message_id for sent in entries if MARK in sent.text} <= replaced
    assert len(waiting) == 3
    for card_id in waiting:
        late = owner.api.post(f"/proposals/{card_id}/decide", json={"type": "approve"})
        assert refusal(late) == (409, "source_erased")


@pytest.mark.parametrize("deleted_first", [False, True])
def test_a_purge(talk, desk, owner, admin, deleted_first):
    spread(talk, desk)
    group = db.session.scalar(sa.select(Group).filter_by(chat_id="oc_1"))
    if deleted_first:
        admin.api.data("DELETE", f"/conversations/{group.conversation_id}")
        assert tables() == {"story_evidence", "story_events", "story_entities", "search_entries"}

    group_admin.erase_messages(admin.actor, group.id)

    assert_gone(owner)


def test_a_recall_reaches_the_quote_of_a_deleted_conversation(talk, lark, owner, admin):
    recall = {"message_id": talk.post(DECISION, at_bot=False), "chat_id": "oc_1"}
    review(owner)
    admin.api.data(
        "DELETE", f"/conversations/{db.session.scalar(sa.select(Evidence.conversation_id))}"
    )

    talk.deliver(lark.event("im.message.recalled_v1", recall))

    assert tables() == set()


@pytest.mark.parametrize("how", ["page", "api", "later"])
def test_deleting_a_conversation_keeps_only_published_quotes_and_offers_them(desk, owner, how):
    chat = Chat(owner)
    chat.say(f"创建任务「检查 {MARK}」", "算了", f"创建任务「更换 {MARK}」", "确认")
    chat.say(f"删除任务「更换 {MARK}」", "确认", f"入库：门禁密码是 {MARK}", DECISION)
    review(owner)
    assert MARK in Chat(owner).say("谁提到过门禁")["reply"]
    conversation_id = chat.where["conversation_id"]
    page = f"/assistant/{conversation_id}/delete"
    assert "stays in the story graph" in owner.pages.get(page).text

    if how == "page":
        owner.pages.post(page, data={"erase_quotes": "on"})
    elif how == "api":
        owner.api.data("DELETE", f"/conversations/{conversation_id}?erase_quotes=true")
    else:
        owner.pages.post(page)
        assert exported(owner) == {f"story_{t}.json" for t in ("evidence", "events", "entities")}
        source = f"/supervisor/sources/{db.session.scalar(sa.select(Evidence.id))}"
        assert "Erase the quote" in owner.pages.get(source).text
        owner.pages.post(f"{source}/erase")

    assert_gone(owner)


def test_undoing_an_import_into_a_conversation_that_stays(desk, owner):
    chat = Chat(owner)
    chat.say("你好")
    text = f"小梅 2026-03-02 08:30 门禁密码是 {MARK}"
    made = owner.api.post("/conversations/import", data={"text": text, **chat.where}).json["data"]
    assert MARK in Chat(owner).say("谁提到过门禁")["reply"]

    owner.api.data("POST", f"/proposals/{made['import_id']}/undo")

    assert_gone(owner)


def test_the_upgrade_erases_what_earlier_recalls_left(app, desk, owner, monkeypatch):
    Chat(owner).say(f"入库：门禁密码是 {MARK}")
    assert MARK in Chat(owner).say("谁提到过门禁")["reply"]
    with monkeypatch.context() as patched:
        patched.setitem(app.extensions, "erasers", [])
        log.recall(owner.actor, said()[0].id)
    assert tables() >= {"messages", "proposals", "conversations"}

    with transaction(), Operations.context(MigrationContext.configure(db.session.connection())):
        db.session.execute(sa.text("DROP TABLE message_provenance"))
        db.session.execute(sa.text("ALTER TABLE proposals DROP COLUMN erased_at"))
        importlib.import_module("migrations.versions.0007_message_provenance").upgrade()

    assert_gone(owner)


def test_deleting_a_task(each_database, desk, owner):
    fields = {"priority": 1, "deadline_at": at("Tue 18:00"), "remind_at": at("Mon 09:30")}
    task_id = owner.api.data("POST", "/task/create", title=f"Report {MARK}", **fields)["id"]
    owner.api.data("PUT", "/notification/digest", enabled=True, at="10:00")
    drain()
    desk.wait_until("Mon 10:00")
    review(owner)
    assert tables() >= {"reminders", "notification_records", "messages"}

    owner.api.data("DELETE", f"/task/{task_id}")

    assert tables() <= {"story_evidence", "story_events", "story_entities", "search_entries"}
    owner.pages.post(f"/supervisor/sources/{db.session.scalar(sa.select(Evidence.id))}/erase")
    assert_gone(owner)


def test_deleting_a_task_that_a_burst_named(desk, owner):
    for number in range(5):
        desk.task(f"Task {number}", due="Mon 10:00", sections=1)
    marked = [
        desk.task(f"{title} {MARK}", due=due, sections=1)
        for title, due in (("Report", "Tue 18:00"), ("Late", "Mon 10:00"))
    ]
    desk.wait_until("Mon 09:01")
    desk.wait_until("Mon 10:01")
    assert tables() >= {"messages", "proposals", "notification_records"}

    for task_id in marked:
        owner.api.data("DELETE", f"/task/{task_id}")

    assert tables() == set()
    plan = db.session.scalar(sa.select(Proposal))
    assert "Deleted task" in owner.pages.get(f"/assistant/{plan.conversation_id}").text


def test_deleting_tasks_that_a_repair_and_a_plan_named_in_passing(desk, owner):
    def task(title, **fields):
        return owner.api.data("POST", "/task/create", title=title, priority=4, **fields)["id"]

    desk.api.data("PUT", "/profile", day="office")
    soon, later = task(f"Soon {MARK}", deadline_at=at("Tue 18:00")), task("Later")
    for task_id, title in ((soon, f"Soon {MARK}"), (later, "Later")):
        desk.event("Tue 09:00", "Tue 10:00", title, task_id=task_id)
    drain()
    thesis = task("Thesis", total_sections=200, deadline_at="2026-06-01T18:00")
    waiting = task(f"Submit {MARK}", depends_on=[thesis])
    desk.api.data("POST", "/schedule/plan")
    assert tables() >= {"messages", "proposals", "notification_records", "active_schedule_previews"}

    for task_id in (soon, waiting):
        owner.api.data("DELETE", f"/task/{task_id}")
    drain()

    assert tables() == set()


def test_a_deleted_tasks_description_goes_with_the_card_that_deleted_it(desk, owner):
    owner.api.data("POST", "/task/create", title="Report", description=f"The code is {MARK}")
    chat = Chat(owner)
    chat.say("Delete the task Report", "yes")
    assert "proposals" in tables()

    owner.api.data("DELETE", f"/conversations/{chat.where['conversation_id']}")

    assert tables() == set()


def test_a_task_that_a_card_deleted_comes_back_with_its_title(desk, owner):
    task_id = desk.task(f"Report {MARK}", due=None, priority=4)
    chat = Chat(owner)
    card = chat.say(f"Delete the task Report {MARK}")["pending_calls"][0]["id"]
    chat.say("yes")

    owner.api.data("POST", f"/proposals/{card}/undo")

    assert db.session.get_one(Task, task_id).title == f"Report {MARK}"


def test_a_web_conversation_loses_the_title_that_a_message_gave_it(desk, owner):
    chats = Chat(owner), Chat(owner)
    for chat in chats:
        chat.say(f"入库：门禁密码是 {MARK}")
    renamed = chats[1].where["conversation_id"]
    owner.api.data("PUT", f"/conversations/{renamed}", title="Doors")

    for message in said():
        log.recall(owner.actor, message.id)

    assert_gone(owner)
    titles = set(db.session.scalars(sa.select(Conversation.title)))
    assert titles == {"Untitled conversation", "Doors"}


def test_what_was_approved_stays_and_can_still_be_undone(desk, owner):
    chat = Chat(owner)
    card = chat.say(f"创建任务「更换 {MARK}」")["pending_calls"][0]["id"]
    chat.say("确认")

    log.recall(owner.actor, said()[0].id)

    assert tables() == {"tasks"}
    assert "Undo" in owner.pages.get(f"/assistant/{chat.where['conversation_id']}").text
    assert "Undone" in owner.pages.post(f"/proposals/{card}/undo", htmx=True).text
    assert_gone(owner)


def test_a_models_echo_goes_and_its_other_replies_stay(desk, owner, model):
    chat = Chat(owner)
    chat.say(f"The door code is {MARK}")
    model.connect(owner)
    for question, answer in (("Remind me?", f"It is {MARK}."), ("Any tips?", "Sleep well.")):
        model.will({"reply": answer})
        assert chat.say(question)["reply"] == answer

    log.recall(owner.actor, said()[0].id)

    assert tables() == set()
    assert list(db.session.scalars(sa.select(Message.text).order_by(Message.position)))[-4:] == [
        *("Remind me?", ""),
        *("Any tips?", "Sleep well."),
    ]


def test_a_recall_while_the_model_is_answering(each_database, app, desk, owner, model):
    chat = Chat(owner)
    chat.say(f"The door code is {MARK}")
    actor, message_id = owner.actor, said()[0].id

    def echo(_request):
        with app.app_context():
            log.recall(actor, message_id)
        return {"reply": f"It is {MARK}."}

    model.connect(owner)
    model.will(echo)

    assert chat.say("Remind me?")["answered_by"] == "model"
    assert tables() == set()


def said():
    spoken = sa.select(Message).filter_by(kind=MessageKind.USER_TEXT).order_by(Message.id)
    return db.session.scalars(spoken).all()
