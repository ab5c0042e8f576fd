"""Someone leaves a project."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select

from app.accounts import projects, workspaces
from app.agenda.fields import EventFields
from app.agenda.models import Event
from app.conversations import cards
from app.core import clock
from app.core.db import db
from app.core.storage.schema import migrate
from app.factory import create_app
from app.proposals import gate
from app.proposals.models import Proposal
from app.tasks import records
from app.tasks.fields import TaskFields
from app.tasks.models import Task
from tests.chatting import Chat
from tests.data import stored
from tests.people import Person
from tests.working import drain


@pytest.fixture
def project(owner, teammate):
    made = projects.create(owner.actor, "Launch")
    projects.add_member(owner.actor, made.id, teammate.id)
    return made.id


def item(person, project, title="登录页", **fields):
    return records.add(person.actor, TaskFields(title=title, project_id=project, **fields)).id


def owner_of(task_id):
    return db.session.scalar(select(Task.owner_id).filter_by(id=task_id))


def remove(owner, project, member):
    owner.pages.post(f"/settings/projects/{project}/members/{member.id}/remove")
    drain()


def test_their_open_items_become_unassigned(each_database, owner, teammate, project):
    now, hour = clock.now(), timedelta(hours=1)
    task, done = item(teammate, project, remind_at=now), item(teammate, project, "注册页")
    item(teammate, project, "支付页", deadline_at=now + 20 * hour, priority=1)
    records.complete(teammate.actor, done)
    for start in (now - 48 * hour, now + 48 * hour):
        records.place(teammate.actor, task, EventFields(title="做", start=start, end=start + hour))
    Chat(teammate, project_id=project).say("Add a task to hire a band")
    assert cards.count_waiting(teammate.actor) >= 2

    remove(owner, project, teammate)

    assert (owner_of(task), owner_of(done)) == (None, teammate.id)
    assert "登录页" in owner.pages.get("/tasks").text
    assert [start < now for start in db.session.scalars(select(Event.start))] == [True]
    assert cards.count_waiting(teammate.actor) == 0
    assert db.session.scalars(select(Proposal).filter_by(status="pending")).all() == []


def test_reopening_or_undoing_does_not_hand_work_back_to_them(owner, teammate, project):
    handed_over, done = item(teammate, project), item(teammate, project, "注册页")
    records.complete(teammate.actor, done)
    Chat(owner, project_id=project).say("登录页交给我", "确认")
    remove(owner, project, teammate)

    records.reopen(owner.actor, done)
    gate.undo(owner.actor, db.session.scalars(select(Proposal.id)).one())

    assert owner_of(done) is owner_of(handed_over) is None


def test_someone_who_is_added_back_at_once_keeps_their_items(owner, teammate, project):
    task = item(teammate, project)
    projects.remove_member(owner.actor, project, teammate.id)
    projects.add_member(owner.actor, project, teammate.id)
    drain()
    assert owner_of(task) == teammate.id


def test_an_admins_item_is_theirs_until_they_lose_the_project(app, admin, owner, project):
    task = item(admin, project)
    assert "Unassigned" not in owner.pages.get(f"/projects/{project}").text

    other = Person.add(app, "abe", "Lab", admin=True)
    workspaces.set_role(other.actor, admin.id, workspaces.RoleChoice(role="member"))
    drain()
    assert owner_of(task) is None


def test_items_that_an_earlier_release_left_with_a_former_member_are_released(tmp_path):
    settings = stored.load(stored.FOLDER / "0002.sql", tmp_path / "old")
    with closing(sqlite3.connect(settings.home / "canmou.db")) as old, old:
        old.execute(
            "DELETE FROM memberships WHERE user_id = (SELECT id FROM users WHERE name='tom')"
        )
        old.execute(
            "UPDATE tasks SET owner_id = (SELECT id FROM users WHERE name = 'tom'),"
            " space_id = (SELECT id FROM projects) WHERE title = 'Rehearse the demo'"
        )
    with create_app(settings).app_context():
        migrate()
        stored.work()
        assert db.session.scalars(select(Task.title).filter_by(owner_id=None)).all() == [
            "Rehearse the demo"
        ]
        db.engine.dispose()
