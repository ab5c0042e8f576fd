from dataclasses import replace

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.assistant import drafts, turns
from app.assistant.models import Draft, Topic
from app.conversations import cards, log
from app.conversations.models import Message
from app.core.db import db
from app.memory import preferences
from app.memory.preferences import PreferenceFields
from app.proposals.models import Proposal
from app.tasks import records
from app.tasks.models import Task
from tests.chatting import Chat
from tests.desk import count
from tests.working import drain

NEED = ("我想做一个宿舍记账小程序", "成功标准是全宿舍都在用", "下个月底", "先做记账、分摊、导出")


class Group:
    """A project's conversation, in which messages can point at each other."""

    def __init__(self, owner, other):
        project = projects.create(owner.actor, "Lab")
        projects.add_member(owner.actor, project.id, other.id)
        self.conversation = log.start(owner.actor, "Lab", project_id=project.id)

    def mirror(self, person, text):
        return log.receive(person.actor, self.conversation.id, turns.typed(person.actor, text))[0]

    def say(self, person, *texts, under=None):
        key = under and db.session.get_one(Message, under).source_message_id
        for text in texts:
            envelope = replace(turns.typed(person.actor, text), thread_key=key, reply_to=key)
            run_id = turns.submit(person.actor, envelope, conversation_id=self.conversation.id).id
            drain()
        return turns.outcome(person.actor, run_id)


@pytest.fixture
def ann(desk):
    return desk.person


@pytest.fixture
def group(ann, teammate):
    return Group(ann, teammate)


def topic_of(outcome):
    db.session.expire_all()
    return db.session.get_one(Topic, outcome.run.topic_id)


def the_draft():
    db.session.expire_all()
    return db.session.scalars(select(Draft)).one()


def agents(outcome):
    return [step["agent"] for step in outcome.run.steps]


def test_a_need_becomes_a_draft_after_a_yes_and_a_plan_after_a_kick_off(group, ann, teammate):
    offered = group.say(ann, *NEED)
    assert (offered.run.mode, topic_of(offered).stage) == ("draft_ready", "clarifying")
    assert (count(Draft), offered.run.trigger_reason) == (0, "typed")

    written = group.say(ann, "好")
    assert "draft_synthesizer" in agents(written)
    assert (topic_of(written).stage, cards.count_waiting(ann.actor)) == ("draft", 1)
    assert all(
        line.message_ids for line in drafts.content_of(the_draft()).under(drafts.DraftPart.SCOPE)
    )
    group.say(ann, "好的", "确认")
    assert count(Proposal) == 0

    assert group.say(ann, "就按这个立项").pending.args["deadline_at"]
    assert count(Task) == 0
    assert topic_of(group.say(ann, "确认")).stage == "executing"
    assert "0/3" in group.say(teammate, "进展如何").reply
    assert group.say(ann, "立项").pending is None

    for task_id in db.session.scalars(select(Task.id)).all():
        records.complete(ann.actor, task_id)
    drain()
    assert topic_of(written).stage == "done"


def test_a_draft_is_edited_and_kicked_off_from_its_card(group, ann):
    written = group.say(ann, *NEED, "好")
    url = f"/assistant/drafts/{the_draft().id}"
    assert url in ann.pages.get(f"/assistant/{group.conversation.id}").text
    assert "分摊" in ann.pages.get(url).text
    assert ann.pages.post(url, data={"title": "账本", "scope": "长" * 201}).status_code == 400
    ann.pages.post(url, data={"title": "账本", "scope": "记账\r\n写文档"})
    assert [len(line.message_ids) for line in drafts.content_of(the_draft()).lines] == [1, 0]

    for _ in range(2):
        ann.pages.post(f"{url}/kick-off")
    card = db.session.scalars(select(Proposal)).one()
    assert [item["title"] for item in card.args["items"]] == ["记账", "写文档"]
    group.say(ann, "确认")
    assert topic_of(written).stage == "executing"


def test_two_needs_stay_apart_and_a_reply_finds_its_own(group, ann):
    first, second = group.say(ann, NEED[0]), group.say(ann, "我想做一个课程评价网站")
    assert first.run.topic_id != second.run.topic_id
    assert group.say(ann, "预算五百块").run.topic_id == second.run.topic_id
    resumed = group.say(ann, "按上面的继续", under=first.run.reply_id)
    assert (resumed.run.topic_id, resumed.run.mode) == (first.run.topic_id, "plan")
    assert second.run.message_id not in resumed.run.context["thread"]


def test_a_teammate_who_adds_a_detail_joins_the_need(group, ann, teammate):
    first = group.say(ann, NEED[0])
    assert group.say(teammate, "周五前交报告").run.topic_id != first.run.topic_id
    assert group.say(teammate, "预算最多三千").run.topic_id == first.run.topic_id
    group.say(ann, *NEED[1:], "好")
    assert "预算最多三千" in drafts.content_of(the_draft()).text
    assert group.say(teammate, "我想做一个课程评价网站").run.topic_id != first.run.topic_id


def test_progress_can_be_asked_of_a_need_by_its_name(group, ann):
    group.say(ann, *NEED, "好", "立项", "确认", "我想做一个课程评价网站")
    assert "0/3" in group.say(ann, "宿舍记账小程序的进展怎么样了？").reply


def test_a_quoted_message_becomes_the_subject(group, ann, teammate):
    quoted = group.mirror(teammate, "报销流程太慢了")
    answer = group.say(ann, "这个怎么弄", under=quoted.id)
    assert (answer.run.mode, topic_of(answer).title) == ("plan", "报销流程太慢了")
    assert quoted.id in answer.run.context["recent_relevant_context"]


def test_nobody_answers_for_someone_else(group, ann, teammate):
    asked = group.say(ann, "创建任务")
    assert asked.run.mode == "clarify"
    assert group.say(teammate, "写周报", under=asked.run.message_id).pending is None
    assert group.say(ann, "实验报告").pending.args["title"] == "实验报告"
    assert group.say(teammate, "创建任务：买纸", "算了").proposal.decider_id == teammate.id

    offered = group.say(ann, *NEED)
    group.say(teammate, "好", under=offered.run.reply_id)
    assert count(Draft) == 0


def test_a_recalled_message_leaves_the_notes_and_the_draft(group, ann):
    first = group.say(ann, NEED[0])
    group.say(ann, *NEED[1:], "好")
    log.recall(ann.actor, first.run.message_id)
    drain()
    topic, card = topic_of(first), db.session.scalar(select(Message).filter_by(card_type="draft"))
    kept = f"{topic.title}{topic.state}{the_draft().content}{card.text}"
    assert ("小程序" in kept, "分摊" in kept) == (False, True)


def test_a_recommendation_assigns_nobody(group, ann):
    answer = group.say(ann, NEED[0], "分配给谁更合适")
    assert (answer.run.mode, agents(answer)[-2]) == ("plan", "assignee_recommender")
    assert len(topic_of(answer).state["workspace"]["recommended_assignees"]) == 2
    assert count(Proposal) == 0


def test_preferences_are_context_only_in_ones_own_space(group, ann, model):
    model.connect(ann)
    model.otherwise = {"notes": {"new_need": "记账小程序"}}
    kept = preferences.add(ann.actor, PreferenceFields(text="喜欢简单的方案"))
    own = turns.outcome(ann.actor, Chat(ann).say(NEED[0])["run_id"])
    assert own.run.context["long_term_memory"] == [kept.id]
    assert group.say(ann, NEED[0]).run.context["long_term_memory"] == []


@pytest.mark.parametrize(
    ("need", "word"),
    [
        ("我想在下个月底前做一个记账小程序", "小程序"),
        ("I want to build a ledger app by 20 April", "ledger"),
    ],
)
def test_a_goal_with_its_deadline_is_listed_once_and_still_sets_the_date(group, ann, need, word):
    group.say(ann, need, "成功标准是三天内到账", "先出个草稿吧", "好")
    assert [line.part for line in drafts.content_of(the_draft()).lines if word in line.text] == [
        "goal"
    ]
    assert "-04-" in drafts.kick_off(ann.actor, the_draft().id).args["deadline_at"]


def test_a_question_about_work_mentions_a_draft_that_is_no_plan_yet(group, ann):
    group.say(ann, *NEED, "好")
    assert "宿舍记账小程序" in group.say(ann, "现在都有哪些任务").reply


def test_a_kick_off_card_is_amended_in_words_and_stays_the_drafts(group, ann, teammate):
    amended = group.say(ann, *NEED, "好", "立项", "第3条不要", "分摊让tom做")
    owners = {item["title"]: item.get("owner_id") for item in amended.pending.args["items"]}
    assert (list(owners), owners["分摊"]) == (["记账", "分摊"], teammate.id)
    assert topic_of(group.say(ann, "确认")).stage == "executing"
