"""What a tool is, who is calling it, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from pydantic import AwareDatetime, BaseModel

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.errors import BadInput

MOST_ITEMS = 20


class Risk(StrEnum):
    READ_ONLY = "READ_ONLY"
    WRITE = "WRITE"


class Classification(StrEnum):
    PERSONAL = "personal"
    """It reads a person's own space, so no project's conversation is offered it."""
    INTERNAL = "internal"
    EXTERNAL = "external"


class Caller(StrEnum):
    """The agent that chooses the calls."""

    ASSISTANT = "assistant"
    FASTGPT = "fastgpt"
    CLIENT = "client"


class Scene(StrEnum):
    PERSONAL = "personal"
    PROJECT = "project"
    GATE = "gate"
    """The test of a FastGPT connection, which reads nobody's data."""


@dataclass(frozen=True)
class Scope:
    """What a call is bound to. The backend makes it; no client or model supplies any of it."""

    actor: Actor
    agent: Caller
    scene: Scene
    terminal: str
    """Where the answer goes: "web", "agui", "mcp"."""
    conversation_id: str | None = None

    @property
    def project_id(self) -> str | None:
        return next(iter(self.actor.spaces)) if self.scene is Scene.PROJECT else None


class Item(BaseModel, frozen=True):
    """One line of an answer: enough to show it and to point at it again, and no more."""

    kind: str
    id: str | None = None
    title: str
    start: AwareDatetime | None = None
    end: AwareDatetime | None = None
    detail: str = ""


class Result(BaseModel, frozen=True):
    text: str
    """The whole answer in plain text, with `items` numbered in order.

    With no items it says so, and suggests the nearest alternative.
    """
    items: tuple[Item, ...] = ()
    has_more: bool = False
    source_ids: tuple[str, ...] = ()
    """The messages, or rows tracked to messages, whose words it repeats."""
    page: Json | None = None
    """A paged tool's answer in full, for agents. It may hold quotes, so no snapshot keeps it."""


class Unanswerable(BadInput):
    """Its message tells the person why, and its reason tells an agent."""


class ToolTimeout(Exception):
    """The tool did not answer within its time."""


class ToolFailure(Exception):
    """The tool failed. The text is for the log, never for the person."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    input_schema: Json
    run: Callable[[Scope, Json], Result]
    """Gets checked arguments. A `Refusal` from it means that they were wrong after all."""
    classification: Classification = Classification.INTERNAL
    risk: Risk = Risk.READ_ONLY
    timeout_ms: int = 5000
    scenes: frozenset[Scene] = frozenset({Scene.PERSONAL, Scene.PROJECT})
    agents: frozenset[Caller] = frozenset(Caller)
    terminals: frozenset[str] | None = None
    projects: frozenset[str] | None = None
    """If set, only in these projects' conversations, and to their members elsewhere."""
    is_switched_on: Callable[[Scope], bool] | None = None
    """Asked when it is listed, and again when it is called."""

    def is_offered(self, scope: Scope) -> bool:
        private = self.classification is Classification.PERSONAL
        return (
            self.risk is Risk.READ_ONLY
            and scope.scene in self.scenes
            and scope.agent in self.agents
            and (self.terminals is None or scope.terminal in self.terminals)
            and (self.projects is None or not self.projects.isdisjoint(scope.actor.spaces))
            and not (private and scope.actor.user_id not in scope.actor.spaces)
            and (self.is_switched_on is None or self.is_switched_on(scope))
        )

    def entry(self) -> Json:
        return {
            "name": self.name,
            "description": self.description,
            "inputSchema": self.input_schema,
            "timeoutMs": self.timeout_ms,
            "riskLevel": self.risk.value,
            "dataClassification": self.classification.value,
        }
