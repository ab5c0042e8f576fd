"""`./run bench [NAME...]`"""

import logging
import sys
from collections.abc import Callable, Iterable

from app.core import queues
from bench import (
    calendar,
    footprint,
    graph,
    idle,
    interfaces,
    meetings,
    mirror,
    pages,
    planner,
    progress,
    quota,
    review,
    start,
    story,
    tasks,
    tools,
    trigger,
    turn,
    waiting,
)
from bench.faults import trial

BENCHMARKS: dict[str, Callable[[], Iterable[object]]] = {
    "calendar": calendar.measure,
    "footprint": footprint.measure,
    "graph": graph.measure,
    "idle": idle.measure,
    "interfaces": interfaces.measure,
    "meetings": meetings.measure,
    "mirror": mirror.measure,
    "pages": pages.measure,
    "planner": planner.measure,
    "progress": progress.measure,
    "quota": quota.measure,
    "review": review.measure,
    "start": start.measure,
    "story": story.measure,
    "tasks": tasks.measure,
    "tools": tools.measure,
    "trigger": trigger.measure,
    "turn": turn.measure,
    "waiting": waiting.measure,
}

# Several fill a database with no Redis running, and each job that they leave would warn.
logging.getLogger(queues.__name__).setLevel(logging.ERROR)

if sys.argv[1:2] == ["faults"]:
    sys.exit(trial.main(sys.argv[2:]))

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark {name}. Choose from: {', '.join(BENCHMARKS)}")
    for ratio in BENCHMARKS[name]():
        print(ratio, flush=True)
