from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from app.accounts import projects
from app.core import clock
from app.core.db import db
from app.core.models import Work, WorkStatus
from app.story.models import StoryEvent
from app.supervisor import settings
from app.supervisor.heartbeats import service as heartbeats
from app.supervisor.reviews import service as reviews
from bench import idle
from tests.desk import at, count, moment
from tests.people import refusal
from tests.supervisor.beating import USUAL, plan, run, runs, say, statuses
from tests.working import at_once, drain

TAB = "/supervisor/automatic"


def shown(person):
    return person.api.data("GET", "/supervisor/plans")["items"][0]


def test_after_downtime_a_plan_runs_once(desk, owner):
    plan(owner)
    desk.wait_until("Mon 09:59")
    assert runs(owner) == []
    desk.wait_until("Fri 12:00")
    assert statuses(owner) == ["no_change"]
    assert shown(owner)["next_run_at"] == at("Sat 10:00")


def test_several_workers_start_one_run(each_database, desk, owner):
    plan_id, user_id = plan(owner), owner.id
    with time_machine.travel(moment("Mon 10:00"), tick=False):
        assert at_once(4, lambda _: heartbeats.wake(user_id, plan_id, "0")) == [None] * 4
        drain()
    assert statuses(owner) == ["no_change"]


def test_nothing_runs_while_the_switch_is_off(desk, owner):
    plan_id = plan(owner)
    settings.switch(owner.actor, on=False)
    desk.wait_until("Tue 11:00")
    assert refusal(owner.api.post(f"/supervisor/plans/{plan_id}/run")) == (409, "supervisor_off")
    settings.switch(owner.actor, on=True)
    desk.wait_until("Wed 09:00")
    assert runs(owner) == []
    desk.wait_until("Wed 10:00")
    assert statuses(owner) == ["no_change"]


def test_plans_that_are_due_together_take_turns(desk, owner):
    both = {plan(owner), plan(owner)}
    desk.wait_until("Mon 10:00")
    desk.wait_until("Mon 10:01")
    assert {review.heartbeat_id for review in runs(owner)} == both
    assert statuses(owner) == ["no_change", "no_change"]


def test_a_plan_that_waited_too_long_leaves_a_skipped_record(desk, owner):
    plan_id = plan(owner)
    heartbeats.run_now(owner.actor, plan_id)
    with time_machine.travel(moment("Mon 10:30"), tick=False):
        heartbeats.wake(owner.id, plan_id, str(heartbeats.MOST_WAITS))
    assert statuses(owner) == ["queued", "skipped"]
    assert shown(owner)["next_run_at"] == at("Tue 10:00")
    page = owner.pages.get(TAB).text
    assert "Another review was running" in page
    assert "In progress…" in page
    assert reviews.busy(owner.actor)


def test_editing_leaves_a_paused_plan_paused(desk, owner):
    path = f"/supervisor/plans/{plan(owner)}"
    owner.api.data("POST", f"{path}/pause")
    moved = USUAL | {"timezone": "Europe/London", "weekday": 2}
    assert owner.api.data("PUT", path, **moved)["next_run_at"] is None
    desk.wait_until("Tue 11:00")
    assert runs(owner) == []
    assert owner.api.data("POST", f"{path}/resume")["next_run_at"] == at("Wed 18:00")


def test_retention_removes_records_and_keeps_facts(each_database, desk, owner):
    plan(owner, retention_days=1)
    say(owner, "我们决定数据库用 PostgreSQL")
    desk.wait_until("Mon 10:00")
    say(owner, "我们决定缓存用 Redis")
    for day in ("Tue", "Wed", "Fri"):
        desk.wait_until(f"{day} 10:00")
    ages = [(review.status, clock.now() - review.created_at) for review in runs(owner)]
    assert ages == [("completed", timedelta(days=3)), ("no_change", timedelta(0))]
    assert count(StoryEvent) == 2


@pytest.mark.parametrize("loss", ["archived", "left"])
def test_an_unavailable_project_never_widens_the_scope(desk, owner, loss):
    gone, kept = (projects.create(owner.actor, name).id for name in ("Apollo", "Borealis"))
    plan(owner, project_ids=[gone])
    both = plan(owner, project_ids=[gone, kept], at="23:00")
    say(owner, "我们决定数据库用 PostgreSQL")
    say(owner, "我们决定缓存用 Redis", project_id=gone)
    if loss == "archived":
        projects.set_archived(owner.actor, gone, archived=True)
    else:
        projects.remove_member(owner.actor, gone, owner.id)
    desk.wait_until("Mon 10:00")
    run(owner, both)
    assert statuses(owner)[0] == "failed"
    assert count(StoryEvent) == 0
    assert shown(owner)["project_ids"] == shown(owner)["unavailable_project_ids"] == [gone]
    of_archived = {"Source unavailable", "Nothing new", "Archived, so unavailable: Apollo."}
    of_left = {"No permission", "No permission for a part"}
    for path in (TAB, "/supervisor/activity"):
        page = owner.pages.get(path).text
        states = {words for words in of_archived | of_left if f">{words}</span>" in page}
        assert states == (of_archived if loss == "archived" else of_left)
    refused = owner.api.post("/supervisor/plans", json=USUAL | {"project_ids": [gone]})
    assert refusal(refused) == (400, "project_unavailable")


def test_a_plan_is_its_owners_alone(owner, admin):
    path = f"/supervisor/plans/{plan(owner)}"
    assert admin.api.post(f"{path}/pause").status_code == 403
    assert admin.api.delete(path).status_code == 403
    assert admin.api.data("GET", "/supervisor/plans")["items"] == []


def test_chosen_projects_with_none_ticked_is_refused_and_keeps_the_input(owner):
    settings.switch(owner.actor, on=True)
    refused = owner.pages.post(f"{TAB}/plans/new", data=USUAL | {"scope": "projects"})
    assert refused.status_code == 400
    assert "Choose at least one project." in refused.text
    assert 'value="Secret plan"' in refused.text
    assert heartbeats.listed(owner.actor) == []


def test_an_idle_week_makes_no_call_and_no_notification(desk, owner, model, feishu):
    assert idle.simulate(owner, model, feishu) == idle.Week(8, model_calls=0, notifications=0)


def test_the_dialog_asks_before_it_discards(owner, visit):
    settings.switch(owner.actor, on=True)
    page, asked = visit(owner, TAB, timezone_id="Europe/Berlin"), []
    page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    page.get_by_role("link", name="Create a plan").click()
    page.get_by_label("Plan name").fill("Fridays")
    assert not page.get_by_label("Day of the week").is_visible()
    page.get_by_text("Weekly", exact=True).click()
    page.get_by_label("Day of the week").select_option("4")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Cancel").click()
    page.mouse.click(5, 5)
    page.get_by_role("button", name="Save and enable").click()
    page.get_by_text("Every Fri at 09:00 · Europe/Berlin").wait_for()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Plan name").press("Escape")
    page.locator("#dialog").wait_for(state="hidden")
    assert asked == ["Discard your changes to this plan?"] * 4


def test_a_plan_runs_when_a_groups_talk_pauses_and_not_while_it_is_silent(desk, owner, outsider):
    shop, other = projects.create(owner.actor, "Shop").id, projects.create(outsider.actor, "X").id
    plan_id = plan(owner, quiet_minutes=10, at="23:00")
    say(outsider, "在吗", project_id=other)
    for time in ("Mon 11:00", "Mon 11:08"):
        desk.wait_until(time)
        say(owner, "就这么定了，数据库用 MySQL", project_id=shop)
    desk.wait_until("Mon 11:15")
    assert runs(owner) == []
    desk.wait_until("Mon 11:19")
    assert [(one.cause, one.status) for one in runs(owner)] == [("talk_paused", "completed")]
    jobs = select(Work.id).filter_by(topic=heartbeats.TALK_PAUSED.name, status=WorkStatus.WAITING)
    assert db.session.scalars(jobs).all() == []
    owner.api.data("POST", f"/supervisor/plans/{plan_id}/pause")
    say(owner, "好", project_id=shop)
    assert db.session.scalars(jobs).all() == []
