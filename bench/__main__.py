"""`./run bench [NAME...]`"""

import sys
from collections.abc import Callable, Iterable

from bench import idle, mirror, review, tools, trigger, turn

BENCHMARKS: dict[str, Callable[[], Iterable[object]]] = {
    "idle": idle.measure,
    "mirror": mirror.measure,
    "review": review.measure,
    "tools": tools.measure,
    "trigger": trigger.measure,
    "turn": turn.measure,
}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark {name}. Choose from: {', '.join(BENCHMARKS)}")
    for ratio in BENCHMARKS[name]():
        print(ratio, flush=True)
