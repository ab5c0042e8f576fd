"""Exporting one's data, and removing an account."""

import io
import json
import zipfile

import pytest
import sqlalchemy as sa

from app.accounts import people, projects
from app.accounts.models import Role, User
from app.assistant import drafts
from app.assistant.models import Draft, Run
from app.conversations.models import Message
from app.core.db import db
from app.core.errors import Conflict, Forbidden
from app.core.models import Work
from app.data import erasure
from app.demo import sample
from app.proposals import gate
from app.proposals.models import Proposal
from app.tasks import records
from app.tasks.fields import TaskFields
from app.tasks.models import Task
from tests.chatting import Chat
from tests.people import Person
from tests.working import at_once, drain


@pytest.fixture
def project(owner, teammate):
    made = projects.create(owner.actor, "Launch")
    projects.add_member(owner.actor, made.id, teammate.id)
    return made.id


def removal_of(person):
    return f"/settings/workspace/people/{person.id}/remove"


def test_an_export_has_ones_own_things_and_no_secret(desk, owner, teammate, project, feishu):
    owner.api.data("POST", "/knowledge", title="菜谱", body="Mine alone")
    Chat(owner).say("Add a meeting with Sam tomorrow from 3pm to 4pm", "yes")
    Chat(owner, project_id=project).say("Add a task to order the cake", "yes")
    Chat(teammate).say("Add a task to see the dentist", "yes")
    Chat(teammate, project_id=project).say("Add a task to hire a band")

    response = owner.pages.get("/settings/export")

    assert "no-store" in response.headers["Cache-Control"]
    archive = zipfile.ZipFile(io.BytesIO(response.data))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert "Sam" in files.pop("calendar.ics")
    rows = {name.removesuffix(".json"): json.loads(text) for name, text in files.items()}
    assert [user["name"] for user in rows["users"]] == ["mei"]
    assert [task["title"].lower() for task in rows["tasks"]] == ["order the cake"]
    assert [entry["title"] for entry in rows["knowledge_entries"]] == ["菜谱"]
    assert "Add a task to order the cake" in [message["text"] for message in rows["messages"]]
    everything = "".join(files.values())
    secrets = (owner.user.password_hash, owner.token, feishu.flow_url, "gAAAAA", '"digest"')
    assert [each for each in ("dentist", "band", *secrets) if each in everything] == []


def test_removing_erases_their_space_and_leaves_the_projects(each_database, app, on_that_day):
    gone = Person(app, people.find(sample.create(locale="en").user_name))
    boss = Person(app, people.create(gone.user.workspace_id, "boss", None, Role.ADMIN))
    [project] = projects.listed(gone.actor)
    drain()
    chat = Chat(gone, project_id=project.id)
    chat.say("Add a task to order the cake", "yes", "Add a task to hire a band")
    chat.send("What is due?")
    Chat(gone).send("Remind me to call home tomorrow at 3pm")
    assert gone.pages.get("/settings").status_code == gone.api.get("/projects").status_code == 200

    assert boss.pages.post(removal_of(gone), data={"name": "Demo"}).status_code == 303

    assert gone.pages.get("/settings").location.startswith(("/login", "/setup"))
    assert gone.api.get("/projects").status_code == 401
    indexed = db.session.scalars(sa.text("SELECT DISTINCT space_id FROM search_entries"))
    stayed = {user.id for user in people.colleagues(boss.actor)}
    assert set(indexed) - stayed == {project.id}
    tasks = db.session.execute(sa.select(Task.title, Task.owner_id)).all()
    unowned = {title.lower() for title, owner_id in tasks if owner_id is None}
    assert unowned == {"rehearse the demo", "order the cake"}
    assert len(tasks) == 8
    assert {owner_id for _title, owner_id in tasks} <= {None, *stayed}
    assert not any("lab report" in title.lower() for title, _owner_id in tasks)
    said = db.session.scalars(sa.select(Message).filter_by(text="What is due?")).one()
    assert said.sender_name == "demo"
    left = sorted(user.display_name for user in people.colleagues(boss.actor))
    assert left == ["Kai", "Lin", "boss"]
    for path in (
        f"/assistant/{said.conversation_id}",
        f"/projects/{project.id}",
        "/console",
        "/inbox",
    ):
        assert boss.pages.get(path).status_code == 200, path
    drain()
    on_that_day.shift(30 * 24 * 3600)
    drain()
    assert db.session.scalars(sa.select(Work.topic).where(Work.last_error != "")).all() == []


def test_only_an_admin_removes_and_only_a_colleague_by_name(admin, owner, teammate, outsider, app):
    operator = Person(app, people.operator())
    beside_operator = Person.add(app, "deputy", "Operations", admin=True)
    refused = [(teammate, owner), (outsider, owner), (admin, admin), (beside_operator, operator)]
    for who, whom in refused:
        assert who.pages.get(removal_of(whom)).status_code == 403
        assert who.pages.post(removal_of(whom), data={"name": whom.name}).status_code == 403
    assert removal_of(owner) in admin.pages.get("/settings/workspace").text
    assert "Type mei to confirm" in admin.pages.get(removal_of(owner)).text
    assert admin.pages.post(removal_of(owner), data={"name": "tom"}).status_code == 400
    assert len(db.session.scalars(sa.select(User)).all()) == 6


def test_two_admins_cannot_remove_each_other(each_database, app, admin):
    actors = [admin.actor, Person.add(app, "abe", "Lab", admin=True).actor]
    results = at_once(2, lambda n: erasure.remove_account(actors[n], actors[1 - n].user_id))
    assert {type(result) for result in results} == {type(None), Forbidden}


def test_an_item_is_not_handed_back_to_a_removed_account(admin, owner, teammate, project):
    records.add(owner.actor, TaskFields(title="登录页", project_id=project))
    Chat(teammate, project_id=project).say("把登录页分配给tom", "确认")
    card = db.session.scalars(sa.select(Proposal.id).filter_by(status="applied")).one()
    erasure.remove_account(admin.actor, owner.id)
    with pytest.raises(Conflict):
        gate.undo(teammate.actor, card)


def test_their_drafts_and_cards_stay_in_a_project(each_database, admin, owner, teammate, project):
    chat = Chat(owner, project_id=project)
    chat.say("我们想做一个报名页面，需要支持微信登录，下个月上线", "出草案", "好")
    draft = db.session.scalars(sa.select(Draft)).one()
    gate.approve(owner.actor, drafts.kick_off(owner.actor, draft.id).id)
    chat.say("Add a task to hire a band")
    entry = owner.api.data("POST", "/knowledge", title="手册", body="一", project_id=project)
    teammate.api.data("PUT", f"/knowledge/{entry['id']}", title="手册", body="二", version=1)
    counts = [sa.select(sa.func.count()).select_from(rows) for rows in (Message, Proposal, Run)]
    before, draft_id = list(map(db.session.scalar, counts)), draft.id

    erasure.remove_account(admin.actor, owner.id)

    assert list(map(db.session.scalar, counts)) == before
    page = teammate.pages.get(f"/assistant/{chat.where['conversation_id']}").text
    assert "Approved and done." in page
    assert "has left the project" in page
    assert "mei" in teammate.pages.get(f"/knowledge/{entry['id']}").text
    with pytest.raises(Conflict, match="already become a plan"):
        drafts.kick_off(teammate.actor, draft_id)
    assert people.add_user("mei", "a new password", workspace_name="Lab").id != owner.id


def test_someone_who_left_nothing_in_a_project_leaves_no_name(admin, owner, project):
    Chat(owner).say("Add a task to see the dentist", "yes")
    erasure.remove_account(admin.actor, owner.id)
    assert db.session.scalars(sa.select(User).filter_by(display_name="mei")).all() == []
