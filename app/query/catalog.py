"""The one registry of tools, and the catalog: its read-only part, as one caller may see it."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from flask import current_app

from app.core.db import db, insert, transaction
from app.query.models import CatalogRevision
from app.query.tools import Classification, Scope, Tool

BUILT_IN_VERSION = 2
"""Raise it when a built-in tool is added or changes its arguments."""

Source = Callable[[str], Iterable[Tool]]
"""The tools that a workspace has from one place. `create_app` registers the sources."""


@dataclass(frozen=True)
class Catalog:
    version: str
    tools: dict[str, Tool]

    @cached_property
    def digest(self) -> str:
        entries = json.dumps([tool.entry() for tool in self.tools.values()], sort_keys=True)
        return hashlib.sha256(entries.encode()).hexdigest()

    @property
    def reaches_outside(self) -> bool:
        return any(tool.classification is Classification.EXTERNAL for tool in self.tools.values())


def registry(workspace_id: str) -> list[Tool]:
    sources: list[Source] = current_app.extensions["tool_sources"]
    return [tool for source in sources for tool in source(workspace_id)]


def catalog_for(scope: Scope) -> Catalog:
    workspace_id = scope.actor.workspace_id
    revision = db.session.get(CatalogRevision, workspace_id)
    offered = (tool for tool in registry(workspace_id) if tool.is_offered(scope))
    return Catalog(
        f"{BUILT_IN_VERSION}.{revision.number if revision else 0}",
        {tool.name: tool for tool in sorted(offered, key=lambda tool: tool.name)},
    )


def publish(workspace_id: str) -> None:
    """Give the workspace's catalog a new version. Call it with any change to its tools."""
    with transaction():
        if revision := db.session.get(CatalogRevision, workspace_id, with_for_update=True):
            revision.number += 1
        else:
            insert(CatalogRevision(id=workspace_id, workspace_id=workspace_id, number=1))
