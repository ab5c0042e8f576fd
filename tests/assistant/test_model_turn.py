"""A turn with a model connected: what it is shown, and what its answer may cause."""

import json
import re

import pytest

from app.proposals.models import Proposal
from app.tasks import records
from app.tasks.fields import TaskFields
from tests.chatting import Chat
from tests.desk import at, count
from tests.fake_model import calling, handle, streamed


@pytest.fixture
def chat(desk, model):
    model.connect(desk.person)
    return Chat(desk.person)


def local(text):
    return at(text)[:16]


def change(name, **args):
    return {"name": name, "args": args}


def tasks(desk):
    return {task["title"]: task for task in desk.api.data("GET", "/task/get")["items"]}


def events(desk):
    window = {"from": at("Mon 00:00"), "to": at("Tue+ 00:00")}
    found = desk.api.data("GET", "/schedule/events", **window)["items"]
    return [(event["title"], event["start"], event["end"]) for event in found]


def decide(desk, call, **body):
    return desk.api.post(f"/proposals/{call['id']}/decide", json={"type": "approve"} | body)


@pytest.fixture
def three_lines(desk, chat, model):
    desk.task("Sketches", priority=4)
    desk.event("Wed 10:00", "Wed 11:30", "Review")
    model.will(
        lambda seen: {
            "changes": [
                change("complete_task", task_id=handle(seen, "Sketches")),
                change("move_event", event_id=handle(seen, "Review"), start=local("Fri 10:00")),
                change("create_task", title="Chase dates", remind_at=local("Tue 14:00")),
            ]
        }
    )
    [call] = chat.say("sketches done, review to Friday at ten, and remind me")["pending_calls"]
    return call


def test_several_changes_are_one_card_with_one_yes_and_one_undo(desk, chat, model, three_lines):
    before = tasks(desk), events(desk)
    assert three_lines["name"] == "change_set"
    names = [line["name"] for line in three_lines["args"]["changes"]]
    assert names == ["complete_task", "move_event", "create_task"]
    assert list(before[0]) == ["Sketches"]

    chat.say("confirm")
    assert tasks(desk)["Sketches"]["completed_at"]
    assert tasks(desk)["Chase dates"]["remind_at"] == at("Tue 14:00")
    assert events(desk) == [("Review", at("Fri 10:00"), at("Fri 11:30"))]
    assert len(model.requests) == 1

    desk.api.data("POST", f"/proposals/{three_lines['id']}/undo")
    assert (tasks(desk), events(desk)) == before


def test_an_unticked_line_is_not_applied(desk, chat, three_lines):
    form = {"shows_ticks": "true", "line-0": "on", "line-2": "on"}
    desk.pages.post(f"/proposals/{three_lines['id']}/lines", data=form)
    chat.say("confirm")
    assert events(desk) == [("Review", at("Wed 10:00"), at("Wed 11:30"))]
    assert set(tasks(desk)) == {"Sketches", "Chase dates"}


def test_an_unticked_line_stays_off_when_another_card_takes_the_rest(desk, chat, model):
    desk.task("Essay", due="Fri 18:00", priority=4)

    def placing(seen):
        return change("place_task", task_id=handle(seen, "Essay"))

    model.will(lambda seen: {"changes": [placing(seen), change("create_task", title="Pack")]})
    [call] = chat.say("find time for the essay, and I must pack")["pending_calls"]
    desk.pages.post(f"/proposals/{call['id']}/lines", data={"shows_ticks": "true", "line-0": "on"})
    model.will(lambda seen: {"changes": [placing(seen)]})
    Chat(desk.person).say("find time for the essay")
    assert decide(desk, call).status_code == 409
    assert list(tasks(desk)) == ["Essay"]


def test_editing_a_line_approves_nothing(desk, chat, three_lines):
    url = f"/proposals/{three_lines['id']}/lines/1"
    assert 'value="Review"' in desk.pages.get(url).text
    form = {"title": "Design review", "start": local("Thu 09:00"), "end": local("Thu 09:30")}
    assert desk.pages.post(url, data=form).status_code < 400
    assert events(desk)[0][0] == "Review"
    page = desk.pages.get(f"/assistant/{chat.where['conversation_id']}").text
    assert page.count('type="checkbox" name="line-') == 3
    chat.say("confirm")
    assert events(desk) == [("Design review", at("Thu 09:00"), at("Thu 09:30"))]


def test_a_line_whose_target_is_gone_holds_up_no_other(desk, chat, three_lines):
    desk.api.data("DELETE", f"/task/{tasks(desk)['Sketches']['id']}")
    assert "no longer there" in chat.say("confirm")["reply"]
    assert list(tasks(desk)) == ["Chase dates"]


def test_an_edit_cannot_bring_in_another_target(desk, three_lines):
    other = desk.task("Other", priority=4)
    edit = {"changes": [change("complete_task", task_id=other)]}
    assert decide(desk, three_lines, type="edit", args=edit).status_code == 400
    assert not tasks(desk)["Other"]["completed_at"]


def test_a_follow_up_replaces_the_waiting_card(desk, chat, model, three_lines):
    model.will({"card": "replace", "changes": [change("create_task", title="Chase dates")]})
    [call] = chat.say("only the last one")["pending_calls"]
    assert '- move_event {"start":"2026-03-06T10:00"' in model.requests[-1].text
    assert call["name"] == "create_task"
    assert decide(desk, three_lines).status_code == 409


def test_undo_is_an_offer_to_take_the_last_card_back(desk, chat, model, three_lines):
    before = tasks(desk), events(desk)
    model.will({"changes": [change("undo_card")]})
    assert chat.call("confirm", "take that back")[0] == "undo_card"
    assert (tasks(desk), events(desk)) != before
    chat.say("yes")
    assert (tasks(desk), events(desk)) == before


def test_two_blocks_can_trade_places_on_one_card(desk, chat, model):
    for title, hour in ("Essay", 14), ("Maths", 16):
        task = desk.task(title, due="Fri 18:00", priority=4)
        times = {"start": local(f"Tue {hour}:00"), "end": local(f"Tue {hour + 1}:00")}
        model.will(
            lambda seen, t=title, at=times: {
                "changes": [change("place_task", task_id=handle(seen, t), **at)]
            }
        )
        chat.say(f"book {task[-4:]}", "confirm")
    model.will(
        lambda seen: {
            "changes": [
                change("move_event", event_id=handle(seen, "Essay", "e"), start=local("Tue 16:00")),
                change("move_event", event_id=handle(seen, "Maths", "e"), start=local("Tue 14:00")),
            ]
        }
    )
    chat.say("trade them", "confirm")
    assert [title for title, *_times in events(desk)] == ["Maths", "Essay"]
    why = desk.api.data("GET", f"/schedule/events/{desk.blocks()[0]['id']}/why")
    assert [(step["by"], step["moved"]) for step in why["steps"]] == [
        ("chat", False),
        ("chat", True),
    ]


def test_tasks_placed_on_one_card_get_different_free_times(desk, chat, model):
    for title in "Essay", "Maths":
        desk.task(title, due="Fri 18:00", priority=4)
    model.will(
        lambda seen: {
            "changes": [
                change("place_task", task_id=handle(seen, title), start="2026-03-04")
                for title in ("Essay", "Maths")
            ]
        }
    )
    chat.say("both on Wednesday", "confirm")
    (_, start, first_end), (_, second_start, end) = events(desk)
    assert at("Wed 00:00") < start < first_end <= second_start < end < at("Thu 00:00")


def test_a_line_that_fails_is_named_and_the_others_go_ahead(desk, chat, model):
    lines = [change("create_task", title="Pack"), change("create_event", title="Dentist")]
    model.will({"changes": lines, "left_out": ["order a taxi"]})
    answer = chat.say("pack, the dentist, and order a taxi")
    assert [call["args"]["title"] for call in answer["pending_calls"]] == ["Pack"]
    assert re.search("Dentist.*When should it be", answer["reply"], re.S)
    assert "order a taxi" in answer["reply"]

    model.will({"changes": [change("create_event", title="Dentist", start=local("Thu 15:00"))]})
    assert chat.call("Thursday at three")[0] == "create_event"
    assert 'You asked for start of: create_event {"title":"Dentist"}' in model.requests[-1].text


def test_more_than_a_hundred_changes_are_refused(chat, model):
    model.will({"changes": [change("create_task", title=f"Step {n}") for n in range(101)]})
    assert "at most 100" in chat.say("add them all")["reply"]
    assert count(Proposal) == 0


@pytest.mark.parametrize(
    "bad",
    [
        {"changes": [change("delete_task", task_id="t99")]},
        {"changes": [change("delete_event", event_id="t1")]},
        {"changes": [change("drop_everything")]},
        {"changes": [change("change_set", changes=[])]},
        {"changes": [change("create_task", title="A", colour="red")]},
        {"changes": [change("create_task", title="A", deadline_at="soon")]},
        {"changes": [change("create_task", title={"a": ["b"]})]},
        {"changes": [change("create_plan", plan_title="A", items="b")]},
        {"lookups": [change("read_mail")]},
        {"notes": {"remove": ["n7"]}},
        {"reply": "I have added that for you."},
        {"reply": "好的，已为你创建任务。"},
        {"reply": "nul \0"},
        {},
    ],
)
def test_a_bad_answer_is_repaired_once_and_then_the_built_in_reader_answers(desk, chat, model, bad):
    desk.task("Essay", priority=4)
    model.will(bad, bad)
    answer = chat.say("hello")
    assert (answer["status"], answer["fallback_used"], answer["answered_by"]) == (
        "done",
        True,
        "rules",
    )
    assert (len(model.requests), count(Proposal)) == (2, 0)


def test_a_real_id_is_no_handle(desk, chat, model):
    bad = {"changes": [change("delete_task", task_id=desk.task("Essay", priority=4))]}
    model.will(bad, bad)
    assert chat.say("hello")["pending_calls"] == []


@pytest.mark.parametrize("heard", [{"card": "confirm"}, {"reply": "Done, it is booked."}])
def test_a_model_that_hears_a_yes_can_only_point_at_the_card(desk, chat, model, three_lines, heard):
    before = tasks(desk)
    model.will(heard)
    answer = chat.say("That suits me, go on and book it")
    assert answer["reply"].startswith("Nothing has been written yet")
    assert (answer["pending_calls"], tasks(desk)) == ([three_lines], before)
    chat.say(answer["choices"][0]["message"])
    assert "Chase dates" in tasks(desk)


def test_talk_beside_a_waiting_card_says_that_it_still_waits(chat, model, three_lines):
    model.will({"reply": "Friday is the sixth."})
    assert re.match("Friday is the sixth.*still waits", chat.say("what date is it")["reply"], re.S)


def test_a_models_words_are_not_shown_beside_its_changes(chat, model):
    model.will({"changes": [change("create_task", title="Pack")], "reply": "All sorted!"})
    assert "sorted" not in chat.say("I must pack")["reply"]


def test_a_date_that_the_parser_reads_otherwise_is_shown_both_ways(desk, chat, model):
    wrong = change("create_event", title="Dentist", start=local("Thu 15:00"))
    model.will({"changes": [wrong | {"said": "tomorrow at 3pm"}]})
    answer = chat.say("dentist tomorrow at 3pm")
    [first], [choice] = answer["pending_calls"], answer["choices"]
    assert chat.call(choice["message"])[1]["start"] == at("Tue 15:00")
    assert (decide(desk, first).status_code, len(model.requests)) == (409, 1)


def test_every_lookup_is_answered(desk, chat, model):
    desk.task("Essay", priority=4)
    desk.event("Fri 10:00", "Fri 11:00", "Review")
    friday = change("list_events", first_day="2026-03-06")
    model.will({"lookups": [change("list_tasks", last_day="2026-03-08"), friday]})
    answer = chat.say("what is due, and what about Friday")
    assert re.search("Essay.*Review", answer["reply"], re.S)
    assert (answer["mode"], len(answer["result_refs"]), len(model.requests)) == ("chat", 2, 1)


def test_what_a_lookup_finds_gets_a_handle(desk, chat, model):
    far = {"start": "2026-12-01T10:00", "end": "2026-12-01T11:00"}
    desk.api.data("POST", "/schedule/events", title="Defence", **far)
    model.will(
        calling(("list_events", {"words": "Defence"})),
        lambda seen: {
            "changes": [change("delete_event", event_id=re.search(r"(e\d+) Defence", seen.text)[1])]
        },
    )
    assert chat.call("it is off")[0] == "delete_event"
    assert "Defence" not in model.requests[0].text


def test_a_week_plan_keeps_to_the_wishes_with_one_call(desk, chat, model):
    desk.task("Essay", due="Tue 18:00", priority=4)
    desk.task("Lab report", due=None, priority=4)
    free = {"start": local("Tue 00:00"), "end": local("Tue 12:00")}
    model.will(
        lambda seen: {
            "changes": [
                change("plan_week", keep_free=[free], first_ids=[handle(seen, "Lab report")])
            ]
        }
    )
    assert "Lab report" in chat.say("plan my week")["reply"]
    chat.say("confirm")
    blocks = events(desk)
    assert [title for title, *_times in blocks] == ["Lab report", "Essay"]
    assert all(end <= at("Tue 00:00") or start >= at("Tue 12:00") for _, start, end in blocks)
    assert len(model.requests) == 1


def test_long_work_that_goes_first_leaves_room_for_what_is_due_sooner(desk, chat, model):
    desk.task("Review", due="Tue 12:00", priority=4, sections=3)
    long_work = {"total_sections": 40, "estimated_sections": 2, "deadline_at": at("Tue+ 18:00")}
    desk.api.data("POST", "/task/create", title="Thesis", priority=4, **long_work)
    model.will(lambda seen: {"changes": [change("plan_week", first_ids=[handle(seen, "Thesis")])]})
    chat.say("plan my week, thesis first", "confirm")
    titles = [title for title, *_times in events(desk)]
    assert (titles[0], "Review" in titles) == ("Thesis", True)

    model.will({"reply": "Yes."})
    chat.say("is it")
    assert "Last spoken of" not in model.requests[-1].text


def test_a_candidate_named_in_words_is_the_one_that_a_yes_books(desk, model):
    preview = desk.offer()
    model.connect(desk.person)
    second = preview["candidates"][1]["changes"][0]
    model.will({"changes": [change("choose_time", start=second["start"][:16])]})
    Chat(desk.person, conversation_id=preview["conversation_id"]).say("the later one", "confirm")
    assert [block["start"] for block in desk.blocks()] == [second["start"]]


def test_the_prompt_is_bounded_and_the_same_for_the_same_state(desk, chat, model):
    for number in range(150):
        title = f"Read chapter {number} and take notes"
        fields = {"deadline_at": at("Fri 18:00"), "priority": 4, "estimated_sections": 2}
        records.add(desk.person.actor, TaskFields(title=title, **fields))
    desk.task("Renew the passport", due=None, priority=4)
    for number in range(30):
        day = ("Tue", "Wed", "Thu")[number % 3]
        desk.event(
            f"{day} {8 + number // 3:02}:00", f"{day} {8 + number // 3:02}:30", f"Call {number}"
        )
    model.will({"reply": "Soon."}, {"reply": "Soon."})
    for _again in range(2):
        asking = Chat(desk.person)
        asking.say("when should I renew my passport")
        desk.api.data("DELETE", f"/conversations/{asking.where['conversation_id']}")
    first, second = (request.json for request in model.requests)
    assert first == second
    assert len(json.dumps([first["messages"], first["tools"]], ensure_ascii=False)) <= 12_000
    assert handle(model.requests[0], "Renew the passport")
    assert "111 more are left out" in model.requests[0].text


def test_a_small_context_gets_a_smaller_prompt(desk, model):
    for number in range(40):
        desk.task(f"Read chapter {number} and take notes", priority=4)
    model.connect(desk.person, context_tokens=4096)
    model.will({"reply": "Hello."})
    assert Chat(desk.person).say("hello")["reply"] == "Hello."
    assert len(model.requests[0].text) <= 3 * 3072
    assert "Read chapter" in model.requests[0].text
    assert "more are left out" in model.requests[0].text


def test_a_projects_scene_holds_nothing_personal(desk, model):
    desk.task("Divorce papers", priority=4)
    desk.event("Tue 10:00", "Tue 11:00", "Therapy")
    project = desk.api.data("POST", "/projects", name="Shop")["id"]
    model.connect(desk.person)
    model.will(
        calling(("list_events", {})),
        {"changes": [change("create_event", title="Gym", start=local("Tue 10:00"))]},
        {"changes": [change("create_event", title="Gym", start=local("Tue 10:00"))]},
    )
    answer = Chat(desk.person, project_id=project).say("gym tomorrow at ten")
    assert ("personal" in answer["reply"], answer["pending_calls"]) == (True, [])
    assert not re.search("Divorce|Therapy", model.requests[1].text + answer["reply"])
    assert "Therapy" in model.requests[2].text


def test_a_reply_is_streamed_without_its_json(chat, model, monkeypatch):
    sent = []
    monkeypatch.setattr("app.assistant.turns.publish_reply", lambda _run, text: sent.append(text))
    model.will(streamed('{"reply": "Good', ' morning"', "}"))
    assert chat.say("morning!")["reply"] == "Good morning"
    assert sent[:2] == ["Good", "Good morning"]


def test_a_plain_no_makes_no_call(desk, chat, model, three_lines):
    assert chat.say("算了")["pending_calls"] == []
    assert (desk.waiting(), len(model.requests)) == (0, 1)


def test_the_prompt_has_the_date_and_language_and_keeps_words_inside_their_quotes(chat, model):
    model.will({"reply": "星期一。"})
    chat.say('今天是星期几 "b"\n<c>')
    parts = "Monday 2026-03-02", "Simplified Chinese", r'"今天是星期几 \"b\"\n\u003cc>"'
    assert [part for part in parts if part not in model.requests[0].text] == []
