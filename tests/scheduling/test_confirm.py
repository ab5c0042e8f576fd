import re

import pytest

from tests.chatting import Chat
from tests.desk import at
from tests.people import refusal
from tests.working import at_once, drain

pytestmark = pytest.mark.usefixtures("each_database")


def edit(offer, start, end, **change):
    return [{"op": "add", "task_id": offer["task_id"], "start": at(start), "end": at(end)} | change]


def test_confirm_writes_the_chosen_candidate_once(desk):
    offer = desk.offer()
    second = offer["candidates"][1]["candidate_id"]

    receipt = desk.confirm(offer, candidate_id=second).json["data"]

    [block] = desk.blocks()
    assert receipt["event_ids"] == [block["id"]]
    assert (block["start"], block["end"]) == (at("Mon 14:00"), at("Mon 15:40"))
    assert (block["task_source_type"], block["active_preview_id"]) == (
        "task_pool",
        offer["preview_id"],
    )
    assert desk.triggers()[0]["session_status"] == "applied"
    assert desk.confirm(offer, candidate_id=second).json["data"] == receipt
    assert refusal(desk.confirm(offer, idempotency_key="new")) == (409, "already_decided")


def test_an_edit_is_what_gets_written(desk):
    offer = desk.offer()
    desk.confirm(offer, edited_changes=edit(offer, "Tue 16:20", "Tue 18:00"))
    assert [block["end"] for block in desk.blocks()] == [at("Tue 18:00")]


def test_bad_confirms_are_refused_and_leave_the_card_open(desk, teammate, outsider):
    other = desk.offer(title="Essay")
    offer = desk.offer()
    desk.event("Tue 08:00", "Tue 09:00")

    def edited(*times, **change):
        return desk.confirm(offer, edited_changes=edit(offer, *times, **change))

    refusals = [
        desk.confirm(offer, candidate_id="compress_with_next_dynamic_task"),
        edited("Tue 10:00", "Tue 11:00", task_id=other["task_id"]),
        edited("Tue 10:00", "Tue 11:00", op="remove"),
        edited("Tue 17:00", "Tue 18:01"),
        edited("Mon 07:00", "Mon 08:00"),
        edited("Tue 11:00", "Tue 10:00"),
        edited("Tue 08:59", "Tue 10:00"),
        desk.confirm(offer, conversation_id=other["conversation_id"]),
        desk.confirm(offer, api=teammate.api),
        desk.confirm(offer, api=outsider.api),
    ]

    assert list(map(refusal, refusals)) == [
        (400, "unknown_candidate"),
        (400, "other_task"),
        (400, "unsupported_change"),
        (400, "past_deadline"),
        (400, "in_the_past"),
        (400, "empty_block"),
        (409, "slot_taken"),
        (403, "wrong_conversation"),
        (403, "forbidden"),
        (403, "forbidden"),
    ]
    assert desk.blocks() == []
    assert desk.confirm(offer, conversation_id=offer["conversation_id"]).status_code == 200


def test_a_slot_taken_since_names_what_took_it(desk):
    offer = desk.offer()
    desk.event("Mon 11:00", "Mon 12:00", title="Dentist")
    answer = desk.confirm(offer)
    assert (answer.status_code, answer.json["data"]["error"]) == (409, "conflict")
    assert "Dentist" in answer.json["message"]
    assert desk.blocks() == []


def test_a_preview_lasts_an_hour(desk):
    offer = desk.offer()
    assert refusal(desk.confirm(offer, mock_now=at("Mon 10:00"))) == (410, "expired")
    assert desk.blocks() == []
    assert desk.confirm(offer, mock_now=at("Mon 09:59")).status_code == 200


@pytest.mark.parametrize("worker_noticed", [False, True])
def test_a_task_finished_meanwhile_makes_the_preview_stale(desk, worker_noticed):
    offer = desk.offer()
    desk.api.data("POST", f"/task/{offer['task_id']}/complete")
    if worker_noticed:
        drain()
    assert refusal(desk.confirm(offer)) == (409, "task_finished")
    assert (desk.preview()["status"], desk.blocks()) == ("stale", [])


def test_twenty_confirms_at_once_make_one_event(desk):
    offer = desk.offer()
    answers = at_once(20, lambda n: desk.confirm(offer, idempotency_key=f"k{n}").status_code)
    assert sorted(answers) == [200] + [409] * 19
    assert len(desk.blocks()) == 1


def test_two_previews_cannot_take_one_slot(desk):
    offers = [desk.offer(title=f"Task {n}") for n in range(4)]

    def take(n):
        changes = edit(offers[n], "Tue 14:00", "Tue 15:40")
        return desk.confirm(offers[n], edited_changes=changes).status_code

    assert sorted(at_once(4, take)) == [200, 409, 409, 409]


def test_undo_takes_the_block_back(desk):
    offer = desk.offer()
    desk.confirm(offer)
    assert desk.api.data("POST", f"/proposals/{offer['preview_id']}/undo")["status"] == "undone"
    assert desk.blocks() == []


def test_undo_spares_a_block_that_was_moved_since(desk):
    offer = desk.offer()
    [event_id] = desk.confirm(offer).json["data"]["event_ids"]
    times = {"start": at("Tue 08:00"), "end": at("Tue 09:00")}
    desk.api.data("PUT", f"/schedule/events/{event_id}", title="Lab report", **times)
    answer = desk.api.post(f"/proposals/{offer['preview_id']}/undo")
    assert refusal(answer) == (409, "changed_since")
    assert (desk.preview()["status"], len(desk.blocks())) == ("applied", 1)


@pytest.mark.parametrize(
    ("profile", "reason", "caution"),
    [
        ({"buffer_minutes": 30}, "buffer", "less than your buffer"),
        ({"daily_limit": 2}, "daily_limit", "over your daily limit"),
    ],
)
def test_a_limit_broken_since_binds_a_candidate_and_only_warns_of_an_edit(
    desk, profile, reason, caution
):
    desk.api.data("PUT", "/profile", **profile)
    offer = desk.offer()
    afternoon = offer["candidates"][1]
    assert afternoon["changes"][0]["end"] == at("Mon 15:40")
    desk.event("Mon 16:00", "Mon 16:45", task_id=desk.task("Essay", priority=4))

    assert refusal(desk.confirm(offer, candidate_id=afternoon["candidate_id"])) == (409, reason)
    card = desk.pages.get(f"/assistant/{offer['conversation_id']}").text
    assert re.search(f'value="{afternoon["candidate_id"]}"[^>]*disabled', card)

    times = {"start": at("Mon 14:15"), "end": at("Mon 15:55"), "monday": "2026-03-02"}
    path = f"/previews/{offer['preview_id']}/tune"
    assert caution in desk.pages.post(f"{path}/draft", data=times, htmx=True).text
    desk.pages.post(path, data=times)
    assert desk.blocks()[0]["start"] == at("Mon 14:15")


def test_words_that_move_a_suggestion_into_the_buffer_get_a_caution(desk):
    desk.api.data("PUT", "/profile", buffer_minutes=30)
    desk.event("Mon 15:00", "Mon 16:00")
    chat = Chat(desk.person, conversation_id=desk.offer()["conversation_id"])
    assert "缓冲时间" in chat.say("改成下午四点")["reply"]
    chat.say("确认")
    assert desk.blocks()[0]["start"] == at("Mon 16:00")
