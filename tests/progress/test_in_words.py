"""A project's week in chat, with no model."""

from sqlalchemy import select

from app.core.db import db
from app.notifications.models import Notification
from app.tasks import ownership
from app.tasks.fields import TaskChanges
from app.tasks.models import Task
from tests.chatting import Chat
from tests.desk import at, moment
from tests.supervisor import reviewing
from tests.working import drain


def test_all_items_shift_though_there_is_no_plan(team):
    ids = [team.item("积分接口", due="Tue 18:00"), team.item("测试用例", due="Wed 18:00")]
    Chat(team.mei, project_id=team.id).say("没做完的统统往后顺延两天", "确认")
    dates = [db.session.get(Task, id_).deadline_at for id_ in ids]
    assert dates == [moment("Thu 18:00"), moment("Fri 18:00")]


def test_a_finished_item_keeps_its_link_and_can_be_reopened(team):
    item, chat = team.item("积分接口"), Chat(team.tom, project_id=team.id)
    assert (
        "https://example.com/a" in chat.say("积分接口做完了，链接 https://example.com/a")["reply"]
    )
    chat.say("确认", "积分接口其实还没做完，改回进行中", "确认")
    assert db.session.get(Task, item).status == "in_progress"
    chat.say("撤销", "确认")
    assert db.session.get(Task, item).status == "done"


def test_orders_are_no_decisions_but_a_statement_is(team):
    chat = Chat(team.mei, project_id=team.id)
    chat.say(
        "回归测试给tom，3月12日前，12小时",
        "确认",
        "确认",
        "不对，撤销",
        "算了",
        "我们定了3月18号上线",
    )
    reviewing.review(team.mei)
    text = chat.say("写一下这周周报")["reply"]
    assert "3月18号上线" in text
    assert "12小时" not in text
    assert "撤销" not in text
    assert chat.call("可以，发群里吧")[0] == "post_report"


def test_the_headline_warns_of_work_that_is_blocked_or_has_slipped_past_the_date(team):
    api, tests = team.item("API", due="Tue 18:00"), team.item("Tests", due="Wed 12:00")
    team.decide()
    assert team.get("forecast")["text"].startswith("Wed 4 Mar holds.")
    ownership.change(team.mei.actor, tests, TaskChanges(deadline_at=at("Fri 18:00")))
    ownership.change(team.mei.actor, api, TaskChanges(status="blocked"))
    headline = team.get("forecast")["text"].partition("\n")[0]
    assert headline.startswith("Wed 4 Mar is in doubt. Moved to after that day")
    assert "Still blocked: [API]" in headline


def test_the_asker_hears_of_a_chase_that_was_answered_in_chat(team):
    team.item("积分接口", due="Tue 18:00")
    Chat(team.mei, project_id=team.id).say("催一下积分接口", "确认")
    Chat(team.tom).say("积分接口改到周五截止", "确认")
    drain()
    [told] = db.session.scalars(select(Notification).filter_by(event="task.answered"))
    assert (told.user_id, "Fri 6 Mar" in told.summary) == (team.mei.id, True)


def test_today_names_a_project_in_trouble_and_its_page_leads_to_its_conversation(team):
    item = team.item("API", due="Mon 10:00")
    assert "Payments" not in team.mei.pages.get("/today").text
    ownership.change(team.mei.actor, item, TaskChanges(status="blocked"))
    team.wait_until("Mon 11:00")
    page = team.mei.pages.get("/today").text
    assert all(words in page for words in ("Payments", "Blocked 1", "Overdue 1"))
    talk = Chat(team.mei, project_id=team.id).say("hello")["conversation_id"]
    assert f"/assistant/{talk}" in team.mei.pages.get(f"/projects/{team.id}").text


def test_blocked_work_goes_on_with_what_is_left_of_it(team):
    item = team.item("Price table", blocked_reason="No prices")
    Chat(team.tom).say("the prices came, unblocked. need 3 more days", "confirm")
    task = db.session.get(Task, item)
    assert (task.status, task.blocked_reason, task.left_sections) == ("in_progress", "", 24)
