"""Meetings with people whose calendars are in Feishu."""

from datetime import timedelta

import pytest

from app.agenda import events
from app.agenda.spans import Span
from app.feishu.calendar import free_busy
from app.feishu.identity import grants
from tests.chatting import Chat
from tests.desk import at, moment
from tests.people import refusal


def find(mei, *guests, end="Tue 12:00"):
    names, window = (
        [guest.person.name for guest in guests],
        {"from": at("Tue 09:00"), "to": at(end)},
    )
    return mei.person.api.data("POST", "/meetings/find", title="Review", people=names, **window)


def decide(mei, found, **decision):
    return mei.person.api.post(f"/proposals/{found['proposal_id']}/decide", json=decision)


def meet(mei, *guests):
    assert decide(mei, find(mei, *guests), type="approve").status_code == 200
    mei.settle()
    return mei.feishu.named("Review")["event_id"]


def answers(*people):
    return [[each.rsvp for each in who.occurrences()] for who in people]


def asked(sync):
    return [call.json["user_ids"] for call in sync.lark.calls if "freebusy" in call.path]


def test_a_time_is_found_around_the_feishu_calendar_of_one_who_never_opened_canmou(crew):
    mei, tom, li = crew
    tom.person.set(share_busy=False)
    li.feishu.add("Secret", moment("Tue 09:00"), moment("Tue 11:00"))
    li.feishu.answer(li.feishu.invite("No", moment("Tue 11:00"), moment("Tue 12:00")), "decline")
    found = find(mei, tom, li)
    assert [each["start"] for each in found["candidates"]] == [at("Tue 11:00")]
    assert (found["unseen"], asked(mei)) == ([tom.person.name], [["ou_li"]])
    earlier = {
        "title": "Review",
        "people": [tom.person.name, "li"],
        "start": at("Tue 10:00"),
        "end": at("Tue 11:00"),
    }
    assert refusal(decide(mei, found, type="edit", args=earlier)) == (409, "slot_taken")


@pytest.mark.slow
@pytest.mark.parametrize("when", [{"window_start": "2026-03-03"}, {"start": at("Tue 09:00")}])
def test_chat_asks_feishu_too(crew, model, when):
    mei, _tom, li = crew
    li.feishu.add("Secret", moment("Tue 09:00"), moment("Tue 11:00"))
    model.connect(mei.person)
    model.will({"changes": [{"name": "arrange_meeting", "args": {"people": ["Li"], **when}}]})
    said = str(Chat(mei.person).say("meet Li tomorrow"))
    assert ("Not free then: Li" if "start" in when else "1. Tue 3 Mar 11:00") in said
    assert (asked(mei), "Secret" in said) == ([["ou_li"]], False)


def test_a_calendar_that_feishu_does_not_give_is_named_and_not_taken_as_free(crew):
    mei, _tom, li = crew
    mei.lark.fail(190003, status=500, path="/calendar/v4/freebusy")
    assert (find(mei, li)["unseen"], len(asked(mei))) == (["li"], 1)


def test_busy_time_is_asked_for_within_feishus_limits(sync):
    open_ids, start = [f"ou_{n}" for n in range(11)], moment("Mon 09:00")
    late = Span(start + timedelta(days=20), start + timedelta(days=21))
    sync.lark.calendars["ou_10"].add("Trip", late.start, late.end)
    found = free_busy.fetch(grants.client_for(sync.person.id), open_ids, Span(start, late.end))
    assert (found["ou_10"], len(found), len(asked(sync))) == ([late], 11, 4)


@pytest.mark.slow
@pytest.mark.usefixtures("each_database")
def test_a_meeting_is_one_invitation_that_follows_it(crew):
    mei, tom, li = crew
    event_id = meet(mei, tom, li)
    assert mei.feishu.guests[event_id] == ["ou_a", "ou_tom", "ou_li"]
    assert mei.feishu.events[event_id]["visibility"] == "default"
    for guest in (tom, li):
        guest.feishu.answer(event_id, "accept")
    mei.settle()
    assert answers(tom, li) == [["accepted"], ["accepted"]]
    assert [len(who.there()) for who in crew] == [1, 1, 1]

    later = Span(moment("Wed 14:00"), moment("Wed 15:00"))
    events.move(mei.person.actor, mei.named("Review").id, later)
    mei.settle()
    assert answers(tom, li) == [["pending"], ["pending"]]
    assert all(who.here() == who.there() == mei.here() for who in crew)

    li.feishu.answer(event_id, "decline")
    path = f"/schedule/events/{tom.named('Review').id}/rsvp"
    tom.person.api.data("POST", path, rsvp="declined")
    mei.settle()
    assert "Li has declined" in "".join(mei.told())
    assert (mei.feishu.guests[event_id], tom.there()) == (["ou_a", "ou_li"], [])
    tom.person.api.data("POST", path, rsvp="accepted")
    mei.settle()
    assert (answers(tom), len(tom.there())) == ([["accepted"]], 1)

    events.remove(mei.person.actor, mei.named("Review").id)
    mei.settle()
    assert all(who.here() == who.there() == [] for who in crew)


@pytest.mark.slow
def test_an_invitation_that_is_refused_is_shown_and_leaves_a_guest_their_own_copy(crew):
    mei, tom, _li = crew
    path, routes = "/calendar/v4/calendars/{calendar}/events/{id}/attendees", mei.lark._routes
    mei.lark.route("POST", path, lambda _call: {"code": 193002})
    event_id = meet(mei, tom)
    tom.person.api.data("POST", f"/schedule/events/{tom.named('Review').id}/rsvp", rsvp="accepted")
    mei.settle()
    assert "193002" in mei.person.pages.get("/calendar").text
    assert tom.feishu.named("Review")["visibility"] == "private"
    del routes[0]
    mei.person.pages.post("/feishu/sync")
    mei.settle()
    assert (tom.feishu.named("Review")["event_id"], answers(tom)) == (event_id, [["accepted"]])
