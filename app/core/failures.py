"""An outside server's failure: a name for the log, and advice for whoever can mend it."""

from typing import Generic, Protocol, TypeVar


class Advises(Protocol):
    @property
    def advice(self) -> str: ...


Problem = TypeVar("Problem", bound=Advises)


class OutsideFailure(Exception, Generic[Problem]):
    def __init__(self, problem: Problem, evidence: str = "", *, after_seconds: float = 0) -> None:
        self.problem, self.after_seconds = problem, after_seconds
        self._aside = f" ({evidence})" if evidence else ""
        super().__init__(str(problem).replace("_", " ") + self._aside)

    def explain(self) -> str:
        return self.problem.advice + self._aside
