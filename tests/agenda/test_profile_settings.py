import pytest
from playwright.sync_api import expect

from app.agenda.hours import read_ranges
from app.agenda.profile import profile_of
from tests.people import refusal


def put(person, **fields):
    return person.api.data("PUT", "/profile", **fields)


@pytest.mark.parametrize(
    "typed",
    [
        "08:00-08:45 13:30-18:00",
        "8:00 – 8:45, 13:30 — 18:00,",
        "８：００～８：４５，１３：３０~１８：００",
        "8点至8点45分、13点半到18点",
        "0800-0845;\n13.30-18",
        "8 AM to 8:45am, 1:30 pm - 6pm",
        "08:00:00-08:45:00 13: 30-18: 00",
    ],
)
def test_ranges_are_read_as_people_type_them(typed):
    assert list(map(str, read_ranges(typed))) == ["08:00-08:45", "13:30-18:00"]


def test_a_change_touches_only_the_fields_given(owner, teammate, each_database):
    before = owner.api.data("GET", "/profile")
    put(owner, timezone="Europe/Berlin", term_start="2026-03-02", workdays=[5, 0, 0])
    changed = {"timezone": "Europe/Berlin", "term_start": "2026-03-02", "workdays": [0, 5]}
    assert put(owner, day="office") == before | changed | {"day": "office"}
    assert teammate.api.data("GET", "/profile") == before | {"display_name": "tom"}


def test_the_profile_can_be_sent_back_as_it_came(owner):
    profile = put(
        owner, bells=["8-8:45", "", "23-24"], hours="22-2, 9-12", quiet_start="23", quiet_end="7:30"
    )
    assert profile["bells"] == [["08:00-08:45"], [], ["23:00-00:00"]]
    assert profile["hours"] == ["09:00-12:00", "22:00-02:00"]
    assert put(owner, **profile) == profile
    assert len(profile_of(owner.actor).bells) == 2


def test_the_term_start_and_quiet_hours_can_be_cleared(owner):
    before = owner.api.data("GET", "/profile")
    put(owner, term_start="2026-03-02", quiet_start="22:00", quiet_end="00:00")
    assert str(profile_of(owner.actor).quiet) == "22:00-00:00"
    assert put(owner, term_start=None, quiet_start="", quiet_end=None) == before


@pytest.mark.parametrize(("tag", "locale"), [("zh-CN", "zh"), ("zh_Hans", "zh"), ("EN-us", "en")])
def test_a_locale_may_name_a_region(owner, tag, locale):
    assert put(owner, locale=tag)["locale"] == owner.user.locale == locale


@pytest.mark.parametrize(("choice", "country"), [("auto", "DE"), ("none", ""), ("cn", "CN")])
def test_holidays_follow_the_zone_unless_chosen(owner, choice, country):
    put(owner, timezone="Europe/Berlin", holidays=choice)
    assert profile_of(owner.actor).holidays == country


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"timezone": "Mars/Base"}, "time zone"),
        ({"locale": "fr"}, "Choose one of"),
        ({"bells": ["8:00-8:45 8:30-9:15"]}, "08:00-08:45 overlaps 08:30-09:15"),
        ({"bells": ["8:00-8:45", "2:00-2:45"]}, "24-hour clock"),
        ({"bells": ["9:00-8:00"]}, "ends before it starts"),
        ({"bells": ["", ""]}, "at least one"),
        ({"bells": [[8]]}, "must be text"),
        ({"hours": "22:00-9:30 9:00-12:00"}, "22:00-09:30 overlaps 09:00-12:00"),
        ({"hours": "9:00-5:00"}, "24-hour clock"),
        ({"hours": "9:00-9:00"}, "ends as it starts"),
        ({"hours": "9:00-25:00"}, "“25:00” is not a time"),
        ({"hours": "9:00"}, "not a range"),
        ({"workdays": []}, "at least one day"),
        ({"workdays": [7]}, "Sunday (6)"),
        ({"holidays": "XX"}, "country code"),
        ({"urgent_hours": 0}, "smallest value is 1"),
        ({"urgent_hours": 337}, "largest value is 336"),
        ({"quiet_start": "22:00"}, "both a start and an end"),
        ({"quiet_start": "7:00", "quiet_end": "07:00"}, "whole day"),
    ],
)
def test_a_bad_value_is_explained_and_nothing_changes(owner, fields, cause):
    before = owner.api.data("GET", "/profile")
    response = owner.api.put("/profile", json={"day": "office"} | fields)
    assert refusal(response) == (400, "bad_input")
    assert cause in response.json["message"]
    assert owner.api.data("GET", "/profile") == before


def test_the_page_keeps_a_mistake_and_stores_the_canonical_form(owner, visit):
    before = owner.api.data("GET", "/profile")
    page = visit(owner, "/settings/day")
    page.get_by_label("Kind of day").select_option("office")
    expect(page.get_by_label("Morning bells")).to_be_hidden()
    page.get_by_label("Sat").check()
    hours = page.get_by_label("Working hours")
    hours.fill("9-12 11-18")
    hours.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("09:00-12:00 overlaps 11:00-18:00.")
    expect(hours).to_have_value("9-12 11-18")

    hours.fill("9：30～12，13-18")
    hours.press("Enter")
    expect(hours).to_have_value("09:30-12:00, 13:00-18:00")
    assert owner.api.data("GET", "/profile") == before | {
        "day": "office",
        "hours": ["09:30-12:00", "13:00-18:00"],
        "workdays": [0, 1, 2, 3, 4, 5],
    }
