"""What a tool is, and the catalog: the read-only tools that one caller may see."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

from flask import current_app
from pydantic import AwareDatetime, BaseModel

from app.accounts.actor import Actor
from app.core import audit
from app.core.db import Json, db, insert, transaction
from app.core.errors import BadInput
from app.query.models import CatalogRevision

MOST_ITEMS = 20
BUILT_IN_VERSION = 3
"""Raise it when a built-in tool is added or changes its arguments."""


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


class CallScene(StrEnum):
    PERSONAL = "personal"
    PROJECT = "project"
    GATE = "gate"
    """The test of a FastGPT connection, which reads nobody's data."""


@dataclass(frozen=True)
class CallScope:
    """What a call is bound to. The backend makes it; no client or model supplies any of it."""

    actor: Actor
    agent: Caller
    scene: CallScene
    terminal: str
    """Where the answer goes: "web", "agui", "mcp"."""
    conversation_id: str | None = None

    @property
    def project_id(self) -> str | None:
        return next(iter(self.actor.spaces)) if self.scene is CallScene.PROJECT else None


class ResultItem(BaseModel, frozen=True):
    """One line of an answer: enough to show it and to point at it again, and no more."""

    kind: str
    id: str | None = None
    title: str
    start: AwareDatetime | None = None
    end: AwareDatetime | None = None
    detail: str = ""


class ToolResult(BaseModel, frozen=True):
    text: str
    """The whole answer in plain text, with `items` numbered in order.

    With no items it says so, and suggests the nearest alternative.
    """
    items: tuple[ResultItem, ...] = ()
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
    arguments: Json | type[BaseModel]
    """A JSON Schema, or the model to make one from when it is first needed."""
    run: Callable[[CallScope, Json], ToolResult]
    """Gets checked arguments. A `Refusal` from it means that they were wrong after all."""
    classification: Classification = Classification.INTERNAL
    risk: Risk = Risk.READ_ONLY
    timeout_ms: int = 5000
    scenes: frozenset[CallScene] = frozenset({CallScene.PERSONAL, CallScene.PROJECT})
    agents: frozenset[Caller] = frozenset(Caller)
    terminals: frozenset[str] | None = None
    projects: frozenset[str] | None = None
    """If set, only in these projects' conversations, and to their members elsewhere."""
    is_switched_on: Callable[[CallScope], bool] | None = None
    """Asked when it is listed, and again when it is called."""

    @cached_property
    def input_schema(self) -> Json:
        return self.arguments if isinstance(self.arguments, dict) else _flat_schema(self.arguments)

    def is_offered(self, scope: CallScope) -> bool:
        private = self.classification is Classification.PERSONAL
        return (
            self.risk is Risk.READ_ONLY
            and scope.scene in self.scenes
            and scope.agent in self.agents
            and (self.terminals is None or scope.terminal in self.terminals)
            and (self.projects is None or not self.projects.isdisjoint(scope.actor.spaces))
            and not (private and scope.actor.user_id not in scope.actor.spaces)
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


ToolSource = Callable[[str], Iterable[Tool]]
"""The tools that a workspace has from one place. `create_app` registers the sources."""


@dataclass(frozen=True)
class Catalog:
    version: str
    tools: dict[str, Tool]

    @cached_property
    def digest(self) -> str:
        entries = json.dumps([tool.entry() for tool in self.tools.values()], sort_keys=True)
        return hashlib.sha256(entries.encode()).hexdigest()


def registry(workspace_id: str) -> list[Tool]:
    sources: list[ToolSource] = current_app.extensions["tool_sources"]
    return [tool for source in sources for tool in source(workspace_id)]


def catalog_for(scope: CallScope) -> Catalog:
    is_on = cache(lambda switch: switch is None or switch(scope))  # Several tools share a switch.
    return _catalog(
        scope.actor.workspace_id, lambda tool: tool.is_offered(scope) and is_on(tool.is_switched_on)
    )


@contextmanager
def publishing(actor: Actor) -> Iterator[None]:
    """A transaction that changes a workspace's tools. Its lock makes such changes take turns."""
    workspace_id = actor.workspace_id
    with transaction():
        if revision := db.session.get(CatalogRevision, workspace_id, with_for_update=True):
            revision.number += 1
        else:
            insert(CatalogRevision(id=workspace_id, workspace_id=workspace_id, number=1))
        yield
        db.session.flush()
        whole = _catalog(workspace_id, lambda tool: tool.risk is Risk.READ_ONLY)
        detail = {"version": whole.version, "digest": whole.digest}
        audit.record(workspace_id, actor.user_id, "catalog.published", workspace_id, **detail)


def _catalog(workspace_id: str, keeps: Callable[[Tool], bool]) -> Catalog:
    revision = db.session.get(CatalogRevision, workspace_id)
    kept = filter(keeps, registry(workspace_id))
    return Catalog(
        f"{BUILT_IN_VERSION}.{revision.number if revision else 0}",
        {tool.name: tool for tool in sorted(kept, key=lambda tool: tool.name)},
    )


def _flat_schema(shape: type[BaseModel]) -> Json:
    """With no unions or references, which some models and clients cannot read."""
    schema, properties = shape.model_json_schema(), {}
    for name, field in schema["properties"].items():
        merged = (field.get("anyOf", [{}])[0] | field).items()
        properties[name] = {
            k: v for k, v in merged if k not in ("anyOf", "title") and v not in (None, "")
        }
    return {
        "type": "object",
        "properties": properties,
        "required": schema.get("required", []),
        "additionalProperties": False,
    }
