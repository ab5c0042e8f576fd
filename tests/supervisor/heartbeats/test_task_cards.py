import pytest
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.core.db import db
from app.notifications import notices
from app.proposals import gate
from app.tasks.models import Task
from tests.desk import count
from tests.supervisor.beating import plan, run, say, suggested
from tests.supervisor.reviewing import chat, review


def approve(person, card):
    return person.api.data("POST", f"/proposals/{card.id}/decide", type="approve")


def test_a_suggestion_makes_one_task_after_a_yes_and_comes_back_on_undo(desk, owner):
    shop = projects.create(owner.actor, "Shop").id
    said = say(owner, "定价还没定", project_id=shop)
    run(owner, plan(owner))
    [suggestion] = suggested(owner)
    for _ in range(2):
        there = owner.pages.post(f"/supervisor/automatic/suggestions/{suggestion['id']}/task")
    [card] = gate.pending(owner.actor)
    assert (card.space_id, count(Task)) == (owner.id, 0)
    assert "“定价还没定”" in owner.pages.get(there.location).text
    approve(owner, card)
    task = db.session.scalars(select(Task)).one()
    assert task.title == "Settle this: 定价还没定"
    assert (task.space_id, task.source_message_ids, suggested(owner)) == (shop, said, [])
    owner.api.data("POST", f"/proposals/{card.id}/undo")
    assert suggested(owner) == [suggestion]


@pytest.fixture
def promised(desk, owner, teammate):
    """The messages in which the teammate agreed to a request, reviewed by both members."""
    shop = projects.create(owner.actor, "Shop").id
    projects.add_member(owner.actor, shop, teammate.id)
    teammate.set(display_name="周宁")
    said = chat(owner, "老许: 周宁你周五前把报价单发我", "周宁: 好的", project_id=shop)
    review(owner)
    review(teammate, afresh=True)
    return said


@pytest.mark.usefixtures("each_database")
def test_a_promise_gives_one_private_card_to_the_person_who_agreed(owner, teammate, promised):
    [card] = gate.pending(teammate.actor)
    assert (card.space_id, gate.pending(owner.actor), count(Task)) == (teammate.id, [], 0)
    assert (
        "“周宁你周五前把报价单发我”"
        in teammate.pages.get(f"/assistant/{card.conversation_id}").text
    )
    assert [notice.event for notice in notices.recent(teammate.actor)] == ["task.promised"]
    assert "报价单" in owner.pages.get("/supervisor").text.partition('id="promises"')[2]
    approve(teammate, card)
    task = db.session.scalars(select(Task)).one()
    assert ("报价单" in task.title, task.deadline_at.weekday()) == (True, 4)
    assert (task.space_id, task.owner_id) == (promised[0].space_id, teammate.id)
    assert task.source_message_ids == [message.id for message in promised]


def test_a_no_holds_and_a_recall_erases_the_cards_words(owner, teammate, promised):
    [card] = gate.pending(teammate.actor)
    teammate.api.data("POST", f"/proposals/{card.id}/decide", type="reject")
    say(owner, "定价还没定", project_id=promised[0].space_id)
    review(owner, afresh=True)
    assert gate.pending(teammate.actor) == []
    log.recall(owner.actor, promised[0].id)
    assert "报价单" not in teammate.pages.get(f"/assistant/{card.conversation_id}").text
    assert "报价单" not in notices.recent(teammate.actor)[0].summary
