import pytest
from sqlalchemy import select

from app.core.db import db
from app.query.models import QueryTask
from app.tasks.fields import PlanFields
from app.tasks.plans import service as plans
from tests.chatting import Chat

TUE, WED, THU, FRI = (f"2026-03-0{day}" for day in range(3, 7))


@pytest.fixture
def chat(desk):
    desk.event("Mon 09:00", "Mon 10:00", "Standup")
    desk.event("Mon 16:00", "Mon 17:00", "Review")
    plans.add(desk.person.actor, PlanFields(title="搬家"), [])
    desk.wait_until("Mon 10:20")
    return Chat(desk.person)


@pytest.mark.parametrize(
    ("messages", "tool", "conditions"),
    [
        (["明天三点以后有什么安排"], "list_events", {"from_time": "15:00", "to_time": None}),
        (["What's on tomorrow after 3pm?"], "list_events", {"first_day": TUE, "to_time": None}),
        (["周五十二点以后有空吗"], "find_free_time", {"from_time": "12:00", "to_time": None}),
        (["周五之后有什么要交"], "list_tasks", {"first_day": "2026-03-07"}),
        (["What's due this week?", "What about next week?"], "list_tasks", {}),
        (["明天和后天有什么安排"], "list_events", {"first_day": TUE, "last_day": WED}),
        (
            ["Am I free Thursday or Friday afternoon?"],
            "find_free_time",
            {"first_day": THU, "last_day": FRI, "from_time": "12:00"},
        ),
        (["明天有什么计划"], "list_events", {"first_day": TUE}),
        (["我有哪些计划", "那明天呢"], "list_events", {"first_day": TUE}),
        (["我现在有空吗"], "find_free_time", {"from_time": "10:20"}),
        (["今天10点有空吗"], "find_free_time", {"from_time": "10:00"}),
        (["搬家还有哪些任务"], "list_tasks", {"plan": "搬家"}),
        (["我现在还有哪些任务"], "list_tasks", {"plan": None}),
        (["明天上午有空吗", "那三点呢"], "find_free_time", {"from_time": "15:00"}),
        (["Am I free at 3pm?", "how about the morning?"], "find_free_time", {"to_time": "12:00"}),
        (["明天下午有空吗", "那全天呢"], "find_free_time", {"first_day": TUE, "from_time": None}),
        (["交实验报告完成了吗"], "list_tasks", {"words": "交实验报告", "status": "all"}),
        (["昨天做了什么"], "list_tasks", {"first_day": "2026-03-01", "status": "done"}),
    ],
)
def test_what_is_looked_up_is_what_was_asked(chat, messages, tool, conditions):
    answer = chat.say(*messages)
    assert answer["intent"] == tool, answer["reply"]
    task = db.session.scalars(select(QueryTask).where(QueryTask.active_in.is_not(None))).one()
    assert {key: task.conditions.get(key) for key in conditions} == conditions


@pytest.mark.parametrize(
    "text", ["下一个会是什么时候", "What's my next meeting?", "今天还有什么安排"]
)
def test_what_is_over_is_not_still_to_come(chat, text):
    reply = chat.say(text)["reply"]
    assert "1. Review" in reply
    assert "Standup" not in reply


def test_the_nearest_task_follows_the_days_asked_about(desk, chat):
    desk.task("Sooner", due="Tue 18:00", priority=4)
    desk.task("Later", due="Fri 18:00", priority=4)
    assert "Later" in chat.say("周四有什么要交")["reply"]


def test_important_tasks_are_listed_alone(desk, chat):
    desk.task("论文", due=None, priority=2)
    desk.task("买花", due=None, priority=4)
    reply = chat.say("我有哪些重要的任务")["reply"]
    assert ("论文" in reply, "重要" in reply, "买花" in reply) == (True, True, False)
