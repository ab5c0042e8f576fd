from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.web.api import Api, Nothing, Page
from app.llm import connections, fastgpt
from app.llm.connections import Connection
from app.llm.fields import Draft
from app.llm.models import Kind

api = Api("llm")

PATH = "/model-connections"


class ShownConnection(BaseModel):
    id: str
    name: str
    kind: Kind
    base_url: str
    api_key: str | None = Field(description="Masked")
    model: str
    context_tokens: int
    seconds: int
    sees_pictures: bool
    reviews: bool
    default: bool


class AddedConnection(ShownConnection):
    mcp_token: str | None = Field(description="FastGPT's token for /mcp. It is shown only once")


class McpToken(BaseModel):
    mcp_token: str


@api.operation("POST", PATH)
def add(body: Draft) -> AddedConnection:
    """Connect a model to the workspace. For admins.

    Its provider receives people's messages with the recent talk, pictures, tasks, events, plans,
    preferences and projects' members, and what it looks up. With `reviews`, also whole chats.
    """
    actor = current_actor()
    saved = connections.save(actor, body)
    token = fastgpt.renew_token(actor, saved.id) if saved.kind is Kind.FASTGPT else None
    return AddedConnection(**_shown(saved).model_dump(), mcp_token=token)


@api.operation("POST", f"{PATH}/<connection_id>/mcp-token")
def renew_token(connection_id: str) -> McpToken:
    """Replace a FastGPT connection's token for /mcp. For admins."""
    return McpToken(mcp_token=fastgpt.renew_token(current_actor(), connection_id))


@api.operation("GET", PATH)
def index() -> Page[ShownConnection]:
    """The workspace's connections. For admins."""
    return Page(items=[_shown(one) for one in connections.listed(current_actor())])


@api.operation("DELETE", f"{PATH}/<connection_id>")
def remove(connection_id: str) -> Nothing:
    """Forget a connection and its key. For admins."""
    connections.remove(current_actor(), connection_id)
    return Nothing()


def _shown(connection: Connection) -> ShownConnection:
    return ShownConnection(
        **vars(connection), api_key=connection.masked_key, default=connection.is_default
    )
