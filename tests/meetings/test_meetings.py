"""Finding a time, making room, and what reaches whom afterwards."""

from sqlalchemy import select

from app.core.db import db
from app.data import erasure
from app.meetings import invitations
from app.memory import preferences
from app.memory.models import Avoid
from app.memory.preferences import PreferenceFields
from app.notifications.models import Notification
from app.proposals import gate
from tests.chatting import Chat
from tests.desk import at
from tests.fake_model import calling, handle
from tests.people import refusal
from tests.working import drain


def find(desk, start="Tue 00:00", end="Wed 00:00", people=("tom", "li"), minutes=60):
    window = {"from": at(start), "to": at(end)}
    asked = {"title": "Review", "people": list(people), "minutes": minutes}
    return desk.api.data("POST", "/meetings/find", **asked, **window)


def starts(found):
    return [each["start"] for each in found["candidates"]]


def decide(desk, card_id, kind="approve"):
    answer = desk.api.post(f"/proposals/{card_id}/decide", json={"type": kind})
    drain()
    return answer


def meeting(desk):
    window = {"from": at("Mon 00:00"), "to": at("Tue+ 00:00")}
    events = desk.api.data("GET", "/schedule/events", **window)["items"]
    return next((event for event in events if event["rsvp"]), None)


def card(desk):
    [waiting] = gate.pending(desk.person.actor)
    return waiting


def told(desk):
    theirs = select(Notification.summary).filter_by(user_id=desk.person.id)
    return list(db.session.scalars(theirs.order_by(Notification.id)))


def block(desk, start, end, due="Fri 18:00", **fields):
    task_id = desk.task("Secret draft", due=due, priority=4, sections=1)
    return desk.event(start, end, "Secret draft", task_id=task_id, **fields)


def test_times_suit_each_calendar_zone_buffer_and_preference(team):
    mei, tom, li = team
    tom.api.data("PUT", "/profile", timezone="Europe/Berlin")  # 16:00 to 19:00 in Shanghai
    li.api.data("PUT", "/profile", buffer_minutes=15)
    li.event("Tue 15:00", "Tue 16:00")
    mei.event("Wed 16:30", "Wed 17:30")
    preferences.add(tom.person.actor, PreferenceFields(text="No", avoid=Avoid(weekdays=(3,))))

    found = find(mei, end="Sat 00:00")

    assert starts(found) == [at("Tue 16:30"), at("Fri 16:00"), at("Fri 17:00")]
    assert meeting(mei) is None
    assert find(mei, "Wed 00:00", "Fri 00:00") == {
        "proposal_id": None,
        "candidates": [],
        "unseen": [],
    }


def test_a_calendar_that_is_not_shared_is_named_and_not_used(team):
    mei, tom, _li = team
    tom.event("Tue 09:00", "Tue 18:00")
    tom.api.data("PUT", "/profile", share_busy=False)

    found = find(mei)

    assert (starts(found)[0], found["unseen"]) == (at("Tue 09:00"), ["tom"])
    page = mei.pages.get(f"/assistant/{card(mei).conversation_id}").text
    assert "I could not see the calendar of Tom" in page


def test_invitations_answers_a_move_and_a_cancellation_reach_everyone(team, each_database):
    mei, tom, li = team
    offered = find(mei)["proposal_id"]
    mei.pages.post(f"/proposals/{offered}/approve", data={"option": "2"})
    drain()
    assert (meeting(tom)["start"], meeting(tom)["rsvp"]) == (at("Tue 10:00"), "pending")
    assert meeting(tom)["attendees"] == ["mei", "tom", "li"]
    assert tom.waiting() == 1

    Chat(tom.person, conversation_id=card(tom).conversation_id).say("接受")
    assert Chat(li.person, conversation_id=card(li).conversation_id).say("decline")["reply"] == (
        "You declined."
    )
    invitations.notify_guest(meeting(mei)["id"], tom.person.id)
    invitations.notify_organiser(meeting(mei)["id"], li.person.id)
    assert meeting(mei)["answers"] == {"mei": "accepted", "tom": "accepted", "li": "declined"}
    assert told(mei) == ["Li has declined “Review”, Tue 3 Mar 10:00–11:00."]
    assert len(told(tom)) == 1
    assert starts(find(li, "Tue 10:00", "Tue 11:00", ["tom"])) == []
    assert not meeting(li)["busy"]

    later = {"title": "Review", "start": at("Wed 14:00"), "end": at("Wed 15:00")}
    by_guest = tom.api.put(f"/schedule/events/{meeting(tom)['id']}", json=later)
    assert refusal(by_guest) == (400, "not_organiser")
    mei.api.data("PUT", f"/schedule/events/{meeting(mei)['id']}", **later)
    drain()
    for guest in (tom, li):
        assert (meeting(guest)["start"], meeting(guest)["rsvp"]) == (at("Wed 14:00"), "pending")
        assert card(guest).args["start"] == at("Wed 14:00")

    mei.api.data("DELETE", f"/schedule/events/{meeting(mei)['id']}")
    drain()
    for guest in (tom, li):
        assert (meeting(guest), guest.waiting()) == (None, 0)
        assert told(guest)[-1] == "“Review”, Wed 4 Mar 14:00–15:00, has been cancelled."


def test_room_is_made_where_least_moves_and_only_on_each_owners_yes(team):
    mei, tom, li = team
    mei.event("Tue 13:30", "Tue 17:00")
    block(tom, "Tue 09:00", "Tue 10:00", pinned=True)
    for desk in team:
        block(desk, "Tue 10:00", "Tue 11:00")
    # Alone in its hour, but with nowhere else to go before its deadline.
    li.event("Mon 09:00", "Tue 10:00")
    block(li, "Tue 11:00", "Tue 12:00", due="Tue 12:00")
    block(tom, "Tue 17:00", "Tue 18:00")
    block(mei, "Tue 17:00", "Tue 18:00")
    before = tom.blocks(), mei.blocks()

    found = find(mei)
    assert starts(found) == [at("Tue 17:00")]
    decide(mei, found["proposal_id"])
    assert at("Tue 17:00") not in [each["start"] for each in mei.blocks()]
    assert tom.blocks() == before[0]

    invitation = card(tom).id
    decide(tom, invitation)
    assert [each["start"] for each in tom.blocks()][-1] == at("Tue 16:00")
    tom.api.data("POST", f"/proposals/{invitation}/undo")
    drain()
    assert (tom.blocks(), meeting(tom)["rsvp"]) == (before[0], "pending")

    tom.event("Tue 16:00", "Tue 17:00")
    assert refusal(decide(tom, card(tom).id)) == (409, "plans_changed")
    assert decide(tom, card(tom).id).status_code == 200

    mei.api.data("POST", f"/proposals/{found['proposal_id']}/undo")
    assert (mei.blocks(), meeting(mei), meeting(tom)) == (before[1], None, None)


def test_no_room_is_made_from_hours_that_unplanned_work_needs(team):
    mei, tom, li = team
    tom.event("Mon 09:00", "Tue 16:00")
    block(tom, "Tue 16:00", "Tue 17:00", due="Tue 18:00")
    li.event("Tue 17:00", "Tue 18:00")
    assert starts(find(mei)) == [at("Tue 16:00")]

    tom.task("Not yet planned", due="Tue 18:00", priority=4, sections=1)

    assert starts(find(mei)) == []


def test_a_time_taken_meanwhile_is_refused_without_its_title(team):
    mei, tom, _li = team
    found = find(mei)
    tom.event("Tue 09:00", "Tue 10:00", "Dentist")

    answer = decide(mei, found["proposal_id"])

    assert refusal(answer) == (409, "slot_taken")
    assert answer.json["message"] == "Not free then: Tom."


def test_the_pages_find_a_time_take_an_answer_and_ask_once_about_sharing(team, admin):
    mei, tom, li = team
    assert "Tom" in mei.pages.get(f"/meetings/find?project_id={mei.project_id}").text
    form = {"people": ["tom", "li"], "window_start": "2026-03-03", "window_end": "2026-03-03"}
    assert mei.pages.post("/meetings/find", data=form | {"people": []}).status_code == 400
    mei.pages.post("/meetings/find", data=form)
    decide(mei, card(mei).id)

    assert "week-block is-invited" in tom.pages.get("/calendar").text
    assert "No answer yet" in tom.pages.get(f"/calendar/events/{meeting(tom)['id']}").text
    tom.pages.post(f"/meetings/{meeting(tom)['id']}/rsvp", data={"rsvp": "accepted"})
    li.api.data("DELETE", f"/schedule/events/{meeting(li)['id']}")
    drain()
    assert meeting(mei)["answers"] == {"mei": "accepted", "tom": "accepted", "li": "declined"}
    assert (tom.waiting(), li.waiting()) == (0, 0)

    li.person.set(share_busy=None)
    assert "/meetings/sharing" in li.pages.get("/calendar").text
    li.pages.post("/meetings/sharing", data={"share_busy": "false"})
    assert "/meetings/sharing" not in li.pages.get("/calendar").text

    erasure.remove_account(admin.actor, mei.person.id)
    drain()
    assert meeting(tom) is None
    assert "cancelled" in told(tom)[-1]


def test_chat_answers_about_the_person_named_and_shows_the_model_no_title(team, model, admin):
    mei, tom, li = team
    tom.event("Wed 14:00", "Wed 16:00", "Dentist")
    li.api.data("PUT", "/profile", share_busy=False)
    model.connect(mei.person)
    asked = {"people": "Tom、Li", "first_day": "2026-03-04", "from_time": "14:00"}
    wish = {"title": "Review", "people": ["Tom"], "window_start": "2026-03-04T14:00"}
    model.will(
        calling(("find_busy_time", asked)),
        {"reply": "Here it is."},
        {"changes": [{"name": "arrange_meeting", "args": wish}]},
        {"changes": [{"name": "choose_time", "args": {"start": "2026-03-05T09:00"}}]},
    )
    chat = Chat(mei.person, project_id=mei.project_id)

    reply = chat.say("are Tom and Li free on Wednesday afternoon")["reply"]
    assert "Tom is free at these times" in reply
    assert "1. Wed 4 Mar 16:00–18:00" in reply
    assert "I could not see the calendar of Li" in reply
    assert "1. Wed 4 Mar 16:00–17:00" in chat.say("find an hour with Tom")["reply"]
    chat.say("let us take the Thursday one", "confirm")

    assert meeting(tom)["start"] == at("Thu 09:00")
    assert not any("Dentist" in request.text for request in model.requests)


def test_a_projects_card_says_nothing_of_someone_outside_it(team, model):
    mei, tom, _li = team
    tom.event("Tue 09:00", "Tue 18:00")
    other = mei.api.data("POST", "/projects", name="Other")["id"]
    model.connect(mei.person)
    wish = {"people": ["tom"], "start": "2026-03-03T10:00"}
    model.will(*[{"changes": [{"name": "arrange_meeting", "args": wish}]}] * 2)

    assert "Not free then: Tom." in Chat(mei.person).say("meet Tom tomorrow at ten")["reply"]
    reply = Chat(mei.person, project_id=other).say("meet Tom tomorrow at ten")["reply"]
    assert "Not free" not in reply
    assert "could not see the calendar of Tom" in reply


def test_chat_warns_of_a_busy_guest_and_undoing_a_cancellation_invites_again(team, model):
    mei, tom, _li = team
    decide(mei, find(mei, people=["tom"])["proposal_id"])
    tom.event("Wed 09:00", "Wed 10:00", "Dentist")
    model.connect(mei.person)

    def changing(name, **args):
        return lambda seen: {
            "changes": [{"name": name, "args": {"event_id": handle(seen, "Review"), **args}}]
        }

    model.will(changing("move_event", start="2026-03-04"), changing("delete_event"))
    chat = Chat(mei.person)
    chat.say("move the review to Wednesday")
    page = mei.pages.get(f"/assistant/{card(mei).conversation_id}").text
    assert "Not free then: Tom." in page
    assert "Dentist" not in page

    [call] = chat.say("no", "cancel the review")["pending_calls"]
    decide(mei, call["id"])
    assert meeting(tom) is None
    mei.api.data("POST", f"/proposals/{call['id']}/undo")
    drain()
    assert (meeting(tom)["rsvp"], tom.waiting()) == ("pending", 1)


def test_a_guest_who_does_not_share_is_still_not_invited_at_night(team):
    mei, tom, _li = team
    tom.api.data("PUT", "/profile", timezone="Europe/Berlin", share_busy=False)

    assert starts(find(mei)) == [at("Tue 16:00"), at("Tue 17:00")]


def test_a_search_replaces_a_card_only_for_the_same_days_and_an_edit_names_people_freely(team):
    mei, tom, _li = team
    first, second = find(mei), find(mei)
    find(mei, "Thu 00:00", "Fri 00:00")
    assert refusal(decide(mei, first["proposal_id"])) == (409, "replaced")

    def edit(*people):
        args = {"title": "Review", "people": people, **second["candidates"][1]}
        path = f"/proposals/{second['proposal_id']}/decide"
        return mei.api.post(path, json={"type": "edit", "args": args})

    assert refusal(edit("tom")) == (400, "other_target")
    assert edit("mei", "li", "Tom").status_code == 200
    assert meeting(tom)["start"] == at("Tue 10:00")
