"""Our requests, and the loopback Feishu's answers, against the official SDK's own models."""

import json
import subprocess
import sys
from dataclasses import asdict
from datetime import date

import pytest

from app.agenda import events
from app.agenda.fields import EventFields
from tests.desk import moment

# In a process of its own, because importing the SDK takes seconds and starts an event loop.
SDK = """
import json, re, sys, typing
from lark_oapi.api.calendar import v4
from lark_oapi.core.enum import AccessTokenType

def check(value, model):
    if typing.get_origin(model) is list:
        for each in value:
            check(each, *typing.get_args(model))
    elif hasattr(model, "_types"):
        for name, each in value.items():
            check(each, model._types[name])
    else:
        assert type(value) is model, (value, model)

given, used = json.load(sys.stdin), set()
for call in given["calls"]:
    for name in given["names"]:
        builder = getattr(v4, name + "Request").builder()
        request = builder.build()
        pattern = re.sub(r":\\w+", "[^/]+", request.uri.removeprefix("/open-apis"))
        if request.http_method.name == call["method"] and re.fullmatch(pattern, call["path"]):
            break
    else:
        sys.exit(f"the SDK has no such request: {call}")
    assert AccessTokenType.USER in request.token_types
    for key, value in call["query"].items():
        assert (key, value) in getattr(builder, key)(value).build().queries
    if call["json"]:
        check(call["json"], typing.get_type_hints(builder.request_body)["request_body"])
    used.add(name)
assert used == set(given["names"]), used
check(given["events"], typing.List[v4.CalendarEvent])
check(given["cue"], v4.P2CalendarCalendarEventChangedV4Data)
"""
NAMES = [
    "PrimaryCalendar",
    "SubscriptionCalendarEvent",
    "ListCalendarEvent",
    "CreateCalendarEvent",
    "PatchCalendarEvent",
    "DeleteCalendarEvent",
    "ListCalendarEventAttendee",
]


@pytest.mark.slow
def test_every_request_is_one_that_the_sdk_could_make(sync):
    actor, times = sync.person.actor, {"start": moment("Tue 10:00"), "end": moment("Tue 11:00")}
    sync.lark.calendars.page_length = 1
    sync.feishu.invite("Review", *times.values())
    sync.feishu.add("Away", date(2026, 3, 6), date(2026, 3, 7))
    cue = sync.feishu.cues[0]["event"]
    events.create_by_rule(actor, EventFields(title="Gym", location="B1", **times), "FREQ=WEEKLY")
    sync.settle()
    other = EventFields(title="Trip", location="Xi'an", all_day=True, **times)
    events.change(actor, sync.named("Gym").id, other)
    events.remove(actor, sync.named("Away").id)
    sync.settle()
    assert sync.here() == sync.there()
    calls = [asdict(call) for call in sync.lark.calls if call.path.startswith("/calendar/")]
    given = {"calls": calls, "names": NAMES, "events": [*sync.feishu.events.values()], "cue": cue}
    checked = subprocess.run(
        [sys.executable, "-c", SDK], input=json.dumps(given), capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stderr
