"""Changing a card's time with its picker."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from app.agenda.models import Event
from tests.desk import at, count, moment
from tests.feishu.talking import Talk, presses

DIRECT = {"direct": True, "at_bot": False}
GYM = {"title": "Gym", "start": "2026-03-03T10:00", "end": "2026-03-03T11:30"}


@pytest.fixture
def talk(desk, lark, owner, teammate, admin):
    return Talk(lark, owner, teammate, admin)


def redrawn(answer):
    assert answer["toast"]["type"] == "success", answer["toast"]
    return SimpleNamespace(content=answer["card"]["data"])


def events(person):
    listed = person.api.data(
        "GET", "/schedule/events", **{"from": at("Mon 00:00"), "to": at("Sun 00:00")}
    )["items"]
    return [(one["title"], one["start"], one["end"]) for one in listed]


def test_a_previews_block_goes_where_it_is_picked_unless_that_is_taken(talk, desk, lark, owner):
    owner.api.data("POST", "/schedule/events", **GYM)
    desk.offer()
    card = lark.sent[-1].content
    for unfit in ("2026-03-03 10:30", "2026-03-01 10:00", "9999-12-31 23:59", "soon"):
        assert talk.pick(card, unfit)["toast"]["type"] == "error"
    assert "card" not in talk.pick(card, "2026-03-03 15:00", by="ou_b")

    moved = redrawn(talk.pick(card, "2026-03-03 15:05"))
    assert desk.blocks() == []
    talk.click(moved, -2)
    assert [block["start"] for block in desk.blocks()] == [at("Tue 15:05")]
    assert talk.pick(card, "2026-03-03 16:00")["toast"]["type"] == "error"


def test_a_time_that_was_taken_since_has_its_reason_in_place_of_a_button(talk, desk, lark):
    desk.offer()
    card = lark.sent[-1]
    first, *others = presses(card.content)
    desk.event("Mon 11:00", "Mon 12:00", title="Dentist")

    refused = talk.click(card)["card"]["data"]

    assert (first["decision"], presses(refused)) == ("approve", others)
    assert "taken by “Dentist”" in str(refused)


def test_an_event_keeps_its_length_and_its_reminders_lead(talk, owner, admin, model):
    model.connect(admin)
    args = GYM | {"remind_at": "2026-03-03T09:45"}
    model.will({"changes": [{"name": "create_event", "args": args}]})
    card, proposal = talk.propose("gym", **DIRECT)

    moved = redrawn(talk.pick(card.content, "2026-03-04 18:00"))
    assert ("18:00–19:30" in str(moved), "15 minutes before" in str(moved)) == (True, True)
    assert "2026-03-04T18:00" in owner.pages.get(f"/proposals/{proposal.id}/edit").text
    assert count(Event) == 0
    talk.click(moved)
    assert events(owner) == [("Gym", at("Wed 18:00"), at("Wed 19:30"))]


def test_each_line_of_a_card_has_its_own_picker(talk, owner, admin, model):
    model.connect(admin)
    lines = [("create_event", GYM), ("create_task", {"title": "Pack"})]
    model.will({"changes": [{"name": name, "args": args} for name, args in lines]})
    card, _proposal = talk.propose("gym, and pack", **DIRECT)

    talk.click(redrawn(talk.pick(card.content, "2026-03-05 17:00", 1)))

    [task] = owner.api.data("GET", "/task/get")["items"]
    assert (task["deadline_at"], events(owner)[0][1]) == (at("Thu 17:00"), at("Tue 10:00"))


def test_a_meeting_is_approved_on_the_web_at_the_time_picked(talk, owner, teammate, admin, model):
    model.connect(admin)
    args = {"title": "Sync", "people": [teammate.name], "minutes": 30}
    model.will({"changes": [{"name": "arrange_meeting", "args": args}]})
    card, proposal = talk.propose("meet")

    redrawn(talk.pick(card.content, "2026-03-05 16:10"))
    owner.pages.post(f"/proposals/{proposal.id}/approve")

    assert events(owner) == [("Sync", at("Thu 16:10"), at("Thu 16:40"))]


def test_one_block_of_a_week_plan_moves_and_the_other_stays(talk, desk, owner):
    for title in ("Essay", "Slides"):
        task = {"title": title, "priority": 4, "deadline_at": at("Fri 18:00")}
        owner.api.data("POST", "/task/create", **task, estimated_sections=1)
    card, proposal = talk.propose("plan my week", **DIRECT)
    first = min(change["start"] for change in proposal.args["changes"])

    talk.click(redrawn(talk.pick(card.content, "2026-03-05 15:00", 1)))

    starts = [datetime.fromisoformat(start) for _title, start, _end in events(owner)]
    assert starts == [datetime.fromisoformat(first), moment("Thu 15:00")]
