"""The one registry of tools, and the catalog: its read-only part, as one caller may see it."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from flask import current_app

from app.accounts.actor import Actor
from app.core import audit
from app.core.db import db, insert, transaction
from app.query.models import CatalogRevision
from app.query.tools import Risk, Scope, Tool

BUILT_IN_VERSION = 3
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


def registry(workspace_id: str) -> list[Tool]:
    sources: list[Source] = current_app.extensions["tool_sources"]
    return [tool for source in sources for tool in source(workspace_id)]


def catalog_for(scope: Scope) -> Catalog:
    return _catalog(scope.actor.workspace_id, lambda tool: tool.is_offered(scope))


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
