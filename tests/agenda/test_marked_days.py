from datetime import date

from app.agenda.imports import service as imports
from app.agenda.profile import profile_of
from tests.agenda.calendars import listed, put
from tests.agenda.test_importing import bring as bring_calendar
from tests.agenda.test_importing import event
from tests.agenda.test_timetables import HEAD, bring, classes


def mark(person, day, **more):
    return person.api.put("/schedule/days", json={"day": f"2026-03-{day:02}", **more})


def test_a_day_off_drops_only_its_owners_classes_until_taken_back(owner, teammate, each_database):
    for person in (owner, teammate):
        bring(person, HEAD, "高数,1,1,2,,,1-2")
    put(owner, "Dentist", "02T15:00", "02T16:00")
    mark(owner, 2)
    assert classes(owner) == ["Dentist 02T15:00-16:00", "高数 09T08:00-09:40"]
    assert len(classes(teammate)) == 2
    assert "Day off" in owner.pages.get("/calendar?week=2026-03-02").text
    assert owner.api.delete("/schedule/days?day=2026-03-02").json["data"]["items"] == []
    assert len(classes(owner)) == 3


def test_a_day_takes_another_days_classes_in_place_of_its_own(owner):
    bring(owner, HEAD, "高数,1,1,2,,,1-2", "英语,6,3,4,,,1")
    mark(owner, 2)
    mark(owner, 7, follows=0)
    mark(owner, 29, follows=5, week="2026-03-02")
    assert classes(owner) == ["高数 07T08:00-09:40", "高数 09T08:00-09:40", "英语 29T10:15-11:55"]
    assert len(listed(owner, "2026-03-29", "2026-03-30")) == 1
    assert mark(owner, 9, follows=0).status_code == 400


def test_a_repeated_class_is_moved_or_deleted_on_its_own(owner):
    bring(owner, HEAD, "高数,1,1,2,,,1-2", "英语,1,3,4,,,1")
    mark(owner, 7, follows=0)
    maths, english = listed(owner, "2026-03-07", "2026-03-08")
    owner.api.delete(f"/schedule/events/{maths['id']}")
    later = {"title": "英语", "start": "2026-03-07T14:00", "end": "2026-03-07T15:00"}
    owner.api.put(f"/schedule/events/{english['id']}", json=later)
    assert classes(owner) == [
        "高数 02T08:00-09:40",
        "英语 02T10:15-11:55",
        "英语 07T14:00-15:00",
        "高数 09T08:00-09:40",
    ]


def test_a_calendar_file_follows_marks_once_it_is_called_a_timetable(owner):
    bring_calendar(owner, event("1", "Lab", 2))
    owner.pages.post("/calendar/days", data={"day": "2026-03-02", "follows": ""})
    assert len(classes(owner)) == 1
    (calendar,) = imports.listed(owner.actor)
    owner.pages.post(f"/calendar/import/{calendar.id}/kind", data={"timetable": "true"})
    bring_calendar(owner, event("1", "Lab", 2), name="again.ics")
    assert classes(owner) == []


def test_marks_change_an_office_working_day(owner):
    owner.api.put("/profile", json={"day": "office"})
    mark(owner, 6)
    mark(owner, 7, follows=4)
    profile = profile_of(owner.actor)
    assert [len(profile.periods_on(date(2026, 3, day))) for day in (5, 6, 7, 8)] == [2, 0, 2, 0]
