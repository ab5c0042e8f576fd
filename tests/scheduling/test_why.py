from app.agenda import events
from app.agenda.spans import Span
from app.conversations import log
from app.conversations.models import Envelope, Sender
from app.core.db import db, transaction
from app.tasks import records
from app.tasks.fields import TaskFields
from tests.agenda.calendars import fields
from tests.desk import moment
from tests.people import refusal
from tests.scheduling.repairing import place
from tests.scheduling.test_repair_decision import Team
from tests.working import drain


def why(desk):
    return desk.api.data("GET", f"/schedule/events/{desk.blocks()[0]['id']}/why")


def steps(desk):
    return [(step["by"], step["moved"]) for step in why(desk)["steps"]]


def page(desk):
    return desk.pages.get(f"/calendar/events/{desk.blocks()[0]['id']}/why").text


def test_a_cards_block_gives_the_cards_reasons_and_notes_a_later_move(each_database, desk):
    preview = desk.offer()
    desk.confirm(preview)
    [step] = why(desk)["steps"]
    assert (step["by"], step["explanation"]) == ("card", preview["explanation"])
    assert f"#entry-{step['card_id']}" in page(desk)

    later = Span(moment("Tue 16:00"), moment("Tue 17:00"))
    events.move(desk.person.actor, desk.blocks()[0]["id"], later)
    assert steps(desk) == [("card", False), ("hand", True)]


def test_a_week_plan_and_the_repair_that_moved_its_block_are_named(desk):
    desk.task(due="Fri 18:00", priority=4)
    planned = desk.api.data("POST", "/schedule/plan")
    desk.api.data("POST", f"/proposals/{planned['proposal_id']}/decide", type="approve")
    times = {name: desk.blocks()[0][name] for name in ("start", "end")}
    desk.api.data("POST", "/schedule/events", title="Dentist", **times)
    drain()
    assert desk.confirm(desk.preview()).status_code == 200
    assert steps(desk) == [("week_plan", False), ("repair", True)]


def test_it_leads_back_to_the_message_and_says_when_that_is_gone(desk):
    actor = desk.person.actor
    chat = log.start(actor, "Lab chat")
    said = Envelope("web", "1", Sender("Tom"), "Send <b>the</b> report", moment("Mon 08:00"))
    message, _new = log.receive(actor, chat.id, said)
    task = records.add(actor, TaskFields(title="Report"), [message.id])
    records.place(actor, task.id, fields(desk.person, "Report", "03T10:00", "03T11:00"))
    assert steps(desk) == [("hand", False)]
    assert "Send &lt;b&gt;the&lt;/b&gt; report" in page(desk)
    assert f"/assistant/{chat.id}?at={message.id}#entry-{message.id}" in page(desk)

    log.recall(actor, message.id)
    assert "This message was recalled." in page(desk)
    with transaction():
        db.session.delete(chat)
    assert "This message was deleted, or you can no longer read it." in page(desk)


def test_only_its_owner_may_ask_and_only_of_a_block(desk, teammate):
    desk.confirm(desk.offer())
    assert teammate.api.get(f"/schedule/events/{desk.blocks()[0]['id']}/why").status_code == 403
    lecture = desk.event("Wed 10:00", "Wed 11:00")
    assert refusal(desk.api.get(f"/schedule/events/{lecture}/why")) == (400, "not_a_block")


def test_a_work_items_block_quotes_the_decision_that_stands(desk, teammate):
    team = Team(desk, teammate)
    place(desk.person, team.item(), "Wed 14:00", "Wed 14:45")
    said = team.change()
    [decision] = why(desk)["decisions"]
    assert (decision["said"]["text"], decision["said"]["message_id"]) == (said.text, said.id)
    assert "周五上线" in decision["planned_for"]
    assert f"#entry-{said.id}" in page(desk)
