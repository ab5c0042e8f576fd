import re
from datetime import UTC, datetime
from io import BytesIO

import pytest
import time_machine
from playwright.sync_api import expect
from sqlalchemy import select

from app.agenda.ics import parser
from app.agenda.imports import service as imports
from app.agenda.models import ENDLESS, Event
from app.core.db import db
from tests.people import refusal
from tests.working import at_once

LONG_UID = "3f0c9a52-7d41-4be6-9c1e-52a8d07b6f13"
WEEKLY = "RRULE:FREQ=WEEKLY;COUNT=4"


def event(uid, title, day, *more):
    times = [f"DTSTART:202603{day:02}T090000", f"DTEND:202603{day:02}T100000"]
    identity = [f"UID:{uid}"] if uid else []
    return "\r\n".join(["BEGIN:VEVENT", *identity, f"SUMMARY:{title}", *times, *more, "END:VEVENT"])


def file(*events):
    return "\r\n".join(["BEGIN:VCALENDAR", *events, "END:VCALENDAR"]).encode()


def send(person, data, name="term.ics", **fields):
    return person.api.post("/schedule/import", data={"file": (BytesIO(data), name), **fields})


def look(person, data, name="term.ics"):
    """The page's preview: where its form goes, its digest and its text."""
    page = person.pages.post("/calendar/import", data={"file": (BytesIO(data), name)}).text
    url = re.search(r"/calendar/import/\w+/decide", page)[0]
    return url, dict(re.findall('name="(shown)" value="(.*?)"', page)), page


def bring(person, *events, name="term.ics"):
    """The counts that are not zero."""
    result = send(person, file(*events), name).json["data"]
    return {key: result[key] for key in ("added", "updated", "unchanged", "removed") if result[key]}


def march(person):
    window = {"from": "2026-03-01", "to": "2026-04-01"}
    return person.api.data("GET", "/schedule/events", **window)["items"]


def shown(person):
    return [f"{each['title']} {int(each['start'][8:10])}" for each in march(person)]


def test_an_import_reports_what_it_read_and_skipped(owner):
    data = file(event("1", "高数", 2, "RRULE:FREQ=WEEKLY"), "BEGIN:VTODO\r\nEND:VTODO")
    for _ in range(2):
        result = send(owner, data, term_start="2026-03-02").json["data"]
        assert result["imported"] == 1
        assert result["skipped"] == [{"where": "Line 9", "reason": "It is a to-do, not an event."}]
    assert shown(owner) == ["高数 2", "高数 9", "高数 16", "高数 23", "高数 30"]
    assert db.session.scalar(select(Event.latest)) == ENDLESS
    assert owner.api.data("GET", "/profile")["term_start"] == "2026-03-02"


@pytest.mark.parametrize("uids", [("1", "2"), ("2", "1"), ("8", "9"), (None, None)])
def test_the_same_events_stay_untouched_under_any_name_and_uid(owner, each_database, uids):
    bring(owner, event("1", "Maths", 2, WEEKLY), event("2", "Lab", 3))
    rows = select(Event.id, Event.version).order_by(Event.id)
    before = db.session.execute(rows).all()
    again = event(uids[0], "Maths", 2, WEEKLY), event(uids[1], "Lab", 3)
    assert bring(owner, *again, name="term (1).ics") == {"unchanged": 2}
    assert db.session.execute(rows).all() == before
    assert [(each.name, each.events) for each in imports.listed(owner.actor)] == [
        ("term (1).ics", 2)
    ]


def test_twins_are_matched_one_to_one(owner):
    bring(owner, event("1", "Lab", 2, "LOCATION:A"), event("2", "Lab", 2, "LOCATION:B"))
    again = [event(f"new{room}", "Lab", 2, f"LOCATION:{room}") for room in "CBA"]
    assert bring(owner, *again) == {"added": 1, "unchanged": 2}


@pytest.mark.parametrize(
    ("uid", "name", "title", "day", "result"),
    [
        ("1", "term.ics", "Gym", 5, "added"),
        ("1", "term.ics", "Gym", 2, "added"),
        ("calendar-export-event-1", "term.ics", "Gym", 5, "added"),
        ("1", "other.ics", "Maths", 5, "updated"),
        (LONG_UID, "other.ics", "Gym", 5, "updated"),
        ("1", "other.ics", "Gym", 5, "added"),
        ("1@timetables.university.example", "other.ics", "Gym", 5, "added"),
    ],
)
def test_a_uid_alone_is_trusted_only_with_more_evidence(owner, uid, name, title, day, result):
    bring(owner, event(uid, "Maths", 2))
    assert bring(owner, event(uid, title, day), name=name) == {result: 1}
    assert set(shown(owner)) == {f"{title} {day}", *["Maths 2"] * (result == "added")}


@pytest.mark.parametrize("uid", ["1", "minted anew"])
def test_an_updated_series_keeps_the_persons_own_edits(owner, uid):
    bring(owner, event("1", "Maths", 2, WEEKLY))
    _first, second, third, _fourth = march(owner)
    owner.api.data("DELETE", f"/schedule/events/{second['id']}")
    moved = {"title": "Moved", "start": "2026-03-17T09:00", "end": "2026-03-17T10:00"}
    owner.api.data("PUT", f"/schedule/events/{third['id']}", **moved)
    assert bring(owner, event(uid, "Maths", 2, "RRULE:FREQ=WEEKLY;COUNT=5")) == {"updated": 1}
    assert shown(owner) == ["Maths 2", "Moved 17", "Maths 23", "Maths 30"]


def test_what_a_calendar_dropped_is_removed_but_its_past_stays(owner, each_database):
    bring(owner, event("1", "Past", 2), event("2", "Kept", 9), event("3", "Dropped", 16))
    assert bring(owner, event("2", "Kept", 9)) == {"unchanged": 1, "removed": 1}
    assert shown(owner) == ["Past 2", "Kept 9"]


def test_another_calendar_removes_nothing(owner):
    bring(owner, event("1", "Shared", 2), event("2", "Lab", 9))
    assert bring(owner, event("7", "Unrelated", 3)) == {"added": 1}
    assert bring(owner, event("1", "Shared", 2), name="other.ics") == {"unchanged": 1}
    assert bring(owner) == {}
    assert shown(owner) == ["Shared 2", "Unrelated 3", "Lab 9"]


def test_a_cancellation_removes_its_event_and_no_namesake(owner):
    bring(owner, event(LONG_UID, "Review", 2), event("1", "Lab", 9))
    cancelled = [event(uid, "Review", 2, "STATUS:CANCELLED") for uid in (LONG_UID, "1")]
    assert bring(owner, *cancelled, name="cancel.ics") == {"removed": 1}
    assert shown(owner) == ["Lab 9"]


def test_people_keep_their_own_copies(owner, teammate):
    for person in (owner, teammate):
        assert bring(person, event(LONG_UID, "Review", 2)) == {"added": 1}
    path = f"/calendar/import/{imports.listed(owner.actor)[0].id}/remove"
    assert teammate.pages.post(path).status_code == 403
    owner.pages.post(path)
    assert (shown(owner), shown(teammate)) == ([], ["Review 2"])


def test_uploads_at_once_make_one_copy(owner, each_database):
    assert owner.api
    results = at_once(4, lambda _n: bring(owner, event("1", "Lab", 2)))
    assert sorted(key for result in results for key in result) == ["added"] + ["unchanged"] * 3


@pytest.mark.parametrize(
    ("data", "term_start", "expected"),
    [
        (b"", "2026-03-02", (400, "empty_file")),
        (b"<html>", "2026-03-02", (400, "not_a_calendar")),
        (file(event("2", "Gym", 3))[:-14], "2026-03-02", (400, "truncated_file")),
        (b" " * (parser.MAX_BYTES + 1), "2026-03-02", (413, "too_large")),
        (file(event("2", "Gym", 3)), "spring", (400, "bad_input")),
    ],
    ids=["empty", "web page", "cut short", "too large", "bad term start"],
)
def test_a_refused_upload_changes_nothing(owner, data, term_start, expected):
    bring(owner, event("1", "Lab", 2))
    assert refusal(send(owner, data, term_start=term_start)) == expected
    assert shown(owner) == ["Lab 2"]
    assert owner.api.data("GET", "/profile")["term_start"] is None


def test_an_upload_needs_a_file(owner):
    for data in ({}, {"file": "text"}):
        assert "file" in owner.api.post("/schedule/import", data=data).json["data"]["fields"]


@pytest.mark.parametrize(("month", "week"), [(1, "03-02"), (3, "03-09"), (6, "03-02")])
def test_the_result_links_to_this_week_or_else_the_files_first(owner, month, week):
    with time_machine.travel(datetime(2026, month, 11, tzinfo=UTC)):
        url, form, _page = look(owner, file(event("1", "Maths", 4, WEEKLY)))
        assert f"week=2026-{week}" in owner.pages.post(url, data=form | {"save": "true"}).text


def test_the_page_explains_a_refusal_and_shows_what_was_read(owner, visit):
    page = visit(owner, "/calendar/import")

    def upload(data):
        chosen = {"name": "课表.ics", "mimeType": "text/calendar", "buffer": data}
        page.get_by_label("Calendar file").set_input_files(chosen)
        page.get_by_role("button", name="Read the file").click()

    upload(b"%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("This is a PDF")
    free, cancelled = "TRANSP:TRANSPARENT", "STATUS:CANCELLED"
    upload(file(event("1", "Maths", 2, WEEKLY, free), event("2", "Gym", 3, cancelled)))
    expect(page.get_by_label("Will be added")).to_contain_text("Maths Repeats Blocks no time")
    expect(page.get_by_label("What was skipped")).to_contain_text("It is cancelled.")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="Read 1 event from 课表.ics")).to_be_visible()

    upload(file(event("3", "Art", 3)))
    expect(page.get_by_text("It is a separate calendar.")).to_be_visible()
    page.get_by_label("Earlier imports").select_option(index=2)
    expect(page.get_by_label("Will be removed")).to_contain_text("Maths")
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("region", name="Read 1 event").get_by_role("button", name="Undo").click()
    expect(page.get_by_text("The import was undone.")).to_be_visible()
    assert shown(owner) == ["Maths 2", "Maths 9", "Maths 16", "Maths 23"]
