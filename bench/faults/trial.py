"""One run: load, faults, a wait for the work to finish, and the audit."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import sqlalchemy as sa

from app.core.settings import Settings
from bench.faults import audit, blows, sync
from bench.faults.load import Ledger, Visitor
from bench.faults.stage import Stage, staged

MEMBERS = 6
MOST_FAULTS = 1000
MEAN_GAP_SECONDS = 0.5
SETTLE_SECONDS = 600


@dataclass(frozen=True)
class Result:
    faults: Counter[str]
    ledger: Ledger
    repeated_webhooks: int
    problems: list[str]


def run(stage: Stage, *, seed: int, count: int, gap: float = MEAN_GAP_SECONDS) -> Result:
    dice, ledger, faults = random.Random(seed), Ledger(), Counter[str]()
    armed = stage.outside.armed.values()
    deadline: float | None = None

    def goes_on() -> bool:
        """Until the last armed fault has met a call."""
        return deadline is None or (any(armed) and time.monotonic() < deadline)

    with ThreadPoolExecutor(len(stage.members)) as pool:
        visitors = [Visitor(stage, member, ledger, seed) for member in stage.members]
        visits = [pool.submit(visitor.visit, goes_on) for visitor in visitors]
        try:
            for kind in islice(blows.dealt(dice), count):
                time.sleep(dice.uniform(0, 2 * gap))
                blows.strike(stage, kind)
                faults[" ".join(kind)] += 1
        finally:
            deadline = time.monotonic() + SETTLE_SECONDS
    ledger.errors += [repr(visit.exception()) for visit in visits if visit.exception()]
    ledger.errors += [f"a fault met no call: {mishap}" for queue in armed for mishap in queue]
    _settle(stage)
    for visitor in visitors:
        visitor.review()
    sync.sync_now(stage)
    _settle(stage)
    with stage.app.app_context():
        problems = audit.problems(ledger, stage.outside)
        problems += sync.problems(stage, ledger.synced, ledger.meetings)
    repeated = sum(times > 1 for times in stage.outside.webhooks.taken.values())
    return Result(faults, ledger, repeated, problems)


def _settle(stage: Stage) -> None:
    deadline = time.monotonic() + SETTLE_SECONDS
    while time.monotonic() < deadline:
        with stage.app.app_context():
            if not audit.unfinished():
                return
        time.sleep(0.2)


def _has_tables(url: str) -> bool:
    settings = Settings.from_env({"CANMOU_DATABASE_URL": url})
    engine = sa.create_engine(settings.database_url, poolclass=sa.NullPool)
    return bool(sa.inspect(engine).get_table_names())


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="./run bench faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200, help=f"at most {MOST_FAULTS}")
    parser.add_argument("--database", metavar="URL", help="an empty PostgreSQL database to fill")
    options = parser.parse_args(arguments)
    if not 0 <= options.count <= MOST_FAULTS:
        parser.error(f"--count must be from 0 to {MOST_FAULTS}")
    if options.database and _has_tables(options.database):
        parser.error("--database must be empty, since the run writes to it")
    env = {"CANMOU_DATABASE_URL": options.database} if options.database else {}
    with staged(MEMBERS, env=env) as stage:
        result = run(stage, seed=options.seed, count=options.count)
        if result.problems:
            print(stage.servers[0].output)
    ledger = result.ledger
    figures = {
        **dict(sorted(result.faults.items())),
        "chat messages": len(ledger.chats),
        "change sets": ledger.change_sets,
        "Feishu messages": len(ledger.mentions + ledger.remarks),
        "events and tasks added in Feishu": len(ledger.synced),
        "meetings": len(ledger.meetings),
        "heartbeats": len(ledger.heartbeats),
        "decisions reviewed": len(ledger.decisions),
        "reviews let down by the model": stage.outside.reviews_let_down,
        "triggers": len(ledger.triggers),
        "confirms applied": sum(map(len, ledger.applies.values())),
        "confirms refused": ledger.refused_confirms,
        "webhooks received": len(stage.outside.webhooks.taken),
        "webhooks repeated": result.repeated_webhooks,
        "problems": len(result.problems),
    }
    print(*(f"{name}: {figure}" for name, figure in figures.items()), *result.problems, sep="\n")
    return int(bool(result.problems))
