"""Long work, order and habits, through the planner, chat, triggers and repair."""

from collections import Counter
from datetime import datetime, timedelta

import pytest

from app.tasks.events.block_commands import PLACE_TASK
from tests.chatting import Chat
from tests.desk import at, moment
from tests.fake_model import handle
from tests.working import drain


@pytest.fixture
def office(desk):
    desk.api.data("PUT", "/profile", day="office")
    return desk


def task(desk, title, due=None, **fields):
    fields = {"priority": 4, "deadline_at": due if not due or "-" in due else at(due)} | fields
    return desk.api.data("POST", "/task/create", title=title, **fields)["id"]


def plan(desk, *, apply=True):
    made = desk.api.data("POST", "/schedule/plan")
    if apply and made["proposal_id"]:
        desk.api.data("POST", f"/proposals/{made['proposal_id']}/decide", type="approve")
    return made


def state(desk, task_id):
    return next(t for t in desk.api.data("GET", "/task/get")["items"] if t["id"] == task_id)


def events(desk, **match):
    window = {"from": at("Mon 00:00"), "to": "2026-04-01"}
    found = desk.api.data("GET", "/schedule/events", **window)["items"]
    return [each for each in found if all(each[name] == match[name] for name in match)]


def days(blocks):
    return [int(block["start"][8:10]) for block in blocks]


def length(block):
    return datetime.fromisoformat(block["end"]) - datetime.fromisoformat(block["start"])


def test_sittings_are_spread_counted_made_up_and_cut_to_what_is_left(office):
    thesis = task(office, "Thesis", "Fri 18:00", total_sections=10)
    plan(office)
    blocks = events(office, task_id=thesis)
    assert days(blocks) == [2, 3, 4, 5, 6]
    office.wait_until("Tue 20:00")
    for _twice in range(2):
        office.pages.post(f"/blocks/{blocks[0]['id']}/done")
    office.pages.post(f"/blocks/{blocks[1]['id']}/not-done")
    drain()
    now = state(office, thesis)
    assert (now["status"], now["done_sections"], now["planned_sections"]) == ("to_do", 2, 6)
    assert office.preview()["candidates"][0]["candidate_type"] == "create_makeup"
    assert [change["op"] for change in plan(office)["changes"]] == ["add"]
    office.api.data("PUT", f"/task/{thesis}", left_sections=2)
    assert [change["op"] for change in plan(office)["changes"]] == ["remove"] * 3


def test_far_work_gets_its_share_and_undated_work_what_is_left_by_priority(office):
    thesis = task(office, "Thesis", "2026-03-27T18:00", total_sections=40)
    task(office, "Submit", "2026-03-28T18:00", depends_on=[thesis])
    made = plan(office)
    assert Counter(change["task_id"] for change in made["changes"]) == {thesis: 5}
    assert "Still waiting for other work: “Submit”." in made["remarks"]
    assert plan(office)["changes"] == []

    for block in events(office):
        office.api.data("DELETE", f"/schedule/events/{block['id']}")
    office.api.data("DELETE", f"/task/{thesis}")
    office.event("Mon 12:00", "Tue+ 00:00")
    task(office, "Tidy", estimated_sections=2)
    task(office, "Read", estimated_sections=2, priority=2)
    made = plan(office)
    assert {block["title"] for block in office.blocks()} == {"Submit", "Read"}
    assert "No spare time is left for “Tidy”." in made["remarks"]


def test_chat_the_trigger_and_the_planner_agree_on_order(office):
    write = task(office, "Write draft", "Thu 18:00")
    office.event("Wed 09:00", "Wed 10:00", task_id=write, pinned=True)
    submit = task(office, "Submit draft", "Fri 18:00", depends_on=[write], priority=1)
    assert PLACE_TASK.fill(office.person.actor, {"task_id": submit}, [])["start"] == moment(
        "Wed 10:00"
    )
    assert office.aim("dry-run", submit)["candidates"] == []
    drain()
    assert "It comes after “Write draft”." in office.notices()[-1]["summary"]
    assert plan(office)["changes"][0]["start"] >= at("Wed 10:00")


def test_a_late_block_is_repaired_or_moved_and_keeps_its_length(desk):
    report = task(desk, "Report", "2026-03-20T18:00", estimated_sections=2, priority=1)
    times = {"start": "2026-03-18T12:00", "end": "2026-03-18T14:00"}
    desk.api.data("POST", "/schedule/events", title="Report", task_id=report, **times)
    desk.api.data("PUT", f"/task/{report}", deadline_at=at("Thu 18:00"))
    drain()
    (notice,) = desk.notices()
    assert notice["title"] == "A block is after its deadline"
    for (change,) in (desk.preview()["candidates"][0]["changes"], plan(desk)["changes"]):
        assert (change["op"], length(change)) == ("move", timedelta(hours=2))
        assert change["end"] <= at("Thu 18:00")


def test_of_two_blocks_on_each_other_the_one_with_more_time_moves(office):
    soon, later = task(office, "Soon", "Tue 18:00"), task(office, "Later", "Fri 18:00")
    for task_id in (later, soon):
        office.event("Tue 09:00", "Tue 10:00", task_id=task_id)
    drain()
    (change,) = office.preview()["candidates"][0]["changes"]
    assert (change["task_id"], change["start"]) == (later, at("Tue 10:00"))


def test_a_card_says_that_it_skipped_a_holiday(office):
    task(office, "Report", "2026-10-09T18:00")
    office._traveller.move_to(datetime.fromisoformat("2026-10-02T09:00+08:00"))
    assert plan(office)["remarks"][0].startswith("Skipped for a public holiday: Fri 2 Oct")


def test_a_habit_is_placed_repaired_and_gives_way_to_a_deadline(office):
    fields = {"times_per_week": 3, "sections": 2, "earliest": "09:00", "latest": "11:00"}
    gym = office.api.data("POST", "/habits", title="Gym", days=[0, 1, 2, 3, 4], **fields)["id"]
    plan(office)
    assert days(events(office, habit_id=gym)) == [2, 4, 6]
    assert plan(office)["changes"] == []

    office.event("Wed 09:00", "Wed 10:00")
    drain()
    assert office.confirm(office.preview()).status_code == 200
    assert days(events(office, habit_id=gym)) == [2, 3, 6]

    task(office, "Thesis", "Thu 18:00", total_sections=25, estimated_sections=1)
    made = plan(office)
    assert (made["unplaced"], days(events(office, habit_id=gym))) == ([], [2, 6])
    assert made["remarks"] == ["The habit “Gym” gave way 1 time to work that comes first."]

    office.event("Fri 09:00", "Fri 10:00")
    drain()
    assert office.confirm(office.preview()).status_code == 200
    assert days(events(office, habit_id=gym)) == [2]


def test_the_habits_page(office):
    form = {"title": "Gym", "times_per_week": 3, "sections": 1, "day_5": "true"}
    assert "Choose more days" in office.pages.post("/habits", data=form).text
    office.pages.post("/habits", data=form | {"times_per_week": 1})
    (habit,) = office.api.data("GET", "/habits")["items"]
    plan(office)
    assert days(events(office, habit_id=habit["id"])) == [7]
    assert "1 time a week, 1 hour each time, Sat" in office.pages.get("/habits").text
    office.pages.post(f"/habits/{habit['id']}/delete")
    assert events(office) == []


def scripted(office, model):
    """`say((name, args), ...)` has a model answer with those changes. "@X" is X's handle."""
    model.connect(office.person)
    chat = Chat(office.person)

    def say(*changes):
        def answer(seen):
            def filled(value):
                is_handle = isinstance(value, str) and value.startswith("@")
                return handle(seen, value[1:]) if is_handle else value

            lines = [(name, {k: filled(v) for k, v in args.items()}) for name, args in changes]
            return {"changes": [{"name": name, "args": args} for name, args in lines]}

        model.will(answer)
        return chat.say("please")

    return say


def decide(office, answer):
    path = f"/proposals/{answer['pending_calls'][0]['id']}/decide"
    return office.api.data("POST", path, type="approve")


def test_one_card_moves_a_series_and_ends_it(office, model):
    say = scripted(office, model)
    office.event("Tue 09:00", "Tue 10:00", "Lab", repeat="FREQ=WEEKLY")
    office.event("Tue+ 14:00", "Tue+ 15:00", "Dentist")
    before = events(office)
    move = "move_event", {"event_id": "@Lab", "start": at("Tue 14:00")[:16], "scope": "all"}
    assert "It overlaps “Dentist”" in say(move)["reply"]
    both = say(move, ("delete_event", {"event_id": "@Lab", "scope": "following"}))
    decide(office, both)
    assert events(office, title="Lab") == []
    office.api.data("POST", f"/proposals/{both['pending_calls'][0]['id']}/undo")
    assert events(office) == before


def test_a_block_that_can_move_bars_nothing_and_is_repaired(office, model):
    say = scripted(office, model)
    essay, _notes = task(office, "Essay", "Fri 18:00"), task(office, "Notes", "Thu 18:00")
    card = say(("create_event", {"title": "Dentist", "start": at("Tue 09:00")[:16]}))
    office.event("Tue 09:00", "Tue 10:00", "Essay", task_id=essay)
    decide(office, card)
    drain()
    office.confirm(office.preview())
    (block,) = office.blocks()
    card = say(("place_task", {"task_id": "@Notes", "start": block["start"][:16]}))
    assert "It overlaps “Essay”" in card["reply"]
    decide(office, card)
    drain()
    assert [c["task_id"] for c in office.preview()["candidates"][0]["changes"]] == [essay]


def test_a_habits_own_plan_gives_way_to_a_week_plan_that_holds_it(office, model):
    task(office, "Essay", "Fri 18:00")
    decide(office, scripted(office, model)(("create_habit", {"title": "Gym", "times_per_week": 3})))
    made = plan(office, apply=False)
    drain()
    assert office.waiting() == 1
    office.api.data("POST", f"/proposals/{made['proposal_id']}/decide", type="approve")
    assert len(events(office, title="Gym")) == 3


def test_later_work_that_has_begun_bars_nothing(office):
    first = task(office, "Read", "Fri 18:00")
    second = task(office, "Write", "Fri 18:00", depends_on=[first])
    office.event("Mon 07:00", "Mon 08:00", task_id=second)
    assert [change["task_id"] for change in plan(office)["changes"]] == [first]


def test_a_full_week_does_not_say_that_later_work_will_not_fit(office):
    office.event("Mon 00:00", "Tue+ 00:00")
    assert state(office, task(office, "Essay", "2026-03-27T18:00"))["short_sections"] == 0
    assert "a later plan may still find the time" in str(plan(office)["unplaced"])


def test_chat_keeps_a_habit_counts_a_sitting_and_tells_whether_work_fits(office, model):
    ask = scripted(office, model)

    def say(name, **args):
        return ask((name, args))

    def approve(answer):
        decide(office, answer)
        call_id = answer["pending_calls"][0]["id"]
        return lambda: office.api.data("POST", f"/proposals/{call_id}/undo")

    it = "@Thesis"
    made = say("create_task", title="Thesis", total_sections=40, deadline_at=at("Fri 18:00")[:16])
    assert "40 hours" in made["reply"]
    approve(made)
    (thesis,) = (each["id"] for each in office.api.data("GET", "/task/get")["items"])
    assert "is 10 hours short of fitting" in say("check_fit", task_id=it)["reply"]
    undo = approve(say("update_task", task_id=it, left_sections=6))
    assert say("check_fit")["reply"].startswith("Yes.")
    undo()

    office.event("Mon 07:00", "Mon 09:00", "Thesis", task_id=thesis)
    undo = approve(say("finish_block", event_id="e1"))
    assert state(office, thesis)["done_sections"] == 2
    undo()
    assert (state(office, thesis)["done_sections"], state(office, thesis)["planned_sections"]) == (
        0,
        2,
    )

    office.event("Mon 09:00", "Mon 10:00")
    made = say("create_habit", title="Gym", times_per_week=3)
    approve(made)
    drain()
    Chat(office.person, conversation_id=made["conversation_id"]).say("confirm")
    assert len(events(office, title="Gym")) == 3
    undo = approve(say("delete_habit", title="gym"))
    assert events(office, title="Gym") == []
    undo()
    assert len(events(office, title="Gym")) == 3
