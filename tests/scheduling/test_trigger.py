import pytest
from sqlalchemy import select

from app.conversations.models import Conversation
from app.core import outbox
from app.core.db import db
from app.core.models import AuditEntry, Work, WorkStatus
from app.core.queues import redis
from app.scheduling import graph, sessions, trigger_job, triggers
from app.scheduling.models import Preview, TriggerSource
from app.scheduling.triggers import Target
from app.tasks import records
from jobs import leases
from tests.desk import at, count
from tests.people import refusal
from tests.working import at_once, drain


def test_a_trigger_makes_a_preview_a_timeline_and_a_notice(desk):
    accepted = desk.aim("trigger", desk.task(), idempotency_key="a")
    assert (accepted["status"], accepted["dedupe_hit"]) == ("pending", False)
    drain()

    [trigger] = desk.triggers()
    assert (trigger["status"], trigger["session_status"]) == ("preview_generated", "ready_preview")
    assert trigger["notification"] == {"status": "sent", "attempt_count": 1}
    assert (desk.preview()["status"], desk.preview()["expires_at"]) == ("ready", at("Mon 10:00"))
    timeline = desk.api.data("GET", f"/conversations/{trigger['conversation_id']}/timeline")
    assert [(entry["kind"], entry["card_type"]) for entry in timeline["items"]] == [
        ("assistant_text", None),
        ("business_card", "active_schedule_preview"),
    ]
    [notice] = desk.notices()
    assert notice["action_url"].endswith(f"/assistant/{trigger['conversation_id']}")
    assert "“Lab report”: Mon 2 Mar 10:15–11:55" in notice["summary"]
    assert desk.blocks() == []


def test_a_key_keeps_its_trigger_even_after_the_card_is_answered(desk):
    offer = desk.offer()
    first = desk.aim("trigger", offer["task_id"], idempotency_key="a")
    desk.decide(offer, "reject")
    again = desk.aim("trigger", offer["task_id"], idempotency_key="a")
    assert first["trigger_id"] == again["trigger_id"] == offer["trigger_id"]
    assert first["dedupe_hit"]
    assert again["dedupe_hit"]


def test_a_key_cannot_be_reused_for_another_task(desk):
    desk.aim("trigger", desk.task(), idempotency_key="a")
    aim = {"trigger_type": "important_urgent_task", "target_type": "task_pool"}
    body = aim | {"target_id": desk.task("Essay"), "idempotency_key": "a"}
    assert refusal(desk.api.post("/active-schedule/trigger", json=body)) == (409, "key_reused")


def test_racing_triggers_leave_one_open_preview(desk, each_database):
    task_id = desk.task()
    answers = at_once(10, lambda n: desk.aim("trigger", task_id, idempotency_key=f"k{n}"))
    drain()
    assert len({answer["trigger_id"] for answer in answers}) == 1
    assert (count(Preview), len(desk.notices())) == (1, 1)


def test_running_a_trigger_twice_makes_one_preview(desk):
    trigger_job.answer(desk.offer()["trigger_id"])
    drain()
    assert (count(Preview), len(desk.notices())) == (1, 1)


def test_a_trigger_after_expiry_replaces_the_preview(desk):
    old = desk.offer()
    desk.wait_until("Mon 10:30")
    assert not desk.aim("trigger", old["task_id"])["dedupe_hit"]
    drain()
    assert desk.preview(old["preview_id"])["status"] == "expired"
    assert desk.preview()["conversation_id"] == old["conversation_id"]
    assert desk.waiting() == 1


def test_a_trigger_from_a_chat_does_not_notify(desk):
    actor = desk.person.actor
    triggers.request(actor, Target(records.get(actor, desk.task())), TriggerSource.CHAT)
    drain()
    assert desk.preview()["status"] == "ready"
    assert desk.notices() == []


def test_without_a_webhook_the_notice_is_skipped(desk):
    desk.api.data("DELETE", "/notification/channels/feishu")
    desk.offer()
    assert desk.triggers()[0]["notification"]["status"] == "skipped"


def test_work_inherits_mock_now(desk):
    task_id = desk.task(priority=2, due="Fri 18:00")
    desk.aim("trigger", task_id, mock_now=at("Fri 09:00"))
    drain()
    assert desk.preview()["expires_at"] == at("Fri 10:00")


def test_an_unfinished_block_gets_a_make_up_and_stays(desk):
    task_id = desk.task()
    block = desk.event("Mon 08:00", "Mon 08:45", task_id=task_id)
    desk.aim("trigger", block, trigger_type="unfinished_feedback", target_type="schedule_event")
    drain()
    assert desk.confirm(desk.preview()).status_code == 200
    original, make_up = desk.blocks()
    assert (original["start"], make_up["makeup_for_event_id"]) == (at("Mon 08:00"), block)


def test_one_trace_runs_from_trigger_to_apply(desk):
    desk.confirm(desk.offer())
    trace = select(AuditEntry.action).where(AuditEntry.trace_id == desk.triggers()[0]["trace_id"])
    assert db.session.scalars(trace.order_by(AuditEntry.id)).all() == [
        "trigger.created",
        "trigger.decided",
        "proposal.created",
        "notification.sent",
        "proposal.applied",
    ]


def test_a_trigger_that_keeps_crashing_fails_and_can_be_retried(desk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(leases, "MAX_ATTEMPTS", 1)
        patch.setattr(graph, "run", lambda *_: 1 / 0)
        desk.task()
        drain()
    assert [trigger["status"] for trigger in desk.triggers()] == ["failed"]

    outbox.retry(db.session.scalar(select(Work.id).where(Work.status == WorkStatus.DEAD)))
    drain()
    assert [trigger["status"] for trigger in desk.triggers()] == ["preview_generated"]


class TestSessionCache:
    def current(self, offer):
        return sessions.current(db.session.get(Conversation, offer["conversation_id"]))

    def test_it_answers_without_the_database(self, desk, monkeypatch):
        offer = desk.offer()
        monkeypatch.setattr(sessions, "_latest", None)
        assert self.current(offer).status == "ready_preview"

    def test_it_is_refilled_when_lost(self, desk):
        offer = desk.offer()
        redis().flushall()
        assert self.current(offer).current_preview_id == offer["preview_id"]
        assert len(redis().keys("canmou:session:*")) == 1

    def test_a_missed_write_does_not_leave_the_old_state(self, desk, monkeypatch):
        offer = desk.offer()
        monkeypatch.setattr(sessions, "_cache", lambda *_: None)
        desk.confirm(offer)
        assert self.current(offer).status == "applied"

    def test_a_cached_session_still_expires(self, desk):
        offer = desk.offer()
        desk.wait_until("Mon 10:00")
        assert self.current(offer).status == "expired"


def test_a_persons_second_trigger_waits_for_the_first_and_avoids_its_time(desk):
    for title in ("Essay", "Quiz"):
        desk.aim("trigger", desk.task(title))
    queued = select(Work.id).filter_by(topic="scheduling.triggered").order_by(Work.id)
    _first, second = db.session.scalars(queued)
    assert leases.Lease.claim(second) is None
    drain()
    chosen = {desk.preview(each["preview_id"])["selected_candidate_id"] for each in desk.triggers()}
    assert len(chosen) == 2
