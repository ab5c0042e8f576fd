import pytest
import time_machine

from app.agenda.fields import Repeat
from app.agenda.week import week_of
from tests.agenda.calendars import NOW, listed, pencil, put, put_block, put_series, times

LUNCH = {"title": "Lunch", "start": "2026-03-05T12:00", "end": "2026-03-05T13:00"}


@pytest.fixture(autouse=True)
def _wednesday():
    with time_machine.travel(NOW):
        yield


def test_the_page_shows_this_week_or_the_one_asked_for(owner):
    put(owner, "<b>Soon</b>", "05T12:00", "05T13:00")
    put(owner, "Afterwards", "12T12:00", "12T13:00")
    now, later = (owner.pages.get(f"/calendar?week={day}").text for day in ("", "2026-03-15"))
    assert "&lt;b&gt;Soon" in now
    assert "Afterwards" not in now
    assert "Afterwards" in later
    assert "Nothing in this week" in owner.pages.get("/calendar?week=2200-12-31").text
    assert owner.pages.get("/calendar?week=9999-12-31").status_code == 400


def test_a_pending_block_links_to_its_conversation_unless_it_is_the_draft(owner, teammate):
    proposal = pencil(owner, "Essay", "05T14:00", "05T15:40")
    assert f'href="/assistant/{proposal.conversation_id}"' in owner.pages.get("/calendar").text
    assert "Essay" not in teammate.pages.get("/calendar").text
    assert week_of(owner.actor, NOW.date(), without_proposal=proposal.id).is_empty


def test_a_suggested_block_offers_its_conversation(owner):
    proposal = pencil(owner, "Essay", "05T14:00", "05T15:40")
    block_id = put_block(owner, "Essay", "05T14:00", "05T15:40", active_preview_id=proposal.id)
    form = owner.pages.get(f"/calendar/events/{block_id}", htmx=True).text
    assert f'href="/assistant/{proposal.conversation_id}"' in form


def test_events_are_added_without_scripts_and_may_overlap(owner):
    owner.pages.post("/calendar/events", data=LUNCH)
    response = owner.pages.post("/calendar/events", data=LUNCH | {"free": "true"})
    assert response.location == "/calendar?week=2026-03-05"
    assert sorted(each["busy"] for each in listed(owner)) == [False, True]


def test_the_last_day_of_an_all_day_event_counts_in_full(owner):
    days = {"title": "Trip", "start": "2026-03-05", "end": "2026-03-05", "all_day": "true"}
    owner.pages.post("/calendar/events", data=days)
    assert times(owner) == [("05T00:00", "06T00:00")]
    form = owner.pages.get(f"/calendar/events/{listed(owner)[0]['id']}").text
    assert form.count('type="date" value="2026-03-05"') == 2


@pytest.mark.parametrize("all_day", [{}, {"all_day": "true"}])
@pytest.mark.parametrize(
    ("repeat", "until", "days"),
    [
        ("daily", "2026-03-08", [5, 6, 7, 8]),
        ("weekdays", "2026-03-10", [5, 6, 9, 10]),
        ("weekly", "", [5, 12, 19, 26]),
        ("", "2026-03-01", [5]),
    ],
)
def test_an_event_repeats_up_to_its_last_day(owner, repeat, until, days, all_day):
    owner.pages.post("/calendar/events", data=LUNCH | all_day | {"repeat": repeat, "until": until})
    assert [int(start[:2]) for start, _end in times(owner)] == days


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"end": "2026-03-05T11:00"}, "The end must be after the start."),
        ({"end": "2027-06-05T11:00"}, "at most 400 days"),
        ({"repeat": "daily", "until": "2026-03-04"}, "cannot be before the first"),
        ({"title": " "}, "This is required."),
    ],
)
def test_a_refused_form_keeps_what_was_typed(owner, bad, cause):
    typed = LUNCH | {"location": "Canteen"} | bad
    response = owner.pages.post("/calendar/events", data=typed, htmx=True)
    assert response.status_code == 400
    assert cause in response.text
    assert 'value="Canteen"' in response.text
    assert listed(owner) == []


def test_a_moved_occurrence_keeps_its_details(owner):
    put_series(owner, Repeat.WEEKLY, "Gym", "02T18:00", "02T19:00", location="Hall", busy=False)
    owner.pages.post("/calendar/move", data=LUNCH | {"id": listed(owner)[0]["id"]})
    moved, following = listed(owner)[:2]
    assert (moved["title"], moved["location"], moved["busy"]) == ("Gym", "Hall", False)
    assert (moved["start"][8:16], following["start"][8:16]) == ("05T12:00", "09T18:00")


def test_nobody_else_opens_moves_or_deletes_an_event(owner, teammate, outsider):
    event_id = put(owner, "Doctor", "02T12:00", "02T13:00")
    path = f"/calendar/events/{event_id}"
    for other in (teammate, outsider):
        answers = [
            other.pages.get(path),
            other.pages.post(path, data=LUNCH),
            other.pages.post(path, data={}),
            other.pages.post(f"{path}/delete"),
            other.pages.post("/calendar/move", data=LUNCH | {"id": event_id}),
        ]
        assert {answer.status_code for answer in answers} == {403}
    assert times(owner) == [("02T12:00", "02T13:00")]
