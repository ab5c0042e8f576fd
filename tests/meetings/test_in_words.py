"""Changing and answering meetings in chat."""

import pytest

from tests.chatting import Chat
from tests.desk import at
from tests.working import drain


def meetings(desk):
    window = {"from": at("Mon 00:00"), "to": at("Tue+ 00:00")}
    events = desk.api.data("GET", "/schedule/events", **window)["items"]
    return [event for event in events if event["rsvp"]]


@pytest.fixture
def chat(team):
    """The project's conversation, in which Mei has invited Tom."""
    chat = Chat(team[0].person, project_id=team[0].project_id)
    chat.say("周三上午十点约Tom开需求评审，在3号会议室", "确认")
    return chat


def test_the_organiser_changes_a_projects_meeting_there(team, chat):
    _mei, tom, li = team
    assert meetings(tom)[0]["location"] == "3号会议室"
    assert "未回复：Tom" in chat.say("需求评审谁还没回复")["reply"]

    chat.say("需求评审改到周三下午三点吧", "改到四点", "确认", "需求评审地点在5号会议室", "确认")
    [moved] = meetings(tom)
    assert (moved["start"], moved["location"]) == (at("Wed 16:00"), "5号会议室")

    chat.say("需求评审那个会把Li也叫上", "确认")
    assert meetings(li)[0]["rsvp"] == "pending"
    chat.say("撤销", "确认")
    assert (len(meetings(tom)), meetings(li)) == (1, [])

    guest = Chat(tom.person, **chat.where).say("把需求评审挪到明天下午三点")
    assert "只有发起人" in guest["reply"]
    chat.say("需求评审取消吧", "确认")
    assert meetings(tom) == []


def test_a_model_in_a_project_is_shown_its_meetings_and_nothing_else(team, chat, model):
    mei, tom, _li = team
    hour = {"start": at("Thu 10:00"), "end": at("Thu 11:00")}
    mei.api.data("POST", "/schedule/events", title="Dentist", **hour)
    window = {"from": at("Fri 00:00"), "to": at("Sat 00:00")}
    own = mei.api.data(
        "POST", "/meetings/find", title="Salary", people=["tom"], minutes=60, **window
    )
    mei.api.data("POST", f"/proposals/{own['proposal_id']}/decide", type="approve")
    drain()
    model.connect(mei.person)
    args = {"event_id": "e1", "start": "2026-03-05T10:00"}
    model.will({"changes": [{"name": "change_meeting", "args": args}]})

    answer = chat.say("move it to Thursday at ten")
    assert "Not free then: Mei" in answer["reply"]
    for private in ("Dentist", "Salary"):
        assert private not in model.requests[0].text + str(answer)
    chat.say("confirm")
    assert meetings(tom)[0]["start"] == at("Thu 10:00")


def test_a_guest_answers_in_words(team, chat, model):
    tom = team[1]
    own = Chat(tom.person)
    assert "需求评审" in own.say("我有哪些会要回复？")["reply"]
    assert "要谢绝" in own.say("需求评审我去不了")["reply"]
    own.say("确认")
    assert meetings(team[0])[0]["answers"]["tom"] == "declined"

    chat.say("需求评审改到周三下午三点吧", "确认")
    model.connect(team[0].person)
    accepting = {"changes": [{"name": "accept_invitation", "args": {"event_id": "e1"}}]}
    model.will(accepting, accepting)
    own.say("我参加", "不要")
    assert meetings(tom)[0]["rsvp"] == "pending"
    own.say("我参加", "确认")
    assert meetings(tom)[0]["rsvp"] == "accepted"
