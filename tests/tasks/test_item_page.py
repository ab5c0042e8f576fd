import pytest
from sqlalchemy import select

from app.accounts import projects
from app.core.db import db
from app.tasks.models import HistoryEntry
from tests.desk import at, count, moment
from tests.working import drain


@pytest.fixture
def item(desk, owner, teammate):
    project = projects.create(owner.actor, "Site")
    projects.add_member(owner.actor, project.id, teammate.id)
    fields = {"project_id": project.id, "owner": "tom", "deadline_at": at("Wed 18:00")}
    return owner.api.data("POST", "/task/create", title="Login page", **fields)


def entries(*names):
    found = db.session.scalars(select(HistoryEntry).order_by(HistoryEntry.id))
    return [tuple(getattr(entry, name) for name in names) for entry in found]


def test_each_change_of_status_owner_or_date_is_one_entry(item, owner, teammate):
    path, mei, tom = f"/task/{item['id']}", owner.id, teammate.id
    teammate.api.data("PUT", path, title="Sign-in page")
    teammate.api.data("PUT", path, status="blocked", blocked_reason="No design")
    owner.api.data("PUT", path, owner="mei", deadline_at=at("Fri 18:00"))
    owner.api.data("POST", f"{path}/complete")

    assert entries("user_id", "status_before", "status", "owner_id", "blocked_reason") == [
        (mei, None, "to_do", tom, ""),
        (tom, "to_do", "blocked", tom, "No design"),
        (mei, "blocked", "blocked", mei, "No design"),
        (mei, "blocked", "done", mei, ""),
    ]
    moved = entries("owner_before_id", "deadline_before", "deadline_at")[2]
    assert moved == (tom, moment("Wed 18:00"), moment("Fri 18:00"))

    owner.api.data("DELETE", path)
    assert count(HistoryEntry) == 0


def test_a_departure_is_in_the_history_under_no_name(item, owner, teammate):
    projects.remove_member(owner.actor, item["project_id"], teammate.id)
    drain()
    assert entries("user_id", "owner_before_id", "owner_id")[1:] == [(None, teammate.id, None)]


def test_the_page_has_comments_links_dependencies_and_history(item, owner, teammate):
    page, path = f"/projects/items/{item['id']}", f"/task/{item['id']}"
    later = {"project_id": item["project_id"], "depends_on": [item["id"]]}
    owner.api.data("POST", "/task/create", title="Sign-in tests", **later)
    owner.api.data("PUT", path, description="With **SMS**", deadline_at=at("Fri 18:00"))
    teammate.pages.post(f"{page}/status", data={"status": "blocked", "blocked_reason": "No design"})
    teammate.pages.post(f"{page}/comments", data={"text": "见 https://docs.test/a?b=1，周四给"})
    refused = owner.pages.post(f"{page}/links", data={"url": "mailto:tom@lab.test"})
    owner.pages.post(f"{page}/links", data={"url": "https://figma.test/x", "title": "Mock-up"})

    text = owner.pages.get(page).text
    assert refused.status_code == 400
    for words in ("<strong>SMS</strong>", "周四给", "Mock-up", "Holds up", "Sign-in tests"):
        assert words in text
    assert "Deadline: Wed 4 Mar 18:00 → Fri 6 Mar 18:00" in text
    assert "Status: To do → Blocked" in text
    assert "Blocked by: No design" in text
    whole = owner.api.data("GET", path)
    urls = [link["url"] for link in whole["links"]]
    assert urls == ["https://docs.test/a?b=1", "https://figma.test/x"]

    comment = f"/task/comments/{whole['comments'][0]['id']}"
    assert owner.api.delete(comment).status_code == 403
    teammate.api.data("DELETE", comment)
    assert "周四给" not in owner.pages.get(page).text


def test_what_was_written_in_private_stays_there_when_the_task_moves(item, owner, teammate):
    own = owner.api.data("POST", "/task/create", title="Budget", blocked_reason="At the dentist")
    path = f"/task/{own['id']}"
    owner.api.data("POST", f"{path}/comments", text="Tom is slow")
    owner.api.data("PUT", path, status="to_do")
    owner.api.data("PUT", path, project_id=item["project_id"])

    seen = teammate.api.data("GET", path)
    assert (own["status"], seen["comments"], seen["history"]) == ("blocked", [], [])
    assert len(owner.api.data("GET", path)["comments"]) == 1


def test_a_null_owner_unassigns(item, owner):
    assert owner.api.data("PUT", f"/task/{item['id']}", title="Login")["owner"] == "tom"
    assert owner.api.data("PUT", f"/task/{item['id']}", owner=None)["owner"] is None


def test_a_double_click_adds_one_comment_and_one_link(owner):
    task_id = owner.api.data("POST", "/task/create", title="API")["id"]
    for _click in range(2):
        owner.pages.post(f"/projects/items/{task_id}/comments", data={"text": "Nearly there"})
        owner.pages.post(f"/projects/items/{task_id}/links", data={"url": "https://a.test/spec"})

    task = owner.api.data("GET", f"/task/{task_id}")
    assert (len(task["comments"]), len(task["links"])) == (1, 1)
