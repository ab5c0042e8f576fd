"""Short runs of `./run bench faults`, on real processes."""

from contextlib import closing

import pytest
from redis import Redis

from bench.faults import blows, trial
from bench.faults.stage import staged

pytestmark = pytest.mark.slow

# Abandoned work waits for its lease to end, and a hung call for its deadline.
IMPATIENT = """
from datetime import timedelta
from jobs import leases
from app.feishu import client
from app.notifications import feishu
from app.supervisor.reviews import extraction
leases.LEASE, leases.RENEW_EVERY = timedelta(seconds=8), timedelta(seconds=1)
client.SECONDS = feishu.SECONDS = 4
extraction.DEADLINES = 4 / 30
"""


def test_one_fault_of_each_kind_loses_and_repeats_nothing():
    with staged(2, prelude=IMPATIENT) as stage:
        result = trial.run(stage, seed=1, count=len(blows.KINDS), gap=0.2)
        assert result.problems == []
    assert len(result.faults) == len(blows.KINDS)
    assert result.ledger.change_sets
    assert result.ledger.mentions
    assert result.ledger.triggers
    assert result.ledger.decisions
    assert result.ledger.synced
    assert result.ledger.meetings


def test_two_api_and_two_worker_installations_do_everything_once(postgres_url, redis_url):
    with closing(Redis.from_url(redis_url)) as redis:
        redis.flushall()
    shared = {"CANMOU_DATABASE_URL": postgres_url, "CANMOU_REDIS_URL": redis_url}
    with staged(2, modes=["api", "api", "worker", "worker"], env=shared) as stage:
        result = trial.run(stage, seed=1, count=0)
        assert result.problems == []
    ledger = result.ledger
    assert len({server.home for server in stage.servers}) == 4
    assert (len(ledger.chats), len(ledger.mentions), len(ledger.heartbeats)) == (4, 1, 2)
    assert len(ledger.triggers) == 4
    # For each person: one of two yeses to each of two cards, and one of four confirms of one time.
    assert (sum(map(len, ledger.applies.values())), ledger.refused_confirms) == (6, 10)
    assert result.repeated_webhooks == 0


def test_a_database_that_is_in_use_is_refused(postgres_url, capsys):
    with pytest.raises(SystemExit):
        trial.main(["--database", postgres_url])
    assert "must be empty" in capsys.readouterr().err
