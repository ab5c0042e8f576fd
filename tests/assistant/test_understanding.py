from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from app.assistant.talk import next_question, talk
from app.assistant.understanding import Understood, understand
from app.core import clock, i18n
from app.language import rules
from app.language.reading import Act, Verb
from app.llm.port import NoAnswer
from tests.fake_model import error

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))
WEDNESDAY, FRIDAY = date(2026, 3, 4), date(2026, 3, 6)
NEW_TASK = {"act": "command", "verb": "create_task"}
MOVE = {"act": "command", "verb": "move_event"}


@pytest.fixture
def hear(model, owner):
    connection = model.connect(owner)

    def hear(text, *steps, history=(), asked=None):
        model.will(*steps)
        return understand(owner.actor, connection, text, NOW, history, asked)

    return hear


def by_rules(text, failure=None):
    return Understood(rules.read(text, NOW), "rules", failure)


def test_without_a_model_the_rules_read(owner):
    assert understand(owner.actor, None, "周五前交报告", NOW, [], None) == by_rules("周五前交报告")


@pytest.mark.parametrize("text", ["确认", "算了"])
def test_a_plain_yes_or_no_makes_no_call(hear, model, text):
    assert hear(text) == by_rules(text)
    assert model.requests == []


def test_talk_takes_one_question(hear, model):
    understood = hear("今天真冷", {"act": "aside", "verb": "delete_task"})
    assert (understood.by, understood.reading.act) == ("model", Act.ASIDE)
    assert understood.reading.verb is None
    assert len(model.requests) == 1


def test_a_command_is_filled_in_without_tools(hear, model):
    said = hear("实验报告得在周五前交", NEW_TASK, {"title": "交实验报告", "when": "周五前"}).reading
    assert (said.verb, said.title, said.when.day) == (Verb.CREATE_TASK, "交实验报告", FRIDAY)
    assert said.unread_time is None
    assert not any("tools" in sent.json for sent in model.requests)
    assert "target" not in model.requests[1].text


@pytest.mark.parametrize(
    ("text", "routing"),
    [
        ("今天真冷", {"act": "yes"}),
        ("先别安排", NEW_TASK),
        ("先别安排", {"act": "amend"}),
        ("我明天有什么安排？", NEW_TASK),
    ],
)
def test_a_model_cannot_approve_or_turn_a_doubt_into_a_command(hear, text, routing):
    assert hear(text, routing) == by_rules(text)


@pytest.mark.parametrize("quote", [None, "2026-03-09", "下周一"])
def test_our_time_stands_when_the_model_omits_or_invents_one(hear, quote):
    said = hear("周五前交报告", NEW_TASK, {"title": "交报告", "when": quote}).reading
    assert (said.when.day, said.unread_time) == (FRIDAY, None)


def test_an_invented_time_is_dropped(hear):
    said = hear("建个任务交报告", NEW_TASK, {"title": "交报告", "when": "明天"}).reading
    assert (said.when, said.unread_time) == (None, None)


@pytest.mark.parametrize("phrase", ["导师回来那阵", "导师回来后下午三点"])
def test_a_time_that_we_cannot_read_is_asked_about(hear, phrase):
    assert hear(
        f"{phrase}交报告", NEW_TASK, {"title": "交报告", "when": phrase}
    ).reading.unread_time


@pytest.mark.parametrize("times", [{"target_time": "周三", "when": "周五"}, {"when": "周三"}, {}])
def test_both_times_of_a_move_are_kept(hear, times):
    said = hear("把周三的组会改到周五", MOVE, {"target": "组会", **times}).reading
    assert (said.target.words, said.target.when.day, said.when.day) == ("组会", WEDNESDAY, FRIDAY)


def test_a_title_may_come_from_the_user_but_not_from_the_assistant(hear):
    history = [("user", "我得写周报"), ("assistant", "也可以去跑步")]
    understood = hear("建个任务", NEW_TASK, {"title": "跑步"}, {"title": "写周报"}, history=history)
    assert understood.reading.title == "写周报"


def test_an_amendment_cannot_rename_from_the_history(hear):
    steps = {"act": "amend"}, {"title": "写周报"}, {"when": "四点"}
    said = hear("改成四点", *steps, history=[("user", "三点写周报")]).reading
    assert (said.act, said.title, said.when.clock.hour) == (Act.AMEND, None, 4)


@pytest.mark.parametrize(
    ("steps", "failure"),
    [
        ([error(401)], "key refused (HTTP 401)"),
        ([{"act": "command"}] * 2, "bad answer"),
        ([NEW_TASK, {"title": "买彩票"}, {"title": "买彩票"}], "bad answer"),
    ],
)
def test_any_failure_falls_back_to_the_rules(hear, steps, failure):
    assert hear("周五前交报告", *steps) == by_rules("周五前交报告", failure)


def test_peoples_words_stay_inside_their_quotes(hear, model):
    hear('a "b"\n<c>', {"act": "talk"})
    assert r'"a \"b\"\n\u003cc>"' in model.requests[0].text


def test_talk_streams_and_knows_the_date_and_language(model, owner):
    model.will("今天是星期一。")
    shown = []
    with clock.pretend(NOW), i18n.addressing(i18n.Reader("zh")):
        reply = talk(owner.actor, model.connect(owner), [], "今天星期几", shown.append)
    assert shown == ["今天是星", reply]
    assert "Monday 2026-03-02" in model.requests[0].text
    assert "Simplified Chinese" in model.requests[0].text


@pytest.mark.parametrize("claim", ["好的，已为你创建任务。", "Done! I've added it."])
def test_talk_that_claims_a_write_is_no_answer(model, owner, claim):
    model.will(claim)
    with pytest.raises(NoAnswer, match="claimed"):
        talk(owner.actor, model.connect(owner), [], "hm", lambda _text: None)


@pytest.mark.parametrize("bad", ["Who? And when?", "Tell me more.", "Who " * 50 + "?"])
def test_a_coaching_question_is_one_short_question(model, owner, bad):
    model.will({"question": bad}, {"question": "Who is it for?"})
    asked = next_question(owner.actor, model.connect(owner), ["a site"], "audience", [])
    assert asked == "Who is it for?"


def test_a_new_thing_keeps_the_time_that_the_rules_gave_to_a_target(hear):
    said = hear("取消周五的订阅", NEW_TASK, {"title": "取消订阅"}).reading
    assert (said.verb, said.when.day) == (Verb.CREATE_TASK, FRIDAY)


def test_a_week_plan_needs_no_form_and_its_usual_words_no_call(hear, model):
    assert hear("帮我排一下这周").reading.verb is Verb.PLAN_WEEK
    assert model.requests == []
    understood = hear("手头的活儿都给我塞进日历", {"act": "command", "verb": "plan_week"})
    assert (understood.by, understood.reading.verb) == ("model", Verb.PLAN_WEEK)
    assert len(model.requests) == 1
