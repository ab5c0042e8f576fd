import pytest
import time_machine

from app.accounts import projects
from app.conversations import api, directory, log
from app.conversations.models import Conversation, Message
from app.core.db import db
from tests.desk import Desk, count, moment
from tests.people import refusal
from tests.working import drain

pytestmark = pytest.mark.usefixtures("each_database")


@pytest.fixture
def desk(owner):
    with time_machine.travel(moment("Mon 09:00"), tick=False) as traveller:
        yield Desk(owner, traveller, None)


def titles(person, **query):
    return [each["title"] for each in person.api.data("GET", "/conversations", **query)["items"]]


def start(person, title, **fields):
    return person.api.data("POST", "/conversations", title=title, **fields)


def test_an_archived_conversation_comes_back_by_hand_or_with_a_message(owner):
    started = start(owner, "Thesis")
    assert started["project_id"] is None
    path = f"/conversations/{started['id']}"
    owner.api.data("PUT", path, archived=True)
    assert (titles(owner), titles(owner, archived=True)) == ([], ["Thesis"])
    owner.api.data("PUT", path, archived=False)
    assert titles(owner) == ["Thesis"]
    owner.api.data("PUT", path, archived=True)
    log.say(db.session.get(Conversation, started["id"]), "news")
    assert titles(owner) == ["Thesis"]


def test_in_a_project_the_starter_or_an_admin_renames_and_deletes(owner, teammate, admin, outsider):
    project = projects.create(owner.actor, "Thesis")
    projects.add_member(owner.actor, project.id, teammate.id)
    path = f"/conversations/{start(owner, '初稿', project_id=project.id)['id']}"
    assert titles(teammate) == ["初稿"]
    for person, reason in ((teammate, "not_starter"), (outsider, "forbidden")):
        assert refusal(person.api.put(path, json={"title": "Mine"})) == (403, reason)
        assert refusal(person.api.delete(path)) == (403, reason)
    assert refusal(owner.api.put(path, json={"title": " "})) == (400, "bad_input")
    owner.api.data("PUT", path, title="终稿")
    assert [len(directory.search_titles(owner.actor, word, 5)) for word in "初终"] == [0, 1]
    admin.api.data("DELETE", path)
    assert titles(owner) == []


def test_the_list_is_paged_newest_first(desk, owner, monkeypatch):
    monkeypatch.setattr(api, "PAGE_SIZE", 2)
    monkeypatch.setattr("app.core.web.api.PAGE_SIZE", 2)
    for title in "abc":
        start(owner, title)
    cursor = owner.api.data("GET", "/conversations")["next_cursor"]
    assert titles(owner) + titles(owner, cursor=cursor) == ["c", "b", "a"]
    assert refusal(owner.api.get("/conversations?cursor=x")) == (400, "bad_input")


def test_deleting_closes_an_open_card_and_the_task_is_raised_again_later(desk):
    offer = desk.offer(due="Wed 18:00")
    desk.api.data("DELETE", f"/conversations/{offer['conversation_id']}")
    drain()
    assert refusal(desk.confirm(offer)) == (409, "conversation_deleted")
    assert (count(Message), desk.waiting()) == (0, 0)
    assert [trigger["status"] for trigger in desk.triggers()] == ["closed"]
    desk.wait_until("Mon 14:00")
    assert desk.confirm(desk.preview(), idempotency_key="again").status_code == 200


def test_deleting_a_notice_of_no_room_frees_its_task(desk):
    desk.event("Mon 09:00", "Mon 13:00")
    task_id = desk.task(due="Mon 12:00")
    drain()
    desk.api.data("DELETE", f"/conversations/{desk.triggers()[0]['conversation_id']}")
    desk.api.data("PUT", f"/task/{task_id}", deadline_at="2026-03-03T18:00")
    drain()
    assert desk.triggers()[-1]["status"] == "preview_generated"


def test_what_was_confirmed_outlives_its_conversation_and_can_be_undone(desk):
    offer = desk.offer()
    desk.confirm(offer)
    desk.api.data("DELETE", f"/conversations/{offer['conversation_id']}")
    assert len(desk.blocks()) == 1
    assert desk.pages.get("/calendar").status_code == 200
    assert desk.preview()["conversation_id"] is None
    desk.api.data("POST", f"/proposals/{offer['preview_id']}/undo")
    assert desk.blocks() == []
