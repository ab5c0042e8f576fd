from tests.desk import at
from tests.working import drain


def asked(desk):
    return sum("new deadline" in notice["summary"] for notice in desk.notices())


def test_an_unanswered_card_gives_way_to_one_that_asks_for_a_deadline(desk):
    desk.offer(due="Mon 18:00")
    for moment in ("Mon 17:59", "Mon 18:00", "Tue 09:00"):
        desk.wait_until(moment)
        desk.event("Fri 08:00", "Fri 09:00")
    drain()
    assert (asked(desk), desk.waiting()) == (1, 1)


def test_a_placed_task_asks_too_and_a_new_deadline_brings_a_make_up(desk):
    desk.confirm(desk.offer(due="Mon 18:00"))
    desk.wait_until("Mon 17:59")
    assert asked(desk) == 0
    desk.wait_until("Mon 18:00")
    assert asked(desk) == 1
    fields = {"deadline_at": "2026-03-03T18:00", "estimated_sections": 1}
    desk.pages.post(f"/triggers/{desk.triggers()[-1]['trigger_id']}/adjust", data=fields)
    drain()
    assert desk.preview()["candidates"][0]["candidate_type"] == "create_makeup"
    desk.wait_until("Tue 18:00")
    assert asked(desk) == 2


def test_it_is_quiet_after_ignore(desk):
    task_id = desk.task(due="Mon 08:00")
    drain()
    desk.pages.post(f"/triggers/{desk.triggers()[0]['trigger_id']}/dismiss")
    desk.api.data("PUT", f"/task/{task_id}", title="Renamed")
    desk.wait_until("Tue 09:00")
    assert (len(desk.triggers()), desk.waiting()) == (1, 0)


def test_a_task_whose_card_was_ignored_does_not_ask(desk):
    desk.decide(desk.offer(due="Mon 18:00"), "reject")
    desk.wait_until("Mon 18:00")
    assert len(desk.triggers()) == 1


def test_the_real_clock_leaves_a_mocked_card_alone(desk):
    desk.wait_until("Fri 09:00")
    task_id = desk.task(due="Tue 18:00")
    desk.aim("trigger", task_id, mock_now=at("Mon 09:00"))
    drain()
    desk.event("Sat 08:00", "Sat 09:00")
    drain()
    assert [trigger["status"] for trigger in desk.triggers()] == ["preview_generated"]


def test_a_block_after_the_deadline_does_not_place_a_task(desk):
    task_id = desk.task(due="Fri 18:00")
    desk.event("Thu 08:00", "Thu 09:00", task_id=task_id)
    drain()
    assert desk.triggers() == []
    desk.api.data("PUT", f"/task/{task_id}", deadline_at=at("Tue 18:00"))
    drain()
    assert desk.confirm(desk.preview()).status_code == 200
