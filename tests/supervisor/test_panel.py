import pytest

from app.accounts import projects
from app.conversations import log
from app.conversations.models import MessageKind
from app.notifications import notices
from app.supervisor import settings
from tests.supervisor.reviewing import chat, review


def talk(person, title, decision, project_id=None):
    conversation = log.start(person.actor, title, project_id=project_id)
    chat(person, f"小王: 就这么定了，{decision}", conversation=conversation)
    return conversation


def panel(person, conversation):
    return person.pages.get(f"/supervisor/panel/{conversation.id}", htmx=True)


def pin(person, beside, target_id):
    url = f"/supervisor/panel/{beside.id}/pin"
    return person.pages.post(url, data={"target_id": target_id}, htmx=True)


def said(conversation):
    return [m.text for m in log.timeline(conversation) if m.kind is MessageKind.ASSISTANT_TEXT]


@pytest.fixture
def private(admin):
    return talk(admin, "Private", "数据库用 MySQL")


@pytest.fixture
def shared(admin):
    return talk(admin, "Shared", "前端用 Vue", projects.create(admin.actor, "Launch").id)


def test_it_is_neither_mounted_nor_served_while_switched_off(admin, private):
    assert "/supervisor/panel" not in admin.pages.get(f"/assistant/{private.id}").text
    assert panel(admin, private).status_code == 409

    settings.switch(admin.actor, on=True)
    assert "/supervisor/panel" in admin.pages.get(f"/assistant/{private.id}").text
    assert "No review has feedback" in panel(admin, private).text


def test_it_follows_the_conversation_until_it_is_pinned(admin, private, shared, each_database):
    run = review(admin)
    following = panel(admin, shared).text
    assert ("Vue" in following, "MySQL" in following) == (True, False)
    assert "Global" in following
    assert f"/supervisor/graph?review={run.id}" in following
    assert "/supervisor/sources/" in following

    pinned = pin(admin, shared, private.id).text
    assert "Pinned to “Private”" in pinned
    assert ("Vue" in pinned, "MySQL" in pinned) == (False, True)
    assert "Vue" in pin(admin, shared, "").text


def test_it_can_be_pinned_to_a_task_but_not_to_anothers(admin, owner, private):
    task = admin.api.data("POST", "/task/create", title="Write the report", priority=2)
    theirs = owner.api.data("POST", "/task/create", title="Theirs", priority=2)
    review(admin)

    pinned = pin(admin, private, task["id"]).text
    assert "Changes" in pinned
    assert "MySQL" not in pinned
    assert pin(admin, private, theirs["id"]).status_code == 403


def test_feedback_is_sent_once_and_only_when_confirmed(admin, shared):
    url = f"/supervisor/panel/{shared.id}/send"
    sent = {"review_id": review(admin).id, "target_id": shared.id}
    assert "Vue" in admin.pages.get(url, query_string=sent).text
    assert said(shared) == []

    for _click in range(2):
        admin.pages.post(url, data=sent)
    [text] = said(shared)
    assert "Vue" in text


def test_nothing_from_another_space_is_sent_to_a_project(admin, private, shared):
    sent = {"review_id": review(admin).id, "target_id": private.id}

    assert "Send to this conversation" not in pin(admin, shared, private.id).text
    assert admin.pages.post(f"/supervisor/panel/{shared.id}/send", data=sent).status_code == 409
    assert said(shared) == []


def test_a_result_that_was_notified_is_not_in_the_panel(admin, private):
    run = review(admin)
    assert "MySQL" in panel(admin, private).text

    notices.notify(admin.actor, run.id, notices.Notice("ready", "News", "News", "Open", "/"))
    assert "MySQL" not in panel(admin, private).text


def test_a_changed_decision_is_among_its_changes(owner, reader):
    here = log.start(owner.actor, "Here")
    chat(owner, "Ann: [db] Use MySQL.", "Ann: [db!] Use Postgres.", conversation=here)
    review(owner)
    conclusions, changes = panel(owner, here).text.split("<h3>Changes</h3>")
    assert "<del>Use MySQL</del> →" in changes
    assert "<del>" not in conclusions
