from app.accounts import projects
from app.conversations import log
from tests.chatting import Chat
from tests.supervisor.reviewing import chat, review


def test_a_noted_list_is_one_card_of_undated_tasks(owner):
    name, args = Chat(owner).call("帮我记一下：买牙膏、给妈妈打电话")
    items = [(item["title"], item.get("deadline_at")) for item in args["items"]]
    assert (name, items) == ("create_plan", [("买牙膏", None), ("给妈妈打电话", None)])


def test_an_impossible_date_is_asked_about_and_a_cancelled_class_is_no_answer(owner):
    talk = Chat(owner)
    assert "13月45号" in talk.say("13月45号交作业")["reply"]
    assert not talk.say("物理实验这周不上了")["pending_calls"]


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
