"""One card marks time off and moves the blocks in it."""

from app.proposals import gate
from tests.chatting import Chat
from tests.desk import at


def block(desk, task_id, start, end):
    return desk.event(start, end, "Work", task_id=task_id)


def calendar(desk):
    window = {"from": at("Mon 00:00"), "to": at("Tue+ 00:00")}
    return desk.api.data("GET", "/schedule/events", **window)["items"]


def test_a_day_off_moves_what_it_can_names_the_rest_and_is_undone(desk):
    loose = block(desk, desk.task("Essay", "Fri 18:00", 4, 1), "Tue 08:00", "Tue 08:45")
    pinned = desk.task("Slides", "Fri 18:00", 4, 1)
    desk.event("Tue 16:15", "Tue 17:00", "Work", task_id=pinned, pinned=True)
    desk.event("Tue 10:00", "Tue 11:00", "Review")
    before, day = calendar(desk), at("Tue 00:00")[:10]

    asked = desk.person.pages.post("/calendar/time-off", data={"start": day})
    card = desk.person.pages.get(asked.location)
    assert "as time off, and move 1 block?" in card.text
    assert "These events stay: Review." in card.text
    assert "room in time: Slides" in card.text
    assert calendar(desk) == before

    [proposal] = gate.pending(desk.person.actor)
    desk.api.data("POST", f"/proposals/{proposal.id}/decide", type="approve")
    after = {each["id"]: each for each in calendar(desk)}
    assert after[loose]["start"][:10] == at("Wed 00:00")[:10]
    [off] = (each for each in after.values() if each["title"] == "Time off")
    assert (off["start"], off["end"], off["busy"]) == (at("Tue 00:00"), at("Wed 00:00"), True)
    again = desk.person.pages.post("/calendar/time-off", data={"start": day})
    assert "already marked" in again.text
    desk.api.data("POST", f"/proposals/{proposal.id}/undo")
    assert calendar(desk) == before


def test_a_model_asks_for_it_beside_another_change(desk, model):
    model.connect(desk.person)
    block(desk, desk.task("Essay", "Fri 18:00", 4, 1), "Mon 14:00", "Mon 14:45")
    days = {"start": at("Mon 00:00")[:10], "end": at("Tue 00:00")[:10]}
    model.will(
        {
            "changes": [
                {"name": "take_time_off", "args": days},
                {"name": "create_task", "args": {"title": "Buy medicine"}},
            ]
        }
    )
    Chat(desk.person).say("I am ill until tomorrow, push it all back, and I must buy medicine")
    [proposal] = gate.pending(desk.person.actor)
    desk.api.data("POST", f"/proposals/{proposal.id}/decide", type="approve")
    assert [each["start"][:10] for each in desk.blocks()] == [at("Wed 00:00")[:10]]
