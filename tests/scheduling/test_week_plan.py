"""Planning the week through the routes. It is Monday morning, and the day follows the bells."""

import re

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from app.core.db import db
from app.language import reader
from app.language.scene import Scene
from app.scheduling.week import solver
from tests.chatting import Chat
from tests.desk import at, moment
from tests.serving import wait_for
from tests.working import drain


def plan(desk, **fields):
    return desk.api.data("POST", "/schedule/plan", **fields)


def decide(desk, made, kind="approve", **fields):
    path = f"/proposals/{made['proposal_id']}/decide"
    return desk.api.post(path, json={"type": kind, **fields})


def undo(desk, made):
    return desk.api.post(f"/proposals/{made['proposal_id']}/undo")


def refused(answer):
    return answer.status_code, answer.json["data"]["reason"]


def starts(desk):
    return {block["title"]: block["start"] for block in desk.blocks()}


def card(desk, made):
    return desk.pages.get(f"/assistant/{made['conversation_id']}").text


@pytest.fixture
def crowded(desk):
    """The essay's block holds the only time in which the quiz could be prepared."""
    desk.event("Mon 00:00", "Tue 08:00", title="Trip")
    essay = desk.task("Essay", due="Fri 18:00", priority=3)
    block = desk.event("Tue 08:00", "Tue 09:40", title="Essay", task_id=essay)
    quiz = desk.task("Quiz", due="Tue 09:40", priority=2)
    return {"essay": essay, "block": block, "quiz": quiz}


def test_a_plan_writes_nothing_until_approved_and_undo_restores_it_all(desk, crowded):
    before, made = desk.blocks(), plan(desk)
    assert [(c["op"], c["task_id"]) for c in made["changes"]] == [
        ("add", crowded["quiz"]),
        ("move", crowded["essay"]),
    ]
    assert desk.blocks() == before
    assert desk.pages.get("/calendar").text.count("week-block is-pending") == 2

    assert decide(desk, made).status_code == 200
    assert starts(desk) == {"Quiz": at("Tue 08:00"), "Essay": made["changes"][1]["start"]}
    assert plan(desk)["proposal_id"] is None
    assert "Nothing needs to change" in card(desk, made)

    assert undo(desk, made).status_code == 200
    assert desk.blocks() == before


def test_undo_takes_back_nothing_once_one_block_has_changed(desk, crowded):
    made = plan(desk)
    decide(desk, made)
    times = {"start": at("Thu 08:00"), "end": at("Thu 09:40")}
    desk.pages.post("/calendar/move", data={"id": crowded["block"], **times})
    assert refused(undo(desk, made)) == (409, "changed_since")
    assert starts(desk) == {"Quiz": at("Tue 08:00"), "Essay": at("Thu 08:00")}


def test_a_new_plan_replaces_the_one_that_waits(desk, crowded):
    first, second = plan(desk), plan(desk)
    assert refused(decide(desk, first)) == (409, "replaced")
    assert decide(desk, second, "reject").json["data"]["status"] == "rejected"
    assert starts(desk) == {"Essay": at("Tue 08:00")}


@pytest.mark.parametrize("reason", ["task_finished", "blocks_changed", "slot_taken"])
def test_a_plan_is_checked_against_the_calendar_of_today(desk, crowded, reason):
    made = plan(desk)
    if reason == "task_finished":
        desk.api.data("POST", f"/task/{crowded['quiz']}/complete")
    elif reason == "blocks_changed":
        desk.event("Thu 19:00", "Thu 19:45", task_id=crowded["essay"])
    else:
        desk.event("Tue 09:00", "Tue 09:10")
    before = desk.blocks()
    assert "Plan again" in card(desk, made)
    assert refused(decide(desk, made)) == (409, reason)
    assert desk.blocks() == before


def test_an_edit_may_swap_blocks_but_not_stack_them(desk):
    desk.task("A", priority=4), desk.task("B", priority=4)
    made = plan(desk)
    first, second = made["changes"]
    stacked = [first, first | {"task_id": second["task_id"]}]
    assert refused(decide(desk, made, "edit", args={"changes": stacked})) == (409, "slot_taken")
    foreign = [first | {"op": "remove", "event_id": desk.event("Sun 08:00", "Sun 09:00")}]
    assert refused(decide(desk, made, "edit", args={"changes": foreign}))[0] == 400
    swapped = [first | {"task_id": second["task_id"]}, second | {"task_id": first["task_id"]}]
    assert decide(desk, made, "edit", args={"changes": swapped}).status_code == 200
    assert [block["task_id"] for block in desk.blocks()] == [second["task_id"], first["task_id"]]


def test_a_pinned_block_stays_and_the_plan_says_what_would_make_room(desk, crowded):
    fields = {"title": "Essay", "start": at("Tue 08:00"), "end": at("Tue 09:40")}
    desk.pages.post(f"/calendar/events/{crowded['block']}", data=fields | {"pinned": "true"})
    made = plan(desk)
    [left] = made["unplaced"]
    assert (made["changes"], left["task_id"]) == ([], crowded["quiz"])
    assert "move its deadline to Tue 3 Mar 11:55" in left["explanation"]
    desk.pages.post(f"/calendar/events/{crowded['block']}", data=fields)
    assert plan(desk)["unplaced"] == []


def test_a_split_task_counts_as_placed_and_its_own_card_closes(desk):
    preview = desk.offer(due="Tue 22:30", sections=4)
    desk.api.data("PUT", f"/task/{preview['task_id']}", splittable=True)
    desk.api.data("PUT", "/profile", daily_limit=2)
    decide(desk, plan(desk))
    assert {block["start"][:10] for block in desk.blocks()} == {"2026-03-02", "2026-03-03"}
    assert desk.preview(preview["preview_id"])["status"] != "ready"
    drain()
    assert (desk.waiting(), plan(desk)["changes"]) == (0, [])


def test_the_buffer_and_the_daily_limit_bind_plans_and_single_suggestions(desk):
    desk.api.data("PUT", "/profile", buffer_minutes=30, daily_limit=2)
    desk.event("Mon 06:00", "Mon 06:45", task_id=desk.task("Drill", None, 4, sections=1))
    desk.event("Tue 07:00", "Tue 07:50")
    task_id = desk.task(due="Tue 11:00")
    [candidate] = desk.aim("dry-run", task_id, mock_now=at("Mon 12:00"))["candidates"]
    assert candidate["changes"][0]["start"] == at("Tue 08:55")
    assert [change["start"] for change in plan(desk)["changes"]] == [at("Tue 08:55")]


@pytest.mark.parametrize("reason", ["buffer", "daily_limit"])
def test_approving_checks_the_buffer_and_the_limit_again_but_not_for_an_own_time(desk, reason):
    desk.api.data("PUT", "/profile", buffer_minutes=30, daily_limit=2)
    desk.task(due="Mon 12:00")
    made = plan(desk)
    [change] = made["changes"]
    if reason == "buffer":
        desk.event("Mon 12:00", "Mon 13:00")
    else:
        desk.event("Mon 19:00", "Mon 19:45", task_id=desk.task("Drill", due=None, priority=4))
    assert "Plan again" in card(desk, made)
    assert refused(decide(desk, made)) == (409, reason)
    own = change | {"end": at("Mon 11:50")}
    assert decide(desk, made, "edit", args={"changes": [own]}).status_code == 200


def test_a_plan_that_ran_out_of_time_says_so(desk, crowded, monkeypatch):
    desk.task("Rival", due="Tue 09:40", priority=2)
    solve = solver.solve
    monkeypatch.setattr(solver, "solve", lambda problem: solve(problem, 0))
    made = plan(desk)
    assert not made["proved"]
    assert "not proved best" in card(desk, made)


def test_asking_in_a_conversation_and_confirming_there(desk, crowded):
    chat = Chat(desk.person)
    answer = chat.say("帮我排一下这周")
    assert (answer["mode"], answer["pending_calls"][0]["name"]) == ("execute", "plan_week")
    assert chat.say("确认")["reply"].startswith("已写入日历")
    assert starts(desk)["Quiz"] == at("Tue 08:00")


def test_asked_in_a_project_it_continues_in_private(desk, crowded):
    project = desk.api.data("POST", "/projects", name="Launch")["id"]
    answer = Chat(desk.person, project_id=project).say("plan my week")
    assert (answer["pending_calls"], "That is personal" in answer["reply"]) == ([], True)
    assert desk.pages.get("/calendar").text.count("week-block is-pending") == 2


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("帮我安排一下本周的任务", True),
        ("把这周的任务排一下吧", True),
        ("这周帮我规划一下", True),
        ("能帮我重新排一下这个星期吗？", True),
        ("排一下下周", True),
        ("Could you plan my week, please?", True),
        ("schedule my tasks for this week", True),
        ("这周的安排", False),
        ("这周安排好吗？", False),
        ("先别排这周", False),
        ("帮我安排这周五的会", False),
        ("提醒我排一下这周", False),
        ("How do I plan my week?", False),
    ],
)
def test_only_a_request_is_read_as_one(text, asks):
    changes = reader.read(text, Scene(moment("Mon 09:00"))).changes
    assert ("plan_week" in [change.name for change in changes]) is asks


def test_the_button_the_modal_and_the_card(desk, visit):
    desk.task("A", due="Fri 18:00", priority=4), desk.task("B", due="Fri 18:00", priority=4)
    page = visit(desk.person, "/tasks")
    page.get_by_role("button", name="Plan my week").click()
    fine_tune = page.get_by_role("link", name="Fine-tune")
    # Clicked before htmx has taken it up, the link opens the page for browsers with no scripts.
    wait_for(lambda: fine_tune.evaluate("link => 'htmx-internal-data' in link"), "htmx")
    fine_tune.click()
    for title in "AB":
        page.locator("#tune-block").select_option(label=title)
        page.locator("[data-times]:visible [name=start]").fill("2026-03-05T08:00")
    expect(page.locator("#verdict")).to_contain_text("would overlap")
    expect(page.locator(".clashing")).to_have_count(2)

    page.locator("[data-draft]", has_text=re.compile(r"^\s*A")).press("ArrowRight")
    expect(page.locator("#verdict")).to_contain_text("This time is free")
    page.keyboard.press("Escape")
    expect(page.locator(".action-facts")).to_contain_text("Fri 6 Mar 08:00")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Approved and done.")).to_be_visible()
    assert starts(desk) == {"B": at("Thu 08:00"), "A": at("Fri 08:00")}


def test_a_waiting_plan_loses_a_block_that_has_passed_and_the_rest_can_be_approved(desk):
    desk.task("Quiz", due="Mon 12:00", priority=3)
    desk.task("Essay", due="Fri 18:00", priority=3)
    made = plan(desk)
    desk.wait_until("Mon 12:30")
    assert desk.pages.get("/calendar").text.count("week-block is-pending") == 1
    assert decide(desk, made).status_code == 200
    assert starts(desk) == {"Essay": made["changes"][1]["start"]}


def test_a_block_that_was_tuned_to_an_earlier_time_is_dropped_when_that_passes(desk):
    desk.task("Quiz", due="Fri 12:00", priority=3)
    desk.task("Essay", due="Fri 18:00", priority=3)
    made = plan(desk)
    first, second = made["changes"]
    assert first["start"] > at("Mon 09:30")
    times = {"start": [at("Mon 09:05"), second["start"]], "end": [at("Mon 09:50"), second["end"]]}
    desk.pages.post(f"/previews/{made['proposal_id']}/tune/draft", data=times)
    desk.wait_until("Mon 09:20")
    assert desk.pages.get("/calendar").text.count("week-block is-pending") == 1


def test_a_plan_whose_blocks_have_all_passed_stops_waiting(desk):
    desk.task("Quiz", due="Mon 12:00", priority=3)
    plan(desk)
    assert desk.waiting() == 1
    desk.wait_until("Mon 12:30")
    assert desk.waiting() == 0


def test_a_long_plan_is_drawn_in_as_many_queries_as_a_short_one(desk):
    def queries(more_tasks):
        for number in range(more_tasks):
            desk.task(f"Task {number}", due="Fri 18:00", priority=3, sections=1)
        url, statements = f"/previews/{plan(desk)['proposal_id']}/tune", []
        sa.event.listen(db.engine, "before_cursor_execute", note := lambda *_: statements.append(1))
        assert desk.pages.get(url).status_code == 200
        sa.event.remove(db.engine, "before_cursor_execute", note)
        return len(statements)

    assert queries(2) >= queries(10)
