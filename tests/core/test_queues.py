"""Slow work leaves the quick queue, and nobody takes more than their share of any."""

from contextlib import suppress

from app.core import outbound, outbox, queues
from app.core.models import WorkStatus
from app.core.outbox import TryAgain
from app.core.queues import CAPACITY, Queue
from jobs import leases
from jobs.leases import Lease
from jobs.topics import HANDLERS
from tests.probe import perform, row
from tests.working import drain

SHARE = CAPACITY[Queue.DELIVERY].share


def test_a_job_goes_on_in_the_queue_that_it_asks_for(probe, each_database):
    def action(_name):
        with suppress(Exception):
            outbox.hand_over(Queue.MODEL)
        probe.ran.append("waited")

    probe.action = action
    work_id = probe.send()
    perform(work_id)
    moved = row(work_id)
    assert (moved.status, moved.queue, moved.attempts) == (WorkStatus.WAITING, Queue.MODEL, 0)
    assert (probe.ran, queues.queued(Queue.MODEL)) == (["a"], [work_id])
    perform(work_id)
    assert (probe.ran, row(work_id).status) == (["a", "a", "waited"], WorkStatus.DONE)


def test_a_job_keeps_its_turn_and_never_goes_back(probe):
    def action(name):
        if name == "first":
            outbox.hand_over(Queue.PLAN, name="planning")
        if name == "planning":
            outbox.hand_over(Queue.MODEL)

    probe.action = action
    first, second = (probe.send(name, ordering_key="chat") for name in ("first", "second"))
    perform(first)
    perform(second)
    assert probe.ran == ["first"]
    drain()
    assert (probe.ran, row(first).queue) == (["first", "planning", "second"], Queue.PLAN)


def test_no_call_goes_out_from_the_quick_queue(probe, feishu):
    def action(_name):
        with outbound.call(
            "POST", feishu.flow_url, trusted=True, seconds=5, max_bytes=999, body=b"{}"
        ):
            pass

    probe.action = action
    work_id = probe.send()
    perform(work_id)
    assert (row(work_id).queue, feishu.requests) == (Queue.DELIVERY, [])
    perform(work_id)
    assert len(feishu.requests) == 1


def test_one_owner_gets_a_share_and_others_go_ahead(probe, each_database):
    hers = [probe.send(queue=Queue.DELIVERY, owner="her") for _ in range(SHARE + 2)]
    his = probe.send(queue=Queue.DELIVERY, owner="him")
    assert [work_id for _queue, work_id in leases.due()] == [*hers[:SHARE], his]
    held = [Lease.claim(work_id) for work_id in hers]
    assert [lease is not None for lease in held] == [True] * SHARE + [False] * 2
    assert leases.due() == [(Queue.DELIVERY, his)]
    assert Lease.claim(probe.send(owner="her")), "her quick work is not held up"

    queues.redis().flushall()
    probe.fail(TryAgain("no answer"))
    held[0].run(HANDLERS["probe"])
    assert queues.queued(Queue.DELIVERY) == [hers[SHARE]]


def test_a_dead_workers_jobs_use_no_share(probe, jump):
    *abandoned, last = (probe.send(queue=Queue.DELIVERY, owner="her") for _ in range(SHARE + 1))
    for work_id in abandoned:
        Lease.claim(work_id)
    jump(seconds=31)
    assert Lease.claim(last)
