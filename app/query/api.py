from typing import Annotated, Any

from pydantic import BaseModel

from app.accounts.access import current_actor
from app.core.shapes import Blank, Instant, Key, Shape
from app.core.web.api import Api, Page
from app.query import snapshots
from app.query.catalog import Caller, CallScene, CallScope, catalog_for

api = Api("query")


class Where(Shape):
    project_id: Annotated[Key | None, Blank] = None


class Tools(Page[dict[str, Any]]):
    version: str
    digest: str


@api.operation("GET", "/tools")
def tools(query: Where) -> Tools:
    """The read-only tools that the caller's own conversations, or a project's, are offered."""
    actor, scene = current_actor(), CallScene.PERSONAL
    if query.project_id:
        actor, scene = actor.within(query.project_id), CallScene.PROJECT
    catalog = catalog_for(CallScope(actor, Caller.ASSISTANT, scene, "web"))
    entries = [tool.entry() for tool in catalog.tools.values()]
    return Tools(items=entries, version=catalog.version, digest=catalog.digest)


class Binding(Shape):
    conversation_id: Key
    subject: Annotated[Key | None, Blank] = None


class SnapshotOut(BaseModel, from_attributes=True):
    result_ref: str
    result_version: int
    result_type: str
    workspace_id: str
    project_id: str | None
    conversation_id: str
    task_id: str
    subject: str | None
    result_json: dict[str, Any]
    source_tool_call_id: str
    trace_id: str
    expires_at: Instant
    created_at: Instant


@api.operation("GET", "/snapshots/<result_ref>")
def snapshot(result_ref: str, query: Binding) -> SnapshotOut:
    """One result, for the conversation and the subject that it is bound to."""
    found = snapshots.read(current_actor(), result_ref, query.conversation_id, query.subject)
    return SnapshotOut.model_validate(found)
