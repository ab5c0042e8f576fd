import json
import zlib
from datetime import UTC, datetime, timedelta

import pytest

from app.core import clock, outbox, queues
from app.core.db import transaction
from app.core.errors import Conflict
from app.core.logs import trace_id, tracing
from app.core.outbox import GiveUp, TryAgain
from app.core.queues import Queue
from jobs import leases
from tests.probe import perform, row
from tests.working import at_once, drain

pytestmark = pytest.mark.usefixtures("each_database", "jump")


def queued(queue=Queue.INTERACTIVE):
    return queues.queued(queue)


def test_a_row_is_queued_only_once_it_is_committed(probe):
    with transaction():
        work_id = probe.send(queue=Queue.REVIEW)
        assert queued(Queue.REVIEW) == []
    assert (queued(Queue.REVIEW), queued()) == ([work_id], [])
    drain()
    assert (probe.ran, row(work_id).status) == (["a"], "done")


def test_a_rollback_leaves_nothing(probe):
    @transaction()
    def change_of_mind():
        probe.send()
        raise KeyError

    with pytest.raises(KeyError):
        change_of_mind()
    assert (queued(), leases.due()) == ([], [])


def test_a_job_is_an_id_in_json(probe):
    work_id = probe.send()
    [job_id] = queues.rq_queue(Queue.INTERACTIVE).get_job_ids()
    stored = queues.redis().hget(f"rq:job:{job_id}", "data")
    assert json.loads(zlib.decompress(stored)) == ["jobs.worker.perform", None, [work_id], {}]


def test_delivered_twice_or_raced_it_runs_once(probe):
    work_id = probe.send()
    assert at_once(8, lambda _: perform(work_id)) == [None] * 8
    drain()
    assert (probe.ran, row(work_id).attempts) == (["a"], 1)


def test_a_row_waits_for_its_start_time(probe, jump):
    work_id = probe.send(at=clock.now() + timedelta(hours=1))
    jump(minutes=59)
    perform(work_id)
    assert (probe.ran, queued()) == ([], [])
    jump(minutes=1)
    drain()
    assert probe.ran == ["a"]


def test_a_timer_replaces_its_namesake_and_can_be_cancelled(probe):
    for name, timer in [("old", "x"), ("other", "y"), ("new", "x"), ("cancelled", "z")]:
        probe.send(name, timer=timer)
    with transaction():
        outbox.cancel("z")
    drain()
    assert probe.ran == ["other", "new"]


def test_a_running_timer_can_set_itself_again(probe):
    probe.action = lambda name: name == "first" and probe.send("second", timer="x")
    first = probe.send("first", timer="x")
    drain()
    assert (probe.ran, row(first).status) == (["first", "second"], "done")


def test_work_inherits_the_trace_and_the_mocked_time(probe, jump):
    past, seen = datetime(2020, 1, 1, tzinfo=UTC), []

    def action(name):
        seen.append((name, trace_id(), clock.now()))
        if name == "parent":
            probe.send("child", at=clock.now() + timedelta(minutes=5))

    probe.action = action
    with tracing("trc_1"), clock.pretend(past):
        probe.send("parent")
    drain()
    assert seen == [("parent", "trc_1", past)]
    jump(minutes=5)
    drain()
    assert seen[1:] == [("child", "trc_1", past + timedelta(minutes=5))]


def test_failures_back_off_until_the_row_is_dead(probe, jump):
    probe.fail(TryAgain("busy"))
    work_id, waits = probe.send(), []
    for _ in range(leases.MAX_ATTEMPTS - 1):
        perform(work_id)
        perform(work_id)
        waits.append((row(work_id).run_at - clock.now()).total_seconds())
        jump(seconds=waits[-1] + 0.001)
    assert waits == sorted(waits)
    assert 1 < waits[0] < 3
    assert waits[-1] == leases.MAX_BACKOFF_SECONDS
    assert probe.buried == []
    perform(work_id)
    assert (row(work_id).status, row(work_id).last_error) == ("dead", "busy")
    assert (len(probe.ran), probe.buried) == (leases.MAX_ATTEMPTS, ["a"])


def test_retries_do_not_all_come_at_once():
    assert len({leases.backoff_seconds(3) for _ in range(10)}) > 1


CRASHED = "An unexpected error. The log has the details."


def test_a_crash_is_retried_and_only_its_type_is_kept(probe):
    probe.fail(ValueError("someone's secret"))
    work_id = probe.send()
    drain()
    assert (row(work_id).status, row(work_id).last_error) == ("waiting", f"{CRASHED} (ValueError)")


def test_a_job_that_leaves_a_stray_change_has_crashed(probe, operator):
    probe.action = lambda name: setattr(operator.user, "display_name", name)
    work_id = probe.send()
    drain()
    assert (row(work_id).status, row(work_id).last_error) == (
        "waiting",
        f"{CRASHED} (RuntimeError)",
    )


def test_an_unknown_topic_waits_for_a_newer_worker(probe):
    work_id = probe.send()
    leases.perform(work_id, {})
    assert (row(work_id).status, row(work_id).attempts) == ("waiting", 1)


@pytest.mark.parametrize("error", [GiveUp("no"), TryAgain("later", after_seconds=300)])
def test_retry_runs_a_failed_row_now_and_no_other(probe, error):
    probe.fail(error)
    work_id = probe.send()
    with pytest.raises(Conflict):
        outbox.retry(work_id)
    drain()
    probe.recover()
    outbox.retry(work_id)
    assert queued() == [work_id]
    drain()
    assert (probe.ran, row(work_id).status) == (["a", "a"], "done")
    with pytest.raises(Conflict):
        outbox.retry(work_id)


def test_a_row_dies_even_if_on_dead_crashes(probe):
    probe.fail(GiveUp("no"))
    probe.on_dead = lambda name: 1 / 0
    work_id = probe.send()
    drain()
    assert (row(work_id).status, row(work_id).last_error) == ("dead", "no")
