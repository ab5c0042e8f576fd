"""No import destroys what a person had, and each can be looked at first and undone."""

from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from sqlalchemy import select

from app.agenda.imports import service as imports
from app.agenda.models import Event, ImportedCalendar
from app.core import clock
from app.core.db import db
from app.proposals.models import Proposal
from jobs import retention
from tests.agenda.test_importing import (
    LONG_UID,
    WEEKLY,
    bring,
    event,
    file,
    look,
    march,
    send,
    shown,
)
from tests.people import refusal

THREE = event("1", "Maths", 2), event("2", "Lab", 9), event("3", "Gym", 16)


def edit(person, occurrence, **changes):
    fields = {name: occurrence[name] for name in ("title", "start", "end", "location")}
    person.api.data("PUT", f"/schedule/events/{occurrence['id']}", **fields | changes)


def move(person, occurrence, day):
    edit(person, occurrence, start=f"2026-03-{day}T19:00", end=f"2026-03-{day}T20:00")


def delete(person, occurrence, query=""):
    person.api.data("DELETE", f"/schedule/events/{occurrence['id']}{query}")


def preview(person, *events, **fields):
    data = {"file": (BytesIO(file(*events)), "term.ics"), **fields}
    return person.api.post("/schedule/import/preview", data=data).json["data"]


def approve(person, previewed):
    return person.api.post(
        f"/proposals/{previewed['proposal_id']}/decide", json={"type": "approve"}
    )


def undo(person, imported):
    return person.api.post(f"/proposals/{imported['proposal_id']}/undo")


def rows():
    tables = (Event.__table__, ImportedCalendar.__table__)
    return [db.session.execute(select(each).order_by(each.c.id)).all() for each in tables]


@pytest.mark.parametrize(
    "other",
    [
        [event("1", "Dentist", 1)],
        [event("1", "Dentist", 2), event("2", "Choir", 9), event("3", "Chess", 16)],
        [event("1", "Maths", 3), event("2", "Choir", 10), event("3", "Chess", 17)],
    ],
    ids=["one", "same times", "one title in common"],
)
def test_unrelated_calendars_with_one_name_and_the_same_uids_both_stand(owner, other):
    bring(owner, *THREE, name="calendar.ics")
    assert bring(owner, *other, name="calendar.ics") == {"added": len(other)}
    newer = event("1", "Maths", 2), event("2", "Lab", 11)
    assert bring(owner, *newer, name="calendar.ics") == {"unchanged": 1, "updated": 1, "removed": 1}
    assert bring(owner, *other, name="calendar.ics") == {"unchanged": len(other)}


def test_a_newer_export_updates_an_event_that_changed_altogether(owner):
    bring(owner, *THREE)
    assert bring(owner, *THREE[:2], event("3", "Swim", 18)) == {"unchanged": 2, "updated": 1}


def test_classes_with_new_times_and_new_uids_do_not_double_under_a_new_name(owner):
    bring(owner, event("a", "Maths", 2, WEEKLY), event("b", "Lab", 3, WEEKLY))
    later = event("c", "Maths", 9, WEEKLY), event("d", "Lab", 11, WEEKLY)
    assert bring(owner, *later, name="export.ics") == {"updated": 2}


def test_a_part_of_a_calendar_under_another_name_removes_nothing(owner):
    bring(owner, *THREE)
    for _ in range(2):
        assert bring(owner, *THREE[:2], name="part.ics") == {"unchanged": 2}


def test_an_event_that_turns_unreadable_stays(owner):
    bring(owner, *THREE)
    assert bring(owner, *THREE[:2], THREE[2].replace("202603", "soon")) == {"unchanged": 2}


def test_changed_and_deleted_events_stay_so_and_take_the_files_other_news(owner, each_database):
    bring(owner, *THREE, event("4", "Art", 20, WEEKLY))
    maths, lab, gym, art, _ = march(owner)
    edit(owner, maths, title="Algebra")
    move(owner, lab, 10)
    delete(owner, gym)
    delete(owner, art, "?whole_series=true")
    assert bring(owner, *THREE, event("4", "Art", 20, WEEKLY)) == {"unchanged": 4}
    assert shown(owner) == ["Algebra 2", "Lab 10"]

    newer = event("1", "Maths", 3), event("2", "Lab", 12, "LOCATION:B"), event("3", "Gym", 17)
    for _ in range(2):
        bring(owner, *newer)
        assert shown(owner) == ["Algebra 3", "Lab 10"]
    assert march(owner)[1]["location"] == "B"


def test_what_the_person_changed_outlives_its_source(owner, each_database):
    kept = [event(f"k{day}", "Kept", day) for day in (1, 2, 3)]
    bring(owner, *kept, event("1", "Maths", 4, WEEKLY), event("2", "Lab", 5))
    maths, lab = march(owner)[3:5]
    move(owner, maths, 20)
    move(owner, lab, 21)
    assert bring(owner, *kept) == {"unchanged": 3, "removed": 1}
    assert shown(owner)[3:] == ["Maths 20", "Lab 21"]


def test_changes_stay_when_an_event_becomes_a_series_and_back(owner):
    bring(owner, event(LONG_UID, "Maths", 2))
    move(owner, march(owner)[0], "03")
    bring(owner, event(LONG_UID, "Maths", 2, WEEKLY))
    assert shown(owner) == ["Maths 3", "Maths 9", "Maths 16", "Maths 23"]
    for _ in range(2):
        bring(owner, event(LONG_UID, "Maths", 2))
        assert shown(owner) == ["Maths 3"]


def test_a_file_can_move_and_cancel_occurrences_of_an_earlier_series(owner):
    bring(owner, event(LONG_UID, "Maths", 2, WEEKLY), event("2", "Lab", 30))
    moved = event(LONG_UID, "Maths", 10, "RECURRENCE-ID:20260309T090000")
    cancelled = event(LONG_UID, "Maths", 16, "RECURRENCE-ID:20260316T090000", "STATUS:CANCELLED")
    assert bring(owner, moved, cancelled) == {"updated": 1}
    assert shown(owner) == ["Maths 2", "Maths 10", "Maths 23", "Lab 30"]


def test_a_preview_writes_nothing_and_undo_restores_every_row(owner, each_database):
    bring(owner, *THREE, event("4", "Art", 20, WEEKLY), event("5", "Talk", 25))
    maths, _lab, _gym, art, _talk, _art = march(owner)
    delete(owner, maths)
    move(owner, art, 21)
    before = rows()
    newer = *THREE[:2], event("3", "Gym", 17), event("5", "Talk", 25), event("6", "Swim", 18)
    previewed = preview(owner, *newer, term_start="2026-03-02")
    assert [(c["op"], (c["before"] or c["after"])["title"]) for c in previewed["changes"]] == [
        ("remove", "Art"),
        ("change", "Gym"),
        ("keep", "Maths"),
        ("add", "Swim"),
    ]
    assert rows() == before
    assert approve(owner, previewed).json["data"]["result"]["removed"] == 1
    assert shown(owner) == ["Lab 9", "Gym 17", "Swim 18", "Art 21", "Talk 25"]
    assert undo(owner, previewed).status_code == 200
    assert rows() == before
    assert owner.api.data("GET", "/profile")["term_start"] is None


def test_imports_are_undone_last_first_and_never_over_a_later_change(owner):
    first = send(owner, file(*THREE)).json["data"]
    second = send(owner, file(*THREE[:2], event("3", "Gym", 17))).json["data"]
    assert refusal(undo(owner, first)) == (409, "changed_since")
    assert [undo(owner, each).status_code for each in (second, first)] == [200, 200]
    assert rows() == [[], []]

    again = send(owner, file(*THREE)).json["data"]
    move(owner, march(owner)[0], "03")
    assert refusal(undo(owner, again)) == (409, "changed_since")
    assert len(march(owner)) == 3


def test_an_import_does_only_what_was_shown(owner):
    bring(owner, *THREE[:2])
    previewed = preview(owner, *THREE[:2])
    url, form, _page = look(owner, file(*THREE[:2]))
    bring(owner, *THREE)
    assert refusal(approve(owner, previewed)) == (409, "changed_since")
    assert "Will be removed" in owner.pages.post(url, data=form | {"save": "true"}).text
    assert len(march(owner)) == 3


def test_the_person_can_say_which_calendar_a_file_is(owner, teammate):
    bring(owner, *THREE)
    [calendar] = owner.api.data("GET", "/schedule/calendars")["items"]
    assert preview(owner, *THREE[:2], calendar="new")["removed"] == 0
    assert preview(owner, event("9", "Art", 1), calendar=calendar["id"])["removed"] == 3
    assert send(teammate, file(*THREE), calendar=calendar["id"]).status_code == 403


def test_no_copy_outlasts_a_removed_calendar_or_an_abandoned_preview(owner):
    bring(owner, *THREE)
    bring(owner, *THREE[:2])
    imports.remove(owner.actor, imports.listed(owner.actor)[0].id)
    preview(owner, *THREE)
    with time_machine.travel(clock.now() + timedelta(days=1)):
        retention.sweep()
    assert db.session.scalars(select(Proposal)).all() == []
