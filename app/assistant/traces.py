"""What each agent of a turn was given, what it gave, how long it took and how it failed."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from pydantic import BaseModel


class Agent(StrEnum):
    CONTEXT_MIRROR = "context_mirror"
    TOPIC_MEMORY = "topic_memory"
    ORCHESTRATOR = "orchestrator"
    PLAN_COACH = "plan_coach"
    CLARIFIER = "clarifier"
    DRAFT_SYNTHESIZER = "draft_synthesizer"
    ASSIGNEE_RECOMMENDER = "assignee_recommender"
    EXECUTOR = "executor"
    INQUIRER = "inquirer"
    REPLY_COMPOSER = "reply_composer"


class Step(BaseModel):
    """`input` and `output` are terms and ids, never people's words. `trace_words` reads them."""

    agent: Agent
    input: str
    output: str = ""
    started_ms: float = 0
    took_ms: float = 0
    failure: str | None = None
    fell_back: bool = False

    def fall_back(self, why: object) -> None:
        """A model failed here, if there is a `why`, and the rules answer in its place."""
        if why:
            self.failure, self.fell_back = str(why), True


class Trace:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._began = time.perf_counter()

    @property
    def has_a_fallback(self) -> bool:
        return any(step.fell_back for step in self.steps)

    @contextmanager
    def step(self, agent: Agent, given: str) -> Iterator[Step]:
        step = Step(agent=agent, input=given, started_ms=self._elapsed_ms())
        self.steps.append(step)
        try:
            yield step
        except BaseException as failure:
            step.failure = type(failure).__name__
            raise
        finally:
            step.took_ms = round(self._elapsed_ms() - step.started_ms, 1)

    def _elapsed_ms(self) -> float:
        return round((time.perf_counter() - self._began) * 1000, 1)
