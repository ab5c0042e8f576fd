import json

from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import Api, Nothing, Page
from app.core.db import Json
from app.core.shapes import Instant, Shape
from app.query import outside_servers as servers
from app.query.outside import listing_of
from app.query.outside_link import Link
from app.query.outside_listing import Flaw
from app.query.outside_models import OutsideServer

api = Api("outside")

PATH = "/tool-servers"


class OutsideToolOut(BaseModel, from_attributes=True):
    name: str = Field(description="In the catalog")
    remote_name: str
    description: str
    input_schema: Json
    enabled: bool
    changed: bool = Field(description="It was on until its server changed it")
    flaw: Flaw | None = Field(description="Why it cannot be switched on")

    @property
    def schema_text(self) -> str:
        return json.dumps(self.input_schema, ensure_ascii=False, indent=2)


class ServerOut(BaseModel):
    id: str
    name: str
    url: str
    header: str | None
    token: str | None = Field(description="Masked")
    timeout_ms: int
    project_ids: list[str]
    listed_at: Instant
    tools: list[OutsideToolOut]

    @classmethod
    def of(cls, server: OutsideServer) -> "ServerOut":
        return cls(
            id=server.id,
            name=server.name,
            url=server.url,
            header=server.header,
            token=Link.to(server).masked_token,
            timeout_ms=server.timeout_ms,
            project_ids=server.project_ids,
            listed_at=server.listed_at,
            tools=[OutsideToolOut.model_validate(tool) for tool in listing_of(server)],
        )


class ToolSwitch(Shape):
    enabled: bool


@api.operation("GET", PATH)
def list_servers() -> Page[ServerOut]:
    """The workspace's outside MCP servers. All of these routes are for admins."""
    return Page(items=[ServerOut.of(server) for server in servers.listed(current_actor())])


@api.operation("POST", PATH)
def add_server(body: servers.ServerDraft) -> ServerOut:
    """Register a server and list its tools, all switched off."""
    return ServerOut.of(servers.add(current_actor(), body))


@api.operation("PUT", f"{PATH}/<server_id>")
def edit_server(server_id: str, body: servers.ServerDraft) -> ServerOut:
    """Replace its settings. A new address drops the saved token and switches its tools off."""
    return ServerOut.of(servers.edit(current_actor(), server_id, body))


@api.operation("POST", f"{PATH}/<server_id>/refresh")
def refresh_server(server_id: str) -> ServerOut:
    """List its tools again. Those that changed are switched off."""
    return ServerOut.of(servers.refresh(current_actor(), server_id))


@api.operation("PUT", f"{PATH}/<server_id>/tools/<name>")
def switch_tool(server_id: str, name: str, body: ToolSwitch) -> ServerOut:
    """Switch one tool, by its name in the catalog."""
    return ServerOut.of(servers.switch(current_actor(), server_id, name, enabled=body.enabled))


@api.operation("DELETE", f"{PATH}/<server_id>")
def remove_server(server_id: str) -> Nothing:
    """Forget a server, its token and its tools."""
    servers.remove(current_actor(), server_id)
    return Nothing()
