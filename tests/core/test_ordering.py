import threading
from datetime import timedelta

import pytest

from app.core import clock, outbox, queues
from app.core.db import is_sqlite, transaction
from app.core.outbox import GiveUp, TryAgain
from app.core.queues import Queue
from jobs import leases
from jobs.leases import Lease
from tests.probe import perform, row
from tests.working import at_once, drain

pytestmark = pytest.mark.usefixtures("each_database", "jump")


def test_rows_of_one_key_run_oldest_first_however_workers_race(probe):
    ids = [probe.send(name, ordering_key="k") for name in "abcde"]

    def work(_):
        while len(probe.ran) < len(ids):
            for work_id in reversed(ids):
                perform(work_id)

    assert at_once(3, work) == [None] * 3
    assert probe.ran == list("abcde")


def test_finishing_wakes_the_next_in_line(probe):
    first, second, _third = (probe.send(name, ordering_key="k") for name in "abc")
    queues.redis().flushall()
    perform(first)
    assert queues.queued(Queue.INTERACTIVE) == [second]


def test_a_row_that_will_be_retried_holds_up_its_key_and_no_other(probe, jump):
    probe.fail(TryAgain("later"), only="a")
    for name, key in [("a", "k"), ("b", "k"), ("c", "other"), ("d", None)]:
        probe.send(name, ordering_key=key)
    drain()
    assert probe.ran == ["a", "c", "d"]
    probe.recover()
    jump(seconds=3)
    drain()
    assert probe.ran[3:] == ["a", "b"]


def test_a_row_joins_the_line_at_its_start_time(probe, jump):
    probe.send("tomorrow", ordering_key="k", at=clock.now() + timedelta(days=1))
    probe.send("now", ordering_key="k")
    drain()
    assert probe.ran == ["now"]
    jump(days=1)
    drain()
    assert probe.ran == ["now", "tomorrow"]


def test_a_dead_row_frees_its_key(probe):
    probe.fail(GiveUp("no"), only="a")
    ids = [probe.send(name, ordering_key="k") for name in "ab"]
    drain()
    assert [row(work_id).status for work_id in ids] == ["dead", "done"]


@pytest.fixture
def dead_and_next(probe):
    probe.fail(GiveUp("no"))
    dead = probe.send("a", ordering_key="k")
    drain()
    probe.recover()
    return dead, probe.send("b", ordering_key="k")


def test_a_revived_row_waits_for_the_one_that_runs(dead_and_next, probe, jump):
    dead, following = dead_and_next
    Lease.claim(following)
    outbox.retry(dead)
    assert leases.due() == []
    jump(seconds=31)
    drain()
    assert probe.ran[1:] == ["b", "a"]


def test_a_revived_row_does_not_start_beside_a_claim_in_flight(dead_and_next):
    dead, following = dead_and_next
    claimed, revived = threading.Event(), threading.Event()

    def claim_slowly():
        with transaction():
            lease = Lease.claim(following)
            claimed.set()
            revived.wait(0 if is_sqlite() else 0.5)
        return lease

    def revive():
        claimed.wait()
        outbox.retry(dead)
        lease = Lease.claim(dead)
        revived.set()
        return lease

    first, second = at_once(2, lambda n: (claim_slowly, revive)[n]())
    assert isinstance(first, Lease)
    assert second is None
