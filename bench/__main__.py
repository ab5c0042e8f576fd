"""`./run bench [NAME...]`"""

import sys
from collections.abc import Callable, Iterable

from bench import graph, idle, mirror, planner, review, story, tools, trigger, turn

BENCHMARKS: dict[str, Callable[[], Iterable[object]]] = {
    "graph": graph.measure,
    "idle": idle.measure,
    "mirror": mirror.measure,
    "planner": planner.measure,
    "review": review.measure,
    "story": story.measure,
    "tools": tools.measure,
    "trigger": trigger.measure,
    "turn": turn.measure,
}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark {name}. Choose from: {', '.join(BENCHMARKS)}")
    for ratio in BENCHMARKS[name]():
        print(ratio, flush=True)
