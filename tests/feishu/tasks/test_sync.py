"""Tasks here and in the loopback Feishu."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from app.core.db import db
from app.feishu import quota
from app.feishu.client import NO_CODE, FeishuError
from app.feishu.tasks.remote import Tasks
from app.scheduling.models import Trigger
from app.tasks import ownership, records
from app.tasks.fields import TaskChanges, TaskFields
from app.tasks.models import HistoryEntry
from tests.desk import at, moment
from tests.fake_lark import ok
from tests.fake_lark_tasks import assignees, due_at, members
from tests.feishu.calendar import synced

FRIDAY = datetime(2026, 3, 6, tzinfo=UTC)


def item(mei, owner, title="Refunds", **fields):
    given = TaskFields(title=title, project_id=mei.project_id, owner=owner.person.name, **fields)
    task_id = ownership.create(mei.person.actor, given).id
    mei.settle()
    return task_id, mei.lark.tasks.named(title)["guid"]


def change(who, task_id, **fields):
    ownership.change(who.person.actor, task_id, TaskChanges(**fields))


def calls(sync):
    """Those about tasks since it was last asked."""
    made = [call.method for call in sync.lark.calls if call.path.startswith("/task/")]
    sync.lark.calls.clear()
    return made


def test_a_work_item_follows_both_ways_with_no_echo(crew):
    mei, tom, _li = crew
    feishu = mei.lark.tasks
    task_id, guid = item(mei, tom, deadline_at="2026-03-06")
    assert (assignees(feishu[guid]), feishu[guid]["creator"]["id"]) == (["ou_tom"], "ou_tom")
    assert feishu[guid]["due"] == due_at(FRIDAY, all_day=True)
    assert (
        "Refunds"
        in tom.person.pages.get(feishu[guid]["origin"]["href"]["url"].split("/", 3)[3]).text
    )

    calls(mei)
    change(mei, task_id, title="Refund page", deadline_at=at("Thu 15:00"), status="done")
    mei.settle()
    assert tom.tasks_there() == [("Refund page", moment("Thu 15:00").timestamp(), True)]
    assert calls(mei) == ["GET", "PATCH", "GET"]
    change(tom, task_id, deadline_at=None, status="in_progress")
    mei.settle()
    assert tom.tasks_there() == [("Refund page", 0, False)]

    calls(mei)
    feishu.edit(guid, summary="退款页", due=due_at(FRIDAY, all_day=True))
    feishu.finish(guid)
    mei.settle()
    assert tom.tasks_here() == [("退款页", moment("Fri 23:59").timestamp(), True)]
    feishu.finish(guid, done=False)
    mei.settle()
    assert mei.task("退款页").status == "in_progress"
    assert calls(mei) == ["GET", "GET"]
    assert (
        db.session.scalars(select(HistoryEntry).order_by(HistoryEntry.id)).all()[-1].user_id is None
    )

    records.remove(mei.person.actor, task_id)
    mei.settle()
    assert not feishu


@pytest.mark.slow
@pytest.mark.usefixtures("each_database")
def test_an_item_stays_one_task_as_it_changes_hands(crew):
    mei, tom, li = crew
    feishu = mei.lark.tasks
    task_id, guid = item(mei, li)
    assert (assignees(feishu[guid]), feishu[guid]["creator"]["id"]) == (["ou_li"], "ou_a")
    change(li, task_id, title="Refund page")
    mei.settle()
    assert li.tasks_there() == [("Refund page", 0, False)]

    feishu.edit(guid, members=members("ou_li", "ou_helper"))
    change(li, task_id, owner=tom.person.name)
    mei.settle()
    tom.wait(days=1)
    tom.settle()
    assert (assignees(feishu[guid]), len(tom.tasks())) == (["ou_helper", "ou_tom"], 1)
    feishu.edit(guid, members=members("ou_li"))
    mei.settle()
    assert (len(li.tasks()), tom.tasks(), [*feishu]) == (1, [], [guid])

    feishu.edit(guid, members=members("ou_stranger"))
    mei.settle()
    assert assignees(feishu[guid]) == ["ou_li"]
    assert "put it back" in mei.told()[-1]

    feishu.finish(guid)
    feishu.cues.clear()
    mei.wait(days=6)
    mei.settle()
    assert li.tasks_here() == [("Refund page", 0, True)]


@pytest.mark.slow
def test_an_owner_takes_over_from_a_keeper_who_has_disconnected(crew):
    mei, tom, li = crew
    task_id, guid = item(mei, li)
    change(mei, task_id, owner=tom.person.name)
    mei.settle()
    mei.person.pages.post("/feishu/disconnect")
    change(tom, task_id, status="done")
    tom.settle()
    assert (tom.tasks_there(), [*mei.lark.tasks]) == ([("Refunds", 0, True)], [guid])


@pytest.mark.slow
def test_a_work_item_deleted_in_feishu_is_put_back_unless_it_is_finished(crew):
    mei, feishu = crew[0], crew[0].lark.tasks
    task_id, guid = item(mei, mei)
    feishu.delete(guid)
    mei.settle()
    assert mei.tasks_there() == [("Refunds", 0, False)]
    assert "put it back" in mei.told()[-1]
    change(mei, task_id, status="done")
    mei.settle()
    feishu.delete(*feishu)
    mei.settle()
    assert (mei.tasks_here(), feishu) == ([("Refunds", 0, True)], {})


def test_own_tasks_go_only_by_choice(sync, desk):
    desk.task("Dentist", priority=4)
    sync.settle()
    assert not sync.lark.tasks
    desk.pages.post("/feishu/tasks", data={"own": "on"})
    assert 'name="own" checked' in desk.pages.get("/settings").text
    sync.settle()
    assert sync.tasks_there() == [("Dentist", moment("Tue 18:00").timestamp(), False)]
    desk.pages.post("/feishu/tasks")
    desk.task("Present", priority=4)
    sync.lark.tasks.delete(*sync.lark.tasks)
    sync.settle()
    assert ([task.title for task in sync.tasks()], sync.lark.tasks) == (["Present"], {})


@pytest.mark.slow
def test_a_task_given_in_feishu_is_planned_here_and_stays_feishus(crew, desk):
    mei, tom, _li = crew
    feishu = mei.lark.tasks
    guid = feishu.add("Audit", "ou_a", "ou_tom", due=due_at(moment("Mon 18:00")), description="Q1")
    others = [feishu.add(title, "ou_a") for title in ("Hidden", "Handed on", "Kept")]
    feishu.add("Not mine", "ou_li", by="ou_a")
    mei.settle()
    assert [task.title for task in mei.tasks()] == ["Audit", "Hidden", "Handed on", "Kept"]
    audit = mei.tasks()[0]
    assert audit.description == f"Q1\n\n{feishu[guid]['url']}"
    card = select(Trigger.preview_id).filter_by(task_id=audit.id)
    desk.confirm(desk.preview(db.session.scalars(card).one()))
    assert [block["task_id"] for block in desk.blocks()] == [audit.id]

    records.complete(tom.person.actor, tom.tasks()[0].id)
    records.remove(mei.person.actor, mei.task("Hidden").id)
    feishu.edit(others[1], members=members("ou_li"))
    mei.settle()
    mei.wait(days=1)
    mei.settle()
    assert [(task.title, task.is_open) for task in mei.tasks()] == [
        ("Audit", False),
        ("Kept", True),
    ]
    assert others[0] in feishu

    calls(mei)
    desk.pages.post("/feishu/disconnect")
    mei.settle()
    assert (mei.tasks(), calls(mei), len(feishu)) == ([], [], 5)


@pytest.mark.parametrize("whose", [0, 2])
def test_a_late_retry_makes_no_second_task(crew, monkeypatch, whose):
    mei, feishu, create = crew[0], crew[0].lark.tasks, Tasks.create

    def unanswered(*arguments):
        create(*arguments)
        raise FeishuError(NO_CODE, True)

    with monkeypatch.context() as patch:
        patch.setattr(Tasks, "create", unanswered)
        given = TaskFields(
            title="Refunds", project_id=mei.project_id, owner=crew[whose].person.name
        )
        ownership.create(mei.person.actor, given)
        synced.work()
    feishu.finish(*feishu)
    feishu.cues.clear()
    mei.wait(hours=3)
    mei.settle()
    assert len(feishu) == 1
    assert crew[whose].tasks_here() == crew[whose].tasks_there() == [("Refunds", 0, True)]


@pytest.mark.parametrize("newer", ["here", "there"])
def test_the_newer_change_wins_and_the_person_is_told(sync, newer):
    guid = sync.lark.tasks.add("Audit", "ou_a")
    sync.settle()
    task_id = sync.task("Audit").id
    edits = {
        "here": lambda: change(sync, task_id, title="here", deadline_at=at("Fri 10:00")),
        "there": lambda: sync.lark.tasks.edit(guid, summary="there"),
    }
    for side in sorted(edits, key=lambda side: side == newer):
        sync.wait(seconds=10)
        edits[side]()
    sync.lark.tasks.cues.clear()
    sync.settle()
    expected = [(newer, moment("Fri 10:00").timestamp(), False)]
    assert sync.tasks_here() == sync.tasks_there() == expected
    assert ["changed both here and in Feishu" in text for text in sync.told()] == [True]


def test_what_feishu_refuses_is_mended_or_shown(sync, monkeypatch):
    feishu, day = sync.lark.tasks, due_at(FRIDAY, all_day=True)
    guid = feishu.add("Audit", "ou_a", start=day, due=day)
    sync.settle()
    task_id = sync.task("Audit").id
    monkeypatch.setattr(quota, "is_short", lambda _workspace_id: True)
    feishu.finish(guid)
    feishu.cues.clear()
    change(sync, task_id, status="done", deadline_at=at("Thu 10:00"))
    sync.settle()
    assert sync.tasks_there() == [("Audit", moment("Thu 10:00").timestamp(), True)]

    sync.lark.fail(1470400, path=f"/task/v2/tasks/{guid}")
    change(sync, task_id, title="Refused")
    sync.settle()
    assert "1470400" in sync.person.pages.get("/tasks").text
    sync.person.pages.post("/feishu/sync")
    sync.settle()
    assert feishu[guid]["summary"] == "Refused"
    assert "out of step" not in sync.person.pages.get("/tasks").text


def test_a_broken_list_deletes_nothing_and_an_idle_day_is_one_call(sync):
    feishu = sync.lark.tasks
    for title in ("A", "B", "\ud800\x00" + "长" * 2000):
        feishu.add(title, "ou_a")
    feishu.add("Far", "ou_a", due={"timestamp": "9" * 20})
    feishu.cues.clear()
    feishu.page_length = 2
    sync.wait(days=1)
    sync.settle()
    assert [len(task.title) for task in sync.tasks()] == [1, 1, 300]
    assert "tasks that could not be read: 1" in sync.person.pages.get("/settings").text
    feishu.page_length = 100
    calls(sync)
    sync.wait(days=1)
    sync.settle()
    assert calls(sync) == ["GET"]
    sync.lark.route("GET", "/task/v2/tasks", lambda _call: {"code": 0, "data": {"has_more": True}})
    sync.wait(days=1)
    sync.settle()
    assert len(sync.tasks()) == 3


def test_a_burst_over_the_rate_limit_all_arrives(sync, desk):
    sync.lark.tasks.per_second = 2
    desk.pages.post("/feishu/tasks", data={"own": "on"})
    for title in "ABC":
        desk.task(title, priority=4)
    sync.settle()
    assert len(sync.lark.tasks) == 2
    sync.wait(minutes=10)
    sync.settle()
    assert [title for title, _due, _done in sync.tasks_there()] == [*"ABC"]


def test_one_task_that_cannot_be_read_holds_no_other_up(sync):
    feishu = sync.lark.tasks
    odd, other = (feishu.add(title, "ou_a") for title in ("Odd", "Other"))
    sync.settle()
    sync.lark.fail(1470400, path=f"/task/v2/tasks/{odd}", times=5)
    for guid in (odd, other):
        feishu.finish(guid)
    sync.settle()
    assert sync.tasks_here() == [("Odd", 0, False), ("Other", 0, True)]
    assert "tasks that could not be read: 1" in sync.person.pages.get("/settings").text


def test_an_event_of_an_unknown_type_may_bring_a_task(sync):
    sync.lark.tasks.add("Audit", "ou_a")
    sync.lark.tasks.cues[0]["event"]["event_types"] = ["task_members_update"]
    sync.settle()
    assert sync.tasks_here() == [("Audit", 0, False)]


def test_a_write_need_not_be_answered_with_its_task(crew):
    mei, _tom, li = crew

    def bare(call, answer):
        reply = answer()
        return ok() if call.method == "PATCH" or call.path.endswith("_members") else reply

    mei.lark.around = bare
    task_id, _guid = item(mei, li)
    change(mei, task_id, title="Refund page")
    mei.settle()
    assert (mei.tasks_there(), li.tasks_there()) == ([], [("Refund page", 0, False)])
    assert "out of step" not in mei.person.pages.get("/tasks").text
