"""From small talk to a confirmed plan, the same in a group and in a direct message."""

import pytest
from sqlalchemy import select

from app.assistant.models import Draft, Mode, Run, Stage, Topic
from app.assistant.traces import Agent
from app.core.db import db
from app.proposals.models import Proposal
from app.tasks.models import Plan, Task
from tests.feishu.talking import Talk

NEED = "我们想做一个活动报名小程序"
DETAILS = ["为了减少手工统计", "成功标准是一百人报名", "下个月底前上线", "先做报名表单和签到"]


class Scene:
    def __init__(self, talk, where):
        self.talk, self.where, self.sent = talk, where, []

    def say(self, *texts, **fields):
        """The run of the last of `texts`. Each one must be answered in Feishu."""
        for text in texts:
            self.sent = self.talk.say(text, **self.where | fields)
            assert self.sent, text
        return db.session.scalar(select(Run).order_by(Run.id.desc()))


@pytest.fixture
def talk(lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


@pytest.fixture(params=[{}, {"direct": True, "at_bot": False}], ids=["group", "direct"])
def scene(request, talk):
    return Scene(talk, request.param)


def rows(model):
    return list(db.session.scalars(select(model)))


def agents(run):
    return [step["agent"] for step in run.steps]


def test_small_talk_is_chat(scene):
    assert scene.say("你好").mode is Mode.CHAT
    assert len(scene.sent) == 1
    assert rows(Proposal) == []


def test_a_need_is_coached_with_one_question(scene):
    assert scene.say(NEED).mode is Mode.PLAN
    [reply] = scene.sent
    assert reply.text.count("？") == 1
    assert rows(Draft) == rows(Proposal) == []


def test_pointing_in_a_thread_finds_that_threads_topic(scene):
    first, root = scene.say(NEED), scene.talk.asked
    other = scene.say("我们想办一场年会")
    pointing = scene.say("按上面的思路继续", root_id=root, parent_id=root, thread_id="omt_1")
    assert pointing.topic_id == first.topic_id != other.topic_id
    assert pointing.mode is Mode.PLAN
    assert (scene.sent[0].reply_to, scene.sent[0].in_thread) == (scene.talk.asked, True)


def test_pointing_at_nothing_is_clarified(scene):
    assert scene.say("把那个改一下").mode is Mode.CLARIFY
    assert rows(Proposal) == []


def test_a_draft_is_offered_and_written_only_after_a_yes(scene):
    assert scene.say(NEED, *DETAILS).mode is Mode.DRAFT_READY
    assert rows(Draft) == []
    assert Agent.DRAFT_SYNTHESIZER in agents(scene.say("好的"))
    assert (len(rows(Draft)), rows(Plan)) == (1, [])


def test_asking_who_fits_recommends_and_assigns_nobody(scene):
    run = scene.say(NEED, "分配给谁更合适")
    assert Agent.ASSIGNEE_RECOMMENDER in agents(run)
    assert run.mode is not Mode.EXECUTE
    assert rows(Proposal) == []


def test_only_an_order_executes_and_only_a_yes_writes(scene):
    assert scene.say("要不要建个任务呢").mode is not Mode.EXECUTE
    assert scene.say("创建任务：写周报").mode is Mode.EXECUTE
    assert rows(Task) == []
    scene.say("确认")
    assert [task.title for task in rows(Task)] == ["写周报"]


def test_every_turn_can_be_replayed(scene, owner, admin):
    run = scene.say("你好", NEED)
    viewer = owner if scene.where else admin
    bearer = {"Authorization": f"Bearer {viewer.token}"}
    replay = viewer.pages.get(f"/mounted-ai/runs/{run.id}", headers=bearer).json["data"]
    assert (replay["mode"], replay["reply"]) == ("plan", scene.sent[0].text)
    assert Agent.PLAN_COACH in [step["agent"] for step in replay["agent_trace"]]


def test_a_topic_goes_from_draft_to_executing_to_done(scene):
    topic_id = scene.say(NEED, *DETAILS, "好的").topic_id
    assert db.session.get_one(Topic, topic_id).stage is Stage.DRAFT
    scene.say("立项", "确认")
    assert db.session.get_one(Topic, topic_id).stage is Stage.EXECUTING
    scene.say("进展如何")
    assert all(item.title in scene.sent[0].text for item in rows(Task))
    for title in [item.title for item in rows(Task)]:
        scene.say(f"完成任务：{title}", "确认")
    assert db.session.get_one(Topic, topic_id).stage is Stage.DONE
