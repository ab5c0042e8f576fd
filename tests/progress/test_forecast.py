"""An office day holds seven whole hours."""

import pytest
from sqlalchemy import select

from app.accounts import projects
from app.conversations import log
from app.conversations.models import Message
from app.core.db import db
from app.core.models import Work, WorkStatus
from app.notifications.models import Notification
from app.progress import follow_ups
from app.tasks.items import recommendation
from app.tasks.models import Task
from tests.chatting import Chat
from tests.desk import at, moment
from tests.people import refusal
from tests.working import drain


def warnings():
    return db.session.scalars(select(Notification).filter_by(event="date.in_danger")).all()


def test_a_calendar_counts_only_if_it_is_shared_and_tells_nothing_but_hours(team):
    api = team.item("API", hours=7)
    team.item("Page", "mei", hours=7, depends_on=[api])
    team.busy(team.tom, "Mon 00:00", "Wed 00:00")

    seen = team.get("forecast", by="2026-03-03")
    assert (seen["holds"], seen["finish_on"]) == (False, "2026-03-05")
    assert [(step["title"], step["finish_on"]) for step in seen["chain"]] == [
        ("API", "2026-03-04"),
        ("Page", "2026-03-05"),
    ]
    assert "tom has 0 minutes free by Tue 3 Mar" in seen["text"]
    assert "Dentist" not in str(seen)

    team.tom.set(share_busy=False)
    assumed = team.get("forecast", by="2026-03-03")
    assert assumed["holds"]
    assert "I cannot see the calendar of tom" in assumed["assumptions"][0]
    past = team.mei.api.get(f"/projects/{team.id}/forecast?by=2026-03-01")
    assert refusal(past) == (400, "in_the_past")


def test_blocks_for_the_work_are_time_for_it_even_at_night_or_when_begun(team):
    api = team.item("API", hours=4, due="Tue 08:00")
    team.busy(team.tom, "Mon 11:00", "Mon 18:00")
    assert [task["id"] for task in team.get("report")["at_risk"]] == [api]
    for start, end in (("Mon 09:00", "Mon 11:00"), ("Mon 20:00", "Mon 22:00")):
        block = {"title": "API", "start": at(start), "end": at(end), "task_id": api}
        team.tom.api.data("POST", "/schedule/events", **block)
    assert team.get("report", mock_now=at("Mon 09:30"))["at_risk"] == []


def test_the_group_is_offered_the_change_that_saves_the_date(team, ask):
    team.item("API", hours=10)
    page = team.item("Page", hours=6)
    team.mei.set(share_busy=False)
    team.busy(team.mei, "Mon 00:00", "Sat 00:00")
    chat = Chat(team.mei, project_id=team.id)

    answer = ask(chat, "forecast", by="2026-03-03")

    # Her own calendar is not hers to show the project either, until she has said yes.
    assert "I cannot see the calendar of mei" in answer["reply"]
    assert answer["reply"].startswith("Tue 3 Mar does not hold")
    [call] = answer["pending_calls"]
    assert (call["name"], call["args"]["task_id"]) == ("assign_task", page)
    chat.say("confirm")
    assert ask(chat, "forecast", by="2026-03-03")["reply"].startswith("Tue 3 Mar holds.")
    assert ask(Chat(team.mei), "forecast", by="2026-03-03")["reply"].startswith(
        "Tue 3 Mar does not"
    )


def test_the_lead_hears_once_when_time_alone_endangers_a_decided_date(team):
    team.item("API", hours=10)
    team.item("Page", hours=7)
    team.item("Phase two", hours=40, deadline_at="2026-04-30")
    said = team.decide()
    assert team.get("forecast")["holds"]
    timers = select(Work).filter_by(topic=follow_ups.CHECK_PROJECT.name, status=WorkStatus.WAITING)
    [timer] = db.session.scalars(timers)
    assert moment("Mon 14:00") < timer.run_at < moment("Mon 17:00")
    assert not warnings()

    team.wait_until(timer.run_at)
    team.item("More", hours=1)
    team.wait_until("Tue 09:00")

    [warning] = warnings()
    assert (warning.user_id, warning.title) == (team.mei.id, "“Payments”: Wed 4 Mar is in danger")
    assert "Give Page to mei." in warning.summary
    assert not db.session.scalars(timers).all()
    [card] = team.waiting(team.mei, follow_ups.WARNING_CARD)
    assert "is in danger" in team.mei.pages.get(f"/assistant/{card.conversation_id}").text
    for _click in range(2):
        team.mei.pages.post(f"/projects/{team.id}/forecast", data={"by": "2026-03-04"})
    assert len(team.waiting(team.mei, "proposal")) == 1

    log.recall(team.mei.actor, said.id)
    drain()
    assert not db.session.scalars(select(Message).where(Message.text.contains("launch"))).all()
    assert warnings()[0].summary == ""


@pytest.mark.parametrize("how", ["saved", "archived", "left"])
def test_a_warning_leaves_the_inbox_once_it_no_longer_applies(team, how):
    task_id = team.item("Secret API", hours=40)
    team.decide()
    drain()
    assert team.waiting(team.mei, follow_ups.WARNING_CARD)

    if how == "saved":
        team.tom.api.data("DELETE", f"/task/{task_id}")
        assert not db.session.scalar(select(Message).where(Message.text.contains("Secret")))
    elif how == "archived":
        team.tom.pages.post(f"/projects/{team.id}/archive")
    else:
        projects.remove_member(team.tom.actor, team.id, team.mei.id)
    drain()

    assert not team.waiting(team.mei, follow_ups.WARNING_CARD)


def test_the_recommendation_weighs_free_time_before_the_deadline(team):
    task = db.session.get(Task, team.item("Refund API", "mei", hours=6, due="Tue 18:00"))
    team.tom.pages.post(f"/projects/{team.id}/skills/{team.tom.id}", data={"skills": "API"})
    team.busy(team.tom, "Mon 00:00", "Tue 14:00")

    def ranked():
        return recommendation.rank(team.mei.actor, task.title, task.deadline_at, task).people

    assert [(one.name, one.reasons[-1]) for one in ranked()] == [
        ("mei", "14 hours free before the deadline"),
        ("tom", "only 4 hours free before the deadline, which is too little"),
    ]
    team.tom.set(share_busy=False)
    assert (ranked()[0].name, ranked()[0].reasons[-1]) == ("tom", "calendar not shared")


def test_an_unseen_campus_day_is_said_to_include_evenings_and_weekends(team):
    team.tom.set(day="campus", share_busy=False)
    team.item("API", hours=20)
    assert "tom, so I took the whole campus day as free" in team.get("forecast")["assumptions"][0]
