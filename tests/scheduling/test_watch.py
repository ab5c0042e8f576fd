from app.core.models import Work
from tests.desk import at, count
from tests.working import drain


def test_an_urgent_task_gets_a_card_with_nobody_asking(desk):
    assert desk.offer()["status"] == "ready"
    assert (len(desk.notices()), desk.waiting()) == (1, 1)


def test_other_quadrants_are_left_alone(desk):
    desk.task(priority=3, due="Mon 18:00")
    desk.task(priority=4, due="Mon 18:00")
    desk.task(priority=2, due=None)
    desk.wait_until("Mon 12:00")
    assert desk.triggers() == []


def test_an_important_task_is_raised_a_day_before_its_deadline(desk):
    desk.task(priority=2, due="Thu 15:40")
    desk.wait_until("Wed 15:39")
    assert desk.triggers() == []
    desk.wait_until("Wed 15:40")
    assert desk.preview()["status"] == "ready"


def test_work_due_on_monday_morning_is_raised_on_friday(desk):
    desk.api.data("PUT", "/profile", day="office")
    desk.task(priority=2, due="Mon+ 09:00")
    desk.wait_until("Thu 23:00")
    assert desk.triggers() == []
    desk.wait_until("Fri 09:00")
    assert desk.preview()["candidates"][0]["changes"][0]["start"] == at("Fri 10:00")
    assert "little free time" in desk.preview()["why_now"]


def test_quiet_costs_nothing(desk):
    desk.task(priority=2, due="Sun 12:00")
    drain()
    rows = count(Work)
    for day in ("Tue", "Wed", "Thu", "Fri"):
        desk.wait_until(f"{day} 12:00")
    assert count(Work) == rows


def test_two_urgent_tasks_are_offered_different_times(desk):
    first, second = desk.offer(title="Report"), desk.offer(title="Essay")
    assert desk.confirm(first).status_code == desk.confirm(second).status_code == 200


def test_an_unanswered_card_earns_one_more_notice_before_the_last_slot(desk):
    desk.offer(due="Tue 12:00")
    desk.wait_until("Tue 09:14")
    assert len(desk.notices()) == 1
    desk.wait_until("Tue 09:15")
    assert desk.notices()[1]["title"].startswith("Last chance")
    assert desk.preview()["candidates"][0]["changes"][0]["start"] == at("Tue 10:15")
    for later in ("Tue 10:15", "Tue 11:30", "Tue 11:59"):
        desk.wait_until(later)
    assert (len(desk.notices()), desk.waiting()) == (2, 1)


def test_an_ignored_card_stays_quiet_until_the_task_changes(desk):
    offer = desk.offer()
    desk.decide(offer, "reject")
    desk.event("Wed 08:00", "Wed 09:00")
    desk.wait_until("Tue 15:30")
    assert (len(desk.triggers()), desk.waiting()) == (1, 0)

    desk.api.data("PUT", f"/task/{offer['task_id']}", deadline_at=at("Wed 18:00"))
    drain()
    assert desk.preview()["status"] == "ready"


def test_an_undone_card_stays_quiet(desk):
    offer = desk.offer()
    desk.confirm(offer)
    desk.api.data("POST", f"/proposals/{offer['preview_id']}/undo")
    desk.wait_until("Tue 15:30")
    assert [trigger["session_status"] for trigger in desk.triggers()] == ["ignored"]


def test_rewording_a_task_neither_replaces_its_card_nor_voids_a_no(desk):
    offer = desk.offer()
    desk.api.data("PUT", f"/task/{offer['task_id']}", title="Physics report")
    drain()
    desk.decide(offer, "reject")
    desk.wait_until("Mon 12:00")
    assert len(desk.triggers()) == 1


def test_a_new_length_replaces_the_card(desk):
    offer = desk.offer()
    desk.api.data("PUT", f"/task/{offer['task_id']}", estimated_sections=1)
    drain()
    assert desk.preview(offer["preview_id"])["status"] == "stale"
    assert desk.preview()["candidates"][0]["changes"][0]["end"] == at("Mon 11:00")
    assert desk.waiting() == 1


def test_a_card_closes_when_its_reason_is_gone(desk):
    finished, deleted, calmed, placed = (desk.offer()["task_id"] for _ in range(4))
    desk.api.data("POST", f"/task/{finished}/complete")
    desk.api.data("DELETE", f"/task/{deleted}")
    desk.api.data("PUT", f"/task/{calmed}", priority=4)
    desk.event("Tue 08:00", "Tue 09:00", task_id=placed)
    drain()
    assert [trigger["status"] for trigger in desk.triggers()] == ["closed"] * 4
    assert desk.waiting() == 0


def test_no_room_is_said_once_and_a_card_follows_when_room_opens(desk):
    conference = desk.event("Mon 08:00", "Tue 20:00")
    desk.task()
    desk.wait_until("Mon 11:00")
    desk.wait_until("Mon 13:00")
    assert [trigger["decision"] for trigger in desk.triggers()] == ["notify_only"]
    assert [notice["title"] for notice in desk.notices()] == ["No room for “Lab report”"]

    desk.api.data("DELETE", f"/schedule/events/{conference}")
    drain()
    assert (desk.preview()["status"], desk.waiting()) == ("ready", 1)


def test_room_beyond_the_horizon_is_offered_once_it_is_within_reach(desk):
    desk.event("Mon 08:00", "Wed 12:00")
    desk.task(due="Fri 18:00")
    drain()
    desk.wait_until("Mon 12:00")
    desk.wait_until("Tue 15:40")
    assert desk.preview()["candidates"][0]["changes"][0]["start"] == at("Wed 14:00")


def test_quiet_hours_delay_the_trigger_itself(desk):
    desk.api.data("PUT", "/profile", quiet_start="22:00", quiet_end="07:30")
    desk.wait_until("Mon 23:00")
    desk.task()
    desk.wait_until("Tue 07:29")
    assert desk.triggers() == []
    desk.wait_until("Tue 07:30")
    assert desk.preview()["expires_at"] == at("Tue 08:30")


def test_the_last_notice_comes_before_quiet_hours_that_would_make_it_late(desk):
    desk.api.data("PUT", "/profile", quiet_start="22:00", quiet_end="08:30")
    desk.offer(due="Tue 10:00")
    desk.wait_until("Mon 21:00")
    assert len(desk.notices()) == 2


def test_an_unanswered_card_whose_room_has_gone_says_so(desk):
    desk.offer()
    desk.event("Mon 09:00", "Tue 18:00")
    desk.wait_until("Mon 10:00")
    assert desk.notices()[1]["title"] == "No room for “Lab report”"


def test_a_card_closes_when_the_calendar_frees_up_and_returns_in_time(desk):
    trip = desk.event("Tue 00:00", "Sat 00:00")
    offer = desk.offer(priority=2, due="Fri 17:55")
    desk.api.data("DELETE", f"/schedule/events/{trip}")
    drain()
    assert (desk.preview(offer["preview_id"])["status"], desk.waiting()) == ("stale", 0)
    desk.wait_until("Thu 17:55")
    assert desk.preview()["status"] == "ready"


def test_deleting_a_confirmed_block_is_a_no(desk):
    [block] = desk.confirm(desk.offer()).json["data"]["event_ids"]
    desk.api.data("DELETE", f"/schedule/events/{block}")
    drain()
    assert len(desk.triggers()) == 1


def test_asking_again_does_not_repeat_that_there_is_no_room(desk):
    desk.event("Mon 08:00", "Wed 12:00")
    task_id = desk.task(due="Fri 18:00")
    for _ in range(3):
        drain()
        desk.aim("trigger", task_id)
    [notice] = desk.notices()
    assert "The first free time is Wed 4 Mar 14:00–15:40" in notice["summary"]


def test_a_slot_that_begins_as_quiet_hours_end_is_still_offered(desk):
    task_id = desk.task(due="Tue 09:00", sections=1)
    result = desk.aim("dry-run", task_id, mock_now="2026-03-03T08:00:01+08:00")
    assert result["candidates"][0]["changes"][0]["start"] == at("Tue 08:00")
