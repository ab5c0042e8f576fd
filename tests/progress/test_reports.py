import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.conversations.models import Conversation, Message
from app.core.db import db, transaction
from app.knowledge import entries
from app.knowledge.models import Entry
from app.progress import follow_ups
from tests.chatting import Chat
from tests.desk import at, moment
from tests.feishu.talking import Talk
from tests.people import refusal
from tests.working import drain


def posts():
    posted = select(Message).join(Conversation).where(Conversation.channel_ref == "reports")
    return [message.text for message in db.session.scalars(posted.order_by(Message.id))]


def test_a_report_sorts_the_work_and_links_every_line(team):
    team.item("Old", status="done")
    team.wait_until("Tue 09:00")
    team.item("Logo [v2]", status="done")
    team.item("API", "mei", status="in_progress")
    team.item("Bank", status="blocked", blocked_reason="no test account")
    team.item("Copy", due="Mon 18:00")
    team.item("Refunds", hours=30, due="Wed 18:00")
    docs, back = (
        team.item("Docs", "mei", due="Wed 18:00"),
        team.item("Back", "mei", due="Wed 18:00"),
    )
    for task_id, due in ((docs, "Fri 18:00"), (back, "Fri 18:00"), (back, "Wed 18:00")):
        team.mei.api.data("PUT", f"/task/{task_id}", deadline_at=at(due))
    team.decide("mei: Decided: we use PostgreSQL for the database.")

    report = team.get("report", **{"from": "2026-03-03T00:00", "to": "2026-03-08"})
    lists = ("done", "in_progress", "blocked", "overdue", "at_risk")
    assert [[task["title"] for task in report[name]] for name in lists] == [
        ["Logo [v2]"],
        ["API"],
        ["Bank"],
        ["Copy"],
        ["Refunds"],
    ]
    assert report["slipped_ids"] == [report["overdue"][0]["id"], docs]
    assert "PostgreSQL" in report["decided"][0]["evidence"][0]["quote"]
    assert "· tom · no test account" in report["text"]
    assert "put off from Wed 4 Mar 18:00 · due Fri 6 Mar 18:00" in report["text"]
    lines = [line for line in report["text"].splitlines() if line.startswith("- ")]
    paths = {re.search(r"\]\((/\S+)\)", line)[1] for line in lines}
    assert {team.tom.pages.get(path).status_code for path in paths} == {200}
    assert len(team.get("report")["done"]) == 2
    backwards = team.mei.api.get(f"/projects/{team.id}/report?from=2026-03-05&to=2026-03-01")
    assert refusal(backwards)[0] == 400


def test_ones_own_report_stays_private_and_a_projects_holds_nothing_private(team, ask, model):
    team.item("API", "mei")
    team.item("Page")
    team.mei.api.data("POST", "/task/create", title="Passport", priority=4)
    group = Chat(team.mei, project_id=team.id)

    def named(text):
        return [title for title in ("API", "Page", "Passport") if f"[{title}]" in text]

    assert named(ask(group, "write_report")["reply"]) == ["API", "Page"]
    assert named(ask(Chat(team.mei), "write_report")["reply"]) == ["API", "Passport"]
    projects.create(team.mei.actor, "Website")
    private = Chat(team.mei)
    assert ask(private, "write_report", mine=True, post=True)["reply"].startswith("Which project?")
    assert named(private.call("Payments")[1]["body"]) == ["API"]
    assert posts() == []
    private.say("confirm")
    assert named(posts()[0]) == ["API"]


def test_the_edited_text_is_what_is_kept_and_posted_once(team):
    team.item("API")
    said = team.decide("mei: Decided: we use PostgreSQL for the database.")
    page, body = f"/projects/{team.id}/report", "Good week.\nDecided: we use PostgreSQL."
    assert re.search(r"<textarea.*\[API\]\(http", team.tom.pages.get(page).text, re.S)

    for action in ("keep", "keep", "post", "post"):
        answer = team.tom.pages.post(page, data={"action": action, "body": body})

    assert (answer.status_code, posts()) == (409, [body])
    [entry] = db.session.scalars(select(Entry))
    assert (entry.space_id, entry.body) == (team.id, body)
    assert entries.echoes(entry) == entries.lines_of(body)
    log.recall(team.mei.actor, said.id)
    assert posts() == [""]


def test_a_model_may_reword_a_line_but_not_change_it(team, model):
    for title in ("API", "Page", "Logo"):
        team.item(title, due="Fri 18:00")
    model.connect(team.mei)
    lines = [
        "tom hands in API by Fri 6 Mar 18:00.",
        "tom hands in Page by Sat 7 Mar 18:00.",
        "mei hands in Logo by Fri 6 Mar 18:00.",
    ]
    model.will({"lines": lines})

    page = team.mei.pages.post(f"/projects/{team.id}/report", data={"action": "reword"}).text

    assert re.findall(r"hands in \[(\w+)\]\(", page) == ["API"]
    assert len(re.findall(r"\[(?:Page|Logo)\]\(\S+\) · tom · due Fri 6 Mar", page)) == 2


@pytest.mark.slow
def test_an_approved_weekly_report_reaches_the_group_and_rests_when_nothing_moved(
    team, ask, model, lark, admin
):
    talk = Talk(lark, team.mei, team.tom, admin)
    team.id = db.session.scalar(select(Conversation.space_id).filter_by(source_system="feishu"))
    team.item("API")
    model.will({"changes": [{"name": "set_follow_up", "args": {"report_day": 5}}]})
    card, _proposal = talk.propose("post the report every Friday")
    assert "Fri 17:00" in card.text
    talk.click(card)

    def sent():
        drain()
        return [one for one in lark.sent if one.text.startswith("**Report")]

    team.wait_until("Fri 16:59")
    assert sent() == []
    team.wait_until("Fri 17:00")
    [report] = sent()
    assert (report.receive_id, "[API](http" in report.text) == ("oc_1", True)
    team.wait_until(moment("Fri 17:00") + timedelta(days=7))
    assert len(sent()) == 1
    team.item("Page", status="done")
    team.wait_until(moment("Fri 17:00") + timedelta(days=14))
    assert len(sent()) == 2
    talk.deliver(lark.event("im.chat.member.bot.deleted_v1", {"chat_id": "oc_1"}))
    drain()
    with transaction():
        follow_ups.post(team.mei.actor, team.id, "**Report** for nobody", [])
    assert len(sent()) == 2


def test_one_message_can_ask_for_the_report_and_the_forecast(team, model):
    team.item("API")
    model.connect(team.mei)
    model.will({"changes": [{"name": "write_report"}, {"name": "forecast"}]})
    reply = Chat(team.mei, project_id=team.id).say("both please")["reply"]
    assert "**What comes next**" in reply
    assert "**What decides the date**" in reply


def test_a_member_can_take_over_the_weekly_report_of_one_who_left(team):
    team.item("API", "mei")
    path, friday = f"/projects/{team.id}/follow-up", {"report_day": 5, "report_time": "17:00"}
    team.tom.pages.post(path, data=friday)
    projects.remove_member(team.mei.actor, team.id, team.tom.id)
    assert follow_ups.settings_of(team.mei.actor, team.id).report_day == 0

    team.mei.pages.post(path, data=friday)
    team.wait_until("Fri 17:00")

    assert len(posts()) == 1
