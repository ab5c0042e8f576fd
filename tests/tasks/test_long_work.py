"""A task's whole effort, what it waits for, and whether it fits. An office day holds 7 hours."""

import pytest

from app.accounts import projects
from tests.desk import at
from tests.people import refusal


@pytest.fixture
def api(desk):
    desk.api.data("PUT", "/profile", day="office")
    return desk.api


def create(api, title="Thesis", due=None, **fields):
    return api.data("POST", "/task/create", title=title, deadline_at=due and at(due), **fields)


def change(api, task, **fields):
    return api.data("PUT", f"/task/{task['id']}", **fields)


def sizes(task):
    return task["total_sections"], task["estimated_sections"], task["done_sections"]


def shorts(api):
    return {t["title"]: t["short_sections"] for t in api.data("GET", "/task/get")["items"]}


def test_the_whole_effort_the_sitting_and_what_is_left(api):
    short, long = create(api, estimated_sections=3), create(api, total_sections=40)
    assert (sizes(short), sizes(long)) == ((3, 3, 0), (40, 2, 0))
    assert sizes(change(api, short, estimated_sections=1)) == (1, 1, 0)
    assert sizes(change(api, long, estimated_sections=3)) == (40, 3, 0)
    assert sizes(change(api, long, left_sections=10)) == (40, 3, 30)
    assert sizes(change(api, long, left_sections=15)) == (45, 3, 30)
    for total in (0, 2001):
        body = {"title": "x", "total_sections": total}
        assert api.post("/task/create", json=body).status_code == 400


def test_the_less_important_task_is_short_of_the_time_that_they_share(api, desk):
    create(api, "Chores", "Tue 18:00", priority=4, total_sections=7, estimated_sections=1)
    thesis = create(api, "Thesis", "Wed 18:00", total_sections=14, estimated_sections=1)
    desk.event("Mon 00:00", "Tue 00:00")
    assert shorts(api) == {"Chores": 7, "Thesis": 0}
    assert change(api, thesis, total_sections=20)["short_sections"] == 6
    page = desk.pages.get(f"/tasks/{thesis['id']}").text
    assert "is 6 hours short of fitting" in page
    assert "cut it by 6 hours" in page


def test_work_that_a_plan_would_leave_out_is_short(api, desk):
    covered = create(api, "Covered", "Mon 12:00", estimated_sections=2)
    desk.event("Mon 10:00", "Mon 12:00", task_id=covered["id"])
    desk.event("Mon 09:00", "Mon 12:00")
    first = create(api, "First", "Tue 12:00", total_sections=30)
    waiting = create(api, "Waiting", "Fri 18:00", depends_on=[first["id"]])
    left_out = {each["task_id"] for each in api.data("POST", "/schedule/plan")["unplaced"]}
    assert left_out == {covered["id"], first["id"], waiting["id"]}
    assert shorts(api) == {"Covered": 2, "First": 24, "Waiting": 1}
    assert "It waits for “First”" in desk.pages.get(f"/tasks/{waiting['id']}").text
    assert "24 hours short" in desk.pages.get("/tasks").text


def test_waiting_for_a_colleague_is_no_shortfall(api, desk, teammate, admin):
    project_id = projects.create(desk.person.actor, "Lab").id
    for person in (teammate, admin):
        projects.add_member(desk.person.actor, project_id, person.id)

    def item(title, due, owner, *first):
        fields = {"project_id": project_id, "owner": owner.name, "depends_on": first}
        return create(api, title, due, **fields)["id"]

    item("Review", "Fri 18:00", admin, item("Draft", "Wed 18:00", teammate))
    clean = item("Clean", "Thu 18:00", desk.person, item("Collect", None, teammate))
    item("Plot", "Fri 18:00", desk.person, clean)
    assert not any(shorts(api).values())


def test_waiting_has_no_cycles_and_stays_in_one_space(api, desk):
    first = create(api)
    second = create(api, depends_on=[first["id"]])
    third = create(api, depends_on=[second["id"]])
    project_id = projects.create(desk.person.actor, "Lab").id
    for task, other, reason in (
        (first, third, "dependency_cycle"),
        (first, first, "dependency_cycle"),
        (create(api, project_id=project_id), first, "unknown_dependency"),
    ):
        answer = api.put(f"/task/{task['id']}", json={"depends_on": [other["id"]]})
        assert refusal(answer) == (400, reason)
    assert change(api, third, project_id=project_id)["depends_on"] == []


def test_the_owner_and_the_status_are_fields(api, desk, teammate):
    project_id = projects.create(desk.person.actor, "Lab").id
    body = {"title": "x", "project_id": project_id, "owner": teammate.name}
    assert refusal(api.post("/task/create", json=body)) == (400, "not_a_member")
    assert shorts(api) == {}
    projects.add_member(desk.person.actor, project_id, teammate.id)
    task = create(api, **body, status="blocked", blocked_reason="No data", description="Why")
    assert [task[name] for name in ("owner", "status", "blocked_reason", "description")] == [
        *(teammate.name, "blocked", "No data", "Why")
    ]
    assert change(api, task, status="in_progress")["blocked_reason"] == ""


def test_the_form_takes_hours(desk):
    first, task = create(desk.api), create(desk.api)
    form = {"title": "Thesis", "estimated_sections": 2, "depends_on": ["", first["id"]]}
    assert (
        desk.pages.post(f"/tasks/{task['id']}", data=form | {"total_hours": "x"}).status_code == 400
    )
    desk.pages.post(f"/tasks/{task['id']}", data=form | {"total_hours": "30", "left_hours": "15"})
    saved = desk.api.data("GET", "/task/get")["items"][1]
    assert (sizes(saved), saved["depends_on"]) == ((40, 2, 20), [first["id"]])
