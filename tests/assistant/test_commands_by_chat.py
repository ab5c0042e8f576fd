import re

import pytest

from app.proposals.models import Proposal
from tests.chatting import Chat
from tests.desk import at, count


@pytest.fixture
def chat(desk):
    return Chat(desk.person)


def tasks(desk):
    return desk.api.data("GET", "/task/get")["items"]


def test_a_deadline_and_a_length_fill_in_an_important_task(desk, chat):
    assert chat.call("周五前交实验报告，大概两小时") == (
        "create_task",
        {
            "title": "交实验报告",
            "priority": 2,
            "deadline_at": at("Fri 23:59"),
            "remind_at": None,
            "estimated_sections": 3,
        },
    )
    assert tasks(desk) == []


def test_a_typed_yes_writes_once_and_the_reply_is_the_result(desk, chat):
    asked = chat.say("创建任务：写周报")
    told = chat.say("确认")
    assert (told["mode"], told["pending_calls"]) == ("execute", [])
    assert "已新建" in told["reply"] != asked["reply"]
    assert chat.say("确认")["mode"] == "clarify"
    assert [task["title"] for task in tasks(desk)] == ["写周报"]


def test_a_typed_no_rejects(desk, chat):
    chat.say("创建任务：写周报", "算了")
    assert (tasks(desk), desk.waiting()) == ([], 0)


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("改成四点", "Tue 16:00", "Tue 17:00"),
        ("改到周四", "Thu 15:00", "Thu 16:00"),
        ("推迟半小时", "Tue 15:30", "Tue 16:30"),
        ("改成上午十点", "Tue 10:00", "Tue 11:00"),
        ("改成两小时", "Tue 15:00", "Tue 17:00"),
    ],
)
def test_words_change_the_open_card_and_keep_the_rest(desk, chat, words, start, end):
    _name, args = chat.call("明天下午三点和导师开会", words)
    assert (args["title"], args["start"], args["end"]) == ("和导师开会", at(start), at(end))
    assert desk.waiting() == 1


def test_words_change_what_was_just_made(chat):
    name, args = chat.call("周五下午四点前交报告", "确认", "改成周六")
    assert (name, args["deadline_at"]) == ("update_task", at("Sat 16:00"))


def test_words_move_and_confirm_a_scheduling_card(desk):
    chat = Chat(desk.person, conversation_id=desk.offer()["conversation_id"])
    chat.say("改成晚上七点")
    assert desk.blocks() == []
    assert chat.say("确认")["session_status"] == "applied"
    assert [block["start"] for block in desk.blocks()] == [at("Mon 19:00")]


@pytest.mark.parametrize(
    ("start", "answer", "field", "value"),
    [
        ("帮我建个任务", "就叫买牛奶吧", "title", "买牛奶"),
        ("提醒我取快递", "半小时后", "remind_at", at("Mon 09:30")),
        ("明天安排个评审会", "上午十点", "start", at("Tue 10:00")),
        ("过几天提醒我交水费", "周五", "remind_at", at("Fri 09:00")),
        ("remind me to call Ann", "tomorrow at 5pm", "remind_at", at("Tue 17:00")),
    ],
)
def test_a_missing_detail_gets_one_question(chat, start, answer, field, value):
    asked = chat.say(start)
    assert (asked["mode"], asked["pending_calls"]) == ("clarify", [])
    assert asked["reply"].count("？") + asked["reply"].count("?") == 1
    assert chat.call(answer)[1][field] == value


def test_two_matches_are_listed_and_a_number_picks(desk, chat):
    desk.task("数学作业", priority=4)
    wanted = desk.task("物理作业", priority=4)
    assert re.search(r"1\. \S*物理作业.*2\. \S*数学作业", chat.say("删除任务作业")["reply"], re.S)
    assert chat.call("第一个") == ("delete_task", {"task_id": wanted})


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("把组会改到周四下午两点", "move_event"),
        ("把组会和高等数学换一下", "swap_events"),
        ("取消明天下午的会", "delete_event"),
        ("把写周报安排到明天上午", "place_task"),
        ("写周报做完了", "complete_task"),
        ("删掉写周报", "delete_task"),
        ("给我创建一个计划，标题是跑步", "create_plan"),
        ("create a project called Apollo", "create_project"),
        ("每周三晚上七点打羽毛球", "create_event"),
        ("我周末不想学习", "remember_preference"),
    ],
)
def test_each_command_can_be_said_confirmed_and_undone(desk, chat, words, name):
    desk.event("Tue 15:00", "Tue 16:00", "组会")
    desk.event("Wed 10:00", "Wed 11:00", "高等数学")
    desk.task("写周报", due="Fri 18:00", priority=4)
    [call] = chat.say(words)["pending_calls"]
    assert call["name"] == name
    chat.say("确认")
    assert desk.api.data("POST", f"/proposals/{call['id']}/undo")["status"] == "undone"


@pytest.mark.parametrize(
    "words", ["要不要建个任务", "先别安排", "他昨天创建了任务", "如果明天有空就开会"]
)
def test_mentioning_a_write_proposes_nothing(chat, words):
    assert chat.say(words)["mode"] in ("chat", "clarify")
    assert count(Proposal) == 0


def test_a_reminder_by_chat_arrives_once_and_on_time(desk, chat):
    chat.say("半小时后提醒我拿快递", "确认")
    desk.wait_until("Mon 09:29")
    assert desk.notices() == []
    desk.wait_until("Mon 09:30")
    desk.wait_until("Mon 12:00")
    assert ["拿快递" in str(notice) for notice in desk.notices()] == [True]


@pytest.mark.parametrize(
    "said",
    [
        ["周五前交报告，大概两小时", "先别安排", "好的"],
        ["add a task to wash the car", "don't add it", "ok"],
        ["新建任务 洗车", "新建任务 理发", "算了", "好的"],
        ["新建任务 洗车", "讲个笑话", "好的"],
    ],
)
def test_good_manners_approve_nothing(desk, chat, said):
    chat.say(*said)
    assert tasks(desk) == []


def test_a_firm_yes_approves_a_card_from_earlier(desk, chat):
    chat.say("新建任务 洗车", "明天有什么安排", "确认")
    assert [task["title"] for task in tasks(desk)] == ["洗车"]


def test_a_reminder_joins_the_card_in_hand(chat):
    _name, args = chat.call("新建任务 交税", "明天下午三点提醒我")
    assert (args["title"], args["remind_at"]) == ("交税", at("Tue 15:00"))


def test_another_weekday_stays_in_the_same_week(chat):
    assert chat.call("下周一下午五点开评审会", "改成周二")[1]["start"] == at("Tue+ 17:00")
    assert chat.call("确认", "把评审会改到周一")[1]["start"] == at("Mon+ 17:00")
    assert chat.call("改成这周三")[1]["start"] == at("Wed 17:00")


def test_a_noted_list_is_one_card_of_undated_tasks(desk, chat):
    chat.call("帮我记一下：买牙膏、给妈妈打电话")
    chat.say("确认")
    made = {task["title"]: task["deadline_at"] for task in tasks(desk)}
    assert made == {"买牙膏": None, "给妈妈打电话": None}


def test_an_impossible_date_is_asked_about_and_a_cancelled_class_is_no_answer(owner):
    talk = Chat(owner)
    assert "13月45号" in talk.say("13月45号交作业")["reply"]
    assert not talk.say("物理实验这周不上了")["pending_calls"]


def test_a_yes_approves_the_newer_card_though_the_clock_stepped_back(desk, chat):
    desk.wait_until("Mon 09:05")
    chat.say("创建任务：写周报")
    desk.wait_until("Mon 09:00")
    chat.say("创建任务：买纸")
    assert desk.waiting() == 2
    chat.say("确认")
    assert [task["title"] for task in tasks(desk)] == ["买纸"]
