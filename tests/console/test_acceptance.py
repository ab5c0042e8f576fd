"""The cutover scenarios and the Inbox's stages, as talk in Feishu reaches them."""

import pytest
from sqlalchemy import select

from app.console import inbox, runs, sources
from app.conversations.models import Conversation
from app.core.db import db
from app.tasks.models import Task
from tests.feishu.talking import Talk

NEED = "我们想做一个活动报名小程序"
DETAILS = ["成功标准是一百人报名", "下个月底前上线", "先做报名表单、签到"]


@pytest.fixture
def talk(lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


def say(talk, *texts, **fields):
    for text in texts:
        talk.say(text, **fields)


def test_each_scenario_is_shown_by_the_talk_that_it_names(talk, admin):
    seen = set()

    def newly_shown(*texts, **fields):
        say(talk, *texts, **fields)
        new = {one.key for one in sources.cutover_status(admin.actor).scenarios if one.shown} - seen
        seen.update(new)
        return new

    assert newly_shown("你好") == {"group_chat", "replay"}
    assert newly_shown("你好", direct=True, at_bot=False) == {"direct_message"}
    assert newly_shown("把那个改一下") == {"clarify"}
    assert newly_shown(NEED) == {"group_plan"}
    thread = {"root_id": talk.asked, "parent_id": talk.asked, "thread_id": "omt_1"}
    assert newly_shown(*DETAILS) == set()
    assert newly_shown("按上面的思路继续", **thread) == {"thread_reference"}
    assert newly_shown("好的") == {"draft_after_yes"}
    assert newly_shown("分配给谁更合适") == {"assignee"}
    assert newly_shown("立项", "确认") == {"execute"}
    assert newly_shown("完成任务：报名表单", "确认", "完成任务：签到", "确认") == {"inbox_stages"}
    assert sources.cutover_status(admin.actor).feishu_validated


def test_the_inbox_follows_a_plan_until_it_is_done(talk, owner):
    say(talk, NEED, *DETAILS, "好的", "立项", "确认", "完成任务：签到", "确认")
    (item,) = inbox.items(owner.actor)
    assert (item.stage, item.trigger_reason) == ("executing", "mention")
    assert "报名表单" in owner.pages.get(f"/inbox/items/{item.id}", htmx=True).text

    say(talk, "完成任务：报名表单", "确认")
    assert [item.stage for item in inbox.items(owner.actor)] == ["done"]
    assert "活动报名小程序" in owner.pages.get("/inbox").text


def test_a_project_page_leads_to_an_items_details(talk, owner):
    say(talk, "创建任务：写周报", "确认")
    task = db.session.scalars(select(Task)).one()
    details = f"/inbox/work-items/{task.id}"
    page = f"/projects/items/{task.id}"
    assert page in owner.pages.get(f"/projects/{task.project_id}").text
    assert details in owner.pages.get(page).text
    assert "Reply composer" in owner.pages.get(details).text


def test_a_reply_that_feishu_refuses_is_shown_with_its_group(talk, lark, admin):
    talk.say("你好")
    lark.fail(230002, path="/im/v1/messages")
    talk.say("你好")

    refused, delivered = (runs.replay(admin.actor, r.id) for r in runs.recent(admin.actor, limit=2))
    assert (delivered.undelivered, "cannot reach" in refused.undelivered) == (None, True)
    title = db.session.get_one(Conversation, refused.conversation_id).title
    assert f"“{title}” was not delivered" in sources.listed(admin.actor)[-1].last_error
    assert "Not delivered to Feishu" in admin.pages.get("/console").text


def test_a_refused_direct_reply_is_shown_to_an_admin_with_no_name(talk, lark, admin):
    talk.say("你好", direct=True, at_bot=False)
    lark.fail(230013, path="/im/v1/messages")
    talk.say("你好", direct=True, at_bot=False)

    assert sources.listed(admin.actor)[-1].last_error == (
        "Not delivered to Feishu: This person is outside the app’s availability range. "
        "Add them, then publish a new version. (230013)"
    )


def test_a_request_that_goes_on_in_private_still_counts_as_feishu(talk, admin):
    talk.say("提醒我明天早上八点吃药")

    assert [run.source for run in runs.recent(admin.actor, limit=5)] == ["feishu", "feishu"]
    mirrored = {source.name: source.mirrored for source in sources.listed(admin.actor)}
    assert (mirrored["web"], mirrored["feishu"]) == (0, 2)  # With the greeting that `talk` sends.
