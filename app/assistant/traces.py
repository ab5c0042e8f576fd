"""A run's steps: what each agent was given, gave and took, and that in the reader's language.

A term is a name (`create_task`), a figure (`notes=3`) or an id, which is shown as its kind.
"""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from flask import current_app
from pydantic import BaseModel

from app.core.i18n import _
from app.llm.problems import ModelProblem
from app.proposals.commands import Intent, registered_intents
from app.scheduling.previews import PLACE_PREVIEW
from app.scheduling.repair.service import REPAIR

_TERM = re.compile(r"([\w-]+)(?:=([\w.%]+))?")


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


class RunStep(BaseModel):
    """`input` and `output` are terms and ids, never people's words. `in_words` reads them."""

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
        self.steps: list[RunStep] = []
        self._began = time.perf_counter()

    @property
    def has_a_fallback(self) -> bool:
        return any(step.fell_back for step in self.steps)

    @contextmanager
    def step(self, agent: Agent, given: str) -> Iterator[RunStep]:
        step = RunStep(agent=agent, input=given, started_ms=self._elapsed_ms())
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


def in_words(terms: str) -> str:
    """A term that has no words is only in the JSON."""
    names = source_names() | layer_names() | mode_names() | _parts() | _intents() | _findings()
    figures, things = _figures(), _things()

    def word(name: str, figure: str) -> str | None:
        if figure:
            return figures.get(name, "") % {"figure": figure}
        if name == "fastgpt":
            return "FastGPT"
        if name.startswith("lacks_"):
            return _("A detail is missing")
        if "__" in name:
            return _("An outside tool")
        return names.get(name) or things.get(name.partition("_")[0])

    said = (word(name, figure) for name, figure in _TERM.findall(terms))
    return " · ".join(dict.fromkeys(filter(None, said)))


def failure_in_words(step: RunStep) -> str:
    why = step.failure or ""
    if not step.fell_back:
        return _findings().get(why) or _("This step could not be carried out.")
    problem = next((one for one in ModelProblem if why.startswith(one.replace("_", " "))), None)
    return problem.advice if problem else _("Built-in reader, as the model gave no usable answer")


def _things() -> dict[str, str]:
    """By the prefix of an id."""
    return {
        "msg": _("A message"),
        "cnv": _("The conversation"),
        "prp": _("A card"),
        "drf": _("The draft"),
        "pln": _("The plan"),
        "tpc": _("The topic"),
        "res": _("A result"),
    }


def layer_names() -> dict[str, str]:
    return {
        "current_message": _("Current message"),
        "thread": _("Earlier in the thread"),
        "active_topic": _("Active topic"),
        "recent_relevant_context": _("Related messages"),
        "business_facts": _("Business facts"),
        "long_term_memory": _("Long-term memory"),
    }


def mode_names() -> dict[str, str]:
    return {
        "chat": _("Talking"),
        "plan": _("Planning together"),
        "clarify": _("Asking for a detail"),
        "draft_ready": _("A draft is ready"),
        "execute": _("Carrying it out"),
    }


def _parts() -> dict[str, str]:
    """Of an answer."""
    return {
        "yes": _("A yes"),
        "talk": _("Open talk"),
        "has_changes": _("An instruction"),
        "has_card": _("About the waiting card"),
        "has_lookups": _("A question"),
        "has_notes": _("A need"),
        "has_question": _("Asked a question"),
        "has_choices": _("Asked a question"),
        "has_left_out": _("A part was left out"),
        "has_reply": _("Open talk"),
        "has_not_found": _("A name was not found"),
        "has_hour_picked_for": _("An hour was picked"),
        "has_is_open_talk": _("Open talk"),
    }


def _intents() -> dict[str, str]:
    commands = current_app.extensions["commands"].values()
    labelled = (
        one for one in (*commands, *registered_intents().values()) if isinstance(one, Intent)
    )
    return {intent.name: intent.label for intent in labelled} | {
        PLACE_PREVIEW.name: _("Schedule task"),
        REPAIR.name: _("Repair"),
        "unfinished_feedback": _("Unfinished work"),
        "recommend_assignee": _("Recommending an owner"),
        "list_tasks": _("Looking up tasks"),
        "list_meetings": _("Looking up meetings"),
        "list_events": _("Looking up events"),
        "find_free_time": _("Looking up free time"),
        "find_busy_time": _("Looking up who is free"),
        "list_plans": _("Looking up plans"),
        "search_messages": _("Looking up messages"),
        "search_knowledge": _("Looking up knowledge"),
        "story_graph_search": _("Looking up decisions"),
        "story_graph_get_context": _("Looking up decisions"),
        "story_graph_read_source": _("Reading a source"),
        "unknown_tool": _("A tool outside the catalog"),
    }


def _findings() -> dict[str, str]:
    return {
        "asked": _("Asked a question"),
        "proposed": _("Card offered"),
        "applied": _("Card confirmed"),
        "rejected": _("Card ignored"),
        "offered": _("Offered a draft"),
        "located": _("Found the block"),
        "moved": _("Moved the suggestion"),
        "reported": _("Reporting progress"),
        "review_started": _("Started a review"),
        "nothing_to_do": _("Nothing to do"),
        "built_in_reply": _("A built-in reply"),
        "invalid": _("The lookup was unclear"),
        "refused": _("Tool call refused"),
        "timeout": _("The lookup took too long"),
        "error": _("The lookup failed"),
    }


def _figures() -> dict[str, str]:
    return {
        "readiness": _("Readiness: %(figure)s"),
        "choices": _("Choices: %(figure)s"),
        "notes": _("Notes: %(figure)s"),
        "lines": _("Lines of the draft: %(figure)s"),
        "people": _("People suggested: %(figure)s"),
        "calls": _("Lookups: %(figure)s"),
        "catalog": _("Tool catalog %(figure)s"),
    }


def source_names() -> dict[str, str]:
    return {
        "web": _("Web chat"),
        "agui": "AG-UI",
        "feishu": _("Feishu"),
    }
