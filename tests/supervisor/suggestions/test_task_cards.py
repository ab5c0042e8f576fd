from sqlalchemy import select

from app.accounts import projects
from app.core.db import db
from app.proposals import gate
from app.tasks.models import Task
from tests.desk import count
from tests.supervisor.beating import plan, run, say, suggested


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
