import asyncio
import json

import pytest

from app.accounts import projects
from app.core.db import transaction
from app.query import builtin, calls
from app.query.catalog import (
    Caller,
    CallScene,
    CallScope,
    Classification,
    Risk,
    catalog_for,
    registry,
)
from app.query.models import CallOutcome
from app.query.outside.replies import SEPARATOR
from tests.clinic import BOOKING_TOKEN, NOTICE, READ_ONLY, Clinic, register

MONDAY, SATURDAY = "2026-03-02", "2026-03-07"


@pytest.fixture
def clinic():
    with Clinic() as clinic:
        yield clinic


def scope_of(person):
    return CallScope(person.actor, Caller.ASSISTANT, CallScene.PERSONAL, "web")


def offered(person):
    tools = catalog_for(scope_of(person)).tools.values()
    return [tool.name for tool in tools if tool.classification is Classification.EXTERNAL]


def ask(person, name, **arguments):
    scope = scope_of(person)
    return calls.call(scope, catalog_for(scope), f"clinic__{name}", arguments)


@pytest.mark.parametrize("json_response", [False, True])
@pytest.mark.parametrize(("handshake", "version"), [(False, "2026-07-28"), (True, "2025-11-25")])
def test_both_generations_give_a_numbered_answer(admin, owner, handshake, version, json_response):
    with Clinic(handshake=handshake, json_response=json_response) as clinic:
        register(admin, clinic.url, enable=["doctor_schedules"])
        called = ask(owner, "doctor_schedules", day=MONDAY, department="Cardiology")
    assert called.text.splitlines() == [
        "From Clinic:",
        "1. doctor: Dr Wang · department: cardiology · hours: 09:00-12:00",
        "2. doctor: Dr Zhao · department: cardiology · hours: 14:00-17:00",
    ]
    assert BOOKING_TOKEN not in called.result.model_dump_json()
    assert clinic.versions == {version}


def test_only_switched_on_tools_are_offered_and_only_at_home(admin, owner, outsider, clinic):
    register(admin, clinic.url, enable=["notice_board"])
    assert (offered(owner), offered(outsider)) == (["clinic__notice_board"], [])
    assert ask(owner, "notice_board").result.items[1].title == NOTICE
    risks = {tool.name: tool.risk for tool in registry(admin.actor.workspace_id)}
    assert risks["clinic__book_appointment"] is Risk.WRITE
    assert ask(owner, "book_appointment", day=MONDAY, doctor="Li").outcome is CallOutcome.REFUSED
    assert clinic.bookings == []


def test_a_server_can_be_kept_to_projects(admin, owner, teammate, clinic):
    project = projects.create(owner.actor, "Ward")
    register(admin, clinic.url, enable=["notice_board"], project_ids=[project.id])
    assert (offered(owner), offered(teammate)) == (["clinic__notice_board"], [])


def test_an_empty_day_suggests_the_next(admin, clinic):
    register(admin, clinic.url, enable=["doctor_schedules"])
    called = ask(admin, "doctor_schedules", day=SATURDAY)
    assert called.outcome is CallOutcome.EMPTY
    assert called.text == "Clinic has nothing for 2026-03-07. Try the next day, 2026-03-08?"


@pytest.mark.parametrize("handshake", [False, True])
def test_a_slow_tool_times_out(admin, handshake):
    with Clinic(handshake=handshake) as clinic:
        register(admin, clinic.url, enable=["slow_report"], timeout_ms=400)
        assert ask(admin, "slow_report").outcome is CallOutcome.TIMEOUT


def test_errors_and_oversized_replies_fail_without_the_servers_words(admin, clinic):
    clinic.server.add_tool(lambda: json.dumps(["x" * 2**20]), "archive", annotations=READ_ONLY)
    register(admin, clinic.url, enable=["broken_lab", "archive"])
    for name in ("broken_lab", "archive"):
        called = ask(admin, name)
        assert called.outcome is CallOutcome.ERROR
        assert "database" not in called.text


def test_a_tool_that_lost_its_mark_is_not_called_even_before_a_refresh(admin, clinic):
    register(admin, clinic.url, enable=["doctor_schedules"])
    clinic.server.remove_tool("doctor_schedules")
    clinic.server.add_tool(clinic.doctor_schedules)
    assert ask(admin, "doctor_schedules", day=MONDAY).outcome is CallOutcome.ERROR
    assert clinic.asked == []


def test_the_guard_judges_each_call_again(admin, clinic):
    server = register(admin, clinic.url, enable=["doctor_schedules"])
    with transaction():
        server.trusted = False
    assert ask(admin, "doctor_schedules", day=MONDAY).outcome is CallOutcome.ERROR
    assert clinic.asked == []


def test_a_call_works_inside_a_running_loop(admin, clinic):
    register(admin, clinic.url, enable=["notice_board"])

    async def inside():
        return ask(admin, "notice_board")

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        called = asyncio.run(inside())
    else:  # A browser test has left its loop on this thread.
        called = ask(admin, "notice_board")
    assert called.outcome is CallOutcome.OK


def test_no_built_in_name_can_be_shadowed(admin):
    names = [tool.name for tool in builtin.tools(admin.actor.workspace_id)]
    assert not any(SEPARATOR in name for name in names)
