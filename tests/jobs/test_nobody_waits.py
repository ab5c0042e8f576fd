"""One person's slow work holds up nobody else. What counts is the order, and nothing is timed."""

import pytest
from rq.serializers import JSONSerializer

from app.assistant import api as chat_api
from app.core import queues
from app.core.queues import CAPACITY, Queue
from bench.crowd import gathered
from jobs import web
from tests.probe import perform
from tests.working import BurstWorker, drain


@pytest.fixture(scope="module")
def crowd():
    with gathered() as crowd:
        yield crowd


@pytest.mark.slow
def test_turns_wait_for_the_model_together_and_quick_work_passes_them(crowd):
    card = crowd.card()
    with crowd.slow_turns(web.THREADS + 4) as turns:
        crowd.confirm(card)
        crowd.be_reminded()
        assert not any(turn.done() for turn in turns), "one was answered 202, or timed out"
    assert {turn.result()["status"] for turn in turns} == {"done"}


@pytest.mark.slow
def test_idle_connections_keep_nobody_out(crowd):
    with crowd.idle_connections(400):
        crowd.check_health()
        crowd.call_back()
        assert crowd.say(crowd.bystander, "你好")["status"] == "done"


@pytest.mark.slow
def test_a_webhook_that_never_answers_holds_up_only_its_owner(crowd):
    with crowd.stuck_webhook():
        crowd.mention_the_bot()
        crowd.be_reminded()
        assert 0 < len(crowd.webhooks.at("stuck")) < CAPACITY[Queue.DELIVERY].threads


def test_a_plan_leaves_the_quick_worker_before_it_is_solved(desk, teammate, monkeypatch):
    monkeypatch.setattr(chat_api, "WAIT_SECONDS", 0)
    desk.task(priority=3, due="Fri 18:00")
    runs = {
        person: person.api.post("/agent/chat", json={"message": text}).json["data"]["run_id"]
        for person, text in ((desk.person, "Plan my week"), (teammate, "你好"))
    }

    def statuses():
        return [who.api.get(f"/agent/runs/{run}").status_code for who, run in runs.items()]

    for work_id in queues.queued(Queue.INTERACTIVE):
        perform(work_id)
    assert statuses() == [202, 200]
    assert len(queues.queued(Queue.PLAN)) == 1
    assert CAPACITY[Queue.PLAN].process is not CAPACITY[Queue.INTERACTIVE].process
    drain()
    assert statuses() == [200, 200]


def test_a_second_wake_does_not_bring_slow_work_back_to_a_quick_worker(probe):
    work_id = probe.send(queue=Queue.MODEL)
    queues.wake(Queue.INTERACTIVE, work_id)
    quick = BurstWorker(
        [Queue.INTERACTIVE.value], connection=queues.redis(), serializer=JSONSerializer
    )
    assert quick.work(burst=True, logging_level="WARNING")
    assert probe.ran == []
    drain()
    assert probe.ran == ["a"]
