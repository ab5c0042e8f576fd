"""A need is taken to a plan in people's own words, not only in the words that the bot suggests."""

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.assistant import drafts
from app.assistant.models import Draft
from app.core.db import db
from app.proposals.models import Proposal
from app.tasks.models import Plan
from tests.chatting import Chat
from tests.desk import count

NEED = (
    "我们打算办一场迎新晚会",
    "至少200人参加",
    "下个月底",
    "要做节目征集、场地预约和宣传海报",
)


@pytest.fixture
def chat(owner):
    return Chat(owner)


def lines(part):
    content = drafts.content_of(db.session.scalars(select(Draft)).one())
    return [line.text for line in content.under(part)]


def test_asking_for_the_offered_draft_writes_it(chat):
    chat.say(*NEED, "帮我整理成草稿")
    assert lines(drafts.DraftPart.GOAL) == ["办一场迎新晚会", "至少200人参加"]
    assert lines(drafts.DraftPart.SCOPE) == ["节目征集", "场地预约", "宣传海报"]
    assert lines(drafts.DraftPart.CONSTRAINTS) == ["下个月底"]


@pytest.mark.parametrize("asking", ["先出个草稿吧", "生成草稿", "Can you write up a draft?"])
def test_asking_early_for_a_draft_brings_the_offer_forward(chat, asking):
    chat.say(NEED[0], asking)
    assert count(Draft) == 0
    chat.say("好")
    assert lines(drafts.DraftPart.GOAL) == ["办一场迎新晚会"]


def test_not_knowing_leaves_the_question_open(chat):
    chat.say(*NEED[:3], "还没想好", "不知道", "好")
    assert lines(drafts.DraftPart.SCOPE) == []
    assert len(lines(drafts.DraftPart.QUESTIONS)) == 2


def test_a_scope_that_is_too_big_is_narrowed_next(chat):
    assert chat.say(NEED[0], "这个范围太大了")["reply"].endswith("最先要做的是哪几件事？")


@pytest.mark.parametrize(
    "order", ["那就立项吧，辛苦了", "这个可以立项了", "Looks good, let's kick off the project"]
)
def test_a_polite_kick_off_proposes_and_a_firm_one_then_approves(chat, order):
    chat.say(*NEED, "好", order, order)
    assert (count(Proposal), count(Plan)) == (1, 0)
    chat.say("确认立项")
    assert count(Plan) == 1


def test_a_doubt_neither_drafts_nor_kicks_off(chat):
    chat.say(*NEED, "好的，先别出草稿", "no draft")
    assert count(Draft) == 0
    chat.say("出个草稿", "好")
    assert count(Draft) == 1
    for doubt in ("不同意立项", "先不立项", "立项，还是再等等", "don't kick it off"):
        assert chat.say(doubt)["pending_calls"] == [], doubt


def test_asking_how_it_goes_is_answered_at_each_stage_and_never_noted(chat):
    assert "没有计划" in chat.say("进展如何")["reply"]
    assert "还在聊需求" in chat.say(*NEED, "进度怎么样啊")["reply"]
    assert "还没立项" in chat.say("好", "进展如何")["reply"]
    assert lines(drafts.DraftPart.CONSTRAINTS) == ["下个月底"]
    assert "0/3" in chat.say("立项", "确认", "项目做到哪一步了")["reply"]
    assert "0 of 3" in chat.say("What's the status of the project?")["reply"]


def test_work_is_taken_out_of_a_draft_in_words(chat):
    chat.say(*NEED, "好", "把草稿里的宣传海报去掉")
    assert lines(drafts.DraftPart.SCOPE) == ["节目征集", "场地预约"]


def test_one_finished_item_does_not_qualify_someone_for_another(owner, teammate):
    project = projects.create(owner.actor, "Lab")
    projects.add_member(owner.actor, project.id, teammate.id)
    chat = Chat(owner, project_id=project.id)
    assert "完成" in chat.say(*NEED, "好", "立项", "确认", "场地预约做完了", "确认")["reply"]
    assert "只能按负载排序" in chat.say("宣传海报给谁做比较好")["reply"]


def test_a_name_that_is_missed_twice_traps_nobody(chat):
    assert chat.say("删除任务：周报")["mode"] == "clarify"
    assert chat.say("月报")["pending_calls"] == []
    assert chat.call("创建任务：买纸")[0] == "create_task"


@pytest.mark.parametrize(
    ("answer", "title"),
    [("订会议室", "订会议室"), ("安排面试", "安排面试"), ("安排一个任务：写周报", "写周报")],
)
def test_a_title_keeps_its_verb(chat, answer, title):
    chat.say("帮我建个任务", answer)
    assert db.session.scalars(select(Proposal)).one().args["title"] == title


def test_a_draft_leaves_out_the_filler_of_the_talk(chat):
    chat.say(
        "嗯，那个，我想做一个读书打卡小程序吧，大家觉得怎么样",
        "怎么说呢，我觉得至少50人参加就行了",
        "呃，下个月底吧",
        "对了，然后先做打卡、排行榜什么的",
        "好",
    )
    assert lines(drafts.DraftPart.GOAL) == ["做一个读书打卡小程序", "至少50人参加"]
    assert lines(drafts.DraftPart.SCOPE) == ["打卡", "排行榜"]
    assert lines(drafts.DraftPart.CONSTRAINTS) == ["下个月底"]
    assert drafts.content_of(db.session.scalars(select(Draft)).one()).title == "读书打卡小程序"


def test_filler_alone_answers_no_question(chat):
    chat.say(*NEED[:3], "呃，怎么说呢", "出个草稿", "好")
    assert lines(drafts.DraftPart.SCOPE) == []
