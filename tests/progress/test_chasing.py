import pytest
from sqlalchemy import select

from app.core.db import db, transaction
from app.notifications.models import Notification
from app.progress import chases
from app.progress.models import Chase
from app.tasks.models import Task
from tests.chatting import Chat
from tests.desk import at, count, moment
from tests.fake_model import handle
from tests.feishu.talking import Talk, presses
from tests.working import drain


def notices(event="task.chased"):
    return db.session.scalars(select(Notification).filter_by(event=event)).all()


def chase_tom(seen):
    return {"owner_id": handle(seen, "tom", "m")}


def answer(person, task_id, given, **fields):
    chase = db.session.scalar(select(Chase).filter_by(task_id=task_id).order_by(Chase.id.desc()))
    return person.pages.post(f"/chases/{chase.id}/{given}", data=fields, htmx=True)


@pytest.mark.usefixtures("each_database")
def test_on_yes_the_owner_gets_one_private_message_and_answers_there(team, ask):
    late = [team.item(title, due="Mon 08:00") for title in ("API", "Page", "Logo")]
    team.item("Fine", due="Fri 18:00")
    chat = Chat(team.mei, project_id=team.id)

    [call] = ask(chat, "chase", chase_tom)["pending_calls"]
    assert (call["args"]["task_ids"], count(Chase)) == (late, 0)
    chat.say("confirm")
    [card] = team.waiting(team.tom, "chase")
    assert (card.space_id, [one.user_id for one in notices()]) == (team.tom.id, [team.tom.id])
    assert "have not answered yet" in ask(chat, "chase", chase_tom)["reply"]

    assert answer(team.mei, late[0], "done").status_code == 403
    assert answer(team.tom, late[2], "new_date", deadline_at="2026-03-01").status_code == 400
    answer(team.tom, late[0], "done")
    answer(team.tom, late[0], "blocked")
    answer(team.tom, late[1], "blocked", reason="no copy")
    assert team.waiting(team.tom, "chase")
    answer(team.tom, late[2], "new_date", deadline_at="2026-03-05")

    api, page, logo = (db.session.get(Task, id_) for id_ in late)
    assert (api.status, page.status, page.blocked_reason) == ("done", "blocked", "no copy")
    assert logo.deadline_at == moment("Thu 23:59")
    assert not team.waiting(team.tom, "chase")
    assert [one.user_id for one in notices("task.answered")] == [team.mei.id] * 3


def test_in_feishu_the_message_is_a_card_that_only_its_owner_can_answer(team, lark, admin):
    talk = Talk(lark, team.mei, team.tom, admin)
    task_id = team.item("API", due="Fri 18:00")
    team.mei.pages.post(f"/projects/items/{task_id}/chase")
    [offered] = team.waiting(team.mei, "proposal")
    team.mei.pages.post(f"/proposals/{offered.card_ref}/approve")
    drain()

    [card] = [one for one in lark.sent if "asks how" in one.text]
    assert card.receive_id == "ou_b"
    assert [press["decision"] for press in presses(card.content)] == ["done", "blocked", "new_date"]
    assert talk.click(card)["toast"]["type"] == "error"
    action = {"value": presses(card.content)[2], "option": "2026-03-10 +0800"}
    picked = {"operator": {"open_id": "ou_b"}, "action": action}
    redrawn = talk.deliver(lark.event("card.action.trigger", picked))["card"]["data"]

    assert db.session.get(Task, task_id).deadline_at == moment("Tue+ 23:59")
    assert presses(redrawn) == []


def test_a_project_asks_by_itself_in_working_hours_once_until_something_changes(team):
    task_id = team.item("API", hours=2, due="Tue 12:00")
    team.item("Stuck", due="Mon 08:00", status="blocked")
    team.tom.pages.post(f"/projects/{team.id}/follow-up", data={"chase": "true"})
    team.wait_until("Mon 19:00")
    team.busy(team.tom, "Tue 09:00", "Tue 12:00")
    team.wait_until("Tue 08:59")
    assert notices() == []

    team.wait_until("Tue 09:00")
    assert [one.summary for one in notices()] == ["API (due Tue 3 Mar 12:00)"]
    team.wait_until("Tue 15:00")
    answer(team.tom, task_id, "new_date", deadline_at=at("Tue 16:00"))
    drain()
    assert len(notices()) == 1

    team.wait_until("Tue 16:00")
    assert len(notices()) == 2
    team.mei.api.data("POST", f"/task/{task_id}/complete")
    drain()
    assert not team.waiting(team.tom, "chase")


def test_undo_takes_the_question_back_and_the_switch_too(team, ask):
    team.item("API", due="Mon 08:00")
    chat = Chat(team.mei, project_id=team.id)
    for name, args in (("chase", {}), ("set_follow_up", {"chase": True})):
        [call] = ask(chat, name, **args)["pending_calls"]
        team.mei.api.data("POST", f"/proposals/{call['id']}/decide", type="approve")
        team.mei.api.data("POST", f"/proposals/{call['id']}/undo")
    team.item("Page", due="Mon 08:00")
    drain()
    assert (count(Chase), team.waiting(team.tom, "chase")) == (1, [])
    assert [one.status for one in notices()] == ["skipped"]


def test_an_archived_project_has_no_risks_and_asks_nobody(team):
    task_id = team.item("API", hours=20, due="Tue 12:00")
    team.mei.pages.post(f"/projects/{team.id}/follow-up", data={"chase": "true"})
    drain()
    assert team.waiting(team.tom, "chase")

    team.mei.pages.post(f"/projects/{team.id}/archive")
    drain()
    team.mei.pages.post(f"/projects/items/{task_id}/chase")

    assert (team.waiting(team.tom, "chase"), team.waiting(team.mei, "proposal")) == ([], [])
    assert team.get("report")["at_risk"] == []


def test_the_asker_is_not_told_what_blocked_an_item_that_is_done(team):
    task_id = team.item("API", blocked_reason="no copy")
    with transaction():
        chases.ask([db.session.get(Task, task_id)], team.mei.actor)

    answer(team.tom, task_id, "done")

    assert [one.summary for one in notices("task.answered")] == ["Marked as done."]


def test_only_the_owners_own_change_counts_as_their_answer(team):
    moved_by = {team.item("API"): team.mei, team.item("Docs"): team.tom}
    with transaction():
        chases.ask([db.session.get(Task, task_id) for task_id in moved_by], team.mei.actor)

    for task_id, person in moved_by.items():
        person.api.data("PUT", f"/task/{task_id}", deadline_at=at("Fri 18:00"))
    drain()

    assert [one.title for one in notices("task.answered")] == ["tom answered about “Docs”"]
    assert team.waiting(team.tom, "chase") == []
