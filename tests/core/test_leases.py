import threading
import time
from datetime import timedelta

import pytest

from app.core import clock
from app.core.db import db, insert, transaction
from app.core.models import InstallationValue
from app.core.outbox import GiveUp
from jobs import leases
from jobs.leases import Lease
from tests.probe import perform, row
from tests.working import at_once, drain

pytestmark = pytest.mark.usefixtures("each_database", "jump")


def claim_elsewhere(work_id):
    return at_once(1, lambda _: Lease.claim(work_id))[0]


def test_an_abandoned_row_is_taken_up_when_its_lease_ends(probe, jump):
    work_id = probe.send()
    Lease.claim(work_id)
    jump(seconds=29)
    drain()
    assert probe.ran == []
    jump(seconds=1)
    drain()
    assert (probe.ran, row(work_id).status, row(work_id).attempts) == (["a"], "done", 2)


def test_a_row_that_kills_every_worker_dies(probe, jump):
    work_id = probe.send()
    for _ in range(leases.MAX_ATTEMPTS):
        assert Lease.claim(work_id)
        jump(minutes=1)
    drain()
    assert (probe.ran, probe.buried, row(work_id).status) == ([], ["a"], "dead")


@pytest.mark.parametrize("ending", ["writes", "returns", "gives up"])
def test_a_worker_that_lost_its_lease_commits_nothing(probe, jump, ending):
    work_id, successors = probe.send(), []

    def stall(name):
        jump(minutes=1)
        successors.append(claim_elsewhere(work_id))
        if ending == "gives up":
            raise GiveUp("no")
        if ending == "writes":
            with transaction():
                insert(InstallationValue(key="late", value=""))
                probe.send("late")

    probe.action = stall
    drain()
    assert db.session.get(InstallationValue, "late") is None
    assert (probe.ran, probe.buried) == (["a"], [])
    assert (row(work_id).status, row(work_id).lease) == ("running", successors[0].work.lease)


def test_each_commit_extends_the_lease(probe, jump):
    work_id, rivals = probe.send(), []

    def plod(name):
        for _ in range(3):
            jump(seconds=20)
            rivals.append(claim_elsewhere(work_id))
            with transaction():
                pass

    probe.action = plod
    perform(work_id)
    assert (rivals, row(work_id).status) == ([None] * 3, "done")


def test_the_lease_is_renewed_during_a_long_call_but_not_for_ever(probe, jump, monkeypatch):
    monkeypatch.setattr(leases, "RENEW_EVERY", timedelta(milliseconds=10))
    work_id, rivals, before = probe.send(), [], set(threading.enumerate())

    def hang(name):
        (renewer,) = set(threading.enumerate()) - before
        jump(minutes=1)
        for _ in range(1000):
            if row(work_id).run_at > clock.now():
                break
            time.sleep(0.01)
        rivals.append(claim_elsewhere(work_id))
        jump(minutes=10)
        renewer.join(10)
        jump(minutes=1)
        rivals.append(claim_elsewhere(work_id))

    probe.action = hang
    perform(work_id)
    assert [type(rival) for rival in rivals] == [type(None), Lease]
