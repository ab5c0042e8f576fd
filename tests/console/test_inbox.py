import re

import pytest
from markupsafe import Markup
from playwright.sync_api import expect
from sqlalchemy import select

from app.console import inbox
from app.conversations import log
from app.conversations.models import Message
from app.core.db import db
from app.tasks import records
from app.tasks.fields import TaskFields
from app.tasks.models import Task
from tests.chatting import Chat
from tests.people import refusal

ORDER = "Add a task: write the lab report"


def items(person):
    return person.api.data("GET", "/inbox")["items"]


def test_a_waiting_card_says_where_it_came_from(each_database, owner, admin):
    run_id = Chat(owner).say(ORDER)["run_id"]
    (item,) = items(owner)
    assert (item["stage"], item["run_id"]) == ("waiting", run_id)
    assert (item["conversation_mode"], item["trigger_reason"]) == ("execute", "typed")
    assert "Executor" in owner.pages.get(f"/inbox/items/{item['id']}", htmx=True).text
    assert items(admin) == []
    for path in ("items", "cards"):
        assert admin.pages.get(f"/inbox/{path}/{item['id']}").status_code == 403


def test_a_need_is_listed_as_being_clarified_and_is_not_counted(owner):
    Chat(owner).say("我想做一个新生报到系统")
    (item,) = items(owner)
    assert (item["stage"], item["active_agent"]) == ("clarifying", "plan_coach")
    page = owner.pages.get("/inbox").text
    assert "Being clarified" in page
    assert 'id="inbox-count"></span>' in page


def test_a_work_item_carries_the_run_behind_it(owner, admin):
    Chat(owner).say(ORDER, "yes")
    task_id = db.session.scalars(select(Task.id)).one()
    item = owner.api.data("GET", f"/work-items/{task_id}")
    assert (item["replacement_origin"], item["active_agent"]) == ("mounted_ai", "executor")
    assert item["context_slice_summary"]["current_message"] == 1
    assert item["agent_trace_summary"][0]["agent"] == "context_mirror"
    assert "Context mirror" in owner.pages.get(f"/inbox/work-items/{task_id}").text
    assert refusal(admin.api.get(f"/work-items/{task_id}")) == (403, "forbidden")


def test_a_task_made_by_hand_has_no_run(owner):
    task_id = records.add(owner.actor, TaskFields(title="Buy toner")).id
    item = owner.api.data("GET", f"/work-items/{task_id}")
    assert (item["replacement_origin"], item["run_id"]) == ("direct", None)


def test_a_card_opens_in_place_and_outlasts_a_refresh(owner, visit):
    Chat(owner).say(ORDER)
    page = visit(owner, "/inbox")
    page.wait_for_event("requestfinished", lambda request: request.url.endswith("/inbox"))
    page.get_by_role("button", name="Answer here").click()
    expect(page.locator(".action-card")).to_be_visible()
    page.wait_for_event("requestfinished", lambda request: request.url.endswith("/inbox"))
    page.locator(".action-card .btn-primary").click()
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    assert db.session.scalars(select(Task)).one().title.lower() == "write the lab report"


def test_a_draft_is_listed_once_with_its_card(owner):
    details = "目标是减少排队，成功标准是十分钟内办完，下周五前完成，先做扫码签到，预算不超过一万"
    Chat(owner).say("我想做一个新生报到系统", details, "好")
    (item,) = items(owner)
    assert (item["stage"], item["active_agent"]) == ("draft", "draft_synthesizer")
    assert "扫码签到" in owner.pages.get(f"/inbox/cards/{item['card_id']}").text


def test_details_show_no_ids_or_terms_in_chinese(owner):
    owner.api.data("PUT", "/profile", locale="zh")
    run_id = Chat(owner).say("你好", "创建任务：写周报")["run_id"]
    card = Chat(owner).result(run_id)["pending_calls"][0]
    owner.api.data("POST", f"/proposals/{card['id']}/decide", type="approve")
    task_id = db.session.scalars(select(Task.id)).one()
    for path in (f"/inbox/work-items/{task_id}", f"/assistant/runs/{run_id}"):
        text = Markup(owner.pages.get(path, htmx=True).text).striptags()
        assert "新任务" in text
        assert re.findall("[A-Za-z]{3,}", text.replace(owner.actor.name, "")) == []


@pytest.mark.parametrize("unclear", ["按上面的继续", "提醒我取快递"])
def test_a_question_is_listed_with_its_words_until_it_lapses(each_database, desk, unclear):
    answer = Chat(desk.person).say(unclear)
    (item,) = items(desk.person)
    assert (answer["mode"], item["stage"]) == ("clarify", "clarifying")
    assert item["text"] == answer["reply"]
    desk.wait_until("Mon 12:00")
    assert items(desk.person) == []


def test_lapsed_questions_do_not_crowd_out_a_need(desk, monkeypatch):
    monkeypatch.setattr(inbox, "PER_STAGE", 1)
    Chat(desk.person).say("我想做一个紫色鲸鱼小程序")
    desk.wait_until("Mon 09:10")
    Chat(desk.person).say("提醒我买纸")
    desk.wait_until("Mon 12:00")
    assert ["鲸鱼" in item["headline"] for item in items(desk.person)] == [True]


def test_a_question_about_a_recalled_message_is_not_repeated(owner, model):
    model.connect(owner)
    model.will({"reply": "Hello."}, {"question": "「紫色鲸鱼」是哪个任务？"})
    Chat(owner).say("hello", "删除任务紫色鲸鱼")
    assert "鲸鱼" in items(owner)[0]["text"]
    said = db.session.scalars(select(Message).filter_by(text="删除任务紫色鲸鱼")).one()
    log.recall(owner.actor, said.id)
    assert "鲸鱼" not in str(items(owner))


def test_a_card_is_headlined_by_what_it_asks(owner):
    Chat(owner).say("hello", ORDER)
    (item,) = items(owner)
    assert item["text"] != item["title"]
    assert f'<strong class="d-block">{item["text"]}</strong>' in owner.pages.get("/inbox").text


def test_a_work_items_details_lead_with_the_item_and_its_source(owner):
    Chat(owner).say(ORDER, "yes")
    task_id = db.session.scalars(select(Task.id)).one()
    page = owner.pages.get(f"/inbox/work-items/{task_id}", htmx=True).text
    shown, folded = page.split("<details>")
    assert all(words in shown for words in ("To do", owner.actor.name, ORDER))
    assert "Conversation mode" in folded
    assert "Conversation mode" not in shown


def test_a_preview_is_headlined_by_its_task(each_database, desk):
    desk.offer()
    (item,) = items(desk.person)
    assert item["headline"] == "Time for “Lab report”"
