from datetime import time

import pytest

from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.conversations import cards, log
from app.core.errors import Conflict
from app.memory import preferences
from app.proposals import gate, offers
from tests.desk import moment
from tests.working import drain

PAGE = "/settings/preferences"
WEEKENDS = {"text": "No weekends", "avoid": {"weekdays": [6, 5]}}


def offer(person, name, args):
    return offers.offer(person.actor, log.start(person.actor, "Chat"), name, args, []).id


def starts(person, first, last):
    slots = profile_of(person.actor).slots(1, Span(moment(first), moment(last)))
    return [slot.span.start for slot in slots]


def test_hours_that_cross_midnight_belong_to_the_day_they_begin_on(owner):
    night = {"text": "Friday night", "day-4": "true", "avoid.start": "20:00", "avoid.end": "11:05"}
    owner.pages.post(f"{PAGE}/new", data=night)
    assert starts(owner, "Fri 18:00", "Sat 12:00") == [moment("Fri 19:00"), moment("Sat 11:10")]
    assert starts(owner, "Fri 00:00", "Fri 09:00") == [moment("Fri 08:00")]
    assert "from 20:00 to 11:05 the next day on Fri" in owner.pages.get(PAGE).text


def test_no_room_names_the_preference_and_changing_it_brings_a_card(desk):
    desk.pages.post(f"{PAGE}/new", data={"text": "Mondays are for rest", "day-0": "true"})
    desk.pages.post(f"{PAGE}/new", data={"text": "Sundays too", "day-6": "true"})
    desk.task(due="Mon 22:00")
    drain()
    assert "keep that time free: “Mondays are for rest”." in desk.notices()[0]["summary"]

    mondays = preferences.listed(desk.person.actor)[0]
    desk.pages.post(f"{PAGE}/{mondays.id}", data={"text": "Mondays are hard"})
    drain()
    waiting = cards.waiting(desk.person.actor)
    assert [card.card_type for card, _ in waiting] == ["active_schedule_preview"]


def test_remembering_and_forgetting_can_both_be_undone(each_database, owner):
    remembered = offer(owner, "remember_preference", WEEKENDS)
    kept = gate.approve(owner.actor, remembered).result
    assert starts(owner, "Sat 00:00", "Mon+ 00:00") == []

    forgotten = offer(owner, "forget_preference", {"preference_id": kept["preference_id"]})
    gate.approve(owner.actor, forgotten)
    assert starts(owner, "Sat 00:00", "Mon+ 00:00")
    gate.undo(owner.actor, forgotten)
    assert starts(owner, "Sat 00:00", "Mon+ 00:00") == []
    gate.undo(owner.actor, remembered)
    assert preferences.listed(owner.actor) == []


def test_the_same_time_in_other_words_is_a_duplicate(owner):
    gate.approve(owner.actor, offer(owner, "remember_preference", WEEKENDS))
    with pytest.raises(Conflict, match="No weekends"):
        offer(owner, "remember_preference", {"text": "Rest", "avoid": {"weekdays": [5, 6]}})


def test_the_card_can_be_edited(owner):
    path = f"/proposals/{offer(owner, 'remember_preference', WEEKENDS)}/edit"
    assert owner.pages.get(path).text.count("checked") == 2
    owner.pages.post(path, data={"text": "No late nights", "avoid.start": "22:00"})
    [preference] = preferences.listed(owner.actor)
    assert (preference.avoid.start, len(preference.avoid.weekdays)) == (time(22), 7)


def test_the_whole_week_cannot_be_kept_free(owner):
    week = {f"day-{day}": "true" for day in range(7)}
    answer = owner.pages.post(f"{PAGE}/new", data={"text": "Never", "avoid": "", **week})
    assert (answer.status_code, answer.text.count("every hour of the week")) == (400, 1)
    assert preferences.listed(owner.actor) == []


def test_a_preference_is_its_owners_alone(owner, admin):
    owner.pages.post(f"{PAGE}/new", data={"text": "Short answers"})
    [preference] = preferences.listed(owner.actor)
    assert "Short answers" not in admin.pages.get(PAGE).text
    assert admin.pages.post(f"{PAGE}/{preference.id}/delete").status_code == 403
