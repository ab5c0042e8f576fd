"""Many tasks at once get one plan and one notice."""

from unittest.mock import Mock, create_autospec

import sqlalchemy as sa

from app.conversations.models import Conversation
from app.core import outbox
from app.core.db import db, transaction
from app.core.models import Work
from app.core.outbox import GiveUp
from app.proposals import gate
from app.scheduling import triggers, watch
from app.scheduling.models import TriggerSource
from app.scheduling.triggers import Target
from app.scheduling.week import planning
from app.tasks import records
from app.tasks.fields import TaskFields
from app.tasks.models import Task
from app.tasks.schedule import urgency
from app.tasks.schedule.workload import OpenPlaces
from tests.desk import at, count, moment
from tests.working import drain


def add(desk, number, **fields):
    return [desk.task(f"Task {n}", **{"sections": 1} | fields) for n in range(number)]


def add_many(desk, number):
    fields = {"priority": 1, "estimated_sections": 1, "deadline_at": moment("Tue 18:00")}
    with transaction():
        for n in range(number):
            records.add(desk.person.actor, TaskFields(title=f"Task {n}", **fields))


def one_by_one(desk, number):
    return [desk.offer(title=f"Early {n}", sections=1) for n in range(number)]


def plan_of(desk):
    (plan,) = (each for each in gate.pending(desk.person.actor) if each.command == "plan_week")
    return plan


def planned(desk):
    return {change["task_id"] for change in plan_of(desk).args["changes"]}


def decide(desk, kind):
    desk.api.data("POST", f"/proposals/{plan_of(desk).id}/decide", type=kind)


def test_two_hundred_tasks_get_one_notice_with_one_plan(desk):
    add_many(desk, 200)
    drain()
    (notice,) = desk.notices()
    assert "200 urgent tasks need time" in notice["summary"]
    assert (count(Conversation), desk.waiting()) == (1, 1)
    plan, placed = plan_of(desk), planned(desk)
    assert notice["action_url"].endswith(plan.conversation_id)
    assert len(placed) + len(plan.seen["unplaced"]) == 200
    assert "What does not fit" in desk.pages.get(f"/assistant/{plan.conversation_id}").text

    decide(desk, "approve")
    desk.wait_until("Tue 17:00")
    assert {block["task_id"] for block in desk.blocks()} == placed != set()
    assert len(desk.notices()) == 1
    desk.wait_until("Tue 18:00")
    desk.wait_until("Thu 12:00")
    assert len(desk.notices()) == 2
    assert "and 190 more" in desk.notices()[1]["summary"]


def test_a_burst_costs_a_few_statements_for_each_task(desk):
    def cost(number):
        tasks, statements = add(desk, number), []
        sa.event.listen(db.engine, "before_cursor_execute", note := lambda *_: statements.append(1))
        drain()
        sa.event.remove(db.engine, "before_cursor_execute", note)
        decide(desk, "reject")
        for task_id in tasks:
            desk.api.data("DELETE", f"/task/{task_id}")
        return len(statements)

    assert cost(40) - cost(10) <= 30


def test_a_full_calendar_is_not_searched_again_for_each_task(desk, monkeypatch):
    add_many(desk, 60)
    search = create_autospec(OpenPlaces.last, side_effect=OpenPlaces.last)
    monkeypatch.setattr(OpenPlaces, "last", search)
    assert len(urgency.outlook(desk.person.actor).times) == 60
    assert search.call_count < 30


def test_tasks_that_arrive_one_by_one_send_five_notices_at_most(desk, each_database):
    tasks = {offer["task_id"] for offer in one_by_one(desk, 4)}
    assert desk.waiting() == 4
    for time in ("09:10", "09:20", "09:30", "09:40"):
        tasks.update(add(desk, 1))
        drain()
        desk.wait_until(f"Mon {time}")
    assert (len(desk.notices()), desk.waiting(), planned(desk)) == (5, 1, tasks)

    desk.wait_until("Mon 10:00")
    desk.offer(title="After the burst")
    assert "After the burst" in desk.notices()[5]["title"]


def test_someone_who_answers_each_card_is_in_no_burst(desk):
    for _ in range(6):
        assert desk.confirm(desk.offer(sections=1)).status_code == 200
    assert len(desk.notices()) == 6


def test_an_api_trigger_keeps_its_own_preview_and_notice(desk):
    early = desk.offer(sections=1)
    assert desk.aim("trigger", early["task_id"])["dedupe_hit"]
    first, second, *rest = add(desk, 8)
    asked = [desk.aim("trigger", first)]
    drain()
    desk.wait_until("Mon 09:01")
    assert planned(desk) == {second, *rest}
    asked.append(desk.aim("trigger", second))
    drain()
    assert planned(desk) == set(rest)
    for each in asked:
        found = desk.api.data("GET", f"/active-schedule/trigger/{each['trigger_id']}")
        assert found["notification"]["status"] == "sent"
        assert desk.confirm(desk.preview(found["preview_id"])).status_code == 200
    assert desk.confirm(early).status_code == 200
    decide(desk, "approve")
    assert len(desk.blocks()) == 9


def test_a_card_that_comes_while_the_plan_is_solved_is_kept(desk, monkeypatch):
    first, *rest = add(desk, 6)
    make_plan = planning.make_plan

    def solve_and_be_overtaken(actor, wishes):
        made = make_plan(actor, wishes=wishes)
        triggers.request(actor, Target(db.session.get(Task, first)), TriggerSource.API)
        return made

    monkeypatch.setattr(planning, "make_plan", solve_and_be_overtaken)
    drain()
    desk.wait_until("Mon 09:01")
    assert (planned(desk), desk.preview()["status"]) == (set(rest), "ready")


def test_a_plan_that_was_asked_for_stays(desk):
    desk.task(priority=3, due="Fri 18:00")
    asked = desk.api.data("POST", "/schedule/plan")["proposal_id"]
    add(desk, 5, due=None)
    drain()
    waiting = gate.pending(desk.person.actor)
    assert len(waiting) == 2
    assert asked in {each.id for each in waiting}
    for proposal_id in [each.id for each in waiting]:
        desk.api.data("POST", f"/proposals/{proposal_id}/decide", type="approve")
    assert len(desk.blocks()) == 6


def test_an_ignored_plan_is_silent_until_a_task_changes(desk):
    tasks = add(desk, 5, due="Fri 18:00")
    drain()
    decide(desk, "reject")
    desk.wait_until("Fri 17:00")
    assert (len(desk.notices()), desk.waiting()) == (1, 0)
    desk.api.data("PUT", f"/task/{tasks[0]}", deadline_at=at("Sat 18:00"))
    drain()
    assert "Task 0" in desk.notices()[1]["title"]


def test_an_unanswered_plan_earns_one_more(desk):
    add(desk, 5, due="Fri 12:00")
    for time in ("Mon 09:00", "Tue 10:00", "Thu 12:00"):
        desk.wait_until(time)
    assert len(desk.notices()) == 1
    for time in ("Fri 10:10", "Fri 10:40", "Fri 11:50"):
        desk.wait_until(time)
    assert len(desk.notices()) == 2


def test_a_plan_that_failed_is_made_when_it_is_retried(desk, monkeypatch):
    tasks = add(desk, 5)
    with monkeypatch.context() as patch:
        patch.setattr(planning, "make_plan", Mock(side_effect=GiveUp("broken")))
        drain()
    assert {each["status"] for each in desk.triggers()} == {"failed"}
    outbox.retry(db.session.scalar(sa.select(Work.id).filter_by(topic=watch.BURST.name)))
    drain()
    assert (planned(desk), len(desk.notices())) == (set(tasks), 1)
