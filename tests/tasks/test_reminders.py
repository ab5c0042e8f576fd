import pytest
from sqlalchemy import select

from app.agenda import events
from app.agenda.changes import changing
from app.agenda.fields import EventFields
from app.conversations import cards, log
from app.core.db import db
from app.notifications.models import Notification
from app.proposals.rewind import RowSnapshot
from app.tasks import records, reminders
from app.tasks.fields import TaskFields
from app.tasks.models import Task
from tests.desk import at, moment
from tests.fake_feishu import refusal
from tests.working import drain


def remind(desk, when="Mon 15:00"):
    return desk.api.data("POST", "/task/create", title="Call Li", remind_at=at(when))["id"]


def waiting(desk):
    return [card for card, _ in cards.waiting(desk.person.actor)]


def titles(desk):
    return [notice["title"] for notice in desk.notices()]


def press(desk, answer, **form):
    return desk.pages.post(f"/reminders/{waiting(desk)[0].card_ref}/{answer}", data=form, htmx=True)


def standup(desk):
    actor = desk.person.actor
    fields = EventFields(title="Standup", start=at("Mon 10:00"), end=at("Mon 10:15"))
    with changing(actor.workspace_id, actor.user_id):
        event = events.create(actor, fields, "FREQ=DAILY")
        event.remind_before = 10
    drain()
    return event.id


def test_a_reminder_comes_on_time_and_once_even_in_quiet_hours(each_database, desk):
    desk.api.data("PUT", "/profile", quiet_start="14:00", quiet_end="16:00")
    task_id = remind(desk)
    desk.wait_until("Mon 14:59")
    assert titles(desk) == []

    desk.wait_until("Mon 15:00")
    reminders.send_task_reminder(task_id)
    desk.api.data("PUT", f"/task/{task_id}", title="Call Li back")
    desk.wait_until("Tue 15:00")
    assert titles(desk) == ["Reminder: Call Li"]
    assert desk.waiting() == 1


def test_a_moved_reminder_comes_only_at_its_new_time(desk):
    desk.api.data("PUT", f"/task/{remind(desk)}", remind_at=at("Mon 16:00"))
    desk.wait_until("Mon 15:00")
    assert titles(desk) == []
    desk.wait_until("Mon 16:00")
    assert titles(desk) == ["Reminder: Call Li"]


@pytest.mark.parametrize("end", [records.complete, records.remove])
def test_only_an_open_task_reminds(desk, end):
    task_id = remind(desk)
    before = RowSnapshot(Task, [task_id])
    end(desk.person.actor, task_id)
    desk.wait_until("Mon 15:00")
    reminders.send_task_reminder(task_id)
    assert desk.waiting() == 0

    records.restore(desk.person.actor, task_id, before.steps())
    drain()
    assert desk.waiting() == 1
    end(desk.person.actor, task_id)
    assert desk.waiting() == 0


def test_snooze_brings_it_back_and_done_finishes_the_task(desk, teammate):
    task_id = remind(desk)
    desk.wait_until("Mon 15:00")
    assert teammate.pages.post(f"/reminders/{waiting(desk)[0].card_ref}/done").status_code == 403
    assert "Snoozed until Today 16:00" in press(desk, "snoozed", minutes=60).text
    assert desk.waiting() == 0

    desk.wait_until("Mon 16:00")
    assert titles(desk) == ["Reminder: Call Li"] * 2
    press(desk, "done")
    assert desk.waiting() == 0
    assert records.get(desk.person.actor, task_id).completed_at


def test_it_is_shown_where_the_task_came_from(desk):
    actor = desk.person.actor
    source = log.say(log.start(actor, "Errands"), "Shall I remind you?")
    records.add(actor, TaskFields(title="Call Li", remind_at=moment("Mon 15:00")), [source.id])
    desk.wait_until("Mon 15:00")
    assert [card.conversation_id for card in waiting(desk)] == [source.conversation_id]


def test_a_series_reminds_before_each_occurrence(each_database, desk):
    standup(desk)
    for when, given in [("Mon 09:49", 0), ("Mon 09:50", 1), ("Tue 09:00", 1), ("Tue 09:50", 2)]:
        desk.wait_until(when)
        assert titles(desk) == ["Reminder: Standup"] * given
    assert desk.waiting() == 1


def test_deleting_an_event_takes_its_reminder_back(desk):
    event_id = standup(desk)
    desk.wait_until("Mon 09:50")
    desk.api.data("DELETE", f"/schedule/events/{event_id}")
    desk.wait_until("Tue 09:50")
    assert (desk.waiting(), len(titles(desk))) == (0, 1)


def test_after_a_sleep_each_missed_reminder_comes_once_marked_late(desk):
    standup(desk)
    remind(desk)
    desk.wait_until("Thu 12:00")
    assert sorted(titles(desk)) == ["Late reminder: Call Li", "Late reminder: Standup"]


def test_a_notice_that_slept_past_its_preview_is_dropped(desk):
    desk.feishu.script(refusal(1, status=503))
    desk.offer(due="Fri 18:00")
    desk.wait_until("Mon 14:00")
    notification = db.session.scalars(select(Notification)).one()
    assert (notification.status, notification.attempt_count) == ("skipped", 1)
