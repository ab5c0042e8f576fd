"""Ordinary questions about decisions, asked with no model."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.conversations.models import Conversation
from app.core import clock
from app.core.db import db, transaction
from app.language.decisions.shapes import Finding, FindingKind, LineQuote, TalkLine
from app.story import fold, relevance, store
from app.story.fold import Cut
from app.story.models import BY_RULES, Entity, SourceKind
from app.story.recorder import Recorder
from app.story.relevance import LEAST, QuestionTopic
from app.story.sources import SourceLine
from app.supervisor import settings
from tests.chatting import Chat
from tests.supervisor.reviewing import chat, review
from tests.working import drain


@pytest.fixture
def group(owner):
    settings.switch(owner.actor, on=True)
    owner.set(locale="zh")
    project_id = projects.create(owner.actor, "会员").id
    return log.start(owner.actor, "群", project_id=project_id)


def found(owner, group, subject, text, *, days_ago, kind=FindingKind.DECISION, **links):
    """A message, and what the built-in reader is taken to have found in it. Returns the entity."""
    at = clock.now() - timedelta(days=days_ago)
    [said] = chat(owner, f"小李: {text}", conversation=group, at=at)
    piece = SourceLine(
        TalkLine("1", "小李", at, text), SourceKind.MESSAGE, said.id, "m", 1, 0, group.id
    )
    with transaction():
        recorder = Recorder(store.open_batch(group.space_id, "rev", BY_RULES), {"1": piece})
        recorder.record([Finding("f", kind, subject, text, (LineQuote("1", text),), **links)])
        store.publish([group.space_id])
        return recorder.events[0].entity_id


@pytest.mark.parametrize(
    ("question", "about", "other"),
    [
        ("支付用哪家", "支付渠道接 Stripe", "数据库用 MySQL"),
        ("团建在哪办？", "团建去莫干山", "在北京办公"),
        ("月卡价格定了多少", "月卡 30 元", "年卡价格 300 元"),
        ("样品寄哪？", "样品发到深圳仓", "合同寄到上海"),
        ("工位在哪个区", "工位安排在三楼", "社区版免费"),
        ("REQ-052 谁负责", "REQ-052 给小王", "REQ-053 小陈负责"),
        ("Which email provider are we using?", "Send emails with the SES provider", "Use Redis"),
    ],
)
def test_stray_words_neither_hide_a_decision_nor_find_another(question, about, other):
    topic = QuestionTopic(question)
    assert topic.is_all_in(about)
    assert topic.share(other) < LEAST < topic.share(about)


def test_a_question_gets_the_last_decision_and_never_an_option(owner, group):
    found(owner, group, "续费", "续费价格可以定 299", days_ago=30, kind=FindingKind.OPTION)
    old = found(owner, group, "续费", "续费按 199 收", days_ago=29)
    found(owner, group, "", "还是 168 吧", days_ago=28, replaces=old)
    found(owner, group, "年卡", "年卡价格 399", days_ago=27)
    found(owner, group, "发布会", "发布会放在杭州", days_ago=26)
    found(owner, group, "发布", "周五不发布", days_ago=25)
    found(owner, group, "赠品", "赠品可以送水杯", days_ago=24, kind=FindingKind.OPTION)

    reply = Chat(owner).say("续费价格定了多少")["reply"]
    assert re.search(r"1\. .*168.*\d+月\d+日.*它取代了.*199", reply, re.S)
    assert not re.search("299|399", reply)
    assert "杭州" in Chat(owner).say("发布会在哪开")["reply"]
    assert "周五不" not in Chat(owner, project_id=group.space_id).say("发布会在哪开")["reply"]
    assert "399" in Chat(owner).say("年卡多少钱？")["reply"]
    reply = Chat(owner, project_id=group.space_id).say("赠品最后定的什么？")["reply"]
    assert re.search("^故事线图谱.*没有.*水杯.*可能已被否决", reply, re.S)


@pytest.mark.parametrize(
    ("question", "answer", "other"),
    [
        ("手册谁写", "手册交给小陈", "手册用铜版纸"),
        ("培训在哪办", "培训放在三号会议室", "培训改到13号"),
        ("培训几点开始", "培训9点半开始", "培训小王负责"),
        ("聚会在哪个饭店", "饭店订海棠居", "没得选了，聚会4月9号"),
        ("门票多少钱", "门票80元", "门票走线上"),
        ("短信用哪家", "短信走阿里云", "短信定在下周一"),
    ],
)
def test_a_decision_answers_only_its_kind_of_question(question, answer, other):
    kind = relevance.answer_kind(question)
    assert (relevance.has_answer_kind(answer, kind), relevance.has_answer_kind(other, kind)) == (
        True,
        False,
    )


def test_the_kind_of_answer_chooses_among_a_storys_decisions(owner, group):
    def stated(question):
        reply = Chat(owner).say(question)["reply"]
        return re.findall(r"\d\. 决定：“(.*?)”", reply), reply

    chat(
        owner, "小王: 签到用扫码还是纸质表？", conversation=group, at=clock.now() - timedelta(9.01)
    )
    found(owner, group, "扫码", "扫码吧，纸的容易丢", days_ago=9)
    found(owner, group, "场地", "场地就三号会议室", days_ago=8)
    found(owner, group, "培训", "培训改到13号", days_ago=7)
    found(owner, group, "手册", "手册交给小陈", days_ago=6)
    found(owner, group, "手册", "手册用铜版纸", days_ago=5)
    assert stated("手册归谁管")[0] == ["手册交给小陈"]
    assert stated("签到用什么")[0] == ["扫码吧，纸的容易丢"]
    assert stated("培训在哪办")[0] == ["场地就三号会议室"]

    chat(owner, "小王: 印厂说手册要涨价", conversation=group)
    talk = stated("手册印多少本")[1].partition("消息")
    assert ("都没有回答" in talk[0], "涨价" in talk[2], "归谁管" in talk[2]) == (True, True, False)
    found(owner, group, "手册", "手册不做了", days_ago=0)
    assert stated("手册归谁管")[0] == ["手册不做了", "手册交给小陈"]


def test_an_unsure_replacement_comes_first_and_shows_both_sides(owner, group):
    old = found(owner, group, "物流", "物流定顺丰", days_ago=9)
    found(owner, group, "京东", "以后都走京东", days_ago=2, may_replace=old)
    reply = Chat(owner).say("物流用哪家")["reply"]
    assert re.search(r"1\. .*京东.*可能取代了.*顺丰.*2\. .*顺丰.*可能已被改为.*京东", reply, re.S)
    asked = Chat(owner, project_id=group.space_id).say("物流改到22号了吗")
    assert (asked["pending_calls"], "物流定顺丰" in asked["reply"]) == ([], True)


def test_a_later_unsettled_message_stands_beside_the_decision(owner, group):
    chat(owner, "小王: 短信先看看华为云", conversation=group, at=clock.now() - timedelta(days=9))
    found(owner, group, "短信", "短信走阿里云", days_ago=8)
    later, _other = chat(
        owner, "小王: 短信到达率太低，我切腾讯云了", "小王: 午饭吃面", conversation=group
    )
    chat(owner, *["小陈: 短信文案我在写"] * 3, conversation=group, at=clock.now())
    talk = Chat(owner, project_id=group.space_id)
    reply = talk.say("短信用哪家", "短信用哪家")["reply"]
    assert re.search("阿里云.*回顾尚无定论.*腾讯云.*小王", reply, re.S)
    assert (reply.count("尚无定论"), bool(re.search("华为云|午饭", reply))) == (3, False)
    log.recall(owner.actor, later.id)
    timeline = owner.api.get(f"/conversations/{talk.where['conversation_id']}/timeline").json
    assert "腾讯云" not in str(timeline)


def test_last_weeks_decisions_include_one_that_was_replaced_since(owner, group):
    found(owner, group, "域名", "域名买 .cn", days_ago=21)
    old = found(owner, group, "短信", "短信走阿里云", days_ago=7)
    found(owner, group, "短信", "短信换腾讯云", days_ago=0, replaces=old)
    reply = Chat(owner).say("上周都定了啥")["reply"]
    assert re.findall(r"\d\. 决定：“(.*?)”", reply) == ["短信走阿里云"]
    assert "腾讯云" in reply


def test_an_entry_says_it_is_outdated_and_its_discussion_can_change_the_decision(owner, group):
    old = found(owner, group, "上线", "上线定在1月20日", days_ago=9)
    found(owner, group, "域名", "域名买 .cn", days_ago=8)
    form = {"title": "上线", "body": "上线定在1月20日", "project_id": group.space_id}
    page = owner.pages.post(f"/supervisor/keep?select={old}", data=form).location
    assert "取代" not in owner.pages.get(page).text
    new = found(owner, group, "上线", "压测没过，推到1月27日", days_ago=2, replaces=old)
    assert "被“压测没过，推到1月27日”取代" in owner.pages.get(page).text
    assert "被取代" in Chat(owner).say("在知识库搜上线")["reply"]

    owner.pages.post(f"/supervisor/entries/{page.rpartition('/')[2]}/continue", data={"token": "t"})
    opened = db.session.scalar(select(Conversation.id).filter_by(channel_ref="continue:t"))
    talk = Chat(owner, conversation_id=opened)
    reply = talk.say("为什么改了")["reply"]
    assert ("压测没过" in reply, "域名" in reply) == (True, False)

    def state():
        return fold.things(Cut.of([group.space_id]), [new])[new].state

    [card] = talk.say("改到2月5日吧，定了")["pending_calls"]
    assert (card["name"], state()) == ("record_decision", "standing")
    assert "2月5日" in talk.say("确认", "上线时间最后定的哪天")["reply"].split("它取代了")[0]
    assert db.session.scalar(select(Entity.due_at).filter_by(text="改到2月5日吧，定了")).month == 2
    owner.api.data("POST", f"/proposals/{card['id']}/undo")
    assert state() == "standing"


def test_reading_again_is_offered_once_a_model_is_connected(owner, model):
    offer = "can miss a changed decision"
    chat(owner, "小李: 决定了，数据库用 PostgreSQL")
    review(owner)
    assert offer not in owner.pages.get("/supervisor").text
    model.connect(owner)
    assert offer in owner.pages.get("/supervisor").text
    model.will({"findings": []})
    owner.pages.post("/supervisor/again")
    drain()
    assert offer not in owner.pages.get("/supervisor").text


def test_each_question_is_answered_on_its_own_subject(owner, group):
    def stated(question):
        return re.findall(r"\d\. \w+：“(.*?)”", talk.say(question)["reply"])

    talk = Chat(owner, project_id=group.space_id)
    chat(owner, "小王: 没付的单子多久取消", conversation=group, at=clock.now() - timedelta(9.01))
    found(owner, group, "仨小时", "仨小时，过了不等", days_ago=9)
    found(owner, group, "试点门店", "试点门店选城东和城西", days_ago=8)
    old = found(owner, group, "缓存", "缓存用 Redis", days_ago=0)
    found(owner, group, "缓存", "缓存换 Valkey", days_ago=0, replaces=old)
    found(owner, group, "发票", "发票先不定", days_ago=5, kind=FindingKind.OPEN_ITEM)
    item = found(owner, group, "积分", "积分还没人拍板", days_ago=4, kind=FindingKind.OPEN_ITEM)

    assert stated("缓存选的啥") == stated("做完了吗") == ["缓存换 Valkey"]
    assert stated("没来付的订单多久取消？") == ["仨小时，过了不等"]
    assert stated("哪几家店先试点？") == ["试点门店选城东和城西"]
    assert stated("会员的缓存最后定的什么") == stated("今天改了哪些决定") == ["缓存换 Valkey"]
    assert stated("还有哪些事没拍板？") == ["积分还没人拍板", "发票先不定"]
    talk.say("缓存够不够用？")
    assert "够不够" not in talk.say("缓存选的啥")["reply"]
    owner.api.data("POST", "/story/corrections", action="close", target_id=item)
    assert re.search("积分还没人拍板.*已由.*关闭", talk.say("积分的事有结论了吗")["reply"])


def test_a_question_about_promises_lists_that_persons(owner, group):
    asked = "小王: 刘洋你下周二前把埋点方案给我", "刘洋: 好"
    chat(owner, *asked, "小李: 决定了，数据库用 PostgreSQL", conversation=group)
    review(owner)
    talk = Chat(owner, project_id=group.space_id)
    assert re.search("埋点方案.*刘洋.*周二", talk.say("刘洋答应了什么，啥时候交？")["reply"])
    assert "埋点方案" in talk.say("大家都承诺了啥")["reply"]
    assert not re.search("埋点|SQL", talk.say("小李答应了什么")["reply"])


def test_a_change_in_another_story_is_no_answer_for_mentioning_the_subject(owner, group):
    first = found(owner, group, "物流", "物流走顺丰", days_ago=9)
    found(owner, group, "物流", "物流改走京东", days_ago=8, replaces=first)
    opening = found(owner, group, "开业", "开业定在3月1日", days_ago=7)
    found(owner, group, "开业", "物流耽误了，开业推到3月8日", days_ago=6, may_replace=opening)
    for question in ("物流一开始定的是什么", "物流是谁改的？", "物流用哪家"):
        reply = Chat(owner, project_id=group.space_id).say(question)["reply"]
        assert ("顺丰" in reply, "开业" in reply) == (True, False), question


def test_a_reviewed_project_answers_a_member_whose_own_supervisor_is_off(owner, teammate, group):
    projects.add_member(owner.actor, group.space_id, teammate.actor.user_id)
    teammate.set(locale="zh")

    def asked(**where):
        return Chat(teammate, **where).say("数据库最后定的啥")["reply"]

    assert "没有开启对决定的跟踪" in asked(conversation_id=group.id)
    found(owner, group, "数据库", "数据库用MySQL", days_ago=1)
    answer = asked(conversation_id=group.id)
    assert "MySQL" in answer
    assert "没有开启对决定的跟踪" not in answer
    assert "没有开启对决定的跟踪" in asked()
