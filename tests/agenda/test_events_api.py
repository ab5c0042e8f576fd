from datetime import date

import pytest
from sqlalchemy import select

from app.agenda.fields import Repeat
from app.core.db import db, transaction
from app.core.models import Work
from tests.agenda.calendars import listed, put, put_series, times
from tests.people import refusal

LATER = {"title": "Moved", "start": "2026-03-10T14:00", "end": "2026-03-10T15:00"}


def test_a_window_lists_what_overlaps_it_with_the_persons_offset(owner):
    put(owner, "Before", "02T08:00", "02T09:00")
    put(owner, "Across", "02T08:30", "02T09:30", location="Room 4")
    [found] = listed(owner, "2026-03-02T09:00", "2026-03-02T10:00")
    assert (found["title"], found["location"]) == ("Across", "Room 4")
    assert (found["start"], found["task_id"]) == ("2026-03-02T08:30:00+08:00", None)


def test_an_all_day_event_keeps_its_dates_in_any_zone_and_is_never_busy(owner):
    put(owner, "Trip", "03", "05", all_day=True)
    owner.set(timezone="America/New_York")
    [trip] = listed(owner)
    assert (trip["start"], trip["end"]) == (
        "2026-03-03T00:00:00-05:00",
        "2026-03-05T00:00:00-05:00",
    )
    assert not trip["busy"]


def test_pages_neither_repeat_nor_lose_an_occurrence_when_one_is_deleted(owner):
    for title in "ABC":
        put_series(owner, Repeat.DAILY, title, "01T09:00", "01T10:00")
    window = {"from": "2026-03-01", "to": "2026-09-17"}
    first = owner.api.data("GET", "/schedule/events", **window)
    owner.api.data("DELETE", f"/schedule/events/{first['items'][-1]['id']}")
    second = owner.api.data("GET", "/schedule/events", cursor=first["next_cursor"], **window)
    ids = [each["id"] for each in first["items"] + second["items"]]
    assert (len(ids), len(set(ids)), second["next_cursor"]) == (600, 600, None)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("to=2026-03-02", "from: This is required"),
        ("from=2026-03-02&to=2026-03-01", "after the start"),
        ("from=2026-03-02&to=2028-03-01", "400 days"),
        ("from=2026-03-02&to=2026-03-03&cursor=x", "next_cursor"),
    ],
)
def test_a_bad_window_is_refused_with_its_cause(owner, query, cause):
    response = owner.api.get(f"/schedule/events?{query}")
    assert response.status_code == 400
    assert cause in response.json["message"]


def test_an_event_is_changed_and_deleted(owner):
    event_id = put(owner, "Lunch", "02T12:00", "02T13:00")
    assert owner.api.data("PUT", f"/schedule/events/{event_id}", **LATER)["id"] == event_id
    assert [each["title"] for each in listed(owner, "2026-03-10", "2026-03-11")] == ["Moved"]
    owner.api.data("DELETE", f"/schedule/events/{event_id}")
    assert listed(owner) == []


def test_a_changed_occurrence_leaves_its_series_and_is_deleted_with_it(owner, each_database):
    put_series(owner, Repeat.WEEKLY, "Lab", "02T09:00", "02T10:00", until=date(2026, 3, 23))
    first, second, third, _fourth = (f"/schedule/events/{each['id']}" for each in listed(owner))
    assert not owner.api.data("PUT", second, **LATER)["recurring"]
    assert refusal(owner.api.put(second, json=LATER)) == (403, "forbidden")
    owner.api.data("DELETE", third)
    assert [start for start, _end in times(owner)] == ["02T09:00", "10T14:00", "23T09:00"]
    owner.api.data("DELETE", f"{first}?whole_series=true")
    assert listed(owner) == []


def test_a_series_is_changed_only_through_an_occurrence(owner):
    series_id = put_series(owner, Repeat.WEEKLY, "Lab", "02T09:00", "02T10:00")
    response = owner.api.put(f"/schedule/events/{series_id}", json=LATER)
    assert refusal(response) == (400, "whole_series")


@pytest.mark.parametrize("end", ["2026-03-10T14:00", "2026-03-09T14:00", "2027-06-01", "soon"])
def test_a_bad_end_changes_nothing(owner, end):
    event_id = put(owner, "Lunch", "02T12:00", "02T13:00")
    response = owner.api.put(f"/schedule/events/{event_id}", json=LATER | {"end": end})
    assert list(response.json["data"]["fields"]) == ["end"]
    assert times(owner) == [("02T12:00", "02T13:00")]


def test_nobody_else_sees_or_changes_an_event(owner, teammate, admin, outsider):
    path = f"/schedule/events/{put(owner, 'Lunch', '02T12:00', '02T13:00')}"
    for other in (teammate, admin, outsider):
        assert listed(other) == []
        assert refusal(other.api.put(path, json=LATER)) == (403, "forbidden")
        assert refusal(other.api.delete(path)) == (403, "forbidden")
    assert times(owner) == [("02T12:00", "02T13:00")]


def test_many_changes_in_one_transaction_are_announced_once(owner):
    with transaction():
        for day in ("03", "04", "05"):
            put(owner, "Gym", f"{day}T09:00", f"{day}T10:00")
        assert db.session.scalars(select(Work).filter_by(topic="agenda.changed")).all() == []
    assert len(db.session.scalars(select(Work).filter_by(topic="agenda.changed")).all()) == 1
