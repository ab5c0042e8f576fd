import pytest

from app.scheduling import why
from tests.desk import at
from tests.people import refusal
from tests.scheduling.repairing import moves, place, starts
from tests.working import drain


@pytest.fixture
def report(desk):
    """A report that is due on Wednesday, with a block on Tuesday afternoon."""
    task_id = desk.task(priority=3, due="Wed 18:00")
    return place(desk.person, task_id, "Tue 14:00", "Tue 15:40")


def test_only_the_block_that_is_hit_moves_to_the_nearest_time(desk, report, each_database):
    place(desk.person, desk.task("Essay", priority=3, due="Wed 18:00"), "Tue 16:15", "Tue 17:55")
    desk.event("Tue 14:00", "Tue 15:00", "Dentist")
    drain()
    card = desk.preview()
    assert moves(card) == [(report, at("Tue 10:15"))]
    assert (len(desk.notices()), desk.waiting()) == (1, 1)
    assert "Dentist" in desk.pages.get(f"/assistant/{card['conversation_id']}").text

    assert desk.confirm(card).json["data"]["event_ids"] == [report]
    drain()
    assert (starts(desk), desk.waiting()) == ([at("Tue 10:15"), at("Tue 16:15")], 0)
    assert desk.triggers()[-1]["session_status"] == "applied"
    assert "“Dentist” took its time" in why.of(desk.person.actor, report).steps[-1].explanation


def test_the_card_closes_when_the_clash_goes(desk, report):
    event_id = desk.event("Tue 14:00", "Tue 15:00")
    drain()
    desk.api.data("DELETE", f"/schedule/events/{event_id}")
    drain()
    assert (desk.preview()["status"], desk.waiting(), len(desk.triggers())) == ("stale", 0, 1)


def test_a_no_holds_until_the_facts_change(desk, report):
    desk.event("Tue 14:00", "Tue 15:00")
    drain()
    desk.decide(desk.preview(), "reject")
    desk.event("Fri 14:00", "Fri 15:00")
    desk.wait_until("Mon 20:00")
    assert len(desk.triggers()) == 1
    desk.event("Tue 15:00", "Tue 16:00")
    drain()
    assert (len(desk.triggers()), desk.waiting()) == (2, 1)


def test_with_no_free_slot_the_fewest_other_blocks_move(desk):
    report = place(desk.person, desk.task(priority=3, due="Mon 18:00"), "Mon 14:00", "Mon 15:40")
    essay = place(desk.person, desk.task("Essay", "Wed 18:00", 3), "Mon 16:15", "Mon 17:55")
    place(desk.person, desk.task("Slides", "Wed 18:00", 3), "Mon 19:00", "Mon 20:40")
    desk.event("Mon 09:00", "Mon 16:00")
    drain()
    moved = dict(moves(desk.preview()))
    assert (moved.keys(), moved[report]) == ({report, essay}, at("Mon 16:15"))
    assert desk.confirm(desk.preview()).status_code == 200


def test_no_room_is_said_once_and_a_card_follows_when_room_opens(desk, report):
    desk.event("Mon 09:00", "Tue 23:00")
    away = desk.event("Wed 07:00", "Wed 19:00")
    drain()
    desk.event("Fri 14:00", "Fri 15:00")
    drain()
    (trigger,) = desk.triggers()
    assert (trigger["decision"], len(desk.notices())) == ("notify_only", 1)
    assert "no room" in desk.pages.get(f"/assistant/{trigger['conversation_id']}").text
    desk.api.data("DELETE", f"/schedule/events/{away}")
    drain()
    assert (moves(desk.preview()), desk.waiting()) == ([(report, at("Wed 08:00"))], 1)


def test_a_slot_taken_since_is_refused_and_another_is_found(desk, report):
    desk.event("Tue 14:00", "Tue 16:00")
    drain()
    card = desk.preview()
    desk.event("Tue 16:00", "Tue 18:00")
    assert refusal(desk.confirm(card)) == (409, "slot_taken")
    desk.pages.post(f"/previews/{card['preview_id']}/renew")
    drain()
    assert moves(desk.preview()) == [(report, at("Tue 10:15"))]
    assert (len(desk.notices()), desk.waiting()) == (1, 1)


def test_a_buffer_lost_since_is_refused_and_another_time_is_found(desk, report):
    desk.api.data("PUT", "/profile", buffer_minutes=10)
    desk.event("Tue 14:00", "Tue 16:00")
    drain()
    card = desk.preview()
    desk.event("Tue 18:00", "Tue 19:00")
    assert refusal(desk.confirm(card)) == (409, "buffer")
    desk.pages.post(f"/previews/{card['preview_id']}/renew")
    drain()
    assert moves(desk.preview()) == [(report, at("Tue 10:15"))]


def test_an_event_on_a_pinned_block_is_told_once_and_unpinning_brings_a_card(desk, report):
    fields = {"title": "Lab report", "start": at("Tue 14:00"), "end": at("Tue 15:40")}
    desk.pages.post(f"/calendar/events/{report}", data=fields | {"pinned": "true"})
    desk.event("Tue 14:00", "Tue 15:00", "Dentist")
    drain()
    desk.wait_until("Mon 20:00")
    (notice,) = desk.notices()
    assert notice["title"] == "An event clashes with your plans"
    assert "Dentist" in notice["summary"]
    assert "is pinned, so it stays" in notice["summary"]
    desk.pages.post(f"/calendar/events/{report}", data=fields)
    drain()
    assert moves(desk.preview()) == [(report, at("Tue 16:15"))]


def test_a_repair_cannot_be_asked_for(desk):
    aim = {"trigger_type": "block_clash", "target_id": desk.task()}
    assert desk.api.post("/active-schedule/trigger", json=aim).status_code == 400
