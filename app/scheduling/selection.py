"""SelectAndExplain: a multiple-choice question, and who answers it.

A selector sees summaries and two dimensions, never the calendar, and it can only point at a
candidate that the backend made.
"""

import logging
from dataclasses import dataclass
from typing import Protocol

from app.core.i18n import _
from app.scheduling.candidates import Dimensions, RiskLevel

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Choice:
    candidate_id: str
    candidate_type: str
    summary: str
    dimensions: Dimensions


@dataclass(frozen=True)
class Question:
    trigger_type: str
    task_title: str
    why_now: str
    choices: tuple[Choice, ...]
    """In the backend's order, best first."""
    time_window: str
    """The time that was searched."""
    before: str
    after: str
    """How the task stands now, and what any of the candidates would change."""
    missing_info: tuple[str, ...]
    """What is unknown. None of it is needed to offer a slot."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    candidate_id: str
    explanation: str


class NoAnswer(Exception):
    """A selector timed out or made no sense."""


class Selector(Protocol):
    name: str

    def choose(self, question: Question) -> Answer: ...


class Ranking:
    """The backend's own order."""

    name = "rules"

    def choose(self, question: Question) -> Answer:
        best = question.choices[0]
        if len(question.choices) == 1:
            text = _("“%(title)s” fits in one place: %(slot)s.")
        elif best.dimensions.risk_level is RiskLevel.LOW:
            text = _("I suggest %(slot)s for “%(title)s”. It is soon, and leaves time to spare.")
        else:
            text = _("I suggest %(slot)s for “%(title)s”. The deadline is close behind it.")
        return Answer(
            best.candidate_id, text % {"title": question.task_title, "slot": best.summary}
        )


@dataclass(frozen=True)
class Selection:
    answer: Answer
    selected_by: str
    failure: str | None = None
    """Why the ranking answered in a selector's place."""

    @property
    def fallback_used(self) -> bool:
        return self.failure is not None


def select(question: Question, selector: Selector | None = None) -> Selection:
    """Ask `selector`; the ranking answers when there is none, or when it fails."""
    why = None
    if selector:
        try:
            answer = selector.choose(question)
            if answer.candidate_id not in {choice.candidate_id for choice in question.choices}:
                raise NoAnswer("it chose an unknown candidate")
            return Selection(answer, selector.name)
        except NoAnswer as failure:
            log.warning("the %s selector failed: %s", selector.name, failure)
            why = str(failure)
    return Selection(Ranking().choose(question), Ranking.name, why)
