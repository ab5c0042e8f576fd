"""What the test of a FastGPT connection found. It is stored on the connection."""

from enum import StrEnum, auto

from pydantic import AwareDatetime, BaseModel

from app.core.db import Json
from app.core.i18n import _
from app.llm.problems import Problem


class Scenario(StrEnum):
    NORMAL = auto()
    BAD_ARGUMENT = auto()
    TIMEOUT = auto()
    EMPTY = auto()


class Status(StrEnum):
    UNTESTED = auto()
    RUNNING = auto()
    PASSED = auto()
    FAILED = auto()


class Flaw(StrEnum):
    NOT_CALLED = auto()
    WRONG_CALL = auto()
    NO_EVENTS = auto()
    NO_TEXT = auto()

    @property
    def advice(self) -> str:
        return {
            Flaw.NOT_CALLED: _(
                "No call with this test's grant arrived. Check the toolset's URL and header, "
                "and the grant variable in the prompt."
            ),
            Flaw.WRONG_CALL: _("It called a tool, but not as it was asked. Try a stronger model."),
            Flaw.NO_EVENTS: _("FastGPT's stream did not report the call and its result."),
            Flaw.NO_TEXT: _("FastGPT gave no answer in words."),
        }[self]


class Finding(BaseModel):
    scenario: Scenario
    passed: bool
    fault: Flaw | Problem | None
    events: list[str]
    trace_id: str
    trace_came_back: bool


class Verdict(BaseModel):
    status: Status = Status.UNTESTED
    run_id: str | None = None
    started_at: AwareDatetime | None = None
    fastgpt_version: str | None = None
    """Of the deployment, as the admin gave it. FastGPT's chat API does not tell it."""
    scenarios: list[Finding] = []

    def adding(self, finding: Finding) -> "Verdict":
        found, status = [*self.scenarios, finding], Status.RUNNING
        if len(found) == len(Scenario):
            status = Status.PASSED if all(one.passed for one in found) else Status.FAILED
        return self.model_copy(update={"scenarios": found, "status": status})


def verdict_of(stored: Json | None) -> Verdict:
    return Verdict.model_validate(stored or {})
