"""Nobody waits for someone else: an action under each of five loads, and on the idle server.

`python -m bench.waiting webhook plans` runs only those loads.
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import mean, median

from bench.crowd import Crowd, gathered
from bench.faults.stage import Member
from bench.installation import SETTLE_SECONDS
from bench.measure import WARM_UP_ROUNDS, Figure, Ratio, Trial
from tests.serving import wait_for

ROUNDS = 20
MODEL_SECONDS = 8
NO_EFFECT = 1.5


def measure(names: Iterable[str] = ()) -> Iterator[Ratio | Figure]:
    with gathered() as crowd:
        for name in names or LOADS:
            yield from LOADS[name](crowd)


def _model(crowd: Crowd) -> Iterator[Ratio | Figure]:
    cards = [crowd.card() for _ in range(WARM_UP_ROUNDS + 2 * ROUNDS)]

    def confirm() -> float:
        return crowd.confirm(cards.pop())

    usual, usually_late = _usual(confirm), crowd.be_reminded()
    with crowd.slow_turns(20):
        over = time.monotonic() + MODEL_SECONDS
        late, loaded = crowd.be_reminded(), _median(confirm)
        time.sleep(max(0, over - time.monotonic()))
    yield Ratio("确认 while the model has 20 turns", loaded, "idle", usual, 2)
    yield Figure(f"seconds that a reminder is late (idle: {usually_late:.2f})", late, 2)


def _webhook(crowd: Crowd) -> Iterator[Ratio]:
    usual = _usual(crowd.mention_the_bot)
    with crowd.stuck_webhook():
        loaded = _median(crowd.mention_the_bot)
    yield Ratio("the bot's reply beside a stuck webhook", loaded, "idle", usual, NO_EFFECT)


def _plans(crowd: Crowd) -> Iterator[Ratio]:
    usual = _usual(crowd.greet, mean)
    with crowd.plans(people=3, tasks=200) as turns:
        loaded = _until(lambda: all(turn.done() for turn in turns), crowd.greet)
    yield Ratio("你好 during three 200-task plans", loaded, "idle", usual, 3)


def _urgent(crowd: Crowd) -> Iterator[Ratio | Figure]:
    def burst(who: Member, tasks: int) -> tuple[float, float]:
        crowd.turn_urgent(who, tasks)
        started, notices = time.perf_counter(), partial(crowd.webhooks.at, who.name)
        loaded = _until(notices, crowd.greet)
        return notices()[0].at - started, loaded

    usual = _usual(crowd.greet, mean)
    one, other = [who for who in crowd.others if not who.open_id][-2:]
    few, _loaded = burst(one, 20)
    many, loaded = burst(other, 200)
    yield Ratio("你好 while 200 tasks turn urgent", loaded, "idle", usual, 3)
    yield Ratio("until the notice for 200 tasks", many, "for 20", few, 10)
    time.sleep(MODEL_SECONDS)  # Any more would have come by now.
    yield Figure("notices for 200 tasks", len(crowd.webhooks.at(other.name)), 1)


def _connections(crowd: Crowd) -> Iterator[Ratio]:
    for name, action in (("/healthz", crowd.check_health), ("a callback", crowd.call_back)):
        usual = _usual(action)
        with crowd.idle_connections(400):
            loaded = _median(action)
        yield Ratio(f"{name} beside 400 idle connections", loaded, "idle", usual, NO_EFFECT)


def _once(action: Trial) -> float:
    time.sleep(SETTLE_SECONDS)
    return action()


def _median(action: Trial) -> float:
    return median(_once(action) for _ in range(ROUNDS))


def _usual(action: Trial, average: Callable[[list[float]], float] = median) -> float:
    return average([_once(action) for _ in range(WARM_UP_ROUNDS + ROUNDS)][WARM_UP_ROUNDS:])


def _until(is_over: Callable[[], object], action: Trial) -> float:
    """The mean, since a median would hide one long wait."""
    times = []

    def once_more() -> object:
        times.append(_once(action))
        return is_over()

    wait_for(once_more, "the load to end")
    return mean(times)


# The stuck webhook is last, since its retries go on afterwards.
LOADS: dict[str, Callable[[Crowd], Iterable[Ratio | Figure]]] = {
    "model": _model,
    "plans": _plans,
    "urgent": _urgent,
    "connections": _connections,
    "webhook": _webhook,
}

if __name__ == "__main__":
    for figure in measure(sys.argv[1:]):
        print(figure, flush=True)
