import time_machine

from app.feeds import digest
from tests.desk import moment
from tests.working import at_once, drain

PATH = "/notification/digest"


def digests(desk):
    return [notice["summary"] for notice in desk.notices() if "Your day" in notice["title"]]


def test_it_is_off_by_default_and_silent_on_an_empty_day(desk):
    desk.event("Tue 10:00", "Tue 11:00")
    assert desk.api.data("GET", PATH) == {"enabled": False, "at": "08:00:00"}
    desk.wait_until("Tue 08:00")
    desk.pages.post("/settings/digest", data={"enabled": "true", "at": "08:00"})
    desk.wait_until("Wed 08:00")
    assert desk.notices() == []


def test_it_lists_the_day_the_risks_and_the_waiting_cards(desk):
    desk.api.data("PUT", PATH, enabled=True, at="07:30")
    desk.event("Tue 10:00", "Tue 11:00", location="B2")
    desk.task("Form", due="Mon 18:00", priority=4)
    desk.task("Far off", due="Sun 18:00", priority=4)
    desk.wait_until("Tue 07:29")
    desk.offer()
    assert digests(desk) == []
    desk.wait_until("Tue 07:30")
    day, risks, waiting = digests(desk)[0].split("\n\n")
    assert day == "Today\n· 10:00–11:00 Lecture · B2"
    assert risks.splitlines()[1:] == [
        "· Lab report: due Tue 3 Mar 18:00, with no time planned",
        "· Form: was due Mon 2 Mar 18:00",
    ]
    assert waiting.startswith("Waiting for your decision\n· ")
    assert "Lab report" in waiting


def test_it_comes_once_a_day_whoever_wakes_it(each_database, desk):
    desk.event("Tue 10:00", "Tue 11:00")
    desk.api.data("PUT", PATH, enabled=True)
    with time_machine.travel(moment("Tue 08:00"), tick=False):
        assert at_once(4, lambda _n: digest.send_if_due(desk.person.id)) == [None] * 4
        drain()
        desk.api.data("PUT", PATH, at="09:00")
    desk.wait_until("Tue 09:00")
    assert len(digests(desk)) == 1


def test_after_downtime_a_stale_one_is_dropped_and_the_next_comes(desk):
    for day in ("Tue", "Wed", "Thu"):
        desk.event(f"{day} 14:00", f"{day} 15:00", title=day)
    desk.api.data("PUT", PATH, enabled=True)
    desk.wait_until("Wed 11:00")
    desk.wait_until("Thu 09:15")
    assert digests(desk) == ["Today\n· 14:00–15:00 Thu"]


def test_it_follows_the_persons_zone_and_stops_when_switched_off(desk):
    for day in ("Tue", "Wed"):
        desk.event(f"{day} 14:00", f"{day} 15:00")
    desk.api.data("PUT", PATH, enabled=True)
    desk.person.set(timezone="Asia/Tokyo")
    desk.wait_until("Tue 06:30")
    desk.wait_until("Tue 07:00")
    desk.pages.post("/settings/digest", data={"at": "08:00"})
    desk.wait_until("Wed 08:00")
    assert digests(desk) == ["Today\n· 15:00–16:00 Lecture"]
