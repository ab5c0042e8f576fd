import pytest
from sqlalchemy import select

from app.accounts import projects
from app.assistant.models import Run
from app.assistant.reading import model_reader
from app.core.db import db
from app.core.models import AuditEntry
from app.proposals.models import Proposal
from app.query.models import QueryTask, ResultSnapshot, ToolCall
from tests.chatting import Chat
from tests.desk import at, count
from tests.fake_model import calling, error
from tests.people import refusal


@pytest.fixture
def chat(desk):
    desk.event("Tue 10:00", "Tue 11:00", "组会")
    desk.event("Tue 14:00", "Tue 15:00", "面试")
    desk.event("Wed 14:00", "Wed 18:00", "实验")
    return Chat(desk.person)


def snapshot(person, answer, **binding):
    binding = {"conversation_id": answer["conversation_id"]} | binding
    return person.api.get(f"/snapshots/{answer['result_refs'][0]}", query_string=binding)


def test_a_question_gets_a_true_answer_and_writes_nothing(desk, chat):
    desk.task("交报告", due="Thu 18:00", priority=4)
    desk.task("下周的事", due="Tue+ 18:00", priority=4)
    answer = chat.say("这周有什么要交")
    assert (answer["mode"], answer["intent"]) == ("chat", "list_tasks")
    assert "1. 交报告" in answer["reply"].replace("「", "")
    assert "下周的事" not in answer["reply"]
    assert count(Proposal) == 0


def test_a_follow_up_keeps_the_conditions_across_other_talk(chat):
    chat.say("明天下午有空吗", "讲个笑话")
    assert "实验" in chat.say("那后天呢")["reply"]
    task = db.session.scalars(select(QueryTask)).one()
    assert (task.tool, task.version) == ("find_free_time", 2)
    assert (task.conditions["first_day"], task.conditions["to_time"]) == ("2026-03-04", "18:00")


def test_a_conversation_has_one_active_task(chat):
    chat.say("明天有什么安排", "我有哪些任务")
    tasks = db.session.scalars(select(QueryTask).order_by(QueryTask.id)).all()
    assert [(task.tool, bool(task.active_in)) for task in tasks] == [
        ("list_events", False),
        ("list_tasks", True),
    ]


def test_an_unread_day_is_asked_about(chat):
    assert chat.say("过几天有什么安排")["mode"] == "clarify"
    assert "实验" in chat.say("周三")["reply"]


def test_the_second_becomes_an_ordinary_proposal(chat):
    name, args = chat.call("明天有什么安排", "第二个改到四点")
    assert (name, args["start"], args["end"]) == ("move_event", at("Tue 16:00"), at("Tue 17:00"))
    assert chat.call("删掉第一个")[0] == "delete_event"
    assert chat.say("第五个改到四点")["mode"] == "clarify"


def test_a_line_means_what_was_shown_in_it_though_the_list_has_changed(desk, chat):
    second = snapshot(desk.person, chat.say("明天有什么安排")).json["data"]["result_json"]["items"][
        1
    ]
    desk.event("Tue 08:00", "Tue 09:00", "早课")
    assert chat.call("第二个改到四点")[1]["event_id"] == second["id"]


def test_the_order_outlasts_a_deletion(chat):
    assert "面试" in chat.say("明天有什么安排", "删掉第一个", "确认", "删掉第二个")["reply"]


def test_another_line_corrects_the_pick(desk, chat):
    first = chat.call("明天有什么安排", "删掉第二个")
    name, args = chat.call("第一个")
    assert (name, args != first[1], desk.waiting()) == ("delete_event", True, 1)


def test_an_expired_answer_is_queried_anew_and_later_swept(desk, chat):
    first = chat.say("明天有什么安排")
    desk.wait_until("Mon 09:30")
    assert refusal(snapshot(desk.person, first)) == (410, "expired")
    picked = chat.say("第二个改到四点")
    assert (picked["pending_calls"], len(picked["result_refs"])) == ([], 1)
    assert picked["result_refs"] != first["result_refs"]
    assert "面试" in chat.say("第二个改到四点")["reply"]
    desk.wait_until("Mon 10:30")
    assert count(ResultSnapshot) == 0


def test_a_snapshot_is_bound_to_its_reader_conversation_and_subject(desk, chat, teammate, outsider):
    answer = chat.say("明天有什么安排")
    stored = snapshot(desk.person, answer).json["data"]
    assert [item["title"] for item in stored["result_json"]["items"]] == ["组会", "面试"]
    assert stored["source_tool_call_id"] == db.session.scalars(select(ToolCall.id)).one()

    elsewhere = Chat(desk.person).say("你好")["conversation_id"]
    missing = snapshot(desk.person, answer | {"result_refs": ["res_none"]})
    foreign = [
        snapshot(teammate, answer),
        snapshot(outsider, answer),
        snapshot(desk.person, answer, conversation_id=elsewhere),
        snapshot(desk.person, answer, subject="someone"),
    ]
    assert refusal(missing) == (403, "forbidden")
    assert [response.json for response in foreign] == [missing.json] * 4


def test_a_run_records_its_catalog(desk, chat):
    run = db.session.get_one(Run, chat.say("明天有什么安排")["run_id"])
    catalog = desk.api.data("GET", "/tools")
    assert (run.catalog_version, run.catalog_digest) == (catalog["version"], catalog["digest"])
    assert {tool["riskLevel"] for tool in catalog["items"]} == {"READ_ONLY"}


def test_a_project_is_offered_nothing_personal(desk, chat):
    project = projects.create(desk.person.actor, "Lab")
    names = [
        tool["name"] for tool in desk.api.data("GET", "/tools", project_id=project.id)["items"]
    ]
    assert names == ["list_plans", "list_tasks", "search_knowledge", "search_messages"]
    assert "组会" not in Chat(desk.person, project_id=project.id).say("明天有什么安排")["reply"]


@pytest.mark.parametrize("field", ["task_state", "riskLevel", "subject", "workspace_id"])
def test_a_client_cannot_submit_state(desk, field):
    answer = desk.api.post("/agent/chat", json={"message": "hi", field: "x"})
    assert (answer.status_code, list(answer.json["data"]["fields"])) == (400, [field])


def calls(name, **arguments):
    return calling((name, arguments))


class TestWithAModel:
    @pytest.fixture(autouse=True)
    def connected(self, desk, model):
        model.connect(desk.person)

    def test_it_chooses_the_lookup_and_the_list_is_ours(self, chat, model):
        model.will(calls("list_events", first_day="明天"), {"reply": "明天有两场。"})
        answer = chat.say("明天有什么安排")
        assert answer["reply"].startswith("明天有两场。")
        assert "面试" in answer["reply"]
        assert "create_task" not in str(model.requests[0].json["tools"])

    def test_a_write_tool_is_refused_audited_and_not_named(self, chat, model):
        model.will(calls("delete_task", task_id="x"), {})
        answer = chat.say("明天有什么安排")
        assert "delete" not in answer["reply"]
        assert "tool.refused" in db.session.scalars(select(AuditEntry.action)).all()
        assert count(Proposal) == 0

    def test_bad_arguments_get_one_repair(self, chat, model):
        bad, good = (
            calls("list_events", first_day="?"),
            calls("list_events", first_day="2026-03-04"),
        )
        model.will(bad, good, {"reply": "有一场。"})
        assert "实验" in chat.say("后天有什么安排")["reply"]

    @pytest.mark.parametrize(
        ("last", "question"), [({}, "你指的是哪一天？"), ({"question": "哪天？"}, "哪天？")]
    )
    def test_then_the_person_is_asked_once(self, chat, model, last, question):
        model.will(*[calls("list_events", first_day="?")] * 2, calls("list_events"), last)
        answer = chat.say("过几天有什么安排")
        assert (answer["mode"], answer["reply"]) == ("clarify", question)
        assert count(QueryTask) == 0

    def test_calls_are_bounded(self, chat, model):
        model.will(calling(*[("list_plans", {})] * 10), {})
        assert chat.say("我有哪些计划")["reply"].count("没有计划") == 1
        assert count(ToolCall) == model_reader.MOST_CALLS

    def test_the_built_in_reader_looks_when_it_fails(self, chat, model):
        model.will(error(401))
        assert "组会" in chat.say("明天有什么安排")["reply"]
