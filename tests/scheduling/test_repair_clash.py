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
    pin(desk, report, "Tue 14:00", "Tue 15:40")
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


def pin(desk, block_id, start, end):
    fields = {"title": "Lab report", "start": at(start), "end": at(end), "pinned": "true"}
    desk.pages.post(f"/calendar/events/{block_id}", data=fields)


def page(desk):
    return desk.pages.get(f"/assistant/{desk.triggers()[-1]['conversation_id']}").text


def test_the_card_of_a_pinned_block_unpins_it_once(desk, report):
    pin(desk, report, "Tue 14:00", "Tue 15:40")
    desk.event("Tue 14:00", "Tue 15:00")
    drain()
    path = f"/triggers/{desk.triggers()[-1]['trigger_id']}/unpin"
    assert path in page(desk)
    assert 'name="deadline_at"' not in page(desk)

    desk.pages.post(path)
    drain()
    assert moves(desk.preview()) == [(report, at("Tue 16:15"))]
    assert (starts(desk), len(desk.notices()), desk.waiting()) == ([at("Tue 14:00")], 1, 1)

    pin(desk, report, "Tue 14:00", "Tue 15:40")
    desk.pages.post(path)
    assert desk.blocks()[0]["pinned"]


def test_a_card_that_moves_one_block_offers_to_unpin_another(desk, report):
    essay = place(desk.person, desk.task("Essay", "Wed 18:00", 3), "Tue 16:15", "Tue 17:55")
    pin(desk, essay, "Tue 16:15", "Tue 17:55")
    desk.event("Tue 14:00", "Tue 17:00")
    drain()
    path = f"/triggers/{desk.triggers()[-1]['trigger_id']}/unpin"
    assert path in page(desk)
    desk.pages.post(path)
    drain()
    assert dict(moves(desk.preview())).keys() == {report, essay}


def test_a_repair_is_fine_tuned_and_its_card_confirms_the_draft(desk, report):
    desk.event("Tue 14:00", "Tue 15:00", "Dentist")
    drain()
    card = desk.preview()
    path = f"/previews/{card['preview_id']}"
    assert f"{path}/tune" in page(desk)
    assert "Dentist" in desk.pages.get(f"{path}/tune").text

    def drag(start, end):
        times = {"start": at(start), "end": at(end), "monday": "2026-03-02"}
        return times, desk.pages.post(f"{path}/tune/draft", data=times, htmx=True).text

    assert "taken by “Dentist”" in drag("Tue 14:30", "Tue 16:10")[1]
    times, verdict = drag("Tue 15:00", "Tue 16:40")
    assert "This time is free" in verdict
    assert 'value="draft" checked' in page(desk)

    picked = {"candidate_id": "draft", "conversation_id": card["conversation_id"]}
    desk.pages.post(f"{path}/confirm", data=times | picked)
    assert starts(desk) == [at("Tue 15:00")]


def test_chinese_sentences_have_no_space_between_them(desk, report):
    desk.api.data("PUT", "/profile", locale="zh")
    desk.event("Mon 09:00", "Wed 19:00")
    drain()
    assert "）。“Lab report”" in desk.notices()[0]["summary"]
