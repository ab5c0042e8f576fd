"""Disconnecting an app and saving it again, and what changed in Feishu while nobody listened."""

from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import delete, func, select, update

from app.accounts import projects
from app.accounts.actor import actor_of
from app.accounts.models import Membership, Project, User
from app.conversations.models import Conversation, Message
from app.core import clock
from app.core.db import db, transaction
from app.core.models import Work, WorkStatus
from app.core.storage import search
from app.feishu import bots, events, websocket
from app.feishu.groups import admin, duplicates, roster
from app.feishu.messages import history
from app.feishu.models import Bot, Chat, ConnectionMode, Person
from app.feishu.replies import relay
from app.story.models import Entity, Evidence
from app.tasks.models import Task
from tests.fake_lark import ok
from tests.people import Person as Account
from tests.supervisor.reviewing import review
from tests.working import drain

SOURCE = "/sources/feishu"


@pytest.fixture
def connect(operator, lark):
    def save():
        app = {"app_id": lark.app_id, "app_secret": lark.app_secret, "base_url": lark.url}
        operator.api.data("PUT", SOURCE, **app)
        drain()
        return bots.of_workspace(operator.actor.workspace_id)

    lark.members["oc_1"] = {"ou_a": "Ann", "ou_b": "Bo", "ou_c": "Cy"}
    return save


def say(lark, bot, text, **fields):
    events.receive(bot, envelope := lark.message(text, **fields))
    drain()
    return envelope


def rows(column):
    return sorted(db.session.scalars(select(column)))


def members():
    return sorted(db.session.scalars(select(User.display_name).join(Membership)))


def user(open_id):
    return db.session.scalar(select(Person.user_id).filter_by(open_id=open_id))


def said():
    mirrored = select(Message.text).filter_by(source_system="feishu")
    return list(db.session.scalars(mirrored.order_by(Message.position)))


def forget_as_the_first_release_did():
    with transaction():
        db.session.execute(delete(Bot))


def no_job_failed():
    return not db.session.scalar(select(Work.topic).where(Work.last_error.is_not(None)))


def test_the_same_app_again_has_the_same_projects_and_people(
    each_database, operator, lark, connect
):
    bot = connect()
    say(lark, bot, "first")
    before = rows(Project.id), rows(User.id)

    operator.api.data("DELETE", SOURCE)
    assert operator.api.data("GET", SOURCE)["status"] == "not_configured"
    assert (bot.encrypted_secret, websocket.hold_leases("me"), relay.direct_to(user("ou_a"))) == (
        "",
        [],
        None,
    )
    assert operator.api.put(SOURCE, json={"app_id": lark.app_id}).status_code == 400
    del lark.members["oc_1"]["ou_c"]

    say(lark, connect(), "second")
    assert (rows(Project.id), rows(User.id)) == before
    assert (said(), members()) == (["first", "second"], ["Ann", "Bo"])
    assert no_job_failed()


def test_a_disconnected_app_is_free_for_another_workspace(
    each_database, operator, admin, lark, connect
):
    connect()
    operator.api.data("DELETE", SOURCE)
    lark.connect(admin)
    again = operator.api.put(SOURCE, json={"app_id": lark.app_id, "app_secret": "x"})
    assert again.json["data"]["reason"] == "app_in_use"


def test_another_app_keeps_the_project_and_does_not_use_the_old_ids(lark, connect):
    say(lark, connect(), "first")
    ann, first_app = user("ou_a"), lark.app_id
    lark.app_id = "cli_other"
    say(lark, connect(), "second", sender="ou_x")
    assert (len(rows(Project.id)), relay.direct_to(ann)) == (1, None)
    lark.app_id = first_app
    connect()
    assert relay.direct_to(ann).id == "ou_a"


def test_halves_that_were_split_are_merged_whole(
    each_database, app, operator, lark, connect, monkeypatch
):
    def work_in_the_project(title):
        project_id = db.session.scalars(select(Chat.project_id)).first()
        operator.api.data("POST", "/task/create", title=title, project_id=project_id)
        with transaction():
            db.session.execute(update(Task).filter_by(title=title).values(owner_id=user("ou_b")))
        Account(app, db.session.get(User, user("ou_a"))).api.data(
            "POST", "/task/create", title="own"
        )
        review(operator)
        return project_id

    bot = connect()
    first, recalled = say(lark, bot, "我们决定数据库用 MySQL"), say(lark, bot, "oops")
    old_project, ann, bo, cy = work_in_the_project("old"), *map(user, ("ou_a", "ou_b", "ou_c"))
    forget_as_the_first_release_did()
    del lark.members["oc_1"]["ou_c"]
    with monkeypatch.context() as first_release:
        for name in ("merge_people", "merge_group"):
            first_release.setattr(duplicates, name, lambda _: None)
        bot = connect()
        say(lark, bot, "我们决定数据库改用 PostgreSQL")
        gone = {"chat_id": "oc_1", "message_id": recalled["event"]["message"]["message_id"]}
        events.receive(bot, lark.event("im.message.recalled_v1", gone))
        lark.history["oc_1"] = [lark.item(first)]
        admin.fetch_history(operator.actor, rows(Chat.id)[0], admin.Backfill(days=7))
        drain()
        work_in_the_project("new")
    assert (len(rows(Project.id)), len(rows(User.id))) == (2, 6)
    quotes = rows(Evidence.id)

    for _start in range(2):
        roster.check_all()
        drain()

    assert no_job_failed()
    assert (rows(Project.id), rows(User.id)) == ([old_project], sorted([operator.id, ann, bo, cy]))
    assert (user("ou_a"), user("ou_b"), members()) == (ann, bo, ["Ann", "Bo"])
    assert projects.listed(actor_of(db.session.get(User, cy))) == []
    tasks = sorted(db.session.execute(select(Task.title, Task.space_id, Task.owner_id)))
    assert tasks == [("new", old_project, bo), ("old", old_project, bo), *[("own", ann, ann)] * 2]
    assert quotes
    assert rows(Evidence.id) == quotes
    cited = db.session.scalars(select(Evidence).filter_by(source_kind="message")).all()
    assert all(
        db.session.get(Message, one.source_id).conversation_id == one.conversation_id
        for one in cited
    )
    assert (
        db.session.scalar(
            select(func.count()).where(Entity.key.is_(None), Entity.kind == "subject")
        )
        == 0
    )
    assert len(search.find("message", [old_project], "数据库", 9)) == 2

    say(lark, bot, "since")
    assert said() == ["我们决定数据库用 MySQL", "", "我们决定数据库改用 PostgreSQL", "since"]
    [conversation] = db.session.scalars(select(Conversation).filter_by(space_id=old_project))
    assert "PostgreSQL" in operator.pages.get(f"/assistant/{conversation.id}").text


def test_an_app_that_the_first_release_forgot_finds_its_people_again(lark, connect):
    lark.members["oc_1"] |= {"ou_d": "Cy"}
    bot = connect()
    say(lark, bot, "first")
    say(lark, bot, "你好", sender="ou_z", direct=True)
    project, zed, namesakes = rows(Project.id), user("ou_z"), {user("ou_c"), user("ou_d")}
    forget_as_the_first_release_did()

    bot = connect()
    say(lark, bot, "你好", sender="ou_z", direct=True)
    say(lark, bot, "second")

    assert (rows(Project.id), user("ou_z"), no_job_failed()) == (project, zed, True)
    assert not namesakes & {user("ou_c"), user("ou_d")}
    direct = select(Conversation.channel_ref).filter_by(space_id=zed, source_system="feishu")
    assert db.session.scalars(direct).all() == ["oc_with_ou_z"]


@pytest.fixture
def bot(lark, admin):
    lark.members["oc_1"] = {"ou_a": "Ann", "ou_b": "Bo"}
    bot = lark.connect(admin, mode=ConnectionMode.WEBSOCKET, heard_at=clock.real_now())
    say(lark, bot, "first")
    return bot


def test_someone_removed_during_an_outage_loses_the_project(lark, bot):
    del lark.members["oc_1"]["ou_b"]
    history.close_gap(bot.id)
    drain()
    assert members() == ["Ann"]


def test_a_removal_counts_after_the_clock_has_stepped_back(lark, bot):
    del lark.members["oc_1"]["ou_b"]
    with time_machine.travel(clock.real_now() - timedelta(minutes=5)):
        roster.read(rows(Chat.id)[0])
    assert members() == ["Ann"]


def test_a_removal_is_newer_than_a_list_that_was_on_its_way(lark, bot, monkeypatch):
    def overtaken(*arguments, fetch=roster._fetch):
        found = fetch(*arguments)
        leaver = {"tenant_key": lark.tenant_key, "user_id": {"open_id": "ou_b"}}
        with time_machine.travel(clock.real_now() - timedelta(minutes=5)):
            roster.handle(bot, roster.USER_DELETED, {"chat_id": "oc_1", "users": [leaver]})
        return found

    monkeypatch.setattr(roster, "_fetch", overtaken)
    roster.read(rows(Chat.id)[0])
    assert members() == ["Ann"]


@pytest.mark.parametrize("bot_is_removed", [False, True])
def test_work_is_unassigned_only_when_its_owner_leaves(admin, lark, bot, bot_is_removed):
    admin.api.data("POST", "/task/create", title="slides", project_id=rows(Chat.project_id)[0])
    with transaction():
        db.session.execute(update(Task).values(owner_id=user("ou_b")))
    del lark.members["oc_1"]["ou_b"]
    if bot_is_removed:
        lark.fail(232011, path="/im/v1/chats")
    roster.check_all()
    drain()
    assert "Bo" not in members()
    assert rows(Task.owner_id) == [user("ou_b") if bot_is_removed else None]


@pytest.mark.parametrize("answer", ["dissolved", "dissolved_save", 232009, 232011, 230002])
def test_a_group_that_ended_with_no_event_is_noticed_within_a_day(lark, bot, answer):
    roster.check_all()
    drain()
    assert members() == ["Ann", "Bo"]
    if isinstance(answer, str):
        lark.route("GET", "/im/v1/chats/{id}", lambda _: ok(chat_status=answer))
    else:
        lark.fail(answer, path="/im/v1/chats")
    with time_machine.travel(clock.real_now() + timedelta(days=1, minutes=1)):
        drain()
    assert (members(), rows(Chat.ended_at) != [None], no_job_failed()) == ([], True, True)


def test_a_refusal_for_another_reason_takes_nobodys_access(lark, bot):
    lark.fail(99991672, path="/im/v1/chats")
    roster.check_all()
    drain()
    assert members() == ["Ann", "Bo"]
    assert WorkStatus.DEAD in rows(Work.status)
