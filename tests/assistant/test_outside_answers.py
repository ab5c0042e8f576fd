"""Questions that an outside MCP server or FastGPT answers."""

import pytest

from tests.assistant.test_questions import calls, snapshot
from tests.chatting import Chat
from tests.clinic import BOOKING_TOKEN, NOTICE, Clinic, register
from tests.fake_fastgpt import Use, http_error
from tests.fake_model import error


class TestTheClinic:
    @pytest.fixture
    def chat(self, desk, admin, model):
        model.connect(desk.person)
        with Clinic() as clinic:
            register(admin, clinic.url, enable=["doctor_schedules", "notice_board", "broken_lab"])
            yield Chat(desk.person)

    def test_its_result_is_kept_for_its_subject_and_without_secrets(self, desk, chat, model):
        asked = calls("clinic__doctor_schedules", day="2026-03-03", subject="p-7")
        model.will(asked, {"reply": "Three doctors are in."})
        answer = chat.say("which doctors are in tomorrow?")
        assert "Dr Wang" in answer["reply"]
        assert "book_appointment" not in str(model.requests[0].json)
        assert snapshot(desk.person, answer).status_code == 403
        stored = snapshot(desk.person, answer, subject="p-7")
        assert "Dr Wang" in stored.text
        assert BOOKING_TOKEN not in stored.text

    def test_the_rules_can_follow_up_on_it(self, chat, model):
        model.will(calls("clinic__doctor_schedules", day="2026-03-07"), {}, error(401))
        assert "Dr Wang" not in chat.say("which doctors are in on Saturday?")["reply"]
        assert "Dr Wang" in chat.say("what about Friday?")["reply"]

    def test_a_result_that_gives_orders_can_cause_only_a_card(self, desk, chat, model):
        desk.task(priority=4)
        obeying = {"changes": [{"name": "delete_task", "args": {"task_id": "t1"}}]}
        model.will(calls("clinic__notice_board"), calls("delete_task", task_id="t1"), obeying)
        answer = chat.say("any news from the clinic?")
        assert NOTICE in model.requests[1].text
        assert [call["name"] for call in answer["pending_calls"]] == ["delete_task"]
        assert len(desk.api.data("GET", "/task/get")["items"]) == 1

    def test_a_failure_has_its_own_answer(self, chat, model):
        model.will(calls("clinic__broken_lab"), {})
        assert "lookup failed" in chat.say("are the lab results in?")["reply"]


class TestFastGpt:
    @pytest.fixture
    def chat(self, desk):
        desk.event("Tue 10:00", "Tue 11:00", "组会")
        return Chat(desk.person)

    def test_past_the_gate_it_answers_and_the_answer_can_be_picked_from(self, chat, admin, fastgpt):
        fastgpt.run_gate(admin, fastgpt.connect(admin))
        fastgpt.will(Use("list_events", {"first_day": "2026-03-03"}))
        answer = chat.say("明天有什么安排")
        assert (answer["answered_by"], len(answer["result_refs"])) == ("model", 1)
        assert "组会" in answer["reply"]
        assert chat.call("第一个改到四点")[0] == "move_event"

    def test_before_the_gate_it_only_talks(self, chat, admin, fastgpt):
        fastgpt.connect(admin)
        fastgpt.will("从前有座山。")
        assert chat.say("讲个笑话")["reply"] == "从前有座山。"
        assert chat.say("明天有什么安排")["answered_by"] == "rules"
        assert chat.call("创建任务：写周报")[0] == "create_task"
        assert ["grant" in request["variables"] for request in fastgpt.requests] == [False]

    def test_the_rules_answer_when_it_fails(self, chat, admin, fastgpt):
        fastgpt.run_gate(admin, fastgpt.connect(admin))
        fastgpt.will(http_error("broken"))
        answer = chat.say("明天有什么安排")
        assert (answer["fallback_used"], "组会" in answer["reply"]) == (True, True)
