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
