"""Changing many occurrences at once. It is Wednesday 4 March 2026, 10:30."""

import json
from datetime import date

import pytest
import time_machine

from app.agenda import wording
from app.agenda.spans import Span
from app.core.i18n import Reader, addressing
from tests.agenda.calendars import NOW, listed
from tests.agenda.test_importing import bring, event
from tests.feeds.reading import by_library, shown
from tests.people import refusal

WORKDAYS = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;X-WORKDAYS=1"


@pytest.fixture(autouse=True)
def _wednesday():
    with time_machine.travel(NOW):
        yield


def add(person, repeat, day="03-02", title="Lab"):
    times = {"start": f"2026-{day}T09:00", "end": f"2026-{day}T10:00"}
    return person.api.data("POST", "/schedule/events", title=title, repeat=repeat, **times)


def on(person, day):
    return next(each for each in listed(person) if each["start"][8:10] == day)


def put(person, day, scope, to=None, **changes):
    one = on(person, day)
    body = {name: one[name] for name in ("title", "start", "end", "location")} | changes
    if to:
        body |= {"start": f"2026-03-{to}:00", "end": f"2026-03-{to}:45"}
    return person.api.put(f"/schedule/events/{one['id']}", json=body | {"scope": scope})


def held(person, *window):
    return [f"{each['start'][8:13]} {each['title']}" for each in listed(person, *window)]


def assert_feed_agrees(person):
    year = Span.of_days(date(2026, 3, 1), 390, person.actor.zone)
    data = person.pages.get("/calendar/export.ics").data
    assert b"THISANDFUTURE" not in data
    assert by_library(data, year, person.actor.zone) == shown(person, year)


def test_scopes_keep_the_past_and_the_exceptions_and_are_undone(each_database, owner, teammate):
    add(owner, "FREQ=WEEKLY")
    put(owner, "23", "this", "25T18")
    owner.api.data("DELETE", f"/schedule/events/{on(owner, '30')['id']}")
    before = listed(owner)

    moved = put(owner, "16", "following", "17T14").json["data"]
    assert held(owner) == ["02T09 Lab", "09T09 Lab", "17T14 Lab", "25T18 Lab"]
    renamed = put(owner, "17", "all", title="Group").json["data"]
    assert held(owner) == ["02T09 Lab", "09T09 Group", "17T14 Group", "25T18 Group"]
    again = put(owner, "17", "all", "19T16").json["data"]
    assert held(owner) == ["02T09 Lab", "12T16 Group", "19T16 Group", "25T18 Group"]
    assert listed(owner, "2026-04-06", "2026-04-13")[0]["end"][8:16] == "09T16:45"
    assert_feed_agrees(owner)

    ended = owner.api.data("DELETE", f"/schedule/events/{again['id']}?scope=following")
    assert held(owner, "2026-03-01", "2027-01-01") == ["02T09 Lab", "12T16 Group"]
    assert_feed_agrees(owner)
    assert refusal(owner.api.post(f"/proposals/{moved['proposal_id']}/undo")) == (
        409,
        "changed_since",
    )
    assert teammate.pages.post(f"/calendar/undo/{ended['proposal_id']}").status_code == 403
    for done in (ended, again, renamed, moved):
        owner.pages.post(f"/calendar/undo/{done['proposal_id']}")
    assert listed(owner) == before


def test_a_new_day_moves_one_weekday_and_a_new_hour_moves_all(owner):
    add(owner, "FREQ=WEEKLY;BYDAY=MO,TH;COUNT=6")
    assert refusal(put(owner, "09", "all", "12T09")) == (400, "cannot_move_series")
    put(owner, "12", "all", "10T09")
    assert [each[:2] for each in held(owner)] == ["02", "05", "09", "10", "16", "17"]
    put(owner, "10", "following", "10T11")
    assert [each[:5] for each in held(owner)[2:]] == ["09T09", "10T11", "16T11", "17T11"]
    assert_feed_agrees(owner)


def test_a_dragged_occurrence_takes_the_rest_along_and_rejoins_them(owner):
    add(owner, "FREQ=WEEKLY;INTERVAL=2")
    times = {"start": "2026-03-15T12:00", "end": "2026-03-15T13:00"}
    owner.pages.post("/calendar/move", data=times | {"id": on(owner, "16")["id"]})
    owner.pages.post("/calendar/move", data=times | {"id": on(owner, "15")["id"], "scope": "all"})
    assert held(owner) == ["02T09 Lab", "15T12 Lab", "29T12 Lab"]
    assert on(owner, "15")["recurring"]
    assert_feed_agrees(owner)
    owner.pages.post(f"/calendar/events/{on(owner, '29')['id']}/delete", data={"scope": "all"})
    assert held(owner) == ["02T09 Lab"]


def test_an_imported_series_keeps_the_change_and_follows_its_source(owner):
    bring(owner, event("1", "Maths", 2, "RRULE:FREQ=WEEKLY;COUNT=5"))
    put(owner, "09", "following", title="Algebra")
    owner.api.data("DELETE", f"/schedule/events/{on(owner, '23')['id']}?scope=following")
    bring(owner, event("1", "Maths", 2, "RRULE:FREQ=WEEKLY;COUNT=6", "LOCATION:B2"))
    found = [(each["title"], each["location"]) for each in listed(owner)]
    assert found == [("Maths", "B2"), ("Algebra", "B2"), ("Algebra", "B2")]


def test_working_days_follow_holidays_and_make_up_days(owner):
    assert add(owner, WORKDAYS, "04-04")["start"][5:10] == "04-07"
    add(owner, f"{WORKDAYS};COUNT=4", "04-29", "Sprint")
    may = held(owner, "2026-04-30", "2026-05-12")
    assert [each[:2] for each in may if "Lab" in each] == ["30", "06", "07", "08", "09", "11"]
    assert [each[:2] for each in may if "Sprint" in each] == ["30", "06", "07"]
    assert_feed_agrees(owner)
    owner.api.data("PUT", "/profile", holidays="none")
    assert held(owner, "2026-05-01", "2026-05-02") == ["01T09 Lab", "01T09 Sprint"]


def test_the_dialog_repeats_by_month_and_on_chosen_days(owner):
    def days(first, repeat, **more):
        times = {"start": f"2026-{first}T09:00", "end": f"2026-{first}T10:00"}
        owner.pages.post(
            "/calendar/events", data=times | more | {"title": repeat, "repeat": repeat}
        )
        found = listed(owner, "2026-01-01", "2026-06-01")
        return [each["start"][5:10] for each in found if each["title"] == repeat][:3]

    assert days("03-07", "weekdays") == ["03-09", "03-10", "03-11"]
    assert days("03-07", "fortnightly", weekday_0="true", weekday_2="true") == [
        "03-09",
        "03-11",
        "03-23",
    ]
    assert days("01-30", "monthly") == ["01-30", "02-28", "03-30"]
    assert days("03-10", "monthly_weekday") == ["03-10", "04-14", "05-12"]
    assert days("03-06", "monthly_last") == ["03-27", "04-24", "05-29"]


def test_the_dialog_gives_a_series_another_rule_and_keeps_its_exceptions(each_database, owner):
    def save(day, repeat, scope="following", **more):
        one = on(owner, day)
        form = {"title": "Lab", "start": one["start"], "end": one["end"], "scope": scope}
        url, headers = f"/calendar/events/{one['id']}", {"HX-Request": "true"}
        return owner.pages.post(url, data=form | more | {"repeat": repeat}, headers=headers)

    add(owner, "FREQ=WEEKLY")
    put(owner, "16", "this", "17T18")
    owner.api.data("DELETE", f"/schedule/events/{on(owner, '23')['id']}")
    before = listed(owner)
    assert "Choose “This and following”" in save("09", "daily", "all").text

    saved = save("09", "weekly", weekday_0="true", weekday_4="true", until="2026-03-27")
    days = ["02T09", "09T09", "13T09", "17T18", "20T09", "27T09"]
    assert held(owner) == [f"{day} Lab" for day in days]
    assert_feed_agrees(owner)
    owner.pages.post(json.loads(saved.headers["HX-Trigger"])["calendar-changed"]["undo"])
    assert listed(owner) == before

    save("02", "never")
    assert held(owner) == ["02T09 Lab"]
    save("02", "fortnightly")
    assert held(owner) == ["02T09 Lab", "16T09 Lab", "30T09 Lab"]


def test_a_dragged_series_is_told_what_a_later_occurrence_overlaps(owner):
    add(owner, "FREQ=WEEKLY")
    add(owner, None, "03-24", "Dentist")
    times = {"start": "2026-03-10T09:00", "end": "2026-03-10T10:00"}
    form = times | {"id": on(owner, "09")["id"], "scope": "all"}
    moved = owner.pages.post("/calendar/move", data=form, headers={"HX-Request": "true"})
    assert "Dentist" in json.loads(moved.headers["HX-Trigger"])["calendar-changed"]["warning"]


def test_rules_are_worded_in_both_languages(owner):
    expected = {
        "FREQ=MONTHLY;BYDAY=-1FR": ("Every month, the last Fri", "每月，最后一个周五"),
        "FREQ=MONTHLY;BYDAY=2TU": ("Every month, the 2nd Tue", "每月，第2个周二"),
        "FREQ=MONTHLY;BYMONTHDAY=1,15": ("Every month, day 1, day 15", "每月，1 日，15 日"),
        "FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=-2": (
            "Every year, Mar, the 2nd to last day",
            "每年，3月，倒数第2天",
        ),
        WORKDAYS: ("Every working day", "每个工作日"),
    }
    for index, locale in enumerate(("en", "zh")):
        with addressing(Reader(locale, owner.actor.zone)):
            assert [wording.repeats(rule) for rule in expected] == [
                words[index] for words in expected.values()
            ]
