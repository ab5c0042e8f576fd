import json
import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import db, transaction
from app.knowledge import entries
from app.query import calls
from app.query.catalog import Caller, CallScene, CallScope, catalog_for
from app.query.models import CallOutcome, ResultSnapshot, ToolCall
from app.supervisor import settings
from app.supervisor.scopes import ChosenScope, ReviewSource
from tests.chatting import Chat
from tests.fake_model import calling
from tests.people import forget
from tests.supervisor.reviewing import chat, review

RESUME, CONTEXT = "继续上次工作，现在采用什么", "story_graph_get_context"
DECIDED = "小李: 决定了，数据库用 PostgreSQL"


@pytest.fixture
def project(owner):
    project_id = projects.create(owner.actor, "官网").id
    lines = (
        "小李: 我们决定数据库用 MySQL",
        "小王: 数据库不用 MySQL 了，改成 PostgreSQL",
        "小张: 数据库也可以考虑 TiDB",
        "小李: 上线时间定在3月20日",
    )
    here = log.start(owner.actor, "群", project_id=project_id)
    for number, line in enumerate(lines):
        chat(owner, line, conversation=here, at=clock.now() - timedelta(days=len(lines) - number))
    chat(owner, "小陈: 我们决定博客用 Hugo")
    review(owner)
    return project_id


@pytest.mark.parametrize(
    "question", [RESUME, "为什么改成 PostgreSQL", "数据库为什么改了", "数据库最后定的什么？"]
)
def test_the_answer_says_what_became_what_and_cites_both(owner, project, question):
    reply = Chat(owner, project_id=project).say(question)["reply"]
    assert re.search(
        "PostgreSQL.*已决定，进度未知.*小王.*它取代了.*数据库用 MySQL.*小李", reply, re.S
    )
    assert "范围：官网" in reply
    assert not re.search("Hugo|ent_|revision", reply)
    for link in re.findall(r"\]\((.*?)\)", reply):
        assert owner.pages.get(link).status_code == 200
    assert "SQL" not in json.dumps(db.session.scalars(select(ResultSnapshot.result_json)).all())


def test_a_date_and_then_its_progress(owner, project):
    talk = Chat(owner)
    assert "3月20日" in talk.say("上线时间最后定的哪天")["reply"]
    for question in ("做完了吗", "进度怎么样", "上线做完了吗"):
        reply = talk.say(question)["reply"]
        assert "已决定，进度未知" in reply
        assert "SQL" not in reply


def test_in_private_the_saved_scope_is_read_and_named(owner, project):
    reply = Chat(owner).say("What did we decide?")["reply"]
    assert "Hugo" in reply
    assert "Scope: Your own space and your projects." in reply
    with transaction():
        watched = ChosenScope(project_ids=(project,), sources=tuple(ReviewSource))
        settings.require_on(owner.actor).watched = watched.model_dump(mode="json")
    reply = Chat(owner).say("What did we decide?")["reply"]
    assert "Hugo" not in reply
    assert "Scope: 官网." in reply


@pytest.mark.parametrize("looks", [True, False])
def test_with_a_model_the_citations_are_still_ours(owner, project, model, looks):
    model.connect(owner)
    words = {"reply": "现在用 PostgreSQL。"}
    model.will(
        *[calling((CONTEXT, {})), words] if looks else [words | {"lookups": [{"name": CONTEXT}]}]
    )
    reply = Chat(owner).say(RESUME)["reply"]
    assert reply.startswith("现在用 PostgreSQL。")
    assert "它取代了" in reply
    assert ("evidence_id" in model.requests[-1].text) is looks


def test_ordinary_talk_looks_nothing_up_and_knowledge_is_searched(owner, project):
    entries.add(owner.actor, entries.NewEntry(title="发布手册", body="部署前先备份"))
    talk = Chat(owner)
    talk.say("你好", "今天好累")
    assert db.session.scalars(select(ToolCall.tool)).all() == []
    assert "发布手册" in talk.say("在知识库搜部署")["reply"]


def test_a_projects_conversation_reads_only_its_project_until_switched_off(owner, project):
    here = log.start(owner.actor, "Here", project_id=project)
    scope = CallScope(
        owner.actor.within(project), Caller.ASSISTANT, CallScene.PROJECT, "web", here.id
    )
    catalog = catalog_for(scope)
    assert "Hugo" not in calls.attempt(scope, catalog, CONTEXT, {"scope": "global"}).text
    own = {"scope": {"project_ids": [owner.actor.user_id]}}
    assert calls.attempt(scope, catalog, CONTEXT, own).outcome is CallOutcome.INVALID

    owner.pages.post(f"/assistant/{here.id}/switches", data={})
    assert CONTEXT not in catalog_for(scope).tools
    assert calls.attempt(scope, catalog, CONTEXT, {}).outcome is CallOutcome.REFUSED
    assert "没有开启对决定的跟踪" in Chat(owner, conversation_id=here.id).say(RESUME)["reply"]
    assert "PostgreSQL" in Chat(owner, project_id=project).say(RESUME)["reply"]


def test_the_switch_is_kept_and_goes_back_if_saving_fails(owner, visit):
    assert "uses_story_graph" not in owner.pages.get("/assistant/new").text
    settings.switch(owner.actor, on=True)
    owner.set(locale="en")
    page = visit(owner, "/assistant/new")
    toggle = page.get_by_role("switch", name="Use the story graph")
    page.get_by_text("Conversation settings").click()
    expect(toggle).to_be_checked()
    toggle.click()
    page.get_by_label("Your message").fill("Hello")
    page.get_by_role("button", name="Send").click()
    page.wait_for_url(re.compile(r"/assistant/(?!new)"))
    page.get_by_text("Conversation settings").click()
    expect(toggle).not_to_be_checked()
    with page.expect_response("**/switches"):
        toggle.click()
    settings.switch(owner.actor, on=False)
    with page.expect_response("**/switches"):
        toggle.click()
    expect(page.get_by_text("That was not saved")).to_be_visible()
    expect(toggle).to_be_checked()
    forget()
    assert db.session.scalars(select(Conversation.uses_story_graph)).all() == [True]


def test_resuming_reaches_a_change_behind_many_newer_decisions(owner, project):
    chat(owner, *(f"小陈: 我们决定 REQ-{number} 用 Go" for number in range(8)))
    review(owner)
    assert "数据库用 MySQL" in Chat(owner).say(RESUME)["reply"]


def test_what_is_undecided_lists_open_items_and_no_decision(owner):
    chat(owner, DECIDED, "小王: 定价还没定")
    review(owner)
    reply = Chat(owner).say("还有什么没定？")["reply"]
    assert reply.startswith("还没定的")
    assert "定价" in reply
    assert "PostgreSQL" not in reply


def test_with_nothing_open_no_decision_is_offered_as_undecided(owner):
    chat(owner, DECIDED)
    review(owner)
    answer = Chat(owner).say("还有什么没定？")
    assert answer["intent"] == "story_graph_get_context"
    assert "PostgreSQL" not in answer["reply"]


def test_questions_about_a_project_are_answered_from_its_decisions(owner):
    project_id = projects.create(owner.actor, "官网").id
    here = log.start(owner.actor, "群", project_id=project_id)
    for line in (
        "小李: 我们决定数据库用 MySQL",
        "小王: 数据库不用 MySQL 了，改成 PostgreSQL",
        "小李: 上线时间定在3月20日",
        "小张: 上线时间改到3月27日",
        "小李: 小陈负责登录页",
    ):
        chat(owner, line, conversation=here)
    review(owner)
    for question, answer in (
        ("什么时候上线？", "3月27日"),
        ("上线时间是谁改的？", "小张"),
        ("为什么不用 MySQL 了？", "PostgreSQL"),
        ("登录页谁负责？", "小陈"),
    ):
        assert answer in Chat(owner, project_id=project_id).say(question)["reply"]
