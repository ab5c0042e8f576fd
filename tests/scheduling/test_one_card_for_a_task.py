"""Whichever way a task is offered a time, one card waits and one block is booked."""

from itertools import permutations

import pytest

from app.assistant import turns
from app.proposals import gate
from tests.working import drain


def suggestion(desk, task_id):
    trigger_id = desk.aim("trigger", task_id)["trigger_id"]
    drain()
    return desk.api.data("GET", f"/active-schedule/trigger/{trigger_id}")["preview_id"]


def week_plan(desk, _task_id):
    return desk.api.data("POST", "/schedule/plan")["proposal_id"]


def asked_in_chat(desk, _task_id):
    actor = desk.person.actor
    run = turns.submit(actor, turns.typed(actor, "帮我给读书笔记安排个时间"))
    drain()
    return turns.outcome(actor, run.id).pending.id


WAYS = (suggestion, week_plan, asked_in_chat)


def approve(desk, proposal_id):
    return desk.api.post(f"/proposals/{proposal_id}/decide", json={"type": "approve"})


@pytest.mark.parametrize(("first", "second"), [*permutations(WAYS, 2), (asked_in_chat,) * 2])
def test_the_newer_card_replaces_the_older(desk, first, second):
    task_id = desk.task("读书笔记", sections=1)
    older, newer = first(desk, task_id), second(desk, task_id)
    drain()
    assert [card.id for card in gate.pending(desk.person.actor)] == [newer]
    assert approve(desk, older).json["data"]["reason"] == "replaced"
    assert approve(desk, newer).status_code == 200
    assert len(desk.blocks()) == 1


@pytest.mark.parametrize("way", WAYS)
def test_a_card_goes_stale_once_its_task_has_been_placed(desk, way):
    task_id = desk.task("读书笔记", sections=1)
    card = way(desk, task_id)
    desk.event("Tue 16:15", "Tue 17:00", task_id=task_id)
    assert approve(desk, card).status_code == 409
    assert (gate.pending(desk.person.actor), len(desk.blocks())) == ([], 1)


def test_a_week_plan_keeps_its_other_tasks(desk):
    notes, essay = desk.task("读书笔记", sections=1), desk.task("Essay")
    plan, preview = week_plan(desk, notes), suggestion(desk, notes)
    assert approve(desk, plan).status_code == 200
    assert [block["task_id"] for block in desk.blocks()] == [essay]
    assert approve(desk, preview).status_code == 200
    assert len(desk.blocks()) == 2
