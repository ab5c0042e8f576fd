import pytest
from sqlalchemy import select

from app.accounts import projects
from app.assistant import orchestrator, topics
from app.assistant.models import Run
from app.conversations.models import Conversation, Message
from app.core.db import db
from app.proposals.models import Proposal
from jobs import leases
from tests.chatting import Chat
from tests.desk import at, count
from tests.fake_model import error
from tests.people import refusal
from tests.working import at_once, drain


@pytest.fixture
def chat(desk):
    return Chat(desk.person)


def test_the_reply_is_in_the_language_of_the_message(chat):
    assert "需要接入模型" in chat.say("讲个笑话")["reply"]
    assert "needs a model" in chat.say("tell me a joke")["reply"]


def test_a_first_message_sent_again_starts_no_second_conversation(desk):
    first, again = (Chat(desk.person, message_id="one").say("Add a task: tidy") for _ in range(2))
    assert again == first
    assert (count(Conversation), count(Run), count(Proposal)) == (1, 1, 1)


def test_a_run_keeps_its_context_and_each_agents_step_but_no_words(chat):
    answer = chat.say("你好", "创建任务：写周报")
    run = db.session.get_one(Run, answer["run_id"])
    agents = [step["agent"] for step in run.steps]
    assert agents == [
        "context_mirror",
        "topic_memory",
        "orchestrator",
        "executor",
        "reply_composer",
    ]
    assert all(step["input"] and step["output"] for step in run.steps)
    assert (len(run.context["thread"]), run.answered_by) == (2, "rules")
    assert "周报" not in f"{run.steps}{run.context}"


def test_the_topic_decides_the_mode(desk, chat):
    assert Chat(desk.person).say("按上面的继续")["mode"] == "clarify"
    said = [
        "我想做一个宿舍记账小程序",
        "按上面的继续",
        "下个月底",
        "记账、分摊、导出",
        "预算五百块",
    ]
    answers = [chat.say(words) for words in said[:4]]
    assert [answer["mode"] for answer in answers] == ["plan"] * 4
    assert len({answer["reply"] for answer in answers}) == 4
    assert chat.say(said[4])["mode"] == "draft_ready"
    assert count(Proposal) == 0

    conversation = db.session.get(Conversation, answers[0]["conversation_id"])
    assert "下个月底" in [
        note.text for note in topics.need_in(conversation).state.workspace.constraints
    ]
    name, args = chat.call("好的", "立项")
    assert (name, [item["title"] for item in args["items"]]) == (
        "create_plan",
        ["记账", "分摊", "导出"],
    )


def test_turns_of_one_conversation_run_in_order(desk, chat, each_database):
    for words in ("创建任务：写周报", "确认"):
        run_id = chat.send(words)
    drain()
    # The yes came before the card, so it finds the card but does not approve it.
    assert "写周报" in chat.result(run_id)["reply"]
    chat.say("确认")
    assert len(desk.api.data("GET", "/task/get")["items"]) == 1


def test_running_a_turn_again_says_nothing_twice(chat):
    run_id = chat.say("创建任务：写周报")["run_id"]
    before = count(Message)
    orchestrator.answer(run_id)
    assert count(Message) == before


def test_a_yes_survives_a_crash_after_the_gate(desk, chat, monkeypatch):
    chat.say("创建任务：写周报")
    with monkeypatch.context() as patch:
        patch.setattr(topics, "keep", lambda *_: 1 / 0)
        run_id = chat.send("确认")
        drain()
    desk.wait_until("Mon 09:01")
    assert "已新建" in chat.result(run_id)["reply"]
    assert len(desk.api.data("GET", "/task/get")["items"]) == 1


def test_a_turn_that_keeps_crashing_says_so(chat, monkeypatch):
    monkeypatch.setattr(leases, "MAX_ATTEMPTS", 1)
    monkeypatch.setattr(topics, "recall", lambda *_: 1 / 0)
    answer = chat.say("hello")
    assert (answer["status"], "went wrong" in answer["reply"]) == ("failed", True)


def test_bad_messages_are_refused_and_leave_nothing(desk):
    for message, status in (("  ", 400), ("字" * 20_001, 413), (7, 400)):
        assert desk.api.post("/agent/chat", json={"message": message}).status_code == status
    assert count(Conversation) == 0


def test_nobody_else_can_speak_in_a_conversation_or_read_its_run(chat, teammate):
    answer = chat.say("hello")
    body = {"message": "hi", "conversation_id": answer["conversation_id"]}
    assert refusal(teammate.api.post("/agent/chat", json=body)) == (403, "forbidden")
    assert refusal(teammate.api.get(f"/agent/runs/{answer['run_id']}")) == (403, "forbidden")


def test_a_projects_conversation_sees_only_the_project(desk):
    project = projects.create(desk.person.actor, "Lab")
    desk.task("看病预约", priority=4)
    chat = Chat(desk.person, project_id=project.id)
    asked = chat.say("删除任务看病预约")
    assert (asked["mode"], asked["pending_calls"], asked["choices"]) == ("clarify", [], [])

    chat.say("算了", "创建任务：订会议室", "确认")
    assert desk.api.data("GET", "/task/get")["items"][-1]["project_id"] == project.id

    assert chat.say("明天下午三点和导师开会")["pending_calls"] == []
    event = db.session.scalar(select(Proposal).where(Proposal.command == "create_event"))
    assert event.space_id == desk.person.id


def test_a_failing_model_falls_back_to_the_rules(desk, chat, model):
    model.connect(desk.person)
    model.will(error(401))
    answer = chat.say("创建任务：写周报")
    assert (answer["answered_by"], answer["fallback_used"]) == ("rules", True)
    assert answer["pending_calls"][0]["args"]["title"] == "写周报"


def test_a_model_answers_open_talk(desk, chat, model):
    model.connect(desk.person)
    model.will({"reply": "Why did the compiler blush?"})
    answer = chat.say("tell me a joke")
    assert (answer["reply"], answer["answered_by"]) == ("Why did the compiler blush?", "model")


class TestUnfinishedWork:
    @pytest.fixture
    def asked(self, desk, chat):
        for title, start, end in (
            ("高数", "Mon 08:00", "Mon 08:45"),
            ("英语", "Mon 08:55", "Mon 09:40"),
        ):
            desk.event(start, end, title, task_id=desk.task(title, due="Fri 18:00", priority=4))
        desk.wait_until("Mon 20:00")
        answer = chat.say("刚才那个没做完")
        assert (answer["mode"], answer["session_status"]) == ("clarify", "waiting_user_reply")

    def test_the_answer_reruns_the_graph_and_releases_the_conversation(self, desk, chat, asked):
        answer = chat.say("高数")
        assert (answer["session_status"], bool(answer["preview_id"])) == ("ready_preview", True)
        chat.say("确认")
        original, _other, make_up = desk.blocks()
        assert (original["start"], make_up["makeup_for_event_id"]) == (
            at("Mon 08:00"),
            original["id"],
        )
        assert chat.call("我周末不想学习")[0] == "remember_preference"

    def test_nothing_slips_past_the_question_until_it_is_dropped(self, chat, asked):
        assert chat.say("创建任务：写周报")["pending_calls"] == []
        assert chat.say("算了")["session_status"] == "ignored"
        assert chat.call("创建任务：写周报")[0] == "create_task"

    def test_of_two_replies_at_once_one_is_told_to_wait(self, desk, chat, asked, monkeypatch):
        monkeypatch.setattr("app.assistant.api.WAIT_SECONDS", 0)
        body = {"message": "高数", **chat.where}
        answers = at_once(2, lambda _: desk.api.post("/agent/chat", json=body))
        drain()
        assert sorted(answer.status_code for answer in answers) == [200, 202]
        assert count(Proposal) == 1


def test_a_short_answer_keeps_the_conversations_language(desk, chat):
    desk.person.set(locale="zh")
    assert chat.say("Add a task to pay rent", "ok")["reply"].startswith("Added")


def test_giving_up_ends_coaching(chat):
    assert chat.say("我想做一个播客", "算了")["mode"] == "chat"
    assert chat.say("好的")["mode"] == "clarify"


def test_a_projects_task_can_have_a_deadline(desk):
    chat = Chat(desk.person, project_id=projects.create(desk.person.actor, "Lab").id)
    assert chat.call("周五前交实验报告")[1]["deadline_at"] == at("Fri 23:59")
    assert desk.pages.get(f"/assistant/{chat.where['conversation_id']}").status_code == 200
