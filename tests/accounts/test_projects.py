import pytest

from app.accounts import projects
from tests.people import refusal
from tests.working import at_once


@pytest.fixture
def project(owner):
    return projects.create(owner.actor, "Thesis")


@pytest.fixture
def page(project):
    return f"/settings/projects/{project.id}"


def names_for(person):
    return [item["name"] for item in person.api.data("GET", "/projects")["items"]]


def test_a_project_is_for_its_creator_and_the_admins(owner, teammate, admin, outsider, operator):
    created = owner.api.data("POST", "/projects", name=" Thesis ")
    assert created["id"] in owner.actor.spaces
    assert names_for(owner) == names_for(admin) == ["Thesis"]
    assert names_for(teammate) == names_for(outsider) == names_for(operator) == []


def test_the_list_comes_in_pages(owner, monkeypatch):
    monkeypatch.setattr("app.core.web.api.PAGE_SIZE", 2)
    for name in "abc":
        projects.create(owner.actor, name)
    cursor = owner.api.data("GET", "/projects")["next_cursor"]
    last = owner.api.data("GET", "/projects", cursor=cursor)
    assert ([item["name"] for item in last["items"]], last["next_cursor"]) == (["c"], None)


@pytest.mark.parametrize("name", [" ", "x" * 81, "a\x00"])
def test_a_bad_name_changes_nothing(owner, page, name):
    assert refusal(owner.api.post("/projects", json={"name": name})) == (400, "bad_input")
    for path in ("/settings/projects", page):
        response = owner.pages.post(path, data={"name": name})
        assert response.status_code == 400
        assert 'aria-invalid="true"' in response.text
    assert names_for(owner) == ["Thesis"]


def test_members_manage_a_project(owner, teammate):
    page = owner.pages.post("/settings/projects", data={"name": "Thesis"}).location
    owner.pages.post(f"{page}/members", data={"user_id": teammate.id})
    teammate.pages.post(page, data={"name": "<b>Paper</b>"})
    assert "&lt;b&gt;Paper" in owner.pages.get("/settings/projects").text
    teammate.pages.post(f"{page}/members/{owner.id}/remove")
    assert owner.pages.get(page).status_code == 403
    assert teammate.pages.post(f"{page}/members/{teammate.id}/remove").location == (
        "/settings/projects"
    )
    assert names_for(teammate) == []


def test_an_admin_manages_a_project_without_being_in_it(admin, teammate, page):
    admin.pages.post(f"{page}/members", data={"user_id": teammate.id})
    assert names_for(teammate) == ["Thesis"]


def test_nobody_else_can_touch_it(owner, teammate, outsider, page):
    for person in (teammate, outsider):
        assert person.pages.get(page).status_code == 403
        for path in (page, f"{page}/members", f"{page}/members/{owner.id}/remove"):
            fields = {"name": "Mine", "user_id": person.id}
            assert person.pages.post(path, data=fields).status_code == 403
    assert names_for(owner) == ["Thesis"]


def test_someone_from_another_workspace_cannot_be_added(owner, outsider, page):
    assert outsider.id not in owner.pages.get(page).text
    assert owner.pages.post(f"{page}/members", data={"user_id": outsider.id}).status_code == 403


def test_a_personal_space_is_not_a_project(owner, teammate):
    path = f"/settings/projects/{owner.id}/members"
    assert owner.pages.post(path, data={"user_id": teammate.id}).status_code == 403


def test_adding_someone_many_times_at_once_adds_them_once(each_database, owner, teammate, project):
    actor, project_id = owner.actor, project.id
    assert at_once(4, lambda _: projects.add_member(actor, project_id, teammate.id)) == [None] * 4
    assert [user.name for user in projects.members(actor)[project_id]] == ["mei", "tom"]
