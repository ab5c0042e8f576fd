"""Answers that a model could give, and yeses that come at an odd moment."""

import pytest

from app.assistant import orchestrator
from app.assistant.models import Draft, RunStatus
from app.conversations.models import Message
from app.core.db import transaction
from app.core.errors import BadInput
from tests.assistant.test_model_turn import change, events, local, tasks
from tests.chatting import Chat
from tests.desk import at, count
from tests.fake_model import handle
from tests.working import drain

PACK = {"changes": [change("create_task", title="Pack")]}


@pytest.fixture
def chat(desk, model):
    model.connect(desk.person)
    return Chat(desk.person)


def page(desk, chat):
    return desk.pages.get(f"/assistant/{chat.where['conversation_id']}").text


def test_a_yes_sent_before_its_card_was_shown_approves_nothing(desk, chat, model):
    model.will(PACK)
    chat.send("I must pack")
    early = chat.send("ok")
    drain()
    assert tasks(desk) == {}
    assert chat.result(early)["reply"].startswith("Nothing has been written yet")
    chat.say("ok")
    assert list(tasks(desk)) == ["Pack"]


def test_a_firm_yes_to_a_models_question_does_not_approve_an_earlier_card(desk, chat, model):
    model.will(PACK, {"question": "确定要清空周五吗？", "choices": ["确定", "算了"]})
    model.will({"reply": "周五本来就没有安排。"})
    chat.say("我得收拾行李", "周五都不要了", "确定")
    assert tasks(desk) == {}


def test_a_line_shows_how_far_it_reaches(desk, chat, model):
    desk.event("Wed 10:00", "Wed 11:00", "Review", repeat="FREQ=WEEKLY")
    move = change("move_event", event_id="e1", start=local("Wed 15:00"), scope="all")
    avoid = {"weekdays": [6], "start": "06:10", "end": "12:00"}
    model.will({"changes": [move, change("remember_preference", text="Lie in", avoid=avoid)]})
    chat.say("reviews at three from now on, and I lie in on Sundays")
    assert [words for words in ("Applies to", "06:10") if words not in page(desk, chat)] == []


def test_a_line_that_counted_on_a_failed_one_holds_up_no_other(desk, chat, model):
    for title, hour in ("Essay", 14), ("Maths", 16):
        desk.task(title, due="Fri 18:00", priority=4)
        place = {"start": local(f"Tue {hour}:00")}
        model.will(
            lambda seen, t=title, p=place: {
                "changes": [change("place_task", task_id=handle(seen, t), **p)]
            }
        )
        chat.say(f"book {title}", "confirm")
    maths = desk.blocks()[1]
    pinned = {name: maths[name] for name in ("title", "start", "end")} | {"pinned": True}
    desk.api.data("PUT", f"/schedule/events/{maths['id']}", **pinned)
    moves = ("Essay", local("Tue 16:00")), ("Maths", local("Mon 07:00"))
    model.will(
        lambda seen: {
            "changes": [
                *(change("move_event", event_id=handle(seen, t, "e"), start=s) for t, s in moves),
                *PACK["changes"],
            ]
        }
    )
    answer = chat.say("shuffle them, and I must pack")
    assert [call["name"] for call in answer["pending_calls"]] == ["create_task"]
    assert events(desk)[0][:2] == ("Essay", at("Tue 14:00"))


@pytest.mark.parametrize("empty", [{"notes": {}}, {"notes": {"ready": True}, "card": ""}])
def test_empty_parts_start_no_coaching(chat, model, empty):
    model.will({"reply": "Hello."} | empty)
    answer = chat.say("hello")
    assert (answer["reply"], answer["mode"], len(model.requests)) == ("Hello.", "chat", 1)


def test_a_null_reminder_is_not_personal(desk, model):
    project = desk.api.data("POST", "/projects", name="Shop")["id"]
    model.connect(desk.person)
    model.will({"changes": [change("create_task", title="Stock", remind_at=None)]})
    assert Chat(desk.person, project_id=project).call("we need stock")[0] == "create_task"


def test_a_project_does_not_hear_what_a_private_conversation_is_called(desk, model):
    project = desk.api.data("POST", "/projects", name="Shop")["id"]
    model.connect(desk.person)
    chat, personal = Chat(desk.person, project_id=project), change("continue_in_private")
    model.will(*[{"changes": [personal]}, {"reply": "Hello."}] * 2)
    chat.say("am I free")
    listed = desk.api.data("GET", "/conversations")["items"]
    [own] = (one["id"] for one in listed if one["title"] == "Personal requests")
    desk.api.data("PUT", f"/conversations/{own}", title="Job hunt")
    assert "Job hunt" not in chat.say("and tomorrow")["reply"]


def test_a_question_cannot_claim_a_write(chat, model):
    model.will(PACK | {"question": "I have added it. Anything else?"}, PACK)
    assert "have added" not in chat.say("I must pack")["reply"]


@pytest.mark.parametrize(
    "odd",
    [
        change("create_event", title="A", start=" "),
        change("create_event", start="0001-01-01T00:00+14:00") | {"said": "tomorrow"},
        change("plan_week", days=None),
    ],
)
def test_odd_values_cost_no_turn(chat, model, odd):
    model.will({"changes": [odd, *PACK["changes"]]})
    answer = chat.say("pack tomorrow")
    assert (answer["status"], answer["fallback_used"]) == ("done", False)


def test_an_absurd_length_is_repaired(chat, model):
    model.will({"changes": [change("create_task", title="Pack", estimated_sections=10**400)]}, PACK)
    assert chat.call("I must pack")[1]["estimated_sections"] == 1


def test_lookups_past_the_limit_are_named(chat, model):
    days = [change("list_events", first_day=f"2026-03-0{day}") for day in range(2, 7)]
    model.will({"lookups": days})
    assert "2026-03-06" in chat.say("each day?")["reply"].partition("I left this out")[2]


def test_a_draft_is_not_offered_and_written_in_one_turn(chat, model):
    need = {"new_need": "Shop", "add": [{"aspect": "scope", "text": "Cart"}]}
    model.will({"notes": need}, {"changes": [change("kick_off"), change("write_draft")]})
    assert "I left this out: Writing a draft" in chat.say("a shop", "get going")["reply"]
    assert count(Draft) == 0


def test_a_run_that_another_worker_finished_does_not_fail_as_well(chat, model, monkeypatch):
    model.will({"reply": "Hello."})
    run_id = chat.send("hello")

    def overtaken(_person, run, *_rest):
        with transaction():
            run.status = RunStatus.DONE
        raise BadInput("Too late.")

    monkeypatch.setattr(orchestrator, "_run_turn", overtaken)
    orchestrator.answer(run_id)
    assert count(Message) == 1
