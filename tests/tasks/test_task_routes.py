from datetime import UTC, datetime

import pytest
import time_machine

from app.accounts import projects
from app.tasks import api
from tests.people import refusal

NOW = datetime(2026, 3, 4, 2, tzinfo=UTC)  # Wednesday 10:00 in Shanghai


@pytest.fixture(autouse=True)
def _wednesday():
    with time_machine.travel(NOW):
        yield


def create(person, **fields):
    return person.api.data("POST", "/task/create", **{"title": "Report"} | fields)


def listed(person):
    return person.api.data("GET", "/task/get")["items"]


def block(task, day, title="Report"):
    times = {"start": f"2026-03-{day:02}T09:00", "end": f"2026-03-{day:02}T11:00"}
    return {"title": title, "task_id": task["id"], **times}


def calendar(person):
    window = {"from": "2026-03-01", "to": "2026-04-01"}
    return person.api.data("GET", "/schedule/events", **window)["items"]


@pytest.fixture
def project(owner, teammate):
    project = projects.create(owner.actor, "Thesis")
    projects.add_member(owner.actor, project.id, teammate.id)
    return project.id


def test_a_new_task_is_listed_with_its_urgency(owner):
    task = create(owner, title=" 写报告 ", deadline_at="2026-03-06T12:00", estimated_sections=2)
    assert listed(owner) == [task]
    assert task == {
        "id": task["id"],
        "title": "写报告",
        "priority": 2,
        "deadline_at": "2026-03-06T12:00:00+08:00",
        "estimated_sections": 2,
        "total_sections": 2,
        "done_sections": 0,
        "planned_sections": 0,
        "short_sections": 0,
        "description": "",
        "owner": owner.name,
        "status": "to_do",
        "blocked_reason": "",
        "depends_on": [],
        "splittable": False,
        "project_id": None,
        "plan_id": None,
        "remind_at": None,
        "completed_at": None,
        "urgent": False,
        "urgent_at": "2026-03-05T12:00:00+08:00",
        "quadrant": 2,
    }


@pytest.mark.parametrize(
    ("given", "kept"), [(None, 1), ("", 1), ("many", 1), (0, 1), (-2, 1), ([], 1), ("3", 3), (9, 4)]
)
def test_sections_are_brought_into_range(owner, given, kept):
    assert create(owner, estimated_sections=given)["estimated_sections"] == kept


@pytest.mark.parametrize("bad", [{"title": " "}, {"priority": 5}, {"deadline_at": "soon"}])
def test_a_bad_field_is_named_and_nothing_changes(owner, bad):
    task = create(owner)
    for response in (
        owner.api.post("/task/create", json={"title": "Other"} | bad),
        owner.api.put(f"/task/{task['id']}", json={"title": "Other"} | bad),
    ):
        assert refusal(response) == (400, "bad_input")
        assert response.json["data"]["fields"].keys() == bad.keys()
    assert listed(owner) == [task]


def test_a_change_touches_only_the_fields_given(owner):
    task = create(owner, priority=4, deadline_at="2026-03-20", estimated_sections=3)
    changed = owner.api.data("PUT", f"/task/{task['id']}", deadline_at=None)
    assert changed == task | {"deadline_at": None}


def test_the_list_comes_in_pages(owner, monkeypatch):
    monkeypatch.setattr(api, "PAGE_SIZE", 2)
    monkeypatch.setattr("app.core.web.api.PAGE_SIZE", 2)
    ids = {create(owner)["id"] for _ in range(3)}
    first = owner.api.data("GET", "/task/get")
    second = owner.api.data("GET", "/task/get", cursor=first["next_cursor"])
    assert [task["id"] for task in first["items"] + second["items"]] == sorted(ids)
    assert (len(first["items"]), second["next_cursor"]) == (2, None)


def test_an_event_is_a_block_only_if_it_names_a_task(owner):
    task = create(owner)
    placed = owner.api.data("POST", "/schedule/events", **block(task, 5))
    plain = owner.api.data("POST", "/schedule/events", **block(task, 6) | {"task_id": None})
    assert (placed["task_id"], placed["task_source_type"]) == (task["id"], "task_pool")
    assert (plain["task_id"], plain["task_source_type"]) == (None, None)
    assert calendar(owner) == [placed, plain]


@pytest.mark.parametrize(
    ("method", "action", "left"), [("POST", "/complete", 1), ("DELETE", "", 0)]
)
def test_finishing_or_deleting_frees_future_blocks_only(owner, each_database, method, action, left):
    task = create(owner)
    for day in (3, 4, 5):
        owner.api.data("POST", "/schedule/events", **block(task, day))
    owner.api.data(method, f"/task/{task['id']}{action}")
    assert [event["start"][:10] for event in calendar(owner)] == ["2026-03-03", "2026-03-04"]
    assert [bool(task["completed_at"]) for task in listed(owner)] == [True] * left


def test_a_finished_task_takes_no_block(owner):
    task = create(owner)
    owner.api.data("POST", f"/task/{task['id']}/complete")
    assert refusal(owner.api.post("/schedule/events", json=block(task, 5))) == (
        409,
        "task_finished",
    )
    assert calendar(owner) == []


def test_renaming_a_task_renames_the_blocks_that_bear_its_title(owner):
    task, namesake = create(owner), create(owner)
    for fields in (block(task, 5), block(task, 6, "Figures"), block(namesake, 7)):
        owner.api.data("POST", "/schedule/events", **fields)
    owner.api.data("PUT", f"/task/{task['id']}", title="Paper")
    assert [event["title"] for event in calendar(owner)] == ["Paper", "Figures", "Report"]


def test_a_personal_task_is_nobody_elses(owner, teammate, admin, outsider):
    task = create(owner)
    path = f"/task/{task['id']}"
    for other in (teammate, admin, outsider):
        assert listed(other) == []
        for response in (
            other.api.put(path, json={"title": "Mine"}),
            other.api.post(f"{path}/complete"),
            other.api.delete(path),
            other.api.post("/schedule/events", json=block(task, 5)),
        ):
            assert refusal(response) == (403, "forbidden")
    assert listed(owner) == [task]


def test_a_projects_task_is_shared_with_its_members(owner, teammate, outsider, project):
    task = create(owner, project_id=project)
    assert (listed(teammate), listed(outsider)) == ([task], [])
    assert teammate.api.data("POST", f"/task/{task['id']}/complete")["completed_at"]
    intrusion = outsider.api.post("/task/create", json={"title": "Hi", "project_id": project})
    assert refusal(intrusion) == (403, "forbidden")


def test_only_the_owner_places_or_moves_a_projects_task(owner, teammate, project):
    task = create(owner, project_id=project)
    assert teammate.api.post("/schedule/events", json=block(task, 5)).status_code == 403
    assert teammate.api.put(f"/task/{task['id']}", json={"project_id": None}).status_code == 403
    owner.api.data("PUT", f"/task/{task['id']}", project_id=None)
    assert listed(teammate) == []
