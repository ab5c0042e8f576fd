"""A whole `POST /agent/chat` on the built-in reader, ending in a card."""

import time

from bench import installation
from bench.measure import Ratio, interleaved


def measure() -> list[Ratio]:
    with installation.running() as canmou:

        def trial() -> float:
            canmou.settle()
            started = time.perf_counter()
            answer = canmou.call(
                "POST", "/agent/chat", json={"message": "周五前交实验报告，大概两小时"}
            )
            seconds = time.perf_counter() - started
            if not answer["pending_calls"]:
                raise RuntimeError(f"the turn proposed nothing: {answer['reply']}")
            return seconds

        seconds, baseline = interleaved(trial, canmou.empty_job)
    return [Ratio("chat turn", seconds, "empty RQ job", baseline, target=5)]
