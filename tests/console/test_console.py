import json
from datetime import timedelta

import pytest

from app.accounts import projects
from app.assistant import turns
from app.console import routes
from app.conversations import log
from app.conversations.models import Envelope, Sender
from app.core import clock
from app.core.db import db, insert, transaction
from app.core.ids import new_id
from app.core.web import api
from app.feishu.models import Bot, BotHealth, ConnectionMode
from tests.chatting import Chat
from tests.people import Pages, refusal
from tests.working import drain

ORDER = "Add a task: write the lab report"


def get(person, path, **query):
    bearer = {"Authorization": f"Bearer {person.token}"}
    return Pages(person.app).get(f"/mounted-ai{path}", headers=bearer, query_string=query)


def data(person, path, **query):
    response = get(person, path, **query)
    assert response.status_code == 200, response.json
    return response.json["data"]


def feishu_chat(person, project_id=None):
    with transaction():
        return log.start(person.actor, "Chat", project_id=project_id, source_system="feishu").id


def from_feishu(person, text):
    return Envelope("feishu", new_id("om"), Sender(person.name, person.id), text, clock.now())


def say_in_feishu(person, chat, text):
    turns.submit(person.actor, from_feishu(person, text), conversation_id=chat)
    drain()


@pytest.fixture
def bot(admin):
    """One whose process died while it was connected."""
    row = Bot(
        id=new_id("bot"),
        workspace_id=admin.actor.workspace_id,
        app_id="cli_a",
        encrypted_secret="",
        mode=ConnectionMode.WEBSOCKET,
        base_url="",
        trusted=False,
        health=BotHealth.CONNECTED,
        held_until=clock.real_now() - timedelta(minutes=1),
    )
    with transaction():
        insert(row)
    return row.id


@pytest.mark.parametrize("path", ["/sources", "/topics", "/runs", "/runs/x", "/cutover-status"])
def test_the_routes_take_a_token_and_no_cookie(owner, path):
    assert refusal(owner.pages.get(f"/mounted-ai{path}")) == (401, "unauthenticated")


def test_runs_come_newest_first_in_pages(each_database, owner, monkeypatch):
    for module in (api, routes):
        monkeypatch.setattr(module, "PAGE_SIZE", 1)
    Chat(owner).say("Hello", ORDER)
    first = data(owner, "/runs")
    second = data(owner, "/runs", cursor=first["next_cursor"])
    assert [run["mode"] for run in first["items"] + second["items"]] == ["execute", "chat"]
    assert second["next_cursor"] is None
    assert data(owner, "/sources")["items"][0]["triggered"] == 2


def test_a_replay_has_the_reply_the_card_and_the_path(owner):
    answer = Chat(owner).say(ORDER)
    run = data(owner, f"/runs/{answer['run_id']}")
    assert (run["message"], run["reply"]) == (ORDER, answer["reply"])
    assert (run["active_agent"], run["result"]["status"]) == ("executor", "pending")
    page = owner.pages.get("/console").text
    assert 'id="agent-executor" class="is-active"' in page
    assert 'id="agent-clarifier" class=""' in page
    assert '<span class="is-active">Executor</span>' in page
    assert 'class="action-card"' in page


def test_an_admin_sees_only_the_shape_of_a_private_run(owner, admin, teammate, outsider):
    run_id = Chat(owner).say(ORDER)["run_id"]
    run = data(admin, f"/runs/{run_id}")
    assert (run["private"], run["mode"]) == (True, "execute")
    assert "executor" in [step["agent"] for step in run["agent_trace"]]
    shown = json.dumps([run, data(admin, "/runs"), data(admin, "/topics")])
    shown += admin.pages.get("/console").text
    assert [
        word for word in ("lab report", "msg_", "cnv_", "tpc_", owner.id) if word in shown
    ] == []
    for other in (teammate, outsider):
        assert data(other, "/runs")["items"] == []
        assert get(other, f"/runs/{run_id}").json == get(other, "/runs/%00").json
        assert other.pages.get(f"/console?run={run_id}").status_code == 403


def test_a_topic_shows_its_readiness_and_open_questions(owner):
    Chat(owner).say("我想做一个新生报到系统")
    (topic,) = data(owner, "/topics")["items"]
    assert (topic["mode"], topic["can_draft"]) == ("plan", False)
    assert topic["readiness"] < 0.8
    assert topic["open_questions"][0] in owner.pages.get("/console").text


def test_a_mirrored_message_counts_as_not_triggered(owner):
    chat = feishu_chat(owner, projects.create(owner.actor, "Launch").id)
    with transaction():
        log.receive(owner.actor, chat, from_feishu(owner, "Lunch?"))
    say_in_feishu(owner, chat, "Hello")
    feishu = data(owner, "/sources")["items"][2]
    assert (feishu["mirrored"], feishu["triggered"], feishu["not_triggered"]) == (2, 1, 1)


def test_only_feishu_runs_show_a_scenario(owner):
    def shown():
        return {one["key"] for one in data(owner, "/cutover-status")["scenarios"] if one["shown"]}

    Chat(owner).say(ORDER)
    assert shown() == set()
    say_in_feishu(owner, feishu_chat(owner), "Hello")
    assert shown() == {"replay"}
    group = feishu_chat(owner, projects.create(owner.actor, "Launch").id)
    say_in_feishu(owner, group, "Hello")
    say_in_feishu(owner, group, ORDER)
    assert shown() == {"replay", "group_chat", "direct_message", "execute"}
    status = data(owner, "/cutover-status")
    assert (len(status["scenarios"]), status["feishu_validated"]) == (10, False)


def test_a_connection_that_nobody_holds_is_not_live(bot, owner):
    feishu = data(owner, "/cutover-status")["entry_points"][2]
    assert (feishu["health"], feishu["live"]) == ("connecting", False)


def test_only_an_admin_restarts_the_connection(bot, admin, owner):
    assert 'id="restart"' not in owner.pages.get("/console").text
    assert owner.pages.post("/console/restart").status_code == 403
    assert 'id="restart"' in admin.pages.get("/console").text
    assert admin.pages.post("/console/restart").status_code == 303
    assert db.session.get_one(Bot, bot).revision == 2


def test_a_topic_gives_its_workspace_and_a_replay_its_draft(owner):
    details = "成功标准是十分钟内办完，下周五前完成，先做扫码签到，预算不超过一万"
    run_id = Chat(owner).say("我想做一个新生报到系统", details, "好")["run_id"]
    (topic,) = data(owner, "/topics")["items"]
    assert (topic["facts"], topic["constraints"][-1]) == (["扫码签到"], "预算不超过一万")
    assert data(owner, f"/runs/{run_id}")["draft_id"] == topic["draft_id"]
    page = owner.pages.get("/console").text
    assert f"/assistant/drafts/{topic['draft_id']}/kick-off" in page
    assert "Draft to confirm" in page
