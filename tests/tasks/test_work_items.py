from datetime import timedelta

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.agenda.fields import EventFields
from app.core import clock
from app.core.db import db
from app.core.errors import Conflict
from app.language import reader, scene
from app.notifications.models import Notification
from app.proposals import gate
from app.proposals.models import Proposal
from app.scheduling.models import Trigger
from app.tasks import blocks, ownership, records
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.items import recommendation
from app.tasks.models import Status
from app.tasks.plans import service as plans
from app.tasks.schedule import workload
from tests.chatting import Chat
from tests.desk import moment
from tests.people import Person
from tests.working import drain


@pytest.fixture
def project(desk, owner, teammate):
    teammate.set(display_name="王磊")
    made = projects.create(owner.actor, "Site")
    projects.add_member(owner.actor, made.id, teammate.id)
    return made.id


def add(person, project, title="登录页", **fields):
    return records.add(person.actor, TaskFields(title=title, project_id=project, **fields))


def place(person, task, start):
    begins = moment(start)
    fields = EventFields(title=task.title, start=begins, end=begins + timedelta(hours=1))
    records.place(person.actor, task.id, fields)


def card():
    return db.session.scalars(select(Proposal).order_by(Proposal.id.desc())).first()


def asked_for_time():
    return list(db.session.scalars(select(Trigger.space_id).where(Trigger.open_for.is_not(None))))


def changes_read_from(text):
    """In a project that has a login page under each of its names."""
    titles, names = ("登录页", "Login page", "报告"), ("小王", "小李", "Tom", "Mei")
    site = scene.Scene(
        moment("Mon 09:00"),
        speaker="Mei",
        project="Site",
        tasks=tuple(scene.SceneTask(title, title) for title in titles),
        members=tuple(scene.SceneName(name, name) for name in names),
    )
    return [(change.name, *change.args.values()) for change in reader.read(text, site).changes]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("把登录页分配给小王", ("assign_task", "登录页", "小王")),
        ("登录页改由小李负责", ("assign_task", "登录页", "小李")),
        ("登录页交给我", ("assign_task", "登录页", "Mei")),
        ("assign the login page to Tom", ("assign_task", "Login page", "Tom")),
        ("登录页开始做了", ("set_task_status", "登录页", "in_progress")),
        ("登录页卡住了", ("set_task_status", "登录页", "blocked")),
        ("mark the login page as in progress", ("set_task_status", "Login page", "in_progress")),
    ],
)
def test_owners_and_statuses_are_read(text, change):
    assert changes_read_from(text) == [change]


@pytest.mark.parametrize(
    "text",
    [
        "分配给谁",
        "把登录页分配给谁更合适",
        "不要把登录页分配给小王",
        "提醒我把报告分配给小王",
        "周五前把报告交给老师",
        "电脑卡住了",
    ],
)
def test_look_alikes_change_no_work_item(text):
    whole = [name for name, *args in changes_read_from(text) if len(args) > 1]
    assert {"assign_task", "set_task_status"}.isdisjoint(whole)


def test_assigning_frees_blocks_and_notifies_and_can_be_undone(project, owner, teammate):
    task = add(owner, project)
    place(owner, task, "Tue 10:00")
    Chat(owner).say("把登录页分配给小王", "确认")
    assert (task.owner_id, blocks.coming(task.id)) == (teammate.id, [])
    told = db.session.scalars(select(Notification).filter_by(event="task.assigned")).one()
    assert told.user_id == teammate.id
    gate.undo(owner.actor, card().id)
    assert (task.owner_id, len(blocks.coming(task.id))) == (owner.id, 1)


def test_undo_leaves_the_new_owners_calendar_alone(project, owner, teammate):
    task = add(owner, project)
    Chat(owner).say("把登录页分配给小王", "确认")
    place(teammate, task, "Tue 10:00")
    with pytest.raises(Conflict):
        gate.undo(owner.actor, card().id)


@pytest.mark.parametrize("answer", ["王磊", "第二个"])
def test_an_unknown_name_is_asked_about(project, owner, teammate, answer):
    add(owner, project)
    chat = Chat(owner)
    assert chat.say("把登录页分配给小赵")["mode"] == "clarify"
    assert chat.call(answer)[1]["owner_id"] == teammate.id


def test_an_ambiguous_name_is_asked_about(project, owner):
    owner.set(display_name="王梅")
    add(owner, project)
    reply = Chat(owner).say("把登录页分配给小王")["reply"]
    assert "王梅" in reply
    assert "王磊" in reply


def test_too_many_members_to_tap_are_all_named(app, project, owner):
    for name in ("ida", "jo"):
        projects.add_member(owner.actor, project, Person.add(app, name, "Lab").id)
    add(owner, project)
    chat = Chat(owner)
    reply = chat.say("把登录页分配给小赵")["reply"]
    assert all(name in reply for name in ("ida", "jo", "mei", "王磊"))
    assert chat.call("王磊")[0] == "assign_task"


@pytest.mark.parametrize(
    ("text", "option"), [("登录页卡住了", "Blocked"), ("登录页分配给小王", "王磊")]
)
def test_cards_have_an_edit_form(project, owner, text, option):
    add(owner, project)
    Chat(owner).say(text)
    assert f"selected>{option}<" in owner.pages.get(f"/proposals/{card().id}/edit").text


def test_a_status_is_set_and_undone(project, owner):
    task = add(owner, project)
    Chat(owner).say("登录页开始做了", "确认")
    assert task.status is Status.IN_PROGRESS
    gate.undo(owner.actor, card().id)
    assert task.status is Status.TO_DO


def test_the_suggestion_of_time_follows_the_owner(project, owner, teammate):
    task = add(owner, project, priority=1, deadline_at=moment("Tue 18:00"))
    drain()
    for former, new in [(owner, teammate), (teammate, owner)]:
        ownership.assign_and_notify(former.actor, task.id, new.id)
        drain()
        assert (asked_for_time(), blocks.coming(task.id)) == ([new.id], [])


def test_a_former_owners_past_block_gives_the_new_one_no_time(desk, project, owner, teammate):
    task = add(owner, project)
    place(owner, task, "Mon 10:00")
    desk.wait_until("Mon 12:00")
    ownership.assign_and_notify(owner.actor, task.id, teammate.id)
    assert workload.unplaced(teammate.actor, [task]) == {task}


def test_an_archived_project_leaves_pickers_and_the_scheduler(project, owner):
    add(owner, project, priority=1, deadline_at=clock.now() + timedelta(days=1))
    drain()
    for action, offered in [("archive", False), ("unarchive", True)]:
        owner.pages.post(f"/projects/{project}/{action}")
        drain()
        assert bool(asked_for_time()) is offered
        assert (f'value="{project}"' in owner.pages.get("/tasks").text) is offered
        assert ("登录页" in owner.pages.get("/tasks").text) is offered
        assert "登录页" in owner.pages.get(f"/projects/{project}").text


def test_the_page_changes_items_for_members_only(project, owner, teammate, admin, outsider):
    task = add(owner, project)
    item = f"/projects/items/{task.id}"
    assert owner.pages.post(f"{item}/owner", data={"owner_id": admin.id}).status_code == 400
    assert outsider.pages.post(f"{item}/status", data={"status": "done"}).status_code == 403
    assert outsider.pages.get(f"/projects/{project}").status_code == 403
    owner.pages.post(f"{item}/owner", data={"owner_id": teammate.id})
    owner.pages.post(f"{item}/status", data={"status": "blocked"})
    assert (task.owner_id, task.status) == (teammate.id, Status.BLOCKED)
    assert "Site" in owner.pages.get("/projects").text


def test_only_an_admin_states_another_persons_skills(project, owner, teammate, admin):
    url, data = f"/projects/{project}/skills/{teammate.id}", {"skills": "前端，SQL"}
    assert owner.pages.post(url, data=data).status_code == 403
    admin.pages.post(url, data=data)
    assert projects.skills(owner.actor)[teammate.id] == ["前端", "SQL"]


def test_ranking_weighs_stated_and_learnt_skills_before_load(project, owner, teammate):
    projects.set_skills(teammate.actor, project, teammate.id, "前端")
    records.complete(teammate.actor, add(teammate, project, "支付接口").id)
    add(teammate, project)
    for words, reason in [("前端改版", "skilled in 前端"), ("退款接口", "finished “支付接口”")]:
        first = recommendation.rank(owner.actor, words).people[0]
        assert (first.user_id, first.reasons[0]) == (teammate.id, reason)


def test_ranking_admits_missing_data_and_ignores_own_spaces(project, owner, teammate):
    records.complete(owner.actor, add(owner, None, "退款接口").id)
    add(owner, project)
    ranking = recommendation.rank(owner.actor, "退款接口")
    assert "only go by load" in ranking.text
    assert [person.user_id for person in ranking.people] == [teammate.id, owner.id]


def test_one_plan_is_reported_with_owners_and_statuses(project, owner, teammate):
    fields = PlanFields(title="官网改版", project_id=project)
    plan = plans.add(owner.actor, fields, [TaskFields(title="登录页")])
    ownership.assign_and_notify(
        owner.actor, plans.progress(owner.actor, plan.id).items[0].id, teammate.id
    )
    assert "王磊 · 待办" in Chat(owner).say("官网改版计划进展怎么样")["reply"]


def test_the_tasks_page_shows_colleagues_items_only_when_asked(project, owner, teammate):
    add(owner, project, "Own item")
    add(teammate, project, "Open with Tom")
    records.complete(teammate.actor, add(teammate, project, "Done by Tom").id)
    with records.editing(teammate.actor, add(teammate, project, "Left over").id) as task:
        task.owner_id = None

    def shown(path):
        titles = ("Own item", "Left over", "Open with Tom", "Done by Tom")
        page = owner.pages.get(path).text
        return [title in page for title in titles]

    assert shown("/tasks") == [True, True, False, False]
    assert shown("/tasks?owner=all") == [True, True, True, True]
    assert 'hx-get="/tasks?owner=all"' in owner.pages.get("/tasks?owner=all").text


def test_an_empty_project_offers_ways_to_start(project, owner):
    path = f"/projects/{project}"
    page = owner.pages.get(path).text
    assert "No work items yet" in page
    assert f"/assistant/new?project_id={project}" in page
    assert f'<label for="skills-{owner.id}">' in page

    assert owner.pages.post(f"{path}/items", data={"title": " "}).status_code == 400
    assert owner.pages.post(f"{path}/items", data={"title": "Sitemap"}).location == path
    page = owner.pages.get(path).text
    assert "Sitemap" in page
    assert "No work items yet" not in page
