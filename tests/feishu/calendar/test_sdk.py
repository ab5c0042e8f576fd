"""Our requests, and the loopback Feishu's answers, against the official SDK's own models."""

from datetime import date

import pytest

from app.agenda import events
from app.agenda.fields import EventFields
from app.feishu.sync import service
from app.tasks import ownership
from app.tasks.fields import TaskChanges, TaskFields
from jobs import feishu_trial
from tests.desk import moment
from tests.feishu.sdk import check_with_sdk

NAMES = [
    "PrimaryCalendar",
    "SubscriptionCalendarEvent",
    "ListCalendarEvent",
    "CreateCalendarEvent",
    "PatchCalendarEvent",
    "DeleteCalendarEvent",
    "ListCalendarEventAttendee",
    "CreateCalendarEventAttendee",
    "BatchDeleteCalendarEventAttendee",
    "BatchFreebusy",
]
OF_TASKS = [
    "TaskSubscriptionTaskV2",
    *(f"{verb}Task" for verb in ("List", "Create", "Get", "Patch", "Delete")),
    "AddMembersTask",
    "RemoveMembersTask",
]


@pytest.mark.slow
def test_every_request_is_one_that_the_sdk_could_make(sync):
    actor, times = sync.person.actor, {"start": moment("Tue 10:00"), "end": moment("Tue 11:00")}
    sync.lark.calendars.page_length = 1
    sync.feishu.invite("Review", *times.values())
    sync.feishu.add("Away", date(2026, 3, 6), date(2026, 3, 7))
    cue = sync.feishu.cues[0]["event"]
    events.create(actor, EventFields(title="Gym", location="B1", **times), "FREQ=WEEKLY")
    sync.settle()
    other = EventFields(title="Trip", location="Xi'an", all_day=True, **times)
    events.change(actor, sync.named("Gym").id, other)
    events.remove(actor, sync.named("Away").id)
    sync.settle()
    assert sync.here() == sync.there()
    feishu_trial.examine(sync.person.name)
    task = ownership.create(actor, TaskFields(title="Audit", deadline_at="2026-03-06"))
    service.send_own_tasks(actor, wanted=True)
    task_cues = [each["event"] for each in sync.lark.tasks.cues]
    sync.settle()
    ownership.change(actor, task.id, TaskChanges(title="Books", deadline_at=None))
    sync.settle()
    calls = [call for call in sync.lark.calls if call.path.startswith(("/calendar/", "/task/"))]
    payloads = {
        "calendar.v4.CalendarEvent": [*sync.feishu.events.values()],
        "calendar.v4.P2CalendarCalendarEventChangedV4Data": [cue],
        "task.v2.Task": [*sync.lark.tasks.values()],
        "task.v2.P2TaskTaskUpdateUserAccessV2Data": task_cues,
    }
    names = [f"calendar.v4.{name}" for name in NAMES] + [f"task.v2.{name}" for name in OF_TASKS]
    check_with_sdk(calls, names, payloads)
