import pytest

from app.core.db import db
from tests.desk import at
from tests.people import refusal


def everything():
    return {t.name: db.session.execute(t.select()).all() for t in db.metadata.tables.values()}


def test_a_dry_run_offers_candidates_and_writes_nothing(desk):
    desk.event("Mon 10:00", "Mon 12:00")
    task_id = desk.task()
    before = everything()

    result = desk.aim("dry-run", task_id)

    assert everything() == before
    assert (result["decision"], result["fallback_used"]) == ("select_candidate", False)
    best = result["candidates"][0]
    assert best["candidate_id"] == result["selected_candidate_id"]
    assert best["changes"] == [
        {"op": "add", "task_id": task_id, "start": at("Mon 14:00"), "end": at("Mon 15:40")}
    ]
    assert best["dimensions"] == {"capacity_fit": "fit", "risk_level": "low"}


def test_free_and_all_day_events_block_nothing(desk):
    desk.event("Mon 00:00", "Tue 00:00", all_day=True)
    desk.event("Mon 09:00", "Mon 12:00", busy=False)
    best = desk.aim("dry-run", desk.task())["candidates"][0]
    assert best["changes"][0]["start"] == at("Mon 10:15")


@pytest.mark.parametrize(
    ("task", "decision", "finding"),
    [
        ({"due": "Mon 11:00"}, "notify_only", "no_room"),
        ({"due": "Mon 08:00"}, "notify_only", "overdue"),
        ({"priority": 2, "due": "Fri 18:00"}, "close", "not_urgent"),
        ({"priority": 3}, "close", "not_urgent"),
        ({"priority": 2, "due": "Mon 22:00"}, "select_candidate", "needs_time"),
    ],
)
def test_what_the_graph_decides(desk, task, decision, finding):
    result = desk.aim("dry-run", desk.task(**task))
    assert (result["decision"], result["finding"]) == (decision, finding)
    assert bool(result["candidates"]) == (decision == "select_candidate")


def test_a_task_on_the_calendar_closes(desk):
    task_id = desk.task()
    desk.event("Mon 14:00", "Mon 15:00", task_id=task_id)
    assert desk.aim("dry-run", task_id)["finding"] == "already_placed"


def test_mock_now_moves_the_window(desk):
    result = desk.aim("dry-run", desk.task(), mock_now=at("Tue 12:00"))
    assert result["candidates"][0]["changes"][0]["start"] == at("Tue 14:00")


def test_someone_elses_task_is_refused_like_a_missing_one(desk, teammate):
    aim = {"trigger_type": "important_urgent_task", "target_type": "task_pool"}
    for target_id in (desk.task(), "tsk_none"):
        answer = teammate.api.post("/active-schedule/dry-run", json=aim | {"target_id": target_id})
        assert refusal(answer) == (403, "forbidden")
