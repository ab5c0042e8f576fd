"""Replies and cards that say what was left out, and lead on to what comes next."""

import re

import pytest

from app.accounts import projects
from app.assistant import topics
from app.conversations import log
from app.conversations.models import Conversation
from app.core.db import db
from app.tasks import records
from app.tasks.fields import TaskFields
from tests.chatting import Chat
from tests.fake_model import error
from tests.supervisor.reviewing import chat, review

NEED = ("我想做一个宿舍记账小程序", "成功标准是全宿舍都在用", "下个月底", "先做记账、分摊、导出")


@pytest.fixture
def ann(desk):
    return desk.person


@pytest.fixture
def team(ann, teammate):
    project = projects.create(ann.actor, "Lab")
    projects.add_member(ann.actor, project.id, teammate.id)
    return Chat(ann, project_id=project.id)


def page_of(talk):
    return talk.person.pages.get(f"/assistant/{talk.where['conversation_id']}").text


@pytest.mark.parametrize(
    "text",
    ["下周五前写完毕业论文初稿，大概十个小时", "finish the thesis by next Friday, about ten hours"],
)
def test_a_long_length_is_the_whole_effort(ann, text):
    answer = Chat(ann).say(text)
    args = answer["pending_calls"][0]["args"]
    assert (args["total_sections"], args["estimated_sections"]) == (14, 2)
    assert re.search("10 (小时|hours)", answer["reply"])


def test_a_corrected_length_replaces_the_whole_effort(ann):
    _name, args = Chat(ann).call("下周五前写完论文，大概十个小时", "改成两个小时")
    assert (args.get("total_sections"), args["estimated_sections"]) == (None, 3)


def test_an_urgent_tasks_card_says_so_and_leads_to_its_proposed_time(ann):
    talk = Chat(ann)
    talk.say("finish the essay by 10pm tonight")
    assert "Important and urgent" in page_of(talk)
    talk.say("confirm")
    page = page_of(talk)
    assert "not urgent" not in page
    there = ann.pages.get(re.search(r'href="(/tasks/\w+/proposed-time)"', page)[1]).location
    assert "/previews/" in ann.pages.get(there).text


def test_a_task_with_no_proposed_time_leads_to_the_inbox(ann):
    task = records.add(ann.actor, TaskFields(title="Read"))
    assert ann.pages.get(f"/tasks/{task.id}/proposed-time").location == "/inbox"


@pytest.mark.parametrize("answer", ["{} takes it", "give it to {}", "{}", "那就{}吧", "第一个"])
def test_the_answer_to_who_takes_it_assigns_the_item_spoken_of(team, ann, teammate, answer):
    team.say(*NEED, "好", "立项", "确认", "分摊谁来做比较合适")
    name, args = team.call(answer.format(teammate.actor.name))
    assert (name, args["owner_id"]) == ("assign_task", teammate.id)
    assert records.get(ann.actor, args["task_id"]).title == "分摊"


def test_other_talk_after_a_ranking_assigns_nothing_and_offers_no_finished_draft(team):
    team.say(*NEED, "好", "立项", "确认", "分摊谁来做比较合适")
    assert not team.say("我再想想")["pending_calls"]
    assert "已经立项" in team.say("那个弄一下")["reply"]


@pytest.mark.parametrize(
    ("answer", "aspect"),
    [
        ("必须一笔账都不记错", "success"),
        ("it must never lose a booking", "success"),
        ("Zero double bookings for a month", "success"),
        ("预算最多三千", "constraint"),
    ],
)
def test_an_answer_is_credited_to_the_coachs_question(ann, answer, aspect):
    talk = Chat(ann)
    talk.say(NEED[0], answer)
    space = topics.need_in(
        db.session.get_one(Conversation, talk.where["conversation_id"])
    ).state.workspace
    assert space.notes[-1].aspect == aspect


def test_a_week_plan_finds_spare_time_for_a_task_with_no_deadline(ann):
    task = records.add(ann.actor, TaskFields(title="Learn Rust", priority=2))
    _name, args = Chat(ann).call("plan my week")
    assert [change["task_id"] for change in args["changes"]] == [task.id]


def test_a_message_that_is_too_long_is_refused_beside_the_field(ann):
    typed = {"message": "a" * 20_001, "message_id": "one"}
    refused = ann.pages.post("/assistant/new", data=typed, htmx=True)
    assert (refused.status_code, refused.headers["HX-Retarget"]) == (413, "#composer-error")
    assert "20,000" in refused.text


@pytest.mark.parametrize("is_recalled", [False, True])
def test_why_quotes_the_line_that_led_up_to_a_decision(owner, is_recalled):
    project_id = projects.create(owner.actor, "官网").id
    lines = (
        "小李: 我们决定数据库用 MySQL",
        "小张: MySQL 不支持排他约束",
        "小王: 那数据库改用 PostgreSQL，不用 MySQL 了",
    )
    reason = chat(owner, *lines, project_id=project_id)[1]
    review(owner)
    if is_recalled:
        log.recall(owner.actor, reason.id)
    talk = Chat(owner, project_id=project_id)
    reply = talk.say("为什么改成 PostgreSQL")["reply"]
    assert "小王" in reply
    assert ("“MySQL 不支持排他约束”（小张" in reply) is not is_recalled
    assert "排他约束" not in talk.say("数据库最后定的是什么？")["reply"]


def test_the_mark_says_who_worded_a_reply_when_one_step_fell_back(ann, admin, model, fastgpt):
    model.connect(ann)
    model.will(error(401))
    talk = Chat(ann)
    talk.say("tell me a joke")
    assert "Built-in reader, as the model gave no usable answer" in page_of(talk)

    fastgpt.connect(admin)
    model.will(error(401))
    fastgpt.will("Why did the compiler blush?")
    talk = Chat(ann)
    assert talk.say("tell me a joke")["reply"] == "Why did the compiler blush?"
    assert "Worded by the model" in page_of(talk)


@pytest.mark.parametrize(
    ("answer", "is_open"),
    [("Zero double bookings for a month", True), ("越快越好", False), ("two weeks", False)],
)
def test_only_words_about_time_answer_the_question_of_when(ann, answer, is_open):
    talk = Chat(ann)
    talk.say(*NEED[:2], answer)
    space = topics.need_in(
        db.session.get_one(Conversation, talk.where["conversation_id"])
    ).state.workspace
    assert ("deadline" in space.unknown) is is_open
