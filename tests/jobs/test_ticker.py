import socket
import tempfile
from contextlib import contextmanager
from datetime import timedelta

import pytest

from app.core import clock, queues
from app.core.outbox import TryAgain
from app.core.queues import Queue, redis
from app.core.settings import settings
from jobs import leases, ticker
from tests.probe import perform
from tests.working import at_once, drain

pytestmark = pytest.mark.usefixtures("each_database")


def queued(queue=Queue.INTERACTIVE):
    return queues.queued(queue)


@contextmanager
def outage(app, kind):
    """Points the app at a socket that is missing, or at one that never answers."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, socket.socket(socket.AF_UNIX) as mute:
        if kind == "frozen":
            mute.bind(f"{folder}/redis")
            mute.listen()
        queues.init_app(app, f"unix://{folder}/redis")
        yield
    queues.init_app(app, settings().redis_url)


def test_flushing_redis_loses_nothing(probe):
    first, second = probe.send("a"), probe.send("b", queue=Queue.DELIVERY)
    redis().flushall()
    assert ticker.tick() == 2
    assert (queued(), queued(Queue.DELIVERY)) == ([first], [second])
    drain()
    assert probe.ran == ["a", "b"]


@pytest.mark.parametrize("kind", ["down", "frozen"])
def test_work_sent_during_an_outage_runs_after_it(app, probe, kind):
    with outage(app, kind):
        probe.send()
    assert queued() == []
    drain()
    assert probe.ran == ["a"]


def test_what_is_still_queued_is_not_queued_again(probe):
    for name in "abc":
        probe.send(name)
    assert ticker.tick() == 0
    assert len(queued()) == 3


def test_a_row_that_was_just_queued_gets_a_rest(probe):
    probe.send()
    redis().flushall()
    assert ticker.tick() == 1
    queues.rq_queue(Queue.INTERACTIVE).pop_job_id()
    assert ticker.tick() == 0


def test_several_tickers_queue_a_row_once(probe):
    for name in "abcde":
        probe.send(name)
    redis().flushall()
    assert sum(at_once(4, lambda _: ticker.tick())) == len(queued()) == 5


def test_only_rows_that_could_run_are_queued(probe):
    probe.send("later", at=clock.now() + timedelta(hours=1))
    leases.Lease.claim(probe.send("running", ordering_key="k"))
    probe.send("behind", ordering_key="k")
    redis().flushall()
    assert ticker.tick() == 0


def test_it_sleeps_until_the_first_row_is_due(probe, jump):
    assert ticker.step() == ticker.IDLE_SECONDS
    probe.send("later", at=clock.now() + timedelta(hours=1))
    assert ticker.step() == ticker.IDLE_SECONDS
    soon = probe.send("soon", at=clock.now() + timedelta(seconds=2))
    assert (ticker.step(), queued()) == (2, [])
    jump(seconds=2)
    assert (ticker.step(), queued()) == (ticker.EVERY_SECONDS, [soon])


@pytest.mark.parametrize("cause", ["timer", "retry", "held up"])
def test_a_row_that_is_left_for_the_ticker_nudges_it(probe, cause):
    first, second = (probe.send(name, ordering_key="k") for name in "ab")
    probe.fail(TryAgain("not now"))
    with redis().pubsub() as heard:
        heard.subscribe("canmou:nudge:ticker")
        heard.get_message(timeout=10)
        if cause == "timer":
            probe.send(at=clock.now() + timedelta(seconds=1))
        else:
            perform(first if cause == "retry" else second)
        assert heard.get_message(timeout=10)


def test_a_nudge_ends_a_pause(app):
    pause = queues.InterruptiblePause(queues.TICKER)
    pause.wait(3600)  # The first ends once it is listening.
    queues.nudge(queues.TICKER)
    pause.wait(3600)
    assert redis().pubsub_numsub("canmou:nudge:ticker")[0][1]


def test_a_backlog_in_one_queue_does_not_hide_another(probe):
    slow = [probe.send(name, queue=Queue.REVIEW) for name in "abc"]
    quick = probe.send()
    assert leases.due(limit=1) == [(Queue.INTERACTIVE, quick), (Queue.REVIEW, slow[0])]
