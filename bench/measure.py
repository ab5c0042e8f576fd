"""Timing two things side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

Trial = Callable[[], float]
"""Does the thing once and returns the seconds that count."""

WARM_UP_ROUNDS = 5
ROUNDS = 60


@dataclass(frozen=True)
class Ratio:
    name: str
    seconds: float
    baseline_name: str
    baseline_seconds: float
    target: float

    @property
    def value(self) -> float:
        return self.seconds / self.baseline_seconds

    def __str__(self) -> str:
        verdict = "met" if self.value <= self.target else "MISSED"
        return (
            f"{self.name}: {self.seconds * 1000:.1f} ms; "
            f"{self.baseline_name}: {self.baseline_seconds * 1000:.1f} ms; "
            f"ratio {self.value:.2f} (at most {self.target:g}: {verdict})"
        )


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    target: float

    def __str__(self) -> str:
        verdict = "met" if self.value <= self.target else "MISSED"
        return f"{self.name}: {self.value:.2f} (at most {self.target:g}: {verdict})"


def interleaved(trial: Trial, baseline: Trial, times: int = ROUNDS) -> tuple[float, float]:
    """Both medians. Taking turns gives the two the same machine, however its load drifts."""
    rounds = [(trial(), baseline()) for _ in range(WARM_UP_ROUNDS + times)][WARM_UP_ROUNDS:]
    return median(pair[0] for pair in rounds), median(pair[1] for pair in rounds)
